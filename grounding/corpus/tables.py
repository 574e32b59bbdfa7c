"""The tables in a document's data, each row with the place that it came from."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

from grounding.corpus import limits
from grounding.corpus.data import plain
from grounding.corpus.document import Document, Origin, Row
from grounding.corpus.pointers import ancestors, resolve, step, without
from grounding.errors import GroundingError

DEFAULT_TABLE = "record"


def with_data(document: Document, data: Any, table: str = DEFAULT_TABLE) -> Document:
    """The document with `data`: tables by name, or else one `table` or its one row."""
    data = plain({} if data is None else data)
    return _Tables().add_any(data, "", table).of(document, data)


def with_record(document: Document, data: Mapping[str, Any], table: str) -> Document:
    """The document with the fields of a line or a row: its `tables`, or else one row of `table`."""
    data, found = plain(data), _Tables()
    given = data.get("tables", 0)
    if not (_is_table(given) or _is_nested(given)):  # a restaurant's 12 `tables` are a cell
        found.add(table, data, "", "")
        return found.of(document, data)
    found.outside += [step(field) for field in data if field != "tables"]
    if data["tables"] is not None:
        found.add_any(data["tables"], "/tables", table)
    return found.of(document, data)


def as_rows(table: Any) -> list[Row]:
    """The rows of a list of dicts, a single dict or a frame, with a column for each nested key."""
    table = plain(table)
    if not _is_table(table):
        raise GroundingError("a table must be a list of rows such as {column: cell}, or a frame")
    rows = [table] if isinstance(table, dict) else table or []
    return [{column: cell for column, _, cell in _fields(row)} for row in rows]


def without_values(document: Document, pointers: Collection[str]) -> Document:
    """The document with no trace of what some pointers name, in its data or in its tables."""
    if not pointers:
        return document
    data, gone = without(document.data, pointers), set(pointers)
    holding = {outer for pointer in gone for outer in ancestors(pointer)}

    def left(pointer: str) -> bool:
        return pointer not in gone and gone.isdisjoint(ancestors(pointer))

    tables, origins = {}, {}
    for table, rows in document.tables.items():
        kept = [at for at in range(len(rows)) if left(document.origin(table, at).before)]
        if kept or not rows:
            origins[table] = [document.origin(table, at) for at in kept]
            tables[table] = [
                {
                    column: resolve(data, place) if place in holding else cell
                    for column, cell in rows[at].items()
                    if left(place := document.pointer(table, at, column))
                }
                for at in kept
            ]
    outside = tuple(filter(left, document.outside))
    return replace(document, tables=tables, data=data, origins=origins, outside=outside)


class _Tables:
    """Gathers rows. An array of objects is a table named by its path, such as `match_events`."""

    def __init__(self) -> None:
        self.rows: dict[str, list[Row]] = {}
        self.origins: dict[str, list[Origin]] = defaultdict(list)
        self.unasked: set[str] = set()  # tables that the user did not give by name
        self.outside: list[str] = []

    def add_any(self, data: Any, pointer: str, table: str) -> "_Tables":
        if not isinstance(data, dict | list):
            raise GroundingError(
                f"the data must be an object, a list or a frame, not {str(data)[:40]!r}"
            )
        if isinstance(data, dict) and all(_is_table(v) or _is_nested(v) for v in data.values()):
            for name, rows in data.items():
                self.add(name, rows or [], pointer + step(name), f"{name}_")
        else:
            self.unasked.update(() if pointer else [table])
            self.add(table, data, pointer, "")
        return self

    def add(self, table: str, data: Any, pointer: str, stem: str) -> None:
        """Add a row, or the rows of an array. Names of the tables within start with `stem`."""
        if isinstance(data, dict):
            self._add_row(table, data, pointer, stem, optional=True)
            return
        limits.at_most(len(data), limits.ROWS, "rows in a table", "split it over several documents")
        if not data:
            self.rows.setdefault(table, [])
        elif dict not in map(type, data):
            self.outside.append(pointer)
            return
        for position, row in enumerate(data):
            if isinstance(row, dict):
                self._add_row(table, row, f"{pointer}/{position}", stem, optional=False)
            elif row is not None:
                self.outside.append(f"{pointer}/{position}")

    def _add_row(
        self, table: str, row: dict[str, Any], pointer: str, stem: str, optional: bool
    ) -> None:
        places: dict[str, str] = {}
        arrays = []
        if not {dict, list}.isdisjoint(map(type, row.values())):
            fields, row = _fields(row), {}
            for column, place, cell in fields:
                if _is_nested(cell):
                    arrays.append((stem + column.replace(".", "_"), cell, pointer + place))
                elif column not in row:
                    row[column], places[column] = cell, place
                else:  # `a.b` beside `{"a": {"b": ...}}`
                    self.outside.append(pointer + place)
        if row or not optional:
            origins = self.origins[table]
            shared = origins[-1].columns if origins and origins[-1].columns == places else places
            origins.append(Origin(pointer, shared))
            self.rows.setdefault(table, []).append(row)
        for name, array, place in arrays:
            self.unasked.add(name)
            self.add(name, array, place, f"{name}_")

    def of(self, document: Document, data: Any) -> Document:
        tables = {name: self._with_distinct_ids(name, rows) for name, rows in self.rows.items()}
        return replace(
            document,
            tables=tables,
            data=data,
            origins=dict(self.origins),
            outside=tuple(self.outside),
        )

    def _with_distinct_ids(self, name: str, rows: list[Row]) -> list[Row]:
        ids = [str(at if row.get("_id") is None else row["_id"]) for at, row in enumerate(rows)]
        if len(set(ids)) == len(ids):
            return rows
        if name in self.unasked:  # such ids are some database's, and were not meant for rows
            return [{c: cell for c, cell in row.items() if c != "_id"} for row in rows]
        [(repeated, _)] = Counter(ids).most_common(1)
        raise GroundingError(f"rows of {name!r} share the _id {repeated!r}; give each its own")


def _fields(row: dict[str, Any]) -> Iterator[tuple[str, str, Any]]:
    """Each value's column, pointer and itself, with a column `a.b` for `{"a": {"b": ...}}`."""
    for key, value in row.items():
        if isinstance(value, dict):
            for column, place, cell in _fields(value):
                yield f"{key}.{column}", step(key) + place, cell
        else:
            yield key, step(key), value


def _is_nested(value: Any) -> bool:
    """Whether it is an array that no cell can hold."""
    return isinstance(value, list) and not {dict, list}.isdisjoint(map(type, value))


def _is_table(value: Any) -> bool:
    if isinstance(value, list):
        return all(isinstance(row, dict) for row in value)
    return value is None or isinstance(value, dict)
