"""From the verdicts on a text's claims to its readings."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from grounding.encoded import Trait
from grounding.open.claims import NAMING, Claim, Kind
from grounding.open.evidence import Inquiry, Picked
from grounding.open.explanation import Explainer
from grounding.open.rates import DOUBTING, at_own_rate, at_rate, explained_away, on_topic
from grounding.open.verdict import AGREES, CONTRADICTS
from grounding.readings import NEGLIGIBLE, ClaimKind, Reading

_FAINT = 0.02  # under this, no fact is worked out for a claim that is aligned
_TAGGED = 0.5  # the probability from which words that the data does not settle are a claim


class Weighed(NamedTuple):
    """A claim with its verdict, at the calibrated rate of errors, and the facts to show for it."""

    inquiry: Inquiry
    claim: Claim
    posterior: np.ndarray
    agreeing: Picked | None
    differing: Picked | None
    singled: float


def readings(
    weighed: Sequence[Weighed], data: Any, opposites: Mapping[str, str], flagging: float | None
) -> Iterator[Reading]:
    """Errors, supported claims, and claims that stay open. Without `flagging`, all are aligned."""
    if not weighed:
        return
    text, calibrated = weighed[0].inquiry.passage.text, np.stack([one.posterior for one in weighed])
    sentences = text.sentence[[one.claim.tokens[0] for one in weighed]]
    figures = [one.claim.kind == Kind.FIGURE for one in weighed]
    own = at_own_rate(on_topic(calibrated, figures), sentences, list(map(_is_spelt, weighed)))
    naming = np.array([one.claim.kind in NAMING for one in weighed])
    own = explained_away(own, sentences, naming)
    believed = own if flagging is None else at_rate(calibrated, DOUBTING)
    inquiries = {one.inquiry for one in weighed}
    explainers = {own: Explainer(own.features, data, opposites) for own in inquiries}
    flagged = own[:, CONTRADICTS] >= (np.inf if flagging is None else max(flagging, NEGLIGIBLE))
    mended = _to_mend(naming, sentences, own[:, CONTRADICTS] * flagged)
    columns = believed[:, AGREES], own[:, CONTRADICTS], flagged, mended
    for one, agrees, wrong, against, mend in zip(
        weighed, *(column.tolist() for column in columns), strict=True
    ):
        claim, agrees = one.claim, min(agrees, 1 - wrong)
        if flagging is None and claim.kind == Kind.FIGURE:  # it may be true by another fact
            agrees *= float(one.singled)
        shown = agrees >= (_FAINT if flagging is None else 0.5)
        picked = one.differing if against else one.agreeing if shown else None
        if picked or _asserts(one):
            fact, replacement = (
                explainers[one.inquiry](claim, picked, against) if picked else (None, None)
            )
            chars = claim.stated.found.core if claim.stated and claim.kind == Kind.FIGURE else None
            verdicts = agrees, wrong, 1 - agrees - wrong
            start, end = claim.tokens.start, claim.tokens.stop
            yield Reading(
                start, end, _kind(one), fact, *verdicts, replacement if mend else None, chars
            )


def _to_mend(naming: np.ndarray, sentences: np.ndarray, wrong: np.ndarray) -> np.ndarray:
    """A value under the wrong name is mended at the name or at the value, and never at both."""
    mended = wrong > 0
    for sentence in np.unique(sentences[naming & mended]):
        errors = np.flatnonzero(mended & (sentences == sentence))
        worst = errors[wrong[errors].argmax()]
        mended[errors] = (errors == worst) | ~(naming[worst] | naming[errors])
    return mended


def _asserts(one: Weighed) -> bool:
    """Whether it is a claim even if the data does not settle it. A row's own name is none."""
    claim, passage = one.claim, one.inquiry.passage
    if claim.kind == Kind.FIGURE:
        return one.posterior[AGREES] >= 0.5 or not passage.is_spelt(claim)  # a header's `50-day`
    if claim.kind in NAMING:
        return one.agreeing is None
    plain = one.inquiry.tags[passage.at(claim.tokens), 0].min()
    return claim in passage.claims or 1 - plain >= _TAGGED


def _is_spelt(one: Weighed) -> bool:
    """Whether it is a figure, a time or a proper name of the data."""
    return one.claim.kind <= Kind.NAME and _kind(one) != "category"


def _kind(one: Weighed) -> ClaimKind:
    claim, text = one.claim, one.inquiry.passage.text
    if claim.kind in (Kind.FIGURE, Kind.RELATION):
        return "number" if claim.kind == Kind.FIGURE else "word"
    first = claim.tokens[0]
    proper = text.traits[first] & Trait.CAPITAL and (
        claim.kind == Kind.NAME or not text.opens[first]
    )
    return "string" if proper or claim.code or claim.kind == Kind.TIME else "category"
