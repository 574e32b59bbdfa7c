"""What the two families that emit phrases share: a table of P(phrase | tag, value)."""

from abc import abstractmethod

import torch
from torch import Tensor

from grounding import ragged
from grounding.corpus.encoded import Inventory
from grounding.emissions.base import Family, positive
from grounding.emissions.batch import Batch, Cells, Links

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
        cells, level, levels = batch.cells, self.levels(batch.cells), self.table.shape[1]
        # Rows of one value emit alike, so the first stands for them all.
        states = int(cells.state.max()) + 1
        key = (cells.sentence * states + cells.state) * (levels + 1) + level + 1
        distinct, group = key.unique(return_inverse=True)
        share = ragged.total(cells.share, group, len(distinct))[group]
        first = torch.zeros_like(level, dtype=torch.bool)
        first[ragged.best(cells.share, group, len(distinct))] = True

        span, cell = batch.pairs(batch.spans.phrase >= 0, first & (level >= 0))
        entry = (batch.spans.phrase * levels).int().index_select(0, span)
        entry += level.int().index_select(0, cell)
        return Links(span, cell, share.index_select(0, cell), entry)

    def forward(self, features: Tensor) -> Tensor:
        return self.table.view(-1).index_select(0, features)

    def new_statistics(self) -> Tensor:
        return torch.zeros_like(self.table)

    def accumulate(self, statistics: Tensor, features: Tensor, posterior: Tensor) -> None:
        statistics.view(-1).index_add_(0, features, posterior)
