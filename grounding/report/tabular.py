"""Results as JSONL and CSV, written as they come."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from grounding.files import replacing
from grounding.report.findings import findings, remark

_PLACE = ("start", "end", "char_start", "char_end", "text")
_BASIS = ("query", "cells")
SPAN_COLUMNS = ("id", *_PLACE, "tag", "row", "value", "kind", "probability", *_BASIS)
_FLAG = ("type", "tag", "row", "expected", "probability")
FLAG_COLUMNS = ("id", *_PLACE, *_FLAG, "note", "reason", *_BASIS, "replacement", "value", "score")

_LONGEST_CELL = 32_767  # Excel spills a longer one into further rows
_FORMULA = re.compile(r"[\t\r]|\s*[-=+@＝＋－＠]")
_NEGATIVE_NUMBER = re.compile(r"-\d+(?:\.\d+)?")


def write_jsonl(path: str | Path, records: Iterable[Mapping[str, Any]]) -> None:
    """Write a line for each record."""
    with _text_file(path, "utf-8") as file:
        for record in records:
            line = json.dumps(record, ensure_ascii=False, default=str)
            # JSON allows these bare, but some readers of lines break at them.
            for separator in "\x85\u2028\u2029":
                line = line.replace(separator, f"\\u{ord(separator):04x}")
            file.write(line + "\n")


def write_csv(path: str | Path, results: Iterable[Mapping[str, Any]]) -> None:
    """Write a row for each span or claim, and a row with its id for a document without any."""
    results = iter(results)
    first = next(results, None)
    columns = FLAG_COLUMNS if first and "errors" in first else SPAN_COLUMNS
    with _text_file(path, "utf-8-sig") as file:  # without the mark, Excel misreads accents
        writer = csv.writer(file)
        writer.writerow(columns)
        for result in chain([first] if first else [], results):
            for finding in findings(result, supported=True) or [{}]:
                row = {
                    "id": result["id"],
                    "note": remark(result),
                    "score": result.get("score"),
                    **finding,
                }
                writer.writerow([_as_text(row.get(column)) for column in columns])


@contextmanager
def _text_file(path: str | Path, encoding: str) -> Iterator[TextIO]:
    with (
        replacing(path) as scratch,
        scratch.open("w", encoding=encoding, errors="backslashreplace", newline="") as file,
    ):
        yield file


def _as_text(value: Any) -> Any:
    """A cell that no spreadsheet will run as a formula."""
    if isinstance(value, list | tuple):
        value = "; ".join(map(str, value))
        if len(value) > _LONGEST_CELL:
            value = value[: _LONGEST_CELL - 1] + "…"
    risky = isinstance(value, str) and _FORMULA.match(value)
    return f"'{value}" if risky and not _NEGATIVE_NUMBER.fullmatch(value) else value
