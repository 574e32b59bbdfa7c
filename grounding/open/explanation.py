"""Puts a chosen fact into words: its cells, its query, and a reason that a reader can verify."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from grounding.claims.conditions import Condition, Source
from grounding.claims.proposals import Kind
from grounding.claims.scene import Stage
from grounding.readings import Fact
from grounding.scenes import OF_CELL, OF_MEASURE, OF_PAIR, Op, of_pair
from grounding.tags.factbase import FactBase
from grounding.tags.queries import Selection
from grounding.values import WEEKDAYS, Quantity, Time

_LISTED = 6  # values in a reason
_MOST_CELLS = 1000  # of one fact
_LONGEST = 90  # characters of a cell in a reason
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
_NAMES = {Op.LEAST: "lowest", Op.GREATEST: "highest", Op.MEAN: "mean", Op.SUM: "total"}
_NAMES |= {Op.FIRST: "first", Op.LAST: "last", Op.EARLIEST: "first", Op.LATEST: "last"}
_FUNCTIONS = {Op.LEAST: "min", Op.GREATEST: "max", Op.EARLIEST: "first", Op.LATEST: "last"}


class Picked(NamedTuple):
    """A candidate fact: a cell, a measure, a selection or two cells, as its operation says."""

    op: Op
    index: int
    mass: float
    second: int = -1


def explain(stage: Stage, claim: int, picked: Picked, against: bool) -> Fact:
    """The fact behind a claim. One `against` it shows all that the claim could have meant."""
    teller = _Teller(stage, claim)
    if picked.op in OF_CELL:
        return teller.rank(picked.index) if picked.op == Op.RANK else teller.cell(picked.index, against)
    if picked.op in OF_PAIR:
        return teller.pair(picked.op, picked.index, picked.second)
    if picked.op in OF_MEASURE:
        return teller.measure(picked.op, picked.index)
    return teller.selection(picked.op, stage.selections[picked.index], against)


class _Teller:
    def __init__(self, stage: Stage, claim: int) -> None:
        self.stage, self.at, self.claim, self.facts = stage, claim, stage.claims[claim], stage.facts

    def _fact(self, cells: Sequence[int], value: Any, reason: str, query: str | None = None) -> Fact:
        facts, first = self.facts, cells[0]
        column = facts.columns[facts.column[first]]
        pointers = column.operands.get(facts.entries[first].row) or [facts.entries[cell].pointer for cell in cells[:_MOST_CELLS]]
        path = [*facts.tables[column.table].frame.path, *column.headers]
        tag = ".".join(filter(None, map(str.strip, path[1:] if path[1:] and path[0] == "data" else path)))
        query = query or (_column(facts, facts.column[first]) if column.operands else None)
        row = _row(facts, facts.row[first]) or "0"
        return Fact(tag, row, value, tuple(dict.fromkeys(pointers)), f"{reason[0].upper()}{reason[1:]}.", query)

    def cell(self, cell: int, against: bool) -> Fact:
        facts, stage = self.facts, self.stage
        column, row = facts.column[cell], facts.row[cell]
        cells, where = [cell], _for(_row(facts, row, column))
        if against:
            scope = [
                condition
                for condition, visible in zip(stage.conditions, stage.visible[self.at], strict=True)
                if visible and condition.lines[row] and condition.source != Source.FIGURE_COLUMNS
                and column not in condition.family
                and stage.passage.sentence[condition.start] == stage.sentence[self.at]
            ]  # fmt: skip
            rows = np.logical_and.reduce([c.lines for c in scope]) if scope else np.arange(facts.lines) == row
            alike = np.flatnonzero((facts.column == column) & rows[facts.row])
            if not (stage.said[self.at].cells[alike] > 0).any():
                cells += [other for other in alike.tolist() if other != cell]
                if scope and (len(set(facts.row[cells])) > 1 or self.claim.kind != Kind.QUANTITY):
                    where = self._where(scope)
        reason = f"{where}{_column(facts, column)} {_values(facts, sorted(cells))}"
        return self._fact(cells, _value(facts, cell), reason)

    def rank(self, cell: int) -> Fact:
        facts, ranks = self.facts, self.stage.setting.profile.rank
        rank, column = np.nan_to_num(ranks[cell]), facts.column[cell]
        peers = np.flatnonzero((facts.column == column) & ~np.isnan(ranks)).tolist()
        name, row = _column(facts, column), _row(facts, facts.row[cell])
        reason = f"{row or 'It'} is number {rank:.0f} of {len(peers)} by {name}, with {_shown(facts, cell)}"
        if not rank:
            return self.cell(cell, False)
        return self._fact([cell, *peers], int(rank), reason, f"rank({name}) of {row}")

    def pair(self, op: Op, first: int, second: int) -> Fact:
        facts = self.facts
        with np.errstate(all="ignore"):
            result = of_pair(facts.number[first], facts.number[second])[op - OF_PAIR.start]
        percent = isinstance(self.claim.value, Quantity) and self.claim.value.unit == "%"
        a, b = (f"{_place(facts, cell)}" for cell in (first, second))
        query, name = {
            Op.DIFFERENCE: (f"({a}) - ({b})", "a difference of"),
            Op.RATIO: (f"({a}) / ({b})", "a share of" if percent else "a ratio of"),
            Op.GROWTH: (f"({a}) / ({b}) - 1", "a change of"),
            Op.PLUS: (f"({a}) + ({b})", "together"),
        }[op]
        share = op == Op.GROWTH or (op == Op.RATIO and percent)
        scale = 0.01 if share else 1 if op == Op.RATIO else facts.terms[facts.terms_of[first]].scale
        value = _rounded(result / scale)
        reason = f"{a} is {_shown(facts, first)} and {b} is {_shown(facts, second)}"
        if self.claim.kind != Kind.SIGN and value is not None:
            reason += f": {name} {value:,}{'%' * share}"
        return self._fact([first, second], value, reason, query)

    def measure(self, op: Op, index: int) -> Fact:
        facts, stage = self.facts, self.stage
        line, selection = stage.measures[index][0], stage.selections[stage.measures[index][1]]
        axis, results = selection.axis, dict(zip(OF_MEASURE, stage.results[index], strict=True))
        across = np.searchsorted(axis.across, line)
        cells = [cell for cell in axis.cells[selection.chosen, across].tolist() if cell >= 0]
        by_member = dict(zip(axis.members.tolist(), axis.cells[:, across].tolist(), strict=True))
        holders = dict(zip(OF_MEASURE, stage.holders[index].tolist(), strict=True))
        name, scope = _line(facts, line), self._scope(selection)
        value = _rounded(results[op] / facts.terms[axis.terms[across]].scale)

        def held(op: Op) -> str:
            return f"{_shown(facts, by_member[holders[op]])} ({_line(facts, holders[op])})"

        if op in (Op.MEAN, Op.SUM):
            reason = f"the {_NAMES[op]} {name} is {value:,}, over {len(cells):,} values"
        elif op == Op.RANGE:
            reason = f"{name} runs from {held(Op.LEAST)} to {held(Op.GREATEST)}"
            value = [_value(facts, by_member[holders[end]]) for end in (Op.LEAST, Op.GREATEST)]
        elif op == Op.CHANGE:
            reason = f"{name} goes from {held(Op.FIRST)} to {held(Op.LAST)}"
        else:
            reason, cells = f"the {_NAMES[op]} {name} is {held(op)}", [by_member[holders[op]], *cells]
        function = _FUNCTIONS.get(op, op.name.lower())
        if self.claim.kind in (Kind.TEXT, Kind.TIME):
            function, value = f"arg{function}", _line(facts, holders[op])
        return self._fact(cells, value, self._where(scope) + reason, self._query(f"{function}({name})", scope))

    def selection(self, op: Op, selection: Selection, against: bool) -> Fact:
        facts, scope = self.facts, self._scope(selection)
        lines = selection.axis.members[selection.chosen]
        lines = lines[:1] if op == Op.EARLIEST else lines[-1:] if op == Op.LATEST else lines
        on_lines = np.isin(facts.row, lines) | np.isin(facts.column, lines)
        said = self.stage.said[self.at]
        if op == Op.COUNT:
            columns = [column for condition in scope for column in condition.family]
            own = on_lines & np.isin(facts.column, columns)
            cells = np.flatnonzero(own if own.any() else on_lines & (facts.column == facts.column[on_lines].min()))
            reason = f"there {'is 1 row' if len(lines) == 1 else f'are {len(lines):,} rows'}"
            return self._fact(cells.tolist(), len(lines), self._where(scope) + reason, self._query("count(rows)", scope))
        own = on_lines & said.allowed
        if self.claim.cells and (usual := own & (facts.column == np.bincount(facts.column[self.claim.cells]).argmax())).any():
            own = usual
        if not (own := own if own.any() else on_lines).any():
            own = facts.table == selection.axis.table
        if (shown := own & ((said.cells > 0) != against)).any() and (not against or self.claim.negated):
            own = shown
        cells = np.flatnonzero(own & (facts.column == facts.column[own].min())).tolist()
        name = _column(facts, facts.column[cells[0]])
        subject = f"the {_NAMES[op]} {name}" if op in _NAMES else name
        query = self._query(f"{_FUNCTIONS.get(op, op.name.lower())}({name})", scope)
        return self._fact(cells, _value(facts, cells[0]), f"{self._where(scope)}{subject} {_values(facts, cells)}", query)

    def _scope(self, selection: Selection) -> list[Condition]:
        return [self.stage.conditions[at] for at in selection.conditions]

    def _terms(self, scope: Sequence[Condition]) -> str:
        terms: dict[frozenset[int], dict[str, None]] = {}
        for condition in scope:
            written = self.stage.passage.written(condition.start, condition.end)
            if condition.source >= Source.FIGURE_ROWS:
                claim = next(c for c in self.stage.claims if c.core == (condition.start, condition.end))
                written = f"{_column(self.facts, min(condition.family))} {self.stage.passage.written(claim.start, claim.end)}"
            terms.setdefault(condition.family, {})[written] = None
        return " and ".join(" or ".join(own) for own in terms.values())

    def _where(self, scope: Sequence[Condition]) -> str:
        return _for(self._terms(scope))

    def _query(self, function: str, scope: Sequence[Condition]) -> str:
        return f"{function} for {self._terms(scope)}" if scope else function


def _for(scope: str) -> str:
    return f"for {scope}, " if scope else ""


def _column(facts: FactBase, line: int) -> str:
    """A column's innermost headers, as words."""
    column = facts.columns[line]
    frame = facts.tables[column.table].frame
    headers = [" ".join(_HUMP.sub(" ", h).replace("_", " ").split()) for h in column.headers]
    headers = list(dict.fromkeys(filter(None, headers)))
    headers = headers[1:] if headers[1:] and headers[0] == "data" else headers
    return (", " if frame.printed else " ").join(headers[-3 if frame.printed else -2 :]) or "".join(frame.path[-1:]) or "the value"


def _row(facts: FactBase, line: int, besides: int = -1) -> str:
    """What tells a row from the others: its section, name and time."""
    index = next(at for at, table in enumerate(facts.tables) if line in table.rows)
    table, parts = facts.tables[index], []
    for column in facts.naming(index):
        cells = facts.columns[column].cells
        at = np.flatnonzero(facts.row[cells.start : cells.stop] == line)
        if len(at) and column != besides:
            parts.append(_shown(facts, cells.start + at[0], weekday=True))
    return ", ".join(parts) or (f"row {line - table.rows.start + 1}" if facts.is_table(index) else "")


def _line(facts: FactBase, line: int) -> str:
    return _column(facts, line) if line < len(facts.columns) else _row(facts, line)


def _place(facts: FactBase, cell: int) -> str:
    row = _row(facts, facts.row[cell], facts.column[cell])
    return _column(facts, facts.column[cell]) + (f" for {row}" if row else "")


def _shown(facts: FactBase, cell: int, weekday: bool = False) -> str:
    """A cell as the user wrote it, but a timestamp as its date."""
    raw, value = facts.entries[cell].raw, facts.entries[cell].value
    if isinstance(value, Time) and value.date and (not isinstance(raw, str) or re.match(r"[\d-]{10}[ T]\d", raw)):
        day = f"{WEEKDAYS[value.date.weekday()]} " * (weekday or isinstance(raw, str))
        return f"{day}{value.date}" + (f" {value.hour:02}:{value.minute or 0:02}" if value.hour is not None else "")
    if isinstance(raw, bool):
        return "yes" if raw else "no"
    text = " ".join(str(_rounded(raw) if isinstance(raw, float) else raw).split())
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"


def _values(facts: FactBase, cells: Sequence[int]) -> str:
    """`is 3`, `is 3, 4 or 5`, or the ends of a long list of numbers."""
    numbers = facts.number[cells]
    if len(cells) > _LISTED and not np.isnan(numbers).any() and numbers.min() < numbers.max():
        return f"runs from {_shown(facts, cells[numbers.argmin()])} to {_shown(facts, cells[numbers.argmax()])}"
    *some, last = list(dict.fromkeys(_shown(facts, cell) for cell in cells[:_MOST_CELLS]))
    if len(some) >= _LISTED:
        some, last = some[: _LISTED - 1], f"one of {len(some) - _LISTED + 2} others"
    return f"is {', '.join(some)} or {last}" if some else f"is {last}"


def _value(facts: FactBase, cell: int) -> Any:
    raw, value = facts.entries[cell].raw, facts.entries[cell].value
    if isinstance(value, Quantity):
        return _rounded(value.value / facts.terms[facts.terms_of[cell]].scale, None)
    return raw if isinstance(raw, bool) else _shown(facts, cell) if isinstance(value, Time) else str(raw)


def _rounded(number: float, digits: int | None = 7) -> Any:
    if not np.isfinite(number):
        return None
    number = float(f"{number:.{max(digits or 15, len(f'{number:.0f}'))}g}")
    return int(number) if number.is_integer() else number
