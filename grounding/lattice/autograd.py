"""Log Z, marginals and entropy for training by gradient.

Log Z's gradient is the posterior, and its Hessian times a vector is the posterior's `tangent`.
So autograd never records the recursion, and each derivative costs one sweep at most.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from grounding.errors import GroundingError
from grounding.lattice.chain import Chain, NullMode
from grounding.lattice.inference import Posterior, weighted_posterior
from grounding.lattice.packing import Packing, sentence_of_tokens
from grounding.lattice.tangent import tangent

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

    def posterior(self, inputs: Parts, by: Tensor | None = None) -> Posterior:
        return weighted_posterior(*self._arguments(inputs), by)

    def tangent(
        self, inputs: Parts, direction: Parts, by: Tensor | None = None
    ) -> tuple[Tensor, Posterior]:
        return tangent(*self._arguments(inputs), direction, by)

    def _arguments(self, inputs: Parts) -> tuple[Tensor, Tensor | Packing, Chain]:
        scores, start, transitions, end = inputs
        return scores, self.lengths, Chain(start, transitions, end, self.null)

    def weigh(self, spans: Tensor, by: Tensor | None) -> Tensor:
        """Each sentence's spans times its weight."""
        if by is None:
            return spans
        return spans * by[sentence_of_tokens(self.lengths, by.device), None]

    def reweigh(
        self, known: Parts, by: Tensor, inputs: Parts, again: Callable[[], Posterior]
    ) -> tuple[Tensor, ...]:
        """Spans and counts, weighted by sentence. Counts are sums, so may be found `again`."""
        spans, *counts = known
        if any(part.requires_grad for part in inputs[1:]) and (by != by[:1]).any():
            return self.weigh(spans, by), *again().counts.parts()
        return self.weigh(spans, by), *(part * by[:1].sum() for part in counts)


def _parts(found: Posterior) -> tuple[Tensor, ...]:
    return found.spans, *found.counts.parts()


class _LogPartition(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, layout: _Layout, *inputs: Tensor) -> Tensor:
        found, ctx.layout = layout.posterior(inputs), layout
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
        if known is not None and by is not None:
            return layout.reweigh(known, by, inputs, lambda: layout.posterior(inputs, by))
        spans, *counts = _parts(layout.posterior(inputs, by))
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
        rates = layout.tangent(inputs, direction, by)[1]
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
        (log_z, rates), ctx.layout = layout.tangent(inputs, _surprise(inputs)), layout
        ctx.save_for_backward(*inputs, *_parts(rates))
        return (log_z + rates.log_z).clamp_(min=0).to(inputs[0].dtype)

    @staticmethod
    def backward(ctx: Any, by: Tensor) -> tuple[Tensor | None, ...]:
        layout, saved = ctx.layout, ctx.saved_tensors
        inputs, known = saved[:4], saved[4:]
        with torch.no_grad():
            slopes = layout.reweigh(
                known, by, inputs, lambda: layout.tangent(inputs, _surprise(inputs), by)[1]
            )
        return None, *_last(slopes, by, *inputs)


def _surprise(inputs: Parts) -> Parts:
    return [part.detach().nan_to_num(nan=torch.nan, neginf=0).neg_() for part in inputs]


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
