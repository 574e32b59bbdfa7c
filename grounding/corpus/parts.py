"""Finds neighbouring columns that add up to another, as four quarters do to a year."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from grounding.corpus.document import Document, Row
from grounding.corpus.schema import Column, Table
from grounding.corpus.values import cell_reader

_PARTS = range(12, 2, -1)  # longest first; two parts have no subtotal
_ROWS, _FEWEST_ROWS = 120, 6
_MOST = 0.8  # of rows add up: a game can go to overtime
_PROBES, _PROBE_ROWS = 6, 3


def with_parts(table: Table, documents: Sequence[Document]) -> Table:
    """The table with `adds_to` filled in."""
    rows = [row for document in documents for row in document.tables.get(table.name, ())]
    rows = rows[:: 1 + len(rows) // _ROWS]
    columns = list(table.columns)
    if len(rows) >= _FEWEST_ROWS:
        for parts, whole in _sums(np.array([_numbers(column, rows) for column in columns])):
            if not any(columns[part].adds_to for part in parts):
                for part in parts:
                    columns[part] = replace(columns[part], adds_to=columns[whole].name)
    return replace(table, columns=tuple(columns))


def _numbers(column: Column, rows: Sequence[Row]) -> list[float]:
    if column.kind != "number":
        return [np.nan] * len(rows)
    read = cell_reader(column)
    cells = (read(row[column.name]) if column.name in row else () for row in rows)
    return [cell[0] if cell and isinstance(cell[0], float) else np.nan for cell in cells]


def _sums(values: np.ndarray) -> Iterator[tuple[range, int]]:
    """(parts, whole) among [column, row] values. A few rows suggest a whole, and all confirm it."""
    usable = (np.nan_to_num(values) != 0).mean(1) >= 0.5
    wholes = {key: at for at in np.flatnonzero(usable).tolist() for key in _probes(values[at])}
    for size in _PARTS:
        for first in range(len(values) - size + 1):
            if usable[first : first + size].all():
                parts, total = range(first, first + size), values[first : first + size].sum(0)
                for whole in sorted({wholes[key] for key in _probes(total) if key in wholes}):
                    if whole not in parts and np.isclose(total, values[whole]).mean() >= _MOST:
                        yield parts, whole


def _probes(column: np.ndarray) -> list[tuple[float, ...]]:
    """Keys made of a few rows each, so that columns need not be compared pair by pair."""
    first = column[: _PROBES * _PROBE_ROWS].round(6).tolist()
    return [(at, *first[at : at + _PROBE_ROWS]) for at in range(0, len(first), _PROBE_ROWS)]
