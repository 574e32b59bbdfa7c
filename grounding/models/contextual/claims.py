"""Claims: the numbers and mentions of a text, each with the cells that could explain it."""

from dataclasses import dataclass

import torch
from torch import Tensor

from grounding import ragged
from grounding.emissions.stated import Way
from grounding.encoded import Encoded, Inventory, Match, Numeral, Tensors, Trait

_ARTICLE_SHARE = 0.5  # of the times that a value of 1 is stated
_HEDGED_SHARE = 0.3  # how often a value gets one hedged figure, against its exact one
_FALLING = 4  # how fast a bound gets less likely as it lies further from the value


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
    time: Tensor

    @classmethod
    def of(cls, inventory: Inventory, device: torch.device) -> "TagTable":
        """The inventory's tags on `device`."""

        fields = [
            (
                t.table,
                t.slot,
                column,
                t.step,
                t.time,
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
        table, slot, column, step, time, *flags = torch.tensor(
            fields, dtype=torch.float64, device=device
        ).T
        indices, bools = (table.long(), slot.long(), column.long()), (f.bool() for f in flags)
        return cls(*indices, step, *bools, time=time.long())  # type: ignore[misc]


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
    """Every mention, and every number that is not part of a longer mention of a cell or a time."""
    numbers, mentions = corpus.numbers, corpus.mentions
    matched = mentions.time > 0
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
    """A corpus's cells, ordered so that those that bear out a number are found by bisection."""

    def __init__(self, corpus: Encoded, tags: TagTable) -> None:
        self.corpus, self.tags = corpus, tags
        rows, extras = corpus.rows, corpus.extras.take(tags.numeric[corpus.extras.tag])
        documents = len(corpus.document_bounds) - 1
        stated, slots = tags.stated.nonzero()[:, 0], rows.values.shape[1]
        by_slot = tags.table.new_full((int(tags.table.max()) + 1, slots), -1)
        by_slot[tags.table[stated], tags.slot[stated]] = stated
        # Cells and matches run to millions, and `gather` is several times as fast as indexing.
        there = ~rows.values.isnan() & (by_slot >= 0).index_select(0, rows.table)
        slot, row = there.T.contiguous().nonzero().T.contiguous()
        tag = by_slot.flatten().gather(0, rows.table.gather(0, row) * slots + slot)
        document = rows.document.gather(0, row)
        # [document, tag]: the first row that fills the cell, or -1
        self.first_row = tags.table.new_full((documents, len(tags.table)), -1)
        place = document * len(tags.table) + tag
        self.first_row.view(-1).scatter_reduce_(0, place, row, "amin", include_self=False)
        first = (self.first_row.flatten().gather(0, place) == row).long()
        self.filled = ragged.total(first, document, documents)  # its tags

        numeric = tags.numeric.gather(0, tag).nonzero()[:, 0]
        row = torch.cat([extras.row, row.gather(0, numeric)])
        tag = torch.cat([extras.tag, tag.gather(0, numeric)])
        cell = row * slots + tags.slot.gather(0, tag)
        value = rows.values.flatten().gather(0, cell)
        value[: len(extras.value)] = extras.value
        self.levels, level = value.unique(return_inverse=True)
        keys = rows.document.gather(0, row) * len(self.levels) + level
        self.keys, order = keys.sort(stable=True)
        terms = rows.terms.flatten().gather(0, cell).long()
        self.row, self.tag, self.value, self.terms = (
            part.gather(0, order) for part in (row, tag, value, terms)
        )

    def match(self, claims: Claims) -> Matches:
        """The cells that agree with each claim."""
        matches = Matches.cat([self._numbers(claims), self._mentions(claims)])
        return matches.take(matches.claim.int().argsort(stable=True))

    def _numbers(self, claims: Claims) -> Matches:
        claim = (claims.number >= 0).nonzero()[:, 0]
        numbers = self.corpus.numbers.take(claims.number[claim])
        own, line = ragged.members(self.corpus.conversions.said, numbers.said)
        numbers, lines = numbers.take(own), self.corpus.conversions
        factor, offset, share = lines.factor[line], lines.offset[line], lines.share[line]
        x, low, high = (v * factor + offset for v in (numbers.amount, numbers.low, numbers.high))
        slack = 1e-9 * x.abs().clamp(max=1e3)
        plain = numbers.numeral <= Numeral.WORD
        # A text may be more precise than its cell: 45.5 for 46, or $1,234 for `$1.2k`.
        reach = torch.minimum(lines.reach[line], lines.finer[line] * x.abs()) * plain
        least = torch.minimum(low.where(plain, x), x - reach) - slack
        most = torch.maximum(high.where(plain, x), x + reach) + slack
        low, high = low.where(numbers.wide, least), high.where(numbers.wide, most)
        # A difference is said without its sign, and a minus sign may be a token of its own.
        tried = torch.stack([~share | (low > 0) | (high < 0), plain & (low > 0) & (offset == 0)], 1)
        document = self.corpus.tokens.document[numbers.start, None]
        first, last = self._between(
            document, torch.stack([low, -high], 1), torch.stack([high, -low], 1)
        )
        owner, cell = ragged.expand(first.flatten(), torch.where(tried, last, first).flatten())
        at, negated = owner >> 1, (owner & 1).bool()
        fits = lines.fits[line.gather(0, at), self.terms.gather(0, cell)]
        # `Above 80%` is above 0.8 only for a cell that can be a share.
        unbounded = share & (high - low).isinf()
        fits &= ~unbounded.gather(0, at) | (self.value.gather(0, cell).abs() <= 1)
        fitting = fits.nonzero()[:, 0]
        at, negated, cell = (part.gather(0, fitting) for part in (at, negated, cell))
        tag, value = self.tag.gather(0, cell), self.value.gather(0, cell)

        distance = (torch.where(negated, -value, value) - x.gather(0, at)).abs()
        exact, wide = distance <= slack.gather(0, at), numbers.wide.gather(0, at)
        # Where the wording itself says that the figure is not exact, no column's habit need.
        way = torch.where(exact | wide | lines.rounds[line].gather(0, at), Way.EXACT, Way.ROUNDED)
        way.masked_fill_(share.gather(0, at), Way.SCALED)
        tokens, before = self.corpus.tokens, (numbers.start - 1).clamp(min=0)
        dashed = tokens.take(before).has(Trait.HYPHEN) & (
            tokens.sentence[before] == tokens.sentence[numbers.start]
        )
        way.masked_fill_(
            negated & ~self.tags.derived.gather(0, tag) & ~dashed.gather(0, at), Way.UNSIGNED
        )
        way.masked_fill_((numbers.numeral == Numeral.ORDINAL).gather(0, at), Way.ORDINAL)
        weight = torch.where(numbers.numeral == Numeral.ARTICLE, _ARTICLE_SHARE, 1.0).gather(0, at)
        hedged = (wide & ~exact).nonzero()[:, 0]
        size = torch.maximum(x.abs(), numbers.step)[at[hedged]]
        weight[hedged] = (_HEDGED_SHARE * size / (size + _FALLING * distance[hedged])).float()
        return Matches(claim[own].gather(0, at), tag, self.row.gather(0, cell), way, weight)

    def _between(self, document: Tensor, low: Tensor, high: Tensor) -> tuple[Tensor, Tensor]:
        """The runs of each document's cells whose values lie from `low` to `high`."""
        floor = document * len(self.levels)
        first = torch.searchsorted(self.keys, floor + torch.searchsorted(self.levels, low))
        above = floor + torch.searchsorted(self.levels, high, right=True)
        return first, torch.maximum(first, torch.searchsorted(self.keys, above))

    def _mentions(self, claims: Claims) -> Matches:
        claim = (claims.mention >= 0).nonzero()[:, 0]
        owner, at = ragged.members(self.corpus.candidates.mention, claims.mention[claim])
        found = self.corpus.candidates.take(at)
        # A part or a copy of a column serves only where the column itself does not match.
        copy = self.tags.redundant[found.tag]
        keep = ~copy | (ragged.total((~copy).long(), owner, len(claim)) == 0)[owner]
        way = torch.where(found.match == Match.LEARNT, Way.PARAPHRASE, Way.TEXT)
        return Matches(claim[owner], found.tag, found.row, way, found.weight).take(keep)
