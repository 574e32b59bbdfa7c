"""A figure states an operand, its rank, or what a pair comes to, in some scale."""

from collections.abc import Mapping
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from grounding.open.claims import Kind
from grounding.open.inputs import MEASURED
from grounding.open.network.belief import NEVER, ONE_OPERAND, Belief, Chosen, Null, joined
from grounding.open.network.layers import MEANING, WIDTH, gelu, rows
from grounding.open.network.pairs import PAIR, Paired, Pairs
from grounding.open.network.pointer import SUMMARY
from grounding.queries.candidates import Op
from grounding.queries.relations import Pair, of_pair

SCALES = sorted(
    {10.0**power for power in (0, 2, -2, 3, -3, 4, 5, 6, -6, 9, -9)}
    | {size**sign for size in (7, 12, 24, 60, 365.25, 1024) for sign in (1, -1)}
    | {1440, 1 / 52, 1 / 30.4, 1 / 3600, 1 / 60e3, 2.0**-20, 2.0**-30}
)
"""In which a result may be written where the data does not say: cents, hours, a percentage."""

_OWN = ONE_OPERAND[Kind.FIGURE]
_RELATIVE = (Pair.RATIO, Pair.GROWTH, Pair.SHARE)
_MAGNITUDES = (1e-9, 0.02, 0.3, 1.0001, 3, 100, 1e5)
_SIGN_ADDED = 0.002  # the agreement of a negative figure with a positive value
_NOWHERE = 1e30


def by_size(belief: Belief, size: Tensor) -> Tensor:
    """log P(fact | context, a figure's rough size). A slip lands near the truth."""
    far = ((belief.value + 1e-9) / (size[:, None] + 1e-9)).float().log().abs()
    return (belief.logit - (1.5 * (far - 0.5)).clamp(0, 5)).log_softmax(1)


class _Facts(NamedTuple):
    logit: Tensor
    agreement: Tensor
    size: Tensor  # in the figure's unit, and the likeliest scale


class Figures(nn.Module):
    """The scale and the sign in which a fact is written are latent."""

    scales: Tensor
    bounds: Tensor
    usual: Tensor
    relative: Tensor

    def __init__(self, sizes: Mapping[str, int]) -> None:
        super().__init__()
        self.pairs, self.null = Pairs(sized=True), Null()
        self.single, self.paired = nn.Linear(SUMMARY, _OWN - 1), nn.Linear(PAIR, len(Pair))
        self.op = nn.Linear(WIDTH, _OWN + len(Pair))
        self.magnitude = nn.Linear(WIDTH, len(Pair) * (len(_MAGNITUDES) + 1))
        self.scale_claim, self.scale_key = nn.Linear(WIDTH, 24), nn.Linear(MEANING, 24, bias=False)
        self.scale_operand = nn.Linear(sizes["operand"] + sizes["unit"], 24)
        self.scale = nn.Linear(24, len(SCALES) + 1)  # the last is whether a sign is left out
        self.scale_of_pair = nn.Linear(WIDTH, len(Pair) * len(SCALES))
        constants = {
            "scales": torch.tensor(SCALES, dtype=torch.double),
            "bounds": torch.tensor(_MAGNITUDES, dtype=torch.double),
            "usual": torch.tensor([4.0 * (own == 1) + 2.0 * (own == 100) for own in SCALES]),
            "relative": torch.tensor([op in _RELATIVE for op in Pair])[:, None, None],
        }
        for name, own in constants.items():
            self.register_buffer(name, own, persistent=False)

    def forward(self, some: Chosen) -> Belief:
        """Weigh some figures."""
        summary, op = some.by_operand(some.pointed.summary), self.op(some.vector)
        route = rows(some.own(some.inputs.claims.route), some.inputs.operands.terms[some.batch])
        (scale, unsigned), paired = self._scales(some), self.pairs(some, summary)
        one = self._of_operands(some, summary, route, scale, unsigned)
        two = self._of_pairs(some, paired, route[..., 0], scale)
        logit = joined(one.logit + op[:, None, :_OWN], two.logit + op[:, _OWN:, None, None])
        agreement, size = joined(one.agreement, two.agreement), joined(one.size, two.size)
        null = self.null(some, logit)
        return Belief(some.batch, some.claim, logit, agreement, null, paired.sides, size, null)

    def _of_operands(
        self, some: Chosen, summary: Tensor, route: Tensor, scale: Tensor, unsigned: Tensor
    ) -> _Facts:
        """Each [n, o, 3]: of its value, and of its ranks from the top and from the bottom."""
        operands, claims = some.inputs.operands.take(some.batch), some.inputs.claims
        factor, offset = route.unbind(2)
        value, negative = (operands.value - offset) / factor, some.own(claims.negative)[:, None]
        signed = torch.where(negative, 1 - unsigned, 1.0)
        sign = torch.where(
            (value < 0) == negative, signed, torch.where(negative, _SIGN_ADDED, unsigned)
        )
        agreement = sign * self._within(some, value.abs().nan_to_num(_NOWHERE), scale)
        agreement = torch.maximum(agreement, some.own(claims.fit)) * operands.amount
        low, high = some.own(claims.interval).T[..., None, None]
        ranked = (operands.rank >= low) & (operands.rank <= high)
        size = torch.where(factor.isnan(), operands.value, value).abs().nan_to_num()
        size = size * self.scales[scale.argmax(2)]
        stated = operands.amount | (operands.op == Op.BLANK)
        possible = torch.cat([stated[..., None], operands.rank > 0], 2) & some.allowed[..., None]
        logit = some.scores[..., :1] + F.pad(self.single(summary) - 3, (1, 0))
        return _Facts(
            logit.masked_fill(~possible, NEVER),
            torch.cat([agreement[..., None], ranked], 2),
            torch.cat([size[..., None], operands.rank], 2),
        )

    def _of_pairs(self, some: Chosen, paired: Paired, factor: Tensor, scale: Tensor) -> _Facts:
        """Each [n, Pair, first, second]. Of two times, only the difference means anything."""
        operands, first = some.inputs.operands, paired.sides[:, 0]
        sizes = torch.stack(of_pair(*paired.both(operands.value[some.batch].nan_to_num())), 1).abs()
        sizes = sizes / torch.where(self.relative, 1, paired.both(factor.nan_to_num(1))[0][:, None])
        dated = paired.both(~operands.amount[some.batch])
        impossible = ~sizes.isfinite() | (dated[0] | dated[1])[:, None]
        impossible[:, Pair.DIFFERENCE] = dated[0] != dated[1]
        sizes = sizes.nan_to_num(_NOWHERE, _NOWHERE)
        inherited = torch.where(self.relative, self.usual, rows(scale, first)[:, None])
        scale = (
            self.scale_of_pair(some.vector).view(-1, len(Pair), 1, len(SCALES)) + inherited
        ).log_softmax(3)
        magnitudes = self.magnitude(some.vector).unflatten(1, (len(Pair), -1))
        logit = magnitudes.gather(2, torch.bucketize(sizes, self.bounds).flatten(2)).view_as(sizes)
        logit = (
            logit + 2 * self.paired(paired.vector).permute(0, 3, 1, 2) + paired.score[:, None] - 5
        )
        expected = sizes * self.scales[scale.argmax(3, keepdim=True)]
        return _Facts(
            logit.masked_fill(impossible, NEVER), self._within(some, sizes, scale), expected
        )

    def _scales(self, some: Chosen) -> tuple[Tensor, Tensor]:
        """[n, o, scale]: log P(scale), by units and labels; and P(no sign is written)."""
        inputs, operands = some.inputs, some.inputs.operands
        meanings = F.pad(self.scale_key(inputs.labels.vector), (0, 0, 1, 0))
        by_line = 3 * rows(meanings, inputs.lines.labels).sum(2)
        keys = rows(by_line, operands.column) + rows(by_line, operands.row) / 4
        units = rows(some.own(inputs.claims.units), operands.terms[some.batch])
        hidden = self.scale_operand(torch.cat([operands.features[some.batch], units], 2))
        hidden = hidden + keys.index_select(0, some.batch) + self.scale_claim(some.vector)[:, None]
        found = self.scale(gelu(hidden))
        settled = units[..., MEASURED, None] * (self.scales != 1) * -8
        return (found[..., :-1] + self.usual + settled).log_softmax(2), found[..., -1].sigmoid()

    def _within(self, some: Chosen, sizes: Tensor, scale: Tensor) -> Tensor:
        """The probability of the scales that bring each size into its claim's interval."""
        ends = some.own(some.inputs.claims.interval).T.reshape(2, -1, *[1] * (sizes.dim() - 1))
        low, high = (end / sizes.clamp(min=1 / _NOWHERE) for end in ends)
        below = F.pad(scale.exp().cumsum(-1), (1, 0))
        first = torch.bucketize(low, self.scales).view(*below.shape[:-1], -1)
        last = torch.bucketize(high, self.scales, right=True).view_as(first)
        return (below.gather(-1, last) - below.gather(-1, first)).clamp(min=0).view_as(sizes)
