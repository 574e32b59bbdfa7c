"""What `mine` gives: an output line for each document, and the parallel corpus."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypedDict, cast

from grounding import ragged
from grounding.alignment import Place
from grounding.corpus.document import Corpus, Document
from grounding.corpus.schema import Schema
from grounding.metrics.selection import SelectionScore
from grounding.mining import belz_kow
from grounding.mining.fragments import Fragment, FragmentWriter, Link, cut
from grounding.mining.selection import Scores, Selected, SelectionRules
from grounding.mining.sweep import Trial
from grounding.mining.tokens import Data


class CellName(TypedDict):
    """A tag in a row."""

    tag: str
    row: str


class Clause(Place):
    """Words with the cells that they express."""

    cells: list[CellName]


class Sentence(Clause):
    """A sentence. Only a selected one has cells."""

    selected: bool
    score: float


class Mined(TypedDict):
    """One document's sentences and fragments."""

    id: str
    sentences: list[Sentence]
    fragments: list[Clause]


@dataclass(frozen=True)
class Mining:
    """A mined corpus. Iterating gives each document's `Mined`, in order."""

    corpus: Corpus
    schema: Schema
    scores: Scores
    selection: Selected
    rules: SelectionRules  # with the thresholds that were used
    trials: list[Trial]  # the sweep over the labels, if there was one
    score: SelectionScore | None  # on those labels

    def __len__(self) -> int:
        return len(self.corpus)

    def __iter__(self) -> Iterator[Mined]:
        for document, sentences, fragments in self._documents():
            clauses = [_clause(document, f.start, f.end, f.links) for f in fragments]
            yield Mined(id=document.id, sentences=sentences, fragments=clauses)

    def fragments(self) -> Iterator[dict[str, Any]]:
        """The fragments as the lines of a corpus, for `read_corpus` or a JSONL file."""
        writer = FragmentWriter(self.schema, self.corpus.language)
        for document, _, fragments in self._documents():
            yield from writer.lines(document, fragments)

    def associations(self, least: float = 10.0) -> Iterator[dict[str, Any]]:
        """The data tokens and words that co-occur with a G-squared of `least`, of either sign."""
        data = Data.of(self.corpus.documents, self.schema, self.corpus.language)
        yield from belz_kow.associations(self.scores.text, data, least)

    def _documents(self) -> Iterator[tuple[Document, list[Sentence], list[Fragment]]]:
        score = self.selection.score.double().round(decimals=3).tolist()
        judged = zip(self.selection.selected.tolist(), score, strict=True)
        for document, own in zip(self.corpus, self._links(), strict=True):
            sentences, fragments = [], []
            for (start, end), links, (selected, value) in zip(
                document.sentences, own, judged, strict=False
            ):
                sentence = _clause(document, start, end, links)
                sentences.append(cast(Sentence, {**sentence, "selected": selected, "score": value}))
                fragments += cut(document.tokens, start, end, links) if links else []
            yield document, sentences, fragments

    def _links(self) -> Iterator[list[list[Link]]]:
        """The links of each sentence of each document, counted within the document."""
        text, links, fields = self.scores.text, self.selection.links, self.scores.fields
        names = {f"{t.name}.{c.name}" for t in self.schema.tables for c in t.columns if c.names_row}
        sentence = text.sentence[links.start]
        offset = text.document_bounds[text.document[sentence]]
        columns = [c.numpy() for c in (links.start - offset, links.end - offset, links.field)]
        link_bounds = ragged.bounds(sentence, len(text.document)).tolist()

        def within(at: int) -> list[Link]:
            own = (column[link_bounds[at] : link_bounds[at + 1]].tolist() for column in columns)
            return [
                Link(start, end, fields[field], fields[field].tag in names)
                for start, end, field in zip(*own, strict=True)
            ]

        first = 0
        for document in self.corpus:
            yield [within(first + at) for at in range(len(document.sentence_starts))]
            first += len(document.sentence_starts)


def _clause(document: Document, start: int, end: int, links: Sequence[Link]) -> Clause:
    cells: Iterable[tuple[str, str]] = dict.fromkeys(link.field[:2] for link in links)
    place = document.locate(start, end)
    return cast(Clause, place | {"cells": [CellName(tag=tag, row=row) for tag, row in cells]})
