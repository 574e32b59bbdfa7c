"""Reads the cells of frames as values, each column by what it and its surroundings show."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import pairwise
from typing import Any

from grounding.corpus import kinds
from grounding.corpus.shapes.frame import Field, Frame
from grounding.corpus.shapes.keys import VALUE_KEYS, is_name, words
from grounding.corpus.shapes.units import stated_terms
from grounding.corpus.values import time_of
from grounding.values import Quantity, Reader, Time, Unit, Value, locale_of, reader, under_header
from grounding.values.locales import listed, table
from grounding.values.reading import SERIALS

_Terms = tuple[Unit | None, float]

_BARE: _Terms = None, 1
_YEARS = range(1700, 2101)
_LONGEST_STEP = 10  # years, between the rows of a series
_TIMESTAMPS = 3e8  # seconds since 1970: smaller numbers are seldom times
_TIME_WORDS = frozenset({"year", "yr", "fy", "date", "period"})
_OF_A_YEAR = frozenset({"per", "a", "last", "this", "next", "prior", "prev", "previous", "to"})
_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_RECENT = range(32_874, 51_136)  # the day numbers of 1990 to 2039
_CALENDAR_STEPS = frozenset({1, 2, 3, 4, 7, 14, *range(28, 32), *range(89, 93), 365, 366})  # days
_EITHER_MARK = re.compile(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![\d.,])")
_COMPACT = re.compile(r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])\.0")  # 20240901
_DIGIT = re.compile(r"\d")
_NUMERIC_DATE = re.compile(r"(?m)^\d\d?[/.-]\d\d?[/.-]\d\d.*")


class Cells:
    """For `1.234` and `01/02/2024`, the column decides, then other columns, then the locale."""

    def __init__(self, frames: Sequence[Frame], reader: Reader) -> None:
        self.reader, self._frames = reader, frames

    def read(self, frame: Frame, fields: Sequence[Field]) -> Iterator[list[Value | None]]:
        """Each column's values, None for an empty cell."""
        title, by_row = self._titled(frame), self._row_terms(frame)
        dated_rows = cache(partial(_dated_rows, frame))
        for own in fields:
            values = _for_distinct(self._reader_of(own).cell, own.cells)
            if any(map(_is_day_number, values)):
                values = self._with_dates(own, values, dated_rows)
            if Quantity not in map(type, values):
                yield values
                continue
            terms = self._headed(own, values)
            if terms == _BARE and (times := self._times(own, values)):
                yield times
            elif own.section or not (own.units or by_row):
                yield _under(values, [title if terms == _BARE else terms] * len(values))
            else:
                stated = [(by_row.get(row, _BARE), own.units.get(row, "")) for row in own.rows]
                joined = {
                    (label, text): _joined(terms, label, stated_terms(text, self.reader), title)
                    for label, text in set(stated)
                }
                yield _under(values, [joined[one] for one in stated])

    @property
    def usual(self) -> Reader:
        """The reader for the decimal mark and the order of dates that the data as a whole shows."""
        order = self.reader.day_first if self._shown_order is None else self._shown_order
        return reader(self.reader.locale, self._shown_mark or self.reader.decimal_mark, order)

    def _reader_of(self, own: Field) -> Reader:
        texts = "\n".join({cell for cell in own.cells if type(cell) is str})
        mark, order = self.reader.decimal_mark, self.reader.day_first
        if _EITHER_MARK.search(texts):
            mark = kinds.shown_mark([self._counted(own)]) or self._shown_mark or mark
        if dates := _NUMERIC_DATE.findall(texts):
            orders = kinds.shown_order(sorted(dates)), self._shown_order, order
            order = next((one for one in orders if one is not None), None)
        return reader(self.reader.locale, mark, order)

    def _counted(self, own: Field) -> kinds.Cells:
        texts = Counter(cell for cell in own.cells if type(cell) is str and _DIGIT.search(cell))
        return kinds.Cells(texts, 0, None, self.reader.locale)

    @cached_property
    def _columns(self) -> list[kinds.Cells]:
        return [self._counted(own) for frame in self._frames for own in frame.fields.values()]

    @cached_property
    def _shown_mark(self) -> str | None:
        return kinds.shown_mark(self._columns)

    @cached_property
    def _shown_order(self) -> bool | None:
        return kinds.shown_order(text for cells in self._columns for text in cells.texts)

    def _headed(self, own: Field, values: list[Value | None]) -> _Terms:
        """The terms of the nearest header. Under `win_pct`, 0.45 and 0.6 may be shares of 1."""
        header = next((h for h in own.headers[::-1] if self.reader.header(h) != _BARE), "")
        terms = self.reader.header(header)
        if terms[0] != "%" or "%" in header:
            return terms
        sizes = {abs(value.number) for value in values if isinstance(value, Quantity)}
        return _BARE if max(sizes) <= 1 and sizes - {0, 1} else terms

    def _titled(self, frame: Frame) -> _Terms:
        """The unit and scale of a printed table's title or corner header, if it has a scale."""
        if not frame.printed:
            return _BARE
        texts = *next(iter(frame.fields.values())).headers, *frame.titles
        return self.reader.header(next((t for t in texts if self.reader.title(t)[1] != 1), ""))

    def _row_terms(self, frame: Frame) -> dict[int, _Terms]:
        """The units and scales that rows have in their keys or labels: `Revenue (£m)`."""
        if (labels := frame.labels) is None:
            return {}
        found = (
            (row, text, self.reader.title(text) if is_name(text) else self.reader.header(text))
            for row, text in zip(labels.rows, labels.cells, strict=True)
            if type(text) is str
        )
        stating = [one for one in found if one[2] != _BARE]
        return {row: terms for row, text, terms in stating if type(self.reader.cell(text)) is str}

    def _times(self, own: Field, values: list[Value | None]) -> list[Value | None] | None:
        """The column's numbers as years or timestamps, where there is evidence that they are."""
        numbers = [value for value in values if isinstance(value, Quantity)]
        if all(map(as_time, numbers)):
            years = [number.number for number in numbers]
            dated = own.section or Time in map(type, values) or self._names_years(own)
            return [as_time(v) or v for v in values] if dated or _is_regular(years) else None
        if all(_is_timestamp(value, self.reader) for value in values if value is not None):
            return [self.reader.as_time(v.number) if isinstance(v, Quantity) else v for v in values]
        return None

    def _with_dates(
        self, own: Field, values: list[Value | None], dated_rows: Callable[[bool], set[int]]
    ) -> list[Value | None]:
        """The values, with a spreadsheet's day numbers as dates where a header or label says so."""
        properties = VALUE_KEYS.issuperset(map(str.lower, own.headers))
        rows = set(own.rows) if _holds_dates(own, values) else dated_rows(properties)
        return [
            (row in rows and _is_day_number(value) and time_of(value, self.reader)) or value
            for row, value in zip(own.rows, values, strict=True)
        ]

    def _names_years(self, own: Field) -> bool:
        """Whether the header says `year` or `date`, and not `per year` or `last year`."""
        named = set(words("".join(own.headers[-1:])))
        local = locale_of(self.reader.locale).unit_display_names.get("duration-year", {})
        stems = {name.lower()[:-1] for name in local.values() if len(name) > 3}
        said = named & _TIME_WORDS or any(word in stems for word in named)
        return bool(said) and named.isdisjoint(_OF_A_YEAR)


def as_time(value: Value | None) -> Time | None:
    """The time that a value is, or the year that it may be."""
    if isinstance(value, Quantity):
        return value.time if value.year in _YEARS and not value.unit else None
    return value if isinstance(value, Time) else None


def _is_day_number(value: Value | None) -> bool:
    if not isinstance(value, Quantity) or value.unit or value.scale != 1:
        return False
    compact = 19e6 < value.number < 21e6 and _COMPACT.fullmatch(str(value.number)) is not None
    return value.relation == "exact" and (compact or SERIALS[0] <= value.number < SERIALS[1])


def _holds_dates(own: Field, values: list[Value | None]) -> bool:
    """`Month` and `Due` may head amounts, so they need real dates or a calendar's steps too."""
    header = "".join(own.headers[-1:])
    if _names_dates(header):
        return True
    if " ".join(words(header)) not in _date_words("maybe"):
        return False
    days = sorted({value.number for value in values if isinstance(value, Quantity)})
    steps = {later - earlier for earlier, later in pairwise(days)}
    dated = any(isinstance(value, Time) and value.date for value in values)
    return dated or len(days) > 2 and steps <= _CALENDAR_STEPS and int(days[0]) in _RECENT


def _dated_rows(frame: Frame, properties: bool) -> set[int]:
    """The rows labelled as dates. Except beside bare values, `Blind Date` may be a name."""
    if (labels := frame.labels) is None:
        return set()
    return {
        row
        for row, label in zip(labels.rows, labels.cells, strict=True)
        if type(label) is str
        and (_names_dates(label) if properties else label.strip().lower() in _date_words("date"))
    }


def _names_dates(header: str) -> bool:
    """Whether it is like `Order date` or `Date of birth`, and not `Sales to date` or `Date fee`."""
    said = " ".join(word for word in words(_REMARK.sub("", header)) if not word.isdigit())
    return _date_header().fullmatch(said) is not None


@cache
def _date_words(job: str) -> list[str]:
    return listed(table("words")["date_headers"][job])


@cache
def _date_header() -> re.Pattern[str]:
    date, link, ending, amount = (
        "|".join(map(re.escape, _date_words(job))) for job in ("date", "link", "ending", "amount")
    )
    return re.compile(
        rf"(?:{date})(?: (?:{link})\b.*| \w+ed)?"
        rf"|(?!.+ (?:{amount}) )(?:.+ (?:{date})|.*(?:{ending}))"
    )


def _is_regular(years: list[float]) -> bool:
    """Whether the numbers go in even steps, as an index of rows does. They may come round again."""
    distinct = list(dict.fromkeys(years))
    steps = {later - earlier for earlier, later in pairwise(distinct)}
    size = abs(steps.pop()) if len(steps) == 1 else 0
    return 0 < size <= (_LONGEST_STEP if len(distinct) > 2 else 1)


def _is_timestamp(value: Value, reader: Reader) -> bool:
    if not isinstance(value, Quantity) or value.unit or value.number < _TIMESTAMPS:
        return False
    # A figure as large is seldom so exact, and a timestamp seldom so round.
    time = reader.as_time(value.number)
    return bool(time and value.step == 1 and value.number % 1e7 and 1990 < (time.year or 0) < 2040)


def _joined(*sources: _Terms) -> _Terms:
    """The first unit, and the first scale that is not another unit's: `amount_cents`, in EUR."""
    unit = next((own for own, _ in sources if own), None)
    fitting = (scale for own, scale in sources if scale != 1 and own in (None, unit))
    return unit, 1 if unit == "%" else next(fitting, 1)


def _for_distinct(read: Callable[[Any], Value | None], cells: list[Any]) -> list[Value | None]:
    """Each cell's value, read once. To a dict, True is 1."""
    if len({bool, int, float}.intersection(map(type, cells))) > 1 and bool in map(type, cells):
        return list(map(read, cells))
    return list(map({cell: read(cell) for cell in set(cells)}.__getitem__, cells))


def _under(values: list[Value | None], terms: list[_Terms]) -> list[Value | None]:
    """The values with their units and scales. Equal cells share one value, which changes once."""
    changed: dict[tuple[int, _Terms], Quantity] = {}

    def under(value: Quantity, own: _Terms) -> Quantity:
        if (key := (id(value), own)) not in changed:
            changed[key] = under_header(value, *own)
        return changed[key]

    return [
        under(value, own) if own != _BARE and isinstance(value, Quantity) else value
        for value, own in zip(values, terms, strict=True)
    ]
