"""The selections that a passage may mean, among a table's rows or among its columns."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest
from itertools import combinations, pairwise, permutations
from typing import Any, NamedTuple

import numpy as np

from grounding.queries.lines import Label, Line, Lines, Role, Shape, Test
from grounding.values import Quantity, Time
from grounding.values.headers import spaced
from grounding.values.units import conversion

Labels = tuple[Label, ...]

SIGNS = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}
SIGNS |= {"==": operator.eq}

_GROUPS, _CROSSED, _TESTED = 32, 7, 6  # the most groups, groups to combine, and lines to test
_CLASSES = 4
_LISTED_WITHIN = 5  # tokens between two names of a list, or the two ends of a run
_SHORT = 14  # the most members of which every first and last few are a selection
_ALIKE = 3  # two lines whose amounts are within this factor may be compared
_WORD = re.compile(r"[^\W\d_]{2,}")
_BOUNDS = {"over": [">"], "at_least": [">="], "under": ["<"], "at_most": ["<="]}


class Hint(NamedTuple):
    """Words of a passage that pick some lines: a name, a time or a period."""

    label: Label  # quoted
    lines: np.ndarray


@dataclass(frozen=True)
class Focus:
    """What a passage speaks of. It decides what is listed first, and so what fits the budget."""

    weight: np.ndarray  # [line of the fact base], from 0 to 1
    hints: Sequence[Hint]
    figures: Sequence[tuple[Label, Quantity]]
    spoken: Callable[[Sequence[Label]], list[float]]  # how much of each label the passage has


class Weighted(NamedTuple):
    """A line, and how likely it is to be wanted."""

    line: Line
    weight: float


class Axis:
    """A table's rows (`down`), or its columns of amounts. Totals are no members."""

    def __init__(self, lines: Lines, table: int, down: bool) -> None:
        self.lines, self.facts, self.down = lines, lines.facts, down
        self.index, self.table = table, lines.facts.tables[table]
        self.span = self.table.rows if down else self.table.columns
        if down:
            kept = ~lines.totals(table)
        else:
            kept = np.array([self._is_amount(c) and not lines.is_total(c) for c in self.span], bool)
        members = np.arange(self.span.start, self.span.stop)[kept]
        self.members = members[self.facts.order[members].argsort(kind="stable")]
        self.is_member = np.zeros(self.facts.lines, bool)
        self.is_member[members] = True

    def _is_amount(self, column: int) -> bool:
        own = self.facts.columns[column]
        named = column in self.lines.names or own.identifies or self.lines.dates[column]
        return bool(self.lines.measures[column]) and not named and not own.operands

    def cells(self, across: Sequence[int]) -> np.ndarray:
        """[line of the span, across]: the first cell with an amount, or -1."""
        facts, columns = self.facts, self.table.columns
        first, last = np.searchsorted(facts.column, [columns.start, columns.stop])
        own, other = (facts.row, facts.column) if self.down else (facts.column, facts.row)
        slot = np.full(facts.lines, -1)
        slot[list(across)] = np.arange(len(across))
        wanted = (slot[other[first:last]] >= 0) & ~np.isnan(self.lines.amount[first:last])
        found = first + np.flatnonzero(wanted)[::-1]
        cells = np.full((len(self.span), len(across)), -1)
        cells[own[found] - self.span.start, slot[other[found]]] = found
        return cells

    @cached_property
    def groups(self) -> list[Line]:
        """The members that share a label, wherever labels recur."""
        found: dict[Hashable, dict[Label, list[int]]] = defaultdict(lambda: defaultdict(list))
        for label, line in self._row_labels() if self.down else self._column_labels():
            if self.is_member[line]:
                found[label.family][label].append(line)
        return [
            self._selection(Shape.GROUP, np.array(members), (label,), family=family)
            for family, own in found.items()
            if any(len(members) > 1 for members in own.values()) or _are_answers(own)
            for label, members in own.items()
            if len(members) > 1 or self.down and len(own) <= _GROUPS
        ]

    def _row_labels(self) -> Iterator[tuple[Label, int]]:
        facts = self.facts
        for column in self.table.columns:
            own = facts.columns[column]
            rows = facts.row[own.cells.start : own.cells.stop].tolist()
            if own.beside is not None:
                continue
            if self._is_amount(column):
                yield from self._codes(column, rows)
                continue
            for time, cells in facts.times.get(column, {}).items():
                for level, period in _periods(time):
                    label = Label("", Role.PERIOD, (column, level), period)
                    yield from ((label, rows[cell - own.cells.start]) for cell in cells)
            labels: dict[object, Label | None] = {}
            for cell, row in zip(own.cells, rows, strict=True) if column not in facts.times else ():
                if (value := facts.entries[cell].value) not in labels:
                    labels[value] = self.lines.label(cell)
                if shared := labels[value]:
                    yield shared, row

    def _codes(self, column: int, rows: list[int]) -> Iterator[tuple[Label, int]]:
        """A column of a few whole numbers may hold classes: a status code, 1 for yes."""
        own = self.facts.columns[column]
        numbers = self.facts.number[own.cells.start : own.cells.stop]
        if len(np.unique(numbers)) <= min(_CLASSES, len(rows) / 2) and not (numbers % 1).any():
            for number, row in zip(numbers.tolist(), rows, strict=True):
                words = " ".join([*map(spaced, own.headers[-1:]), f"{number:.0f}"])
                yield Label(words, Role.CELL, column), row

    def _column_labels(self) -> Iterator[tuple[Label, int]]:
        for column in self.members.tolist():
            for label in self.lines[column].labels:
                if label.role in (Role.HEADER, Role.UPPER_HEADER):
                    yield label, column
                    if label.time:
                        yield Label("", Role.PERIOD, "times"), column
                    words = _WORD.findall(label.text.lower()) if label.role == Role.HEADER else []
                    for word in dict.fromkeys(words if label.text.count(" ") else ()):
                        yield Label(word, Role.BESIDE, "words"), column

    @cached_property
    def kin(self) -> np.ndarray:
        """[line of the span]: the group within which it is ranked, or -1."""
        kin = np.full(len(self.span), -1 if self.down else 0)
        families: dict[Hashable, list[Line]] = defaultdict(list)
        for group in self.groups:
            label = group.labels[0]
            coded = isinstance(label.family, int) and self._is_amount(label.family)
            if (
                1 < len(group.members) < len(self.members)
                and label.role != Role.ANSWER
                and not coded
            ):
                families[group.family].append(group)

        def rank(family: Hashable) -> tuple[bool, int, int, str]:
            own = families[family]
            covered = sum(len(group.members) for group in own)
            return family == "times", covered, -len(own), str(own[0].labels[0].text)

        for at, group in enumerate(families[max(families, key=rank)] if families else (), 1):
            kin[group.members - self.span.start] = at
        return np.where(self.is_member[self.span.start : self.span.stop], kin, -1)

    def _selection(
        self,
        shape: Shape,
        members: np.ndarray,
        labels: Labels,
        others: Labels = (),
        family: Hashable = None,
    ) -> Line:
        members = np.unique(members)
        members = members[self.facts.order[members].argsort(kind="stable")]
        return Line(shape, members, labels, others, family, len(self.members))

    def selections(self, focus: Focus) -> list[Weighted]:
        """Every member; those with a label or two; lists and runs."""
        if len(self.members) < 2:
            return []
        spoken = focus.spoken([group.labels[0] for group in self.groups])
        weighted = map(Weighted, self.groups, (0.3 + 0.7 * share for share in spoken))
        groups = nlargest(_GROUPS, weighted, key=lambda group: group.weight)
        known = {group.line.members.tobytes() for group in groups}
        hinted = [
            self._selection(Shape.GROUP, own, (hint.label,))
            for hint in focus.hints
            if len(own := hint.lines[self.is_member[hint.lines]])
        ]
        for line in hinted:
            if 1 < len(line.members) < len(self.members) and line.members.tobytes() not in known:
                known.add(line.members.tobytes())
                groups.append(Weighted(line, 0.9))
        whole = Line(Shape.WHOLE, self.members, among=len(self.members))
        return [Weighted(whole, 1), *groups, *self._crossed(groups), *self._runs(hinted)]

    def _crossed(self, groups: list[Weighted]) -> Iterator[Weighted]:
        parts = [group for group in groups if len(group.line.members) < len(self.members)]
        parts = nlargest(_CROSSED, parts, key=lambda group: group.weight)
        masks = [np.isin(self.members, line.members) for line, _ in parts]
        for (line, weight), mask in zip(parts, masks, strict=True):
            if self.down and (~mask).sum() > 1 and line.labels[0].role != Role.ANSWER:
                rest = Line(Shape.BUT, self.members[~mask], (), line.labels, among=len(mask))
                yield Weighted(rest, weight / 3)
        for a, b in permutations(range(len(parts)), 2):
            (first, one), (second, other) = parts[a], parts[b]
            both = self.members[masks[a] & masks[b]]
            rivals = first.labels[0].family == second.labels[0].family
            if len(first.members) > 1 and not rivals and (self.down or len(both) > 1):
                labels, base = (first.labels, second.labels), first.members
                line = Line(Shape.BOTH, both, *labels, among=len(base), base=base)
                yield Weighted(line, 0.8 * one * other)

    def _runs(self, hinted: list[Line]) -> Iterator[Weighted]:
        """Members that the passage lists or spans, and the first and last few."""
        order, listed = self.facts.order, hinted[:1]
        for before, line in pairwise(hinted):
            gap = line.labels[0].tokens[0] - before.labels[0].tokens[-1]
            if not 0 < gap <= _LISTED_WITHIN or np.isin(line.members, before.members).any():
                listed = [line]
                continue
            listed.append(line)
            members = np.concatenate([own.members for own in listed])
            labels = tuple(own.labels[0] for own in listed)
            yield Weighted(self._selection(Shape.EITHER, members, labels), 0.7)
            ends = order[np.concatenate([before.members, line.members])]
            inside = (order[self.members] >= ends.min()) & (order[self.members] <= ends.max())
            if len(ends) < inside.sum() < len(inside) and self.is_ordered:
                run = self._selection(Shape.RUN, self.members[inside], before.labels, line.labels)
                yield Weighted(run, 0.7)
        short = self.is_ordered and len(self.members) <= _SHORT
        for line in hinted if self.is_ordered and not short else ():  # `since 2010`, `until May`
            first, last = order[line.members[[0, -1]]]
            later, earlier = order[self.members] >= first, order[self.members] <= last
            for inside, since, until in (later, line.labels, ()), (earlier, (), line.labels):
                if line.labels[0].time and len(line.members) < inside.sum() < len(inside):
                    yield Weighted(
                        self._selection(Shape.RUN, self.members[inside], since, until), 0.25
                    )
        for size in range(2, len(self.members)) if short else ():
            for part in (self.members[:size], self.members[-size:]):
                since, until = self.lines[part[0]].labels, self.lines[part[-1]].labels
                yield Weighted(Line(Shape.RUN, part, since, until, among=len(self.members)), 0.15)

    @cached_property
    def is_ordered(self) -> bool:
        """Whether the order of its members means something, as that of keys does not."""
        if self.table.frame.printed:
            return True
        if not self.down:
            return all(self.facts.columns[column].time for column in self.members)
        keyed = any(self.facts.columns[column].section for column in self.table.columns)
        return not keyed or self.facts.clock(self.index) is not None

    def tests(
        self, across: Sequence[Weighted], cells: np.ndarray, focus: Focus, limits: Sequence[int]
    ) -> Iterator[Weighted]:
        """The members whose amounts pass 0, a figure of the text, a `limit` or another line's."""
        amount, facts = self.lines.amount, self.facts
        chosen = nlargest(_TESTED, range(len(across)), key=lambda at: across[at].weight)
        own = cells[self.members - self.span.start]
        numbers = np.where(own >= 0, amount[own], np.nan).T
        sizes = {at: _typical(numbers[at]) for at in chosen if (own[:, at] >= 0).sum() > 1}

        def tested(at: int, test: Test, bound: Any, others: Labels, weight: float) -> Weighted:
            shape = {">": Shape.ABOVE, "<": Shape.BELOW, "=": Shape.EQUAL}[test.sign[0]]
            members, labels = self.members[SIGNS[test.sign](numbers[at], bound)], across[at].line
            among = int((own[:, at] >= 0).sum())
            line = Line(shape, members, labels.labels, others, among=among, test=test)
            return Weighted(line, weight * (0.5 + across[at].weight / 2))

        for at, size in sizes.items():
            line, values = int(across[at].line.members[0]), numbers[at]
            terms = self.lines.terms[self.lines.terms_of[own[:, at].max()]]
            low, high = np.nanmin(values), np.nanmax(values)
            for sign in (">", "<", "==") if low <= 0 else ():
                yield tested(at, Test(line, sign), 0, (), 0.6)
            for label, said in focus.figures:
                factor, offset = conversion(said.unit, terms.unit) or (np.nan, 0)
                bound = said.value * factor + offset
                bound /= 100 if said.unit == "%" and high <= 1 else 1
                bounded = said.relation in _BOUNDS and size / _ALIKE <= abs(bound) <= size * _ALIKE
                if bounded or low <= bound <= high and _is_round(said):
                    for sign in _BOUNDS.get(said.relation) or [">", "<", "=="]:
                        test = Test(line, sign, number=bound)
                        yield tested(at, test, bound, (label,), 0.8 if bounded else 0.3)
            for cell in limits:
                if size / _ALIKE <= abs(amount[cell]) <= size * _ALIKE:
                    labels = self.lines[facts.column[cell]].labels
                    for sign in (">=", "<") if (values == amount[cell]).any() else (">", "<"):
                        yield tested(at, Test(line, sign, cell=cell), amount[cell], labels, 0.6)
        for a, b in combinations(sizes, 2):
            if sizes[a] / _ALIKE <= sizes[b] <= sizes[a] * _ALIKE:
                tied = (numbers[a] == numbers[b]).any()
                either = [">", "<", ">=", "<="] if tied else [">", "<"]
                for first, second, signs in (
                    (a, b, [*either, *["=="] * int(tied)]),
                    (b, a, either),
                ):
                    line, other = (int(across[at].line.members[0]) for at in (first, second))
                    labels, weight = across[second].line.labels, 0.3 + across[second].weight / 2
                    for sign in signs:
                        yield tested(
                            first, Test(line, sign, other), numbers[second], labels, weight
                        )


def comparable(first: np.ndarray, second: np.ndarray) -> bool:
    """Whether two lines' amounts are of one size."""
    return _typical(first) / _ALIKE <= _typical(second) <= _typical(first) * _ALIKE


def _typical(numbers: np.ndarray) -> float:
    sizes = abs(numbers[~np.isnan(numbers)])
    return float(sizes.sum()) / max(len(sizes), 1)


def _is_round(said: Quantity) -> bool:
    return said.form != "ordinal" and len(f"{abs(said.number):f}".replace(".", "").strip("0")) < 3


def _are_answers(labels: dict[Label, list[int]]) -> bool:
    return next(iter(labels)).role == Role.ANSWER


def _periods(time: Time) -> Iterator[tuple[str, Time]]:
    if time.day is not None or time.weekday is not None:
        yield "day", Time(time.year, time.month, time.day, time.weekday)
    if time.month is not None:
        yield "month", Time(time.year, time.month)
    if time.year is not None:
        yield "year", Time(time.year)
