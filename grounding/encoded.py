"""A corpus as flat tensors: all that a model sees. Needs only torch and safetensors.

Documents lie end to end. Every `start`, `end` and `row` counts from the start of the whole
`Encoded`, and ends are exclusive. Indices are int64, and -1 means none.
"""

import json
from dataclasses import asdict, dataclass, fields, is_dataclass
from enum import IntEnum, IntFlag
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Self

import torch
from safetensors import safe_open
from safetensors.torch import save_file
from torch import Tensor

UNKNOWN = 0
"""The id of every word that training did not see."""


class Trait(IntFlag):
    """What a token is, as a fact of its language."""

    STOP = 1  # a function word
    PUNCTUATION = 2
    ALPHABETIC = 4
    CAPITAL = 8
    GLUE = 16  # an article, `be`, `and` or `to`: no part of a phrase in Qin et al.
    BREAK = 32  # a comma, a bracket or a conjunction: it ends a clause
    NAME = 64  # capitalised as a name is, in a language where other nouns are not
    HYPHEN = 128
    NEGATION = 1 << 16  # `not`, `without`
    NEGATED = 1 << 17  # within the reach of one
    DENIED = 1 << 18  # the very thing that it denies: `piano` in `there is no piano`


class Numeral(IntEnum):
    """How a number is written."""

    DIGITS = 0
    WORD = 1  # twenty, pair
    ORDINAL = 2  # 30th, second
    ARTICLE = 3  # the `a` of `a mile`: more often no number at all


class TimePart(IntFlag):
    """What a date or a time gives."""

    DATE = 1  # any of a year, a month, a day and a weekday
    CLOCK = 2


class Match(IntEnum):
    """How a run of words resembles a cell."""

    WHOLE = 0
    PART = 1  # a surname
    NEAR = 2  # misspelt or inflected
    LEARNT = 3  # a nickname or a paraphrase


@dataclass(frozen=True)
class Tag:
    """A column, or an operator over one. Its values are `Rows.values[:, slot]` of its table."""

    name: str
    kind: Literal["number", "string", "category"]
    table: int
    slot: int
    column: str
    operator: str = ""  # "", "delta", "rank", ...
    step: float = 1.0  # the precision of a number: 0.01 for two decimals
    categories: tuple[str | None, ...] = ()  # None stands for the blank cell
    names_row: bool = False
    redundant: bool = False  # a part or a copy of another column
    stated: bool = True  # whether texts write the value itself as a number; a rank they do not
    subtotal: bool = False  # a sum of several cells of its row
    time: int = 0  # the `TimePart` bits that its cells may have


@dataclass(frozen=True)
class Inventory:
    """The words, tables and tags that ids refer to. A model is built from this alone."""

    words: tuple[str, ...]
    tables: tuple[str, ...]
    named_rows: tuple[bool, ...]  # by table: see `schema.Table.named_rows`
    tags: tuple[Tag, ...]

    @property
    def columns(self) -> list[int]:
        """For each tag, the tag of the column that it is or that it operates on."""
        plain = {(t.table, t.column): i for i, t in enumerate(self.tags) if not t.operator}
        return [plain[tag.table, tag.column] for tag in self.tags]

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Inventory":
        """The inverse of `dataclasses.asdict`."""
        tags = (Tag(**{**tag, "categories": tuple(tag["categories"])}) for tag in data["tags"])
        return cls(
            tuple(data["words"]), tuple(data["tables"]), tuple(data["named_rows"]), tuple(tags)
        )


class Tensors:
    """A dataclass of tensors, or of more such dataclasses."""

    def to(self, device: torch.device | str) -> Self:
        """The same record on `device`."""
        return type(self)(**{name: part.to(device) for name, part in self.parts().items()})

    def parts(self) -> dict[str, Any]:
        """The fields by name."""
        assert is_dataclass(self)
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def take(self, index: Tensor | slice) -> Self:
        """The chosen entries of a record whose tensors share their first axis."""
        parts = self.parts().items()
        if isinstance(index, Tensor) and index.dim() == 1:  # several times as fast as indexing
            at = index.nonzero()[:, 0] if index.dtype == torch.bool else index
            return type(self)(**{name: part.index_select(0, at) for name, part in parts})
        return type(self)(**{name: part[index] for name, part in parts})

    @classmethod
    def cat(cls, records: list[Self]) -> Self:
        """Such records end to end."""
        names = records[0].parts()
        return cls(**{name: torch.cat([getattr(r, name) for r in records]) for name in names})


@dataclass(frozen=True)
class Tokens(Tensors):
    """Every token."""

    word: Tensor  # the id of its lower-case lemma
    traits: Tensor  # `Trait` bits
    sentence: Tensor
    document: Tensor

    def has(self, trait: Trait) -> Tensor:
        """Which tokens have any bit of `trait`."""
        return (self.traits & int(trait)) != 0


@dataclass(frozen=True)
class Numbers(Tensors):
    """Numbers in the text, in order and apart. One may lie inside a mention: `5 out of 5`."""

    start: Tensor
    end: Tensor
    value: Tensor  # float64, in the terms of a cell near it: 0.9 for `900 m` beside 0.9 km
    step: Tensor  # float64: the precision written, 0.1 for `45.5`
    numeral: Tensor  # a `Numeral`
    percent: Tensor  # bool: a percent sign goes with it
    amount: Tensor  # float64, in its own unit: 900 for `900 m`, 2400 for `2.4k`
    low: Tensor  # float64: the least and the greatest amounts that would bear it out
    high: Tensor
    wide: Tensor  # bool: it has a hedge or a bound, or is an end of a range
    said: Tensor  # its unit and scale, as `Conversions` numbers them
    whole_start: Tensor  # its tokens with the hedge, the currency and the unit
    whole_end: Tensor


@dataclass(frozen=True)
class Conversions(Tensors):
    """The ways to take a number's amount to a cell's value, in order of `said`.

    Units that cannot agree have none. They belong to no one document.
    """

    said: Tensor
    factor: Tensor  # float64
    offset: Tensor  # float64
    reach: Tensor  # float64: how far the true values may lie from the cells, which were rounded
    finer: Tensor  # float64: the most of that which counts, as a share of the number
    share: Tensor  # bool: it takes a percentage to a share of 1
    rounds: Tensor  # bool: a scale word or another unit makes rounding a matter of course
    fits: Tensor  # bool [conversion, terms]: the cells that it serves


@dataclass(frozen=True)
class Mentions(Tensors):
    """Runs of words, in order and apart, that resemble a string or category value.

    One without candidates is a value known from training that this document's tables lack.
    """

    start: Tensor
    end: Tensor
    row: Tensor  # the row that it names, where it matches a naming column
    known: Tensor  # a tag that held this value in training
    chance: Tensor  # float32: how often a value of its kind is this one
    time: Tensor  # `TimePart` bits, for a date or a time: it may mean any tag that shares one


@dataclass(frozen=True)
class Candidates(Tensors):
    """The cells that each mention resembles, in order of mention."""

    mention: Tensor
    tag: Tensor
    row: Tensor
    item: Tensor  # which of a list cell's values
    match: Tensor  # a `Match`
    shared: Tensor  # words in common with the cell
    weight: Tensor  # float32 in (0, 1]: how sure the resemblance is


@dataclass(frozen=True)
class Rows(Tensors):
    """Every row, in order of document, then table, then position."""

    document: Tensor
    table: Tensor
    position: Tensor  # within its document's table
    link: Tensor  # the row of another table that it refers to
    values: Tensor  # float64 [row, slot]: a number, a category's index, 0 for a string, or NaN
    terms: Tensor  # int16 [row, slot]: a number's unit, scale and precision, for `Conversions`

    def cell(self, row: Tensor, slot: Tensor) -> Tensor:
        """`values[row, slot]`, and NaN where the row is -1."""
        found = torch.full_like(row, torch.nan, dtype=self.values.dtype)
        found[row >= 0] = self.values[row[row >= 0], slot[row >= 0]]
        return found


@dataclass(frozen=True)
class Extras(Tensors):
    """The second and later numbers or categories of list cells; `Rows.values` holds the first."""

    row: Tensor
    tag: Tensor
    value: Tensor


@dataclass(frozen=True)
class Encoded(Tensors):
    """Documents as tensors."""

    document_bounds: Tensor  # [document + 1], in tokens
    sentence_bounds: Tensor  # [sentence + 1], in tokens; no sentence is empty
    tokens: Tokens
    numbers: Numbers
    mentions: Mentions
    candidates: Candidates
    rows: Rows
    extras: Extras
    conversions: Conversions

    @cached_property
    def device(self) -> torch.device:
        """Where the tensors are."""
        return self.document_bounds.device

    def save(self, path: str | Path, inventory: Inventory) -> None:
        """Write one safetensors file that `load` reads with no text library."""
        flat: dict[str, Tensor] = {}
        for name, part in self.parts().items():
            inner = part.parts() if isinstance(part, Tensors) else {"": part}
            flat |= {f"{name}.{key}": tensor.contiguous().clone() for key, tensor in inner.items()}
        save_file(flat, path, {"inventory": json.dumps(asdict(inventory))})

    @classmethod
    def load(cls, path: str | Path) -> tuple["Encoded", Inventory]:
        """Read what `save` wrote."""
        with safe_open(path, "pt") as file:
            parts: dict[str, Any] = {}
            for field in fields(cls):
                record: Any = field.type
                if record is Tensor:
                    parts[field.name] = file.get_tensor(f"{field.name}.")
                else:
                    keys = (f"{field.name}.{inner.name}" for inner in fields(record))
                    parts[field.name] = record(*map(file.get_tensor, keys))
            return cls(**parts), Inventory.from_dict(json.loads(file.metadata()["inventory"]))
