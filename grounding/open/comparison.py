"""Compares each claim with every operand that it could state."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from grounding.open.claims import NAMING, Claim, Kind, overlap
from grounding.open.matching import Matching, Named, half, stacked
from grounding.open.passage import Passage, tight
from grounding.open.rivals import Rivals
from grounding.queries.candidates import Op
from grounding.queries.factbase import Terms
from grounding.queries.lines import Shape
from grounding.values import Quantity, bears_out
from grounding.values.agreement import FINER, Said, routes
from grounding.values.units import conversion, dimension

_DECADES = 4.0  # figures about other things spread over a few orders of size
_PLAINLY, _LOOSELY = 0.5, 0.05  # the agreement of a reading that `values.agree` allows
_PRECISE = 0.002  # the chance under which a figure is recognised in any scale
_SCALES = (1, 100, 0.01), (1e3, 1e-3, 1e6, 1e-6, 1e9, 1 / 60, 60)
_NOT_PHYSICAL = ("money", "share", "duration")
_NO_TERMS = Terms(None, 1, False)


def chance(said: Quantity) -> float:
    """P(a figure about something else is this one): the fewer its digits, the likelier."""
    (low, high), step = tight(said), said.step * said.scale
    return min(max(max(high - low, step) / max(abs(said.value), step) / _DECADES, 1e-5), 0.25)


class Comparer:
    """Knows the terms of a passage's operands."""

    def __init__(self, passage: Passage, matching: Matching, amount: np.ndarray) -> None:
        self.passage, self.matching, self.amount = passage, matching, amount
        self.facts, self.operands, lines = (
            passage.facts,
            passage.candidates.operands,
            passage.source.lines,
        )
        own, listed = self.operands, passage.candidates.lines
        counted = (own.cell >= 0) & (own.op < Op.COUNT) & ~np.isnan(own.value)
        terms = np.where(counted, lines.terms_of[own.cell], -1)
        for at, line in enumerate(listed):  # a gap is in the terms of its columns
            if line.shape == Shape.DIFFERENCE:
                terms[own.column == at] = lines.terms_of[
                    self.facts.columns[line.members[0]].cells[0]
                ]
        used, self.terms_of = np.unique(terms, return_inverse=True)
        self.terms = [lines.terms[at] if at >= 0 else _NO_TERMS for at in used.tolist()]
        examples = own.cell[np.unique(self.terms_of, return_index=True)[1]].tolist()
        written = (lines.reader.cell(self.facts.entries[cell].raw) for cell in examples)
        self._guessed = [getattr(value, "unit", None) is None for value in written]  # from a header
        self._single = (own.op == Op.CELL) & (own.cell >= 0)
        self.rivals = Rivals(matching)
        self._quoting = [
            (at, label.tokens)
            for at, line in enumerate(listed)
            for label in (*line.labels, *line.others)
            if label.tokens
        ]

    def route(self, said: Quantity) -> np.ndarray:
        """[terms, 2]: the factor and the offset that take the figure to each, or NaN."""
        found = []
        for terms, guessed in zip(self.terms, self._guessed, strict=True):
            # `price_m` may be in millions, and a price a tonne may stand under `t`.
            theirs, ours = dimension(terms.unit), dimension(said.unit)
            misread = guessed and ours in _NOT_PHYSICAL and theirs not in ("money", ours)
            found.append(
                next(iter(routes(Said.of(said), terms.unit)), (1, 0) if misread else (np.nan, 0))[
                    :2
                ]
            )
        return np.array(found, float)

    def unit_features(self, said: Quantity) -> Named:
        """[terms]: how a figure's unit stands to each."""
        own = np.array([dimension(terms.unit) or "" for terms in self.terms])
        theirs = dimension(said.unit) or ""
        measured = (own == theirs) & (theirs not in ("", "money", "share"))
        declared = np.array([terms.declared for terms in self.terms]) & (theirs != "share")
        return {
            "both measured": measured | declared,  # no scale is open
            "same unit": np.array([terms.unit == said.unit for terms in self.terms]) & (own != ""),
            "same dimension": (own == theirs) & (own != ""),
            "other dimension": (own != theirs) & (own != "") & (theirs != ""),
            "neither has one": (own == "") & (theirs == ""),
            "only the figure has one": (own == "") & (theirs != ""),
            "a share of a bare number": (own == "") & (theirs == "share"),
            "only the cell has one": (own != "") & (theirs == ""),
            "cell is scaled": np.array([terms.scale != 1 for terms in self.terms]),
        }

    def stated(self) -> np.ndarray:
        """[operand, figure]: how surely the figure, by its value alone, states the operand."""
        own, figures = self.operands, self.passage.figures
        found = np.zeros((len(own.op), len(figures)), np.float32)
        for at, figure in enumerate(figures):
            factor, offset = self.route(figure.said)[self.terms_of].T
            (low, high), rarity = tight(figure.said), chance(figure.said)
            scales = np.array(_SCALES[0] + _SCALES[1] * (rarity < _PRECISE))[:, None]
            size = abs((own.value - offset) / factor) * scales
            found[:, at] = ((size >= low) & (size <= high)).any(0) * min(-np.log(rarity) / 6, 1)
        return found * (self.amount & ~np.isin(own.op, [Op.MIN, Op.MAX, Op.MEDIAN]))[:, None]

    def may_be_cents(self, said: Quantity) -> np.ndarray:
        """[operand]: whether the data may count the figure's money in cents, and not say so."""
        unscaled = np.array([t.scale == 1 and not (t.printed or t.declared) for t in self.terms])
        money = dimension(said.unit) == "money"
        return money & unscaled[self.terms_of] & (self.operands.value % 1 == 0)

    def tensors(self, claims: Sequence[Claim]) -> dict[str, Tensor]:
        """The fields of `inputs.Claims` that depend on what the claims say."""
        size = len(claims), len(self.operands.op)
        fit, kin, allowed = np.zeros(size, np.float32), np.zeros(size, bool), np.ones(size, bool)
        chances, interval = np.full(len(claims), 0.5), np.zeros((len(claims), 2))
        route = np.zeros((len(claims), len(self.terms), 2))
        units = [stacked(self.unit_features(Quantity(0))) * 0] * len(claims)
        rival = np.zeros((len(claims), len(self.matching.labels)), bool)
        for at, claim in enumerate(claims):
            if claim.kind == Kind.FIGURE:
                said = claim.said
                chances[at], interval[at], route[at] = chance(said), tight(said), self.route(said)
                fit[at], units[at] = self._of_figure(claim), stacked(self.unit_features(said))
                if said.unit and (days := conversion(said.unit, "day")):
                    allowed[at] = ~(2 * self._pace < days[0])  # hourly rows are not so many days
            elif claim.kind in NAMING:
                fit[at], _, by_label = self.rivals.deciding(claim)
                kin[at], rival[at] = by_label[self.matching.of_operand] != 0, by_label[1:] != 0
                allowed[at] = fit[at] != 0
                chances[at] = ((fit[at] > 0).sum() + 0.5) / (allowed[at].sum() + 2)
            elif claim.kind == Kind.STATE:
                allowed[at] = self._single | (self.operands.op == Op.BLANK)
                allowed[at] &= self._headed(claim)
                if claim.mention:
                    kin[at] = self.rivals.by_label(claim)[self.matching.of_operand] != 0
            for line, tokens in self._quoting if claim.kind <= Kind.NAME else ():
                if overlap(tokens, claim.tokens):  # a claim cannot select its own proof
                    allowed[at] &= (self.operands.row != line) & (self.operands.column != line)
        negative = [claim.kind == Kind.FIGURE and claim.said.value < 0 for claim in claims]
        return {
            "chance": torch.from_numpy(chances).float(),
            "interval": torch.from_numpy(interval),
            "negative": torch.tensor(negative),
            "beside": torch.tensor([self._beside(claim) for claim in claims], dtype=torch.double),
            "route": torch.from_numpy(route),
            "units": torch.stack(units),
            "fit": half(fit),
            "kin": torch.from_numpy(kin),
            "allowed": torch.from_numpy(allowed),
            "rival": torch.from_numpy(rival),
        }

    @cached_property
    def _pace(self) -> np.ndarray:
        """[operand]: the mean number of days between the rows that it counts; or infinity."""
        own, facts, listed = self.operands, self.facts, self.passage.candidates.lines
        found, when = np.full(len(own.op), np.inf), np.full(facts.lines, np.nan)
        for clock in filter(None, map(facts.clock, range(len(facts.tables)))):
            cells = facts.columns[clock].cells
            when[facts.row[cells]] = self.passage.source.lines.amount[cells]
        for at in np.flatnonzero(own.op == Op.COUNT):
            if len(times := when[listed[own.row[at]].members]) > 1:
                found[at] = np.ptp(times) / (len(times) - 1)
        return found

    def _headed(self, claim: Claim) -> np.ndarray | bool:
        """[operand]: whether words may mean it. If they are a header, only what stands under it."""
        index, lines = self.passage.source.index, self.passage.candidates.lines
        same = [one for one in self.passage.mentions if one.tokens == claim.tokens]
        if not same or not index.is_header(same[0]) or same[0].shares.keys() & self.facts.texts:
            return True
        firsts = np.array([line.members[0] if len(line.members) else -1 for line in lines])
        return np.isin(firsts, index.lines(same[0]))[self.operands.column]

    def _beside(self, claim: Claim) -> list[tuple[float, ...]]:
        sentence = self.passage.text.sentence
        near = [
            f for f in self.passage.figures if sentence[f.tokens[0]] == sentence[claim.tokens[0]]
        ]
        before = [figure.said for figure in near if figure.tokens.stop <= claim.tokens.start][-1:]
        after = [figure.said for figure in near if figure.tokens.start >= claim.tokens.stop][:1]
        return [
            (*tight(own[0]), min(-np.log(chance(own[0])) / 4, 1)) if own else (0, 0, 0)
            for own in (before, after)
        ]

    def _of_figure(self, claim: Claim) -> np.ndarray:
        """[operand]: the agreement that holds whatever the context says of scale and sign."""
        said, within = claim.said, claim.stated and claim.stated.within
        fit = self._bears_out(said) * (_PLAINLY if said.is_point else _LOOSELY)
        if (cents := self.may_be_cents(said)).any():
            cents &= self._bears_out(replace(said, scale=said.scale * 100))
            fit = np.maximum(fit, _LOOSELY * cents)
        if not said.is_point and chance(exact := replace(said, relation="exact")) < _PRECISE:
            fit = np.maximum(fit, _PLAINLY * self._bears_out(exact))  # `over 387 reviews`
        if said.unit == "%":  # a share of 1, under a header that says percent
            shares = self._bears_out(replace(said, scale=said.scale / 100)) & (
                abs(self.operands.value) <= 1
            )
            fit = np.maximum(fit, _PLAINLY * (shares & np.array(self._guessed)[self.terms_of]))
        if said.relation == "exact":
            fit = np.maximum(fit, _LOOSELY * self._cut_off(said))
        if isinstance(within, Quantity):
            fit = np.maximum(fit, _LOOSELY * self._bears_out(within))
        for part in self.passage.figures:  # the 5 of `4 out of 5`, where the data has the share
            if part.said.out_of == said.value and 0 <= claim.tokens.start - part.tokens.stop <= 3:
                share = self._bears_out(part.said) & ~self._bears_out(
                    replace(part.said, out_of=None)
                )
                fit = np.maximum(fit, _PLAINLY * share)
        low, high = self.operands.value, self.facts.high[self.operands.cell]
        ranged = self._single & (high > low) & self.amount  # a cell that is a range has two ends
        if (around := ranged & (fit > 0)).any():  # they do not contradict what lies between
            pointers = np.array([self.facts.entries[cell].pointer for cell in self.operands.cell])
            fit = np.maximum(fit, _PLAINLY * (self._single & np.isin(pointers, pointers[around])))
        ends = tight(said)
        return np.maximum(fit, _PLAINLY * (ranged & (high >= ends[0]) & (high <= ends[1])))

    def _cut_off(self, said: Quantity) -> np.ndarray:
        """[operand]: whether the figure is its first digits, as 76.93 is of 76.938."""
        factor, offset = self.route(said)[self.terms_of].T
        beyond = ((self.operands.value - offset) / factor - said.value) * np.sign(said.value)
        step = said.step * said.scale
        return (
            self.amount & (beyond > 0) & (beyond < 0.999 * step) & (step < FINER * abs(said.value))
        )

    def _bears_out(self, said: Quantity) -> np.ndarray:
        own, facts = self.operands, self.facts
        plain = self._single & (facts.number[own.cell] == own.value)
        low, high = own.value, np.where(plain, facts.high[own.cell], own.value)
        step, found = facts.step[own.cell] * plain, np.zeros(len(own.op), bool)
        units = np.array([terms.unit or "" for terms in self.terms])
        for unit in set(units.tolist()):
            alike = (units == unit)[self.terms_of] & self.amount
            found[alike] = bears_out(said, unit or None, low[alike], high[alike], step[alike])
        return found
