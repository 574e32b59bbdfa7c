"""The quantities and times of documents' texts, placed on their tokens."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from grounding.corpus.document import Document
from grounding.corpus.language import Language
from grounding.corpus.text import plain_text
from grounding.encoded import Conversions, Match, Numbers, Numeral, Tokens, Trait
from grounding.encoding.mentions import Candidate, Mention
from grounding.encoding.numbers import Stated, encode_numbers
from grounding.encoding.times import PART_WEIGHT, time_mention
from grounding.tags.cells import Cells, TextCell, TimeCell
from grounding.values import Found, Quantity, Time, agree, find_codes

_ONE = Quantity(1, form="word")
_NUMBERED = re.compile(r"[#\d]\d{3}(?:(?<=#...)|\d)")
_MOST_DIGITS = 16  # that a float holds
_EXACT = 0.1  # a step that no other whole number lies within
_CURRENT_YEARS = range(1800, 2100)  # a wrong year outside these is taken for a wrong number


class TextValues:
    """Reads the texts of some documents. `times` has each one's mentions of times and ranges."""

    def __init__(self, documents: Sequence[Document], language: Language, cells: Cells) -> None:
        self._language, self._cells = language, cells
        self._stated: list[Stated] = [(_ONE, None)]
        self._known: dict[int, int] = {}  # the reader gives equal quantities as one object
        self._spans: list[np.ndarray] = [np.empty((0, 5), np.int64)]
        self.times: list[list[Mention]] = []
        bounds = cells.rows.document.numpy().searchsorted(np.arange(1, len(documents)))
        values, offset = np.split(cells.rows.values.numpy(), bounds), 0
        written = {cell[0] for own in cells.texts for cell in own}
        ranges = {text: held for text in written if (held := _range(text, language))}
        for document, own, times, texts in zip(
            documents, values, cells.times, cells.texts, strict=False
        ):
            text = _Text(document, language, own, times)
            text.ranges = [(ranges[c[0]], c) for c in texts if c[0] in ranges] if ranges else []
            self._read(text, offset)
            self.times.append(text.mentions)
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
            self._stated,
            spans[:, 4],
            is_article,
            tokens.document.numpy(),
            self._cells.rows,
            self._cells.terms,
        )

    def _add(self, stated: Stated) -> int:
        self._stated.append(stated)
        return len(self._stated) - 1

    def _read(self, text: "_Text", offset: int) -> None:
        plain = plain_text(text.document)
        found = self._language.reader_for(text.document.language).find(plain)
        found += text.numbered(plain)
        records: list[int] = []
        timed = bool(text.times or text.ranges)
        for value in found:
            start, end, quantity, core, ends, span, _ = value
            if type(quantity) is Quantity and not (ends or span or timed):  # nearly all are
                if (known := self._known.get(id(quantity))) is None:
                    known = self._known[id(quantity)] = self._add((quantity, None))
                records += (*core, start, end, known)
                continue
            for part, stated in text.numbers_in(value):
                records += (*part.core, part.start, part.end, self._add(stated))
        spans = np.array(records, np.int64).reshape(-1, 5)
        spans[:, 0:4:2] = text.ends.searchsorted(spans[:, 0:4:2], "right") + offset
        spans[:, 1:4:2] = text.starts.searchsorted(spans[:, 1:4:2]) + offset
        self._spans.append(spans[spans[:, 0] < spans[:, 1]])


class _Text:
    """One document's tokens and cells, which settle what its ranges and times may mean."""

    def __init__(
        self, document: Document, language: Language, values: np.ndarray, times: list[TimeCell]
    ) -> None:
        self.document, self.language, self.values, self.times = document, language, values, times
        self.starts, self.ends = _characters(document)
        self.ranges: list[tuple[Quantity, TextCell]] = []  # cells such as `£20-25`
        self.mentions: list[Mention] = []

    def numbered(self, plain: str) -> Iterator[Found]:
        """Each code of digits alone, such as `#4521`, for which a cell has as many digits."""
        if not _NUMBERED.search(plain):
            return
        whole = self.values[self.values % 1 == 0]
        for start, end in find_codes(plain, self.language.locale):
            digits = plain[start:end].lstrip("#0")
            if digits.isdecimal() and len(digits) <= _MOST_DIGITS:
                least = 10 ** (len(digits) - 1)
                if ((least <= whole) & (whole < 10 * least)).any():
                    yield Found(start, end, Quantity(float(digits), step=_EXACT), (start, end))

    def numbers_in(self, found: Found) -> Iterator[tuple[Found, Stated]]:
        """The numbers in a value. A time that the cells could hold goes to `mentions` instead."""
        whole = found.value
        for part in found.ends or (found,):
            if (
                not self.times
                and isinstance(part.value, Time)
                and not (part.value.day or part.value.year)
            ):
                continue  # no cell could hold it, and it has no number
            first = int(self.ends.searchsorted(part.core[0], "right"))
            tokens = range(first, int(self.starts.searchsorted(part.core[1])))
            if isinstance(part.value, Quantity) and isinstance(whole, Quantity):
                if not found.ends and self._within_range(tokens, whole):
                    continue
                self._also_a_time(tokens, part.value, whole)
                # `from A to B` tells of a change if the data has either; otherwise it is a range.
                changes = found.range and self._holds(found.range)
                yield part, (part.value, whole if found.ends else None if changes else found.range)
            elif isinstance(part.value, Time) and isinstance(whole, Time):
                # The `night` of `£90 a night` or `a quiet night` is no time, unlike `at night`.
                idiom = part.value.parts == ("hour",) and first > 0 and not self._follows_at(first)
                if not idiom and not self._mention(tokens, part.value, whole):
                    yield from self._bare_numbers(tokens)

    def _within_range(self, tokens: range, said: Quantity) -> bool:
        """Whether the figure mentions a cell that is a range, since no numeric cell holds it."""
        candidates = [
            Candidate(*cell[1:], Match.PART, len(tokens), PART_WEIGHT)
            for held, cell in self.ranges
            if said.is_point and (said.unit or held.high is not None) and agree(said, held)
        ]
        if not (tokens and candidates) or self._holds(said):
            return False
        self.mentions.append(Mention(tokens.start, tokens.stop, "", candidates))
        return True

    def _also_a_time(self, tokens: range, quantity: Quantity, whole: Quantity) -> None:
        """`in 2019` and `at 15.30`, unless a numeric cell holds the figure."""
        if quantity.year in _CURRENT_YEARS and (year := quantity.time):
            if not self._holds(quantity):
                self._mention(tokens, year, whole.time or year)
        elif tokens and self._follows_at(tokens[0]) and (clock := quantity.clock):
            sure = quantity.step < 1 or any(clock.meets(cell[0]) for cell in self.times)
            if sure and not self._holds(quantity):
                self._mention(tokens, clock, clock)

    def _mention(self, tokens: range, time: Time, period: Time) -> bool:
        """An end of a period agrees with its own cell, and else with any that the period holds."""
        mention = time_mention(tokens, time, self.times) if tokens else None
        if mention is None:
            return False
        # With a column for each end, a cell within the period cannot excuse a wrong end.
        columns = {tag for held, tag, *_ in self.times if time.meets(held) is not None}
        if not mention.candidates and period != time and len(columns) == 1:
            mention = time_mention(tokens, period, self.times) or mention
        self.mentions.append(mention)
        return True

    def _follows_at(self, token: int) -> bool:
        return token > 0 and self.document.tokens[token - 1].lower() in self.language.before_times

    def _bare_numbers(self, tokens: range) -> Iterator[tuple[Found, Stated]]:
        """The day and the year of a date that no cell holds whole: they may have columns."""
        for at in tokens:
            if quantity := self.language.form(self.document.tokens[at]).number:
                span = int(self.starts[at]), int(self.ends[at])
                yield Found(*span, quantity, span), (quantity, None)

    def _holds(self, quantity: Quantity) -> bool:
        """Whether a cell is the quantity's figure, or either end of its range."""
        figures = [quantity.number] if quantity.high is None else [quantity.number, quantity.high]
        return any(
            (self.values == f * scale).any() for f in figures for scale in {1, quantity.scale}
        )


def _range(cell: str, language: Language) -> Quantity | None:
    held = language.values.cell(cell) if any(map(str.isdigit, cell)) else None
    return held if isinstance(held, Quantity) and not held.is_point else None


def _characters(document: Document) -> tuple[np.ndarray, np.ndarray]:
    """Where each token starts and ends in the document's `plain_text`."""
    if document.offsets is not None and document.text is not None:
        flat = np.fromiter(chain.from_iterable(document.offsets), np.int64)
        return flat[::2], flat[1::2]
    sizes = np.fromiter(map(len, document.tokens), np.int64)
    ends = (sizes + 1).cumsum() - 1
    return ends - sizes, ends
