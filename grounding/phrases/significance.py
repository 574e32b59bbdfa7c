"""Tests of whether the uses of a phrase keep to one side of a threshold, or to some categories."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

import torch
from torch import Tensor

from grounding.association import SIGNIFICANT, g_squared

Scale = Literal["number", "rank", "category", "paraphrase"]
"""How a tag is tested. A paraphrase is a word for a few categories, each far likelier with it."""

FEWEST_USES = 4
RELIABLE = 0.3
"""The least share of a phrase's uses that must make a claim."""

LIKELY = 0.65
"""The reliability from which a phrase leans one way, and the chance at which a claim is idle."""

_NULL_MEDIAN, _NULL_TESTS = 0.455, 20  # of chi-squared; and how many tests that prior counts for
_LEVELS = 32  # thresholds tried for a number
_EDGE = 0.1  # the share of all values, on each side of a threshold, in which a step is sought


@dataclass(frozen=True)
class Tally:
    """How often a condition held of a phrase's uses, and how often it holds around any word."""

    hits: Tensor
    total: Tensor
    chance: Tensor

    @classmethod
    def of(cls, holds: Tensor, chance: Tensor | float) -> "Tally":
        """Count some uses."""
        hits = holds.sum().float()
        return cls(hits, hits.new_tensor(len(holds)), torch.as_tensor(chance).to(hits))

    @property
    def excess(self) -> Tensor:
        """Signed G-squared against chance."""
        total = self.total.clamp(min=1)
        misses, expected = self.total - self.hits, total * self.chance.clamp(1e-5, 1 - 1e-5)
        fit = self.hits.xlogy(self.hits / expected) + misses.xlogy(misses / (total - expected))
        return 2 * fit * (self.hits - self.total * self.chance).sign()

    @property
    def reliability(self) -> Tensor:
        """The share of uses that must mean the claim for it to hold this often, with one doubt."""
        rate = (self.hits + self.chance) / (self.total + 1)
        return (rate - self.chance) / (1 - self.chance).clamp(min=1e-6)


class Dependence(NamedTuple):
    """The condition that a phrase's uses depend on most."""

    phrase: int
    ranges: list[tuple[float, float]]  # the value lies in one of these
    strength: float  # G-squared
    choice: float  # what choosing the best of the tag's conditions is worth in G-squared
    reliability: float
    chance: float
    entailed: bool  # use sets in right at the condition's edge

    def evidence(self, inflation: float = 1.0) -> float:
        """Twice the log of one over a bound on its p-value."""
        return self.strength / inflation - self.choice


def inflation(tests: Tensor) -> float:
    """How many times larger G-squared runs than independent witnesses would make it.

    Most phrases claim nothing of most tags, so the median test shows it, as in genomic control.
    """
    prior = tests.new_full((_NULL_TESTS,), _NULL_MEDIAN)
    return max(float(torch.cat([tests, prior]).median()) / _NULL_MEDIAN, 1)


def bar(tried: int, evidence: list[float]) -> float:
    """The evidence that a claim needs, given each phrase's best among so many tests.

    By Benjamini and Hochberg's rule, with exp(-evidence / 2) for a p-value. That is some twenty
    times the true one, so about one in twenty of the claims that pass is there by chance.
    """
    passed = [
        rank
        for rank, own in enumerate(sorted(evidence, reverse=True), 1)
        if own >= 2 * math.log(tried / rank)
    ]
    return 2 * math.log(max(tried, 1) / max(passed, default=1))


def dependences(
    phrase: Tensor, value: Tensor, stratum: Tensor, scale: Scale, usual: Tensor | None = None
) -> tuple[list[Dependence], Tensor]:
    """The phrases that may depend on one tag, and for `inflation` one plain test of each phrase.

    The arguments are by use, in order of phrase. A use is compared with the uses of all phrases
    in its stratum, or with the `usual` [stratum, any] values. No condition has a category below 0.
    """
    keys, phrase, total = phrase.unique_consecutive(return_inverse=True, return_counts=True)
    levels = _levels(value if usual is None else usual.flatten(), scale)
    level = (torch.searchsorted(levels, value, right=True) - 1).clamp(min=0)
    tested = total >= FEWEST_USES
    if len(levels) < 2 or not tested.any():
        return [], value[:0].float()
    size = len(levels)
    pooled, counts = _table(stratum, level, size), _table(phrase, level, size)[tested]
    if usual is not None:
        common = (torch.searchsorted(levels, usual, right=True) - 1).clamp(min=0)
        pooled = torch.nn.functional.one_hot(common, size).sum(1).float()
    expected = _table(phrase, stratum, len(pooled))[tested] @ (
        pooled / pooled.sum(1, keepdim=True).clamp(min=1)
    )
    keys, total = keys[tested], total[tested, None].float()

    # A condition is the first few levels in some order: falling, rising, or by lift.
    cuts = torch.arange(1, size + 1, device=value.device)
    if scale in ("category", "paraphrase"):
        lift = (counts / (expected + 1)).masked_fill(levels < 0, -1)
        order = lift.argsort(dim=1, descending=True, stable=True)[:, None]
        ways = math.lgamma(size + 1) - (cuts + 1).lgamma() - (size - cuts + 1).lgamma()
        allowed = (levels[order] >= 0) & (cuts < size)
        if scale == "paraphrase":  # a word for most of the values only names the column
            allowed &= (2 * cuts <= size) & (
                (lift.gather(1, order[:, 0]) >= 2)[:, None] | (cuts == 1)
            )
        plain = allowed
    else:
        order = torch.stack([cuts - 1, size - cuts]).expand(len(keys), -1, -1)
        # The commonest claims are on the sign of a difference, and on a first place.
        sign = torch.stack([levels.roll(-1) > 0, levels.flip(0) > 0])
        sign &= torch.stack([levels <= 0, levels.flip(0).roll(-1) <= 0]) & (levels[0] < 0)
        first = torch.stack([cuts == 1, cuts < 0])
        plain, allowed = (first, first) if scale == "rank" else (sign, cuts < size)
        ways = torch.where(plain, 2.0, 2.0 * size).log()
    own, due = (part[:, None].expand_as(order).gather(2, order) for part in (counts, expected))
    tally = Tally(own.cumsum(2), total[:, None], due.cumsum(2) / total[:, None])
    evidence, reliability = tally.excess - 2 * ways, tally.reliability
    allowed = allowed & (evidence > 0) & (reliability >= RELIABLE)

    merit, entailed = evidence, plain.expand_as(allowed)
    if scale == "number":
        step = _steps(own, pooled.sum(0)[order[0]]) * (1 + 3 * plain)
        entailed = step >= SIGNIFICANT
        likely, telling = reliability >= LIKELY, tally.chance <= LIKELY
        allowed &= torch.where(entailed, likely | telling, likely & telling)
        merit = torch.where(entailed, evidence.max() + step, evidence)
    merit, best = (merit * allowed).flatten(1).max(1)
    at = merit.nonzero()[:, 0]
    side, cut = best[at] // size, best[at] % size
    found = evidence + 2 * ways, 2 * ways.expand_as(own), reliability, tally.chance, entailed
    parts = (part[at, side, cut] for part in found)
    columns = keys[at], levels[order[at, side]], side, cut, *parts
    return [
        Dependence(key, _ranges(ordered, last, falling, scale), *rest)
        for key, ordered, falling, last, *rest in zip(*(c.tolist() for c in columns), strict=True)
    ], _at_middle(counts, expected)


def _at_middle(counts: Tensor, expected: Tensor) -> Tensor:
    total, running = counts.sum(1), expected.sum(0).cumsum(0)
    below = int((running[:-1] - running[-1] / 2).abs().argmin()) + 1
    tally = Tally(counts[:, :below].sum(1), total, expected[:, :below].sum(1) / total)
    # A phrase that is used of most rows cannot stray far from them all.
    return tally.excess.abs() / (1 - total / (total.max() + 1))


def _ranges(ordered: list[float], last: int, falling: bool, scale: Scale) -> list[tuple]:
    if scale in ("category", "paraphrase"):
        return [(level, level) for level in ordered[: last + 1]]
    if falling:
        return [(ordered[last], math.inf)]
    return [(-math.inf, math.nextafter(ordered[last + 1], -math.inf))]


def _table(row: Tensor, column: Tensor, width: int) -> Tensor:
    height = int(row.max()) + 1
    return (row * width + column).bincount(minlength=height * width).view(height, width).float()


def _levels(value: Tensor, scale: Scale) -> Tensor:
    if scale != "number":
        return value.min() + value.new_tensor([0, 1]) if scale == "rank" else value.unique()
    sample = value[:: 1 + len(value) // 20_000].sort(stable=True).values
    levels = sample.unique_consecutive()
    if len(levels) <= _LEVELS:
        return levels
    cuts = torch.linspace(0, len(sample) - 1, _LEVELS, device=sample.device).long()
    around_zero = torch.searchsorted(levels, levels.new_tensor([0, 1e-9]))
    return torch.cat([sample[cuts], levels[around_zero.clamp(max=len(levels) - 1)]]).unique()


def _steps(own: Tensor, pooled: Tensor) -> Tensor:
    """[phrase, order, cut]: G-squared of the values just inside a threshold against those just
    outside it, where a phrase is at least twice as likely inside.
    """
    running, overall = (torch.nn.functional.pad(part.cumsum(-1), (1, 0)) for part in (own, pooled))
    here, edge = overall[:, 1:], _EDGE * overall[:, -1:]
    outer = torch.searchsorted(overall, here + edge).clamp(max=own.shape[2])
    inner = (torch.searchsorted(overall, here - edge, right=True) - 1).clamp(min=0)
    inside = running[..., 1:] - running.gather(2, inner.expand_as(own))
    outside = running.gather(2, outer.expand_as(own)) - running[..., 1:]
    all_inside, all_outside = here - overall.gather(1, inner), overall.gather(1, outer) - here
    steep = (inside + 0.5) * (all_outside + 0.5) >= 2 * (outside + 0.5) * (all_inside + 0.5)
    # Near misses get talked of too (`one short of ...`), so the first value in must be typical.
    steep &= own + 2 >= LIKELY * pooled * running[..., 1:] / here.clamp(min=1)
    at = steep.nonzero().unbind(1)
    both = inside[at], (inside + outside)[at]
    strength = g_squared(*both, all_inside[at[1:]], (all_inside + all_outside)[at[1:]])
    return torch.zeros_like(own).index_put(at, strength.float())
