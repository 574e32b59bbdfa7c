"""Index arithmetic over groups of unequal size that lie end to end."""

import torch
from torch import Tensor

_SHORT = 4096  # so many values are copied faster than they are masked


def bounds(owner: Tensor, groups: int) -> Tensor:
    """Where each group begins, and where the last ends, given each item's group in order."""
    return torch.searchsorted(owner.contiguous(), torch.arange(groups + 1, device=owner.device))


def expand(start: Tensor, end: Tensor) -> tuple[Tensor, Tensor]:
    """Every index of every range `start[i]:end[i]`, as (i, index)."""
    size = end - start
    owner = torch.repeat_interleave(size)
    shift = start - (size.cumsum(0) - size)
    return owner, torch.arange(len(owner), device=owner.device) + shift[owner]


def ordinal(owner: Tensor) -> tuple[Tensor, Tensor]:
    """How many items of its group come before each item, and how many after."""
    owner = owner.contiguous()
    index = torch.arange(len(owner), device=owner.device)
    first, end = torch.searchsorted(owner, owner), torch.searchsorted(owner, owner, right=True)
    return index - first, end - index - 1


def total(values: Tensor, owner: Tensor, groups: int) -> Tensor:
    """Each group's sum."""
    return values.new_zeros(groups, *values.shape[1:]).index_add(0, owner, values)


def best(values: Tensor, owner: Tensor, groups: int) -> Tensor:
    """The first item with its group's highest value, or -1 for an empty group."""
    top = values.new_zeros(groups).scatter_reduce(0, owner, values, "amax", include_self=False)
    winners = (values == top[owner]).nonzero()[:, 0]
    none = owner.new_full((groups,), -1)
    return none.scatter_reduce(0, owner[winners], winners, "amin", include_self=False)


def pick(values: Tensor, index: Tensor, otherwise: float = -1) -> Tensor:
    """`values[index]`, with `otherwise` where the index is -1 or just past the end."""
    if len(values) > max(index.numel(), _SHORT):  # few of many: do not copy them all
        none = (index < 0) | (index == len(values))
        picked = values[index.masked_fill(none, 0)]
        return picked.masked_fill(none.view(none.shape + (1,) * (values.dim() - 1)), otherwise)
    return torch.cat([values, values.new_full((1, *values.shape[1:]), otherwise)])[index]


def members(owner: Tensor, groups: Tensor) -> tuple[Tensor, Tensor]:
    """(place in `groups`, item) for the chosen groups' items; `owner` is in order."""
    owner, groups = owner.contiguous(), groups.contiguous()
    return expand(torch.searchsorted(owner, groups), torch.searchsorted(owner, groups, right=True))


def find(ordered: Tensor, wanted: Tensor) -> Tensor:
    """Where each wanted value stands among rising values that are not negative, or -1."""
    at = torch.searchsorted(ordered, wanted.contiguous())
    return at.masked_fill(pick(ordered, at, -2) != wanted, -1)


def order_by(*keys: Tensor) -> Tensor:
    """The order that sorts items by the first key, then by the next. Ties keep their order."""
    order = keys[-1].argsort(stable=True)
    for key in reversed(keys[:-1]):
        order = order[key[order].argsort(stable=True)]
    return order
