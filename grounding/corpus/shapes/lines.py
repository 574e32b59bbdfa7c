"""The rows of a grid, and the kind of each cell."""

import re
from collections.abc import Sequence
from enum import Enum
from functools import cached_property
from typing import Any

from grounding.values import Quantity, Reader, Time

SAMPLE = 40  # rows that show which columns hold figures
DEEPEST_HEADER = 6

_BAND = re.compile(r"[<>≤≥] ?\d+\D*|\d+ ?(?:[-–] ?\d+|\+)\D*")
_ADDRESS = re.compile(r"\w@\w|://|\d{3}[ -]\d{3}")  # or a phone number


class Kind(Enum):
    """What a cell holds. A year is a time."""

    BLANK, FIGURE, TIME, TEXT = range(4)


class Line:
    """One row of the grid."""

    def __init__(self, index: int, cells: Sequence[Any], reader: Reader, wide: bool) -> None:
        self.index, self.cells, self.reader = index, cells, reader
        self._wide = wide  # the grid has several columns, though a title's row may end with it
        self._kinds: dict[int, Kind] = {}
        self.filled = [
            at
            for at, cell in enumerate(cells)
            if cell is not None and (type(cell) is not str or cell.strip())
        ]

    def text(self, at: int) -> str:
        """A cell as it is printed."""
        cell = self.cells[at] if at < len(self.cells) else None
        return "" if cell is None else str(cell).strip()

    def kind(self, at: int) -> Kind:
        """What a cell holds."""
        if at not in self._kinds:
            self._kinds[at] = self._kind(at)
        return self._kinds[at]

    def _kind(self, at: int) -> Kind:
        value = self.reader.cell(self.cells[at]) if at < len(self.cells) else None
        if isinstance(value, Quantity) and (value.form == "word" or self.text(at) == "000s"):
            return Kind.TEXT
        if isinstance(value, Quantity):
            return Kind.TIME if value.year and not value.unit else Kind.FIGURE
        if isinstance(value, Time):
            return Kind.TIME
        return Kind.TEXT if isinstance(value, bool) or _has_letters(value) else Kind.BLANK

    def number(self, at: int) -> float | None:
        """A cell's figure, if it is one."""
        value = self.reader.cell(self.text(at))
        return value.number if isinstance(value, Quantity) else None

    def is_band(self, at: int) -> bool:
        """Whether a cell is a range or a bound: `31-60`, `60+`."""
        return _BAND.fullmatch(self.text(at)) is not None

    @cached_property
    def spanning(self) -> bool:
        """Whether it has one entry, perhaps merged across columns, as titles and sections do."""
        if not self._wide or self.text(self.filled[0]) != self.text(self.filled[-1]):
            return False
        return len({self.text(at) for at in self.filled}) == 1 and (
            self.kind(self.filled[0]) != Kind.FIGURE
        )

    @property
    def has_address(self) -> bool:
        """Whether it holds an address or a phone number, as no header does."""
        return any(
            self.kind(at) != Kind.FIGURE and _ADDRESS.search(self.text(at)) for at in self.filled
        )

    def heads(self, figures: set[int]) -> bool:
        """Whether it has words or times, and no figures, in the columns that hold figures."""
        kinds = {self.kind(at) for at in figures}
        return Kind.FIGURE not in kinds and bool(kinds - {Kind.BLANK})


def read_lines(grid: Sequence[Sequence[Any]], reader: Reader) -> list[Line]:
    """The rows that hold anything."""
    wide = any(len(cells) > 1 for cells in grid)
    lines = (Line(at, cells, reader, wide) for at, cells in enumerate(grid))
    return [line for line in lines if line.filled]


def figure_columns(lines: list[Line]) -> set[int]:
    """The columns that hold figures, below the first line."""
    sample = [line for line in lines[1 : 1 + SAMPLE] if not line.spanning]
    columns = {at for line in sample for at in line.filled}
    kinds = {at: [line.kind(at) for line in sample] for at in columns}
    return {
        at
        for at, own in kinds.items()
        if own.count(Kind.FIGURE) > (own.count(Kind.TEXT) + own.count(Kind.TIME)) / 4
        and own.count(Kind.FIGURE) >= own[DEEPEST_HEADER // 2 :].count(Kind.TEXT)
    }


def _has_letters(value: object) -> bool:
    return isinstance(value, str) and any(map(str.isalpha, value))
