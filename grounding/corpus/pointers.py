"""JSON Pointers (RFC 6901), by which outputs name the cells of a document's data."""

import json
import re
from collections.abc import Collection, Iterator
from typing import Any

from grounding.corpus.data import plain

_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*(?:[\[{"]|[^\[\],]+,))')  # `[3]` is a citation mark


def step(key: str | int) -> str:
    """The part of a pointer that leads to a key of an object, or a position in an array."""
    return "/" + str(key).replace("~", "~0").replace("/", "~1")


def keys_of(pointer: str) -> list[str]:
    """The keys and positions that a pointer passes."""
    return [part.replace("~1", "/").replace("~0", "~") for part in pointer.split("/")[1:]]


def ancestors(pointer: str) -> Iterator[str]:
    """The pointers of what holds a value, innermost first."""
    while pointer:
        yield (pointer := pointer.rpartition("/")[0])


def opened(value: Any) -> Any:
    """The object or array that a string holds as JSON, as a tool's message does; else the value."""
    if type(value) is str and _JSON.match(value):
        try:
            return plain(json.loads(value))
        except (ValueError, RecursionError):
            pass
    return value


def resolve(data: Any, pointer: str) -> Any:
    """The value that a pointer names. It may go on into a string of JSON."""
    for key in keys_of(pointer):
        data = opened(data)
        data = data[int(key)] if isinstance(data, list) else data[key]
    return data


def leaves(data: Any, skip: Collection[str] = (), pointer: str = "") -> Iterator[tuple[str, Any]]:
    """Every filled cell with its pointer, but for those at or below a pointer in `skip`."""
    if pointer in skip or data is None:
        return
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from leaves(value, skip, pointer + step(key))
    else:
        yield pointer, data


def without(data: Any, pointers: Collection[str]) -> Any:
    """A copy of the data less some values. An array keeps a null, so other pointers still hold."""
    return _pruned(data, [keys_of(pointer) for pointer in pointers])


def _pruned(data: Any, paths: list[list[str]]) -> Any:
    if paths and (inner := opened(data)) is not data:
        return json.dumps(_pruned(inner, paths), ensure_ascii=False)
    if not paths or not isinstance(data, dict | list):
        return data
    below: dict[str, list[list[str]]] = {}
    for key, *rest in paths:
        below.setdefault(key, []).append(rest)
    gone = {key for key, rests in below.items() if [] in rests}
    if isinstance(data, dict):
        return {k: _pruned(v, below.get(k, [])) for k, v in data.items() if k not in gone}
    return [
        None if str(at) in gone else _pruned(value, below.get(str(at), []))
        for at, value in enumerate(data)
    ]
