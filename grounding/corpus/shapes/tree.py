"""Walks nested data, and sorts its values into a record and tables."""

from collections import Counter, defaultdict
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
    triples_in,
)
from grounding.corpus.shapes.frame import KEY, Field, Frame, Path
from grounding.corpus.shapes.grid import grid_frames, is_grid
from grounding.corpus.shapes.headed import Headed, headed_tables
from grounding.corpus.shapes.keys import (
    UNIT_KEYS,
    is_flat,
    is_name,
    is_number,
)
from grounding.corpus.shapes.links import link
from grounding.corpus.shapes.units import add_units
from grounding.values import Reader

_MOST_SHARED = 64  # keys that the objects under one key of a table's rows may have between them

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
        self.apart: set[Path] = set()  # keys of rows whose objects are tables of their own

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
            self._add_grid(node, place)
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
        taken = parallel_arrays(node)
        for key in taken:
            frame = self._table(place, len(node[key]))
            frame.rows = len(node[key])
            for row, cell in enumerate(node[key]):
                frame.column((key,)).add(row, f"{place.pointer}{step(key)}/{row}", cell)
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
                taken += alike
        for key in _others(node, taken):
            self.visit(node[key], place.below(key))

    def _less_tables(
        self, node: dict[str, Any], place: _Place, around: Inherited
    ) -> dict[str, Any]:
        """The object less the keys that together hold a cube, or rows and their headers."""
        if frame := jsonstat.cube_frame(node, place.path, place.pointer):
            frame.titles = place.titles
            self.tables[len(self.tables)] = frame
            return {key: child for key, child in node.items() if key not in jsonstat.STRUCTURE}
        used: set[str] = set()
        for table in headed_tables(node, place.pointer, self.reader):
            self._add_headed(table, place.below(table.key), around)
            used |= table.used
        return {key: child for key, child in node.items() if key not in used} if used else node

    def _add_grid(self, node: list[list[Any]], place: _Place) -> None:
        for frame in grid_frames(node, place.path, place.pointer, self.reader):
            frame.titles += place.titles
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
        self._set_apart(list(node.values()), frame.path)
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
        self._set_apart(node, place.path)
        if not around and place.path not in self.apart and _are_plain_rows(node):
            rows = range(frame.rows, frame.rows + len(node))
            frame.rows, starts = rows.stop, [f"{place.pointer}/{at}" for at in range(len(node))]
            for key in node[0]:
                column, last = frame.column((key,)), step(key)
                column.rows += rows
                column.pointers += [start + last for start in starts]
                column.cells += [item[key] for item in node]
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
                    self.visit(inner, place.item(at).below(key))
                    item = {k: child for k, child in item.items() if k != key}
            self._fill(frame, row, item, (), f"{place.pointer}/{at}", around)

    def _set_apart(self, rows: Sequence[Any], path: Path) -> None:
        """Note the objects whose keys differ from row to row: such keys are cells, not headers."""
        objects = [row for row in rows if type(row) is dict]
        if sum(map(len, objects)) <= 2:
            return
        keys = set().union(*objects)
        few = len(keys) == sum(map(len, objects)) == len(objects) and all(map(is_name, keys))
        if (
            few
            or len(keys) > _MOST_SHARED
            and 8 * sum(map(len, objects)) < len(keys) * len(objects)
        ):
            self.apart.add(path)
        inner = defaultdict(list)
        for row in objects:
            for key, child in row.items() if dict in map(type, row.values()) else ():
                inner[key].append(child)
        for key, children in inner.items():
            self._set_apart(children, (*path, key))

    def _fill(
        self, frame: Frame, row: int, node: Any, headers: Path, pointer: str, around: Inherited
    ) -> None:
        """Put a value in a row. An array of several objects in it is a table of its own."""
        if type(node) is dict and self.apart and (*frame.path, *headers) in self.apart:
            self._add_entries(
                node, _Place((*frame.path, *headers), pointer, frame.titles), frame, row, around
            )
        elif type(node) is dict:
            if not is_flat(node.values()):
                around = [*around, *_labels(node, (*frame.path[-1:], *headers), pointer)]
                place = _Place((*frame.path, *headers), pointer, frame.titles)
                node = self._less_tables(node, place, around)
            for key, child in node.items():
                if type(child) in (dict, list):
                    self._fill(frame, row, child, (*headers, key), pointer + step(key), around)
                else:
                    frame.column((*headers, key)).add(row, pointer + step(key), child)
        elif type(node) is not list:
            frame.column(headers).add(row, pointer, node)
        elif _is_table(node) or node and headers and ((*frame.path, *headers), None) in self.tables:
            self._add_rows(node, _Place((*frame.path, *headers), pointer, frame.titles), around)
        else:
            for at, item in enumerate(node):
                self._fill(frame, row, item, headers, f"{pointer}/{at}", around)

    def _add_entries(
        self, node: dict[str, Any], place: _Place, outer: Frame, row: int, around: Inherited
    ) -> None:
        """A row for each key. The first of an array's own row takes that row."""
        own = place.path == outer.path
        frame = outer if own else self._table(place, KEY)
        for at, (key, child) in enumerate(node.items()):
            row = row if own and not at else self._new_row(frame, around)
            pointer = place.pointer + step(key)
            keys = frame.column((), ("entry", len(place.path)), section=True)
            keys.add(row, pointer, key)
            self._fill(frame, row, child, place.path[-1:] or ("value",), pointer, around)

    def _add_triples(self, triples: list[tuple[tuple[str, Any], ...]], path: Path) -> None:
        frame, rows = self._table(_Place(path, "", []), "triples"), dict[str, int]()
        for (named_at, subject), (_, predicate), (pointer, value) in triples:
            if str(subject) not in rows:
                rows[str(subject)] = frame.new_row()
                frame.column((), KEY, section=True).add(rows[str(subject)], named_at, subject)
            frame.column((str(predicate),)).add(rows[str(subject)], pointer, value)


def _others(node: dict[str, Any], taken: list[str]) -> list[str]:
    gone = set(taken)
    return [key for key in node if key not in gone]


def _labels(node: dict[str, Any], headers: Path, pointer: str) -> Iterator[tuple[Path, str, Any]]:
    for key, child in node.items():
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
