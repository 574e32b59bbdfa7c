"""Single paths: each sentence's best, a random one, and the score of any."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import pad

from grounding.errors import GroundingError
from grounding.lattice.arithmetic import MAX, Scaled
from grounding.lattice.chain import NULL, Chain
from grounding.lattice.inference import Sweep
from grounding.lattice.packing import Packing
from grounding.lattice.recursion import Forward, forward
from grounding.lattice.weights import Weights, checked_packing, summing, weigh

Spans = tuple[Tensor, Tensor, Tensor]
"""Width, token and tag: an index into the scores."""

Choice = Callable[[Tensor], Tensor]
"""Takes one column from each row of weights."""


@dataclass(frozen=True)
class Paths:
    """The spans of one path a sentence, in reading order and without the NULL words.

    `scores[width, token, tag]` are their scores, and a posterior is indexed the same way.
    """

    score: Tensor  # [sentence], float64; -inf, and no spans, where no path is legal
    width: Tensor
    token: Tensor
    tag: Tensor

    @property
    def spans(self) -> Spans:
        """Width, token and tag."""
        return self.width, self.token, self.tag


def viterbi(scores: Tensor, lengths: Tensor | Packing, chain: Chain | None = None) -> Paths:
    """The best way of cutting each sentence into tagged spans. See `forward_backward`."""
    weights = weigh(MAX, scores, lengths, chain or Chain.free(scores))
    done = forward(weights)
    return Paths(done.log_total, *_spans(weights, done, _best, weights.packing is lengths))


def sample(
    scores: Tensor,
    lengths: Tensor | Packing,
    chain: Chain | None = None,
    generator: torch.Generator | None = None,
) -> Paths:
    """One path of each sentence, drawn from the posterior."""
    chain = chain or Chain.free(scores)

    def work(weights: Weights) -> Paths:
        scaled = isinstance(weights.arithmetic, Scaled)
        # Only the backward pass can tell whether the scaled form lost a path.
        done = Sweep(weights, recount=True).done if scaled else forward(weights)

        def draw(rows: Tensor) -> Tensor:
            below = (rows if scaled else rows.softmax(1)).cumsum(1)
            share = 1 - below.new_empty(len(rows), 1).uniform_(generator=generator)  # never 0
            return (below < share * below[:, -1:]).sum(1)

        packed = weights.packing is lengths
        spans = _spans(weights, done, draw, packed)
        score = _score(scores.detach(), weights.packing, packed, chain, spans).detach()
        return Paths(score.masked_fill(done.log_total.isneginf(), -math.inf), *spans)

    return summing(work, scores, lengths, chain)


def path_score(
    scores: Tensor, lengths: Tensor | Packing, chain: Chain | None, spans: Spans
) -> Tensor:
    """Each sentence's log score with these spans, and NULL elsewhere. It is differentiable.

    Less `log_partition`, it is the path's log probability.
    """
    chain = chain or Chain.free(scores)
    packing = checked_packing(scores, lengths, chain)
    width, token, tag = (torch.as_tensor(part, device=scores.device).long() for part in spans)
    _require_path(scores, packing, packing is lengths, (width, token, tag))
    return _score(scores, packing, packing is lengths, chain, (width, token, tag)).to(scores.dtype)


def _require_path(scores: Tensor, packing: Packing, packed: bool, spans: Spans) -> None:
    within = (((i >= 0) & (i < size)).all() for i, size in zip(spans, scores.shape, strict=True))
    if len({part.shape for part in spans}) > 1 or spans[0].dim() != 1 or not all(within):
        raise GroundingError(
            f"spans must be a width, a token and a tag for each, within {tuple(scores.shape)}"
        )
    width, token, tag = spans
    place = token if packed else packing.place[token]
    first, order = packing.source[place].sort()
    overrun = packing.step[place] + width >= packing.lengths[packing.sentence[place]]
    if (overrun | (tag == NULL) & (width > 0)).any() or (first.diff() <= width[order][:-1]).any():
        raise GroundingError(
            "spans must not overlap or overrun their sentence, and NULL covers single tokens; "
            "width w is w + 1 tokens"
        )


def _score(scores: Tensor, packing: Packing, packed: bool, chain: Chain, spans: Spans) -> Tensor:
    """[sentence], float64. It works in reading order, where each NULL word becomes a span."""
    given, tokens = packing.source[spans[1]] if packed else spans[1], len(packing.step)
    width, tag = (given.new_zeros(tokens).index_copy_(0, given, part) for part in spans[::2])
    token = torch.arange(tokens, device=given.device)
    covered_to = pad((token + width).cummax(0).values, (1, 0), value=-1)[:-1]
    token = (token > covered_to).nonzero()[:, 0]
    width, tag, place = width[token], tag[token], packing.place[token]
    sentence, first = packing.sentence[place], packing.step[place] == 0

    latest = tag
    if chain.null == "skip":
        order = torch.arange(len(tag), device=tag.device)
        latest = tag[(order * (first | (tag != NULL))).cummax(0).values]
    terms = scores[width, place if packed else token, tag].double()
    terms = terms + chain.start[tag].where(first, chain.transitions[latest.roll(1), tag])
    terms = terms + chain.end[latest].where(first.roll(-1), 0)
    if chain.null == "without":
        terms = terms.masked_fill(tag == NULL, -math.inf)
    return terms.new_zeros(len(packing.lengths)).index_add(0, sentence, terms)


def _best(rows: Tensor) -> Tensor:
    return rows.argmax(1)


def _spans(weights: Weights, done: Forward, choose: Choice, packed: bool) -> Spans:
    packing = weights.packing
    width, tag = trace_back(weights, done, choose)
    tag = tag.masked_fill(done.log_total.isneginf()[packing.sentence], NULL)
    token = (tag[packing.place] != NULL).nonzero()[:, 0]
    place = packing.place[token]
    return width[place], place if packed else token, tag[place]


def trace_back(weights: Weights, done: Forward, choose: Choice = _best) -> tuple[Tensor, Tensor]:
    """For each packed token, the width and tag of the chosen span that starts there, else NULL."""
    a = weights.arithmetic
    latest = choose(a.times(done.last, weights.end))
    width, to_go = torch.zeros_like(latest), torch.zeros_like(latest)  # of the span that it is in
    into = weights.transitions.T.contiguous()
    widths, tags = [latest[:0]], [latest[:0]]
    for step, null in zip(done.steps[::-1], weights.packing.by_step(done.null)[::-1], strict=True):
        size, first = len(null), step is done.steps[0]
        tag = latest[:size, None]
        alone, *wider = [
            a.times(spans.gather(1, tag), paths.gather(1, tag)) for spans, paths in step.closed
        ]
        skipped = torch.full_like(alone, a.zero)
        if weights.skip is not None and not first:
            skipped = a.times(step.ended.gather(1, tag), a.times(null, weights.skip[tag]))
        choice = choose(torch.cat([alone, skipped, *wider], 1))  # a tie goes to the shorter

        inside = to_go[:size] > 0
        width[:size] = width[:size].where(inside, (choice - 1).clamp_(min=0))
        to_go[:size] = torch.where(inside, to_go[:size] - 1, width[:size])
        opens = (to_go[:size] == 0) & (inside | (choice != 1))
        widths.append(width[:size].clone())
        tags.append(tag[:, 0] * opens)
        if not first:
            previous = choose(a.times(step.ended, into.index_select(0, tag[:, 0])))
            latest[:size] = previous.where(opens, tag[:, 0])
    return torch.cat(widths[::-1]), torch.cat(tags[::-1])
