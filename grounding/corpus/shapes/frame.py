"""A table found in the data, whose cells keep their place in it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from grounding.corpus.shapes.keys import NAME_KEYS, identifies, words
from grounding.values import Reader

Path = tuple[str, ...]
"""Headers or keys, outermost first."""

Placed = tuple[str, Any]
"""A value after its pointer."""

KEY = "key"
"""The column of a frame whose rows are the keys of an object, or an index."""

_SAMPLE = 20  # cells that show whether a column holds names
_LONGEST_NAME = 60


@dataclass
class Field:
    """A column. A row may have no entry in it, or several. An empty cell is None or a string."""

    headers: Path
    section: bool = False  # its entries stand above their rows, or are their keys
    borrowed: bool = False  # from the row around this one, or from one that it refers to
    rows: list[int] = field(default_factory=list)
    pointers: list[str] = field(default_factory=list)
    cells: list[Any] = field(default_factory=list)
    units: dict[int, str] = field(default_factory=dict)  # by row: as the data words it elsewhere
    aliases: frozenset[str] = frozenset()  # its other names, such as the code behind a label

    def add(self, row: int, pointer: str, cell: Any) -> None:
        """Put a cell in the column."""
        self.rows.append(row)
        self.pointers.append(pointer)
        self.cells.append(cell)

    def extend(self, rows: Iterable[int], pointers: list[str], cells: list[Any]) -> None:
        """Put many cells in the column."""
        self.rows += rows
        self.pointers += pointers
        self.cells += cells


@dataclass
class Frame:
    """Rows and columns. The values that lie in no table form a frame of one row, the record."""

    path: Path
    rows: int = 0
    printed: bool = False  # a grid, laid out for people to read
    titles: list[str] = field(default_factory=list)  # the text around it
    fields: dict[object, Field] = field(default_factory=dict)

    def column(
        self, headers: Path, key: object = None, section: bool = False, borrowed: bool = False
    ) -> Field:
        """The column with these headers, or that of `key` if they may repeat."""
        key = headers if key is None else key
        if (own := self.fields.get(key)) is None:
            own = self.fields[key] = Field(headers, section, borrowed)
        return own

    def new_row(self) -> int:
        """Count one more row, and give its position."""
        self.rows += 1
        return self.rows - 1

    @property
    def labels(self) -> Field | None:
        """The column whose cells stand to their rows as headers do to columns."""
        if self.printed:
            return next((own for own in self.fields.values() if not own.section), None)
        return self.fields.get(KEY)

    def names(self, reader: Reader) -> Field | None:
        """The column of words that tells the rows apart best. Names beat codes and sentences."""

        def merit(own: Field) -> tuple[float, bool, float]:
            texts = {cell for cell in own.cells if isinstance(cell, str)}
            sample = [cell for cell in own.cells[:_SAMPLE] if isinstance(cell, str)]
            worded = [text for text in sample if isinstance(reader.cell(text), str)]
            if own.section or own.borrowed or 2 * len(worded) <= len(sample):
                return 0, False, 0
            called = not NAME_KEYS.isdisjoint(words("".join(own.headers[-1:])))
            coded = identifies(own.headers) or all(any(map(str.isdigit, t)) for t in worded)
            unfit = coded and not called or max(map(len, worded)) > _LONGEST_NAME
            capitals = sum(text.istitle() + text[:1].isupper() for text in worded) / len(worded)
            return len(texts) / (1 + unfit) / max(len(own.cells) / self.rows, 1), called, capitals

        merits = [(merit(own), own) for own in self.fields.values()]
        best = max(merits, key=lambda one: one[0], default=None)
        return best[1] if best and best[0][0] else None
