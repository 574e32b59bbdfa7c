"""The operands that a passage may speak of, listed within a budget.

An *operand* is a cell, or an aggregate where a selection crosses a line. A claim states one of
them, its rank, or what two of them come to.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import IntEnum, auto
from heapq import nlargest

import numpy as np
from numpy.typing import ArrayLike

from grounding.queries.aggregation import (
    aggregates,
    derived_columns,
    firsts,
    kin_across,
    ranks_down,
    standing,
    whole_families,
)
from grounding.queries.lines import DERIVED, Line, Lines, Shape
from grounding.queries.selections import Axis, Focus, Weighted

CELLS, DERIVED_CELLS, AGGREGATES = 400, 80, 300
"""The budgets. What a passage names or quotes comes first, so they bind only on the rest."""

_TABLES, _ROWS, _COLUMNS, _FIELDS = 12, 60, 40, 200  # the most that are looked at
_BY_CHANCE = 3  # so few amounts may go up by one each, and yet not count their rows off
_ACROSS, _LIMITS = 12, 8  # the most lines that are aggregated, and amounts that may be limits


class Op(IntEnum):
    """How an operand follows from cells."""

    CELL = 0
    BLANK = auto()
    SUM = auto()
    MEAN = auto()
    MIN = auto()
    MAX = auto()
    CHANGE = auto()  # the last less the first
    MEDIAN = auto()
    COUNT = auto()
    DISTINCT = auto()


class Peers(IntEnum):
    """Those among which an operand is ranked."""

    ROWS = 0
    KIN = auto()  # the rows of its own group
    COLUMNS = auto()


_AGGREGATES = np.array([Op.SUM, Op.MEAN, Op.MIN, Op.MAX, Op.CHANGE, Op.MEDIAN])
_TESTS = (Shape.ABOVE, Shape.BELOW, Shape.EQUAL)
# How likely each of `_AGGREGATES` is to be wanted over a selection; 0 for never.
_WANTED: dict[Shape, Sequence[float]] = {
    Shape.WHOLE: (1, 1, 1, 1, 1, 0.6),
    Shape.GROUP: (1, 0.9, 0.9, 0.9, 0.6, 0.3),
    Shape.BOTH: (0.9, 0.7, 0.6, 0.6, 0, 0),
    Shape.EITHER: (1, 0.6, 0.6, 0.6, 0, 0),
    Shape.BUT: (1, 0.7, 0.5, 0.5, 0, 0),
    Shape.RUN: (1.6, 0.7, 0.5, 0.5, 0.5, 0),
    Shape.TOP: (1, 0, 0, 0, 0, 0),
    **dict.fromkeys(_TESTS, (0.6, 0.3, 0, 0, 0, 0)),
}


@dataclass(frozen=True)
class Operands:
    """An array for each field. `row`, `column` and `holder` are places in `Candidates.lines`."""

    op: np.ndarray
    row: np.ndarray
    column: np.ndarray
    value: np.ndarray  # NaN for words
    cell: np.ndarray  # the cell that it is, or that gives it its unit; else -1
    holder: np.ndarray  # the line that has its extreme, or -1
    above: np.ndarray  # [operand, Peers]: how many are greater; -1 if it has no such peers
    below: np.ndarray
    weight: np.ndarray

    def take(self, index: np.ndarray) -> "Operands":
        """Some of them."""
        return Operands(*(getattr(self, field.name)[index] for field in fields(self)))


class Data:
    """One document's data, ready for any number of passages."""

    def __init__(self, lines: Lines) -> None:
        self.lines, self.facts = lines, lines.facts
        self._axes: dict[tuple[int, bool], Axis] = {}
        self.blanks = np.array([own[:2] for own in self.facts.blanks], int).reshape(-1, 2)

    def axis(self, table: int, down: bool) -> Axis:
        """A table's rows, or its columns."""
        if (table, down) not in self._axes:
            self._axes[table, down] = Axis(self.lines, table, down)
        return self._axes[table, down]


class Candidates:
    """The `operands` for one passage, and the `lines` that they lie on."""

    def __init__(self, data: Data, focus: Focus) -> None:
        self.data, self.facts, self._focus = data, data.facts, focus
        self._places: dict[Line, int] = {}
        self._parts: list[list[np.ndarray]] = []
        facts, weight = self.facts, focus.weight
        self._limits = self._record_amounts()

        def interest(table: int) -> float:
            own = facts.tables[table]
            lines = (weight[own.line : own.columns.stop], weight[own.rows.start : own.rows.stop])
            return sum(part.max(initial=0) for part in lines) + (not facts.is_table(table))

        filled = [at for at, table in enumerate(facts.tables) if table.rows and table.columns]
        for table in nlargest(_TABLES, filled, key=interest):
            self._list_table(table)
        self.operands, self.lines = self._within_budget()

    def _record_amounts(self) -> list[int]:
        """The likeliest single amounts, against which a table's may be held: a goal, a limit."""
        facts = self.facts
        alone = np.array([not facts.is_table(table) for table in range(len(facts.tables))], bool)
        cells = np.flatnonzero(alone[facts.table] & ~np.isnan(facts.number))
        return cells[(-self._focus.weight[facts.column[cells]]).argsort()[:_LIMITS]].tolist()

    def _list_table(self, table: int) -> None:
        facts, lines, weight = self.facts, self.data.lines, self._focus.weight
        own, down = facts.tables[table], self.data.axis(table, True)
        ranked = sorted(own.columns, key=lambda c: (-weight[c], facts.columns[c].headers))
        columns = ranked[: _COLUMNS if facts.is_table(table) else _FIELDS]
        measures = [Weighted(lines[c], weight[c]) for c in columns if lines.measures[c]]
        cells = down.cells([column for column in columns if lines.measures[column]])
        numbers = np.where(cells >= 0, lines.amount[cells], np.nan)
        rows = self._rows(down, numbers)
        across = self.data.axis(table, False)
        self._list_cells(down, across, rows, columns, measures, numbers)
        if len(down.members) > 1:
            amounts = [at for at, one in enumerate(measures) if self._adds_up(one.line, across)]
            some = [measures[at] for at in amounts[:_ACROSS]]
            cells, numbers = cells[:, amounts[:_ACROSS]], numbers[:, amounts[:_ACROSS]]
            derived, results = derived_columns(some, numbers, lines)
            self._list_derived(down, rows, derived, results)
            units = cells.max(0, initial=-1)
            self._list_aggregates(down, some, cells, numbers, units, across)
            if derived:
                self._aggregate(down, down.selections(self._focus)[:1], derived, results, None)
            self._list_distinct(down, columns)
        if len(across.members) > 1:
            self._list_across(down, across, nlargest(_ACROSS, rows, key=lambda row: row.weight))

    def _adds_up(self, line: Line, across: Axis) -> bool:
        column = line.members[0]
        lines = self.data.lines
        own = self.facts.columns[column]
        by_chance = column in lines.names and len(own.cells) <= _BY_CHANCE and not own.identifies
        added = across.is_member[column] or lines.dates[column] or lines.is_total(column)
        return bool(added or by_chance)

    def _rows(self, down: Axis, numbers: np.ndarray) -> list[Weighted]:
        """The rows that the passage points to; then the ends of the table, and its extremes."""
        span, weight = down.span, self._focus.weight[down.span.start : down.span.stop].copy()
        if numbers.size:
            filled = np.where(np.isnan(numbers), np.fmax.reduce(numbers), numbers)[:, :_ACROSS]
            weight[np.concatenate([filled.argmax(0), filled.argmin(0)])] += 0.1
        weight[np.concatenate([down.members[:1], down.members[-1:]]) - span.start] += 0.15
        best = np.sort((-weight).argsort(kind="stable")[:_ROWS]).tolist()
        return [Weighted(self.data.lines[span.start + at], weight[at]) for at in best]

    def _add(
        self,
        op: ArrayLike,
        row: ArrayLike,
        column: ArrayLike,
        weight: ArrayLike,
        value: ArrayLike = np.nan,
        cell: ArrayLike = -1,
        holder: ArrayLike = -1,
        ranks: ArrayLike = -1,
    ) -> None:
        """Operands from arrays that broadcast, less those of negative weight.

        `ranks` is [..., above or below, Peers].
        """
        *parts, weight = np.broadcast_arrays(op, row, column, value, cell, holder, weight)
        kept = weight >= 0
        ranks = np.broadcast_to(ranks, (*kept.shape, 2, len(Peers)))[kept]
        self._parts.append([*(part[kept] for part in parts), *ranks.swapaxes(0, 1), weight[kept]])

    def _place(self, some: Sequence[Weighted]) -> tuple[np.ndarray, np.ndarray]:
        places = [self._places.setdefault(line, len(self._places)) for line, _ in some]
        return np.array(places, int), np.array([weight for _, weight in some], float)

    def _list_cells(
        self,
        down: Axis,
        across: Axis,
        rows: list[Weighted],
        columns: list[int],
        measures: list[Weighted],
        numbers: np.ndarray,
    ) -> None:
        facts, lines, weight = self.facts, self.data.lines, self._focus.weight
        own = firsts(rows)
        listed = [*rows, *(Weighted(lines[column], weight[column]) for column in columns)]
        place, share = np.full(facts.lines, -1), np.zeros(facts.lines)
        place[firsts(listed)], share[firsts(listed)] = self._place(listed)
        slot = np.full(facts.lines, -1)
        slot[own], slot[firsts(measures)] = np.arange(len(own)), np.arange(len(measures))
        ranks = np.full((len(own), len(measures) + 1, 2, len(Peers)), -1)  # the last is for words
        ranks[:, :-1, :, : Peers.COLUMNS] = ranks_down(down, numbers, own)
        kin = across.kin[firsts(measures) - across.span.start]
        sideways = standing(numbers[own - down.span.start].T, kin, range(len(measures)))
        ranks[:, :-1, :, Peers.COLUMNS] = sideways.transpose(1, 0, 2)

        cells = np.concatenate([lines.cells_of(row) for row in own.tolist()])
        cells = cells[place[facts.column[cells]] >= 0]
        row, column, value = facts.row[cells], facts.column[cells], lines.amount[cells]
        weight, ranks = share[row] + share[column], ranks[slot[row], slot[column]]
        self._add(Op.CELL, place[row], place[column], weight, value, cells, ranks=ranks)
        empty = self.data.blanks[(place[self.data.blanks] >= 0).all(1)]
        self._add(Op.BLANK, place[empty[:, 1]], place[empty[:, 0]], share[empty].sum(1))
        _, first, sizes = np.unique(row * facts.lines + column, True, return_counts=True)
        for at, size in zip(first[sizes > 1], sizes[sizes > 1], strict=True):  # a list in a cell
            where = place[row[at]], place[column[at]], weight[at]
            self._add(np.array([Op.COUNT]), *where, value=size)
            if not np.isnan(items := value[at : at + size]).any():
                results = [items.sum(), items.mean(), items.min(), items.max()]
                self._add(_AGGREGATES[:4], *where, value=results, cell=cells[at])

    def _list_derived(
        self, down: Axis, rows: list[Weighted], derived: list[Weighted], results: np.ndarray
    ) -> None:
        own = firsts(rows)
        ranks = np.full((len(own), len(derived), 2, len(Peers)), -1)
        ranks[..., : Peers.COLUMNS] = ranks_down(down, results, own)
        (row, one), (column, other) = self._place(rows), self._place(derived)
        value = results[own - down.span.start]
        ends = (ranks[..., Peers.ROWS] == 0).any(2)  # what is said of a rate is mostly its extreme
        weight = np.where(np.isnan(value), -1, one[:, None] / 2 + other + ends / 2)
        self._add(Op.CELL, row[:, None], column, weight, value=value, ranks=ranks)

    def _list_aggregates(
        self,
        axis: Axis,
        across: list[Weighted],
        cells: np.ndarray,
        numbers: np.ndarray,
        units: np.ndarray,
        crossing: Axis,
    ) -> None:
        """Counts of an axis' selections, and what each line `across` comes to over them."""
        lines = self.data.lines
        plain = [at for at, (line, _) in enumerate(across) if line.shape != Shape.WHOLE]
        plain = [at for at in plain if not lines.is_time[units[at]]]
        tested = [across[at] for at in plain]
        selections = axis.selections(self._focus)
        if axis.down or len(axis.members) > 2:
            selections += axis.tests(tested, cells[:, plain], self._focus, self._limits)
        place, weight = self._place(selections)
        sizes = np.array([[len(line.members)] for line, _ in selections], float)
        ranks = np.full((len(place), 2, len(Peers)), -1)
        families = whole_families(axis, selections)
        ranks[..., Peers.ROWS] = standing(sizes, families, range(len(place)))[:, 0]
        table = self._place([Weighted(lines[axis.table.line], 0)])[0]
        scale = 2 if axis.down else 0.9
        self._add(Op.COUNT, place, table, 0.15 + scale * weight, value=sizes[:, 0], ranks=ranks)
        for at in plain[:3] if axis.down and len(axis.members) > 3 else ():
            ranked = axis.members[(-abs(numbers[axis.members - axis.span.start, at])).argsort()]
            tops = (Line(Shape.TOP, ranked[:n], across[at].line.labels) for n in (2, 3))
            selections += [Weighted(line, 0.3) for line in tops]
        self._aggregate(axis, selections, across, numbers, cells, crossing)

    def _aggregate(
        self,
        axis: Axis,
        selections: list[Weighted],
        across: list[Weighted],
        numbers: np.ndarray,
        cells: np.ndarray | None,
        crossing: Axis | None = None,
    ) -> None:
        selections = [own for own in selections if _is_worth_aggregating(own.line)]
        if not selections or not across:
            return
        lines, start = self.data.lines, axis.span.start
        value, member = aggregates(numbers, [line.members - start for line, _ in selections])
        cell = -1 if cells is None else cells[member, np.arange(len(across))[:, None]]
        (along, one), (other, two) = self._place(selections), self._place(across)
        wanted = np.array([_WANTED[line.shape] for line, _ in selections])[:, None]
        weight = wanted * (one[:, None, None] * (0.6 + two[:, None])) * (1.5 if axis.down else 1)
        timed = lines.is_time[cell] & (cell >= 0) & np.isin(_AGGREGATES, [Op.SUM, Op.MEAN])
        weight = np.where(np.isnan(value) | (wanted == 0) | timed, -1, weight)
        if not axis.is_ordered:
            weight[..., _AGGREGATES == Op.CHANGE] = -1
        ranks = np.full((*value.shape, 2, len(Peers)), -1)
        own, theirs = (Peers.ROWS, Peers.COLUMNS) if axis.down else (Peers.COLUMNS, Peers.ROWS)
        ranks[..., own] = standing(value, whole_families(axis, selections), range(len(value)))
        if crossing is not None:
            kin = kin_across(crossing, across)
            sideways = standing(value.swapaxes(0, 1), kin, range(len(kin)))
            ranks[..., theirs] = sideways.swapaxes(0, 1)
        holder = np.full(value.shape, -1)
        held = (weight >= 0) & np.isin(_AGGREGATES, [Op.MIN, Op.MAX])
        holders, which = np.unique(member[held] + start, return_inverse=True)
        holder[held] = self._place([Weighted(lines[at], 0) for at in holders.tolist()])[0][which]
        row, column = (along[:, None, None], other[:, None])[:: 1 if axis.down else -1]
        self._add(_AGGREGATES, row, column, weight, value, cell, holder, ranks)

    def _list_across(self, down: Axis, across: Axis, rows: list[Weighted]) -> None:
        """Aggregates over columns: for single rows, and for all rows together."""
        facts, cells = self.facts, across.cells(firsts(rows).tolist())
        numbers = np.where(cells >= 0, self.data.lines.amount[cells], np.nan)
        if len(down.members) > 1:
            own = np.flatnonzero(down.is_member[facts.row] & ~np.isnan(facts.number))
            sums = np.bincount(facts.column[own] - across.span.start, facts.number[own], len(cells))
            whole = Weighted(Line(Shape.WHOLE, down.members), 0.6)
            rows, numbers = [*rows, whole], np.column_stack([numbers, sums])
            cells = np.column_stack([cells, cells.max(1)])
        self._list_aggregates(across, rows, cells, numbers, cells.max(0), down)

    def _list_distinct(self, down: Axis, columns: list[int]) -> None:
        whole = self._place([Weighted(Line(Shape.WHOLE, down.members), 0)])[0]
        for column in columns:
            cells = self.facts.columns[column].cells
            if self.data.lines.measures[column] or not cells:
                continue
            values = {entry.value for entry in self.facts.entries[cells.start : cells.stop]}
            if 1 < len(values) < len(cells):
                place, weight = self._place([Weighted(self.data.lines[column], 1)])
                weight += self._focus.weight[column]
                self._add(Op.DISTINCT, whole, place, weight, value=len(values), cell=cells.start)

    def _within_budget(self) -> tuple[Operands, list[Line]]:
        listed = Operands(*map(np.concatenate, zip(*self._parts, strict=True)))
        lines = list(self._places)
        derived = np.array([line.shape in DERIVED for line in lines])[listed.column]
        single, kept = listed.op <= Op.BLANK, []
        for among, budget in (single & ~derived, CELLS), (single & derived, DERIVED_CELLS):
            own = np.flatnonzero(among)
            kept.append(own[(-listed.weight[own]).argsort(kind="stable")[:budget]])
        own = np.flatnonzero(~single)
        kept.append(own[(-listed.weight[own]).argsort(kind="stable")[:AGGREGATES]])
        listed = listed.take(np.sort(np.concatenate(kept)))
        used = np.unique(np.concatenate([listed.row, listed.column, listed.holder]))
        used = used[used >= 0]
        place = np.full(len(lines) + 1, -1)
        place[used] = np.arange(len(used))
        for own in (listed.row, listed.column, listed.holder):
            own[:] = place[own]
        return listed, [lines[at] for at in used]


def _is_worth_aggregating(line: Line) -> bool:
    """One member speaks for itself, unless it is ranked among groups; all are listed once."""
    several = len(line.members) > 1 or len(line.members) == 1 and line.family is not None
    return several and (line.shape == Shape.WHOLE or len(line.members) != line.among)
