"""Reads rows whose headers lie beside them: `{"columns": [...], "rows": [[...]]}`."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from grounding.corpus.pointers import step
from grounding.corpus.shapes.frame import Path, Placed
from grounding.corpus.shapes.grid import has_header
from grounding.corpus.shapes.keys import UNIT_KEYS, is_flat, is_time, words
from grounding.values import Reader

_OF_COLUMNS = re.compile(r"(?i)col(?:umn|s$|_|name)|head|field|schema|keys")
_OF_ROWS = re.compile(r"(?i)index|^row")
_OF_TYPES = re.compile(r"(?i)type|format|align|width")
_NAMING = ("name", "label", "title", "header", "text", "field", "key", "column", "id")


class Header(NamedTuple):
    """A column's names, outermost first, its unit if one is given, and where they are written."""

    names: Path
    unit: str = ""
    pointers: tuple[str, ...] = ()


class Headed(NamedTuple):
    """The rows under one key of an object, and what its other keys say of them."""

    key: str
    headers: list[Header]
    rows: list[list[Placed]]
    index: list[list[Placed]]  # each row's labels
    used: set[str]  # the keys that hold nothing else


class _Labels(NamedTuple):
    key: str
    name: str  # with the key below it, as in `schema.fields`
    headers: list[Header]


def headed_tables(node: dict[str, Any], pointer: str, reader: Reader) -> list[Headed]:
    """The tables of an object that has arrays of rows and arrays of their headers."""
    arrays = {key: child for key, child in node.items() if type(child) is list}
    bodies = {key: _rows(key, child, pointer + step(key)) for key, child in arrays.items()}
    if all(rows is None for rows in bodies.values()):
        return []
    labels = list(_label_arrays(node, pointer))
    tables = []
    for key, rows in bodies.items():
        if rows is None or _OF_COLUMNS.search(key) or key.lower() == "index":
            continue
        others = [one for one in labels if one.key != key]
        sure = not rows or is_flat(arrays[key])
        if not sure and not any(_OF_COLUMNS.search(one.name) for one in others):
            sure = has_header([[cell for _, cell in row] for row in rows], reader)
        if table := _table(key, rows, others, node, pointer, sure, reader):
            tables.append(table)
    return tables


def _table(
    key: str,
    rows: list[list[Placed]],
    labels: list[_Labels],
    node: dict[str, Any],
    pointer: str,
    by_name: bool,
    reader: Reader,
) -> Headed | None:
    """The rows under their headers. With `by_name`, only a key such as `columns` holds those."""
    named = [one for one in labels if _OF_COLUMNS.search(one.name) and not _describes(one)]
    if by_name and not named:
        return None
    width = max(map(len, rows), default=0) or len(named[0].headers) if named or rows else 0
    across = [one for one in labels if len(one.headers) == width and not _OF_ROWS.search(one.name)]
    levels = [one for one in named if one in across]
    if not levels and named and sum(len(one.headers) for one in named) == width:  # side by side
        whole = [header for one in named for header in one.headers]
        levels = [one._replace(headers=whole) for one in named]
    if not levels:  # the first column, or that of the index, may go without a header
        near = [one for one in named or labels if len(one.headers) in (width, width - 1)]
        near = [one for one in near if not _describes(one) and not _OF_ROWS.search(one.name)]
        near = [one for one in near if one in named or _are_headers(one, node, reader)]
        levels = sorted(near, key=lambda one: -len(one.headers))[:1]
    if not levels:
        return None
    units = [one for one in across if not UNIT_KEYS.isdisjoint(words(one.name))]
    headers = _stacked(levels, units, width)
    used = {one.key for one in (*levels, *filter(_describes, across)) if one.key == one.name}
    if rows and [(str(cell),) for _, cell in rows[0]] == [header.names for header in headers]:
        rows = rows[1:]
    down = [one for one in labels if len(one.headers) == len(rows) and one.key not in used]
    down = [one for one in down if one.key == one.name and not _OF_COLUMNS.search(one.name)]
    down = [one for one in down if _OF_ROWS.search(one.name) or _labels_rows(one, node, rows)]
    index = [_cells(item, f"{pointer}{step(one.key)}/{at}") or [] for one in down[:1]
             for at, item in enumerate(node[one.key])]  # fmt: skip
    if [row[0][1] for row in index if row] == list(range(len(rows))):
        index = []
    return Headed(key, headers, rows, index, used | {key} | {one.key for one in down[:1]})


def _describes(labels: _Labels) -> bool:
    """Whether the array gives each column's type or unit."""
    return bool(_OF_TYPES.search(labels.name)) or not UNIT_KEYS.isdisjoint(words(labels.name))


def _are_headers(labels: _Labels, node: dict[str, Any], reader: Reader) -> bool:
    """Whether an array under any key reads as headers: distinct words or times, or typed names."""
    items = node[labels.key] if labels.key == labels.name else []
    fit = (
        isinstance(item, str) or ("type" in item if type(item) is dict else is_time(item, reader))
        for item in items
    )
    return bool(items) and all(fit) and len({one.names for one in labels.headers}) == len(items)


def _labels_rows(labels: _Labels, node: dict[str, Any], rows: list[list[Placed]]) -> bool:
    """Whether an array names the rows of a matrix, which have no names of their own."""
    return is_flat(node[labels.key]) and not any(type(cell) is str for _, cell in rows[0])


def _stacked(levels: list[_Labels], units: list[_Labels], width: int) -> list[Header]:
    """One header for each column. An array with fewer distinct names spans, and stands above."""
    levels = sorted(levels, key=lambda one: len({header.names for header in one.headers}))
    padded = [[Header(())] * (width - len(one.headers)) + one.headers for one in levels]
    stated = [" ".join(header.names) for header in units[0].headers] if units else [""] * width
    return [
        Header(
            tuple(dict.fromkeys(name for header in own for name in header.names)),
            max(unit, *(header.unit for header in own)),
            tuple(pointer for header in own for pointer in header.pointers),
        )
        for unit, *own in zip(stated, *padded, strict=True)
    ]


def _label_arrays(node: dict[str, Any], pointer: str) -> Iterator[_Labels]:
    """Each array of the object, or of an object in it, that could be headers."""
    for key, child in node.items():
        inner = child.items() if type(child) is dict else [("", child)]
        for below, items in inner:
            if type(items) is not list or not items:
                continue
            name, place = f"{key}.{below}".removesuffix("."), pointer + step(key)
            place += step(below) if below else ""
            if type(items[0]) is list and not _OF_COLUMNS.search(name) and key.lower() != "index":
                continue
            headers = [_header(item, f"{place}/{at}") for at, item in enumerate(items)]
            if None not in headers:
                yield _Labels(key, name, list(filter(None, headers)))
            if all(
                type(item) is list and len(item) == len(items[0]) > len(items) for item in items
            ):
                yield _Labels(key, name, _rows_of_headers(items, place))


def _rows_of_headers(lines: list[list[Any]], pointer: str) -> list[Header]:
    """Headers given a row at a time. In an upper row, a blank takes its left neighbour's name."""
    headers, spans = [], [None] * len(lines)
    for at, cells in enumerate(zip(*lines, strict=True)):
        spans = [
            span if cell in (None, "") else cell for span, cell in zip(spans, cells, strict=True)
        ]
        places = tuple(f"{pointer}/{line}/{at}" for line in range(len(lines)))
        headers.append(Header(_names([*spans[:-1], cells[-1]]), "", places))
    return headers


def _header(item: Any, pointer: str) -> Header | None:
    if type(item) is dict:
        lowered = {key.lower(): value for key, value in item.items()}
        keys = [*_NAMING, *(key for key in lowered if key.endswith("name"))]
        name = next((lowered[key] for key in keys if isinstance(lowered.get(key), str)), None)
        unit = next((lowered[key] for key in sorted(UNIT_KEYS) if lowered.get(key)), "")
        return None if name is None else Header((name,), str(unit), (pointer,))
    parts = item if type(item) is list else [item]
    if not all(type(part) is str for part in parts):  # a cursor's description has its name first
        parts = parts[:1]
    return Header(_names(parts), "", (pointer,)) if is_flat(parts) else None


def _names(parts: list[Any]) -> Path:
    return tuple(str(part) for part in parts if part not in (None, ""))


def _rows(key: str, items: list[Any], pointer: str) -> list[list[Placed]] | None:
    """The cells of each row, if the array could be a table's body."""
    if is_flat(items):  # no row at all, or a single one
        single = key.lower() == "row" or len({type(cell) is str for cell in items}) > 1
        return [_cells(items, pointer) or []] if items and single else None if items else []
    rows = []
    for at, item in enumerate(items):
        if type(item) not in (dict, list) or (cells := _cells(item, f"{pointer}/{at}")) is None:
            return None
        rows.append(cells)
    return rows


def _cells(row: Any, pointer: str) -> list[Placed] | None:
    """A row's cells. Some services wrap the row, and each cell: `{"f": [{"v": 1}]}`."""
    if type(row) is list:
        return [(f"{pointer}/{at}", cell) for at, cell in enumerate(row)]
    if type(row) is not dict:
        return [(pointer, row)]
    cells: list[Placed] = []
    for key, wrapped in row.items():
        if type(wrapped) is not list or any(
            type(one) is not dict or len(one) > 1 for one in wrapped
        ):
            return None
        for at, one in enumerate(wrapped):
            place = f"{pointer}{step(key)}/{at}"
            cells += [(place + step(k), cell) for k, cell in one.items()] or [(place, None)]
    return cells or None
