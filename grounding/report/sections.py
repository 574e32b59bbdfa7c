"""Records, tables and grids as the page draws them: rows of cells, the first of them headers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from grounding.values import Quantity, Time, reader

Cell = tuple[str | None, str]
"""A cell's JSON Pointer and its text. Headers and blanks that the page adds have no pointer."""
Path = tuple[str, ...]
Row = dict[Path, Cell]

_BLANK: Cell = None, ""
_MOST_FIELDS = 40  # a larger record is a table of names and values
_MOST_HEADER_ROWS = 5
_LEAST_GRID_FILL = 0.1
_LEAST_SERIES = 12  # rows
_NAME = re.compile(r"(?!\w+://).*[^\W\d]")


@dataclass
class Section:
    """A node of the data's tree. A record's rows are names and values; a heading has one such."""

    title: str
    form: Literal["record", "heading", "table", "grid"] = "record"
    rows: list[list[Cell]] = field(default_factory=list)
    head: int = 0  # rows that are headers
    named: bool = True  # the first column says which row is which
    series: bool = False  # the rows are in an order that a chart can follow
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
    return Section(title, "table", rows, series=_is_time(list(fields)))


def table(title: str, rows: Sequence[Row], ranks: Mapping[str, int]) -> Section:
    """Rows under their columns' paths. `ranks` moves a column, by its first cell's pointer."""
    columns = _together(list(dict.fromkeys(path for row in rows for path in row)))
    if not columns:
        return Section(title)
    texts = {path: [row.get(path, _BLANK)[1] for row in rows] for path in columns}
    rank = {path: ranks.get(rows[0].get(path, _BLANK)[0] or "", 0) for path in columns}
    columns.sort(key=lambda path: 2 if path == ("_id",) else rank[path])
    axis = next((path for path in columns if _is_time(texts[path])), None)
    paired = not axis and [path[-1].lower() for path in columns[1:]] == ["value"]
    name = columns[0] if paired or rank[columns[0]] < 0 or columns[0] == ("",) else axis
    name = name or next((path for path in columns if _are_names(texts[path])), None)
    columns.sort(key=lambda path: path != name)
    headers = [] if paired else _headers(columns)  # names and values explain themselves
    body = [[row.get(path, _BLANK) for path in columns] for row in rows]
    series = name == axis if axis else len(columns) == 1 and len(rows) >= _LEAST_SERIES
    return Section(title, "table", headers + body, len(headers), name is not None, series)


def grid(title: str, lines: Sequence[list[Cell]]) -> Section | None:
    """Rows of cells with their headers, less blank rows and margin; None if far too ragged."""
    width = max(map(len, lines), default=0)
    if sum(map(len, lines)) <= _LEAST_GRID_FILL * width * len(lines):
        return None
    rows = [line + [_BLANK] * (width - len(line)) for line in lines if any(t for _, t in line)]
    if not rows:
        return Section(title)
    margin = min(next(at for at, (_, text) in enumerate(row) if text) for row in rows)
    rows = [row[margin:] for row in rows]
    head = _header_rows(rows)
    return Section(title, "grid", rows, head, series=_is_time([row[0][1] for row in rows[head:]]))


def _header_rows(rows: Sequence[list[Cell]]) -> int:
    """The rows above the first figure, less the headings of sections; one if there is no figure."""
    for at, row in enumerate(rows[: _MOST_HEADER_ROWS + 1]):
        if any(_is_figure(text) for _, text in row[1:]):
            while at > 1 and not any(text for _, text in rows[at - 1][1:]):
                at -= 1
            return at
    return min(1, len(rows) - 1)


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


def _is_figure(text: str) -> bool:
    value = reader().cell(text)
    return isinstance(value, Quantity) and not value.may_be_year


def _is_time(texts: Sequence[str]) -> bool:
    """Whether the cells are many distinct times. Bare numbers count only if they are in order."""
    if len(texts) < _LEAST_SERIES or len(set(texts)) < len(texts):
        return False
    read = reader()
    in_order = list(texts) in (ordered := sorted(texts), ordered[::-1])
    return all(
        isinstance(value, Time)
        or (in_order and isinstance(value, Quantity) and (value.time or read.as_time(value.value)))
        for value in map(read.cell, texts[:_LEAST_SERIES])
    )


def _are_names(texts: Sequence[str]) -> bool:
    return all(map(_NAME.match, texts)) and len(set(texts)) == len(texts)
