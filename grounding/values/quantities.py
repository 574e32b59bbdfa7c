"""From a figure to the whole quantity: its sign, currency, scale, unit and hedge."""

import re
from functools import lru_cache

from grounding.values import units
from grounding.values.figures import Figure, Figures
from grounding.values.locales import scale_words, words_of
from grounding.values.phrases import (
    GAP,
    GLUE,
    LETTER,
    PHRASE_END,
    WORD_END,
    Found,
    Phrases,
    Text,
    any_of,
    is_letter,
)
from grounding.values.quantity import YEARS, Quantity, Relation
from grounding.values.time import DAYS
from grounding.values.units import Unit

HEDGES: dict[str, tuple[Relation, int]] = {
    "about": ("about", 0),
    "nearly": ("about", -1),
    "over": ("over", 0),
    "just_over": ("over", 1),
    "at_least": ("at_least", 0),
    "under": ("under", 0),
    "just_under": ("under", -1),
    "at_most": ("at_most", 0),
}
_MINUS = "-−–"
_ALSO_UNITS = {"m", "mm", "b", "t"}  # `$5m` is five million, and `5m` five metres
_ALSO_INITIALS = {"FT", "MI", "HA", "PP", "MS", "CC", "CL", "HR", "NM", "AH", "RS"}
_PICTURES = {144, 240, 360, 480, 540, 576, 720, 1080, 1440, 2160, 4320}  # lines, and no pence
_TAIL = re.compile(rf"{LETTER}+")
_TIMES = re.compile(rf"x(?:\d|{WORD_END})")
_BY = rf"[x×]{WORD_END}(?! ?\d)"
_INCHES = re.compile(rf'(?:"|”|\'\'|in{WORD_END})| in(?= ?[.,;)×]| x\b|$)')
_SECOND = re.compile(rf"-second\b| second(?={PHRASE_END})")  # not `12 second-half points`
_FEET = re.compile(r"""['’′] ?\d\d?["”″]""")
_YEAR = re.compile(rf"(?:19|20)\d\d{WORD_END}")
_UNITS_OF_TIME = {"d": "day", "h": "h", "hr": "h", "m": "min", "min": "min"}
_PART_OF_DURATION = re.compile(
    r"(?:d|hr?|m|min)(?=\d\d?(?:[hms]|min)(?:\b|\d))|d(?= \d\d?h\b)|(?<!\b[23])d\b"
)
_TENS = re.compile(r"['’]?s\b")
_BEFORE_TENS = re.compile(
    r"(?:\b(?:the|his|her|their|my|your|our|low|lower|mid|high|upper|early|late|over|under)"
    r"|0s (?:and|or|to))[ -]*\Z|['’]\Z"
)
_PLUS = re.compile(r"\+(?! ?\d)")
_WORD_BACKWARDS = re.compile(rf"({LETTER}+)(-\d)?")
_PLACES_IN_TENS = {"low": (0, 3), "lower": (0, 3), "mid": (3, 7), "high": (7, 9), "upper": (7, 9)}

_WORD_GOES_ON = re.compile(r"-[^\W\d]|\. [A-Z]\.")

_quantity = lru_cache(1 << 14)(Quantity)


class Quantities:
    """Reads single quantities in one locale."""

    def __init__(self, code: str, mark: str) -> None:
        self.figures, words = Figures(code, mark), words_of(code)
        self._words = words
        self._spellings = spellings = units.spellings(code)
        lower = {spelling.lower(): unit for spelling, unit in spellings.items()}
        self._units = Phrases(lower, f"{GAP}(?:- ?)?")
        signs = {
            spelling: unit
            for spelling, unit in lower.items()
            if units.dimension(unit) == "money"
            and (len(spelling) <= 3 or not spelling[-1].isalpha())
        }
        self._currencies = Phrases({s: unit for s, unit in signs.items() if s not in ("yen", "元")})
        self._scales = Phrases(scale_words(code), rf"\)?{GAP}-?")
        self._times = re.compile(rf"{_BY}|[ -]{any_of(words['times'])}").match
        self._of = Phrases(dict.fromkeys(words["of"], True))
        self._minus = Phrases(dict.fromkeys(words["minus"], True), "[ -]{0,9}")
        self._below_zero = Phrases(dict.fromkeys(words["below_zero"], True))
        self._hedges = Phrases({p: hedge for job, hedge in HEDGES.items() for p in words[job]})
        self._hedges_after = Phrases(
            {p: hedge for job, hedge in HEDGES.items() for p in words[f"{job}_after"]},
            f"{GAP}(?:- ?)?",
        )
        self._places_in_tens = Phrases(_PLACES_IN_TENS, "[ -]{1,3}")
        self.leading = [*self._currencies.phrases, *self._minus.phrases, *self._hedges.phrases]
        self.leading += self.figures.leading

    def in_digits(self, text: Text, start: int) -> Found | None:
        """The quantity whose digits start here, unless they are part of a code."""
        low = text.low
        point = low[start - 1 : start] == "." and low[start].isdecimal()
        if point and not low[start - 2 : start - 1].strip(" (-−$£€"):
            start -= 1  # .5
        elif start and low[start - 1] != " " and self._in_code(text, start):
            return None
        slashed = low[start + 1 : start + 2] in "/⁄" and self._slashed(text, start)
        figure = slashed or self.figures.digits(text, start)
        return figure and self._whole(text, start, figure)

    def _slashed(self, text: Text, start: int) -> Figure | None:
        """The fraction of `1/2 mile`. With no unit, or a plural, `3/4` may be a score or a pair."""
        figure = self.figures.slashed(text, start)
        named = figure and self._unit(text, figure.end, "digits")
        return figure if named and text.low[named[1] - 1] != "s" else None

    def in_words(self, text: Text, start: int) -> Found | None:
        """The quantity whose words start here."""
        figure = self.figures.spelt(text, start)
        return figure and self._whole(text, start, figure)

    def _in_code(self, text: Text, start: int) -> bool:
        """Whether the digits continue a word: A7, COVID-19, BT.2020."""
        low = text.low
        joined = low[start - 1] in "-−._"
        if low[start - 1] in "._" and low[start - 2 : start - 1].isdigit():
            return True
        word = _WORD_BACKWARDS.match(text.backwards, len(low) - start + joined)
        if word is None or self._currencies.before(text, start - joined):
            return False
        letters, before = word[1][::-1], len(low) - word.end(1) - 1
        after_number = before >= 0 and (low[before].isdigit() or low[before] in "°º")
        if low[start - 1] == "−":
            return not after_number  # the exponent of `ha−1`
        if low[start - 1] == "-":
            written = text.raw[before + 1 : start - 1]
            plain = letters in self._words["not_code"] and not written.isupper()
            return not (word[2] or after_number or plain)
        if low[start - 1] == ".":
            return text.raw[start - 2].isupper() or letters == "v"
        if after_number and letters in _UNITS_OF_TIME:  # `1h20m`
            return False
        if len(letters) > 3 and text.raw[start - 1].islower() and _YEAR.match(low, start):
            return False  # a lost space: `years2019`
        return not (letters == "fy" or letters == "x" and (after_number or low[before] == " "))

    def _whole(self, text: Text, first: int, figure: Figure) -> Found | None:
        if figure.otherwise and self._unit(text, figure.end, "word"):  # `one in five minutes`
            figure = figure.otherwise
        number, step, form, last, needs_unit, otherwise, multiple = figure
        if form == "ordinal":
            day = (
                number in DAYS and text.low[first].isdigit() and text.low.endswith("the ", 0, first)
            )
            return Found(first, last, _quantity(number, form=form, may_be_day=day), (first, last))
        low = text.low
        if form == "digits" and number in range(10, 100, 10) and _is_tens(text, first, last):
            return self._tens(text, first, figure)
        four_digits = form == "digits" and last - first == 4
        if form == "word":
            first = self.figures.with_article(text, first)
        start, first, currency, negative = self._lead(text, first)
        scale, last, end = self._scale(text, last, currency, number)
        if scale == 1 and low.startswith(")", last) and "(" in low[start:first]:
            end = last + 1
        plus = _PLUS.match(low, end)
        unit, named = currency, self._unit(text, plus.end() if plus else end, form)
        if named and currency and low[named[1] : named[1] + 1].isdigit():
            named = None  # the second sign of `£900 £800` is the next figure's
        if named and (currency is None or units.dimension(named[0]) == "money"):
            unit, end = named[0] if currency in (None, "$") else currency, named[1]
        elif plus or scale != 1:
            end = plus.end() if plus else last
        elif not (currency or needs_unit) and (times := self._times(low, last)):
            end, multiple = times.end(), True
        elif needs_unit and currency is None or form == "digits" and self._ends_code(text, figure):
            return None
        if below := self._below_zero.after(text, end):
            negative, end = True, below[2]
        year = (
            (four_digits or form == "word" and number % 100 > 0)
            and step == 1
            and int(number) in YEARS
        )
        year = year and (start, end) == (first, figure.end) and not negative
        unhedged = start, end
        relation, side, start, end = self._hedge(text, start, end, unit)
        relation, unit = "at_least" if plus else relation, "%" if otherwise else unit
        number = -number if negative and number else number
        value = _quantity(number, scale, step, unit, relation, None, form, side, year, multiple)
        if relation == "exact":
            return Found(start, end, value, (first, last))
        return Found(start, end, value, (first, last), unhedged=unhedged)

    def _scale(
        self, text: Text, at: int, currency: Unit | None, number: float
    ) -> tuple[float, int, int]:
        """The scale, the end of its word, and where a unit may follow: `2 millions d'euros`."""
        word = self._scales.after(text, at)
        if word is None or not self._is_scale(text, word, currency, number):
            return 1, at, at
        stop = text.low.startswith(". ", word[2]) and self._abbreviates(text, word)
        return word[0], word[2], (self._of.after(text, word[2]) or word)[2] + stop

    def _lead(self, text: Text, first: int) -> tuple[int, int, Unit | None, bool]:
        """The start with any currency and sign, the figure's start, the currency, and the sign."""
        low, unit, negative = text.low, None, False
        start = first
        if start and low[start - 1] != " ":
            if low[start - 1] == "(" and self._currencies.before(text, start - 1):
                start, negative = start - 1, True  # accountants write $(2.1) million
            elif (at := _sign_before(text, start)) is not None or self._after_currency(
                text, start - 1
            ):
                first = start = start - 1 if at is None else at
                negative = low[start] != "+"
        if currency := self._currencies.before(text, start):
            written = text.raw[currency[1] : currency[2]]
            # In `5 € 10 €`, the first sign is taken.
            taken = low[max(0, currency[1] - 2) : currency[1]].strip()[-1:].isdigit()
            if self._spelt_unit(written) and not (
                taken and currency[2] < start and self._unit_ahead(text, first)
            ):
                unit, start = currency[:2]
                if (at := _sign_before(text, start)) is not None:
                    start, negative = at, low[at] != "+"
        if (minus := self._minus.before(text, start)) and not self._hedges.before(text, start):
            start, negative = minus[1], True
        return start, first, unit, negative

    def _after_currency(self, text: Text, at: int) -> bool:
        """Whether this is the minus of `CHF-5`, and not the dash of `5€-10€`."""
        currency = text.low[at] in _MINUS and self._currencies.before(text, at)
        return bool(
            currency and not text.low[max(0, currency[1] - 2) : currency[1]].strip()[-1:].isdigit()
        )

    def _unit_ahead(self, text: Text, first: int) -> bool:
        figure = text.low[first].isdigit() and self.figures.digits(text, first)
        return bool(figure and self._unit(text, figure.end, "digits"))

    def _spelt_unit(self, written: str) -> Unit | None:
        """The unit, if its case is right: `5 m` but not `5 M`, `TRY 5` but not `try 5`."""
        if unit := self._spellings.get(written):
            return unit
        lower = written.lower()
        if (
            len(written) == 1
            or written in _ALSO_INITIALS
            or lower.isalpha()
            and lower not in self._spellings
        ):
            return None
        return self._spellings.get(lower) or self._units.meaning(lower)

    def _is_scale(
        self, text: Text, word: tuple[float, int, int], currency: Unit | None, number: float
    ) -> bool:
        written = text.raw[word[1] : word[2]]
        if word[0] < 1:  # `50p` and `75 cents`, but not `1080p`, `2 p. 14` or `£1.50p`
            pence = written == "p" and number not in _PICTURES and text.raw[word[1] - 1].isdigit()
            return currency is None and (pence or written.lower() != "p")
        if currency is not None:
            return True
        if written.lower() in _ALSO_UNITS:
            named = self._unit(text, word[2], "digits")
            glued = text.raw[word[1] - 1].isdigit()
            return (
                written in ("M", "B")
                and glued
                or bool(named and units.dimension(named[0]) == "money")
            )
        if written == "K":  # 4K is a kind of picture
            return number not in (4, 8)
        return self._units.after(text, word[1]) is None or len(written) > 1

    def _abbreviates(self, text: Text, scale: tuple[float, int, int]) -> bool:
        """Whether the stop after a scale word leads on to a currency: `2,4 Mio. Euro`."""
        named = self._unit(text, scale[2] + 1, "digits")
        plain = named and not text.raw[named[1] : named[1] + 2].strip()[:1].isdigit()
        return bool(named and plain and units.dimension(named[0]) == "money")

    def _unit(self, text: Text, at: int, form: str) -> tuple[Unit, int] | None:
        """The unit that follows, and its end."""
        if found := self._units.after(text, at):
            written = text.raw[found[1] : found[2]]
            unit = self._spelt_unit(written)
            # The `C` of `2 C. Smith` and the `t` of `3 t-shirts` are no units.
            lone = len(written) == 1 and written.isalpha() and found[1] > at
            if lone and (form != "digits" or _WORD_GOES_ON.match(text.raw, found[2])):
                return None
            return (unit, found[2]) if unit else None
        if second := _SECOND.match(text.low, at):
            return "s", second.end()
        if form != "digits":
            return None
        if part := _PART_OF_DURATION.match(text.raw, at):
            return _UNITS_OF_TIME[part[0]], part.end()
        if text.low.startswith("º", at):
            return "°", at + 1
        if _FEET.match(text.low, at):
            return "ft", at + 1
        inches = _INCHES.match(text.low, at)
        closes_quote = inches and inches[0] == '"' and text.low.count('"', max(0, at - 80), at) % 2
        return ("inch", inches.end()) if inches and not closes_quote else None

    def _ends_code(self, text: Text, figure: Figure) -> bool:
        """Whether letters after the digits make a code of them: 5G and 1080p, but not 20pts."""
        last = figure.end
        tail = _TAIL.match(text.low, last)
        if tail is None or _TIMES.match(text.low, last) or self._hedges_after.after(text, last):
            return False
        written = text.raw[last : tail.end()]
        return (
            text.low[tail.end() : tail.end() + 1].isdigit()
            or written in self._words["name_endings"]
            or written.isascii()
            and (len(written) == 1 and figure.step == 1 or not written.islower())
        )

    def _hedge(
        self, text: Text, start: int, end: int, unit: Unit | None
    ) -> tuple[Relation, int, int, int]:
        """The relation, the side, and the start and end with the words that give them."""
        if hedge := self._hedges.before(text, start):
            (relation, side), words = hedge[0], text.low[hedge[1] : hedge[2]]
            if words in self._words["during"] and units.dimension(unit) == "duration":
                relation = "at_least"  # `20 points over 35 minutes` may mean just 35
            return relation, side, hedge[1], end
        if hedge := self._hedges_after.after(text, end):
            # `20 and over 30`, `5 plus two`: the words belong to what follows.
            ahead = text.low[hedge[2] : hedge[2] + 3].lstrip(" $£€")[:1].isdigit()
            adds = text.low[end : hedge[2]] == " plus"
            if not (ahead or adds):
                return *hedge[0], start, hedge[2]
        return "exact", 0, start, end

    def _tens(self, text: Text, first: int, figure: Figure) -> Found:
        """`the 70s` and `the low 70s` are ranges."""
        ending = _TENS.match(text.low, figure.end)
        assert ending is not None
        (low, high), start, _ = self._places_in_tens.before(text, first) or ((0, 9), first, first)
        value = Quantity(figure.number + low, relation="between", high=figure.number + high)
        return Found(start, ending.end(), value, (first, ending.end()))


def _is_tens(text: Text, first: int, last: int) -> bool:
    """Whether these are `the 70s`, and not the seconds of `a 30s timeout`."""
    lead = _BEFORE_TENS.search(text.low, max(0, first - 16), first)
    return bool(_TENS.match(text.low, last) and (lead or text.low[last] != "s" or text.is_cell))


def _sign_before(text: Text, start: int) -> int | None:
    """The place of a plus or a minus, but not of the dash of `3-1` or the plus of `90+7`."""
    at = start - 1
    while at > 0 and text.low[at] == GLUE:
        at -= 1
    if at < 0 or text.low[at] not in _MINUS + "+":
        return None
    before = text.low[at - 1] if at else " "
    joins = before.isdigit() or is_letter(before) or before in ")%°'’+€"
    return None if joins or before == "-" and not text.low[at - 2 : at - 1].isdigit() else at
