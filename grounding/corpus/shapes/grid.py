"""Reads a printed grid: its titles, stacked headers, merged cells and section rows."""

from collections.abc import Iterator, Sequence
from enum import Enum
from functools import cached_property
from itertools import pairwise
from typing import Any

from grounding.corpus.shapes.frame import Frame, Path
from grounding.values import Quantity, Reader, Time

_SAMPLE = 40  # rows that show which columns hold figures
_DEEPEST_HEADER = 6


class _Kind(Enum):
    BLANK, FIGURE, TIME, TEXT = range(4)


class _Line:
    """One row of the grid."""

    def __init__(self, index: int, cells: Sequence[Any], reader: Reader) -> None:
        self.index, self.cells, self.reader = index, cells, reader
        self._kinds: dict[int, _Kind] = {}
        self.filled = [at for at, cell in enumerate(cells) if self.text(at)]

    def text(self, at: int) -> str:
        cell = self.cells[at] if at < len(self.cells) else None
        return "" if cell is None else str(cell).strip()

    def kind(self, at: int) -> _Kind:
        if at not in self._kinds:
            self._kinds[at] = self._kind(at)
        return self._kinds[at]

    def _kind(self, at: int) -> _Kind:
        value = self.reader.cell(self.cells[at]) if at < len(self.cells) else None
        if isinstance(value, Quantity) and value.form == "word":
            return _Kind.TEXT
        if isinstance(value, Quantity):
            return _Kind.TIME if value.year and not value.unit else _Kind.FIGURE
        if isinstance(value, Time):
            return _Kind.TIME
        return _Kind.TEXT if isinstance(value, bool) or _has_letters(value) else _Kind.BLANK

    @cached_property
    def spanning(self) -> bool:
        """Whether it has one entry, perhaps merged across columns, as titles and sections do."""
        if len(self.cells) < 2 or self.text(self.filled[0]) != self.text(self.filled[-1]):
            return False
        return len({self.text(at) for at in self.filled}) == 1 and (
            self.kind(self.filled[0]) != _Kind.FIGURE
        )

    def heads(self, figures: set[int]) -> bool:
        """Whether it has words or times, and no figures, in the columns that hold figures."""
        kinds = {self.kind(at) for at in figures}
        return _Kind.FIGURE not in kinds and bool(kinds - {_Kind.BLANK})


def grid_frames(
    grid: Sequence[Sequence[Any]], path: Path, pointer: str, reader: Reader
) -> Iterator[Frame]:
    """The tables of a grid. After an empty row, a new header starts a new one."""
    if any(len(cells) > 1 for cells in grid):  # a title's row may end where the title does
        grid = [[*cells, None] if len(cells) == 1 else cells for cells in grid]
    lines = [line for at, cells in enumerate(grid) if (line := _Line(at, cells, reader)).filled]
    figures = _figure_columns(lines)
    starts, in_body = [0], False
    for at, (before, line) in enumerate(pairwise(lines), 1):
        in_body = in_body or not (before.spanning or before.heads(figures))
        if in_body and line.index > before.index + 1:
            first = next((one for one in lines[at : at + 3] if not one.spanning), None)
            if first and first.heads(figures):
                starts.append(at)
                in_body = False
    for start, end in pairwise([*starts, len(lines)]):
        yield _frame(lines[start:end], path, pointer)


def _figure_columns(lines: list[_Line]) -> set[int]:
    sample = [line for line in lines[1 : 1 + _SAMPLE] if not line.spanning]
    columns = {at for line in sample for at in line.filled}
    kinds = {at: [line.kind(at) for line in sample] for at in columns}
    return {
        at
        for at, own in kinds.items()
        if own.count(_Kind.FIGURE) > (own.count(_Kind.TEXT) + own.count(_Kind.TIME)) / 4
        and own.count(_Kind.FIGURE) >= own[_DEEPEST_HEADER // 2 :].count(_Kind.TEXT)
    }


def _frame(lines: list[_Line], path: Path, pointer: str) -> Frame:
    frame, figures = Frame(path, printed=True), _figure_columns(lines)
    stub = min((line.filled[0] for line in lines), default=0)
    header: list[_Line] = []
    body = len(lines)
    for at, line in enumerate(lines):
        if line.spanning and (not header or line.filled[0] > stub) and at + 1 < len(lines):
            frame.titles.append(line.text(line.filled[0]))
        elif _continues(header, line, figures - {stub}, stub) and at + 1 < len(lines):
            header.append(line)
        else:
            body = at
            break
    width = max((line.filled[-1] + 1 for line in lines), default=0)
    headers = _stacked(header, width, stub)
    stubs = range(stub, min(figures - {stub}, default=stub))
    merged: dict[int, _Line] = {}  # the line that last filled each column of the stub
    above: dict[bool, tuple[str, str]] = {}  # the section, and a heading over the figures alone
    for line in lines[body:]:
        first = line.filled[0]
        if line.spanning and (first == stub or first in figures):
            above[first == stub] = f"{pointer}/{line.index}/{first}", line.text(first)
            continue
        row = frame.new_row()
        for key, entry in above.items():
            frame.add((), row, *entry, key=("section", key), section=True)
        if first in stubs:  # blanks before a row's first name are merged with the cell above
            merged = {at: own for at, own in merged.items() if at < first}
            for at, own in merged.items():
                frame.add(headers[at], row, f"{pointer}/{own.index}/{at}", own.cells[at], key=at)
            merged |= {at: line for at in line.filled if at in stubs}
        for at in line.filled:
            frame.add(headers[at], row, f"{pointer}/{line.index}/{at}", line.cells[at], key=at)
    frame.fields = dict(
        sorted(frame.fields.items(), key=lambda f: f[0] if isinstance(f[0], int) else -1)
    )
    return frame


def _continues(header: list[_Line], line: _Line, figures: set[int], stub: int) -> bool:
    """Whether the line is the header's first or next level."""
    if not header:
        named = line.kind(stub) == _Kind.TEXT and len(line.filled) == 2
        return not (named and line.kind(line.filled[1]) == _Kind.FIGURE)  # names and values alone
    if len(header) == _DEEPEST_HEADER or line.spanning:
        return False
    under_stub = line.text(stub) in ("", header[-1].text(stub))
    last = header[-1]
    merged = any(last.text(at) in ("", last.text(at - 1)) for at in line.filled if at > stub)
    opened = merged or not last.text(stub)
    return (under_stub and merged) or ((under_stub or opened) and line.heads(figures))


def _stacked(header: list[_Line], width: int, stub: int) -> list[Path]:
    """Each column's headers. A blank takes its left neighbour's, within the span above them."""
    paths: list[list[str]] = [[] for _ in range(width)]
    spans = {stub, stub + 1}  # the columns where a span begins
    for line in header:
        text = ""
        for at in range(width):
            if line.text(at) != text and (line.text(at) or at in spans):
                text = line.text(at)
                spans.add(at)
            if text and text not in paths[at]:
                paths[at].append(text)
    return list(map(tuple, paths))


def _has_letters(value: object) -> bool:
    return isinstance(value, str) and any(map(str.isalpha, value))
