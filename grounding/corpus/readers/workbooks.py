"""The cells of an xlsx workbook, as its sheets show them."""

import re
import warnings
import zlib
from collections.abc import Generator
from datetime import datetime, time
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from grounding.corpus import limits
from grounding.corpus.limits import listing
from grounding.errors import GroundingError

Line = tuple[int, list[Any]]
"""A row's number in its file, and its cells."""

_LITERAL = re.compile(r'"[^"]*"|\\.')  # parts of a number format that only decorate
_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, SyntaxError, TypeError, ValueError)


def workbook_sheets(path: Path, only: str | None) -> Generator[list[Line], None, None]:
    """The lines of each visible sheet, or of the one asked for. Formulas give their results."""
    from openpyxl import load_workbook

    try:
        with ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
        limits.at_most(size, limits.WHOLE_FILE_BYTES, "bytes unpacked", "split the workbook")
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            sheets = load_workbook(file, read_only=True, data_only=True).worksheets
            chosen = [s for s in sheets if s.title == only or not only and _visible(s)]
            if not chosen:
                raise GroundingError(
                    f"no sheet {only!r}; it has {listing(s.title for s in sheets)}"
                )
            yield from map(_lines, chosen)
    except _DAMAGE as error:
        raise GroundingError(
            f"not a readable workbook ({error}); save it again as .xlsx or .csv, with no password"
        ) from error


def _visible(sheet: Any) -> bool:
    return sheet.sheet_state == "visible"


def _lines(sheet: Any) -> list[Line]:
    sheet.reset_dimensions()  # some programs record a wrong size, which would cut the rows off
    return [(number, list(map(_shown, row))) for number, row in enumerate(sheet.rows, 1) if row]


def _shown(cell: Any) -> Any:
    """A cell that JSON can hold. A workbook stores 45.5% as 0.455, and the code 007 as 7."""
    value = cell.value
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, datetime):
        return (value.date() if value.time() == time() else value).isoformat()
    if not isinstance(value, int | float):
        return str(value)
    style = _LITERAL.sub("", cell.number_format or "")
    if "%" in style:
        return round(100 * value, 10)
    return str(value).zfill(len(style)) if re.fullmatch("000+", style) else value
