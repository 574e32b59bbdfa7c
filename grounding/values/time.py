"""A moment, a date, any parts of them, or a period."""

from dataclasses import dataclass, replace
from datetime import date, datetime, time

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_DATE, _CLOCK = ("year", "month", "day"), ("hour", "minute")
PARTS = (*_DATE, "weekday", *_CLOCK)


@dataclass(frozen=True, slots=True)
class Time:
    """The parts that were stated. A whole date also knows its weekday; Monday is 0.

    A period runs to the end of `until`: 2017 until 2019 holds 31 December 2019.
    """

    year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None
    hour: int | None = None
    minute: int | None = None
    until: "Time | None" = None
    other: "Time | None" = None  # what the same characters may also mean: `3:30`, `01/04/2025`

    def __post_init__(self) -> None:
        if self.weekday is None and self.year and self.month and self.day:
            object.__setattr__(self, "weekday", date(self.year, self.month, self.day).weekday())

    @classmethod
    def of(cls, moment: date | time) -> "Time":
        """The parts of a date, a datetime or a time of day."""
        if isinstance(moment, datetime):
            return cls(moment.year, moment.month, moment.day, None, moment.hour, moment.minute)
        if isinstance(moment, date):
            return cls(moment.year, moment.month, moment.day)
        return cls(hour=moment.hour, minute=moment.minute)

    @property
    def date(self) -> date | None:
        """The day that it falls on, if it gives one."""
        return (
            date(self.year, self.month, self.day) if self.year and self.month and self.day else None
        )

    @property
    def parts(self) -> tuple[str, ...]:
        """The names of the parts that it has."""
        return tuple(part for part in PARTS if getattr(self, part) is not None)

    def covers(self, other: "Time") -> bool:
        """Whether `other` has every part that this has, and lies wholly within it."""
        ends = (other,) if other.until is None else (other, other.until)
        inside = all(set(self.parts) <= set(end.parts) and self._holds(end) for end in ends)
        return inside or self.other is not None and self.other.covers(other)

    def meets(self, other: "Time") -> bool | None:
        """Whether the two overlap in the parts that both have. None if they share no part."""
        if set(self.parts).isdisjoint(other.parts):
            return None
        return any(
            a._holds(b) or b._holds(a)
            for a in filter(None, (self, self.other))
            for b in filter(None, (other, other.other))
        )

    def joined(self, more: "Time") -> "Time":
        """This with the parts of `more` too: `Tuesday` with `night`."""
        both = replace(
            self, **{part: getattr(more, part) for part in more.parts}, until=None, other=None
        )
        if self.until or more.until:
            first, second = self.until or self, more.until or more
            both = replace(
                both, until=replace(first, other=None).joined(replace(second, other=None))
            )
        if self.other or more.other:
            both = replace(both, other=(self.other or self).joined(more.other or more))
        return both

    def _holds(self, moment: "Time") -> bool:
        """Whether the start of `moment` lies within this, by the parts that both have."""
        last = self.until or self
        if not _within(self, last, moment, _CLOCK):
            return False
        if self._on_day(moment):
            return True
        # The small hours of Wednesday belong to Tuesday night.
        hours = self.hour, last.hour, moment.hour
        overnight = None not in hours and hours[2] <= hours[1] < hours[0]  # type: ignore[operator]
        return overnight and self._on_day(moment._day_before())

    def _on_day(self, moment: "Time") -> bool:
        last = self.until or self
        by_dates = self.day is not None and self.until is not None and moment.day is not None
        return _within(self, last, moment, _DATE) and (
            by_dates or _within(self, last, moment, ("weekday",))
        )

    def _day_before(self) -> "Time":
        if (day := self.date) and day > date.min:
            return Time.of(date.fromordinal(day.toordinal() - 1))
        return self if self.weekday is None else Time(weekday=(self.weekday - 1) % 7)


def _within(first: Time, last: Time, moment: Time, parts: tuple[str, ...]) -> bool:
    known = [part for part in parts if getattr(moment, part) is not None]
    shared = [p for p in known if getattr(first, p) is not None and getattr(last, p) is not None]
    low, high, at = ([getattr(t, part) for part in shared] for t in (first, last, moment))
    if "year" in parts and "year" not in shared and (last.year or 0) > (first.year or 9999):
        return low <= at or at <= high or last.year - first.year > 1  # type: ignore[operator]
    # Hours, weekdays and months go round: Friday to Monday holds Sunday.
    return low <= at <= high if low <= high else at >= low or at <= high
