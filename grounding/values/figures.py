"""The figure at the heart of a quantity, in digits or in words."""

import re
import unicodedata
from functools import lru_cache
from math import isfinite
from typing import NamedTuple

from text_to_num import alpha2digit, text2num

from grounding.values.fractions import (
    DENOMINATORS,
    MULTIPLES,
    is_multiple,
    is_pronoun,
    is_share,
    of_a_period,
)
from grounding.values.locales import language_of, scale_words, words_of
from grounding.values.phrases import LETTER, PHRASE_END, Phrases, Text, any_of
from grounding.values.quantity import Form
from grounding.values.units import LOWERED

_SPELT_LANGUAGES = {"de", "en", "es", "fr", "it", "nl", "pt"}  # those that text2num reads
VULGAR = "½⅓⅔¼¾⅕⅛⅜⅝⅞"
_FRACTION_STEP = 0.1
_SHARE_STEP = 5  # `a third` is 33%, give or take half of this
_MULTIPLE_STEP = 0.5  # `double` is 2, give or take half of this
_LONGEST = 24  # words in one spelt number
_MOST_DIGITS = 64
_CACHED = 1 << 16

_SPACED = rf"[1-9]\d{{0,2}}(?:(?: |\u00a0+)\d{{3}}(?!\d)){{1,8}}(?![/:]\d|-?{LETTER})"
_DIGITS = re.compile(
    rf"(?P<digits>(?:{_SPACED}|\d++(?:['’]\d{{3}}(?!\d))+)(?:[.,]\d+)?|\d*+(?:[.,]\d+){{1,12}}|\d+)"
    r"(?P<exponent>e[-+]?\d{1,3}(?!\w))?"
    rf"(?: ?(?P<vulgar>[{VULGAR}])|[ -](?P<over>[1-7])[/⁄](?P<under>[2348])(?![\d/]))?"
)
_GAPS = re.compile("[ '’\u00a0\u202f\u2009]")
_WELL_FORMED = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?:[{group}]\d{{2,3}})*[{group}]\d{{3}})(?:[{mark}]\d+)?"
    ).fullmatch
    for mark, group in (".,", ",.")
}
_WORD = re.compile(rf"{LETTER}+")
_NEXT_WORD = re.compile(rf"( ?- ?| ?, | {{1,9}})({LETTER}+)")
_AND_A_FRACTION = re.compile(
    rf"[ -]+and[ -]+(a|one|two|three)[ -]+({any_of(DENOMINATORS)})(?! of\b)"
)
_OVER = re.compile(rf"[ -]+({any_of(DENOMINATORS)})( +of\b)?( +an?\b)?")
_SLASHED = re.compile(r"(?<![/⁄])([1-7])[/⁄]([2348])(?![\d/])")
_TAKES_ARTICLE = re.compile(
    any_of(["dozen", "hundred", "thousand", "million", "billion", "trillion", *DENOMINATORS])
)
_ARTICLE = re.compile(r" n?a(?![\w-])").match  # backwards
_HALF = re.compile(r"half( +of\b)?([ -]+an?\b)?")
_ONE_IN = re.compile(
    r" +in +(?:every +)?(three|four|five|six|seven|eight|nine|ten|twelve|twenty|fifty"
    r"|[3-9]|1[02]|[25]0)\b(?![-.,]\w)"
)
_ENDS_PHRASE = re.compile(PHRASE_END).match
_PER_SECOND = re.compile(r"(?:\bper[ -]|/|\bsplit[ -]|\bsub-)\Z")
_A_SECOND = re.compile(r"(?:\b(?:of|under|than|within|half|times|once|twice)|\d(?: \w+){1,2}) a \Z")
_AT_ONE_POINT = re.compile(r"(?<=\bat )one (?:point|stage)\b(?! (?:apiece|each|per|a game)\b)")
_POWER = re.compile(
    r"(?:( ?[×x*·] ?10)|(?<=(?<![\d.,])10))(?: {0,5}(⁻?[⁰¹²³⁴-⁹]{1,2})|\^([-−]?\d\d?)(?![\d^]))"
)


class Figure(NamedTuple):
    """A number without its sign."""

    number: float
    step: float
    form: Form
    end: int
    needs_unit: bool = False  # `half a`, the French `un`: no number unless a scale or unit follows
    # A share such as `one in five` is a percentage. If a unit follows, it is only this figure.
    otherwise: "Figure | None" = None
    multiple: bool = False


def possible_marks(digits: str) -> list[str]:
    """The decimal marks under which the digits are well formed: both for `1,234`."""
    plain = _GAPS.sub("", digits)
    return [mark for mark, well_formed in _WELL_FORMED.items() if well_formed(plain)]


@lru_cache(_CACHED)
def read_digits(digits: str, mark: str) -> tuple[float, float] | None:
    """The number and its step. `1,778` follows `mark`; `45.5` can only be a decimal."""
    marks = possible_marks(digits) if len(digits) <= _MOST_DIGITS else []
    if not marks:
        return None
    whole, _, decimals = digits.partition(mark if mark in marks else marks[0])
    whole = "".join(filter(str.isdecimal, whole))
    return float(f"0{whole}.{decimals}"), 10.0 ** -len(decimals)


class Figures:
    """Reads the figures of one locale."""

    def __init__(self, code: str, mark: str) -> None:
        self.language, self.mark = language_of(code), mark
        self._words = words = words_of(code)
        self._english = self.language == "en"
        self._scales = scale_words(code)
        self._ordinal = re.compile("(?: {5})?" + any_of(words["ordinal_endings"])).match  # <sup>
        self._collectives = dict.fromkeys(words["pair"], 2) | dict.fromkeys(words["trio"], 3)
        self._collectives |= dict.fromkeys(words["dozen"], 12)
        self._dozen = Phrases(dict.fromkeys(words["dozen"], 12), "[ -]+")
        self._half = Phrases(dict.fromkeys(words["half"], True), "[ -]+")
        self.leading = self._half.phrases
        self.following = ["in", "x", "past", "after", "oh", "am", "pm", "a", "p", *DENOMINATORS]
        self.following.append("second")
        self.cardinal = lru_cache(_CACHED)(self._cardinal)
        self.word = lru_cache(_CACHED)(self._word)

    def _cardinal(self, words: str) -> int | None:
        """The value of a whole number spelt out in lower case."""
        if self.language not in _SPELT_LANGUAGES or words in ("o", "ones"):
            return None
        try:
            return text2num(words, self.language)
        except ValueError:
            return None

    def _word(self, word: str) -> tuple[int, Form] | None:
        """The number that a lower-case word is: `twenty`, `third`, `pair`."""
        if self.language not in _SPELT_LANGUAGES:
            return None
        ordinal = re.fullmatch(r"(\d+)\D+", alpha2digit(word, self.language, threshold=0))
        if ordinal and " " not in ordinal[0] and "-" not in ordinal[0]:
            return int(ordinal[1]), "ordinal"
        number = self._collectives.get(word, self.cardinal(word))
        return None if number is None else (number, "word")

    def starts_one(self, word: str) -> bool:
        """Whether a spelt number may start with this word."""
        if self._english and (word in ("half", "quarter") or self._multiple(word)):
            return True
        return self.word(word) is not None

    def _multiple(self, word: str) -> float | None:
        """The number of `doubled` or `fourfold`."""
        return MULTIPLES.get(word) or (self.cardinal(word[:-4]) if word.endswith("fold") else None)

    def digits(self, text: Text, start: int) -> Figure | None:
        """The figure whose digits start here. None for a version number such as 4.4.2."""
        match = _DIGITS.match(text.low, start)
        if match is None:
            return Figure(unicodedata.numeric(text.low[start]), _FRACTION_STEP, "digits", start + 1)
        digits, exponent, vulgar, over, under = match.groups()
        read, end = read_digits(digits, self.mark), match.end()
        listed = text.low[start - 1 : start] == "," and text.low[start - 2 : start - 1].isdigit()
        if (read is None or listed) and "," in digits.strip(","):  # a list without spaces: 1,2,4
            digits = digits.partition(",")[0]
            read, end, exponent, vulgar, over = (
                read_digits(digits, "."),
                start + len(digits),
                "",
                "",
                "",
            )
        if read is None:
            return None
        number, step = read
        if not exponent and (power := _POWER.match(text.low, end)):
            if not power[1]:
                number = step = 1  # `10⁶` has no mantissa
            exponent = f"e{(power[2] or power[3]).translate(LOWERED).replace('−', '-')}"
            end = power.end()
        if exponent:
            number, step = float(f"{number:f}{exponent}"), step * float(f"1{exponent}")
            return Figure(number, step, "digits", end) if isfinite(number) and step else None
        if vulgar or over and over < under and step == 1:
            number += unicodedata.numeric(vulgar) if vulgar else int(over) / int(under)
            return Figure(number, _FRACTION_STEP, "digits", end)
        end = start + len(digits)
        ending = self._ordinal(text.low, end) if step == 1 else None
        degrees = ending and ending[0] == "º" and (self._english or text.low[start - 1] in "-−")
        if ending and not degrees:
            return Figure(number, step, "ordinal", ending.end())
        figure = Figure(number, step, "digits", end)
        return self._one_in(text, figure) or self._continued(text, figure)

    def slashed(self, text: Text, start: int) -> Figure | None:
        """A common fraction in digits, such as `3/4`."""
        match = _SLASHED.match(text.low, start)
        if match is None or match[1] >= match[2]:
            return None
        return Figure(int(match[1]) / int(match[2]), _FRACTION_STEP, "digits", match.end())

    def with_article(self, text: Text, start: int) -> int:
        """Where a spelt figure starts with an article of its own: `a hundred`, `a third of`."""
        own = self._english and _TAKES_ARTICLE.match(text.low, start)
        return start - _after_article(text, start) if own else start

    def spelt(self, text: Text, start: int) -> Figure | None:
        """The figure whose words start here."""
        first = _WORD.match(text.low, start)
        assert first is not None
        word, end = first[0], first.end()
        if self._english and (fraction := self._lone_fraction(text, word, start, end)):
            return fraction
        if self._english and (times := self._multiple(word)):
            step = 1 if word == "once" else _MULTIPLE_STEP if times > 1 else _FRACTION_STEP
            figure = Figure(times, step, "word", end, multiple=word != "once")
            return figure if is_multiple(text.low, start, end) else None
        if (known := self.word(word)) is None or self._english and _is_idiom(text, word, start):
            return None
        if known[1] == "ordinal" or word in self._collectives:
            return Figure(known[0], 1, known[1], end)
        if known[0] >= 1000 and self._half.before(text, start):  # `eine halbe Million`
            return Figure(known[0] / 2, known[0] / 10, "word", end)
        if self._english and known[0] >= 100 and not _after_article(text, start):
            return None  # `thousands of people`, `cases per million`
        figure = self._whole(text, word, Figure(known[0], 1, "word", end))
        if figure.form == "ordinal":
            return figure
        if figure.end == end and word in self._words["articles"]:
            return figure._replace(needs_unit=True)
        lone = self._english and word == "one" and figure.end == end
        if lone and is_pronoun(text.low, start, end) and not _OVER.match(text.low, end):
            return figure._replace(needs_unit=True)
        if self._english and (year := self._spelt_year(text, figure)):
            return year
        return self._fraction(text, figure) or self._continued(text, self._decimals(text, figure))

    def _whole(self, text: Text, words: str, figure: Figure) -> Figure:
        """The longest whole number that starts with `figure`. A last `million` is left as scale."""
        shorter, before_link, at, last = figure, None, figure.end, words
        for _ in range(_LONGEST):
            if (match := _NEXT_WORD.match(text.low, at)) is None:
                break
            gap, word, at = match[1], match[2], match.end()
            if "," in gap and self._scales.get(last, 0) < 1000:
                break
            if "," in gap:
                before_link = figure
            if word in self._words["and"] and word != last:
                if self._english and figure.number < 100:
                    break
                words, before_link, last = f"{words} {word}", figure, word
                continue
            known = self.word(word)
            if "," in gap and (known is None or known[0] >= 1000):
                break
            if known and known[1] == "ordinal":
                fits = figure.number >= 20 and figure.number % 10 == 0 and known[0] < 10
                if fits and "," not in gap and ("-" in gap or word != "second"):
                    return Figure(figure.number + known[0], 1, "ordinal", at)
                break
            words = f"{words} {word}"
            number = self.cardinal(words) if known or word in self._scales else None
            if number is None or number <= figure.number:
                if known and known[0] >= 100 and before_link:  # two hundred and three hundred
                    return before_link
                break
            shorter, figure, last = figure, Figure(number, 1, "word", at), word
        scale = self._scales.get(last, 0)
        return shorter if scale > 1000 and figure.number == shorter.number * scale else figure

    def _spelt_year(self, text: Text, century: Figure) -> Figure | None:
        """`nineteen ninety-nine`, `twenty nineteen`."""
        match = _NEXT_WORD.match(text.low, century.end) if century.number in (19, 20) else None
        tens = self.cardinal(match[2]) if match and match[1] == " " else None
        if match is None or tens is None or not 10 <= tens < 100:
            return None
        rest = self._whole(text, match[2], Figure(tens, 1, "word", match.end()))
        return (
            rest._replace(number=100 * century.number + rest.number) if rest.number < 100 else None
        )

    def _decimals(self, text: Text, figure: Figure) -> Figure:
        """`two point five`."""
        match = _NEXT_WORD.match(text.low, figure.end)
        if match is None or match[2] not in self._words["point"]:
            return figure
        decimals, end = "", match.end()
        while (match := _NEXT_WORD.match(text.low, end)) and len(decimals) < _LONGEST:
            digit = 0 if match[2] == "oh" else self.cardinal(match[2])
            if digit is None or digit >= 100 or "," in match[1]:
                break
            own = Figure(digit, 1, "word", match.end())
            tens = self._whole(text, match[2], own)  # `point twenty-five`
            own = tens if 20 <= tens.number < 100 else own
            decimals, end = f"{decimals}{own.number:.0f}", own.end
        if not decimals:
            return figure
        return Figure(float(f"{figure.number:.0f}.{decimals}"), 10.0 ** -len(decimals), "word", end)

    def _continued(self, text: Text, figure: Figure) -> Figure:
        """`two and a half`, `3 dozen`."""
        if self._english and (match := _AND_A_FRACTION.match(text.low, figure.end)):
            number = figure.number + (self.cardinal(match[1]) or 1) / DENOMINATORS[match[2]]
            figure = Figure(number, _FRACTION_STEP, figure.form, match.end())
        if dozen := self._dozen.after(text, figure.end):
            return Figure(figure.number * 12, 1, figure.form, dozen[2])
        return figure

    def _fraction(self, text: Text, figure: Figure) -> Figure | None:
        """`two thirds`, `three quarters of a`."""
        match = _OVER.match(text.low, figure.end) if self._english else None
        if match is None:
            return self._one_in(text, figure)
        size, plural = DENOMINATORS[match[1]], match[1].endswith("s")
        # Three quarters may be periods of a game or a year.
        plain = match[2] or "-" in match[0] or plural and size not in (2, 4)
        plain = plain or not plural and size != 4 and is_share(text.low, *match.span(1))
        if plain and figure.number < size and plural == (figure.number > 1):
            return _part(figure.number / size, match, figure)
        return None

    def _one_in(self, text: Text, figure: Figure) -> Figure | None:
        """`one in five`, `8 in 10`."""
        match = _ONE_IN.match(text.low, figure.end) if self._english else None
        size = match and (int(match[1]) if match[1].isdigit() else self.cardinal(match[1]))
        if not match or not size or figure.number not in range(1, size):
            return None
        if figure.number > 1 and size not in (5, 10):
            return None
        return _share(figure.number / size, match.end(), figure)

    def _lone_fraction(self, text: Text, word: str, start: int, end: int) -> Figure | None:
        """`half of`, `half a`, `a third of`."""
        if word == "half":
            match = _HALF.match(text.low, start)
            assert match is not None
            if dozen := self._dozen.after(text, match.end()):
                return Figure(6, 1, "word", dozen[2])
            half = Figure(0.5, _FRACTION_STEP, "word", match.end(), needs_unit=True)
            if not match[2] and is_share(text.low, start, end):
                return _share(0.5, end, half._replace(end=end))
            if (match[2] or text.low.startswith("-", end)) and not of_a_period(text.low, start):
                return half._replace(needs_unit=not text.low.startswith(" point", half.end))
        elif word in DENOMINATORS and _after_article(text, start):
            match = _OVER.match(text.low, start - 1)
            if match and (match[2] or is_share(text.low, start, end)):
                ordinal = Figure(DENOMINATORS[word], 1, "ordinal", end)
                return _part(1 / DENOMINATORS[word], match, ordinal)
        return None


def _is_idiom(text: Text, word: str, start: int) -> bool:
    """Whether the word counts nothing: `19 words a second`, `per second`, `at one point`."""
    if word != "second":
        return word == "one" and _AT_ONE_POINT.match(text.low, start) is not None
    before = text.low, max(0, start - 32), start
    closed = _ENDS_PHRASE(text.low, start + len(word))
    return bool(_PER_SECOND.search(*before) or closed and _A_SECOND.search(*before))


def _after_article(text: Text, start: int) -> int:
    """The length of the article before this place, with its space; 0 if there is none."""
    article = _ARTICLE(text.backwards, len(text.low) - start)
    return len(article[0]) if article else 0


def _share(fraction: float, end: int, otherwise: Figure) -> Figure:
    step = min(_SHARE_STEP, 100 * fraction / 4)
    return Figure(100 * fraction, step, "word", end, False, otherwise)


def _part(fraction: float, match: re.Match[str], otherwise: Figure) -> Figure:
    """`of a` leads on to a unit or a scale; otherwise the fraction is a share of something."""
    if match[2] and match[3]:
        return Figure(fraction, _FRACTION_STEP, "word", match.end(), needs_unit=True)
    return _share(fraction, match.end(1), otherwise)
