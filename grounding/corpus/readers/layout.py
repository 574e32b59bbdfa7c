"""What the user says about a source: where it keeps what, and how its files are written."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from grounding.corpus.tables import DEFAULT_TABLE
from grounding.corpus.values import item_text


@dataclass(frozen=True)
class Layout:
    """docs/reference/data.md explains each field."""

    text: str | None = None
    id: str | None = None
    table: str = DEFAULT_TABLE
    sheet: str | None = None
    separator: str | None = None
    encoding: str | None = None
    language: str = "en"

    @property
    def text_columns(self) -> tuple[str, ...]:
        """What the column of the texts may be called."""
        return (self.text,) if self.text else ("tokens", "text")


PLAIN = Layout()


def plain_name(name: Any) -> str:
    """A column's name without the case and spacing that people do not notice."""
    return " ".join(item_text(name).split()).casefold()


def find_column(name: str, columns: Collection[str]) -> str | None:
    """The column that the user means by `name`."""
    alike = (column for column in columns if plain_name(column) == plain_name(name))
    return name if name in columns else next(alike, None)
