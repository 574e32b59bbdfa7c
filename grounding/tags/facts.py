"""A tag's value in a row as a `Fact`: its cells, its query, and a sentence that gives it."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from grounding.corpus.document import Document
from grounding.corpus.schema import Column, Table
from grounding.readings import Fact
from grounding.tags.operators import Operand, Operator, subject
from grounding.tags.tagset import TagSet


class Facts:
    """Describes the cells of any documents. A plain cell gets its reason only if `explained`."""

    def __init__(self, tagset: TagSet, explained: bool) -> None:
        self.tagset, self.explained = tagset, explained
        self.operators = {operator.name: operator for operator in tagset.operators}
        tables = tagset.schema.tables
        self.naming = {
            table.name: [c.name for c in table.columns if c.names_row and not c.part_of]
            for table in tables
        }
        self.grouping = {
            table.name: next((c.name for c in table.columns if c.groups), None) for table in tables
        }

    def of(
        self, document: Document, number: int, position: int, value: Any, others: Sequence[int] = ()
    ) -> Fact:
        """The fact of tag `number`, which has `value`. A claim may rest on `others` of its row."""
        tag = self.tagset.tags[number]
        table = self.tagset.schema.tables[tag.table]
        row = document.row_id(table.name, position)
        if not (tag.operator or others or self.explained):  # most spans, so kept short
            return Fact(
                tag.name, row, value, (document.pointer(table.name, position, tag.column),), ""
            )
        if tag.operator:
            operator, column = self.operators[tag.operator], self.tagset.columns[number]
            places = self._operands(document, operator, table, column, position)
            cells = [self._operand(document, table, *place) for place in places]
            query, reason = operator.query(cells), operator.reason(cells, f"{value or 0:.15g}")
        else:
            columns = [tag.column, *(self.tagset.tags[other].column for other in others)]
            places = [(position, name) for name in dict.fromkeys(columns)]
            query, reason = None, self._statement(document, table, places)
        pointers = tuple(document.pointer(table.name, *place) for place in places)
        return Fact(tag.name, row, value, pointers, reason[:1].upper() + reason[1:], query)

    def _operands(
        self, document: Document, operator: Operator, table: Table, column: Column, position: int
    ) -> list[tuple[int, str]]:
        rows, key = document.tables[table.name], self.grouping[table.name]
        rest = [at for at in range(len(rows)) if at != position]
        group = [at for at in rest if not key or rows[at].get(key) == rows[position].get(key)]
        tag = self.tagset.index[f"{table.name}.{column.name}"]
        peers = (at for at in operator.peers(rest, group) if self.tagset.cell(document, tag, at))
        terms = operator.terms(table, column)
        return [(at, term.name) for at in (position, *peers) for term in terms]

    def _operand(self, document: Document, table: Table, position: int, column: str) -> Operand:
        cell = self.tagset.cell(document, self.tagset.index[f"{table.name}.{column}"], position)
        return Operand(
            self._label(document, table, position) or _words(table.name),
            _words(column),
            self._written(document, table, position, column),
            cell[0] if cell and isinstance(cell[0], float) else 0.0,
        )

    def _written(self, document: Document, table: Table, position: int, column: str) -> str:
        tag = self.tagset.index[f"{table.name}.{column}"]
        return ", ".join(self.tagset.written(document, tag, position)) or "empty"

    def _label(self, document: Document, table: Table, position: int) -> str:
        """What to call a row. The only row of a table may go without a name."""
        rows = document.tables[table.name]
        tags = (self.tagset.index[f"{table.name}.{column}"] for column in self.naming[table.name])
        names = [name for tag in tags for name in self.tagset.written(document, tag, position)]
        return " ".join(names) or (f"{_words(table.name)} {position + 1}" if len(rows) > 1 else "")

    def _statement(self, document: Document, table: Table, places: list[tuple[int, str]]) -> str:
        (position, column), rows = places[0], document.tables[table.name]
        label = self._label(document, table, position)
        texts = [self._written(document, table, *place) for place in places]
        parts = [f"{_words(name)} is {text}" for (_, name), text in zip(places, texts, strict=True)]
        if column not in self.naming[table.name] and label:
            return f"{subject(label, _words(column))} {', '.join(parts).removesuffix('.')}."
        if len(rows) == 1:
            return f"The {', '.join(parts).removesuffix('.')}."
        if len(parts) == 1:
            return f"The rest of the sentence fits {label}."
        return f"The figures are those of {label}: {', '.join(parts[1:])}."


@cache
def _words(name: str) -> str:
    """A key as words: `weekly_price` and `weeklyPrice` give `weekly price`."""
    spaced = re.sub(r"(?<=[a-z])[A-Z](?=[a-z])", lambda capital: f" {capital[0].lower()}", name)
    return " ".join(re.split(r"[_.\s]+", spaced)).strip()
