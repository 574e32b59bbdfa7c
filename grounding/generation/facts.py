"""What a sentence about one row, its subject, can speak of.

From the subject, each table offers at most two rows. `TABLE` is the subject itself, the row that
it refers to, or a table's only row. `other TABLE` is the second row of such a pair.
"""

import difflib
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Literal

import torch
from torch import Tensor

from grounding import ragged
from grounding.corpus.document import Document, Row
from grounding.corpus.limits import listing
from grounding.corpus.schema import Column, Table
from grounding.corpus.values import Value
from grounding.encoded import Rows, Tag
from grounding.errors import GroundingError
from grounding.tags import Delta, Rank, TagSet
from grounding.tags.tagset import Cells

FactKind = Literal["number", "string", "category", "delta", "rank", "position"]

UNSEEN = -1.0
"""The code of a category that training never saw."""

MOST_ITEMS = 100
"""Of a list cell, no later item is said."""


class OverallRank(Rank):
    """The rank among all rows of the table, where `Rank` keeps to the row's group."""

    name = "overall_rank"

    def applies(self, table: Table, column: Column) -> bool:
        return super().applies(table, column) and any(other.groups for other in table.columns)

    def __call__(self, values: Tensor, document: Tensor, group: Tensor) -> Tensor:
        return super().__call__(values, document, document)


RANKS = (Rank.name, OverallRank.name)


@dataclass(frozen=True)
class SubjectFact:
    """A tag of one of the rows that a subject offers, such as `other team.PTS`."""

    name: str
    kind: FactKind
    tag: Tag
    other: bool


class SubjectFacts:
    """The facts of a schema: the run's tags, and the comparisons that wordings depend on."""

    def __init__(self, run: TagSet) -> None:
        added = [Delta(), Rank(), OverallRank()]
        operators = {operator.name: operator for operator in [*added, *run.operators]}
        self.tagset = TagSet(run.schema, list(operators.values()), run.categories, run.language)
        self.tables = run.schema.tables
        self.all = [SubjectFact(tag.name, _kind(tag), tag, False) for tag in self.tagset.tags]
        for number, table in enumerate(self.tables):
            if table.max_rows == 2:
                own = [fact for fact in self.all if fact.tag.table == number]
                self.all += [SubjectFact(f"other {f.name}", f.kind, f.tag, True) for f in own]
                place = Tag(f"{table.name}._position", "number", number, -1, "_position")
                self.all.append(SubjectFact(place.name, "position", place, False))
        self.index = {fact.name: number for number, fact in enumerate(self.all)}
        fields = [(f.tag.table, f.tag.slot, f.other, self.derived(f, "")) for f in self.all]
        self.table, self.slot, self.other, self.column = torch.tensor(fields).view(-1, 4).T

    def __len__(self) -> int:
        return len(self.all)

    def __getitem__(self, name: str) -> SubjectFact:
        return self.all[self.number(name)]

    def table_number(self, name: str) -> int:
        """The index of the table that a user names."""
        names = [table.name for table in self.tables]
        if name not in names:
            raise GroundingError(f"the run has no table {name!r}; there are {listing(names)}")
        return names.index(name)

    def number(self, name: str) -> int:
        """The index of the fact that a user names."""
        if name not in self.index:
            close = difflib.get_close_matches(name, self.index, 1)
            hint = f"did you mean {close[0]}?" if close else f"there are {listing(self.index)}"
            raise GroundingError(f"the run's tables hold no {name!r}; {hint}")
        return self.index[name]

    def derived(self, fact: SubjectFact, operator: str) -> int:
        """The fact that is `operator` (or none) on this one's column, on the own side, or -1."""
        column = f"{self.tables[fact.tag.table].name}.{fact.tag.column}"
        return self.index.get(f"{column}.{operator}" if operator else column, -1)


def _kind(tag: Tag) -> FactKind:
    if tag.operator == Delta.name:
        return "delta"
    return "rank" if tag.operator in RANKS else tag.kind


class FactValues:
    """The facts of some documents. Rows are numbered as in their `Encoded`."""

    def __init__(self, facts: SubjectFacts, documents: Sequence[Document]) -> None:
        self.facts, self.documents = facts, documents
        cells = facts.tagset.execute(documents)
        self.rows = rows = cells.rows
        self.offered = _offered(rows, facts.tables, len(documents))
        self._document, self._position = rows.document.tolist(), rows.position.tolist()
        self._values = torch.cat([rows.values, rows.position[:, None]], 1)
        self._items = (~self._values.isnan()).to(torch.int16)
        self._read_texts(cells)
        self._texts = cells.texts
        self._fingerprints: dict[int, list[str]] = {}

    def _read_texts(self, cells: Cells) -> None:
        """Count the items of category and list cells, and mark the categories that are new."""
        tags = self.facts.tagset.tags
        is_category = [tag.kind == "category" for tag in tags]
        for tag in compress(tags, is_category):
            self._items[self.rows.table == tag.table, tag.slot] = 0
        found = [
            (row, tags[tag].slot, item + 1)
            for texts in cells.texts
            for _, tag, row, item in texts
            if is_category[tag] or (item and tags[tag].kind == "string")
        ]
        row, slot, count = torch.tensor(found, dtype=torch.long).view(-1, 3).T
        at = row * self._items.shape[1] + slot
        self._items.view(-1).scatter_reduce_(0, at, count.clamp(max=MOST_ITEMS).short(), "amax")
        self._values[row, slot] = self._values[row, slot].nan_to_num(UNSEEN)

    def values(self, subjects: Tensor) -> Tensor:
        """[subject, fact]: a number, a category's code, 0 for a string, and NaN for nothing."""
        return self.gather(self._values, subjects, torch.nan)

    def items(self, subjects: Tensor) -> Tensor:
        """[subject, fact]: how many values there are to say. Only a list has more than one."""
        return self.gather(self._items, subjects, 0)

    @cached_property
    def namesakes(self) -> Tensor:
        """[row, slot]: whether both rows of a pair have this name, so that it names neither."""
        same = torch.zeros_like(self._items, dtype=torch.bool)
        for tag in (tag for tag in self.facts.tagset.tags if tag.names_row):
            other = self.offered[:, 1, tag.table].masked_fill(self.rows.table != tag.table, -1)
            row = (other > torch.arange(len(other))).nonzero()[:, 0]
            for pair in torch.stack([row, other[row]], 1).tolist():
                if self.cell(tag, pair[0]) == self.cell(tag, pair[1]):
                    same[pair, tag.slot] = True
        return same

    @cached_property
    def codes(self) -> Tensor:
        """[row, slot]: numbers that are equal where the cells are, strings included."""
        slots, ids = [tag.slot for tag in self.facts.tagset.tags], dict[Value, int]()
        found = [
            (row, slots[tag], ids.setdefault(value, len(ids)))
            for texts in self._texts
            for value, tag, row, item in texts
            if not item
        ]
        row, slot, code = torch.tensor(found, dtype=torch.long).view(-1, 3).T
        return self._values.index_put((row, slot), code.double())

    def leaders(self) -> Tensor:
        """[row, slot]: whether no row with the same link and categories has a higher number."""
        rows, kinds = self.rows, (t for t in self.facts.tagset.tags if t.kind == "category")
        keys = [rows.document, rows.table, rows.link]
        keys += [
            self._values[:, t.slot].nan_to_num(UNSEEN) * (rows.table == t.table) for t in kinds
        ]
        peers = torch.stack(keys).unique(dim=1, return_inverse=True)[1]
        values = self._values.nan_to_num(-torch.inf)
        index = peers[:, None].expand_as(values)
        top = torch.zeros_like(values).scatter_reduce(0, index, values, "amax", include_self=False)
        return self._values == top[peers]

    def gather(self, cells: Tensor, subjects: Tensor, nothing: float) -> Tensor:
        """[subject, fact] from [row, slot]."""
        row = ragged.pick(self.offered, subjects)[:, self.facts.other, self.facts.table]
        return cells[row, self.facts.slot].masked_fill(row < 0, nothing)

    def cell(self, tag: Tag, row: int) -> tuple[Value, ...]:
        """The values in one cell of the tag's column."""
        tagset, document = self.facts.tagset, self.documents[self._document[row]]
        return tagset.cell(document, tagset.index[tag.name], self._position[row])

    def is_count(self, tag: Tag, row: int) -> bool:
        """Whether a cell is a bare whole number, in a column whose numbers no unit could change."""
        table = self.facts.tables[tag.table]
        cell = self.documents[self._document[row]].tables[table.name][self._position[row]][
            tag.column
        ]
        column = table.columns[tag.slot]
        is_whole = type(cell) is int or (type(cell) is str and cell.isdecimal())
        return is_whole and column.unit in (None, "%") and column.scale in (None, 1)

    def written(
        self, tag: Tag, row: int, before: str, after: str, grouped: bool
    ) -> tuple[str, str, str] | None:
        """A numeric cell between words, as `TagSet.write` gives it."""
        tagset, document = self.facts.tagset, self.documents[self._document[row]]
        position = self._position[row]
        return tagset.write(document, tagset.index[tag.name], position, before, after, grouped)

    def row_id(self, table: int, row: int) -> str:
        """What outputs call a row."""
        document = self.documents[self._document[row]]
        return document.row_id(self.facts.tables[table].name, self._position[row])

    def fingerprints(self, table: int) -> list[str]:
        """For each document, a digest of one table that ignores ids and the order of rows."""
        if table not in self._fingerprints:
            own = self.facts.tables[table]
            empty = dict.fromkeys((column.name for column in own.columns), "None")
            self._fingerprints[table] = [
                _digest(d.tables.get(own.name, ()), empty) for d in self.documents
            ]
        return self._fingerprints[table]


def _offered(rows: Rows, tables: Sequence[Table], documents: int) -> Tensor:
    """[subject, own or other, table]: the row offered, or -1."""
    row = torch.arange(len(rows.table))
    before, after = ragged.ordinal(rows.document * len(tables) + rows.table)
    most = torch.tensor([table.max_rows for table in tables], dtype=torch.long)[rows.table]
    lone, linked = row[(before + after == 0) & (most == 1)], row[rows.link >= 0]
    shared = torch.full((documents, len(tables)), -1)
    shared[rows.document[lone], rows.table[lone]] = lone
    own = shared[rows.document]
    own[linked, rows.table[rows.link[linked]]] = rows.link[linked]
    own[row, rows.table] = row
    partner = torch.where((before + after == 1) & (most == 2), row + after - before, -1)
    return torch.stack([own, ragged.pick(partner, own)], 1)


def _digest(rows: Sequence[Row], empty: dict[str, str]) -> str:
    cells = (
        empty | {name: str(cell) for name, cell in row.items() if name in empty} for row in rows
    )
    lines = sorted("\t".join(own.values()) for own in cells)
    return hashlib.sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:12]
