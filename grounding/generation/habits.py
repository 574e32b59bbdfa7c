"""What each word commits a sentence to, judged by the facts of the sentences that use it.

`defeated` is used when the subject's score is the higher one, and `led` when it ranks first:
such words have rules. `career` goes with high values but follows no rule, and `streak` keeps
company with numbers that the tables lack: such words say what no table shows.
"""

from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import one_hot

from grounding import ragged
from grounding.encoded import Trait
from grounding.generation.aligned import Aligned
from grounding.generation.conditions import EMPTY, Condition, Tests
from grounding.generation.facts import Fact
from grounding.models.base import Kind

RANKS, LOW = ("rank", "overall_rank"), "low"
NEXT = (*RANKS, LOW)
"""What a word may say of the next number, whichever column that is."""

_SIGNIFICANT, _TELLING = 20.0, 10.0  # G-squared: of the best of hundreds of tests, and of others
_SUSPECT = 4.0  # and of the one test that may only make a template stricter
_LIFT = 0.3  # how far from chance to certainty a word must move a test to depend on it
_CRISP, _CRISP_BOUND, _CERTAIN = 0.7, 0.8, 0.95  # shares of a word's uses that make a rule
_USUAL, _USUAL_BOUND = 0.9, 0.6  # chances above which a test, or a threshold, says too little
_BOUNDS = torch.linspace(0.04, 0.96, 24, dtype=torch.float64)  # quantiles tried as thresholds
_FLOOR = 0.08  # of a word's uses may be slips, or other senses
_MOST_TESTS = 3000
_FEWEST_USES = 5

Words = tuple[int, ...]
"""A word, or two content words that stand together."""


class Rule(NamedTuple):
    """A condition that a word's uses meet. For a bound, `inner` and `usual` are well within it."""

    condition: Condition
    inner: float
    usual: float


@dataclass(frozen=True)
class Habit:
    """How a word depends on the facts."""

    rule: Rule | str | None = None  # what explains it best; a string is one of `NEXT`
    vague: bool = False  # it depends on the facts, but by no rule
    plain: bool = False  # it is there to name a side, a category or a first place
    certain: tuple[Condition, ...] = ()  # what else nearly all its uses meet, bounds aside
    floors: tuple[
        Condition, ...
    ] = ()  # if it goes with high values: the lowest that it is used for
    column: int = -1  # one that its sentences state
    may_lead: bool = False  # the next number is the highest of its kind, as after `paced`

    @property
    def about(self) -> int | str | None:
        """The fact that its rule concerns."""
        return self.rule.condition.fact if isinstance(self.rule, Rule) else self.rule

    @property
    def is_judgement(self) -> bool:
        """Whether its rule is a threshold."""
        return isinstance(self.rule, Rule) and self.rule.condition.is_bound


class _Dependence(NamedTuple):
    """For words and tests: the share of uses that pass, its chance, and G-squared if well above."""

    share: Tensor
    chance: Tensor
    evidence: Tensor

    @classmethod
    def of(cls, seen: Tensor, expected: Tensor, uses: Tensor) -> "_Dependence":
        uses = uses[:, None].clamp(min=1)
        share, chance = seen / uses, (expected / uses).clamp(1e-4, 1 - 1e-4)
        surprise = share.xlogy(share / chance) + (1 - share).xlogy((1 - share) / (1 - chance))
        return cls(share, chance, 2 * uses * surprise * (share - chance >= _LIFT * (1 - chance)))


def content_pairs(aligned: Aligned, token: Tensor) -> tuple[Tensor, Tensor]:
    """Among these tokens, the content words with at most one token between them."""
    content = token[~aligned.corpus.tokens.has(Trait.STOP)[token]]
    sentence = aligned.corpus.tokens.sentence[content]
    close = (content.diff() <= 2) & (sentence.diff() == 0)
    return content[:-1][close], content[1:][close]


def next_numbers(aligned: Aligned, token: Tensor) -> Tensor:
    """The fact of the next number in each token's sentence, else of the last one, else -1."""
    numbers = (aligned.spans.kind == Kind.NUMBER).nonzero()[:, 0]
    sentence = aligned.corpus.tokens.sentence[token]
    after = torch.searchsorted(aligned.spans.start[numbers], token)
    fact = torch.full_like(token, -1)
    for at in (after - 1, after):
        span = ragged.pick(numbers, at)
        within = ragged.pick(aligned.sentence, span) == sentence
        fact = torch.where(within, ragged.pick(aligned.fact, span), fact)
    return fact


class Habits(dict[Words, Habit]):
    """The habits of the words in informative sentences about one table's rows."""

    def __init__(self, aligned: Aligned, table: int) -> None:
        self.aligned, tokens = aligned, aligned.corpus.tokens
        own = aligned.informative & (aligned.table == table)
        self.cells, stated = aligned.values[own], aligned.stated[own]
        self.medians = self.cells.masked_fill(~stated, torch.nan).nanmedian(0).values
        self.tests = self._candidates(table)
        self._is_bound = torch.tensor([*(t.is_bound for t in self.tests), *[False] * len(NEXT)])
        on_presence = [test.value == EMPTY for test in self.tests]
        self._on_presence = torch.tensor([*on_presence, *[False] * len(NEXT)])
        keys, key, token = self._uses(aligned.free_words[own[tokens.sentence[aligned.free_words]]])
        sentence = (own.cumsum(0) - 1)[tokens.sentence[token]]
        uses = torch.zeros(len(keys), len(self.cells))
        uses[key, sentence] = 1.0

        by_column = one_hot(aligned.facts.column, len(aligned.facts)).float()
        columns, size = (stated.float() @ by_column).clamp(max=1), uses.sum(1)
        truth = Tests(self.tests)(self.cells).float()
        of_facts = _Dependence.of(uses @ truth, uses @ self._chances(truth, columns), size)
        of_next, may_lead = self._on_next(key, token, len(keys))
        of_columns = _Dependence.of(uses @ columns, size[:, None] * columns.mean(0), size)
        evidence, column = (of_columns.evidence * (of_columns.share >= _CERTAIN)).max(1)
        column = column.masked_fill(evidence < _SIGNIFICANT, -1)

        parts = [torch.cat(pair, 1) for pair in zip(of_facts, of_next, strict=True)]
        for number, words in enumerate(keys):
            found = _Dependence(*(part[number] for part in parts))
            used, certain = (
                uses[number] > 0,
                (found.share >= _CERTAIN) & (found.evidence >= _TELLING),
            )
            habit = self._explain(found, used)
            self[words] = replace(
                habit,
                certain=tuple(compress(self.tests, (certain & ~self._is_bound).tolist())),
                floors=self._floors(habit, used),
                column=int(column[number]),
                may_lead=bool(may_lead[number]),
            )

    def _chances(self, truth: Tensor, columns: Tensor) -> Tensor:
        """[sentence, test]: a test's chance, given whether the sentence states its column.

        Writers state high values sooner than low ones, which is no doing of the word `rebounds`.
        """
        facts = self.aligned.facts
        says = columns[:, facts.column[[test.fact for test in self.tests]]]
        sized = [
            facts.all[t.fact].kind in ("number", "rank") or t.value == EMPTY for t in self.tests
        ]
        says *= torch.tensor(sized)
        chances = [(truth * part).sum(0) / part.sum(0).clamp(min=1) for part in (says, 1 - says)]
        return torch.where(says > 0, chances[0], chances[1])

    def _uses(self, token: Tensor) -> tuple[list[Words], Tensor, Tensor]:
        """The words and pairs that recur, and each use as (which of them, last token)."""
        word, size = self.aligned.corpus.tokens.word, len(self.aligned.words)
        first, second = content_pairs(self.aligned, token)
        codes = torch.cat([word[token], (word[first] + 1) * size + word[second]])
        _, key, counts = codes.unique(return_inverse=True, return_counts=True)
        recurs = counts[key] >= max(_FEWEST_USES, len(self.cells) // 400)
        codes, key = codes[recurs].unique(return_inverse=True)
        keys: list[Words] = [
            (c,) if c < size else (c // size - 1, c % size) for c in codes.tolist()
        ]
        return keys, key, torch.cat([token, second])[recurs]

    def _candidates(self, table: int) -> list[Condition]:
        """The conditions that a word might stand for."""
        plain, bounds = [], []
        for number, fact in enumerate(self.aligned.facts.all):
            column = self.cells[:, number]
            filled = column[~column.isnan()]
            if fact.other or not len(filled):
                continue
            if len(filled) < len(column) and fact.tag.table == table and not fact.tag.operator:
                plain += [Condition(number, test, EMPTY) for test in ("=", "!=")]
            plain += [Condition(number, *test) for test in _plain_tests(fact, filled)]
            if fact.kind in ("number", "delta") and fact.tag.table == table:
                levels = filled.quantile(_BOUNDS, interpolation="nearest").unique().tolist()
                bounds.append([Condition(number, t, v) for v in levels for t in (">=", "<=")])
        stride = 1 + sum(map(len, bounds)) // _MOST_TESTS * 2  # odd, to keep both directions
        return plain + [test for tests in bounds for test in tests[::stride]]

    def _on_next(self, key: Tensor, token: Tensor, keys: int) -> tuple[_Dependence, Tensor]:
        """How the words depend on the number after them, as [key, `NEXT`], and `may_lead`."""
        aligned, facts = self.aligned, self.aligned.facts
        fact, sentence = next_numbers(aligned, token), aligned.corpus.tokens.sentence[token]
        by_fact = ([facts.derived(f, operator) for f in facts.all] for operator in RANKS)
        ranks = [ragged.pick(torch.tensor(own), fact) for own in by_fact]
        found = [(aligned.values[sentence, rank] == 1) & (rank >= 0) for rank in ranks]
        found.append((aligned.values[sentence, fact] < self.medians[fact]) & (fact >= 0))
        leaders = aligned.world.gather(aligned.world.leaders, aligned.subject, False)
        found.append(leaders[sentence, fact] & (ranks[0] >= 0))
        holds, uses = torch.stack(found, 1).float(), key.bincount(minlength=keys)
        result = _Dependence.of(ragged.total(holds, key, keys), uses[:, None] * holds.mean(0), uses)
        # Only a function word such as `just` is about size alone; `career - high` is not.
        result.evidence[key[~aligned.corpus.tokens.has(Trait.STOP)[token]], NEXT.index(LOW)] = 0
        may_lead = (result.share[:, -1] >= _CRISP_BOUND) & (result.evidence[:, -1] >= _SUSPECT)
        return _Dependence(*(part[:, :-1] for part in result)), may_lead

    def _explain(self, found: _Dependence, used: Tensor) -> Habit:
        """The test that a word depends on most, if it follows that closely enough for a rule."""
        share, chance, evidence = found
        if share[-1] >= _CRISP and evidence[-1] >= _TELLING:
            return Habit(LOW)
        # What nearly always holds anyway is not what a word is for.
        evidence = evidence * (chance <= torch.where(self._is_bound, _USUAL_BOUND, _USUAL))
        # To go with a filled or an empty cell now and then is to claim nothing of its value.
        evidence *= ~self._on_presence | (share >= _CERTAIN)
        best = int(evidence.argmax())
        if evidence[best] < _SIGNIFICANT:
            return Habit()
        halfway = (1 + float(chance[best])) / 2
        if share[best] < (_CRISP_BOUND if self._is_bound[best] else max(_CRISP, halfway)):
            return Habit(vague=True)
        if best >= len(self.tests):
            return Habit(NEXT[best - len(self.tests)], plain=True)
        # `next` and `followed` compare with a row of an earlier sentence, which a template lacks.
        test = self.tests[best]
        if self.aligned.facts.all[test.fact].kind == "rank" and test[1:] != ("=", 1):
            return Habit(vague=True)
        plain = not test.is_bound and bool(chance[best] <= _USUAL_BOUND)
        return Habit(self._rule(test, used), plain=plain)

    def _floors(self, habit: Habit, used: Tensor) -> tuple[Condition, ...]:
        if not (
            habit.vague or (isinstance(habit.rule, Rule) and habit.rule.condition.test == ">=")
        ):
            return ()
        lows = self.cells[used].nanquantile(_FLOOR, 0, interpolation="nearest").tolist()
        facts = zip(self.aligned.facts.all, lows, strict=True)
        return tuple(
            Condition(number, ">=", low)
            for number, (fact, low) in enumerate(facts)
            if fact.kind == "number" and low > 0
        )

    def _rule(self, condition: Condition, used: Tensor) -> Rule:
        if not condition.is_bound:
            return Rule(condition, condition.value, condition.value)
        sign = 1 if condition.test == ">=" else -1
        values = sign * self.cells[:, condition.fact][used]
        within = values[values >= sign * condition.value].sort().values.tolist()
        return Rule(condition, sign * within[len(within) // 5], sign * within[len(within) // 2])


def _plain_tests(fact: Fact, filled: Tensor) -> list[tuple[str, float]]:
    if fact.kind == "delta":
        return [(">", 0), ("<", 0)]
    if fact.kind == "rank":
        return [("=", 1), ("=", 2), (">", 1)]
    if fact.kind not in ("category", "position"):
        return []
    codes, counts = filled.unique(return_counts=True)
    common = codes[(counts >= _FEWEST_USES) & (codes >= 0)].tolist()
    return [(test, code) for code in common for test in ("=", "!=")[: 1 + (len(common) > 2)]]
