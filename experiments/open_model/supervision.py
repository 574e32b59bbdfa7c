"""Finds, among a passage's candidates, the facts that a written claim's query gives."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from written import Claim as Mark

from grounding.open.claims import Kind
from grounding.open.features import Features
from grounding.open.network import SCALES
from grounding.open.passage import tight
from grounding.queries.candidates import Op, Peers
from grounding.queries.execution import Result
from grounding.queries.lines import Role, Shape
from grounding.queries.relations import Outcome, Pair, Relation, of_pair
from grounding.values import Quantity

LESS, EQUAL, GREATER = Outcome.LESS, Outcome.EQUAL, Outcome.GREATER
SIGNS = {"gt": {GREATER}, "ge": {GREATER, EQUAL}, "lt": {LESS}, "le": {LESS, EQUAL}}
SIGNS |= {"eq": {EQUAL}, "ne": {LESS, GREATER}, "rising": {GREATER}, "falling": {LESS}}
PLACES = {"highest": Outcome.HIGHEST, "lowest": Outcome.LOWEST}
PORTIONS = {"all": {Outcome.ALL}, "no": {Outcome.NONE}}
PORTIONS["any"] = {Outcome.ONE, Outcome.SOME, Outcome.MOST, Outcome.ALL}
AGGREGATES = {"sum": Op.SUM, "add": Op.SUM, "mean": Op.MEAN, "median": Op.MEDIAN}
AGGREGATES |= {"min": Op.MIN, "max": Op.MAX, "sub": Op.CHANGE}
FACTORS = np.array([*SCALES, 1e-4, 1e-5])
MOST_PAIRS = 8


@dataclass
class Meant:
    """Facts of one operand, each with its place among the operand's facts; and pairs."""

    single: list[tuple[int, int]] = field(default_factory=list)
    pairs: list[tuple[int, int, int]] = field(default_factory=list)
    holds: set[Outcome] = field(default_factory=set)  # the outcomes that true words hold of

    def __bool__(self) -> bool:
        return bool(self.single or self.pairs)


def parts(result: Result) -> Iterator[Result]:
    """A result and all that it is computed from."""
    yield result
    for part in (*result.args, *result.where):
        yield from parts(part)


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def is_condition(result: Result) -> bool:
    return result.cells is None and isinstance(result.value, bool)


def is_state(result: Result) -> bool:
    """Whether it is a cell of words, or asks whether a cell or a list has some."""
    if not is_condition(result):
        return result.cells is not None and not any(map(is_number, result.values))
    inner = result.args[0] if result.op in ("no", "any") else result
    worded = inner.op in ("eq", "ne") and isinstance(inner.args[1].value, str | None)
    return (
        inner.op == "has"
        or worded
        and (inner is result or result.op != "all" and not inner.args[0].where)
    )


class Supervisor:
    """Matches parts of a query with operands, by their cells and their values."""

    def __init__(self, features: Features) -> None:
        self.features, self.facts, self.operands = features, features.facts, features.operands
        self.lines = features.candidates.lines
        self.below: dict[str, list[int]] = defaultdict(list)
        for cell, entry in enumerate(self.facts.entries):
            for pointer in prefixes(entry.pointer):
                self.below[pointer].append(cell)

    @cached_property
    def incidence(self) -> np.ndarray:
        """[operand, cell]."""
        own, facts = self.operands, self.facts
        members = np.zeros((len(self.lines), facts.lines), bool)
        for at, line in enumerate(self.lines):
            members[at, line.members] = True
        both = members[own.row] | members[own.column]
        found = both[:, facts.row] & both[:, facts.column]
        single = np.flatnonzero((own.op == Op.CELL) & (own.cell >= 0))
        found[single] = False
        found[single, own.cell[single]] = True
        return found

    def cells(self, *results: Result) -> np.ndarray:
        """[cell]: whether it is one of the results' own."""
        found = np.zeros(len(self.facts.entries), bool)
        for pointer in (pointer for result in results for pointer in result.cells or ()):
            found[self.below.get(pointer, [])] = True
        return found

    def operands_of(self, result: Result) -> list[int]:
        """The operands that are the result."""
        own = self.operands
        if result.op in ("abs", "num", "convert", "first", "last") and result.cells is None:
            found = self.operands_of(result.args[0])
            return [at for at in found if result.op != "num" or same(own.value[at], result.value)]
        if result.cells is not None and not result.op or result.op in ("first", "last"):
            cells = (own.op == Op.CELL) & (own.cell >= 0) & self.cells(result)[own.cell]
            blank = [self._blank(pointer) for pointer in result.cells or ()]
            return [*np.flatnonzero(cells).tolist(), *(at for some in blank for at in some)]
        if result.op in ("count", "distinct"):
            return self.counts(result.args[0], result.value, result.op == "distinct")
        if result.many or not is_number(result.value):
            return []
        used = self.cells(*(part for part in valued(result)))
        sizes, inside = self.incidence.sum(1), self.incidence[:, used].sum(1)
        numeric = (used & ~np.isnan(self.features.passage.source.lines.amount)).sum()
        fits = (inside == sizes) & (sizes > 0) & (own.op < Op.COUNT) & same(own.value, result.value)
        if result.op in ("min", "max"):
            wanted = (own.op == AGGREGATES[result.op]) | (own.op == Op.CELL)
            return np.flatnonzero(fits & wanted).tolist()
        found = fits & (2 * sizes > numeric)
        return np.flatnonzero(
            found if result.op != "sub" else found | fits & (own.op == Op.CHANGE)
        ).tolist()

    def _blank(self, pointer: str) -> list[int]:
        own = self.operands
        places = [(column, row) for column, row, place in self.facts.blanks if place == pointer]
        return [
            at
            for at in np.flatnonzero(own.op == Op.BLANK).tolist()
            if (self.lines[own.column[at]].members[0], self.lines[own.row[at]].members[0]) in places
        ]

    def counts(self, counted: Result, value: int, distinct: bool = False) -> list[int]:
        """The counts of just the elements that `counted` keeps."""
        own, facts = self.operands, self.facts
        used = self.cells(*parts(counted))
        if distinct:
            found = (own.op == Op.DISTINCT) & (own.value == value) & used[own.cell]
            return np.flatnonzero(found).tolist()
        listed = next((part for part in parts(counted) if part.many and part.cells), None)
        if listed is None or len(listed.values) != len(counted.values):
            return []
        pointers = [
            p
            for p, one in zip(listed.cells, counted.values, strict=True)
            if one not in (False, None) or one == 0 and one is not False
        ]
        kept = self.cells(Result([], cells=pointers))
        kept_lines, touched = ({*facts.row[cells], *facts.column[cells]} for cells in (kept, used))
        tested = any(part.op or part.where for part in parts(counted)) or not all(counted.values)
        found = []
        for at in np.flatnonzero((own.op == Op.COUNT) & (own.value == value)).tolist():
            line = self.lines[own.row[at]]
            if line.shape == Shape.ROW:
                fits = kept[self.incidence[at]].all()
            else:
                fits = kept_lines.issuperset(line.members) and touched.issuperset(
                    tested_lines(line)
                )
                fits &= line.shape != Shape.RUN and not (
                    line.shape == Shape.WHOLE and tested and value == len(counted.values)
                )
                fits &= line.test is None or tested and (line.test.cell < 0 or used[line.test.cell])
                fits &= value > 0 or bool(tested_lines(line)) and line.among == len(counted.values)
            found += [at] * bool(fits)
        return found

    def figure(self, result: Result, said: Quantity | None) -> Meant:
        """The facts of a figure. Of those in one string, it is the one that its true words say."""
        own = self.operands
        if result.op in ("rank", "rank_up"):
            return Meant(
                [(at, 1 + (result.op == "rank_up")) for at in self.operands_of(result.args[0])]
            )
        if result.cells is not None:
            found = [at for at in self.operands_of(result) if self.features.amount[at]]
            if said and isinstance(result.value, str):
                (low, high), sizes = tight(said), abs(own.value)[:, None] * FACTORS
                found = [
                    at
                    for at in found
                    if ((sizes[at] >= 0.88 * low) & (sizes[at] <= 1.12 * high)).any()
                ] or found * (len(found) == 1)
            ends = np.isin(own.op, [Op.MIN, Op.MAX]) & np.isin(own.cell, own.cell[found])
            return Meant([(at, 0) for at in (*found, *np.flatnonzero(ends).tolist())])
        if not is_number(result.value):
            return Meant()
        inside = sorted({at for part in parts(result) for at in self._operands_or_cells(part)})[:60]
        whole = self.operands_of(result)
        scaled = result.op in ("mul", "div") and any(part.op == "constant" for part in result.args)
        whole += [at for at in inside if same(own.value[at], result.value)] if scaled else []
        meant = Meant([(at, 0) for at in whole])
        if not (
            whole
            and result.op in ("sum", "mean", "median", "min", "max", "count", "distinct", "num")
        ):
            with np.errstate(all="ignore"):
                results = np.stack(of_pair(own.value[inside][:, None], own.value[inside]))
            relative = any(
                part.op in ("div", "growth") and part.args[1].op != "constant"
                for part in parts(result)
            )
            ops = (
                (Pair.RATIO, Pair.GROWTH, Pair.SHARE)
                if relative
                else (Pair.DIFFERENCE, Pair.PLUS, Pair.TIMES)
            )
            pairs = [
                (inside[a], inside[b], op)
                for op, a, b in np.argwhere(same(results, result.value)).tolist()
                if op in ops and a != b
            ]
            firsts = self.operands_of(result.args[0]) if len(result.args) == 2 else []
            ordered = [
                pair for pair in pairs if pair[0] in firsts or pair[2] in (Pair.PLUS, Pair.TIMES)
            ]
            meant.pairs = (ordered or pairs)[:MOST_PAIRS]
        return meant

    def _operands_or_cells(self, result: Result) -> list[int]:
        return self.operands_of(result) if not result.many or len(result.values) <= 2 else []

    def holder(self, result: Result) -> Meant:
        """The operands that lead to a name or a time."""
        own = self.operands
        found = self.operands_of(result.args[0] if is_condition(result) and result.args else result)
        if result.op in PLACES:
            op = Op.MAX if result.op == "highest" else Op.MIN
            found += np.flatnonzero(
                (own.op == op) & np.isin(own.cell, own.cell[found]) & (own.cell >= 0)
            ).tolist()
        return Meant([(at, 0) for at in found])

    def state(self, result: Result) -> Meant:
        """The cells that some words are about."""
        cells = next(part for part in parts(result) if part.cells is not None)
        found = self.operands_of(cells)
        words = [at for at in found if np.isnan(self.operands.value[at])]
        return Meant([(at, 0) for at in words or found])

    def relation(self, result: Result) -> Meant:
        """The facts of a comparison, a direction, an extreme or a quantifier."""
        op, args = result.op, result.args
        if result.cells is not None:  # `no fee`
            return self._holding(self.operands_of(result), [Relation.SIGN], {EQUAL})
        if op == "and":
            return self.relation(args[0])
        if op in PLACES:
            return self._place(args[0], args[1], PLACES[op])
        if op in PORTIONS:
            counted = self.counts(args[0], sum(map(bool, args[0].values)))
            return self._holding(counted, [Relation.PORTION], PORTIONS[op])
        if op in ("rising", "falling"):
            return self._trend(args[0], SIGNS[op])
        if op not in SIGNS:
            return Meant()
        first, bound = args[0], args[1].value if args[1].op == "constant" else None
        if first.op in ("rank", "rank_up") and op == "eq":
            place = Outcome.SECOND if (first.op, bound) == ("rank", 2) else Outcome.MIDDLE
            return self._place(*first.args, place)
        if first.op == "count" and args[1].op in ("constant", "div", "count"):
            portion = {Outcome.MOST, Outcome.ALL} if op != "eq" else {Outcome.ALL}
            portion = (
                {0: {Outcome.NONE}, 1: {Outcome.ONE}}.get(bound, portion) if op == "eq" else portion
            )
            if meant := self._holding(self.operands_of(first), [Relation.PORTION], portion):
                return meant
        if bound == 0:
            return self._holding(self.operands_of(first), [Relation.SIGN], SIGNS[op])
        value = self.operands.value
        pairs = [
            (a, b, 0)
            for a in self.operands_of(first)
            for b in self.operands_of(args[1])
            if a != b and value[a] == value[a] and value[b] == value[b]
            if EQUAL + np.sign(value[a] - value[b]) in SIGNS[op]
        ]
        return Meant([], pairs[:MOST_PAIRS], SIGNS[op])

    def _holding(self, operands: list[int], relations: list[int], holds: set[Outcome]) -> Meant:
        outcomes = self.features.outcomes
        return Meant(
            [(at, own) for at in operands for own in relations if outcomes[at, own] in holds],
            [],
            holds,
        )

    def _place(self, one: Result, among: Result, place: Outcome) -> Meant:
        meant = self._holding(self.operands_of(one), list(range(len(Peers))), {place})
        peers = self.operands.above + self.operands.below + 1
        gaps = [abs(peers[own] - len(among.values)) for own in meant.single]
        meant.single = [
            own for own, gap in zip(meant.single, gaps, strict=True) if gap == min(gaps)
        ]
        return meant

    def _trend(self, series: Result, holds: set[Outcome]) -> Meant:
        if not series.cells:
            return Meant()
        used, own = self.cells(series), self.operands
        changes = (own.op == Op.CHANGE) & (self.incidence == used).all(1)
        meant = self._holding(np.flatnonzero(changes).tolist(), [Relation.SIGN], holds)
        first, last = (self.operands_of(Result([0], cells=[series.cells[at]])) for at in (0, -1))
        meant.pairs = [(a, b, 0) for a in last for b in first if own.value[a] != own.value[b]][
            :MOST_PAIRS
        ]
        return meant

    def meant(self, mark: Mark, kind: Kind, said: Quantity | None) -> Meant:
        """The facts of a marked claim, read as a claim of some kind."""
        if kind == Kind.FIGURE:
            return self.figure(mark.result, said)
        if kind == Kind.RELATION:
            return self.relation(mark.result)
        return self.state(mark.result) if is_state(mark.result) else self.holder(mark.result)


def valued(result: Result) -> Iterator[Result]:
    """The cells that a value is computed from, less those that only select."""
    if result.cells is not None:
        yield result
    else:
        for part in result.args:
            yield from valued(part)


def tested_lines(line) -> list[int]:
    if line.test:
        return [own for own in (line.test.line, line.test.other) if own >= 0]
    roles = (Role.NAME, Role.CELL, Role.ANSWER, Role.PERIOD)
    families = [own.family for own in (*line.labels, *line.others) if own.role in roles]
    found = [own[0] if isinstance(own, tuple) else own for own in families]
    return [own for own in found if isinstance(own, int)]


def same(values: np.ndarray, value: float) -> np.ndarray:
    """Whether they are the value, but for its sign and its scale."""
    with np.errstate(all="ignore"):
        return (
            abs(abs(np.asarray(values))[..., None] * FACTORS - abs(value)) <= 2e-5 * abs(value)
        ).any(-1)


def prefixes(pointer: str) -> Iterator[str]:
    while True:
        yield pointer
        if not pointer:
            return
        pointer = pointer.rpartition("/")[0]
