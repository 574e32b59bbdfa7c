"""What may be said of one operand or two, beyond their values."""

from enum import IntEnum, auto
from typing import Any

import numpy as np

from grounding.queries.candidates import Candidates, Op, Peers
from grounding.queries.lines import Shape


class Pair(IntEnum):
    """What two operands come to."""

    DIFFERENCE = 0
    RATIO = auto()
    GROWTH = auto()
    PLUS = auto()
    TIMES = auto()
    SHARE = auto()  # the first's, of both


def of_pair(a: Any, b: Any) -> tuple[Any, ...]:
    """The result of each `Pair`, for arrays or tensors."""
    return a - b, a / b, (a - b) / abs(b), a + b, a * b, a / (a + b)


class Relation(IntEnum):
    """A question that words answer. The three ranks are in the order of `Peers`."""

    RANK_IN_ROWS = 0
    RANK_IN_KIN = auto()
    RANK_IN_COLUMNS = auto()
    SIGN = auto()
    PORTION = auto()  # that a count is of those it is counted among
    COMPARISON = auto()  # of two operands


class Outcome(IntEnum):
    """A relation's answer."""

    LESS = 1
    EQUAL = auto()
    GREATER = auto()
    LOWEST = auto()
    MIDDLE = auto()
    SECOND = auto()
    HIGHEST = auto()
    NONE = auto()
    ONE = auto()
    SOME = auto()
    MOST = auto()
    ALL = auto()


_NO_PORTION = Shape.WHOLE, Shape.RUN  # `all` and `most` are said of those that meet a condition


def outcomes(candidates: Candidates) -> np.ndarray:
    """[operand, relation of one operand]: its `Outcome`, or 0 where the question does not arise."""
    own = candidates.operands
    found = np.zeros((len(own.op), Relation.COMPARISON), np.int32)
    ranks = [own.above < 0, own.above == 0, own.below == 0, own.above == 1]
    places = [0, Outcome.HIGHEST, Outcome.LOWEST, Outcome.SECOND]
    found[:, : len(Peers)] = np.select(ranks, places, Outcome.MIDDLE)
    signed = is_amount(candidates) & (own.op != Op.COUNT)
    found[signed, Relation.SIGN] = Outcome.EQUAL + np.sign(own.value[signed])
    among = np.array([line.among * (line.shape not in _NO_PORTION) for line in candidates.lines])
    among, count = among[own.row] * (own.op == Op.COUNT), own.value
    portions = [among == 0, count == 0, count == among, count == 1, 2 * count > among]
    shares = [0, Outcome.NONE, Outcome.ALL, Outcome.ONE, Outcome.MOST]
    found[:, Relation.PORTION] = np.select(portions, shares, Outcome.SOME)
    return found


def is_amount(candidates: Candidates) -> np.ndarray:
    """[operand]: whether it is a number, and no time. The time between two is one."""
    own = candidates.operands
    timed = candidates.data.lines.is_time[own.cell] & (own.cell >= 0) & (own.op != Op.CHANGE)
    return ~np.isnan(own.value) & ~timed
