"""Judgements: phrases that claim something of a cell, such as `tall` or `narrowly beat`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum

import torch
from torch import Tensor, nn

from grounding import ragged
from grounding.association import SIGNIFICANT
from grounding.corpus.encoded import Rows, Tag, Tensors
from grounding.emissions.thresholds import (
    RELIABLE,
    Conditions,
    best_conditions,
    excess,
    reliability,
)

PAIR = 1 << 31
"""The key of a phrase is its word's id, or `first * PAIR + second`."""

TITLE = 1
"""The view of the row named right after a word. It suits categories alone: `captain Smith`."""

_FEWEST = 6  # uses of a phrase
_NECESSARY = 0.97

PLAIN = 0.85
"""The reliability at which a phrase plainly makes its claim."""


class Doubt(Enum):
    """How much reason there is to think that a phrase only echoes a number beside it."""

    NONE = 0
    STRONG = 1  # only a very reliable claim is believed
    TOTAL = 2


@dataclass(frozen=True)
class Uses(Tensors):
    """Uses of phrases of one or two words, with the rows that they may speak of."""

    phrase: Tensor
    start: Tensor
    end: Tensor
    sentence: Tensor
    row: Tensor  # [use, view, table]; a view is a way to tell whom a word is about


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
class Verdicts(Tensors):
    """Uses of phrases that have a rule, each judged on its row."""

    start: Tensor
    end: Tensor
    sentence: Tensor
    rule: Tensor
    row: Tensor
    tag: Tensor  # the tag that bears the claim out, or the one that contradicts it
    holds: Tensor
    met: Tensor  # [use, tag]: the alternatives that meet the condition


class Judgements(nn.Module):
    """Learns a threshold or a category for each phrase that claims one.

    A share of a phrase's uses make the claim, and the rest are true of it only by chance.
    """

    def __init__(self, tags: tuple[Tag, ...]) -> None:
        super().__init__()
        self.tags = tags
        types = dict.fromkeys(("phrase", "tag", "view"), torch.long)
        types |= dict.fromkeys(("outside", "sharp", "either", "also"), torch.bool)
        for name in Rules.__dataclass_fields__:
            shape = (0, len(tags)) if name in ("either", "also") else (0,)
            self.register_buffer(name, torch.zeros(shape, dtype=types.get(name, torch.float64)))

    @property
    def rules(self) -> Rules:
        """The learnt rules, in order of phrase."""
        return Rules(**dict(self.named_buffers()))

    def learn(
        self,
        uses: Uses,
        rows: Rows,
        eligible: list[int],
        stems: dict[int, int],
        doubts: Callable[[int, int], Doubt],
    ) -> None:
        """Test every phrase against the `eligible` tags, and keep its best convincing claim.

        Claims are taken strongest first, each judged on the sentences where no earlier one spoke
        of its column. Otherwise every word that keeps company with `beat` would claim a win.
        A word with no claim of its own may take that of its stem, on less evidence.
        """
        _, phrase, counts = uses.phrase.unique(return_inverse=True, return_counts=True)
        uses = uses.take((counts >= _FEWEST)[phrase])
        uses = uses.take(uses.phrase.argsort(stable=True))
        spoken: dict[tuple[int, str], Tensor] = {}
        kept: dict[int, Rules] = {}
        for key, tag, view, condition in self._proposals(uses, rows, eligible):
            doubt = doubts(key, tag)
            own = self.tags[tag]
            value = ragged.pick(rows.values[:, own.slot], uses.row[:, view, own.table], torch.nan)
            mine = (uses.phrase == key) & ~value.isnan()
            holds = condition.hold(value[mine])
            taken = spoken.setdefault(
                (own.table, own.column), holds.new_zeros(int(uses.sentence.max()) + 1)
            )
            # `high` may speak first, and `record high` still has its say if it is surer.
            parts = [kept[word] for word in divmod(key, PAIR) if word in kept]
            tally = _tally(holds if parts else holds[~taken[uses.sentence[mine]]], condition.base)
            surer = all(
                part.tag != tag or part.reliability + 0.1 <= reliability(*tally) for part in parts
            )
            needed = SIGNIFICANT * (1 - tally[1] / len(holds)).clamp(min=0.25).sqrt()
            plain = doubt == Doubt.STRONG and reliability(*tally) >= PLAIN and condition.base <= 0.6
            if (
                (doubt == Doubt.NONE or plain)
                and surer
                and reliability(*tally) >= RELIABLE
                and excess(*tally) >= needed
            ):
                taken[uses.sentence[mine]] = True
                if own.kind == "number":
                    condition = _narrowed(condition, value, mine, own)
                row = uses.row[:, view, own.table]
                kept[key] = self._rule(
                    key, tag, view, condition, rows.values, row[mine], row[row >= 0]
                )
        for word, stem in stems.items():
            if stem in kept and word not in kept:
                rule = kept[stem]
                row = uses.row[uses.phrase == word, int(rule.view), self.tags[int(rule.tag)].table]
                tally = _tally(
                    rule.hold(rows.values[row[row >= 0], self.tags[int(rule.tag)].slot]), rule.base
                )
                if reliability(*tally) >= RELIABLE and excess(*tally) >= SIGNIFICANT / 4:
                    kept[word] = replace(
                        rule,
                        phrase=rule.phrase * 0 + word,
                        reliability=reliability(*tally),
                        count=rule.count * 0 + tally[1],
                    )
        if kept:
            rules = Rules.cat([kept[key] for key in sorted(kept)])
            for name, tensor in rules.parts().items():
                setattr(self, name, tensor.to(getattr(self, name).dtype))

    def _proposals(
        self, uses: Uses, rows: Rows, eligible: list[int]
    ) -> list[tuple[int, int, int, Conditions]]:
        """Each phrase's best (phrase, tag, view, condition), the strongest first."""
        keys, phrase = uses.phrase.unique_consecutive(return_inverse=True)
        best: dict[int, tuple[float, int, int, Conditions]] = {}
        for table, view in sorted(
            {(self.tags[tag].table, view) for tag in eligible for view in range(uses.row.shape[1])}
        ):
            # A text that says one thing twice about a row is one witness.
            row = uses.row[:, view, table]
            pairs = (phrase * len(rows.table) + row)[row >= 0].unique()
            witness, row = pairs // len(rows.table), pairs % len(rows.table)
            for tag in (tag for tag in eligible if self.tags[tag].table == table):
                if view == TITLE and self.tags[tag].kind != "category":
                    continue
                value = rows.values[:, self.tags[tag].slot][row]
                if (there := ~value.isnan()).any():
                    found = best_conditions(witness[there], len(keys), value[there], self.tags[tag])
                    merit = found.strength * (1 + found.sharp)
                    for at in merit.nonzero()[:, 0].tolist():
                        if float(merit[at]) > best.get(at, (0,))[0]:
                            best[at] = float(merit[at]), tag, view, found.take(slice(at, at + 1))
        return [(int(keys[at]), *best[at][1:]) for at in sorted(best, key=lambda at: -best[at][0])]

    def _rule(
        self,
        key: int,
        tag: int,
        view: int,
        condition: Conditions,
        values: Tensor,
        own: Tensor,
        others: Tensor,
    ) -> Rules:
        """The rule of a phrase used of the rows `own`, where all words are used of `others`.

        One threshold may serve several columns: ten or more in this one or in that, and in a third.
        """
        main = self.tags[tag]
        either = own.new_zeros(1, len(self.tags), dtype=torch.bool)
        also, either[0, tag] = either.clone(), True
        value, others = values[own, main.slot], others[:: 1 + len(others) // 10_000]
        holds, usually = condition.hold(value), condition.hold(values[others, main.slot])
        said = value[holds]
        for index, other in enumerate(
            self.tags if condition.sharp and main.kind == "number" else ()
        ):
            if index != tag and (other.table, other.kind, other.operator) == (
                main.table,
                main.kind,
                main.operator,
            ):
                mine, theirs = (condition.hold(values[row, other.slot]) for row in (own, others))
                rest = _tally(mine[~holds], theirs[~usually].float().mean())
                whole = _tally(mine, theirs.float().mean())
                if (
                    whole[2] < 0.9
                    and mine.float().mean() >= _NECESSARY
                    and excess(*whole) >= SIGNIFICANT
                ):
                    also[0, index] = True
                elif (
                    rest[2] < 0.25
                    and reliability(*rest) >= 0.15
                    and excess(*rest) >= 2 * SIGNIFICANT
                ):
                    either[0, index], holds, usually = True, holds | mine, usually | theirs
        base = usually.float().mean()[None] if either.sum() > 1 else condition.base
        figures = value.new_tensor([len(value), said.mean(), said.std(correction=0)])[:, None]
        ids = own.new_tensor([key, tag, view])[:, None]
        return Rules(
            *replace(condition, base=base).parts().values(),
            *ids,
            either,
            also,
            reliability(*_tally(holds, base)),
            *figures,
        )

    def forward(self, uses: Uses, rows: Rows) -> Verdicts:
        """Judge the uses that have a rule and a filled cell."""
        rule = ragged.find(self.rules.phrase, uses.phrase)
        uses, rule = uses.take(rule >= 0), rule[rule >= 0]
        rules = self.rules.take(rule)
        table, slot = rule.new_tensor([(tag.table, tag.slot) for tag in self.tags]).T
        row = uses.row[torch.arange(len(rule), device=rule.device), rules.view, table[rules.tag]]
        values = (
            rows.values[row.clamp(min=0)][:, slot]
            if len(rows.values)
            else rows.values.new_zeros(len(row), len(slot))
        )
        meets = rules.hold(values.T).T
        met, unmet = meets & rules.either, ~meets & rules.also & ~values.isnan()
        holds, own = met.any(1) & ~unmet.any(1), rules.tag[:, None]
        tag = torch.where(met.any(1) & ~met.gather(1, own)[:, 0], met.byte().argmax(1), rules.tag)
        tag = torch.where(unmet.any(1), unmet.byte().argmax(1), tag)
        filled = (row >= 0) & ~values.gather(1, own)[:, 0].isnan()
        return Verdicts(uses.start, uses.end, uses.sentence, rule, row, tag, holds, met).take(
            filled
        )


def _tally(holds: Tensor, base: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The arguments of `excess` and `reliability`."""
    return holds.sum().float(), base.new_tensor(len(holds)), base


def _narrowed(condition: Conditions, value: Tensor, mine: Tensor, tag: Tag) -> Conditions:
    """Bound the other end too, where the phrase keeps to a range: `edged` is a win, and a small one."""
    inside = condition.hold(value)
    further = best_conditions(mine[inside].long(), 2, value[inside], tag).take(slice(1, 2))
    if (
        not further.strength
        or reliability(*_tally(further.hold(value[inside & mine]), further.base)) < 0.8
    ):
        return condition
    low, high = (
        torch.maximum(condition.low, further.low),
        torch.minimum(condition.high, further.high),
    )
    return replace(
        condition,
        low=low,
        high=high,
        base=condition.base * further.base,
    )
