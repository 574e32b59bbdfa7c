"""The query for an operand, and the value that it gives."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from math import isclose
from typing import Any, NamedTuple

import numpy as np

from grounding.corpus.pointers import resolve
from grounding.corpus.shapes.cells import Cells
from grounding.errors import GroundingError
from grounding.queries import naming
from grounding.queries.candidates import Op
from grounding.queries.execution import execute
from grounding.queries.lines import DERIVED, Label, Line, Role, Shape
from grounding.queries.operands import Operands
from grounding.queries.printing import literal, path, paths
from grounding.queries.syntax import LENGTH
from grounding.queries.tracing import Term, Tracer, column_of
from grounding.queries.wording import period
from grounding.values import Quantity

RUN_UP_TO = 3000
"""The most cells of data on which each query is also run before it is given."""

_SIGNS = {Shape.DIFFERENCE: "-", Shape.RATIO: "/", Shape.PRODUCT: "*"}
_PLACES = 40  # of the figures inside a string, those that are searched


class Answer(NamedTuple):
    """The query is None where the language cannot say it, as for a user's operator."""

    query: str | None
    value: Any


class Prover:
    """Writes queries on `data`, into which the tracer's pointers lead."""

    def __init__(self, tracer: Tracer, data: Any) -> None:
        self.tracer, self.facts, self.lines, self.data = tracer, tracer.facts, tracer.lines, data
        self._written: dict[tuple[int, bytes], str] = {}

    @cached_property
    def _read(self) -> Operands:
        frames = [table.frame for table in self.facts.tables]
        return Operands(Cells(frames, self.lines.reader).usual)

    def operand(self, operand: int) -> Answer:
        """A listed operand. An amount is in the scale in which its cells are written."""
        term, own = self.tracer.term(operand), self.tracer.candidates.operands
        if term.cell >= 0:
            return self.cell(term.cell)
        if term.op == Op.BLANK:
            return Answer(None, None)
        if term.op >= Op.COUNT:
            return self._first(self._ways(term), int(own.value[operand]))
        cell = own.cell[operand]
        if cell >= 0 and self.lines.is_time[cell] and term.op in (Op.MIN, Op.MAX):
            return self._first(self._ways(term), self.facts.entries[cell].raw, exact=False)
        return self._first(self._ways(term), naming.rounded(self.amount(operand), 12), exact=False)

    def amount(self, operand: int) -> float:
        """What an operand counts for in a query, which knows nothing of a header's scale."""
        term, own = self.tracer.term(operand), self.tracer.candidates.operands
        if (shape := term.column.shape) in DERIVED:
            a, b = (self._scale(self.facts.columns[at].cells[0]) for at in term.column.members)
            scale = {Shape.DIFFERENCE: a, Shape.RATIO: a / b, Shape.PRODUCT: a * b}[shape]
        else:
            scale = self._scale(own.cell[operand]) if term.op < Op.COUNT else 1
        return own.value[operand] / scale

    def cell(self, cell: int) -> Answer:
        """One cell. A figure in a string gives its number."""
        entry = self.facts.entries[cell]
        if self.facts.columns[self.facts.column[cell]].operands:
            return Answer(None, naming.plain_value(self.facts, cell))
        if self._is_key(cell):
            return Answer(None, entry.raw)
        own = path(entry.pointer, self.data)
        if not (isinstance(entry.raw, str) and isinstance(entry.value, Quantity)):
            return Answer(own, entry.raw)
        number, place = naming.rounded(entry.value.number, 15), self._place(cell)
        if place is not None:
            return Answer(f"num({own}, {place})", number)
        return self._first([f"({own} + 0)"], number, exact=self._is_piece(cell))

    def of(self, patterns: list[str], sides: list[list[Term]], value: Any, exact: bool) -> Answer:
        """The first pattern that gives a value, with each side put in: one term, or a list."""

        def ways() -> Iterator[str]:
            for choose in (next, _last):
                queries = [[choose(self._ways(term)) for term in side] for side in sides]
                parts = [own[0] if len(own) == 1 else f"[{', '.join(own)}]" for own in queries]
                yield from (pattern.format(*parts) for pattern in patterns)

        return self._first(ways(), value, exact)

    def _first(self, queries: Iterable[str], value: Any, exact: bool = True) -> Answer:
        """The first that gives the value. Unless that must be `exact`, the last one's will do."""
        found = Answer(None, value)
        with suppress(GroundingError):
            for query in (own for own in queries if len(own) <= LENGTH):
                if len(self.facts.entries) > RUN_UP_TO:
                    return Answer(query, value)
                with suppress(GroundingError):
                    given = execute(query, self.data, self._read.reader).value
                    number = isinstance(given, float | int) and not isinstance(given, bool)
                    if given == value or number and _is_close(given, value):
                        return Answer(query, value)
                    if not exact and given is not None:
                        found = Answer(query, naming.rounded(given, 12) if number else given)
        return found

    def _ways(self, term: Term) -> Iterator[str]:
        """Its queries: by what selects its cells, if anything does, and then by their places."""
        tracer, shape = self.tracer, term.column.shape
        if any(self.facts.columns[at].operands for at in term.column.members):
            raise GroundingError("a user's operator has no query")
        if term.counts:
            yield from self._counts(term)
        elif term.op == Op.COUNT:  # a list in a cell
            yield self._count_of(tracer.cells(term))
        elif term.op == Op.CHANGE:
            ends = tracer.ends(term)
            dated = ends[0].cell >= 0 and self.lines.is_time[ends[0].cell]
            queries = (next(self._ways(end)) for end in ends)
            yield ("days({}, {})" if dated else "({} - {})").format(*queries)
        elif term.across and term.row.shape == Shape.WHOLE:
            totals = (next(self._ways(tracer.part(term, at))) for at in term.column.members)
            yield _applied(term.op, f"[{', '.join(totals)}]")
        elif shape in DERIVED:
            rows = np.unique(self.facts.row[tracer.cells(term)])
            dated = self.lines.dates[term.column.members[0]]
            pattern = "days({}, {})" if dated else f"({{}} {_SIGNS[shape]} {{}})"
            for members in term.row.members, rows:
                sides = (self._line(members, at) for at in term.column.members)
                yield _applied(term.op, pattern.format(*sides))
        else:
            yield from (_applied(term.op, own) for own in self._selections(term))

    def _selections(self, term: Term) -> Iterator[str]:
        line, along = (term.row if term.across else term.column).members[0], term.along
        cells = self.tracer.cells(term)
        if along.shape == Shape.WHOLE:
            yield self._line(along.members, line)
        elif cells[1:] and not self._need_forms(cells) and (condition := self._condition(along)):
            yield f"{self._line(self.tracer.axis(along).members, line)}[{condition}]"
        yield self._listed(cells)

    def _counts(self, term: Term) -> Iterator[str]:
        if condition := self._condition(term.row):
            yield f"count({condition})"
        axis, members = self.tracer.axis(term.row), term.row.members
        crossed = self.facts.row if axis.down else self.facts.column
        cells = np.array(self.tracer.cells(term), int)
        if len(np.unique(crossed[cells])) != len(members):
            cells = np.flatnonzero(np.isin(crossed, members))
        yield self._count_of(cells[np.unique(crossed[cells], True)[1]].tolist())

    def _count_of(self, cells: list[int]) -> str:
        listed = paths([self.facts.entries[cell].pointer for cell in cells], self.data)
        return f"count({listed}{' != None' * bool(self.facts.answer[cells].any())})"

    def _condition(self, line: Line) -> str | None:
        """What is true of a selection's members, among all of its axis."""
        members = self.tracer.axis(line).members
        if test := line.test:
            if test.other >= 0:
                bound = self._line(members, test.other)
            elif test.cell >= 0:
                bound = self._listed([test.cell])
            else:
                cells = self.tracer.crossing(members, [test.line])
                bound = literal(naming.rounded(test.number / self._scale(cells[0]), 12))
            return f"{self._line(members, test.line)} {test.sign} {bound}"
        if line.shape not in (Shape.GROUP, Shape.BOTH, Shape.BUT):
            return None
        parts = [self._has(line, label) for label in (*line.labels, *line.others)]
        if not all(parts):
            return None
        return parts[0] if len(parts) == 1 else " & ".join(f"({part})" for part in parts)

    def _has(self, line: Line, label: Label) -> str | None:
        axis, column, but = self.tracer.axis(line), column_of(label), line.shape == Shape.BUT
        if not axis.down or column is None or column not in axis.table.columns:
            return None
        if label.time:
            within = f"within({self._line(axis.members, column)}, {literal(period(label.time))})"
            return None if label.role == Role.QUOTED else within + " == False" * but
        group = next((own for own in axis.groups if own.labels[0] == label), line)
        cells = self.tracer.crossing(group.members, [column]).tolist()
        held = list(dict.fromkeys(literal(self.facts.entries[cell].raw) for cell in cells))
        if len(held) != 1 or but and group is line or self._is_key(cells[0]):
            return None
        return f"{self._line(axis.members, column)} {'!=' if but else '=='} {held[0]}"

    def _line(self, members: np.ndarray, line: int) -> str:
        """A line's cells at some members, with the empty ones that keep it in step."""
        if (key := (line, members.tobytes())) not in self._written:
            facts, blanks = self.facts, self.tracer.candidates.data.blanks
            cells = self.tracer.crossing(members, [line]).tolist()
            empty = np.flatnonzero(np.isin(blanks, np.append(members, line)).all(1)).tolist()
            self._written[key] = ""
            if empty and cells and not self._need_forms(cells):
                placed = [(facts.column[c], facts.row[c], facts.entries[c].pointer) for c in cells]
                placed += [facts.blanks[at] for at in empty]
                with suppress(GroundingError):  # a key that is left out has no place
                    placed.sort(key=lambda own: own[:2])
                    self._written[key] = paths([own[2] for own in placed], self.data)
            self._written[key] = self._written[key] or self._listed(cells)
        return self._written[key]

    def _listed(self, cells: list[int]) -> str:
        forms = [self._form(cell) for cell in cells] if self._need_forms(cells) else ["{}"]
        if len(set(forms)) > 1:
            return f"[{', '.join(self._listed([cell]) for cell in cells)}]"
        return forms[0].format(paths([self.facts.entries[at].pointer for at in cells], self.data))

    def _need_forms(self, cells: list[int]) -> bool:
        """Whether any is a part of a string, or in another unit than its column."""
        lines = (self.facts.columns[line] for line in np.unique(self.facts.column[cells]))
        converted = abs(self.lines.amount[cells] - self.facts.number[cells]) > 0
        return bool(converted.any()) or any(line.beside is not None for line in lines)

    def _form(self, cell: int) -> str:
        """What makes a cell's path give its amount."""
        if self._is_piece(cell) and (place := self._place(cell)) is not None:
            return f"num({{}}, {place})"
        amount, number = self.lines.amount[cell], self.facts.number[cell]
        if number and abs(amount - number) > 0:
            written = self._read.value(self.facts.entries[cell].raw)
            if not getattr(written, "unit", None):  # a query converts a unit that it can see
                return f"({{}} * {naming.rounded(amount / number, 15)})"
        return "{}"

    def _is_key(self, cell: int) -> bool:
        """Whether it is the key that names a row. Its pointer leads to what stands under it."""
        entry, column = self.facts.entries[cell], self.facts.columns[self.facts.column[cell]]
        return column.section and resolve(self.data, entry.pointer) != entry.raw

    def _is_piece(self, cell: int) -> bool:
        return self.facts.columns[self.facts.column[cell]].beside is not None

    def _place(self, cell: int) -> int | None:
        """Which run of digits in its string a figure is."""
        raw, value = self.facts.entries[cell][2:]
        for place in range(_PLACES if isinstance(value, Quantity) else 0):
            if (number := self._read.nth_number(raw, place)) is None:
                break
            if number == getattr(value, "number", None):
                return place
        return None

    def _scale(self, cell: int) -> float:
        """What its header multiplies a cell by."""
        raw, value = self.facts.entries[cell][2:]
        if not isinstance(value, Quantity):
            return 1
        written = None if self._is_piece(cell) else self._read.value(raw)
        return value.scale / (written.scale if isinstance(written, Quantity) else 1)


def _applied(op: Op, selection: str) -> str:
    return selection if op == Op.CELL else f"{op.name.lower()}({selection})"


def _is_close(given: float, value: Any) -> bool:
    return isinstance(value, int | float) and isclose(given, value, rel_tol=1e-9, abs_tol=1e-9)


def _last(queries: Iterator[str]) -> str:
    return list(queries)[-1]
