"""Runs the queries that some sentences could mean, and compares each result with their claims."""

from collections.abc import Sequence

import numpy as np

from grounding.claims.agreement import Figure
from grounding.claims.axes import Selection
from grounding.claims.comparison import Said
from grounding.claims.proposals import Claim, Kind
from grounding.queries.factbase import FactBase, Terms
from grounding.scenes import OF_MEASURE, OF_SELECTION, Op

MEASURES = 20_000
"""The search's budget: so many lines over selections are tried for one scene, simplest first."""

_LEAST_SHARE = 1e-3  # of rows, as half precision can hold it
_LEAST, _GREATEST, _RANGE, _CHANGE = (
    op - OF_MEASURE.start for op in (Op.LEAST, Op.GREATEST, Op.RANGE, Op.CHANGE)
)
_COUNT, _ANY = (op - OF_SELECTION.start for op in (Op.COUNT, Op.ANY))


class Queries:
    """Every measure over some selections."""

    def __init__(self, facts: FactBase, selections: Sequence[Selection]) -> None:
        self.facts, self.selections = facts, selections
        self.sizes = np.array([len(selection.chosen) for selection in selections], float)
        none = np.zeros((0, len(OF_MEASURE)), int)
        found, budget = [(none * 1.0, none, none[:, :2], none[:, 0], none[:, 0])], MEASURES
        self._of: list[slice] = []  # each selection's measures
        for index, selection in enumerate(selections):
            axis, first = selection.axis, MEASURES - budget
            if len(selection.chosen) > 1 and budget:
                results, members = selection.measure()
                kept = np.flatnonzero(~np.isnan(results[:, 0]))[:budget]
                parts = np.stack([axis.across[kept], np.full(len(kept), index)], 1)
                found.append((results[kept], members[kept], parts, axis.terms[kept], kept))
                budget -= len(kept)
            self._of.append(slice(first, MEASURES - budget))
        # By measure: each result, the member that has it, its line and selection.
        self.results, self.holders, self.measures, self._terms, self._across = map(
            np.concatenate, zip(*found, strict=True)
        )

    def compare(
        self, claim: Claim, said: Said, allowed: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The agreements of [selection, op] and of [measure, op].

        Selections of a table that cannot hold the claim's name or time are struck from `allowed`.
        """
        of_selections = np.full((len(self.selections), len(OF_SELECTION)), -1.0)
        of_measures = np.full(self.results.shape, -1.0)
        if said.lines is not None:
            tables = set(self.facts.table[said.allowed].tolist())
            for index in np.flatnonzero(allowed).tolist():
                axis = self.selections[index].axis
                # A time may be one that no row has. A name is on the axis, or is no row of it.
                by_rows = claim.kind == Kind.TIME and axis.members[0] >= len(self.facts.columns)
                allowed[index] = axis.table in tables if by_rows else said.lines[axis.members].any()
                if allowed[index]:
                    self._rows(index, said.lines, claim.negated, of_selections, of_measures)
        elif claim.kind == Kind.SIGN:
            of_measures[np.sign(self.results[:, _CHANGE]) == claim.value, _CHANGE] = 1
        elif said.figure and self.selections:
            counted = Figure(said.figure.said, [Terms(None, 1, False)], False)
            of_selections[:, _COUNT] = counted.agreement(self.sizes, np.zeros(len(self.sizes), int))
            own = np.flatnonzero(allowed[self.measures[:, 1]])
            of_measures[own] = _measured(said.figure, self.results[own], self._terms[own])
        return of_selections, of_measures

    def _rows(
        self,
        index: int,
        lines: np.ndarray,
        negated: bool,
        of_selections: np.ndarray,
        of_measures: np.ndarray,
    ) -> None:
        """A name or a time against a selection: some row has it, the first, or an extreme."""
        selection, own = self.selections[index], self._of[index]
        has = lines[selection.axis.members[selection.chosen]]
        if not has.any():
            of_selections[index, _ANY] = 1 if negated else -1
            return
        some = -1 if negated else max(has.mean(), _LEAST_SHARE)
        of_selections[index, _ANY:] = (
            some,
            *(1 if it else -1 for it in (has.all(), has[0], has[-1])),
        )
        numbers = selection.axis.numbers[selection.chosen[has]][:, self._across[own]]
        least, greatest = self.results[own, _LEAST], self.results[own, _GREATEST]
        gaps = np.stack([np.fmin.reduce(numbers) - least, greatest - np.fmax.reduce(numbers)], 1)
        apart = np.fmin(gaps / (greatest - least + 1e-9)[:, None], 1)
        of_measures[own, : _GREATEST + 1] = np.where(gaps == 0, 1, -apart)


def _measured(figure: Figure, results: np.ndarray, terms: np.ndarray) -> np.ndarray:
    """[measure, op]: agreement. A range needs both its ends, and a change is given by its size."""
    results[:, _CHANGE] = np.abs(results[:, _CHANGE])
    found = figure.agreement(results, terms[:, None])
    ends = found[:, [_LEAST, _GREATEST]]
    found[:, _RANGE] = np.where(ends.min(1) > 0, ends.max(1), ends.min(1))
    if figure.said.relation == "at_most":  # as a greatest value, `up to 10` says that 10 is reached
        found[:, _GREATEST] = figure.exactly().agreement(results[:, _GREATEST], terms)
    return found
