"""From the evidence on a text's claims to the probability that each agrees or is wrong."""

from collections.abc import Mapping

import numpy as np
import torch
from torch import Tensor, nn

from grounding.open.claims import Kind
from grounding.open.evidence import Evidence, Named
from grounding.open.network.layers import gelu

AGREES, CONTRADICTS, UNRELATED = range(3)

CALIBRATED_RATE = 0.1
"""The share of false claims at which the verdict is calibrated."""

_JUDGES, _WIDTH = 8, 32


def uncorrected(joint: Tensor) -> Tensor:
    """[claim, 3]: the log posterior by the network alone."""
    return (joint * joint.new_tensor([1, CALIBRATED_RATE, 1]) + 1e-12).log().log_softmax(1)


class Calibration(nn.Module):
    """Corrects one kind of claim's joint by its evidence. Several judges vote, for steadiness."""

    def __init__(self, features: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(features + 3, _JUDGES * _WIDTH)
        self.out = nn.Parameter(torch.zeros(_JUDGES, _WIDTH, 3))
        self.direct = nn.Linear(features + 3, 3)
        nn.init.zeros_(self.direct.weight)

    def forward(self, joint: Tensor, features: Tensor) -> Tensor:
        """[claim, judge, 3]: log-probabilities."""
        rough = uncorrected(joint).clamp(min=-8)
        seen = torch.cat([rough / 3, features], 1)
        hidden = gelu(self.hidden(seen)).unflatten(1, (_JUDGES, _WIDTH))
        correction = torch.einsum("njw,jwv->njv", hidden, self.out) + self.direct(seen)[:, None]
        return (rough[:, None] / 2 + correction).log_softmax(2)


class Judge(nn.ModuleDict):
    """A calibration for each kind of claim."""

    def __init__(self, sizes: Mapping[str, int]) -> None:
        names = (kind.name.lower() for kind in Kind)
        super().__init__({name: Calibration(sizes[f"{name} evidence"]) for name in names})

    @torch.no_grad()
    def forward(self, kind: Kind, evidence: Evidence, named: Named) -> np.ndarray:
        """[claim, 3], with no weight on a verdict that has no fact to show for it."""
        calibration, device = self[kind.name.lower()], next(self.parameters()).device
        given = (evidence.joint, np.stack(list(named.values()), 1))
        tensors = (torch.tensor(own, dtype=torch.float, device=device) for own in given)
        posterior = calibration(*tensors).mean(1).softmax(1).double().cpu().numpy()
        for verdict, facts in (AGREES, evidence.agreeing), (CONTRADICTS, evidence.differing):
            lacking = np.array([fact is None for fact in facts])
            posterior[lacking, UNRELATED] += posterior[lacking, verdict]
            posterior[lacking, verdict] = 0
        return posterior
