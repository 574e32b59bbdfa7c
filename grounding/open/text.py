"""A text as the open model reads it: tokens with their stems, values and place in the layout."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import torch

from grounding.corpus.document import Document
from grounding.corpus.language import Language
from grounding.corpus.layout import Block, outline
from grounding.corpus.text import plain_text
from grounding.encoded import Tokens, Trait
from grounding.encoding.negation import negation_scopes
from grounding.open.pretrained import Pretrained
from grounding.values import Found, Quantity, Time, find_codes
from grounding.values.headers import spaced

Vectors = Callable[[Sequence[str]], np.ndarray]
"""Gives [word, width] unit vectors of what words mean."""

_PASSAGE, _CONTEXT = 240, 60  # tokens: read at once, and shown of each thing that governs them
_SIGNS = {"%": "percent", "$": "dollar", "£": "pound", "€": "euro", "#": "number", "&": "and"}
_CACHED = 1 << 17
_PIECES = 3  # of a token


class Word(NamedTuple):
    """A run of letters or of digits."""

    spelling: str  # in lower case; a number is as `<5>`
    stem: str
    content: bool  # it is no function word


class Stated(NamedTuple):
    """A figure or a time of the text."""

    tokens: range  # a figure's are those of its number alone
    found: Found
    within: Quantity | Time | None = None  # the range or the period that it is one end of


class Analyser:
    """Reads the words of one locale, each distinct one once. A `model` cuts them into `pieces`."""

    def __init__(self, locale: str, vectors: Vectors, model: Pretrained | None = None) -> None:
        self.pieces = lru_cache(_CACHED)(partial(model.tokenize, most=_PIECES)) if model else None
        self.language, self.vectors = Language.load(locale), vectors
        self.values = self.language.values
        self.word, self.words = lru_cache(_CACHED)(self._word), lru_cache(_CACHED)(self._words)

    def _word(self, piece: str) -> Word:
        stem = "".join(self.language.pieces(self.language.lemma(piece))) if piece.isalpha() else ""
        return Word(piece, stem or piece, piece not in self.language.stop_words)

    def _words(self, text: str) -> tuple[Word, ...]:
        """The words of a token, a key or a cell."""
        text = _SIGNS.get(text, text).replace("%", " percent ")
        return tuple(map(self.word, self.language.pieces(spaced(text))))


class Text:
    """An array for each thing that is known of a document's tokens."""

    def __init__(self, document: Document, analyser: Analyser) -> None:
        self.tokens, self.analyser = list(document.tokens), analyser
        self.plain = plain_text(document)
        if document.offsets is None:
            self.starts = list(accumulate((len(t) + 1 for t in self.tokens[:-1]), initial=0))
            self.ends = [at + len(t) for at, t in zip(self.starts, self.tokens, strict=False)]
        else:
            self.starts, self.ends = ([own[end] for own in document.offsets] for end in (0, 1))
        self.words = [analyser.words(token) for token in self.tokens]
        self.openings = [*document.sentence_starts, len(self.tokens)]
        self.sentence = np.repeat(np.arange(len(self.openings) - 1), np.diff(self.openings))
        self.opens = np.diff(self.sentence, prepend=-1) > 0
        language, sentence = analyser.language, torch.from_numpy(self.sentence)
        traits = torch.tensor([language.form(token).traits for token in self.tokens]).long()
        tokens = Tokens(sentence * 0, traits, sentence, sentence * 0)
        self.traits = (traits | negation_scopes(self.tokens, tokens, language.code)).numpy()
        self.stated = [
            one for found in analyser.values.find(self.plain) for one in self._ends(found)
        ]
        self.codes = [self.span(*code) for code in find_codes(self.plain)]
        self.in_value = np.zeros(len(self.tokens), bool)
        for _, found, _ in self.stated:
            self.in_value[self.span(found.start, found.end)] = True
        self.clause = np.cumsum(self.has(Trait.BREAK) & ~self.in_value) + self.sentence
        self.blocks = outline(document.text or "") or [Block(0, len(self.plain), "paragraph")]
        firsts = [block.start for block in self.blocks]
        self.block = (np.searchsorted(firsts, self.starts[: len(self.tokens)], "right") - 1).clip(0)

    def _ends(self, found: Found) -> Iterator[Stated]:
        for own in found.ends or (found,):
            figure = isinstance(own.value, Quantity)
            tokens = self.span(*own.core) if figure else self.span(own.start, own.end)
            if tokens:
                yield Stated(tokens, own, found.value if found.ends else found.range)

    def has(self, trait: Trait) -> np.ndarray:
        """Which tokens have any bit of `trait`."""
        return self.traits & int(trait) != 0

    def span(self, start: int, end: int) -> range:
        """The tokens that some characters touch."""
        return range(bisect_right(self.ends, start), bisect_left(self.starts, end))

    def characters(self, tokens: range) -> tuple[int, int]:
        """The characters of some tokens."""
        return self.starts[tokens[0]], self.ends[tokens[-1]]

    def sentence_of(self, token: int) -> range:
        """The tokens of a token's sentence."""
        return range(self.openings[self.sentence[token]], self.openings[self.sentence[token] + 1])

    def written(self, tokens: range) -> str:
        """Some tokens as the text has them."""
        return " ".join(self.plain[slice(*self.characters(tokens))].split())

    def passages(self) -> Iterator[tuple[range, np.ndarray]]:
        """Runs of sentences, each with the tokens that it is read among."""
        start = 0
        while start < len(self.tokens):
            end = self.openings[bisect_right(self.openings, start + _PASSAGE) - 1]
            end = end if end > start else start + _PASSAGE  # a text with no full stops
            yield range(start, end), self._around(start, end)
            start = end

    def _around(self, start: int, end: int) -> np.ndarray:
        """A passage, what leads up to it, its headings, and the header of a table that it is in."""
        after = min(self.openings[bisect_left(self.openings, end)], end + _CONTEXT)
        shown, first = {*range(max(start - _CONTEXT, 0), after)}, self.blocks[self.block[start]]
        header = [b for b in self.blocks if b.row == 0 and b.table == first.table] if start else []
        block = first
        while start and block.parent >= 0:
            header.append(block := self.blocks[block.parent])
        for block in header:
            shown.update(self.span(block.start, block.end)[:_CONTEXT])
        return np.array(sorted(shown))
