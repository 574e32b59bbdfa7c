"""Rewriting a figure so that it states another value, in the format that its writer chose."""

import re
from collections.abc import Iterator
from dataclasses import replace
from math import ceil, floor, log10

from babel.numbers import get_group_symbol

from grounding.values.locales import language_of, locale_of, words_of
from grounding.values.phrases import any_of
from grounding.values.quantity import Quantity
from grounding.values.reading import reader
from grounding.values.spelling import cased, ordinal_ending, spell, spell_multiple, spell_share

_DIGITS = re.compile(
    r"(?:\d+(?:[.,'’\u00a0\u202f\u2009]\d+| \d{3}(?!\d))*|\.\d+|[½⅓⅔¼¾⅕⅛⅜⅝⅞])"
    r"(?:e[-+]?\d+| ?[½⅓⅔¼¾⅕⅛⅜⅝⅞]|[ -][1-7]/[2348]|/[2348](?= \w)|['’]?s\b(?<=0s))?"
)
_CURRENCY = re.compile(r"[A-Z]{0,3}[$£€¥₹] ?\Z")
_SIGN = re.compile(rf"(?:[-−–+]|\b(?i:minus|negative) )(?=\Z|{_CURRENCY.pattern})")
_SCALE = re.compile(r"\)?[ \u00a0-]?([^\W\d_]+)")
_TWO_UNITS = re.compile(r"(\d+)( ?(?:[^\W\d]+|['’′])(?: and)? ?)(\d+)")
_LADDERS = (
    ("", "", "million", "billion", "trillion"),
    ("", "k", "m", "bn", "tn"),
    ("", "K", "M", "B", "T"),
)
_MOST_DECIMALS = 12


def restate(words: str, said: Quantity, value: float, locale: str) -> str:
    """The `words` of a figure, rewritten to state `value`, which is in the figure's unit.

    They are the characters of its `Found`, or of that one's `core`. A hedge stays true.
    """
    before, figure, after = _parts(words, said, locale)
    if said.relation == "between":
        said = replace(said, relation="exact", high=None)
    said, after = _rescaled(said, value, after)
    new = next(n for n in _candidates(said, value) if n.bounds[0] <= value <= n.bounds[1])
    if new.relation != said.relation:  # nothing is just over zero, so the hedge must go
        before = "".join(_CURRENCY.findall(before))
    if parts := _in_two_units(new, said, figure):
        written = parts
    elif said.form != "word" and any(map(str.isnumeric, figure)):
        written = _in_digits(new, figure, locale)
        if new.form == "ordinal" and language_of(locale) == "en":
            after = ordinal_ending(new.number, locale) + after[len("st") :]
    else:
        written = cased(_in_words(new, figure, locale), figure)
    sign = _SIGN.search(before)
    if said.number < 0 and sign is None:  # `5 below zero`: the sign lies outside the figure
        below = re.compile(rf" {any_of(words_of(locale)['below_zero'])}", re.I)
        return before + written + (after if new.number < 0 else below.sub("", after))
    if sign and sign[0] != "+" and new.number < 0:
        return before + written + after
    start = end = len(_CURRENCY.sub("", before))
    start, end = sign.span() if sign else (start, end)
    mark = "-" if new.number < 0 else "+" if sign and sign[0] == "+" else ""
    return before[:start] + mark + before[end:] + written + after


def _parts(words: str, said: Quantity, locale: str) -> tuple[str, str, str]:
    """What stands before the figure, the figure less its sign and scale word, and the rest."""
    found = reader(locale).find(words)
    whole = (
        found[0] if len(found) == 1 and getattr(found[0].value, "form", "") == said.form else None
    )
    if whole and whole.ends:  # a range gives way to one figure
        first, last = whole.ends
        words = words[first.start : first.core[0]] + words[last.core[0] :]
        return _parts(words, said, locale)
    if digits := list(_DIGITS.finditer(words)):
        start, end = digits[0].start(), digits[-1].end()
        end = min(end, whole.core[1]) if whole else end
        return words[:start], words[start:end], words[end:]
    start, end = whole.core if whole else (0, len(words))
    if said.scale != 1 and " " in words[start:end]:
        end = words.rindex(" ", start, end)
    return words[:start], words[start:end], words[end:]


def _rescaled(said: Quantity, value: float, after: str) -> tuple[Quantity, str]:
    """With the next scale word, where its own would give `0.004 billion` or `4,000 million`."""
    word = _SCALE.match(after)
    if word is None or said.scale < 1000 or not 1 <= abs(said.number) < 1000:
        return said, after
    ladder = next((ladder for ladder in _LADDERS if word[1] in ladder), None)
    rung = min(floor(log10(max(abs(value), 1)) / 3), 4)
    if ladder is None or 1000**rung == said.scale:
        return said, after
    if not ladder[rung]:
        return replace(said, scale=1, step=1), after[word.end() :]
    step = said.step if abs(value) < 100 * 1000**rung else 1
    after = after[: word.start(1)] + ladder[rung] + after[word.end() :]
    return replace(said, scale=1000**rung, step=step), after


def _candidates(said: Quantity, value: float) -> Iterator[Quantity]:
    """Figures for the value, from the precision that was written to ever more digits."""
    number = value / said.scale
    first = 0 if said.step >= 1 or said.form != "digits" else round(-log10(said.step))
    if said.relation != "exact" and abs(number) >= 100 and said.number % 10 == 0:
        first = 1 - floor(log10(abs(number)))  # a hedged round number stays round
    for decimals in range(first, _MOST_DECIMALS):
        places = float(f"{number * 10.0**decimals:.15g}")
        if said.relation in ("over", "at_least"):
            count = ceil(places) - 1 if said.relation == "over" else floor(places)
        elif said.relation in ("under", "at_most") or said.side < 0:
            count = floor(places) + 1 if said.relation == "under" else ceil(places)
        elif abs(round(places) - places) == 0.5:
            continue
        else:
            count = round(places)
        rounded = round(count / 10.0**decimals, max(decimals, 0))
        if count == places or count and rounded != said.number:
            yield replace(said, number=rounded, step=min(10.0**-decimals, 1))
    step = 10.0**-_MOST_DECIMALS if number else 1
    yield replace(said, number=number, step=step, relation="exact", form="digits")


def _in_two_units(new: Quantity, said: Quantity, old: str) -> str | None:
    """`2 h 15` for the `2 h 30` of `2 h 30 min`."""
    match = _TWO_UNITS.fullmatch(old)
    if match is None or not said.unit or new.step != 1 or not int(match[1]):
        return None
    size = (abs(said.number) - int(match[3])) / int(match[1])
    large, small = divmod(abs(new.number), size) if size in (12, 16, 24, 60) else (None, 0)
    return None if large is None else f"{large:.0f}{match[2]}{small:.0f}"


def _in_words(new: Quantity, old: str, locale: str) -> str:
    digits, size = _in_digits(new, "", locale), abs(new.number)
    counted = reader(locale).finder.figures.cardinal(old.lower()) is not None
    if old.lower() == "once" or new.multiple and not counted:
        return spell_multiple(size, digits, old.lower())
    if new.unit == "%" and not counted:
        return spell_share(size) or f"{digits}%"
    if new.form == "ordinal":
        return spell(size, locale, ordinal=True) or digits + ordinal_ending(size, locale)
    return spell(size, locale) or digits


def _in_digits(new: Quantity, old: str, locale: str) -> str:
    """Its size with the marks of the `old` digits, or else with the locale's."""
    decimals = max(0, round(-log10(new.step)))
    mark, marks = reader(locale).decimal_mark, re.findall(r"[.,'’\s](?=\d)", old)
    whole_digits = len(re.sub(r"\D", "", old))
    if marks and marks[-1] in ".," and re.search(r"[.,](?:\d\d?|\d{4,})$|^0?[.,]", old):
        mark = marks[-1]
    if marks and marks[-1] == mark:
        whole_digits -= len(old.rpartition(marks.pop())[2])
    group = marks[0] if marks else get_group_symbol(locale_of(locale))
    if not marks and (whole_digits > 3 or new.form == "ordinal" or group == mark):
        group = ""
    whole, _, rest = f"{abs(new.number):,.{decimals}f}".partition(".")
    whole = "" if old[:1] == "." and whole == "0" and rest else whole.replace(",", group)
    return whole + (mark + rest) * bool(rest)
