"""NULL: words that express nothing in the tables."""

import torch
from torch import Tensor

from grounding.emissions.base import Family, dirichlet, positive, smoothed
from grounding.emissions.batch import Batch, Links
from grounding.encoded import Inventory


class Null(Family):
    """A multinomial over single words. A name or a number counts as its last word."""

    probability: Tensor  # [word]

    def __init__(self, inventory: Inventory, smoothing: float = 0.1) -> None:
        super().__init__(inventory)
        self.smoothing = positive("smoothing", smoothing)
        self.register_buffer("probability", smoothed(torch.zeros(len(inventory.words)), 1))

    def link(self, batch: Batch) -> Links:
        span, cell = batch.pairs(batch.spans.word >= 0, batch.cells.tag < 0)
        return batch.links(span, cell, batch.spans.word[span])

    def forward(self, features: Tensor) -> Tensor:
        return self.probability.index_select(0, features)

    def new_statistics(self) -> Tensor:
        return torch.zeros_like(self.probability, dtype=torch.float64)

    def accumulate(self, statistics: Tensor, features: Tensor, posterior: Tensor) -> None:
        statistics.index_add_(0, features, posterior.double())

    def update(self, statistics: Tensor) -> None:
        self.probability = smoothed(statistics, self.smoothing)

    def log_prior(self) -> Tensor:
        return dirichlet(self.probability, self.smoothing)
