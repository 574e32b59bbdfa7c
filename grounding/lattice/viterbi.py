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
    to_go = torch.zeros_like(latest)  # the slot of the forward pass that each best path is in
    sentences = torch.arange(len(latest), device=latest.device)
    widest, into = len(weights.spans) - 1, weights.transitions.T.contiguous()
    widths, tags = [latest[:0]], [latest[:0]]
    for step in reversed(done.steps):
        size = len(step.rescale)
        slot, row, tag = to_go[:size], sentences[:size], latest[:size]
        widths.append(slot.clone())
        if step.before is None:
            tags.append(tag)
            break
        opened = step.spans[slot, row, tag] + step.entering[row, tag]
        carried = step.before[(slot + 1).clamp_(max=widest), row, tag]
        carried.masked_fill_(slot == widest, -math.inf)
        skipped = torch.full_like(opened, -math.inf)
        if weights.skip is not None:
            skipping = step.null[:, 0] + weights.skip[tag]
            skipped = (step.before[0, row, tag] + skipping).where(slot == 0, skipped)
        opens = opened >= torch.maximum(carried, skipped)
        tags.append(tag * opens)
        previous = (step.before[0] + into.index_select(0, tag)).argmax(1)
        latest[:size] = torch.where(opens, previous, tag)
        to_go[:size] = (slot + 1) * (~opens & (carried > skipped))
    return torch.cat(widths[::-1]), torch.cat(tags[::-1])
