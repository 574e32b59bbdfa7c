"""What every model offers to training, alignment and storage."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import chain
from typing import ClassVar

import torch
from torch import Tensor, nn

from grounding.encoded import Encoded, Inventory, Numeral, Tensors, Trait
from grounding.errors import GroundingError
from grounding.models.workers import Workers
from grounding.readings import Kind, Phrase

__all__ = ["Expected", "Judged", "Kind", "Model", "Phrase", "Spans", "Trainer"]


@dataclass(frozen=True)
class Spans(Tensors):
    """Tagged spans, in order and apart, indexed like the `Encoded` that they come from."""

    start: Tensor
    end: Tensor
    tag: Tensor
    row: Tensor  # never -1
    kind: Tensor  # a `Kind`
    probability: Tensor


@dataclass(frozen=True)
class Judged(Tensors):
    """Readings as tensors: claims in order of start, each with its verdict. They may overlap."""

    start: Tensor
    end: Tensor
    kind: Tensor  # a `Kind`
    row: Tensor  # of the cell that it would contradict, or -1
    tags: Tensor  # [claim, any]: that cell's tag, then others that it rests on, padded with -1
    posterior: Tensor  # [claim, 3]: P(agrees), P(contradicts), P(not about the data)
    plain: Tensor  # it is a claim even if it is not about the data, as an `a` or a `second` is not
    proof: Tensor  # [claim, 2]: the row and the tag of the cell that would bear it out, or -1


@dataclass(frozen=True)
class Expected(Tensors):
    """Numbers with the cells that their contexts point to, whether or not they agree."""

    start: Tensor
    end: Tensor
    tag: Tensor
    row: Tensor
    said: Tensor
    agrees: Tensor


class Trainer(ABC):
    """The training of one model on one corpus, an epoch at a time."""

    epochs: int
    """The most epochs that it runs."""

    notes: tuple[str, ...] = ()
    """What the user should know, such as how many sentences are skipped and why."""

    @abstractmethod
    def run_epoch(self, epoch: int) -> dict[str, float]:
        """Run epoch `epoch` (from 0). Returns `objective`, `tokens` and any other figures."""

    def may_stop(self, epoch: int) -> bool:
        """Whether a flat objective after this epoch means that training is done."""
        return False

    @abstractmethod
    def state(self) -> dict[str, Tensor]:
        """What resuming needs besides the model's weights. Every worker calls it together."""

    @abstractmethod
    def restore(self, state: dict[str, Tensor]) -> None:
        """Take up a `state`, after the model's weights have been restored."""


class Model(nn.Module, ABC):
    """Built as `Model(inventory, **options)`, with options that JSON can hold."""

    learns_paraphrases: ClassVar[bool] = False
    """Whether the encoder should learn nicknames and paraphrases (`Match.LEARNT`) for it."""

    operators: ClassVar[tuple[str, ...]] = ("grounding.tags.Delta",)
    """The operators that its tags use unless the user names others."""

    threshold: ClassVar[float] = 0.0
    """The probability under which a span is left out, unless the user gives another."""

    finds_errors: ClassVar[bool] = False
    """Whether `judge` can tell a wrong claim from one about something else."""

    def __init__(self, inventory: Inventory) -> None:
        super().__init__()
        self.inventory = inventory

    @property
    def device(self) -> torch.device:
        """Where the weights are."""
        return next(chain(self.parameters(), self.buffers()), torch.empty(0)).device

    @abstractmethod
    def trainer(self, corpus: Encoded, workers: Workers, seed: int) -> Trainer:
        """Start training. Every worker holds the whole corpus and works on its share."""

    @abstractmethod
    def decode(self, corpus: Encoded) -> Spans:
        """The best spans. A document gets the same ones alone and in any batch."""

    def judge(self, corpus: Encoded) -> Judged:
        """The verdict on every claim. A document gets the same ones alone and in any batch.

        By default the spans agree, and any other number or name is not about the data.
        """
        spans, tokens, mentions = self.decode(corpus), corpus.tokens, corpus.mentions
        numbers = corpus.numbers.take(corpus.numbers.numeral <= Numeral.WORD)
        names = mentions.take(tokens.has(Trait.CAPITAL)[mentions.start])
        spans = spans.take(spans.kind != Kind.WORD)
        start = torch.cat([spans.start, numbers.start, names.start])
        kinds = [
            torch.full_like(numbers.start, Kind.NUMBER),
            torch.full_like(names.start, Kind.STRING),
        ]
        agrees = (torch.arange(len(start), device=start.device) < len(spans.start)).float()
        none, proof = torch.full_like(start, -1), torch.stack([spans.row, spans.tag], 1)
        return Judged(
            start,
            torch.cat([spans.end, numbers.end, names.end]),
            torch.cat([spans.kind, *kinds]),
            none,
            none[:, None],
            torch.stack([agrees, 0 * agrees, 1 - agrees], 1),
            torch.ones_like(start, dtype=torch.bool),
            torch.cat([proof, proof.new_full((len(start) - len(proof), 2), -1)]),
        ).take(start.argsort(stable=True))

    def expect(self, corpus: Encoded) -> Expected:
        """The numbers that are meant as cells, chosen without seeing whether they are true."""
        raise GroundingError(
            "this run's model cannot tell what a wrong number meant to say; "
            "use a run of the contextual model (train with no +exp)"
        )

    @abstractmethod
    def lexicon(self) -> list[Phrase]:
        """What was learnt about words."""

    def transition_matrix(self) -> tuple[list[str], Tensor] | None:
        """State names and P(next | previous) as [previous, next], if the model has a chain."""
        return None

    def restore(self, weights: dict[str, Tensor]) -> None:
        """Load weights, resizing the tensors whose shape training decides."""
        for name, tensor in self.state_dict(keep_vars=True).items():
            if name in weights and tensor.shape != weights[name].shape:
                tensor.data = tensor.new_empty(weights[name].shape)
        self.load_state_dict(weights)
