"""Walks nested data, and sorts its values into a record and tables."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from grounding.corpus.pointers import step
from grounding.corpus.shapes.frame import Frame, Path
from grounding.corpus.shapes.grid import grid_frames
from grounding.values import Quantity, Reader, Time

_VALUE_KEYS = ("value", "val", "values")
_UNIT_KEYS = ("unit", "units")
_TRIPLE_KEYS = ({"subject", "predicate", "object"}, {"subject", "property", "object"})
_SHORTEST_SERIES = 3

Inherited = list[tuple[Path, str, Any]]
"""The names and times of the rows around a nested table, which describe its rows too."""


def find_frames(data: Any, reader: Reader) -> list[Frame]:
    """The record, then every table. Each filled value lies in one of them."""
    walk = _Walk(reader)
    walk.visit(data, (), "", [])
    return [frame for frame in (walk.record, *walk.tables.values()) if frame.fields]


class _Walk:
    def __init__(self, reader: Reader) -> None:
        self.reader, self.record = reader, Frame((), rows=1)
        self.tables: dict[object, Frame] = {}
        # Objects with the keys of a keyed table, such as home and away, add columns to it.
        self.keyed: dict[frozenset[str], tuple[Frame, dict[str, int]]] = {}

    def visit(self, node: Any, path: Path, pointer: str, titles: list[str]) -> None:
        """Place a value that lies in no table's row."""
        if isinstance(node, Mapping):
            self._object(node, path, pointer, titles)
        elif not _is_array(node):
            if node is not None:
                self.record.add(path, 0, pointer, node)
        elif triples := _triples(node, pointer, self.reader):
            self._add_triples(triples, path)
        elif node and all(map(_is_array, node)) and all(map(_is_flat, node)):
            for frame in grid_frames(node, path, pointer, self.reader):
                frame.titles += titles
                self.tables[len(self.tables)] = frame
        elif named := self._names_and_values(node):
            for at, (name, key) in enumerate(named):
                unit = next((str(node[at][k]) for k in _UNIT_KEYS if node[at].get(k)), "")
                name = f"{name} ({unit})" if unit else name
                self.visit(node[at][key], (*path, name), f"{pointer}/{at}{step(key)}", titles)
        elif _is_table(node) or (len(node) >= _SHORTEST_SERIES and all(map(_is_number, node))):
            self._add_rows(node, path, pointer, titles, [])
        else:
            for at, item in enumerate(node):
                self.visit(item, path, f"{pointer}/{at}", titles)

    def _object(self, node: Mapping[str, Any], path: Path, pointer: str, titles: list[str]) -> None:
        if frozenset(node) not in self.keyed and self._is_keyed(node):
            frame = self._table(path, titles)
            rows = {key: frame.new_row() for key in node}
            self.keyed[frozenset(node)] = frame, rows
            for key, row in rows.items():
                frame.add((), row, pointer + step(key), key, key="key", section=True)
        if joined := self.keyed.get(frozenset(node)):
            frame, rows = joined
            for key, child in node.items():
                own = path if path != frame.path or not isinstance(child, Mapping) else ()
                self._fill(frame, rows[key], child, own, pointer + step(key), [])
            return
        titles = [child for child in node.values() if isinstance(child, str)] or titles
        columns = _parallel_arrays(node)
        for key, child in node.items():
            if key in columns:
                frame = self._table(path, titles)
                frame.rows = max(frame.rows, len(child))
                for row, cell in enumerate(child):
                    self._fill(frame, row, cell, (key,), f"{pointer}{step(key)}/{row}", [])
            else:
                self.visit(child, (*path, key), pointer + step(key), titles)

    def _is_keyed(self, node: Mapping[str, Any]) -> bool:
        """Whether the keys name rows: of like objects, or of numbers under times or names."""
        children = list(node.values())
        if len(children) > 1 and all(isinstance(child, Mapping) and child for child in children):
            keys = frozenset(children[0])
            forms = [{(k, isinstance(v, Mapping)) for k, v in child.items()} for child in children]
            alike = all(2 * len(forms[0] & form) > len(forms[0] | form) for form in forms)
            return alike and keys not in self.keyed and keys.isdisjoint(_VALUE_KEYS)
        return (
            len(children) >= _SHORTEST_SERIES
            and all(map(_is_number, children))
            and all(_is_time(self.reader.cell(key)) for key in node)
        )

    def _names_and_values(self, node: Sequence[Any]) -> list[tuple[str, str]] | None:
        """Each entry's name and the key of its value, if the entries are unlike properties."""
        named = []
        for entry in node:
            if not isinstance(entry, Mapping):
                return None
            keys = [key for key in entry if key not in (*_UNIT_KEYS, "id")]
            if len(keys) != 2:
                return None
            name, key = sorted(keys, key=lambda k: k.lower() in _VALUE_KEYS or _is_array(entry[k]))
            if not isinstance(entry[name], str) or not (
                self._names_and_values(entry[key])
                if _is_array(entry[key])
                else key.lower() in _VALUE_KEYS
            ):
                return None
            named.append((entry[name].strip(), key))
        # Plain numbers of one kind are a series, over which a text may sum or compare.
        cells = (entry[key] for entry, (_, key) in zip(node, named, strict=True))
        units = {str(entry.get(key)) for entry in node for key in _UNIT_KEYS if key in entry}
        series = len(units) < 2 and all(cell is None or _is_number(cell) for cell in cells)
        dated = named and _is_time(self.reader.cell(named[0][0]))
        return None if len(node) > 1 and (series or dated) else named

    def _table(self, path: Path, titles: list[str]) -> Frame:
        return self.tables.setdefault(path, Frame(path, titles=titles))

    def _add_rows(
        self, node: Sequence[Any], path: Path, pointer: str, titles: list[str], around: Inherited
    ) -> None:
        frame = self._table(path, titles)
        for at, item in enumerate(node):
            row = frame.new_row()
            for headers, place, cell in around:
                frame.add(headers, row, place, cell, key=("around", headers))
            self._fill(frame, row, item, (), f"{pointer}/{at}", around)

    def _fill(
        self, frame: Frame, row: int, node: Any, headers: Path, pointer: str, around: Inherited
    ) -> None:
        """Put a value in a row. An array of several objects in it is a table of its own."""
        if isinstance(node, Mapping):
            if any(map(_is_array, node.values())):
                around = [*around, *_labels(node, (*frame.path[-1:], *headers), pointer)]
            for key, child in node.items():
                self._fill(frame, row, child, (*headers, key), pointer + step(key), around)
        elif not _is_array(node):
            if node is not None:
                frame.add(headers, row, pointer, node)
        elif _is_table(node) or (node and (*frame.path, *headers) in self.tables and headers):
            self._add_rows(node, (*frame.path, *headers), pointer, frame.titles, around)
        else:
            for at, item in enumerate(node):
                self._fill(frame, row, item, headers, f"{pointer}/{at}", around)

    def _add_triples(self, triples: list[tuple[tuple[str, Any], ...]], path: Path) -> None:
        frame, rows = self._table(path, []), dict[str, int]()
        for (named_at, subject), (_, predicate), (pointer, value) in triples:
            if str(subject) not in rows:
                rows[str(subject)] = frame.new_row()
                frame.add((), rows[str(subject)], named_at, subject, key="key", section=True)
            frame.add((str(predicate),), rows[str(subject)], pointer, value)


def _labels(
    node: Mapping[str, Any], headers: Path, pointer: str
) -> Iterator[tuple[Path, str, Any]]:
    for key, child in node.items():
        if isinstance(child, str):
            yield (*headers, key), pointer + step(key), child
        elif isinstance(child, Mapping):
            yield from _labels(child, (*headers, key), pointer + step(key))


def _triples(
    node: Sequence[Any], pointer: str, reader: Reader
) -> list[tuple[tuple[str, Any], ...]] | None:
    """Subject, predicate and object, each with its pointer, if the array holds triples."""
    triples = []
    for at, item in enumerate(node):
        place = f"{pointer}/{at}"
        if isinstance(item, Mapping) and set(item) in _TRIPLE_KEYS:
            keys = "subject", "predicate" if "predicate" in item else "property", "object"
            triples.append(tuple((place + step(key), item[key]) for key in keys))
        elif isinstance(item, str) and item.count(" | ") == 2:
            triples.append(tuple((place, part) for part in item.split(" | ")))
        elif _is_array(item) and len(item) == 3 and _is_flat(item) and item[0] and item[1]:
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


def _parallel_arrays(node: Mapping[str, Any]) -> set[str]:
    """The keys of arrays of one length, with numbers among them, which are a table's columns."""
    arrays = {key: child for key, child in node.items() if _is_array(child) and _is_flat(child)}
    sizes = [len(child) for child in arrays.values() if any(map(_is_number, child))]
    size = max(sizes, default=0)
    columns = {key for key, child in arrays.items() if len(child) == size}
    return columns if size > 1 and len(columns) > 1 else set()


def _is_array(node: Any) -> bool:
    return isinstance(node, list | tuple)


def _is_flat(node: Sequence[Any]) -> bool:
    return not any(isinstance(item, list | tuple | Mapping) for item in node)


def _is_table(node: Sequence[Any]) -> bool:
    return len(node) > 1 and all(isinstance(item, Mapping) for item in node)


def _is_number(node: Any) -> bool:
    return isinstance(node, int | float) and not isinstance(node, bool)


def _is_time(value: object) -> bool:
    return isinstance(value, Time) or (isinstance(value, Quantity) and bool(value.year))
