"""Decides which drafts say nothing but what the tables show, and when they may be used."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import torch
from torch import Tensor

from grounding import ragged
from grounding.corpus.encoded import Trait
from grounding.generation.aligned import Aligned
from grounding.generation.conditions import Condition
from grounding.generation.drafts import Draft, Drafter
from grounding.generation.habits import Habit, Habits, Rule, Words, content_pairs, next_numbers
from grounding.models.base import Kind, Phrase

_PURE, _PURE_AT_MOST, _HALF_PURE = 1.1, 0.7, 0.5  # of the share of informative sentences
_RECURRING, _RECURRING_AT_MOST = 1 / 40, 40  # uses of a word: for each document, and in all
_COMMON = 1 / 30  # of the informative sentences
_NOUNS_IN_CAPITALS = 0.3  # of content words, in languages such as German
_OPEN = 0.3  # the share of rare words in a place that holds a value which the tables lack
_SAME_NAME = 4.0  # times chance: a word that goes with certain names describes their bearers
_NO_HABIT = Habit(None, False, False, (), -1)


class UnsafeError(Exception):
    """A word of the draft may make a claim that its conditions would not cover."""


class Screen:
    """Judges the words of drafts by how the whole corpus uses them."""

    def __init__(self, aligned: Aligned, drafter: Drafter, lexicon: Iterable[Phrase]) -> None:
        self.aligned, self.drafter, self.facts = aligned, drafter, aligned.facts
        tables = aligned.table[aligned.informative & (aligned.table >= 0)].unique().tolist()
        self.habits = {table: Habits(aligned, table) for table in tables}
        self.outcome = self._outcome()
        self.ranges = {(p.tag, p.phrase): p for p in lexicon if (p.low, p.high) != (None, None)}
        tokens = aligned.corpus.tokens
        token = (aligned.free & ~tokens.has(Trait.PUNCTUATION)).nonzero()[:, 0]
        self._is_word = _listed(token, True, False, len(tokens.word))
        first, second = content_pairs(aligned, token)
        self._partner = _listed(second, first, -1, len(tokens.word))
        self._next = _listed(token, next_numbers(aligned, token), -1, len(tokens.word))
        self._function, self._pure, self._recurs = (v.tolist() for v in self._standing(token))
        content = token[~tokens.has(Trait.STOP)[token]]
        capital = tokens.has(Trait.CAPITAL)
        capital[aligned.corpus.sentence_bounds[:-1]] = False
        is_name = capital & (capital[content].float().mean() < _NOUNS_IN_CAPITALS)
        self._is_value = (is_name | self._in_open_place(content)).tolist()

    def _in_open_place(self, content: Tensor) -> Tensor:
        """[token]: whether it is one of ever new words after a slot, like `actor` after `German`."""
        aligned, word = self.aligned, self.aligned.corpus.tokens.word
        slots = (
            (aligned.spans.kind != Kind.WORD)
            & (aligned.fact >= 0)
            & (aligned.spans.end < len(word))
        )
        slots &= aligned.informative[aligned.sentence]
        after, fact = aligned.spans.end[slots], aligned.fact[slots]
        is_content = torch.isin(after, content)
        rare = is_content & ~torch.tensor(self._recurs)[word[after]]
        openness = ragged.total(rare.float(), fact, len(self.facts)) / fact.bincount(
            minlength=len(self.facts)
        )
        return torch.zeros_like(aligned.free).index_fill(
            0, after[is_content & (openness[fact] > _OPEN)], True
        )

    def _outcome(self) -> list[int]:
        """For each table of two rows, the difference whose sign most words follow."""
        votes: dict[int, Counter[int]] = defaultdict(Counter)
        for habits in self.habits.values():
            for rule in (habit.rule for habit in habits.values()):
                if isinstance(rule, Rule) and not rule.condition.is_bound:
                    fact = self.facts.all[rule.condition.fact]
                    if fact.kind == "delta":
                        votes[fact.tag.table][rule.condition.fact] += 1
        return [counts.most_common(1)[0][0] for counts in votes.values()]

    def _standing(self, token: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """By word: whether it is a common function word, keeps to the tables, and recurs."""
        aligned, tokens, size = self.aligned, self.aligned.corpus.tokens, len(self.aligned.words)
        uses = (tokens.sentence[token] * size + tokens.word[token]).unique()
        sentence, word = uses // size, uses % size
        good, total = aligned.informative[sentence], int(aligned.informative.sum())
        count = word[good].bincount(minlength=size)
        purity = count / word.bincount(minlength=size).clamp(min=1)
        usual = total / len(aligned.informative)
        stop = torch.zeros(size, dtype=torch.bool)
        stop[tokens.word[token]] = tokens.has(Trait.STOP)[token]
        function = stop & (count >= _COMMON * total) & (purity >= _HALF_PURE * usual)
        recurs = count >= min(_RECURRING * len(aligned.world.documents), _RECURRING_AT_MOST)
        personal = self._personal(sentence[good], word[good], size)
        return function, purity >= min(_PURE * usual, _PURE_AT_MOST), recurs & ~personal

    def _personal(self, sentence: Tensor, word: Tensor, size: int) -> Tensor:
        """By word: whether it keeps to few subjects' names, as `rookie` does."""
        world, personal = self.aligned.world, torch.zeros(size, dtype=torch.bool)
        for table in self.habits:
            names = [f.tag for f in self.facts.all if f.tag.table == table and f.tag.names_row]
            if tag := next((tag for tag in names if not tag.redundant), None):
                own = self.aligned.table[sentence] == table
                rows, at = self.aligned.subject[sentence[own]].unique(return_inverse=True)
                ids: dict[tuple, int] = {}
                name = [ids.setdefault(world.cell(tag, row), len(ids)) for row in rows.tolist()]
                # Each row votes once for a word, however many of its sentences use it.
                votes = (word[own] * len(rows) + at).unique()
                said, bearer = votes // len(rows), torch.tensor(name)[votes % len(rows)]
                same, pairs = _collisions(said, bearer, size)
                chance = torch.div(*_collisions(said * 0, bearer, 1)).nan_to_num(1)
                personal |= same > _SAME_NAME * chance * pairs + 3
        return personal

    def conditions(self, draft: Draft, table: int) -> set[Condition] | None:
        """What must hold for the draft to be true of another subject, or None if nothing is sure."""
        stated = {self.facts.derived(self.facts.all[s.fact], "") for s in draft.slots.values()}
        when = draft.when | self._sides(draft, table, stated)
        first, last = self.drafter.bounds[draft.sentence : draft.sentence + 2]
        try:
            for at in range(first, last):
                if self._is_word[at]:
                    when |= self._word(draft, at, last, self.habits[table], stated)
        except UnsafeError:
            return None
        return when

    def _sides(self, draft: Draft, table: int, stated: set[int]) -> set[Condition]:
        """Any wording about two rows may take sides, so each comparison stays as it was."""
        facts = [self.facts.all[column] for column in stated]
        compared = [self.facts.derived(fact, "delta") for fact in facts]
        compared += [fact for fact in self.outcome if self.facts.all[fact].tag.table == table]
        both = {s.fact for s in draft.slots.values() if self.facts.all[s.fact].other}
        deltas = {s.fact for s in draft.slots.values() if self.facts.all[s.fact].kind == "delta"}
        compared = [
            fact
            for fact in compared
            if fact >= 0
            and (
                fact in self.outcome
                or any(self.facts.column[f] == self.facts.column[fact] for f in both | deltas)
            )
        ]
        signs = ((f, test) for f in compared for test in (">", "<", "="))
        return {c for c in (Condition(f, test, 0) for f, test in signs) if c.holds(draft.values)}

    def _word(
        self, draft: Draft, at: int, last: int, habits: Habits, stated: set[int]
    ) -> set[Condition]:
        word = self.drafter.word[at]
        own = habits.get((word,), _NO_HABIT)
        pairs = {key: habits[key] for key in self._pairs(at, last) if key in habits}
        is_unit, when = self._tagged(draft, at, stated)
        if is_unit and not own.is_judgement:
            return when
        if self._is_value[at] and not is_unit:
            raise UnsafeError
        if self._function[word]:
            return when | self._follow(draft, at, own, stated, strict=own.rule == "low")
        # A pair explains a vague word only by a rule that the partner does not bring by itself.
        ruled = [
            pair
            for key, pair in pairs.items()
            if pair.rule
            and all(habits[(other,)].about != pair.about for other in key if other != word)
        ]
        claims = any(habit.plain for habit in [own, *ruled])
        if not (
            self._recurs[word]
            and (claims or self._pure[word])
            and (ruled or not own.vague)
            and not (own.rule and any(pair.vague for pair in pairs.values()))
            and (own.column < 0 or own.column in stated or claims)
        ):
            raise UnsafeError
        for habit in (own, *ruled):
            when |= self._follow(draft, at, habit, stated, strict=True)
        return when

    def _pairs(self, at: int, last: int) -> list[Words]:
        word, partner = self.drafter.word, self._partner
        seconds = [end for end in range(at, min(at + 3, last)) if partner[end] >= 0]
        return [(word[partner[end]], word[end]) for end in seconds if at in (end, partner[end])]

    def _tagged(self, draft: Draft, at: int, stated: set[int]) -> tuple[bool, set[Condition]]:
        """Whether the model takes the word for a stated column's, and the range that it claims."""
        drafter = self.drafter
        span = drafter.spans[drafter.span_at[at]] if drafter.span_at[at] >= 0 else None
        if span is None or span.kind != Kind.WORD or span.fact < 0:
            return False, set()
        fact = self.facts.all[span.fact]
        phrase = self.ranges.get((fact.tag.name, drafter.lemmas(span)))
        ends = ((">=", phrase.low), ("<=", phrase.high)) if phrase else ()
        when = {Condition(span.fact, test, end) for test, end in ends if end is not None}
        if not all(condition.holds(draft.values) for condition in when):
            raise UnsafeError
        return not fact.tag.operator and not when and self.facts.derived(fact, "") in stated, when

    def _follow(
        self, draft: Draft, at: int, habit: Habit, stated: set[int], strict: bool
    ) -> set[Condition]:
        """The conditions of one habit. A draft that breaks it uses the word in another sense."""
        facts, when = self.facts, set()
        if isinstance(habit.rule, Rule):
            when.add(_tightened(habit.rule, draft.values))
        elif habit.rule:
            when.add(self._of_next(habit.rule, at, draft))
        has_bound = any(condition.is_bound for condition in when)
        for rule in habit.certain:
            fact = facts.all[rule.condition.fact]
            if rule.condition.is_bound:  # `double - double` has two
                if has_bound and rule.condition.test == ">=" and rule.condition.fact in stated:
                    when.add(_tightened(rule, draft.values))
            elif fact.kind in ("category", "position") or rule.condition.fact in self.outcome:
                when.add(rule.condition)
        met = {condition for condition in when if condition.holds(draft.values)}
        if strict and met != when:
            raise UnsafeError
        when = met
        ranked = [c.fact for c in when if facts.all[c.fact].kind == "rank"]
        if ranked:  # first of what, and among whom? As in the sentence that it comes from.
            columns = [facts.all[fact] for fact in [*ranked, self._next[at]] if fact >= 0]
            ranks = [facts.derived(c, name) for c in columns for name in ("rank", "overall_rank")]
            when |= {Condition(r, "=", 1) for r in ranks if r >= 0 and draft.values[r] == 1}
        return when

    def _of_next(self, claim: str, at: int, draft: Draft) -> Condition:
        if (fact := self._next[at]) < 0:
            raise UnsafeError
        if claim == "low":
            median = float(self.habits[int(self.aligned.table[draft.sentence])].medians[fact])
            if not draft.values[fact] < median or self.facts.all[fact].kind != "number":
                raise UnsafeError
            return Condition(fact, "<=", draft.values[fact])
        if (rank := self.facts.derived(self.facts.all[fact], claim)) < 0:
            raise UnsafeError
        return Condition(rank, "=", 1)


def _tightened(rule: Rule, values: Sequence[float]) -> Condition:
    """A bound no looser than the draft's own value, unless most uses are looser still."""
    if not rule.condition.is_bound:
        return rule.condition
    middle = sorted([rule.inner, rule.usual, values[rule.condition.fact]])[1]
    return rule.condition._replace(value=middle)


def _collisions(group: Tensor, value: Tensor, groups: int) -> tuple[Tensor, Tensor]:
    """For each group, the pairs of its items that have the same value, and all its pairs."""
    size = int(value.max()) + 1 if len(value) else 1
    keys, counts = (group * size + value).unique(return_counts=True)
    items = group.bincount(minlength=groups)
    return ragged.total(counts * (counts - 1) / 2, keys // size, groups), items * (items - 1) / 2


def _listed(index: Tensor, values: Tensor | bool, otherwise: int, size: int) -> list[int]:
    result = torch.full((size,), int(otherwise))
    result[index] = values
    return result.tolist()
