"""The default method: the chance that a sentence states a fact, from the aligner's posteriors.

Each span is an independent chance: that it is right, and that it states its fact and does not
merely refer to it. A number or a name can be checked against its cell, but a word cannot, so
G-squared weighs it: `born`, which goes with one column all through the corpus, outweighs `huge`.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Protocol, get_args

import torch
from torch import Tensor

from grounding import ragged
from grounding.alignment import Alignment, Span
from grounding.association import SIGNIFICANT
from grounding.corpus.document import Document
from grounding.corpus.schema import Column, Schema, Table
from grounding.corpus.values import item_text
from grounding.mining.selection import FieldLinks, Scores
from grounding.mining.strengths import Cooccurrence
from grounding.mining.tokens import CorpusText, DataField, Numbering
from grounding.readings import ClaimKind

_KINDS = get_args(ClaimKind)
_FAINT = 0.05  # spans less probable than this are not asked for
_PLAUSIBLE = 0.25  # the posterior from which a span's column is a data token of its sentence
_NEUTRAL = 0.04  # the G-squared, for each sentence of the corpus, that leaves a word's odds alone
_MOST = 4.0  # the ratio to that strength, either way, beyond which the odds change no more


class Aligning(Protocol):
    """What mining asks of a model."""

    @property
    def schema(self) -> Schema:
        """The columns that it knows."""

    def align_stream(
        self, documents: Iterable[Document], threshold: float | None, *, known_only: bool
    ) -> Iterator[tuple[Document, Alignment]]:
        """Each document with its spans."""


def score(text: CorpusText, documents: Sequence[Document], model: Aligning) -> Scores:
    """Score every sentence, and link the aligner's spans to their fields."""
    columns = {f"{t.name}.{c.name}": (t, c) for t in model.schema.tables for c in t.columns}
    fields, found = Numbering[DataField](), []
    aligned = model.align_stream(documents, _FAINT, known_only=True)
    for (document, alignment), offset in zip(aligned, text.document_bounds.tolist(), strict=False):
        for span, field, states in _statements(document, alignment["spans"], columns):
            place, kind = (offset + span["start"], offset + span["end"]), _KINDS.index(span["kind"])
            found.append((*place, fields[field], kind, span["probability"], states))
    table = torch.tensor(found, dtype=torch.float64).reshape(-1, 6).T.contiguous()
    (start, end, field_id, kinds), (right, stating) = table[:4].long(), table[4:].float()
    links, word = FieldLinks(start, end, field_id, right), kinds == _KINDS.index("word")
    chance = stating * torch.where(word, _supported(text, links, list(fields)), right)
    # Where numbers outnumber other values, those mostly say whose the numbers are, and when.
    number = kinds == _KINDS.index("number")
    other = ~number & ~word
    chance[other] *= (chance[other].sum() / chance[number].sum()).nan_to_num(1).clamp(max=1)

    sentence, sentences = text.sentence[start], len(text.document)
    total = 1 - torch.ones(sentences).scatter_reduce(0, sentence, 1 - chance, "prod")
    # If a sentence states data at all, it states the cell of its best span.
    best = ragged.best(chance, sentence, sentences)[sentence] == torch.arange(len(sentence))
    links = replace(links, score=right.maximum(total[sentence] * best))
    return Scores(text, list(fields), total, total, links)


def _statements(
    document: Document, spans: Sequence[Span], columns: dict[str, tuple[Table, Column]]
) -> Iterator[tuple[Span, DataField, float]]:
    """Each span with its field, and the chance that it states its fact if it is right.

    In the k-th sentence to give a value, that is 2 in k + 1. It is half of that for a part of the
    value, or for `Canadian` in `Royal Canadian Air Force`. A name says whose the facts are, and is
    one itself only where it introduces the text's sole subject.
    """
    free = set(range(len(document.tokens))).difference(
        document.sentence_starts, *(range(span["start"], span["end"]) for span in spans)
    )
    given: dict[tuple[str, str], set[int]] = defaultdict(set)
    for span in spans:
        table, column = columns.get(span["tag"]) or columns[span["tag"].rpartition(".")[0]]
        field = _field(span, table, column, document)
        if span["kind"] in ("number", "word"):
            yield span, field, 1.0
            continue
        sentence = bisect_right(document.sentence_starts, span["start"])
        is_name = column.names_row or column.part_of or column.refers_to
        if is_name and (table.named_rows or sentence > 1):
            yield span, field, 0.0
            continue
        (sentences := given[field.row, field.value]).add(sentence)
        whole = span["kind"] != "string" or span["text"].casefold() == field.value.casefold()
        beside = (document.tokens[at] for at in free & {span["start"] - 1, span["end"]})
        exact = whole and not any(token[:1].isupper() for token in beside)
        yield span, field, (1 + exact) / (len(sentences) + 1)


def _field(span: Span, table: Table, column: Column, document: Document) -> DataField:
    """The field of a span. A part of a name counts as the name, and a rank as its column."""
    name = f"{table.name}.{column.part_of or column.name}"
    if span["tag"] == f"{name}.delta":  # one fact, from whichever side it is told
        return DataField(span["tag"], document.row_id(table.name, 0), "")
    if column.part_of or (span["tag"] != name and span["kind"] == "word"):
        return DataField(name, span["row"], "")
    return DataField(span["tag"], span["row"], item_text(span["value"]))


def _supported(text: CorpusText, links: FieldLinks, fields: list[DataField]) -> Tensor:
    """The spans' posteriors, with the odds scaled by each one's G-squared with its column."""
    sentences = len(text.document)
    column = Numbering[str]().of(field.tag for field in fields)[links.field]
    held = torch.stack([text.sentence[links.start], column])[:, links.score > _PLAUSIBLE]
    counts = Cooccurrence(held, text.sentence, text.word, sentences)
    strength = counts.between(column, text.word[links.start]).float()
    ratio = (strength / max(SIGNIFICANT, _NEUTRAL * sentences)).clamp(1 / _MOST, _MOST)
    return (links.score.logit() + 2 * ratio.log()).sigmoid()
