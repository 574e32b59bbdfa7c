"""Reads a grid: its titles, stacked headers, merged cells and section rows."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from grounding.corpus.shapes.frame import Frame, Path
from grounding.corpus.shapes.heads import (
    continues,
    is_first_row,
    notes_above,
    stacked,
    standing_out,
)
from grounding.corpus.shapes.lines import (
    DEEPEST_HEADER,
    SAMPLE,
    Kind,
    Line,
    figure_columns,
    read_lines,
)
from grounding.values import Reader

_LONGEST_LABEL = 4  # words; a longer line at a table's foot is a note


def is_grid(node: Any) -> bool:
    """Whether it is an array of rows, in which objects and arrays are the exception."""
    if type(node) is not list or not node or any(type(row) is not list for row in node):
        return False
    kinds = [type(cell) for row in node[:SAMPLE] for cell in row]
    return 2 * (kinds.count(list) + kinds.count(dict)) <= len(kinds)


def grid_frames(
    grid: Sequence[Sequence[Any]], path: Path, pointer: str, reader: Reader
) -> Iterator[Frame]:
    """The tables of a grid."""
    for lines in grid_parts(read_lines(grid, reader)):
        notes = notes_above(lines)
        frame = _frame([line for line in lines if line not in notes], path, pointer)
        frame.titles += [" ".join(map(line.text, line.filled)) for line in notes]
        if notes:
            yield _record(notes, path, pointer)
        yield frame


def grid_parts(lines: list[Line]) -> list[list[Line]]:
    """The lines of each table. After an empty row, a new header starts a new one."""
    figures, starts, in_body = figure_columns(lines), [0], False
    for at, (before, line) in enumerate(pairwise(lines), 1):
        in_body = in_body or not (before.spanning or before.heads(figures))
        if in_body and line.index > before.index + 1:
            ahead = [one for one in lines[at : at + DEEPEST_HEADER] if not one.spanning]
            first = ahead[0] if ahead and not ahead[0].has_address else None
            if first and (first.heads(figures) or _begins(ahead)):
                starts.append(at)
                in_body = False
    return [lines[start:end] for start, end in pairwise([*starts, len(lines)])]


def _begins(lines: list[Line]) -> bool:
    """Whether one of the first two lines is a header of the rest, whatever came before."""
    for at, line in enumerate(lines[:2]):
        if Kind.FIGURE in map(line.kind, line.filled):
            return False
        if standing_out(line, lines[at + 1 :]):
            return True
    return False


def _record(lines: list[Line], path: Path, pointer: str) -> Frame:
    frame = Frame(path, rows=1)
    for line in lines:
        label, *values = line.filled
        for at in values:
            column = frame.column((line.text(label),))
            column.add(0, f"{pointer}/{line.index}/{at}", line.cells[at])
    return frame


def _frame(lines: list[Line], path: Path, pointer: str) -> Frame:
    frame, figures = Frame(path, printed=True), figure_columns(lines)
    stub = min((line.filled[0] for line in lines), default=0)
    header: list[Line] = []
    body = len(lines)
    for at, line in enumerate(lines):
        if line.spanning and (not header or line.filled[0] > stub) and at + 1 < len(lines):
            frame.titles.append(line.text(line.filled[0]))
        elif at + 1 < len(lines) and (
            continues(header, line, lines[at + 1 : at + SAMPLE], figures - {stub}, stub)
            if header
            else not is_first_row(line, lines[at + 1 : at + SAMPLE], figures, stub)
        ):
            header.append(line)
        else:
            body = at
            break
    width = max((line.filled[-1] + 1 for line in lines), default=0)
    frame.printed = bool(header or frame.titles)
    filled = {at for line in (*header, *lines[body:]) for at in line.filled}
    headers = stacked(header, width, stub)
    columns = {at: frame.column(headers[at], at) for at in sorted(filled)}
    stubs = range(stub, min(figures - {stub}, default=stub))
    merged: dict[int, Line] = {}  # the line that last filled each column of the stub
    above: dict[bool, tuple[str, str]] = {}  # the section, and a heading over the figures alone
    end = len(lines)
    while end > body + 1 and lines[end - 1].spanning and _is_note(lines[end - 1], lines[end - 2]):
        end -= 1
    frame.titles += [line.text(line.filled[0]) for line in lines[end:]]
    # Beside a single column of values, a lone name is more often a row whose value is missing.
    sectioned = len(columns) > 2 or body < end and lines[body].spanning
    for line in lines[body:end]:
        first = line.filled[0]
        heading = line.spanning and (
            sectioned or len(line.filled) > 1 or line.text(first)[-1] == ":"
        )
        if heading and (first == stub or first in figures) and line is not lines[end - 1]:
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


def _is_note(line: Line, before: Line) -> bool:
    """Whether a lone entry under a table is a note, and not a row that has only its name."""
    text = line.text(line.filled[0])
    apart = line.index > before.index + 1 or len(line.filled) > 1 or before.spanning
    return apart or ":" in text or not text[0].isalnum() or len(text.split()) > _LONGEST_LABEL
