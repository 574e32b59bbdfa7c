"""The forward and backward recursions, written once for every arithmetic.

After each token, slot 0 of a `[width, sentence, tag]` tensor holds the paths that end there, by
their latest tag, and slot w those inside a span with w more tokens to go. A step costs one
matrix product, whatever the number of widths, and never waits for the device.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import torch
from torch import Tensor

from grounding.lattice.chain import NULL
from grounding.lattice.weights import Weights


@dataclass(frozen=True, slots=True)
class Step:
    """The forward pass at one position, for the sentences that reach it."""

    spans: Tensor  # [width, sentence, tag]: the spans that start here
    null: Tensor  # [sentence, 1]: the NULL among them
    before: Tensor | None  # [width, sentence, previous]: the paths so far; None at the start
    entering: Tensor  # [sentence, tag]: those paths after a transition
    after: Tensor  # [width, sentence, tag]: the paths once this token is taken
    rescale: Tensor  # [sentence, 1]: what brought `after` to a magnitude of one


@dataclass(frozen=True)
class Forward:
    """A finished forward pass. Sentences are longest first, except in `log_total`."""

    steps: list[Step]
    paths: Tensor  # [width, token, tag]: every step's `after`
    last: Tensor  # [sentence, tag]: whole paths, before the end score
    closing: Tensor  # [sentence, tag]: the end weight over the sentence's total
    log_total: Tensor  # [sentence], float64: log Z, or the best path's score


@dataclass(frozen=True, slots=True)
class Flow:
    """The backward pass at one position. A forward weight times its own gives a probability."""

    step: Step
    spans: Tensor  # [width, sentence, tag]: each span that starts here, and all that follows
    entering: Tensor  # [sentence, tag]: their sum over widths
    skipping: Tensor | None  # [sentence, previous]: skipping this token, and all that follows


def forward(weights: Weights) -> Forward:
    """Sum, or maximise, over all paths."""
    a, packing = weights.arithmetic, weights.packing
    widths, tokens, tags = weights.spans.shape
    memory = weights.spans.new_empty(widths + 1, tokens, tags)  # one block is cheaper to map
    paths = memory[:widths]
    blocks = map(
        packing.by_step, (weights.spans, weights.spans[0, :, NULL, None], memory[widths], paths)
    )
    steps, finished, before = [], [], None
    for spans, null, entering, after, going_on in zip(
        *blocks, [*packing.sizes[1:], 0], strict=False
    ):
        if before is None:
            a.times(spans, entering.copy_(weights.start), out=after)
        else:
            ended = before[0]
            a.matmul(ended, weights.transitions, out=entering)
            a.times(spans, entering, out=after)
            a.add_(after[:-1], before[1:])
            if weights.skip is not None:
                a.add_product_(after[0], ended, a.times(null, weights.skip))
        rescale = a.inverse(a.magnitude(after))
        a.times(after, rescale, out=after)
        steps.append(Step(spans, null, before, entering, after, rescale))
        before = after
        if going_on < after.shape[1]:
            before = after[:, :going_on]
            finished.append(after[0, going_on:])

    last = torch.cat([weights.spans[0, :0], *reversed(finished)])
    total = a.total(a.times(last, weights.end), 1)
    rescales = torch.cat([last[:0, :1], *(step.rescale for step in steps)])[:, 0]
    log_total = weights.offset - packing.add_up(a.to_log(rescales).double().nan_to_num(neginf=0))
    log_total.index_add_(0, packing.order, a.to_log(total).double())
    closing = a.times(a.inverse(total)[:, None], weights.end)
    return Forward(steps, paths, last, closing, log_total)


def backward(weights: Weights, done: Forward) -> Iterator[Flow]:
    """The weight of all that follows each position, last position first."""
    a, reverse = weights.arithmetic, weights.transitions.T.contiguous()
    following = weights.spans.new_full((len(weights.spans), *done.last.shape), a.zero)
    following[0] = done.closing
    for step in reversed(done.steps):
        active = following[:, : step.rescale.shape[0]]
        ahead = a.times(active, step.rescale)
        spans = a.times(ahead, step.spans)
        entering = a.total(spans, 0)
        ended = active[0]
        a.matmul(entering, reverse, out=ended)
        active[1:] = ahead[:-1]
        skipping = None
        if weights.skip is not None:
            skipping = a.times(ahead[0], a.times(step.null, weights.skip))
            a.add_(ended, skipping)
        yield Flow(step, spans, entering, skipping)
