"""How likely a figure is to be written for a number that the data holds or implies."""

from dataclasses import replace
from math import inf

import numpy as np

from grounding.queries.factbase import Terms
from grounding.scenes import OF_PAIR, Op
from grounding.values import Quantity

READINGS = 6
"""The most intervals in which a figure may be read as the result of two cells."""

_SCALES = (1, 1e3, 1e6, 1e9)
_LIBERTY = 0.4  # the weight of a reading that the data leaves open: a scale, a sign, a share
_LOOSE = 0.1  # of a figure cut short, and of a bound far from its value
_NEAR = 0.25  # of a bound: how far from it the value usually lies
_DECADES = 9.0  # ln(10,000): figures about other things spread over so many orders of size
_FAR = 1.0

Interval = tuple[float, float, float]
"""Low, high and weight."""


def chance(said: Quantity) -> float:
    """P(a figure about something else is this one): the fewer its digits, the likelier."""
    low, high, _ = _stated(said, None)[0]
    step = said.step * said.scale
    return min(max(max(high - low, step) / max(abs(said.value), step) / _DECADES, 1e-4), 0.3)


def _stated(said: Quantity, unit: str | None) -> list[Interval]:
    """What the figure is usually said of, and then all that it is true of."""
    if (whole := said.interval(unit)) is None:
        return []
    low, high = whole
    if -inf < low and high < inf:
        if said.relation == "between" or said.form == "ordinal":
            return [(low, high, 1)]
        cut = (
            replace(said, step=1.98 * said.step).interval(unit)
            if abs(said.number) > 3 * said.step
            else None
        )
        return [(low, high, 1), (*(cut or whole), _LOOSE)]
    edge = low if high == inf else high
    reach = _NEAR * abs(edge) + said.step
    return [(max(low, edge - reach), min(high, edge + reach), 1), (low, high, _LOOSE)]


def readings(said: Quantity, terms: Terms) -> list[Interval]:
    """The intervals that would bear the figure out, in a cell's terms."""
    found = _stated(said, terms.unit)
    bare = _stated(said, None)
    factors = [0.01] if said.unit in ("%", "pp") and terms.unit is None else []
    if terms.printed:
        scales = [scale for scale in _SCALES if scale <= max(abs(said.value) * 10, 1)]
        factors += [terms.scale / scale for scale in scales if scale != terms.scale or not found]
    found += [
        (low * f, high * f, _LIBERTY * w)
        for f in factors
        for low, high, w in bare[: 2 - _exact(said)]
    ]
    return found


def _exact(said: Quantity) -> bool:
    return said.relation in ("exact", "about")


class Figure:
    """A stated quantity, ready to be compared with arrays of numbers."""

    def __init__(self, said: Quantity, terms: list[Terms], falls: bool) -> None:
        self.said, self._terms = said, terms
        own = [readings(said, one) for one in terms]
        self._table = _padded(own, max(1, *map(len, own)))
        # `fell by 12` gives the size of -12, and so may a printed table's reader.
        self._unsigned = np.array([said.number > 0 and (falls or one.printed) for one in terms])

    def agreement(
        self, numbers: np.ndarray, terms: np.ndarray, slack: np.ndarray | float = 0
    ) -> np.ndarray:
        """The weight of the best reading that holds each number, or minus the least gap to one."""
        low, high, weight = np.moveaxis(self._table[terms], -1, 0)
        x, slack = numbers[..., None], np.asarray(slack)[..., None]
        fits = ((x >= low - slack) & (x <= high + slack)) * weight
        if self._unsigned.any() and (numbers < 0).any():
            flipped = (-x >= low) & (-x <= high) & (x < 0) & self._unsigned[terms][..., None]
            fits = np.maximum(fits, _LIBERTY * flipped * weight)
        edge = np.clip(x, low, high)
        gap = np.abs(x - edge) / (np.maximum(np.abs(x), np.abs(edge)) + 1e-9)
        gap = np.fmin(np.where(weight > 0, gap, _FAR).min(-1), _FAR)
        best = fits.max(-1)
        return np.where(best > 0, best, -np.maximum(gap, 1e-3))

    def exactly(self) -> "Figure":
        """The figure without its bound."""
        return Figure(replace(self.said, relation="exact"), self._terms, False)

    def of_pairs(self) -> np.ndarray:
        """[op, reading, 3]: the intervals for what two cells come to, without its sign."""
        said = replace(self.said, number=abs(self.said.number)) if _exact(self.said) else self.said
        scale = next((terms.scale for terms in self._terms if terms.scale != 1), 1)
        printed = any(terms.printed for terms in self._terms)
        amounts = readings(replace(said, unit=None), Terms(None, scale, printed))
        bare = _stated(said, None)
        shares = [(low / 100, high / 100, weight) for low, high, weight in bare]
        percent = said.unit in ("%", "pp")
        by_op = {
            Op.DIFFERENCE: bare if percent else amounts,
            Op.RATIO: shares if percent else bare if said.unit is None else [],
            Op.GROWTH: shares if percent else [],
            Op.PLUS: bare if percent else amounts,
        }
        return _padded([by_op[Op(op)][:READINGS] for op in OF_PAIR], READINGS)


def sign_intervals(sign: int) -> np.ndarray:
    """[op, reading, 3]: what bears out `more`, `less` or `the same`."""
    interval = {1: (1e-12, inf), 0: (0, 0), -1: (-inf, -1e-12)}[sign]
    return _padded([[(*interval, 1)] if op == Op.DIFFERENCE else [] for op in OF_PAIR], READINGS)


def _padded(intervals: list[list[Interval]], width: int) -> np.ndarray:
    return np.array([[*own, *[(0, 0, 0)] * (width - len(own))] for own in intervals], float)
