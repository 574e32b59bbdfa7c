"""Log scores made ready for the recursion, and the choice of arithmetic."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

import torch
from torch import Tensor
from torch.nn.functional import pad

from grounding.errors import GroundingError
from grounding.lattice.arithmetic import LOG, SCALED, SCALED_OFTEN, Log, Scaled, row_maxima
from grounding.lattice.chain import NULL, Chain
from grounding.lattice.packing import Packing, Part

SAFE_RANGE = 40.0
"""The scaled form takes chain scores within this of 0, and spans no more above their words."""

Result = TypeVar("Result")


class Unsafe(ArithmeticError):
    """The scaled form cannot be trusted with these scores."""


@dataclass(frozen=True)
class Weights:
    """A batch in one arithmetic, in packed order, with each token's best score taken out."""

    arithmetic: Log
    packing: Packing
    spans: Tensor  # [width, token, tag]
    offset: Tensor  # [sentence], float64: the log scores taken out
    start: Tensor
    transitions: Tensor
    end: Tensor
    skip: Tensor | None  # [previous]: the weight of a NULL that keeps the previous tag

    def select(self, part: Part) -> "Weights":
        """Those of some sentences."""
        spans, offset = self.spans.index_select(1, part.tokens), self.offset[part.sentences]
        return replace(self, packing=part.packing, spans=spans, offset=offset)


def weigh(arithmetic: Log, scores: Tensor, lengths: Tensor | Packing, chain: Chain) -> Weights:
    """Check, pack and convert the arguments of the public functions."""
    packing = checked_packing(scores, lengths, chain)
    dtype = arithmetic.precision(scores)
    spans, own = scores.detach().to(dtype), None
    if packing is not lengths:
        spans = own = spans.index_select(1, packing.source)
    without = chain.null == "without"
    best = row_maxima(spans[0, :, 1:] if without else spans[0])
    shift = best.nan_to_num(neginf=0.0)
    spans = arithmetic.from_log(spans, _over_spans(shift, packing, len(spans))[..., None], own)
    spans[0 if without else 1 :, :, NULL] = arithmetic.zero
    parts = [part.detach().to(dtype) for part in chain.parts()]
    if isinstance(arithmetic, Scaled):
        _require_mixing(best, spans, parts)

    start, transitions, end = map(arithmetic.from_log, parts)
    skip = None
    if chain.null == "skip":
        skip = transitions[:, NULL].clone()
        transitions[:, NULL] = arithmetic.zero
    offset = packing.add_up(shift.double())
    return Weights(arithmetic, packing, spans, offset, start, transitions, end, skip)


def summing(
    work: Callable[[Weights], Result], scores: Tensor, lengths: Tensor | Packing, chain: Chain
) -> Result:
    """Do `work` in the scaled form where that is safe, and else by log-sum-exp."""
    if torch.is_autocast_enabled(scores.device.type):  # it would halve the products' digits
        with torch.autocast(scores.device.type, enabled=False):
            return summing(work, scores, lengths, chain)
    for arithmetic in (SCALED, SCALED_OFTEN):
        with suppress(Unsafe):
            return work(weigh(arithmetic, scores, lengths, chain))
    return work(weigh(LOG, scores, lengths, chain))


def checked_packing(scores: Tensor, lengths: Tensor | Packing, chain: Chain) -> Packing:
    """The packing of a batch whose three parts fit together."""
    if not isinstance(lengths, Packing):
        lengths = torch.as_tensor(lengths, dtype=torch.int64, device=scores.device)
        if lengths.dim() != 1 or (lengths < 0).any():
            raise GroundingError("lengths must hold each sentence's number of tokens")
        lengths = Packing.of(lengths)
    tokens, tags = len(lengths.step), len(chain.start)
    if scores.shape[1:] != (tokens, tags) or len(scores) == 0:
        raise GroundingError(
            f"scores are {tuple(scores.shape)}, but the lengths and the chain call for "
            f"[width, token, tag] = (1 or more, {tokens}, {tags})"
        )
    return lengths


def _over_spans(values: Tensor, packing: Packing, widths: int) -> Tensor:
    """[width, token]: `values` summed over each span; infinite if it overruns its sentence."""
    sums = [values]
    for _ in range(1, widths):
        sums.append(values + pad(sums[-1], (0, 1), value=math.inf)[packing.following])
    return torch.stack(sums)


def _require_mixing(best: Tensor, spans: Tensor, chain: list[Tensor]) -> None:
    """Raise unless any path can rejoin any other at a bounded cost.

    Then a path that underflows can matter only if its backward weight overflows, which
    `inference.Sweep` notices.
    """
    extremes = [part.abs().amax() for part in chain]
    if spans[1:].numel():
        extremes.append(spans[1:].amax().log())
    if not (best.isfinite().all() & (torch.stack(extremes) <= SAFE_RANGE).all()):
        raise Unsafe
