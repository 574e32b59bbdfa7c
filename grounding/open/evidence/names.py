"""The evidence on names and times that the text spells out."""

import numpy as np

from grounding.open.evidence.base import Evidence, Facts, Named, Picked, Weighing, log


def of_names(some: Weighing) -> Evidence:
    """A name is wrong if the operands that its context points to have another."""
    fit, rival, facts = some.belief.value.numpy(), np.zeros(len(some.claims)), (Facts(), Facts())
    for at, claim in enumerate(some.claims):
        label = some.features.comparer.deciding(claim)[1]
        for found, sign in zip(facts, (1, -1), strict=True):
            mass = some.prior[at] * (fit[at] == sign)
            by_label = np.bincount(label, mass)
            operand = int((mass * (label == by_label.argmax())).argmax())
            found.append(Picked((operand,), 0, label[operand]) if mass.any() else None)
        rival[at] = by_label.max()
    named: Named = {
        "same doubt": rival,
        "log same doubt": log(rival),
        "humble support": log((some.humble * (fit > 0)).sum(1)),
        "anything agrees": (fit > 0).max(1),
    }
    return some.evidence(some.prior * (fit > 0), some.prior * (fit < 0), facts, named)
