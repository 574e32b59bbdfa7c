"""Operators derive a new value for each row from a numeric column."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Protocol

import torch
from torch import Tensor

from grounding import ragged
from grounding.corpus.schema import Column, Table


class Operand(Protocol):
    """A cell that a result rests on, in words."""

    @property
    def row(self) -> str: ...
    @property
    def column(self) -> str: ...
    @property
    def text(self) -> str: ...  # as the data has it
    @property
    def value(self) -> float: ...


class Operator(ABC):
    """Gives the tag `TABLE.COLUMN.name` to each numeric column that it applies to."""

    name: str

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

    def peers(self, table: Sequence[int], group: Sequence[int]) -> Sequence[int]:
        """The other rows that a result rests on, given those of its table and of its group."""
        return group

    def query(self, cells: Sequence[Operand]) -> str:
        """How a result follows from its cells. Those of its own row come first."""
        return f"{self.name} of {cells[0].column} for {cells[0].row}"

    def reason(self, cells: Sequence[Operand], result: str) -> str:
        """A sentence that gives a result."""
        return f"The {self.query(cells)} is {result}."


def subject(row: str, column: str) -> str:
    """What goes before a header: `Moss Barn's` price, but `For Moss Barn,` rooms or opened."""
    if column.lower().endswith(("s", "ed")):
        return f"For {row},"
    return row + ("'" if row.endswith("s") else "'s")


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

    def peers(self, table: Sequence[int], group: Sequence[int]) -> Sequence[int]:
        return table

    def query(self, cells: Sequence[Operand]) -> str:
        return " minus ".join(f"{cell.column} of {cell.row}" for cell in cells)

    def reason(self, cells: Sequence[Operand], result: str) -> str:
        own, other = cells
        gap = f"against {other.text} for {other.row}: a difference of {result.removeprefix('-')}"
        return f"{subject(own.row, own.column)} {own.column} is {own.text}, {gap}."


class Rank(Operator):
    """One more than the number of rows in the group with a higher value."""

    name = "rank"
    stated = False

    def applies(self, table: Table, column: Column) -> bool:
        return table.named_rows and table.max_rows > 2

    def __call__(self, values: Tensor, document: Tensor, group: Tensor) -> Tensor:
        levels, level = values.nan_to_num(-torch.inf).neg().unique(return_inverse=True)
        ordered, order = (group * len(levels) + level.T).contiguous().sort()
        differs = ordered != ordered.roll(1, 1)
        first_tied = (torch.arange(len(group), device=group.device) * differs).cummax(1).values
        sizes = group.bincount()
        higher = first_tied.scatter(1, order, first_tied) - (sizes.cumsum(0) - sizes)[group]
        return torch.where(values.isnan(), values, higher.T + 1.0)

    def query(self, cells: Sequence[Operand]) -> str:
        return f"rank of {cells[0].row} by {cells[0].column} among {len(cells)} rows"

    def reason(self, cells: Sequence[Operand], result: str) -> str:
        own, top = cells[0], max(cells, key=lambda cell: cell.value)
        ahead = "" if top is own else f"; {top.row} has {top.text}"
        place = f"which ranks {result} of {len(cells)}"
        return f"{subject(own.row, own.column)} {own.column} is {own.text}, {place}{ahead}."


class Total(Operator):
    """The sum over the row's group."""

    name = "total"

    def applies(self, table: Table, column: Column) -> bool:
        return table.max_rows > 1

    def __call__(self, values: Tensor, document: Tensor, group: Tensor) -> Tensor:
        filled = peer_total(values.isfinite().double(), group) > 0
        sums = peer_total(values.nan_to_num(), group).round(decimals=9)
        return torch.where(filled, sums, torch.nan)

    def query(self, cells: Sequence[Operand]) -> str:
        return f"sum of {cells[0].column} over {len(cells)} rows"


class Subtotal(Operator):
    """The sum over a run of the columns that add up to another.

    The run takes `before` columns before the tag's own and `after` after it; None takes them all.
    """

    def __init__(self, name: str, before: int | None = 0, after: int | None = 0) -> None:
        self.name, self.before, self.after = name, before, after

    def applies(self, table: Table, column: Column) -> bool:
        return 1 < len(self.terms(table, column)) < len(_parts(table, column))

    def terms(self, table: Table, column: Column) -> Sequence[Column]:
        parts = _parts(table, column)
        at = parts.index(column)
        first = 0 if self.before is None else at - self.before
        end = len(parts) if self.after is None else at + self.after + 1
        return parts[first:end] if first >= 0 and end <= len(parts) else []

    def __call__(self, values: Tensor, document: Tensor, group: Tensor) -> Tensor:
        return values.round(decimals=9)

    def peers(self, table: Sequence[int], group: Sequence[int]) -> Sequence[int]:
        return ()

    def query(self, cells: Sequence[Operand]) -> str:
        return f"{' + '.join(cell.column for cell in cells)} of {cells[0].row}"

    def reason(self, cells: Sequence[Operand], result: str) -> str:
        return f"{self.query(cells)} is {' + '.join(cell.text for cell in cells)} = {result}."


class SoFar(Subtotal):
    """The sum from the first column up to this one."""

    def __init__(self) -> None:
        super().__init__("so_far", before=None)


class Onward(Subtotal):
    """The sum from this column on."""

    def __init__(self) -> None:
        super().__init__("onward", after=None)


def _parts(table: Table, column: Column) -> list[Column]:
    return [c for c in table.columns if c.adds_to == column.adds_to] if column.adds_to else [column]
