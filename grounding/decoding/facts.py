"""A tag's value in a row as a `Fact`: its cells, its query, and a sentence that gives it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from operator import itemgetter
from typing import Any

from grounding.corpus.document import Document
from grounding.corpus.schema import Column, Table
from grounding.errors import GroundingError
from grounding.queries.printing import path, paths
from grounding.readings import Fact
from grounding.tags.operators import Delta, Onward, Operator, Rank, SoFar, Subtotal, Total, subject
from grounding.tags.tagset import TagSet
from grounding.values.headers import spaced

_ROW = itemgetter(0)
_FORMULAS: dict[type, str] = {
    Delta: "{own} - {last}",
    Rank: "rank({own}, {all})",
    **dict.fromkeys((Total, Subtotal, SoFar, Onward), "sum({all})"),
}


class Facts:
    """Describes the cells of any documents. A fact gets its reason only if `explained`.

    If `runnable`, the package's own operators give queries in the language, and not in words.
    """

    def __init__(self, tagset: TagSet, explained: bool = False, runnable: bool = False) -> None:
        self.tagset, self.explained, self.runnable = tagset, explained, runnable
        self.operators = {operator.name: operator for operator in tagset.operators}
        tables = tagset.schema.tables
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
            cells = [_Cell(self.tagset, document, table, *place) for place in places]
            query = self._formula(document, operator, table, places) or operator.query(cells)
            reason = operator.reason(cells, f"{value or 0:.15g}") if self.explained else ""
        else:
            columns = [tag.column, *(self.tagset.tags[other].column for other in others)]
            places = [(position, name) for name in dict.fromkeys(columns)]
            query, reason = (
                None,
                _statement([_Cell(self.tagset, document, table, *at) for at in places]),
            )
        pointers = tuple(document.pointer(table.name, *place) for place in places)
        return Fact(tag.name, row, value, pointers, reason[:1].upper() + reason[1:], query)

    def _formula(
        self, document: Document, operator: Operator, table: Table, places: list[tuple[int, str]]
    ) -> str | None:
        if not self.runnable or type(operator) not in _FORMULAS:
            return None
        ends = (document.pointer(table.name, *places[at]) for at in (0, -1))
        cells = [document.pointer(table.name, *place) for place in sorted(places, key=_ROW)]
        try:
            own, last = (path(pointer, document.data) for pointer in ends)
            every = paths(cells, document.data) if cells[1:] else f"[{own}]"
        except GroundingError:  # a blank that the input leaves out
            return None
        return _FORMULAS[type(operator)].format(own=own, last=last, all=every)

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


@dataclass
class _Cell:
    """An `Operand` whose words are worked out when asked for: a query needs few of them."""

    tagset: TagSet
    document: Document
    table: Table
    position: int
    key: str

    @property
    def naming(self) -> list[str]:
        """The columns that name its row."""
        return [c.name for c in self.table.columns if c.names_row and not c.part_of]

    @property
    def alone(self) -> bool:
        """Whether its row is the table's only one."""
        return len(self.document.tables[self.table.name]) == 1

    @property
    def label(self) -> str:
        """What to call its row. The only row of a table may go without a name."""
        names = " ".join(name for key in self.naming for name in self._written(key))
        return names or ("" if self.alone else f"{_words(self.table.name)} {self.position + 1}")

    @property
    def row(self) -> str:
        return self.label or _words(self.table.name)

    @property
    def column(self) -> str:
        return _words(self.key)

    @property
    def text(self) -> str:
        return ", ".join(self._written(self.key)) or "empty"

    @property
    def value(self) -> float:
        cell = self.tagset.cell(self.document, self._tag(self.key), self.position)
        return cell[0] if cell and isinstance(cell[0], float) else 0.0

    def _written(self, key: str) -> list[str]:
        return self.tagset.written(self.document, self._tag(key), self.position)

    def _tag(self, key: str) -> int:
        return self.tagset.index[f"{self.table.name}.{key}"]


def _statement(cells: Sequence[_Cell]) -> str:
    """What some cells of one row hold."""
    own, label = cells[0], cells[0].label
    parts = [f"{cell.column} is {cell.text}" for cell in cells]
    if label and own.key not in own.naming:
        return f"{subject(label, own.column)} {', '.join(parts).removesuffix('.')}."
    if own.alone:
        return f"The {', '.join(parts).removesuffix('.')}."
    if len(parts) == 1:
        return f"The rest of the sentence fits {label}."
    return f"The figures are those of {label}: {', '.join(parts[1:])}."


@cache
def _words(name: str) -> str:
    return spaced(name.replace(".", " "))
