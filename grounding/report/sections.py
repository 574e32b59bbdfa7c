"""Records, tables and grids as the page draws them: rows of cells, the first of them headers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal

from grounding.corpus.pointers import keys_of
from grounding.corpus.shapes.grid import grid_frames
from grounding.values import Quantity, Time, reader

Cell = tuple[str | None, str]
"""A cell's JSON Pointer and its text. Headers and blanks that the page adds have no pointer."""
Path = tuple[str, ...]
Row = dict[Path, Cell]

_BLANK: Cell = None, ""
_MOST_FIELDS = 40  # a larger record is a table of names and values
_LEAST_GRID_FILL = 0.1
_LEAST_SERIES = 6  # rows
_TIMESTAMP = 10  # digits
_ADDRESS = re.compile(r"\w+://")
_NAME = re.compile(rf"(?!{_ADDRESS.pattern}).*[^\W\d]")


@dataclass
class Section:
    """A node of the data's tree. A record's rows are names and values; a heading has one such."""

    title: str
    form: Literal["record", "heading", "table", "grid"] = "record"
    rows: list[list[Cell]] = field(default_factory=list)
    head: int = 0  # rows that are headers
    named: bool = True  # the first column says which row is which
    series: int = 0  # so many rows below the headers are in an order that a chart can follow
    children: list["Section"] = field(default_factory=list)

    def walk(self, path: tuple[int, ...] = ()) -> Iterator[tuple[tuple[int, ...], "Section"]]:
        """This section and those below it, each with the positions that lead to it."""
        yield path, self
        for position, child in enumerate(self.children):
            yield from child.walk((*path, position))


def record(title: str, fields: Mapping[str, Cell]) -> Section:
    """Values by their names."""
    rows: list[list[Cell]] = [[(None, name), cell] for name, cell in fields.items()]
    if len(rows) <= _MOST_FIELDS:
        return Section(title, "record", rows)
    return Section(title, "table", rows, series=_times(list(fields)))


def table(title: str, rows: Sequence[Row], ranks: Mapping[str, int]) -> Section:
    """Rows under their columns' paths. `ranks` moves a column, by its first cell's pointer."""
    columns = _together(list(dict.fromkeys(path for row in rows for path in row)))
    if not columns:
        return Section(title)
    texts = {path: [row.get(path, _BLANK)[1] for row in rows] for path in columns}
    rank = {path: ranks.get(rows[0].get(path, _BLANK)[0] or "", 0) for path in columns}
    # Ids and addresses are never what a text speaks of.
    rank |= {path: 2 for path in columns if path == ("_id",) or _ADDRESS.match(texts[path][0])}
    columns.sort(key=rank.__getitem__)
    axis = next((path for path in columns if _times(texts[path])), None)
    paired = not axis and [path[-1].lower() for path in columns[1:]] == ["value"]
    name = columns[0] if paired or rank[columns[0]] < 0 or columns[0] == ("",) else axis
    name = name or next((path for path in columns if _are_names(texts[path])), None)
    columns.sort(key=lambda path: path != name)
    headers = [] if paired else _headers(columns)  # names and values explain themselves
    body = [[row.get(path, _BLANK) for path in columns] for row in rows]
    bare = len(columns) == 1 and len(rows) > _LEAST_SERIES
    series = _times(texts[name]) if name else len(rows) * bare
    return Section(title, "table", headers + body, len(headers), name is not None, series)


def grid(title: str, lines: Sequence[list[Cell]]) -> Section | None:
    """The tables of a grid, with the headers that a model reads; None if it is far too ragged."""
    if sum(map(len, lines)) <= _LEAST_GRID_FILL * max(map(len, lines), default=0) * len(lines):
        return None
    texts = [[text for _, text in line] for line in lines]
    bodies = [
        [
            int(keys_of(pointer)[0])
            for column in frame.fields.values()
            for pointer in column.pointers
        ]
        for frame in grid_frames(texts, (), "", reader())
    ]
    bounds = [0, *(max(body) + 1 for body in bodies[:-1] if body), len(lines)]
    in_body = set().union(*bodies)
    parts = [
        part
        for start, end in pairwise(bounds)
        if (part := _grid_part([(at in in_body, lines[at]) for at in range(start, end)]))
    ]
    return replace(parts[0], title=title) if len(parts) == 1 else Section(title, children=parts)


def _grid_part(lines: Sequence[tuple[bool, list[Cell]]]) -> Section | None:
    """One table, less its blank rows and margin, from lines that say whether they are its body."""
    lines = [(in_body, line) for in_body, line in lines if any(text for _, text in line)]
    if not lines:
        return None
    margin = min(next(at for at, (_, text) in enumerate(line) if text) for _, line in lines)
    width = max(len(line) for _, line in lines)
    rows = [(line + [_BLANK] * (width - len(line)))[margin:] for _, line in lines]
    head = next((at for at, (in_body, _) in enumerate(lines) if in_body), 0)
    return Section("", "grid", rows, head, series=_times([row[0][1] for row in rows[head:]]))


def _together(columns: list[Path]) -> list[Path]:
    """The columns with those of one nested object side by side."""
    first: dict[Path, int] = {}
    for at, path in enumerate(columns):
        first.setdefault(path[:-1] or path, at)
    return sorted(columns, key=lambda path: first[path[:-1] or path])


def _headers(columns: Sequence[Path]) -> list[list[Cell]]:
    """The columns' names, under a row for the objects that they are nested in, if any."""
    above: list[Cell] = [(None, " › ".join(path[:-1])) for path in columns]
    names: list[Cell] = [(None, path[-1]) for path in columns]
    return [above, names] if any(text for _, text in above) else [names]


def _times(texts: Sequence[str]) -> int:
    """How many cells are distinct times, if all are but for a total at the end, and they are many.

    Bare numbers count only if they are in order.
    """
    if len(texts) < _LEAST_SERIES:
        return 0
    texts = texts if _is_time(texts[-1]) else texts[:-1]
    if not all(map(_is_time, texts[:_LEAST_SERIES])) or len(set(texts)) < len(texts):
        return 0
    in_order = list(texts) in (ordered := sorted(texts), ordered[::-1])
    return len(texts) if in_order or not texts[0].isdigit() else 0


def _is_time(text: str) -> bool:
    value = reader().cell(text)
    if isinstance(value, Quantity):
        return value.may_be_year or (
            len(text) >= _TIMESTAMP and bool(reader().as_time(value.value))
        )
    return isinstance(value, Time)


def _are_names(texts: Sequence[str]) -> bool:
    return all(map(_NAME.match, texts)) and len(set(texts)) == len(texts)
