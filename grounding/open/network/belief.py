"""What the network believes of some claims, and the parts that every kind of claim has."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from grounding.open.claims import Kind
from grounding.open.inputs import Inputs
from grounding.open.network.layers import WIDTH, mlp
from grounding.open.network.pointer import Pointed
from grounding.queries.relations import Relation

NEVER = -1e4
"""The logit of a fact that cannot be meant."""

ONE_OPERAND = {Kind.FIGURE: 3, Kind.RELATION: int(Relation.COMPARISON)}
"""How many facts an operand gives a claim: a figure's are its value and its two ranks."""


class Belief(NamedTuple):
    """Some claims' facts: those of each operand, and then those of each pair."""

    batch: Tensor  # [n]: with `claim`, which claims these are
    claim: Tensor
    logit: Tensor  # [n, fact]
    agreement: Tensor  # [n, fact]: P(the claim's words | fact), less what all facts share
    null: Tensor  # [n]: the logit of its being about nothing that is listed
    sides: Tensor  # [n, 2, operand]: those that are paired
    value: Tensor  # [n, fact]: a figure's expected size; a relation's `Outcome`; a name's fit
    holds: Tensor  # [n, outcome]: the logit that a relation's words are true of it


class Chosen:
    """The claims of one kind, with what the pointer gave them."""

    def __init__(self, inputs: Inputs, pointed: Pointed, chosen: Tensor, ranked: Tensor) -> None:
        self.inputs, self.pointed = inputs, pointed
        self.batch, self.claim = chosen.nonzero().T
        self.vector, self.scores = self.own(pointed.claim), self.by_operand(pointed.scores)
        self.allowed = self.own(inputs.claims.allowed) & inputs.operands.real[self.batch]
        self.alone = self.scores[..., 0].masked_fill(~self.allowed, NEVER)
        self.ranked = self.own(ranked)

    def own(self, values: Tensor) -> Tensor:
        """[n, ...] from [b, c, ...]."""
        return values.flatten(0, 1).index_select(0, self.batch * values.shape[1] + self.claim)

    def by_operand(self, values: Tensor) -> Tensor:
        """[n, o, ...] from [b, o, c, ...]."""
        return self.own(values.transpose(1, 2))


class Null(nn.Module):
    """Whether a claim is about nothing that is listed, by how well the best facts fit its words."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = mlp(WIDTH + 6, 48, 1)

    def forward(self, some: Chosen, logit: Tensor) -> Tensor:
        """[n]."""
        total, best = logit.logsumexp(1), logit.amax(1)
        weights = some.alone.detach().softmax(1)[..., None]
        heard = (weights * some.by_operand(some.pointed.heard)).sum(1)
        sizes = torch.stack([total, best, 4 * (best - total), some.alone.amax(1)], 1)
        found = self.layers(torch.cat([some.vector, sizes.clamp(-30, 30) / 8, 3 * heard], 1))
        return (found[:, 0] - 1).masked_fill(best < NEVER / 2, -NEVER)


def joined(single: Tensor, paired: Tensor) -> Tensor:
    """[n, fact]."""
    return torch.cat([single.flatten(1), paired.flatten(1)], 1)
