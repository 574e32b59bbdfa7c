"""Numerics-to-numerics (Qin et al., section 4.2, type 1)."""

import math

import torch
from torch import Tensor

from grounding.emissions.base import Family, positive
from grounding.emissions.batch import Batch, Links
from grounding.encoded import Inventory
from grounding.errors import GroundingError
from grounding.readings import Kind

_CHOICES = 256  # of a deviation, from the floor to the ceiling
_REACH = 5  # in the widest deviations: a number further off is not linked


class SoftIndicator(Family):
    """N(number - cell | 0, sigma), with a sigma for each tag.

    Differences and deviations count steps of the column's precision, and the Gaussian is
    normalised over whole steps. So a narrow one is exact matching, with probability 1, in a
    column of any scale.
    """

    kind = Kind.NUMBER
    stated: Tensor  # [tag]
    steps: Tensor  # [tag]
    deviation: Tensor  # [tag]

    def __init__(
        self, inventory: Inventory, initial: float = 0.25, floor: float = 0.1, ceiling: float = 0.5
    ) -> None:
        super().__init__(inventory)
        if (
            not positive("floor", floor)
            <= positive("initial", initial)
            <= positive("ceiling", ceiling)
        ):
            raise GroundingError(
                f"the initial deviation {initial} must be from {floor} to {ceiling}"
            )
        self.floor, self.ceiling, self.reach = floor, ceiling, math.ceil(_REACH * ceiling)
        self.by_tag("stated", lambda tag: tag.kind == "number" and tag.stated, torch.bool)
        self.by_tag("steps", lambda tag: tag.step, torch.float64)
        self.register_buffer("deviation", torch.full_like(self.steps, initial))

    def link(self, batch: Batch) -> Links:
        span, cell = batch.pairs(batch.spans.number >= 0, batch.cells_of(self.stated))
        distance = batch.difference(span, cell, self.steps).abs_()
        near = (distance <= self.reach).nonzero()[:, 0]
        span, cell = span[near], cell[near]
        entry = batch.cells.tag[cell] * (self.reach + 1) + distance[near].long()
        return batch.links(span, cell, entry.int())

    def forward(self, features: Tensor) -> Tensor:
        return self._log_table(self.deviation).exp().float().flatten().index_select(0, features)

    def matches(self, links: Links) -> Tensor:
        return links.span[links.features % (self.reach + 1) == 0]

    def new_statistics(self) -> Tensor:
        return self.deviation.new_zeros(len(self.deviation), self.reach + 1)

    def accumulate(self, statistics: Tensor, features: Tensor, posterior: Tensor) -> None:
        statistics.view(-1).index_add_(0, features, posterior.double())

    def update(self, statistics: Tensor) -> None:
        """The likeliest deviation of a fine grid, unless the present one is as good."""
        rise = torch.linspace(0, 1, _CHOICES, dtype=torch.float64, device=statistics.device)
        choices = self.floor * (self.ceiling / self.floor) ** rise
        likelihood, best = (statistics @ self._log_table(choices).T).max(1)
        present = (statistics * self._log_table(self.deviation)).sum(1)
        self.deviation = torch.where(likelihood > present, choices[best], self.deviation)

    def _log_table(self, deviation: Tensor) -> Tensor:
        """[deviation, distance]: the log probability of a number that far above its cell."""
        difference = torch.arange(-self.reach, self.reach + 1, device=deviation.device)
        return (-0.5 * (difference / deviation[:, None]) ** 2).log_softmax(1)[:, self.reach :]
