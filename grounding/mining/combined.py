"""The default method: the aligner's posteriors, combined with G-squared over sentences.

The aligner's spans say which columns each sentence states. Those columns serve as the sentence's
data tokens, so G-squared finds the words that announce a column: `born`, `founded`, `outscored`.
Spans and such words are independent chances that the sentence states data.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import torch
from torch import Tensor

from grounding.alignment import Span
from grounding.corpus.document import Document
from grounding.corpus.encoded import Tag
from grounding.corpus.values import item_text
from grounding.mining.selection import Links, Scores
from grounding.mining.strengths import Cooccurrence
from grounding.mining.tokens import Field, Numbering, Text

if TYPE_CHECKING:
    from grounding.grounder import Grounder

FAINT = 0.05
"""Spans less probable than this are not asked for."""

_REPEATED = 0.5  # a name or a category that the text has given already
_INSIDE_A_NAME = 0.5  # `Canadian` in `Royal Canadian Air Force`, for a repeated value
_OPENING_NAME = 0.6  # the first sentence introduces the subject, if nothing else
_WORD = 1.0
_CUE_G_SQUARED = 30.0
_CUE = 0.5


def score(text: Text, documents: Sequence[Document], grounder: "Grounder") -> Scores:
    """Score every sentence, and link the aligner's spans to their fields."""
    tags = {tag.name: tag for tag in grounder.encoder.inventory.tags}
    fields, columns = Numbering[Field](), Numbering[str]()
    records = []
    aligned = grounder.align_stream(documents, FAINT)
    for (document, alignment), offset in zip(aligned, text.document_bounds.tolist(), strict=False):
        spans = alignment["spans"]
        for span, weight in zip(spans, _weights(document, spans, tags), strict=True):
            field = _field(span, tags[span["tag"]], document, grounder)
            place = offset + span["start"], offset + span["end"]
            records.append((*place, fields[field], columns[field.tag], span["probability"], weight))
    table = torch.tensor(records, dtype=torch.float64).reshape(-1, 6).T
    (start, end, field_id, column), (probability, worth) = table[:4].long(), table[4:].float()
    sentence, sentences = text.sentence[start], len(text.document)
    evidence = probability * worth
    stated = torch.stack([sentence, column])[:, evidence > 0.5]
    silent = torch.ones(sentences).scatter_reduce(0, sentence, 1 - evidence, "prod")
    total = 1 - silent * (1 - _CUE * _cues(text, stated))
    return Scores(text, list(fields), total, total, Links(start, end, field_id, probability))


def _field(span: Span, tag: Tag, document: Document, grounder: "Grounder") -> Field:
    """The field of a span. A part of a name counts as the name, and a rank as its column."""
    table = grounder.schema.tables[tag.table].name
    column = grounder.encoder.tagset.columns[grounder.encoder.tagset.index[tag.name]]
    if column.part_of or not tag.stated:
        return Field(f"{table}.{column.part_of or column.name}", span["row"], "")
    if tag.operator == "delta":  # one fact, from whichever side it is told
        return Field(tag.name, document.row_id(table, 0), "")
    return Field(tag.name, span["row"], item_text(span["value"]))


def _weights(document: Document, spans: Sequence[Span], tags: dict[str, Tag]) -> Iterator[float]:
    """How far each span, if it is right, shows that its sentence is about the data."""
    opening_end = document.sentences[0][1] if spans else 0
    free = set(range(len(document.tokens))).difference(
        document.sentence_starts, *(range(span["start"], span["end"]) for span in spans)
    )
    given = set()
    for span in spans:
        tag, value = tags[span["tag"]], (span["row"], str(span["value"]))
        if span["kind"] == "number":
            yield 1.0
        elif span["kind"] == "word":
            yield _WORD
        elif tag.names_row or tag.redundant:
            yield _OPENING_NAME * (span["start"] < opening_end)
        elif value not in given:
            given.add(value)
            yield 1.0
        else:
            beside = free & {span["start"] - 1, span["end"]}
            inside = any(document.tokens[at][:1].isupper() for at in beside)
            yield _REPEATED * (_INSIDE_A_NAME if inside else 1)


def _cues(text: Text, stated: Tensor) -> Tensor:
    """For each sentence, the most that one of its words adds to the chance of some column."""
    sentences = len(text.document)
    counts = Cooccurrence(stated, text.sentence, text.word, sentences)
    cue = torch.zeros(len(text.words))
    for block in counts.blocks():
        column, word = block.matrix.indices()
        having, stating = counts.with_word[word], counts.with_data[column]
        elsewhere = (stating - block.both) / (sentences - having + 1)
        added = (block.both / (having + 1) - elsewhere) / (1 - elsewhere)
        cue.scatter_reduce_(0, word, added * (block.matrix.values() > _CUE_G_SQUARED), "amax")
    return torch.zeros(sentences).scatter_reduce(0, text.sentence, cue[text.word], "amax")
