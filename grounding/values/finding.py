"""One pass over a text, which hands each piece that may start a value to its reader."""

import re
from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import accumulate, compress
from operator import itemgetter
from typing import NamedTuple

from grounding.values import units
from grounding.values.clocks import Clocks
from grounding.values.codes import MAY_HOLD_CODE, Codes
from grounding.values.dates import Dates
from grounding.values.elapsed import elapsed_at
from grounding.values.figures import VULGAR
from grounding.values.fractions import DENOMINATORS, MULTIPLES
from grounding.values.locales import scale_words, words_of
from grounding.values.periods import Periods
from grounding.values.phrases import LETTER, Found, Text
from grounding.values.quantities import HEDGES, Quantities
from grounding.values.quantity import Quantity
from grounding.values.series import Series
from grounding.values.time import Time

_PIECE = re.compile(rf"({LETTER}+|\d+|[{VULGAR}])")
_CODE_REST = re.compile(rf"(?:{LETTER}|\d|[._](?=\d))*")
_CACHED = 1 << 16
_DIGITS, _NUMBER, _DATE, _CLOCK, _WEEKDAY = 1, 2, 4, 8, 16  # what a piece of text may start

_ONLY_BEFORE = {"not_code", "change", "before_month", "between", "from", "at", "the", "articles"}
_ONLY_BEFORE |= {"half", "counting", "amounts", *HEDGES}

_BY_CONTEXT = {"dozen", "one", *DENOMINATORS, *MULTIPLES}
_PAUSES = ("", ",", ".", "(", ")", "),", ").")  # marks after a word that are no part of a value
_LONGEST_CACHED = 40
_new = tuple.__new__  # makes a named tuple in half the time


class _Word(NamedTuple):
    """What lies between two spaces."""

    starts: list[tuple[int, int]]  # where a value may start in it, and which kinds
    alone: Quantity | None  # the small number that it is, where nothing stands beside it
    leads: bool  # it may belong to a figure after it
    follows: bool  # or to one before it
    coded: bool = False  # it may be a code, or part of one


class _Words(dict[str, _Word]):
    """Each distinct word is looked at once."""

    def __init__(self, analyse: Callable[[str], _Word]) -> None:
        self._analyse = analyse

    def __missing__(self, word: str) -> _Word:
        if len(self) > _CACHED:
            self.clear()
        known = self._analyse(word)
        return known if len(word) > _LONGEST_CACHED else self.setdefault(word, known)


class Finder:
    """Finds the values of texts in one locale."""

    def __init__(self, locale: str, decimal_mark: str, day_first: bool | None) -> None:
        self._locale, self._day_first = locale, day_first
        self._quantities = Quantities(locale, decimal_mark)
        self.figures = self._quantities.figures
        self._series, self._periods = Series(locale), Periods(locale)
        self._words = _Words(self._analyse)
        self.is_inert = lru_cache(_CACHED)(self._is_inert)
        self._codes = Codes(lambda token: self._values(Text(token), *self._split(token.lower())))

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

    @cached_property
    def _vocabulary(self) -> frozenset[str]:
        phrases = [*self._quantities.leading, *self.figures.following, "x", "e", "v"]
        phrases += [*units.spellings(self._locale), *scale_words(self._locale)]
        phrases += [phrase for own in words_of(self._locale).values() for phrase in own]
        return frozenset(word for phrase in phrases for word in _PIECE.findall(phrase.lower()))

    def _is_inert(self, words: str) -> bool:
        """Whether none of these words can be part of a value, as those of a name cannot."""
        return not any(w in self._vocabulary or self._starts(w) for w in words.lower().split())

    def find(self, text: Text, shortcut: bool = True) -> list[Found]:
        """The text's values, in order and apart. The `shortcut` changes nothing but the speed."""
        written, words = self._split(text.low)
        if codes := self._codes_among(text, written, words):
            text = text.without(codes)
            written, words = self._split(text.low)
        return self._values(text, written, words, shortcut)

    def codes(self, text: Text) -> list[tuple[int, int]]:
        """The characters of the text's codes."""
        return self._codes_among(text, *self._split(text.low))

    def _codes_among(
        self, text: Text, written: list[str], words: list[_Word]
    ) -> list[tuple[int, int]]:
        places = list(compress(range(len(words)), map(itemgetter(4), words)))
        sizes = [0, *accumulate(map(len, written))] if places else []
        return self._codes.find(text.raw, ((sizes[at] + at, sizes[at + 1] + at) for at in places))

    def _split(self, low: str) -> tuple[list[str], list[_Word]]:
        written = [*low.split(" "), "", "", ""]
        return written, list(map(self._words.__getitem__, written))

    def _values(
        self, text: Text, written: list[str], words: list[_Word], shortcut: bool = True
    ) -> list[Found]:
        sizes = [0, *accumulate(map(len, written))]
        found: list[Found] = []
        done, has_times = 0, False
        for at in compress(range(len(words)), map(itemgetter(0), words)):
            first, alone = sizes[at] + at, words[at].alone
            if alone and first >= done and shortcut and _stands_alone(written, words, at):
                done = first + len(written[at])
                found.append(_new(Found, (first, done, alone, (first, done), (), None, None)))
                continue
            for start, kind in words[at].starts:
                if (start := first + start) < done:
                    continue
                if value := self._value_at(text, start, kind):
                    if isinstance(value.value, Time) or value.value.may_be_year:
                        value, has_times = self._dates.narrowed(text, value), True
                    if value.start < done:  # a sign or word between two values is the first one's
                        value = value._replace(start=max(done, value.core[0]))
                    found.append(value)
                    done = value.end
                elif kind & _DIGITS and (rest := _CODE_REST.match(text.low, start)):
                    done = rest.end()
        if len(found) < 2:
            return found
        return self._series.join(text, self._periods.join(text, found) if has_times else found)

    def _analyse(self, word: str) -> _Word:
        pieces = list(_PIECE.finditer(word))
        if not pieces:
            return _Word([], None, not word or word not in _PAUSES, word not in (",", "(", ")"))
        starts = [(piece.start(), kind) for piece in pieces if (kind := self._starts(piece[0]))]
        first, last = pieces[0], pieces[-1]
        small = starts and first[0] == word and (len(word) <= 3 or word.isalpha())
        # The French `sept` may be a month, and some words are figures only beside others.
        small = small and word not in self._dates.months and word not in _BY_CONTEXT
        alone = self._value_at(Text(word), *starts[0]) if small else None
        if first[0].isdigit():  # three digits may be a group, and one may start a fraction
            follows = len(first[0]) > 2 or "/" in word or "⁄" in word
        else:
            follows = first[0] in self._following or bool(self._starts(first[0]))
        return _Word(
            starts,
            alone.value if alone and isinstance(alone.value, Quantity) else None,
            last[0] in self._leading or word[last.end() :] not in _PAUSES,
            follows or first.start() > 0,
            MAY_HOLD_CODE(word) is not None,
        )

    def _starts(self, piece: str) -> int:
        if piece[0].isdecimal() or piece in VULGAR:
            return _DIGITS
        if piece in self._dates.wide_days and not self.figures.starts_one(piece):
            return _WEEKDAY
        return (
            _NUMBER * self.figures.starts_one(piece)
            | _DATE * self._dates.starts_one(piece)
            | _CLOCK * self._clocks.starts_one(piece)
        )

    def _value_at(self, text: Text, start: int, kind: int) -> Found | None:
        before = text.low[start - 1] if start else " "
        if kind & _DIGITS:
            # Only the `T` of a timestamp and the `FY` of a fiscal year may touch a time.
            free = not (before.isascii() and before.isalpha()) or before in "ty"
            if not free:
                return self._quantities.in_digits(text, start)
            return (
                (None if before == ":" else elapsed_at(text, start))
                or self._dates.in_digits(text, start)
                or self._clocks.at(text, start)
                or self._quantities.in_digits(text, start)
            )
        if before.isdigit():
            return None
        if kind & _WEEKDAY:
            return self._dates.day_of_week(text, start)
        return (
            (self._dates.in_words(text, start) if kind & _DATE else None)
            or (self._clocks.at(text, start) if kind & _CLOCK else None)
            or (self._quantities.in_words(text, start) if kind & _NUMBER else None)
        )


def _stands_alone(written: list[str], words: list[_Word], at: int) -> bool:
    """Whether a number's neighbours can add nothing. This is so of most, and quick to see."""
    in_score = written[at - 1] == "-" and (written[at - 2] == "of" or not words[at - 2].leads)
    if at and words[at - 1].leads and not in_score:
        return False
    if written[at + 1] == "-" and written[at + 2].isdigit() and words[at + 2].alone:
        at += 2  # a score, unless a date goes on after it
    elif written[at + 1 : at + 4] == ["-", "of", "-"]:
        return True
    if written[at + 1] == ".":
        return not written[at + 2][:1].isdigit()
    return not words[at + 1].follows
