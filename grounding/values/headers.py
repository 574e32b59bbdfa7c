"""The unit and the scale that a header, a key or a title gives to the cells under it."""

import re

from babel.numbers import get_currency_precision

from grounding.values import units
from grounding.values.dates import full_year
from grounding.values.locales import scale_words, words_of
from grounding.values.phrases import LETTER, any_of
from grounding.values.units import Unit

# Their capitals and digits are no word boundaries.
_WHOLE = r"[kKMGTm]?Wh|[mk]?Ah|[kMG]Hz|[hkM]Pa|[KMGT]iB|[mi][mn]Hg|[kK][WVJB]|m[WVL]|dB|pH"
_KEY_PIECE = re.compile(
    rf"(?<![A-Z])(?:(?<![a-z])|(?=[A-Z]))(?:{_WHOLE}|[kc]?m[23]|[A-Z]{{2,}}s)(?![a-z\d])"
    r"|(?<![^\W_])[A-Za-z]{1,2}[oOhH]\d(?!\d)"  # a formula: co2, NH3
    r"|[A-Z]{2,}(?![a-z])|[A-Za-z](?=[A-Z][a-z])"
    r"|(?<![^\W_])[A-Za-z]\d+|[^\W\d_][^\W\dA-Z_]*|\d+(?:(?:st|nd|rd|th|s)(?![a-z]))?"
)
_KEY_WORD = re.compile(r"[^\W_]{2,}")
_KEY_GAP = re.compile(r"_|(?<=[^\W_])[-.](?=[^\W\d_]{2})|(?<=[^\W\d_]{2})[-.](?=[^\W_])")
_THOUSANDS = re.compile(r"(?<![\d,.])(?:['’]000|000['’]?s|(?<=[($£€])000|x ?1,?000)(?![\d,])")
_RATE = re.compile(r"\b(?:per|pro|par|por|except|excluding)\b(?! cent\b)[^,;()]*|(?<=[^\s\d])/\w+")
# The figure of `under_6h` or `0-30 days` has the unit. That of `p95ms` or `2024kg` has not.
_FIGURE = r"(?!(?:19|20)\d\d|1?,?000)\d+(?:\.\d+)?"
_OWN_FIGURE = re.compile(
    rf"(?:(?<![^\W_]|[/.,])|(?<=[A-Za-z]{{3}}))(?<!per ){_FIGURE}(?:%|[a-z]{{1,5}}(?![a-z]))"
    r"|(?:^|[<>≤≥] ?|(?<![^\W_])(?:\d+ ?[-–_] ?|(?i:under|over|last|next|past|within)[ _]))"
    rf"{_FIGURE}\+?[ _][a-z]+"
)
_SEASON = re.compile(r"(?<![\d/-])(\d\d)/(\d\d)(?![\d/])")
_LETTERED_YEAR = re.compile(r"\b[cCfF]?[yY] ?(?=\d{4}\b)|(?<=\b\d{4})[AEF]\b")
_QUARTER_FIRST = re.compile(r"\b([1-4]) ?([qQhH]) ?(?=\d\d)")
_SET_OFF = re.compile(r"(?:[(\[,:]|\bin|\ben|\bof) ?$")
_CLOSED = re.compile(r" ?(?:[)\],;]|$)|/[a-z]")
_PARTS_OF_MONEY = re.compile(r"\b(minor|micros)\b( units?\b)?")
_KELVIN = re.compile(r"\btemp(?:erature)? \(?k\)?$")
_SHORTEST_NAME = 5  # a shorter spelling may be any abbreviation, unless it stands last
_LAST_LETTERS = {"m": "m", "g": "g", "c": "°C", "f": "°F", "s": "s", "h": "h"}
# These name a part of a date, or a minimum, unless brackets or `in` set them off.
_NOT_ALONE = {
    "min",
    "day",
    "week",
    "month",
    "year",
    "hour",
    "minute",
    "yr",
    "hr",
    "pp",
    "mp",
}


def spaced(key: str) -> str:
    """A key as words: `p95 latency ms` for `p95LatencyMs`, `HTTP status` for `HTTPStatus`."""
    return " ".join(_KEY_WORD.sub(_split_word, _KEY_GAP.sub(" ", key)).split())


def _split_word(word: re.Match[str]) -> str:
    if word[0].isalpha() and (word[0].isupper() or word[0][1:].islower()) or word[0].isdigit():
        return word[0]
    first, *rest = _KEY_PIECE.findall(word[0]) or [word[0]]
    humps = (piece.lower() if piece[1:].islower() else piece for piece in rest)
    return " ".join([first, *humps])


def dated(header: str) -> str:
    """A header with its times as a text would write them: `y2024`, `1Q24`, `24/25`."""
    text = spaced(_QUARTER_FIRST.sub(r"\2\1 ", header))
    return _SEASON.sub(_season, _LETTERED_YEAR.sub("", text))


def _season(years: re.Match[str]) -> str:
    first, second = int(years[1]), int(years[2])
    return f"{full_year(years[1])}/{years[2]}" if (first + 1) % 100 == second else years[0]


class Headers:
    """Reads the headers of one locale."""

    def __init__(self, code: str) -> None:
        self._units = {s.lower(): unit for s, unit in units.spellings(code).items()}
        self._units = {s.replace(" ", ""): unit for s, unit in self._units.items()} | self._units
        self._units |= {s.replace("/", " "): unit for s, unit in self._units.items() if "/" in s}
        self._units |= {"in": "inch"}
        amounts = any_of(words_of(code)["amounts"] + words_of("en")["amounts"])
        self._is_money = re.compile(rf"\b{amounts}").search
        self._scales = scale_words(code)
        start = rf"(?:(?<!{LETTER})(?<!\d)|(?!{LETTER}))"
        self._unit = re.compile(rf"{start}(?:{any_of(self._units)}|[$£€¥](?=[a-z]))")
        self._scale = re.compile(start + any_of(self._scales))

    def read(self, header: str) -> tuple[Unit | None, float]:
        """`(°C, 1)` for `winter_low_celsius`, and `($, 1000)` for `In thousands of dollars`."""
        text = spaced(_OWN_FIGURE.sub("0", header)).lower()
        if _KELVIN.search(text):
            return "K", 1
        named = [(m, unit) for m in self._unit.finditer(text) if (unit := self._meant(text, m))]
        rates = [rate.span() for rate in _RATE.finditer(text)]
        named = [(m, unit) for m, unit in named if not any(a <= m.start() < b for a, b in rates)]
        money = next((m for m, unit in named if units.dimension(unit) == "money"), None)
        scale: float = 1000 if _THOUSANDS.search(_RATE.sub("", text)) else 1
        for match in self._scale.finditer(text):
            scales = _scales(text, match, money) or self._is_millions(text, match)
            if scales and not any(a <= match.start() < b for a, b in rates):
                scale = self._scales.get(match[0], 1)
                named = [(m, unit) for m, unit in named if m.start() != match.start()]
                break
        if (part := _PARTS_OF_MONEY.search(text)) and (money or part[2] or self._is_money(text)):
            scale = 0.01 if part[1] == "minor" else 1e-6
            if part[1] == "minor" and money:
                scale = 10.0 ** -get_currency_precision(self._units.get(money[0], ""))
        elif part and part[1] == "micros":
            return "µs", 1
        kinds = {unit for _, unit in named}
        # A title that names several units gives none to every cell.
        alike = all(units.comparable(unit, named[-1][1]) for unit in kinds)
        return named[-1][1] if named and alike else None, scale

    def _is_millions(self, text: str, match: re.Match[str]) -> bool:
        """Whether this is the `m` of `budget_m`. A total or a value may as well be a length."""
        before = text[: match.start()].rstrip(" (").rpartition(" ")[2]
        priced = before not in ("total", "value") and self._is_money(before)
        return bool(priced and match[0] in ("m", "mm") and _CLOSED.match(text, match.end()))

    def _meant(self, text: str, match: re.Match[str]) -> Unit | None:
        word = match[0]
        unit = self._units.get(word) or self._units.get(re.sub("[ -]", "", word))
        if word in ("s", "h") and not self._is_last_word(text, match):
            return None
        closed = _CLOSED.match(text, match.end()) is not None
        if closed and _SET_OFF.search(text, max(0, match.start() - 4), match.start()):
            return unit if word != "in" or text[match.start() - 1] in "([" else None
        if (
            word in _NOT_ALONE
            or word in ("in", "try", "rub", "cad")
            and not (closed and match.start())
        ):
            return None
        if len(word) == 1 and word.isalpha():
            return _LAST_LETTERS.get(word) if closed and match.start() else None
        if units.dimension(unit) == "money" or not word.isalpha():
            return unit if word != "in" else None
        if units.dimension(unit) == "duration" or len(word) < _SHORTEST_NAME or unit == "°":
            return unit if closed and word != "in" or word == "pct" else None
        return unit

    def _is_last_word(self, text: str, match: re.Match[str]) -> bool:
        """So is the `s` of `dur_s` and `time (s)`, but not that of `item(s)` or `mb_s`."""
        before = text[: match.start()].removesuffix("(").removesuffix("[")
        return (
            before.endswith(" ")
            and before.split()[-1] not in self._units
            or before.endswith(" in ")
        )


def _scales(text: str, match: re.Match[str], money: re.Match[str] | None) -> bool:
    """`millions` scales wherever it stands, but `m` only beside a currency: `£m`."""
    if len(match[0]) > 2 or match[0] in ("bn", "mn"):
        return not text[: match.start()].rstrip()[-1:].isdigit()
    if money is not None and match[0] == "t":  # `usd_t` is a price by the tonne
        return match.start() == money.end()
    if money is not None:
        return 0 <= match.start() - money.end() <= 2 or 0 <= money.start() - match.end() <= 1
    return match[0] == "k" and text.endswith(("(k)", " k"))
