"""The search for each sentence's duals, which minimise a convex objective within a box."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

from grounding.errors import GroundingError

LEAST_VARIANCE = 0.1  # keeps the first step finite where the posterior is certain
LONGEST_STEP = 3.0  # in any one dual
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


class Point(NamedTuple):
    """Some duals, and what they lead to."""

    duals: Tensor  # [sentence, constraint]
    objective: Tensor  # [sentence]
    excess: Tensor  # [sentence, constraint]: the objective's slope downhill


class Search(NamedTuple):
    """Projected gradient steps whose length is the secant's (Barzilai and Borwein 1988).

    A step that raises the objective is taken back. With one constraint this is Dekker's method:
    once a point beyond the solution is known, no step goes more than half way to it.
    """

    duals: Tensor  # these three are the best `Point` so far
    objective: Tensor
    excess: Tensor
    beyond: Tensor  # [sentence, constraint]: the nearest duals on the other side of the solution
    rate: Tensor  # [sentence]
    variance: Tensor  # [sentence, constraint]: scales the steps
    noise: Tensor  # [sentence]: of the objective

    @classmethod
    def at(cls, point: Point, variance: Tensor, tokens: Tensor) -> "Search":
        """The search before its first step."""
        beyond, rate = torch.full_like(point.duals, math.inf), torch.ones_like(point.objective)
        return cls(*point, beyond, rate, variance.clamp(min=LEAST_VARIANCE), ROUNDING * tokens)

    def take(self, sentences: Tensor) -> "Search":
        """That of some sentences."""
        return Search(*(part.index_select(0, sentences) for part in self))

    def put(self, sentences: Tensor, theirs: "Search") -> None:
        """The inverse of `take`."""
        for whole, part in zip(self, theirs, strict=True):
            whole.index_copy_(0, sentences, part)

    def propose(self, solver: Solver) -> Tensor:
        """The duals to try next. Shortens `rate` to the step that it takes."""
        direction = solver.residual(self.duals, self.excess) / self.variance
        longest = torch.full_like(self.rate, LONGEST_STEP)
        if self.duals.shape[1] == 1:
            longest.clamp_(max=(self.beyond - self.duals)[:, 0].abs() / 2)
        self.rate.clamp_(max=longest / direction.abs().amax(1))
        return (self.duals + self.rate[:, None] * direction).clamp_(0, solver.max_dual)

    def after(self, trial: Point, final: Tensor) -> "Search":
        """The search once `trial` is known. Where it is `final`, it is kept."""
        moved = trial.duals - self.duals
        curvature = (moved * (self.excess - trial.excess)).sum(1).clamp_(min=1e-12)
        secant = (moved**2 * self.variance).sum(1) / curvature
        better = final | (trial.objective <= self.objective + self.noise)
        worse = self.duals.where(better[:, None], trial.duals)
        return self._replace(
            duals=trial.duals.where(better[:, None], self.duals),
            objective=trial.objective.where(better, self.objective),
            excess=trial.excess.where(better[:, None], self.excess),
            beyond=worse.where(self.excess * trial.excess < 0, self.beyond),
            rate=secant.where(better, secant.minimum(self.rate / 2)),
        )


def minimize(
    evaluate: Callable[[Tensor], tuple[Point, Tensor]], duals: Tensor, solver: Solver
) -> Tensor:
    """The duals `[1, constraint]` of one problem. `evaluate` also gives the features' variance."""
    point, variance = evaluate(duals)
    search = Search.at(point, variance, torch.ones_like(point.objective))
    for _ in range(solver.max_steps):
        if not solver.unsolved(search.duals, search.excess):
            break
        trial, _ = evaluate(search.propose(solver))
        search = search.after(trial, ~solver.unsolved(trial.duals, trial.excess))
    return search.duals
