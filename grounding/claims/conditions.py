"""Conditions: the names, times and figures of a text, with the rows and columns that they pick."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import combinations, islice

import numpy as np

from grounding.claims.axes import Axis, Selection
from grounding.claims.cues import Cue
from grounding.claims.passage import Passage
from grounding.claims.proposals import Claim, Kind
from grounding.encoded import Trait
from grounding.queries.factbase import FactBase, instant
from grounding.values import Time

REACH = 2
"""Sentences over which a name or a time may set the scope."""

SELECTIONS = 48
"""The search's budget: so many selections are tried for a sentence on one axis."""

DAYS, HOURS = -1, -2
"""The families of times: those that give a day or more, and those that give only a part of one."""

_LIST_GAP = 3  # words between two items of a list
_LEADS = (
    Cue.THAN,
    Cue.FROM,
    Cue.TO,
    Cue.BY,
    Cue.OF,
    Cue.AT,
    Cue.AND,
    Cue.WITH,
    Cue.BEFORE,
    Cue.AFTER,
)
FEATURES = 35 + len(_LEADS)


class Source(IntEnum):
    """What picks the lines."""

    TIME, TEXT, FIGURE_ROWS, FIGURE_COLUMNS = range(4)


@dataclass(frozen=True)
class Condition:
    """Words from `start` to `end`. Conditions on one column are of a family, and are rivals."""

    source: Source
    start: int
    end: int
    lines: np.ndarray  # [line]: bool
    family: frozenset[int]
    fit: float = 1  # how much of a cell, or of its header, the words are
    negated: bool = False
    cells: Sequence[int] = ()  # that hold a name or a figure
    bound: str = ""  # a figure's own words, if it gives a bound or a range


def time_matches(facts: FactBase, time: Time) -> tuple[list[int], list[int]]:
    """The columns that could hold a time, and the cells that do.

    A table's columns that give the most of its parts speak for the table.
    """
    wanted = set(time.parts) - ({"weekday"} if time.day else set())
    parts = {
        c: len(wanted.intersection(next(iter(times)).parts)) for c, times in facts.times.items()
    }
    most: dict[int, int] = defaultdict(int)
    for column, count in parts.items():
        table = facts.columns[column].table
        most[table] = max(most[table], count)
    columns = [c for c, count in parts.items() if count >= max(most[facts.columns[c].table], 1)]
    cells = [
        cell
        for c in columns
        for held, own in facts.times[c].items()
        if time.meets(held)
        for cell in own
    ]
    return columns, cells


def lines_of(facts: FactBase, claim: Claim, time: Time | None = None) -> np.ndarray:
    """[line]: the rows that hold a claim's text or time, and the columns that its time heads."""
    lines = np.zeros(facts.lines, bool)
    lines[facts.row[time_matches(facts, time)[1] if time else claim.cells]] = True
    for line, column in enumerate(facts.columns if time else ()):
        lines[line] = bool(time and column.time and time.meets(column.time))
    for index, table in enumerate(facts.tables):
        if not facts.is_table(index):
            lines[table.rows] = False
    return lines


def family_of(facts: FactBase, claim: Claim) -> frozenset[int]:
    """The columns whose value the claim is."""
    if isinstance(claim.value, Time):
        return frozenset([HOURS if set(claim.value.parts) <= {"hour", "minute"} else DAYS])
    return frozenset(facts.column[claim.cells].tolist()) if claim.kind == Kind.TEXT else frozenset()


def named_conditions(
    facts: FactBase, passage: Passage, claims: Sequence[Claim]
) -> Iterator[Condition]:
    """A condition for each name, category, time and period that some line has."""
    for before, claim, after in zip([None, *claims], claims, [*claims[1:], None], strict=False):
        start, end, family = claim.start, claim.end, family_of(facts, claim)
        if claim.kind == Kind.TEXT:
            lines = lines_of(facts, claim)
        elif not isinstance(claim.value, Time):
            continue
        elif claim.period and after and after.period is claim.period:
            yield Condition(
                Source.TIME, start, after.end, lines_of(facts, claim, claim.period), family, 0.5
            )
            lines = lines_of(facts, claim, claim.value)
        else:
            lines = lines_of(facts, claim, claim.value)
            lead = passage.cue[start - 1] if start and not (before and claim.period) else -1
            if lead in (Cue.BEFORE, Cue.AFTER) and instant(claim.value):
                start, lines = start - 1, _beyond(facts, claim.value, lead == Cue.AFTER) & ~lines
        if lines.any():
            source = Source.TEXT if claim.kind == Kind.TEXT else Source.TIME
            yield Condition(
                source,
                start,
                end,
                lines,
                family,
                claim.share * claim.likeness,
                claim.negated,
                claim.cells,
            )


def _beyond(facts: FactBase, time: Time, later: bool) -> np.ndarray:
    lines = np.zeros(facts.lines, bool)
    for column in time_matches(facts, time)[0]:
        for held, cells in facts.times[column].items():
            dated = Time(held.year if time.year else None, held.month, held.day)
            lines[facts.row[cells]] = (instant(dated) > instant(time)) == later
    return lines


def figure_conditions(
    facts: FactBase, claim: Claim, agreeing: np.ndarray, named: np.ndarray, bound: str
) -> Iterator[Condition]:
    """The rows and the columns of the cells that a figure agrees with.

    `named` tells how much of each column's header stands by the figure; the best named counts.
    """
    cells = np.flatnonzero(
        agreeing & np.isin(facts.table, [t for t in range(len(facts.tables)) if facts.is_table(t)])
    )
    if not len(cells):
        return
    fit = named[facts.column[cells]]
    cells = cells[fit >= fit.max() - 0.1]
    family = frozenset(facts.column[cells].tolist())
    for source, own, held in (
        (Source.FIGURE_ROWS, facts.row, cells.tolist()),
        (Source.FIGURE_COLUMNS, facts.column, []),
    ):
        lines = np.zeros(facts.lines, bool)
        lines[own[cells]] = True
        yield Condition(source, *claim.core, lines, family, float(fit.max()), False, held, bound)


def selections(
    axis: Axis, conditions: Sequence[Condition], usable: list[int]
) -> Iterator[Selection]:
    """All members, and those that meet up to three of the `usable` conditions, fewest first."""
    masks = {at: own for at in usable if (own := conditions[at].lines[axis.members]).any()}
    terms: list[tuple[tuple[int, ...], np.ndarray]] = [((at,), own) for at, own in masks.items()]
    lists: dict[frozenset[int], tuple[int, ...]] = {}
    for at in masks:  # `Monday, Tuesday and Friday` is any of them
        one = conditions[at]
        before = lists.get(one.family, ())
        listed = before and 0 < one.start - conditions[before[-1]].end <= _LIST_GAP
        lists[one.family] = together = (*before, at) if listed else (at,)
        if listed:
            terms.append((together, np.logical_or.reduce([masks[each] for each in together])))

    def combined() -> Iterator[Selection]:
        yield Selection(axis, (), np.arange(len(axis.members)))
        for size in (1, 2, 3):
            for chosen in islice(combinations(terms, size), SELECTIONS**2):
                families = [conditions[own[0]].family for own, _ in chosen]
                if sum(map(len, families)) == len(frozenset().union(*families)):
                    mask = np.logical_and.reduce([mask for _, mask in chosen])
                    if mask.any():
                        yield Selection(
                            axis, sum((own for own, _ in chosen), ()), np.flatnonzero(mask)
                        )

    return islice(combined(), SELECTIONS)


def features(
    facts: FactBase,
    passage: Passage,
    claims: Sequence[Claim],
    conditions: Sequence[Condition],
    figures: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """[claim, condition, feature]: how each stands to the claim; and whether the claim sees it."""
    start, end, source = (
        np.array([(c.start, c.end, c.source) for c in conditions], int).reshape(-1, 3).T
    )
    first, last = np.array([(c.start, c.end) for c in claims]).T[:, :, None]
    back = passage.sentence[first] - passage.sentence[start]
    here, left = back == 0, end <= first
    visible = (left | (start >= last)) & (
        here | ((back > 0) & (back <= REACH) & (source <= Source.TEXT))
    )
    distance = np.where(left, first - end, start - last).clip(0)
    low, high = np.where(left, end, last), np.where(left, first, start)
    between = (np.searchsorted(figures, high) - np.searchsorted(figures, low)).clip(0)
    breaks = np.abs(passage.clause[first] - passage.clause[start])

    families = [condition.family for condition in conditions]
    rivals = _overlap(families, families) & (source[:, None] == source)
    seen = rivals & visible[:, None]  # [claim, condition, rival]
    nearer = seen & (distance[:, None] < distance[:, :, None])
    same_side = left[:, None] == left[:, :, None]
    in_sentence = seen & here[:, None]
    ahead = (in_sentence & (start < start[:, None])).sum(2)
    own_kind = np.array([(c.kind, passage.sentence[c.start]) for c in claims])
    peers = (own_kind[:, None] == own_kind).all(2)
    place, count = np.tril(peers, -1).sum(1)[:, None], peers.sum(1)[:, None]
    overlapping = (start < end[:, None]) & (end > start[:, None]) & (source[:, None] == source)
    lead = passage.cue[np.maximum(start - 1 - (passage.cue[start - 1] == Cue.THE), 0)]
    marks = np.cumsum((passage.cue == Cue.THAN) & ~passage.in_value)
    sizes = np.array([condition.lines.sum() for condition in conditions])
    place_in_text = [here, back == 1, left, np.log1p(distance) / 3, distance == 0, distance <= 2]
    in_the_way = [between == 0, between == 1, between.clip(max=5) / 5]
    in_the_way += [breaks == 0, breaks == 1, breaks.clip(max=6) / 6]
    rivalry = [
        (nearer & same_side).any(2),
        (nearer & ~same_side).any(2),
        (seen & ~same_side).any(2),
    ]
    rivalry += [(in_sentence.sum(2) == 1) & here, in_sentence.any(2) & ~here, ahead == 0]
    # In `A and B had 3 and 4`, the second of two names goes with the second of two figures.
    in_step, as_many = (ahead == place) & here, (in_sentence.sum(2) == count) & here
    parts = [
        *(*place_in_text, *in_the_way, *rivalry, in_step, as_many, in_step & as_many & (count > 1)),
        _overlap([family_of(facts, claim) for claim in claims], families),
        *(source == own for own in Source),
        *(np.array([c.fit for c in conditions]), np.array([c.negated for c in conditions])),
        np.array([c.lines[: len(facts.columns)].any() for c in conditions]),
        *(np.log(sizes.clip(1)) / 3, sizes == 1, passage.has(Trait.NAME)[start]),
        *(overlapping.sum(1) > 1, marks[start] > marks[first], marks[start] < marks[first]),
        *(lead == cue for cue in _LEADS),
    ]
    return np.stack(np.broadcast_arrays(visible, *parts)[1:], 2).astype(np.float32), visible


def _overlap(some: Sequence[frozenset[int]], others: Sequence[frozenset[int]]) -> np.ndarray:
    found = [not one.isdisjoint(other) for one in some for other in others]
    return np.array(found, bool).reshape(len(some), len(others))
