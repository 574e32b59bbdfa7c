"""Quantities that stand together: ranges, lists and dimensions that share a unit, `2 h 30 min`."""

import re
from dataclasses import replace
from math import copysign

from grounding.values.locales import language_of, words_of
from grounding.values.phrases import Found, Phrases, Text
from grounding.values.quantity import Quantity
from grounding.values.time import Time
from grounding.values.units import comparable, convert, dimension

_SIGNS = {"-": "dash", "–": "dash", "—": "dash", "~": "dash", "x": "by", "×": "by", "*": "by"}
_SIGNS |= {"/": "by", ",": "comma", "": "none"}
_LONGEST_LINK = 16
_SUBDIVISIONS = {("h", "min"): 60, ("min", "s"): 60, ("ft", "inch"): 12, ("lb", "oz"): 16}
_SUBDIVISIONS |= {("day", "h"): 24, ("year", "month"): 12, ("h", "s"): 3600, ("day", "min"): 1440}
_SCORES = (5, 10, 100)  # a figure out of one of these is a way to give a share
_PLURAL = re.compile(r" +[a-z]{2,}[^\Wsui]s\b")


class Series:
    """Joins neighbouring quantities in one locale."""

    def __init__(self, code: str) -> None:
        words = words_of(code)
        self._links = _SIGNS | {
            word: job for job in ("to", "or", "by", "and", "out_of") for word in words[job]
        }
        self._links |= {f", {word}": job for job in ("and", "or") for word in words[job]}
        self._links |= {f"-{word}-": "to" for word in words["to"]}
        self._openers = Phrases(
            {p: job for job in ("change", "from", "between") for p in words[job]}
        )
        self._english = language_of(code) == "en"

    def join(self, text: Text, found: list[Found]) -> list[Found]:
        """The same values, with ranges made one, and shared units given to each member."""
        # A shared unit stands last, so the values are taken from the last to the first.
        joined, in_list, low = found[-1:], False, text.low
        for left in found[-2::-1]:
            right = joined[-1]
            near = right[0] - left[1] <= _LONGEST_LINK
            link = near and self._links.get(low[left[1] : right[0]].strip(" "))
            if link and (in_list or link != "comma") and _may_join(left, link, right):
                joined[-1:] = reversed(self._pair(text, left, link, right))
                in_list = link in ("and", "or", "comma")
            else:
                joined.append(left)
                in_list = False
        return joined[::-1]

    def _pair(self, text: Text, left: Found, link: str, right: Found) -> list[Found]:
        a, b = left.value, right.value
        assert isinstance(a, Quantity) and isinstance(b, Quantity)
        if link in ("none", "and") and (whole := _subdivided(a, b, link)):
            return [Found(left.start, right.end, whole, (left.core[0], right.core[1]))]
        over = link == "out_of" or text.low[left.end : right.start] == "/"
        if over and not (a.unit or b.unit) and 0 < a.value < b.value in _SCORES:
            return [left._replace(value=replace(a, out_of=b.value)), right]
        if link == "out_of":
            return [left, right]
        if left.end == right.start and a.unit is None and 0 < b.value < a.scale > 1:  # 1万2000
            whole = replace(b, number=a.value + b.value, scale=1, step=b.step * b.scale)
            whole = replace(whole, relation=a.relation, side=a.side, may_be_year=False)
            return [Found(left.start, right.end, whole, (left.core[0], right.core[1]))]
        if (
            link == "none"
            or a.may_be_year
            and not b.may_be_year
            and link not in ("by", "dash", "to")
        ):
            return [left, right]
        opener = self._openers.before(text, left.start)
        opened = opener[0] if opener else None
        if opened == "change" and link == "to":
            return [left, right]
        if not (a.may_be_year and (opened == "from" or link == "to") and a.number > b.number):
            a, b = _shared(a, b, link)
        left, right = left._replace(value=a), right._replace(value=b)
        if (between := _between(a, b, ordered=(opened, link) != ("between", "and"))) is None:
            return [left, right]
        core = (left.core[0], right.core[1])
        if opener and opened == "between" and link in ("and", "dash", "to"):
            return [Found(opener[1], right.end, between, core, (left, right))]
        if opened == "from" and link in ("to", "dash"):
            return [left._replace(range=between), right._replace(range=between)]
        if link == "to" or link == "dash" and self._is_range(text, left, right):
            return [Found(left.start, right.end, between, core, (left, right))]
        return [left, right]

    def _is_range(self, text: Text, left: Found, right: Found) -> bool:
        """`10-15 km` and `20-30 rooms` are ranges, but `1-3` and `a 1-3 defeat` are scores."""
        assert isinstance(right.value, Quantity)
        if right.value.unit or right.value.multiple or right.value.scale != 1:
            return True
        tight = right.start - left.end == 1
        return tight and self._english and _PLURAL.match(text.raw, right.end) is not None


def _may_join(left: Found, link: str, right: Found) -> bool:
    a, b = left.value, right.value
    if isinstance(a, Time) or isinstance(b, Time):
        return False
    plain = not (a.unit or b.unit) and b.scale == 1 and left.end < right.start
    if plain and (link == "none" or link == "dash" and right.start - left.end > 1):
        return False  # a score
    return "ordinal" not in (a.form, b.form) and a.high is None and b.high is None


def _subdivided(a: Quantity, b: Quantity, link: str) -> Quantity | None:
    """`2 h 30 min` in minutes. Beside hours or seconds, `m` is no metre."""
    large, small = a.unit or "", b.unit or ""
    if link == "none":
        large = "min" if (large, small) == ("m", "s") else large
        small = "min" if (large, small) == ("h", "m") else small
    parts = _SUBDIVISIONS.get((large, small))
    if parts is None or b.number >= parts or b.relation != "exact":
        return None
    number = a.number * parts + copysign(b.number, a.number)
    return replace(a, number=number, unit=small, step=b.step)


def _shared(a: Quantity, b: Quantity, link: str) -> tuple[Quantity, Quantity]:
    """`2 to 3 million km`, `$10-15`, `£5-7m`: each with what only the other wrote."""
    if b.other and dimension(a.unit) == "money" and link in ("dash", "to"):
        b = replace(b.other, unit=a.unit)
    if a.scale == 1 < b.scale and comparable(a.unit, b.unit) and abs(a.number) < 10 * abs(b.number):
        a = replace(a, scale=b.scale, may_be_year=False)
    a = replace(a, multiple=True) if b.multiple and link in ("dash", "to") else a
    if b.unit and (a.unit is None or a.unit == "°" and comparable(a.unit, b.unit)):
        a = replace(a, unit=b.unit, may_be_year=False)
    elif a.unit and b.unit is None and link == "dash":
        b = replace(b, unit=a.unit, may_be_year=False)
    return a, b


def _between(a: Quantity, b: Quantity, ordered: bool) -> Quantity | None:
    """The range from one to the other, in the terms of the second."""
    first = convert(a.value, a.unit, b.unit)
    if (
        first is None
        or b.relation not in ("exact", "about")
        or a.relation not in ("exact", "about")
    ):
        return None
    low, high = a.number if (a.scale, a.unit) == (b.scale, b.unit) else first / b.scale, b.number
    if low == high or ordered and low > high and high >= 0:
        return None
    return Quantity(
        min(low, high),
        b.scale,
        min(a.step * a.scale / b.scale, b.step),
        b.unit or a.unit,
        "between",
        max(low, high),
        b.form,
        may_be_year=a.may_be_year and b.may_be_year,
        multiple=b.multiple,
    )
