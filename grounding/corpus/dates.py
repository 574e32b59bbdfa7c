"""Dates as people type them into cells."""

import re
from datetime import date
from functools import cache

from babel import Locale, UnknownLocaleError

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_TIME = r"(?:[T, ]+\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?\s?(?:[ap]m|Z|[+-]\d\d:?\d\d)?)?"
_YEAR_FIRST = re.compile(
    rf"(\d{{4}})\s?[-/.年년]\s?(\d\d?)\s?[-/.月월]\s?(\d\d?)[.日일]?{_TIME}", re.I
)
_YEAR_LAST = re.compile(rf"(\d\d?)([-/.])\s?(\d\d?)\2\s?(\d{{4}}|\d\d){_TIME}", re.I)
_PIECE = re.compile(r"(\d+)(?:st|nd|rd|th|er)?|([^\W\d_]+)")
_LONGEST = 48
_CENTURY_TURN = 69  # as strptime reads two-digit years


@cache
def locale_of(language: str) -> Locale:
    """The conventions of a language; those of English for one that CLDR lacks."""
    try:
        return Locale.parse(language.replace("-", "_"))
    except (UnknownLocaleError, ValueError):
        return Locale("en")


def parse_date(text: str, day_first: bool, language: str) -> date | None:
    """The date that `text` spells, if it gives a day, a month and a year."""
    if len(text) > _LONGEST:
        return None
    if match := _YEAR_FIRST.fullmatch(text):
        return _date(*match.groups())
    if match := _YEAR_LAST.fullmatch(text):
        first, _, second, year = match.groups()
        return _date(year, second, first) if day_first else _date(year, first, second)
    return _written_date(text, language)


def possible_orders(text: str) -> set[bool] | None:
    """The values of `day_first` that give a date, or None where the order makes no difference."""
    match = _YEAR_LAST.fullmatch(text)
    if match is None or int(match[1]) == int(match[3]):
        return None
    orders = {order for order in (True, False) if parse_date(text, order, "en")}
    # Nobody who writes the month first separates it with a dot.
    return {True} if match[2] == "." and True in orders else orders or None


def customary_order(language: str) -> bool | None:
    """Whether the language puts the day first. None for English, which is written both ways."""
    locale = locale_of(language)
    if locale.language == "en" and locale.territory is None:
        return None
    pattern = locale.date_formats["short"].pattern
    return pattern.index("d") < pattern.index("M")


def _date(year: str, month: str | int, day: str) -> date | None:
    century = 0 if len(year) > 2 else 2000 if int(year) < _CENTURY_TURN else 1900
    try:
        return date(century + int(year), int(month), int(day))
    except ValueError:
        return None


def _written_date(text: str, language: str) -> date | None:
    """`13 March 1963`, `Friday, March 13th, 1963`, `13-Mar-63`, `13 de marzo de 1963`."""
    pieces = _PIECE.findall(text.casefold())
    numbers = [number for number, _ in pieces if number]
    if len(numbers) != 2:
        return None
    months, weekdays = _calendar_words(language)
    words = [word for _, word in pieces if word in months or len(word) > 2]
    if len(words) > 1 and words[0] in weekdays:
        del words[0]
    if len(words) != 1 or words[0] not in months:
        return None
    day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    has_year = len(year) == 4 or len(year) == 2 and text.count("-") == 2
    return _date(year, months[words[0]], day) if has_year and len(day) <= 2 else None


@cache
def _calendar_words(language: str) -> tuple[dict[str, int], set[str]]:
    """Month numbers by name, and the weekdays, in English and in the language."""
    months, weekdays = {"sept": 9}, set()
    for locale in (Locale("en"), locale_of(language)):
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                for number, name in locale.months[context][width].items():
                    months[name.casefold().rstrip(".")] = number
                weekdays |= {n.casefold().rstrip(".") for n in locale.days[context][width].values()}
    return months, weekdays
