"""The quantities and times of documents' texts, placed on their tokens."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from grounding.claims.mentions import Mention
from grounding.claims.numbers import Stated, encode_numbers
from grounding.claims.times import time_mention
from grounding.corpus.document import Document
from grounding.corpus.language import Language
from grounding.corpus.text import plain_text
from grounding.encoded import Conversions, Numbers, Numeral, Tokens, Trait
from grounding.tags.tagset import Cells
from grounding.values import Found, Quantity, Time

_ONE = Quantity(1, form="word")
_CURRENT_YEARS = range(1800, 2100)  # a wrong year outside these is taken for a wrong number


class TextValues:
    """Reads the texts of some documents. `times` has each one's mentions of dates and times."""

    def __init__(self, documents: Sequence[Document], language: Language, cells: Cells) -> None:
        self._language, self._cells = language, cells
        self._bounds = cells.rows.document.numpy().searchsorted(np.arange(len(documents) + 1))
        self._stated: dict[Stated, int] = {(_ONE, None): 0}
        self._spans: list[np.ndarray] = [np.empty((0, 5), np.int64)]
        self.times: list[list[Mention]] = []
        offset = 0
        for index, document in enumerate(documents):
            self._read(index, document, offset)
            offset += len(document.tokens)

    def numbers(self, tokens: Tokens, numeral: np.ndarray) -> tuple[Numbers, Conversions]:
        """The numbers, with each article that may count one thing. `numeral` is by token."""
        spans, sentence = np.concatenate(self._spans), tokens.sentence.numpy()
        plain = tokens.traits.numpy() & (Trait.STOP | Trait.ALPHABETIC | Trait.CAPITAL)
        noun = (plain == Trait.ALPHABETIC) & (numeral < 0)
        counts = (numeral[:-1] == Numeral.ARTICLE) & noun[1:] & (sentence[:-1] == sentence[1:])
        at = np.flatnonzero(counts)
        articles = np.stack([at, at + 1, at, at + 1, np.zeros_like(at)], 1)
        spans = np.concatenate([spans, articles])
        order = spans[:, 0].argsort(kind="stable")
        spans, is_article = spans[order], order >= len(spans) - len(articles)
        # Two values in one token cannot both be claims, and the `a` of `half a mile` is none.
        reach = np.maximum.accumulate(np.concatenate([[0], spans[:, 1]]))[:-1]
        spans, is_article = spans[spans[:, 0] >= reach], is_article[spans[:, 0] >= reach]
        spans[:, 1] = np.minimum(spans[:, 1], sentence.searchsorted(sentence[spans[:, 0]], "right"))
        return encode_numbers(
            spans[:, :4].T.copy(),
            list(self._stated),
            spans[:, 4],
            is_article,
            tokens.document.numpy(),
            self._cells.rows,
            self._cells.terms,
        )

    def _read(self, index: int, document: Document, offset: int) -> None:
        self.times.append([])
        found = self._language.reader_for(document.language).find(plain_text(document))
        if not found or not document.tokens:
            return
        starts, ends = _characters(document)
        number, records = self._stated.setdefault, []
        for value in found:
            start, end, quantity, core, parts, span, _ = value
            if type(quantity) is Quantity and not (parts or span or quantity.may_be_year):
                records.append((*core, start, end, number((quantity, None), len(self._stated))))
                continue
            for part, stated in self._quantities(index, document, value, starts, ends):
                records.append(
                    (*part.core, part.start, part.end, number(stated, len(self._stated)))
                )
        spans = np.array(records, np.int64).reshape(-1, 5)
        spans[:, [0, 2]] = ends.searchsorted(spans[:, [0, 2]], "right") + offset
        spans[:, [1, 3]] = starts.searchsorted(spans[:, [1, 3]]) + offset
        self._spans.append(spans[spans[:, 0] < spans[:, 1]])

    def _quantities(
        self, index: int, document: Document, found: Found, starts: np.ndarray, ends: np.ndarray
    ) -> Iterator[tuple[Found, Stated]]:
        """The numbers in a range, a year or a time. A time that cells could hold is a mention."""
        value = found.value
        for part in found.ends or (found,):
            first, last = (
                int(ends.searchsorted(part.core[0], "right")),
                int(starts.searchsorted(part.core[1])),
            )
            if isinstance(part.value, Quantity):
                assert isinstance(value, Quantity)
                if part.value.year in _CURRENT_YEARS and not self._holds(index, part.value):
                    self._add_time(index, first, last, part.value.time, value.time)
                # `from A to B` tells of a change if the data has either; otherwise it is a range.
                span = value if found.ends else found.range
                if found.range and self._holds(index, found.range):
                    span = None
                yield part, (part.value, span)
            elif not self._is_idiom(document, first, part.value):
                assert isinstance(value, Time)
                if not self._add_time(index, first, last, part.value, value):
                    yield from self._bare_numbers(document, range(first, last), starts, ends)

    def _add_time(
        self, index: int, start: int, end: int, time: Time | None, whole: Time | None
    ) -> bool:
        """An end of a period agrees with its own cell, and else with any that the period holds."""
        cells = self._cells.times[index]
        mention = time_mention(start, end, time, cells) if time and start < end else None
        if mention and not mention.candidates and whole and whole != time:
            wider = time_mention(start, end, whole, cells)
            # With a column for each end, a cell within the period cannot excuse a wrong end.
            columns = {cell[1] for cell in cells if time and time.meets(cell[0]) is not None}
            mention = wider if wider and len(columns) == 1 else mention
        self.times[index] += [mention] if mention else []
        return mention is not None

    def _is_idiom(self, document: Document, first: int, time: Time) -> bool:
        """The `night` of `£90 a night` or `a quiet night` is no time, unlike `at night`."""
        if time.parts != ("hour",) or first == 0:
            return False
        return document.tokens[first - 1].lower() not in self._language.before_times

    def _bare_numbers(
        self, document: Document, tokens: range, starts: np.ndarray, ends: np.ndarray
    ) -> Iterator[tuple[Found, Stated]]:
        """The day and the year of a date that no cell holds whole: they may have columns."""
        for at in tokens:
            if quantity := self._language.form(document.tokens[at]).number:
                span = int(starts[at]), int(ends[at])
                yield Found(*span, quantity, span), (quantity, None)

    def _holds(self, index: int, quantity: Quantity) -> bool:
        """Whether a cell of the document is the quantity's figure, or either end of its range."""
        values = self._cells.rows.values.numpy()[self._bounds[index] : self._bounds[index + 1]]
        figures = [quantity.number] if quantity.high is None else [quantity.number, quantity.high]
        return any((values == f * scale).any() for f in figures for scale in {1, quantity.scale})


def _characters(document: Document) -> tuple[np.ndarray, np.ndarray]:
    """Where each token starts and ends in the document's `plain_text`."""
    if document.offsets is not None and document.text is not None:
        flat = np.fromiter(chain.from_iterable(document.offsets), np.int64)
        return flat[::2], flat[1::2]
    sizes = np.fromiter(map(len, document.tokens), np.int64)
    ends = (sizes + 1).cumsum() - 1
    return ends - sizes, ends
