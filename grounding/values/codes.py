"""Codes, versions, account numbers and addresses: each is one token, and no figure."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from grounding.values.phrases import LETTER, Found

_PART = rf"(?:{LETTER}|\d)++"
_YEAR = r"(?:1[89]|20)\d\d"
_CERTAIN = (
    r"(?:https?://|www\.)[^\s<>\"]*[^\s<>\".,;:!?)\]'’”*]"
    r"|[\w.+-]{1,64}@[^\W\d_][\w-]*(?:\.[^\W\d_][\w-]*)+"
    r"|#\d{3,}+(?![.,]\d|[-\w])"  # a shorter one may be a rank
    rf"|(?!{_YEAR})\d{{4}}(?: \d{{4}}){{3,7}}(?!\d)"
    r"|(?<![$£€¥])(?<!\d[.,])(?:\d{12,}+(?<!00000)|(?<!\d )0\d{4,}+)(?![.,]\d|[-\w])"
)
_CANDIDATE = re.compile(
    rf"(?<!{LETTER})(?<![\d_])(?:(?P<certain>{_CERTAIN})|{_PART}(?:(?:[-.]|_+){_PART})*+)", re.I
)
# A figure starts these, but more follows than a unit or a range could account for.
_LED_BY_FIGURE = re.compile(
    r"\d+(?:_\w|-[A-Z]+-?\d)|(?:\d{3}-\d{2,3}-\d{4}|\d{4}(?:-\d{4}){2,})(?!\d)|\d{4}-0\d{2}"
    r"|(?=.*[a-f].*\d.*[a-f])[\da-f]{7,}(?:-|$)"
)
_NO_CODE = re.compile(
    r"(?-i:\d+d)|[\d.]+e|(?:utc|gmt)-\d+|(?:[qh][1-4]|fy-?(?:\d\d){1,2})(?:-?(?:fy)?\d+|-?[qh][1-4])?"
    r"|(?:[kcmµ]?m|ft|mi|yd|in)-?[23]|(?:[kcm]?m|[kmµ]?g|m?l|ha|s|h|d|yr|min|mol)-[123]",
    re.I,
)
_CURRENCY = re.compile(r"(?:[$£€¥₹]|\b[A-Z]{3}) ?\Z")
_DIGIT = re.compile(r"\d")
_LONGEST_FIGURE = 64
MAY_HOLD_CODE = re.compile(
    rf"{LETTER}[-._]*\d|\d[-._]*{LETTER}|\d[-._]\d+[-._]\d|\d_|\d{{4}}-0|#\d|\d{{12}}|0\d{{4}}"
    rf"|://|www\.|@|(?<!\d)(?!{_YEAR})\d{{4}}$"
).search
"""A quick test of a lower-case word. The first word of every code passes it."""


class Codes:
    """Tells codes from figures, by whether `read` finds a value at a token's first digit."""

    def __init__(self, read: Callable[[str], list[Found]]) -> None:
        self._read = read
        self._is_code = lru_cache(1 << 14)(self._judge)

    def find(self, text: str, words: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
        """The characters of each code that starts in one of the `words`, in order and apart."""
        found, done = [], 0
        for start, end in words:
            for match in _CANDIDATE.finditer(text, max(start, done)):
                if match.start() >= end:
                    break
                plain = match[0].isalpha() or match[0].isdigit()
                if match.lastgroup or not plain and self._is_code(_with_currency(text, match)):
                    found.append(match.span())
                    done = match.end()
        return found

    def _judge(self, token: str) -> bool:
        digit = _DIGIT.search(token)
        if digit is None or _NO_CODE.fullmatch(token) or not MAY_HOLD_CODE(token.lower()):
            return False
        if len(token) > _LONGEST_FIGURE or _LED_BY_FIGURE.match(token):
            return True
        return not any(one.start <= digit.start() < one.end for one in self._read(token))


def _with_currency(text: str, match: re.Match[str]) -> str:
    """The token with what makes a figure of it: the `$` of `$5T`, the `1,` of `1,200B`."""
    start = match.start()
    if text[start].isdigit():
        if currency := _CURRENCY.search(text, max(0, start - 4), start):
            return currency[0] + match[0]
        if start > 1 and text[start - 1] in ",:/" and text[start - 2].isdigit():
            return ""
    return match[0]
