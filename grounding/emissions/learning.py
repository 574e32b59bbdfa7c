"""The two ways in which a family learns from an epoch: from statistics, or by gradient."""

import math
from collections.abc import Callable, Iterable

import torch
from torch import Tensor

from grounding.emissions.base import Family
from grounding.errors import GroundingError

AddUp = Callable[[Iterable[Tensor]], None]
"""Replaces each tensor by its sum over the workers."""

_LEAST = 1e-37  # keeps the log of a link with no probability finite


class FromStatistics:
    """The family's own `accumulate` and `update`."""

    def __init__(self, family: Family, statistics: Tensor) -> None:
        self.family, self.statistics = family, statistics

    def add(self, features: Tensor, posterior: Tensor) -> None:
        """Take in one batch's links."""
        self.family.accumulate(self.statistics, features, posterior)

    @torch.enable_grad()
    def learn(self, add_up: AddUp) -> None:
        """The M-step."""
        add_up([self.statistics])
        self.family.update(self.statistics)


class ByGradient:
    """Steps up the expected log-likelihood of all the epoch's links, plus the family's prior.

    Each step sees every link, so neither the batches nor the workers change the result. The best
    parameters are kept, so no learning rate can make EM's objective fall.
    """

    def __init__(self, family: Family, parameters: list[torch.nn.Parameter]) -> None:
        self.family, self.parameters = family, parameters
        self.batches: list[tuple[Tensor, Tensor]] = []

    @torch.inference_mode(False)  # autograd cannot use the E-step's own tensors
    def add(self, features: Tensor, posterior: Tensor) -> None:
        """Take in one batch's links. Those with equal features are scored once."""
        used = posterior > 0
        if used.any():
            distinct, link = features[used].unique(dim=0, return_inverse=True)
            weights = posterior.new_zeros(len(distinct)).index_add_(0, link, posterior[used])
            self.batches.append((distinct, weights))

    def learn(self, add_up: AddUp) -> None:
        """The M-step."""
        lowest, best = math.inf, [parameter.detach().clone() for parameter in self.parameters]

        def evaluate() -> float:
            nonlocal lowest, best
            if (loss := self._loss(add_up)) < lowest:
                lowest, best = loss, [parameter.detach().clone() for parameter in self.parameters]
            return loss

        optimizer = self.family.optimizer(self.parameters)
        for _ in range(self.family.gradient_steps):
            optimizer.step(evaluate)
        evaluate()
        for parameter, kept in zip(self.parameters, best, strict=True):
            parameter.detach().copy_(kept)
            parameter.grad = None

    @torch.enable_grad()
    def _loss(self, add_up: AddUp) -> float:
        """What the M-step lowers. Its gradient is left in the parameters."""
        slopes = [torch.zeros_like(parameter) for parameter in self.parameters]
        for parameter, slope in zip(self.parameters, slopes, strict=True):
            parameter.grad = slope
        loss = slopes[0].new_zeros((), dtype=torch.float64)
        for features, posterior in self.batches:
            own = -torch.dot(posterior.double(), (self.family(features).double() + _LEAST).log())
            if not own.requires_grad:
                raise GroundingError(
                    f"{type(self.family).__name__}.forward has no gradient in its parameters; "
                    "keep what it does not learn by gradient in buffers"
                )
            own.backward()
            loss += own.detach()
        add_up([loss, *slopes])
        prior = self.family.log_prior()  # the same for every worker, so it counts once
        if isinstance(prior, Tensor) and prior.requires_grad:
            prior.neg().backward()
        return (loss - prior).item()


Lesson = FromStatistics | ByGradient


def lesson_of(family: Family) -> Lesson | None:
    """What gathers one epoch's links for the family, unless it learns nothing."""
    if (statistics := family.new_statistics()) is not None:
        return FromStatistics(family, statistics)
    parameters = [parameter for parameter in family.parameters() if parameter.requires_grad]
    return ByGradient(family, parameters) if parameters else None
