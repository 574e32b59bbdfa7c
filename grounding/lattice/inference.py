"""Forward-backward: log Z, span posteriors and transition counts."""

from dataclasses import dataclass, replace
from typing import Any

import torch
from torch import Tensor

from grounding.lattice.arithmetic import SCALED, row_sums
from grounding.lattice.chain import NULL, Chain
from grounding.lattice.packing import Packing, sentence_of_tokens
from grounding.lattice.recursion import backward, forward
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


def posterior_of(weights: Weights, by: Tensor | None = None, count: bool = True) -> Posterior:
    """Forward-backward in packed order.

    `by` weighs each sentence in the chain's counts. Without `count`, they are all 0.
    """
    a, done = weights.arithmetic, forward(weights)
    sentences = len(done.last)
    shares = (
        done.last.new_ones(sentences) if by is None else by[weights.packing.order].to(done.last)
    )
    start, transitions = torch.zeros_like(weights.start), torch.zeros_like(weights.transitions)
    shares *= count
    end = shares @ a.to_probability(a.times(done.last, done.closing))

    for flow in backward(weights, done):
        step = flow.step
        # No earlier step needs this one's forward weights, so its posterior takes their memory.
        here = a.to_probability(a.times(flow.spans, step.entering, out=step.after))
        if step.before is None:
            # An overflow anywhere in the scaled form reaches the first position.
            if a is SCALED and not flow.entering.sum().isfinite():
                raise Unsafe
            start += shares @ here.sum(0)
            break
        ended = step.before[0]
        if flow.skipping is not None:
            skipped = a.to_probability(a.times(ended, flow.skipping, out=flow.skipping))
            here[0, :, NULL] = row_sums(skipped)
        if count:
            share = shares[: ended.shape[0]]
            weight = None if by is None else share
            transitions += a.pair_counts(ended, weights.transitions, flow.entering, weight)
            if flow.skipping is not None:
                transitions[:, NULL].addmv_(skipped.T, share)
    return Posterior(done.log_total, done.paths, Chain(start, transitions, end))


def as_given(found: Posterior, weights: Weights, scores: Tensor, packed: bool) -> Posterior:
    """A posterior in the order and the type of the caller's scores. It uses up `weights`."""
    spans = found.spans
    if not packed:
        spans = torch.index_select(spans, 1, weights.packing.place, out=weights.spans)
    start, transitions, end = (part.to(scores.dtype) for part in found.counts.parts())
    return replace(found, spans=spans.to(scores.dtype), counts=Chain(start, transitions, end))


def _weighted_posterior(
    scores: Tensor, lengths: Tensor | Packing, chain: Chain, by: Tensor | None
) -> Posterior:
    def work(weights: Weights) -> Posterior:
        packed = weights.packing is lengths
        return as_given(posterior_of(weights, by), weights, scores, packed)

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
        by_token = by[sentence_of_tokens(ctx.lengths, by.device)]
        counts: tuple[Tensor | None, ...] = (None, None, None)
        if any(ctx.needs_input_grad[3:]):  # counts are sums over sentences, so weigh them anew
            counts = _weighted_posterior(scores, ctx.lengths, ctx.chain, by).counts.parts()
        return None, None, spans * by_token[:, None], *counts
