"""Uses of phrases that claim something of a cell, each judged on its row."""

from dataclasses import dataclass

from torch import Tensor

from grounding.encoded import Tensors


@dataclass(frozen=True)
class PhraseClaims(Tensors):
    """What phrases assert, in order of start. Negation has been applied."""

    start: Tensor
    end: Tensor
    tag: Tensor  # with `row`, the cell that bears the claim out or contradicts it
    row: Tensor
    tags: Tensor  # [use, any]: all the tags of that row that it rests on, padded with -1
    holds: Tensor
    meant: Tensor  # P(the use makes its claim), before the cell is seen
    chance: Tensor  # P(the claim is true of the cell by chance)
    figure: Tensor  # the span is an ordinal
