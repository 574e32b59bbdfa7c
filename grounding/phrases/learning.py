"""Finds what each phrase claims, from the cells of the rows that its uses speak of."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import torch
from torch import Tensor

from grounding import ragged
from grounding.association import SIGNIFICANT
from grounding.encoded import Encoded, Inventory, Match, Tag, Trait
from grounding.phrases.meanings import ORDINAL, PAIR, Meanings, Uses
from grounding.phrases.significance import (
    FEWEST_USES,
    LIKELY,
    RELIABLE,
    Dependence,
    Scale,
    Tally,
    bar,
    dependences,
    inflation,
)

PLAIN = 0.85
"""The reliability at which a phrase plainly makes its claim."""

TITLE = 1
"""The view of the row named right after a word, which suits categories alone: `captain Smith`."""

_SURER = 0.1  # than a word's own claim, for a phrase that holds the word
_BESIDE = (-3, -2, -1, 1, 2, 3)  # tokens between the words of one paraphrase
_STATED = -1.0  # in place of a category that the text gives in its own words


def is_yes_no(tag: Tag) -> bool:
    """Whether the tag's values are the answers yes and no."""
    return set(tag.categories) - {None} == {"yes", "no"}


def is_paraphrased(tag: Tag, inventory: Inventory) -> bool:
    """Whether other words for the tag's values stand in place of its own: `steep` for a price."""
    return tag.kind == "category" and not inventory.named_rows[tag.table]


def stated_cells(corpus: Encoded, tags: int) -> Tensor:
    """`row * tags + tag`, rising, of the cells whose whole value the text gives."""
    found = corpus.candidates
    whole = (found.match == Match.WHOLE) | ((found.match == Match.NEAR) & (found.weight > 0.4))
    return (found.row * tags + found.tag)[whole].unique()


def _stems(words: Sequence[str]) -> list[int]:
    """For each word, a commoner one that differs only by a short ending, or else itself."""
    ids: dict[str, int] = {}
    found = []
    for index, word in enumerate(words):
        cuts = (ids.get(word[:-cut]) for cut in (1, 2, 3) if len(word) - cut >= 4)
        found.append(next(filter(None, cuts), index))
        ids[word] = index
        if word[-1:] in "aeiou":  # `score`, for `scoring`
            ids.setdefault(word[:-1], index)
    return found


class _Proposal(NamedTuple):
    found: Dependence
    tag: int
    view: int


@dataclass
class Learner:
    """Tests every phrase against every tag that its rows fill, and keeps the convincing claims."""

    inventory: Inventory
    corpus: Encoded
    uses: Uses
    original: Tensor  # by document, as `duplicates.originals` gives it
    figures: Tensor  # `sentence * tags + column`, rising, of the columns stated as numbers
    units: set[int]  # words that mostly go with a number, and so may only echo what it says

    def __post_init__(self) -> None:
        _, phrase, counts = self.uses.phrase.unique(return_inverse=True, return_counts=True)
        uses = self.uses.take((counts >= FEWEST_USES)[phrase])
        self.uses, self.rows = uses.take(uses.phrase.argsort(stable=True)), self.corpus.rows
        self.tags, self.columns = self.inventory.tags, self.inventory.columns
        tokens = self.corpus.tokens
        self._clause = tokens.has(Trait.BREAK).cumsum(0) + tokens.sentence
        self._stated = stated_cells(self.corpus, len(self.tags))
        place = (
            self.original[self.rows.document] * len(self.rows.table)
            + ragged.ordinal(self.rows.document)[0]
        )
        self._witness = place.unique(return_inverse=True)[1]  # by row
        self._filled: dict[int, list[int]] = defaultdict(list)
        cells = self.rows.table.new_zeros(len(self.inventory.tables), self.rows.values.shape[1])
        for table, values in zip(
            self.rows.table.chunk(64), self.rows.values.chunk(64), strict=True
        ):
            cells.index_add_(0, table, (~values.isnan()).long())  # in parts, to spare memory
        filled = cells.tolist()
        for index, tag in enumerate(self.tags):
            usable = tag.kind != "string" and not tag.subtotal
            if usable and filled[tag.table][tag.slot] >= FEWEST_USES:
                self._filled[tag.table].append(index)
        self._unstated = torch.zeros_like(self.rows.table)  # by row: categories in other words
        for index in chain(*self._filled.values()):
            tag = self.tags[index]
            if is_paraphrased(tag, self.inventory) and not is_yes_no(tag):
                row = (
                    (self.rows.table == tag.table) & ~self.rows.values[:, tag.slot].isnan()
                ).nonzero()[:, 0]
                self._unstated[row] += ragged.find(self._stated, row * len(self.tags) + index) < 0
        self.kept: dict[int, list[dict[str, Any]]] = defaultdict(list)

    def learn(self) -> Meanings:
        """Claims are taken strongest first, each judged on the uses that no earlier one explains.

        Otherwise every word that keeps company with `beat` would claim a win.
        """
        tests = list(self._tests())
        tried = torch.cat([self.rows.values.new_zeros(0), *(own for _, own in tests)])
        proposals, inflated = [proposal for own, _ in tests for proposal in own], inflation(tried)
        proposals.sort(key=lambda p: -p.found.evidence() * (1 + p.found.entailed))
        best = {p.found.phrase: p for p in reversed(proposals)}
        self.bar = bar(len(tried), [p.found.evidence(inflated) for p in best.values()])
        spoken: dict[int, Tensor] = {}  # by column: the uses that make a claim of it
        for proposal in proposals:
            found, tag, column = proposal.found, self.tags[proposal.tag], self.columns[proposal.tag]
            paraphrase = is_paraphrased(tag, self.inventory)
            # A phrase that is often wrong of a number is more likely just to keep it company.
            discount = found.reliability if tag.kind == "number" else 1
            convincing = discount * found.evidence(inflated) >= self.bar
            if not convincing or not (paraphrase or proposal is best[found.phrase]):
                continue
            use, row, value = self._cells(found.phrase, proposal.tag, proposal.view)
            earlier = spoken.get(column, use[:0])
            explained = torch.isin(self.uses.sentence[use], self.uses.sentence[earlier])
            alone = torch.ones_like(explained)
            if paraphrase:  # it may be one with the words beside it, and may have several senses
                beside, alone = self._company(use, earlier)
                explained = (explained & ~beside) | self._holds_already(found.phrase, use)
            if self._stands(proposal, _within(value, found.ranges), ~explained):
                spoken[column] = torch.cat([earlier, use])
                meaning = self._meaning(proposal, row, value)
                # `indoors`, seen only in `not allowed indoors`, is part of a claim but makes none.
                meaning["entailed"] &= int(alone.sum()) >= FEWEST_USES
                self.kept[found.phrase].append(meaning)
        self._inherit()
        return Meanings.of([m for own in self.kept.values() for m in own], self.corpus.device)

    def _tests(self) -> Iterator[tuple[list[_Proposal], Tensor]]:
        """For each tag and view: the phrases that may depend on it, and the tests made."""
        for table, tags in self._filled.items():
            for view in range(self.uses.row.shape[1] if self.inventory.named_rows[table] else 1):
                everything = torch.arange(len(self.uses.phrase), device=self.corpus.device)
                witnesses = self.uses.take(self._witnesses(everything, table, view))
                ordinal = witnesses.phrase // PAIR == ORDINAL
                words, ordinals = witnesses.take(~ordinal), witnesses.take(ordinal)
                for index, tag in ((index, self.tags[index]) for index in tags):
                    if view != TITLE or tag.kind == "category":
                        for own in (words,) if tag.stated else (words, ordinals):
                            yield self._test(own, index, view)

    def _witnesses(self, use: Tensor, table: int, view: int) -> Tensor:
        """Of these uses, the first of each phrase about each row: a thing said twice is one."""
        use = use[self.uses.row[use, view, table] >= 0]
        phrase = self.uses.phrase[use].unique_consecutive(return_inverse=True)[1]
        key = phrase * len(self._witness) + self._witness[self.uses.row[use, view, table]]
        keys, group = key.unique(return_inverse=True)
        return use[ragged.best(-use, group, len(keys))]

    def _test(self, uses: Uses, index: int, view: int) -> tuple[list[_Proposal], Tensor]:
        tag = self.tags[index]
        filled = ~self.rows.values[:, tag.slot].isnan()[uses.row[:, view, tag.table]]
        uses = uses if filled.all() else uses.take(filled.nonzero()[:, 0])
        value = self._values(uses, index, view)
        single = (uses.phrase < PAIR) | (not is_paraphrased(tag, self.inventory))
        at = (~value.isnan() & single).nonzero()[:, 0]
        if not len(at):
            return [], value[:0]
        cell, usual = self.rows.values[uses.row[at, view, tag.table], tag.slot], None
        if is_yes_no(tag):
            stratum, usual = uses.negated[at].long(), torch.stack([cell, _opposite(cell, tag)])
        elif uses.said.any():
            said, stratum = uses.said[at].unique(return_inverse=True)
            usual = (cell - said[:, None]).abs()
        elif is_paraphrased(tag, self.inventory):
            # Some writers put every value in other words, which ties all those words together.
            others = self._unstated[uses.row[at, view, tag.table]] - (value[at] != _STATED).long()
            stratum = others.clamp(min=0)
        else:  # writers state high values sooner than low ones, which is no doing of other words
            key = uses.sentence[at] * len(self.tags) + self.columns[index]
            is_size = not (tag.operator and tag.stated)  # a score is stated whoever won
            stratum = (ragged.find(self.figures, key) >= 0).long() * is_size
        scale: Scale = "category" if tag.kind == "category" else "number" if tag.stated else "rank"
        scale = "paraphrase" if is_paraphrased(tag, self.inventory) else scale
        found, tried = dependences(uses.phrase[at], value[at], stratum, scale, usual)
        return [_Proposal(own, index, view) for own in found], tried

    def _values(self, uses: Uses, index: int, view: int) -> Tensor:
        """What each use would be claiming if it were true, or NaN where it shows nothing."""
        tag = self.tags[index]
        row = uses.row[:, view, tag.table]
        value = ragged.pick(self.rows.values[:, tag.slot], row, torch.nan)
        if is_yes_no(tag):
            return torch.where(uses.negated, _opposite(value, tag), value)
        if is_paraphrased(tag, self.inventory):
            value[ragged.find(self._stated, row * len(self.tags) + index) >= 0] = _STATED
        value = value if tag.stated else (value - uses.said).abs()
        return value.masked_fill(uses.denied, torch.nan)

    def _cells(self, phrase: int, tag: int, view: int) -> tuple[Tensor, Tensor, Tensor]:
        """(use, row, value) of the uses of a phrase that show something of a tag."""
        use = ragged.members(self.uses.phrase, self.uses.phrase.new_tensor([phrase]))[1]
        use = self._witnesses(use, self.tags[tag].table, view)
        value = self._values(self.uses.take(use), tag, view)
        use = use[~value.isnan()]
        return use, self.uses.row[use, view, self.tags[tag].table], value[~value.isnan()]

    def _company(self, use: Tensor, others: Tensor) -> tuple[Tensor, Tensor]:
        """Which uses stand near one of the `others` in their clause, and which touch none."""
        tokens, start = self.corpus.tokens, self.uses.start[use, None]
        step = use.new_tensor(_BESIDE)
        near = (start + step).clamp(0, len(tokens.word) - 1)
        beside = torch.isin(near, self.uses.start[others]) & (
            self._clause[near] == self._clause[start]
        )
        hyphen = tokens.take((start + near) // 2).has(Trait.HYPHEN) & (step.abs() == 2)
        return beside.any(1), ~(beside & ((step.abs() == 1) | hyphen)).any(1)

    def _holds_already(self, phrase: int, use: Tensor) -> Tensor:
        """Which uses are true in a sense that the phrase has already."""
        explained = torch.zeros_like(use, dtype=torch.bool)
        for meaning in self.kept.get(phrase, ()):
            value = self._values(self.uses.take(use), meaning["tag"][0], meaning["view"])
            explained |= _within(value, list(zip(meaning["low"], meaning["high"], strict=True)))
        return explained

    def _stands(self, proposal: _Proposal, holds: Tensor, fresh: Tensor) -> bool:
        # `high` may speak first, and `record high` still has its say if it is surer.
        found, words = proposal.found, [w for w in divmod(proposal.found.phrase, PAIR) if w]
        parts = [m for word in words for m in self.kept.get(word, ())] if len(words) > 1 else []
        tally = Tally.of(holds if parts else holds[fresh], found.chance)
        rivals = (part["reliability"] + _SURER for part in parts if part["tag"][0] == proposal.tag)
        tag, least = self.tags[proposal.tag], max([RELIABLE, *rivals])
        if is_yes_no(tag):  # with but two answers, any word near a negation leans to one
            return found.reliability >= PLAIN and bool(tally.reliability >= least)
        if not is_paraphrased(tag, self.inventory) and self.units.issuperset(words):
            least = max(least, PLAIN) if found.chance <= LIKELY else math.inf
        return bool(tally.reliability >= least and tally.excess >= SIGNIFICANT / 2)

    def _inherit(self) -> None:
        """A word with no claim of its own may take that of its stem, which is one test more."""
        for index, stem in enumerate(_stems(self.inventory.words)):
            for meaning in self.kept.get(stem, ()) if stem != index else ():
                value = self._cells(index, meaning["tag"][0], meaning["view"])[2]
                ranges = list(zip(meaning["low"], meaning["high"], strict=True))
                tally = Tally.of(_within(value, ranges), meaning["chance"])
                if not self.kept.get(index) and tally.reliability >= RELIABLE and tally.excess >= 4:
                    own = {"phrase": index, "count": len(value)}
                    self.kept[index] = [meaning | own | {"reliability": float(tally.reliability)}]

    def _meaning(self, proposal: _Proposal, row: Tensor, value: Tensor) -> dict[str, Any]:
        found, tag = proposal.found, self.tags[proposal.tag]
        others = self.uses.row[:, proposal.view, tag.table]
        others = others[:: 1 + len(others) // 50_000]
        others, ranges, chance = others[others >= 0], found.ranges, found.chance
        usual = self.rows.values[others, tag.slot]
        if tag.kind == "number" and tag.stated:
            ranges, chance = _narrowed(found, value, usual)
        holds = _within(value, ranges)
        conditions = [(proposal.tag, *own, False) for own in ranges]
        said, tally = value[holds], Tally.of(holds, chance)
        if found.entailed and tag.kind == "number" and tag.stated:
            further, tally = self._further(proposal.tag, ranges, row, others, tally)
            conditions += further
        reliability, chance = float(tally.reliability), float(tally.chance)
        if is_yes_no(tag):  # the test's chance was that of the phrase's own mix of yes and no
            chance = float(_within(usual[~usual.isnan()], ranges).float().mean())
        names = "tag", "low", "high", "required"
        return dict(zip(names, zip(*conditions, strict=True), strict=True)) | {
            "phrase": found.phrase,
            "view": proposal.view,
            "entailed": found.entailed,
            "reliability": reliability,
            "chance": chance,
            "count": len(value),
            "mean": float(said.mean()),
            "deviation": float(said.std(correction=0)),
        }

    def _further(
        self, index: int, ranges: list[tuple], own: Tensor, others: Tensor, tally: Tally
    ) -> tuple[list[tuple], Tally]:
        """Conditions on further columns, and the tally of the whole claim on its `own` rows.

        One threshold may serve several columns: ten or more in this or that one, and in a third.
        """
        main, values, conditions = self.tags[index], self.rows.values, []
        holds, usually = (_within(values[row, main.slot], ranges) for row in (own, others))
        for other, tag in ((other, self.tags[other]) for other in self._filled[main.table]):
            if other == index or (tag.kind, tag.operator) != (main.kind, main.operator):
                continue
            mine, theirs = (_within(values[row, tag.slot], ranges) for row in (own, others))
            whole = Tally.of(mine, theirs.float().mean())
            rest = Tally.of(mine[~holds], theirs[~usually].float().mean())
            if (
                whole.chance < 0.9
                and whole.hits >= 0.97 * whole.total
                and whole.excess >= SIGNIFICANT
            ):
                conditions.append((other, *ranges[0], True))
            elif rest.chance < 0.25 and rest.reliability >= 0.15 and rest.excess >= self.bar:
                conditions.append((other, *ranges[0], False))
                holds, usually = holds | mine, usually | theirs
                tally = Tally.of(holds, usually.float().mean())
        return conditions, tally


def _opposite(answer: Tensor, tag: Tag) -> Tensor:
    yes, no = tag.categories.index("yes"), tag.categories.index("no")
    return torch.where(answer == yes, no, torch.where(answer == no, yes, answer))


def _within(value: Tensor, ranges: list[tuple]) -> Tensor:
    low, high = value.new_tensor(ranges).T
    return ((value[:, None] >= low) & (value[:, None] <= high)).any(1)


def _narrowed(found: Dependence, own: Tensor, others: Tensor) -> tuple[list[tuple], float]:
    """Bound the other end, where a phrase keeps to a range: `edged` is a win, and a small one."""
    own, others = own[_within(own, found.ranges)], others[_within(others, found.ranges)]
    mine = (torch.arange(len(own) + len(others), device=own.device) >= len(others)).long()
    for further in dependences(mine, torch.cat([others, own]), mine * 0, "number")[0]:
        if further.phrase and further.evidence() >= SIGNIFICANT and further.reliability >= 0.8:
            lows, highs = zip(*found.ranges, *further.ranges, strict=True)
            return [(max(lows), min(highs))], found.chance * further.chance
    return found.ranges, found.chance
