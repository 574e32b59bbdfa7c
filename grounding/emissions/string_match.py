"""String-to-string (Qin et al., section 4.2, type 2)."""

import torch
from torch import Tensor

from grounding import ragged
from grounding.emissions.base import Family
from grounding.emissions.batch import Batch, Links
from grounding.encoded import Inventory, Match
from grounding.readings import Kind


class StringMatch(Family):
    """In proportion to the words that a span shares with its cell: 1 for the whole value."""

    kind = Kind.STRING
    matched: Tensor  # [tag]

    def __init__(self, inventory: Inventory) -> None:
        super().__init__(inventory)
        self.by_tag("matched", lambda tag: tag.kind == "string", torch.bool)

    def link(self, batch: Batch) -> Links:
        spans, cells, candidates = batch.spans, batch.cells, batch.corpus.candidates
        rows, tags = len(batch.corpus.rows.table), len(self.matched)
        span, found = ragged.members(candidates.mention, spans.mention)
        literal = candidates.match[found] != Match.LEARNT
        span, found = span[literal], found[literal]

        # A resemblance counts where its cell is one of the sentence's own.
        cell = batch.cells_of(self.matched).nonzero()[:, 0]
        held, order = ((cells.sentence * rows + cells.row) * tags + cells.tag)[cell].sort()
        wanted = (spans.sentence[span] * rows + candidates.row[found]) * tags + candidates.tag[
            found
        ]
        which, place = ragged.members(held, wanted)
        return batch.links(span[which], cell[order[place]], candidates.weight[found[which]])

    def forward(self, features: Tensor) -> Tensor:
        return features

    def matches(self, links: Links) -> Tensor:
        return links.span
