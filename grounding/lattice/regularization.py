"""Posterior regularization: the nearest posterior that meets a set of inequalities.

That posterior is q ~ p exp(-duals . features) (Ganchev et al. 2010). Each sentence has its own
duals, which minimise the convex log Z(duals) + duals . limits between 0 and a bound.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import torch
from torch import Tensor

from grounding.lattice.arithmetic import Scaled
from grounding.lattice.chain import Chain
from grounding.lattice.constraints import Inequality
from grounding.lattice.duals import Point, Search, Solver
from grounding.lattice.inference import Posterior, Sweep, as_given
from grounding.lattice.packing import Packing, Part, sentence_of_tokens
from grounding.lattice.weights import Weights, summing

SAFE_PENALTY = 60.0  # the most that the scaled form lets a span's log score move


@dataclass(frozen=True)
class Regularized:
    """The projected posterior, and how it was reached."""

    posterior: Posterior  # q; its log Z is that of the penalized scores
    objective: Tensor  # [sentence]: log Z - KL(q || p), less what any excess pays
    duals: Tensor  # [sentence, constraint]
    excess: Tensor  # [sentence, constraint]: the expected feature less its limit
    infeasible: Tensor  # [sentence]: a dual is at its bound and its inequality still fails
    converged: Tensor  # [sentence]: the KKT conditions hold within the tolerance


def regularize(
    scores: Tensor,
    lengths: Tensor | Packing,
    chain: Chain | None,
    inequalities: Sequence[Inequality],
    duals: Tensor | None = None,
    solver: Solver | None = None,
    count: bool = True,
) -> Regularized:
    """`forward_backward` under inequalities. `duals` from an earlier call are a warm start.

    Each dual step is one pass over the sentences that have not converged. `count=False` leaves
    the chain's counts at 0, which is a little faster.
    """
    solver = solver or Solver()

    def work(weights: Weights) -> Regularized:
        packed = weights.packing is lengths
        problem = _Problem.of(weights, inequalities, packed)
        start = torch.zeros_like(problem.limits) if duals is None else duals.to(problem.limits)
        point, posterior = _solve(problem, start.clamp(0, solver.max_dual), solver, count)
        return Regularized(
            as_given(posterior, weights.packing, scores, packed),
            point.objective,
            point.duals,
            point.excess,
            ((point.duals >= solver.max_dual) & (point.excess > solver.tolerance)).any(1),
            ~solver.unsolved(point.duals, point.excess),
        )

    return summing(work, scores, lengths, chain or Chain.free(scores))


def penalize(
    scores: Tensor, lengths: Tensor | Packing, inequalities: Sequence[Inequality], duals: Tensor
) -> Tensor:
    """The scores whose plain posterior is q. Give them to `viterbi` to decode under q."""
    scores = scores.clone()
    by_token = duals[sentence_of_tokens(lengths, scores.device)].to(scores.dtype)
    for inequality, dual in zip(inequalities, by_token.T, strict=True):
        scores[..., list(inequality.tags)] -= inequality.features * dual[:, None]
    return scores


@dataclass(frozen=True)
class _Problem:
    """Some sentences with their inequalities, in packed order."""

    weights: Weights  # overwritten by each `evaluate`, in the columns `tags` alone
    tags: Tensor | slice  # those that some inequality concerns
    unpenalized: Tensor  # [width, token, tags]
    columns: list[Tensor | slice]  # by constraint: its tags' places among `tags`
    features: list[Tensor]  # by constraint: [width, token, its tags]
    limits: Tensor  # [sentence, constraint], float64

    @classmethod
    def of(cls, weights: Weights, inequalities: Sequence[Inequality], packed: bool) -> "_Problem":
        spans, packing = weights.spans, weights.packing
        tags = sorted({tag for inequality in inequalities for tag in inequality.tags})
        limits = weights.offset.new_empty(len(packing.lengths), len(inequalities))
        columns, features = [], []
        for k, inequality in enumerate(inequalities):
            values = inequality.features.to(spans).expand(*spans.shape[:2], len(inequality.tags))
            features.append(values if packed else values[:, packing.source])
            columns.append(_index([tags.index(tag) for tag in inequality.tags], spans.device))
            limits[:, k] = inequality.limit
        index = _index(tags, spans.device)
        return cls(weights, index, spans[..., index].clone(), columns, features, limits)

    def select(self, part: Part) -> "_Problem":
        return replace(
            self,
            weights=self.weights.select(part),
            unpenalized=self.unpenalized[:, part.tokens],
            features=[values[:, part.tokens] for values in self.features],
            limits=self.limits[part.sentences],
        )

    def evaluate(self, duals: Tensor) -> tuple[Point, Sweep]:
        a = self.weights.arithmetic
        by_token = duals.to(self.unpenalized.dtype).index_select(0, self.weights.packing.sentence)
        penalty = torch.zeros_like(self.unpenalized)
        for columns, features, dual in zip(self.columns, self.features, by_token.T, strict=True):
            penalty[..., columns] -= features * dual[:, None]
        if isinstance(a, Scaled):  # the sweep finds NaN unsafe, at no further wait for the device
            penalty.masked_fill_(penalty.abs() > SAFE_PENALTY, math.nan)
        self.weights.spans[..., self.tags] = a.times(self.unpenalized, a.from_log(penalty))
        sweep = Sweep(self.weights, recount=True)
        excess = self.expect(sweep.spans[..., self.tags], 1) - self.limits
        excess.masked_fill_(sweep.log_z.isneginf()[:, None], 0)
        return Point(duals, sweep.log_z + (duals * self.limits).sum(1), excess), sweep

    def expect(self, spans: Tensor, power: int) -> Tensor:
        """[sentence, constraint]: the sum of each feature's `power`, weighted by `spans`."""
        terms = self.limits.new_empty(spans.shape[1], len(self.features))
        for k, (columns, features) in enumerate(zip(self.columns, self.features, strict=True)):
            terms[:, k] = (spans[..., columns] * features**power).sum(0).sum(1)
        return self.weights.packing.add_up(terms)


def _solve(whole: _Problem, duals: Tensor, solver: Solver, count: bool) -> tuple[Point, Posterior]:
    """Step until every sentence is solved. Each is counted by the pass that solves it."""
    packing = whole.weights.packing
    # An empty sentence takes part in no pass, and no dual changes its excess.
    duals = duals.where(packing.lengths[:, None] > 0, (whole.limits < 0) * solver.max_dual)
    point, sweep = whole.evaluate(duals)
    log_z, spans, unsolved = sweep.log_z, sweep.spans, solver.unsolved(duals, point.excess)
    counts = Chain.free(spans)  # all 0
    own = spans[..., whole.tags]  # the first step is Newton's, as if spans were independent
    search = Search.at(point, whole.expect(own * (1 - own), 2), packing.lengths)
    sentences = torch.arange(len(duals), device=duals.device)

    for step in itertools.count():
        if count:
            solved = sweep.counts(~unsolved[sentences])
            for total, theirs in zip(counts.parts(), solved.parts(), strict=True):
                total += theirs
        part = packing.select(unsolved)
        if not len(sentences := part.sentences):
            break
        going_on = search.take(sentences)
        # Out of steps, one more pass goes back to the best duals.
        last = step == solver.max_steps
        duals = going_on.duals if last else going_on.propose(solver)
        trial, sweep = whole.select(part).evaluate(duals)
        failing = solver.unsolved(duals, trial.excess) & (not last)
        search.put(sentences, going_on.after(trial, ~failing))
        unsolved[sentences], log_z[sentences] = failing, sweep.log_z
        spans.index_copy_(1, part.tokens, sweep.spans)
    return Point(*search[:3]), Posterior(log_z, spans, counts)


def _index(places: list[int], device: torch.device) -> Tensor | slice:
    """Neighbours as a slice, which needs no copy and no upload."""
    run = range(min(places, default=0), max(places, default=-1) + 1)
    if places == list(run):
        return slice(run.start, run.stop)
    return torch.tensor(places, device=device)
