"""All that the open model's network sees, as tensors. A batch is padded with zeros.

Labels are counted from 1 wherever they are referred to, so that 0 is none.
"""

from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Any, TypeVar

import torch
from torch import Tensor

from grounding.encoded import Tensors

Record = TypeVar("Record", bound=Tensors)

MEASURED = 0
"""The feature of `Claims.units` which says that a figure and a cell both give a measure's unit."""


class Place(IntEnum):
    """Where a token stands."""

    INDEX = 0
    SENTENCE = auto()
    CLAUSE = auto()
    FIGURES = auto()  # how many come before it
    BLOCK = auto()  # counted from 1, as are the next five, with 0 for none
    PARENT = auto()
    GRANDPARENT = auto()
    TABLE = auto()
    ROW = auto()
    COLUMN = auto()
    FAMILY = auto()  # of the label that it mentions, or of like figures
    STARTS = auto()  # 1 at the first token of such a mention
    TURN = auto()  # which of its family in its sentence it is
    TURNS = auto()  # how many those are


@dataclass(frozen=True)
class Words(Tensors):
    """A passage's tokens."""

    real: Tensor
    vector: Tensor
    features: Tensor
    place: Tensor  # [token, Place]


@dataclass(frozen=True)
class Pieces(Tensors):
    """Its labels and tokens, as the pretrained model reads them."""

    id: Tensor
    role: Tensor  # 1 among the labels, and 2 in the text
    token: Tensor  # [token]: its first piece
    label: Tensor  # [label, 2]: its run of pieces, which is empty if it was left out


@dataclass(frozen=True)
class Labels(Tensors):
    """The labels of its lines, and the tokens that match them."""

    vector: Tensor
    features: Tensor
    family: Tensor
    words: Tensor  # [label, slot]: places among the distinct words of all labels
    weights: (
        Tensor  # [label, slot, 2]: a word's weight, and how well it tells the label from rivals
    )
    by_word: Tensor  # [2, word, token]: the same stem; a like meaning
    by_label: Tensor  # [3, label, token]: a whole mention; a part of one; a like meaning


@dataclass(frozen=True)
class Lines(Tensors):
    """The rows, columns and selections that its operands lie on."""

    labels: Tensor  # [line, slot]
    others: Tensor
    features: Tensor
    order: Tensor  # its place in time or in print, from 1 to 2; 0 if it has none
    within: Tensor  # [line, line]: the first is a part of the second
    stated: Tensor  # [line, figure]: how surely the figure states one of its operands


@dataclass(frozen=True)
class Operands(Tensors):
    """Its cells and aggregates."""

    real: Tensor
    op: Tensor
    row: Tensor
    column: Tensor
    label: Tensor  # of a cell that holds words
    value: Tensor  # NaN for words
    terms: Tensor
    amount: Tensor  # whether a figure could state it, as it could no date
    rank: Tensor  # [operand, 2]: from the top and from the bottom; 0 if it has none
    outcome: Tensor  # [operand, Relation]: from 1; 0 where the relation does not apply
    features: Tensor
    telling: Tensor  # features that would give away whether a relation holds
    stated: Tensor  # [operand, figure]
    figures: Tensor  # [figure]: their tokens


@dataclass(frozen=True)
class Claims(Tensors):
    """Its claims. A figure's `interval` serves to judge it, and never to choose its fact."""

    real: Tensor
    kind: Tensor
    span: Tensor  # [claim, 2]
    features: Tensor
    chance: Tensor  # P(claim | it is about something else)
    interval: Tensor  # [claim, 2]
    negative: Tensor
    beside: Tensor  # [claim, 2, 3]: the figures before and after it: low, high, how telling
    route: Tensor  # [claim, terms, 2]: factor and offset from its unit; NaN where there is none
    units: Tensor  # [claim, terms, feature]
    fit: Tensor  # [claim, operand]: above 0 as far as it agrees; a name that differs has -1
    kin: Tensor  # [claim, operand]: a cell of the column that a name is from
    allowed: Tensor  # [claim, operand]
    rival: Tensor  # [claim, label]: the label is its name or time, or could stand in its place


@dataclass(frozen=True)
class Inputs(Tensors):
    """One passage, or a batch of them."""

    words: Words
    pieces: Pieces
    labels: Labels
    lines: Lines
    operands: Operands
    claims: Claims


def batch(records: list[Record]) -> Record:
    """Records along a new first axis, padded with zeros."""
    parts: dict[str, Any] = {}
    for name in records[0].parts():
        own = [getattr(record, name) for record in records]
        parts[name] = batch(own) if isinstance(own[0], Tensors) else padded(own)
    return type(records[0])(**parts)


def padded(tensors: list[Tensor]) -> Tensor:
    """Tensors along a new first axis, on which no axis is empty. Halves become floats."""
    shape = [max(*sizes, 1) for sizes in zip(*(own.shape for own in tensors), strict=True)]
    dtype = {torch.half: torch.float, torch.int32: torch.long}.get(tensors[0].dtype)
    whole = torch.zeros(len(tensors), *shape, dtype=dtype or tensors[0].dtype)
    for at, own in enumerate(tensors):
        whole[at][tuple(slice(size) for size in own.shape)] = own
    return whole
