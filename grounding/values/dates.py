"""Dates, their parts, and periods of the calendar."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date

from grounding.values.locales import calendar_names, listed, words_of
from grounding.values.phrases import PHRASE_END, WORD_END, Found, Phrases, Text, any_of
from grounding.values.time import DAYS, LEAP_YEAR, Time

_CENTURY_TURN = 69  # as strptime reads two-digit years
_YEAR = r"(?:1\d|2[01])\d\d"
_NUMBER_END = r"(?!\d|[.,]\d| ?%)"
_YEAR_FIRST = (
    r"(?P<year>\d{4}) ?[-/.年년] ?(?P<month>\d\d?) ?[-/.月월] ?(?P<day>\d\d?)(?:[日일]|(?!\d|\.\d))"
)
YEAR_LAST = re.compile(r"(\d\d?) ?([-/.]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?!\d|[-/.]\d)")
_ORDINALS = listed(
    "first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh, twelfth,"
    "thirteenth, fourteenth, fifteenth, sixteenth, seventeenth, eighteenth, nineteenth, twentieth"
)
_SPELT_DAYS = [*_ORDINALS, *(f"twenty {n}" for n in _ORDINALS[:9]), "thirtieth", "thirty first"]
_DATE_STARTS = r"\d{4}|\d\d? ?[-/.] ?\d\d? ?[-/.] ?\d\d|\d\d/\d{4}|\d\d?[月월]|\d\d?[a-z]{2}\b"
_MONTH_AND_YEAR = re.compile(r"[a-z]{3}-\d\d")  # as a spreadsheet shows a month: Apr-21
_SURNAME = re.compile(r" [A-Z][a-z]")
# `on the 7th` is a day where no noun follows, as one does in `on the 7th floor`.
_NTH = r"\d\d?(?:st|nd|rd|th)\b"
_DAY_ALONE = (
    rf"{_NTH}(?=(?:(?: to| and| or|,)(?: the)? {_NTH})*+"
    rf"(?:{PHRASE_END}| of (?:the|this|each|every|next|last) month))"
)
_BEFORE_DAY = re.compile(
    rf"\b(?:on|by|from|since|until|till|before|after|{_NTH} (?:to|and|or)) the \Z"
    r"|\b(?:mon|tues|wednes|thurs|fri|satur|sun)day,? (?:the )?\Z"
)
_THIRDS = {"early": 0, "mid": 1, "late": 2}
_MORE_MONTHS, _MORE_DAYS = {"sept": 9}, {"tues": 1, "thur": 3, "thurs": 3}

Builder = Callable[[Text, re.Match[str]], Time | None]


def make_date(year: int | None, month: int, day: int | None) -> Time | None:
    """These parts as a time, if the calendar has them."""
    try:
        date(LEAP_YEAR if year is None else year, month, 1 if day is None else day)
    except ValueError:
        return None
    return Time(year, month, day)


def readings_by_order(match: re.Match[str]) -> dict[bool, Time]:
    """The dates that a match of `YEAR_LAST` may be, by whether its day comes first."""
    first, second, year = int(match[1]), int(match[3]), full_year(match[4])
    both = {True: make_date(year, second, first), False: make_date(year, first, second)}
    if match[2] == "." and both[True]:  # nobody who writes the month first separates it with a dot
        both[False] = None
    return {order: time for order, time in both.items() if time}


def possible_orders(cell: str) -> set[bool]:
    """The values of `day_first` that give a date. None do where the order makes no difference."""
    match = YEAR_LAST.match(cell)
    return (
        set() if match is None or int(match[1]) == int(match[3]) else set(readings_by_order(match))
    )


def full_year(digits: str) -> int:
    """The year that two digits or four stand for."""
    year = int(digits)
    return year if len(digits) > 2 else year + (2000 if year < _CENTURY_TURN else 1900)


class Dates:
    """Reads the dates of one locale. With `day_first` None, 01/04/2025 keeps both readings."""

    def __init__(self, code: str, day_first: bool | None) -> None:
        self._day_first = day_first
        words = words_of(code)
        wide, short = (calendar_names(code, "months", width) for width in ("wide", "abbreviated"))
        self.months = _MORE_MONTHS | short | wide
        self._doubtful = set(self.months) - set(wide) | set(words["doubtful"])
        self.wide_days = calendar_names(code, "days", "wide")
        self.weekdays = _MORE_DAYS | calendar_names(code, "days", "abbreviated") | self.wide_days
        self._wide_months = wide
        self._weekday = Phrases(self.weekdays | {f"{d}s": n for d, n in self.wide_days.items()})
        self._before_month = Phrases(dict.fromkeys(words["before_month"], True), "[ -]{1,9}")
        self._thirds = Phrases(
            {p: n for job, n in _THIRDS.items() for p in words[job]}, "[ -]{1,3}"
        )
        self._onwards = Phrases(dict.fromkeys(words["onwards"], True))
        self._year_marks = Phrases(dict.fromkeys(words["year_marks"], True))
        self._spelt_days = Phrases({day: at + 1 for at, day in enumerate(_SPELT_DAYS)})

        month = rf"(?P<month>{any_of(self.months)})"
        link, to = any_of(words["date_links"]), any_of(words["to"])
        ending = any_of(words["ordinal_endings"])
        day = rf"(?:\d\d?(?:{ending}|{_NUMBER_END}{WORD_END})|{any_of(_SPELT_DAYS)})"
        days = rf"(?P<day>{day})(?:\.?(?: ?[-–] ?| {to} )(?:the )?(?P<last>{day}))?"
        year = (
            rf"(?: ?\.?(?: ?, ?| +|[-/]| {link} )(?P<year>[12]\d{{3}}){_NUMBER_END}{WORD_END}"
            r"|(?:(?<=-[a-z]{3})-| ['’])(?P<short_year>\d\d)(?!\d))"
        )
        fiscal = r"(?:,? (?:of )?(?:fiscal (?:year )?|fy ?)?|[-/])"
        quarter = r"(?P<kind>[qh])(?P<nth>[1-4])(?!\w)"
        short_year = r"(?: ?['’]|[ -]fy ?|[-/]| (?=\d\d$))"  # not the 24 of `in Q1 24 were sold`
        spelt_quarter = (
            r"(?P<nth>[1-4](?:st|nd|rd|th)|first|second|third|fourth)[ -](?P<kind>quarter|half)"
        )
        before_month = rf"{days}(?:\.? {{1,9}}(?:{link} )?|[-/.])"
        day_month = (f"{before_month}{month}{year}?", self._named)
        self._from_digits = _compiled(
            (_YEAR_FIRST, self._named),
            (YEAR_LAST.pattern, self._year_last),
            day_month,
            (rf"(?P<year>{_YEAR}),? {month}(?: (?P<day>{day}))?(?! \d)", self._named),
            (rf"(?P<year>{_YEAR}) ?[年년] ?(?P<month>\d\d?)[月월]", self._named),
            (r"(?P<month>\d\d?)[月월] ?(?P<day>\d\d?)[日일]", self._named),
            (rf"(?P<month>0\d|1[0-2])/(?P<year>{_YEAR}){_NUMBER_END}", self._named),
            (rf"({_YEAR})( ?[-–/] ?)({_YEAR}|\d\d){_NUMBER_END}(?! ?[-/] ?\d)", self._years),
            (rf"(?P<year>{_YEAR}),?[ -]?{quarter}", self._quarter),
            (rf"{spelt_quarter}{fiscal}(?P<year>{_YEAR})", self._quarter),
            (r"((?:1\d|20)\d0)['’]?s\b", self._decade),
            (_DAY_ALONE, self._day_alone),
        )
        self._from_words = _compiled(
            (rf"{month}(?: ?\.)?(?: {{1,9}}(?:the )?|-){days}(?!:\d){year}?", self._named),
            (rf"{month}{year}?", self._named),
            day_month,
            (r"fy ?['’]?(\d\d)(?!\d)", lambda _, match: Time(full_year(match[1]))),
            (rf"{quarter}{short_year}(?P<year>\d\d)(?!\d)", self._quarter),
            (rf"{quarter}(?:{fiscal}(?P<year>{_YEAR}))?", self._quarter),
            (rf"{spelt_quarter}{fiscal}(?P<year>{_YEAR})", self._quarter),
        )
        # Most numbers are no dates, and one pattern says so faster than all of the above.
        self._may_start = re.compile(f"{_DATE_STARTS}|{before_month}{month}").match

    def starts_one(self, word: str) -> bool:
        """Whether a date may start with this word."""
        return (
            word in self.months
            or word in ("q", "h", "fy", "twenty", "thirty", *_SPELT_DAYS)
            or self._weekday.meaning(word) is not None
        )

    def in_digits(self, text: Text, start: int) -> Found | None:
        """The date whose digits start here."""
        return (
            self._first(self._from_digits, text, start)
            if self._may_start(text.low, start)
            else None
        )

    def in_words(self, text: Text, start: int) -> Found | None:
        """The date whose words start here."""
        return self._first(self._from_words, text, start) or self.day_of_week(text, start)

    def narrowed(self, text: Text, found: Found) -> Found:
        """The first, middle or last third of a year, a month or a decade, if the text says so."""
        time = found.value if isinstance(found.value, Time) else found.value.time
        third = self._thirds.before(text, found.start) if time else None
        if time is None or third is None or time.day or time.hour is not None:
            return found
        nth = third[0]
        if time.until and time.parts == ("year",) and time.year:
            first = time.year + 3 * nth
            time = Time(first, until=Time(first + 3))
        elif time.month and not time.until:
            days = [
                d for d in range(10 * nth + 1, 10 * nth + 12) if make_date(time.year, time.month, d)
            ]
            time = Time(time.year, time.month, days[0], until=Time(time.year, time.month, days[-1]))
        elif time.parts == ("year",):
            time = Time(time.year, max(1, 4 * nth), until=Time(time.year, min(12, 4 * nth + 5)))
        else:
            return found
        return Found(third[1], found.end, time, found.core)

    def _first(
        self, patterns: list[tuple[re.Pattern[str], Builder]], text: Text, start: int
    ) -> Found | None:
        for pattern, build in patterns:
            if (match := pattern.match(text.low, start)) and (time := build(text, match)):
                mark = self._year_marks.after(text, match.end()) if time.year else None
                return Found(start, mark[2] if mark else match.end(), time, match.span())
        return None

    def _named(self, text: Text, match: re.Match[str]) -> Time | None:
        parts = match.groupdict()
        digits, name = parts.get("year") or parts.get("short_year"), parts["month"]
        year = full_year(digits) if digits else None
        day, last = (self._day(parts.get(part)) for part in ("day", "last"))
        if not name.isdigit() and not self._is_month(text, match, bool(year), day is not None):
            return None
        month = int(name) if name.isdigit() else self.months.get(name, 0)
        if text.is_cell and _MONTH_AND_YEAR.fullmatch(text.low):
            return Time(full_year(text.low[-2:]), month, other=make_date(None, month, day))
        time = make_date(year, month, day)
        if time is None or last is None or day is None:
            return time
        until = make_date(year, month, last) if last > day else None
        return until and replace(time, until=until)

    def _day(self, written: str | None) -> int | None:
        if written is None:
            return None
        digits = "".join(filter(str.isdecimal, written))
        return int(digits) if digits else self._spelt_days.meaning(written)

    def _is_month(self, text: Text, match: re.Match[str], has_year: bool, has_day: bool) -> bool:
        """`May` and `Jan` are months only among a date's other parts, or after `in`."""
        name, at = match["month"], match.start("month")
        if has_year or text.is_cell:
            return True
        if name not in self._doubtful:  # but `June Carter` is a name
            named = not has_day and _SURNAME.match(text.raw, match.end())
            return not named or bool(self._before_month.before(text, at))
        capital = text.raw[at].isupper() or text.raw == text.low and name != "may"
        if has_day:
            return capital or text.raw == text.low and at == match.start()
        return capital and name in self._wide_months and bool(self._before_month.before(text, at))

    def _year_last(self, text: Text, match: re.Match[str]) -> Time | None:
        # 10-5-12 is more often a record of wins and losses, and 4.4.12 a version.
        full = len(match[4]) == 4 or match[2] == "/" or len(match[0]) == len("01.02.03")
        if not text.is_cell and (not full or len(match[4]) == 2 and " " in match[0]):
            return None
        readings = readings_by_order(match)
        if len(set(readings.values())) < 2:
            return next(iter(readings.values()), None)
        if self._day_first is None:
            return replace(readings[False], other=readings[True])
        return readings[self._day_first]

    def _years(self, text: Text, match: re.Match[str]) -> Time | None:
        """`2017-19` and `2010/2011`, or the month `2019-09`."""
        first, second = int(match[1]), int(match[3])
        month = make_date(first, second, None) if len(match[3]) == 2 and match[2] == "-" else None
        if len(match[3]) == 2:
            second += first - first % 100 + 100 * (first % 100 == 99)
        if second <= first or "/" in match[2] and second != first + 1 or first < 1700:
            return month
        period = Time(first, until=Time(second))
        if month is None:
            return period
        return replace(period, other=month) if second == first + 1 else replace(month, other=period)

    def _quarter(self, text: Text, match: re.Match[str]) -> Time | None:
        nth, year = (
            self._day(match["nth"]) or 1,
            full_year(match["year"]) if match["year"] else None,
        )
        months = 3 if match["kind"][0] == "q" else 6
        if nth * months > 12 or year is None and months == 6:
            return None
        return Time(year, (nth - 1) * months + 1, until=Time(year, nth * months))

    def _day_alone(self, text: Text, match: re.Match[str]) -> Time | None:
        day = self._day(match[0]) or 0
        led = _BEFORE_DAY.search(text.low, max(0, match.start() - 16), match.start())
        return Time(day=day) if led and day in DAYS else None

    def _decade(self, text: Text, match: re.Match[str]) -> Time:
        return Time(int(match[1]), until=Time(int(match[1]) + 9))

    def day_of_week(self, text: Text, start: int) -> Found | None:
        found = self._weekday.after(text, start)
        if found is None:
            return None
        weekday, _, end = found
        name = text.low[start:end]
        if name in self.weekdays and name not in self.wide_days and not text.is_cell:
            # `Sun` and `sat` are weekdays only before a date.
            ahead = end + len(text.low[end : end + 3]) - len(text.low[end : end + 3].lstrip("., "))
            dated = self.in_digits(text, ahead) or self._first(self._from_words, text, ahead)
            if not (text.raw[start].isupper() and dated):
                return None
        if onwards := self._onwards.after(text, end):  # to the end of the week
            return Found(
                start, onwards[2], Time(weekday=weekday, until=Time(weekday=6)), (start, end)
            )
        return Found(start, end, Time(weekday=weekday), (start, end))


def _compiled(*patterns: tuple[str, Builder]) -> list[tuple[re.Pattern[str], Builder]]:
    return [(re.compile(pattern), build) for pattern, build in patterns]
