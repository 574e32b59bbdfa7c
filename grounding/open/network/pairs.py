"""Chooses the likeliest operands for each side of a pair, and describes how each two stand."""

from collections.abc import Iterator
from typing import NamedTuple

import torch
from torch import Tensor, nn

from grounding.open.network.belief import NEVER, Chosen
from grounding.open.network.layers import WIDTH, gelu, rows
from grounding.open.network.pointer import SUMMARY
from grounding.queries.relations import Pair, of_pair

OPERANDS, _IN_TRAINING = 24, 14
"""So many of the likeliest operands are tried on each side."""

PAIR, _FEATURES = 32, 33


class Paired(NamedTuple):
    """Some claims' pairs."""

    sides: Tensor  # [n, 2, operand]
    vector: Tensor  # [n, first, second, PAIR]
    score: Tensor  # [n, first, second]: the sum of its sides' scores

    def both(self, values: Tensor) -> tuple[Tensor, Tensor]:
        """[n, first, 1] and [n, 1, second], from [n, o]."""
        return _both(values, self.sides)


class Pairs(nn.Module):
    """With `sized`, it sees which of two is larger: that is what a comparison claims."""

    def __init__(self, sized: bool) -> None:
        super().__init__()
        self.sized = sized
        self.features, self.claim = nn.Linear(_FEATURES, PAIR), nn.Linear(WIDTH, PAIR)
        self.first, self.second = nn.Linear(SUMMARY, PAIR), nn.Linear(SUMMARY, PAIR)

    def forward(self, some: Chosen, summary: Tensor) -> Paired:
        """`summary` is the pointer's, for these claims."""
        usable = some.allowed & ~some.inputs.operands.value[some.batch].isnan()
        scores = some.scores[..., 1:].masked_fill(~usable[..., None], NEVER).mT
        ranked = some.ranked.masked_fill(~usable[:, None], NEVER)
        sides = ranked.topk(
            min(_IN_TRAINING if self.training else OPERANDS, ranked.shape[2])
        ).indices
        first, second = scores.gather(2, sides).unbind(1)
        score = (first[:, :, None] + second[:, None]).masked_fill(
            sides[:, 0, :, None] == sides[:, 1, None], NEVER
        )
        named = dict(self._features(some, sides))
        hidden = 2 * self.features(
            torch.stack([own.float().expand_as(score) for own in named.values()], 3)
        )
        hidden += (self.first(rows(summary, sides[:, 0])) + self.claim(some.vector)[:, None])[
            :, :, None
        ]
        hidden += self.second(rows(summary, sides[:, 1]))[:, None]
        return Paired(sides, gelu(hidden), score)

    def _features(self, some: Chosen, sides: Tensor) -> Iterator[tuple[str, Tensor]]:
        operands = some.inputs.operands

        def both(values: Tensor) -> tuple[Tensor, Tensor]:
            return _both(values[some.batch], sides)

        row, column = (dict(_of_lines(some, *both(own))) for own in (operands.row, operands.column))
        yield from ((f"rows: {name}", own) for name, own in row.items())
        yield from ((f"columns: {name}", own) for name, own in column.items())
        yield "on no one line", ~row["the same"] & ~column["the same"]
        yield "like columns of one row", row["the same"] * column["alike"]
        a, b = both(operands.value.nan_to_num())
        size = ((a.abs() + 1e-9) / (b.abs() + 1e-9)).log()
        yield "one operation", torch.eq(*both(operands.op))
        yield "one unit", torch.eq(*both(operands.terms))
        yield "orders of size apart", size.abs().clamp(max=5) / 2
        yield "of one size", size.abs() < 0.5
        yield "both amounts or both times", torch.eq(*both(operands.amount))
        yield "the first is smaller", (size < 0) & self.sized
        yield "the first is much smaller", (size < -2) & self.sized
        gap, ratio, growth = (own.abs() for own in of_pair(a, b)[: Pair.PLUS])
        readings = {
            "gap": (gap, 100 * gap),
            "growth": (100 * growth,),
            "ratio": (ratio, 100 * ratio),
        }
        beside = some.own(some.inputs.claims.beside).permute(1, 2, 0)[..., None, None]
        for side, (low, high, weight) in zip(("last", "next"), beside, strict=True):
            for name, results in readings.items():
                stated = torch.stack([(own >= low) & (own <= high) for own in results]).any(0)
                yield f"the {side} figure is their {name}", stated * weight


def _both(values: Tensor, sides: Tensor) -> tuple[Tensor, Tensor]:
    return values.gather(1, sides[:, 0])[:, :, None], values.gather(1, sides[:, 1])[:, None]


def _of_lines(some: Chosen, first: Tensor, second: Tensor) -> Iterator[tuple[str, Tensor]]:
    at, lines, shared = some.batch[:, None, None], some.inputs.lines, some.pointed.shared
    extra = [shared[at, own, own] - shared[at, first, second] for own in (first, second)]
    a, b = lines.order[at, first], lines.order[at, second]
    step = (a - b) * (a > 0) * (b > 0)
    yield "the same", first == second
    yield "the first is a part", lines.within[at, first, second]
    yield "the second is a part", lines.within[at, second, first]
    yield "one label apart", (extra[0] == 1) & (extra[1] == 1)
    yield "labels apart", (extra[0] + extra[1]).clamp(max=8) / 4
    yield "the first is later", step > 0
    yield "the first is earlier", step < 0
    yield "how far apart", step.abs()
    yield "alike", some.pointed.alike[at, first, second]
