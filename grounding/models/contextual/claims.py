"""Claims: the numbers and mentions of a text, each with the cells that could explain it."""

from dataclasses import dataclass

import torch
from torch import Tensor

from grounding import ragged
from grounding.emissions.stated import Way
from grounding.encoded import Encoded, Inventory, Match, Numeral, Tensors, Trait

_ROUNDED_FROM = 200  # under this, a round number is far more often exact than rounded
_MOST_ROUNDING = 0.05
_ARTICLE_SHARE = 0.5  # of the times that a value of 1 is stated


@dataclass(frozen=True)
class TagTable(Tensors):
    """`Inventory.tags`, field by field."""

    table: Tensor
    slot: Tensor
    column: Tensor  # the tag of the column itself, under any operator
    step: Tensor
    numeric: Tensor
    category: Tensor
    stated: Tensor
    derived: Tensor  # from other rows
    subtotal: Tensor
    redundant: Tensor
    named_rows: Tensor
    names_row: Tensor

    @classmethod
    def of(cls, inventory: Inventory, device: torch.device) -> "TagTable":
        """The inventory's tags on `device`."""

        fields = [
            (
                t.table,
                t.slot,
                column,
                t.step,
                t.kind == "number",
                t.kind == "category",
                t.stated,
                bool(t.operator) and not t.subtotal,
                t.subtotal,
                t.redundant,
                inventory.named_rows[t.table],
                t.names_row,
            )
            for t, column in zip(inventory.tags, inventory.columns, strict=True)
        ]
        table, slot, column, step, *flags = torch.tensor(
            fields, dtype=torch.float64, device=device
        ).T
        return cls(table.long(), slot.long(), column.long(), step, *(flag.bool() for flag in flags))


@dataclass(frozen=True)
class Claims(Tensors):
    """Spans that may state a cell, in order of their start."""

    start: Tensor
    end: Tensor
    number: Tensor  # its index among the corpus's numbers, or -1
    mention: Tensor  # its index among the corpus's mentions, or -1


@dataclass(frozen=True)
class Matches(Tensors):
    """Cells that agree with a claim, in order of claim."""

    claim: Tensor
    tag: Tensor
    row: Tensor
    way: Tensor  # a `Way`
    weight: Tensor


def find_claims(corpus: Encoded) -> Claims:
    """Every mention, and every number that is not part of a longer mention of a cell."""
    numbers, mentions = corpus.numbers, corpus.mentions
    matched = torch.zeros_like(mentions.start, dtype=torch.bool)
    matched[corpus.candidates.mention] = True
    around = torch.searchsorted(mentions.start, numbers.start, right=True) - 1
    inside = numbers.start < ragged.pick(mentions.end, around)
    inside &= ragged.pick(matched & (mentions.end - mentions.start > 1), around, False)
    number = (~inside).nonzero()[:, 0]
    mention = torch.arange(len(matched), device=corpus.device)
    claims = Claims(
        torch.cat([numbers.start[number], mentions.start]),
        torch.cat([numbers.end[number], mentions.end]),
        torch.cat([number, torch.full_like(mention, -1)]),
        torch.cat([torch.full_like(number, -1), mention]),
    )
    return claims.take(claims.start.argsort(stable=True))


class CellIndex:
    """A corpus's cells, ordered so that those equal to a number are found by bisection."""

    def __init__(self, corpus: Encoded, tags: TagTable) -> None:
        self.corpus, self.tags = corpus, tags
        rows, extras = corpus.rows, corpus.extras
        documents = len(corpus.document_bounds) - 1
        # [document, tag]: the first row that fills the cell, or -1
        self.first_row = tags.table.new_full((documents, len(tags.table)), -1)
        parts = [(extras.row, extras.tag, extras.value)]
        for table in tags.table.unique().tolist():
            row = (rows.table == table).nonzero()[:, 0]
            tag = ((tags.table == table) & tags.stated).nonzero()[:, 0]
            values = rows.values[row][:, tags.slot[tag]].T
            there = ~values.isnan()
            first = row.masked_fill(~there, len(rows.table)).T
            owner = rows.document[row, None].expand_as(first)
            first = self.first_row[:, tag].scatter_reduce(
                0, owner, first, "amin", include_self=False
            )
            self.first_row[:, tag] = first.masked_fill(first == len(rows.table), -1)
            column, at = (there & tags.numeric[tag, None]).nonzero().T
            parts.append((row[at], tag[column], values[column, at]))
        row, tag, value = map(torch.cat, zip(*parts, strict=True))
        self.levels = value.unique()
        keys = rows.document[row] * len(self.levels) + torch.searchsorted(self.levels, value)
        self.keys, order = keys.sort(stable=True)
        self.row, self.tag, self.value = row[order], tag[order], value[order]

    def match(self, claims: Claims) -> Matches:
        """The cells that agree with each claim."""
        matches = Matches.cat([self._numbers(claims), self._mentions(claims)])
        return matches.take(matches.claim.argsort(stable=True))

    def _numbers(self, claims: Claims) -> Matches:
        claim = (claims.number >= 0).nonzero()[:, 0]
        numbers = self.corpus.numbers.take(claims.number[claim])
        x, step = numbers.value, numbers.step
        plain = numbers.numeral <= Numeral.WORD
        slack = 1e-9 * x.abs().clamp(max=1e3)
        reach = torch.maximum(step / 2, _rounding(x)) * plain + slack
        # Intervals that the cell may lie in, as (centre, half-width, whether to try it).
        apart, nearest = x.abs() > reach, (x + 0.5).floor()
        readings = [
            (x, reach, torch.ones_like(plain)),
            (-x, reach, plain & (x > reach)),
            (x / 100, reach / 100, numbers.percent & apart),
            (-x / 100, reach / 100, numbers.percent & (x > reach)),
            (nearest, slack, (nearest - x).abs() > reach),
        ]
        centre, half, tried = (torch.stack(part, 1) for part in zip(*readings, strict=True))
        floor = self.corpus.tokens.document[numbers.start, None] * len(self.levels)
        first = torch.searchsorted(
            self.keys, floor + torch.searchsorted(self.levels, centre - half)
        )
        last = torch.searchsorted(
            self.keys, floor + torch.searchsorted(self.levels, centre + half, right=True)
        )
        owner, cell = ragged.expand(first.flatten(), torch.where(tried, last, first).flatten())
        at, reading, tag = owner // len(readings), owner % len(readings), self.tag[cell]

        exact = (self.value[cell].abs() - x.abs()[at]).abs() <= slack[at]
        way = torch.where(exact, Way.EXACT, Way.ROUNDED).masked_fill(reading // 2 == 1, Way.SCALED)
        # A difference is said without its sign, and a minus sign may be a token of its own.
        tokens, before = self.corpus.tokens, (numbers.start - 1).clamp(min=0)
        dashed = tokens.take(before).has(Trait.HYPHEN) & (
            tokens.sentence[before] == tokens.sentence[numbers.start]
        )
        way = way.masked_fill(
            (reading % 2 == 1) & ~self.tags.derived[tag] & ~dashed[at], Way.UNSIGNED
        )
        way = way.masked_fill((numbers.numeral == Numeral.ORDINAL)[at], Way.ORDINAL)
        weight = torch.where(numbers.numeral == Numeral.ARTICLE, _ARTICLE_SHARE, 1.0)[at]
        keep = (reading != len(readings) - 1) | (self.tags.step[tag] == 1)
        return Matches(claim[at], tag, self.row[cell], way, weight).take(keep.nonzero()[:, 0])

    def _mentions(self, claims: Claims) -> Matches:
        claim = (claims.mention >= 0).nonzero()[:, 0]
        owner, at = ragged.members(self.corpus.candidates.mention, claims.mention[claim])
        found = self.corpus.candidates.take(at)
        # A part or a copy of a column serves only where the column itself does not match.
        copy = self.tags.redundant[found.tag]
        keep = ~copy | (ragged.total((~copy).long(), owner, len(claim)) == 0)[owner]
        way = torch.where(found.match == Match.LEARNT, Way.PARAPHRASE, Way.TEXT)
        return Matches(claim[owner], found.tag, found.row, way, found.weight).take(keep)


def _rounding(x: Tensor) -> Tensor:
    """How far a round number such as 1,800 may lie from the value that it stands for."""
    units = 10.0 ** torch.arange(1, 13, dtype=x.dtype, device=x.device)
    unit = torch.where(x[:, None] % units == 0, units, 0).amax(1)
    return torch.minimum(unit / 2, _MOST_ROUNDING * x.abs()) * (x.abs() >= _ROUNDED_FROM)
