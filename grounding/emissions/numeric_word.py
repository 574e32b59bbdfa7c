"""Numerics-to-string (Qin et al., section 4.2, type 4)."""

from typing import Any

import torch
from torch import Tensor

from grounding import ragged
from grounding.emissions.base import dirichlet, positive, smoothed
from grounding.emissions.batch import Cells, Vocabulary
from grounding.emissions.phrase_table import LEAST_USES, PhraseTable
from grounding.encoded import Encoded, Inventory
from grounding.readings import Phrase

_ENTRIES = 2**24  # the table's size beyond which a tag gets fewer levels
_FEWEST_LEVELS = 4
_TRACE = 0.01  # uses added to every phrase, so that an unused one claims no value
_NEGLIGIBLE = 50.0  # a phrase is never less likely than exp(-this) times a value's likeliest


class NumericWord(PhraseTable):
    """Bayes' rule: P(phrase | tag, value) ~ N(value; mean, deviation) x eta, over the phrases.

    A value counts as the nearest of its tag's levels, which are the values seen in training or,
    where there are more than `max_levels`, their quantiles.

    A Gaussian is smoothed as if its phrase had `prior` more uses, spread like the column. Else
    each numeric tag fits narrow ones to a few uses of any word, and outbids the categories.
    """

    numeric: Tensor  # [tag]
    steps: Tensor  # [tag]
    level_tag: Tensor  # [level], rising
    level_value: Tensor  # [level], rising within a tag
    centre: Tensor  # [tag]: its column's mean
    spread: Tensor  # [tag]: its column's deviation
    prior: Tensor
    counts: Tensor  # [phrase, tag]: the last epoch's
    eta: Tensor  # [phrase, tag]
    mean: Tensor  # [phrase, tag], in spreads from the centre
    deviation: Tensor  # [phrase, tag], in spreads

    def __init__(
        self, inventory: Inventory, smoothing: float = 0.1, max_levels: int = 128, prior: float = 5
    ) -> None:
        super().__init__(inventory, smoothing)
        self.max_levels = positive("max_levels", max_levels, int)
        self.by_tag("numeric", lambda tag: tag.kind == "number", torch.bool)
        self.by_tag("steps", lambda tag: tag.step, torch.float64)
        self.register_buffer("level_tag", torch.zeros(0, dtype=torch.int64))
        for name in ("level_value", "centre", "spread"):
            self.register_buffer(name, torch.zeros(0, dtype=torch.float64))
        for name in ("counts", "eta", "mean", "deviation"):
            self.register_buffer(name, torch.zeros(0, len(inventory.tags)))
        self.register_buffer("table", torch.zeros(0, 0), persistent=False)
        self.register_buffer("prior", torch.tensor(float(prior and positive("prior", prior))))
        self.register_load_state_dict_pre_hook(_without_prior)
        self.register_load_state_dict_post_hook(NumericWord._tabulate)

    def start(self, corpus: Encoded, vocabulary: Vocabulary) -> None:
        phrases, rows = len(vocabulary.phrases), corpus.rows
        affordable = _ENTRIES // max(phrases * int(self.numeric.sum()), 1)
        most = min(self.max_levels, max(affordable, _FEWEST_LEVELS))
        self.centre, self.spread = torch.zeros_like(self.steps), self.steps.clone()
        levels = [self.steps[:0]] * len(self.inventory.tags)
        for index, tag in enumerate(self.inventory.tags):
            values = rows.values[rows.table == tag.table, tag.slot]
            values = values[values.isfinite()]
            if tag.kind == "number" and len(values):
                levels[index] = _levels(values, most)
                self.centre[index] = values.mean()
                self.spread[index] = values.std(correction=0).clamp(min=tag.step)
        sizes = self.level_tag.new_tensor([len(values) for values in levels])
        self.level_tag, self.level_value = torch.repeat_interleave(sizes), torch.cat(levels)
        self.update(self.eta.new_zeros(phrases, len(self.level_tag)))

    def levels(self, cells: Cells) -> Tensor:
        level = torch.full_like(cells.tag, -1)
        bounds = ragged.bounds(self.level_tag, len(self.numeric))
        own = ragged.pick(bounds.diff() > 0, cells.tag, False).nonzero()[:, 0]
        tag, value = cells.tag[own], cells.value[own]
        low, high = bounds[tag], bounds[tag + 1] - 1
        midpoint = (self.level_value + self.level_value.roll(-1)) / 2
        for _ in range(self.max_levels.bit_length()):  # a binary search within each tag
            middle = (low + high) // 2
            above = (value > midpoint[middle]) & (middle < high)
            low, high = torch.where(above, middle + 1, low), torch.where(above, high, middle)
        level[own] = low
        return level

    def update(self, statistics: Tensor) -> None:
        """Weighted means and deviations. They ignore the normaliser, so the step is not exact."""
        moments = statistics.new_zeros(len(statistics), len(self.numeric), 3)
        for tag, levels, value in self._columns():
            moments[:, tag] = statistics[:, levels] @ torch.stack([value**0, value, value**2], 1)
        self.counts, first, second = moments.permute(2, 0, 1).contiguous()
        self.eta = smoothed(self.counts, self.smoothing, 0)
        self.mean, self.deviation = self._gaussians(self.counts, first, second, _TRACE)
        self._tabulate()

    def _gaussians(
        self, uses: Tensor, first: Tensor, second: Tensor, prior: Tensor | float
    ) -> tuple[Tensor, Tensor]:
        """Means and deviations from moments, with `prior` more uses spread like the column."""
        mean = first / (uses + prior)
        variance = ((second + prior) / (uses + prior) - mean**2).clamp(min=1e-6)
        return mean, variance.sqrt().maximum((self.steps / self.spread).float())

    def log_prior(self) -> Tensor:
        return dirichlet(self.eta[:, self.numeric], self.smoothing)

    def lexicon(self, vocabulary: Vocabulary) -> list[Phrase]:
        """Figure 5: phrases weighted by P(phrase | tag) / P(phrase)."""
        phrase, tag = (self.counts >= LEAST_USES).nonzero().T
        columns = (
            self.eta[phrase, tag] * vocabulary.frequency.sum() / vocabulary.frequency[phrase],
            self.counts[phrase, tag],
            self.centre[tag] + self.mean[phrase, tag] * self.spread[tag],
            self.deviation[phrase, tag] * self.spread[tag],
        )
        return [
            Phrase(self.inventory.tags[t].name, vocabulary.phrases[c], *figures)
            for t, c, *figures in zip(*(x.tolist() for x in (tag, phrase, *columns)), strict=True)
        ]

    def _columns(self) -> list[tuple[int, slice, Tensor]]:
        """Each numeric tag, its columns of the table, and their values in spreads."""
        tag = self.level_tag
        value = ((self.level_value - self.centre[tag]) / self.spread[tag]).float()
        bounds = ragged.bounds(tag, len(self.numeric)).tolist()
        ranges = map(slice, bounds, bounds[1:])
        return [(tag, own, value[own]) for tag, own in enumerate(ranges) if own.stop > own.start]

    def _tabulate(self, *_: Any) -> None:
        self.table.resize_(len(self.eta), len(self.level_tag))
        if not len(self.eta):
            return
        uses = self.counts + _TRACE
        moments = uses * self.mean, uses * (self.deviation**2 + self.mean**2)
        mean, deviation = self._gaussians(uses, *moments, self.prior)
        parts = ((self.eta / deviation).log(), mean, 1 / deviation)
        height, mean, sharpness = (part.T.contiguous() for part in parts)
        for tag, levels, value in self._columns():
            distance = (value[:, None] - mean[tag]).mul_(sharpness[tag])
            density = torch.addcmul(height[tag], distance, distance, value=-0.5)
            density.clamp_(min=density.amax(1, keepdim=True) - _NEGLIGIBLE)
            self.table[:, levels] = density.softmax(1).T.contiguous()  # twice as fast as at once


def _without_prior(family: NumericWord, weights: dict[str, Tensor], prefix: str, *_: Any) -> None:
    """A run that saved no prior was trained with none."""
    weights.setdefault(f"{prefix}prior", torch.zeros_like(family.prior))


def _levels(values: Tensor, most: int) -> Tensor:
    """The distinct values, or `most` evenly spaced quantiles of them."""
    distinct = values.unique()
    if len(distinct) <= most:
        return distinct
    places = torch.linspace(0, len(values) - 1, most, dtype=torch.float64, device=values.device)
    return values.sort().values[places.round().long()].unique()
