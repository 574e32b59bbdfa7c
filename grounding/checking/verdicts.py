"""A trained model's readings of some documents, as the records of `align` and `check`."""

from collections.abc import Sequence
from typing import Any

from grounding import decoding
from grounding.alignment import Verdict
from grounding.checking.records import verdict
from grounding.claims.encoder import Encoder
from grounding.corpus.document import Document
from grounding.encoded import Encoded
from grounding.models.base import Model


def judge(
    model: Model,
    encoder: Encoder,
    documents: Sequence[Document],
    encoded: Encoded,
    threshold: float,
) -> list[Verdict]:
    """Each document's errors and unsupported claims."""
    readings = decoding.claim_readings(model, encoder.tagset, documents, encoded, threshold)
    verdicts = [verdict(d, own, threshold) for d, own in zip(documents, readings, strict=True)]
    for own, note in zip(verdicts, decoding.notes(model, encoded), strict=True):
        if note:
            own["note"] = note
    return verdicts


def extract_claims(
    model: Model, encoder: Encoder, documents: Sequence[Document], encoded: Encoded
) -> list[list[dict[str, Any]]]:
    """Each document's numbers that are meant as cells, whether or not they are true."""
    return decoding.expected_records(model, encoder.tagset, documents, encoded)
