"""The tags of a schema, and their execution on documents."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import torch

from grounding.corpus.document import Document, Row
from grounding.corpus.schema import Column, Schema, Table
from grounding.corpus.values import Terms, Value
from grounding.encoded import Extras, Rows, Tag, TimePart
from grounding.tags.columns import Cell, ColumnReader, by_column, title_terms
from grounding.tags.operators import Operator
from grounding.values import Time
from grounding.values.units import dimension

_CONTACT = re.compile(r"@|://|(?:\d\D{0,2}){7}")  # a run keeps no address that occurred once
_TIME_PARTS = {"date": int(TimePart.DATE | TimePart.CLOCK), "time": int(TimePart.CLOCK)}

Categories = Mapping[str, Sequence[str | None]]

TextCell = tuple[str, int, int, int]
"""A value that is matched as text, with its tag, its row and its place in a list cell."""

TimeCell = tuple[Time, int, int, int]
"""The same for a date or a time."""


@dataclass(frozen=True)
class Cells:
    """The values of all tags on some documents."""

    rows: Rows
    extras: Extras
    texts: list[list[TextCell]]  # by document
    times: list[list[TimeCell]]
    terms: list[Terms]  # what `rows.terms` numbers


@dataclass
class _Found:
    """What the cells hold besides each one's first number."""

    texts: list[list[TextCell]]
    times: list[list[TimeCell]]
    extras: list[tuple[int, int, float]] = field(default_factory=list)
    terms: dict[Terms, int] = field(default_factory=dict)

    def number(self, terms: Terms | None) -> int:
        """What stands for these terms in `Rows.terms`."""
        return -1 if terms is None else self.terms.setdefault(terms, len(self.terms))


def find_categories(
    schema: Schema, documents: Sequence[Document], language: str
) -> dict[str, list[str | None]]:
    """The values of each category column, commonest first."""
    found: dict[str, list[str | None]] = {}
    rows = _rows_by_table(documents)
    for table in schema.tables:
        columns = by_column(rows[table.name])
        for column in table.columns:
            if column.kind == "category":
                raw = columns[column.name][1] if column.name in columns else []
                cells, places = ColumnReader(column, language).distinct(raw)
                counts = Counter(str(value) for place in places for value in cells[place].values)
                values: list[str | None] = [
                    value
                    for value, count in counts.most_common()
                    if count > 1 or not _CONTACT.search(value)
                ]
                found[f"{table.name}.{column.name}"] = values + [None] * column.blank_is_value
    return found


def _rows_by_table(documents: Sequence[Document]) -> dict[str, list[Row]]:
    rows = defaultdict(list)
    for document in documents:
        for name, own in document.tables.items():
            rows[name].extend(own)
    return rows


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
        self._readers = [ColumnReader(column, language) for column in self.columns]

    def _tag(self, table: int, slot: int, column: Column, operator: Operator | None) -> Tag:
        name = f"{self.schema.tables[table].name}.{column.name}"
        return Tag(
            name=f"{name}.{operator.name}" if operator else name,
            kind="string" if column.kind == "date" or column.kind == "time" else column.kind,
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
            time=_TIME_PARTS.get(column.kind, 0),
        )

    def cell(self, document: Document, tag: int, position: int) -> tuple[Value, ...]:
        """The values in one cell of the tag's column."""
        return self._readers[tag].read(self._raw(document, tag, position)).values

    def written(self, document: Document, tag: int, position: int) -> list[str]:
        """The same values as the user wrote them, each with its own unit, scale and precision."""
        return self._readers[tag].written(self._raw(document, tag, position))

    def write(
        self, document: Document, tag: int, position: int, before: str, after: str, grouped: bool
    ) -> tuple[str, str, str] | None:
        """A numeric cell between a sentence's words, less any unit or scale that is not its own."""
        return self._readers[tag].write(self._raw(document, tag, position), before, after, grouped)

    def _raw(self, document: Document, tag: int, position: int) -> Any:
        table = self.schema.tables[self.tags[tag].table]
        return document.tables[table.name][position].get(self.tags[tag].column)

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
        terms = np.full((len(block), width), -1, np.int32)
        found = _Found([[] for _ in documents], [[] for _ in documents])
        rows = _rows_by_table(documents)
        for index, table in enumerate(tables):
            if len(at := np.flatnonzero(table_of == index)):
                own, held = self._read(table, rows[table.name], at, document[at], found, copies)
                values[at, : own.shape[1]], terms[at, : own.shape[1]] = own, held
        self._apply_titles(documents, document, terms, found)
        extra = torch.tensor(found.extras, dtype=torch.float64).reshape(-1, 3)
        texts, link = found.texts, self._links(found.texts, len(block))
        if not copies:
            wanted = [not tag.redundant for tag in self.tags]
            texts = [[cell for cell in cells if wanted[cell[1]]] for cells in texts]
        return Cells(
            Rows(*map(torch.from_numpy, (document, table_of, position, link, values, terms))),
            Extras(extra[:, 0].long(), extra[:, 1].long(), extra[:, 2]),
            texts,
            found.times,
            list(found.terms),
        )

    def _read(
        self,
        table: Table,
        rows: list[Row],
        at: np.ndarray,
        document: np.ndarray,
        found: _Found,
        copies: bool,
    ) -> tuple[np.ndarray, np.ndarray]:
        """One table's [row, slot] values and terms. All else goes to `found`."""
        values = np.full((len(rows), len(table.columns)), np.nan)
        terms = np.full(values.shape, -1, np.int32)
        group, columns = np.zeros(len(rows), np.int64), by_column(rows)
        grouping = next((column for column in table.columns if column.groups), None)
        for slot, column in enumerate(table.columns):
            tag = self.index[f"{table.name}.{column.name}"]
            if column.blank_is_value:
                values[:, slot] = _code((), self.tags[tag])
            if column.name not in columns:
                continue
            own, raw = columns[column.name]
            cells, places = self._readers[tag].distinct(raw)
            values[own, slot] = np.array([_code(c.values, self.tags[tag]) for c in cells])[places]
            if column.kind == "number":
                terms[own, slot] = np.array([found.number(cell.terms) for cell in cells])[places]
            if column is grouping:
                names: dict[tuple[Value, ...], int] = {(): 0}
                group[own] = np.array([names.setdefault(c.values, len(names)) for c in cells])[
                    places
                ]
            if any(cell.has_more for cell in cells) and (copies or not column.part_of):
                owners = zip(places.tolist(), at[own].tolist(), document[own].tolist(), strict=True)
                for place, row, owner in owners:
                    self._note(cells[place], tag, row, owner, found)
        group = np.unique(document * (group.max() + 1) + group, return_inverse=True)[1]
        peers = torch.from_numpy(document), torch.from_numpy(group)
        all_values, all_terms = [values], [terms]
        for operator in self.operators:
            if slots := _operands(operator, table):
                inputs = torch.from_numpy(_inputs(operator, table, values))
                all_values.append(operator(inputs, *peers).numpy())
                all_terms.append(_derived_terms(operator, table, slots, terms, found))
        return np.concatenate(all_values, axis=1), np.concatenate(all_terms, axis=1)

    def _note(self, cell: Cell, tag: int, row: int, document: int, found: _Found) -> None:
        for item, value in enumerate(cell.values):
            if cell.times and (time := cell.times[item]):
                found.times[document].append((time, tag, row, item))
            elif isinstance(value, str):
                found.texts[document].append((value, tag, row, item))
            if item and self.tags[tag].kind != "string":
                code = _code((value,), self.tags[tag])
                found.extras += [(row, tag, code)] * (not np.isnan(code))

    def _apply_titles(
        self, documents: Sequence[Document], owner: np.ndarray, terms: np.ndarray, found: _Found
    ) -> None:
        """A title such as `In thousands of dollars` serves the cells that say nothing else."""
        for index, document in enumerate(documents):
            unit, scale = title_terms(document, self.language)
            if unit is None and scale == 1:
                continue
            own, known = terms[slice(*owner.searchsorted([index, index + 1]))], list(found.terms)
            numbers, places = np.unique(own, return_inverse=True)
            titled = [known[n].under(unit, scale) if n >= 0 else None for n in numbers.tolist()]
            own[:] = np.array(list(map(found.number, titled)))[places].reshape(own.shape)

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


def _derived_terms(
    operator: Operator, table: Table, slots: list[int], terms: np.ndarray, found: _Found
) -> np.ndarray:
    """[row, operand]: a result counts in its column's terms, where a text may state it at all."""
    numbers = []
    for column in (table.columns[slot] for slot in slots):
        own = Terms.of(column)
        # A difference of 5 °C is not 41 °F, and a plugin's result may be in any unit.
        unit = "°" if dimension(own.unit) == "temperature" else own.unit
        known = type(operator).__module__ == Operator.__module__
        numbers.append(found.number(own._replace(unit=unit if known else None)))
    return np.broadcast_to(
        np.array(numbers, np.int32) if operator.stated else -1, terms[:, slots].shape
    )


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
