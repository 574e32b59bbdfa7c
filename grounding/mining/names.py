"""How well the opening or the title of a document bears a record's name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Indel

from grounding.corpus.document import Document
from grounding.corpus.language import Language

OPENING = 60
"""Tokens at the start of a document in which its subject is looked for."""

ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
"""What tells namesakes apart: `Ben More (Mull)`."""

_LONGEST = 24  # words of a name that are compared
_RESPELT = 0.75  # the least similarity of two spellings of one word
_SCATTERED = 0.95  # a name whose words are in another order, or have others between them
_LONGER_NAME = 0.93  # `Ben More` in `Ben More Assynt`
_AFTER_A_NAME = 0.9  # a text names its own subject before it names anything else

Words = Sequence[str]


def spellings(names: Sequence[str], language: Language) -> list[Words]:
    """The words of each name, with and without what it has in brackets."""
    variants = (variant for name in names for variant in (name, ASIDE.sub(" ", name)))
    found = (tuple(language.pieces(variant)[:_LONGEST]) for variant in variants)
    return list(dict.fromkeys(filter(None, found)))


@dataclass(frozen=True, slots=True)
class Opening:
    """The words of a title, or the first words of a text, and which of them look like names."""

    words: Words
    proper: Sequence[bool]
    apart: Sequence[bool]  # punctuation or a sentence's end comes before the word

    @classmethod
    def of_text(cls, document: Document, language: Language) -> "Opening":
        """The start of the text."""
        words, proper, apart = [], [], []
        starts, gap = set(document.sentence_starts[:OPENING]), True
        for at, token in enumerate(document.tokens[:OPENING]):
            pieces = language.pieces(token)
            for piece in pieces:
                words.append(piece)
                proper.append(token[0].isupper() and token.lower() not in language.stop_words)
                apart.append(gap or at in starts)
                gap = False
            gap = not pieces and token != "-"
        return cls(words, proper, apart)

    @classmethod
    def of_title(cls, document: Document, language: Language) -> "Opening":
        """The id, less any folders and brackets. A number is no title."""
        title = ASIDE.sub(" ", document.id.rpartition("/")[2])
        words = [] if title.isdigit() else language.pieces(title)[:OPENING]
        return cls(words, [True] * len(words), [False] * len(words))

    def bears(self, name: Words) -> float:
        """1 where the opening begins with just this name, and less the further it is from that."""
        found = (*self._runs(name), *self._scattered(name))
        return max((likeness * self._place(a, b) for likeness, a, b in found), default=0.0)

    def _runs(self, name: Words) -> Iterator[tuple[float, int, int]]:
        """Runs of words that are spelt like the name, wherever the spaces fall."""
        whole = "".join(name)
        for start, word in enumerate(self.words):
            if word[0] == whole[0] or word[1:3] == whole[1:3] or word[-3:] == name[0][-3:]:
                last = min(start + len(name) + 1, len(self.words))
                for end in range(start + max(1, len(name) - 1), last + 1):
                    run = "".join(self.words[start:end])
                    if likeness := Indel.normalized_similarity(whole, run, score_cutoff=0.6):
                        yield likeness * _same_numbers(name, self.words[start:end]), start, end

    def _scattered(self, name: Words) -> Iterator[tuple[float, int, int]]:
        """The name's words one by one, close together: `Alger, Ross` in `Ross Patterson Alger`."""
        hits = [
            (at, index, likeness)
            for index, own in enumerate(name)
            for at, word in enumerate(self.words)
            if word[0] == own[0] and (likeness := _word_likeness(own, word))
        ]
        for start, _, _ in hits:
            best: dict[int, tuple[float, int]] = {}
            for at, index, likeness in hits:
                if start <= at < start + len(name) + 3 and likeness > best.get(index, (0, 0))[0]:
                    best[index] = likeness, at
            share = sum(likeness for likeness, _ in best.values()) / len(name)
            yield _SCATTERED * share, start, max(at for _, at in best.values()) + 1

    def _place(self, start: int, end: int) -> float:
        """How much a match at these words looks like the document's subject."""
        runs_on = any(
            0 < edge < len(self.words) and self.proper[beside] and not self.apart[edge]
            for edge, beside in ((start, start - 1), (end, end))
        )
        first = start
        while first > 0 and self.proper[first - 1] and not self.apart[first]:
            first -= 1
        return (_LONGER_NAME if runs_on else 1) * (_AFTER_A_NAME if any(self.proper[:first]) else 1)


def _word_likeness(word: str, other: str) -> float:
    if word == other or word[0] == "<":
        return float(word == other)
    if min(len(word), len(other)) == 1:  # an initial
        return _RESPELT
    return Indel.normalized_similarity(word, other, score_cutoff=_RESPELT)


def _same_numbers(name: Words, run: Words) -> float:
    """`Route 20` is no spelling of `Route 21`."""
    return 1.0 if all(word in run for word in name if word[0] == "<") else 0.5
