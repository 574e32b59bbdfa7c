"""Category-to-string (Qin et al., section 4.2, type 3)."""

import torch
from torch import Tensor

from grounding import ragged
from grounding.emissions.base import dirichlet, smoothed
from grounding.emissions.batch import Cells, Vocabulary
from grounding.emissions.phrase_table import LEAST_USES, PhraseTable
from grounding.encoded import Encoded, Inventory
from grounding.readings import Kind, Phrase


class Multinomial(PhraseTable):
    """Equation 1: a multinomial over phrases for each value of each category."""

    kind = Kind.CATEGORY
    sizes: Tensor  # [tag]: its number of values
    counts: Tensor  # [phrase, level]: the last epoch's

    def __init__(self, inventory: Inventory, smoothing: float = 0.01) -> None:
        super().__init__(inventory, smoothing)
        self.values = [(tag.name, value) for tag in inventory.tags for value in tag.categories]
        self.by_tag("sizes", lambda tag: len(tag.categories), torch.int64)
        for name in ("table", "counts"):
            self.register_buffer(name, torch.zeros(0, len(self.values)))

    def start(self, corpus: Encoded, vocabulary: Vocabulary) -> None:
        self.update(self.table.new_zeros(len(vocabulary.phrases), len(self.values)))

    def levels(self, cells: Cells) -> Tensor:
        first = (self.sizes.cumsum(0) - self.sizes).masked_fill(self.sizes == 0, -1)
        first = ragged.pick(first, cells.tag)
        return torch.where(first < 0, first, first + cells.value.long())

    def update(self, statistics: Tensor) -> None:
        self.counts, self.table = statistics, smoothed(statistics, self.smoothing, 0)

    def log_prior(self) -> Tensor:
        return dirichlet(self.table, self.smoothing)

    def lexicon(self, vocabulary: Vocabulary) -> list[Phrase]:
        phrase, level = (self.counts >= LEAST_USES).nonzero().T
        weight = (
            self.table[phrase, level] * vocabulary.frequency.sum() / vocabulary.frequency[phrase]
        )
        columns = (phrase, level, weight, self.counts[phrase, level])
        return [
            Phrase(self.values[v][0], vocabulary.phrases[c], w, n, categories=(self.values[v][1],))
            for c, v, w, n in zip(*(column.tolist() for column in columns), strict=True)
        ]
