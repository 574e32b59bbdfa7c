"""Reading rows a column at a time, each distinct cell once."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from grounding.corpus.document import Document, Row
from grounding.corpus.schema import Column
from grounding.corpus.values import (
    Terms,
    Value,
    cell_items,
    cell_reader,
    column_reader,
    item_text,
    read_amount,
    read_quantity,
    read_time,
)
from grounding.values import Quantity, Time, Unit, reader
from grounding.values.units import dimension
from grounding.values.writing import write_between, write_figure

_CACHED = 1 << 12  # cells of each column
_TITLES, _UNITS = ("title", "caption"), ("unit", "units")


class Cell(NamedTuple):
    """All that is read from one cell."""

    values: tuple[Value, ...]
    terms: Terms | None  # of its first number
    times: tuple[Time | None, ...]  # by value, in a column of dates or times
    has_more: bool  # than one number


class ColumnReader:
    """Reads one column's cells."""

    def __init__(self, column: Column, language: str) -> None:
        self._column, self._language = column, language
        self._values = cell_reader(column, language)
        self._cached = lru_cache(_CACHED, typed=True)(self._read)

    def read(self, raw: Any) -> Cell:
        """One cell."""
        return self._cached(raw) if isinstance(raw, str | int | float) else self._read(raw)

    def distinct(self, raw: Sequence[Any]) -> tuple[list[Cell], np.ndarray]:
        """The distinct cells, and each one's place among them."""
        try:
            places: dict[Any, int] = defaultdict(count().__next__)
            place = np.fromiter(map(places.__getitem__, raw), np.int64, len(raw))
        except TypeError:  # a list cannot be a key
            return list(map(self.read, raw)), np.arange(len(raw))
        return list(map(self._cached, places)), place

    def written(self, raw: Any) -> list[str]:
        """A cell's entries as the user wrote them. A bare number is written as the locale does."""
        written = []
        items = cell_items(raw, self._column.separator)
        for item, value in zip(items, self.read(raw).values, strict=True):
            quantity = reader().cell(item) if isinstance(item, float) else None
            if isinstance(value, float) and isinstance(quantity, Quantity):
                written.append(write_figure(quantity, self._language, not quantity.may_be_year))
            else:  # a timestamp is shown as its date
                written.append(
                    str(value) if quantity and isinstance(value, date) else item_text(item)
                )
        return written

    def write(
        self, raw: Any, before: str, after: str, grouped: bool
    ) -> tuple[str, str, str] | None:
        """The cell's first number between a sentence's words, as `write_between` gives it."""
        column, own = self._column, column_reader(self._column, self._language)
        for item, cell in zip(cell_items(raw, column.separator), self.written(raw), strict=True):
            if held := read_quantity(item, own):
                values, terms = reader(self._language), Terms.of(column)
                if not isinstance(item, str) and _lacks_last_zero(held, terms):
                    held = replace(held, step=terms.step)
                return write_between(
                    before, cell, after, held, terms.unit, terms.scale, values, grouped
                )
        return None

    def _read(self, raw: Any) -> Cell:
        column, values = self._column, self._values(raw)
        terms: Terms | None = None
        times: tuple[Time | None, ...] = ()
        if column.kind == "number":
            items = cell_items(raw, column.separator)
            amounts = (read_amount(item, column, self._language) for item in items)
            terms = next((amount[1] for amount in amounts if amount), None)
        elif column.kind in ("date", "time"):
            own = column_reader(column, self._language)
            times = tuple(read_time(item, own) for item in cell_items(raw, column.separator))
        return Cell(values, terms, times, len(values) > (bool(values) and type(values[0]) is float))


def _lacks_last_zero(held: Quantity, terms: Terms) -> bool:
    """Whether it is 830.5 among prices such as £12.99: a float cannot keep the 0 of £830.50."""
    return dimension(terms.unit) == "money" and (held.step, terms.step) == (0.1, 0.01)


def rows_by_table(documents: Sequence[Document]) -> dict[str, list[Row]]:
    """Each table's rows in all the documents."""
    rows: dict[str, list[Row]] = defaultdict(list)
    for document in documents:
        for name, own in document.tables.items():
            rows[name].extend(own)
    return rows


def by_column(rows: Sequence[Row]) -> dict[str, tuple[np.ndarray, Sequence[Any]]]:
    """For each column, the rows that have it, in order, and their cells.

    Rows with the same columns are taken together, so the cost follows the cells that exist.
    """
    alike = defaultdict(list)
    for at, names in enumerate(map(tuple, rows)):
        alike[names].append(at)
    places: dict[str, list[np.ndarray]] = defaultdict(list)
    cells: dict[str, list[Any]] = defaultdict(list)
    for names, members in alike.items():
        own, columns = np.array(members), zip(*[rows[at].values() for at in members], strict=True)
        for name, column in zip(names, columns, strict=True):
            places[name].append(own)
            cells[name].extend(column)
    return {name: _in_order(parts, cells[name]) for name, parts in places.items()}


def _in_order(parts: list[np.ndarray], cells: list[Any]) -> tuple[np.ndarray, Sequence[Any]]:
    if len(parts) == 1:
        return parts[0], cells
    rows = np.concatenate(parts)
    order = rows.argsort()
    return rows[order], list(map(cells.__getitem__, order.tolist()))


def title_terms(document: Document, language: str) -> tuple[Unit | None, float]:
    """The unit and the scale that a document's title gives to all its numbers."""
    data = document.data if isinstance(document.data, Mapping) else {}
    for key in (*_UNITS, *_TITLES):
        text = data.get(key)
        if isinstance(text, str) and not (len(text) == 1 and text.isupper()):  # unit F is a flat
            terms = reader(language).title(f"({text})" if key in _UNITS else text)
            if terms != (None, 1):
                return terms
    return None, 1
