"""From whatever a program holds its data in to the plain values of JSON."""

import math
import re
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Set, ValuesView
from dataclasses import fields, is_dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from itertools import islice
from numbers import Integral, Real
from typing import Any

from grounding.corpus import limits
from grounding.corpus.frames import frame_rows, is_arrow, series_data

_SCALARS = frozenset({str, int, bool, type(None)})
_SURROGATE = re.compile("[\ud800-\udfff]")
_MICROSECONDS = {"days": 86_400 * 10**6, "min": 60 * 10**6, "s": 10**6, "ms": 1000, "µs": 1}


def encodable(text: str) -> str:
    """The text with `�` for each lone surrogate, such as half an emoji, which no file can hold."""
    return _SURROGATE.sub("\ufffd", text) if has_surrogate([text]) else text


def has_surrogate(texts: Iterable[str]) -> bool:
    """Whether `encodable` would change any of them."""
    joined = "".join(texts)
    return not joined.isascii() and bool(_SURROGATE.search(joined))


def plain(data: Any) -> Any:
    """The data as JSON holds it, within the limits. What is plain already is not copied.

    A frame is a list of objects, a date its ISO form, a duration such as `90 min`, and NaN is null.
    """
    cells = 0

    def walk(value: Any, depth: int) -> Any:
        nonlocal cells
        if type(value) not in (dict, list):
            value = _converted(value)
            if type(value) not in (dict, list):
                return encodable(value) if type(value) is str else value
        limits.at_most(depth, limits.DEPTH, "levels of nesting", "flatten the data")
        named = type(value) is dict
        inner = value.values() if named else value
        cells += len(inner)
        limits.at_most(cells, limits.CELLS, "values", "split the data over several documents")
        kinds = set(map(type, inner))
        rekeyed = named and (not set(map(type, value)) <= {str} or has_surrogate(value))
        keys = list(map(_key, value)) if rekeyed else None
        broken = str in kinds and has_surrogate([v for v in inner if type(v) is str])
        kept = _SCALARS - {str} if broken else _SCALARS
        if kinds <= kept and keys is None:
            return value
        made = [v if type(v) in kept else walk(v, depth + 1) for v in inner]
        if keys is None and all(a is b for a, b in zip(made, inner, strict=True)):
            return value
        return dict(zip(keys or value, made, strict=True)) if named else made

    return walk(data, 1)


def _named_cells(names: list[str], cells: Any) -> dict[str, Any]:
    """A query's row. A join may give two columns one name: the second is then `name 2`."""
    row, seen = {}, Counter[str]()
    for name, cell in zip(names, cells, strict=True):
        seen[name] += 1
        row[f"{name} {seen[name]}" if name in row else name] = cell
    return row


def _key(key: Any) -> str:
    """A key as a string. The stacked headers of a frame are tuples."""
    parts = key if isinstance(key, tuple) else [key]
    return encodable(" ".join(str(_converted(part)) for part in parts).strip())


def _converted(value: Any) -> Any:
    """A value of another type as the nearest that JSON has. Its parts are left as they are."""
    if type(value) is float:
        return value if math.isfinite(value) else None
    if type(value) in _SCALARS:
        return value
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, Mapping):
        return dict(value)
    if is_arrow(value, "RecordBatchReader"):  # an iterator, but not of rows
        return frame_rows(value)
    if isinstance(value, list | tuple | range | Iterator | ValuesView):
        return (
            value._asdict() if hasattr(value, "_asdict") else list(islice(value, limits.CELLS + 1))
        )
    if hasattr(type(value), "_asdict"):  # a row of SQLAlchemy
        return dict(value._asdict())
    if isinstance(value, sqlite3.Row):
        return _named_cells(value.keys(), value)
    if is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    if hasattr(type(value), "model_dump"):  # pydantic
        return value.model_dump()
    if isinstance(value, Enum):
        return _converted(value.value)
    if isinstance(value, Set):
        return sorted(value, key=str)
    if isinstance(value, date | time):
        return _iso(value)
    if isinstance(value, timedelta):
        return duration_text(value)
    kind = getattr(getattr(value, "dtype", None), "kind", None)
    if hasattr(value, "to_dict") and getattr(value, "ndim", 0) == 1:  # a pandas Series
        return series_data(value)
    if kind in ("M", "m") and not hasattr(value, "to_list"):  # numpy would count nanoseconds
        return _converted(value.astype(f"{kind}8[us]").tolist())
    if kind == "f" and not value.ndim:  # the shortest digits: 0.1 in float32 stays 0.1
        return _converted(float(str(value)))
    if listed := getattr(value, "tolist", None) or getattr(value, "to_list", None):
        return _converted(listed())
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real | Decimal):
        return _converted(float(value))
    if (rows := frame_rows(value)) is not None:
        return rows
    return None if str(value) in ("<NA>", "NaT") else str(value)


def _iso(moment: date | time) -> str | None:
    if moment != moment:  # pandas' NaT
        return None
    if not isinstance(moment, datetime):
        return moment.isoformat()
    written = datetime.isoformat(moment)  # pandas' own would give nanoseconds
    return written[:10] if moment.time() == time() else written


def duration_text(duration: timedelta) -> str:
    """A whole number of the largest unit that holds it, so that no decimal mark is in doubt.

    Hours are left out: `2 h` would pass for anything that rounds to it.
    """
    length = duration // timedelta(microseconds=1)
    units = (unit for unit, size in _MICROSECONDS.items() if length % size == 0)
    unit = next(units) if length else "min"
    return f"{length // _MICROSECONDS[unit]} {unit}"
