"""A vector for each token in its context, and whether it is part of a claim in words."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from grounding.open.claims import TAGS
from grounding.open.inputs import Words
from grounding.open.network.layers import MEANING, WIDTH, gelu, mlp

_WINDOW, _STEPS = 5, (1, 1, 2)  # each layer sees so many tokens, so far apart
_FORGOTTEN = 0.06  # the share of words whose meaning is hidden in training


class TextEncoder(nn.Module):
    """Convolutions over each word's features, and its meaning alone and in context."""

    def __init__(self, features: int, dropout: float) -> None:
        super().__init__()
        self.meaning, self.features = nn.Linear(MEANING, WIDTH), nn.Linear(features, WIDTH)
        self.context = nn.Linear(MEANING, WIDTH, bias=False)
        self.layers = nn.ModuleList(nn.Linear(_WINDOW * WIDTH, WIDTH) for _ in _STEPS)
        self.norm, self.dropout = nn.LayerNorm(WIDTH), nn.Dropout(dropout)
        self.tags = mlp(WIDTH, 64, len(TAGS))

    def forward(self, words: Words, context: Tensor) -> tuple[Tensor, Tensor]:
        """[b, t, WIDTH], and the logits of `TAGS`."""
        meaning = self.meaning(self.dropout(8 * words.vector))
        if self.training:
            meaning = meaning * (torch.rand_like(meaning[..., :1]) > _FORGOTTEN)
        x = meaning + self.features(words.features) + self.context(self.dropout(context))
        real = words.real[..., None]
        for layer, step in zip(self.layers, _STEPS, strict=True):
            reach = _WINDOW // 2 * step
            padded = F.pad(self.dropout(self.norm(x)) * real, (0, 0, reach, reach))
            window = [padded.narrow(1, at * step, x.shape[1]) for at in range(_WINDOW)]
            x = x + gelu(layer(torch.cat(window, 2)))
        x = self.norm(x) * real
        return x, self.tags(x)
