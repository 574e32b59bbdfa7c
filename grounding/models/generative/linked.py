"""A batch whose links are laid out on the lattice, ready for any number of epochs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from grounding.emissions.base import Family
from grounding.lattice import Inequality, Packing
from grounding.models.generative.batches import States

_LEAST = 1e-30  # a span that is less likely is not allowed
_FLOOR = _LEAST / 1e7  # under every span: it spares `log` its slow path at 0, and division a NaN


@dataclass(frozen=True)
class Placed:
    """One family's links."""

    at: Tensor  # int32: the place in [width, token, state], flattened
    share: Tensor
    features: Tensor


@dataclass(frozen=True)
class Emitted:
    """The emissions of a batch under the present parameters."""

    links: list[Tensor]  # by family: each link's part of its span's probability
    spans: Tensor  # [width, token, state]: those parts added up

    def scores(self) -> Tensor:
        """The lattice's log scores."""
        return torch.threshold_(self.spans.log(), math.log(_LEAST), -math.inf)

    def per_probability(self, posterior: Tensor) -> Tensor:
        """What turns a link's part into its posterior, by flattened place. Uses up `posterior`."""
        return posterior.div_(self.spans).view(-1)


@dataclass(frozen=True)
class Linked:
    """All that an E-step needs of a batch."""

    sentences: Tensor  # their numbers in the `Reading`
    states: States
    packing: Packing
    words: Tensor  # [width, token]
    inequalities: list[Inequality]
    families: list[Placed]

    def emit(self, families: Sequence[Family]) -> Emitted:
        """Score every link, and add up those of one span and state."""
        spans = self.words.new_full((*self.words.shape, len(self.states.tags)), _FLOOR)
        links = []
        for family, placed in zip(families, self.families, strict=True):
            links.append(family(placed.features) * placed.share)
            spans.view(-1).index_add_(0, placed.at, links[-1].to(torch.float32))
        return Emitted(links, spans)

    def null_share(self, posterior: Tensor) -> Tensor:
        """[token]: the probability that it is NULL."""
        first, *others = (posterior[0, :, state] for state in self.states.nulls)
        return sum(others, first)
