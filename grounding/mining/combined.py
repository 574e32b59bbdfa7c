"""The default method: the aligner's posteriors, combined with signed G-squared over sentences.

Each span is an independent chance that its sentence states data: its posterior, times what its
kind of span is worth. A number or a name can be checked against its cell, but a word cannot, so
G-squared weighs it: `born`, which goes with one column all through the corpus, outweighs `huge`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

import torch
from torch import Tensor

from grounding import ragged
from grounding.alignment import Span
from grounding.association import SIGNIFICANT
from grounding.corpus.document import Document
from grounding.corpus.values import item_text
from grounding.encoded import Tag
from grounding.grounder import Grounder
from grounding.mining.selection import Links, Scores
from grounding.mining.strengths import Cooccurrence
from grounding.mining.tokens import Field, Numbering, Text


class Role(IntEnum):
    """What a span does in its text."""

    NUMBER = 0
    WORD = 1
    VALUE = 2  # a string or a category, given for the first time
    REPEATED = 3
    ALLUDED_TO = 4  # repeated loosely, or as `Canadian` in `Royal Canadian Air Force`
    OPENING_NAME = 5  # a row's name in the first sentence, which introduces the subject
    NAME = 6


_WORTH = (1.0, 1.0, 1.0, 0.6, 0.3, 0.7, 0.1)  # by role
_FAINT = 0.05  # spans less probable than this are not asked for
_NUMERIC, _BESIDE_NUMBERS = 0.8, 0.1  # see `_worth`
_PLAUSIBLE = 0.25  # the posterior from which a span's column is a data token of its sentence
_NEUTRAL = 0.02  # G-squared for each sentence of the corpus
_MOST, _POWER = 4.0, 2.0  # the odds change by the ratio to the neutral strength, squared


@dataclass(frozen=True)
class _Spans:
    links: Links
    role: Tensor
    fields: list[Field]


def score(text: Text, documents: Sequence[Document], grounder: Grounder) -> Scores:
    """Score every sentence, and link the aligner's spans to their fields."""
    spans = _align(text, documents, grounder)
    sentence, sentences = text.sentence[spans.links.start], len(text.document)
    evidence = _supported(text, spans) * _worth(spans)
    total = 1 - torch.ones(sentences).scatter_reduce(0, sentence, 1 - evidence, "prod")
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
            part = span["kind"] == "string" and span["text"].casefold() != value[1].casefold()
            yield span, Role.ALLUDED_TO if inside or part else Role.REPEATED


def _worth(spans: _Spans) -> Tensor:
    """How far each span, if it is right, shows that its sentence is about the data.

    Where nearly all stated values are numbers, the rest only say whose they are, and when.
    """
    worth = torch.tensor(_WORTH)
    uses = ragged.total(spans.links.score, spans.role, len(Role))
    if uses[Role.NUMBER] > _NUMERIC * (uses[Role.NUMBER] + uses[Role.VALUE]):
        worth[Role.VALUE :] *= _BESIDE_NUMBERS
    return worth[spans.role]


def _supported(text: Text, spans: _Spans) -> Tensor:
    """The spans' posteriors. A word's odds are scaled by its G-squared with its column."""
    links, sentences = spans.links, len(text.document)
    column = Numbering[str]().of(field.tag for field in spans.fields)[links.field]
    held = torch.stack([text.sentence[links.start], column])[:, links.score > _PLAUSIBLE]
    counts = Cooccurrence(held, text.sentence, text.word, sentences)
    strength = counts.between(column, text.word[links.start]).float()
    # G-squared grows with the corpus, so the strength that leaves the odds alone does too.
    neutral = max(SIGNIFICANT, _NEUTRAL * sentences)
    shift = _POWER * (strength / neutral).clamp(1 / _MOST, _MOST).log()
    return torch.where(
        spans.role == Role.WORD, (links.score.logit() + shift).sigmoid(), links.score
    )
