"""Log Z, marginals and entropy for training by gradient.

Log Z's gradient is the posterior, and its Hessian times a vector is the posterior's `tangent`.
So autograd never records the recursion, and each derivative costs one sweep at most.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from grounding.errors import GroundingError
from grounding.lattice.chain import Chain, NullMode
from grounding.lattice.inference import Posterior, Sweep, forward_backward, weighted_posterior
from grounding.lattice.packing import Packing, sentence_of_tokens
from grounding.lattice.tangent import tangent
from grounding.lattice.weights import summing

Parts = Sequence[Tensor]
"""The scores, start, transitions and end, or something of their shapes."""


def log_partition(scores: Tensor, lengths: Tensor | Packing, chain: Chain | None = None) -> Tensor:
    """Log Z of each sentence, differentiable twice in the scores and in the chain."""
    chain = chain or Chain.free(scores)
    return _LogPartition.apply(_Layout(lengths, chain.null), scores, *chain.parts())


def marginals(scores: Tensor, lengths: Tensor | Packing, chain: Chain | None = None) -> Tensor:
    """[width, token, tag]: the probability of each span, differentiable once."""
    chain = chain or Chain.free(scores)
    spans = _Gradient.apply(_Layout(lengths, chain.null), None, None, scores, *chain.parts())[0]
    # A span that cannot occur passes back nothing, not even the NaN that its log would give.
    return spans.masked_fill(spans == 0, 0) if spans.requires_grad else spans


def entropy(scores: Tensor, lengths: Tensor | Packing, chain: Chain | None = None) -> Tensor:
    """Each sentence's entropy over paths, in nats, differentiable once. With no path it is 0."""
    chain = chain or Chain.free(scores)
    return _Entropy.apply(_Layout(lengths, chain.null), scores, *chain.parts())


@dataclass(frozen=True)
class _Layout:
    """The arguments that have no gradient."""

    lengths: Tensor | Packing
    null: NullMode

    def batch(self, inputs: Parts) -> tuple[Tensor, Tensor | Packing, Chain]:
        """The scores, lengths and chain."""
        scores, start, transitions, end = inputs
        return scores, self.lengths, Chain(start, transitions, end, self.null)

    def weigh(self, spans: Tensor, by: Tensor | None) -> Tensor:
        """Each sentence's spans times its weight."""
        if by is None:
            return spans
        return spans * by[sentence_of_tokens(self.lengths, by.device), None]


def _parts(found: Posterior) -> tuple[Tensor, ...]:
    return found.spans, *found.counts.parts()


class _LogPartition(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, layout: _Layout, *inputs: Tensor) -> Tensor:
        found, ctx.layout = forward_backward(*layout.batch(inputs)), layout
        ctx.save_for_backward(*inputs, *_parts(found))
        return found.log_z.to(inputs[0].dtype)

    @staticmethod
    def backward(ctx: Any, by: Tensor) -> tuple[Tensor | None, ...]:
        saved = ctx.saved_tensors
        return None, *_Gradient.apply(ctx.layout, saved[4:], by, *saved[:4])


class _Gradient(torch.autograd.Function):
    """Of the sum of log Z, each sentence weighted `by`. The unweighted one may be `known`."""

    @staticmethod
    def forward(
        ctx: Any, layout: _Layout, known: Parts | None, by: Tensor | None, *inputs: Tensor
    ) -> tuple[Tensor, ...]:
        ctx.layout = layout
        ctx.save_for_backward(by, *inputs)
        # Counts are sums over sentences, so uneven weights call for another sweep.
        if known is None or by is None or any(ctx.needs_input_grad[4:]) and (by != by[:1]).any():
            spans, *counts = _parts(weighted_posterior(*layout.batch(inputs), by))
        else:
            spans, counts = known[0], [part * by[:1].sum() for part in known[1:]]
        return layout.weigh(spans, by), *counts

    @staticmethod
    def backward(ctx: Any, *direction: Tensor) -> tuple[Tensor | None, ...]:
        by, *inputs = ctx.saved_tensors
        slope, *products = _last(_Hessian.apply(ctx.layout, by, inputs, *direction), by, *inputs)
        return None, None, None if by is None else slope, *products


class _Hessian(torch.autograd.Function):
    """Log Z's slope along a direction, and the weighted Hessian times it: both linear in it."""

    @staticmethod
    def forward(
        ctx: Any, layout: _Layout, by: Tensor | None, inputs: Parts, *direction: Tensor
    ) -> tuple[Tensor, ...]:
        ctx.layout, ctx.by, ctx.inputs = layout, by, inputs
        rates = tangent(*layout.batch(inputs), direction, by)
        return rates.log_z.to(inputs[0].dtype), layout.weigh(rates.spans, by), *_parts(rates)[1:]

    @staticmethod
    def backward(ctx: Any, weights: Tensor, *direction: Tensor) -> tuple[Tensor | None, ...]:
        slopes = _Gradient.apply(ctx.layout, None, weights, *ctx.inputs)
        _, *products = _Hessian.apply(ctx.layout, ctx.by, ctx.inputs, *direction)
        totals = _last([a + b for a, b in zip(slopes, products, strict=True)], ctx.by, *ctx.inputs)
        return None, None, None, *totals


class _Entropy(torch.autograd.Function):
    """Log Z less the expected score. Its gradient is minus the Hessian times the scores."""

    @staticmethod
    def forward(ctx: Any, layout: _Layout, *inputs: Tensor) -> Tensor:
        ctx.layout = layout
        ctx.save_for_backward(*inputs)
        found = summing(lambda own: Sweep(own, recount=True).entropy(), *layout.batch(inputs))
        return found.to(inputs[0].dtype)

    @staticmethod
    def backward(ctx: Any, by: Tensor) -> tuple[Tensor | None, ...]:
        inputs = ctx.saved_tensors
        scores = (part.detach().nan_to_num(torch.nan, neginf=0) for part in inputs)
        _, *slopes = _Hessian.apply(ctx.layout, -by.detach(), inputs, *scores)
        return None, *_last(slopes, by, *inputs)


def _last(derivatives: Parts, *sources: Tensor | None) -> Parts:
    """Derivatives that refuse to be differentiated in `sources`, where autograd would find 0."""
    if not torch.is_grad_enabled():
        return derivatives
    zero = _Refusal.apply(derivatives[0].new_zeros(()), *sources)
    return [derivative + zero for derivative in derivatives]


class _Refusal(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, zero: Tensor, *sources: Tensor | None) -> Tensor:
        return zero.clone()

    @staticmethod
    def backward(ctx: Any, *_: Tensor) -> Any:
        raise GroundingError(
            "log_partition has two derivatives, and marginals and entropy have one; "
            "detach the last before it enters a loss"
        )
