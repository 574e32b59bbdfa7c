"""What a model makes of a text: all that checking and the outputs know of any model."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Literal, NamedTuple

ClaimKind = Literal["number", "string", "category", "word"]
"""The first three state a value; a word names or judges one."""

NEGLIGIBLE = 5e-4
"""A probability under this is reported as 0, and flags nothing."""


class Kind(IntEnum):
    """A `ClaimKind` as tensors hold it."""

    NUMBER = 0
    STRING = 1
    CATEGORY = 2
    WORD = 3


class Fact(NamedTuple):
    """A value that a document's data holds or implies."""

    tag: str
    row: str
    value: Any  # as JSON holds it
    cells: tuple[str, ...]  # JSON Pointers into the document's input
    reason: str  # a plain sentence that says what the data holds
    query: str | None = None  # how a computed value follows from its cells; empty if none says it


class Reading(NamedTuple):
    """A claim, by its tokens, with the fact that it means and three probabilities that sum to 1."""

    start: int
    end: int
    kind: ClaimKind
    fact: Fact | None  # None where nothing in the data could be meant
    agrees: float
    contradicts: float
    unrelated: float
    replacement: str | None = None  # words that would be right in place of its characters
    chars: tuple[int, int] | None = None  # its characters, where they are finer than its tokens


@dataclass(frozen=True)
class Phrase:
    """One entry of a learnt lexicon: words for a tag, and the values that call for them."""

    tag: str
    phrase: str
    weight: float  # how particular the phrase is to the tag; ranks the phrases of one tag
    count: float  # expected uses with this tag in training
    mean: float | None = None
    deviation: float | None = None
    low: float | None = None  # the phrase claims low <= value <= high
    high: float | None = None
    categories: tuple[str | None, ...] = ()  # the phrase claims one of these values
