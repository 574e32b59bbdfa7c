"""The one posterior over a claim: it agrees with the data, contradicts it, or is not about it."""

import torch
from torch import Tensor, nn

AGREES, CONTRADICTS, UNRELATED = range(3)

_TINY = 1e-12
_PRIOR_CLAIMS = 12  # how many of a text's claims the prior rate of errors is worth


def joint(agreeing: Tensor, differing: Tensor, unrelated: Tensor, rate: Tensor | float) -> Tensor:
    """[claim, 3]: the log-probability of a claim and each verdict, given the context.

    Each argument sums P(fact | context) P(claim | fact): over the facts that agree with the claim,
    over those that it would miswrite, and for NULL. `rate` is the share of miswritten claims.
    """
    parts = torch.stack([(1 - rate) * agreeing, rate * differing, unrelated], -1)
    return (parts + _TINY).log()


def error_rate(posterior: Tensor, text: Tensor, part: Tensor, prior: float) -> Tensor:
    """For each claim, the share of errors in its `text` outside its own `part`: a step of EM.

    A mismatch in a text full of errors is one more; in a careful text it is more likely to be about
    something else. `posterior` is [claim, 3], with zeros for a claim that should not count.
    """
    right, wrong = (
        text.bincount(own)[text] - part.bincount(own)[part]
        for own in (posterior[:, AGREES], posterior[:, CONTRADICTS])
    )
    return (wrong + prior * _PRIOR_CLAIMS) / (right + wrong + _PRIOR_CLAIMS)


class Calibration(nn.Module):
    """Corrects the `joint` by what else is known of a claim. Untrained, it changes nothing."""

    def __init__(self, features: int, width: int = 32) -> None:
        super().__init__()
        self.hidden, self.out = nn.Linear(3 + features, width), nn.Linear(width, 3)
        nn.init.zeros_(self.out.weight)
        nn.init.zeros_(self.out.bias)

    def forward(self, joint: Tensor, features: Tensor) -> Tensor:
        """[claim, 3]: the log-posterior."""
        posterior = joint.log_softmax(-1)
        seen = torch.cat([posterior.exp().sqrt(), features], -1)
        return (posterior + self.out(self.hidden(seen).relu())).log_softmax(-1)


def corruption_loss(posterior: Tensor, corrupted: Tensor) -> Tensor:
    """Minus each claim's log-likelihood: a corrupted one contradicts, and any other does not."""
    sound = torch.logaddexp(posterior[..., AGREES], posterior[..., UNRELATED])
    return -torch.where(corrupted, posterior[..., CONTRADICTS], sound)
