"""Compares one claim with every cell that it could mean."""

from dataclasses import dataclass

import numpy as np

from grounding.claims.agreement import READINGS, Figure, chance, sign_intervals
from grounding.claims.conditions import lines_of, time_matches
from grounding.claims.cues import Cue
from grounding.claims.passage import Passage
from grounding.claims.profile import Profile
from grounding.claims.proposals import Claim, Kind
from grounding.encoded import Trait
from grounding.scenes import OF_PAIR, Op
from grounding.values import Quantity, Time

_IN_HEADER = 0.2  # the chance of a figure that a header has too
_SAME_CELL = 0.1  # the agreement of a string cell's other figures: its words seldom tell them apart
_COINCIDENCE = 0.5  # words about other things are a cell's less often than a cell picked at random

_OF_ROWS = {Op.ANY, Op.ALL, Op.EARLIEST, Op.LATEST}
_OPS = {
    Kind.QUANTITY: set(Op) - _OF_ROWS,
    Kind.TIME: {Op.CELL, Op.LEAST, Op.GREATEST} | _OF_ROWS,
    Kind.TEXT: {Op.CELL, Op.LEAST, Op.GREATEST} | _OF_ROWS,
    Kind.STRANGER: {Op.CELL},
    Kind.ANSWER: {Op.CELL},
    Kind.SIGN: {Op.CHANGE, Op.DIFFERENCE},
    Kind.ONLY: {Op.COUNT},
}


@dataclass(frozen=True)
class Said:
    """What a claim says, in the forms in which facts are compared with it."""

    allowed: np.ndarray  # [cell]: it holds a value of the claim's kind
    cells: np.ndarray  # [cell]: agreement
    chance: float
    figure: Figure | None = None
    lines: np.ndarray | None = None  # those that hold a name or a time


def compare(claim: Claim, passage: Passage, profile: Profile, amounts: np.ndarray) -> Said:
    """The claim against the cells, of which `amounts` are the numbers that it could speak of."""
    if isinstance(claim.value, Quantity):
        return _figure(claim, claim.value, passage, profile, amounts)
    if claim.kind == Kind.SIGN:
        return Said(amounts, np.full(len(amounts), -1.0), 0.5)
    facts = profile.facts
    if claim.kind == Kind.ANSWER:
        allowed = np.isin(np.arange(len(amounts)), claim.cells)
        return Said(allowed, np.where(facts.answer == claim.value, 1.0, -1.0), 0.5)
    time = claim.value if isinstance(claim.value, Time) else None
    if time:
        columns, cells = time_matches(facts, time)
    else:
        name = passage.traits[claim.start] & Trait.CAPITAL and claim.share == 1
        columns, cells = (
            profile.rival_columns(claim.cells, bool(name) and not claim.negated),
            claim.cells,
        )
    allowed, holds = np.isin(facts.column, columns), np.zeros(len(amounts), bool)
    holds[cells] = True
    if claim.negated:  # a list lacks a thing only if none of its entries is that thing
        place = facts.row * facts.lines + facts.column
        holds = ~np.isin(place, place[holds])
    share = (holds[allowed].sum() + 1) / (allowed.sum() + 2)
    return Said(
        allowed,
        np.where(holds, 1.0, -1.0),
        _COINCIDENCE * share,
        lines=lines_of(facts, claim, time),
    )


def _figure(
    claim: Claim, value: Quantity, passage: Passage, profile: Profile, amounts: np.ndarray
) -> Said:
    facts, sentence = profile.facts, passage.sentence[claim.start]
    cues = set(passage.cue[passage.bounds[sentence] : passage.bounds[sentence + 1]].tolist())
    figure = Figure(value, facts.terms, not cues.isdisjoint((Cue.FALL, Cue.LESS, Cue.LOSES)))
    # A cell given in thousands is rounded, and a text may know better.
    slack = facts.step / 2 * profile.scaled * (facts.step > value.step * value.scale)
    agreement = np.where(amounts, figure.agreement(facts.number, facts.terms_of, slack), -1)
    if (ranges := np.flatnonzero(facts.high > facts.number)).size:
        upper = figure.agreement(facts.high[ranges], facts.terms_of[ranges])
        agreement[ranges] = np.maximum(agreement[ranges], upper)
    if (strings := profile.whole[(agreement > 0) & (profile.whole >= 0)]).size:
        inside = np.isin(profile.whole, strings) & amounts
        agreement[inside] = np.maximum(agreement[inside], _SAME_CELL)
    in_header = passage.words[claim.core[0]].stem in profile.header_stems
    return Said(amounts, agreement, chance(value) + _IN_HEADER * in_header, figure)


def possible_ops(claim: Claim, passage: Passage) -> set[Op]:
    """The operations that could give a value of the claim's form."""
    ops, value = set(_OPS[claim.kind]), claim.value
    if claim.kind == Kind.QUANTITY and isinstance(value, Quantity):
        if value.form == "ordinal":
            return {Op.CELL, Op.RANK}
        if value.unit or value.step < 1 or value.number < 0:
            ops -= {Op.COUNT, Op.RANK}
        if value.unit != "%":
            ops -= {Op.GROWTH}
    if (
        claim.kind == Kind.TEXT
        and claim.share < 0.5
        and not passage.traits[claim.start] & Trait.NAME
    ):
        return {Op.CELL} if claim.negated else set()  # a word or two of a cell only point to it
    return {Op.CELL, Op.ANY} & ops if claim.negated else ops


def pair_intervals(claim: Claim, said: Said) -> np.ndarray:
    """[op, reading, 3]: what two cells would have to come to."""
    if said.figure:
        return said.figure.of_pairs()
    if claim.kind == Kind.SIGN and isinstance(claim.value, int):
        return sign_intervals(claim.value)
    return np.zeros((len(OF_PAIR), READINGS, 3))
