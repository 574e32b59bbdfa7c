"""An amount as it was written, and the true values that would bear it out."""

from dataclasses import dataclass, replace
from math import floor, inf, log10
from typing import Literal

from grounding.values.time import Time
from grounding.values.units import Unit, conversion

Relation = Literal["exact", "about", "over", "at_least", "under", "at_most", "between"]
Form = Literal["digits", "word", "ordinal"]

YEARS = range(1000, 2200)
_ROUNDED_FROM = 200  # under this, a round number is far more often exact than rounded
_ROUNDING = 0.025  # of a round number: the most by which it may be off
_SCALED = 0.125  # the same for the few digits before a scale word
_LEEWAY = 0.05  # the same for the end of a range, and the least for a hedged number
_HEDGING = 0.2  # the same, after `about`
_NOISE = 1e-11  # of floating-point arithmetic


@dataclass(frozen=True, slots=True)
class Quantity:
    """`about $2.4 million` is number 2.4, scale 1e6, step 0.1, unit `$` and relation `about`."""

    number: float
    scale: float = 1
    step: float = 1
    unit: Unit | None = None
    relation: Relation = "exact"
    high: float | None = None  # the upper end of `between`, before scale
    form: Form = "digits"
    side: int = 0  # close below (-1) or above (1) the number: `nearly`, `just over`
    may_be_year: bool = False  # four bare digits
    multiple: bool = False  # `3x`, `twice`, `doubled`; `three times` may be a count too
    out_of: float | None = None  # the 5 of `4 out of 5`
    may_be_day: bool = False  # `the 14th`

    @property
    def value(self) -> float:
        """The number with its scale."""
        return self.number if self.scale == 1 else float(f"{self.number * self.scale:.15g}")

    @property
    def time(self) -> Time | None:
        """The year, years or day that it may be instead, which only its context can tell."""
        if self.may_be_day:
            return Time(day=int(self.number))
        if not self.may_be_year:
            return None
        return Time(int(self.number), until=None if self.high is None else Time(int(self.high)))

    @property
    def year(self) -> int | None:
        """The year that it may be instead."""
        return int(self.number) if self.may_be_year else None

    @property
    def other(self) -> "Quantity | None":
        """What the same characters may also mean: `2.4m` may be 2.4 million."""
        return replace(self, scale=1e6, unit=None) if (self.unit, self.scale) == ("m", 1) else None

    @property
    def clock(self) -> Time | None:
        """The time of day that it may be instead: the `15.30` of `at 15.30`."""
        plain = self.unit is None and self.scale == 1 and self.form != "ordinal"
        hour, minute = (
            divmod(round(self.number * 100), 100) if plain and 0 < self.number < 24 else (0, 60)
        )
        if minute >= 60 or self.step not in (1, 0.01):
            return None
        return Time(
            hour=hour,
            minute=minute,
            other=Time(hour=hour + 12, minute=minute) if hour < 12 else None,
        )

    @property
    def is_point(self) -> bool:
        """Whether it gives one value, however roughly, and no bound or range."""
        return self.relation in ("exact", "about")

    @property
    def bounds(self) -> tuple[float, float]:
        """The least and the greatest true values that bear it out, in its own unit."""
        low, high = self._bounds()
        return low * self.scale, high * self.scale

    @property
    def extent(self) -> tuple[float, float]:
        """The least and the greatest values that it stands for as a cell."""
        if self.relation in ("about", "over", "under"):
            return self.bounds
        top = self.value if self.high is None else self.high * self.scale
        return (
            -inf if self.relation == "at_most" else self.value,
            inf if self.relation == "at_least" else top,
        )

    def interval(self, unit: Unit | None = None) -> tuple[float, float] | None:
        """Its `bounds` in `unit`; None if it does not convert."""
        line = conversion(self.unit, unit)
        low, high = self.bounds
        return line and (low * line[0] + line[1], high * line[0] + line[1])

    def _bounds(self) -> tuple[float, float]:
        x, relation = self.number, self.relation
        noise = min(_NOISE * max(abs(x), self.step), self.step / 100)
        if relation == "exact":
            reach = self._rounding() + noise
            return x - reach, x + reach
        if relation == "about":
            reach = self._hedging() + noise
            return x - reach, x + (self._leeway(x) if self.side < 0 else reach)
        if relation == "over":
            return x + noise, x + self._hedging() if self.side else inf
        if relation == "under":
            return x - self._hedging() if self.side else -inf, x - noise
        top = x if self.high is None else self.high
        return (
            -inf if relation == "at_most" else x - self._leeway(x) - noise,
            inf if relation == "at_least" else top + self._leeway(top) + noise,
        )

    def _leeway(self, end: float) -> float:
        """A bound that includes its end may be rounded, but 1.6 million is not `at least 2`."""
        return self.step / 2 if self.scale == 1 else min(self.step / 2, _LEEWAY * abs(end))

    def _rounding(self) -> float:
        """Half the last digit written, or more for a round number such as 1,800."""
        if self.form == "ordinal":
            return 0.0
        size = abs(self.number)
        if self.scale > 1 and self.step == 1 <= size < 10:
            return min(0.5, _SCALED * size)
        if size < _ROUNDED_FROM or self.may_be_year and size % 100:
            return self.step / 2
        # Nobody rounds to one digit without saying so: 500 has two, like 520.
        place = min(self._last_place(), 10.0 ** (floor(log10(size)) - 1))
        return max(self.step / 2, min(place / 2, _ROUNDING * size))

    def _hedging(self) -> float:
        """The rounder a hedged number, the further it reaches: 16 to 24 for 20, 77 to 85 for 81."""
        size, place = abs(self.number), self._last_place()
        reach = min(max(place / 2, _LEEWAY * size), 5 * place, _HEDGING * size)
        return max(reach, self.step * (0.75 if self.step <= 1 else 1))

    def _last_place(self) -> float:
        """The place of the last digit that is not a trailing zero: 100 for 1,800."""
        if self.step != 1 or not self.number:
            return self.step
        digits = f"{self.number:.0f}"
        return 10.0 ** (len(digits) - len(digits.rstrip("0")))
