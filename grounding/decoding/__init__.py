"""Turns a model's tensors back into the user's own words, rows and values."""

import math
from collections.abc import Sequence
from itertools import pairwise, starmap
from typing import Any, get_args

import torch
from torch import Tensor

from grounding import ragged
from grounding.corpus.document import Document
from grounding.corpus.values import Value
from grounding.decoding.facts import Facts
from grounding.decoding.replacements import mended
from grounding.encoded import Encoded
from grounding.memory import bulk
from grounding.models.base import Judged, Model, Spans
from grounding.models.posterior import AGREES, CONTRADICTS, UNRELATED
from grounding.readings import NEGLIGIBLE, ClaimKind, Fact, Reading
from grounding.tags.tagset import TagSet

_KINDS = get_args(ClaimKind)  # by `Kind`
_NO_TABLE = "this text has no table, or no readable cell, to check it against"
_NO_ERRORS = (
    "this run's model cannot tell a wrong claim from one about something else, so both are "
    "unsupported; a run of the contextual model can"
)


@bulk()
@torch.inference_mode()
def span_readings(
    model: Model, tagset: TagSet, documents: Sequence[Document], encoded: Encoded, threshold: float
) -> list[list[Reading]]:
    """For `align`: each document's spans from `threshold` up, with facts that give no reason."""
    spans = model.decode(encoded.to(model.device)).to("cpu")
    return _agreeing(documents, encoded, tagset, spans.take(spans.probability >= threshold))


def _agreeing(
    documents: Sequence[Document], encoded: Encoded, tagset: TagSet, spans: Spans
) -> list[list[Reading]]:
    cells = spans.start, spans.tag[:, None], spans.row
    facts = _facts(documents, encoded, Facts(tagset), *cells)
    agrees = spans.probability
    posterior = torch.stack([agrees, torch.zeros_like(agrees), 1 - agrees], 1)
    return _by_document(encoded, spans.start, _readings(encoded, spans, facts, posterior))


@bulk()
@torch.inference_mode()
def claim_readings(
    model: Model, tagset: TagSet, documents: Sequence[Document], encoded: Encoded, threshold: float
) -> list[list[Reading]]:
    """For `check`: each document's claims. Those that are flagged or agree get their facts."""
    judged = model.judge(encoded.to(model.device)).to("cpu")
    suspect = (judged.posterior[:, CONTRADICTS] >= max(threshold, NEGLIGIBLE)) & (judged.row >= 0)
    shown = ~suspect & (judged.posterior[:, AGREES] >= 0.5) & (judged.proof >= 0).all(1)
    kept = suspect | shown | judged.plain | (judged.posterior[:, UNRELATED] < 0.5)
    judged, suspect, shown = judged.take(kept), suspect[kept], shown[kept]
    wrong, right = judged.take(suspect), judged.take(shown)
    proving = torch.cat([right.proof[:, 1:], right.tags[:, 1:]], 1)
    against, proofs = Facts(tagset, explained=True, runnable=True), Facts(tagset, runnable=True)
    made = _facts(documents, encoded, against, wrong.start, wrong.tags, wrong.row, matched=False)
    made += _facts(documents, encoded, proofs, right.start, proving, right.proof[:, 0])
    places = torch.cat([suspect.nonzero(), shown.nonzero()])[:, 0].tolist()
    facts = map(dict(zip(places, made, strict=True)).get, range(len(suspect)))
    readings = _readings(encoded, judged, list(facts), judged.posterior)
    cells = encoded.rows.document[wrong.row], wrong.tags[:, 0], encoded.rows.position[wrong.row]
    for at, index, tag, row in zip(places, *(part.tolist() for part in cells), strict=False):
        readings[at] = mended(readings[at], documents[index], tagset, tag, row)
    return _by_document(encoded, judged.start, readings)


def notes(model: Model, encoded: Encoded) -> list[str | None]:
    """For each document, why a verdict with no error says little, if so."""
    rows, documents = encoded.rows, len(encoded.document_bounds) - 1
    filled = rows.document[~rows.values.isnan().all(1)].bincount(minlength=documents)
    limit = None if model.finds_errors else _NO_ERRORS
    return [limit if count else _NO_TABLE for count in filled.tolist()]


@bulk()
@torch.inference_mode()
def expected_records(
    model: Model, tagset: TagSet, documents: Sequence[Document], encoded: Encoded
) -> list[list[dict[str, Any]]]:
    """The records of `Grounder.claims`."""
    expected = model.expect(encoded.to(model.device)).to("cpu")
    cells = expected.start, expected.tag[:, None], expected.row
    facts = _facts(documents, encoded, Facts(tagset), *cells)
    owner = encoded.tokens.document[expected.start]
    offset = encoded.document_bounds[owner]
    columns = owner, expected.start - offset, expected.end - offset, expected.said, expected.agrees
    found: list[list[dict[str, Any]]] = [[] for _ in documents]
    for fact, index, start, end, said, agrees in zip(
        facts, *(column.tolist() for column in columns), strict=True
    ):
        cell = {"tag": fact.tag, "row": fact.row, "value": fact.value, "cells": list(fact.cells)}
        claim = {"said": plain_value(said), "agrees": agrees}
        found[index].append(documents[index].locate(start, end) | cell | claim)
    return found


def _readings(
    encoded: Encoded, claims: Spans | Judged, facts: Sequence[Fact | None], posterior: Tensor
) -> list[Reading]:
    offset = encoded.document_bounds[encoded.tokens.document[claims.start]]
    start, end = (claims.start - offset).tolist(), (claims.end - offset).tolist()
    kinds = map(_KINDS.__getitem__, claims.kind.tolist())
    fields = zip(start, end, kinds, facts, *posterior.T.tolist(), strict=True)
    return list(starmap(Reading, fields))


def _by_document(encoded: Encoded, start: Tensor, readings: list[Reading]) -> list[list[Reading]]:
    owner = encoded.tokens.document[start]
    bounds = ragged.bounds(owner, len(encoded.document_bounds) - 1).tolist()
    return [readings[first:last] for first, last in pairwise(bounds)]


def _facts(
    documents: Sequence[Document],
    encoded: Encoded,
    facts: Facts,
    start: Tensor,
    tags: Tensor,
    row: Tensor,
    matched: bool = True,
) -> list[Fact]:
    """The fact of each span. A span that `matched` a list has the entry that it matched."""
    tagset, rows, tag = facts.tagset, encoded.rows, tags[:, 0]
    slot, numeric, derived = torch.tensor(
        [(t.slot, t.kind == "number", bool(t.operator)) for t in tagset.tags]
    ).T[:, tag]
    code = rows.cell(row, slot)
    lists = torch.isin(tag, encoded.extras.tag)
    coded = derived.bool() | (numeric.bool() & ~lists & ~code.isnan())
    item = _items(encoded, start, tag, row) if matched else torch.full_like(tag, -1)
    written = _written(encoded, start).masked_fill(~lists, math.inf)
    places = rows.document[row], tag, rows.position[row], coded, item, written.nan_to_num(math.inf)
    # Several spans speak of one cell.
    made: dict[tuple, Fact] = {}
    keys = list(zip(*(part.tolist() for part in (*places, *tags.T[1:])), strict=True))
    for key, value in dict(zip(keys, code.tolist(), strict=True)).items():
        index, number, position, is_coded, entry, said, *rest = key
        document = documents[index]
        if is_coded:
            value = plain_value(value)
        else:
            value = _stated(tagset.cell(document, number, position), entry, said)
        made[key] = facts.of(
            document, number, position, value, rest and [t for t in rest if t >= 0]
        )
    return list(map(made.__getitem__, keys))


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
