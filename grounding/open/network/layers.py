"""What the network's parts share."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

MEANING, WIDTH = 384, 96
"""The sizes of the encoder's vectors, and of a token's or a claim's own."""


def gelu(x: Tensor) -> Tensor:
    """Transposed, as torch gives a contiguous tensor to oneDNN, which keeps a kernel a shape."""
    return F.gelu(x.mT).mT


class _Gelu(nn.Module):
    def forward(self, x: Tensor) -> Tensor:
        return gelu(x)


def mlp(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    """Two layers."""
    return nn.Sequential(nn.Linear(inputs, hidden), _Gelu(), nn.Linear(hidden, outputs))


def rows(values: Tensor, index: Tensor) -> Tensor:
    """`values[b, index[b]]` for each b, with a gradient that is summed in a fixed order."""
    offset = torch.arange(len(values), device=index.device) * values.shape[1]
    flat = (index + offset.view(-1, *[1] * (index.dim() - 1))).flatten()
    return values.flatten(0, 1).index_select(0, flat).view(*index.shape, *values.shape[2:])
