"""The records that `align` and `check` give, as plain dicts with known keys."""

from typing import Any, Literal, NotRequired, TypedDict


class Place(TypedDict):
    """A run of tokens; with raw text, also its characters."""

    start: int
    end: int
    text: str
    char_start: NotRequired[int]
    char_end: NotRequired[int]


class Span(Place):
    """Words and the cell that they express. `value` is the tag's value in that row."""

    tag: str
    row: str
    value: Any
    cells: list[str]  # JSON Pointers into the document's input
    query: NotRequired[str]  # how a computed value follows from its cells
    kind: Literal["number", "string", "category", "word"]
    probability: float


class Alignment(TypedDict):
    """One document's spans, in order."""

    id: str
    tokens: list[str]
    spans: list[Span]


ClaimType = Literal["number", "name", "word"]


class Flag(Place):
    """Words that contradict a cell."""

    type: ClaimType
    tag: str
    row: str
    expected: Any
    cells: list[str]
    query: NotRequired[str]
    reason: str  # a plain sentence that says what the data holds
    replacement: str | None  # words that would be right in place of `text`
    probability: float


class Support(Place):
    """Words that the data bears out, with the proof."""

    type: ClaimType
    tag: str
    row: str
    value: Any
    cells: list[str]
    query: str | None  # None where the proof is that the data lacks a key
    probability: float


class Unsupported(Place):
    """Words that the data cannot settle."""

    type: ClaimType


class Verdict(TypedDict):
    """One document's claims, each in one of three lists."""

    id: str
    score: float | None  # the share of them that is supported; None if there is none
    errors: list[Flag]
    unsupported: list[Unsupported]
    supported: list[Support]
    note: NotRequired[str]
    unchecked: NotRequired[list[str]]  # columns that the run does not know, and no model read
