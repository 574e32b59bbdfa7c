"""The best path of each sentence."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor

from grounding.lattice.arithmetic import MAX
from grounding.lattice.chain import NULL, Chain
from grounding.lattice.packing import Packing
from grounding.lattice.recursion import Forward, forward
from grounding.lattice.weights import Weights, weigh


@dataclass(frozen=True)
class Paths:
    """The spans of the best paths, in reading order and without the NULL words.

    `scores[width, token, tag]` are their scores, and a posterior is indexed the same way.
    """

    score: Tensor  # [sentence], float64; -inf, and no spans, where no path is legal
    width: Tensor
    token: Tensor
    tag: Tensor


def viterbi(scores: Tensor, lengths: Tensor | Packing, chain: Chain | None = None) -> Paths:
    """The best way of cutting each sentence into tagged spans. See `forward_backward`."""
    weights = weigh(MAX, scores, lengths, chain or Chain.free(scores))
    packing, done = weights.packing, forward(weights)
    width, tag = trace_back(weights, done)
    tag = tag.masked_fill(done.log_total.isneginf()[packing.sentence], NULL)
    token = (tag[packing.place] != NULL).nonzero()[:, 0]
    packed = packing.place[token]
    return Paths(
        done.log_total, width[packed], packed if packing is lengths else token, tag[packed]
    )


def trace_back(weights: Weights, done: Forward) -> tuple[Tensor, Tensor]:
    """For each packed token, the width and tag of the best span that starts there, else NULL."""
    latest = (done.last + weights.end).argmax(1)
    width, to_go = torch.zeros_like(latest), torch.zeros_like(latest)  # of the span that it is in
    into = weights.transitions.T.contiguous()
    widths, tags = [latest[:0]], [latest[:0]]
    for step, null in zip(done.steps[::-1], weights.packing.by_step(done.null)[::-1], strict=True):
        size, first = len(null), step is done.steps[0]
        tag = latest[:size, None]
        alone, *wider = [
            spans.gather(1, tag) + paths.gather(1, tag) for spans, paths in step.closed
        ]
        skipped = torch.full_like(alone, -math.inf)
        if weights.skip is not None and not first:
            skipped = step.ended.gather(1, tag) + (null + weights.skip[tag])
        choice = torch.cat([alone, skipped, *wider], 1).argmax(1)  # a tie goes to the shorter

        inside = to_go[:size] > 0
        width[:size] = width[:size].where(inside, (choice - 1).clamp_(min=0))
        to_go[:size] = torch.where(inside, to_go[:size] - 1, width[:size])
        opens = (to_go[:size] == 0) & (inside | (choice != 1))
        widths.append(width[:size].clone())
        tags.append(tag[:, 0] * opens)
        if not first:
            previous = (step.ended + into.index_select(0, tag[:, 0])).argmax(1)
            latest[:size] = previous.where(opens, tag[:, 0])
    return torch.cat(widths[::-1]), torch.cat(tags[::-1])
