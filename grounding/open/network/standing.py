"""How each token stands to each claim: in distance, in the layout, and among its rivals."""

from enum import IntEnum, auto
from typing import NamedTuple

import torch
from torch import Tensor

from grounding.open.inputs import Place
from grounding.open.network.layers import rows

_FAR = 12  # the most that a distance counts, on a scale that turns logarithmic
WAYS = {"distance": 2 * _FAR + 1, "sentences": 7, "clauses": 9, "figures between": 8}
WAYS |= {"layout": 8, "rivals between": 8, "in step": 4}
"""How many values each way of standing has."""

_FADING = (0.15, 0.5, 1.0)
HEADS = 7 + len(_FADING)


class Layout(IntEnum):
    """Where a token's block is, from a claim's. Of several, the last applies."""

    ELSEWHERE = 0
    SIBLING = auto()
    SAME_TABLE = auto()
    SAME_ROW = auto()
    COLUMN_HEADER = auto()
    PARENT = auto()
    GRANDPARENT = auto()
    SAME_BLOCK = auto()


class Standing(NamedTuple):
    """Each is [b, t, c, ...]."""

    inside: Tensor
    ways: Tensor  # one-hot for each of `WAYS`
    distance: Tensor
    windows: Tensor  # the logits from which each head's gates start


def standing(place: Tensor, span: Tensor) -> Standing:
    """From [b, t, Place] and [b, c, 2]."""
    token = place[:, :, None].unbind(3)
    first = rows(place, span[..., 0])[:, None].unbind(3)
    last = rows(place, (span[..., 1] - 1).clamp(min=0))[:, None].unbind(3)
    at = torch.arange(place.shape[1], device=place.device)[:, None]
    inside = (at >= span[:, None, :, 0]) & (at < span[:, None, :, 1])
    after = token[Place.INDEX] > last[Place.INDEX]

    def same(field: Place, other: Place | None = None) -> Tensor:
        return (token[field] == first[field if other is None else other]) & (token[field] > 0)

    ahead, behind = token[Place.INDEX] - last[Place.INDEX], first[Place.INDEX] - token[Place.INDEX]
    steps = torch.where(after, ahead, behind).clamp(min=0).float()
    distance = torch.where(steps < 5, steps, 1 + 1.7 * steps.log2()).floor().clamp(max=_FAR)
    tabled = same(Place.TABLE)
    blocks = {
        Layout.SIBLING: same(Place.PARENT),
        Layout.SAME_TABLE: tabled,
        Layout.SAME_ROW: tabled & same(Place.ROW),
        Layout.COLUMN_HEADER: tabled & same(Place.COLUMN) & (token[Place.ROW] == 1),
        Layout.PARENT: same(Place.BLOCK, Place.PARENT),
        Layout.GRANDPARENT: same(Place.BLOCK, Place.GRANDPARENT),
        Layout.SAME_BLOCK: same(Place.BLOCK),
    }
    layout, bound = torch.zeros_like(ahead), torch.zeros_like(after)
    for way, case in blocks.items():
        layout = layout.masked_fill(case, way)
        if Layout.SAME_ROW <= way <= Layout.GRANDPARENT:
            bound |= case
    back, clauses = (
        first[Place.SENTENCE] - token[Place.SENTENCE],
        token[Place.CLAUSE] - first[Place.CLAUSE],
    )
    here, mentions = back == 0, token[Place.FAMILY] > 0
    rivals, figures = _rivals_between(place, span, after), _figures_between(place, span, after)
    in_step = here * (token[Place.TURNS] > 1) * (same(Place.TURN) + 2 * same(Place.TURNS))
    ways = {
        "distance": torch.where(after, distance, -distance).long() + _FAR,
        "sentences": 3 - back.clamp(-3, 3),
        "clauses": 4 + clauses.clamp(-4, 4),
        "figures between": figures + 4 * after,
        "layout": layout,
        "rivals between": (1 + rivals + 3 * after) * mentions,
        "in step": in_step,
    }
    offsets = place.new_tensor([0, *WAYS.values()][:-1]).cumsum(0)
    hot = steps.new_zeros(*steps.shape, sum(WAYS.values()))
    hot.scatter_(3, torch.stack([ways[name] for name in WAYS], 3) + offsets, 1.0)

    distance = distance.masked_fill(bound, 2)  # what the layout ties to a claim is near it
    nearest = (rivals == 0) | ~mentions
    windows = {
        "its clause": clauses == 0,
        "the last of each family": here & ~after & nearest,
        "the next of each family": here & after & nearest,
        "back to the last figure": here & ~after & (figures == 0),
        "on to the next figure": here & after & (figures == 0),
        "headings, headers and `respectively`": bound | here & (in_step == 3),
        "what a pronoun may mean": (back > 0) & (back < 4) & nearest,
    }
    starts = [
        *(6.0 * own - 4.5 for own in windows.values()),
        *(2 - distance * rate for rate in _FADING),
    ]
    return Standing(inside, hot, distance, torch.stack(starts, 3))


def _rivals_between(place: Tensor, span: Tensor, after: Tensor) -> Tensor:
    """How many mentions of the token's own family stand between it and the claim, up to 2."""
    family = place[..., Place.FAMILY]
    counts = ((family[:, :, None] == family[:, None]) * place[:, None, :, Place.STARTS]).cumsum(2)
    at_claim = counts.gather(2, span[:, None, :, 0].expand(-1, counts.shape[1], -1))
    between = counts.diagonal(dim1=1, dim2=2)[..., None] - at_claim
    return torch.where(after, between - 1, -between).clamp(0, 2)


def _figures_between(place: Tensor, span: Tensor, after: Tensor) -> Tensor:
    """How many figures stand between the token and the claim, up to 3."""
    through = place[..., Place.FIGURES]
    before = torch.cat([through[:, :1] * 0, through[:, :-1]], 1)
    ahead = before[..., None] - rows(through, (span[..., 1] - 1).clamp(min=0))[:, None]
    return torch.where(
        after, ahead, rows(before, span[..., 0])[:, None] - through[..., None]
    ).clamp(0, 3)
