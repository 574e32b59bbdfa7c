"""Takes the columns marked `ignore` out of documents, before any model or output sees them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from grounding.corpus.columns import name_key
from grounding.corpus.document import Corpus, Document, Ignored
from grounding.corpus.limits import listing
from grounding.corpus.pointers import keys_of, resolve, step, without
from grounding.corpus.tables import DEFAULT_TABLE, without_columns
from grounding.errors import GroundingError
from grounding.values import Quantity, reader

_ADDRESS = re.compile(r"\w@\w|://|\d{3}[ -]\d{3}")  # or a phone number


def ignored_in(overrides: Mapping[str, Any]) -> dict[str, list[str]]:
    """The columns that a user's corrections mark, by table."""
    marked = {
        str(table): [str(name) for name, change in columns.items() if _ignores(change)]
        for table, columns in overrides.items()
        if isinstance(columns, Mapping)
    }
    return {table: names for table, names in marked.items() if names}


def _ignores(change: Any) -> bool:
    return change == "ignore" or isinstance(change, Mapping) and change.get("ignore") is True


def without_ignored(corpus: Corpus) -> Corpus:
    """The corpus less the columns that its schema marks, whose names move to `ignored`."""
    marked = ignored_in(corpus.schema)
    if not marked:
        return corpus
    documents = list(ignoring(corpus.documents, marked, corpus.ignored))
    schema = {
        table: {c: change for c, change in columns.items() if not _ignores(change)}
        if str(table) in marked
        else columns
        for table, columns in corpus.schema.items()
    }
    schema = {table: columns for table, columns in schema.items() if columns != {}}
    both = {
        t: [*corpus.ignored.get(t, ()), *marked.get(t, ())] for t in {**corpus.ignored, **marked}
    }
    return replace(corpus, documents=documents, schema=schema, ignored=both)


def ignoring(
    documents: Iterable[Document], marked: Ignored, optional: Ignored
) -> Iterator[Document]:
    """The documents less the `marked` columns, each of which must occur unless it is `optional`.

    A mistyped name would leave its column in the outputs, so it is refused, once all is read.
    """
    if not marked:
        yield from documents
        return
    found: set[tuple[str, str]] = set()
    columns: dict[str, None] = {}
    for document in documents:
        for table, rows in document.tables.items():
            columns |= {f"{table}.{column}": None for row in rows[:1] for column in row}
        yield _less(document, marked, found)
    for table, names in marked.items():
        for name in names:
            if (table, name) not in found and name not in optional.get(table, ()):
                raise GroundingError(
                    f"schema: {table} has no column {name!r} to ignore; "
                    f"choose from {listing(columns)}"
                )


def _less(document: Document, marked: Ignored, found: set[tuple[str, str]]) -> Document:
    for table, names in marked.items():
        for name in names:
            key = name_key(name)
            # Without `table=`, a spreadsheet's one table is `record`, whatever a run calls it.
            gone = {
                own: [c for c in set[str]().union(*rows) if f"{name_key(c)}.".startswith(f"{key}.")]
                for own, rows in document.tables.items()
                if name_key(own) == name_key(table) or own == DEFAULT_TABLE
            }
            pointers = [
                place
                for pointer in document.outside
                for place in _named(resolve(document.data, pointer), pointer, key)
            ]
            if pointers or any(gone.values()):
                found.add((table, name))
                outside = sorted(set(document.outside).difference(pointers))
                document = without_columns(document, gone)
                document = replace(document, data=without(document.data, pointers), outside=outside)
    return document


def _named(value: Any, pointer: str, key: str) -> Iterator[str]:
    """The pointers of what a name stands for in data that no table holds."""
    if pointer and name_key(keys_of(pointer)[-1]) == key:
        yield pointer
    elif isinstance(value, list) and value and all(isinstance(row, list) for row in value):
        yield from (f"{pointer}/{row}/{column}" for row, column in _in_grid(value, key))
    elif isinstance(value, dict | list):
        for own, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _named(inner, pointer + step(own), key)


def _in_grid(grid: list[list[Any]], key: str) -> Iterator[tuple[int, int]]:
    """The column under a header with that name, and the rest of a lower row that has it."""
    headers, columns, in_doubt = _header_rows(grid), set[int](), False
    for at, row in enumerate(grid):
        hits = [n for n, cell in enumerate(row) if isinstance(cell, str) and name_key(cell) == key]
        labels = bool(hits) and (in_doubt or hits[0] not in columns)
        if hits and at < headers:
            surely = _is_label(grid, at, hits[0])
            in_doubt = not surely and _may_be_label(grid, at, hits[0])  # then both go
            labels = surely or in_doubt
            columns.update(() if surely else hits)
        if labels:
            yield from ((at, column) for column in range(hits[0], len(row)))
        yield from ((at, column) for column in columns if column < len(row))


def _is_label(grid: list[list[Any]], at: int, column: int) -> bool:
    """Whether a name in a top row is the key of a pair, or the predicate of a triple."""
    row, below = _filled(grid[at]), list(map(_filled, grid[at + 1 :]))
    if len(row) not in (2, 3) or row[-2] != grid[at][column]:
        return False
    value = reader().cell(row[-1])
    if isinstance(value, Quantity) and not value.may_be_year or _ADDRESS.search(str(row[-1])):
        return True  # no header looks like that
    linked = (o for o in below if len(o) == 3 == len(row) and o[1] != row[1])
    return any(row[0] in (other[0], other[2]) or row[2] == other[0] for other in linked)


def _may_be_label(grid: list[list[Any]], at: int, column: int) -> bool:
    """Whether the grid may be pairs or triples, or may have a record in each column."""
    row, below = _filled(grid[at]), grid[at + 1 :]
    if len(row) == 3 and row[1] == grid[at][column]:
        return not below or any(row[1] in other for other in below)
    if row[0] != grid[at][column]:
        return False
    others = list(zip_longest(*below))[column + 1 :]
    kinds = ({isinstance(reader().cell(c), str) for c in _filled(cells)} for cells in others)
    return len(row) == 2 or all(len(own) == 2 for own in kinds)


def _filled(cells: Iterable[Any]) -> list[Any]:
    return [cell for cell in cells if cell not in (None, "")]


def _header_rows(grid: list[list[Any]]) -> int:
    """How many rows the titles and headers take: up to the first with no cell that spans two."""
    for at, row in enumerate(grid):
        names = list(map(str, _filled(row[1:])))
        if names and len({*names}) == len(row) - 1 and row[0] != row[1]:
            return at + 1
    return len(grid)
