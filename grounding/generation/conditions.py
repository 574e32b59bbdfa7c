"""Conditions on facts, such as `team.PTS.delta > 0`: read, written and tested in bulk."""

import math
import re
from collections.abc import Sequence
from operator import eq, ge, gt, le, lt, ne
from typing import NamedTuple

import torch
from torch import Tensor

from grounding.errors import GroundingError
from grounding.generation.facts import SubjectFacts

NOTHING = "null"
"""What a condition calls an empty cell."""

EMPTY = -math.inf

_TESTS = {">=": ge, "<=": le, "!=": ne, "=": eq, ">": gt, "<": lt}
_CONDITION = re.compile(rf"(.+?) ({'|'.join(_TESTS)}) (.+)", re.DOTALL)


class FactCondition(NamedTuple):
    """A test of one fact. `value` is a number, a category's code, or `EMPTY`."""

    fact: int
    test: str
    value: float

    def text(self, facts: SubjectFacts) -> str:
        """The condition as a file spells it."""
        fact = facts.all[self.fact]
        if self.value == EMPTY:
            value = None
        elif fact.kind == "category":
            value = fact.tag.categories[int(self.value)]
        else:
            value = f"{self.value:.12g}"
        return f"{fact.name} {self.test} {NOTHING if value is None else value}"

    @classmethod
    def parse(cls, text: str, facts: SubjectFacts) -> "FactCondition":
        """The inverse of `text`."""
        found = _CONDITION.fullmatch(str(text).strip())
        if not found:
            raise GroundingError(f"{text!r} must read FACT TEST VALUE, with {', '.join(_TESTS)}")
        name, test, value = found.groups()
        fact, said = facts[name], None if value == NOTHING else value
        if said in fact.tag.categories and test in ("=", "!="):
            return cls(facts.index[name], test, fact.tag.categories.index(said))
        if said is None and test in ("=", "!="):
            return cls(facts.index[name], test, EMPTY)
        if fact.kind in ("category", "string"):
            known = ", ".join(filter(None, [*fact.tag.categories[:8], NOTHING]))
            raise GroundingError(f"in {text!r}, {name} can be = or != one of {known}")
        try:
            return cls(facts.index[name], test, float(value))
        except ValueError as error:
            raise GroundingError(f"in {text!r}, {value!r} must be a number") from error

    def holds(self, values: Sequence[float]) -> bool:
        """Whether it holds for one subject's facts."""
        return self._passes(values[self.fact])

    def implies(self, other: "FactCondition") -> bool:
        """Whether it plainly makes the other needless, as `>= 1` does `> 0`."""
        if self.fact != other.fact or (self.test != "=" and self.test[0] != other.test[0]):
            return False
        is_strict = self.test in ("<", ">") and self.value == other.value
        return is_strict or (self.test != "!=" and other._passes(self.value))

    def _passes(self, value: float) -> bool:
        if self.value == EMPTY:
            return math.isnan(value) == (self.test == "=")
        return not math.isnan(value) and _TESTS[self.test](value, self.value)


class Tests:
    """Many conditions, to be tested on many subjects. An empty cell passes only `= null`."""

    def __init__(self, conditions: Sequence[FactCondition]) -> None:
        fields = [
            (c.fact, c.value, *(_TESTS[c.test](x, 0) for x in (-1, 0, 1))) for c in conditions
        ]
        fact, self.bound, *passes = torch.tensor(fields, dtype=torch.float64).view(-1, 5).T
        self.fact, (self.below, self.at, self.above) = fact.long(), (p.bool() for p in passes)

    def __call__(self, values: Tensor) -> Tensor:
        """[subject, condition] from [subject, fact]."""
        own = values[:, self.fact]
        equal = (own == self.bound) | (own.isnan() & (self.bound == EMPTY))
        return (own < self.bound) & self.below | equal & self.at | (own > self.bound) & self.above
