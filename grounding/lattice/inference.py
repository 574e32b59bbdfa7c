"""Forward-backward: log Z, span posteriors and transition counts."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import torch
from torch import Tensor

from grounding.lattice.arithmetic import Scaled, row_sums
from grounding.lattice.chain import NULL, Chain
from grounding.lattice.packing import Packing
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
    O(token x tag x width) memory. For gradients, see `log_partition` and `marginals`.
    """
    return weighted_posterior(scores, lengths, chain or Chain.free(scores), None)


def posterior_of(weights: Weights, by: Tensor | None = None) -> Posterior:
    """Forward-backward in packed order. `by` weighs each sentence in the chain's counts."""
    sweep = Sweep(weights, recount=False)
    return Posterior(sweep.log_z, sweep.spans, sweep.counts(by))


@dataclass(frozen=True, slots=True)
class _Moves:
    """The transitions into the tokens of one run."""

    tokens: slice
    ended: Tensor  # [token, previous]: forward weights
    entering: Tensor  # [token, tag]: backward weights
    skipped: Tensor | None  # [token, previous]: probabilities


class Sweep:
    """One pass forward and one back, in packed order.

    With `recount`, `spans` are ready at once, and `counts` may be asked later for any sentences.
    Without it, the backward pass waits for the one call of `counts`, which takes each run while it
    is in the cache, and `spans` overwrite the weights.
    """

    def __init__(self, weights: Weights, recount: bool) -> None:
        self.weights, self.done = weights, forward(weights)
        self.log_z = self.done.log_total
        self.spans = torch.empty_like(weights.spans) if recount else weights.spans
        self._moves = list(self._backward()) if recount else self._backward()

    def _backward(self) -> Iterator[_Moves]:
        a, done = self.weights.arithmetic, self.done
        for flow in backward(self.weights, done, self.spans):
            run, skipped = flow.run, None
            if run.first:
                ends = [step.ended for step in done.steps[run.first : run.first + len(run.sizes)]]
                ended = torch.cat(ends) if len(ends) > 1 else ends[0]
                if flow.skipping is not None:
                    skipped = a.to_probability(a.times(ended, flow.skipping, out=flow.skipping))
                yield _Moves(run.tokens, ended, flow.entering, skipped)
            elif isinstance(a, Scaled) and not (flow.entering.sum() + self.log_z.sum()).isfinite():
                raise Unsafe  # an overflow anywhere reaches the first position, or the total
            a.to_probability(a.times(flow.spans, done.memory[0, run.tokens], out=flow.spans))
            if skipped is not None:
                flow.spans[0, :, NULL] = row_sums(skipped)

    def counts(self, by: Tensor | None = None) -> Chain:
        """The chain's expected counts, with each sentence weighted `by`."""
        weights, done = self.weights, self.done
        a, packing = weights.arithmetic, weights.packing
        shares = done.last.new_ones(len(packing.step))
        if by is not None:
            shares = by.to(shares).index_select(0, packing.sentence)
        transitions, skips = torch.zeros_like(weights.transitions), torch.zeros_like(weights.end)
        for moves in self._moves:
            share = shares[moves.tokens]
            transitions += a.pair_counts(
                moves.ended, weights.transitions, moves.entering, None if by is None else share
            )
            if moves.skipped is not None:
                skips.addmv_(moves.skipped.T, share)
        transitions[:, NULL] += skips
        first = shares[: len(done.last)]
        start = first @ self.spans[:, : len(first)].sum(0)
        return Chain(start, transitions, first @ a.to_probability(a.times(done.last, done.closing)))

    def entropy(self) -> Tensor:
        """[sentence], float64: log Z less the expected score. It needs `recount`."""
        weights, done, a = self.weights, self.done, self.weights.arithmetic
        by_token = row_sums(a.to_score(weights.spans).mul_(self.spans).sum(0))
        transitions, first = a.to_score(weights.transitions), slice(len(done.last))
        for moves in self._moves:
            own = by_token[moves.tokens]
            own += a.pair_means(moves.ended, weights.transitions, moves.entering, transitions)
            if moves.skipped is not None and weights.skip is not None:
                own.addmv_(moves.skipped, a.to_score(weights.skip))
        last = a.to_probability(a.times(done.last, done.closing))
        by_token[first] += self.spans[:, first].sum(0) @ a.to_score(weights.start)
        by_token[first] += last @ a.to_score(weights.end)
        expected = weights.packing.add_up(by_token.double())
        return (self.log_z - weights.offset - expected).clamp_(min=0)


def as_given(found: Posterior, packing: Packing, scores: Tensor, packed: bool) -> Posterior:
    """A posterior in the order and the type of the caller's scores."""
    spans = found.spans.to(scores.dtype)
    if not packed:
        spans = spans.index_select(1, packing.place)
    start, transitions, end = (part.to(scores.dtype) for part in found.counts.parts())
    return replace(found, spans=spans, counts=Chain(start, transitions, end))


def weighted_posterior(
    scores: Tensor, lengths: Tensor | Packing, chain: Chain, by: Tensor | None
) -> Posterior:
    """`forward_backward`, with each sentence weighted `by` in the chain's counts."""

    def work(weights: Weights) -> Posterior:
        packed = weights.packing is lengths
        return as_given(posterior_of(weights, by), weights.packing, scores, packed)

    return summing(work, scores, lengths, chain)
