"""What each operator and function of the language computes. Missing cells are left out."""

import math
import operator
import statistics
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from grounding.errors import GroundingError
from grounding.queries.operands import DAY, Operands
from grounding.values import units

Reading = Callable[[Operands, Sequence[Any]], list[Any]]


class Function(NamedTuple):
    """`compute` takes the `Operands`, and then `arity` arguments."""

    arity: int
    compute: Callable[..., Any]


def _on(reading: Reading, arity: int, compute: Callable[..., Any], missing: Any = None) -> Function:
    """A function of cells as they are read. It gives `missing` if any is."""

    def apply(read: Operands, *cells: Any) -> Any:
        values = reading(read, cells)
        return missing if None in values else compute(*values)

    return Function(arity, apply)


def _between(unit: int) -> Function:
    return _on(Operands.moments, 2, lambda later, earlier: (later - earlier) / unit)


def _nth_number(read: Operands, cell: Any, nth: Any) -> float | None:
    if not isinstance(nth, int):
        raise GroundingError("num takes a cell and a whole number, as in num(score, 0)")
    return read.nth_number(cell, nth)


def _has(_: Operands, cell: Any, words: Any) -> bool:
    return cell is not None and str(words).casefold() in str(cell).casefold()


def _convert(read: Operands, cell: Any, *names: Any) -> float | None:
    found = [units.unit_named(str(name), read.reader.locale) for name in names]
    if None in found or not units.comparable(*found):
        raise GroundingError(
            f"{names[0]!r} does not convert to {names[1]!r}; name two units of one kind"
        )
    number = read.number(cell)
    return None if number is None else units.convert(number, *found)


BY_CELL = {
    "add": _on(Operands.sizes, 2, operator.add),
    "sub": _on(Operands.sizes, 2, operator.sub),
    "mul": _on(Operands.sizes, 2, operator.mul),
    "div": _on(Operands.sizes, 2, lambda a, b: a / b if b else None),
    "gt": _on(Operands.sizes, 2, operator.gt, False),
    "ge": _on(Operands.sizes, 2, operator.ge, False),
    "lt": _on(Operands.sizes, 2, operator.lt, False),
    "le": _on(Operands.sizes, 2, operator.le, False),
    "eq": Function(2, Operands.equal),
    "ne": Function(2, lambda read, a, b: not read.equal(a, b)),
    "and": _on(Operands.truths, 2, operator.and_),
    "or": _on(Operands.truths, 2, operator.or_),
    "growth": _on(Operands.numbers, 2, lambda new, old: (new - old) / abs(old) if old else None),
    "abs": _on(Operands.numbers, 1, abs),
    "num": Function(2, _nth_number),
    "has": Function(2, _has),
    "days": _between(DAY),
    "hours": _between(3600),
    "minutes": _between(60),
    "seconds": _between(1),
    "within": _on(Operands.times, 2, lambda time, period: bool(period.meets(time)), False),
    "convert": Function(3, _convert),
}


def _known(values: list[Any]) -> list[Any]:
    return [value for value in values if value is not None]


def _over(reading: Reading, compute: Callable[[list[Any]], Any], empty: Any = None) -> Function:
    """A function of a selection's filled cells. It has no value if all of them are missing."""

    def apply(read: Operands, cells: list[Any]) -> Any:
        values = _known(reading(read, cells))
        return compute(values) if values else None if cells else empty

    return Function(1, apply)


def _among(compute: Callable[[float, list[float]], Any]) -> Function:
    def apply(read: Operands, cell: Any, cells: list[Any]) -> Any:
        *sizes, own = read.sizes([*cells, cell])
        return None if own is None or not _known(sizes) else compute(own, _known(sizes))

    return Function(2, apply)


def _extreme(choose: Callable[..., Any]) -> Function:
    """The least or greatest number, or the earliest or latest time as it is written."""

    def apply(read: Operands, cells: list[Any]) -> Any:
        sizes = read.sizes(cells)
        if (size := choose(_known(sizes), default=None)) is None:
            return None
        return cell if read.is_time(cell := cells[sizes.index(size)]) else size

    return Function(1, apply)


def _total(numbers: list[float]) -> float:
    return sum(numbers) if all(type(n) is int for n in numbers) else math.fsum(numbers)


def _count(_: Operands, cells: list[Any]) -> int:
    return sum(cell is not None and cell is not False for cell in cells)


def _distinct(_: Operands, cells: list[Any]) -> int:
    return len({repr(c) if isinstance(c, dict | list) else c for c in cells} - {None})


OF_SELECTION = {
    "sum": _over(Operands.numbers, _total, empty=0),
    "mean": _over(Operands.numbers, statistics.fmean),
    "median": _over(Operands.numbers, statistics.median),
    "min": _extreme(min),
    "max": _extreme(max),
    "count": Function(1, _count),
    "distinct": Function(1, _distinct),
    "all": _over(Operands.truths, all, empty=True),
    "any": _over(Operands.truths, any, empty=False),
    "no": _over(Operands.truths, lambda truths: not any(truths), empty=True),
    "rising": _over(Operands.sizes, lambda sizes: all(a <= b for a, b in pairwise(sizes))),
    "falling": _over(Operands.sizes, lambda sizes: all(a >= b for a, b in pairwise(sizes))),
    "highest": _among(lambda own, sizes: own >= max(sizes)),
    "lowest": _among(lambda own, sizes: own <= min(sizes)),
    "rank": _among(lambda own, sizes: 1 + sum(size > own for size in sizes)),
    "rank_up": _among(lambda own, sizes: 1 + sum(size < own for size in sizes)),
}
