"""Forward-backward: log Z, span posteriors and transition counts."""

from dataclasses import dataclass, replace
from typing import Any

import torch
from torch import Tensor

from grounding.lattice.arithmetic import SCALED
from grounding.lattice.chain import NULL, Chain
from grounding.lattice.packing import Packing
from grounding.lattice.recursion import Flow, backward, forward
from grounding.lattice.weights import Unsafe, Weights, summing


@dataclass(frozen=True)
class Posterior:
    """What forward-backward finds. A sentence with no legal path has -inf and counts nothing."""

    log_z: Tensor  # [sentence], float64
    spans: Tensor  # [width, token, tag]: the probability of each span
    counts: Chain  # expected starts, transitions and ends, summed over the sentences


def forward_backward(
    scores: Tensor, lengths: Tensor | Packing, chain: Chain | None = None
) -> Posterior:
    """The posterior over all ways of cutting each sentence into tagged spans.

    `scores` is `[width, token, tag]`, in logs, with -inf for a span that is not allowed. Spans
    that overrun their sentence, and NULL spans of several tokens, are ignored. Without a
    `chain`, spans are independent. Takes O(token x tag x (tag + width)) time and
    O(token x tag x width) memory. For gradients, see `log_partition`.
    """
    return _weighted_posterior(scores, lengths, chain or Chain.free(scores), None)


def log_partition(scores: Tensor, lengths: Tensor | Packing, chain: Chain | None = None) -> Tensor:
    """Log Z of each sentence, differentiable once in the scores and in the chain."""
    chain = chain or Chain.free(scores)
    return _LogPartition.apply(lengths, chain, scores, *chain.parts())


def posterior_of(weights: Weights, by: Tensor | None = None) -> Posterior:
    """Forward-backward in packed order. `by` weighs each sentence in the chain's counts."""
    a, done = weights.arithmetic, forward(weights)
    by = torch.ones_like(done.log_total) if by is None else by
    by = by[weights.packing.order, None].to(weights.spans.dtype)
    spans = torch.empty_like(weights.spans)
    start, transitions = torch.zeros_like(weights.start), torch.zeros_like(weights.transitions)
    end = (a.to_probability(a.times(done.last, done.closing)) * by).sum(0)

    stop = spans.shape[1]
    for flow in backward(weights, done):
        step, size = flow.step, len(flow.entering)
        here = spans[:, stop - size : stop]
        a.to_probability(a.times(flow.spans, step.entering, out=here))
        stop -= size
        if step.before is None:
            require_finite(weights, flow)
            start += (here.sum(0) * by).sum(0)
            continue
        transitions += a.pair_counts(step.before[0], weights.transitions, flow.entering, by[:size])
        if flow.skipping is not None:
            skipped = a.to_probability(a.times(step.before[0], flow.skipping))
            here[0, :, NULL] = skipped.sum(1)
            transitions[:, NULL] += by[:size, 0] @ skipped
    return Posterior(done.log_total, spans, Chain(start, transitions, end))


def require_finite(weights: Weights, first: Flow) -> None:
    """Raise if the scaled form overflowed anywhere: that always reaches the first position."""
    if weights.arithmetic is SCALED and not first.entering.isfinite().all():
        raise Unsafe


def as_given(found: Posterior, packing: Packing, scores: Tensor, packed: bool) -> Posterior:
    """A posterior in the order and the type of the caller's scores."""
    spans = found.spans if packed else found.spans.index_select(1, packing.place)
    start, transitions, end = (part.to(scores.dtype) for part in found.counts.parts())
    return replace(found, spans=spans.to(scores.dtype), counts=Chain(start, transitions, end))


def _weighted_posterior(
    scores: Tensor, lengths: Tensor | Packing, chain: Chain, by: Tensor | None
) -> Posterior:
    def work(weights: Weights) -> Posterior:
        packed = weights.packing is lengths
        return as_given(posterior_of(weights, by), weights.packing, scores, packed)

    return summing(work, scores, lengths, chain)


class _LogPartition(torch.autograd.Function):
    """The gradient of log Z is the posterior, so autograd need not record the recursion."""

    @staticmethod
    def forward(ctx: Any, lengths: Tensor | Packing, chain: Chain, *inputs: Tensor) -> Tensor:
        found = forward_backward(inputs[0], lengths, chain)
        ctx.lengths, ctx.chain = lengths, chain
        ctx.save_for_backward(found.spans, *inputs)
        return found.log_z.to(inputs[0].dtype)

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(ctx: Any, by: Tensor) -> tuple[Tensor | None, ...]:
        spans, scores, *_ = ctx.saved_tensors
        if isinstance(ctx.lengths, Packing):
            by_token = by[ctx.lengths.sentence]
        else:
            by_token = by.repeat_interleave(torch.as_tensor(ctx.lengths, device=by.device))
        counts: tuple[Tensor | None, ...] = (None, None, None)
        if any(ctx.needs_input_grad[3:]):  # counts are sums over sentences, so weigh them anew
            counts = _weighted_posterior(scores, ctx.lengths, ctx.chain, by).counts.parts()
        return None, None, spans * by_token[:, None], *counts
