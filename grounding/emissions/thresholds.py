"""Tests of whether the uses of a phrase keep to one side of a threshold, or to one category."""

from dataclasses import dataclass

import torch
from torch import Tensor

from grounding.association import SIGNIFICANT, g_squared
from grounding.encoded import Tag, Tensors

_LEVELS = 32  # thresholds tried for a numeric tag
_EDGE = 0.1  # the share of all values, on each side of a threshold, in which a step is sought
_TYPICAL = 0.6
_STEP = 2.0  # the odds ratio across the threshold that makes it sharp
RELIABLE = 0.3
"""The least share of a phrase's uses that must make a claim."""

_RELIABLE_TENDENCY = 0.65
_SURE = 0.75
_WITNESSES = 70_000
TELLING = 0.6  # a claim that is true more often than this says little
_CONVINCING = 1.5 * SIGNIFICANT  # the best of many tests needs more than one test does


@dataclass(frozen=True)
class Conditions(Tensors):
    """Claims that a value lies from `low` to `high`, or outside that."""

    low: Tensor
    high: Tensor
    outside: Tensor
    base: Tensor  # how often it holds around any word
    sharp: Tensor  # the phrase entails it, and does not merely lean that way
    strength: Tensor  # G-squared; 0 where nothing convincing was found

    def hold(self, value: Tensor) -> Tensor:
        """Whether each condition is true of the value beside it."""
        return (((value >= self.low) & (value <= self.high)) != self.outside) & ~value.isnan()


@dataclass(frozen=True)
class Tally:
    """How often a condition held of a phrase's uses, and how often it holds around any word."""

    hits: Tensor
    total: Tensor
    base: Tensor

    @classmethod
    def of(cls, holds: Tensor, base: Tensor) -> "Tally":
        """Count some uses."""
        return cls(holds.sum().float(), base.new_tensor(len(holds)), base)

    @property
    def excess(self) -> Tensor:
        """Signed G-squared against the base rate."""
        total = self.total.clamp(min=1)
        misses, expected = self.total - self.hits, total * self.base.clamp(1e-5, 1 - 1e-5)
        fit = torch.xlogy(self.hits, self.hits / expected) + torch.xlogy(
            misses, misses / (total - expected)
        )
        return 2 * fit * (self.hits - self.total * self.base).sign()

    @property
    def reliability(self) -> Tensor:
        """The share of uses that must mean the claim for it to hold this often, with one doubt."""
        rate = (self.hits + self.base) / (self.total + 1)
        return (rate - self.base) / (1 - self.base).clamp(min=1e-6)


def best_conditions(phrase: Tensor, phrases: int, value: Tensor, tag: Tag) -> Conditions:
    """Each phrase's most convincing condition on a tag, from the values at all uses of all."""
    category = tag.kind == "category"
    levels = _levels(value[:: 1 + len(value) // 20_000], category)
    level = (torch.searchsorted(levels, value, right=True) - 1).clamp(min=0)
    counts = (
        (phrase * len(levels) + level)
        .bincount(minlength=phrases * len(levels))
        .view(phrases, -1)
        .float()
    )
    total = counts.sum(1, keepdim=True)
    inside = counts if category else counts.flip(1).cumsum(1).flip(1)
    base = inside.sum(0) / len(value)
    signed = Tally(inside, total, base).excess
    outside = signed < 0
    hits, base = torch.where(outside, total - inside, inside), torch.where(outside, 1 - base, base)
    share = Tally(hits, total, base).reliability
    # A phrase that is often wrong is more likely just to keep company with the value.
    # A large corpus shows ever fainter company, so the bar rises with its size.
    doubtful = _CONVINCING * (1 if category else 2) * max(1, len(value) / _WITNESSES)
    needed = torch.where(share >= _SURE, _CONVINCING, doubtful)
    convincing = (signed.abs() >= needed) & (share >= RELIABLE)
    if category:
        sharp = convincing & (
            share >= torch.where(base <= TELLING, 1.3 * RELIABLE, _RELIABLE_TENDENCY - 0.1)
        )
        # `not this one` is a claim only where the other side is one class: filled against blank.
        sharp &= ~outside | torch.tensor(
            [tag.categories[int(at)] is None for at in levels], device=level.device
        )
        convincing, step = sharp, signed.abs()
    else:
        step = _steps(counts) * signed.sign()
        if not tag.stated:  # of a rank, words tell only the top
            convincing &= outside & (levels == levels[min(1, len(levels) - 1)])
        telling = (base <= TELLING) | (share >= _RELIABLE_TENDENCY)
        # Where values have a sign, zero is a threshold that needs less proof.
        sign = (levels > 0) & (levels.roll(1) <= 0) & (levels[0] < 0)
        step = torch.where(sign, 4 * step, step)
        sharp = convincing & (step >= SIGNIFICANT) & telling
        # Near misses get talked of too (`one short of ...`), so the first value in must be typical.
        first_in = torch.where(outside, counts.roll(1, 1), counts)
        all_first = torch.where(outside, counts.sum(0).roll(1), counts.sum(0))
        sharp &= sign | (
            first_in + 2 >= _TYPICAL * all_first * hits / (base * len(value)).clamp(min=1)
        )
    leans = convincing & (share >= _RELIABLE_TENDENCY) & (base <= TELLING) & tag.stated
    merit = torch.where(sharp, 1e6 + step, signed.abs() * leans)
    best = merit.argmax(1, keepdim=True)
    low = levels[best[:, 0]]
    outside, *chosen = (
        part.gather(1, best)[:, 0] for part in (outside, base, sharp, signed.abs() * (merit > 0))
    )
    if category:
        return Conditions(low, low, outside, *chosen)
    under = torch.nextafter(low, low - 1)
    return Conditions(
        low.masked_fill(outside, -torch.inf),
        under.masked_fill(~outside, torch.inf),
        outside & False,
        *chosen,
    )


def _levels(sample: Tensor, category: bool) -> Tensor:
    levels = sample.unique()
    if category or len(levels) <= _LEVELS:
        return levels
    cuts = torch.linspace(0, len(sample) - 1, _LEVELS, device=sample.device).long()
    # The commonest claims are on the sign of a difference, and on a first rank.
    plain = torch.searchsorted(levels, levels.new_tensor([0, 1e-9, 2])).clamp(max=len(levels) - 1)
    return torch.cat([sample.sort().values[cuts], levels[plain]]).unique()


def _steps(counts: Tensor) -> Tensor:
    """Signed G-squared between the values just above each threshold and those just below it."""
    running = torch.nn.functional.pad(counts.cumsum(1), (1, 0))
    overall = running.sum(0)
    edge, at = (
        _EDGE * overall[-1],
        torch.arange(counts.shape[1], device=counts.device),
    )
    top = torch.searchsorted(overall, overall[:-1] + edge).clamp(max=counts.shape[1])
    bottom = (torch.searchsorted(overall, overall[:-1] - edge, right=True) - 1).clamp(min=0)
    above, below = running[:, top] - running[:, at], running[:, at] - running[:, bottom]
    all_above, all_below = above.sum(0), below.sum(0)
    odds = (above + 0.5) / (below + 0.5) * (all_below + 0.5) / (all_above + 0.5)
    steep = ((odds >= _STEP) | (odds <= 1 / _STEP)).nonzero().T
    above, below, side = above[tuple(steep)], below[tuple(steep)], steep[1]
    strength = g_squared(above, above + below, all_above[side], (all_above + all_below)[side])
    return torch.zeros_like(odds).index_put(tuple(steep), strength.float())
