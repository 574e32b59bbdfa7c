"""The evidence that every kind of claim has."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from grounding.open.claims import TAGS, Claim, Kind
from grounding.open.features import Features
from grounding.open.inputs import Claims
from grounding.open.network import NEVER, ONE_OPERAND, Belief, Pointed
from grounding.queries.candidates import Op, Peers
from grounding.queries.lines import DERIVED, Shape
from grounding.queries.relations import Pair, Relation

Named = dict[str, np.ndarray]

PLACES = ("operands", "rows", "columns")

_OF_A_CELL = Op.CELL, Op.MIN, Op.MAX
_TINY = 1e-7
_HUMBLE = 0.5  # the power that flattens a belief, as if the network were half as sure


class Picked(NamedTuple):
    """A fact: one operand or two, and its `Pair`, its `Relation` or which rank it is."""

    operands: tuple[int, ...]
    op: int = 0
    value: float = 0  # a figure's expected size; a relation's `Outcome`; a name's label


Facts = list[Picked | None]


class Evidence(NamedTuple):
    """On the claims of one kind."""

    claims: list[Claim]
    joint: np.ndarray  # [claim, 3]: P(the claim, and it agrees, differs or is unrelated | context)
    features: Named
    agreeing: Facts
    differing: Facts
    singled: np.ndarray  # [claim]: P(it means the very fact that is shown to agree)
    places: np.ndarray  # [claim, agreeing or differing, first or last operand, PLACES]; or NaN
    column: np.ndarray  # [claim]: the one of the fact base that it is likeliest to be about, or -1


def log(values: np.ndarray) -> np.ndarray:
    """A probability's logarithm, at the size of the other features."""
    return np.log(values + _TINY) / 5


class Weighing:
    """The claims of one kind, and what the network believes of them, on the host."""

    def __init__(
        self,
        features: Features,
        claims: Sequence[Claim],
        inputs: Claims,
        tags: np.ndarray,
        pointed: Pointed,
        belief: Belief,
    ) -> None:
        self.features, self.passage, self.operands = features, features.passage, features.operands
        at, self.belief = belief.claim, Belief(*(part.cpu() for part in belief))
        self.claims = [claims[place] for place in self.belief.claim.tolist()]
        self.inputs, self._tags = inputs.take(self.belief.claim), tags
        self._scores, self._taken, self.heard = (
            part[0].transpose(0, 1)[at].cpu().numpy()
            for part in (pointed.scores[..., 0], pointed.taken, pointed.heard)
        )
        logit = self.belief.logit
        self.prior = (logit.softmax(1) * (logit > NEVER / 2)).numpy()
        self.humble = ((_HUMBLE * logit).softmax(1) * (logit > NEVER / 2)).numpy()
        alone = torch.from_numpy(self._scores).masked_fill(~self.inputs.allowed, NEVER)
        self._meant = alone.softmax(1).numpy()  # [claim, operand]
        own = self.operands
        ends = (own.above[:, Peers.ROWS] == 0) | (own.below[:, Peers.ROWS] == 0)
        self._extreme = np.isin(own.op, (Op.MIN, Op.MAX)) | ends & (own.op == Op.CELL)
        self._row = np.where(own.holder >= 0, own.holder, own.row)
        self.null, self.chance = self.belief.null.sigmoid().numpy(), self.inputs.chance.numpy()

    def evidence(
        self, agreeing: np.ndarray, differing: np.ndarray, facts: Sequence[Facts], own: Named
    ) -> Evidence:
        """`agreeing` and `differing` are [claim, fact]: their shares of P(fact | context)."""
        support, doubt, related = agreeing.sum(1), differing.sum(1), 1 - self.null
        unrelated = self.null + related * own.get("unsettled", 0)
        joint = np.stack(
            [related * support, related * doubt * self.chance, unrelated * self.chance], 1
        )
        printed = any(terms.printed for terms in self.features.comparer.terms)
        cells = np.log(min(len(self.passage.facts.entries), 500)) / 3 - 1
        named = dict(
            zip(
                self.features.claim_features(self.claims[:1]),
                self.inputs.features.float().numpy().T,
                strict=True,
            )
        )
        named |= {
            "unrelated": self.belief.null.clamp(-12, 12).numpy() / 3,
            "chance": log(self.chance),
            "support": support,
            "log support": log(support),
            "best support": log(agreeing.max(1)),
            "support over chance": log(support / self.chance),
            "doubt": doubt,
            "best doubt": differing.max(1),
            "log best doubt": log(differing.max(1)),
            "entropy": -5 / 3 * (self.prior * log(self.prior)).sum(1),
            "best logit": self.belief.logit.amax(1).clamp(-20, 40).numpy() / 10,
            "printed": np.full(len(support), printed),
            "cells": np.full(len(support), cells),
            "wants an extreme": self._meant @ self._extreme,
            **self._wording(),
        }
        places = []
        for side, picked in zip(("agreeing", "differing"), facts, strict=True):
            there = np.array([fact is not None for fact in picked])
            ends = np.array([(f.operands[0], f.operands[-1]) if f else (0, 0) for f in picked])
            named[f"{side}: found"] = there
            named |= {f"{side}: {name}": one * there for name, one in self._of_facts(ends).items()}
            places.append(np.where(there[:, None, None], self._places(ends), np.nan))
        for side in ("row", "column"):
            heard = (named[f"{own}: {side} heard"] for own in ("differing", "agreeing"))
            named[f"another {side} is heard more"] = 2 * np.subtract(*heard).clip(0)
        singled = related * agreeing.max(1) / (joint.sum(1) + 1e-30)
        shown = map(self._column, *facts)
        parts = singled, np.stack(places, 1), np.array(list(shown))
        return Evidence(self.claims, joint, named | own, facts[0], facts[1], *parts)

    def _column(self, agreeing: Picked | None, differing: Picked | None) -> int:
        lines, own = self.passage.candidates.lines, self.operands
        for fact in agreeing, differing:
            if fact and not fact.operands[1:] and own.op[fact.operands[0]] in _OF_A_CELL:
                line = lines[own.column[fact.operands[0]]]
                if line.shape == Shape.COLUMN:
                    return line.members[0]
        return -1

    def _wording(self) -> Named:
        """How a claim's words lie among those around them."""
        passage, index = self.passage, self.passage.source.index
        plain = np.pad(passage.meaningful & ~passage.text.in_value[passage.shown], 1)
        spans = [passage.at(claim.tokens) for claim in self.claims]
        headers = (bool(c.mention and index.is_header(c.mention)) for c in self.claims)
        return {
            "spelt in the data": np.array(list(map(passage.is_spelt, self.claims))),
            "a header": np.array(list(headers)),
            "after a word": plain[[span.start for span in spans]],
            "before a word": plain[[span.stop + 1 for span in spans]],
        }

    def _places(self, ends: np.ndarray) -> np.ndarray:
        """[claim, 2, PLACES]. An extreme is one with the cell that has it."""
        own = self.operands.take(ends)
        cell = np.isin(own.op, _OF_A_CELL) & (own.cell >= 0)
        return np.stack([np.where(cell, -1 - own.cell, ends), self._row[ends], own.column], 2)

    def _of_facts(self, ends: np.ndarray) -> Named:
        """What kind of fact each is, and how plainly the words point to it."""
        at, (first, last) = np.arange(len(ends)), ends.T
        own, single = self.operands, first == last
        row, column = 2 * np.minimum(self.heard[at, first], self.heard[at, last]).T
        (a, b), lines = np.nan_to_num(own.value[ends]).T, self.passage.candidates.lines
        shapes = np.array([line.shape for line in lines])
        facts, cell = self.passage.facts, own.cell[first]
        tabled = np.array([facts.is_table(table) for table in facts.table[cell]])
        sides = {"row": self._row, "column": own.column, "operation": own.op}
        return {
            **{
                f"its {name} is meant": log((self._meant * (side == side[first, None])).sum(1))
                for name, side in sides.items()
            },
            "in the record": ~tabled & (cell >= 0),
            "at an end": self._extreme[first],
            "a cell": single & (own.op[first] == Op.CELL) & (cell >= 0),
            "a count": single & (own.op[first] >= Op.COUNT),
            "an extreme": np.isin(own.op[first], (Op.MIN, Op.MAX)),
            "of all rows": shapes[own.row[first]] == Shape.WHOLE,
            "derived": np.isin(shapes[own.column[first]], DERIVED),
            "negative": (a < 0) & (b < 0),
            "on one line": (own.row[first] == own.row[last])
            | (own.column[first] == own.column[last]),
            "apart": abs(a - b) / (abs(a) + abs(b) + _TINY),
            "words": np.isnan(own.value[first]),
            "a pair": ~single,
            "row heard": row,
            "column heard": column,
            "taken": 2 * np.maximum(self._taken[at, first], self._taken[at, last]),
            "score": single * self._scores[at, first].clip(-20, 40) / 10,
        }

    def likeliest(self, mass: np.ndarray) -> Facts:
        """Each figure's or relation's fact with the most `mass`."""
        kind, sides, found = self.claims[0].kind, self.belief.sides.tolist(), Facts()
        each, width = ONE_OPERAND[kind], len(sides[0][0])
        for claim, fact in enumerate(mass.argmax(1).tolist()):
            operands: tuple[int, ...] = (fact // each,)
            op, pair = fact % each, fact - each * len(self.operands.op)
            if pair >= 0:
                op, a, b = np.unravel_index(pair, (len(Pair), width, width))
                operands = sides[claim][0][a], sides[claim][1][b]
                op = Relation.COMPARISON if kind == Kind.RELATION else op
            picked = Picked(operands, int(op), float(self.belief.value[claim, fact]))
            found.append(picked if mass[claim, fact] > 0 else None)
        return found

    def tagged(self) -> Named:
        """How sure the network is that these words make a claim."""
        tag = TAGS.index(self.claims[0].kind)
        tags = [self._tags[self.passage.at(claim.tokens), tag] for claim in self.claims]
        return {
            "tagged": np.array([own.max() for own in tags]),
            "all tagged": np.array([own.mean() for own in tags]),
        }
