"""Co-occurrence counts and Dunning's log-likelihood ratio."""

import warnings

import torch
from torch import Tensor

SIGNIFICANT = 15.0
"""The G-squared from which a word and a value count as associated (p about 0.0001)."""


def g_squared(both: Tensor, first: Tensor, second: Tensor, size: Tensor | float) -> Tensor:
    """Signed G-squared of 2 x 2 tables: positive where p(x, y) > p(x) p(y).

    Of `size` cases, `first` have x, `second` have y and `both` have both.
    """
    both, first, second = both.double(), first.double(), second.double()
    size = torch.as_tensor(size, dtype=torch.float64, device=both.device)

    def spread(*counts: Tensor) -> Tensor:
        kept = (count.clamp(min=0) for count in counts)  # expected counts can round below zero
        return sum((torch.xlogy(count, count) for count in kept), both.new_zeros(()))

    cells = spread(both, first - both, second - both, size - first - second + both)
    margins = spread(first, size - first, second, size - second)
    return (2 * (cells - margins + spread(size))).clamp(min=0) * (
        both * size - first * second
    ).sign()


def cooccurrences(left: Tensor, right: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """(x, y, cases that have both), from two [2, n] lists of distinct (case, item) pairs."""
    if not left.numel() or not right.numel():
        return left.new_zeros(0), left.new_zeros(0), left.new_zeros(0, dtype=torch.float32)
    cases = int(max(left[0].max(), right[0].max())) + 1

    def incidence(pairs: Tensor) -> Tensor:
        ones = torch.ones(pairs.shape[1], device=pairs.device)
        shape = (cases, int(pairs[1].max()) + 1)
        return torch.sparse_coo_tensor(pairs, ones, shape, check_invariants=False)

    with warnings.catch_warnings():  # torch calls the CSR form that it uses inside "beta"
        warnings.filterwarnings("ignore", "Sparse CSR tensor support")
        counts = torch.sparse.mm(incidence(left).t(), incidence(right)).coalesce()
    return counts.indices()[0], counts.indices()[1], counts.values()
