"""The default method: the aligner's posteriors, combined with signed G-squared over sentences.

Each span is an independent chance that its sentence states data: its posterior, times what its
kind of span is worth. G-squared then finds the words that go with such sentences (`born`) or
against them (`will`), and these shift the log odds of the sentences that are in doubt.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

import torch
from torch import Tensor

from grounding import ragged
from grounding.alignment import Span
from grounding.association import g_squared
from grounding.corpus.document import Document
from grounding.corpus.encoded import Tag
from grounding.corpus.values import item_text
from grounding.grounder import Grounder
from grounding.mining.selection import Links, Scores
from grounding.mining.strengths import Incidence
from grounding.mining.tokens import Field, Numbering, Text


class Role(IntEnum):
    """What a span does in its text."""

    NUMBER = 0
    WORD = 1
    VALUE = 2  # a string or a category, given for the first time
    REPEATED = 3
    INSIDE_A_NAME = 4  # repeated, as `Canadian` in `Royal Canadian Air Force`
    OPENING_NAME = 5  # a row's name in the first sentence, which introduces the subject
    NAME = 6


_WORTH = (1.0, 1.0, 1.0, 0.6, 0.3, 0.7, 0.1)  # by role
_FAINT = 0.05  # spans less probable than this are not asked for
_NUMERIC, _BESIDE_NUMBERS = 0.8, 0.2  # see `_worth`
_SIGNIFICANT = 15.0
_CONTEXT = 0.5


@dataclass(frozen=True)
class _Spans:
    links: Links
    role: Tensor
    fields: list[Field]


def score(text: Text, documents: Sequence[Document], grounder: Grounder) -> Scores:
    """Score every sentence, and link the aligner's spans to their fields."""
    spans = _align(text, documents, grounder)
    sentence = text.sentence[spans.links.start]
    evidence, sentences = spans.links.score * _worth(spans), len(text.document)
    stated = 1 - torch.ones(sentences).scatter_reduce(0, sentence, 1 - evidence, "prod")
    total = (stated.logit() + _CONTEXT * _context(text, spans, stated > 0.5)).sigmoid()
    # If a sentence states data at all, it states the cell of its best span.
    best = ragged.best(evidence, sentence, sentences)[sentence] == torch.arange(len(sentence))
    links = replace(spans.links, score=spans.links.score.maximum(total[sentence] * best))
    return Scores(text, spans.fields, total, total, links)


def _align(text: Text, documents: Sequence[Document], grounder: Grounder) -> _Spans:
    tags = {tag.name: tag for tag in grounder.encoder.inventory.tags}
    fields, found = Numbering[Field](), []
    aligned = grounder.align_stream(documents, _FAINT)
    for (document, alignment), offset in zip(aligned, text.document_bounds.tolist(), strict=False):
        for span, role in _roles(document, alignment["spans"], tags):
            field = fields[_field(span, tags[span["tag"]], document, grounder)]
            place = offset + span["start"], offset + span["end"]
            found.append((*place, field, role, span["probability"]))
    table = torch.tensor(found, dtype=torch.float64).reshape(-1, 5).T.contiguous()
    start, end, field_id, roles = table[:4].long()
    return _Spans(Links(start, end, field_id, table[4].float()), roles, list(fields))


def _field(span: Span, tag: Tag, document: Document, grounder: Grounder) -> Field:
    """The field of a span. A part of a name counts as the name, and a rank as its column."""
    table, tagset = grounder.schema.tables[tag.table].name, grounder.encoder.tagset
    column = tagset.columns[tagset.index[tag.name]]
    if column.part_of or not tag.stated:
        return Field(f"{table}.{column.part_of or column.name}", span["row"], "")
    if tag.operator == "delta":  # one fact, from whichever side it is told
        return Field(tag.name, document.row_id(table, 0), "")
    return Field(tag.name, span["row"], item_text(span["value"]))


def _roles(
    document: Document, spans: Sequence[Span], tags: dict[str, Tag]
) -> Iterator[tuple[Span, Role]]:
    opening_end = document.sentences[0][1] if spans else 0
    free = set(range(len(document.tokens))).difference(
        document.sentence_starts, *(range(span["start"], span["end"]) for span in spans)
    )
    given = set()
    for span in spans:
        tag, value = tags[span["tag"]], (span["row"], str(span["value"]))
        if span["kind"] in ("number", "word"):
            yield span, Role[span["kind"].upper()]
        elif tag.names_row or tag.redundant:
            yield span, Role.OPENING_NAME if span["start"] < opening_end else Role.NAME
        elif value not in given:
            given.add(value)
            yield span, Role.VALUE
        else:
            beside = free & {span["start"] - 1, span["end"]}
            inside = any(document.tokens[at][:1].isupper() for at in beside)
            yield span, Role.INSIDE_A_NAME if inside else Role.REPEATED


def _worth(spans: _Spans) -> Tensor:
    """How far each span, if it is right, shows that its sentence is about the data.

    Where nearly all stated values are numbers, the rest only say whose they are, and when.
    """
    worth = torch.tensor(_WORTH)
    uses = ragged.total(spans.links.score, spans.role, len(Role))
    if uses[Role.NUMBER] > _NUMERIC * (uses[Role.NUMBER] + uses[Role.VALUE]):
        worth[Role.VALUE :] *= _BESIDE_NUMBERS
    return worth[spans.role]


def _context(text: Text, spans: _Spans, states_data: Tensor) -> Tensor:
    """For each sentence, the log odds ratios of its words whose G-squared is significant."""
    values = spans.links.take((spans.role != Role.WORD) & (spans.links.score > 0.5))
    free = torch.ones_like(text.word, dtype=torch.bool)
    free[ragged.expand(values.start, values.end)[1]] = False
    held = Incidence.of(text.sentence[free], text.word[free])
    having = held.minor.bincount(minlength=len(text.words))
    both = held.minor[states_data[held.major]].bincount(minlength=len(text.words))
    size, stating = len(states_data), states_data.sum()
    ratio = (both + 1) / (having - both + 1) * (size - stating + 1) / (stating + 1)
    telling = ratio.log() * (g_squared(both, having, stating, size).abs() > _SIGNIFICANT)
    words = held.major.bincount(minlength=size).clamp(min=1)
    # The words of a sentence are far from independent, so their sum is damped.
    return ragged.total(telling[held.minor], held.major, size) / words.sqrt()
