"""Cells as the numbers, times and answers that a query computes with."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from grounding.errors import GroundingError
from grounding.values import Quantity, Reader, Time, Value, convert
from grounding.values.figures import read_digits

_CLOCK = re.compile(r"(\d{1,3}):(\d\d)(?::(\d\d(?:\.\d+)?))?")
_ISO = re.compile(r"\d{4}-\d\d-\d\d")
_FIGURE = {
    mark: re.compile(rf"((?<![\w.])[-−])?(\d+(?:[{group}]\d{{3}}(?!\d))*(?:[{mark}]\d+)?)")
    for mark, group in (".,", ",.")
}
_TIMESTAMPS = 1e8, 1e10  # in seconds; a larger one counts thousandths of them, or less
_LEAP_YEAR = 2000  # for a date that gives none
DAY = 86_400


class Operands:
    """Reads cells in one language. A missing cell gives None."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader

    def value(self, cell: Any) -> Value | None:
        """The one value that a cell is, else its text."""
        if isinstance(cell, dict | list):
            raise GroundingError("a list or an object is no single value; name a field of it")
        return self.reader.cell(cell)

    def missing(self, cell: Any) -> bool:
        """Whether a cell is empty, or says that it is: `N/A`."""
        return cell is None or isinstance(cell, str) and self.value(cell) is None

    def number(self, cell: Any) -> float | None:
        """A cell's amount with its scale. A longer text counts as its first number."""
        if isinstance(cell, int | float):
            return cell + 0
        value = self.value(cell)
        if isinstance(value, str):
            found = (one.value for one in self.reader.find(value))
            value = next((one for one in found if isinstance(one, Quantity)), value)
        if isinstance(value, Quantity):
            return value.value
        if value is None or isinstance(value, bool):
            return None if value is None else int(value)
        if (first := self.nth_number(cell, 0)) is None:
            raise GroundingError(f"{cell[:40]!r} is no number; leave its cell out")
        return first

    def nth_number(self, cell: Any, nth: int) -> float | None:
        """One of the runs of digits in a text, counted from 0: the 1 of `3-1`."""
        if not isinstance(cell, str):
            return self.number(cell) if nth in (0, -1) else None
        mark = self.reader.decimal_mark
        figures = _FIGURE.get(mark, _FIGURE["."]).findall(cell)
        if not -len(figures) <= nth < len(figures):
            return None
        sign, digits = figures[nth]
        read = read_digits(digits, mark)
        return read and (-read[0] if sign else read[0])

    def time(self, cell: Any) -> Time | None:
        """The time that a cell is or holds. A number may be a year or a timestamp."""
        value = self.value(cell)
        if isinstance(value, str):
            value = next((one.value for one in self.reader.find(value)), value)
        if isinstance(value, Quantity):
            value = value.time or self.reader.as_time(value.number) or value
        if value is None or isinstance(value, Time):
            return value
        raise GroundingError(f"{str(cell)[:40]!r} is no date or time")

    def seconds(self, cell: Any) -> float | None:
        """When a time starts: since 1970, or since midnight if it has no date."""
        if isinstance(cell, str) and (exact := _to_the_second(cell)) is not None:
            return exact
        if (time := self.time(cell)) is None:
            return None
        if isinstance(cell, int | float) and cell >= _TIMESTAMPS[0]:
            return next(cell / n for n in (1, 1e3, 1e6, 1e9) if cell / n < _TIMESTAMPS[1])
        clock = 3600 * (time.hour or 0) + 60 * (time.minute or 0)
        if not (time.year or time.month or time.day):
            return DAY * (time.weekday or 0) + clock
        month = datetime(time.year or _LEAP_YEAR, time.month or 1, 1, tzinfo=UTC)
        return month.timestamp() + DAY * ((time.day or 1) - 1) + clock

    def is_time(self, cell: Any) -> bool:
        """Whether a cell is written as a date or a time."""
        return isinstance(cell, str) and (
            _to_the_second(cell) is not None or isinstance(self.value(cell), Time)
        )

    def size(self, cell: Any) -> float | None:
        """What puts cells in order: a time's seconds, or else the number."""
        return self.seconds(cell) if self.is_time(cell) else self.number(cell)

    def numbers(self, cells: Sequence[Any]) -> list[float | None]:
        """Each cell's `number`, in the first one's unit where they differ: `900 m` and `3 km`."""
        return self._in_one_unit(cells, list(map(self.number, cells)))

    def sizes(self, cells: Sequence[Any]) -> list[float | None]:
        """The same for each cell's `size`."""
        return self._in_one_unit(cells, list(map(self.size, cells)))

    def _in_one_unit(self, cells: Sequence[Any], numbers: list[Any]) -> list[float | None]:
        if str not in map(type, cells):
            return numbers
        units = [getattr(self.value(cell), "unit", None) for cell in cells]
        first = next(filter(None, units), None)
        for at, unit in enumerate(units):
            if unit and (converted := convert(numbers[at], unit, first)) is not None:
                numbers[at] = converted
        return numbers

    def moments(self, cells: Sequence[Any]) -> list[float | None]:
        """Each cell's `seconds`."""
        return list(map(self.seconds, cells))

    def times(self, cells: Sequence[Any]) -> list[Time | None]:
        """Each cell's `time`."""
        return list(map(self.time, cells))

    def truths(self, cells: Sequence[Any]) -> list[bool]:
        """Each cell's `truth`."""
        return list(map(self.truth, cells))

    def truth(self, cell: Any) -> bool:
        """Whether a condition holds, or a cell says yes. A missing one does not."""
        value = self.value(cell) if isinstance(cell, str) else cell
        return bool(value.number if isinstance(value, Quantity) else value)

    def equal(self, a: Any, b: Any) -> bool:
        """Texts must match exactly, but for times. Against a number or an answer, one is read."""
        if a == b:
            return True
        texts = isinstance(a, str) + isinstance(b, str)
        if not texts or isinstance(a, dict | list) or isinstance(b, dict | list):
            return False
        if texts == 2:
            both = self.is_time(b) and self.is_time(a)
            return both and self.value(a) == self.value(b) and self.seconds(a) == self.seconds(b)
        a, b = (v.value if isinstance(v, Quantity) else v for v in map(self.value, (a, b)))
        return a == b


def _to_the_second(cell: str) -> float | None:
    """A clock or an ISO time, with the seconds and the zone that a `Time` does not keep."""
    if clock := _CLOCK.fullmatch(cell):
        return 3600 * int(clock[1]) + 60 * int(clock[2]) + float(clock[3] or 0)
    if not _ISO.match(cell):
        return None
    try:
        moment = datetime.fromisoformat(cell)
    except ValueError:
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
