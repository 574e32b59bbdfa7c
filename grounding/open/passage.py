"""A run of sentences with the operands that it may speak of."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from math import inf
from typing import Any

import numpy as np

from grounding.corpus.glossary import NO_GLOSSARY, Glossary
from grounding.open.claims import Claim, Kind, spelt_claims
from grounding.open.mentions import Index, Mention
from grounding.open.text import Analyser, Text, Word
from grounding.queries.candidates import Candidates, Data
from grounding.queries.factbase import FactBase, as_time
from grounding.queries.lines import Label, Lines, Role
from grounding.queries.selections import Focus, Hint
from grounding.tags import Operator
from grounding.values import Quantity, Time
from grounding.values.units import conversion

_UNRELATED = 0.25  # the cosine of two words that have nothing in common
_MEANT = 300  # the most labels of one kind that are weighed by meaning, and not by stems alone
_WORDS = 12  # of a label


class Source:
    """One document's data, indexed for any number of texts."""

    def __init__(
        self,
        data: Any,
        analyser: Analyser,
        operators: Sequence[Operator] = (),
        glossary: Glossary = NO_GLOSSARY,
    ) -> None:
        self.facts = FactBase(data, analyser.values, operators, glossary)
        self.lines = Lines(self.facts, analyser.values)
        self.data, self.index = Data(self.lines), Index(self.facts, analyser)

    def passages(self, text: Text) -> Iterator["Passage"]:
        """The text, a few hundred tokens at a time."""
        if self.facts.entries:
            mentions = list(self.index.mentions(text))
            claims = spelt_claims(text, mentions, self.index)
            for own, shown in text.passages():
                yield Passage(self, text, own, shown, mentions, claims)


class Passage:
    """The claims among its `own` tokens are judged; all that are `shown` may point to the data."""

    def __init__(
        self,
        source: Source,
        text: Text,
        own: range,
        shown: np.ndarray,
        mentions: Sequence[Mention],
        claims: Sequence[Claim],
    ) -> None:
        self.source, self.facts, self.text, self.own, self.shown = (
            source,
            source.facts,
            text,
            own,
            shown,
        )
        self.place = {token: at for at, token in enumerate(shown.tolist())}
        self.mentions = [one for one in mentions if self.has(one.tokens)]
        self.claims = [one for one in claims if one.tokens.start in own and self.has(one.tokens)]
        self.figures = [one for one in claims if one.kind == Kind.FIGURE and self.has(one.tokens)]
        self.times = list(self._times())
        self.stems = {word.stem for token in self.place for word in text.words[token]}
        self.lines_at = cache(lambda time: list(source.index.lines_at(time)))
        self.near_in_value = cache(self._near_in_value)
        self.candidates = Candidates(source.data, self._focus())

    def has(self, tokens: range) -> bool:
        """Whether all of some tokens are shown."""
        return tokens[0] in self.place and tokens[-1] in self.place

    def at(self, tokens: range) -> slice:
        """Their places among those shown."""
        return slice(self.place[tokens[0]], self.place[tokens[-1]] + 1)

    def is_spelt(self, claim: Claim) -> bool:
        """Whether each of a claim's words is in some string or header of the data."""
        words = (word for token in claim.tokens for word in self.text.words[token])
        return all(word.stem in self.source.index.places for word in words)

    def _times(self) -> Iterator[tuple[range, Time]]:
        """Each time; and after the two ends of a period, the period."""
        before = None
        for stated in self.text.stated:
            if self.has(stated.tokens) and (time := as_time(stated.found.value)):
                yield stated.tokens, time
                if before and before.within is stated.within and (period := as_time(stated.within)):
                    yield range(before.tokens.start, stated.tokens.stop), period
                before = stated

    @cached_property
    def vectors(self) -> np.ndarray:
        """[token, width]. Every figure has that of `number`, so its value cannot be seen."""
        spellings = [self.text.tokens[token].lower() for token in self.place]
        for figure in self.figures:
            spellings[self.at(figure.tokens)] = ["number"] * len(figure.tokens)
        return self.text.analyser.vectors(spellings)

    @cached_property
    def meaningful(self) -> np.ndarray:
        """[token]: whether it is a word with a meaning of its own."""
        words = (self.text.words[token] for token in self.place)
        return np.array(
            [any(w.content and w.spelling.isalpha() for w in own) for own in words], bool
        )

    def words_of(self, label: Label) -> Sequence[Word]:
        """A label's words. Of a long one, those that the passage has come first."""
        words = self.text.analyser.words(label.text)
        if len(words) <= _WORDS:
            return words
        return sorted(words, key=lambda word: not (word.content and word.stem in self.stems))[
            :_WORDS
        ]

    def meanings(self, words: Sequence[Word]) -> np.ndarray:
        """[word, width], with zeros for numbers."""
        lettered = [at for at, word in enumerate(words) if word.spelling.isalpha()]
        vectors = np.zeros((len(words), self.vectors.shape[1]), np.float32)
        vectors[lettered] = self.text.analyser.vectors([words[at].spelling for at in lettered])
        return vectors

    def likeness(self, vectors: np.ndarray) -> np.ndarray:
        """[token, vector]: 0 for what is unrelated, and 1 for the same."""
        cosines = self.vectors @ vectors.T * self.meaningful[:, None]
        return ((cosines - _UNRELATED) / (1 - _UNRELATED)).clip(0) ** 2

    def spoken(self, labels: Sequence[Label]) -> list[float]:
        """How much of each label stands anywhere in the passage."""
        phrases = [[word for word in self.words_of(label) if word.content] for label in labels]
        heard = {word: float(word.stem in self.stems) for words in phrases for word in words}
        if heard and len(labels) <= _MEANT:
            alike = np.sqrt(self.likeness(self.meanings(list(heard))).max(0))
            heard = dict(zip(heard, np.maximum(alike, list(heard.values())).tolist(), strict=True))
        shares = [[heard[word] for word in words] or [0.0] for words in phrases]
        timed = len(labels) <= _MEANT  # among more, a time's own hint lists its rows
        return [
            1
            if timed and label.time and any(time.meets(label.time) for _, time in self.times)
            else (sum(own) / len(own) + max(own)) / 2
            for label, own in zip(labels, shares, strict=True)
        ]

    def _focus(self) -> Focus:
        """A line counts by the names and times that pick it, by its figures, and by its words."""
        hints = sorted(self._hints(), key=lambda hint: hint.label.tokens[0])
        weight = self._worded()
        for _, lines in hints:
            weight[lines] += 0.5 / np.sqrt(max(len(lines), 1))
        texts = self.facts.texts
        named = (
            [cell for own in one.texts for cell in texts.get(own, ())] for one in self.mentions
        )
        for columns in map(np.unique, map(self.facts.column.take, named)):
            weight[columns] += 0.5 / max(len(columns), 1)
        for cells in map(self.near_in_value, self.figures):
            for lines in self.facts.row[cells], self.facts.column[cells]:
                weight[lines] += 0.5 / max(len(cells), 1)
        figures = [(self.quoted(figure.tokens, "figure"), figure.said) for figure in self.figures]
        return Focus(np.tanh(1.3 * weight), hints, figures, self.spoken)

    def _hints(self) -> Iterator[Hint]:
        index = self.source.index
        for mention in self.mentions:
            yield Hint(self.quoted(mention.tokens, mention.texts[0]), index.lines(mention))
        for tokens, time in self.times:
            for column, lines in self.lines_at(time):
                yield Hint(self.quoted(tokens, column, time), lines)

    def _near_in_value(self, figure: Claim) -> np.ndarray:
        """The cells that a figure may state, in one of the usual scales."""
        lines, (low, high) = self.source.lines, tight(figure.said)
        factors = [(conversion(figure.said.unit, own.unit) or (1,))[0] for own in lines.terms]
        size = abs(lines.amount) / np.array(factors)[lines.terms_of]
        near = [(size >= low * scale) & (size <= high * scale) for scale in (1, 100, 0.01, 1e-3)]
        return np.flatnonzero(np.logical_or.reduce(near))

    def _worded(self) -> np.ndarray:
        """[line]: how much of its labels the passage has. Among many rows, hints must serve."""
        facts, weight = self.facts, np.zeros(self.facts.lines)
        columns, rows = range(len(facts.columns)), range(len(facts.columns), facts.lines)
        for some in (columns, rows) if len(rows) <= _MEANT else (columns,):
            labels = [
                [own for own in self.source.lines[at].labels if own.role >= Role.UPPER_HEADER]
                for at in some
            ]
            distinct = list(dict.fromkeys(label for own in labels for label in own))
            spoken = dict(zip(distinct, self.spoken(distinct), strict=True))
            shares = ([spoken[label] for label in own] or [0.3] for own in labels)
            weight[some] = [0.3 * (max(own) + sum(own) / len(own)) for own in shares]
        return weight

    def quoted(self, tokens: range, family: object, time: Time | None = None) -> Label:
        """A label that only these tokens match."""
        if isinstance(family, str) and (cells := self.facts.texts.get(family)):
            family = int(self.facts.column[cells[0]])
        return Label("", Role.QUOTED, ("quoted", family), time, tokens)


def tight(said: Quantity) -> tuple[float, float]:
    """The sizes that a figure is usually said of. A bound is true of far more."""
    (low, high), size = said.bounds, abs(said.value)
    low = said.value - 0.35 * size - 1e-9 if low == -inf else low
    high = said.value + 0.5 * size + 1e-9 if high == inf else high
    return (low, high) if said.value >= 0 else (-high, -low)
