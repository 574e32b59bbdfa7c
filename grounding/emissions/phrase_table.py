"""What the two families that emit phrases share: a table of P(phrase | tag, value)."""

from abc import abstractmethod

import torch
from torch import Tensor

from grounding.emissions.base import Family, positive
from grounding.emissions.batch import Batch, Cells, Links
from grounding.encoded import Inventory

LEAST_USES = 1.0
"""A phrase that a tag is expected to have emitted less often is left out of the lexicon."""


class PhraseTable(Family):
    """A level is one value of one tag. The table and the statistics are both [phrase, level]."""

    table: Tensor

    def __init__(self, inventory: Inventory, smoothing: float) -> None:
        super().__init__(inventory)
        self.smoothing = positive("smoothing", smoothing)

    @abstractmethod
    def levels(self, cells: Cells) -> Tensor:
        """[cell]: its level, or -1 if its tag is not of this family."""

    def link(self, batch: Batch) -> Links:
        level, levels = self.levels(batch.cells), self.table.shape[1]
        share = _merged_shares(batch.cells, level, levels)
        span, cell = batch.pairs(batch.spans.phrase >= 0, share > 0)
        entry = (batch.spans.phrase * levels).int().index_select(0, span)
        entry += level.int().index_select(0, cell)
        return Links(span, cell, share.index_select(0, cell), entry)

    def forward(self, features: Tensor) -> Tensor:
        return self.table.view(-1).index_select(0, features)

    def new_statistics(self) -> Tensor:
        return torch.zeros_like(self.table)

    def accumulate(self, statistics: Tensor, features: Tensor, posterior: Tensor) -> None:
        statistics.view(-1).index_add_(0, features, posterior)


def _merged_shares(cells: Cells, level: Tensor, levels: int) -> Tensor:
    """[cell]: cells of one state and level emit alike, so one takes the shares of them all."""
    own = (level >= 0).nonzero()[:, 0]
    key = (cells.sentence[own] * (cells.state.max() + 1) + cells.state[own]) * levels + level[own]
    key, order = key.sort(stable=True)
    own = own[order]
    first = own[torch.searchsorted(key, key)]
    return torch.zeros_like(cells.share).index_add_(0, first, cells.share[own])
