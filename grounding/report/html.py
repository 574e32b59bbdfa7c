"""Alignments and verdicts as one self-contained page.

The page holds its data as JSON, and the scripts in `page/` draw the part that is in view. They
add the user's words as text nodes only, so markup in them stays text.
"""

import hashlib
import json
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader

from grounding.corpus.document import Document
from grounding.corpus.schema import Schema
from grounding.errors import GroundingError
from grounding.files import replacing
from grounding.report.findings import (
    Finding,
    Results,
    RowNames,
    correction,
    findings,
    remark,
    shown,
    split_tag,
)
from grounding.report.layout import lay_out
from grounding.report.sections import Section

_Block = tuple[str, Any]
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")  # JavaScript counts in UTF-16


class _Run(NamedTuple):
    """Cells below one another, in the section that a path leads to."""

    path: tuple[int, ...]
    column: int
    row: int
    length: int = 1


class _Mark(NamedTuple):
    """A span, an error or an unsupported claim."""

    first: int  # its characters
    last: int
    start: int  # its tokens
    end: int
    kind: str
    runs: Sequence[_Run] = ()  # the first starts with the cell that decides
    tag: str = ""
    label: str = ""
    row: str = ""
    row_name: str = ""
    value: str = ""  # of an error, its correction
    probability: float | None = None
    query: str = ""
    type: str = ""
    reason: str = ""


def write_html(
    path: str | Path,
    results: Results,
    title: str = "Grounding report",
    schema: Schema | None = None,
) -> None:
    """Write documents with their alignments or verdicts, as they come.

    With a run's `schema`, rows are called by the names that the run knows them by.
    """
    pages = Environment(loader=PackageLoader(__name__, "page"), autoescape=True)
    pages.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    page = pages.get_template("report.html").stream(title=title, blocks=_blocks(results, schema))
    with replacing(path) as scratch:
        page.dump(str(scratch), "utf-8", errors="backslashreplace")


def _blocks(results: Results, schema: Schema | None) -> Iterator[_Block]:
    """The page's data: each document, after those of its sections that no earlier one had."""
    numbers: dict[str, int] = {}
    previous: Document | None = None
    for document, result in results:
        if result["id"] != document.id:
            raise GroundingError(
                f"document {document.id!r} is paired with the result for {result['id']!r}; "
                "give the pairs of align_stream or check_stream"
            )
        if previous is None or previous.data != document.data:  # many texts may share large data
            root, fresh = lay_out(document, schema), list[_Block]()
            cells, number = _Cells(root), _number(root, numbers, fresh)
            yield from fresh
        previous = document
        yield "document", _entry(document, result, cells, schema) | {"data": number}


def _number(section: Section, numbers: dict[str, int], fresh: list[_Block]) -> int:
    """A section's number among the page's. Those that are new to it are added to `fresh`."""
    block = vars(section) | {
        "rows": [[text for _, text in row] for row in section.rows],
        "children": [_number(child, numbers, fresh) for child in section.children],
    }
    if (key := _digest(block)) not in numbers:
        numbers[key] = len(numbers)
        fresh.append(("section", block))
    return numbers[key]


def _digest(value: Any) -> str:
    return hashlib.blake2b(json.dumps(value).encode(), digest_size=12).hexdigest()


class _Cells:
    """Where the page draws each cell of a document's data."""

    def __init__(self, root: Section) -> None:
        self.places = {
            pointer: (path, column, row, text)
            for path, section in root.walk()
            for row, cells in enumerate(section.rows)
            for column, (pointer, text) in enumerate(cells)
        }

    def find(self, pointers: Iterable[str]) -> tuple[list[_Run], str]:
        """The cells as runs, and the first one's text. A list's items are in the list's cell."""
        found = (self.places.get(p) or self.places.get(p.rpartition("/")[0]) for p in pointers)
        places = list(dict.fromkeys(filter(None, found)))
        runs: list[_Run] = []
        for path, column, row, _ in places[:1] + sorted(places[1:]):
            if runs and (last := runs[-1])[:2] == (path, column) and last.row + last.length == row:
                runs[-1] = _Run(path, column, last.row, last.length + 1)
            else:
                runs.append(_Run(path, column, row))
        return runs, places[0][-1] if places else ""


def _entry(
    document: Document, result: Mapping[str, Any], cells: _Cells, schema: Schema | None
) -> dict[str, Any]:
    names = RowNames(document, schema)
    text, offsets = _running_text(document)
    return {
        "id": document.id,
        "digest": _digest([document.id, text]),  # a review is kept under it
        "checked": "errors" in result,
        "note": remark(result),
        "text": text,
        "sentences": [offsets[start][0] for start in document.sentence_starts],
        "marks": [_mark(found, offsets, cells, names) for found in findings(result)],
    }


def _mark(
    found: Finding, offsets: Sequence[tuple[int, int]], cells: _Cells, names: RowNames
) -> _Mark:
    start, end = found["start"], found["end"]
    place = offsets[start][0], offsets[end - 1][1], start, end
    if "tag" not in found:
        return _Mark(*place, "unsupported")
    runs, cell = cells.find(found["cells"])
    wrong = "expected" in found
    return _Mark(
        *place,
        "error" if wrong else found["kind"],
        runs,
        found["tag"],
        split_tag(found["tag"], names.document)[1],
        found["row"],
        names.of(found),
        correction(found, cell) if wrong else shown(found["value"]),
        found["probability"],
        found.get("query", ""),
        found.get("type", ""),
        found.get("reason", ""),
    )


def _running_text(document: Document) -> tuple[str, Sequence[tuple[int, int]]]:
    """The text, and each token's place in it as a script counts."""
    text, offsets = document.text, document.offsets
    if text is None or offsets is None:
        text = " ".join(document.tokens)
        starts = list(accumulate((len(token) + 1 for token in document.tokens), initial=0))
        offsets = [(a, b - 1) for a, b in zip(starts, starts[1:], strict=False)]
    if wide := [match.start() for match in _TWO_UNITS.finditer(text)]:
        offsets = [(a + bisect_left(wide, a), b + bisect_left(wide, b)) for a, b in offsets]
    return text, offsets
