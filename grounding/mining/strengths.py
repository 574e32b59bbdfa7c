"""Signed G-squared between all data tokens and words (section 5.1), in bounded memory.

A case is what two tokens share when they co-occur: a document with its tables in the paper.
The sparse [data token, word] matrix is made a block of rows at a time. A pair without an entry
never co-occurs, so it is never positive, and selection reads only positive scores.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import torch
from torch import Tensor

from grounding import ragged
from grounding.association import g_squared
from grounding.corpus.encoded import Tensors

BLOCK = 500_000
"""Co-occurrences that are counted at a time. A block holds at least one data token."""


@dataclass(frozen=True)
class Incidence:
    """Which cases hold which items: the distinct pairs, in order of `major`, then `minor`."""

    major: Tensor
    minor: Tensor
    entry: Tensor  # the pair that each of the given ones became

    @classmethod
    def of(cls, major: Tensor, minor: Tensor) -> "Incidence":
        """Drop repeats and sort."""
        width = int(minor.max()) + 1 if len(minor) else 1
        keys, entry = (major * width + minor).unique(return_inverse=True)
        return cls(keys // width, keys % width, entry)


@dataclass(frozen=True)
class Block:
    """Some rows of the matrix, and the co-occurrences that they count."""

    matrix: Tensor  # sparse float64 [data token, word]: signed G-squared
    both: Tensor  # for each entry of the matrix, the cases that hold both
    holdings: slice  # of `Cooccurrence.data`
    entry: Tensor  # for each of these holdings and each distinct word of its case, in order


class Cooccurrence:
    """The data tokens and the words of each of `cases` cases.

    `held` lists [2, n] (case, data token) pairs. `case` and `word` describe each text token, in
    order of case. Time is linear in the sum over cases of data tokens times distinct words.
    """

    def __init__(self, held: Tensor, case: Tensor, word: Tensor, cases: int) -> None:
        self.cases = cases
        self.data = Incidence.of(held[1], held[0])
        self.text = Incidence.of(case, word)
        self.with_data, self.with_word = self.data.major.bincount(), self.text.minor.bincount()
        self.word_bounds = ragged.bounds(self.text.major, cases)
        self.token_bounds = ragged.bounds(case, cases)

    def blocks(self) -> Iterator[Block]:
        """The whole matrix, by rising data token."""
        token, case = self.data.major, self.data.minor
        cost = ragged.total(self.word_bounds.diff()[case], token, len(self.with_data))
        block = ((cost.cumsum(0) - cost) // BLOCK)[token]
        ends = block.unique_consecutive(return_counts=True)[1].cumsum(0).tolist()
        for first, last in pairwise([0, *ends]):
            yield self._block(slice(first, last))

    def _block(self, holdings: slice) -> Block:
        token, case = self.data.major[holdings], self.data.minor[holdings]
        owner, at = ragged.expand(self.word_bounds[case], self.word_bounds[case + 1])
        pairs = Incidence.of(token[owner], self.text.minor[at])
        both = pairs.entry.bincount()
        margins = self.with_data[pairs.major], self.with_word[pairs.minor]
        matrix = torch.sparse_coo_tensor(
            torch.stack([pairs.major, pairs.minor]),
            g_squared(both, *margins, self.cases),
            (len(self.with_data), len(self.with_word)),
            is_coalesced=True,
            check_invariants=False,
        )
        return Block(matrix, both, holdings, pairs.entry)

    def in_text(self, block: Block) -> tuple[Tensor, Tensor, Tensor]:
        """(holding, text token, G-squared) for each positive pair of the block in one case."""
        case = self.data.minor[block.holdings]
        size = self.word_bounds[case + 1] - self.word_bounds[case]
        shift = size.cumsum(0) - size - self.word_bounds[case]
        owner, token = ragged.expand(self.token_bounds[case], self.token_bounds[case + 1])
        score = block.matrix.values().float()[block.entry][shift[owner] + self.text.entry[token]]
        positive = (score > 0).nonzero()[:, 0]
        return owner[positive] + block.holdings.start, token[positive], score[positive]


@dataclass(frozen=True)
class Peaks(Tensors):
    """The word of a sentence that is most associated with a data token, in order of holding."""

    holding: Tensor
    token: Tensor
    score: Tensor


def strengths(counts: Cooccurrence, sentence: Tensor, floor: float) -> tuple[Tensor, Peaks]:
    """Each text token's `maxg2score` (0 where none is positive), and the peaks above `floor`."""
    top = torch.zeros(len(sentence), device=sentence.device)
    peaks = [Peaks(sentence[:0], sentence[:0], top[:0])]
    for block in counts.blocks():
        holding, token, score = counts.in_text(block)
        top.scatter_reduce_(0, token, score, "amax")
        found = Peaks(holding, token, score).take((score > floor).nonzero()[:, 0])
        place = found.holding * len(sentence) + sentence[found.token]
        places, group = place.unique_consecutive(return_inverse=True)
        peaks.append(found.take(ragged.best(found.score, group, len(places))))
    return top, Peaks.cat(peaks)
