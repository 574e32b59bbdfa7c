"""From whatever a program holds its data in to the plain values of JSON."""

import math
import sqlite3
from collections import Counter
from collections.abc import Iterator, Mapping, Set, ValuesView
from dataclasses import fields, is_dataclass
from datetime import date, datetime, time
from decimal import Decimal
from enum import Enum
from itertools import islice
from numbers import Integral, Real
from typing import Any

from grounding.corpus import limits
from grounding.errors import GroundingError

_SCALARS = frozenset({str, int, bool, type(None)})


def plain(data: Any) -> Any:
    """The data as JSON holds it, within the limits. What is plain already is not copied.

    A frame is a list of objects, a date its ISO form, and NaN is null.
    """
    cells = 0

    def walk(value: Any, depth: int) -> Any:
        nonlocal cells
        if type(value) not in (dict, list):
            value = _converted(value)
            if type(value) not in (dict, list):
                return value
        limits.at_most(depth, limits.DEPTH, "levels of nesting", "flatten the data")
        named = type(value) is dict
        inner = value.values() if named else value
        cells += len(inner)
        limits.at_most(cells, limits.CELLS, "values", "split the data over several documents")
        kinds = set(map(type, inner))
        keys = list(map(_key, value)) if named and not set(map(type, value)) <= {str} else None
        if kinds <= _SCALARS and keys is None:
            return value
        made = [v if type(v) in _SCALARS else walk(v, depth + 1) for v in inner]
        if keys is None and all(a is b for a, b in zip(made, inner, strict=True)):
            return value
        return dict(zip(keys or value, made, strict=True)) if named else made

    return walk(data, 1)


def frame_rows(frame: Any, row_labels: bool = False) -> list[dict[Any, Any]] | None:
    """The rows of a pandas, polars or Arrow frame; None for anything else.

    An index is a column if it has a name or, with `row_labels`, does not just count the rows.
    Single precision goes by way of its digits, so that 0.1 does not become 0.10000000149.
    """
    if type(frame).__module__ == "builtins":
        return None
    import narwhals as nw

    if nw.dependencies.is_pandas_like_dataframe(frame):
        named = any(name is not None and name not in frame for name in frame.index.names)
        labels = frame.index.names == [None] and frame.index.dtype.kind not in "iu"
        frame = frame.reset_index() if named or labels and row_labels else frame
        _require_distinct(list(frame.columns))
        short = [name for name, kind in frame.dtypes.items() if kind == "float32"]
        frame = frame.astype(dict.fromkeys(short, str)).astype(dict.fromkeys(short, float))
        return frame.to_dict("records")  # narwhals would pass over a named index
    if nw.dependencies.is_pyarrow_table(frame):
        _require_distinct(frame.column_names)
    frame = nw.from_native(frame, pass_through=True)
    frame = frame.collect() if isinstance(frame, nw.LazyFrame) else frame
    if not isinstance(frame, nw.DataFrame):
        return None
    short = [name for name, kind in frame.schema.items() if kind == nw.Float32]
    widened = (nw.col(name).cast(nw.String).cast(nw.Float64) for name in short)
    return (frame.with_columns(widened) if short else frame).rows(named=True)


def _require_distinct(columns: list[Any]) -> None:
    if len(set(columns)) < len(columns):
        raise GroundingError("two columns of the frame have one name; rename one")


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
    return " ".join(str(_converted(part)) for part in parts).strip()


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
    kind = getattr(getattr(value, "dtype", None), "kind", None)
    if hasattr(value, "to_dict") and getattr(value, "ndim", 0) == 1:  # a row of a pandas frame
        return value.to_dict()
    if kind == "M":  # numpy would give nanoseconds as a count
        return _converted(value.astype("datetime64[us]").tolist())
    if kind == "f" and not value.ndim:  # the shortest digits: 0.1 in float32 stays 0.1
        return _converted(float(str(value)))
    if hasattr(value, "tolist") and kind != "m":
        return _converted(value.tolist())
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real | Decimal):
        return _converted(float(value))
    if (rows := frame_rows(value, row_labels=True)) is not None:
        return rows
    return None if str(value) in ("<NA>", "NaT") else str(value)


def _iso(moment: date | time) -> str | None:
    if moment != moment:  # pandas' NaT
        return None
    midnight = isinstance(moment, datetime) and moment.time() == time()
    return moment.isoformat()[:10] if midnight else moment.isoformat()
