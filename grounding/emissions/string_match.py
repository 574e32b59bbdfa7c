"""String-to-string (Qin et al., section 4.2, type 2)."""

import torch
from torch import Tensor

from grounding import ragged
from grounding.corpus.encoded import Inventory, Match
from grounding.emissions.base import Family
from grounding.emissions.batch import Batch, Links
from grounding.models.base import Kind


class StringMatch(Family):
    """In proportion to the words that a span shares with its cell: 1 for the whole value."""

    kind = Kind.STRING
    matched: Tensor  # [tag]

    def __init__(self, inventory: Inventory) -> None:
        super().__init__(inventory)
        self.by_tag("matched", lambda tag: tag.kind == "string", torch.bool)

    def link(self, batch: Batch) -> Links:
        spans, cells, candidates = batch.spans, batch.cells, batch.corpus.candidates
        span, cell = batch.pairs(spans.mention >= 0, batch.cells_of(self.matched))
        pair, found = ragged.members(candidates.mention, spans.mention[span])
        span, cell = span[pair], cell[pair]
        same = (candidates.tag[found] == cells.tag[cell]) & (
            candidates.row[found] == cells.row[cell]
        )
        same &= candidates.match[found] != Match.LEARNT
        return batch.links(span[same], cell[same], candidates.weight[found[same]])

    def forward(self, features: Tensor) -> Tensor:
        return features

    def matches(self, links: Links) -> Tensor:
        return links.span
