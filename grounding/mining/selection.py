"""Steps 3 and 4: from a method's scores to the selected sentences and their cells."""

from dataclasses import dataclass
from math import inf

import torch
from torch import Tensor

from grounding import ragged
from grounding.encoded import Tensors
from grounding.mining.tokens import CorpusText, DataField


@dataclass(frozen=True)
class FieldLinks(Tensors):
    """Runs of tokens that may express a field, in order. Tokens count from the corpus's start."""

    start: Tensor
    end: Tensor
    field: Tensor
    score: Tensor


@dataclass(frozen=True)
class Scores:
    """What a method says of a corpus, before any threshold."""

    text: CorpusText
    fields: list[DataField]
    sentence: Tensor  # [sentence]: compared with the threshold
    mean: Tensor  # [sentence]: compared with its own mean
    links: FieldLinks


@dataclass(frozen=True)
class Selected:
    """The sentences that were kept, the score that decided, and the links that were kept."""

    selected: Tensor
    score: Tensor
    links: FieldLinks


@dataclass(frozen=True)
class SelectionRules:
    """How to select. A score must be above its threshold."""

    sentences: str
    threshold: float
    data_threshold: float = -inf
    drop_empty: bool = False  # a sentence without a cell is unselected, as in section 6

    def apply(self, scores: Scores) -> Selected:
        """Select sentences, then their cells."""
        score = scores.mean if self.sentences == "mean" else scores.sentence
        selected = self._sentences(score, scores.text.document)
        sentence = scores.text.sentence[scores.links.start]
        kept = selected[sentence] & (scores.links.score > self.data_threshold)
        if self.drop_empty:
            selected = sentence[kept].bincount(minlength=len(score)) > 0
        return Selected(selected, score, scores.links.take(kept))

    def _sentences(self, score: Tensor, document: Tensor) -> Tensor:
        if self.sentences == "threshold":
            return score > self.threshold
        if self.sentences == "mean":
            return score > score.double().mean()
        if self.sentences == "first":
            return ragged.ordinal(document)[0] == 0
        return torch.ones_like(score, dtype=torch.bool)
