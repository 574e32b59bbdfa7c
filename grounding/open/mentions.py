"""Finds the names and times of the data in a text, through an index, at any size."""

from collections import defaultdict
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from grounding.open.text import Analyser, Text
from grounding.queries.factbase import FactBase
from grounding.values import Time
from grounding.values.headers import spaced

_LONGEST = 60  # words of a cell that are looked for


class Mention(NamedTuple):
    """Some tokens, and the share that they are of each cell or header that has them."""

    tokens: range
    shares: dict[str, float]

    @property
    def share(self) -> float:
        """1 if they are the whole of some."""
        return max(self.shares.values())

    @property
    def texts(self) -> list[str]:
        """The strings that they are the whole of; failing any, those that they are a part of."""
        whole = [text for text, share in self.shares.items() if share == 1]
        return whole or list(self.shares)


class Index:
    """Where each stem stands in a document's strings and headers."""

    def __init__(self, facts: FactBase, analyser: Analyser) -> None:
        self.facts = facts
        self.headers: dict[str, list[int]] = defaultdict(list)
        for line, column in enumerate(facts.columns):
            for header in column.headers:
                self.headers[spaced(header)].append(line)
        self.stems = {
            text: [word.stem for word in analyser.words(text)[:_LONGEST]]
            for text in (*facts.texts, *self.headers)
        }
        self.places: dict[str, list[tuple[str, int]]] = defaultdict(list)
        for text, stems in self.stems.items():
            for place, stem in enumerate(stems):
                self.places[stem].append((text, place))
        self._initialled: dict[tuple[str, str], list[str]] = defaultdict(list)
        for text in facts.texts:
            if len(stems := self.stems[text]) > 1 and text.istitle():
                self._initialled[stems[0][0], stems[-1]].append(text)
        times = [time for own in facts.times.values() for time in own]
        times += [column.time for column in facts.columns if column.time]
        self.years = {time.year for time in times if time.year}

    def mentions(self, text: Text) -> Iterator[Mention]:
        """The longest runs of whole tokens that strings have too, in order and apart."""
        worded = [at for at, words in enumerate(text.words) if words]
        first = 0
        while first < len(worded):
            found, length = None, 0
            for count, going, stems in self._runs(text, worded[first : first + _LONGEST]):
                tokens = range(worded[first], worded[first + count - 1] + 1)
                shares = {own: stems / len(self.stems[own]) for own, _ in going}
                if _could_name(text, tokens, 1 in shares.values()):
                    found, length = Mention(tokens, shares | self._namesakes(shares)), count
            if found:
                yield found
            first += max(length, 1)

    def _namesakes(self, shares: dict[str, float]) -> dict[str, float]:
        """A name is also said of the cells that have its initial: `Ada Byron` of `A. Byron`."""
        whole = (self.stems[text] for text, share in shares.items() if share == 1)
        return {
            other: 1
            for stems in whole
            for other in self._initialled.get((stems[0][0], stems[-1]), ())
            if stems[1:] and 1 in (len(stems[0]), len(self.stems[other][0]))
        }

    def _runs(self, text: Text, tokens: list[int]) -> Iterator[tuple[int, list, int]]:
        """For each count of tokens: the strings that go on so far, and the stems matched."""
        going, matched = None, 0
        for count, token in enumerate(tokens, 1):
            for word in text.words[token]:
                matched += 1
                if going is None:
                    going = self.places.get(word.stem, [])
                else:
                    going = [(own, at + 1) for own, at in going if self._next(own, at) == word.stem]
            if not going or text.sentence[token] != text.sentence[tokens[0]]:
                return
            yield count, going, matched

    def _next(self, text: str, at: int) -> str | None:
        return self.stems[text][at + 1] if at + 1 < len(self.stems[text]) else None

    def lines(self, mention: Mention) -> np.ndarray:
        """The rows that hold a mention, and the columns that it heads."""
        cells = [cell for text in mention.texts for cell in self.facts.texts.get(text, ())]
        columns = [line for text in mention.texts for line in self.headers.get(text, ())]
        return np.unique(np.concatenate([self.facts.row[cells], np.array(columns, int)]))

    def is_header(self, mention: Mention) -> bool:
        """Whether a mention is the whole of a header."""
        return mention.share == 1 and any(text in self.headers for text in mention.texts)

    def lines_at(self, said: Time) -> Iterator[tuple[int, np.ndarray]]:
        """For each column of times, the rows that meet a time; and with -1, the columns."""
        dated = ("year", "month", "day") if said.until and said.hour is not None else ()
        key = attrgetter(*said.parts, *dated, "until", "other")
        for column, times in self.facts.times.items():
            meets: dict[tuple, bool | None] = {}  # times that differ in other parts share an answer
            for time in times:
                if (own := key(time)) not in meets:
                    meets[own] = said.meets(time)
            if cells := [cell for time, own in times.items() if meets[key(time)] for cell in own]:
                yield column, self.facts.row[cells]
        headed = [
            at for at, own in enumerate(self.facts.columns) if own.time and said.meets(own.time)
        ]
        if headed:
            yield -1, np.array(headed)


def _could_name(text: Text, tokens: range, whole: bool) -> bool:
    """A part of a string is a code, or starts and ends with more than a function word or figure."""
    if whole:
        telling = any(word.content for at in tokens for word in text.words[at])
        marked = len(tokens) > 1 or text.tokens[tokens[0]].isupper() and not text.opens[tokens[0]]
        return (telling or marked) and not (len(tokens) == 1 and text.in_value[tokens[0]])
    if tokens in text.codes:
        return True
    ends = text.words[tokens[0]][0], text.words[tokens[-1]][-1]
    lettered = any(len(w.spelling) > 1 and w.spelling.isalpha() for w in ends)
    return all(word.content for word in ends) and lettered and not text.in_value[tokens].all()
