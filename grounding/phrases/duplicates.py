"""Which documents are no further witnesses to what a word means."""

import math

import torch
from torch import Tensor

from grounding import ragged
from grounding.encoded import Encoded, Trait

_KEPT = 0.8  # the chance that a copy keeps a given cell or sentence of its original
_BANDS = 16  # rounds of MinHash, each of which proposes one earlier document for each


def originals(corpus: Encoded) -> Tensor:
    """[document]: the earliest one that it nearly repeats, as a whole or in its tables."""
    cells, sentences, documents = (
        _cells(corpus),
        _sentences(corpus),
        len(corpus.document_bounds) - 1,
    )
    whole = torch.cat([cells, sentences], 1)
    original = torch.minimum(_earlier(cells, documents), _earlier(whole, documents))
    while not torch.equal(original[original], original):
        original = original[original]
    return original


def _earlier(held: Tensor, documents: int) -> Tensor:
    """[document]: an earlier one of which it is a copy, or itself, by (document, feature) pairs.

    A copy shares more than chance would give it with any one of the others: rare features count
    for it, and those that it does not share count against. So texts of one pattern are no copies.
    """
    owner = held[0]
    features, feature, holders = held[1].unique(return_inverse=True, return_counts=True)
    keys, chance = (
        (owner * len(features) + feature).sort(stable=True).values,
        holders / (documents + 1),
    )
    shared, lacking = (_KEPT / chance).log(), ((1 - _KEPT) / (1 - chance)).log()
    document = original = torch.arange(documents, device=owner.device)
    random = torch.Generator().manual_seed(0)
    for _ in range(_BANDS):
        draws = torch.empty(len(features), 2).exponential_(generator=random).to(owner.device)
        priority = (draws / -chance.log()[:, None]).masked_fill(holders[:, None] == 1, torch.inf)
        band = draws.new_zeros(documents, 2).scatter_reduce(
            0, owner[:, None].expand(-1, 2), priority[feature], "amin", include_self=False
        )
        buckets, bucket = band.view(torch.long)[:, 0].unique(return_inverse=True)
        first = ragged.best(-document, bucket, len(buckets))[bucket]
        both = ragged.find(keys, first[owner] * len(features) + feature) >= 0
        ratio = ragged.total(torch.where(both, shared[feature], lacking[feature]), owner, documents)
        original = torch.where(ratio > math.log(documents + 1), original.minimum(first), original)
    return original


def _cells(corpus: Encoded) -> Tensor:
    """(document, an id of the column and value) for the filled cells of each table's first row."""
    rows = corpus.rows
    row, slot = (~rows.values.isnan() & (rows.position == 0)[:, None]).nonzero().T
    levels, level = rows.values[row, slot].unique(return_inverse=True)
    column = rows.table[row] * rows.values.shape[1] + slot
    return torch.stack([rows.document[row], column * len(levels) + level])


def _sentences(corpus: Encoded) -> Tensor:
    """(document, a negative id of the place and the plain words) for each sentence."""
    tokens, starts = corpus.tokens, corpus.sentence_bounds[:-1]
    plain = tokens.has(Trait.ALPHABETIC) & ~tokens.has(Trait.NAME)
    document = tokens.document[starts]
    code = ((tokens.word + 1) * 48_271 % (2**31 - 1)) ** 2 % (2**31 - 1)
    words = ragged.total(code * plain, tokens.sentence, len(starts))
    return torch.stack([document, -1 - words - ragged.ordinal(document)[0]])
