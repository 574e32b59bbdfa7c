"""Alignments and verdicts as one self-contained page.

The page holds its data as JSON, and the scripts in `page/` draw the part that is in view. They
add the user's words as text nodes only, so markup in them stays text.
"""

import hashlib
import json
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader

from grounding.corpus.document import Document
from grounding.corpus.schema import Schema
from grounding.errors import GroundingError
from grounding.files import replacing
from grounding.report.findings import Finding, Results, RowNames, remark, shown, split_tag
from grounding.report.layout import lay_out
from grounding.report.sections import Section

_Block = tuple[str, Any]
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")  # JavaScript counts in UTF-16
_KINDS = {"errors": "error", "unsupported": "unsupported", "supported": "supported"}


class _Run(NamedTuple):
    """Cells below one another, in the section that a path leads to."""

    path: tuple[int, ...]
    column: int
    row: int
    length: int = 1


class _Mark(NamedTuple):
    """A span of an alignment, or a claim of a verdict."""

    first: int  # its characters, as a script counts them
    last: int
    start: int  # its tokens
    end: int
    chars: Sequence[int]  # `char_start` and `char_end`, if its record has them
    kind: str
    type: str
    runs: Sequence[_Run] = ()  # the first starts with the cell that decides
    tag: str = ""
    label: str = ""
    row: str = ""
    row_name: str = ""
    value: str = ""  # what the data holds
    probability: float | None = None
    query: str = ""
    reason: str = ""
    replacement: str = ""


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
            pointer: (path, column, row)
            for path, section in root.walk()
            for row, cells in enumerate(section.rows)
            for column, (pointer, _) in enumerate(cells)
        }

    def find(self, pointers: Iterable[str]) -> list[_Run]:
        """The cells as runs. A list's items are in the list's cell."""
        found = (self.places.get(p) or self.places.get(p.rpartition("/")[0]) for p in pointers)
        places = list(dict.fromkeys(filter(None, found)))
        runs: list[_Run] = []
        for path, column, row in places[:1] + sorted(places[1:]):
            if runs and (last := runs[-1])[:2] == (path, column) and last.row + last.length == row:
                runs[-1] = _Run(path, column, last.row, last.length + 1)
            else:
                runs.append(_Run(path, column, row))
        return runs


class _Text:
    """A document's running text, and places in it as a script counts."""

    def __init__(self, document: Document) -> None:
        text, offsets = document.text, document.offsets
        if text is None or offsets is None:
            text = " ".join(document.tokens)
            starts = accumulate((len(token) + 1 for token in document.tokens), initial=0)
            offsets = [(first, following - 1) for first, following in pairwise(starts)]
        self.text, self.offsets = text, offsets
        self.wide = [match.start() for match in _TWO_UNITS.finditer(text)]

    def units(self, character: int) -> int:
        """How far into the text a script finds this character."""
        return character + bisect_left(self.wide, character)


def _entry(
    document: Document, result: Mapping[str, Any], cells: _Cells, schema: Schema | None
) -> dict[str, Any]:
    names, text = RowNames(document, schema), _Text(document)
    found = [(span["kind"], span) for span in result.get("spans", ())]
    found += [(kind, claim) for name, kind in _KINDS.items() for claim in result.get(name, ())]
    marks = [_mark(kind, record, text, cells, names) for kind, record in found]
    return {
        "id": document.id,
        "digest": _digest([document.id, text.text]),  # a review is kept under it
        "checked": "errors" in result,
        "score": result.get("score"),
        "note": remark(result),
        "text": text.text,
        "sentences": [text.units(text.offsets[start][0]) for start in document.sentence_starts],
        "marks": sorted(marks, key=lambda mark: mark.first),
    }


def _mark(kind: str, found: Finding, text: _Text, cells: _Cells, names: RowNames) -> _Mark:
    start, end = found["start"], found["end"]
    chars = [found[name] for name in ("char_start", "char_end") if name in found]
    first, last = map(text.units, chars or (text.offsets[start][0], text.offsets[end - 1][1]))
    mark = _Mark(first, last, start, end, chars, kind, found.get("type", kind))
    if "tag" not in found:
        return mark
    return mark._replace(
        runs=cells.find(found["cells"]),
        tag=found["tag"],
        label=split_tag(found["tag"], names.document)[1] if "kind" in found else "",
        row=found["row"],
        row_name=names.of(found),
        value=shown(found["expected" if kind == "error" else "value"]),
        probability=found["probability"],
        query=found.get("query") or "",
        reason=found.get("reason", ""),
        replacement=found.get("replacement") or "",
    )
