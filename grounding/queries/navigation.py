"""One step of a path, from a value to those within it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from grounding.corpus import pointers
from grounding.corpus.pointers import step

Key = str | int | slice | list[str | int]
Cell = tuple[str, Any]  # a JSON Pointer, and the value there

ALL = slice(None)
ABSENT: Any = object()  # holds the place of a row that lacks a key, so that columns stay in step
_opened = lru_cache(16)(pointers.opened)


def opened(value: Any) -> Any:
    """The array or object that a string holds as JSON; any other value as it is."""
    return _opened(value) if type(value) is str and value[-1:] in "]}\n " else value


def children(pointer: str, value: Any, key: Key) -> Iterator[Cell]:
    """What a key picks. A name picks from every element of a list; a position counts keys too."""
    value = opened(value)
    if isinstance(key, list):
        for one in key:
            yield from children(pointer, value, one)
    elif not isinstance(value, dict | list):
        yield pointer, ABSENT
    elif isinstance(key, str) and isinstance(value, dict):
        yield pointer + step(key), value.get(key, ABSENT)
    elif isinstance(key, str):
        last = step(key)
        for at, row in enumerate(map(opened, value)):
            yield f"{pointer}/{at}{last}", row.get(key, ABSENT) if type(row) is dict else ABSENT
    else:
        names: Sequence[Any] = list(value) if isinstance(value, dict) else range(len(value))
        if isinstance(key, int) and not -len(names) <= key < len(names):
            yield pointer, ABSENT
            return
        for name in names[key] if isinstance(key, slice) else [names[key]]:
            yield pointer + step(name), value[name]


def picks_many(value: Any, key: Key) -> bool:
    """Whether the key gives a selection, however few it holds."""
    return isinstance(key, slice | list) or isinstance(key, str) and isinstance(opened(value), list)
