"""Makes one claim of a true sentence false, as a careless writer would."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import permutations

import numpy as np

from grounding.open.claims import Claim, Kind
from grounding.open.evidence import Inquiry, Picked
from grounding.open.passage import tight
from grounding.queries.candidates import Op
from grounding.queries.lines import Role
from grounding.values import restate, restate_time

SURE = 0.3  # the share of a claim's probability that must agree, for it to be taken as true

GROSS = (2, 3, 5, 10, 10, 10, 100, 1000)

_CONFUSED = (
    "million billion|ms seconds|minutes hours|days weeks|months years|mm cm|km miles|mg g"
    "|kg tonnes|ml litres|MB GB|kWh MWh|kW MW"
)
MISTAKEN = {a: b for two in _CONFUSED.split("|") for a, b in permutations(two.split())}

Edit = tuple[int, int, str]


def edits(inquiry: Inquiry, opposites: Mapping[str, str], rng: random.Random) -> Iterator[Edit]:
    """For each claim that the data seems to bear out: its characters, and false words for them."""
    text = inquiry.passage.text
    for kind, own in inquiry.found.items():
        for claim, joint, picked in zip(own.claims, own.joint, own.agreeing, strict=True):
            if picked is None or joint[0] < SURE * joint.sum() or kind == Kind.STATE:
                continue
            span = claim.stated.found.core if kind == Kind.FIGURE else text.characters(claim.tokens)
            words = text.plain[slice(*span)]
            if kind == Kind.FIGURE:
                value = _other_figure(inquiry, claim, picked, rng)
                false = value and restate(
                    words, replace(claim.said, relation="exact", side=0), value, "en"
                )
            elif kind == Kind.RELATION:
                false = opposites.get(words.lower())
            else:
                false = _rival(inquiry, claim, picked, words, rng)
            if kind == Kind.FIGURE:
                yield from _other_measure(inquiry, claim, picked)
            if false and false != words:
                yield *span, false


def _other_measure(inquiry: Inquiry, claim: Claim, picked: Picked) -> Iterator[Edit]:
    """The same digits with another scale word, or another unit where the data has one."""
    comparer, found = inquiry.features.comparer, claim.stated.found
    figure, _, last = inquiry.passage.text.plain[found.core[0] : found.end].rpartition(" ")
    known = comparer.terms[comparer.terms_of[picked.operands[0]]].unit or last.endswith("llion")
    if known and figure and last in MISTAKEN and claim.said.is_point:
        yield found.core[0], found.end, f"{figure} {MISTAKEN[last]}"


def _other_figure(
    inquiry: Inquiry, claim: Claim, picked: Picked, rng: random.Random
) -> float | None:
    """Another cell's value, a miscount, or a slip."""
    said, own, at, draw = claim.said, inquiry.operands, picked.operands[0], rng.random()
    if said.may_be_year or said.relation == "between":
        return None
    if not said.is_point:  # a bound on the wrong side of the value
        above = said.relation in ("over", "at_least")
        return picked.value * rng.uniform(1.05, 1.5) ** (1 if above else -1)
    size, step = abs(said.value), said.step * said.scale
    beside = (own.row == own.row[at]) | (own.column == own.column[at])
    alike = own.op == own.op[at]
    if own.op[at] in (Op.MIN, Op.MAX):  # a writer who scans a column may stop at any cell
        alike |= own.op == Op.CELL
    beside &= alike & inquiry.features.amount
    with np.errstate(all="ignore"):
        ratios = [
            x for x in abs(own.value[beside] / own.value[at]).tolist() if 0.1 < x < 10 and x != 1
        ]
    if draw < 0.55 and ratios and len(picked.operands) == 1 and own.op[at] != Op.COUNT:
        new = size * rng.choice(ratios)
    elif size < 13 * step:
        new = size + rng.choice((-2, -1, -1, 1, 1, 2, 3)) * step
    else:
        new = size * (rng.choice(GROSS) if draw > 0.88 else rng.uniform(1.02, 1.8)) ** rng.choice(
            (-1, 1)
        )
    low, high = tight(said)
    return np.copysign(new, said.value) if new >= step and abs(new - size) >= high - low else None


def _rival(
    inquiry: Inquiry, claim: Claim, picked: Picked, words: str, rng: random.Random
) -> str | None:
    matching = inquiry.features.matching
    label = matching.labels[int(picked.value) - 1]
    rivals = [own for own in matching.labels if own.family == label.family and own != label]
    if not rivals or label.role < Role.NAME and not label.time:
        return None
    rival = rng.choice(rivals)
    if claim.kind == Kind.TIME:
        differs = rival.time and not claim.time.meets(rival.time)
        return restate_time(words, claim.time, rival.time, "en") if differs else None
    text = inquiry.passage.text
    around = text.written(text.sentence_of(claim.tokens[0])).lower()
    return rival.text if claim.mention.share == 1 and rival.text.lower() not in around else None
