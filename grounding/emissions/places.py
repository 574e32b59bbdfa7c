"""Places: ordinals that give a row's rank, as in `second on the list`."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from grounding import ragged
from grounding.association import SIGNIFICANT
from grounding.emissions.rules import PLAIN
from grounding.emissions.thresholds import Tally
from grounding.encoded import Rows, Tag, Tensors


@dataclass(frozen=True)
class Ordinals(Tensors):
    """Ordinals that state no cell, each with the word that says what it counts."""

    start: Tensor
    end: Tensor
    value: Tensor
    word: Tensor
    row: Tensor  # [ordinal, table]: the row in focus, or -1


class Places(nn.Module):
    """The words before which an ordinal is a rank, and in which column."""

    words: Tensor
    tag: Tensor
    reliability: Tensor

    def __init__(self, tags: tuple[Tag, ...]) -> None:
        super().__init__()
        self.tags = tags
        self.register_buffer("words", torch.zeros(0, dtype=torch.long))  # rising
        self.register_buffer("tag", torch.zeros(0, dtype=torch.long))
        self.register_buffer("reliability", torch.zeros(0))

    def learn(self, ordinals: Ordinals, rows: Rows) -> None:
        """Keep each word whose ordinals plainly equal one rank."""
        ranks = [index for index, tag in enumerate(self.tags) if tag.operator == "rank"]
        if not ranks or not len(ordinals.word):
            return
        tag = ordinals.word.new_tensor(ranks)
        _, rank = self._ranks(ordinals, tag.expand(len(ordinals.word), -1), rows)
        words, word = ordinals.word.unique(return_inverse=True)
        values, value = ordinals.value.unique(return_inverse=True)
        there = (~rank.isnan()).float()
        # By chance, an ordinal is right as often as the rows beside any ordinal have that rank.
        place = ragged.find(values, rank.nan_to_num(-1).flatten()).view_as(rank)
        held = there.new_zeros(len(values) + 1, len(ranks)).scatter_add(0, place + 1, there)
        chance = (held[value + 1] + 1) / (there.sum(0) + 2) * there
        hits, total, expected = (
            ragged.total(part, word, len(words))
            for part in ((rank == ordinals.value[:, None]).float(), there, chance)
        )
        tally = Tally(hits, total, expected / total.clamp(min=1))
        excess, best = (tally.excess * (tally.reliability >= PLAIN)).max(1)
        kept = (excess >= 2 * SIGNIFICANT).nonzero()[:, 0]
        self.words, self.tag = words[kept], tag[best[kept]]
        self.reliability = tally.reliability[kept, best[kept]]

    def forward(self, ordinals: Ordinals, rows: Rows) -> tuple[Ordinals, Tensor, Tensor, Tensor]:
        """The ordinals that differ from their rank, each with its tag, row and reliability."""
        entry = ragged.find(self.words, ordinals.word)
        ordinals, entry = ordinals.take(entry >= 0), entry[entry >= 0]
        row, rank = (part[:, 0] for part in self._ranks(ordinals, self.tag[entry, None], rows))
        wrong = (rank != ordinals.value) & ~rank.isnan()
        entry = entry[wrong]
        return ordinals.take(wrong), self.tag[entry], row[wrong], self.reliability[entry]

    def _ranks(self, ordinals: Ordinals, tag: Tensor, rows: Rows) -> tuple[Tensor, Tensor]:
        """The row in focus and its value, for [ordinal, any] tags."""
        table, slot = tag.new_tensor([(own.table, own.slot) for own in self.tags]).T
        row = ordinals.row.gather(1, table[tag])
        return row, rows.cell(row, slot[tag])
