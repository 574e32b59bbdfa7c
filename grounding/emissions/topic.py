"""Whether a sentence is about its tables at all."""

import torch
from torch import Tensor, nn

from grounding import ragged

_STEPS = 80
_PENALTY = 2.0


class Topic(nn.Module):
    """Logistic regression from a sentence's words to the share of its claims that were grounded.

    It carries what numbers and names have shown over to the sentences that have none.
    """

    weight: Tensor
    bias: Tensor

    def __init__(self, symbols: int) -> None:
        super().__init__()
        self.register_buffer("weight", torch.zeros(symbols))
        self.register_buffer("bias", torch.zeros(()))

    def learn(self, symbol: Tensor, sentence: Tensor, grounded: Tensor, claims: Tensor) -> None:
        """Fit by Adagrad, given each sentence's expected `grounded` claims out of `claims`."""
        seen = claims > 0
        symbol, sentence = symbol[seen[sentence]], sentence[seen[sentence]]
        target = grounded / claims.clamp(min=1)
        self.weight.zero_()
        self.bias.copy_(((target.sum() + 1) / (seen.sum() + 1.2)).logit())
        squares = torch.ones_like(self.weight)
        for _ in range(_STEPS):
            error = (self(symbol, sentence, len(claims)) - target) * seen
            gradient = (
                ragged.total(error[sentence], symbol, len(self.weight)) + _PENALTY * self.weight
            )
            squares += gradient**2
            self.weight -= 0.3 * gradient / squares.sqrt()

    def forward(self, symbol: Tensor, sentence: Tensor, sentences: int) -> Tensor:
        """Each sentence's probability of being about its tables."""
        return (self.bias + ragged.total(self.weight[symbol], sentence, sentences)).sigmoid()
