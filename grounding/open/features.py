"""Describes a passage's lines, operands and claims to the network. Every feature has a name."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import torch

from grounding.encoded import Trait
from grounding.open.claims import Claim, Kind
from grounding.open.comparison import Comparer
from grounding.open.context import pieces
from grounding.open.inputs import Claims, Inputs, Labels, Lines, Operands
from grounding.open.matching import Matching, Named, half, stacked
from grounding.open.passage import Passage
from grounding.queries.candidates import Op, Peers
from grounding.queries.lines import DERIVED, Line, Shape, Test
from grounding.queries.relations import Outcome, Relation, is_amount, outcomes
from grounding.values import Quantity
from grounding.values.units import dimension

_SIZES = (0, 1, 10, 100, 1e3, 1e5, np.inf)
_RELATIONS = {"about": ["about"], "above": ["over", "at_least"], "below": ["under", "at_most"]}
_PLACES = 100
_NO_FIGURE = Quantity(0)


class Features:
    """One passage as the network's `Inputs`, for whichever claims are made in it."""

    def __init__(self, passage: Passage) -> None:
        self.passage, self.facts, self.candidates = passage, passage.facts, passage.candidates
        self.matching, self.operands = Matching(passage), passage.candidates.operands
        self.outcomes, self.amount = outcomes(self.candidates), is_amount(self.candidates)
        self.comparer = Comparer(passage, self.matching, self.amount)
        self._tables = [table.rows.start for table in self.facts.tables]
        self.words, self.pieces = self.matching.word_tensors(), pieces(self.matching)

    def inputs(self, claims: Sequence[Claim]) -> Inputs:
        """Everything, with these claims."""
        spans = [(at.start, at.stop) for at in (self.passage.at(c.tokens) for c in claims)]
        own = Claims(
            real=torch.ones(len(claims), dtype=torch.bool),
            kind=torch.tensor([claim.kind for claim in claims]),
            span=torch.tensor(spans),
            features=stacked(self.claim_features(claims)),
            **self.comparer.tensors(claims),
        )
        return Inputs(self.words, self.pieces, *self._facts, own)

    def names(self, claims: Sequence[Claim]) -> dict[str, list[str]]:
        """The names of the features, which are saved with the weights."""
        return {
            "word": list(self.matching.word_features()),
            "label": list(self.matching.label_features()),
            "line": list(self.line_features()),
            "operand": list(self.operand_features()),
            "telling": list(self.telling_features()),
            "claim": list(self.claim_features(claims)),
            "unit": list(self.comparer.unit_features(_NO_FIGURE)),
        }

    @cached_property
    def _facts(self) -> tuple[Labels, Lines, Operands]:
        own, stated = self.operands, self.comparer.stated()
        single = stated * (own.op == Op.CELL)[:, None]
        by_line = np.zeros((len(self.candidates.lines), stated.shape[1]), np.float32)
        for side in (own.row, own.column):
            np.add.at(by_line, side, (stated + single) / (stated + single > 0).sum(0).clip(1) / 2)
        lines = Lines(
            labels=self.matching.of_line,
            others=self.matching.others,
            features=stacked(self.line_features()),
            order=half(self._order),
            within=torch.from_numpy(self._within()),
            stated=half(by_line),
        )
        peers = np.where(own.above[:, Peers.ROWS] >= 0, Peers.ROWS, Peers.COLUMNS)[:, None]
        rank = [np.take_along_axis(side, peers, 1) + 1 for side in (own.above, own.below)]
        figures = [self.passage.place[figure.tokens[0]] for figure in self.passage.figures]
        operands = Operands(
            real=torch.ones(len(own.op), dtype=torch.bool),
            op=torch.from_numpy(own.op).int(),
            row=torch.from_numpy(own.row).int(),
            column=torch.from_numpy(own.column).int(),
            label=torch.from_numpy(self.matching.of_operand),
            value=torch.from_numpy(own.value),
            terms=torch.from_numpy(self.comparer.terms_of).int(),
            amount=torch.from_numpy(self.amount),
            rank=torch.from_numpy(np.concatenate(rank, 1)).int(),
            outcome=torch.from_numpy(self.outcomes),
            features=stacked(self.operand_features()),
            telling=stacked(self.telling_features()),
            stated=half(stated),
            figures=torch.tensor(figures, dtype=torch.int32),
        )
        return self.matching.label_tensors(), lines, operands

    @cached_property
    def _order(self) -> np.ndarray:
        """[line]: where its members lie on their axis, from 1 to 2, if that means anything."""
        found = np.zeros(len(self.candidates.lines))
        for at, line in enumerate(self.candidates.lines):
            if len(line.members) and line.shape not in (Shape.TABLE, *DERIVED):
                found[at] = self._place(line.members[0], line.members[-1])
        return found

    def _place(self, first: int, last: int | None = None) -> float:
        facts = self.facts
        down = first >= len(facts.columns)
        table = bisect_right(self._tables, first) - 1 if down else facts.columns[first].table
        axis = self.candidates.data.axis(table, bool(down))
        if not (axis.is_ordered or not down and facts.columns[first].time):
            return 0
        middle = (facts.order[first] + facts.order[first if last is None else last]) / 2
        return 1 + middle / max(len(axis.span) - 1, 1)

    def _within(self) -> np.ndarray:
        lines = self.candidates.lines
        ends = np.array(
            [line.members[[0, -1]] if len(line.members) else [-1, -1] for line in lines]
        )
        sizes, found = (
            np.array([len(line.members) for line in lines]),
            np.zeros((len(lines),) * 2, bool),
        )
        inside = np.zeros(self.facts.lines + 1, bool)
        for at in np.flatnonzero(sizes > 1).tolist():
            inside[lines[at].members] = True
            found[:, at] = inside[ends].all(1) & (sizes < sizes[at])
            inside[lines[at].members] = False
        return found

    def line_features(self) -> Named:
        """How a line is made, and where it lies."""
        lines, order, data = self.candidates.lines, self._order, self.candidates.data
        shape = np.array([line.shape for line in lines])
        first = np.array([line.members[0] if len(line.members) else -1 for line in lines])
        rows = [data.axis(at, True) for at in {*self.facts.table[self.operands.cell].tolist()}]
        member = np.logical_or.reduce([axis.is_member[first] for axis in rows])
        tests, onward = [line.test for line in lines], np.array([*map(self._onward, lines)])
        return {
            **{own.name.lower(): shape == own for own in Shape},
            "of columns": (first >= 0) & (first < len(self.facts.columns)),
            "a total": (shape == Shape.ROW) & ~member,
            "ordered": order > 0,
            "order": (order - 1.5) * (order > 0) * 2,
            "first": order == 1,
            "last": order == 2,
            "labels": np.log1p([len(line.labels) for line in lines]) / 2,
            "no others": np.array([not line.others for line in lines]),
            "against a line": np.array([bool(test and test.other >= 0) for test in tests]),
            "against a cell": np.array([bool(test and test.cell >= 0) for test in tests]),
            "against zero": np.array(
                [bool(own and own == Test(own.line, own.sign)) for own in tests]
            ),
            "rising": onward > 0,
            "falling": onward < 0,
        }

    def _onward(self, line: Line) -> int:
        """1 if it holds a later line above an earlier one, or subtracts that; -1 if reversed."""
        if line.test and line.test.other >= 0 and line.shape != Shape.EQUAL:
            pair = [line.test.line, line.test.other][:: 1 if line.shape == Shape.ABOVE else -1]
        elif line.shape == Shape.DIFFERENCE:
            pair = line.members.tolist()
        else:
            return 0
        first, second = map(self._place, pair)
        return int(np.sign(first - second)) if first and second else 0

    def operand_features(self) -> Named:
        """What an operand is, short of what would tell whether a relation holds."""
        own, facts, lines = self.operands, self.facts, self.passage.source.lines
        cell = (own.op == Op.CELL) & (own.cell >= 0)
        column, size = facts.column[own.cell], np.nan_to_num(abs(own.value))
        columns = {at: facts.columns[at] for at in set(column.tolist())}
        terms, of = self.comparer.terms, self.comparer.terms_of
        measure = np.array([dimension(one.unit) or "" for one in terms])[of]
        timed = ~np.isnan(own.value) & ~self.amount
        places = [at for at, one in columns.items() if _are_places(facts.number, one.cells)]
        below, above = (
            np.bincount(own.column, (own.op == Op.CELL) & side)[own.column]
            for side in (own.value < 0, own.value > 0)
        )
        return {
            **{op.name.lower(): own.op == op for op in Op},
            "words": cell & np.isnan(own.value) & (facts.answer[own.cell] == 0),
            "answer": cell & (facts.answer[own.cell] != 0),
            "time": timed | cell & lines.is_time[own.cell],
            "whole number": self.amount & (size % 1 == 0),
            **{
                f"from {low:g}": self.amount & (size >= low) & (size < high)
                for low, high in zip(_SIZES, _SIZES[1:], strict=False)
            },
            **{name: measure == name for name in ("share", "money", "duration")},
            "has a unit": measure != "",
            "scaled": np.array([one.scale != 1 for one in terms])[of],
            "printed": np.array([one.printed for one in terms])[of],
            "inside a string": cell & np.array([columns[at].beside is not None for at in column]),
            "identifier": cell & np.array([columns[at].identifies for at in column]),
            "names its row": cell & np.isin(column, list(lines.names)),
            "in the record": cell
            & np.array([not facts.is_table(columns[at].table) for at in column]),
            "among losses": (below > 1) & (above == 0),
            "among places": (own.cell >= 0) & np.isin(column, places),
            "has peers": own.above[:, Peers.ROWS] >= 0,
        }

    def telling_features(self) -> Named:
        """What a writer would single an operand out for."""
        ends = (Outcome.HIGHEST, Outcome.LOWEST, Outcome.SECOND)
        pairs = [(Relation(peers), outcome) for peers in Peers for outcome in ends]
        pairs += [(Relation.SIGN, Outcome.LESS), (Relation.SIGN, Outcome.EQUAL)]
        pairs += [(Relation.PORTION, own) for own in (Outcome.NONE, Outcome.ONE, Outcome.ALL)]
        return {f"{a.name} {b.name}".lower(): self.outcomes[:, a] == b for a, b in pairs}

    def claim_features(self, claims: Sequence[Claim]) -> Named:
        """A claim's form, and never its value."""
        text = self.passage.text
        figure = np.array([claim.kind == Kind.FIGURE for claim in claims])
        said = [claim.said if claim.kind == Kind.FIGURE else _NO_FIGURE for claim in claims]
        times = [claim.time.parts if claim.kind == Kind.TIME else () for claim in claims]
        traits = np.array([np.bitwise_or.reduce(text.traits[claim.tokens]) for claim in claims])
        holders = np.array([len(claim.mention.texts) if claim.mention else 0 for claim in claims])
        measure = np.array([dimension(one.unit) or "" for one in said])
        return {
            **{
                kind.name.lower(): np.array([claim.kind == kind for claim in claims])
                for kind in Kind
            },
            **{form: np.array([one.form == form for one in said]) for form in ("word", "ordinal")},
            **{k: np.array([one.relation in own for one in said]) for k, own in _RELATIONS.items()},
            **{name: measure == name for name in ("share", "money", "duration")},
            "points": np.array([one.unit == "pp" for one in said]),
            "has a unit": measure != "",
            "decimals": np.array([one.step < 1 for one in said]),
            "scaled": np.array([one.scale != 1 for one in said]),
            "may be a year": np.array([one.may_be_year for one in said]),
            "digits": figure & np.array([one.form == "digits" for one in said]),
            "ends a range": np.array([bool(c.stated and c.stated.within) for c in claims]),
            **{
                f"has {part}": np.array([part in own for own in times])
                for part in ("year", "month", "day", "weekday", "hour")
            },
            "capital": traits & Trait.CAPITAL != 0,
            "negated": traits & (Trait.NEGATED | Trait.NEGATION) != 0,
            "code": np.array([claim.code for claim in claims]),
            "share of a string": np.array([c.mention.share if c.mention else 0 for c in claims]),
            "strings": np.log1p(holders) / 2,
            "tokens": np.log([len(claim.tokens) for claim in claims]) / 2,
        }


def _are_places(numbers: np.ndarray, cells: range) -> bool:
    """Whether some cells may be ranks, of which the smallest is the highest."""
    numbers = numbers[cells.start : cells.stop]
    if not 2 < len(numbers) <= _PLACES or not (numbers % 1 == 0).all():
        return False
    distinct = len({*numbers}) == len(numbers)
    return distinct and 0 < numbers.min() < 3 and numbers.max() < 4 * len(numbers)
