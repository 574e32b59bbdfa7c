"""The forms that a table takes in objects and arrays."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import Any

from grounding.corpus.pointers import step
from grounding.corpus.shapes.frame import Path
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
from grounding.values import Quantity, Reader

SHORTEST_SERIES = 3

_MOST_KEYS, _LEAST_FILL = 64, 1 / 8  # of rows whose keys are headers
_AXES = ("labels", "categories", "columns", "x")
_TRIPLE_KEYS = ({"subject", "predicate", "object"}, {"subject", "property", "object"})


def parallel_arrays(node: dict[str, Any]) -> list[str]:
    """The keys of arrays of one length that are a table's columns. Two lists of words are not."""
    arrays = {key: child for key, child in node.items() if type(child) is list and is_flat(child)}
    sizes = [
        len(child)
        for key, child in arrays.items()
        if any(map(is_number, child)) or key in VALUE_KEYS or len(arrays) == len(node)
    ]
    size = max(sizes, default=0)
    columns = [key for key, child in arrays.items() if len(child) == size]
    return columns if size > 1 and len(columns) > 1 else []


def series_labels(node: dict[str, Any], reader: Reader) -> dict[int, Path]:
    """By their number: the labels that an object gives to the series inside it, as a chart does."""
    found = {}
    for key, own in node.items():
        if type(own) is list and len(own) > 1 and is_flat(own) and len(set(own)) == len(own):
            counted = own == list(range(1, len(own) + 1))
            if counted or key.lower() in _AXES or all(is_time(label, reader) for label in own):
                found[len(own)] = tuple(map(str, own))
    return found


def sparse_objects(rows: Sequence[Any], path: Path) -> dict[Path, set[str]]:
    """Where the rows' objects have keys of their own, which are cells: the keys that they share."""
    objects = [row for row in rows if type(row) is dict]
    uses, found = Counter(chain.from_iterable(objects)), {}
    each = 2 < len(uses) == uses.total() == len(objects) and all(map(is_name, uses))
    if each or len(uses) > _MOST_KEYS and uses.total() < _LEAST_FILL * len(uses) * len(objects):
        found[path] = {
            key for key, count in uses.items() if count > max(_LEAST_FILL * len(objects), 1)
        }
    inner = defaultdict(list)
    for row in objects:
        for key, child in row.items() if dict in map(type, row.values()) else ():
            inner[key].append(child)
    for key, children in inner.items():
        found |= sparse_objects(children, (*path, key))
    return found


def like_objects(node: dict[str, Any]) -> list[dict[str, Any]]:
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


def counts_by_name(node: dict[str, Any], path: Path, reader: Reader) -> bool:
    """Whether the keys name rows, and the values are amounts of one kind."""
    values = [value for value in map(reader.cell, node.values()) if value is not None]
    if len(values) < 2 or not all(isinstance(value, Quantity) for value in values):
        return False
    if all(is_time(key, reader) for key in node):
        return True
    named = all(map(is_name, node))
    if not named and (not path or len(node) < SHORTEST_SERIES):
        return False
    terms = {reader.title(key) if named else reader.header(key) for key in node}
    units = {getattr(value, "unit", None) for value in values}
    return len(terms) == len(units) == 1 and not any(identifies([key]) for key in node)


def are_columns(alike: dict[str, Any], reader: Reader) -> bool:
    """Whether like objects are a table's columns, as pandas saves them, and not its rows."""
    first, *rest = alike.values()
    if not all(own.keys() == first.keys() and is_flat(own.values()) for own in alike.values()):
        return False
    if len(first) < 2 or any(is_time(key, reader) for key in alike):
        return False
    kinds = [{type(v) is str for v in own.values() if v is not None} for own in (first, *rest)]
    if any(len(own) > 1 for own in kinds):
        return False
    return (
        len(set().union(*kinds)) > 1
        or all(key.isdigit() or is_time(key, reader) for key in first)
        or all(map(is_name, first))
        and not any(map(is_name, alike))
        or len(set(map(reader.header, alike))) > 1
        and not any(map(is_name, alike))
    )


def names_and_values(node: Sequence[Any], reader: Reader) -> list[tuple[str, str]] | None:
    """Each entry's name and the key of its value, if the entries are unlike properties."""
    named = []
    for entry in node:
        if type(entry) is not dict:
            return None
        keys = [key for key in entry if key not in UNIT_KEYS and key != "id"]
        if len(keys) != 2:
            return None
        name, key = sorted(keys, key=lambda k: k.lower() in VALUE_KEYS or type(entry[k]) is list)
        if (
            not isinstance(entry[name], str)
            or name in CURRENCY_KEYS
            or not (
                names_and_values(entry[key], reader)
                if type(entry[key]) is list
                else key.lower() in VALUE_KEYS
            )
        ):
            return None
        named.append((entry[name].strip(), key))
    # Plain numbers of one kind are a series, over which a text may sum or compare.
    cells = (entry[key] for entry, (_, key) in zip(node, named, strict=True))
    units = {str(entry.get(key)) for entry in node for key in UNIT_KEYS if key in entry}
    series = len(units) < 2 and all(cell is None or is_number(cell) for cell in cells)
    dated = named and is_time(named[0][0], reader)
    return None if len(node) > 1 and (series or dated) else named


def triples_in(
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
        elif type(item) is list and len(item) == 3 and is_flat(item) and item[0] and item[1]:
            if not isinstance(reader.cell(item[1]), str):
                return None
            triples.append(tuple((f"{place}/{part}", item[part]) for part in range(3)))
        else:
            return None
    if len(triples) > 1 and type(node[0]) is list:  # a header's first cell does not recur
        recurs = any(node[0][0] in (item[0], item[2]) for item in node[1:] if type(item) is list)
        linked = any(node[0][2] == item[0] for item in node[1:] if type(item) is list)
        return triples if recurs or linked else None
    return triples
