"""Walks nested data, and sorts its values into a record and tables."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from grounding.corpus.pointers import step
from grounding.corpus.shapes import jsonstat
from grounding.corpus.shapes.canonical import canonical
from grounding.corpus.shapes.frame import KEY, Frame, Path
from grounding.corpus.shapes.grid import grid_frames
from grounding.corpus.shapes.headed import Headed, headed_tables
from grounding.corpus.shapes.keys import (
    CURRENCY_KEYS,
    UNIT_KEYS,
    VALUE_KEYS,
    identifies,
    is_flat,
    is_name,
    is_number,
    is_time,
    words,
)
from grounding.corpus.shapes.links import link
from grounding.corpus.shapes.units import add_units
from grounding.values import Quantity, Reader

_TRIPLE_KEYS = ({"subject", "predicate", "object"}, {"subject", "property", "object"})
_SHORTEST_SERIES = 3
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
        elif triples := _triples(node, pointer, self.reader):
            self._add_triples(triples, path)
        elif node and all(type(item) is list and is_flat(item) for item in node):
            for frame in grid_frames(node, path, pointer, self.reader):
                frame.titles += titles
                self.tables[len(self.tables)] = frame
        elif named := self._names_and_values(node):
            for at, (name, key) in enumerate(named):
                unit = next((str(node[at][k]) for k in sorted(UNIT_KEYS) if node[at].get(k)), "")
                name = f"{name} ({unit})" if unit else name
                self.visit(
                    node[at][key], _Place((*path, name), f"{pointer}/{at}{step(key)}", titles)
                )
        elif _is_table(node) or (len(node) >= _SHORTEST_SERIES and all(map(is_number, node))):
            self._add_rows(node, place, [])
        else:
            for at, item in enumerate(node):
                self.visit(item, place.item(at))

    def finish(self) -> None:
        """Place the objects of plain values: in a table by their keys, or else in the record."""
        for node, place in self.flat:
            if frozenset(node) not in self.keyed and self._counts_by_name(node, place.path):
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
        taken = _parallel_arrays(node)
        for key in taken:
            frame = self._table(place, len(node[key]))
            frame.rows = len(node[key])
            for row, cell in enumerate(node[key]):
                frame.column((key,)).add(row, f"{place.pointer}{step(key)}/{row}", cell)
        for alike in _like_objects(node):
            first = next(iter(alike.values()))
            if frozenset(first) in self.keyed:
                continue
            if self._are_columns(alike):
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

    def _add_headed(self, table: Headed, place: _Place, around: Inherited) -> None:
        names = tuple(header.names for header in table.headers)
        frame, uses = self._table(place, names), Counter(names)
        index = [frame.column((), (KEY, at) if at else KEY, section=True)
                 for at in range(max(map(len, table.index), default=0))]  # fmt: skip
        columns = [frame.column(own, at if uses[own] > 1 else None) for at, own in enumerate(names)]
        for at, cells in enumerate(table.rows):
            row = self._new_row(frame, around)
            for column, label in zip(index, table.index[at] if index else (), strict=False):
                column.add(row, *label)
            for column, (pointer, cell) in zip(columns, cells, strict=False):
                if type(cell) in (dict, list):
                    self._fill(frame, row, cell, column.headers, pointer, around)
                else:
                    column.add(row, pointer, cell)
        for column, header in zip(columns, table.headers, strict=True):
            column.units = dict.fromkeys(column.rows if header.unit else (), header.unit)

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

    def _counts_by_name(self, node: dict[str, Any], path: Path) -> bool:
        """Whether the keys name rows, and the values are amounts of one kind."""
        values = [value for value in map(self.reader.cell, node.values()) if value is not None]
        if len(values) < 2 or not all(isinstance(value, Quantity) for value in values):
            return False
        if all(is_time(key, self.reader) for key in node):
            return True
        named = all(map(is_name, node))
        if not named and (not path or len(node) < _SHORTEST_SERIES):
            return False
        terms = {self.reader.title(key) if named else self.reader.header(key) for key in node}
        units = {getattr(value, "unit", None) for value in values}
        return len(terms) == len(units) == 1 and not any(identifies([key]) for key in node)

    def _are_columns(self, alike: dict[str, Any]) -> bool:
        """Whether like objects are a table's columns, as pandas saves them, and not its rows."""
        first, *rest = alike.values()
        if not all(own.keys() == first.keys() and is_flat(own.values()) for own in alike.values()):
            return False
        if len(first) < 2 or any(is_time(key, self.reader) for key in alike):
            return False
        kinds = [{type(v) is str for v in own.values() if v is not None} for own in (first, *rest)]
        if any(len(own) > 1 for own in kinds):
            return False
        return (
            len(set().union(*kinds)) > 1
            or all(key.isdigit() or is_time(key, self.reader) for key in first)
            or all(map(is_name, first))
            and not any(map(is_name, alike))
            or len(set(map(self.reader.header, alike))) > 1
            and not any(map(is_name, alike))
        )

    def _names_and_values(self, node: Sequence[Any]) -> list[tuple[str, str]] | None:
        """Each entry's name and the key of its value, if the entries are unlike properties."""
        named = []
        for entry in node:
            if type(entry) is not dict:
                return None
            keys = [key for key in entry if key not in UNIT_KEYS and key != "id"]
            if len(keys) != 2:
                return None
            name, key = sorted(keys, key=lambda k: k.lower() in VALUE_KEYS or _is_array(entry[k]))
            if (
                not isinstance(entry[name], str)
                or name in CURRENCY_KEYS
                or not (
                    self._names_and_values(entry[key])
                    if _is_array(entry[key])
                    else key.lower() in VALUE_KEYS
                )
            ):
                return None
            named.append((entry[name].strip(), key))
        # Plain numbers of one kind are a series, over which a text may sum or compare.
        cells = (entry[key] for entry, (_, key) in zip(node, named, strict=True))
        units = {str(entry.get(key)) for entry in node for key in UNIT_KEYS if key in entry}
        series = len(units) < 2 and all(cell is None or is_number(cell) for cell in cells)
        dated = named and is_time(named[0][0], self.reader)
        return None if len(node) > 1 and (series or dated) else named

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


def _like_objects(node: dict[str, Any]) -> list[dict[str, Any]]:
    """The groups of values that are objects of one form. A units object is none of them."""
    objects = {
        key: child
        for key, child in node.items()
        if type(child) is dict and child and UNIT_KEYS.isdisjoint(words(key)[-1:])
    }
    groups: dict[frozenset[tuple[str, bool]], dict[str, Any]] = defaultdict(dict)
    for key, child in objects.items():
        if not child.keys() & VALUE_KEYS or is_name(key):
            groups[frozenset((k, type(v) is dict) for k, v in child.items())][key] = child
    usual = max(groups, key=lambda form: len(groups[form]), default=frozenset())
    near = {form for form in groups if 2 * len(usual & form) > len(usual | form)}
    keys = {key for form in near for key in groups[form]}
    found = [{key: objects[key] for key in objects if key in keys}]
    found += [group for form, group in groups.items() if form not in near]
    return [group for group in found if len(group) > 1]


def _labels(node: dict[str, Any], headers: Path, pointer: str) -> Iterator[tuple[Path, str, Any]]:
    for key, child in node.items():
        if isinstance(child, str):
            yield (*headers, key), pointer + step(key), child
        elif isinstance(child, dict):
            yield from _labels(child, (*headers, key), pointer + step(key))


def _triples(
    node: Sequence[Any], pointer: str, reader: Reader
) -> list[tuple[tuple[str, Any], ...]] | None:
    """Subject, predicate and object, each with its pointer, if the array holds triples."""
    triples = []
    for at, item in enumerate(node):
        place = f"{pointer}/{at}"
        if isinstance(item, dict) and set(item) in _TRIPLE_KEYS:
            keys = "subject", "predicate" if "predicate" in item else "property", "object"
            triples.append(tuple((place + step(key), item[key]) for key in keys))
        elif isinstance(item, str) and item.count(" | ") == 2:
            triples.append(tuple((place, part) for part in item.split(" | ")))
        elif _is_array(item) and len(item) == 3 and is_flat(item) and item[0] and item[1]:
            if not isinstance(reader.cell(item[1]), str):
                return None
            triples.append(tuple((f"{place}/{part}", item[part]) for part in range(3)))
        else:
            return None
    if len(triples) > 1 and _is_array(node[0]):  # a header's first cell does not recur
        recurs = any(node[0][0] in (item[0], item[2]) for item in node[1:] if _is_array(item))
        linked = any(node[0][2] == item[0] for item in node[1:] if _is_array(item))
        return triples if recurs or linked else None
    return triples


def _parallel_arrays(node: dict[str, Any]) -> list[str]:
    """The keys of arrays of one length, with numbers among them, which are a table's columns."""
    arrays = {key: child for key, child in node.items() if _is_array(child) and is_flat(child)}
    sizes = [len(child) for child in arrays.values() if any(map(is_number, child))]
    size = max(sizes, default=0)
    columns = [key for key, child in arrays.items() if len(child) == size]
    return columns if size > 1 and len(columns) > 1 else []


def _is_array(node: Any) -> bool:
    return type(node) is list


def _is_table(node: Sequence[Any]) -> bool:
    return len(node) > 1 and all(type(item) is dict for item in node)
