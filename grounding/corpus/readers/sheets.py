"""Rows of CSV, TSV and spreadsheet files, as people save them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import takewhile, zip_longest
from pathlib import Path
from typing import Any

from grounding.corpus import limits
from grounding.corpus.readers.delimited import Line, csv_lines
from grounding.corpus.readers.layout import Layout, plain_name
from grounding.corpus.readers.sources import Entry, at, suffix_of
from grounding.corpus.readers.workbooks import Grid, workbook_sheets
from grounding.corpus.values import item_text
from grounding.errors import GroundingError

WORKBOOKS = (".xlsx", ".xlsm")
_HEADER_SEARCH = 30  # rows in which the header must stand, below any titles


def sheet_rows(path: Path, layout: Layout) -> Iterator[Entry]:
    """The rows below the header, as dicts. The header is the row with the text or id column."""
    workbook, needed = suffix_of(path) in WORKBOOKS, layout.text or layout.id
    with at(path):
        lines = _filled_lines((_workbook_lines if workbook else csv_lines)(path, layout))
        top = _header_position(lines, needed)
        if top is None:
            raise GroundingError("there are no rows; the first must name the columns")
        stack = _header_lines(lines[top:], needed)
        header, body = _joined(stack), [line for line in lines[top:] if line[1] not in stack]
        if workbook:  # a sheet's rows end at their last cell, and no separator can be at fault
            header = header + [None] * (max(len(cells) for _, cells in lines) - len(header))
        columns = _column_names(header, body)
    for number, cells in body:
        place = f"{path}, {'row' if workbook else 'line'} {number}"
        if any(map(_filled, cells[len(header) :])):
            raise GroundingError(
                f"{place}: {len(cells)} cells under a header of {len(header)}; put quotes "
                "around cells that hold the separator, or set data.separator"
            )
        yield place, {name: cells[i] if i < len(cells) else None for i, name in columns.items()}


def sheet_grids(path: Path, layout: Layout) -> Grid | dict[str, Grid]:
    """A CSV file as a grid, or a workbook's sheets as grids by name, with their headers in them.

    Empty rows stay, so that `/2/1` is the cell that a spreadsheet calls B3.
    """
    with at(path):
        if suffix_of(path) not in WORKBOOKS:
            return _grid([cells for _, cells in csv_lines(path, layout)])
        sheets = workbook_sheets(path, layout.sheet, layout.language)
        grids = {sheet.name: _grid(sheet.complete(percent_sign=True)) for sheet in sheets}
        return {name: grid for name, grid in grids.items() if grid}


def _grid(rows: Grid) -> Grid:
    """Rows of one length, up to the last that is filled, with null for an empty cell."""
    ends = [max((n for n, cell in enumerate(row, 1) if _filled(cell)), default=0) for row in rows]
    height, width = max((n for n, end in enumerate(ends, 1) if end), default=0), max([0, *ends])
    limits.at_most(height * width, limits.CELLS, "cells", "keep to the part that the text is about")
    return [
        [cell if _filled(cell) else None for cell in row[:end]] + [None] * (width - end)
        for row, end in zip(rows[:height], ends, strict=False)
    ]


def _filled(cell: Any) -> bool:
    return bool(cell.strip()) if isinstance(cell, str) else cell is not None


def _workbook_lines(path: Path, layout: Layout) -> list[Line]:
    """The lines of the first sheet that has the needed column, else of the first with any."""
    chosen = None
    with closing(workbook_sheets(path, layout.sheet, layout.language)) as sheets:
        for sheet in sheets:
            lines = _filled_lines(enumerate(sheet.rows, 1))
            if _position_of(layout.text or layout.id or "text", lines) is not None:
                chosen = sheet
                break
            chosen = chosen or (sheet if lines else None)
    if chosen is None:
        return []
    # A title, or the heading of a section, is merged across the columns and belongs to none.
    lines = _filled_lines(enumerate(chosen.complete(percent_sign=False), 1))
    return [
        (number, own if _one_cell_across(own := chosen.rows[number - 1], cells) else cells)
        for number, cells in lines
    ]


def _filled_lines(lines: Iterable[Line]) -> list[Line]:
    return [line for line in lines if any(map(_filled, line[1]))]


def _one_cell_across(unmerged: list[Any], merged: list[Any]) -> bool:
    filled = list(filter(_filled, unmerged))
    return len(filled) == 1 and all(cell == filled[0] for cell in filter(_filled, merged))


def _header_lines(lines: list[Line], needed: str | None) -> Grid:
    """The header, and the lines below it into which the needed column's name is merged."""
    names, wanted = list(map(plain_name, lines[0][1])), plain_name(needed or "text")
    if wanted not in names:
        return [lines[0][1]]
    at, rows = names.index(wanted), (cells for _, cells in lines)
    return list(
        takewhile(lambda cells: list(map(plain_name, cells[at : at + 1])) == [wanted], rows)
    )


def _joined(stack: Grid) -> list[Any]:
    """One name for each column of stacked headers, such as `Price low`."""
    columns = (map(item_text, filter(_filled, cells)) for cells in zip_longest(*stack))
    return [" ".join(dict.fromkeys(parts)) for parts in columns]


def _position_of(column: str | None, lines: list[Line]) -> int | None:
    if column is None:
        return None
    found = (
        position
        for position, (_, cells) in enumerate(lines[:_HEADER_SEARCH])
        if plain_name(column) in map(plain_name, cells)
    )
    return next(found, None)


def _header_position(lines: list[Line], needed: str | None) -> int | None:
    """The row with the needed column, else the first that is about as wide as the table."""
    if (found := _position_of(needed, lines)) is not None or not lines:
        return found
    widths = [sum(map(_filled, cells)) for _, cells in lines[:_HEADER_SEARCH]]
    return next(position for position, width in enumerate(widths) if 2 * width > max(widths))


def _column_names(header: list[Any], body: list[Line]) -> dict[int, str]:
    """Names by position. A column without one is kept unless it is empty or counts the rows."""
    limits.at_most(len(header), limits.COLUMNS, "columns", "leave some out")
    names = {}
    for position, cell in enumerate(header):
        if _filled(cell):
            names[position] = " ".join(item_text(cell).split())
            continue
        column = (row[position] for _, row in body if position < len(row))
        cells = [item_text(cell).strip() if _filled(cell) else "" for cell in column]
        counting = ([str(first + n) for n in range(len(cells))] for first in (0, 1))
        if any(cells) and cells not in counting:
            names[position] = f"column {position + 1}"
    for name, count in Counter(names.values()).items():
        if count > 1:
            raise GroundingError(f"{count} columns are called {name!r}; give each its own name")
    return names
