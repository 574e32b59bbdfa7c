"""The executor: selections of rows, and what each column comes to over them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from grounding.queries.factbase import FactBase
from grounding.scenes import OF_MEASURE, Op
from grounding.values import convert

_FEWEST_TIMES = 3  # columns with times for headers, for a table to be read across too
_TOTALS = frozenset(["total", "totals", "subtotal", "all", "overall", "sum", "average", "mean"])


@dataclass(frozen=True)
class Axis:
    """Lines that a query may select from, in order of time, and the lines that cross them."""

    table: int
    members: np.ndarray
    across: np.ndarray
    cells: np.ndarray  # [member, across], or -1
    numbers: np.ndarray  # the same, in the terms of `terms`
    terms: np.ndarray  # [across]


@dataclass(frozen=True)
class Selection:
    """The members of an axis that meet some conditions."""

    axis: Axis
    conditions: tuple[int, ...]
    chosen: np.ndarray  # places among the members, rising

    def measure(self) -> tuple[np.ndarray, np.ndarray]:
        """[across, op]: the result of each operation on measures, and the member that has it.

        A range is given by its least value, a change by its last, and a sum or a mean by no member.
        """
        numbers = self.axis.numbers[self.chosen]
        there, across = ~np.isnan(numbers), np.arange(numbers.shape[1])
        least = np.where(there, numbers, np.inf).argmin(0)
        greatest = np.where(there, numbers, -np.inf).argmax(0)
        first, last = there.argmax(0), len(numbers) - 1 - there[::-1].argmax(0)
        places = np.stack([least, greatest, first, first, first, last, least, last], 1)
        results = numbers[places, across[:, None]]
        total, count = np.where(there, numbers, 0).sum(0), there.sum(0)
        results[:, _at(Op.SUM)], results[:, _at(Op.MEAN)] = total, total / np.maximum(count, 1)
        results[:, _at(Op.CHANGE)] -= results[:, _at(Op.FIRST)]
        results[count < 2] = np.nan  # one cell speaks for itself
        return results, self.chosen[places]


def _at(op: Op) -> int:
    return op - OF_MEASURE.start


def axes(facts: FactBase) -> Iterator[Axis]:
    """Each table's rows, and the columns of one whose headers are times. Totals are left out."""
    for index, table in enumerate(facts.tables):
        if not facts.is_table(index) and not table.frame.printed:
            continue
        amounts = [column for column in table.columns if not facts.columns[column].identifies]
        numeric = np.flatnonzero(np.isin(facts.column, amounts) & ~np.isnan(facts.number))[::-1]
        columns, place = np.unique(facts.column[numeric], return_inverse=True)
        cells = np.full((len(table.rows), len(columns)), -1)
        cells[facts.row[numeric] - table.rows.start, place] = numeric
        rows = np.array(table.rows)
        if facts.is_table(index):
            kept = ~total_rows(facts, index)
            yield _axis(facts, index, rows[kept], columns, cells[kept])
        timed = np.array([facts.columns[column].time is not None for column in columns], bool)
        if timed.sum() >= _FEWEST_TIMES:
            yield _axis(facts, index, columns[timed], rows, cells[:, timed].T)


def _axis(
    facts: FactBase, table: int, members: np.ndarray, across: np.ndarray, cells: np.ndarray
) -> Axis:
    order = facts.order[members].argsort()
    members, cells = members[order], cells[order]
    numbers = np.where(cells >= 0, facts.number[cells], np.nan)
    own = facts.terms_of[cells]
    terms = own[(cells >= 0).argmax(0), np.arange(len(across))] if len(cells) else across * 0
    for member, line in zip(*np.nonzero((cells >= 0) & (own != terms)), strict=True):
        units = (facts.terms[at].unit for at in (own[member, line], terms[line]))
        converted = convert(numbers[member, line], *units)
        numbers[member, line] = np.nan if converted is None else converted
    return Axis(table, members, across, cells, numbers, terms)


def total_rows(facts: FactBase, index: int) -> np.ndarray:
    """[row]: whether it sums up the others, by its name or by its figures."""
    table = facts.tables[index]
    totals, matches = np.zeros(len(table.rows), bool), np.zeros(len(table.rows))
    stubs = [
        c for c in table.columns if not facts.columns[c].section and facts.columns[c].beside is None
    ][:2]
    for cell in (cell for stub in stubs for cell in facts.columns[stub].cells):
        if isinstance(name := facts.entries[cell].value, str):
            first, *rest = name.lower().replace(",", " ").split() or [""]
            named = (
                first in _TOTALS and (first.startswith("total") or not rest) or rest == ["total"]
            )
            totals[facts.entries[cell].row] |= named
    if table.frame.printed and len(table.rows) > _FEWEST_TIMES:
        for column in table.columns:
            cells = facts.columns[column].cells
            numbers = facts.number[cells.start : cells.stop]
            sums = np.isclose(2 * numbers, np.nansum(numbers), rtol=1e-3) & (numbers > 20)
            matches[facts.row[cells.start : cells.stop][sums] - table.rows.start] += 1
    totals |= matches > 1
    return totals & (totals.sum() < len(totals) - 1)
