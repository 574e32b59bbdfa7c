"""Times that stand together: the parts of one moment, and the two ends of a period."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from grounding.values.dates import make_date
from grounding.values.locales import words_of
from grounding.values.phrases import Found, Phrases, Text, any_of
from grounding.values.quantity import Quantity
from grounding.values.time import Time

_LONGEST_LINK, _LONGEST_LIST = 16, 40
_DAY = re.compile(r"\d\d?")
_DASHES = ("-", "–", "—")

Merge = Callable[[Text, Found, str, Found], Found | None]


class Periods:
    """Joins neighbouring times in one locale."""

    def __init__(self, code: str) -> None:
        words = words_of(code)
        links = ["", *words["at"], *words["the"], *words["date_links"], "t", "den", "le", "'s"]
        self._within = {f"{mark} {link}".strip() for mark in ("", ",") for link in links}
        articles = ["", *words["the"]]
        self._to = {f"{to} {the}".strip() for to in (*words["to"], *_DASHES) for the in articles}
        self._and = {f"{word} {the}".strip() for word in words["and"] for the in articles}
        self._openers = Phrases({p: job for job in ("from", "between") for p in words[job]})
        on, both = any_of(words["at"] + words["between"]), any_of(words["and"])
        days = rf"(?:, {_DAY.pattern})*,? {both} "
        self._days_before = re.compile(rf"\b{on} {_DAY.pattern}{days}\Z")
        self._days_after = re.compile(rf"(?<=\d){days}{_DAY.pattern}(?=[.,;:)](?!\d)|\n|\Z)")

    def join(self, text: Text, found: list[Found]) -> list[Found]:
        """The same values, with `Tuesday` and `night` made one, and then `Monday` to `Friday`."""
        for at, one in enumerate(found):
            if type(one[2]) is Time and one[2].day:
                self._share_month(text, found, at)
        for merges in ((self._dated, self._moment), (self._period,)):
            joined: list[Found] = []
            done = 0
            for at in [at for at, one in enumerate(found) if type(one[2]) is Time]:
                if at < done:
                    continue
                joined += found[done : at + 1]
                if len(joined) > 1 and (hours := self._hours(text, *joined[-2:])):
                    joined[-2:] = [hours]
                done = at + 1
                while done < len(found) and (
                    both := self._merged(text, joined[-1], found[done], merges)
                ):
                    joined[-1], done = both, done + 1
            found = joined + found[done:]
        return found

    def _share_month(self, text: Text, found: list[Found], at: int) -> None:
        """The bare days of `June 17 and 18` and of `on 21 and 22 May` take the date's month."""
        start, end, time = found[at][:3]
        if not (isinstance(time, Time) and time.month) or time.until:
            return
        before = self._days_before.search(text.low, max(0, start - _LONGEST_LIST), start)
        after = self._days_after.match(text.low, end)
        first = at - len(_DAY.findall(before[0] if before and text.low[start].isdigit() else ""))
        days = found[max(first, 0) : at + 1 + len(_DAY.findall(after[0] if after else ""))]
        numbers = [getattr(one.value, "number", time.day) or 0 for one in days]
        if numbers == sorted(set(numbers)):
            for place, (one, day) in enumerate(zip(days, numbers, strict=True), max(first, 0)):
                if place != at and (date := make_date(time.year, time.month, int(day))):
                    found[place] = one._replace(value=date)

    def _merged(
        self, text: Text, left: Found, right: Found, merges: Iterable[Merge]
    ) -> Found | None:
        if type(left.value) is not Time or right.start - left.end > _LONGEST_LINK:
            return None
        link = text.low[left.end : right.start]
        if "\n" in link or "\t" in link:
            return None
        link = " ".join(link.split())
        return next(filter(None, (merge(text, left, link, right) for merge in merges)), None)

    def _hours(self, text: Text, left: Found, right: Found) -> Found | None:
        """`3-5pm` and `from 9 to 5 pm`, whose first end is a time only by its second."""
        a, b = left.value, right.value
        if not (isinstance(a, Quantity) and isinstance(b, Time)) or b.parts != ("hour", "minute"):
            return None
        link = text.low[left.end : right.start]
        opened = self._openers.before(text, left.start)
        if not (opened or link in _DASHES) or a.relation != "exact" or (first := a.clock) is None:
            return None
        if first.other and (first.other.hour or 0) < (b.hour or 0):
            first = first.other
        return self._period(
            text, left._replace(value=replace(first, other=None)), link.strip(), right
        )

    def _dated(self, text: Text, left: Found, link: str, right: Found) -> Found | None:
        """`May` with `twenty nineteen`."""
        a, b = left.value, right.value
        assert isinstance(a, Time)
        if link not in ("", ",") or not isinstance(b, Quantity) or a.year or a.until:
            return None
        time = make_date(b.year, a.month, a.day) if b.year and a.month else None
        return _both(left, right, time) if time else None

    def _moment(self, text: Text, left: Found, link: str, right: Found) -> Found | None:
        a, b = left.value, right.value
        if not (isinstance(a, Time) and isinstance(b, Time)) or a.until and b.until:
            return None
        if a.parts == ("weekday",) and b.day and not a.until and link.lstrip(".") in self._within:
            return _both(left, right, replace(b, weekday=a.weekday))  # which may be wrong
        apart = set(a.parts).isdisjoint(b.parts) and (a.hour is None) != (b.hour is None)
        return _both(left, right, a.joined(b)) if apart and link in self._within else None

    def _period(self, text: Text, left: Found, link: str, right: Found) -> Found | None:
        a, b = left.value, right.value
        if not (isinstance(a, Time) and isinstance(b, Time)):
            return None
        opener = self._openers.before(text, left.start)
        between = opener is not None and opener[0] == "between"
        if left.ends or not (link.lstrip(", ") in self._to or between and link in self._and):
            return None
        first, last = replace(a, until=None, other=None), replace(b.until or b, other=None)
        if first.offset is None and first.hour is not None:  # `9 am to 5 pm UTC`
            first = replace(first, offset=last.offset)
        if first.year is None and first.month and last.year and last.month:
            year = last.year - (first.month > last.month)
            if make_date(year, first.month, first.day):
                first = replace(first, year=year)
                left = left._replace(value=first if a.until is None else a)
        days = [set(time.parts) - {"hour", "minute"} for time in (first, last)]
        if not (days[0] & days[1] or first.hour is not None and last.hour is not None):
            return None
        if days[0] and days[1]:  # over several days, the hours between the ends count too
            first, last = (replace(time, hour=None, minute=None) for time in (first, last))
        elif days[0]:
            last = replace(first, hour=last.hour, minute=last.minute)
        start = opener[1] if opener and between else left.start
        core = (left.core[0], right.core[1])
        return Found(start, right.end, replace(first, until=last), core, (left, right))


def _both(left: Found, right: Found, time: Time) -> Found:
    return Found(left.start, right.end, time, (left.core[0], right.core[1]))
