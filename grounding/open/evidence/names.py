"""The evidence on names and times that the text spells out."""

import numpy as np

from grounding.open.evidence.base import Evidence, Facts, Named, Picked, Weighing, log


def of_names(some: Weighing) -> Evidence:
    """A name is wrong if the operands that its context points to have another."""
    fit, facts = some.belief.value.numpy(), (Facts(), Facts())
    rival, akin, rivals = np.zeros((3, len(some.claims)))
    for at, claim in enumerate(some.claims):
        _, label, signs = some.features.comparer.rivals.deciding(claim)
        for found, sign in zip(facts, (1, -1), strict=True):
            mass = some.prior[at] * (fit[at] == sign)
            by_label = np.bincount(label, mass)
            operand = int((mass * (label == by_label.argmax())).argmax())
            found.append(Picked((operand,), 0, label[operand]) if mass.any() else None)
        rival[at], akin[at] = by_label.max(), signs[by_label.argmax()] < 0
        rivals[at] = mass @ (signs[label] < 0)
    named: Named = {
        "same doubt": rival,
        "log same doubt": log(rival),
        "differing: of its own kind": akin,
        "doubt of its own kind": log(rivals),
        "humble support": log((some.humble * (fit > 0)).sum(1)),
        "anything agrees": (fit > 0).max(1),
    }
    return some.evidence(some.prior * (fit > 0), some.prior * (fit < 0), facts, named)
