"""One pass over a text, which hands each piece that may start a value to its reader."""

import re
from functools import cached_property, lru_cache
from itertools import accumulate, compress

from grounding.values import units
from grounding.values.clocks import Clocks
from grounding.values.dates import Dates
from grounding.values.figures import VULGAR
from grounding.values.locales import scale_words, words_of
from grounding.values.periods import Periods
from grounding.values.phrases import LETTER, Found, Text
from grounding.values.quantities import HEDGES, Quantities
from grounding.values.quantity import Quantity
from grounding.values.series import Series
from grounding.values.time import Time

_PIECE = re.compile(rf"({LETTER}+|\d+|[{VULGAR}])")
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+|(?<![\w.+-])[\w.+-]{1,64}@[a-z][\w-]*\.[a-z][\w.]*")
_CODE_REST = re.compile(rf"(?:{LETTER}|\d|[._](?=\d))*")
_CACHED = 1 << 16
_DIGITS, _NUMBER, _DATE, _CLOCK = 1, 2, 4, 8  # what a piece of text may start

_ONLY_BEFORE = {"not_code", "change", "before_month", "between", "from", "at", "the", "articles"}
_ONLY_BEFORE |= HEDGES.keys()

# Marks between two pieces that are no part of any value.
_PAUSES = frozenset([", ", " , ", " (", " ( ", ") ", " ) ", "), ", " ) , ", " ) . ", "). "])
_OPENINGS = _PAUSES | {" ", " - ", ". ", " . "}
_CLOSINGS = _OPENINGS | {"-", ".", " ."}


class Finder:
    """Finds the values of texts in one locale."""

    def __init__(self, locale: str, decimal_mark: str, day_first: bool | None) -> None:
        self._locale, self._day_first = locale, day_first
        self._quantities = Quantities(locale, decimal_mark)
        self.figures = self._quantities.figures
        self._series, self._periods = Series(locale), Periods(locale)
        self._starts = lru_cache(_CACHED)(self._what_starts)
        self._alone = lru_cache(_CACHED)(self._value_alone)

    @cached_property
    def _dates(self) -> Dates:
        return Dates(self._locale, self._day_first)

    @cached_property
    def _clocks(self) -> Clocks:
        return Clocks(self._locale, self.figures)

    @cached_property
    def _leading(self) -> frozenset[str]:
        """The words that may belong to a figure after them."""
        return frozenset(
            w for phrase in self._quantities.leading for w in _PIECE.findall(phrase)[-1:]
        )

    @cached_property
    def _following(self) -> frozenset[str]:
        """The words, other than numbers and dates, that may belong to a figure before them."""
        phrases = [
            *units.spellings(self._locale),
            *scale_words(self._locale),
            *self.figures.following,
        ]
        phrases += [
            p for job, own in words_of(self._locale).items() if job not in _ONLY_BEFORE for p in own
        ]
        return frozenset(word for phrase in phrases for word in _PIECE.findall(phrase.lower())[:1])

    def find(self, text: Text, shortcut: bool = True) -> list[Found]:
        """The text's values, in order and apart. The `shortcut` changes nothing but the speed."""
        if "://" in text.low or "www." in text.low or "@" in text.low:
            text = Text(_ADDRESS.sub(lambda found: "\t" * len(found[0]), text.raw), text.is_cell)
        pieces = [*_PIECE.split(text.low), "", "", "", ""]  # a gap, a piece, a gap...
        kinds = list(map(self._starts, pieces[1::2]))
        starts = [0, *accumulate(map(len, pieces))]
        found: list[Found] = []
        done, has_times = 0, False
        for at in compress(range(1, len(pieces), 2), kinds):
            start = starts[at]
            if start < done:
                continue
            if shortcut and (alone := self._alone(pieces[at])) and self._stands_alone(pieces, at):
                done = starts[at + 1]
                found.append(Found(start, done, alone, (start, done)))
            elif value := self._value_at(text, start, kinds[at // 2]):
                if isinstance(value.value, Time) or value.value.may_be_year:
                    value, has_times = self._dates.narrowed(text, value), True
                if value.start < done:  # the sign or word between two values is the first one's
                    value = value._replace(start=max(done, value.core[0]))
                found.append(value)
                done = value.end
            elif kinds[at // 2] & _DIGITS and (rest := _CODE_REST.match(text.low, start)):
                done = rest.end()
        if len(found) < 2:
            return found
        return self._series.join(text, self._periods.join(text, found) if has_times else found)

    def _what_starts(self, piece: str) -> int:
        if not piece.isalpha():
            return _DIGITS * bool(piece)
        return (
            _NUMBER * self.figures.starts_one(piece)
            | _DATE * self._dates.starts_one(piece)
            | _CLOCK * self._clocks.starts_one(piece)
        )

    def _value_alone(self, piece: str) -> Quantity | None:
        """What a small number is where nothing stands beside it."""
        if len(piece) > 3 and not piece.isalpha():
            return None
        found = self._value_at(Text(piece), 0, self._starts(piece))
        return found.value if found and isinstance(found.value, Quantity) else None

    def _stands_alone(self, pieces: list[str], at: int) -> bool:
        """Whether the neighbours can add nothing. This is so of most numbers, and quick to see."""
        before, gap = pieces[at - 2], pieces[at - 1]
        if before in self._leading or not (gap in _OPENINGS or gap == "-" and before.isdigit()):
            return False
        gap, after = pieces[at + 1], pieces[at + 2]
        if gap in (" - ", "-") and after.isdigit() and len(after) < 4:  # a score, or part of a date
            at += 2
            gap, after = pieces[at + 1], pieces[at + 2]
        if after.isdigit():
            # After a space, three digits may be a group, and one may start a fraction.
            return gap in _PAUSES or gap == " " and len(after) < 3 and pieces[at + 3] in ("", " ")
        return gap in _CLOSINGS and after not in self._following and not self._starts(after)

    def _value_at(self, text: Text, start: int, kind: int) -> Found | None:
        before = text.low[start - 1] if start else " "
        if kind & _DIGITS:
            # Only the `T` of a timestamp and the `FY` of a fiscal year may touch a time.
            free = not (before.isascii() and before.isalpha()) or before in "ty"
            time = free and (self._dates.in_digits(text, start) or self._clocks.at(text, start))
            return time or self._quantities.in_digits(text, start)
        if before.isdigit():
            return None
        return (
            (self._dates.in_words(text, start) if kind & _DATE else None)
            or (self._clocks.at(text, start) if kind & _CLOCK else None)
            or (self._quantities.in_words(text, start) if kind & _NUMBER else None)
        )
