"""Decides which drafts say nothing but what the tables show, and when they may be used."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grounding.generation.aligned import Aligned
from grounding.generation.conditions import Condition
from grounding.generation.drafts import Draft, Drafter
from grounding.generation.habits import (
    LOW,
    RANKS,
    Habit,
    Habits,
    Rule,
    Words,
    content_pairs,
    next_numbers,
)
from grounding.generation.standing import Standing
from grounding.models.base import Kind, Phrase

_RATIO = 5  # tokens from a word to the second number of a ratio
_NO_HABIT = Habit()


class Claims(NamedTuple):
    """What must hold for a draft to be true of another subject."""

    words: frozenset[Condition]  # what its words are known to claim
    sides: frozenset[Condition]  # how its two rows compared, which it may hint at


class UnsafeError(Exception):
    """A word of the draft may make a claim that no condition covers."""


class Screen:
    """Judges the words of drafts by how the whole corpus uses them."""

    def __init__(self, aligned: Aligned, drafter: Drafter, lexicon: Iterable[Phrase]) -> None:
        self.aligned, self.drafter, self.facts = aligned, drafter, aligned.facts
        tables = aligned.table[aligned.informative & (aligned.table >= 0)].unique().tolist()
        self.habits = {table: Habits(aligned, table) for table in tables}
        self.standing, self.outcome = Standing(aligned), self._outcome()
        self._ranges = _ranges(lexicon, aligned)
        token = aligned.free_words
        token = token[aligned.informative[aligned.corpus.tokens.sentence[token]]]
        first, second = content_pairs(aligned, token)
        self._partner = dict(zip(second.tolist(), first.tolist(), strict=True))
        self._next = dict(zip(token.tolist(), next_numbers(aligned, token).tolist(), strict=True))

    def _outcome(self) -> list[int]:
        """For each table of two rows, the difference whose sign most words follow: who won."""
        votes: dict[int, Counter[int]] = defaultdict(Counter)
        for rule in (habit.rule for habits in self.habits.values() for habit in habits.values()):
            if isinstance(rule, Rule) and not rule.condition.is_bound:
                fact = self.facts.all[rule.condition.fact]
                if fact.kind == "delta":
                    votes[fact.tag.table][rule.condition.fact] += 1
        return [counts.most_common(1)[0][0] for counts in votes.values()]

    def claims(self, draft: Draft) -> Claims | None:
        """What the draft claims, or None if that is not sure."""
        when, bounds = set(draft.when), self.drafter.bounds
        try:
            for at in range(bounds[draft.sentence], bounds[draft.sentence + 1]):
                if at in self._next:
                    when |= self._word(draft, at)
                elif self._strays(at) and self._in_long_wording(at):
                    return None
        except UnsafeError:
            return None
        return Claims(frozenset(when), self._sides(draft))

    def _in_long_wording(self, at: int) -> bool:
        span = self.drafter.span_at(at)
        return span is not None and span.kind == Kind.CATEGORY and span.end - span.start > 1

    def _strays(self, at: int) -> bool:
        """Whether a unit stands without its number, and so means something else: `point guard`."""
        word, standing = self.drafter.word[at], self.standing
        return standing.trails[word] and not (standing.after_number[at] or standing.function[word])

    def _sides(self, draft: Draft) -> frozenset[Condition]:
        """Any wording about two rows may take sides, so each comparison stays as it was."""
        facts = self.facts
        slots = [facts.all[slot.fact] for slot in draft.slots.values()]
        compared = {facts.derived(f, "delta") for f in slots if f.other or f.kind == "delta"} - {-1}
        position = facts.index.get(f"{facts.tables[draft.table].name}._position")
        tests = []
        if position is not None and (compared or any(fact.other for fact in slots)):
            compared |= {fact for fact in self.outcome if facts.all[fact].tag.table == draft.table}
            tests = [Condition(position, "=", place) for place in (0, 1)]
        tests += [Condition(fact, test, 0) for fact in compared for test in (">", "<", "=")]
        return frozenset(test for test in tests if test.holds(draft.values))

    def _word(self, draft: Draft, at: int) -> set[Condition]:
        word, habits, standing = self.drafter.word[at], self.habits[draft.table], self.standing
        own = habits.get((word,), _NO_HABIT)
        if self._is_unit(draft, at) and (not own.is_judgement or self._follows_number(at)):
            return set()
        keys = [(word,), *self._pairs(at)]
        when = {c for key in keys for c in self._ranges.get(key, ()) if c.holds(draft.values)}
        if standing.is_name[at] or self._strays(at) or self._links(draft, at):
            raise UnsafeError
        if standing.function[word]:
            return when | self._follow(draft, at, own, strict=own.rule == LOW)
        pairs = {key: habits[key] for key in keys[1:] if key in habits}
        # A pair explains a vague word only by a rule that the partner does not bring by itself.
        ruled = [
            pair
            for key, pair in pairs.items()
            if pair.rule and all(habits[(w,)].about != pair.about for w in key if w != word)
        ]
        is_plain = any(habit.plain for habit in [own, *ruled])
        keeps_to_tables = standing.pure[word] and (own.column < 0 or own.column in draft.columns)
        if (
            not standing.recurs[word]
            or not (is_plain or keeps_to_tables)
            or ((own.vague or standing.in_open_place[at]) and not (own.rule or ruled))
            or (own.rule and any(pair.vague for pair in pairs.values()))
        ):
            raise UnsafeError
        if own.may_lead and not own.rule:
            when |= self._follow(draft, at, Habit(RANKS[0]), strict=True)
        return when.union(*(self._follow(draft, at, habit, True) for habit in (own, *ruled)))

    def _is_unit(self, draft: Draft, at: int) -> bool:
        """Whether the word comes after a number, as it usually does, and names a stated column."""
        before = (self.facts.all[slot.fact] for start, slot in draft.slots.items() if start < at)
        return (
            self.standing.trails[self.drafter.word[at]]
            and self._tagged(at) in draft.columns
            and any(fact.tag.kind == "number" for fact in before)
        )

    def _follows_number(self, at: int) -> bool:
        span = self.drafter.span_at(at - 1)
        return span is not None and span.kind == Kind.NUMBER

    def _links(self, draft: Draft, at: int) -> bool:
        """Whether the word leans on the sentence before: `Also`, `NAME also`, `They ... NAME`."""
        drafter, standing = self.drafter, self.standing
        word, first = drafter.word[at], drafter.bounds[draft.sentence]
        if not standing.stop[word]:
            return False
        if at > first:
            follows_name = first in draft.slots and drafter.span_at(at - 1) is drafter.span_at(
                first
            )
            return follows_name and standing.continues[word]
        tags = (self.facts.all[column].tag for column in draft.columns)
        named = any(tag.names_row and tag.table == draft.table for tag in tags)
        return not standing.opens[word] or (named and standing.continues[word])

    def _pairs(self, at: int) -> list[Words]:
        word = self.drafter.word
        pairs = [(self._partner[end], end) for end in range(at, at + 3) if end in self._partner]
        return [(word[first], word[second]) for first, second in pairs if at in (first, second)]

    def _tagged(self, at: int) -> int:
        """The column that the model gives the word, or -1."""
        span = self.drafter.span_at(at)
        if span is None or span.kind != Kind.WORD or span.fact < 0:
            return -1
        return self.facts.derived(self.facts.all[span.fact], "")

    def _follow(self, draft: Draft, at: int, habit: Habit, strict: bool) -> set[Condition]:
        """The conditions of one habit. A draft that breaks it uses the word in another sense."""
        facts, when = self.facts, set()
        if isinstance(habit.rule, Rule):
            when.add(_tightened(habit.rule, draft.values))
        elif habit.rule:
            when |= self._of_next(habit.rule, at, draft)
        if strict:  # `double - double` has a second threshold, which few uses cannot prove
            when |= {c for c in habit.floors if c.fact in (*draft.columns, habit.column)}
        for condition in habit.certain:
            if (
                facts.all[condition.fact].kind in ("category", "position")
                or condition.fact in self.outcome
            ):
                when.add(condition)
        met = {condition for condition in when if condition.holds(draft.values)}
        if strict and met != when:
            raise UnsafeError
        # First of what, and among whom? As in the sentence that the draft comes from.
        if ranked := [c.fact for c in met if facts.all[c.fact].kind == "rank"]:
            columns = [facts.all[fact] for fact in [*ranked, *draft.columns]]
            ranks = [facts.derived(column, name) for column in columns for name in RANKS]
            met |= {Condition(r, "=", 1) for r in ranks if r >= 0 and draft.values[r] == 1}
        return met

    def _of_next(self, claim: str, at: int, draft: Draft) -> set[Condition]:
        """What a word claims of the next number: that it is as low as here, or ranks first."""
        if (fact := self._next[at]) >= 0:
            own, value = self.facts.all[fact], draft.values[fact]
            median = self.habits[draft.table].medians[fact]
            if claim == LOW and own.kind == "number" and value < median:
                # `just 4 - of - 12` is low only as long as the 12 is not.
                near = [s.fact for start, s in draft.slots.items() if 1 < start - at <= _RATIO]
                wholes = [f for f in near if f != fact and self.facts.all[f].kind == "number"]
                return {
                    Condition(fact, "<=", value),
                    *(Condition(f, ">=", draft.values[f]) for f in wholes),
                }
            if claim != LOW and not own.other and (rank := self.facts.derived(own, claim)) >= 0:
                return {Condition(rank, "=", 1)}
        raise UnsafeError


def _ranges(lexicon: Iterable[Phrase], aligned: Aligned) -> dict[Words, list[Condition]]:
    """The bounds that the model learnt for words and pairs."""
    ids, found = {word: id for id, word in enumerate(aligned.words)}, defaultdict(list)
    for phrase in lexicon:
        words = tuple(ids.get(word, -1) for word in phrase.phrase.split())
        for test, end in ((">=", phrase.low), ("<=", phrase.high)):
            if end is not None:
                found[words].append(Condition(aligned.facts.index[phrase.tag], test, end))
    return found


def _tightened(rule: Rule, values: Sequence[float]) -> Condition:
    """A bound no looser than the draft's own value, unless most uses are looser still."""
    middle = sorted([rule.inner, rule.usual, values[rule.condition.fact]])[1]
    return rule.condition._replace(value=middle) if rule.condition.is_bound else rule.condition
