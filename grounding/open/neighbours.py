"""Adds to each claim's evidence how the claims around it fare."""

from collections.abc import Mapping

import numpy as np
import torch

from grounding.open.claims import NAMING, Kind
from grounding.open.evidence import PLACES, Evidence, Named
from grounding.open.evidence.company import company
from grounding.open.passage import Passage
from grounding.open.verdict import AGREES, CONTRADICTS, UNRELATED, uncorrected


def with_neighbours(found: Mapping[Kind, Evidence], passage: Passage) -> dict[Kind, Named]:
    """Each claim's features, and how the other claims of its sentence fare."""
    sentence = passage.text.sentence
    joint = np.concatenate([own.joint for own in found.values()])
    rough = uncorrected(torch.from_numpy(joint)).exp().numpy()
    claims = [claim for own in found.values() for claim in own.claims]
    kinds, (start, stop) = (
        np.array([c.kind for c in claims]),
        np.array([(c.tokens.start, c.tokens.stop) for c in claims]).T,
    )
    apart = (start[:, None] >= stop) | (start >= stop[:, None])
    others = (sentence[start][:, None] == sentence[start]) & apart
    groups = {"figures": kinds == Kind.FIGURE, "names": np.isin(kinds, NAMING)}
    groups["words"] = kinds >= Kind.STATE
    named = {
        "the same words agree": ((~apart & (kinds[:, None] != kinds)) * rough[:, AGREES]).max(1)
    }
    places = np.concatenate([own.places for own in found.values()])
    # [claim, other claim, side, PLACES]: the share of its facts' operands that the other rests on.
    shared = (places[:, None, :, :, None] == places[None, :, None, :1]).any(4).mean(3)
    for name, chosen in groups.items():
        beside = others & chosen
        borne = (shared * (beside * rough[:, AGREES])[..., None, None]).max(1)
        for side, own in zip(("agreeing", "differing"), borne.transpose(1, 2, 0), strict=True):
            named |= {f"{name} beside: {side} {p}": x for p, x in zip(PLACES, own, strict=True)}
        named[f"{name} beside: wrong"] = (beside * rough[:, CONTRADICTS]).max(1)
        named[f"{name} beside: agree"] = np.log1p(beside @ rough[:, AGREES])
        named[f"{name} beside: unrelated"] = np.log1p(beside @ rough[:, UNRELATED])
    unfound = np.array(
        [own.agreeing[at] is None for own in found.values() for at in range(len(own.claims))]
    )
    alike = apart & (kinds[:, None] == kinds)
    named["its like elsewhere: nothing agrees"] = (alike @ (1.0 * unfound)) / (alike.sum(1) + 1)
    figures = apart & groups["figures"]
    named["figures elsewhere: unrelated"] = (figures @ rough[:, UNRELATED]) / (figures.sum(1) + 1)
    named |= company(passage, claims, np.concatenate([own.column for own in found.values()]))
    return {
        kind: own.features | {name: values[kinds == kind] for name, values in named.items()}
        for kind, own in found.items()
    }
