"""Modifiers: words that judge the number after them, whatever its tag, such as `a mere 3`."""

import torch
from torch import Tensor, nn

from grounding import ragged
from grounding.association import SIGNIFICANT

_SHIFT = 0.2  # from the middle of the tag's values, as a share of them


class Modifiers(nn.Module):
    """Finds the words that stand before numbers which are high, or low, for their tag."""

    words: Tensor
    standing: Tensor
    tag: Tensor
    count: Tensor
    mean: Tensor
    deviation: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("words", torch.zeros(0, dtype=torch.long))  # rising
        # By those words: the mean share of a tag's stated values that lie below the number,
        # the tag that the word is used with most, its uses, and their values with that tag.
        self.register_buffer("standing", torch.zeros(0))
        self.register_buffer("tag", torch.zeros(0, dtype=torch.long))
        for name in ("count", "mean", "deviation"):
            self.register_buffer(name, torch.zeros(0))

    def learn(self, word: Tensor, tag: Tensor, value: Tensor) -> None:
        """Learn from grounded numbers, each with the word before it or -1."""
        levels, level = value.unique(return_inverse=True)
        key = tag * len(levels) + level
        ordered = key.sort().values
        first, last = (torch.searchsorted(ordered, edge * len(levels)) for edge in (tag, tag + 1))
        middle = (
            torch.searchsorted(ordered, key) + torch.searchsorted(ordered, key, right=True)
        ) / 2
        standing = ((middle - first) / (last - first))[word >= 0]
        words, entry, count = word[word >= 0].unique(return_inverse=True, return_counts=True)
        mean = ragged.total(standing, entry, len(words)) / count
        shift = (mean - 0.5).abs()
        keep = (shift >= _SHIFT) & (
            12 * count * shift**2 >= 0.7 * SIGNIFICANT
        )  # 1/12: a uniform's variance
        _, pair, uses = (tag[word >= 0] * len(words) + entry).unique(
            return_inverse=True, return_counts=True
        )
        commonest = tag[word >= 0][ragged.best(uses[pair], entry, len(words))]
        own = tag[word >= 0] == commonest[entry]
        powers = value[word >= 0][own, None] ** torch.arange(3, device=value.device)
        size, total, squares = ragged.total(powers, entry[own], len(words))[keep].T
        self.words, self.standing, self.tag = words[keep], mean[keep], commonest[keep]
        self.count, self.mean = count[keep].float(), (total / size).float()
        self.deviation = (squares / size - (total / size) ** 2).clamp(min=0).sqrt().float()

    def forward(self, word: Tensor) -> Tensor:
        """P(each word judges the number after it): higher, the more its numbers stand out."""
        standing = ragged.pick(self.standing, ragged.find(self.words, word), 0.5)
        return (2 * (standing - 0.5).abs()).sqrt()
