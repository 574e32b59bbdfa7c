"""Rules say what a phrase claims of a cell. This finds them in the uses of all phrases."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from itertools import product

import torch
from torch import Tensor

from grounding import ragged
from grounding.association import SIGNIFICANT
from grounding.emissions.thresholds import RELIABLE, TELLING, Conditions, Tally, best_conditions
from grounding.encoded import Rows, Tag, Tensors

PAIR = 1 << 31
"""The key of a phrase is its word's id, or `first * PAIR + second`."""

PLAIN = 0.85
"""The reliability at which a phrase plainly makes its claim."""

_TITLE = 1  # the view of the row named right after a word suits categories alone: `captain Smith`
_FEWEST = 6  # uses of a phrase
_BASELINE = 20_000  # rows that show how often a condition holds around any word
_SURER = 0.1  # than a word's own rule, for a phrase that holds the word
_NARROW = 0.8  # the reliability of a second bound
_NECESSARY, _COMMON = 0.97, 0.9  # a further column meets the condition always, but not by habit
_ALTERNATIVE, _UNCOMMON = 0.15, 0.25  # another column meets it where the first does not


class Doubt(Enum):
    """How much reason there is to think that a phrase only echoes a number beside it."""

    NONE = 0
    STRONG = 1  # only a plain claim is believed
    TOTAL = 2


@dataclass(frozen=True)
class Uses(Tensors):
    """Uses of phrases of one or two words, with the rows that they may speak of."""

    phrase: Tensor
    start: Tensor
    end: Tensor
    sentence: Tensor
    row: Tensor  # [use, view, table]; a view is a way to tell whom a word is about

    def sample(self, most: int) -> "Uses":
        """The uses in every so many sentences, to leave about `most` or fewer."""
        return self.take(self.sentence % (1 + len(self.phrase) // most) == 0)


@dataclass(frozen=True)
class Rules(Conditions):
    """Phrases with the conditions that they claim."""

    phrase: Tensor
    tag: Tensor
    view: Tensor
    either: Tensor  # [rule, tag]: the claim is met by any of these tags, its own among them
    also: Tensor  # [rule, tag]: and each of these meets it too
    reliability: Tensor  # the share of the phrase's uses that make the claim
    count: Tensor
    mean: Tensor
    deviation: Tensor


@dataclass(frozen=True)
class _Proposal:
    merit: float
    phrase: int
    tag: int
    view: int
    condition: Conditions


class RuleFinder:
    """Tests every phrase against some tags, and keeps its best convincing claim."""

    def __init__(self, tags: tuple[Tag, ...], uses: Uses, rows: Rows) -> None:
        _, phrase, counts = uses.phrase.unique(return_inverse=True, return_counts=True)
        uses = uses.take((counts >= _FEWEST)[phrase])
        self.tags, self.rows, self.uses = tags, rows, uses.take(uses.phrase.argsort(stable=True))
        self.kept: dict[int, Rules] = {}

    def find(
        self, eligible: list[int], stems: dict[int, int], doubts: Callable[[int, int], Doubt]
    ) -> list[Rules]:
        """One rule each for the phrases that have one, in order of phrase.

        Claims are taken strongest first, each judged on the sentences where no earlier one spoke
        of its column. Otherwise every word that keeps company with `beat` would claim a win.
        """
        spoken: dict[tuple[int, str], Tensor] = {}
        for proposal in self._proposals(eligible):
            tag, (use, _, value) = (
                self.tags[proposal.tag],
                self._cells(proposal.phrase, proposal.tag, proposal.view),
            )
            sentence, earlier = (
                self.uses.sentence[use],
                spoken.get((tag.table, tag.column), use[:0]),
            )
            doubt = doubts(proposal.phrase, proposal.tag)
            if self._stands(
                proposal, proposal.condition.hold(value), ~torch.isin(sentence, earlier), doubt
            ):
                spoken[tag.table, tag.column] = torch.cat([earlier, sentence])
                self.kept[proposal.phrase] = self._rule(proposal)
        for word, stem in stems.items():
            if stem in self.kept and word not in self.kept:
                self._inherit(word, self.kept[stem])
        return [self.kept[phrase] for phrase in sorted(self.kept)]

    def _cells(self, phrase: int, tag: int, view: int) -> tuple[Tensor, Tensor, Tensor]:
        """(use, row, value) of a phrase's uses whose row has a value for the tag."""
        use = ragged.members(self.uses.phrase, self.uses.phrase.new_tensor([phrase]))[1]
        row = self.uses.row[use, view, self.tags[tag].table]
        use, row = use[row >= 0], row[row >= 0]
        value = self.rows.values[row, self.tags[tag].slot]
        return use[~value.isnan()], row[~value.isnan()], value[~value.isnan()]

    def _proposals(self, eligible: list[int]) -> list[_Proposal]:
        """Each phrase's best claim, the strongest first."""
        best: dict[int, _Proposal] = {}
        tables = sorted({self.tags[tag].table for tag in eligible})
        for table, view in product(tables, range(self.uses.row.shape[1])):
            own = [tag for tag in eligible if self.tags[tag].table == table]
            own = [tag for tag in own if view != _TITLE or self.tags[tag].kind == "category"]
            for proposal in self._tests(table, view, own):
                if proposal.phrase not in best or proposal.merit > best[proposal.phrase].merit:
                    best[proposal.phrase] = proposal
        return sorted(best.values(), key=lambda proposal: -proposal.merit)

    def _tests(self, table: int, view: int, tags: list[int]) -> Iterator[_Proposal]:
        keys, phrase = self.uses.phrase.unique_consecutive(return_inverse=True)
        row, rows = self.uses.row[:, view, table], len(self.rows.table)
        pairs = (phrase * rows + row)[row >= 0].unique()  # one thing said twice is one witness
        for tag in tags:
            value = self.rows.values[:, self.tags[tag].slot][pairs % rows]
            if (there := ~value.isnan()).any():
                found = best_conditions(
                    pairs[there] // rows, len(keys), value[there], self.tags[tag]
                )
                merit = found.strength * (1 + found.sharp)
                for at in merit.nonzero()[:, 0].tolist():
                    yield _Proposal(
                        float(merit[at]), int(keys[at]), tag, view, found.take(slice(at, at + 1))
                    )

    def _stands(self, proposal: _Proposal, holds: Tensor, fresh: Tensor, doubt: Doubt) -> bool:
        # `high` may speak first, and `record high` still has its say if it is surer.
        parts = [self.kept[word] for word in divmod(proposal.phrase, PAIR) if word in self.kept]
        tally = Tally.of(holds if parts else holds[fresh], proposal.condition.base)
        least = max(
            [
                RELIABLE,
                *(float(part.reliability) + _SURER for part in parts if part.tag == proposal.tag),
            ]
        )
        explained = (1 - tally.total / len(holds)).clamp(min=0.25)
        plain = doubt == Doubt.STRONG and tally.reliability >= PLAIN and tally.base <= TELLING
        believed = doubt == Doubt.NONE or plain
        return bool(
            believed
            and tally.reliability >= least
            and tally.excess >= SIGNIFICANT * explained.sqrt()
        )

    def _inherit(self, word: int, rule: Rules) -> None:
        """A word with no claim of its own may take that of its stem, on less evidence."""
        tally = Tally.of(rule.hold(self._cells(word, int(rule.tag), int(rule.view))[2]), rule.base)
        if tally.reliability >= RELIABLE and tally.excess >= SIGNIFICANT / 4:
            phrase, count = torch.full_like(rule.phrase, word), tally.total.to(rule.count)[None]
            self.kept[word] = replace(
                rule, phrase=phrase, reliability=tally.reliability, count=count
            )

    def _rule(self, proposal: _Proposal) -> Rules:
        tag, condition = self.tags[proposal.tag], proposal.condition
        _, own, value = self._cells(proposal.phrase, proposal.tag, proposal.view)
        others = self.uses.row[:, proposal.view, tag.table]
        others = others[others >= 0]
        others = others[:: 1 + len(others) // _BASELINE]
        if tag.kind == "number":
            condition = _narrowed(condition, value, self.rows.values[others, tag.slot], tag)
        said = value[condition.hold(value)]
        either, also, tally = self._columns(proposal.tag, condition, own, others)
        phrase, number, view = own.new_tensor([proposal.phrase, proposal.tag, proposal.view])[
            :, None
        ]
        return Rules(
            **replace(condition, base=tally.base).parts(),
            phrase=phrase,
            tag=number,
            view=view,
            either=either[None],
            also=also[None],
            reliability=tally.reliability,
            count=value.new_tensor([len(value)]),
            mean=said.mean()[None],
            deviation=said.std(correction=0)[None],
        )

    def _columns(
        self, tag: int, condition: Conditions, own: Tensor, others: Tensor
    ) -> tuple[Tensor, Tensor, Tally]:
        """`either`, `also`, and how often the whole claim holds of the phrase's `own` rows.

        One threshold may serve several columns: ten or more in this or that one, and in a third.
        """
        main, values = self.tags[tag], self.rows.values
        either, also = own.new_zeros(2, len(self.tags), dtype=torch.bool)
        either[tag] = True
        holds, usually = (condition.hold(values[row, main.slot]) for row in (own, others))
        if not condition.sharp or main.kind != "number":
            return either, also, Tally.of(holds, condition.base)
        for index, other in enumerate(self.tags):
            if index == tag or (other.table, other.kind, other.operator) != (
                main.table,
                main.kind,
                main.operator,
            ):
                continue
            mine, theirs = (condition.hold(values[row, other.slot]) for row in (own, others))
            whole = Tally.of(mine, theirs.float().mean())
            rest = Tally.of(mine[~holds], theirs[~usually].float().mean())
            if (
                whole.base < _COMMON
                and whole.hits >= _NECESSARY * whole.total
                and whole.excess >= SIGNIFICANT
            ):
                also[index] = True
            elif (
                rest.base < _UNCOMMON
                and rest.reliability >= _ALTERNATIVE
                and rest.excess >= 2 * SIGNIFICANT
            ):
                either[index], holds, usually = True, holds | mine, usually | theirs
        return (
            either,
            also,
            Tally.of(holds, usually.float().mean()[None] if either.sum() > 1 else condition.base),
        )


def _narrowed(condition: Conditions, own: Tensor, others: Tensor, tag: Tag) -> Conditions:
    """Bound the other end, where a phrase keeps to a range: `edged` is a win, and a small one."""
    own, others = own[condition.hold(own)], others[condition.hold(others)]
    mine = (torch.arange(len(own) + len(others), device=own.device) < len(own)).long()
    further = best_conditions(mine, 2, torch.cat([own, others]), tag).take(slice(1, 2))
    if not further.strength or Tally.of(further.hold(own), further.base).reliability < _NARROW:
        return condition
    low, high = (
        torch.maximum(condition.low, further.low),
        torch.minimum(condition.high, further.high),
    )
    return replace(condition, low=low, high=high, base=condition.base * further.base)
