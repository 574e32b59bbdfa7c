"""From the evidence on a text's claims to the probability that each agrees or is wrong."""

from collections.abc import Mapping

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor, nn

from grounding.open.claims import NAMING, Kind
from grounding.open.evidence import PLACES, Evidence, Named
from grounding.open.network.layers import gelu

AGREES, CONTRADICTS, UNRELATED = range(3)

CALIBRATED_RATE = 0.1
"""The share of false claims at which the verdict is calibrated."""

DOUBTING = 0.85
"""A claim is supported only if it would be believed of a text with this share of false claims."""

_CLAIMS = 3.5  # a sentence is first taken to make so many
_TELLING = 2  # its claims stand or fall together, so they count as so many at most
_CARELESS, _CARELESS_TEXTS = 0.2, 0.02  # a careless text's share of false claims; the odds of one
_JUDGES, _WIDTH = 4, 32


def with_neighbours(found: Mapping[Kind, Evidence], sentence: np.ndarray) -> dict[Kind, Named]:
    """Each claim's features, and how the other claims of its sentence fare."""
    joint = np.concatenate([own.joint for own in found.values()])
    rough = _uncorrected(torch.from_numpy(joint)).exp().numpy()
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
    return {
        kind: own.features | {name: values[kinds == kind] for name, values in named.items()}
        for kind, own in found.items()
    }


def _uncorrected(joint: Tensor) -> Tensor:
    """[claim, 3]: the log posterior by the network alone."""
    return (joint * joint.new_tensor([1, CALIBRATED_RATE, 1]) + 1e-12).log().log_softmax(1)


class Calibration(nn.Module):
    """Corrects one kind of claim's joint by its evidence. Several judges vote, for steadiness."""

    def __init__(self, features: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(features + 3, _JUDGES * _WIDTH)
        self.out = nn.Parameter(torch.zeros(_JUDGES, _WIDTH, 3))
        self.direct = nn.Linear(features + 3, 3)
        nn.init.zeros_(self.direct.weight)

    def forward(self, joint: Tensor, features: Tensor) -> Tensor:
        """[claim, judge, 3]: log-probabilities."""
        rough = _uncorrected(joint).clamp(min=-8)
        seen = torch.cat([rough / 3, features], 1)
        hidden = gelu(self.hidden(seen)).unflatten(1, (_JUDGES, _WIDTH))
        correction = torch.einsum("njw,jwv->njv", hidden, self.out) + self.direct(seen)[:, None]
        return (rough[:, None] / 2 + correction).log_softmax(2)


class Judge(nn.ModuleDict):
    """A calibration for each kind of claim."""

    def __init__(self, sizes: Mapping[str, int]) -> None:
        names = (kind.name.lower() for kind in Kind)
        super().__init__({name: Calibration(sizes[f"{name} evidence"]) for name in names})

    @torch.no_grad()
    def forward(self, kind: Kind, evidence: Evidence, named: Named) -> np.ndarray:
        """[claim, 3], with no weight on a verdict that has no fact to show for it."""
        calibration, device = self[kind.name.lower()], next(self.parameters()).device
        given = (evidence.joint, np.stack(list(named.values()), 1))
        tensors = (torch.tensor(own, dtype=torch.float, device=device) for own in given)
        posterior = calibration(*tensors).mean(1).softmax(1).double().cpu().numpy()
        for verdict, facts in (AGREES, evidence.agreeing), (CONTRADICTS, evidence.differing):
            lacking = np.array([fact is None for fact in facts])
            posterior[lacking, UNRELATED] += posterior[lacking, verdict]
            posterior[lacking, verdict] = 0
        return posterior


def at_rate(posterior: np.ndarray, rate: np.ndarray | float) -> np.ndarray:
    """The calibrated posterior, if claims are false at another rate."""
    found = posterior.copy()
    found[:, CONTRADICTS] *= rate / (1 - rate) * (1 - CALIBRATED_RATE) / CALIBRATED_RATE
    return found / found.sum(1, keepdims=True)


def never_wrong(posterior: np.ndarray) -> np.ndarray:
    """The posterior of claims that may not be flagged: what is in doubt stays unsupported."""
    agrees = at_rate(posterior, DOUBTING)[:, AGREES]
    return np.stack([agrees, 0 * agrees, 1 - agrees], 1)


def at_own_rate(posterior: np.ndarray, sentence: ArrayLike) -> np.ndarray:
    """The posterior, given that a text is careful or careless as its other sentences show.

    A careful text has few errors however long it is, so in a long one a mismatch is more likely
    misread. In a careless one it is one error more.
    """
    part, wrong = (
        np.unique(sentence, return_inverse=True)[1],
        posterior[:, CONTRADICTS].clip(max=0.999),
    )
    careful = 1 / (1 + _CLAIMS * (part.max() + 1))  # the odds of one error in the whole text
    rates = np.array([careful, max(careful, _CARELESS)])
    # One error often makes its sentence's other claims look wrong, so only the worst counts.
    worst, claims = np.zeros(part.max() + 1), np.bincount(part, 1 - posterior[:, UNRELATED])
    np.maximum.at(worst, part, wrong)
    claims = claims.clip(max=_TELLING)
    ratio = worst / (1 - worst) * (1 - CALIBRATED_RATE) / CALIBRATED_RATE
    likelihood = np.log1p(ratio[:, None] * rates / (1 - rates)) + claims[:, None] * np.log1p(-rates)
    gain = np.diff(likelihood)[:, 0]
    careless = 1 / (1 + np.exp(-(np.log(_CARELESS_TEXTS) + gain.sum() - gain[part]).clip(-30, 30)))
    return at_rate(posterior, rates[0] + careless * (rates[1] - rates[0]))
