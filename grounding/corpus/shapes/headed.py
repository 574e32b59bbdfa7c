"""Reads rows whose headers lie beside them: `{"columns": [...], "rows": [[...]]}`."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from grounding.corpus.pointers import step
from grounding.corpus.shapes.frame import Path, Placed
from grounding.corpus.shapes.heads import has_header
from grounding.corpus.shapes.keys import UNIT_KEYS, is_flat, is_time, words
from grounding.corpus.shapes.lines import SAMPLE
from grounding.values import Reader

_OF_COLUMNS = frozenset(
    {"col", "cols", "colnames", "column", "columns", "field", "fields", "fieldnames", "schema"}
    | {"head", "header", "headers", "headings", "keys", "description"}
)
_OF_ROWS = frozenset({"index", "row", "rownames"})
_ONE_ROW = ("row", "rows", "values", "data")
_DESCRIBING = UNIT_KEYS | {"type", "types", "dtypes", "formats", "align", "widths"}
_NAMING = ("name", "label", "title", "header", "text", "field", "key", "column", "id")


class Header(NamedTuple):
    """A column's names, outermost first, and any unit and other names that it is given."""

    names: Path
    unit: str = ""
    aliases: frozenset[str] = frozenset()


class Headed(NamedTuple):
    """The rows under one key of an object, and what its other keys say of them."""

    key: str
    headers: list[Header]
    rows: list[list[Placed]]
    labels: list[list[Placed]]  # of each row, from an index
    used: set[str]  # the keys that hold nothing else


class _Labels(NamedTuple):
    """An array that could be headers."""

    key: str
    name: str  # with the key below it, as in `schema.fields`
    headers: list[Header]

    def says(self, some: frozenset[str]) -> bool:
        return _says(self.name, some)


def _says(key: str, some: frozenset[str]) -> bool:
    return not some.isdisjoint(words(key))


def headed_tables(node: dict[str, Any], pointer: str, reader: Reader) -> list[Headed]:
    """The tables of an object that has arrays of rows and arrays of their headers."""
    bodies = {
        key: rows
        for key, child in node.items()
        if type(child) is list and not _says(key, _OF_COLUMNS) and key.lower() != "index"
        if (rows := _rows(key, child, pointer + step(key))) is not None
    }
    labels, tables = list(_label_arrays(node, bodies)) if bodies else [], []
    for key, rows in bodies.items() if labels else ():
        if levels := _levels(node, key, rows, labels, reader):
            tables.append(_table(node, key, rows, levels, labels, pointer))
    return tables


def _levels(
    node: dict[str, Any], key: str, rows: list[list[Placed]], labels: list[_Labels], reader: Reader
) -> list[_Labels]:
    """The arrays that head the rows, each with a header for every column."""
    labels = [one for one in labels if not one.says(_DESCRIBING) and not one.says(_OF_ROWS)]
    named = [one for one in labels if one.says(_OF_COLUMNS)]
    [(width, _)] = Counter(map(len, rows)).most_common(1) or [(0, 0)]
    if whole := [one for one in named if len(one.headers) == width]:
        return whole
    if sum(len(one.headers) for one in named) == width:  # side by side
        return [one._replace(headers=[h for part in named for h in part.headers]) for one in named]
    if is_flat(node[key]):
        return [] if rows else named[:1]
    own_header = has_header([[cell for _, cell in row] for row in rows[: SAMPLE + 1]], reader)
    if not named and not own_header:  # under any other key, only its length and form can tell
        named = [one for one in labels if width - len(one.headers) in (0, 1)]
        named = [one for one in named if _are_headers(one, node, reader)]
    if not named or own_header and len(rows) > 1:
        return []
    best = min(named, key=lambda one: abs(width - len(one.headers)))
    unnamed = [Header(())] * (len(best.headers) == width - 1)  # the column of the rows' names
    return [best._replace(headers=unnamed + best.headers)]


def _table(
    node: dict[str, Any],
    key: str,
    rows: list[list[Placed]],
    levels: list[_Labels],
    labels: list[_Labels],
    pointer: str,
) -> Headed:
    across = [one for one in labels if len(one.headers) == len(levels[0].headers)]
    describing = [one for one in across if one.says(_DESCRIBING)]
    headers = _stacked(levels, [one for one in describing if one.says(UNIT_KEYS)])
    used = {key} | {one.key for one in (*levels, *describing) if one.key == one.name}
    if rows and [(str(cell),) for _, cell in rows[0]] == [header.names for header in headers]:
        rows = rows[1:]
    headers += [Header(())] * (max(map(len, rows), default=0) - len(headers))
    index: list[list[Placed]] = []
    for one in labels:
        free = one.key == one.name and one.key not in used and not one.says(_OF_COLUMNS)
        fits = (
            free
            and not index
            and type(node[one.key]) is list
            and len(node[one.key]) == len(rows) > 0
        )
        if fits and (one.says(_OF_ROWS) or is_flat(node[one.key]) and _is_matrix(rows)):
            used.add(one.key)
            place, items = pointer + step(one.key), node[one.key]
            index = [_cells(item, f"{place}/{at}") or [] for at, item in enumerate(items)]
    counted = [cell for row in index for _, cell in row] == list(range(len(rows)))
    return Headed(key, headers, rows, [] if counted else index, used)


def _is_matrix(rows: list[list[Placed]]) -> bool:
    """Whether the rows have no names of their own."""
    return not any(type(cell) is str for _, cell in rows[0])


def _are_headers(labels: _Labels, node: dict[str, Any], reader: Reader) -> bool:
    """Whether an array under any key reads as headers: distinct words or times, or typed names."""
    items = node[labels.key] if labels.key == labels.name else []
    fit = (
        isinstance(item, str) or ("type" in item if type(item) is dict else is_time(item, reader))
        for item in items
    )
    return bool(items) and all(fit) and len({one.names for one in labels.headers}) == len(items)


def _stacked(levels: list[_Labels], units: list[_Labels]) -> list[Header]:
    """One header for each column. An array with fewer distinct names spans, and stands above."""
    levels = sorted(levels, key=lambda one: len({header.names for header in one.headers}))
    return [
        Header(
            tuple(dict.fromkeys(name for header in own for name in header.names)),
            " ".join(units[0].headers[at].names) if units else max(header.unit for header in own),
            frozenset().union(*(header.aliases for header in own)),
        )
        for at, own in enumerate(zip(*(one.headers for one in levels), strict=True))
    ]


def _label_arrays(node: dict[str, Any], bodies: Collection[str]) -> Iterator[_Labels]:
    """Each array of the object, or of an object in it, that could be headers."""
    for key, child in node.items():
        for below, items in child.items() if type(child) is dict else [("", child)]:
            if type(items) is not list or not items or key in bodies:
                continue
            name, headers = f"{key}.{below}".removesuffix("."), list(map(_header, items))
            if None not in headers:
                yield _Labels(key, name, list(filter(None, headers)))
            if all(
                type(item) is list and len(item) == len(items[0]) != len(items) for item in items
            ):
                yield _Labels(key, name, _rows_of_headers(items))


def _rows_of_headers(lines: list[list[Any]]) -> list[Header]:
    """Headers given a row at a time. In an upper row, a blank takes its left neighbour's name."""
    headers, spans = [], [None] * len(lines)
    for cells in zip(*lines, strict=True):
        spans = [
            old if cell in (None, "") else cell for old, cell in zip(spans, cells, strict=True)
        ]
        headers.append(Header(_names([*spans[:-1], cells[-1]])))
    return headers


def _header(item: Any) -> Header | None:
    if type(item) is dict:
        texts = {key.lower(): value for key, value in item.items() if type(value) is str}
        keys = [*_NAMING, *(key for key in texts if key.endswith("name"))]
        names = [texts[key] for key in keys if key in texts]
        unit = next((texts[key] for key in sorted(UNIT_KEYS) if key in texts), "")
        return Header((names[0],), unit, frozenset(names)) if names else None
    parts = item if type(item) is list else [item]
    if not all(type(part) is str for part in parts):  # a cursor's description has its name first
        parts = parts[:1]
    return Header(_names(parts)) if is_flat(parts) else None


def _names(parts: list[Any]) -> Path:
    return tuple(str(part) for part in parts if part not in (None, ""))


def _rows(key: str, items: list[Any], pointer: str) -> list[list[Placed]] | None:
    """The cells of each row, if the array could be a table's body."""
    if is_flat(items):  # no row at all, or a single one
        kinds = {type(cell) is str for cell in items if cell is not None}
        single = key.lower() in _ONE_ROW or len(kinds) > 1
        return [_cells(items, pointer) or []] * bool(items) if single or not items else None
    rows = []
    for at, item in enumerate(items):
        if item is None:
            continue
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
