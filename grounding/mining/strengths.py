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
from grounding.encoded import Tensors

BLOCK = 200_000
"""Co-occurrences that are counted at a time. They then stay in a CPU's cache."""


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
    """Some rows of the matrix. A holding is a data token in a case."""

    matrix: Tensor  # sparse float64 [data token, word]: signed G-squared
    both: Tensor  # for each entry of the matrix, the cases that hold both
    holdings: slice  # of `Cooccurrence.data`
    entry: Tensor | None  # for each holding and distinct word of its case; None for one long row


class Cooccurrence:
    """The data tokens and the words of each of `cases` cases.

    `held` lists [2, n] (case, data token) pairs. `case` and `word` describe each text token, in
    order of case. Time is linear in the sum over cases of data tokens times text tokens.
    """

    def __init__(self, held: Tensor, case: Tensor, word: Tensor, cases: int) -> None:
        self.cases, self.word = cases, word
        self.token_bounds = ragged.bounds(case, cases)
        self.data = Incidence.of(held[1], held[0])
        self.words, self.word_bounds, self.place = self._distinct_words(case)
        self.with_data, self.with_word = self.data.major.bincount(), self.words.bincount()

    def _distinct_words(self, case: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Each case's words end to end, their bounds, and each token's place in its case's."""
        words, place = [self.word[:0]], torch.empty_like(self.word)
        sizes = case.new_zeros(self.cases + 1)
        for cases in _runs(self.token_bounds.diff()):
            tokens = slice(self.token_bounds[cases.start], self.token_bounds[cases.stop])
            pairs = Incidence.of(case[tokens], self.word[tokens])
            words.append(pairs.minor)
            own = (pairs.major - cases.start).bincount(minlength=cases.stop - cases.start)
            sizes[cases.start + 1 : cases.stop + 1] = own
            place[tokens] = pairs.entry - (own.cumsum(0) - own)[case[tokens] - cases.start]
        return torch.cat(words), sizes.cumsum(0), place

    def blocks(self) -> Iterator[Block]:
        """The whole matrix, by rising data token."""
        token, length = self.data.major, self.token_bounds.diff()[self.data.minor]
        cost = ragged.total(length, token, len(self.with_data))
        bounds = ragged.bounds(token, len(cost))
        for tokens in _runs(cost):
            holdings = slice(int(bounds[tokens.start]), int(bounds[tokens.stop]))
            yield self._long_row(holdings) if cost[tokens.start] > BLOCK else self._rows(holdings)

    def _rows(self, holdings: slice) -> Block:
        owner, at = _ranges(self.word_bounds, self.data.minor[holdings])
        pairs = Incidence.of(self.data.major[holdings][owner], self.words[at])
        both = pairs.entry.bincount()
        return Block(self._matrix(pairs.major, pairs.minor, both), both, holdings, pairs.entry)

    def _long_row(self, holdings: slice) -> Block:
        """A common data token, such as a key, is counted in pieces, and needs no sort."""
        counts = torch.zeros_like(self.with_word)
        for piece in self._pieces(holdings):
            words = self.words[_ranges(self.word_bounds, self.data.minor[piece])[1]]
            counts.index_add_(0, words, torch.ones_like(words))
        word = counts.nonzero()[:, 0]
        token = self.data.major[holdings.start].expand_as(word)
        return Block(self._matrix(token, word, counts[word]), counts[word], holdings, None)

    def _pieces(self, holdings: slice) -> Iterator[slice]:
        case = self.data.minor[holdings]
        for run in _runs(self.token_bounds[case + 1] - self.token_bounds[case]):
            yield slice(holdings.start + run.start, holdings.start + run.stop)

    def _matrix(self, token: Tensor, word: Tensor, both: Tensor) -> Tensor:
        return torch.sparse_coo_tensor(
            torch.stack([token, word]),
            g_squared(both, self.with_data[token], self.with_word[word], self.cases),
            (len(self.with_data), len(self.with_word)),
            is_coalesced=True,
            check_invariants=False,
        )

    def between(self, token: Tensor, word: Tensor) -> Tensor:
        """G-squared of each data token with the word beside it; 0 if they never co-occur."""
        found = torch.zeros(len(token), dtype=torch.float64, device=token.device)
        wanted = token * len(self.with_word) + word
        for block in self.blocks():
            row, column = block.matrix.indices()
            keys = row * len(self.with_word) + column
            found += ragged.pick(block.matrix.values(), ragged.find(keys, wanted), 0)
        return found

    def in_text(self) -> Iterator[tuple[Tensor, Tensor, Tensor]]:
        """(holding, text token, G-squared) for all pairs within a case, some holdings at a time."""
        for block in self.blocks():
            values = block.matrix.values().float()
            if block.entry is None:
                row = values.new_zeros(len(self.with_word))
                row[block.matrix.indices()[1]] = values
                for piece in self._pieces(block.holdings):
                    owner, token = _ranges(self.token_bounds, self.data.minor[piece])
                    yield owner + piece.start, token, row[self.word[token]]
            else:
                case = self.data.minor[block.holdings]
                size = self.word_bounds[case + 1] - self.word_bounds[case]
                owner, token = _ranges(self.token_bounds, case)
                entry = block.entry[(size.cumsum(0) - size)[owner] + self.place[token]]
                yield owner + block.holdings.start, token, values[entry]


def _ranges(bounds: Tensor, case: Tensor) -> tuple[Tensor, Tensor]:
    return ragged.expand(bounds[case], bounds[case + 1])


def _runs(cost: Tensor) -> Iterator[slice]:
    """Consecutive items that cost about a `BLOCK` together. A dearer item stands alone."""
    dear = cost > BLOCK
    run = (cost.cumsum(0) - cost) // BLOCK + dear.cumsum(0)
    ends = run.unique_consecutive(return_counts=True)[1].cumsum(0).tolist()
    return (slice(first, last) for first, last in pairwise([0, *ends]))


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
    for holding, token, score in counts.in_text():
        top.scatter_reduce_(0, token, score, "amax")
        found = Peaks(holding, token, score).take((score > floor).nonzero()[:, 0])
        place = found.holding * len(sentence) + sentence[found.token]
        places, group = place.unique_consecutive(return_inverse=True)
        peaks.append(found.take(ragged.best(found.score, group, len(places))))
    return top, Peaks.cat(peaks)
