"""The posterior's derivative in one direction, from the same recursion on complex weights.

A weight w whose log moves by v becomes w (1 + i STEP v). STEP squared is lost in rounding, so
imaginary parts obey the product rule exactly (the complex step of Squire and Trapp 1998). This is
the expectation semiring, at the price of a complex matrix product.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor

from grounding.lattice.arithmetic import Log, Scaled
from grounding.lattice.chain import NULL, Chain
from grounding.lattice.inference import Posterior, as_given, posterior_of
from grounding.lattice.packing import Packing
from grounding.lattice.weights import Weights, summing

STEP = 2.0**-200


class _TangentScaled(Scaled):
    """Probabilities come out divided by STEP, so that their imaginary parts are derivatives.

    A backward weight then also overflows before an imaginary part's underflow can matter.
    """

    def moving(self, weights: Tensor, by: Tensor) -> Tensor:
        moving = weights.to(torch.complex128)  # no temporary is made, as memory bounds the speed
        moving.imag.copy_(by).mul_(weights).mul_(STEP)
        return moving

    def inverse(self, weights: Tensor) -> Tensor:
        return weights.reciprocal().div_(STEP)


class _TangentLog(Log):
    """Logs of the same. The parts are kept apart, as complex operations turn -inf into NaN."""

    def moving(self, weights: Tensor, by: Tensor) -> Tensor:
        return torch.complex(weights, by.double() * STEP)

    def inverse(self, weights: Tensor) -> Tensor:
        return torch.complex(super().inverse(weights.real) - math.log(STEP), -weights.imag)

    def times(self, left: Tensor, right: Tensor, out: Tensor | None = None) -> Tensor:
        return torch.complex(left.real + right.real, left.imag + right.imag, out=out)

    def add(self, left: Tensor, right: Tensor, out: Tensor) -> Tensor:
        return out.copy_(self.total(torch.stack([left, right]), 0))

    def total(self, weights: Tensor, axis: int) -> Tensor:
        shares = weights.real.softmax(axis).nan_to_num_()
        return torch.complex(weights.real.logsumexp(axis), (shares * weights.imag).sum(axis))

    def rescale(self, paths: Tensor) -> Tensor:
        return super().rescale(paths.real).to(paths.dtype)


def tangent(
    scores: Tensor,
    lengths: Tensor | Packing,
    chain: Chain,
    direction: Sequence[Tensor],
    by: Tensor | None = None,
) -> Posterior:
    """The posterior's rate of change as the scores and the chain move in `direction`.

    That of log Z is the direction's expected sum over a path, and those of the spans and counts are
    their covariances with it. `by` weighs each sentence in the chain's counts.
    """

    def work(weights: Weights) -> Posterior:
        packed = weights.packing is lengths
        found = posterior_of(_moving(weights, direction, packed), by)
        start, transitions, end = (part.imag for part in found.counts.parts())
        slope = (found.log_z.imag / STEP).masked_fill_(found.log_z.real.isneginf(), 0)
        rates = Posterior(slope, found.spans.imag, Chain(start, transitions, end))
        return as_given(rates, weights.packing, scores, packed)

    return summing(work, scores.double(), lengths, chain)


def _moving(weights: Weights, direction: Sequence[Tensor], packed: bool) -> Weights:
    kind = _TangentScaled if isinstance(weights.arithmetic, Scaled) else _TangentLog
    a, (spans, start, transitions, end) = kind(weights.arithmetic.interval), direction
    spans = spans if packed else spans.index_select(1, weights.packing.source)
    return replace(
        weights,
        arithmetic=a,
        spans=a.moving(weights.spans, spans),
        offset=weights.offset.to(torch.complex128),
        start=a.moving(weights.start, start),
        transitions=a.moving(weights.transitions, transitions),
        end=a.moving(weights.end, end),
        skip=None if weights.skip is None else a.moving(weights.skip, transitions[:, NULL]),
    )
