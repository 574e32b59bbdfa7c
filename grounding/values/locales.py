"""What a locale says of how values are written: CLDR's facts, and those of `words.toml`."""

import re
import tomllib
from collections import defaultdict
from functools import cache
from importlib.resources import files
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol


@cache
def locale_of(code: str) -> Locale:
    """The conventions of `es-MX` or `de`: its language's if CLDR lacks it, and else English."""
    for name in (code.replace("-", "_"), language_of(code)):
        try:
            return Locale.parse(name)
        except (UnknownLocaleError, ValueError):
            continue
    return Locale("en")


def language_of(code: str) -> str:
    """`pt` for `pt-BR`."""
    return re.split("[-_]", code)[0].lower()


def customary_mark(code: str) -> str:
    """The locale's decimal mark."""
    return "," if get_decimal_symbol(locale_of(code)) == "," else "."


def customary_order(code: str) -> bool | None:
    """Whether the locale puts the day first. None for plain English, which is written both ways."""
    locale = locale_of(code)
    if locale.language == "en" and locale.territory is None:
        return None
    pattern = locale.date_formats["short"].pattern
    return pattern.index("d") < pattern.index("M")


@cache
def table(name: str) -> dict[str, Any]:
    """One of the package's TOML files."""
    return tomllib.loads((files("grounding.values") / f"{name}.toml").read_text("utf-8"))


def listed(phrases: str) -> list[str]:
    """The entries of a list in such a file."""
    return [phrase.strip() for phrase in phrases.split(",") if phrase.strip()]


@cache
def words_of(code: str) -> dict[str, list[str]]:
    """The phrases of a language by their job, with the signs that all languages share."""
    words: dict[str, list[str]] = defaultdict(list)
    for section in ("any", language_of(code)):
        for job, phrases in table("words").get(section, {}).items():
            words[job] += listed(phrases)
    return words


@cache
def calendar_names(code: str, part: str, width: str) -> dict[str, int]:
    """The numbers of `months` or `days` by lower-case name, in the locale and in English."""
    return {
        name.lower().rstrip("."): number
        for locale in (Locale("en"), locale_of(code))
        for context in ("format", "stand-alone")
        for number, name in getattr(locale, part)[context][width].items()
        if not name[0].isdigit()
    }


@cache
def scale_words(code: str) -> dict[str, float]:
    """What multiplies the number before it: `million`, `mio`, `тыс`, `万`, `lakh`, `cents`."""
    patterns = (
        (form.pattern, int(size))
        for length in locale_of(code).compact_decimal_formats.values()
        for plural in length.values()
        for size, form in plural.items()
        if form.pattern.count("0") == 1
    )
    own = {pattern.strip("0'. \u00a0").lower(): size for pattern, size in patterns}
    shared = {
        word: int(size) for size, line in table("words")["scales"].items() for word in listed(line)
    }
    local = {" ".join(word.split()): size for word, size in own.items() if word}
    return {**shared, **local, **dict.fromkeys(words_of(code)["hundredths"], 0.01)}
