"""A text with its tables, and a corpus of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from grounding.corpus.glossary import NO_GLOSSARY, Glossary
from grounding.corpus.pointers import step

Row = Mapping[str, Any]
"""Cells as the user gave them, by column. `corpus.values` reads them by the schema."""

Tables = Mapping[str, Sequence[Row]]

Ignored = Mapping[str, Sequence[str]]
"""The columns that the user marked `ignore`, by table."""


class Origin(NamedTuple):
    """Where a row's cells lie in the data: at `before`, then the column's path, then `after`."""

    before: str
    columns: Mapping[str, str]  # the paths that are not just the column's name
    after: str = ""


@dataclass(frozen=True, slots=True)
class Document:
    """One tokenized text and its tables.

    `sentence_starts` rises strictly from 0, and is empty for an empty text. `text` and
    `offsets` (each token's characters in it) are there when the user gave raw text.
    `data` is the input as plain JSON values, less the text and id; `tables` is the part of it that
    rows and columns can hold, and `outside` has the pointers of the other parts, such as grids.
    Given `tables` alone, the data is `{"tables": tables}`.
    """

    id: str
    tokens: Sequence[str]
    sentence_starts: Sequence[int]
    tables: Tables
    text: str | None = None
    offsets: Sequence[tuple[int, int]] | None = None
    data: Any = field(default=None, compare=False, repr=False)
    origins: Mapping[str, Sequence[Origin]] = field(default_factory=dict, compare=False, repr=False)
    outside: Sequence[str] = field(default=(), compare=False, repr=False)
    language: str | None = field(default=None, compare=False, repr=False)  # that it was read in
    rivals: Sequence[str] = field(default=(), compare=False, repr=False)  # others' texts, by key
    glossary: Glossary = field(default=NO_GLOSSARY, compare=False, repr=False)

    def __post_init__(self) -> None:
        if self.data is None:
            object.__setattr__(self, "data", {"tables": self.tables})

    def with_data_of(self, other: "Document") -> "Document":
        """This text with the data and tables of another document."""
        return replace(
            self, tables=other.tables, data=other.data, origins=other.origins, outside=other.outside
        )

    def origin(self, table: str, position: int) -> Origin:
        """Where a row of `tables` lies in `data`."""
        if table in self.origins:
            return self.origins[table][position]
        return Origin(f"/tables{step(table)}/{position}", {})

    def pointer(self, table: str, position: int, column: str) -> str:
        """The JSON Pointer into `data` of a cell of `tables`."""
        before, columns, after = self.origin(table, position)
        return before + (columns.get(column) or step(column)) + after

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
    """Documents of one language. `schema` overrides what inference would find.

    `ignored` names the columns that were taken out of the documents.
    """

    documents: Sequence[Document]
    language: str = "en"
    name: str = "corpus"
    schema: Mapping[str, Any] = field(default_factory=dict)
    ignored: Ignored = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.documents)

    def __iter__(self) -> Iterator[Document]:
        return iter(self.documents)
