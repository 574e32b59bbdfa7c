"""Operators derive a new value for each row from a numeric column."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

import torch
from torch import Tensor

from grounding import ragged
from grounding.corpus.schema import Column, Table


class Operator(ABC):
    """Gives the tag `TABLE.COLUMN.name` to each numeric column that it applies to."""

    name: ClassVar[str]

    stated: ClassVar[bool] = True
    """Whether a text may write the result as a number. If not, only words express it."""

    @abstractmethod
    def applies(self, table: Table, column: Column) -> bool:
        """Whether the operator makes sense for this numeric column."""

    def terms(self, table: Table, column: Column) -> Sequence[Column]:
        """The columns whose sum the operator is given in place of this column's values."""
        return [column]

    @abstractmethod
    def __call__(self, values: Tensor, document: Tensor, group: Tensor) -> Tensor:
        """Map one table's [row, column] values, NaN where missing, to results of that shape.

        `document` and `group` number each row's document and its group within a document.
        """


def peer_total(values: Tensor, peers: Tensor) -> Tensor:
    """For each row, the sum over the rows with the same `peers` number."""
    return ragged.total(values, peers, int(peers.max()) + 1)[peers]


class Delta(Operator):
    """This row minus the other, in a table of two rows."""

    name = "delta"

    def applies(self, table: Table, column: Column) -> bool:
        return column.delta

    def __call__(self, values: Tensor, document: Tensor, group: Tensor) -> Tensor:
        before, after = ragged.ordinal(document)
        other = torch.where(before + after == 1, torch.arange(len(values)) + after - before, -1)
        return (values - ragged.pick(values, other, torch.nan)).round(decimals=9)


class Rank(Operator):
    """One more than the number of rows in the group with a higher value."""

    name = "rank"
    stated = False

    def applies(self, table: Table, column: Column) -> bool:
        return table.named_rows and table.max_rows > 2

    def __call__(self, values: Tensor, document: Tensor, group: Tensor) -> Tensor:
        levels, level = values.nan_to_num(-torch.inf).neg().unique(return_inverse=True)
        floor = (group * len(levels)).expand(values.shape[1], -1).contiguous()
        keys = (floor + level.T).contiguous()
        ordered = keys.sort().values
        higher = torch.searchsorted(ordered, keys) - torch.searchsorted(ordered, floor)
        return torch.where(values.isnan(), values, higher.T + 1.0)


class Total(Operator):
    """The sum over the row's group."""

    name = "total"

    def applies(self, table: Table, column: Column) -> bool:
        return table.max_rows > 1

    def __call__(self, values: Tensor, document: Tensor, group: Tensor) -> Tensor:
        filled = peer_total(values.isfinite().double(), group) > 0
        sums = peer_total(values.nan_to_num(), group).round(decimals=9)
        return torch.where(filled, sums, torch.nan)


class SoFar(Operator):
    """Of columns that add up to another, the sum up to this one: a score at half-time."""

    name = "so_far"

    def applies(self, table: Table, column: Column) -> bool:
        return column in self._parts(table, column)[1:-1]

    def terms(self, table: Table, column: Column) -> Sequence[Column]:
        parts = self._parts(table, column)
        return parts[: parts.index(column) + 1]

    def __call__(self, values: Tensor, document: Tensor, group: Tensor) -> Tensor:
        return values.round(decimals=9)

    def _parts(self, table: Table, column: Column) -> list[Column]:
        return [c for c in table.columns if c.adds_to == column.adds_to] if column.adds_to else []


class Onward(SoFar):
    """The sum from this one on: the score of a second half."""

    name = "onward"

    def _parts(self, table: Table, column: Column) -> list[Column]:
        return super()._parts(table, column)[::-1]
