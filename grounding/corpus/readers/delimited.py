"""The lines of CSV and TSV files, cut into cells."""

import csv
import logging
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from grounding.corpus import limits
from grounding.corpus.readers.layout import Layout
from grounding.corpus.readers.sources import read_text, suffix_of
from grounding.errors import GroundingError
from grounding.memory import bulk

Line = tuple[int, list[Any]]
"""A row's number in its file, and its cells."""

_OTHER_FORMATS = (".xls", ".xlsb", ".ods", ".numbers", ".pdf", ".docx", ".zip", ".zst", ".pkl")
_SEPARATORS = [",", ";", "\t", "|"]
_SNIFFED_CHARACTERS = 20_000
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\r?\n')  # Excel's own note of the separator
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
# Programs that write TSV leave quotes as they are; spreadsheets quote whole cells. A title, which
# has no second cell, shows neither.
_BARE_QUOTES = re.compile(r'(?m)\t"[^"\t]*"[^"\t\r\n]|^"[^"\t]*"[^"\t\r\n][^\r\n]*\t\S')
_FENCE = re.compile(r"(?<![^\r\n])[ \t]*+(`{3,}+|~{3,}+)([^`~,;|\r\n]*+)(?:\r\n?|\n|\Z)")
_OPEN_CELL = re.compile(r'(?<![^\r\n,;\t|]) *+"(?:[^"]|"")*+\Z')
_TITLES = 100  # lines that may stand beside the most rows that a table can have
_TOO_LARGE = "split the file, or write it as JSONL, which is read a line at a time"
log = logging.getLogger(__name__)


@bulk()
def csv_lines(path: Path, layout: Layout) -> list[Line]:
    """Every row of the file, the empty ones too."""
    if suffix_of(path) in _OTHER_FORMATS:
        raise GroundingError("this format is not read; save it as .xlsx, .csv or .jsonl")
    above, fence, text = _split_at_fence(read_text(path, layout))
    skipped, separator = len(above), layout.separator
    if note := _SEPARATOR_LINE.match(text):
        text, separator, skipped = text[note.end() :], separator or note[1], skipped + 1
    separator = {"tab": "\t", "\\t": "\t", None: None}.get(separator, separator)
    if separator is not None and len(separator) != 1:
        raise GroundingError(f"data.separator must be one character or tab, not {separator!r}")
    needed = layout.text or layout.id
    sample = text[:_SNIFFED_CHARACTERS]
    sample = sample.partition(fence)[0] if fence else sample
    separator = separator or ("\t" if suffix_of(path) == ".tsv" else _sniff(sample, needed))
    limits.at_most(text.count(separator), limits.SEPARATORS, "separators", _TOO_LARGE)
    lines: list[Line] = [(number, [title]) for number, title in enumerate(above, 1)]
    rows = _rows(text, separator, skipped)
    for line in _within_fences(rows, fence, path) if fence else rows:
        if len(lines) >= limits.ROWS + _TITLES:
            raise GroundingError(f"its rows pass the limit of {limits.ROWS:,}; {_TOO_LARGE}")
        lines.append(line)
    return lines


def _split_at_fence(text: str) -> tuple[list[str], str, str]:
    """The titles above a Markdown code fence and a blank for it, its marks, and the text below."""
    if not (found := ("```" in text or "~~~" in text) and _FENCE.search(text)):
        return [], "", text
    above, marks, below = text[: found.start()], found[1], text[found.end() :]
    if _OPEN_CELL.search(above):
        return [], "", text  # it is part of a quoted cell
    if not below.strip():
        return [], "", above
    # Between rows, a line of marks that names no language may be a rule.
    if above.strip() and not (found[2].strip() or marks[0] == "`" and marks in below):
        return [], "", text
    return [*(line.strip() for line in _LINE.findall(above)), ""], marks, below


def _within_fences(rows: Iterable[Line], marks: str, path: Path) -> Iterator[Line]:
    """The rows from inside a fence on. Fences and the prose after them become empty rows."""
    prose = []
    for number, cells in rows:
        fence = _FENCE.fullmatch(cells[0]) if cells and not any(cells[1:]) else None
        if fence and fence[1].startswith(marks):
            marks, cells = "" if marks else fence[1], []
        elif not marks:
            prose += [number] * any(map(str.strip, cells))
            cells = []
        yield number, cells
    if prose:
        log.warning(
            "%s: the text outside the code fence, from line %d, is not read", path, prose[0]
        )


def _rows(text: str, separator: str, skipped: int) -> Iterator[Line]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.TEXT_CHARACTERS))
    bare = separator == "\t" and _BARE_QUOTES.search(text)
    dialect: dict[str, Any] = {
        "delimiter": separator,
        "quoting": csv.QUOTE_NONE if bare else csv.QUOTE_MINIMAL,
        "skipinitialspace": separator != " ",
        "strict": True,
    }
    latest = ""
    reader = csv.reader((latest := line[0] for line in _LINE.finditer(text)), **dialect)
    while True:
        done = reader.line_num
        try:
            try:
                cells = next(reader, None)
            except csv.Error:
                if reader.line_num > done + 1:
                    raise
                cells = next(csv.reader([_requoted(latest, separator)], **dialect))
        except csv.Error as error:
            raise GroundingError(
                f"line {skipped + done + 1} is broken ({error}); "
                'close its quotes, and write " as "" inside them'
            ) from error
        if cells is None:
            return
        yield skipped + done + 1, cells


def _requoted(line: str, separator: str) -> str:
    """The line with quotes around each cell that only begins with a quotation: `"Sales" 1 2`."""
    other = rf'[^"\r\n{re.escape(separator)}]'
    end = rf"(?![^\r\n{re.escape(separator)}])"
    cell = rf'(?<![^{re.escape(separator)}]) *("(?:[^"]|"")*+")((?:{other}|"{other}*+")*+){end}'

    def quoted(found: re.Match[str]) -> str:
        whole = found[1] + found[2]
        return '"' + whole.replace('"', '""') + '"' if found[2].strip() else found[1]

    return re.sub(cell, quoted, line)


def _sniff(sample: str, needed: str | None) -> str:
    import clevercsv

    sample = sample.replace("\0", "")
    # Prose is full of commas, so the header decides which separators are in question.
    header = next((line for line in sample.splitlines() if needed and needed in line), "")
    candidates = [c for c in _SEPARATORS if c in header] or _SEPARATORS
    dialect = clevercsv.Sniffer().detect(sample, delimiters=candidates)
    return dialect.delimiter if dialect and dialect.delimiter else candidates[0]
