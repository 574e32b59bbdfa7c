"""A table found in the data, whose cells keep their place in it."""

from dataclasses import dataclass, field
from typing import Any

Path = tuple[str, ...]
"""Headers or keys, outermost first."""


@dataclass
class Field:
    """A column. A row may have no entry in it, or several."""

    headers: Path
    section: bool = False  # its entries stand above their rows, or are their keys
    rows: list[int] = field(default_factory=list)
    pointers: list[str] = field(default_factory=list)
    cells: list[Any] = field(default_factory=list)


@dataclass
class Frame:
    """Rows and columns. The values that lie in no array form a frame of one row, the record."""

    path: Path
    rows: int = 0
    printed: bool = False  # a grid, laid out for people to read
    titles: list[str] = field(default_factory=list)  # the text around it
    fields: dict[object, Field] = field(default_factory=dict)

    def add(
        self,
        headers: Path,
        row: int,
        pointer: str,
        cell: Any,
        key: object = None,
        section: bool = False,
    ) -> None:
        """Put a cell in the column with these headers, or in that of `key` if they may repeat."""
        key = headers if key is None else key
        if (own := self.fields.get(key)) is None:
            own = self.fields[key] = Field(headers, section)
        own.rows.append(row)
        own.pointers.append(pointer)
        own.cells.append(cell)

    def new_row(self) -> int:
        """Count one more row, and give its position."""
        self.rows += 1
        return self.rows - 1
