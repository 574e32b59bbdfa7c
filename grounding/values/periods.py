"""Times that stand together: the parts of one moment, and the two ends of a period."""

from dataclasses import replace

from grounding.values.dates import make_date
from grounding.values.locales import words_of
from grounding.values.phrases import Found, Phrases, Text
from grounding.values.quantity import Quantity
from grounding.values.time import Time

_LONGEST_LINK = 16
_DASHES = ("-", "–", "—")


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

    def join(self, text: Text, found: list[Found]) -> list[Found]:
        """The same values, with `Tuesday` and `night` made one, and then `Monday` to `Friday`."""
        for merges in ((self._dated, self._moment), (self._period,)):
            joined = found[:1]
            for right in found[1:]:
                left, both = joined[-1], None
                if type(left.value) is Time and right.start - left.end <= _LONGEST_LINK:
                    link = text.low[left.end : right.start]
                    if "\n" not in link and "\t" not in link:
                        link = " ".join(link.split())
                        both = next(
                            filter(None, (m(text, left, link, right) for m in merges)), None
                        )
                if both:
                    joined[-1] = both
                else:
                    joined.append(right)
            found = joined
        return found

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
