"""The facts of claims that are no figures: relations, and the cells of names, times and states."""

from torch import nn

from grounding.open.network.belief import NEVER, Belief, Chosen, Null, joined
from grounding.open.network.layers import WIDTH, mlp
from grounding.open.network.pairs import PAIR, Pairs
from grounding.open.network.pointer import SUMMARY
from grounding.queries.relations import Outcome, Relation


class Relations(nn.Module):
    """Words ask about an operand or a pair, and hold of some of the outcomes."""

    def __init__(self) -> None:
        super().__init__()
        self.pairs, self.null = Pairs(sized=False), Null()
        self.single, self.paired = nn.Linear(SUMMARY, Relation.COMPARISON), nn.Linear(PAIR, 1)
        self.relation = nn.Linear(WIDTH, len(Relation))
        self.holds = mlp(WIDTH, 64, len(Outcome) + 1)

    def forward(self, some: Chosen) -> Belief:
        """Weigh some comparisons, directions, extremes and quantifiers."""
        operands, summary = some.inputs.operands, some.by_operand(some.pointed.summary)
        relation, paired = self.relation(some.vector)[:, None], self.pairs(some, summary)
        outcome = operands.outcome[some.batch] * some.allowed[..., None]
        single = some.scores[..., :1] + self.single(summary) + relation[..., :-1]
        compared = paired.score + 2 * self.paired(paired.vector)[..., 0] + relation[..., -1:] - 3
        logit = joined(single.masked_fill(outcome == 0, NEVER), compared)
        a, b = paired.both(operands.value[some.batch].nan_to_num())
        outcome, holds = (
            joined(outcome, Outcome.EQUAL + (a - b).sign().long()),
            self.holds(some.vector),
        )
        agreement, null = holds.sigmoid().gather(1, outcome), self.null(some, logit)
        return Belief(some.batch, some.claim, logit, agreement, null, paired.sides, outcome, holds)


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
