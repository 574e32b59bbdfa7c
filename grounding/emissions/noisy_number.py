"""The numeric field of Liang et al. (2009)."""

import torch
from torch import Tensor

from grounding.emissions.base import Family, dirichlet, positive, smoothed
from grounding.emissions.batch import Batch, Links, Vocabulary
from grounding.encoded import Encoded, Inventory
from grounding.readings import Kind

_ROUND_TO = 5  # steps of the column's precision
_REACH = 64  # steps: a number further off is not linked
_ROUNDINGS = 4  # whether the number is the value rounded up, and whether rounded down
_NUMBERS = _REACH * _ROUNDINGS


class NoisyNumber(Family):
    """A value exactly, rounded up, rounded down or with geometric noise, or else a generic word.

    Each tag has its own mix of these five ways, and words never depend on the value. A link is
    an entry of a [tag, outcome] table: first each (distance, rounding), then each word.
    """

    stated: Tensor  # [tag]
    steps: Tensor  # [tag]
    ways: Tensor  # [tag, way]
    noise: Tensor  # [tag, 2]: P(stop) and P(go on) at each further step
    generic: Tensor  # [phrase]

    def __init__(self, inventory: Inventory, smoothing: float = 0.1) -> None:
        super().__init__(inventory)
        self.smoothing = positive("smoothing", smoothing)
        self.by_tag("stated", lambda tag: tag.kind == "number" and tag.stated, torch.bool)
        self.by_tag("steps", lambda tag: tag.step, torch.float64)
        for name, size in (("ways", 5), ("noise", 2)):
            self.register_buffer(name, smoothed(torch.zeros(len(inventory.tags), size), 1))
        self.register_buffer("generic", torch.zeros(0))

    def start(self, corpus: Encoded, vocabulary: Vocabulary) -> None:
        self.generic = smoothed(torch.zeros_like(vocabulary.frequency), 1)

    def link(self, batch: Batch) -> Links:
        numeric = batch.cells_of(self.stated)
        span, cell = batch.pairs(batch.spans.number >= 0, numeric)
        tag, difference = batch.cells.tag[cell], batch.difference(span, cell, self.steps)
        value = (batch.cells.value[cell] / self.steps[tag]).round()
        up, down = difference == -value % _ROUND_TO, -difference == value % _ROUND_TO
        outcome = difference.abs().clamp(max=_REACH).long() * _ROUNDINGS + up + 2 * down
        numbers = batch.links(span, cell, (tag * self._width + outcome).int())

        span, cell = batch.pairs((batch.spans.phrase >= 0) & (batch.spans.number < 0), numeric)
        entry = batch.cells.tag[cell] * self._width + _NUMBERS + batch.spans.phrase[span]
        near = numbers.take(difference.abs() < _REACH)
        return Links.cat([near, batch.links(span, cell, entry.int())])

    def forward(self, features: Tensor) -> Tensor:
        table = torch.cat([self._by_way().sum(2), self.ways[:, -1:] * self.generic], 1)
        return table.view(-1).index_select(0, features)

    def kinds(self, features: Tensor) -> Tensor:
        outcome = features.long() % self._width
        return torch.where(outcome < _NUMBERS, Kind.NUMBER, Kind.WORD)

    def matches(self, links: Links) -> Tensor:
        return links.span[links.features % self._width < _ROUNDINGS]

    def new_statistics(self) -> Tensor:
        return self.steps.new_zeros(len(self.steps), self._width)

    def accumulate(self, statistics: Tensor, features: Tensor, posterior: Tensor) -> None:
        statistics.view(-1).index_add_(0, features, posterior.double())

    def update(self, statistics: Tensor) -> None:
        numbers, words = statistics.tensor_split([_NUMBERS], 1)
        by_way = self._by_way().double()
        counts = by_way / by_way.sum(2, keepdim=True).clamp(min=1e-300) * numbers[..., None]
        noisy, further = counts[..., 3], self._outcomes()[0] - 1
        self.ways = smoothed(torch.cat([counts.sum(1), words.sum(1)[:, None]], 1), self.smoothing)
        self.noise = smoothed(torch.stack([noisy, noisy * further], 2).sum(1), self.smoothing)
        self.generic = smoothed(words.sum(0), self.smoothing)

    def log_prior(self) -> Tensor:
        return dirichlet(
            torch.cat([self.ways.view(-1), self.noise.view(-1), self.generic]), self.smoothing
        )

    @property
    def _width(self) -> int:
        return _NUMBERS + len(self.generic)

    def _outcomes(self) -> tuple[Tensor, Tensor]:
        outcome = torch.arange(_NUMBERS, device=self.ways.device)
        return outcome // _ROUNDINGS, outcome % _ROUNDINGS

    def _by_way(self) -> Tensor:
        """[tag, outcome, way]: the joint probability of a number and each way of writing it."""
        distance, rounding = self._outcomes()
        stop, go_on = self.noise[:, :1], self.noise[:, 1:]
        noise = torch.where(distance > 0, 0.5 * stop * go_on ** (distance - 1), 0)  # either sign
        certain = (distance == 0, rounding % 2, rounding // 2)
        given_way = torch.stack([*(way.expand_as(noise).float() for way in certain), noise], 2)
        return given_way * self.ways[:, None, :-1]
