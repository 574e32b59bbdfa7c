"""Several networks, trained apart. What any of them thinks likely is not ruled out."""

import math

import torch
from torch import Tensor, nn

from grounding.open.claims import Kind
from grounding.open.inputs import Inputs, Words
from grounding.open.network.belief import NEVER, Belief
from grounding.open.network.member import Network, ranking
from grounding.open.network.pointer import Pointed


class Committee(nn.Module):
    """One network is too sure of its mistakes, and each of those is a false alarm."""

    def __init__(self, members: list[Network]) -> None:
        super().__init__()
        self.members = members
        for at, member in enumerate(members):
            self.add_module(str(at), member)

    def read(self, words: Words) -> tuple[list[Tensor], Tensor]:
        """Each member's vectors of the tokens; and [b, t, tag] probabilities."""
        tokens, tags = zip(*(member.text(words) for member in self.members), strict=True)
        return list(tokens), torch.stack(tags).softmax(3).mean(0)

    def forward(self, tokens: list[Tensor], inputs: Inputs) -> tuple[Pointed, dict[Kind, Belief]]:
        """The mixture of the members' beliefs, over one choice of pairs."""
        pointed = [own.pointer(x, inputs) for own, x in zip(self.members, tokens, strict=True)]
        ranked = torch.stack([ranking(own).log_softmax(3) for own in pointed]).logsumexp(0)
        beliefs = [
            own.weigh(inputs, one, ranked) for own, one in zip(self.members, pointed, strict=True)
        ]
        mean = Pointed(*(torch.stack(parts).mean(0) for parts in zip(*pointed, strict=True)))
        return mean, {kind: _mixture([own[kind] for own in beliefs]) for kind in beliefs[0]}


def _mixture(beliefs: list[Belief]) -> Belief:
    stacked = Belief(*map(torch.stack, zip(*beliefs, strict=True)))
    total = stacked.logit.logsumexp(2, keepdim=True)
    prior = stacked.logit - total
    logit = prior.logsumexp(0) - math.log(len(beliefs)) + total.mean(0)
    surest = prior.argmax(0, keepdim=True)
    return beliefs[0]._replace(
        logit=logit.masked_fill(beliefs[0].logit < NEVER / 2, NEVER),
        agreement=(prior.softmax(0) * stacked.agreement).sum(0),
        null=stacked.null.mean(0),
        value=stacked.value.gather(0, surest)[0],
        holds=stacked.holds.mean(0),
    )
