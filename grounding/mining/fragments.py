"""Step 5: clauses with the cells that they express, and the corpus that they make.

Clauses are cut at punctuation, so no parser is needed. Neighbours that both express cells stay
together unless the second turns to a row of its own, which keeps a subject with its verb.
"""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from grounding.corpus.document import Document
from grounding.corpus.schema import Column, Schema
from grounding.corpus.values import cell_reader, item_text
from grounding.mining.tokens import DataField

_HARD = frozenset(";；|")
_BREAKS = _HARD | {",", ":", "--", "—", "–", "，", "、", "：", "،"}
_BRIDGE = 3  # tokens without a cell that may lie between two clauses of one fragment


class Link(NamedTuple):
    """Tokens of one document, and the field that they express."""

    start: int
    end: int
    field: DataField
    is_name: bool


@dataclass
class Fragment:
    """A run of tokens and its links."""

    start: int
    end: int
    links: list[Link] = field(default_factory=list)

    @property
    def states_data(self) -> bool:
        """Whether it does more than name a row."""
        return not all(link.is_name for link in self.links)

    @property
    def is_bare(self) -> bool:
        """Whether it is one value and no more, but for a last mark."""
        return self.links[0].start == self.start and self.links[0].end >= self.end - 1


def cut(tokens: Sequence[str], start: int, end: int, links: Sequence[Link]) -> list[Fragment]:
    """The fragments of the sentence `start:end`, whose `links` are in order."""
    breaks = list(_breaks(tokens, start, end, links))
    clauses = [Fragment(a + 1, b) for a, b in pairwise([start - 1, *breaks, end])]
    for link in links:
        clauses[bisect_right(breaks, link.start)].links.append(link)
    fragments: list[Fragment] = []
    for before, clause in pairwise([Fragment(start, start), *clauses]):
        if not clause.links:
            continue
        if clause.is_bare and not before.links and tokens[before.end] not in _HARD:
            clause.start = before.start  # an apposition: `the parent company, Capistrano Films`
        if fragments and _continues(fragments[-1], clause, tokens):
            fragments[-1].end = clause.end
            fragments[-1].links += clause.links
        else:
            fragments.append(clause)
    return [fragment for fragment in fragments if fragment.states_data]


def _breaks(tokens: Sequence[str], start: int, end: int, links: Sequence[Link]) -> Iterator[int]:
    """The marks between clauses: outside brackets and links, and not between two numbers."""
    linked = {at for first, last in {link[:2] for link in links} for at in range(first, last)}
    depth = 0
    for at in range(start, end):
        token = tokens[at]
        category = unicodedata.category(token) if len(token) == 1 else ""
        depth = max(0, depth + (category == "Ps" and token not in "„‚") - (category == "Pe"))
        if token in _BREAKS and not depth and at not in linked and start < at < end - 1:
            in_figure = token in "–:" and tokens[at - 1].isdigit() and tokens[at + 1].isdigit()
            if not in_figure:
                yield at


def _continues(fragment: Fragment, clause: Fragment, tokens: Sequence[str]) -> bool:
    if clause.start - fragment.end > _BRIDGE + 2:
        return False
    if not _HARD.isdisjoint(tokens[fragment.end : clause.start]):
        return False
    new_subject = clause.links[0].is_name and clause.states_data
    return not (new_subject and fragment.states_data)


class FragmentWriter:
    """Turns fragments into the lines of a corpus whose tables hold just what each expresses."""

    def __init__(self, schema: Schema, language: str) -> None:
        self.language = language
        self.columns = {f"{t.name}.{c.name}": (t.name, c) for t in schema.tables for c in t.columns}
        self.names = {
            t.name: [c.name for c in t.columns if c.names_row and not c.part_of]
            for t in schema.tables
        }

    def lines(self, document: Document, fragments: Sequence[Fragment]) -> Iterator[dict[str, Any]]:
        """A line for each fragment of the document."""
        rows = {
            table: {document.row_id(table, at): row for at, row in enumerate(own)}
            for table, own in document.tables.items()
        }
        for fragment in fragments:
            line: dict[str, Any] = {"id": f"{document.id}:{fragment.start}-{fragment.end}"}
            if document.text is None:
                line["tokens"] = list(document.tokens[fragment.start : fragment.end])
                line["sentence_starts"] = [0]
            else:
                line["text"] = document.locate(fragment.start, fragment.end)["text"]
            yield line | {"tables": self._tables(rows, [link.field for link in fragment.links])}

    def _tables(self, rows: dict[str, Any], fields: list[DataField]) -> dict[str, list[dict]]:
        values: dict[tuple[str, str], set[str]] = {}
        for tag, row, value in fields:
            values.setdefault((tag, row), set()).add(value)
        kept: dict[str, dict[str, dict]] = {}
        for (tag, row), expressed in values.items():
            derived = tag not in self.columns  # an operator reads its column in every row
            table, column = self.columns[tag.rpartition(".")[0] if derived else tag]
            for name in rows[table] if derived else [row]:
                source = rows[table][name]
                own = {"_id": name} | {c: source[c] for c in self.names[table] if c in source}
                own = kept.setdefault(table, {}).setdefault(name, own)
                own[column.name] = self._items(source.get(column.name), column, expressed)
        return {table: list(own.values()) for table, own in kept.items()}

    def _items(self, cell: Any, column: Column, expressed: set[str]) -> Any:
        """Of a list, the entries that were expressed."""
        if not isinstance(cell, list):
            return cell
        read = cell_reader(column, self.language)
        return [item for item in cell if expressed & set(map(item_text, read(item)))] or cell
