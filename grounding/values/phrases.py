"""Looking up, at one place in a text, the phrase that follows it or leads up to it."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from grounding.values.quantity import Quantity
from grounding.values.time import Time

T = TypeVar("T")

# Latin, Greek, Cyrillic and Armenian. A number that touches a Chinese or Thai letter is no code.
LETTER = "[A-Za-zªµºÀ-ÖØ-öø-\u02af\u0386-\u0586\u1e00-\u1eff]"
WORD_END = rf"(?!{LETTER}|\d)"
# What follows an English phrase that is complete: a stop, or a word that is no noun or adjective.
PHRASE_END = (
    r"(?: *(?:[.,;:!?)|*–—\n]|$)| +(?:a|an|the|at|in|on|by|for|from|with|as|after|before|but|when"
    r"|while|which|that|so|is|was|were|are|has|had|will|it|we|you|they|he|she|there|against"
    r"|(?:and|or|to)(?! (?:the )?\d))\b(?!-))"
)
GAP = " {0,40}"  # blanked markup leaves runs of spaces
GLUE = "\u200a"  # the space that markup leaves between a sign and its figure

_SAME_LENGTH = (
    {code + 0xFEE0: code for code in range(0x21, 0x7F) if chr(code) != ","}
    | dict.fromkeys(map(ord, "\u2009\u202f\u2007"), "\u00a0")
    | dict.fromkeys(map(ord, "‐‑"), "-")
    | {ord("İ"): "I", ord("٫"): ".", ord("٬"): ",", ord("٪"): "%"}
)
_ODD = re.compile(f"[{''.join(re.escape(chr(code)) for code in _SAME_LENGTH)}]")
_LOOSE_NO_BREAK = re.compile(r"(?<![\d\u00a0])\u00a0+|\u00a0+(?![\d\u00a0])")
_WRAPPED = re.compile(r"(?<=\S)\r?\n(?=[a-z])|(?<=[a-z])\r?\n(?=[\d$£€])")
_IS_LETTER = re.compile(LETTER).fullmatch


class Found(NamedTuple):
    """A value in a text, by its characters."""

    start: int  # with its hedge, currency and unit
    end: int
    value: Quantity | Time
    core: tuple[int, int]  # the figure alone, with its sign and scale word
    ends: tuple["Found", ...] = ()  # of a range or period, where each is a value too
    range: Quantity | None = None  # for A and B of `from A to B`: the range that they may span
    unhedged: tuple[int, int] | None = None  # its characters less its hedge, if it has one


class Text:
    """A text with plain digits and spaces, and its lower-case form forwards and backwards."""

    __slots__ = ("raw", "low", "backwards", "is_cell")

    def __init__(self, raw: str, is_cell: bool = False) -> None:
        if not raw.isascii():
            raw = _ODD.sub(lambda odd: odd[0].translate(_SAME_LENGTH), raw)
            if "\u00a0" in raw:
                raw = _LOOSE_NO_BREAK.sub(_spaces, raw)
        if "\n" in raw:
            raw = _WRAPPED.sub(_spaces, raw)
        self.raw, self.low, self.is_cell = raw, raw.lower(), is_cell
        self.backwards = self.low[::-1]

    def without(self, spans: Iterable[tuple[int, int]]) -> "Text":
        """The same text with tabs, which no value crosses, in place of these characters."""
        parts, done = [], 0
        for start, end in spans:
            parts += [self.raw[done:start], "\t" * (end - start)]
            done = end
        return Text("".join(parts) + self.raw[done:], self.is_cell)


def _spaces(match: re.Match[str]) -> str:
    return " " * len(match[0])


class Phrases(Generic[T]):
    """Lower-case phrases with their meanings. The longest one wins."""

    def __init__(self, meanings: Mapping[str, T], gap: str = GAP) -> None:
        self.phrases, self._gap = list(meanings), gap
        self._meanings = {_key(phrase): meaning for phrase, meaning in meanings.items()}

    @cached_property
    def _forwards(self) -> re.Pattern[str]:
        return re.compile(f"{self._gap}({any_of(self.phrases)})")

    @cached_property
    def _backwards(self) -> re.Pattern[str]:
        return re.compile(f"{self._gap}({any_of(phrase[::-1] for phrase in self.phrases)})")

    def meaning(self, phrase: str) -> T | None:
        """The meaning of a phrase, however it is spaced."""
        return self._meanings.get(_key(phrase))

    def after(self, text: Text, at: int) -> tuple[T, int, int] | None:
        """The meaning, start and end of the phrase that follows `at`."""
        match = self._forwards.match(text.low, at)
        return (self._meanings[_key(match[1])], *match.span(1)) if match else None

    def before(self, text: Text, at: int) -> tuple[T, int, int] | None:
        """The meaning, start and end of the phrase that leads up to `at`."""
        size = len(text.low)
        match = self._backwards.match(text.backwards, size - at)
        if match is None:
            return None
        return self._meanings[_key(match[1][::-1])], size - match.end(), size - match.start(1)


def _key(phrase: str) -> str:
    return phrase if phrase.isalpha() else phrase.replace(" ", "").replace("-", "")


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for whole phrases. It is shaped as a trie, which `re` searches far faster."""
    trie: dict[str, dict] = {}
    for phrase in filter(None, phrases):
        node = trie
        for character in phrase:
            node = node.setdefault(character, {})
        node[""] = {}
    # One test of the word's end, after all branches, keeps the pattern quick to compile.
    return rf"(?:{_branches(trie)}(?:(?<!{LETTER})|{WORD_END}))" if trie else "(?!)"


def _branches(node: dict[str, dict]) -> str:
    options = [_step(first) + _branches(rest) for first, rest in node.items() if first]
    if not options or len(options) == 1 and "" not in node:
        return "".join(options)
    return f"(?:{'|'.join(options)}){'?' * ('' in node)}"


def _step(character: str) -> str:
    """A space may be a hyphen, and tokenized text has spaces around a slash."""
    return {" ": "[ -]{1,9}", "/": " {0,7}/ ?"}.get(character) or re.escape(character)


def is_letter(character: str) -> bool:
    """Whether it is a letter of a script that sets numbers off by spaces."""
    return _IS_LETTER(character) is not None
