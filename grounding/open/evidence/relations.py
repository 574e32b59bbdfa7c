"""The evidence on comparisons, directions, extremes and quantifiers."""

import numpy as np

from grounding.open.evidence.base import Evidence, Weighing, log
from grounding.queries.relations import Outcome, Relation

_OPPOSITES = {
    "a direction": (Outcome.GREATER, Outcome.LESS),
    "an extreme": (Outcome.HIGHEST, Outcome.LOWEST),
    "a quantifier": (Outcome.ALL, Outcome.NONE),
}


def of_relations(some: Weighing) -> Evidence:
    """Words are wrong if they do not hold of the outcome that their context points to."""
    holds, outcome, prior = some.belief.agreement.numpy(), some.belief.value.numpy(), some.prior
    agreeing, differing = prior * holds, prior * (1 - holds)
    facts = some.likeliest(agreeing * (holds > 0.3)), some.likeliest(differing * (holds < 0.7))
    sure = some.belief.holds.sigmoid().numpy()
    named = {
        **some.tagged(),
        **{f"doubt: {own.name.lower()}": (differing * (outcome == own)).sum(1) for own in Outcome},
        **{name: abs(sure[:, a] - sure[:, b]) for name, (a, b) in _OPPOSITES.items()},
        **{
            f"differing: {own.name.lower()}": np.array([bool(f and f.op == own) for f in facts[1]])
            for own in Relation
        },
        "log doubt": log(differing.sum(1)),
        "plain doubt": (prior * (holds < 0.15)).sum(1),
        "plain support": (prior * (holds > 0.7)).sum(1),
        "log plain support": log((prior * (holds > 0.5)).sum(1)),
        "humble support": log((some.humble * holds).sum(1)),
        "holds of the likeliest": log(holds[range(len(holds)), prior.argmax(1)]),
    }
    return some.evidence(agreeing, differing, facts, named)
