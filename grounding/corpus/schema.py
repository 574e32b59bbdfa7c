"""What the tables of a corpus hold, column by column."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Literal

ColumnKind = Literal["number", "string", "category", "date", "time"]


@dataclass(frozen=True)
class Column:
    """One column, and how its cells are read. docs/reference/data.md explains each field."""

    name: str
    kind: ColumnKind
    names_row: bool = False  # texts refer to a row by this cell
    part_of: str | None = None  # the longer column that holds this one: a surname in a full name
    refers_to: str | None = None  # `TABLE.COLUMN`: the cell points to a row of another table
    groups: bool = False  # rows that share this cell are ranked among themselves
    delta: bool = False  # the table has two rows, whose difference means something
    adds_to: str | None = None  # the column that is the sum of this one and its neighbours
    yes_no: bool = False  # a category whose values are read as "yes" and "no"
    blank_is_value: bool = False  # a category where an empty cell is one more value
    decimals: int = 0  # digits after the decimal mark
    decimal_mark: str = "."
    day_first: bool | None = None  # None where no date has shown the order
    separator: str | None = None  # splits a typed list, such as "a; b"
    unit: str | None = None  # of its numbers: "km", "%", "EUR"
    scale: float | None = None  # 1000 for a column in thousands; None where nothing is known


@dataclass(frozen=True)
class Table:
    """A table's columns, and the most rows that a document gave it."""

    name: str
    columns: tuple[Column, ...]
    max_rows: int

    @cached_property
    def named_rows(self) -> bool:
        """Whether a text has to name a row to say which one it means."""
        return self.max_rows > 1 and any(column.names_row for column in self.columns)


@dataclass(frozen=True)
class Schema:
    """All tables of a corpus."""

    tables: tuple[Table, ...]

    def to_dict(self) -> dict[str, Any]:
        """The schema as plain data."""
        return asdict(self)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Schema":
        """The inverse of `to_dict`."""
        return cls(
            tuple(
                Table(t["name"], tuple(Column(**c) for c in t["columns"]), t["max_rows"])
                for t in data["tables"]
            )
        )
