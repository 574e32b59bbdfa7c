"""Posterior regularization: the nearest posterior that meets a set of inequalities.

That posterior is q ~ p exp(-duals . features) (Ganchev et al. 2010). Each sentence has its own
duals, which minimise the convex log Z(duals) + duals . limits between 0 and a bound.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import torch
from torch import Tensor

from grounding.errors import GroundingError
from grounding.lattice.arithmetic import SCALED
from grounding.lattice.chain import Chain
from grounding.lattice.constraints import Inequality
from grounding.lattice.inference import Posterior, as_given, posterior_of
from grounding.lattice.packing import Packing, sentence_of_tokens
from grounding.lattice.weights import Unsafe, Weights, summing

LEAST_VARIANCE = 0.1  # keeps the first step finite where the posterior is certain
LONGEST_STEP = 3.0  # in any one dual
SAFE_PENALTY = 60.0  # the most that the scaled form lets a span's log score move
ROUNDING = 1e-5  # per token: a rise of the dual objective that is only noise


@dataclass(frozen=True)
class Solver:
    """How far the duals are solved."""

    tolerance: float = 0.01  # on the KKT conditions, in the features' units
    max_dual: float = 10.0  # what an infeasible sentence pays for each unit of excess
    max_steps: int = 50

    def __post_init__(self) -> None:
        if not all(isinstance(value, int | float) and value > 0 for value in vars(self).values()):
            raise GroundingError(f"every setting must be a positive number: {self}")

    def residual(self, duals: Tensor, excess: Tensor) -> Tensor:
        """The excess that a step could still remove; 0 where the KKT conditions hold."""
        blocked = torch.where(excess < 0, duals <= 0, duals >= self.max_dual)
        return excess.masked_fill(blocked, 0)

    def unsolved(self, duals: Tensor, excess: Tensor) -> Tensor:
        """[sentence]: whether a KKT condition fails by more than the tolerance."""
        return (self.residual(duals, excess).abs() > self.tolerance).any(1)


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

    Each dual step is one pass over the sentences that have not converged. `count=False` saves
    one more pass, and leaves the chain's counts at 0.
    """
    solver = solver or Solver()

    def work(weights: Weights) -> Regularized:
        packed = weights.packing is lengths
        problem = _Problem.of(weights, inequalities, packed)
        start = torch.zeros_like(problem.limits) if duals is None else duals.to(problem.limits)
        point = problem.evaluate(start.clamp(0, solver.max_dual), count and not inequalities)
        if inequalities:
            _solve(problem, point, solver, keep_spans=not count)
            if count:  # counts are sums over the batch, so they take a pass at the final duals
                point = problem.evaluate(point.duals, count=True)
        return Regularized(
            as_given(point.posterior, weights, scores, packed),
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
class _Point:
    """Some duals, and what they lead to."""

    duals: Tensor
    posterior: Posterior
    objective: Tensor
    excess: Tensor

    def by_sentence(self) -> tuple[Tensor, ...]:
        return self.duals, self.posterior.log_z, self.objective, self.excess


@dataclass(frozen=True)
class _Problem:
    """Some sentences with their inequalities, in packed order."""

    weights: Weights  # overwritten by each `evaluate`, in the columns `tags` alone
    tags: Tensor  # those that some inequality concerns
    unpenalized: Tensor  # [width, token, tags]
    columns: list[Tensor]  # by constraint: its tags' places among `tags`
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
            columns.append(packing.step.new_tensor([tags.index(tag) for tag in inequality.tags]))
            limits[:, k] = inequality.limit
        index = packing.step.new_tensor(tags)
        return cls(weights, index, spans[..., index], columns, features, limits)

    def select(self, keep: Tensor) -> tuple["_Problem", Tensor]:
        weights, tokens = self.weights.select(keep)
        problem = replace(
            self,
            weights=weights,
            unpenalized=self.unpenalized[:, tokens],
            features=[values[:, tokens] for values in self.features],
            limits=self.limits[keep],
        )
        return problem, tokens

    def evaluate(self, duals: Tensor, count: bool = False) -> _Point:
        a = self.weights.arithmetic
        by_token = duals[self.weights.packing.sentence].to(self.unpenalized.dtype)
        penalty = torch.zeros_like(self.unpenalized)
        for columns, features, dual in zip(self.columns, self.features, by_token.T, strict=True):
            penalty[..., columns] -= features * dual[:, None]
        if a is SCALED and (penalty.abs() > SAFE_PENALTY).any():
            raise Unsafe
        self.weights.spans[..., self.tags] = a.times(self.unpenalized, a.from_log(penalty))
        posterior = posterior_of(self.weights, count=count)
        excess = self.expect(posterior.spans[..., self.tags], 1) - self.limits
        excess.masked_fill_(posterior.log_z.isneginf()[:, None], 0)
        return _Point(duals, posterior, posterior.log_z + (duals * self.limits).sum(1), excess)

    def expect(self, spans: Tensor, power: int) -> Tensor:
        """[sentence, constraint]: the sum of each feature's `power`, weighted by `spans`."""
        terms = self.limits.new_empty(spans.shape[1], len(self.features))
        for k, (columns, features) in enumerate(zip(self.columns, self.features, strict=True)):
            terms[:, k] = (spans[..., columns] * features**power).sum((0, 2))
        return self.weights.packing.add_up(terms)


def _solve(problem: _Problem, best: _Point, solver: Solver, keep_spans: bool) -> None:
    """Projected gradient steps whose length is the secant's (Barzilai and Borwein 1988).

    With one constraint this is the secant method. A step that raises the objective is taken back.
    `best` is improved in place; its spans follow only with `keep_spans`.
    """
    # The first step is Newton's, as if spans were independent.
    spans = best.posterior.spans[..., problem.tags]
    variance = problem.expect(spans * (1 - spans), 2).clamp_(min=LEAST_VARIANCE)
    rate = torch.ones_like(best.objective)
    active = torch.arange(len(rate), device=rate.device)  # the sentences that `problem` holds
    tokens = torch.arange(spans.shape[1], device=rate.device)

    for _ in range(solver.max_steps):
        unsolved = solver.unsolved(best.duals[active], best.excess[active])
        remaining = int(unsolved.sum())
        if remaining == 0:
            break
        if remaining < 0.8 * len(active):  # else copying costs more than it saves
            problem, kept = problem.select(unsolved)
            tokens = tokens[kept]
            active, variance, rate, unsolved = (
                x[unsolved] for x in (active, variance, rate, unsolved)
            )

        duals, excess, packing = best.duals[active], best.excess[active], problem.weights.packing
        direction = solver.residual(duals, excess) / variance * unsolved[:, None]
        rate = rate.minimum(LONGEST_STEP / direction.abs().amax(1))
        trial = problem.evaluate((duals + rate[:, None] * direction).clamp_(0, solver.max_dual))

        moved = trial.duals - duals
        curvature = (moved * (excess - trial.excess)).sum(1).clamp_(min=1e-12)
        secant = (moved**2 * variance).sum(1) / curvature
        better = trial.objective <= best.objective[active] + ROUNDING * packing.lengths
        rate = torch.where(better, secant, secant.minimum(rate / 2))

        better &= unsolved
        for whole, part in zip(best.by_sentence(), trial.by_sentence(), strict=True):
            whole[active[better]] = part[better]
        if keep_spans:
            own = better[packing.sentence].nonzero()[:, 0]
            best.posterior.spans.index_copy_(
                1, tokens[own], trial.posterior.spans.index_select(1, own)
            )
