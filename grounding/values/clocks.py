"""Times of day and parts of the day."""

import re
from dataclasses import replace

from grounding.values.dates import Builder
from grounding.values.figures import Figures
from grounding.values.locales import listed, words_of
from grounding.values.phrases import WORD_END, Found, Phrases, Text, any_of
from grounding.values.time import Time

NAMED = {
    "morning": Time(hour=5, until=Time(hour=11)),
    "afternoon": Time(hour=12, until=Time(hour=17)),
    "evening": Time(hour=17, until=Time(hour=23)),
    "night": Time(hour=18, until=Time(hour=5)),
    "noon": Time(hour=12, minute=0),
    "midnight": Time(hour=0, minute=0),
    "weekend": Time(weekday=5, until=Time(weekday=6)),
}
_HOURS = listed("one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve")
_MINUTES = r"(?:oh [a-z]+|ten|fifteen|(?:twenty|thirty|forty|fifty)(?:[ -]five)?)"
_PAST = {"half": 30, "quarter": 15}
_SECONDS = r"(?::(?P<second>[0-5]\d)(?:\.\d+)?)?"
# Hours east of UTC. Those that name several zones, such as CST and IST, are left out.
_ZONES = {"Z": 0, "UTC": 0, "GMT": 0, "WET": 0, "BST": 1, "CET": 1, "MEZ": 1, "CEST": 2, "MESZ": 2}
_ZONES |= {"EET": 2, "EEST": 3, "MSK": 3, "SGT": 8, "HKT": 8, "JST": 9, "KST": 9, "AEST": 10}
_ZONES |= {"AEDT": 11, "NZST": 12, "NZDT": 13, "EDT": -4, "EST": -5, "CDT": -5, "MDT": -6}
_ZONES |= {"MST": -7, "PDT": -7, "PST": -8}
_EAST = r"(?P<sign>[-+−])(?P<hours>[01]?\d)(?::?(?P<minutes>[0-5]\d))?(?![\d:])"
_ZONE = re.compile(
    rf" ?(?P<open>\()?(?P<name>{'|'.join(_ZONES)}|utc|gmt|(?<=\d)z)\b(?<! Z)(?:{_EAST})?(?(open)\))"
)
_OFFSET = re.compile(rf"(?:(?<=:\d\d:\d\d)|(?<=T\d\d:\d\d)|(?<=\.\d{{3}})|(?=\+\d\d:)){_EAST}")


class Clocks:
    """Reads the times of day of one locale."""

    def __init__(self, code: str, figures: Figures) -> None:
        self._figures, words = figures, words_of(code)
        self._named = Phrases({p: time for job, time in NAMED.items() for p in words[job]}, "")
        self._first_words = {p.split()[0] for job in NAMED for p in words[job]}
        self._first_words |= {*_HOURS, *_PAST, "twenty"} if words["oclock"] else set()
        self._at = Phrases(dict.fromkeys(words["at"], True))
        # A cell may hold `3:30 PM` in any locale, but the German `3 am Montag` is no time.
        am, pm = (any_of(words[half]) for half in ("am", "pm"))
        am, pm = (rf"(?:{own}|{a}\. ?m\b\.?|{a}m$)" for own, a in ((am, "a"), (pm, "p")))
        hour = rf"(?P<hour>\d\d?(?!\d|,\d{{3}})|{any_of(_HOURS)})"
        tail = (
            rf"(?: ?(?P<mark>(?P<oclock>{any_of(words['oclock'])})|{any_of(words['hours'])}))?"
            rf"(?: ?(?:(?P<am>{am})|(?P<pm>{pm}))"
            rf"| (?:(?P<early>{any_of(words['am_words'])})|(?P<late>{any_of(words['pm_words'])})))?"
        )
        # French writes `15 h 30` and `15h`, where English would mean so many hours.
        french = "h" in words["hour_marks"]
        colon = r":| : (?=\d\d ?[ap]\.?m)|h(?=\d\d\b)" + "| ?h ?" * french
        minutes = (
            rf"(?P<colon>{colon})(?P<minute>[0-5]\d){_SECONDS}(?!\d)|\.(?P<dotted>[0-5]\d)(?!\d)"
            rf"|[ -](?P<spelt>{_MINUTES})\b|(?P<bare>{'h' if french else '(?!)'}{WORD_END})"
        )
        self._clock = re.compile(rf"{hour}(?:{minutes})?{tail}").match
        offset = r"(?P<offset>half|quarter|five|ten|twenty(?:[ -]five)?)(?: minutes)?"
        self._relative = re.compile(rf"{offset}[ -](?P<side>past|after|to)[ -]{hour}{tail}").match

    def starts_one(self, word: str) -> bool:
        """Whether a time of day may start with this word."""
        return word in self._first_words

    def at(self, text: Text, start: int) -> Found | None:
        """The time of day that starts here."""
        if text.low[start].isdigit() and not text.low.startswith("12 ", start):
            return self._found(text, self._clock(text.low, start), self._plain)
        if named := self._named.after(text, start):
            return Found(start, named[2], named[0], (start, named[2]))
        return self._found(text, self._relative(text.low, start), self._past_or_to) or self._found(
            text, self._clock(text.low, start), self._plain
        )

    def _found(self, text: Text, match: re.Match[str] | None, build: Builder) -> Found | None:
        if match is None or match.lastindex == 1 or (time := build(text, match)) is None:
            return None
        start, end = match.span()
        if zone := _ZONE.match(text.raw, end) or _OFFSET.match(text.raw, end):
            offset, end = _offset(zone), zone.end()
            other = time.other and replace(time.other, offset=offset)
            time = replace(time, offset=offset, other=other)
        return Found(start, end, time, (start, end))

    def _number(self, written: str) -> int:
        return int(written) if written.isdigit() else self._figures.cardinal(written) or 0

    def _plain(self, text: Text, match: re.Match[str]) -> Time | None:
        marked = match["colon"] or match["bare"] or match["mark"] or match["am"] or match["pm"]
        # `9 in the morning` may be a temperature.
        worded = (match["early"] or match["late"]) and (
            match["spelt"] or self._at.before(text, match.start())
        )
        if not (marked or worded):
            return None
        minute = match["minute"] or match["dotted"] or (match["spelt"] or "0").removeprefix("oh ")
        time = self._time(text, match, self._number(minute))
        return (
            replace(time, second=int(match["second"]) or None) if time and match["second"] else time
        )

    def _past_or_to(self, text: Text, match: re.Match[str]) -> Time | None:
        offset = _PAST.get(match["offset"]) or self._number(match["offset"])
        marked = any(match[group] for group in ("mark", "am", "pm", "early", "late"))
        if match["side"] != "past" and match["offset"] != "quarter" and not marked:
            return None  # `five to ten` is a range
        if match["hour"].isdigit() and not marked and text.low.endswith("by a ", 0, match.start()):
            return None  # `fell by a quarter to 12`
        return self._time(text, match, -offset if match["side"] == "to" else offset)

    def _time(self, text: Text, match: re.Match[str], minutes: int) -> Time | None:
        written = match["hour"]
        hour = self._number(written)
        morning, later = match["am"] or match["early"], match["pm"] or match["late"]
        if hour > 24 or hour == 24 and minutes or hour > 12 and morning:
            return None
        if (morning or later) and hour <= 12:
            small_hours = match["late"] and match["late"].endswith("night") and hour % 12 < 6
            hour = hour % 12 + 12 * bool(later and not small_hours)
        time = _clock(hour * 60 + minutes)
        settled = morning or later or text.is_cell or match["mark"] and not match["oclock"]
        if settled or written[0] == "0" or match[0].count(":") > 1 or hour >= 12:
            return time
        return replace(time, other=_clock((hour + 12) * 60 + minutes))


def _offset(zone: re.Match[str]) -> int:
    named = 60 * _ZONES[zone["name"].upper()] if "name" in zone.re.groupindex else 0
    east = 60 * int(zone["hours"] or 0) + int(zone["minutes"] or 0)
    return named + (east if zone["sign"] == "+" else -east)


def _clock(minutes: int) -> Time:
    hour, minute = divmod(minutes % (24 * 60), 60)
    return Time(hour=hour, minute=minute)
