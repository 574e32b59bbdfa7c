"""Step 2: a corpus as text tokens, and as key and value data tokens."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, Self, TypeVar

import numpy as np
import torch
from torch import Tensor

from grounding.corpus.document import Document
from grounding.corpus.schema import Schema
from grounding.corpus.values import cell_reader, item_text

Item = TypeVar("Item", bound=Hashable)


class Numbering(dict[Item, int]):
    """Gives each new item the next number."""

    def __missing__(self, item: Item) -> int:
        self[item] = len(self)
        return len(self) - 1

    def of(self, items: Iterable[Item]) -> Tensor:
        """The number of each item."""
        return integers(map(self.__getitem__, items))


def integers(values: Iterable[int]) -> Tensor:
    """An int64 tensor, with no list in between."""
    return torch.from_numpy(np.fromiter(values, np.int64))


@dataclass(frozen=True)
class CorpusText:
    """All tokens of a corpus end to end, without case."""

    words: list[str]
    word: Tensor  # [token]
    sentence: Tensor  # [token]
    document: Tensor  # [sentence]
    document_bounds: Tensor  # [document + 1], in tokens

    @classmethod
    def of(cls, documents: Sequence[Document]) -> Self:
        """Number the words."""
        spellings, words = Numbering[str](), Numbering[str]()
        spelling = spellings.of(chain.from_iterable(d.tokens for d in documents))
        word = words.of(map(str.casefold, spellings))[spelling]
        lengths = integers(end - start for d in documents for start, end in d.sentences)
        return cls(
            list(words),
            word,
            torch.repeat_interleave(lengths),
            torch.repeat_interleave(integers(len(d.sentence_starts) for d in documents)),
            integers([0, *(len(d.tokens) for d in documents)]).cumsum(0),
        )


class DataField(NamedTuple):
    """One value of a cell. A list cell has several."""

    tag: str
    row: str
    value: str

    @property
    def data_tokens(self) -> tuple[str, str]:
        """The key token and the value token, as in figure 1 of the paper."""
        return f"k-{self.tag}", f"v-{self.tag}-{self.value.replace(' ', '_')}"


@dataclass(frozen=True)
class Data:
    """The fields of a corpus. An entry is one field of one document."""

    fields: list[DataField]
    tokens: list[str]
    key: Tensor  # [field]: a data token
    value: Tensor  # [field]: a data token
    field: Tensor  # [entry]
    document: Tensor  # [entry]

    @classmethod
    def of(cls, documents: Sequence[Document], schema: Schema, language: str) -> Self:
        """Read the cells. Columns that repeat another are deleted, as in section 3.2."""
        fields, tokens = Numbering[DataField](), Numbering[str]()
        own = [[fields[field] for field in found] for found in _fields(documents, schema, language)]
        key, value = tokens.of(chain.from_iterable(f.data_tokens for f in fields)).view(-1, 2).T
        owner = torch.repeat_interleave(integers(map(len, own)))
        field = integers(chain.from_iterable(own))
        return cls(list(fields), list(tokens), key, value, field, owner)

    def held(self) -> Tensor:
        """[2, n] (document, data token) pairs, with repeats."""
        token = torch.cat([self.key[self.field], self.value[self.field]])
        return torch.stack([self.document.repeat(2), token])


def _fields(
    documents: Iterable[Document], schema: Schema, language: str
) -> Iterator[list[DataField]]:
    columns = {
        table.name: {
            column.name: (f"{table.name}.{column.name}", cell_reader(column, language))
            for column in table.columns
            if not (column.part_of or column.refers_to)
        }
        for table in schema.tables
    }
    for document in documents:
        found = []
        for table, readers in columns.items():
            for position, row in enumerate(document.tables.get(table, ())):
                name = document.row_id(table, position)
                for column in filter(readers.__contains__, row):
                    tag, read = readers[column]
                    found += [DataField(tag, name, item_text(value)) for value in read(row[column])]
        yield found
