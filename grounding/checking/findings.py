"""The record of suspected errors, and how error-prone a text is."""

from dataclasses import dataclass
from enum import IntEnum

from torch import Tensor

from grounding import ragged
from grounding.encoded import Tensors
from grounding.models.contextual.evidence import Evidence
from grounding.models.contextual.reading import Readings

_PRIOR_RATE = 0.2  # of errors, in a text that someone found worth checking
_PRIOR_CLAIMS = 12
_EVIDENT = 0.9


class Fault(IntEnum):
    """What is wrong."""

    NUMBER = 0
    NAME = 1
    WORD = 2


@dataclass(frozen=True)
class Findings(Tensors):
    """Spans that contradict a cell."""

    start: Tensor
    end: Tensor
    tag: Tensor
    row: Tensor
    fault: Tensor  # a `Fault`
    probability: Tensor


def error_rates(evidence: Evidence, readings: Readings) -> Tensor:
    """Each document's share of wrong claims, judged on those that plainly mean a cell.

    A mismatch in a text full of errors is one more; in a careful text it is more likely to be
    about something else.
    """
    corpus = evidence.reader.corpus
    plain = evidence.surface.counts & (readings.on_table >= _EVIDENT) & (readings.expected_row >= 0)
    document, documents = (
        corpus.tokens.document[evidence.claims.start[plain]],
        len(corpus.document_bounds) - 1,
    )
    wrong = ragged.total(1 - readings.grounded[plain], document, documents)
    rate = (wrong + _PRIOR_RATE * _PRIOR_CLAIMS) / (
        document.bincount(minlength=documents) + _PRIOR_CLAIMS
    )
    return rate.clamp(max=0.6)
