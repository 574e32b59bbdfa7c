"""The processes that share one training."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import torch
import torch.distributed as dist
from torch import Tensor

from grounding.errors import GroundingError

Item = TypeVar("Item")


@dataclass(frozen=True)
class Workers:
    """This process's place among them. The default is a process on its own."""

    rank: int = 0
    size: int = 1
    gpus: "dist.ProcessGroup | None" = None  # joins their GPUs; else tensors go through the host

    def share(self, items: Sequence[Item]) -> Sequence[Item]:
        """This worker's part of `items`."""
        return items[self.rank :: self.size]

    def add_up(self, tensors: Iterable[Tensor]) -> None:
        """Replace each tensor by its sum over the workers, in one exchange."""
        if self.size == 1:
            return
        tensors = list(tensors)
        flat = torch.cat([tensor.detach().reshape(-1) for tensor in tensors])
        device, group = flat.device, self.gpus if flat.is_cuda else None
        if group is None:
            flat = flat.cpu()
        try:
            dist.all_reduce(flat, group=group)
        except RuntimeError as error:
            raise GroundingError(
                f"rank {self.rank} lost contact with another rank, which has probably died; "
                "run the same command again to resume from the last epoch"
            ) from error
        totals = flat.to(device).split([tensor.numel() for tensor in tensors])
        for tensor, total in zip(tensors, totals, strict=True):
            tensor.detach().copy_(total.view_as(tensor))
