"""Numbers as people write them: digits, words, ordinals and percentages."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from babel import Locale, localedata
from babel.numbers import get_decimal_symbol
from text_to_num import alpha2digit, text2num

from grounding.encoded import Numeral

_SPELT_LANGUAGES = {"de", "en", "es", "fr", "it", "nl", "pt"}  # those that text2num reads
_COLLECTIVES = {"en": {"pair": 2, "couple": 2, "trio": 3, "dozen": 12, "twice": 2}}
_ARTICLES = {"en": {"a", "an"}}
_PERCENT = {"%", "percent", "pct", "prozent", "procent"}
_MINUS = {"minus", "минус", "мінус", "mínus"}
_CURRENCIES = tuple("$€£¥")
_ALSO_UNITS = {"m", "b", "t"}  # `$5 m` is five million, and `5 m` five metres
_DIGITS = re.compile(
    r"(?P<sign>[-−–+]?)[$€£¥]?(?P<digits>\d[\d.,'\u00a0\u202f]{0,30}(?<=\d)|\d|\.\d{1,30})"
    r"(?P<suffix>%|st|nd|rd|th|e|er|ème|º|ª|°[cf]?|\.)?"
)
_GROUPED = r"(\d+|[1-9]\d{{0,2}}(?:[{groups}'\u00a0\u202f]\d{{3}})+)?(?:[{mark}](\d+))?"
_LONGEST = 8  # tokens in one spelt number


class Written(NamedTuple):
    """A number as the text gives it."""

    value: float
    step: float
    numeral: Numeral
    percent: bool = False
    scale: int = 1  # a million, in `2.5 million`

    def in_units_of(self, cells: Sequence[float]) -> "Written":
        """2.5 for `2.5 million`, if only that is near a cell: its column counts in millions."""
        bare = Written(round(self.value / self.scale, 9), self.step / self.scale, self.numeral)
        near = (n for n in (self, bare) for cell in cells if cell and 0.5 <= n.value / cell <= 2)
        return next(near, self)


@cache
def locale_of(language: str) -> Locale:
    """The language's conventions, or the neutral ones where CLDR has none."""
    return Locale.parse(language if localedata.exists(language) else "en")


def _scale_words(language: str) -> dict[str, int]:
    """What multiplies the number before it: `million`, `mio`, `тыс`, `万`, `k`."""
    patterns = (
        (form.pattern, int(size))
        for length in locale_of(language).compact_decimal_formats.values()
        for plural in length.values()
        for size, form in plural.items()
        if form.pattern.count("0") == 1
    )
    words = {pattern.strip("0'. \u00a0").lower(): size for pattern, size in patterns}
    return {word: size for word, size in words.items() if word} | {"bn": 10**9}


def _per_cent(tokens: Sequence[str], at: int) -> bool:
    return tokens[at] == "per" and "cent" in tokens[at + 1 : at + 2]


class NumberReader:
    """Finds the numbers of one language."""

    def __init__(self, language: str) -> None:
        self.language = language
        own = "," if get_decimal_symbol(locale_of(language)) == "," else "."
        other = "." if own == "," else ","
        # `1,778` follows the language; `45.5` can only be a decimal, whatever the language.
        self._layouts = [
            re.compile(_GROUPED.format(groups=groups, mark=mark))
            for mark, groups in ((own, other), (other, own))
        ]
        self._spaced_thousands = own == ","
        self._scales = _scale_words(language)
        self.cardinal = lru_cache(1 << 16)(self._cardinal)

    def _cardinal(self, words: str) -> int | None:
        """The value of a number spelt out in lower case."""
        if self.language not in _SPELT_LANGUAGES or words == "o":
            return None
        try:
            return text2num(words, self.language)
        except ValueError:
            return None

    def read(self, token: str) -> Written | None:
        """The number that one lower-case token may be."""
        if found := _DIGITS.fullmatch(token):
            return self._digits(found)
        if token in _ARTICLES.get(self.language, ()):
            return Written(1, 1, Numeral.ARTICLE)
        if self.language not in _SPELT_LANGUAGES or not token.replace("-", "").isalpha():
            return None
        found = _DIGITS.fullmatch(alpha2digit(token, self.language, threshold=0))
        if found and found["suffix"]:
            return self._digits(found)
        value = _COLLECTIVES.get(self.language, {}).get(token, self.cardinal(token))
        return None if value is None else Written(value, 1, Numeral.WORD)

    def _digits(self, found: re.Match[str]) -> Written | None:
        parts = next(
            filter(None, (form.fullmatch(found["digits"]) for form in self._layouts)), None
        )
        if not parts:
            return None
        whole, decimals = re.sub(r"\D", "", parts[1] or "0"), parts[2] or ""
        value = float(f"{whole}.{decimals}") * (-1 if found["sign"] in ("-", "−", "–") else 1)
        suffix = found["suffix"] or "."
        numeral = Numeral.DIGITS if suffix[0] in "%°." else Numeral.ORDINAL
        return Written(value, 10.0 ** -len(decimals), numeral, suffix == "%")

    def extend(
        self, first: Written, tokens: Sequence[str], start: int, limit: int
    ) -> tuple[Written, int]:
        """The whole number that begins with `first` at `start`, and its end, at most `limit`."""
        end, number = start + 1, first
        if first.numeral == Numeral.WORD:
            words = tokens[start].lower()
            for at in range(end, min(limit, start + _LONGEST)):
                if tokens[at] in ("-", "and"):
                    continue
                words += f" {tokens[at].lower()}"
                if tokens[at - 1] == "and" and number.value < 100:
                    break
                if (value := self.cardinal(words)) is None or value <= number.value:
                    break
                end, number = at + 1, Written(value, 1, Numeral.WORD)
        elif first.numeral == Numeral.DIGITS and end < limit:
            number, end = self._scaled(first, tokens, start, limit)
        if end < limit and (tokens[end].lower() in _PERCENT or _per_cent(tokens, end)):
            number = number._replace(percent=True)
        if start > 0 and tokens[start - 1].lower() in _MINUS:
            number = number._replace(value=-abs(number.value))
        return number, end

    def _scaled(
        self, number: Written, tokens: Sequence[str], start: int, limit: int
    ) -> tuple[Written, int]:
        """`1 778` where thousands are set off by spaces, and `2.5 million`."""
        end = start + 1
        if self._spaced_thousands and len(tokens[start]) <= 3 and tokens[start].isdecimal():
            while end < limit and re.fullmatch(r"\d{3}(,\d+)?", tokens[end]):
                number, end = self.read("".join(tokens[start : end + 1])) or number, end + 1
        word = tokens[end].lower().rstrip(".") if end < limit else ""
        money = start > 0 and tokens[start - 1].endswith(_CURRENCIES)
        if (scale := self._scales.get(word)) and (money or word not in _ALSO_UNITS):
            value = round(number.value * scale, 9)
            return Written(value, number.step * scale, Numeral.DIGITS, scale=scale), end + 1
        return number, end
