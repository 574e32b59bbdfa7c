"""Some claims with their candidate facts, as tensors: all that the open model sees.

A *line* is a row or a column. A *label* is a header or a row's name, matched by its words. A
*condition* is a name, time or figure of the text with the lines that it picks out. A *selection*
is the lines that meet some conditions, and a *measure* is one line's numbers over a selection.
Index 0 of `line_labels` and `line_column` means none, so that padding with zeros is harmless.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Self

import torch
from torch import Tensor

from grounding.encoded import Tensors


class Op(IntEnum):
    """How a fact follows from cells. Of a name or a time, an extreme is the row that has it."""

    CELL, RANK = range(2)
    LEAST, GREATEST, MEAN, SUM, FIRST, LAST, RANGE, CHANGE = range(2, 10)
    COUNT, ANY, ALL, EARLIEST, LATEST = range(10, 15)
    DIFFERENCE, RATIO, GROWTH, PLUS = range(15, 19)


OF_CELL, OF_MEASURE, OF_SELECTION, OF_PAIR = FAMILIES = (
    range(Op.CELL, Op.LEAST),
    range(Op.LEAST, Op.COUNT),
    range(Op.COUNT, Op.DIFFERENCE),
    range(Op.DIFFERENCE, len(Op)),
)
"""The operations by what they work on."""


def of_pair(first: Any, second: Any) -> tuple[Any, ...]:
    """The results of the operations on two cells, for arrays or tensors."""
    return first - second, first / second, (first - second) / abs(second), first + second


@dataclass(frozen=True)
class Scene(Tensors):
    """An agreement is P(claim | fact) where the two agree, and else minus their distance."""

    claim: Tensor  # [claim, feature]: its form and its context, never its value
    cues: Tensor  # [claim, feature]
    chance: Tensor  # [claim]: P(claim | it is about something else)
    ops: Tensor  # [claim, op]: those that could give a value of its kind
    label: Tensor  # [claim, label, feature]
    condition: Tensor  # [claim, condition, feature]
    visible: Tensor  # [claim, condition]
    column: Tensor  # [claim, column, feature]
    line_labels: Tensor  # [line, slot]
    line_column: Tensor  # [line]
    line_conditions: Tensor  # [condition, line]
    cell_lines: Tensor  # [cell, 2]: its row and its column
    cell_order: Tensor  # [cell, 2]: the places of those in time
    cell_class: Tensor  # [cell, 2]: its terms, and its column's headers less their times
    cell_number: Tensor  # [cell]
    cell: Tensor  # [cell, feature]
    cell_taken: Tensor  # [claim, cell]: another claim of the sentence agrees with it
    cell_allowed: Tensor  # [claim, cell]
    cell_agreement: Tensor  # [claim, cell, op]
    selection: Tensor  # [selection, feature]
    selection_line: Tensor  # [selection]: the line that stands for its table
    selection_conditions: Tensor  # [selection, condition]
    selection_allowed: Tensor  # [claim, selection]
    selection_agreement: Tensor  # [claim, selection, op]
    measure_parts: Tensor  # [measure, 2]: its line and its selection
    measure_allowed: Tensor  # [claim, measure]
    measure_agreement: Tensor  # [claim, measure, op]
    pair_intervals: Tensor  # [claim, op, reading, 3]: low, high and weight of what would agree

    @classmethod
    def batch(cls, scenes: list[Self]) -> Self:
        """Scenes along a new first axis, padded with zeros."""
        parts = {}
        for name in scenes[0].parts():
            tensors = [getattr(scene, name) for scene in scenes]
            shape = [max(*sizes, 1) for sizes in zip(*(t.shape for t in tensors), strict=True)]
            parts[name] = whole = torch.zeros(len(scenes), *shape, dtype=tensors[0].dtype)
            for at, tensor in enumerate(tensors):
                whole[at][tuple(slice(size) for size in tensor.shape)] = tensor
        return cls(**parts)
