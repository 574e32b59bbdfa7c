"""Rows and columns as a text knows them, by their labels. A *line* is one of them, or several."""

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from datetime import date
from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from grounding.queries.factbase import FactBase, Terms, time_in
from grounding.values import Quantity, Reader, Time
from grounding.values.headers import spaced
from grounding.values.units import conversion

_LONGEST = 200  # characters of a label
_TITLES = 3
_DAYS = Terms("day", 1, False)
_HAS_WORD = re.compile(r"[^\W\d_]{2}")
_TOTAL = re.compile(r"(?i)(grand |sub-?)?totals?\b|.*\btotal$|(all|overall|sum|average|mean)$")


class Role(IntEnum):
    """Where a label stands."""

    TABLE = 0
    TITLE = auto()
    UPPER_HEADER = auto()
    HEADER = auto()
    BESIDE = auto()  # the words next to a figure inside a string
    NAME = auto()  # a cell by which its row is known
    CELL = auto()
    ANSWER = auto()  # a yes or a no, which its header words
    PERIOD = auto()  # the day, month or year that some times share
    QUOTED = auto()  # words of the text itself


class Label(NamedTuple):
    """Words that say which line is meant. Labels of one family are rivals."""

    text: str
    role: Role
    family: Hashable
    time: Time | None = None
    tokens: range = range(0)  # of the text, if it is quoted from there


class Shape(IntEnum):
    """How a line is made, from the lines that its `labels` and its `others` name."""

    ROW = 0
    COLUMN = auto()
    TABLE = auto()  # stands across the members that are counted
    WHOLE = auto()  # all rows, or all columns
    GROUP = auto()
    BOTH = auto()
    EITHER = auto()
    BUT = auto()
    RUN = auto()
    TOP = auto()
    ABOVE = auto()
    BELOW = auto()
    EQUAL = auto()
    DIFFERENCE = auto()
    RATIO = auto()
    PRODUCT = auto()


DERIVED = (Shape.DIFFERENCE, Shape.RATIO, Shape.PRODUCT)


class Test(NamedTuple):
    """A condition on a line's cells, against another line's, one cell or a number."""

    line: int
    sign: str
    other: int = -1
    cell: int = -1
    number: float = 0


@dataclass(frozen=True, eq=False)
class Line:
    """`members` are lines of the fact base: those selected, or the two of a derived line."""

    shape: Shape
    members: np.ndarray
    labels: tuple[Label, ...] = ()
    others: tuple[Label, ...] = ()
    family: Hashable = None  # it is ranked among the lines that share this
    among: int = 0  # how many members it was selected from
    test: Test | None = None
    base: np.ndarray | None = None  # those, if they are not all of its axis


class Lines:
    """The labels of one document's rows and columns, each worked out when it is first wanted."""

    def __init__(self, facts: FactBase, reader: Reader) -> None:
        self.facts, self.reader = facts, reader
        self._lines: dict[int, Line] = {}
        self._by_row = facts.row.argsort(kind="stable")
        self._row_starts = np.searchsorted(facts.row[self._by_row], np.arange(facts.lines + 1))
        self.terms = [*facts.terms, _DAYS]
        self.amount, self.terms_of = facts.number.copy(), facts.terms_of.copy()
        self.is_time = np.zeros(len(facts.entries), bool)
        for times in facts.times.values():
            for time, cells in times.items():
                for cell in cells:
                    self.amount[cell], self.is_time[cell] = in_days(time), True
        self.terms_of[self.is_time] = len(facts.terms)
        self._unify_units()
        self.measures = np.bincount(facts.column, ~np.isnan(self.amount), len(facts.columns)) > 0
        self.dates = np.bincount(facts.column, self.is_time, len(facts.columns)) > 0
        self.names = {c for table in range(len(facts.tables)) for c in self._naming(table)}

    def _unify_units(self) -> None:
        """Put each column's amounts in its commonest unit, where they convert."""
        for column in self.facts.columns:
            cells = slice(column.cells.start, column.cells.stop)
            own, amounts = self.terms_of[cells], self.amount[cells]
            if len(own) > 1 and (own != own[0]).any():
                counts = Counter(own[~np.isnan(amounts)].tolist())
                for terms, _ in counts.most_common()[1:]:
                    usual = counts.most_common(1)[0][0]
                    units = self.terms[terms].unit, self.terms[usual].unit
                    if None not in units and (line := conversion(*units)):
                        amounts[own == terms] = amounts[own == terms] * line[0] + line[1]
                        own[own == terms] = usual

    def _naming(self, table: int) -> list[int]:
        """The columns that name rows. Numbers do if they are ids, or count the rows off."""
        facts, columns = self.facts, self.facts.tables[table].columns
        if not facts.is_table(table):
            return []
        numbered = []
        for line in columns:
            cells = facts.columns[line].cells
            numbers = facts.number[cells.start : cells.stop]
            counts = len(numbers) > 2 and (np.diff(numbers) == 1).all() and numbers[0] % 1 == 0
            counts = counts and self.terms[self.terms_of[cells[0]]].unit is None
            if counts or facts.columns[line].identifies:
                numbered.append(line)
        return [*facts.naming(table), *numbered]

    def cells_of(self, row: int) -> np.ndarray:
        """The cells of a row."""
        return self._by_row[self._row_starts[row] : self._row_starts[row + 1]]

    def cells_at(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """The cells where some rows and some columns cross, whichever are given first."""
        chosen = np.zeros(self.facts.lines, bool)
        chosen[first] = chosen[second] = True
        return np.flatnonzero(chosen[self.facts.row] & chosen[self.facts.column])

    def __getitem__(self, line: int) -> Line:
        if line not in self._lines:
            self._lines[line] = (self._column if line < len(self.facts.columns) else self._row)(
                line
            )
        return self._lines[line]

    def _column(self, line: int) -> Line:
        column = self.facts.columns[line]
        table = self.facts.tables[column.table]
        labels = [_label(key, Role.TABLE, "table") for key in table.frame.path if key != "data"]
        labels += [_label(title, Role.TITLE, "title") for title in table.frame.titles[:_TITLES]]
        for level, header in enumerate(column.headers[::-1]):
            role = Role.UPPER_HEADER if level else Role.HEADER
            if header != "data":
                time = time_in(header, self.reader)
                labels.append(_label(header, role, (column.table, level), time))
        if column.beside:
            labels.append(_label(column.beside, Role.BESIDE, (column.table, "beside")))
        shape = Shape.TABLE if line == table.line else Shape.COLUMN
        return Line(shape, np.array([line]), tuple(labels))

    def _row(self, line: int) -> Line:
        cells = self.cells_of(line).tolist()
        named = cells and self.facts.is_table(self.facts.table[cells[0]])
        labels = filter(None, map(self.label, cells)) if named else ()
        return Line(Shape.ROW, np.array([line]), tuple(dict.fromkeys(labels)))

    def label(self, cell: int) -> Label | None:
        """What a cell adds to the labels of its row. An amount adds nothing."""
        entry, line = self.facts.entries[cell], int(self.facts.column[cell])
        column, value = self.facts.columns[line], entry.value
        if isinstance(value, bool):
            words = " ".join(["not"] * (not value) + list(column.headers[-1:]))
            return _label(words, Role.ANSWER, line)
        role = Role.NAME if line in self.names else Role.CELL
        if isinstance(value, Time):
            worded = isinstance(entry.raw, str) and _HAS_WORD.search(entry.raw)
            return Label(entry.raw if worded else "", role, line, value)
        if isinstance(value, Quantity):
            return _label(str(entry.raw), role, line, value.time) if role == Role.NAME else None
        return Label(value[:_LONGEST], role, line)

    def totals(self, table: int) -> np.ndarray:
        """[row]: whether it sums up the others, by its name or by its figures."""
        facts, own = self.facts, self.facts.tables[table]
        named, matches = np.zeros(len(own.rows), bool), np.zeros(len(own.rows))
        for line in own.columns:
            column = facts.columns[line]
            if line in self.names and not column.section and not self.dates[line]:
                for entry in facts.entries[column.cells.start : column.cells.stop]:
                    says = _TOTAL.match if own.frame.printed else _TOTAL.fullmatch
                    named[entry.row] |= bool(says(str(entry.raw)[:_LONGEST]))
            elif own.frame.printed and len(column.cells) > 3:
                cells = slice(column.cells.start, column.cells.stop)
                numbers = facts.number[cells]
                sums = (abs(2 * numbers - np.nansum(numbers)) <= 2e-3 * numbers) & (numbers > 20)
                matches[facts.row[cells][sums] - own.rows.start] += 1
        totals = named | (matches > 1)
        return totals & (totals.sum() < len(totals) - 1)

    def is_total(self, column: int) -> bool:
        """Whether a column's header says that it sums up the others."""
        return any(_TOTAL.match(spaced(key)) for key in self.facts.columns[column].headers[-1:])


def _label(key: str, role: Role, family: Hashable, time: Time | None = None) -> Label:
    return Label(spaced(key[:_LONGEST]), role, family, time)


def in_days(time: Time) -> float:
    """When a time starts, as days since the year 1. A weekday alone gives NaN."""
    clock = ((time.hour or 0) * 60 + (time.minute or 0)) / 1440
    if time.year is None and time.month is None:
        return np.nan if time.hour is None else clock
    first = date(time.year or 2001, time.month or 1, 1)
    return first.toordinal() + (time.day or 1) - 1 + clock
