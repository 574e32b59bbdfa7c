"""The claims of a text about data with no schema: its values, names, answers and comparisons."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np

from grounding.claims.cues import SIGNS, Cue
from grounding.claims.labels import Labels
from grounding.claims.passage import Analyser, Passage
from grounding.claims.spellings import resembles
from grounding.encoded import Trait
from grounding.tags.factbase import FactBase, as_time
from grounding.values import Found, Quantity, Time

_LONGEST_TEXT = 400  # words of a string cell that are looked for
_MOST_CATEGORIES = 24
_PARAPHRASE = 0.55  # the cosine from which a word may stand for a category
_ANSWERED = 0.45  # the likeness from which a word may speak of a yes-or-no header


class Kind(IntEnum):
    """What a claim asserts."""

    QUANTITY, TIME, TEXT, STRANGER, ANSWER, SIGN, ONLY = range(7)


@dataclass
class Claim:
    """Words from `start` to `end`. Those of `core` give the value, and are hidden from its context."""

    kind: Kind
    start: int
    end: int
    core: tuple[int, int]
    value: Quantity | Time | int | None = None
    cells: list[int] = field(default_factory=list)  # that hold its text, or that it may answer
    share: float = 1  # of the words of such a cell
    likeness: float = 1  # of its words to the cell's
    negated: bool = False
    period: Time | None = None  # that it is one end of


class Proposer:
    """Finds the claims about one document's facts."""

    def __init__(self, facts: FactBase, labels: Labels, analyser: Analyser) -> None:
        self.facts, self.labels, self.analyser = facts, labels, analyser
        self._texts = list(facts.texts)
        self._stems = [[w.stem for w in analyser.phrase(t)[:_LONGEST_TEXT]] for t in self._texts]
        self._places: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for text, stems in enumerate(self._stems):
            for place, stem in enumerate(stems):
                self._places[stem].append((text, place))
        self._onsets = defaultdict(list)
        for stem in filter(str.isalpha, self._places):
            self._onsets[stem[:3]].append(stem)
        dated = [time for times in facts.times.values() for time in times]
        dated += [column.time for column in facts.columns if column.time]
        self._years = {time.year for time in dated if time.year}

    def __call__(self, passage: Passage, likeness: np.ndarray) -> list[Claim]:
        """The claims in order. `likeness` is that of the passage's words to the labels'."""
        texts = list(self._mentions(passage))
        free = ~passage.in_value
        whole = np.zeros_like(free)
        for claim in texts:
            free[claim.start : claim.end] = False
            whole[claim.start : claim.end] = claim.share == 1
        values = [c for found in passage.values for c in self._values(passage, found)]
        values = [claim for claim in values if not whole[slice(*claim.core)].all()]
        answers = list(self._answers(passage, likeness[1]))
        for claim in answers:
            free[claim.start] = False
        # A word of a header says what is meant, and claims nothing.
        unknown = free & (likeness[0].max(1, initial=0) == 0)
        others = [*self._strangers(passage, unknown, free), *self._paraphrases(passage, unknown)]
        for at in np.flatnonzero(free & (passage.cue >= 0) & ~passage.has(Trait.NEGATED)).tolist():
            if (cue := Cue(passage.cue[at])) in SIGNS:
                others.append(Claim(Kind.SIGN, at, at + 1, (at, at + 1), SIGNS[cue]))
            elif cue == Cue.ONLY:
                others.append(Claim(Kind.ONLY, at, at + 1, (at, at + 1), Quantity(1)))
        return sorted([*texts, *values, *answers, *others], key=lambda claim: claim.core)

    def _values(self, passage: Passage, found: Found) -> Iterator[Claim]:
        value, time = found.value, as_time(found.value)
        span, core = passage.span(found.start, found.end), passage.span(*found.core)
        if isinstance(value, Quantity) and not (time and self._is_year(value)):
            yield Claim(Kind.QUANTITY, *span, core, value)
        elif found.ends and all(as_time(end.value) for end in found.ends):
            for end in found.ends:
                span = passage.span(end.start, end.end)
                yield Claim(Kind.TIME, *span, span, as_time(end.value), period=time)
        else:
            yield Claim(Kind.TIME, *span, core, time)

    def _is_year(self, value: Quantity) -> bool:
        """Four digits are a figure only where the data has that figure, and not that year."""
        return value.year in self._years or not (self.facts.number == value.value).any()

    def _mentions(self, passage: Passage) -> Iterator[Claim]:
        """The longest runs of words that string cells have too."""
        words = [at for at, word in enumerate(passage.words) if word.stem]
        stems = [self._known(passage, at) for at in words]
        telling = (passage.content | passage.has(Trait.NAME)) & ~passage.in_value
        denied, first = passage.has(Trait.DENIED), 0
        while first < len(words):
            last, holders = first, []
            going = self._places.get(stems[first], []) if passage.content[words[first]] or telling[words[first]] else []
            while going:
                last += 1
                if telling[words[first] : words[last - 1] + 1].any() and (
                    passage.content[words[last - 1]] or any(at + 1 == len(self._stems[text]) for text, at in going)
                ):
                    holders, end = going, last
                if last == len(words) or passage.sentence[words[last]] != passage.sentence[words[first]]:
                    break
                going = [
                    (text, at + step)
                    for text, at in going
                    for step in (1, 2)  # a text may leave out a middle name
                    if self._stems[text][at + step : at + step + 1] == [stems[last]]
                ]
            start = words[first]
            if holders and (passage.content[start : words[end - 1] + 1].any() or end - first > 1):
                span = start, words[end - 1] + 1
                exact = all(stems[at] == passage.words[words[at]].stem for at in range(first, end))
                claim = Claim(Kind.TEXT, *span, span, likeness=1 if exact else 0.8, negated=bool(denied[start]))
                self._hold(claim, {text: (end - first) / len(self._stems[text]) for text, _ in holders})
                if len(passage.words[start].stem) > 1 or end - first > 1 or claim.share == 1:
                    yield claim
                first = end
            else:
                first += 1

    def _known(self, passage: Passage, at: int) -> str:
        """A word's stem, or the one in the data that it is a slip or another form of."""
        stem = passage.words[at].stem
        if stem in self._places or not passage.content[at]:
            return stem
        return next((s for s in self._onsets.get(stem[:3], ()) if resembles(stem, s)), stem)

    def _hold(self, claim: Claim, shares: dict[int, float]) -> None:
        """Give the claim its cells. In a column that has its very words, no other cell counts."""
        cells = [(cell, share) for text, share in shares.items() for cell in self.facts.texts[self._texts[text]]]
        columns = self.facts.column
        exact = {columns[cell] for cell, share in cells if share == 1}
        claim.cells = [
            cell for cell, share in cells
            if share == 1 or columns[cell] not in exact or not self.facts.is_table(self.facts.table[cell])
        ]
        claim.share = max(shares.values())

    def _paraphrases(self, passage: Passage, unknown: np.ndarray) -> Iterator[Claim]:
        """Words that mean much what a word of a category does."""
        by_column: dict[int, list[int]] = defaultdict(list)
        for text, cells in enumerate(self.facts.texts.values()):
            for column in set(self.facts.column[cells].tolist()):
                by_column[column].append(text)
        texts = {
            text
            for column, own in by_column.items()
            if len(own) <= min(_MOST_CATEGORIES, len(self.facts.columns[column].cells) / 2)
            for text in own
        }
        words = list(dict.fromkeys(w for text in sorted(texts) for w in self.analyser.phrase(self._texts[text])))
        if not words:
            return
        cosines = passage.vectors @ self.analyser.meanings(words).T
        plain = unknown & ~passage.has(Trait.NAME) & (passage.cue < 0)
        denied = passage.has(Trait.DENIED)
        for at in np.flatnonzero(plain & (cosines.max(1) >= _PARAPHRASE)).tolist():
            nearest = words[cosines[at].argmax()].stem
            claim = Claim(Kind.TEXT, at, at + 1, (at, at + 1), likeness=0.8 * float(cosines[at].max()), negated=bool(denied[at]))
            holders = [text for text, _ in self._places.get(nearest, ()) if text in texts]
            if holders:
                self._hold(claim, {text: 1 / len(self._stems[text]) for text in holders})
                yield claim

    def _strangers(self, passage: Passage, unknown: np.ndarray, free: np.ndarray) -> Iterator[Claim]:
        """Names of which the data has no word."""
        capital = passage.has(Trait.NAME)
        named = capital & passage.content & unknown
        edges = np.flatnonzero(np.diff(named, prepend=False, append=False)).tolist()
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            opens = start == passage.bounds[passage.sentence[start]]
            around = [at for at in (start - 1, end) if 0 <= at < len(named)]
            attached = any(capital[at] and passage.content[at] for at in around)
            if not attached and (end - start > 1 or not opens):
                yield Claim(Kind.STRANGER, start, end, (start, end))

    def _answers(self, passage: Passage, alike: np.ndarray) -> Iterator[Claim]:
        """In each clause, the word most like the header of each yes-or-no column."""
        facts, negated = self.facts, passage.has(Trait.NEGATED)
        columns = np.unique(facts.column[facts.answer != 0])
        content = np.array([word.content for word in self.labels.words], bool)
        scores = self.labels.best(alike * content)[:, self.labels.of_line[columns, 0]]
        scores *= scores >= alike.max(1, initial=0)[:, None]  # unless it is more like another
        best: dict[tuple[int, int], int] = {}
        for at, slot in zip(*np.nonzero((scores >= _ANSWERED) & ~passage.in_value[:, None]), strict=True):
            key = passage.clause[at], slot
            if key not in best or scores[at, slot] > scores[best[key], slot]:
                best[key] = at
        by_word = defaultdict(list)
        for (_, slot), at in best.items():
            by_word[int(at)].append(slot)
        for at, slots in by_word.items():
            cells = np.flatnonzero(np.isin(facts.column, columns[slots]) & (facts.answer != 0))
            yield Claim(
                Kind.ANSWER, at, at + 1, (at, at), -1 if negated[at] else 1, cells.tolist(),
                likeness=float(scores[at, slots].max()), negated=bool(negated[at]),
            )
