"""Ragged sentences in the order that the recursion reads them."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import torch
from torch import Tensor

TOKENS_AT_ONCE = {"cpu": 4096}
"""The most tokens in a run of several steps: a cache's worth on a CPU, and no limit on a GPU."""


@dataclass(frozen=True, slots=True)
class Run:
    """Steps that follow each other. What need not go step by step is done a run at a time."""

    first: int
    sizes: list[int]
    tokens: slice


@dataclass(frozen=True)
class Packing:
    """Every sentence's first token, then every second token, and so on, longest sentence first.

    Each step is then one block of rows, which shrinks as sentences end. Give a `Packing` in place
    of `lengths` to say that scores are in this order already; span posteriors then stay in it.
    """

    lengths: Tensor  # [sentence]
    sizes: list[int]  # how many sentences each step holds; on the host, so loops never wait
    order: Tensor  # the sentences that are not empty, longest first
    sentence: Tensor  # [token]
    step: Tensor  # [token]: its position in its sentence

    @classmethod
    def of(cls, lengths: Tensor) -> "Packing":
        """The packing of sentences with these numbers of tokens."""
        sizes = len(lengths) - torch.bincount(lengths).cumsum(0)[:-1]
        counts = sizes.tolist()
        order = lengths.argsort(descending=True, stable=True)[: max(counts, default=0)]
        step, rank = _steps(sizes, sum(counts))
        return cls(lengths, counts, order, order[rank], step)

    @cached_property
    def runs(self) -> list[Run]:
        """The steps in order, cut into runs. The first has no step before it, and is alone."""
        most, runs, first = TOKENS_AT_ONCE.get(self.step.device.type, math.inf), [], 0
        bounds = [0, *accumulate(self.sizes)]
        for end in range(1, len(bounds)):
            if end in (1, len(self.sizes)) or bounds[end + 1] - bounds[first] > most:
                runs.append(Run(first, self.sizes[first:end], slice(bounds[first], bounds[end])))
                first = end
        return runs

    @cached_property
    def bounds(self) -> Tensor:
        """[step + 1]: where each step begins among the packed tokens, and where the last ends."""
        steps = torch.arange(len(self.sizes) + 1, device=self.step.device)
        return torch.searchsorted(self.step, steps)

    @cached_property
    def source(self) -> Tensor:
        """[token]: each packed token's place when the sentences lie end to end."""
        return (self.lengths.cumsum(0) - self.lengths)[self.sentence] + self.step

    @cached_property
    def place(self) -> Tensor:
        """[token]: the inverse of `source`."""
        packed = torch.arange(len(self.step), device=self.step.device)
        return torch.empty_like(packed).index_copy_(0, self.source, packed)

    @cached_property
    def following(self) -> Tensor:
        """[token]: the next token of the same sentence; after its last, the number of tokens."""
        tokens = len(self.step)
        last = self.step + 1 == self.lengths[self.sentence]
        return self.place[(self.source + 1).masked_fill(last, 0)].masked_fill(last, tokens)

    def select(self, keep: Tensor) -> "Part":
        """The sentences where `keep` is true and that are not empty. Waits for the device once."""
        keep = keep[self.order]
        sizes = keep.cumsum(0)[self.bounds.diff() - 1]
        counts = [size for size in sizes.tolist() if size]
        kept = keep.nonzero_static(size=max(counts, default=0))[:, 0]
        step, rank = _steps(sizes, sum(counts))
        sentences, order = self.order[kept], torch.arange(len(kept), device=kept.device)
        packing = Packing(self.lengths[sentences], counts, order, rank, step)
        return Part(packing, sentences, self.bounds[step] + kept[rank])

    def by_step(self, values: Tensor) -> tuple[Tensor, ...]:
        """Views of `[token, ...]`, one for each step."""
        return values.split_with_sizes(self.sizes) if self.sizes else ()

    def add_up(self, values: Tensor) -> Tensor:
        """Sum `[token, ...]` to `[sentence, ...]`."""
        totals = values.new_zeros(len(self.lengths), *values.shape[1:])
        return totals.index_add_(0, self.sentence, values)


@dataclass(frozen=True)
class Part:
    """Some of a packing's sentences, packed anew."""

    packing: Packing
    sentences: Tensor  # [sentence]: their places in the whole
    tokens: Tensor  # [token]: likewise


def _steps(sizes: Tensor, tokens: int) -> tuple[Tensor, Tensor]:
    """Each packed token's step, and its place within that step."""
    step = torch.repeat_interleave(sizes, output_size=tokens) if tokens else sizes[:0]
    return step, torch.arange(tokens, device=step.device) - (sizes.cumsum(0) - sizes)[step]


def sentence_of_tokens(lengths: Tensor | Packing, device: torch.device) -> Tensor:
    """[token]: each token's sentence, in the order that goes with `lengths`."""
    if isinstance(lengths, Packing):
        return lengths.sentence
    return torch.repeat_interleave(torch.as_tensor(lengths, dtype=torch.int64, device=device))
