"""Turns a model's tensors back into the user's own words, rows and values."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, cast

import torch
from torch import Tensor

from grounding import ragged
from grounding.alignment import Alignment, Span
from grounding.corpus.document import Document
from grounding.corpus.values import Value
from grounding.encoded import Encoded
from grounding.memory import bulk
from grounding.models.base import Kind, Spans
from grounding.tags.tagset import TagSet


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
    lists = torch.isin(tag, encoded.extras.tag)
    numeric, derived = torch.tensor(
        [(t.kind == "number", bool(t.operator)) for t in tagset.tags]
    ).T[:, tag]
    code = encoded.rows.values[row, slot]
    coded = derived | (numeric & ~lists & ~code.isnan())
    # Spans far outnumber the rows that they speak of.
    rows, row_of = row.unique(return_inverse=True)
    tables, places = [table.name for table in tagset.schema.tables], encoded.rows.take(rows)
    ids = [
        documents[index].row_id(tables[table], position)
        for index, table, position in zip(
            places.document.tolist(), places.table.tolist(), places.position.tolist(), strict=True
        )
    ]
    values = list(map(plain_value, code.tolist()))
    rest = (~coded).nonzero()[:, 0]
    details = (
        owner,
        tag,
        encoded.rows.position[row],
        _items(encoded, start, tag, row),
        _written(encoded, start),
    )
    for at, index, number, position, item, written in zip(
        rest.tolist(), *(part[rest].tolist() for part in details), strict=True
    ):
        values[at] = _stated(tagset.cell(documents[index], number, position), item, written)
    names = [own.name for own in tagset.tags]
    columns = (part.tolist() for part in (owner, start - offset, end - offset, tag, row_of))
    for index, first, last, number, own_row, value in zip(*columns, values, strict=True):
        place = documents[index].locate(first, last)
        place["tag"], place["row"] = names[number], ids[own_row]
        yield index, place, value


def _stated(cell: tuple[Value, ...], item: int, written: float) -> Any:
    """A cell's value. Of a list, it is the entry that the span matched, if it matched one."""
    if len(cell) == 1:
        return plain_value(cell[0])
    item = cell.index(written) if written in cell else item
    return plain_value(cell[item]) if item >= 0 else list(map(plain_value, cell)) or None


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
    return int(value) if value.is_integer() else None if math.isnan(value) else value
