"""A text as the open model reads it: words, with their stems, cues and negations."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import torch

from grounding.claims.cues import CUES, Cue
from grounding.corpus.document import Document
from grounding.corpus.language import Language
from grounding.corpus.text import plain_text
from grounding.encoded import Tokens, Trait
from grounding.encoding.negation import negation_scopes
from grounding.values import reader

Vectors = Callable[[Sequence[str]], np.ndarray]
"""Gives [word, width] unit vectors of what words mean."""

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(
    rf"\d+(?:[.,]\d+)*|[{_UNSPACED}]|[^\W\d_{_UNSPACED}]+(?:['’][ts]\b)?|(?<=\d)['’]s\b|[^\s_]"
)
_HUMP = re.compile(
    r"(?:(?<=[a-z]{2})|(?<=[a-z][A-Z][a-z]))(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})"
)
_SIGNS = {"%": "percent", "$": "dollar", "£": "pound", "€": "euro", "#": "number"}
_SAME_CUE = 0.6  # the cosine from which a word of another language counts as an English cue
_CACHED = 1 << 17
_STOP, _ALPHABETIC = int(Trait.STOP), int(Trait.ALPHABETIC)


class Word(NamedTuple):
    """What is known of one spelling."""

    lower: str
    stem: str  # empty for punctuation
    traits: int
    content: bool

    @property
    def acronym(self) -> bool:
        """Whether it is in capitals."""
        return self.traits & (Trait.CAPITAL | Trait.NAME) == Trait.CAPITAL


def _centred(vectors: Vectors, function_words: Sequence[str]) -> Vectors:
    """A multilingual encoder puts all words of little meaning in one place. This is the origin."""
    origin = vectors(function_words).mean(0)

    def moved(words: Sequence[str]) -> np.ndarray:
        found = vectors(words) - origin
        return found / np.linalg.norm(found, axis=1, keepdims=True)

    return moved


class Analyser:
    """Reads the words and values of one locale, each distinct one once."""

    def __init__(self, locale: str, vectors: Vectors) -> None:
        self.language, self.values, self.vectors = Language.load(locale), reader(locale), vectors
        self.english = re.split("[-_]", locale)[0].lower() == "en"
        if not self.english:
            self.vectors = _centred(vectors, sorted(self.language.stop_words or CUES))
        self.word, self.phrase = lru_cache(_CACHED)(self._word), lru_cache(_CACHED)(self._phrase)

    def _word(self, token: str) -> Word:
        form = self.language.form(_SIGNS.get(token, token))
        lower = _SIGNS.get(token, token).lower()
        content = bool(form.key) and not form.traits & _STOP and CUES.get(lower) != Cue.PRESENT
        return Word(lower, form.base or form.key, form.traits, content)

    def _phrase(self, text: str, is_key: bool = False) -> tuple[Word, ...]:
        """The words of a cell, or of a key, which may be in camelCase."""
        words = map(self.word, _WORD.findall(_HUMP.sub(" ", text) if is_key else text))
        return tuple(word for word in words if word.stem)

    def meanings(self, words: Sequence[Word]) -> np.ndarray:
        """[word, width]: their vectors, and zeros for numbers and function words."""
        meant = [at for at, word in enumerate(words) if word.content and word.lower[0].isalpha()]
        known = self.vectors([words[at].lower for at in meant])
        vectors = np.zeros((len(words), known.shape[1]), np.float32)
        vectors[meant] = known
        return vectors

    def cues(self, words: Sequence[Word]) -> np.ndarray:
        """Each word's `Cue`, or -1. Other languages take that of an English word of one meaning."""
        if self.english:
            return np.array([CUES.get(word.lower, -1) for word in words], int)
        likeness = self.vectors([word.lower for word in words]) @ self.vectors(list(CUES)).T
        nearest = np.array(list(CUES.values()), int)[likeness.argmax(1)]
        spelt = np.array([bool(word.traits & _ALPHABETIC) for word in words], bool)
        return np.where((likeness.max(1) >= _SAME_CUE) & spelt, nearest, -1)


class Passage:
    """One document's words. They are cut finer than its tokens: `8GB` is two."""

    def __init__(self, document: Document, analyser: Analyser) -> None:
        if document.text is None or document.offsets is None:
            self._tokens = list(accumulate((len(t) + 1 for t in document.tokens[:-1]), initial=0))
        else:
            self._tokens = [start for start, _ in document.offsets]
        self.text = plain_text(document)
        found = list(_WORD.finditer(self.text)) if document.tokens else []
        self.starts, self.ends = [word.start() for word in found], [word.end() for word in found]
        self.words = [analyser.word(word[0]) for word in found]
        self.cue, self.vectors = analyser.cues(self.words), analyser.meanings(self.words)
        openings = [self._tokens[token] for token in document.sentence_starts]
        self.sentence = np.maximum(np.searchsorted(openings, self.starts, "right") - 1, 0)
        self.bounds = np.searchsorted(self.sentence, np.arange(len(openings) + 1))
        traits, sentence = (
            torch.tensor([w.traits for w in self.words]).long(),
            torch.tensor(self.sentence),
        )
        tokens = Tokens(sentence * 0, traits, sentence, sentence * 0)
        scopes = negation_scopes([word[0] for word in found], tokens, analyser.language.code)
        self.traits = (traits | scopes).numpy()
        self.content = np.array([word.content for word in self.words], bool)
        self.values = analyser.values.find(self.text) if found else []
        inside = np.zeros(len(found), bool)
        for value in self.values:
            inside[slice(*self.span(value.start, value.end))] = True
        self.in_value = inside
        self.clause = np.cumsum(self.has(Trait.BREAK) & ~inside) + self.sentence

    def has(self, trait: Trait) -> np.ndarray:
        """Which words have any bit of `trait`."""
        return self.traits & int(trait) != 0

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The words that some characters touch."""
        return bisect_right(self.ends, start), bisect_left(self.starts, end)

    def characters(self, start: int, end: int) -> tuple[int, int]:
        """The characters of some words."""
        return self.starts[start], self.ends[end - 1]

    def written(self, start: int, end: int) -> str:
        """Some words as the text has them."""
        return " ".join(self.text[slice(*self.characters(start, end))].split())

    def tokens(self, start: int, end: int) -> tuple[int, int]:
        """The document's tokens that hold some words."""
        first, last = self.characters(start, end)
        return max(bisect_right(self._tokens, first) - 1, 0), max(
            bisect_left(self._tokens, last), 1
        )
