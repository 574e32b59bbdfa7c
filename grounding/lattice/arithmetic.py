"""The three arithmetics that the one recursion runs in."""

import math
from collections.abc import Iterator, Sequence

import torch
from torch import Tensor

PAIRS_AT_ONCE = {"cpu": 2**19}
"""The most (sentence, previous, tag) terms held at a time: a cache's worth on a CPU."""


class Log:
    """Log-sum-exp, in float64: the definition, right on any scores."""

    zero = -math.inf

    def __init__(self, interval: int = 4) -> None:
        self.interval = interval
        """The steps from one rescaling of the paths to the next."""

    def precision(self, scores: Tensor) -> torch.dtype:
        """The type to compute in."""
        return torch.float64

    def from_log(
        self, scores: Tensor, less: Tensor | None = None, out: Tensor | None = None
    ) -> Tensor:
        """The weights of `scores - less`."""
        return scores.clone() if less is None else torch.sub(scores, less, out=out)

    def to_log(self, weights: Tensor) -> Tensor:
        """The inverse of `from_log`."""
        return weights

    def to_score(self, weights: Tensor) -> Tensor:
        """`to_log`, but finite, so that a weight of zero adds nothing to a mean."""
        return weights.nan_to_num(neginf=0)

    def to_probability(self, weights: Tensor) -> Tensor:
        """Weights as plain numbers. May reuse their memory."""
        return weights.exp_()

    def times(self, left: Tensor, right: Tensor, out: Tensor | None = None) -> Tensor:
        """The weight of one thing and then another."""
        return torch.add(left, right, out=out)

    def inverse(self, weights: Tensor) -> Tensor:
        """What `times` turns into one. Zero stays zero, so a dead sentence yields no NaN."""
        return weights.neg().nan_to_num_(posinf=self.zero)

    def add(self, left: Tensor, right: Tensor, out: Tensor) -> Tensor:
        """The weight of one thing or another."""
        return torch.logaddexp(left, right, out=out)

    def add_up(self, alternatives: Sequence[Tensor], out: Tensor) -> None:
        """The weight of any of them."""
        total, *others = alternatives
        for other in others:
            total = self.add(total, other, out)
        if not others:
            out.copy_(total)

    def add_product_(self, total: Tensor, left: Tensor, right: Tensor) -> None:
        """Add `times(left, right)` to `total`."""
        self.add(total, self.times(left, right), total)

    def total(self, weights: Tensor, axis: int) -> Tensor:
        """The sum along an axis."""
        return weights.logsumexp(axis)

    def rescale(self, paths: Tensor) -> Tensor:
        """[sentence, 1]: what brings `[sentence, tag]` to a magnitude of one, if anything can."""
        return row_maxima(paths).neg_().nan_to_num_(posinf=0).unsqueeze_(1)

    def matmul(self, vectors: Tensor, matrix: Tensor, out: Tensor) -> None:
        """`[sentence, previous]` by `[previous, tag]`."""
        for rows in _blocks(vectors, matrix):
            out[rows] = self.total(self.times(vectors[rows, :, None], matrix), 1)

    def matmul_plus(self, vectors: Tensor, matrix: Tensor, others: Tensor, out: Tensor) -> None:
        """`matmul`, with `others` added."""
        self.matmul(vectors, matrix, out)
        self.add(out, others, out)

    def pair_counts(
        self, before: Tensor, matrix: Tensor, after: Tensor, by: Tensor | None
    ) -> Tensor:
        """The probabilities of before x matrix x after, summed over rows weighted `by`."""
        counts = torch.zeros_like(matrix)
        for rows, pairs in self._pairs(before, matrix, after):
            counts += pairs.sum(0) if by is None else by[rows] @ pairs.transpose(0, 1)
        return counts

    def pair_means(self, before: Tensor, matrix: Tensor, after: Tensor, values: Tensor) -> Tensor:
        """[row]: `values` weighted by those probabilities, and summed over pairs."""
        return torch.cat(
            [pairs.flatten(1) @ values.flatten() for _, pairs in self._pairs(before, matrix, after)]
        )

    def _pairs(
        self, before: Tensor, matrix: Tensor, after: Tensor
    ) -> Iterator[tuple[slice, Tensor]]:
        for rows in _blocks(before, matrix):
            leaving = self.times(before[rows, :, None], matrix)
            yield rows, self.times(leaving, after[rows, None, :]).exp_()


class Max(Log):
    """The best alternative in place of the sum, which gives Viterbi."""

    def precision(self, scores: Tensor) -> torch.dtype:
        return torch.promote_types(scores.dtype, torch.float32)

    def add(self, left: Tensor, right: Tensor, out: Tensor) -> Tensor:
        return torch.maximum(left, right, out=out)

    def total(self, weights: Tensor, axis: int) -> Tensor:
        return weights.amax(axis)

    def matmul(self, vectors: Tensor, matrix: Tensor, out: Tensor) -> None:
        # With the sentences innermost, both the sum and the maximum run along whole vectors.
        columns, matrix = vectors.T.contiguous(), matrix[:, :, None]
        for rows in _blocks(vectors, matrix):
            out[rows] = (columns[:, None, rows] + matrix).amax(0).T


class Scaled(Log):
    """Plain sums and products, so a step is one matrix product. Fast, but it can underflow."""

    zero = 0.0

    def precision(self, scores: Tensor) -> torch.dtype:
        return torch.promote_types(scores.dtype, torch.float32)

    def from_log(
        self, scores: Tensor, less: Tensor | None = None, out: Tensor | None = None
    ) -> Tensor:
        if less is None:
            return scores.exp()
        bits = 1 / math.log(2)  # on a CPU, exp2 is several times faster than exp
        return torch.add(less * -bits, scores, alpha=bits, out=out).exp2_()

    def to_log(self, weights: Tensor) -> Tensor:
        return weights.log()

    def to_score(self, weights: Tensor) -> Tensor:
        return weights.clamp(min=torch.finfo(weights.dtype).tiny).log_()

    def to_probability(self, weights: Tensor) -> Tensor:
        return weights

    def times(self, left: Tensor, right: Tensor, out: Tensor | None = None) -> Tensor:
        return torch.mul(left, right, out=out)

    def inverse(self, weights: Tensor) -> Tensor:
        return weights.reciprocal()

    def add(self, left: Tensor, right: Tensor, out: Tensor) -> Tensor:
        return torch.add(left, right, out=out)

    def add_product_(self, total: Tensor, left: Tensor, right: Tensor) -> None:
        total.addcmul_(left, right)

    def total(self, weights: Tensor, axis: int) -> Tensor:
        return weights.sum(axis)

    def rescale(self, paths: Tensor) -> Tensor:
        # This form is used only where every token has a span of its own, so some path ends here.
        return row_sums(paths).reciprocal_().unsqueeze_(1)

    def matmul(self, vectors: Tensor, matrix: Tensor, out: Tensor) -> None:
        torch.mm(vectors, matrix, out=out)

    def matmul_plus(self, vectors: Tensor, matrix: Tensor, others: Tensor, out: Tensor) -> None:
        torch.addmm(others, vectors, matrix, out=out)

    def pair_counts(
        self, before: Tensor, matrix: Tensor, after: Tensor, by: Tensor | None
    ) -> Tensor:
        return torch.mm(before.T if by is None else before.T * by, after).mul_(matrix)

    def pair_means(self, before: Tensor, matrix: Tensor, after: Tensor, values: Tensor) -> Tensor:
        return row_sums(torch.mm(before, matrix * values).mul_(after))


def row_sums(values: Tensor) -> Tensor:
    """`values.sum(1)`, which on a CPU is slower than a product for rows as short as these."""
    if values.device.type == "cpu":
        return values.mv(values.new_ones(values.shape[1]))
    return values.sum(1)


def row_maxima(values: Tensor) -> Tensor:
    """`values.amax(1)`. A CPU vectorises that in runs of 32, so fold each row onto whole runs."""
    whole = values.shape[1] // 32 * 32
    if values.device.type == "cpu" and 0 < whole < values.shape[1]:
        values = torch.maximum(values[:, :whole], values[:, -whole:])
    return values.amax(1)


def _blocks(vectors: Tensor, matrix: Tensor) -> Iterator[slice]:
    size = max(1, PAIRS_AT_ONCE.get(vectors.device.type, 2**26) // matrix.numel())
    size = 1 << (size.bit_length() - 1)  # whole vector registers
    return (slice(first, first + size) for first in range(0, vectors.shape[0], size))


LOG, MAX, SCALED, SCALED_OFTEN = Log(), Max(), Scaled(), Scaled(interval=1)
