"""Rows of CSV, TSV and spreadsheet files, as people save them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from grounding.corpus import limits
from grounding.corpus.readers.sources import Entry, at, read_text
from grounding.corpus.readers.workbooks import Line, workbook_sheets
from grounding.corpus.values import item_text
from grounding.errors import GroundingError

WORKBOOKS = (".xlsx", ".xlsm")
_OTHER_FORMATS = (".xls", ".xlsb", ".ods", ".numbers", ".parquet", ".pdf", ".docx", ".zip", ".gz")
_HEADER_SEARCH = 30  # rows in which the header must stand, below any titles
_SEPARATORS = [",", ";", "\t", "|"]
_SNIFFED_CHARACTERS = 20_000
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\r?\n')  # Excel's own note of the separator


def plain_name(name: Any) -> str:
    """A column's name without the case and spacing that people do not notice."""
    return " ".join(item_text(name).split()).casefold()


def find_column(name: str, columns: Collection[str]) -> str | None:
    """The column that the user means by `name`."""
    alike = (column for column in columns if plain_name(column) == plain_name(name))
    return name if name in columns else next(alike, None)


def sheet_rows(
    path: Path, needed: str | None = None, sheet: str | None = None, separator: str | None = None
) -> Iterator[Entry]:
    """The rows below the header, as dicts. The header is the row with the `needed` column."""
    workbook = path.suffix.lower() in WORKBOOKS
    with at(path):
        if path.suffix.lower() in _OTHER_FORMATS:
            raise GroundingError("this format is not read; save it as .xlsx, .csv or .jsonl")
        lines = (
            _workbook_lines(path, needed, sheet)
            if workbook
            else _csv_lines(path, needed, separator)
        )
        top = _header_position(lines, needed)
        if top is None:
            raise GroundingError("there are no rows; the first must name the columns")
        header, body = (
            lines[top][1],
            [line for line in lines[top + 1 :] if line[1] != lines[top][1]],
        )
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


def _filled(cell: Any) -> bool:
    return bool(cell.strip()) if isinstance(cell, str) else cell is not None


def _csv_lines(path: Path, needed: str | None, separator: str | None) -> list[Line]:
    text, skipped = read_text(path), 0
    if note := _SEPARATOR_LINE.match(text):
        text, separator, skipped = text[note.end() :], separator or note[1], 1
    separator = {"tab": "\t", "\\t": "\t", None: None}.get(separator, separator)
    if separator is not None and len(separator) != 1:
        raise GroundingError(f"data.separator must be one character or tab, not {separator!r}")
    csv.field_size_limit(max(csv.field_size_limit(), limits.TEXT_CHARACTERS))
    separator = separator or ("\t" if path.suffix.lower() == ".tsv" else _sniff(text, needed))
    # Programs that write TSV leave quotes as they are; spreadsheets quote whole cells.
    bare = separator == "\t" and re.search(r'(?m)(?:^|\t)"[^"\t]*"[^"\t\r\n]', text)
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        quoting=csv.QUOTE_NONE if bare else csv.QUOTE_MINIMAL,
        skipinitialspace=separator != " ",
        strict=True,
    )
    lines, number = [], skipped + 1
    try:
        for cells in reader:
            if any(map(_filled, cells)):
                lines.append((number, cells))
            number = skipped + reader.line_num + 1
    except csv.Error as error:
        raise GroundingError(
            f'line {number} is broken ({error}); close its quotes, and write " as "" inside them'
        ) from error
    return lines


def _sniff(text: str, needed: str | None) -> str:
    import clevercsv

    sample = text[:_SNIFFED_CHARACTERS].replace("\0", "")
    # Prose is full of commas, so the header decides which separators are in question.
    header = next((line for line in sample.splitlines() if needed and needed in line), "")
    candidates = [c for c in _SEPARATORS if c in header] or _SEPARATORS
    dialect = clevercsv.Sniffer().detect(sample, delimiters=candidates)
    return dialect.delimiter if dialect and dialect.delimiter else candidates[0]


def _workbook_lines(path: Path, needed: str | None, sheet: str | None) -> list[Line]:
    """The lines of the first sheet that has the needed column, else of the first with any."""
    first: list[Line] = []
    with closing(workbook_sheets(path, sheet)) as sheets:
        for found in sheets:
            lines = [line for line in found if any(map(_filled, line[1]))]
            if _position_of(needed, lines) is not None or lines and needed is None:
                return lines
            first = first or lines
    return first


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
        cells = [str(row[position]).strip() for _, row in body if position < len(row)]
        counting = ([str(first + n) for n in range(len(cells))] for first in (0, 1))
        if any(cells) and cells not in counting:
            names[position] = f"column {position + 1}"
    for name, count in Counter(names.values()).items():
        if count > 1:
            raise GroundingError(f"{count} columns are called {name!r}; give each its own name")
    return names
