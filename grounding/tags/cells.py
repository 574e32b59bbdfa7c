"""Every tag's value in every row of some documents."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import torch

from grounding.corpus.document import Document, Row
from grounding.corpus.schema import Column, Table
from grounding.corpus.values import Terms, Value
from grounding.encoded import Extras, Rows, Tag
from grounding.tags.columns import Cell, by_column, rows_by_table, title_terms
from grounding.tags.operators import Operator
from grounding.values import Time
from grounding.values.units import dimension

if TYPE_CHECKING:
    from grounding.tags.tagset import TagSet

TextCell = tuple[str, int, int, int]
"""A value that is matched as text, with its tag, its row and its place in a list cell."""

TimeCell = tuple[Time, int, int, int]
"""The same for a date or a time."""

_NO_NUMBER = Terms(None, 1, 0)


class Cells:
    """Reads the documents' tables. Without `copies`, redundant tags give no text cells.

    `texts` and `times` are by document, and `terms` lists what `rows.terms` numbers.
    """

    def __init__(self, tagset: "TagSet", documents: Sequence[Document], copies: bool) -> None:
        self._tagset, self._copies = tagset, copies
        tables = tagset.schema.tables
        numbers = {table.name: index for index, table in enumerate(tables)}
        blocks = [
            (at, numbers[name], len(rows))
            for at, document in enumerate(documents)
            for name, rows in document.tables.items()
            if name in numbers
        ]
        owner, table_of, size = np.array(sorted(blocks), np.int64).reshape(-1, 3).T
        self._document, table_of = owner.repeat(size), table_of.repeat(size)
        position = np.arange(size.sum()) - (size.cumsum() - size).repeat(size)
        self._values = np.full((len(position), tagset.width), np.nan)
        self._terms = np.zeros(self._values.shape, np.int16)
        self._numbering = {_NO_NUMBER: 0}
        self._extras: list[tuple[int, int, float]] = []
        self.texts: list[list[TextCell]] = [[] for _ in documents]
        self.times: list[list[TimeCell]] = [[] for _ in documents]

        rows = rows_by_table(documents)
        for index in np.unique(table_of).tolist():
            table, at = tables[index], np.flatnonzero(table_of == index)
            self._derive(table, at, self._read(table, rows[table.name], at))
        self._apply_titles(documents)
        fields = self._document, table_of, position, self._links(), self._values, self._terms
        self.rows, self.terms = Rows(*map(torch.from_numpy, fields)), list(self._numbering)
        extras = torch.tensor(self._extras, dtype=torch.float64).reshape(-1, 3)
        self.extras = Extras(extras[:, 0].long(), extras[:, 1].long(), extras[:, 2])
        if not copies:
            wanted = [not tag.redundant for tag in tagset.tags]
            self.texts = [[cell for cell in cells if wanted[cell[1]]] for cells in self.texts]

    def _number(self, terms: Terms | None) -> int:
        return self._numbering.setdefault(terms or _NO_NUMBER, len(self._numbering))

    def _read(self, table: Table, rows: Sequence[Row], at: np.ndarray) -> np.ndarray:
        """Fills in one table's columns at the rows `at`, and gives each row's group."""
        group, columns = np.zeros(len(rows), np.int64), by_column(rows)
        grouping = next((column for column in table.columns if column.groups), None)
        for slot, column in enumerate(table.columns):
            number = self._tagset.index[f"{table.name}.{column.name}"]
            tag = self._tagset.tags[number]
            if column.blank_is_value:
                self._values[at, slot] = _code((), tag)
            if column.name not in columns:
                continue
            own, raw = columns[column.name]
            cells, places = self._tagset.readers[number].distinct(raw)
            self._values[at[own], slot] = np.array([_code(c.values, tag) for c in cells])[places]
            if column.kind == "number":
                self._terms[at[own], slot] = np.array([self._number(c.terms) for c in cells])[
                    places
                ]
            if column is grouping:
                names: dict[tuple[Value, ...], int] = {(): 0}
                codes = [names.setdefault(cell.values, len(names)) for cell in cells]
                group[own] = np.array(codes)[places]
            if any(cell.has_more for cell in cells) and (self._copies or not column.part_of):
                self._note([cells[place] for place in places.tolist()], number, at[own])
        return np.unique(self._document[at] * (group.max() + 1) + group, return_inverse=True)[1]

    def _note(self, cells: list[Cell], tag: int, rows: np.ndarray) -> None:
        """Keeps what the cells hold besides one number each."""
        own, owners = self._tagset.tags[tag], self._document[rows].tolist()
        for cell, row, at in zip(cells, rows.tolist(), owners, strict=True):
            values = cell.values
            if len(values) == 1 and not cell.times and type(values[0]) is str:  # nearly all are
                self.texts[at].append((values[0], tag, row, 0))
                continue
            for item, value in enumerate(values):
                if cell.times and (time := cell.times[item]):
                    self.times[at].append((time, tag, row, item))
                elif isinstance(value, str):
                    self.texts[at].append((value, tag, row, item))
                if item and own.kind != "string" and not np.isnan(code := _code((value,), own)):
                    self._extras.append((row, tag, code))

    def _derive(self, table: Table, at: np.ndarray, group: np.ndarray) -> None:
        """Fills in the operators' results, for the documents that have their operands."""
        document = self._document[at]
        for operator, applied in self._tagset.derivations[table.name]:
            alike = defaultdict(list)  # in most corpora, all columns are in the same documents
            for column, terms in applied:
                values = self._values[at[:, None], terms].sum(1)
                own = np.bincount(document, ~np.isnan(values))[document].nonzero()[0]
                alike[own.tobytes()].append((column, values[own]))
            for rows, columns in alike.items():
                if len(own := np.frombuffer(rows, np.int64)):
                    inputs = (
                        np.stack([values for _, values in columns], 1),
                        document[own],
                        group[own],
                    )
                    results = operator(*map(torch.from_numpy, inputs)).numpy()
                    for (column, _), result in zip(columns, results.T, strict=True):
                        self._store(
                            f"{table.name}.{column.name}", column, operator, at[own], result
                        )

    def _store(
        self, name: str, column: Column, operator: Operator, rows: np.ndarray, result: np.ndarray
    ) -> None:
        slot = self._tagset.tags[self._tagset.index[f"{name}.{operator.name}"]].slot
        self._values[rows, slot] = result
        if operator.stated:
            terms = Terms.of(column)
            # A difference of 5 °C is not 41 °F, and a plugin's result may be in any unit.
            unit = "°" if dimension(terms.unit) == "temperature" else terms.unit
            built_in = type(operator).__module__ == Operator.__module__
            self._terms[rows, slot] = self._number(terms._replace(unit=unit if built_in else None))

    def _apply_titles(self, documents: Sequence[Document]) -> None:
        """A title such as `In thousands of dollars` serves the cells that say nothing else."""
        for index, document in enumerate(documents):
            unit, scale = title_terms(document, self._tagset.language)
            if unit is not None or scale != 1:
                own = self._terms[slice(*self._document.searchsorted([index, index + 1]))]
                known, filled = list(self._numbering), own > 0
                own[filled] = [self._number(known[n].under(unit, scale)) for n in own[filled]]

    def _links(self) -> np.ndarray:
        """The row that each row's `refers_to` cell points to, where there is just one."""
        link = np.full(len(self._document), -1)
        targets = {
            tag: self._tagset.index[column.refers_to]
            for tag, column in enumerate(self._tagset.columns)
            if column.refers_to in self._tagset.index and column.refers_to
        }
        keys = set(targets.values())
        for cells in self.texts if targets else ():
            holder: dict[tuple[Value, int], int] = {}
            for value, tag, row, _ in cells:
                if tag in keys:
                    holder[value, tag] = -1 if (value, tag) in holder else row
            for value, tag, row, _ in cells:
                if tag in targets:
                    link[row] = holder.get((value, targets[tag]), -1)
        return link


def operands(operator: Operator, table: Table) -> list[Column]:
    """The columns that an operator gives a tag."""
    return [c for c in table.columns if c.kind == "number" and operator.applies(table, c)]


def derivation(operator: Operator, table: Table) -> list[tuple[Column, list[int]]]:
    """Each of the operator's columns, with the slots whose sum it is given."""
    slots = {column.name: slot for slot, column in enumerate(table.columns)}
    return [
        (column, [slots[term.name] for term in operator.terms(table, column)])
        for column in operands(operator, table)
    ]


def _code(cell: tuple[Value, ...], tag: Tag) -> float:
    """What stands for a cell in `Rows.values`. A category that training never saw is NaN."""
    if tag.kind == "category":
        value = str(cell[0]) if cell else None
        return tag.categories.index(value) if value in tag.categories else np.nan
    if tag.kind == "string":
        return 0.0 if cell else np.nan
    return cell[0] if cell and isinstance(cell[0], float) else np.nan
