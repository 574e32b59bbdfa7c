"""Turns findings into a verdict for each document."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

import torch
from torch import Tensor

from grounding import ragged
from grounding.alignment import Flag, Place, Verdict
from grounding.checking.findings import Fault, Findings, error_rates
from grounding.checking.values import unfamiliar, weigh_claims, wrong_relations, wrong_values
from grounding.checking.words import wrong_judgements, wrong_places, wrong_polarity
from grounding.claims.encoder import Encoder
from grounding.corpus.document import Document
from grounding.decoding import describe, plain_value
from grounding.encoded import Encoded
from grounding.errors import GroundingError
from grounding.models.base import Model
from grounding.models.contextual import Contextual
from grounding.models.contextual.evidence import Evidence
from grounding.models.contextual.reading import Readings
from grounding.models.contextual.wording import Wording


@torch.no_grad()
def judge(
    model: Model,
    encoder: Encoder,
    documents: Sequence[Document],
    encoded: Encoded,
    threshold: float,
) -> list[Verdict]:
    """Each document's errors and unsupported claims."""
    model, evidence, readings = _first_reading(model, encoded)
    wording = Wording(evidence, readings)
    rate = error_rates(evidence, readings)
    wrong, off_table = weigh_claims(evidence, readings, rate)
    doubt = wrong * unfamiliar(model.words, wording, evidence, readings)
    wrong, off_table = wrong - doubt, off_table + doubt
    found = Findings.cat(
        [
            wrong_values(evidence, readings, wrong),
            wrong_relations(model.words, evidence, readings, rate),
            wrong_judgements(model.words, wording, rate),
            wrong_places(model.words, wording, rate),
            wrong_polarity(encoder, wording, evidence, readings),
        ]
    )
    filled = _filled(evidence, found)
    found = found.take((found.probability >= threshold) & filled)
    found = found.take(found.start.argsort(stable=True))
    found = _joined(_once(found, wording)).to("cpu")

    verdicts = [Verdict(id=document.id, errors=[], unsupported=[]) for document in documents]
    places = describe(
        documents, encoded, encoder.tagset, found.start, found.end, found.tag, found.row
    )
    for (index, flag, value), fault, probability in zip(
        places, found.fault.tolist(), found.probability.tolist(), strict=True
    ):
        flag |= {
            "type": Fault(fault).name.lower(),
            "expected": value,
            "probability": round(probability, 3),
        }
        verdicts[index]["errors"].append(cast(Flag, flag))

    claims = evidence.claims
    stranger = (claims.mention >= 0) & (readings.tag < 0)
    unsure = (wording.evident_numbers | stranger) & (wrong + off_table >= 0.5)
    start, end = claims.start[unsure].cpu(), claims.end[unsure].cpu()
    covered = torch.zeros_like(encoded.tokens.word, dtype=torch.bool)
    stated = claims.take(readings.grounded >= 0.5).to("cpu")  # a number may be a text cell's
    for spans in (found, stated.take(stated.mention >= 0)):
        covered[ragged.expand(spans.start, spans.end)[1]] = True
    apart = ~covered[start] & (start >= torch.cat([end[:1] * 0, end.cummax(0).values[:-1]]))
    owner = encoded.tokens.document[start[apart]]
    for index, first, last in zip(
        owner.tolist(),
        *((edge[apart] - encoded.document_bounds[owner]).tolist() for edge in (start, end)),
        strict=True,
    ):
        verdicts[index]["unsupported"].append(cast(Place, documents[index].locate(first, last)))
    for index in (evidence.first_row < 0).all(1).nonzero()[:, 0].tolist():
        verdicts[index]["note"] = "this text has no table, or no readable cell, to check it against"
    return verdicts


@torch.no_grad()
def extract_claims(
    model: Model, encoder: Encoder, documents: Sequence[Document], encoded: Encoded
) -> list[list[dict[str, Any]]]:
    """Each document's numbers that are meant as cells, whether or not they are true."""
    _, evidence, readings = _first_reading(model, encoded)
    meant = (
        (evidence.claims.number >= 0) & (readings.on_table >= 0.5) & (readings.expected_row >= 0)
    )
    claims, readings = evidence.claims.take(meant).to("cpu"), readings.take(meant).to("cpu")
    places = describe(
        documents,
        encoded,
        encoder.tagset,
        claims.start,
        claims.end,
        readings.expected_tag,
        readings.expected_row,
    )
    found: list[list[dict[str, Any]]] = [[] for _ in documents]
    said = encoded.numbers.value[claims.number].tolist()
    for (index, place, value), number, agrees in zip(
        places, said, readings.agrees.tolist(), strict=True
    ):
        found[index].append(place | {"said": plain_value(number), "value": value, "agrees": agrees})
    return found


def _first_reading(model: Model, encoded: Encoded) -> tuple[Contextual, Evidence, Readings]:
    if not isinstance(model, Contextual):
        raise GroundingError(
            "this run's model cannot tell what a wrong number meant to say; "
            "use a run of the contextual model (train with no +exp)"
        )
    return model, *model.read(encoded.to(model.network.symbols.device), second=False)


def _filled(evidence: Evidence, found: Findings) -> Tensor:
    """An empty cell contradicts nothing, though a category that training never saw does."""
    value = evidence.reader.corpus.rows.values[found.row, evidence.tags.slot[found.tag]]
    return ~value.isnan() | evidence.tags.category[found.tag]


def _once(found: Findings, wording: Wording) -> Findings:
    """Of the words of a clause that contradict one cell, the first speaks for all."""
    claim = torch.stack([wording.clause[found.start], found.tag, found.row, found.fault])
    again = (claim == claim.roll(1, 1)).all(0) & (found.fault == Fault.WORD)
    again[:1] = False
    return found.take(~again)


def _joined(found: Findings) -> Findings:
    """One flag for findings, in order, that overlap, and for the parts of one name."""
    reach = found.end.cummax(0).values.roll(1)
    one_name = (
        (found.fault == Fault.NAME)
        & (found.fault.roll(1) == Fault.NAME)
        & (found.start == reach)
        & (found.row == found.row.roll(1))
    )
    opens = (found.start >= reach) & ~one_name
    opens[:1] = True
    group = opens.cumsum(0) - 1
    whole = found.take(ragged.best(found.probability, group, int(opens.sum())))
    return replace(whole, start=found.start[opens], end=found.end.cummax(0).values[opens.roll(-1)])
