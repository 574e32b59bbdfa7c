"""The forward and backward recursions, written once for every arithmetic.

A step costs one matrix product, whatever the number of widths, and one elementwise product for
each width. It never waits for the device.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import torch
from torch import Tensor

from grounding.lattice.chain import NULL
from grounding.lattice.packing import Run
from grounding.lattice.weights import Weights


class Step(NamedTuple):
    """The forward pass at one position. Its tensors are `[sentence, tag]`."""

    ended: Tensor  # the paths up to this token, by their latest tag; none at the start
    closed: list[tuple[Tensor, Tensor]]  # by width: the spans that end here, and the paths to them
    rescale: Tensor | None  # [sentence, 1]: what then brought all paths to a magnitude of one


@dataclass(frozen=True)
class Forward:
    """A finished forward pass. Sentences are longest first, except in `log_total`."""

    steps: list[Step]
    starting: list[tuple[Tensor, ...]]  # by step and width: the spans that start there
    memory: Tensor  # [2, token, tag]: the paths that enter each token, and those that end with it
    null: Tensor  # [token, 1]
    last: Tensor  # [sentence, tag]: whole paths, before the end score
    closing: Tensor  # [sentence, tag]: the end weight over the sentence's total
    log_total: Tensor  # [sentence], float64: log Z, or the best path's score


class Flow(NamedTuple):
    """The backward pass over one run. A forward weight times its own gives a probability."""

    run: Run
    spans: Tensor  # [width, token, tag]: each span that starts here, and all that follows
    entering: Tensor  # [token, tag]: their sum over widths
    skipping: Tensor | None  # [token, previous]: skipping this token, and all that follows


def forward(weights: Weights) -> Forward:
    """Sum, or maximise, over all paths."""
    a, packing = weights.arithmetic, weights.packing
    memory = weights.spans.new_empty(2, *weights.spans.shape[1:])
    null = weights.spans[0, :, NULL, None].clone()
    starting = list(zip(*map(packing.by_step, weights.spans), strict=True))
    skips = chain.from_iterable(_by_step(_skips(weights, null, run), run) for run in packing.runs)
    steps: list[Step] = []
    opened: list[tuple[tuple[Tensor, ...], Tensor]] = []  # the latest steps, the last first
    ended = memory[1, :0]
    finished = [ended]
    for size, going_on, spans, entering, ending, skip in zip(
        packing.sizes,
        [*packing.sizes[1:], 0],
        starting,
        *map(packing.by_step, memory),
        skips,
        strict=False,
    ):
        if steps:
            a.matmul(ended, weights.transitions, out=entering)
        else:
            entering.copy_(weights.start)
        a.times(spans[0], entering, out=ending)
        closed = [(spans[0], entering)]
        for width, (earlier, paths) in enumerate(opened, 1):
            closed.append((_first(earlier[width], size), _first(paths, size)))
            a.add_product_(ending, *closed[-1])
        if steps and skip is not None:
            a.add_product_(ending, ended, skip)
        opened, rescale = [(spans, entering), *opened][: len(spans) - 1], None
        if (len(steps) + 1) % a.interval == 0:
            rescale = a.rescale(ending)
            a.times(ending, rescale, out=ending)
            opened = [(earlier, a.times(_first(paths, size), rescale)) for earlier, paths in opened]
        steps.append(Step(ended, closed, rescale))
        ended = _first(ending, going_on)
        if going_on < size:
            finished.append(ending[going_on:])

    last = torch.cat(finished[::-1])
    total = a.total(a.times(last, weights.end), 1)
    factors = [step.rescale[:, 0] for step in steps if step.rescale is not None]
    owners = torch.cat([packing.order[: len(factor)] for factor in (total, *factors)])
    logs = a.to_log(torch.cat([total, *factors])).to(weights.offset.dtype)
    logs[len(total) :].neg_()
    closing = a.times(a.inverse(total)[:, None], weights.end)
    log_total = weights.offset.index_add(0, owners, logs)
    return Forward(steps, starting, memory, null, last, closing, log_total)


def backward(weights: Weights, done: Forward, out: Tensor) -> Iterator[Flow]:
    """The weight of all that follows each position, last run first.

    The flows' `spans` are written to `out`, which may be the weights' own.
    """
    a, packing, reverse = weights.arithmetic, weights.packing, weights.transitions.T.contiguous()
    flows = list(zip(*map(packing.by_step, out), strict=True))
    # What follows this token, the next, and so on, and then a spare. A sentence's rows hold its
    # closing weight until it is reached; spans that overrun it weigh nothing.
    following = list(done.closing.expand(len(out) + 1, -1, -1).clone())
    for run in reversed(packing.runs):
        own = out[:, run.tokens]
        flow = Flow(run, own, out.new_empty(own.shape[1:]), _skips(weights, done.null, run))
        blocks = (_by_step(part, run) for part in (flow.entering, flow.skipping))
        for at, (size, entering, skipping) in reversed(
            list(enumerate(zip(run.sizes, *blocks, strict=True), run.first))
        ):
            *ahead, behind = [_first(rows, size) for rows in following]
            for spans, rows, product in zip(done.starting[at], ahead, flows[at], strict=True):
                if (rescale := done.steps[at].rescale) is not None:
                    a.times(rows, rescale, out=rows)
                a.times(spans, rows, out=product)
            a.add_up(flows[at], out=entering)
            if skipping is None:
                a.matmul(entering, reverse, out=behind)
            else:
                a.matmul_plus(entering, reverse, a.times(skipping, ahead[0], out=skipping), behind)
            following.insert(0, following.pop())
        yield flow


def _skips(weights: Weights, null: Tensor, run: Run) -> Tensor | None:
    """[token, previous]: the weight of a NULL that keeps the previous tag."""
    if weights.skip is None:
        return None
    return weights.arithmetic.times(null[run.tokens], weights.skip)


def _by_step(values: Tensor | None, run: Run) -> Sequence[Any]:
    if values is None or len(run.sizes) == 1:
        return [values] * len(run.sizes)
    return values.split_with_sizes(run.sizes)


def _first(rows: Tensor, size: int) -> Tensor:
    """A view costs as much as a small product, so none is made in vain."""
    return rows if rows.shape[0] == size else rows[:size]
