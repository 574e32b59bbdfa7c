"""Rewriting a date or a time so that it states another, in the format that its writer chose."""

import re

from grounding.values.clocks import NAMED
from grounding.values.dates import YEAR_LAST, readings_by_order
from grounding.values.locales import calendar_names, locale_of, words_of
from grounding.values.phrases import LETTER
from grounding.values.reading import reader
from grounding.values.spelling import cased, ordinal_ending, spell
from grounding.values.time import Time

_PIECE = re.compile(
    r"(?P<iso>\d{4}(?P<dash>[-/.])\d\d(?P<iso_day>(?P=dash)\d\d)?(?!\d))"
    r"|(?P<numeric>\d\d?(?P<mark>[-/.])\d\d?(?P=mark)(?:\d{4}|\d\d)(?!\d))"
    r"|(?P<clock>(?P<hour>\d\d?)(?:(?P<colon>[:h]|\.(?=\d\d ?[ap]))(?P<minute>\d\d)"
    r"(?P<second>:\d\d)?|(?= ?(?:[ap]\.?m\b|uhr|o.clock)))"
    r"(?:(?P<gap> ?)(?P<half>[ap])(?P<m>\.?m\b))?)"
    r"|(?P<period>\b[qh][1-4]\b|\b(?:first|second|third|fourth|[1-4]\w\w)(?=[ -](?:quarter|half)))"
    r"|(?P<zone>(?<=\d\d)[-+]\d\d:\d\d)|(?P<year>\d{4}|(?<=['’]|y)\d\d)"
    rf"|(?P<day>\d\d?)(?P<ending>st|nd|rd|th)?|(?P<name>{LETTER}+(?:-(?:first|second|\w+(?:rd|th)))?)",
    re.I,
)
_DAY_PARTS = ("morning", "afternoon", "evening", "night")


def restate_time(words: str, said: Time, held: Time, locale: str) -> str | None:
    """The `words` of a time, rewritten to state `held`. None if their format cannot."""
    held = held.in_zone(said.offset)
    try:
        new = _PIECE.sub(lambda piece: _restated(piece, said, held, locale), words)
    except _Lacking:
        return None
    # Only what is read back as the held time is offered. `May` alone is a month only after `in`.
    values = reader(locale)
    read = values.cell(new)
    if not isinstance(read, Time) or said.parts == ("hour",):
        found = [one.value for one in values.find(new)]
        read = found[0] if len(found) == 1 else None
    time = read if read is None or isinstance(read, Time) else read.time
    return new if new != words and time and time.meets(held) else None


class _Lacking(Exception):
    """The held time lacks a part that the words give."""


def _part(held: Time, name: str) -> int:
    if (part := getattr(held, name)) is None:
        raise _Lacking
    return part


def _like(number: int, old: str) -> str:
    """The number, padded if the old one was."""
    return f"{number:0{len(old)}d}" if old[0] == "0" else str(number)


def _restated(piece: re.Match[str], said: Time, held: Time, locale: str) -> str:
    old = piece[0]
    if piece["iso"]:
        names = ("year", "month", "day")[: 3 if piece["iso_day"] else 2]
        return piece["dash"].join(f"{_part(held, name):02d}" for name in names)
    if piece["numeric"]:
        return _numeric(old, said, held)
    if piece["clock"]:
        return _clock(piece, held)
    if piece["period"]:
        half = old[0] in "hH" or piece.string[piece.end() + 1 :].lower().startswith("half")
        nth = (_part(held, "month") - 1) // (6 if half else 3) + 1
        if old[0].isdigit():
            return f"{nth}{ordinal_ending(nth, 'en')}"
        return f"{old[0]}{nth}" if len(old) == 2 else cased(spell(nth, "en", True) or "", old)
    if piece["year"]:
        return str(_part(held, "year"))[-len(old) :]
    if piece["day"]:
        day = _part(held, "day")
        return _like(day, old) + (ordinal_ending(day, "en") if piece["ending"] else "")
    return _name(old, said, held, locale) if piece["name"] else old


def _numeric(old: str, said: Time, held: Time) -> str:
    match = YEAR_LAST.match(old)
    assert match is not None
    orders = readings_by_order(match)
    day_first = next((first for first, time in orders.items() if time.date == said.date), True)
    width = min(len(match[1]), len(match[3]))
    parts = [f"{_part(held, name):0{width}d}" for name in ("month", "day")]
    year = str(_part(held, "year"))[-len(match[4]) :]
    return match[2].join([*(parts[::-1] if day_first else parts), year])


def _clock(piece: re.Match[str], held: Time) -> str:
    hour, minute, old = _part(held, "hour"), held.minute or 0, piece["hour"]
    minutes = f"{piece['colon'] or ':'}{minute:02d}" if minute or piece["minute"] else ""
    minutes += f":{held.second or 0:02d}" if piece["second"] else ""
    if not piece["half"]:
        return f"{hour:0{len(old) if piece['colon'] else 1}d}{minutes}"
    half = cased("ap"[hour >= 12], piece["half"])
    return f"{_like(hour % 12 or 12, old)}{minutes}{piece['gap']}{half}{piece['m']}"


def _name(old: str, said: Time, held: Time, locale: str) -> str:
    """A month, a weekday, a day in words, or a part of the day. Any other word stays."""
    lower = old.lower()
    for names, part in (("months", "month"), ("days", "weekday")):
        for width in ("wide", "abbreviated"):
            known = calendar_names(locale, names, width)
            own = known.get(lower[:3] if lower in ("sept", "tues", "thur", "thurs") else lower)
            if own is not None and own == getattr(said, part):
                spelt = getattr(locale_of(locale), names)["format"][width][_part(held, part)]
                return cased(spelt.rstrip("."), old)
    if said.day and lower == spell(said.day, "en", ordinal=True):
        return cased(spell(_part(held, "day"), "en", ordinal=True) or "", old)
    words = words_of(locale)
    if any(lower in words[part] for part in _DAY_PARTS) and said.minute is None:
        clock = Time(hour=_part(held, "hour"))
        part = next(part for part in _DAY_PARTS if NAMED[part].meets(clock))
        return cased((words[part] or [old])[0], old)
    return old
