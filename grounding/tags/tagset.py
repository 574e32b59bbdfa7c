"""The tags of a schema, and their execution on documents."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from grounding.corpus.document import Document
from grounding.corpus.schema import Column, Schema
from grounding.corpus.values import Value
from grounding.encoded import Tag, TimePart
from grounding.tags.cells import Cells, derivation
from grounding.tags.columns import Cell, ColumnReader, by_column, rows_by_table
from grounding.tags.operators import Operator

_CONTACT = re.compile(r"@|://|(?:\d\D{0,2}){7}")  # a run keeps no address that occurred once
_TIME_PARTS = {"date": int(TimePart.DATE | TimePart.CLOCK), "time": int(TimePart.CLOCK)}

Categories = Mapping[str, Sequence[str | None]]


def find_categories(
    schema: Schema, documents: Sequence[Document], language: str
) -> dict[str, list[str | None]]:
    """The values of each category column, commonest first."""
    found: dict[str, list[str | None]] = {}
    rows = rows_by_table(documents)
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


class TagSet:
    """A tag for every column, and for every operator on each numeric column that it suits."""

    def __init__(
        self, schema: Schema, operators: Sequence[Operator], categories: Categories, language: str
    ) -> None:

        self.schema, self.operators, self.categories = schema, operators, categories
        self.language = language
        self.tags: list[Tag] = []
        self.columns: list[Column] = []  # by tag
        self.derivations = {
            table.name: [(operator, derivation(operator, table)) for operator in operators]
            for table in schema.tables
        }
        for index, table in enumerate(schema.tables):
            first = len(self.tags)
            plain = [(column, None) for column in table.columns]
            derived = [
                (column, op) for op, own in self.derivations[table.name] for column, _ in own
            ]
            for column, operator in [*plain, *derived]:
                self.tags.append(self._tag(index, len(self.tags) - first, column, operator))
                self.columns.append(column)
        self.index = {tag.name: number for number, tag in enumerate(self.tags)}
        self.width = max((tag.slot + 1 for tag in self.tags), default=0)  # of `Rows.values`
        self.readers = [ColumnReader(column, language) for column in self.columns]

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

    def read(self, document: Document, tag: int, position: int) -> Cell:
        """All that is read from one cell of the tag's column."""
        return self.readers[tag].read(self._raw(document, tag, position))

    def cell(self, document: Document, tag: int, position: int) -> tuple[Value, ...]:
        """The values in one cell of the tag's column."""
        return self.read(document, tag, position).values

    def written(self, document: Document, tag: int, position: int) -> list[str]:
        """The same values as the user wrote them, each with its own unit, scale and precision."""
        return self.readers[tag].written(self._raw(document, tag, position))

    def write(
        self, document: Document, tag: int, position: int, before: str, after: str, grouped: bool
    ) -> tuple[str, str, str] | None:
        """A numeric cell between a sentence's words, less any unit or scale that is not its own."""
        return self.readers[tag].write(self._raw(document, tag, position), before, after, grouped)

    def _raw(self, document: Document, tag: int, position: int) -> Any:
        table = self.schema.tables[self.tags[tag].table]
        return document.tables[table.name][position].get(self.tags[tag].column)

    def execute(self, documents: Sequence[Document], copies: bool = True) -> Cells:
        """Every tag's value in every row. Without `copies`, redundant tags give no text cells."""
        return Cells(self, documents, copies)
