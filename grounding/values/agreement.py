"""The one answer to "do these two values agree?"."""

from functools import cache
from math import isinf
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from grounding.values.quantity import Quantity
from grounding.values.time import Time
from grounding.values.units import Unit, conversion, dimension

Value = Quantity | Time | bool | str

FINER = 0.05
"""The share of itself by which a figure that is more precise than its cell may differ from it."""

_SHORT_OF_HALF = 0.5 * (1 - 1e-6)  # 12.5 rounds to 13 or to 12, so it is borne out by neither
_BYTES: dict[Unit | None, int] = {"B": 0, "kB": 1, "MB": 2, "GB": 3, "TB": 4, "PB": 5}
_BYTES |= {"KiB": 1, "MiB": 2, "GiB": 3, "TiB": 4}
# What else a key's last letters stand for: `payback_m`, `close_px`, `range_nm`.
_SAME_LETTERS = {("m", "month"), ("m", "min"), ("px", "money"), ("nm", "mi")}


class Said(NamedTuple):
    """All of a figure that decides how it converts."""

    unit: Unit | None
    scale: float
    fraction: bool  # a bare 0.45, which may be 45%
    out_of: float | None  # `4 out of 5` may be 80%

    @classmethod
    def of(cls, said: Quantity) -> "Said":
        """That of a quantity."""
        fraction = said.unit is None and said.step < said.scale == 1 and abs(said.number) <= 1
        return cls(said.unit, said.scale, fraction and said.is_point, said.out_of)


class Route(NamedTuple):
    """One way to take a figure's value to a cell's unit."""

    factor: float
    offset: float = 0
    share: bool = False  # between a percentage and a share of 1


@cache
def routes(said: Said, unit: Unit | None) -> tuple[Route, ...]:
    """Every way to take the figure to `unit`; none if the units cannot agree."""
    found = [Route(*line)] if (line := conversion(said.unit, unit)) else []
    money = dimension(said.unit) == "money"
    if (said.unit, said.scale) == ("m", 1) and dimension(unit) in (None, "money"):
        found.append(Route(1e6))
    if unit in ("m", "mm") and (money or said.unit is None and said.scale > 1):
        found.append(Route(1e-6))  # `pbt_m` is in millions
    if (unit, "money" if money else said.unit) in _SAME_LETTERS:
        found.append(Route(1))
    if unit is None and dimension(said.unit) == "share":
        percent, _ = conversion(said.unit, "%") or (1, 0)
        found += [Route(percent), Route(percent / 100, share=True)]
    if said.fraction and unit == "%":
        found.append(Route(100, share=True))
    if said.out_of and unit in (None, "%"):
        found.append(Route((100 if unit else 1) / said.out_of, share=True))
    if said.unit in _BYTES and unit in _BYTES:  # a gigabyte is as often 1,024 megabytes
        found.append(Route(1024.0 ** (_BYTES[said.unit] - _BYTES[unit])))
    return tuple(dict.fromkeys(found))


def intervals(said: Quantity, unit: Unit | None) -> list[tuple[float, float]]:
    """Every range of true values, in `unit` and with its scale, that bears the figure out."""
    found = (_interval(said, route) for route in routes(Said.of(said), unit))
    return [(low, high) for low, high in found if low <= high]


def cell_reach(said: Said, unit: Unit | None, step: ArrayLike) -> NDArray[np.float64]:
    """How far the true value may lie from a cell whose last place is `step`.

    A measure (`13 kg`) and a scaled number (`$1.2k`) were rounded. A price or a count was not.
    """
    step = np.asarray(step, float)
    measured = dimension(unit or said.unit) not in (None, "money")
    return step * _SHORT_OF_HALF * (measured | (step > 1))


def bears_out(
    said: Quantity, unit: Unit | None, low: ArrayLike, high: ArrayLike, step: ArrayLike
) -> NDArray[np.bool_]:
    """Which cells in one unit bear the figure out. `high` is `low` unless the cell is a range.

    All three have their scale multiplied out, and `step` is a cell's last place. NaN is missing.
    """
    low, high, key = np.asarray(low, float), np.asarray(high, float), Said.of(said)
    fits = np.zeros(np.broadcast(low, high, step).shape, bool)
    for route in routes(key, unit):
        least, most = _interval(said, route)
        fits |= (least <= low) & (high <= most)
        if said.is_point:
            x = said.value * route.factor + route.offset
            finer = said.relation == "exact" and said.form != "ordinal" and not route.share
            reach = np.minimum(cell_reach(key, unit, step), FINER * abs(x)) * finer
            fits |= (low - reach <= x) & (x <= high + reach)
    return fits


def agree(said: Value | None, held: Value | None) -> bool:
    """Whether what the data holds bears out what a text says. A missing value bears out nothing."""
    if isinstance(said, Quantity) and isinstance(held, Quantity):
        return bool(bears_out(said, held.unit, *held.extent, held.step * held.scale))
    if isinstance(said, Time) and _is_duration(held):
        return any(agree(one, held) for one in durations(said))
    if isinstance(held, Time) and _is_duration(said):
        return any(agree(said, one) for one in durations(held))
    said, held = (v.time if isinstance(v, Quantity) else v for v in (said, held))
    if isinstance(said, Time) and isinstance(held, Time):
        return bool(said.meets(held))
    if isinstance(said, str) and isinstance(held, str):
        return said.casefold().split() == held.casefold().split()
    return isinstance(said, bool) and said is held


def durations(time: Time) -> list[Quantity]:
    """The lengths of time that a clock's figures may be instead: `2:05:33`, `3:45`."""
    if time.parts != ("hour", "minute") or time.until or time.offset is not None:
        return []
    count = 60 * (time.hour or 0) + (time.minute or 0)
    if time.second:
        return [Quantity(60 * count + time.second, unit="s")]
    return [Quantity(count, unit="min"), Quantity(count, unit="s")]


def _is_duration(value: Value | None) -> bool:
    return isinstance(value, Quantity) and dimension(value.unit) == "duration"


def _interval(said: Quantity, route: Route) -> tuple[float, float]:
    low, high = (end * route.factor + route.offset for end in said.bounds)
    if route.share:  # `above 80%` is above 0.8 only for a cell that can be a share
        return -1 if isinf(low) else low, 1 if isinf(high) else high
    return low, high
