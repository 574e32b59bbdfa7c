"""Writing cells as the query that gives them."""

import json
import keyword
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, groupby, islice, pairwise, product, zip_longest
from typing import Any

from grounding.corpus.pointers import keys_of
from grounding.errors import GroundingError
from grounding.queries.execution import execute
from grounding.queries.navigation import ABSENT, ALL, Cell, Key, children, opened

_EACH = slice(None, None, 1)  # all of an object, which unlike all of a list must be written
_MOST_LISTED = 12  # keys or positions that are still easier to read than a rule for them
_MOST_TRIED = 64
_CACHED = 1 << 14  # the documents of a corpus have their cells in the same places
_keys_of = lru_cache(_CACHED)(keys_of)


def path(pointer: str, data: Any) -> str:
    """The query for one cell: `rows[2].cost`, `d[3, 2]`, `d["a key"]`."""
    keys: tuple[Any, ...] = tuple(_trail(pointer, data)[0])
    return _cell_written(keys)


def paths(pointers: Sequence[str], data: Any) -> str:
    """The plainest query for exactly these cells, in this order: `rows.cost`, `d[1:5, 2]`."""
    if len(pointers) == 1:
        return path(pointers[0], data)
    steps = [pointer.split("/") for pointer in pointers]
    if pointers and (whole := _pattern(pointers, steps, data)):
        return whole
    parts = []
    for run in _runs(steps):
        found = _pattern(pointers[run], steps[run], data) if run.stop - run.start > 2 else None
        parts += [found] if found else [path(pointer, data) for pointer in pointers[run]]
    return f"[{', '.join(parts)}]"


def literal(value: Any) -> str:
    """A string, a number, a truth value or None, as a query writes it."""
    if not isinstance(value, str):
        return repr(value)
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace").decode()


def _trail(pointer: str, data: Any) -> tuple[list[Key], list[Any]]:
    """A pointer's keys and positions, and the values that it passes, from the data to the cell."""
    keys: list[Key] = []
    passed = [data]
    for name in _keys_of(pointer):
        if type(holder := passed[-1]) is str:
            passed[-1] = holder = opened(holder)
        try:
            key: Any = int(name) if isinstance(holder, list) else name
            passed.append(holder[key])
        except (LookupError, TypeError, ValueError):
            raise GroundingError(f"the data has no cell {pointer}") from None
        keys.append(key)
    return keys, passed


def _pattern(pointers: Sequence[str], steps: list[list[str]], data: Any) -> str | None:
    """One path that gives all the cells, if there is one."""
    if len(set(map(len, steps))) > 1:
        return None
    keys, passed = _trail(pointers[0], data)
    levels = [list(dict.fromkeys(level)) for level in zip(*steps, strict=True)][1:]
    options = [
        _ways(keys_of("/" + "/".join(names)), holder) if names[1:] else [key]
        for key, holder, names in zip(keys, passed, levels, strict=False)
    ]
    for tried in islice(product(*options), _MOST_TRIED):
        listed = max((len(key) for key in tried if isinstance(key, list)), default=0)
        if listed > _MOST_LISTED and (filled := _filled(pointers, options, data)):
            return filled
        if _are(pointers, _reached(("", data), tried)):
            return _written(tried)
    return _filled(pointers, options, data) if len(pointers) > _MOST_LISTED else None


def _filled(pointers: Sequence[str], options: list[list[Key]], data: Any) -> str | None:
    """A whole column or a run of it, less its empty cells."""
    runs = ([key for key in ways if not isinstance(key, list)] for ways in options)
    for tried in islice(product(*runs), _MOST_TRIED):
        if _are(pointers, (c for c in _reached(("", data), tried) if c[1] not in (None, ""))):
            column = _written(tried)
            query = f"{column}[{column} != None]"
            return query if execute(query, data).cells == list(pointers) else None
    return None


def _ways(names: list[str], holder: Any) -> list[Key]:
    """What may pick these keys of a list or an object, the plainest first."""
    if isinstance(holder, dict):
        order = {name: at for at, name in enumerate(holder)} if names[_MOST_LISTED:] else {}
        places = [order[name] for name in names if name in order]
        return [_EACH, *_slices(places), list(names)]
    if not all(map(str.isdecimal, names)):
        return []
    places = list(map(int, names))
    return [ALL, *_slices(places), list(places)]


def _slices(places: list[int]) -> list[Key]:
    """The slices that may reach from the first place to the last."""
    if len(places) < 2:
        return []
    way = 1 if places[-1] > places[0] else -1
    stop = places[-1] + way if places[-1] + way >= 0 else None
    strides = [way, places[1] - places[0]] if len(places) > 3 else [1] * (way == 1)
    return [slice(places[0], stop, None if n == 1 else n) for n in dict.fromkeys(strides) if n]


def _reached(cell: Cell, keys: Sequence[Key]) -> Iterator[Cell]:
    """The cells of a path one by one, so that a wrong guess costs little."""
    found: Iterator[Cell] = iter([cell])
    for key in keys:
        found = _below(found, key)
    return (cell for cell in found if cell[1] is not ABSENT)


def _below(cells: Iterator[Cell], key: Key) -> Iterator[Cell]:
    return chain.from_iterable(children(*cell, key) for cell in cells)


def _are(pointers: Sequence[str], cells: Iterator[Cell]) -> bool:
    return all(a == b for a, b in zip_longest(pointers, (pointer for pointer, _ in cells)))


def _runs(steps: list[list[str]]) -> Iterator[slice]:
    """Stretches of pointers that differ in one step, and the same one."""
    start, moving = 0, None
    for at, (a, b) in enumerate(pairwise(steps), 1):
        changed = [level for level, (x, y) in enumerate(zip_longest(a, b)) if x != y]
        if len(changed) == 1 and len(a) == len(b) and moving in (None, changed):
            moving = changed
        else:
            yield slice(start, at)
            start, moving = at, None
    yield slice(start, len(steps))


@lru_cache(_CACHED)
def _cell_written(keys: Sequence[Key]) -> str:
    return _written(keys)


def _written(keys: Sequence[Key]) -> str:
    # After a selection, a position on its own would count the selection. So it joins one bracket.
    several = next((at for at, k in enumerate(keys) if isinstance(k, slice | list)), len(keys))
    counted = [at for at, key in enumerate(keys) if at > several and _counts(key)]
    joined = range(several, counted[-1] + 1) if counted else ()

    def bracketed(at: int) -> bool:
        return (
            at in joined or _counts(keys[at]) or at == several == len(keys) - 1 and keys[at] == ALL
        )

    text = "d"
    for together, group in groupby(range(len(keys)), bracketed):
        if together:
            text += f"[{', '.join(_index(keys[at]) for at in group)}]"
            continue
        for at in group:
            implied = keys[at] == ALL and at + 1 < len(keys) and isinstance(keys[at + 1], str)
            text += "" if implied else _step(keys[at])
    bare = keys and isinstance(keys[0], str) and keys[0] != "d" and text.startswith("d.")
    return text[2:] if bare else text


def _counts(key: Key) -> bool:
    """Whether a key picks by position, and not simply all."""
    if isinstance(key, list):
        return isinstance(key[0], int)
    return not isinstance(key, str) and key not in (ALL, _EACH)


def _step(key: Key) -> str:
    if key in (ALL, _EACH):
        return ".each"
    plain = isinstance(key, str) and key.isidentifier() and not keyword.iskeyword(key)
    # Python reads a name in its normal form, in which `µg` has another first letter.
    if plain and key != "each" and unicodedata.is_normalized("NFKC", str(key)):
        return f".{key}"
    return f"[{_index(key)}]"


def _index(key: Key) -> str:
    if isinstance(key, list):
        return f"[{', '.join(map(literal, key))}]"
    if not isinstance(key, slice):
        return literal(key)
    parts = key.start, key.stop, *([] if key.step in (None, 1) else [key.step])
    return ":".join("" if part is None else str(part) for part in parts)
