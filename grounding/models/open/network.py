"""The open model's network: which fact a claim means, by what the data's headers say."""

from dataclasses import dataclass
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from grounding.models.posterior import Calibration
from grounding.scenes import FAMILIES, Op, Scene, of_pair

MISWRITTEN = 0.03
"""The share of claims that a training text is expected to get wrong."""

OPERANDS = 16
"""The search's budget: so many cells are tried for each side of a pair."""

_CELL, _FIRST, _SECOND, _GROUP = range(_HEADS := 4)
_PAIR_FEATURES, _SUMMARY, _EVIDENCE = 10, 12, 44
_CONTEXT = 64


class Sizes(NamedTuple):
    """How many features a scene gives each thing."""

    claim: int
    cues: int
    label: int
    condition: int
    column: int
    cell: int
    selection: int


class Candidates(NamedTuple):
    """The facts of one family of operations."""

    logit: Tensor  # [batch, claim, fact]; minus infinity for those that cannot be meant
    prior: Tensor  # P(fact | op, context)
    agreement: Tensor  # [batch, claim, fact, op]


@dataclass(frozen=True)
class Belief:
    """What the context expects of each claim, and how the claim bears that out."""

    op: Tensor  # [batch, claim, op + 1]: P(op | context); NULL is last
    families: list[Candidates]
    operands: Tensor  # [batch, claim, 2, operand]: the cells whose pairs are the last family
    lines: Tensor  # [batch, claim, line]: their logits for a plain cell
    agreeing: Tensor  # [batch, claim, op]: P(op, claim | context)
    chance: Tensor

    @property
    def likelihood(self) -> Tensor:
        """[batch, claim, op + 1]: P(op, claim | context), where a claim may be miswritten."""
        wrong = MISWRITTEN * self.op[..., :-1] * self.chance[..., None]
        unrelated = self.op[..., -1:] * self.chance[..., None]
        return torch.cat([(1 - MISWRITTEN) * self.agreeing + wrong, unrelated], -1)


class _Scorer(nn.Module):
    """A logit for each head, from a thing's features and the claim's context."""

    def __init__(self, features: int, width: int) -> None:
        super().__init__()
        self.own, self.context = nn.Linear(features, width), nn.Linear(_CONTEXT, width, bias=False)
        self.out = nn.Linear(width, _HEADS)

    def forward(self, features: Tensor, context: Tensor) -> Tensor:
        logits = self.out((self.own(features.float()) + self.context(context)[:, :, None]).relu())
        # What a plain cell learns serves the other heads, which have far fewer examples.
        return torch.cat([logits[..., :1], logits[..., :1] + logits[..., 1:]], -1)


class OpenNetwork(nn.Module):
    """P(claim | context, data), summed over the queries that it may state and NULL.

    A fact's logit is the sum of those of its labels and conditions, so no column is known by name.
    """

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.read = nn.Sequential(
            nn.Linear(sizes.claim + sizes.cues, _CONTEXT), nn.ReLU(), nn.Dropout(0.1)
        )
        self.label, self.condition = _Scorer(sizes.label, 64), _Scorer(sizes.condition, 64)
        self.column = _Scorer(sizes.column, 24)
        self.cell = nn.Linear(_CONTEXT, (sizes.cell + 1) * _GROUP)
        self.selection = nn.Linear(_CONTEXT, sizes.selection)
        self.pair = nn.Linear(_CONTEXT, _PAIR_FEATURES)
        self.op = nn.Sequential(
            nn.Linear(_CONTEXT + _SUMMARY, 96), nn.ReLU(), nn.Linear(96, len(Op) + 1)
        )
        self.calibration = Calibration(sizes.claim + len(Op) + 1 + _EVIDENCE, 64)

    def forward(self, scene: Scene) -> Belief:
        """Weigh a batch of scenes."""
        context = self.read(torch.cat([scene.claim, scene.cues], 2).float())
        conditions = self.condition(scene.condition, context) * scene.visible[..., None]
        named = _rows(F.pad(self.label(scene.label, context), (0, 0, 1, 0)), scene.line_labels)
        named = named.sum(3)
        named += _rows(F.pad(self.column(scene.column, context), (0, 0, 1, 0)), scene.line_column)
        picked = torch.einsum("bcmh,bml->bclh", conditions, scene.line_conditions.float())
        lines = named + picked

        weights = self.cell(context).unflatten(2, (-1, _GROUP))
        cells = _rows(lines[..., :_GROUP], scene.cell_lines).sum(3)
        cells += torch.einsum("bnu,bcuh->bcnh", scene.cell.float(), weights[:, :, 1:])
        cells += scene.cell_taken[..., None] * weights[:, :, :1]
        cells = cells.masked_fill(~scene.cell_allowed[..., None], -torch.inf)

        selections = conditions[..., _GROUP] @ scene.selection_conditions.float().mT
        selections += self.selection(context) @ scene.selection.float().mT
        measures = _rows(lines[..., _GROUP], scene.measure_parts[..., 0])
        measures += _rows(selections, scene.measure_parts[..., 1])
        selections = selections + _rows(named[..., _GROUP], scene.selection_line)
        operands, pairs, pair_agreement = self._pairs(scene, context, cells)
        families = [
            _candidates(cells[..., _CELL], scene.cell_allowed, scene.cell_agreement),
            _candidates(measures, scene.measure_allowed, scene.measure_agreement),
            _candidates(selections, scene.selection_allowed, scene.selection_agreement),
            _candidates(pairs, pairs.isfinite(), pair_agreement),
        ]

        best = torch.stack([family.logit.amax(2) for family in families], 2)
        sure = torch.stack([family.prior.amax(2) for family in families], 2)
        summary = [best.nan_to_num(neginf=0) / 8, sure, best.isfinite()]
        op = self.op(torch.cat([context, *summary], 2))
        family_of = [at for at, ops in enumerate(FAMILIES) for _ in ops]
        possible = F.pad(scene.ops & best.isfinite()[..., family_of], (0, 1), value=True)
        op = op.masked_fill(~possible, -torch.inf).softmax(2)
        agreeing = torch.cat([_summed(f.prior, f.agreement.relu()) for f in families], 2)
        agreeing = op[..., :-1] * agreeing
        return Belief(op, families, operands, lines[..., _CELL], agreeing, scene.chance)

    def _pairs(self, scene: Scene, context: Tensor, cells: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The likeliest operands, and the logits and agreements of their pairs on one line."""
        batch, claim = scene.ops[..., Op.DIFFERENCE].nonzero().T  # most claims are no figures
        sides = cells[batch, claim, :, _FIRST : _SECOND + 1].mT
        sides = sides.masked_fill(~scene.cell_number.isfinite()[batch, None], -torch.inf)
        logit, operands = sides.topk(min(OPERANDS, sides.shape[2]), 2)

        def paired(values: Tensor) -> tuple[Tensor, Tensor]:
            chosen = values[batch[:, None, None], operands]
            return chosen[:, 0, :, None], chosen[:, 1, None]

        first, second = paired(scene.cell_number.nan_to_num())
        same, alike = torch.eq(*paired(scene.cell_lines)), torch.eq(*paired(scene.cell_class))
        steps = torch.sub(*paired(scene.cell_order)).sum(3)
        size = (first.abs() + 1e-9).log() - (second.abs() + 1e-9).log()
        order = [steps > 0, steps.abs() == 1, steps.abs().clamp(max=8) / 8]
        # Which of the two is larger may pick a share's base, but is what a comparison claims.
        figure = scene.ops[batch, claim, Op.RATIO, None, None]
        sizes = [(size < 0) & figure, size.abs().clamp(max=4) / 2, (size < -2) & figure]
        features = torch.cat([same, alike, torch.stack(order + sizes, 3)], 3)
        pairs = torch.einsum("cijf,cf->cij", features, self.pair(context[batch, claim]))
        pairs = pairs + logit[:, 0, :, None] + logit[:, 1, None]
        pairs = pairs.masked_fill(same[..., 0] == same[..., 1], -torch.inf).flatten(1)
        agreement = _pair_agreement(first, second, figure, scene.pair_intervals[batch, claim])

        def spread(values: Tensor, otherwise: float) -> Tensor:
            whole = values.new_full((*cells.shape[:2], *values.shape[1:]), otherwise)
            return whole.index_put((batch, claim), values)

        return spread(operands, 0), spread(pairs, -torch.inf), spread(agreement, 0)


def _pair_agreement(first: Tensor, second: Tensor, figure: Tensor, intervals: Tensor) -> Tensor:
    """[claim, pair, op]. A figure gives a result's size, and a comparison its sign."""
    results = torch.stack(of_pair(first, second), 1).flatten(2)[:, :, None]
    low, high, weight = intervals[..., None].unbind(3)
    # Of two losses, either may be called the greater.
    either = figure[..., None] | ((first < 0) & (second < 0)).flatten(1)[:, None, None]
    results = torch.where(either, torch.where(high > 0, results.abs(), -results.abs()), results)
    return (((results >= low) & (results <= high)) * weight).amax(2).mT


def _rows(values: Tensor, index: Tensor) -> Tensor:
    """`values[b, :, index[b]]` for each b, with a gradient that is summed in a fixed order."""
    batch, claims, size, *rest = values.shape
    offset = torch.arange(batch, device=index.device).view(-1, *[1] * (index.dim() - 1)) * size
    flat = (
        values.transpose(1, 2).reshape(batch * size, -1).index_select(0, (index + offset).flatten())
    )
    return flat.view(*index.shape, claims, *rest).movedim(index.dim(), 1)


def _candidates(logit: Tensor, allowed: Tensor, agreement: Tensor) -> Candidates:
    logit = logit.masked_fill(~allowed, -torch.inf)
    none = ~allowed.any(2, keepdim=True)
    return Candidates(logit, logit.masked_fill(none, 0).softmax(2) * ~none, agreement.float())


def _summed(prior: Tensor, agreement: Tensor) -> Tensor:
    return (prior[:, :, None] @ agreement)[:, :, 0]
