"""The claims of a text about data with no schema: its values, names, answers and comparisons."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import pairwise

import numpy as np

from grounding.claims.cues import SIGNS, Cue
from grounding.claims.labels import RELATED, Labels
from grounding.claims.passage import Analyser, Passage
from grounding.encoded import Trait
from grounding.encoding.spellings import resembles
from grounding.queries.factbase import FactBase, as_time
from grounding.values import Found, Quantity, Time

_LONGEST_TEXT = 400  # words of a string cell that are looked for
_TELLING_LENGTH = 6  # letters from which a word that looks like another is a slip for it
_MOST_CATEGORIES = 24
_PARAPHRASE = 0.65  # the cosine from which a word may stand for a category
_ANSWERED = 0.5  # the likeness from which a word may speak of a yes-or-no header


class Kind(IntEnum):
    """What a claim asserts."""

    QUANTITY, TIME, TEXT, STRANGER, ANSWER, SIGN, ONLY = range(7)


@dataclass
class Claim:
    """Words from `start` to `end`. Those of `core` give the value, and are masked."""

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
        self._namesakes = defaultdict(list)  # `N. Okoro` is `Nia Okoro`
        for text, stems in enumerate(self._stems):
            if len(stems) > 1 and self._texts[text][0].isupper():
                self._namesakes[stems[0][0], stems[-1]].append(text)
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
        values = [
            c for c in values if not whole[slice(*c.core)].all() and not self._quotes(passage, c)
        ]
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

    def _quotes(self, passage: Passage, claim: Claim) -> bool:
        """Whether a figure and the word next to it are those of a header: `aged 15`."""
        stems = [
            word.stem
            for word in passage.words[max(claim.core[0] - 2, 0) : claim.core[1] + 2]
            if word.stem
        ]
        own = passage.words[claim.core[0]].stem
        return claim.kind == Kind.QUANTITY and any(
            own in pair and pair in self.labels.pairs for pair in pairwise(stems)
        )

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
            going = (
                self._places.get(stems[first], [])
                if passage.content[words[first]] or telling[words[first]]
                else []
            )
            while going:
                last += 1
                if telling[words[first] : words[last - 1] + 1].any() and (
                    passage.content[words[last - 1]]
                    or any(at + 1 == len(self._stems[text]) for text, at in going)
                ):
                    holders, end = going, last
                if (
                    last == len(words)
                    or passage.sentence[words[last]] != passage.sentence[words[first]]
                ):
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
                claim = Claim(
                    Kind.TEXT,
                    *span,
                    span,
                    likeness=1 if exact else 0.8,
                    negated=bool(denied[start]),
                )
                self._hold(
                    claim, {text: (end - first) / len(self._stems[text]) for text, _ in holders}
                )
                tabled = any(
                    self.facts.is_table(table)
                    for table in set(self.facts.table[claim.cells].tolist())
                )
                marked = tabled or claim.negated or passage.traits[start] & Trait.CAPITAL
                if (
                    (marked and len(passage.words[start].stem) > 1)
                    or end - first > 1
                    or claim.share >= 0.5
                ):
                    yield claim
                first = end
            else:
                first += 1

    def _known(self, passage: Passage, at: int) -> str:
        """A word's stem, or the one in the data that it is a slip or another form of."""
        stem = passage.words[at].stem
        if stem in self._places or not passage.content[at]:
            return stem
        for other in self._onsets.get(stem[:3], ()):
            if resembles(stem, other) and (
                len(other) >= _TELLING_LENGTH
                or passage.vectors[at] @ self.analyser.vectors([other])[0] >= RELATED
            ):
                return other
        return stem

    def _hold(self, claim: Claim, shares: dict[int, float]) -> None:
        """Give the claim its cells. In a column that has its very words, no other cell counts."""
        for text, share in list(shares.items()):
            stems = self._stems[text]
            for other in self._namesakes.get((stems[0][0], stems[-1]), ()) if share == 1 else ():
                if 1 in (len(stems[0]), len(self._stems[other][0])):
                    shares[other] = 1
        cells = [
            (cell, share)
            for text, share in shares.items()
            for cell in self.facts.texts[self._texts[text]]
        ]
        columns = self.facts.column
        exact = {columns[cell] for cell, share in cells if share == 1}
        claim.cells = [
            cell
            for cell, share in cells
            if share == 1
            or columns[cell] not in exact
            or not self.facts.is_table(self.facts.table[cell])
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
        words = list(
            dict.fromkeys(
                w for text in sorted(texts) for w in self.analyser.phrase(self._texts[text])
            )
        )
        if not words:
            return
        cosines = passage.vectors @ self.analyser.meanings(words).T
        plain = unknown & ~passage.has(Trait.NAME) & (passage.cue < 0)
        denied = passage.has(Trait.DENIED)
        for at in np.flatnonzero(plain & (cosines.max(1) >= _PARAPHRASE)).tolist():
            nearest = words[cosines[at].argmax()].stem
            claim = Claim(
                Kind.TEXT,
                at,
                at + 1,
                (at, at + 1),
                likeness=0.8 * float(cosines[at].max()),
                negated=bool(denied[at]),
            )
            holders = [text for text, _ in self._places.get(nearest, ()) if text in texts]
            if holders:
                self._hold(claim, {text: 1 / len(self._stems[text]) for text in holders})
                yield claim

    def _strangers(
        self, passage: Passage, unknown: np.ndarray, free: np.ndarray
    ) -> Iterator[Claim]:
        """Names of which the data has no word."""
        capital = passage.has(Trait.NAME)
        named = capital & passage.content & unknown
        edges = np.flatnonzero(np.diff(named, prepend=False, append=False)).tolist()
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            opens = start == passage.bounds[passage.sentence[start]]
            around = [at for at in (start - 1, end) if 0 <= at < len(named)]
            attached = any(passage.content[at] and (capital[at] or not free[at]) for at in around)
            if not attached and (end - start > 1 or not opens):
                yield Claim(Kind.STRANGER, start, end, (start, end))

    def _answers(self, passage: Passage, alike: np.ndarray) -> Iterator[Claim]:
        """Where a clause has words for all of a yes-or-no column's header, the likest of them."""
        facts, negated = self.facts, passage.has(Trait.NEGATED)
        inner = np.arange(len(alike)) > passage.bounds[passage.sentence]
        # A word counts for the header's word that it is most like; a name or an acronym for itself.
        alike = alike * (alike >= alike.max(1, initial=0)[:, None])
        acronym = np.array([word.acronym for word in self.labels.words], bool)
        alike *= (alike == 1) | ~((passage.has(Trait.NAME) & inner)[:, None] | acronym)
        found: dict[int, tuple[float, list[int]]] = {}
        for column in np.unique(facts.column[facts.answer != 0]).tolist():
            own = alike[:, self.labels.words_of(self.labels.of_line[column, 0])]
            best = own.max(1, initial=0) * ~passage.in_value
            for clause in np.unique(passage.clause[best >= _ANSWERED]):
                words = np.flatnonzero(passage.clause == clause)
                fit, at = float(own[words].max(0).mean()), int(words[best[words].argmax()])
                if (own[words].max(0) >= _ANSWERED).mean() > 0.7 and fit >= found.get(at, (0,))[0]:
                    cells = [cell for cell in facts.columns[column].cells if facts.answer[cell]]
                    found[at] = fit, cells + (found[at][1] if found.get(at, (0,))[0] == fit else [])
        for at, (fit, cells) in found.items():
            answer = -1 if negated[at] else 1
            yield Claim(
                Kind.ANSWER, at, at + 1, (at, at), answer, cells, likeness=fit, negated=answer < 0
            )
