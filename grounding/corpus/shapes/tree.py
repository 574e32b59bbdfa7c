"""Walks nested data, and sorts its values into a record and tables."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from grounding.corpus.pointers import step
from grounding.corpus.shapes import jsonstat
from grounding.corpus.shapes.canonical import canonical
from grounding.corpus.shapes.forms import (
    SHORTEST_SERIES,
    are_columns,
    counts_by_name,
    like_objects,
    names_and_values,
    parallel_arrays,
    series_labels,
    sparse_objects,
    triples_in,
)
from grounding.corpus.shapes.frame import KEY, Field, Frame, Path
from grounding.corpus.shapes.grid import grid_frames, is_grid
from grounding.corpus.shapes.headed import Headed, Header, headed_tables
from grounding.corpus.shapes.keys import (
    UNIT_KEYS,
    is_flat,
    is_number,
)
from grounding.corpus.shapes.links import link
from grounding.corpus.shapes.units import add_units
from grounding.values import Reader

Inherited = list[tuple[Path, str, Any]]
"""The names and times of the rows around a nested table, which describe its rows too."""


class _Place(NamedTuple):
    """Where a value lies, and the text around it."""

    path: Path
    pointer: str
    titles: list[str]

    def below(self, key: str) -> "_Place":
        return _Place((*self.path, key), self.pointer + step(key), self.titles)

    def item(self, at: int) -> "_Place":
        return self._replace(pointer=f"{self.pointer}/{at}")


def find_frames(data: Any, reader: Reader) -> list[Frame]:
    """The record, then every table. Each value lies in one of them, or is a header or a title."""
    data, walk = canonical(data, reader), _Walk(reader)
    walk.visit(data, _Place((), "", []))
    walk.finish()
    frames = [frame for frame in (walk.record, *walk.tables.values()) if frame.fields]
    link(frames, reader)
    add_units(frames, data, reader)
    return frames


class _Walk:
    def __init__(self, reader: Reader) -> None:
        self.reader, self.record = reader, Frame((), rows=1)
        self.tables: dict[object, Frame] = {}
        # Objects with the keys of a keyed table, such as home and away, add columns to it.
        self.keyed: dict[frozenset[str], tuple[Frame, dict[str, int]]] = {}
        self.flat: list[tuple[dict[str, Any], _Place]] = []  # these wait for such tables
        # Where rows' objects have mostly keys of their own: the few keys that they share.
        self.sparse: dict[Path, set[str]] = {}
        self.axes: dict[int, Path] = {}  # by their number: the labels of the series in rows nearby

    def visit(self, node: Any, place: _Place) -> None:
        """Place a value that lies in no table's row."""
        path, pointer, titles = place
        if type(node) is dict:
            if is_flat(node.values()):
                self.flat.append((node, place))
            else:
                self._object(node, place)
        elif type(node) is not list:
            self.record.column(path).add(0, pointer, node)
        elif triples := triples_in(node, pointer, self.reader):
            self._add_triples(triples, path)
        elif is_grid(node):
            self._add_grid(node, place, [])
        elif named := names_and_values(node, self.reader):
            for at, (name, key) in enumerate(named):
                unit = next((str(node[at][k]) for k in sorted(UNIT_KEYS) if node[at].get(k)), "")
                name = f"{name} ({unit})" if unit else name
                self.visit(
                    node[at][key], _Place((*path, name), f"{pointer}/{at}{step(key)}", titles)
                )
        elif _is_table(node) or (len(node) >= SHORTEST_SERIES and all(map(is_number, node))):
            self._add_rows(node, place, [])
        else:
            for at, item in enumerate(node):
                self.visit(item, place.item(at))

    def finish(self) -> None:
        """Place the objects of plain values: in a table by their keys, or else in the record."""
        for node, place in self.flat:
            if frozenset(node) not in self.keyed and counts_by_name(node, place.path, self.reader):
                self._add_keys(node, place)
        for node, place in self.flat:
            if frozenset(node) in self.keyed:
                self._join(node, place)
            else:
                for key, child in node.items():
                    self.visit(child, place.below(key))

    def _object(self, node: dict[str, Any], place: _Place) -> None:
        titles = [child for child in node.values() if isinstance(child, str)] or place.titles
        place = place._replace(titles=titles)
        node = self._less_tables(node, place, [])
        if frozenset(node) in self.keyed:
            self._join(node, place)
            return
        taken, outer = set[str](), self.axes
        self.axes = outer | series_labels(node, self.reader)
        for alike in like_objects(node):
            first = next(iter(alike.values()))
            if frozenset(first) in self.keyed:
                continue
            if are_columns(alike, self.reader):
                self._add_keys(first, place.below(next(iter(alike))), place.path)
            else:
                if frozenset(alike) not in self.keyed:
                    self._add_keys(alike, place)
                self._join(alike, place)
                taken.update(alike)
        for key in node:
            if key not in taken:
                self.visit(node[key], place.below(key))
        self.axes = outer

    def _less_tables(
        self, node: dict[str, Any], place: _Place, around: Inherited
    ) -> dict[str, Any]:
        """The object less the keys that together hold a cube, rows and headers, or columns."""
        if frame := jsonstat.cube_frame(node, place.path, place.pointer):
            frame.titles = place.titles
            self.tables[len(self.tables)] = frame
            return {key: child for key, child in node.items() if key not in jsonstat.STRUCTURE}
        used: set[str] = set()
        for table in headed_tables(node, place.pointer, self.reader):
            self._add_headed(table, place.below(table.key), around)
            used |= table.used
        node = {key: child for key, child in node.items() if key not in used} if used else node
        keys = parallel_arrays(node)
        numeric = all(any(map(is_number, node[key])) for key in keys)
        if keys and not (around and numeric and len(node[keys[0]]) in self.axes):
            frame, taken = self._table(place, "columns"), set(keys)
            rows = [self._new_row(frame, around) for _ in node[keys[0]]]
            for key in keys:
                start = place.pointer + step(key)
                frame.column((key,)).extend(
                    rows, [f"{start}/{at}" for at in range(len(rows))], node[key]
                )
            return {key: child for key, child in node.items() if key not in taken}
        return node

    def _add_grid(self, node: list[list[Any]], place: _Place, around: Inherited) -> None:
        frames = list(grid_frames(node, place.path, place.pointer, self.reader))
        if around and not any(
            frame.printed for frame in frames
        ):  # the points of one of several series
            rows = [
                [(f"{place.pointer}/{n}/{at}", cell) for at, cell in enumerate(cells)]
                for n, cells in enumerate(node)
            ]
            headers = [Header(())] * max(map(len, node))
            self._add_headed(Headed("", headers, rows, [], set()), place, around)
            return
        for frame in frames:
            frame.titles += [*place.titles, *(cell for _, _, cell in around)]
            self.tables[len(self.tables)] = frame
            for own in [own for own in frame.fields.values() if not is_flat(own.cells)]:
                placed = list(zip(own.rows, own.pointers, own.cells, strict=True))
                own.rows, own.pointers, own.cells = [], [], []
                for row, pointer, cell in placed:
                    self._put(frame, own, row, pointer, cell, [])

    def _put(
        self, frame: Frame, column: Field, row: int, pointer: str, cell: Any, around: Inherited
    ) -> None:
        """Put a cell in its column, or the values inside it in columns of their own."""
        if type(cell) in (dict, list):
            self._fill(frame, row, cell, column.headers, pointer, around)
        else:
            column.add(row, pointer, cell)

    def _add_headed(self, table: Headed, place: _Place, around: Inherited) -> None:
        names = tuple(header.names for header in table.headers)
        frame, uses = self._table(place, names), Counter(names)
        index = [frame.column((), (KEY, at) if at else KEY, section=True)
                 for at in range(max(map(len, table.labels), default=0))]  # fmt: skip
        columns = [frame.column(own, at if uses[own] > 1 else None) for at, own in enumerate(names)]
        first = frame.rows
        for at, cells in enumerate(table.rows):
            row = self._new_row(frame, around)
            for column, label in zip(index, table.labels[at] if index else (), strict=False):
                column.add(row, *label)
            for column, (pointer, cell) in zip(columns, cells, strict=False):
                self._put(frame, column, row, pointer, cell, around)
        for column, header in zip(columns, table.headers, strict=True):
            column.units |= dict.fromkeys(column.rows[first:] if header.unit else (), header.unit)
            column.aliases |= header.aliases

    def _add_keys(self, node: dict[str, Any], place: _Place, path: Path | None = None) -> None:
        """Begin a table with a row for each key."""
        frame = self._table(place if path is None else place._replace(path=path), frozenset(node))
        rows = {key: frame.new_row() for key in node}
        self.keyed[frozenset(node)] = frame, rows
        for key, row in rows.items():
            frame.column((), KEY, section=True).add(row, place.pointer + step(key), key)

    def _join(self, node: dict[str, Any], place: _Place) -> None:
        """Put each value of the object in the row of its key."""
        frame, rows = self.keyed[frozenset(node)]
        self.sparse |= sparse_objects(list(node.values()), frame.path)
        for key, child in node.items():
            own = place.path if place.path != frame.path or type(child) is not dict else ()
            around: Inherited = [((), place.pointer + step(key), key)]
            self._fill(frame, rows[key], child, own, place.pointer + step(key), around)

    def _table(self, place: _Place, form: object = None) -> Frame:
        """The table at a path. An object may hold several, each of its own `form`."""
        return self.tables.setdefault((place.path, form), Frame(place.path, titles=place.titles))

    def _new_row(self, frame: Frame, around: Inherited) -> int:
        row = frame.new_row()
        for at, (headers, pointer, cell) in enumerate(around):
            key = "around", headers or at
            frame.column(headers, key, section=not headers, borrowed=True).add(row, pointer, cell)
        return row

    def _add_rows(self, node: Sequence[Any], place: _Place, around: Inherited) -> None:
        frame = self._table(place)
        self.sparse |= sparse_objects(node, place.path)
        if not around and place.path not in self.sparse and _are_plain_rows(node):
            rows = range(frame.rows, frame.rows + len(node))
            frame.rows, starts = rows.stop, [f"{place.pointer}/{at}" for at in range(len(node))]
            for key in node[0]:
                last, cells = step(key), [item[key] for item in node]
                frame.column((key,)).extend(rows, [start + last for start in starts], cells)
            return
        # In a conversation, a key holds words in most rows, and a tool's result in a few.
        kinds = {(k, type(v)) for item in node if type(item) is dict for k, v in item.items()}
        worded = {key for key, kind in kinds if kind is str}
        results = {key for key, kind in kinds if kind is dict and key in worded}
        results |= {key for key, kind in kinds if kind is list and key in worded}
        for at, item in enumerate(node):
            row = self._new_row(frame, around)
            for key in sorted(results.intersection(item)) if results else ():
                if type(inner := item[key]) is dict or type(inner) is list and not is_flat(inner):
                    own = _Place((*place.path, str(at + 1)), f"{place.pointer}/{at}", place.titles)
                    self.visit(inner, own.below(key))
                    item = {k: child for k, child in item.items() if k != key}
            self._fill(frame, row, item, (), f"{place.pointer}/{at}", around)

    def _fill(
        self, frame: Frame, row: int, node: Any, headers: Path, pointer: str, around: Inherited
    ) -> None:
        """Put a value in a row. An array of several objects or rows in it is a table of its own."""
        if type(node) not in (dict, list):
            frame.column(headers).add(row, pointer, node)
            return
        place = _Place((*frame.path, *headers), pointer, frame.titles)
        if type(node) is dict:
            shared = self.sparse.get(place.path)
            if shared is not None or not is_flat(node.values()):
                around = [*around, *_labels(node, (*frame.path[-1:], *headers), pointer, shared)]
                node = self._less_tables(node, place, around)
            if shared is not None:
                rare = {key: child for key, child in node.items() if key not in shared}
                self._add_entries(rare, place, around)
                node = {key: child for key, child in node.items() if key in shared}
            for key, child in node.items():
                self._fill(frame, row, child, (*headers, key), pointer + step(key), around)
        elif _is_table(node) or node and headers and (place.path, None) in self.tables:
            self._add_rows(node, place, around)
        elif len(node) > 1 and is_grid(node):
            self._add_grid(node, place, around)
        else:
            labels = self.axes.get(len(node)) if any(map(is_number, node)) else None
            for at, item in enumerate(node):
                own = (*headers, labels[at]) if labels else headers
                self._fill(frame, row, item, own, f"{pointer}/{at}", around)

    def _add_entries(self, node: dict[str, Any], place: _Place, around: Inherited) -> None:
        """A row for each key."""
        frame = self._table(place, KEY)
        for key, child in node.items():
            row, pointer = self._new_row(frame, around), place.pointer + step(key)
            frame.column((), KEY, section=True).add(row, pointer, key)
            self._fill(frame, row, child, place.path[-1:] or ("value",), pointer, around)

    def _add_triples(self, triples: list[tuple[tuple[str, Any], ...]], path: Path) -> None:
        frame, rows = self._table(_Place(path, "", []), "triples"), dict[str, int]()
        for (named_at, subject), (_, predicate), (pointer, value) in triples:
            if str(subject) not in rows:
                rows[str(subject)] = frame.new_row()
                frame.column((), KEY, section=True).add(rows[str(subject)], named_at, subject)
            frame.column((str(predicate),)).add(rows[str(subject)], pointer, value)


def _labels(
    node: dict[str, Any], headers: Path, pointer: str, among: set[str] | None = None
) -> Iterator[tuple[Path, str, Any]]:
    for key, child in node.items():
        if among is not None and key not in among:
            continue
        if isinstance(child, str):
            yield (*headers, key), pointer + step(key), child
        elif isinstance(child, dict):
            yield from _labels(child, (*headers, key), pointer + step(key))


def _is_table(node: Sequence[Any]) -> bool:
    return len(node) > 1 and all(type(item) is dict for item in node)


def _are_plain_rows(node: Sequence[Any]) -> bool:
    """Whether they are flat objects with the same keys, which are quicker to read by column."""
    return all(
        type(item) is dict and item.keys() == node[0].keys() and is_flat(item.values())
        for item in node
    )
