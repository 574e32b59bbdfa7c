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


class Flag(Place):
    """Words that contradict a cell."""

    type: Literal["number", "name", "word"]
    tag: str
    row: str
    expected: Any
    cells: list[str]
    query: NotRequired[str]
    reason: str  # a plain sentence that says what the data holds
    probability: float


class Verdict(TypedDict):
    """One document's errors, and the claims that its tables cannot show."""

    id: str
    errors: list[Flag]
    unsupported: list[Place]
    note: NotRequired[str]
    unchecked: NotRequired[list[str]]  # columns that the run does not know, and no model read
