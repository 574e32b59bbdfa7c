"""Logistic regression on bags of features."""

import torch
from torch import Tensor, nn

from grounding import ragged

_STEPS = 80
_PENALTY = 2.0
_FULL = 64  # a larger bag weighs no more than one of this size


class BagClassifier(nn.Module):
    """The probability of an event, given any number of integer features for each case."""

    features: Tensor
    weight: Tensor
    bias: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("features", torch.zeros(0, dtype=torch.long))  # rising
        self.register_buffer("weight", torch.zeros(0))
        self.register_buffer("bias", torch.zeros(()))

    def learn(
        self, feature: Tensor, case: Tensor, target: Tensor, seen: Tensor | None = None
    ) -> None:
        """Fit the `seen` cases' targets, from 0 to 1, by Adagrad."""
        seen = torch.ones_like(target, dtype=torch.bool) if seen is None else seen
        feature, case = feature[seen[case]], case[seen[case]]
        self.features, entry = feature.unique(return_inverse=True)
        self.bias = (((target * seen).sum() + 1) / (seen.sum() + 1.2)).logit()
        self.weight = target.new_zeros(len(self.features))
        squares = torch.ones_like(self.weight)
        for _ in range(_STEPS):
            error = self._probability(self.weight[entry], case, len(target)) - target
            gradient = ragged.total(error[case], entry, len(self.weight)) + _PENALTY * self.weight
            squares += gradient**2
            self.weight -= 0.3 * gradient / squares.sqrt()

    def forward(self, feature: Tensor, case: Tensor, cases: int) -> Tensor:
        """Each case's probability."""
        return self._probability(
            ragged.pick(self.weight, ragged.find(self.features, feature), 0), case, cases
        )

    def _probability(self, weights: Tensor, case: Tensor, cases: int) -> Tensor:
        scale = (_FULL / case.bincount(minlength=cases)).clamp(max=1)
        return (self.bias + scale * ragged.total(weights, case, cases)).sigmoid()
