"""From an operand back to its cells, its parts and its peers."""

from typing import NamedTuple

import numpy as np

from grounding.queries.candidates import Candidates, Op, Peers
from grounding.queries.lines import DERIVED, Label, Line, Role, Shape
from grounding.queries.selections import Axis

_FEWEST = {Op.SUM: 1, Op.COUNT: 0, Op.MEDIAN: 3}  # cells that give an aggregate; else 2


class Term(NamedTuple):
    """An operand, whether or not it is listed. A count's selection is its `row`."""

    op: Op
    row: Line
    column: Line
    cell: int = -1

    @property
    def counts(self) -> bool:
        """Whether it counts rows or columns."""
        return self.column.shape == Shape.TABLE

    @property
    def across(self) -> bool:
        """Whether it runs over a selection of columns. Over all rows, it takes their totals."""
        return self.column.shape not in (Shape.COLUMN, Shape.TABLE, *DERIVED)

    @property
    def along(self) -> Line:
        """The selection that it runs over."""
        return self.column if self.across else self.row


class Tracer:
    """Traces the candidates of one passage."""

    def __init__(self, candidates: Candidates) -> None:
        self.candidates, self.facts = candidates, candidates.facts
        self.lines = candidates.data.lines

    def term(self, operand: int) -> Term:
        """A listed operand."""
        own, lines = self.candidates.operands, self.candidates.lines
        cell = int(own.cell[operand]) if own.op[operand] == Op.CELL else -1
        return Term(Op(own.op[operand]), lines[own.row[operand]], lines[own.column[operand]], cell)

    def holder(self, operand: int) -> Term | None:
        """The part that an extreme is."""
        if (line := self.candidates.operands.holder[operand]) < 0:
            return None
        return self.part(self.term(operand), self.candidates.lines[line].members[0])

    def part(self, term: Term, member: int) -> Term:
        """What one member of its selection adds to an aggregate."""
        line = self.lines[int(member)]
        if term.across and term.row.shape == Shape.WHOLE:
            return Term(Op.SUM, term.row, line)
        part = Term(Op.CELL, term.row, line) if term.across else Term(Op.CELL, line, term.column)
        return part if part.column.shape in DERIVED else part._replace(cell=self.cells(part)[0])

    def ends(self, term: Term) -> list[Term]:
        """The last and the first part of a change."""
        members = (self.facts.column if term.across else self.facts.row)[self._amounts(term)]
        order = self.facts.order[members]
        return [self.part(term, members[at]) for at in (order.argmax(), order.argmin())]

    def cells(self, term: Term) -> list[int]:
        """The cells that it comes from."""
        if term.cell >= 0:
            return [term.cell]
        if term.counts:
            members = term.row.members if len(term.row.members) else self.axis(term.row).members
            return self.crossing(members, self._counted_by(term.row)).tolist()
        if term.op == Op.DISTINCT:
            return list(self.facts.columns[term.column.members[0]].cells)
        if term.op == Op.CHANGE:
            return [cell for end in self.ends(term) for cell in self.cells(end)]
        if term.op != Op.CELL and (term.row.shape, term.column.shape) == (Shape.ROW, Shape.COLUMN):
            return self.crossing(term.row.members, term.column.members).tolist()  # a list in a cell
        return self._amounts(term).tolist()

    def _amounts(self, term: Term) -> np.ndarray:
        """The first amount at each crossing; of a derived column, in rows with a result."""
        facts, amount = self.facts, self.lines.amount
        cells = self.crossing(term.row.members, term.column.members)
        cells = cells[~np.isnan(amount[cells])]
        cells = cells[np.unique(facts.row[cells] * facts.lines + facts.column[cells], True)[1]]
        if term.column.shape == Shape.RATIO:
            cells = cells[(facts.column[cells] != term.column.members[1]) | (amount[cells] != 0)]
        if term.column.shape in DERIVED:
            cells = cells[np.bincount(facts.row[cells])[facts.row[cells]] == 2]
        return cells

    def crossing(self, first: np.ndarray | list[int], second: np.ndarray | list[int]) -> np.ndarray:
        """The cells where some lines cross others, row by row."""
        cells = self.lines.cells_at(np.asarray(first, int), np.asarray(second, int))
        return cells[self.facts.row[cells].argsort(kind="stable")]

    def pointers(self, cells: list[int]) -> list[str]:
        """Where cells lie. A result of a user's operator leads to all that it is computed from."""
        entries, columns = self.facts.entries, self.facts.columns
        own = (
            columns[line].operands.get(entries[cell].row) or [entries[cell].pointer]
            for cell, line in zip(cells, self.facts.column[cells].tolist(), strict=True)
        )
        return list(dict.fromkeys(pointer for some in own for pointer in some))

    def axis(self, line: Line) -> Axis:
        """The rows or the columns that a line is made from."""
        facts, members = self.facts, line.members if line.base is None else line.base
        known = line.test.line if line.test else members[0]
        is_column = bool(known < len(facts.columns))
        spans = (table.columns if is_column else table.rows for table in facts.tables)
        table = next(at for at, span in enumerate(spans) if span.start <= known < span.stop)
        return self.candidates.data.axis(table, is_column == bool(line.test))

    def _counted_by(self, line: Line) -> list[int]:
        """The lines whose cells tell who is in a selection."""
        if line.test:
            return [own for own in (line.test.line, line.test.other) if own >= 0]
        axis, columns = self.axis(line), self.facts.columns
        if not axis.down:
            return [axis.table.rows.start]
        labels = () if line.shape == Shape.RUN else (*line.others, *line.labels)
        tested = [own for own in map(column_of, labels) if own in axis.table.columns]
        fullest = max(axis.table.columns, key=lambda c: min(len(columns[c].cells), len(axis.span)))
        return [own for own in tested if own is not None] or [fullest]

    def peers(self, term: Term, among: Peers) -> list[Term]:
        """Those that it is ranked among. Cells come as one term."""
        moving = term.column if among == Peers.COLUMNS else term.row
        axis = self.axis(moving)
        if moving.family is not None:
            lines = [group for group in axis.groups if group.family == moving.family]
        else:
            kin = axis.kin[axis.members - axis.span.start]
            own = axis.kin[moving.members[0] - axis.span.start]
            members = axis.members[(kin == own) | (among == Peers.ROWS)]
            together = [Line(Shape.WHOLE, members)]
            lines = together if term.op == Op.CELL else [self.lines[at] for at in members]
        sides = (
            (term.row, line) if among == Peers.COLUMNS else (line, term.column) for line in lines
        )
        peers = (Term(term.op, *own) for own in sides)
        return [p for p in peers if p.counts or len(self._amounts(p)) >= _FEWEST.get(p.op, 2)]


def column_of(label: Label) -> int | None:
    """The column that a label of rows is from."""
    family = label.family
    if isinstance(family, tuple) and label.role in (Role.PERIOD, Role.QUOTED):
        family = family[label.role == Role.QUOTED]
    return family if isinstance(family, int) and family >= 0 else None
