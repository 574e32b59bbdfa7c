"""Decides which sentences say nothing but what the tables show, and when they may be used.

A phrase that the lexicon gives a claim brings that claim as a condition. Any other word must be
neutral, or lean so plainly on one fact that a condition can hold the fact where it is.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from grounding.encoded import Trait
from grounding.generation.aligned import Aligned
from grounding.generation.conditions import FactCondition
from grounding.generation.delexicalization import Delexicalizer, Pattern
from grounding.generation.dependence import (
    NEXT,
    NEXT_RANK,
    TOP,
    Leaning,
    classes_of,
    leanings,
    next_numbers,
)
from grounding.generation.facts import RANKS
from grounding.generation.usage import WordUsage
from grounding.models.base import Kind, Phrase
from grounding.phrases.learning import is_yes_no
from grounding.phrases.significance import LIKELY

_RATIO = 5  # tokens from a word to the second number of a ratio
Words = tuple[int, ...]
"""A word, or two content words that stand together."""


class Demands(NamedTuple):
    """What must hold for a sentence to be true of another subject."""

    words: frozenset[FactCondition]  # what its words are known to claim
    sides: frozenset[FactCondition]  # how its two rows compared, which it may hint at


class UnsafeError(Exception):
    """A word of the sentence may make a claim that no condition covers."""


class Screen:
    """Judges the words of sentences by the lexicon, and by how the whole corpus uses them."""

    def __init__(
        self, aligned: Aligned, delexicalizer: Delexicalizer, lexicon: Iterable[Phrase]
    ) -> None:
        self.aligned, self.text, self.facts = aligned, delexicalizer, aligned.facts
        self.usage, tokens = WordUsage(aligned), aligned.corpus.tokens
        ids = {word: index for index, word in enumerate(aligned.words)}
        self._claims: dict[Words, list[Phrase]] = defaultdict(list)
        for phrase in lexicon:
            is_string = self.facts[phrase.tag].kind == "string"
            if (phrase.categories and not is_string) or (phrase.low, phrase.high) != (None, None):
                self._claims[tuple(ids.get(w, -1) for w in phrase.phrase.split())].append(phrase)
        self._claiming = {word for key in self._claims for word in key}
        # For each table of two rows, the difference that most phrases speak of: who won.
        said = Counter(self.facts.index[p.tag] for own in self._claims.values() for p in own)
        deltas = (f for f, _ in reversed(said.most_common()) if self.facts.all[f].kind == "delta")
        self.outcome = list({self.facts.all[fact].tag.table: fact for fact in deltas}.values())

        token = aligned.free_words
        token = token[(aligned.informative & (aligned.subject >= 0))[tokens.sentence[token]]]
        following = next_numbers(aligned, token)
        self._next = dict(zip(token.tolist(), following.tolist(), strict=True))
        self._traits = tokens.traits.tolist()
        self._classes = classes_of(aligned)
        self._leanings, self._first = leanings(aligned, self._classes, token), self._firsts()

    def demands(self, pattern: Pattern) -> Demands | None:
        """What the sentence claims, or None if that is not sure."""
        when, (first, last) = (
            set(pattern.when),
            self.text.bounds[pattern.sentence : pattern.sentence + 2],
        )
        try:
            for at in range(first, last):
                if at in self._next:
                    when |= self._word(pattern, at)
                elif self._strays(at) and self._in_long_wording(at):
                    return None
        except UnsafeError:
            return None
        return Demands(frozenset(when), self._sides(pattern))

    def _phrases(self, at: int) -> list[Words]:
        """The pairs with a claim that a word is in, or else the word if it has one."""
        word, pairs = self.text.word, []
        if word[at] not in self._claiming:
            return []
        for first, second in ((at - 2, at), (at - 1, at), (at, at + 1), (at, at + 2)):
            is_pair = first in self._next and second in self._next
            if is_pair and (second == first + 1 or self._traits[first + 1] & Trait.HYPHEN):
                pairs.append((word[first], word[second]))
        found = [key for key in (*pairs, (word[at],)) if key in self._claims]
        return [key for key in found if len(key) == len(found[0])]

    def _firsts(self) -> dict[Words, list[str]]:
        """For each phrase, the ranks in which the number after it most often comes first."""
        votes: dict[Words, Counter[str]] = defaultdict(Counter)
        values, sentence = self.aligned.values.numpy(), self.aligned.corpus.tokens.sentence.numpy()
        for at, fact in self._next.items():
            for key in self._phrases(at) if fact >= 0 else ():
                ranks = ((name, self.facts.derived(self.facts.all[fact], name)) for name in RANKS)
                first = (
                    name for name, rank in ranks if rank >= 0 and values[sentence[at], rank] == 1
                )
                votes[key].update(["all", *first])
        return {
            key: [n for n in RANKS if own[n] >= LIKELY * own["all"]] for key, own in votes.items()
        }

    def _word(self, pattern: Pattern, at: int) -> set[FactCondition]:
        word, usage, phrases = self.text.word[at], self.usage, self._phrases(at)
        names, trails = self._names_column(pattern, at), self._trails(pattern, at)
        if names and trails and (self._follows_number(at) or (usage.pure[word] and not phrases)):
            return set()
        names &= not trails  # a verb such as `shot` may stand in many sentences on other things
        if usage.is_name[at] or self._links(pattern, at) or (self._strays(at) and not phrases):
            raise UnsafeError
        if phrases:
            # A threshold may only be company, as a close game is of `overtime`.
            if not usage.pure[word] and not all(map(self._is_plain, phrases)):
                raise UnsafeError
            return {c for key in phrases for c in self._conditions(pattern, at, key)}
        if self._traits[at] & Trait.NEGATION and self._negates(pattern):
            return set()
        leaning = self._leanings.get((pattern.table, word))
        if usage.function[word]:
            is_sure = leaning and leaning.reliability >= 0.5
            return self._keep_to(pattern, at, leaning) if leaning and is_sure else set()
        if not usage.recurs[word] or not (names or usage.pure[word]):
            raise UnsafeError
        if not leaning:
            if (usage.in_open_place[at] and not names) or self._describes_number(at):
                raise UnsafeError
            return set()
        # `career` goes with high values, but no threshold makes it true.
        on_size = leaning.fact == NEXT or (
            leaning.fact >= 0 and self.facts.all[leaning.fact].kind == "number"
        )
        if on_size and leaning.reliability < LIKELY:
            raise UnsafeError
        return self._keep_to(pattern, at, leaning)

    def _is_plain(self, key: Words) -> bool:
        """Whether a phrase claims a category, a first place or a sign."""
        claims = ((self.facts[phrase.tag], phrase) for phrase in self._claims[key])
        return all(
            fact.kind != "number"
            and max(abs(p.low or 0), abs(p.high or 0)) <= max(fact.tag.step, 1)
            for fact, p in claims
        )

    def _keep_to(self, pattern: Pattern, at: int, leaning: Leaning) -> set[FactCondition]:
        """What keeps a word's fact at least as far its way as it is in this sentence."""
        facts, values = self.facts, pattern.values
        number = leaning.fact if leaning.fact >= 0 else self._next[at]
        if leaning.fact == NEXT_RANK and number >= 0:
            number = facts.derived(facts.all[number], RANKS[0])
        kind, value = facts.all[number].kind, values[number]
        if number >= 0 and kind == "rank" and 3 in leaning.classes and 1 not in leaning.classes:
            return set()  # `chipped in` is said of the lesser rows, and is true of any
        own = float(self._classes[pattern.sentence, number])
        if number < 0 or own not in leaning.classes:
            raise UnsafeError
        if kind == "rank":  # a second place, as of `next`, compares with an earlier sentence's row
            return self._ranks(pattern, at, (), number)
        if kind != "number":
            test = "<=>"[int(own)] if kind == "delta" else "="
            return {FactCondition(number, test, 0 if kind == "delta" else value)}
        if TOP in leaning.classes:
            return {FactCondition(number, ">=", value)}
        # `just 4 - of - 12` is low only as long as the 12 is not.
        near = (s.fact for start, s in pattern.slots.items() if 1 < start - at <= _RATIO)
        wholes = (f for f in near if f != number and facts.all[f].kind == "number")
        return {
            FactCondition(number, "<=", value),
            *(FactCondition(f, ">=", values[f]) for f in wholes),
        }

    def _negates(self, pattern: Pattern) -> bool:
        return any(
            self._traits[at] & Trait.NEGATED and slot.wording for at, slot in pattern.slots.items()
        )

    def _conditions(self, pattern: Pattern, at: int, key: Words) -> set[FactCondition]:
        """What keeps a phrase true. Where none of its claims holds, it has another sense."""
        when: set[FactCondition] = set()
        for phrase in self._claims[key]:
            number, fact = self.facts.index[phrase.tag], self.facts[phrase.tag]
            value = pattern.values[number]
            negated = bool(
                self._traits[at] & (Trait.NEGATED if is_yes_no(fact.tag) else Trait.DENIED)
            )
            if phrase.categories:
                if value >= 0 and (fact.tag.categories[int(value)] in phrase.categories) != negated:
                    when.add(FactCondition(number, "=", value))
            elif negated:
                raise UnsafeError
            elif fact.kind == "rank":
                when |= self._ranks(pattern, at, key, number)
            else:
                when |= set(self._bounds(pattern, phrase, number))
        if not when:
            raise UnsafeError
        return when

    def _bounds(self, pattern: Pattern, phrase: Phrase, number: int) -> Iterator[FactCondition]:
        """The phrase's bounds, if they hold, drawn in towards the values that it is used of."""
        fact, value = self.facts.all[number], pattern.values[number]
        low, high = phrase.low, phrase.high
        if not (
            value >= (value if low is None else low) and value <= (value if high is None else high)
        ):
            return
        mean, deviation = (
            (value, 0) if phrase.mean is None else (phrase.mean, phrase.deviation or 0)
        )
        if high is not None:
            tight = fact.kind != "delta" and phrase.mean is not None
            yield FactCondition(number, "<=", min(high, max(value, mean)) if tight else high)
        if low is not None and fact.kind == "delta":
            yield FactCondition(number, ">=", low)
        elif low is not None:
            # `triple` asks the same of further columns, which few uses cannot prove.
            floor = max(low, min(value, round(mean - deviation / 2))) if phrase.mean else low
            for other, own in enumerate(self.facts.all):
                alike = (own.tag.table, own.kind, own.other) == (fact.tag.table, fact.kind, False)
                if alike and pattern.values[other] >= low:
                    yield FactCondition(other, ">=", min(floor, pattern.values[other]))

    def _ranks(self, pattern: Pattern, at: int, key: Words, number: int) -> set[FactCondition]:
        """First of what, and among whom? Of the next number, and as in this very sentence."""
        facts, values = self.facts, pattern.values
        columns = [facts.all[fact] for fact in (number, *pattern.columns)]
        ranks = {facts.derived(column, name) for column in columns for name in RANKS}
        wanted = {number}
        if (fact := self._next[at]) >= 0:
            wanted |= {facts.derived(facts.all[fact], name) for name in self._first.get(key, ())}
        if any(rank < 0 or values[rank] != 1 for rank in wanted):
            raise UnsafeError
        return {FactCondition(rank, "=", 1) for rank in ranks if rank >= 0 and values[rank] == 1}

    def _in_long_wording(self, at: int) -> bool:
        span = self.text.span_at(at)
        return span is not None and span.kind == Kind.CATEGORY and span.end - span.start > 1

    def _strays(self, at: int) -> bool:
        """Whether a unit stands without its number, and so means something else: `point guard`."""
        word, usage = self.text.word[at], self.usage
        return usage.trails[word] and not (usage.after_number[at] or usage.function[word])

    def _sides(self, pattern: Pattern) -> frozenset[FactCondition]:
        """Any wording about two rows may take sides, so each comparison stays as it was."""
        facts = self.facts
        slots = [facts.all[slot.fact] for slot in pattern.slots.values()]
        compared = {facts.derived(f, "delta") for f in slots if f.other or f.kind == "delta"} - {-1}
        position = facts.index.get(f"{facts.tables[pattern.table].name}._position")
        tests = []
        if position is not None and (compared or any(fact.other for fact in slots)):
            compared |= {f for f in self.outcome if facts.all[f].tag.table == pattern.table}
            tests = [FactCondition(position, "=", place) for place in (0, 1)]
        tests += [FactCondition(fact, test, 0) for fact in compared for test in (">", "<", "=")]
        return frozenset(test for test in tests if test.holds(pattern.values))

    def _names_column(self, pattern: Pattern, at: int) -> bool:
        """Whether the model ties the word to a column that the sentence states."""
        span, facts = self.text.span_at(at), self.facts
        if span is None or span.fact < 0:
            return False
        return facts.derived(facts.all[span.fact], "") in pattern.columns

    def _trails(self, pattern: Pattern, at: int) -> bool:
        """Whether the word comes after a number, as it usually does."""
        before = (self.facts.all[slot.fact] for start, slot in pattern.slots.items() if start < at)
        return self.usage.trails[self.text.word[at]] and any(f.tag.kind == "number" for f in before)

    def _describes_number(self, at: int) -> bool:
        """Whether the word stands as `solid` does in `a solid 48`, and so may judge the number."""
        span, before = self.text.span_at(min(at + 1, len(self._traits) - 1)), self._traits[at - 1]
        is_article = before & (Trait.GLUE | Trait.BREAK) == Trait.GLUE
        return is_article and span is not None and span.kind == Kind.NUMBER

    def _follows_number(self, at: int) -> bool:
        span = self.text.span_at(at - 1)
        return span is not None and span.kind == Kind.NUMBER

    def _links(self, pattern: Pattern, at: int) -> bool:
        """Whether the word leans on the sentence before: `Also`, `NAME also`, `They ... NAME`."""
        text, usage = self.text, self.usage
        word, first = text.word[at], text.bounds[pattern.sentence]
        if not usage.stop[word]:
            return False
        if at > first:
            follows_name = first in pattern.slots and text.span_at(at - 1) is text.span_at(first)
            return follows_name and usage.continues[word]
        tags = (self.facts.all[column].tag for column in pattern.columns)
        named = any(tag.names_row and tag.table == pattern.table for tag in tags)
        return not usage.opens[word] or (named and usage.continues[word])
