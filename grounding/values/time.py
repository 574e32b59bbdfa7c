"""A moment, a date, any parts of them, or a period."""

from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
LEAP_YEAR = 2000
DAYS = range(1, 32)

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
    offset: int | None = None  # minutes east of UTC, where a zone was stated
    second: int | None = None  # it counts only where both times have one

    def __post_init__(self) -> None:
        if self.weekday is None and self.year and self.month and self.day:
            object.__setattr__(self, "weekday", date(self.year, self.month, self.day).weekday())

    @classmethod
    def of(cls, moment: date | time) -> "Time":
        """The parts of a date, a datetime or a time of day."""
        day = cls(moment.year, moment.month, moment.day) if isinstance(moment, date) else cls()
        if not isinstance(moment, datetime | time):
            return day
        east = moment.utcoffset()
        offset = None if east is None else round(east.total_seconds() / 60)
        clock = moment.hour, moment.minute, None, None, offset, moment.second or None
        return cls(day.year, day.month, day.day, day.weekday, *clock)

    def in_zone(self, offset: int | None) -> "Time":
        """The same moment by the clocks of another zone. Without both zones, it is unchanged."""
        if offset is None or self.offset in (None, offset) or self.hour is None:
            return self
        days, minutes = divmod(self.hour * 60 + (self.minute or 0) + offset - self.offset, 24 * 60)  # type: ignore[operator]
        hour, minute = divmod(minutes, 60)
        until, other = (time and time.in_zone(offset) for time in (self.until, self.other))
        clock = {"hour": hour, "minute": minute, "offset": offset, "second": self.second}
        return replace(self._days_later(days), until=until, other=other, **clock)  # type: ignore[arg-type]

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
        other = other.in_zone(self.offset)
        ends = (other,) if other.until is None else (other, other.until)
        inside = all(set(self.parts) <= set(end.parts) and self._holds(end) for end in ends)
        return inside or self.other is not None and self.other.covers(other)

    def meets(self, other: "Time") -> bool | None:
        """Whether the two overlap in the parts that both have. None if they share no part."""
        if set(self.parts).isdisjoint(other.parts):
            return None
        if self.second != other.second and self.second and other.second:
            return bool(self.until or other.until) and replace(self, second=None).meets(other)
        other = other.in_zone(self.offset)
        return any(
            a._holds(b) or b._holds(a)
            for a in filter(None, (self, self.other))
            for b in filter(None, (other, other.other))
        )

    def joined(self, more: "Time") -> "Time":
        """This with the parts of `more` too: `Tuesday` with `night`."""
        names = more.parts if more.hour is None else (*more.parts, "offset", "second")
        both = replace(
            self, **{name: getattr(more, name) for name in names}, until=None, other=None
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
        return overnight and self._on_day(moment._days_later(-1))

    def _on_day(self, moment: "Time") -> bool:
        last = self.until or self
        by_dates = self.day is not None and self.until is not None and moment.day is not None
        return _within(self, last, moment, _DATE) and (
            by_dates or _within(self, last, moment, ("weekday",))
        )

    def _days_later(self, days: int) -> "Time":
        if self.month and self.day and 1 < (year := self.year or LEAP_YEAR) < 9999:
            day = date(year, self.month, self.day) + timedelta(days)
            return Time(self.year and day.year, day.month, day.day)
        return self if self.weekday is None else Time(weekday=(self.weekday + days) % 7)


def _within(first: Time, last: Time, moment: Time, parts: tuple[str, ...]) -> bool:
    known = [part for part in parts if getattr(moment, part) is not None]
    shared = [p for p in known if getattr(first, p) is not None and getattr(last, p) is not None]
    low, high, at = ([getattr(t, part) for part in shared] for t in (first, last, moment))
    if "year" in parts and "year" not in shared and (last.year or 0) > (first.year or 9999):
        return low <= at or at <= high or last.year - first.year > 1  # type: ignore[operator]
    # Hours, weekdays and months go round: Friday to Monday holds Sunday.
    return low <= at <= high if low <= high else at >= low or at <= high
