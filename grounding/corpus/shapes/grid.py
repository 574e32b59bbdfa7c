"""Reads a printed grid: its titles, stacked headers, merged cells and section rows."""

from collections.abc import Iterator, Sequence
from enum import Enum
from functools import cached_property
from itertools import pairwise
from typing import Any

from grounding.corpus.shapes.frame import Frame, Path
from grounding.corpus.shapes.keys import VALUE_KEYS
from grounding.values import Quantity, Reader, Time

_SAMPLE = 40  # rows that show which columns hold figures
_DEEPEST_HEADER = 6


class _Kind(Enum):
    BLANK, FIGURE, TIME, TEXT = range(4)


class _Line:
    """One row of the grid."""

    def __init__(self, index: int, cells: Sequence[Any], reader: Reader, wide: bool = True) -> None:
        self.index, self.cells, self.reader = index, cells, reader
        self._wide = wide  # the grid has several columns, though a title's row may end with it
        self._kinds: dict[int, _Kind] = {}
        self.filled = [
            at
            for at, cell in enumerate(cells)
            if cell is not None and (type(cell) is not str or cell.strip())
        ]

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

    def number(self, at: int) -> float | None:
        value = self.reader.cell(self.text(at))
        return value.number if isinstance(value, Quantity) else None

    @cached_property
    def spanning(self) -> bool:
        """Whether it has one entry, perhaps merged across columns, as titles and sections do."""
        if not self._wide or self.text(self.filled[0]) != self.text(self.filled[-1]):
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
    wide = any(len(cells) > 1 for cells in grid)
    lines = [_Line(at, cells, reader, wide) for at, cells in enumerate(grid)]
    lines = [line for line in lines if line.filled]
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
        notes = _notes(lines[start:end])
        frame = _frame([line for line in lines[start:end] if line not in notes], path, pointer)
        frame.titles += [" ".join(map(line.text, line.filled)) for line in notes]
        if notes:
            yield _record(notes, path, pointer)
        yield frame


def _notes(lines: list[_Line]) -> list[_Line]:
    """The lines above a header that are a label and its values: `Budget | 480,000`."""
    figures, top = _figure_columns(lines), lines[: _DEEPEST_HEADER + 1]
    for at, header in enumerate(top[: len(lines) - 2]):
        worded = sum(header.kind(column) in (_Kind.TEXT, _Kind.TIME) for column in figures)
        if header.spanning or not header.heads(figures) or worded < len(figures):
            continue
        above, stub = [line for line in top[:at] if not line.spanning], header.filled[0]
        labelled = all(line.filled == [*range(stub, stub + len(line.filled))] for line in above)
        sparse = all(len(line.filled) < len(header.filled) for line in above)
        figured = all(_Kind.FIGURE in map(line.kind, line.filled) for line in above)
        if above and labelled and all(line.text(stub) != header.text(stub) for line in above):
            has_words = _Kind.TEXT in map(header.kind, figures)
            return above if (sparse or figured and len(figures) > 1) and has_words else []
    return []


def _record(lines: list[_Line], path: Path, pointer: str) -> Frame:
    frame = Frame(path, rows=1)
    for line in lines:
        label, *values = line.filled
        for at in values:
            column = frame.column((line.text(label),))
            column.add(0, f"{pointer}/{line.index}/{at}", line.cells[at])
    return frame


def has_header(grid: Sequence[Sequence[Any]], reader: Reader) -> bool:
    """Whether the grid's first row has words above figures, as no row of data would."""
    lines = [_Line(at, cells, reader) for at, cells in enumerate(grid[: _SAMPLE + 1])]
    lines = [line for line in lines if line.filled]
    return any(lines[0].kind(at) == _Kind.TEXT for at in _figure_columns(lines))


def _is_data(line: _Line, below: list[_Line], figures: set[int], stub: int) -> bool:
    """Whether a first row is like those below it, so that the grid has no header."""
    below = [one for one in below if not one.spanning]
    if not line.text(stub):
        return False
    kinds = {at: {one.kind(at) for one in below} - {_Kind.BLANK} for at in line.filled}
    worded = [at for at in line.filled if line.kind(at) == _Kind.TEXT]
    if any(at in figures or kinds[at] and _Kind.TEXT not in kinds[at] for at in worded):
        return len(line.filled) == 2 and _holds_properties(line, below)
    if len(worded) == len(line.filled):  # a header's words do not recur below it
        recurs = any(line.text(at) == one.text(at) for one in below for at in worded)
        pairs = len(worded) == 2 and _holds_properties(line, below)
        return pairs or recurs and not any(line.cells == one.cells for one in below)
    others = [at for at in line.filled if at != stub and at not in worded]
    numbers = [line.number(at) for at in others]
    if len(numbers) > 2 and None not in numbers:  # a scale, such as 10, 20, 30
        steps = {b - a for a, b in pairwise(filter(None, numbers))}
        if (
            len(steps) == 1
            and steps.pop() > 0
            and not all(_is_near(line, below, at) for at in others)
        ):
            return False
    times = [at for at in others if line.kind(at) == _Kind.TIME and at in figures]
    if any(line.kind(at) == _Kind.FIGURE for at in others) or not times:
        return len(times) < 2 or all(_is_near(line, below, at) for at in times)
    return len(times) == 1 and _is_near(line, below, times[0])


def _is_near(line: _Line, below: list[_Line], at: int) -> bool:
    """Whether the line's number is of the size of those below it."""
    own, others = line.number(at), [n for one in below if (n := one.number(at)) is not None]
    return own is not None and bool(others) and min(others) / 2 <= own <= 2 * max(others)


def _holds_properties(line: _Line, below: list[_Line]) -> bool:
    """Whether two columns are names and values of several kinds, from the first row on."""
    last = line.filled[-1]
    kinds = [one.kind(last) for one in below]
    mixed = 1 < kinds.count(_Kind.TEXT) < len(kinds) - kinds.count(_Kind.BLANK)
    return mixed and line.text(last).lower() not in VALUE_KEYS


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
        elif at + 1 < len(lines) and (
            _continues(header, line, lines[at + 1 : at + _SAMPLE], figures - {stub}, stub)
            if header
            else not _is_data(line, lines[at + 1 : at + _SAMPLE], figures, stub)
        ):
            header.append(line)
        else:
            body = at
            break
    width = max((line.filled[-1] + 1 for line in lines), default=0)
    frame.printed = bool(header or frame.titles)
    filled = {at for line in (*header, *lines[body:]) for at in line.filled}
    headers = _stacked(header, width, stub)
    columns = {at: frame.column(headers[at], at) for at in sorted(filled)}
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
            frame.column((), ("section", key), section=True).add(row, *entry)
        sources = {}
        if first in stubs:  # blanks before a row's first name are merged with the cell above
            sources = {at: own for at, own in merged.items() if at < first}
            merged = sources | {at: line for at in line.filled if at in stubs}
        for at, column in columns.items():
            if at < len((own := sources.get(at, line)).cells):
                column.add(row, f"{pointer}/{own.index}/{at}", own.cells[at])
    frame.fields = dict(
        sorted(frame.fields.items(), key=lambda f: f[0] if isinstance(f[0], int) else -1)
    )
    return frame


def _continues(
    header: list[_Line], line: _Line, below: list[_Line], figures: set[int], stub: int
) -> bool:
    """Whether the line is the header's next level."""
    if len(header) == _DEEPEST_HEADER or line.spanning:
        return False
    filled = figures.intersection(line.filled)
    if filled and line.text(stub) and all(_is_near(line, below, at) for at in filled):
        return False  # amounts that only look like years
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
