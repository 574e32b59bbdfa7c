"""Puts a chosen fact into words: its cells, its query, and a reason that a reader can verify."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from grounding.claims.axes import Selection
from grounding.claims.conditions import Condition, Source
from grounding.claims.proposals import Kind
from grounding.claims.scene import Stage
from grounding.queries import naming
from grounding.queries.naming import cell_name, column_name, line_name, listed, row_name, shown
from grounding.readings import Fact
from grounding.scenes import OF_CELL, OF_MEASURE, OF_PAIR, Op, of_pair
from grounding.values import WEEKDAYS, Quantity, Time

_NAMES = {Op.LEAST: "lowest", Op.GREATEST: "highest", Op.MEAN: "mean", Op.SUM: "total"}
_NAMES |= {Op.FIRST: "first", Op.LAST: "last", Op.EARLIEST: "first", Op.LATEST: "last"}
_FUNCTIONS = {Op.LEAST: "min", Op.GREATEST: "max", Op.EARLIEST: "first", Op.LATEST: "last"}


class Picked(NamedTuple):
    """A candidate fact: a cell, a measure, a selection or two cells, as its operation says."""

    op: Op
    fact: int
    mass: float
    second: int = -1


def explain(stage: Stage, claim: int, picked: Picked, against: bool) -> Fact:
    """The fact behind a claim. One `against` it shows all that the claim could have meant."""
    explainer = _Explainer(stage, claim, against)
    if picked.op in OF_CELL:
        return (explainer.rank if picked.op == Op.RANK else explainer.cell)(picked.fact)
    if picked.op in OF_PAIR:
        return explainer.pair(picked.op, picked.fact, picked.second)
    if picked.op in OF_MEASURE:
        return explainer.measure(picked.op, picked.fact)
    selection = stage.selections[picked.fact]
    return (
        explainer.count(selection)
        if picked.op == Op.COUNT
        else explainer.rows(picked.op, selection)
    )


class _Explainer:
    def __init__(self, stage: Stage, at: int, against: bool) -> None:
        self.stage, self.at, self.against = stage, at, against
        self.claim, self.said, self.facts = stage.claims[at], stage.said[at], stage.facts

    def _fact(
        self,
        cells: Sequence[int],
        value: Any,
        reason: str,
        function: str | None = None,
        scope: str = "",
    ) -> Fact:
        """The first of the `cells` decides the fact."""
        facts, line = self.facts, self.facts.column[cells[0]]
        pointers = [facts.entries[cell].pointer for cell in cells]
        if operands := facts.columns[line].operands.get(facts.entries[cells[0]].row):
            pointers, function = pointers + operands, function or column_name(facts, line)
        reason = f"{scope}, {reason}" if scope else reason
        return Fact(
            naming.tag_name(facts, line),
            row_name(facts, facts.row[cells[0]]) or "0",
            value,
            tuple(dict.fromkeys(pointers)),
            f"{reason[0].upper()}{reason[1:]}.",
            function and f"{function} {scope}".strip(),
        )

    def _one_value(self, cells: Sequence[int]) -> Any:
        """The value of the cells, in the claim's terms, if they have just one."""
        time = self.facts.entries[cells[0]].value
        if len({self.facts.entries[cell].value for cell in cells}) > 1:
            return None
        weekday = isinstance(self.claim.value, Time) and self.claim.value.parts == ("weekday",)
        if weekday and isinstance(time, Time) and time.weekday is not None:
            return WEEKDAYS[time.weekday]
        return naming.plain_value(self.facts, cells[0])

    def cell(self, cell: int) -> Fact:
        facts, stage = self.facts, self.stage
        column, row = facts.column[cell], facts.row[cell]
        near = [
            condition
            for condition, visible in zip(stage.conditions, stage.visible[self.at], strict=True)
            if self.against and visible and condition.lines[row] and column not in condition.family
            if stage.passage.sentence[condition.start] == stage.sentence[self.at]
        ]
        rows = (
            np.logical_and.reduce([c.lines for c in near])
            if near
            else np.arange(facts.lines) == row
        )
        alike = np.flatnonzero((facts.column == column) & rows[facts.row]).tolist()
        if not self.against or (self.said.cells[alike] > 0).any():
            alike, near = [cell], []
        value = self._one_value([cell, *alike])
        if near and (len(set(facts.row[alike])) > 1 or self.claim.kind != Kind.QUANTITY):
            reason = f"{column_name(facts, column)} {naming.holds(facts, alike)}"
            return self._fact(
                [cell, *alike], value, reason, None, self._scope(near, facts.table[cell])
            )
        return self._fact(
            [cell, *alike], value, f"{cell_name(facts, cell)} {naming.holds(facts, alike)}"
        )

    def rank(self, cell: int) -> Fact:
        facts, ranks = self.facts, self.stage.setting.profile.rank
        if np.isnan(ranks[cell]):
            return self.cell(cell)
        peers = np.flatnonzero((facts.column == facts.column[cell]) & ~np.isnan(ranks)).tolist()
        name, row = column_name(facts, facts.column[cell]), row_name(facts, facts.row[cell])
        reason = (
            f"{row} ranks {ranks[cell]:.0f} of {len(peers):,} by {name}, with {shown(facts, cell)}"
        )
        return self._fact([cell, *peers], int(ranks[cell]), reason, f"rank({name}) for {row}")

    def pair(self, op: Op, first: int, second: int) -> Fact:
        facts, said = self.facts, self.claim.value
        with np.errstate(all="ignore"):
            result = of_pair(facts.number[first], facts.number[second])[op - OF_PAIR.start]
        share = op == Op.GROWTH or (
            op == Op.RATIO and isinstance(said, Quantity) and said.unit == "%"
        )
        a, b = cell_name(facts, first), cell_name(facts, second)
        query, name = {
            Op.DIFFERENCE: (f"({a}) - ({b})", "a difference of"),
            Op.RATIO: (f"({a}) / ({b})", "a share of" if share else "a ratio of"),
            Op.GROWTH: (f"({a}) / ({b}) - 1", "a change of"),
            Op.PLUS: (f"({a}) + ({b})", "together"),
        }[op]
        scale = 0.01 if share else 1 if op == Op.RATIO else facts.terms[facts.terms_of[first]].scale
        value = naming.rounded(result / scale, 7 if op in (Op.DIFFERENCE, Op.PLUS) else 4)
        reason = f"{a} is {shown(facts, first)}, and {b} is {shown(facts, second)}"
        if self.claim.kind != Kind.SIGN and value is not None:
            reason += f": {name} {value:,}{'%' * share}"
        return self._fact([first, second], value, reason, query)

    def measure(self, op: Op, index: int) -> Fact:
        facts, queries = self.facts, self.stage.queries
        line, selection = (
            queries.measures[index][0],
            self.stage.selections[queries.measures[index][1]],
        )
        axis, across = selection.axis, np.searchsorted(selection.axis.across, line)
        cells = [cell for cell in axis.cells[selection.chosen, across].tolist() if cell >= 0]
        member = dict(zip(OF_MEASURE, queries.holders[index].tolist(), strict=True))
        cell = {own: int(axis.cells[at, across]) for own, at in member.items()}
        name, function = line_name(facts, line), _FUNCTIONS.get(op, op.name.lower())
        scale = facts.terms[axis.terms[across]].scale
        value = naming.rounded(queries.results[index, op - OF_MEASURE.start] / scale)

        def held(own: Op) -> str:
            return f"{shown(facts, cell[own])} ({line_name(facts, axis.members[member[own]])})"

        if op in (Op.MEAN, Op.SUM):
            reason = f"the {_NAMES[op]} of {name} is {value:,}, over {len(cells):,} values"
        elif op == Op.RANGE:
            reason = f"{name} runs from {held(Op.LEAST)} to {held(Op.GREATEST)}"
            value = [naming.plain_value(facts, cell[end]) for end in (Op.LEAST, Op.GREATEST)]
        elif op == Op.CHANGE:
            reason = f"{name} goes from {held(Op.FIRST)} to {held(Op.LAST)}"
        else:
            reason, cells = f"the {_NAMES[op]} value of {name} is {held(op)}", [cell[op], *cells]
            if not self.against and self.claim.kind == Kind.QUANTITY:
                cells = cells[:1]  # the figure is this cell's
        if self.claim.kind in (Kind.TEXT, Kind.TIME):
            holder = axis.members[member[op]]
            own = np.flatnonzero(self.said.allowed & (facts.row == holder))[:1].tolist()
            function, value = (
                f"arg{function}",
                self._one_value(own) if own else line_name(facts, holder),
            )
            cells = own + cells
        return self._fact(cells, value, reason, f"{function}({name})", self._scope_of(selection))

    def count(self, selection: Selection) -> Fact:
        facts, lines = self.facts, selection.axis.members[selection.chosen]
        on_lines = np.isin(facts.row, lines) | np.isin(facts.column, lines)
        columns = [
            column for at in selection.conditions for column in self.stage.conditions[at].family
        ]
        own = on_lines & np.isin(facts.column, columns)
        cells = np.flatnonzero(
            own if own.any() else on_lines & (facts.column == facts.column[on_lines].min())
        )
        name = naming.rows_name(facts, selection.axis.table)
        names = listed([line_name(facts, line) for line in lines[: naming.LISTED]], "and")
        reason = f"the number of {name} is {len(lines):,}" + f": {names}" * (
            len(lines) <= naming.LISTED
        )
        return self._fact(
            cells.tolist(), len(lines), reason, f"count({name})", self._scope_of(selection)
        )

    def rows(self, op: Op, selection: Selection) -> Fact:
        """What the claim's column has in some of the selection's rows, in all, or at one end."""
        facts, lines = self.facts, selection.axis.members[selection.chosen]
        lines = lines[:1] if op == Op.EARLIEST else lines[-1:] if op == Op.LATEST else lines
        own = np.isin(facts.row, lines) | np.isin(facts.column, lines)
        holding = self.said.allowed & ((self.said.cells > 0) != self.claim.negated)
        preferred = [self.said.allowed, np.isin(facts.column, facts.column[holding])]
        for narrower in (*preferred, *([holding] if self.against == self.claim.negated else [])):
            own = own & narrower if (own & narrower).any() else own
        cells = np.flatnonzero(
            own & (facts.column == np.bincount(facts.column[own]).argmax())
        ).tolist()
        name = column_name(facts, facts.column[cells[0]])
        subject = f"the {_NAMES[op]} {name}" if op in _NAMES else name
        function = f"{_FUNCTIONS.get(op, op.name.lower())}({name})"
        reason = f"{subject} {naming.holds(facts, cells)}"
        return self._fact(
            cells, self._one_value(cells), reason, function, self._scope_of(selection)
        )

    def _scope_of(self, selection: Selection) -> str:
        return self._scope(
            [self.stage.conditions[at] for at in selection.conditions], selection.axis.table
        )

    def _scope(self, conditions: Sequence[Condition], table: int) -> str:
        """`for Tuesday, where status is offline`: a time as the text has it, a cell as it is."""
        facts, passage = self.facts, self.stage.passage
        times, where = [], defaultdict[int, list[str]](list)
        for condition in conditions:
            written = passage.written(condition.start, condition.end)
            cells = [cell for cell in condition.cells if facts.table[cell] == table]
            if condition.source == Source.TIME:
                times.append(written)
            elif cells:
                column = int(np.bincount(facts.column[cells]).argmax())
                held = [shown(facts, cell) for cell in cells if facts.column[cell] == column]
                where[column] += [condition.bound] if condition.bound else held
        terms = [
            f"{column_name(facts, column)} is {listed(own, 'or')}" for column, own in where.items()
        ]
        parts = [f"for {listed(times, 'and')}"] if times else []
        return ", ".join(parts + [f"where {' and '.join(terms)}"] * bool(terms))
