"""Two names in a row, and whether their rows belong together."""

from dataclasses import dataclass

import torch
from torch import Tensor

from grounding import ragged
from grounding.encoded import Tensors
from grounding.models.contextual.context import Reader

_APART = 12  # the most symbols between the two


@dataclass(frozen=True)
class NamePairs(Tensors):
    """Neighbouring names of one sentence, of which one could be, or refer to, the other's row."""

    start: Tensor  # of the name whose row is referred to, or else of the second
    end: Tensor
    related: Tensor
    instead: Tensor  # the row that this name would have to be for the opposite to hold, or -1


def name_pairs(reader: Reader, symbols: int) -> tuple[NamePairs, Tensor, Tensor]:
    """The pairs, and their (feature, pair) bags: the words between, and one on either side."""
    start, end, row = reader.anchors
    rows, sentence = reader.corpus.rows, reader.corpus.tokens.sentence[start]
    left, right = reader.position[end[:-1] - 1], reader.position[start[1:]]
    table, link = rows.table[row], rows.link[row]
    target = ragged.pick(rows.table, link)
    forward, backward = target[:-1] == table[1:], target[1:] == table[:-1]
    paired = (table[:-1] == table[1:]) & (reader.other[row[1:]] >= 0)
    first = (
        (forward | backward | paired) & (sentence[:-1] == sentence[1:]) & (right - left <= _APART)
    ).nonzero()[:, 0]
    name = torch.where(backward[first], first, first + 1)
    partner = 2 * first + 1 - name
    wanted = torch.where(paired[first], row[partner], link[partner])
    related = row[name] == wanted
    pairs = NamePairs(
        start[name], end[name], related, torch.where(related, reader.other[row[name]], wanted)
    )

    pair, between = ragged.expand(left[first] + 1, right[first])
    outer = torch.stack([reader.beside[first, 0], reader.beside[first + 1, 1]], 1)
    edges = torch.cat(
        [outer + outer.new_tensor([symbols, 2 * symbols]), torch.full_like(outer, 3 * symbols)], 1
    )
    pair = torch.cat(
        [pair, torch.arange(len(first), device=pair.device).repeat_interleave(edges.shape[1])]
    )
    kind = (forward.long() + 2 * backward)[first]
    feature = torch.cat([reader.symbols[between], edges.flatten()])
    return pairs, feature * 4 + kind[pair], pair
