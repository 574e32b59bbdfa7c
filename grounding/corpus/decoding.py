"""Turns a model's tensors back into the user's own words, rows and values."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, cast

import torch
from torch import Tensor

from grounding import ragged
from grounding.alignment import Alignment, Span
from grounding.corpus.document import Document
from grounding.corpus.encoded import Encoded
from grounding.memory import bulk
from grounding.models.base import Kind, Spans
from grounding.tags.tagset import TagSet, Value


@bulk()
def alignments(
    documents: Sequence[Document], encoded: Encoded, tagset: TagSet, spans: Spans
) -> list[Alignment]:
    """Each document with its spans."""
    results = [Alignment(id=d.id, tokens=list(d.tokens), spans=[]) for d in documents]
    places = describe(documents, encoded, tagset, spans.start, spans.end, spans.tag, spans.row)
    kinds, rounded = (
        [kind.name.lower() for kind in Kind],
        spans.probability.double().round(decimals=3),
    )
    for (index, span, value), kind, probability in zip(
        places, spans.kind.tolist(), rounded.tolist(), strict=True
    ):
        span["value"], span["kind"], span["probability"] = value, kinds[kind], probability
        results[index]["spans"].append(cast(Span, span))
    return results


def describe(
    documents: Sequence[Document],
    encoded: Encoded,
    tagset: TagSet,
    start: Tensor,
    end: Tensor,
    tag: Tensor,
    row: Tensor,
) -> Iterator[tuple[int, dict[str, Any], Any]]:
    """For each span: its document's index, its place with `tag` and `row`, and the cell's value."""
    owner = encoded.tokens.document[start]
    offset = encoded.document_bounds[owner]
    slot = torch.tensor([t.slot for t in tagset.tags], dtype=torch.long)[tag]
    columns = (
        owner,
        start - offset,
        end - offset,
        tag,
        encoded.rows.position[row],
        encoded.rows.values[row, slot],
        _items(encoded, start, tag, row),
        _written(encoded, start),
    )
    tables = [table.name for table in tagset.schema.tables]
    lists = set(encoded.extras.tag.tolist())
    for index, first, last, number, position, code, item, written in zip(
        *(c.tolist() for c in columns), strict=True
    ):
        document, own = documents[index], tagset.tags[number]
        place = document.locate(first, last)
        place["tag"], place["row"] = own.name, document.row_id(tables[own.table], position)
        if own.operator or (own.kind == "number" and number not in lists and not math.isnan(code)):
            yield index, place, plain_value(code)
        else:
            values = [plain_value(value) for value in tagset.cell(document, number, position)]
            item = values.index(written) if written in values else item
            one = values and (item >= 0 or len(values) == 1)
            yield index, place, values[item] if one else values or None


def _written(encoded: Encoded, start: Tensor) -> Tensor:
    """The number with which each span begins, or NaN."""
    values = encoded.numbers.value.new_full(encoded.tokens.word.shape, math.nan)
    values[encoded.numbers.start] = encoded.numbers.value
    return values[start]


def _items(encoded: Encoded, start: Tensor, tag: Tensor, row: Tensor) -> Tensor:
    """Which value of a list cell each span matched, or -1."""
    candidates = encoded.candidates
    begins = encoded.mentions.start[candidates.mention]
    span, at = ragged.members(begins, start)
    same = (candidates.tag[at] == tag[span]) & (candidates.row[at] == row[span])
    span, at = span[same], at[same]
    return ragged.pick(candidates.item[at], ragged.best(candidates.weight[at], span, len(start)))


def plain_value(value: Value) -> Any:
    """A value as JSON holds it."""
    if not isinstance(value, float):
        return str(value)
    return None if math.isnan(value) else int(value) if value.is_integer() else value
