"""The cells of an xlsx workbook, as its sheets show them."""

import logging
import re
import warnings
import zlib
from collections.abc import Generator
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import iterparse
from zipfile import BadZipFile, ZipFile

from grounding.corpus import limits
from grounding.corpus.data import duration_text
from grounding.corpus.limits import listing
from grounding.corpus.readers.number_formats import Percent, number_format
from grounding.corpus.readers.sources import open_bytes
from grounding.errors import GroundingError

Grid = list[list[Any]]

_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, SyntaxError, TypeError, ValueError)
_NEVER_CALCULATED = re.compile(rb'fullCalcOnLoad="(?:1|true)"')
_LAST_COLUMN = 2**14
_STOPWATCH = re.compile(r"(\[[^]]*\])*mm?:ss", re.I)  # minutes and seconds, with no hour
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Sheet:
    """A sheet's rows from the first on, with a merged cell's value in its top left corner only."""

    name: str
    rows: Grid
    merged: list[tuple[int, int, int, int]]  # left, top, right and bottom, counted from 1
    unsaved: list[str]  # the formulas without a result, such as B2
    hidden_rows: list[int]  # counted from 1
    hidden_columns: list[int]

    def complete(self, percent_sign: bool) -> Grid:
        """The rows with merged cells filled in, and hidden ones emptied.

        A formula without a result is refused.
        """
        if self.unsaved:
            raise GroundingError(
                f"the formulas in {listing(self.unsaved)} of sheet {self.name!r} have no saved "
                "result;\nopen the workbook in a spreadsheet program, and save it again"
            )
        shown: Any = (lambda number: f"{number:.12g}%") if percent_sign else float
        rows = [[shown(c) if type(c) is Percent else c for c in row] for row in self.rows]
        width = max(map(len, rows), default=0)
        for left, top, right, bottom in self.merged:
            if top <= len(rows) and left <= len(rows[top - 1]):
                value, right = rows[top - 1][left - 1], min(right, width)
                for row in rows[top - 1 : bottom]:
                    row += [None] * (right - len(row))
                    row[left - 1 : right] = [value] * (right - left + 1)
        self._empty_hidden(rows)
        return rows

    def _empty_hidden(self, rows: Grid) -> None:
        """Hidden cells keep their places, so that the others keep their addresses."""
        from openpyxl.utils import get_column_letter

        hidden_rows, left_out = set(self.hidden_rows), {}
        for number, row in enumerate(rows, 1):
            whole = number in hidden_rows
            for column in range(1, len(row) + 1) if whole else self.hidden_columns:
                if column > len(row):
                    break
                if row[column - 1] is not None:
                    row[column - 1] = None
                    place = f"row {number}" if whole else f"column {get_column_letter(column)}"
                    left_out[place] = True
        if left_out:
            log.warning("hidden in sheet %r, and so not read: %s", self.name, listing(left_out))


def workbook_sheets(path: Path, only: str | None, language: str) -> Generator[Sheet, None, None]:
    """Each visible sheet, or the one asked for. Formulas give their results."""
    from openpyxl import load_workbook

    try:
        with open_bytes(path) as file, warnings.catch_warnings(action="ignore"):
            with ZipFile(file) as archive:
                size = sum(member.file_size for member in archive.infolist())
                cure = "split the workbook"
                limits.at_most(size, limits.WHOLE_FILE_BYTES, "bytes unpacked", cure)
                uncalculated = any(
                    _NEVER_CALCULATED.search(archive.read(name))
                    for name in archive.namelist()
                    if name.endswith("workbook.xml")
                )
            sheets = load_workbook(file, read_only=True, data_only=True).worksheets
            chosen = [s for s in sheets if s.title == only or not only and _visible(s)]
            if not chosen:
                raise GroundingError(
                    f"no sheet {only!r}; it has {listing(s.title for s in sheets)}"
                )
            yield from (_sheet(sheet, uncalculated, language) for sheet in chosen)
    except _DAMAGE as error:
        raise GroundingError(
            f"not a readable workbook ({error}); save it again as .xlsx or .csv, with no password"
        ) from error


def _visible(sheet: Any) -> bool:
    return sheet.sheet_state == "visible"


def _sheet(sheet: Any, uncalculated: bool, language: str) -> Sheet:
    from openpyxl.utils.cell import range_boundaries

    sheet.reset_dimensions()  # some programs record a wrong size, which would cut the rows off
    rows, cells = [], 0
    for row in sheet.rows:
        limits.at_most(cells := cells + len(row), limits.CELLS, "cells", "split the sheet")
        rows.append([_shown(cell, language) for cell in row])
    # A sheet that openpyxl streams does not tell which cells are merged, hidden or formulas.
    merged, results, number = [], {}, 0
    hidden_rows, hidden_columns = [], set[int]()
    with sheet._get_source() as source:
        for _, element in iterparse(source):
            tag = element.tag.rpartition("}")[2]
            hidden = element.get("hidden") in ("1", "true")
            if tag == "row":
                number = int(float(element.get("r", number + 1)))
                hidden_rows += [number] * hidden
            elif tag == "col" and hidden:
                first, last = (int(element.attrib[end]) for end in ("min", "max"))
                hidden_columns.update(range(max(first, 1), min(last, _LAST_COLUMN) + 1))
            elif tag == "mergeCell":
                merged.append(range_boundaries(element.attrib["ref"]))
            elif tag == "f" or tag == "v":
                continue
            elif tag == "c" and element.find("{*}f") is not None:
                empty = "text" if element.get("t") == "str" else ""
                results[element.get("r", "?")] = element.findtext("{*}v") or empty
            element.clear()
    # A program that cannot calculate saves no result, or a 0 for each and a call to recalculate.
    zeros = uncalculated and set(results.values()) == {"0"}
    unsaved = [at for at, result in results.items() if zeros or not result]
    return Sheet(sheet.title, rows, merged, unsaved, hidden_rows, sorted(hidden_columns))


def _shown(cell: Any, language: str) -> Any:
    """A cell that JSON can hold."""
    value = cell.value
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return _unescaped(value) if "_x" in value else value
    if isinstance(value, datetime):
        return (value.date() if value.time() == time() else value).isoformat()
    if isinstance(value, time) and _STOPWATCH.match(cell.number_format):
        value = datetime.combine(datetime.min, value) - datetime.min
    if isinstance(value, timedelta):
        return duration_text(value)
    if not isinstance(value, int | float):
        return str(value)
    return number_format(cell.number_format or "", language).shown(value)


def _unescaped(text: str) -> str:
    """Workbooks spell control characters as `_x000D_`, that one for half of a line break."""
    from openpyxl.utils.escape import unescape

    return re.sub(r"\r\n?", "\n", unescape(text))
