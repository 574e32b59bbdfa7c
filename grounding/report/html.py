"""Alignments and verdicts as one self-contained page.

The page holds its data as JSON, and the scripts in `page/` draw the part that is in view. They
add the user's words as text nodes only, so markup in them stays text.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader

from grounding.alignment import Alignment, Verdict
from grounding.corpus.document import Document
from grounding.corpus.schema import Schema
from grounding.errors import GroundingError
from grounding.files import replacing
from grounding.tags import Onward, SoFar

Results = Iterable[tuple[Document, Alignment | Verdict]]


class _Table(NamedTuple):
    """A table as it is shown. The first `naming` columns say which row is which."""

    name: str
    columns: list[str]
    naming: int
    ids: list[str]
    rows: list[list[str]]


class _Cell(NamedTuple):
    """A place in a document's tables, and the other cells that have a part in its value."""

    table: int
    row: int
    column: int
    operator: str  # its whole column has a part
    terms: Sequence[int] = ()  # the columns of its row that a subtotal adds up


class _Mark(NamedTuple):
    """A span, an error or an unsupported claim, with the plain text that leads up to it."""

    before: str
    text: str
    kind: str
    tag: str | None = None
    value: str | None = None
    probability: float | None = None
    cell: _Cell | None = None


def write_html(
    path: str | Path,
    results: Results,
    title: str = "Grounding report",
    schema: Schema | None = None,
) -> None:
    """Write the results of `align_stream` or `check_stream` as they come.

    With the run's `schema`, rows are called by their names as well as by their ids.
    """
    pages = Environment(loader=PackageLoader(__name__, "page"), autoescape=True)
    pages.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    page = pages.get_template("report.html").stream(title=title, blocks=_blocks(results, schema))
    with replacing(path) as scratch:
        page.dump(str(scratch), "utf-8", errors="backslashreplace")


def _blocks(results: Results, schema: Schema | None) -> Iterator[tuple[str, Any]]:
    """The page's data: each document, after those of its tables that no earlier one had."""
    numbers: dict[bytes, int] = {}
    subtotals = _subtotals(schema) if schema else {}
    for document, result in results:
        if result["id"] != document.id:
            raise GroundingError(
                f"document {document.id!r} is paired with the result for {result['id']!r}; "
                "give the pairs of align_stream or check_stream"
            )
        tables = [_table(document, name, schema) for name in document.tables]
        keys = [hashlib.sha256(json.dumps(table).encode()).digest() for table in tables]
        for key, table in zip(keys, tables, strict=True):
            if key not in numbers:
                numbers[key] = len(numbers)
                yield "table", table._asdict()
        marks, rest = _marks(document, result, tables, subtotals)
        entry = {"id": document.id, "checked": "errors" in result, "note": result.get("note")}
        yield (
            "document",
            entry | {"tables": [numbers[k] for k in keys], "marks": marks, "rest": rest},
        )


def _subtotals(schema: Schema) -> dict[str, list[str]]:
    """The columns that each subtotal's tag adds up."""
    return {
        f"{table.name}.{column.name}.{operator.name}": [
            c.name for c in operator.terms(table, column)
        ]
        for table in schema.tables
        for column in table.columns
        for operator in (SoFar(), Onward())
        if operator.applies(table, column)
    }


def _table(document: Document, name: str, schema: Schema | None) -> _Table:
    """The table with its names first, and their parts, which only repeat them, last."""
    rows = document.tables[name]
    known = [c for t in (schema.tables if schema else ()) if t.name == name for c in t.columns]
    order = {c.name: 1 if c.part_of else -1 if c.names_row else 0 for c in known}
    given = dict.fromkeys(column for row in rows for column in row if column != "_id")
    blank = dict.fromkeys(c.name for c in known if c.blank_is_value)
    columns = sorted(given | blank, key=lambda column: order.get(column, 0))
    return _Table(
        name,
        columns,
        sum(order.get(column) == -1 for column in columns),
        [document.row_id(name, position) for position in range(len(rows))],
        [[_shown(row.get(column)) for column in columns] for row in rows],
    )


def _shown(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple):
        return "; ".join(map(_shown, value))
    text = str(value)
    return "" if text in ("None", "nan", "NaT", "<NA>") else text  # the last three are pandas'


def _marks(
    document: Document,
    result: Mapping[str, Any],
    tables: Sequence[_Table],
    subtotals: Mapping[str, Sequence[str]],
) -> tuple[list[_Mark], str]:
    """The text, cut into its marks and what follows the last of them."""
    text, offsets = _running_text(document)
    findings = [
        *result.get("spans", ()),
        *({**e, "kind": "error", "value": e["expected"]} for e in result.get("errors", ())),
        *({**claim, "kind": "unsupported"} for claim in result.get("unsupported", ())),
    ]
    positions = [{row: at for at, row in enumerate(table.ids)} for table in tables]
    marks, done = [], 0
    for found in sorted(findings, key=lambda found: found["start"]):
        first = max(done, offsets[found["start"]][0])  # overlapping marks never repeat a word
        last = max(first, offsets[found["end"] - 1][1])
        mark = _Mark(text[done:first], text[first:last], found["kind"])
        if tag := found.get("tag"):
            cell = _cell(tag, found["row"], tables, positions)
            if cell and tag in subtotals:
                terms = [
                    i for i, name in enumerate(tables[cell.table].columns) if name in subtotals[tag]
                ]
                cell = cell._replace(operator="", terms=terms)
            value, probability = _shown(found["value"]), found.get("probability")
            mark = mark._replace(tag=tag, value=value, probability=probability, cell=cell)
        marks.append(mark)
        done = last
    return marks, text[done:]


def _running_text(document: Document) -> tuple[str, Sequence[tuple[int, int]]]:
    """The text and each token's characters in it."""
    if document.text is not None and document.offsets is not None:
        return document.text, document.offsets
    starts = list(accumulate((len(token) + 1 for token in document.tokens), initial=0))
    return " ".join(document.tokens), [(a, b - 1) for a, b in zip(starts, starts[1:], strict=False)]


def _cell(
    tag: str, row: str, tables: Sequence[_Table], positions: Sequence[Mapping[str, int]]
) -> _Cell | None:
    """Where a tag points. Names may hold dots, so a whole column is tried before an operator."""
    stem, _, last = tag.rpartition(".")
    for name, operator in (tag, ""), (stem, last):
        for index, table in enumerate(tables):
            column = name.removeprefix(f"{table.name}.")
            if column != name and column in table.columns and row in positions[index]:
                return _Cell(index, positions[index][row], table.columns.index(column), operator)
    return None
