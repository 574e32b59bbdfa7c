"""The facts of claims that are no figures: relations, and the cells of names, times and states."""

from collections.abc import Mapping

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from grounding.open.network.belief import NEVER, Belief, Chosen, Null, joined
from grounding.open.network.layers import WIDTH, mlp
from grounding.open.network.pairs import PAIR, Pairs
from grounding.open.network.pointer import SUMMARY
from grounding.queries.relations import Outcome, Relation

_OPPOSITES: dict[int, int] = {Outcome.LESS: Outcome.GREATER, Outcome.LOWEST: Outcome.HIGHEST}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}


class Relations(nn.Module):
    """Words ask about an operand or a pair, and hold of some of the outcomes."""

    opposite: Tensor

    def __init__(self, sizes: Mapping[str, int]) -> None:
        super().__init__()
        self.pairs, self.null = Pairs(sized=False), Null()
        self.single, self.paired = nn.Linear(SUMMARY, Relation.COMPARISON), nn.Linear(PAIR, 1)
        self.relation = nn.Linear(WIDTH, len(Relation))
        self.holds = mlp(WIDTH, 64, len(Outcome) + 1)
        self.reversed = mlp(WIDTH + SUMMARY + sizes["operand"], 32, 1)
        opposite = [_OPPOSITES.get(own, own) for own in range(len(Outcome) + 1)]
        self.register_buffer("opposite", torch.tensor(opposite), persistent=False)

    def forward(self, some: Chosen) -> Belief:
        """Weigh some comparisons, directions, extremes and quantifiers."""
        operands, summary = some.inputs.operands, some.by_operand(some.pointed.summary)
        relation, paired = self.relation(some.vector)[:, None], self.pairs(some, summary)
        outcome = operands.outcome[some.batch] * some.allowed[..., None]
        single = some.scores[..., :1] + self.single(summary) + relation[..., :-1]
        compared = paired.score + 2 * self.paired(paired.vector)[..., 0] + relation[..., -1:] - 3
        logit = joined(single.masked_fill(outcome == 0, NEVER), compared)
        a, b = paired.both(operands.value[some.batch].nan_to_num())
        outcome = joined(outcome, Outcome.EQUAL + (a - b).sign().long())
        shares = logit.detach().softmax(1).split([single[0].numel(), compared[0].numel()], 1)
        meant = shares[0].view_as(single).sum(2)
        meant = meant.scatter_add(1, paired.sides[:, 0], shares[1].view_as(compared).sum(2))
        holds = self._holds(some, meant[:, None], summary)
        agreement, null = holds.sigmoid().gather(1, outcome), self.null(some, logit)
        return Belief(some.batch, some.claim, logit, agreement, null, paired.sides, outcome, holds)

    def _holds(self, some: Chosen, meant: Tensor, summary: Tensor) -> Tensor:
        """[n, outcome]. Of a rank or a loss, words such as `up` and `larger` mean the reverse."""
        about = meant @ torch.cat([summary, 3 * some.inputs.operands.features[some.batch]], 2)
        reverse = self.reversed(torch.cat([some.vector, about[:, 0]], 1)) - 3
        holds, ways = self.holds(some.vector), F.logsigmoid(torch.stack([-reverse, reverse]))
        both = torch.stack([holds, holds[:, self.opposite]])
        true, false = ((ways + F.logsigmoid(own)).logsumexp(0) for own in (both, -both))
        return true - false


class Cells(nn.Module):
    """A name, a time or a state means one operand. Whether a state agrees is for `Entailment`."""

    def __init__(self) -> None:
        super().__init__()
        self.null = Null()

    def forward(self, some: Chosen) -> Belief:
        """Weigh some names, times or states."""
        fit, null = some.own(some.inputs.claims.fit), self.null(some, some.alone)
        no_pairs = some.batch.new_zeros(len(fit), 2, 0)
        return Belief(some.batch, some.claim, some.alone, fit.relu(), null, no_pairs, fit, null)
