"""From the network's verdicts on a text's claims to its readings."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch

from grounding.claims.conditions import family_of
from grounding.claims.proposals import Kind
from grounding.claims.scene import Stage
from grounding.encoded import Trait
from grounding.models.posterior import AGREES, CONTRADICTS, UNRELATED, error_rate
from grounding.open.explanation import Picked, explain
from grounding.open.pointing import contradictable
from grounding.readings import ClaimKind, Reading

CALIBRATED_RATE = 0.2
"""The share of false claims at which the verdict is calibrated."""

_PRIOR_RATE = 0.06  # of false figures, before any of a text's own are seen
_FAINT = 0.02  # under this, no fact is worked out for a claim


class Outcome(NamedTuple):
    """What the network makes of a stage's claims."""

    stage: Stage
    posterior: np.ndarray  # [claim, 3]
    agreeing: list[Picked | None]
    differing: list[Picked | None]


def readings(outcomes: Sequence[Outcome], checking: bool, explained: bool) -> list[Reading]:
    """A text's readings. Claims that agree get their facts only if they are to be `explained`."""
    if not outcomes:
        return []
    posterior = np.concatenate(list(map(_possible, outcomes)))
    claims = [(outcome, at) for outcome in outcomes for at in range(len(outcome.posterior))]
    if checking:
        sentence = np.concatenate([outcome.stage.sentence for outcome in outcomes])
        figure = np.array([own.stage.claims[at].kind == Kind.QUANTITY for own, at in claims])
        posterior = at_own_rate(posterior, sentence, figure)
        for at in _explained_away(claims, sentence, posterior[:, CONTRADICTS]):
            posterior[at] = posterior[at, :2].sum(), 0, posterior[at, UNRELATED]
    found = (
        _reading(outcome, at, own, checking, explained)
        for (outcome, at), own in zip(claims, posterior.tolist(), strict=True)
    )
    return [reading for reading in found if reading]


def _possible(outcome: Outcome) -> np.ndarray:
    """The posterior, with no weight on a verdict that has no fact to show for it."""
    posterior = outcome.posterior.astype(float)
    for at, claim in enumerate(outcome.stage.claims):
        own, agreeing, differing = posterior[at], outcome.agreeing[at], outcome.differing[at]
        if differing is None or not contradictable(outcome.stage, at, differing):
            own[UNRELATED], own[CONTRADICTS] = own[UNRELATED] + own[CONTRADICTS], 0
        sound = own[AGREES] + own[UNRELATED]
        if agreeing is None:
            own[AGREES], own[UNRELATED] = 0, sound
        elif claim.kind == Kind.TIME or (claim.kind == Kind.TEXT and claim.share == 1):
            own[AGREES], own[UNRELATED] = sound, 0  # it names what the data holds, in any case
    return posterior


def at_own_rate(posterior: np.ndarray, sentence: np.ndarray, figure: np.ndarray) -> np.ndarray:
    """The posterior at the rate of errors that the figures of the text's other sentences show.

    A mismatch in a text full of errors is one more; in a careful text it is more likely misread.
    """
    found, part = posterior, torch.from_numpy(sentence)
    for _ in range(2):
        figures = torch.from_numpy(found * figure[:, None])
        rate = error_rate(figures, 0 * part, part, _PRIOR_RATE).numpy()
        found = posterior.copy()
        found[:, CONTRADICTS] *= rate / (1 - rate) * (1 - CALIBRATED_RATE) / CALIBRATED_RATE
        found /= found.sum(1, keepdims=True)
    return found


def _explained_away(
    claims: Sequence[tuple[Outcome, int]], sentence: np.ndarray, wrong: np.ndarray
) -> Iterator[int]:
    """Names and times that look wrong only beside a likelier error: a name and its day are one."""
    suspects = np.flatnonzero(wrong >= _FAINT).tolist()
    for index in suspects:
        (outcome, at), own = claims[index], sentence[index]
        stage, claim = outcome.stage, outcome.stage.claims[at]
        if outcome.agreeing[at] and (family := family_of(stage.facts, claim)):
            likelier = (
                claims[i] for i in suspects if sentence[i] == own and wrong[i] > wrong[index]
            )
            if any(
                other.agreeing[place]
                and family_of(stage.facts, other.stage.claims[place]) != family
                for other, place in likelier
            ):
                yield index


def _reading(
    outcome: Outcome, at: int, posterior: list[float], checking: bool, explained: bool
) -> Reading | None:
    stage, (agrees, contradicts, _) = outcome.stage, posterior
    claim, against = stage.claims[at], checking and contradicts >= _FAINT
    if agrees < 0.5 and not against and stage.names_a_line(at):
        return None
    picked = outcome.differing[at] if against else outcome.agreeing[at]
    wanted = against or (explained and agrees >= _FAINT)
    fact = explain(stage, at, picked, against) if picked and wanted else None
    span = claim.core if claim.kind == Kind.QUANTITY else (claim.start, claim.end)
    return Reading(
        *stage.passage.tokens(*span), _kind(stage, at), fact, agrees, contradicts, posterior[2]
    )


def _kind(stage: Stage, at: int) -> ClaimKind:
    claim = stage.claims[at]
    if claim.kind == Kind.QUANTITY:
        return "number"
    if claim.kind in (Kind.SIGN, Kind.ONLY):
        return "word"
    capital = stage.passage.traits[claim.start] & Trait.CAPITAL
    named = claim.kind == Kind.TEXT and not claim.negated and capital
    return "string" if named or claim.kind in (Kind.TIME, Kind.STRANGER) else "category"
