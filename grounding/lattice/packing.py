"""Ragged sentences in the order that the recursion reads them."""

from dataclasses import dataclass
from functools import cached_property

import torch
from torch import Tensor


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
        order = lengths.argsort(descending=True, stable=True)
        step = torch.repeat_interleave(sizes)
        rank = torch.arange(len(step), device=step.device) - (sizes.cumsum(0) - sizes)[step]
        counts = sizes.tolist()
        return cls(lengths, counts, order[: max(counts, default=0)], order[rank], step)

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

    def select(self, keep: Tensor) -> tuple["Packing", Tensor]:
        """The packing of the sentences where `keep` is true, and which tokens it holds."""
        return Packing.of(self.lengths[keep]), keep[self.sentence].nonzero()[:, 0]

    def by_step(self, values: Tensor) -> tuple[Tensor, ...]:
        """Views of `[..., token, tag]`, one for each step."""
        return values.split(self.sizes, -2) if self.sizes else ()

    def add_up(self, values: Tensor) -> Tensor:
        """Sum `[token, ...]` to `[sentence, ...]`."""
        totals = values.new_zeros(len(self.lengths), *values.shape[1:])
        return totals.index_add_(0, self.sentence, values)


def sentence_of_tokens(lengths: Tensor | Packing, device: torch.device) -> Tensor:
    """[token]: each token's sentence, in the order that goes with `lengths`."""
    if isinstance(lengths, Packing):
        return lengths.sentence
    return torch.repeat_interleave(torch.as_tensor(lengths, dtype=torch.int64, device=device))
