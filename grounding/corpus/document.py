"""A text with its tables, and a corpus of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

Row = Mapping[str, Any]
"""Cells as the user gave them, by column. `corpus.values` reads them by the schema."""

Tables = Mapping[str, Sequence[Row]]


@dataclass(frozen=True, slots=True)
class Document:
    """One tokenized text and its tables.

    `sentence_starts` rises strictly from 0, and is empty for an empty text. `text` and
    `offsets` (each token's characters in it) are there when the user gave raw text.
    """

    id: str
    tokens: Sequence[str]
    sentence_starts: Sequence[int]
    tables: Tables
    text: str | None = None
    offsets: Sequence[tuple[int, int]] | None = None

    @property
    def sentences(self) -> list[tuple[int, int]]:
        """Each sentence's first token, and the token after its last."""
        bounds = [*self.sentence_starts, len(self.tokens)]
        return list(zip(bounds, bounds[1:], strict=False))

    def row_id(self, table: str, position: int) -> str:
        """A row's `_id`, else its position."""
        given = self.tables[table][position].get("_id")
        return str(position if given is None else given)

    def locate(self, start: int, end: int) -> dict[str, Any]:
        """The fields that place a run of tokens in any output."""
        if self.text is None or self.offsets is None:
            return {"start": start, "end": end, "text": " ".join(self.tokens[start:end])}
        first, last = self.offsets[start][0], self.offsets[end - 1][1]
        text = self.text[first:last]
        return {"start": start, "end": end, "text": text, "char_start": first, "char_end": last}


@dataclass(frozen=True)
class Corpus:
    """Documents of one language. `schema` overrides what inference would find."""

    documents: Sequence[Document]
    language: str = "en"
    name: str = "corpus"
    schema: Mapping[str, Any] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.documents)

    def __iter__(self) -> Iterator[Document]:
        return iter(self.documents)
