"""The rows of pandas, polars and Arrow frames, with their index."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from numbers import Integral
from typing import Any

from grounding.errors import GroundingError

Rows = list[dict[Any, Any]]
Level = tuple[Any, Sequence[Any]]
"""A level of an index: its name or None, and its labels."""

_YEARS = range(1800, 2200)


def frame_rows(frame: Any) -> Rows | None:
    """The rows of a frame; None for anything else.

    Single precision goes by way of its digits, so that 0.1 does not become 0.10000000149.
    """
    if type(frame).__module__ == "builtins":
        return None
    import narwhals as nw

    if nw.dependencies.is_pandas_like_dataframe(frame):
        _require_distinct(list(frame.columns))
        short = [name for name, kind in frame.dtypes.items() if kind == "float32"]
        frame = frame.astype(dict.fromkeys(short, str)).astype(dict.fromkeys(short, float))
        rows, index = frame.to_dict("records") or [{} for _ in frame.index], frame.index
        levels = [(name, list(index.get_level_values(at))) for at, name in enumerate(index.names)]
        return _labelled(rows, levels, _index_columns(rows, levels))
    if is_arrow(frame, "RecordBatchReader"):
        frame = frame.read_all()
    if is_arrow(frame, "Table") or is_arrow(frame, "RecordBatch"):
        return list(arrow_rows([frame], len(frame)))
    frame = nw.from_native(frame, pass_through=True)
    if isinstance(frame, nw.LazyFrame):
        return frame_rows(frame.collect().to_native())
    return _widened_rows(frame) if isinstance(frame, nw.DataFrame) else None


def series_data(series: Any) -> Any:
    """A pandas Series as an object, or as rows if its labels repeat."""
    if series.index.is_unique:
        return series.to_dict()
    if series.index.names == [None]:
        series = series.rename_axis("index")
    return frame_rows(series.to_frame("value" if series.name is None else series.name))


def is_arrow(value: Any, kind: str) -> bool:
    """Whether the value is of this class of pyarrow, which need not be installed."""
    return isinstance(value, getattr(sys.modules.get("pyarrow"), kind, ()))


def arrow_rows(parts: Iterable[Any], size: int) -> Iterator[dict[Any, Any]]:
    """The `size` rows of Arrow tables or batches, with the index that pandas saved in them."""
    import narwhals as nw
    import pyarrow as pa

    columns, done = None, 0
    for part in filter(len, parts):
        _require_distinct(part.schema.names)
        saved = part.schema.pandas_metadata or {}
        names = {column.get("field_name"): column["name"] for column in saved.get("columns", ())}
        table = pa.table(part).cast(pa.schema(map(_in_microseconds, part.schema)), safe=False)
        rows, levels = _widened_rows(nw.from_native(table)), list[Level]()
        for level in saved.get("index_columns", ()):
            if isinstance(level, dict):  # evenly spaced labels are saved by their ends alone
                labels = range(level["start"], level["stop"], level["step"])
                if len(labels) == size:
                    levels.append((level["name"], labels[done : done + len(rows)]))
            elif level in table.column_names:
                levels.append((names.get(level), [row.pop(level) for row in rows]))
        columns = _index_columns(rows, levels) if columns is None else columns
        yield from _labelled(rows, levels, columns)
        done += len(rows)


def _in_microseconds(field: Any) -> Any:
    """An Arrow field without nanoseconds at any depth, as Python's times cannot hold them."""
    import pyarrow as pa

    kind = field.type
    if pa.types.is_struct(kind):
        kind = pa.struct(map(_in_microseconds, kind))
    elif pa.types.is_list(kind) or pa.types.is_large_list(kind):
        kind = pa.large_list(_in_microseconds(kind.value_field))
    elif pa.types.is_timestamp(kind) and kind.unit == "ns":
        kind = pa.timestamp("us", kind.tz)
    elif kind in (pa.duration("ns"), pa.time64("ns")):
        kind = pa.duration("us") if pa.types.is_duration(kind) else pa.time64("us")
    return field.with_type(kind)


def _widened_rows(frame: Any) -> Rows:
    import narwhals as nw

    short = [name for name, kind in frame.schema.items() if kind == nw.Float32]
    widened = (nw.col(name).cast(nw.String).cast(nw.Float64) for name in short)
    return (frame.with_columns(widened) if short else frame).rows(named=True)


def _index_columns(rows: Rows, levels: Sequence[Level]) -> dict[int, Any]:
    """A column's name for each level, unless it numbers the rows or repeats a column."""
    columns: dict[int, Any] = {}
    for at, (name, labels) in enumerate(levels if rows else ()):
        if name is None and len(levels) == 1 and _numbers_rows(labels):
            continue
        if name is None:
            name = "index" if len(levels) == 1 else f"level_{at}"
        if name in rows[0] and [str(row[name]) for row in rows] == list(map(str, labels)):
            continue
        names = (f"{name} {number}" if number > 1 else name for number in count(1))
        columns[at] = next(n for n in names if n not in rows[0] and n not in columns.values())
    return columns


def _numbers_rows(labels: Sequence[Any]) -> bool:
    """Sorting and filtering leave any whole numbers behind, but hardly years alone."""
    whole = all(isinstance(label, Integral) and not isinstance(label, bool) for label in labels)
    return whole and not all(int(label) in _YEARS for label in labels)


def _labelled(rows: Rows, levels: Sequence[Level], columns: dict[int, Any]) -> Rows:
    return [
        {name: levels[at][1][position] for at, name in columns.items()} | row
        for position, row in enumerate(rows)
    ]


def _require_distinct(columns: list[Any]) -> None:
    if len(set(columns)) < len(columns):
        raise GroundingError("two columns of the frame have one name; rename one")
