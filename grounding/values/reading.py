"""The reader of one locale: it finds the values of a text, and reads a cell as one value."""

import re
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from numbers import Integral, Number
from typing import Any

import numpy as np

from grounding.values.agreement import Value, durations
from grounding.values.cells import ANSWERS, FLOAT32_DIGITS, MISSING, float_quantity, under_header
from grounding.values.dates import make_date
from grounding.values.elapsed import duration, written_duration
from grounding.values.figures import read_digits
from grounding.values.finding import Finder
from grounding.values.headers import Headers
from grounding.values.locales import customary_mark, customary_order
from grounding.values.phrases import Found, Text
from grounding.values.quantity import YEARS, Quantity
from grounding.values.time import Time
from grounding.values.units import Unit, dimension

_PLAIN = re.compile(r"(-?)(\d{1,15}(?:[.,]\d{1,9}){0,4})")
_FIRST_WORD = re.compile(r"[A-Za-z]++(?=[ \d_-]|$)")
_NUMBERED = re.compile(r"([A-Za-z]+(?: [A-Za-z]+)*)(?: ([1-9]\d{0,8})|[-_]\d+|(?!19|20)\d+)")
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:.+Z-]*)?")
_HOURS = re.compile(r"(\d\d?):(0|\d\d)-(\d\d?):(0|\d\d)")  # as some programs print them: 9:0-17:30
_ACCOUNTING = re.compile(r"([^\d()]{0,4})\( ?([^()]+?) ?\)( ?[^\d()]{0,12})|()(.*\d) ?[-−]()")
_FOOTNOTE = re.compile(r"(?<=[\d%)])(?: ?[*†‡]+| ?\[\w{1,2}\]| \([a-z1-9]\)|[.,]-{1,2})$")
_LABEL = re.compile(r"(?<=\d) ?(?:[^\W\d_]|[/'′°])+[23]?\.?(?: (?:[^\W\d_]|/)+\.?)?$")
_IN_TERMS_OF = re.compile(
    r"\([^()]*\)|\b(?:[Ii]n|IN|[Ee]n) (?![A-Z][a-z]+ [A-Z])[^,;()]*|\S*[$£€¥%][^,;()]*"
)
_LONGEST_CELL, _LONGEST_TITLE = 64, 1000
_SERIAL_EPOCH, SERIALS = datetime(1899, 12, 30), (10_000, 80_000)  # spreadsheets count days
_EPOCH_SECONDS = (1e8, 1e10)  # 1973 to 2286
_CACHED = 1 << 16


def reader(
    locale: str = "en", decimal_mark: str | None = None, day_first: bool | None = None
) -> "Reader":
    """The reader for a locale such as `de` or `en-GB`, or for a column that departs from it."""
    return _readers(locale, decimal_mark, day_first)


def find_codes(text: str, locale: str = "en") -> list[tuple[int, int]]:
    """The characters of each code, version, account number and address. None holds a value."""
    return reader(locale).finder.codes(Text(text))


@cache
def _readers(locale: str, decimal_mark: str | None, day_first: bool | None) -> "Reader":
    order = customary_order(locale) if day_first is None else day_first
    settled = locale, decimal_mark or customary_mark(locale), order
    return Reader(*settled) if settled == (locale, decimal_mark, day_first) else _readers(*settled)


class Reader:
    """Reads values as one locale writes them."""

    def __init__(self, locale: str, decimal_mark: str, day_first: bool | None) -> None:
        self.locale, self.decimal_mark, self.day_first = locale, decimal_mark, day_first
        self.finder = Finder(locale, decimal_mark, day_first)
        self._written = lru_cache(_CACHED)(self._read_written)
        self.header = lru_cache(_CACHED)(self._header)

    @cached_property
    def _headers(self) -> Headers:
        return Headers(self.locale)

    def find(self, text: str) -> list[Found]:
        """The quantities and times of a text, in order and apart."""
        numbered = _NUMBERED.fullmatch(text)  # a column may have 100,000 of these
        if not (numbered and self.finder.is_inert(numbered[1])):
            return self.finder.find(Text(text))
        if (digits := numbered[2]) is None:
            return []
        value = Quantity(float(digits), may_be_year=len(digits) == 4 and int(digits) in YEARS)
        return [Found(*numbered.span(2), value, numbered.span(2))]

    def _header(self, text: str) -> tuple[Unit | None, float]:
        """The unit and the scale that a header, a key or a title gives to its cells."""
        return self._headers.read(text) if text else (None, 1)

    def title(self, text: str) -> tuple[Unit | None, float]:
        """The same for a text that may be a name: `Million Dollar Baby` gives none."""
        return self.header(" ; ".join(_IN_TERMS_OF.findall(text[:_LONGEST_TITLE])))

    def cell(self, cell: Any, header: str = "") -> Value | None:
        """The one value that a cell is, else its text. None if it is missing."""
        value = self._written(cell) if isinstance(cell, str) else self._typed(cell)
        if not header or not isinstance(value, Quantity | Time):
            return value
        unit, scale = self.header(header)
        if isinstance(value, Time):
            lengths = durations(value) if dimension(unit) == "duration" else []
            return lengths[-1 if unit in ("min", "s") else 0] if lengths else value
        # The 0.45 under `win_pct` may be a share as well as a percentage.
        open_share = unit == "%" and value.step < 1 and abs(value.number) <= 1
        return under_header(value, None if open_share else unit, scale)

    def labelled(self, cell: str) -> tuple[Quantity, str] | None:
        """The quantity that a cell is or starts with, and the word or two after it: `24 rooms`."""
        value = self._written(cell)
        if isinstance(value, Quantity):
            return value, ""
        if not isinstance(value, str) or len(value) > _LONGEST_CELL:
            return None
        label = _LABEL.search(value)
        value = self._written(value[: label.start()]) if label else None
        return (value, label[0].strip()) if label and isinstance(value, Quantity) else None

    def as_time(self, number: float) -> Time | None:
        """The time that a spreadsheet's day number, a timestamp in UTC or 20240901 stands for."""
        if number % 1 == 0 and number // 10_000 in YEARS:
            return make_date(int(number // 10_000), *divmod(int(number % 10_000), 100))
        if SERIALS[0] <= number < SERIALS[1]:
            moment = _SERIAL_EPOCH + timedelta(seconds=round(number * 86_400))
            return Time.of(moment if number % 1 else moment.date())
        for per_second in (1, 1e3, 1e6, 1e9):
            if _EPOCH_SECONDS[0] <= abs(number) / per_second < _EPOCH_SECONDS[1]:
                return Time.of(
                    datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=number / per_second)
                )
        return None

    def _typed(self, cell: Any) -> Value | None:
        if cell is None or isinstance(cell, bool):
            return cell
        if isinstance(cell, timedelta):
            return duration(cell.total_seconds())
        if isinstance(cell, np.timedelta64):  # which numpy counts among the integers
            return duration(float(cell / np.timedelta64(1, "s")))
        if isinstance(cell, int | Integral):
            if abs(int(cell)) > 2**53:  # a float would lose its last digits
                return str(cell)
            return Quantity(float(cell), may_be_year=cell in YEARS)
        if isinstance(cell, Decimal):
            return reader("en").cell(f"{cell:f}")
        if isinstance(cell, float | Number):
            return float_quantity(float(cell))  # type: ignore[arg-type]
        if isinstance(cell, date | time):
            return Time.of(cell) if cell == cell else None  # pandas' NaT is unequal to itself
        return self.cell(cell.item() if hasattr(cell, "item") and not cell.shape else str(cell))

    def _read_written(self, cell: str) -> Value | None:
        if (plain := _PLAIN.fullmatch(cell)) and (read := read_digits(plain[2], self.decimal_mark)):
            number = -read[0] if plain[1] and read[0] else read[0]
            year = len(cell) == 4 and read[1] == 1 and int(number) in YEARS
            return Quantity(number, 1, read[1], may_be_year=year)
        if _ISO.fullmatch(cell):
            try:
                return Time.of((date if len(cell) == 10 else datetime).fromisoformat(cell))
            except ValueError:
                return cell
        text = " ".join(cell.split())
        if hours := _HOURS.fullmatch(text):
            text = "{}:{:0>2}-{}:{:0>2}".format(*hours.groups())
        if text in MISSING:
            return None
        if len(text) > 1 and (answer := ANSWERS.get(text.casefold())) is not None:
            return answer
        if length := written_duration(text):
            return length
        value = self._whole(_FOOTNOTE.sub("", text)) if len(text) <= _LONGEST_CELL else None
        return text if value is None else value

    def _whole(self, text: str) -> Quantity | Time | None:
        if owed := _ACCOUNTING.fullmatch(text):
            value = self._whole("".join(filter(None, owed.groups())))
            if isinstance(value, Quantity) and value.number >= 0 and value.form == "digits":
                return replace(value, number=-value.number or 0.0, may_be_year=False)
            return None
        if (first := _FIRST_WORD.match(text)) and self.finder.is_inert(first[0]):
            return None
        found = self.finder.find(Text(text, is_cell=True))
        if len(found) != 1 or found[0].start or text[found[0].end :] not in ("", "."):
            return None
        value = found[0].value
        if isinstance(value, Quantity) and value.step < 10.0**-FLOAT32_DIGITS:
            exact = float_quantity(value.number)
            return replace(value, number=exact.number, step=exact.step) if exact else None
        return value
