"""The tags of a schema, and their execution on documents."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from operator import methodcaller
from typing import Any

import numpy as np
import torch

from grounding.corpus.document import Document, Row
from grounding.corpus.schema import Column, Schema, Table
from grounding.corpus.values import Value, cell_reader
from grounding.encoded import Extras, Rows, Tag
from grounding.tags.operators import Operator

_CACHED = 1 << 12  # cells of each column

Categories = Mapping[str, Sequence[str | None]]

TextCell = tuple[str | date, int, int, int]
"""A value that is matched as text, with its tag, its row and its place in a list cell."""


@dataclass(frozen=True)
class Cells:
    """The values of all tags on some documents."""

    rows: Rows
    extras: Extras
    texts: list[list[TextCell]]  # by document


class _Readings:
    """A column's cells, each distinct one read once."""

    def __init__(self, column: Column, language: str) -> None:
        self.cell = methodcaller("get", column.name)
        self.read = cell_reader(column, language)
        self.cached = lru_cache(_CACHED, typed=True)(self.read)

    def of(self, rows: Sequence[Row]) -> tuple[list[tuple[Value, ...]], list[int]]:
        """The distinct cells, and each row's place among them."""
        raw = list(map(self.cell, rows))
        try:
            places = {cell: place for place, cell in enumerate(dict.fromkeys(raw))}
        except TypeError:  # a list cannot be a key
            return list(map(self.read, raw)), list(range(len(raw)))
        return list(map(self.cached, places)), list(map(places.__getitem__, raw))

    def one(self, row: Row) -> tuple[Value, ...]:
        """One row's cell."""
        cell = self.cell(row)
        return self.cached(cell) if isinstance(cell, str) else self.read(cell)


def find_categories(
    schema: Schema, documents: Sequence[Document], language: str
) -> dict[str, list[str | None]]:
    """The values of each category column, commonest first."""
    found: dict[str, list[str | None]] = {}
    for table in schema.tables:
        rows = [row for document in documents for row in document.tables.get(table.name, ())]
        for column in table.columns:
            if column.kind == "category":
                cells, places = _Readings(column, language).of(rows)
                counts = Counter(str(value) for place in places for value in cells[place])
                values: list[str | None] = [value for value, _ in counts.most_common()]
                found[f"{table.name}.{column.name}"] = values + [None] * column.blank_is_value
    return found


class TagSet:
    """A tag for every column, and for every operator on each numeric column that it suits."""

    def __init__(
        self, schema: Schema, operators: Sequence[Operator], categories: Categories, language: str
    ) -> None:

        self.schema, self.operators, self.categories = schema, operators, categories
        self.language = language
        self.tags: list[Tag] = []
        self.columns: list[Column] = []  # by tag
        for index, table in enumerate(schema.tables):
            first = len(self.tags)
            plain = [(column, None) for column in table.columns]
            derived = [(table.columns[i], op) for op in operators for i in _operands(op, table)]
            for column, operator in [*plain, *derived]:
                self.tags.append(self._tag(index, len(self.tags) - first, column, operator))
                self.columns.append(column)
        self.index = {tag.name: number for number, tag in enumerate(self.tags)}
        self._readers = [_Readings(column, language) for column in self.columns]

    def _tag(self, table: int, slot: int, column: Column, operator: Operator | None) -> Tag:
        name = f"{self.schema.tables[table].name}.{column.name}"
        return Tag(
            name=f"{name}.{operator.name}" if operator else name,
            kind="string" if column.kind == "date" else column.kind,
            table=table,
            slot=slot,
            column=column.name,
            operator=operator.name if operator else "",
            step=10.0**-column.decimals,
            categories=tuple(self.categories.get(name, ())),
            names_row=column.names_row and not operator,
            redundant=bool(column.part_of or column.refers_to),
            stated=operator.stated if operator else True,
            subtotal=len(operator.terms(self.schema.tables[table], column)) > 1
            if operator
            else False,
        )

    def cell(self, document: Document, tag: int, position: int) -> tuple[Value, ...]:
        """The values in one cell of the tag's column."""
        table = self.schema.tables[self.tags[tag].table]
        return self._readers[tag].one(document.tables[table.name][position])

    def execute(self, documents: Sequence[Document], copies: bool = True) -> Cells:
        """Every tag's value in every row. Without `copies`, redundant tags give no text cells."""
        tables = self.schema.tables
        sizes = [[len(d.tables.get(table.name, ())) for table in tables] for d in documents]
        size = np.array(sizes, dtype=np.int64).reshape(-1)
        block = np.repeat(np.arange(len(size)), size)
        document, table_of = np.divmod(block, max(len(tables), 1))
        position = np.arange(len(block)) - (size.cumsum() - size)[block]
        width = max((tag.slot + 1 for tag in self.tags), default=0)
        values = np.full((len(block), width), np.nan)
        texts: list[list[TextCell]] = [[] for _ in documents]
        extras: list[tuple[int, int, float]] = []
        for index, table in enumerate(tables):
            at = np.flatnonzero(table_of == index)
            if len(at):
                rows = [row for d in documents for row in d.tables.get(table.name, ())]
                found = self._read(
                    table, rows, at.tolist(), document[at].tolist(), texts, extras, copies
                )
                values[at, : found.shape[1]] = found
        extra = torch.tensor(extras, dtype=torch.float64).reshape(-1, 3)
        link = self._links(texts, len(block))
        if not copies:
            wanted = [not tag.redundant for tag in self.tags]
            texts = [[cell for cell in cells if wanted[cell[1]]] for cells in texts]
        return Cells(
            Rows(*map(torch.from_numpy, (document, table_of, position, link, values))),
            Extras(extra[:, 0].long(), extra[:, 1].long(), extra[:, 2]),
            texts,
        )

    def _read(
        self,
        table: Table,
        rows: list[Row],
        at: list[int],
        document: list[int],
        texts: list[list[TextCell]],
        extras: list[tuple[int, int, float]],
        copies: bool,
    ) -> np.ndarray:
        """One table's [row, slot] values. Text goes to `texts`, further list items to `extras`."""
        values = np.empty((len(rows), len(table.columns)))
        group_keys: list[Sequence[Any]] = [document]
        for slot, column in enumerate(table.columns):
            tag = self.index[f"{table.name}.{column.name}"]
            cells, places = self._readers[tag].of(rows)
            values[:, slot] = np.array([_code(cell, self.tags[tag]) for cell in cells])[places]
            if column.groups and len(group_keys) == 1:
                group_keys.append([cells[place] for place in places])
            if all(not cell or (len(cell) == 1 and type(cell[0]) is float) for cell in cells):
                continue
            if column.part_of and not copies:
                continue
            for place, row, owner in zip(places, at, document, strict=True):
                for item, value in enumerate(cells[place]):
                    if not isinstance(value, float):
                        texts[owner].append((value, tag, row, item))
                    elif item:
                        extras.append((row, tag, value))
        numbering: dict[tuple[Any, ...], int] = {}
        group = [numbering.setdefault(key, len(numbering)) for key in zip(*group_keys, strict=True)]
        peers = torch.tensor(document), torch.tensor(group)
        derived = [
            operator(torch.from_numpy(_inputs(operator, table, values)), *peers).numpy()
            for operator in self.operators
            if _operands(operator, table)
        ]
        return np.concatenate([values, *derived], axis=1)

    def _links(self, texts: list[list[TextCell]], rows: int) -> np.ndarray:
        """The row that each row's `refers_to` cell points to, where there is just one."""
        link = np.full(rows, -1)
        targets = {
            tag: self.index[column.refers_to]
            for tag, column in enumerate(self.columns)
            if column.refers_to in self.index and column.refers_to
        }
        keys = set(targets.values())
        for cells in texts if targets else ():
            holder: dict[tuple[Value, int], int] = {}
            for value, tag, row, _ in cells:
                if tag in keys:
                    holder[value, tag] = -1 if (value, tag) in holder else row
            for value, tag, row, _ in cells:
                if tag in targets:
                    link[row] = holder.get((value, targets[tag]), -1)
        return link


def _operands(operator: Operator, table: Table) -> list[int]:
    return [
        slot
        for slot, column in enumerate(table.columns)
        if column.kind == "number" and operator.applies(table, column)
    ]


def _inputs(operator: Operator, table: Table, values: np.ndarray) -> np.ndarray:
    """[row, operand]: what the operator is given."""
    slots = {column.name: slot for slot, column in enumerate(table.columns)}
    terms = [operator.terms(table, table.columns[slot]) for slot in _operands(operator, table)]
    return np.stack([values[:, [slots[c.name] for c in own]].sum(1) for own in terms], 1)


def _code(cell: tuple[Value, ...], tag: Tag) -> float:
    """What stands for a cell in `Rows.values`. A category that training never saw is NaN."""
    if tag.kind == "category":
        value = str(cell[0]) if cell else None
        return tag.categories.index(value) if value in tag.categories else np.nan
    if tag.kind == "string":
        return 0.0 if cell else np.nan
    return cell[0] if cell and isinstance(cell[0], float) else np.nan
