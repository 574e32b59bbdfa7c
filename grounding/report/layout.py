"""Any data as a tree of sections, each with a record, a table or a grid, as models read it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from grounding.corpus.data import plain
from grounding.corpus.document import Document
from grounding.corpus.pointers import opened, step
from grounding.corpus.schema import Schema
from grounding.corpus.shapes import jsonstat
from grounding.corpus.shapes.frame import Frame, Placed
from grounding.corpus.shapes.grid import is_grid
from grounding.corpus.shapes.headed import Headed, headed_tables
from grounding.corpus.shapes.keys import is_flat
from grounding.report.findings import shown
from grounding.report.sections import Cell, Path, Row, Section, grid, record, table
from grounding.values import reader

_WRAPPERS = ("data", "tables")  # fields that say nothing of what they hold
_LONGEST_LIST_CELL = 8  # values; a longer list is a column
_MOST_OBJECTS_IN_ROW = 3  # an array of more objects is a table of its own
_LEAST_FILL = {list: 0.2, dict: 0.6}  # of a table; an object's values are less often its rows


def lay_out(document: Document, schema: Schema | None) -> Section:
    """The document's data. With a run's `schema`, rows start with the names that it knows."""
    layout = _Layout(_column_ranks(document, schema))
    if any(rows and rows[0].after for rows in document.origins.values()):  # stored by column
        return Section("", children=[layout.of_table(document, name) for name in document.tables])
    return layout.of_value("", _opened(plain(document.data)), "")


def _opened(value: Any) -> Any:
    """The value with the objects and tables that its strings hold as JSON."""
    inner = opened(value)
    if isinstance(inner, dict):
        return {key: _opened(child) for key, child in inner.items()}
    if not isinstance(inner, list) or inner is not value and is_flat(inner):
        return value
    return list(map(_opened, inner))


def _column_ranks(document: Document, schema: Schema | None) -> dict[str, int]:
    """By their first cell: the columns of names, and their parts, which only repeat them."""
    return {
        document.pointer(known.name, 0, column.name): 1 if column.part_of else -1
        for known in (schema.tables if schema else ())
        if document.tables.get(known.name)
        for column in known.columns
        if column.part_of or column.names_row
    }


class _Layout:
    def __init__(self, ranks: Mapping[str, int]) -> None:
        self.ranks = ranks

    def of_table(self, document: Document, name: str) -> Section:
        rows: list[Row] = [
            {(c,): (document.pointer(name, position, c), shown(cell)) for c, cell in row.items()}
            for position, row in enumerate(document.tables[name])
        ]
        if len(rows) == 1:
            return record(name, {column: cell for (column,), cell in rows[0].items()})
        return table(name, rows, self.ranks)

    def of_value(self, title: str, value: Any, pointer: str) -> Section:
        if isinstance(value, dict):
            return self._of_object(title, value, pointer)
        if isinstance(value, list):
            return self._of_array(title, value, pointer)
        return record("", {title: (pointer, shown(value))})

    def _of_object(self, title: str, value: dict[str, Any], pointer: str) -> Section:
        children, used = _tables_across_keys(value, pointer)
        if not used and len(value) > 1 and (rows := _rows(value, pointer)):
            keys: list[Row] = [{("",): (None, key)} for key in value]
            return table(title, [key | row for key, row in zip(keys, rows, strict=True)], {})
        fields: dict[str, Cell] = {}
        columns: dict[int, dict[str, list[Any]]] = defaultdict(dict)  # by their length
        for key, inner in value.items():
            if key in used:
                continue
            if _is_cell(inner):
                fields[key] = pointer + step(key), shown(inner)
            elif _is_flat(inner):
                columns[len(inner)][key] = inner
            else:
                name = "" if not pointer and key in _WRAPPERS else key
                children.append(self.of_value(name, inner, pointer + step(key)))
        section = record(title, fields)
        section.children = [_side_by_side(same, pointer) for same in columns.values()] + children
        return section

    def _of_array(self, title: str, items: list[Any], pointer: str) -> Section:
        if len(items) == 1 and isinstance(items[0], dict):
            return self._of_object(title, items[0], f"{pointer}/0")
        if all(map(_is_flat, items)) or is_grid(items):
            lines = [_cells(line, f"{pointer}/{at}") for at, line in enumerate(items)]
            if section := grid(title, lines):
                return section
        elif _is_flat(items):
            return table(title, [{("value",): cell} for cell in _cells(items, pointer)], {})
        elif rows := _rows(items, pointer):
            return table(title, rows, self.ranks)
        parts = [
            self.of_value(str(at + 1), item, f"{pointer}/{at}") for at, item in enumerate(items)
        ]
        return Section(title, children=[_headed(part) for part in parts])


def _tables_across_keys(value: dict[str, Any], pointer: str) -> tuple[list[Section], set[str]]:
    """The tables that several of an object's keys hold together, and those keys."""
    if cube := jsonstat.cube_frame(value, (), pointer):
        return [table("", _cube_rows(cube), {})], set(jsonstat.STRUCTURE)
    found = [own for own in headed_tables(value, pointer, reader()) if own.rows]
    sections = [table(own.key, list(_headed_rows(own)), {}) for own in found]
    return sections, set().union(*(own.used for own in found))


def _cube_rows(frame: Frame) -> list[Row]:
    rows: list[Row] = [{} for _ in range(frame.rows)]
    for own in frame.fields.values():
        for row, pointer, cell in zip(own.rows, own.pointers, own.cells, strict=True):
            rows[row][own.headers] = pointer, shown(cell)
    return rows


def _headed_rows(found: Headed) -> Iterator[Row]:
    paths: dict[Path, None] = {}
    for names in [()] * max(map(len, found.labels), default=0) + [h.names for h in found.headers]:
        path = names or ("",)
        while path in paths:  # columns may share a name
            path = *path[:-1], f"{path[-1]} "
        paths[path] = None
    for labels, cells in zip(found.labels or [[]] * len(found.rows), found.rows, strict=True):
        placed: list[Placed] = [*labels, *cells]
        yield {path: (at, shown(cell)) for path, (at, cell) in zip(paths, placed, strict=False)}


def _headed(item: Section) -> Section:
    """An item that is a name and one table, with the name as its heading."""
    if item.form == "record" and len(item.rows) == len(item.children) == 1:
        item.form, item.children[0].title = "heading", ""
    return item


def _is_flat(value: Any) -> bool:
    return isinstance(value, list) and is_flat(value)


def _is_cell(value: Any) -> bool:
    if isinstance(value, list):
        return len(value) <= _LONGEST_LIST_CELL and _is_flat(value)
    return not isinstance(value, dict)


def _cells(values: list[Any], pointer: str) -> list[Cell]:
    return [(f"{pointer}/{at}", shown(value)) for at, value in enumerate(values)]


def _side_by_side(lists: Mapping[str, list[Any]], pointer: str) -> Section:
    """Lists of one length, as the columns of a table."""
    paths = [(key,) for key in lists]
    columns = [_cells(values, pointer + step(key)) for key, values in lists.items()]
    lines = zip(*columns, strict=True)
    return table("", [dict(zip(paths, line, strict=True)) for line in lines], {})


class _TooDeep(Exception):
    """An object holds more than one row of a table can show."""


def _rows(items: list[Any] | dict[str, Any], pointer: str) -> list[Row] | None:
    """Objects as rows, if they are alike enough to share their columns."""
    keyed: list[tuple[Any, Any]]
    keyed = list(items.items() if isinstance(items, dict) else enumerate(items))
    if not all(isinstance(item, dict) for _, item in keyed):
        return None
    try:
        rows = [dict(_flattened(item, (), pointer + step(key))) for key, item in keyed]
    except _TooDeep:
        return None
    size = len(rows) * len(set().union(*rows))
    return rows if sum(map(len, rows)) > _LEAST_FILL[type(items)] * size else None


def _flattened(value: Any, path: Path, pointer: str) -> Iterator[tuple[Path, Cell]]:
    if isinstance(value, dict):
        if not is_flat(value.values()) and _tables_across_keys(value, pointer)[1]:
            raise _TooDeep
        for key, inner in value.items():
            yield from _flattened(inner, (*path, key), pointer + step(key))
    elif not isinstance(value, list) or _is_flat(value):
        yield path, (pointer, shown(value))
    elif len(value) <= _MOST_OBJECTS_IN_ROW:
        for at, item in enumerate(value):
            yield from _flattened(item, (*path, str(at + 1)) if at else path, f"{pointer}/{at}")
    else:
        raise _TooDeep
