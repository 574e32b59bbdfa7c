"""What a table's amounts come to: in each row, over selections, and in rank. NaN is missing."""

from collections import Counter
from collections.abc import Sequence
from heapq import nlargest
from itertools import permutations

import numpy as np

from grounding.queries.lines import Line, Lines, Shape
from grounding.queries.selections import Axis, Weighted, comparable
from grounding.values.units import dimension

_PAIRED, _PAIRS = 6, 18  # the most columns that are paired, and the most that they give
_AT_ONCE = 10_000_000  # comparisons


def firsts(some: Sequence[Weighted]) -> np.ndarray:
    """The first member of each line."""
    return np.array([line.members[0] for line, _ in some], int)


def derived_columns(
    across: list[Weighted], numbers: np.ndarray, lines: Lines
) -> tuple[list[Weighted], np.ndarray]:
    """Columns that two columns give in each row: a gap or a duration, a rate, a product."""
    found, columns = [], lines.facts.columns
    terms = (lines.terms[lines.terms_of[columns[at].cells[0]]] for at in firsts(across))
    priced = [dimension(own.unit) == "money" for own in terms]
    for a, b in permutations(range(min(len(across), _PAIRED)), 2):
        (first, one), (second, other) = across[a], across[b]
        dated = lines.dates[first.members[0]], lines.dates[second.members[0]]
        alike = all(dated) or not any(dated) and comparable(numbers[:, a], numbers[:, b])
        shapes = {Shape.DIFFERENCE: alike, Shape.RATIO: not any(dated)}
        shapes[Shape.PRODUCT] = not any(dated) and a < b
        members = np.concatenate([first.members, second.members])
        for shape in filter(shapes.get, shapes):
            line = Line(shape, members, first.labels, second.labels)
            apt = priced[a] != priced[b] if shape == Shape.PRODUCT else alike
            found.append((Weighted(line, (one + other + apt / 2) / 4), a, b))
    found = nlargest(_PAIRS, found, key=lambda own: own[0].weight)
    compute = {Shape.DIFFERENCE: np.subtract, Shape.RATIO: np.divide, Shape.PRODUCT: np.multiply}
    with np.errstate(all="ignore"):
        results = [compute[own.line.shape](numbers[:, a], numbers[:, b]) for own, a, b in found]
    stacked = np.array(results).reshape(len(found), len(numbers)).T
    return [own for own, _, _ in found], np.where(np.isfinite(stacked), stacked, np.nan)


def aggregates(numbers: np.ndarray, selections: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """[selection, across, aggregate]: the values, and for each a member that it comes from."""
    members, sizes = np.concatenate(selections), np.array(list(map(len, selections)))
    starts, own = sizes.cumsum() - sizes, numbers[members]
    there, places = ~np.isnan(own), np.arange(len(own))[:, None]

    def first(chosen: np.ndarray) -> np.ndarray:
        return np.minimum.reduceat(np.where(chosen, places, len(own) - 1), starts)

    count, total = (
        np.add.reduceat(there, starts, dtype=int),
        np.add.reduceat(np.where(there, own, 0), starts),
    )
    least, most = np.fmin.reduceat(own, starts), np.fmax.reduceat(own, starts)
    opening, closing = first(there), np.maximum.reduceat(places * there, starts)
    across = np.arange(own.shape[1])
    median = np.empty_like(total)
    for at, (start, size) in enumerate(zip(starts, sizes, strict=True)):
        ranked, n = np.sort(own[start : start + size], 0), np.maximum(count[at], 1)
        median[at] = (ranked[(n - 1) // 2, across] + ranked[n // 2, across]) / 2
    change = own[closing, across] - own[opening, across]
    value = np.stack([total, total / np.maximum(count, 1), least, most, change, median], 2)
    value[count[..., None] < [1, 2, 2, 2, 2, 3]] = np.nan
    lowest, highest = (first(own == end.repeat(sizes, 0)) for end in (least, most))
    return value, members[np.stack([opening, opening, lowest, highest, opening, opening], 2)]


def standing(values: np.ndarray, family: np.ndarray, chosen: Sequence[int]) -> np.ndarray:
    """[chosen, ..., 2]: how many of its family are above and below it; -1 if it has no rank."""
    found = np.full((len(chosen), *values.shape[1:], 2), -1)
    families = family[list(chosen)]
    for own in set(families.tolist()) - {-1}:
        peers, places = values[family == own], np.flatnonzero(families == own)
        for some in np.array_split(places, 1 + len(places) * peers.size // _AT_ONCE):
            mine = values[np.asarray(chosen)[some]][:, None]
            counts = np.stack([(peers > mine).sum(1), (peers < mine).sum(1)], -1)
            found[some] = np.where(counts.any(-1, keepdims=True), counts, -1)
    return found


def ranks_down(down: Axis, numbers: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """[row, across, 2, 2]: the standing among all rows, and among those of its group."""
    members = np.where(down.is_member[down.span.start : down.span.stop], 0, -1)
    chosen = (rows - down.span.start).tolist()
    return np.stack([standing(numbers, family, chosen) for family in (members, down.kin)], -1)


def whole_families(axis: Axis, selections: list[Weighted]) -> np.ndarray:
    """[selection]: its family, if all of that is listed and so can be ranked; else -1."""
    listed = Counter(line.family for line, _ in selections)
    whole = [
        own for own, size in Counter(g.family for g in axis.groups).items() if listed[own] == size
    ]
    return np.array([whole.index(s.family) if s.family in whole else -1 for s, _ in selections])


def kin_across(crossing: Axis, across: list[Weighted]) -> np.ndarray:
    """[line across]: the lines that it is ranked among, unless some of them are not listed."""
    single = np.array([line.shape != Shape.WHOLE for line, _ in across])
    own = firsts(across)
    if crossing.down:
        members = single & crossing.is_member[own]
        return np.where(members & (members.sum() == len(crossing.members)), 0, -1)
    kin = crossing.kin[own - crossing.span.start]
    return np.where([(kin == k).sum() == (crossing.kin == k).sum() for k in kin], kin, -1)
