"""Whether the names, times and figures of a sentence stand in one row of the data.

This asks the cells and not the network, so it holds where the network is out of its depth.
"""

from collections.abc import Sequence

import numpy as np

from grounding.open.claims import Claim, Kind
from grounding.open.evidence.base import Named
from grounding.open.passage import Passage

_LISTED = 3  # the most tokens between two names of a list


def company(passage: Passage, claims: Sequence[Claim], meant: np.ndarray) -> Named:
    """`meant` is [claim]: the column that each is likeliest to be about, or -1."""
    facts, text = passage.facts, passage.text
    held = [_held(passage, claim, column) for claim, column in zip(claims, meant, strict=True)]
    column = np.array([own for own, _ in held])
    table = np.array([facts.columns[own].table for own in column])
    rows, place = np.unique(np.concatenate([own for _, own in held]), return_inverse=True)
    has = np.zeros((len(claims), len(rows)), np.float32)  # [claim, row]
    has[np.repeat(np.arange(len(held)), [len(own) for _, own in held]), place] = 1
    size, count = np.array([len(facts.tables[own].rows) for own in table]), has.sum(1)
    start, stop = np.array([(claim.tokens.start, claim.tokens.stop) for claim in claims]).T
    gap = np.maximum(start[:, None] - stop, start - stop[:, None])
    figure = np.array([claim.kind == Kind.FIGURE for claim in claims])

    # Each of these is [claim, other claim].
    placed = (column >= 0) & (size > 1)
    beside = (gap >= 0) & _same(table) & placed[:, None] & placed & (count > 0)
    rivals, together = _same(column), _same(text.sentence[start])
    crossing, meets = beside & ~rivals, has @ has.T > 0
    surprise = np.log(size / np.maximum(count[:, None] * count, 1)).clip(0, 5) / 2
    near = crossing & together
    met = (near & meets) @ rivals  # it meets some claim of the other's column
    fits = near @ ((rivals & together) @ has == 0).astype(np.float32) == 0  # [claim, row]
    named: Named = {
        "a row has it and the rest": (fits * has).any(1),
        "rows that have the rest": np.log1p(np.where(near.any(1), fits.sum(1), size)) / 2,
        "rows that have it": np.log1p(count) / 2,
        "share of rows that have it": count / size.clip(1),
        "rivals beside": np.log1p((beside & rivals & together).sum(1)),
        "listed with a rival": (beside & rivals & together & (gap <= _LISTED)).any(1),
    }
    for name, chosen in ("figures", figure), ("names", ~figure):
        own = near & chosen
        named[f"{name}: meets"] = (own * meets * surprise).max(1)
        named[f"{name}: misses"] = (own & ~met).any(1)
        named[f"{name}: misses one that is free"] = (own & ~met & ~met.T).any(1)
        named[f"{name}: misses in its clause"] = (own & ~met & _same(text.clause[start])).any(1)
        earlier = start[:, None] > start
        for side, among in ("before", crossing & chosen & earlier), ("after", own & ~earlier):
            nearest = np.arange(len(claims)), np.where(among, gap, np.inf).argmin(1)
            sign = among.any(1) * (2 * meets[nearest] - 1)
            named[f"{name}: meets the one {side}"] = sign * together[nearest]
            named[f"{name}: meets the one close {side}"] = sign / (1 + gap[nearest].clip(0) / 6)
    return named


def _same(values: np.ndarray) -> np.ndarray:
    return values[:, None] == values


def _held(passage: Passage, claim: Claim, meant: int) -> tuple[int, np.ndarray]:
    """The column that has what a claim says, and its rows that have it."""
    facts, found = passage.facts, {}
    if claim.kind == Kind.TIME:
        found = {own: rows for own, rows in passage.lines_at(claim.time) if own >= 0}
    elif claim.mention:
        cells = [cell for text in claim.mention.texts for cell in facts.texts.get(text, ())]
        columns, rows = facts.column[cells], facts.row[cells]
        found = {own: rows[columns == own] for own in np.unique(columns).tolist()}
    elif claim.kind == Kind.FIGURE and meant >= 0:
        near = passage.near_in_value(claim)
        return meant, facts.row[near[facts.column[near] == meant]]
    column = max(found, key=lambda own: (own == meant, len(found[own])), default=-1)
    return column, found.get(column, facts.row[:0])
