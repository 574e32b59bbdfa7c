"""Records that have no text yet: their names, and the facts that a document might repeat."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import chain, product
from typing import Self

import torch
from torch import Tensor

from grounding import ragged
from grounding.corpus.document import Document
from grounding.corpus.language import Language
from grounding.corpus.limits import listing
from grounding.corpus.readers.layout import find_column
from grounding.corpus.schema import Schema
from grounding.corpus.values import Value, cell_items, cell_reader, item_text
from grounding.errors import GroundingError
from grounding.mining.names import ASIDE, Opening
from grounding.mining.retrieval import Index
from grounding.mining.tokens import integers

_STEM = 6  # letters of a word that are compared, so that its ending may differ
_FIRST_WORDS, _NAME_WORDS = 4, 8  # where a name starts and how long it is, to find its column

SoughtValue = tuple[int, tuple[str, ...]]
"""A column's number, and the terms of one of its values."""


@dataclass(frozen=True)
class Record:
    """A record as pairing sees it."""

    names: list[str]
    name_facts: list[SoughtValue]
    facts: list[SoughtValue]  # from the other columns


def word_terms(token: str, language: Language) -> list[str]:
    """What a token of a text counts as: its value if it is a number, and its stems."""
    number = None if token.isalpha() else language.form(token).number
    value = [item_text(float(number.value))] if number else []
    return [*_value_terms(token, language), *value]


def _value_terms(value: Value, language: Language) -> tuple[str, ...]:
    if isinstance(value, date):
        return str(value.year), str(value.day)
    if isinstance(value, float):
        return (item_text(value),)
    pieces = (piece for piece in language.pieces(value) if piece not in language.stop_words)
    return tuple(piece[1:-1] if piece[0] == "<" else piece[:_STEM] for piece in pieces)


def _cells(record: Document) -> Iterator[tuple[str, str, object]]:
    for table, rows in record.tables.items():
        yield from ((table, column, cell) for row in rows for column, cell in row.items())


def describe(
    records: Sequence[Document], schema: Schema, name: str, language: Language
) -> list[Record]:
    """Each record's names, from the column `name`, and its other values, each once."""
    columns = [(table.name, column) for table in schema.tables for column in table.columns]
    readers = {
        (table, column.name): (number, cell_reader(column, language.code))
        for number, (table, column) in enumerate(columns)
        if not column.yes_no
    }
    described = []
    for record in records:
        names: list[str] = []
        facts: dict[tuple[str, ...], int] = {}
        for table, column, cell in _cells(record):
            if column == name:
                names += map(item_text, cell_items(cell))
            elif (table, column) in readers:
                number, read = readers[table, column]
                facts |= {_value_terms(value, language): number for value in read(cell)}
        asides = ASIDE.findall(" ".join(names))
        facts |= {_value_terms(aside, language): len(columns) for aside in asides}
        own = [(0, terms) for text in names if (terms := _value_terms(text, language))]
        described.append(Record(names, own, [(n, terms) for terms, n in facts.items() if terms]))
    return described


def name_column(
    records: Sequence[Document],
    openings: Sequence[Opening],
    language: Language,
    chosen: str | None,
) -> str:
    """The chosen column, else the one with the most values whose words begin a document."""
    values: dict[str, set[str]] = defaultdict(set)
    for record in records:
        for _, column, cell in _cells(record):
            values[column].update(item for item in cell_items(cell) if isinstance(item, str))
    if chosen is not None:
        if found := find_column(chosen, values):
            return found
        raise GroundingError(f"no column {chosen!r}; set name to one of {listing(values)}")
    keys = {c: {tuple(sorted(language.pieces(v))) for v in own} - {()} for c, own in values.items()}
    early = dict.fromkeys(chain(*keys.values()), 0)
    for opening, start in product(openings, range(_FIRST_WORDS)):
        for end in range(start + 1, start + _NAME_WORDS + 1):
            if (key := tuple(sorted(opening.words[start:end]))) in early:
                early[key] = max(early[key], _FIRST_WORDS - start)
    hits = Counter({column: sum(early[key] for key in own) for column, own in keys.items()})
    if not +hits:
        raise GroundingError(
            "no column of the records names the documents' subjects; "
            f"set name to one of {listing(values)}"
        )
    return hits.most_common(1)[0][0]


@dataclass(frozen=True)
class SoughtValues:
    """Each value of a record, looked for in each of its candidate documents."""

    candidate: Tensor
    column: Tensor
    found: Tensor
    chance: Tensor  # how often a document about something else holds the value

    @classmethod
    def compare(
        cls, records: Sequence[list[SoughtValue]], index: Index, record: Tensor, document: Tensor
    ) -> Self:
        """A value is found in a candidate (`record`, `document`) that has all its terms."""
        facts = [fact for own in records for fact in own]
        owner = torch.repeat_interleave(integers(map(len, records)))
        term_owner, term = index.look_up([terms for _, terms in facts])
        rarest = term[ragged.best(-index.frequency(term), term_owner, len(facts))]
        chance = (index.frequency(rarest) - 0.5).clamp(min=0.5) / index.size
        candidate, fact = ragged.members(owner, record)
        asked, at = ragged.members(term_owner, fact)
        missing = ~index.holds(document[candidate[asked]], term[at])
        found = ragged.total(missing.long(), asked, len(fact)) == 0
        return cls(candidate, integers(number for number, _ in facts)[fact], found, chance[fact])

    def log_ratio(self, trusted: Tensor) -> Tensor:
        """Each candidate's log likelihood ratio of being the record's own document.

        The `trusted` candidates show how often such a document holds a value of each column.
        """
        tried = trusted[self.candidate].float()
        repeated = tried * self.found
        overall = (repeated.sum() + 1) / (tried.sum() + 2)
        rate = (self.column.bincount(repeated) + 2 * overall) / (self.column.bincount(tried) + 2)
        own = rate.clamp(0.02, 0.95)[self.column].float()
        chance = torch.minimum(self.chance, own)
        ratio = torch.where(self.found, own / chance, (1 - own) / (1 - chance))
        return ragged.total(ratio.log(), self.candidate, len(trusted))
