"""Unit words: those that a number calls for because of its tag, such as `metres` or `rises`."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from grounding import ragged
from grounding.association import SIGNIFICANT
from grounding.encoded import Tensors

REACH = 8
"""The most tokens from a word to its number."""

_ITERATIONS = 12
_USUAL = 0.12  # a word that goes with this share of a tag's numbers is a usual word for it
_PURE = 0.85
_GAIN = 0.6  # nats that a rarer word must tell about the tag, beyond what its place tells
_LIFT = 1.5
_STANDS_ALONE = 0.3  # a word that so often names a number's tag still names it with no number
_RARER = 0.75  # trust in a rarer word: keeping company with a tag is not always naming it
_TIED = 0.15  # of all its uses, a rarer word must have this share with numbers


@dataclass(frozen=True)
class Neighbours(Tensors):
    """Words with the nearest number on each side in their clause. The last axis is the side."""

    word: Tensor
    distance: Tensor  # 0 where that side has no number
    tag: Tensor  # the number's tag; one past the last where it states no cell
    figure: Tensor  # its index among the corpus's


class UnitWords(nn.Module):
    """IBM model 2: a word comes from the number on its left or right, or from a background."""

    words: Tensor
    ratio: Tensor
    nearness: Tensor
    uses: Tensor
    frequency: Tensor
    particle: Tensor
    usual: Tensor

    def __init__(self, columns: list[int]) -> None:
        """`columns` gives each tag the tag of its column."""
        super().__init__()
        self.columns, self.tags = columns, len(columns)
        tags = len(columns)
        self.register_buffer("words", torch.zeros(0, dtype=torch.long))  # rising
        # By those words: P(word | tag, side) / P(word), the uses with each tag that the word
        # was found to name, and all its uses.
        self.register_buffer("ratio", torch.zeros(0, 2, tags + 1))
        self.register_buffer("uses", torch.zeros(0, tags + 1))
        self.register_buffer("frequency", torch.zeros(0))
        self.register_buffer("usual", torch.zeros(0, dtype=torch.bool))
        self.register_buffer("particle", torch.zeros(0, dtype=torch.long))
        self.register_buffer("nearness", torch.zeros(2, REACH + 1))  # odds by side and distance

    def learn(self, seen: Neighbours, content: Tensor, tags: Tensor, places: Tensor) -> Tensor:
        """Fit by EM, then keep the `content` words that name a tag.

        Every number in the corpus has one of `tags`, and one of `places`: a class for what came
        before it, which predicts its tag. Returns, by word id,
        the share of the word's uses that go with a grounded number.
        """
        width = self.tags + 1
        frequency = seen.word.bincount().float()
        token, hand = (seen.distance > 0).nonzero().T
        if not len(token):
            return torch.zeros_like(frequency)
        word, tag = seen.word[token], seen.tag[token, hand]
        keys, event = ((word * 2 + hand) * width + tag).unique(return_inverse=True)
        source, word_of = keys % (2 * width), keys // (2 * width)
        spot = hand * (REACH + 1) + seen.distance[token, hand]
        chances = spot.bincount(minlength=self.nearness.numel())
        share = 0.5 / seen.distance[token, hand]
        for _ in range(_ITERATIONS):
            counts = ragged.total(share, event, len(keys))
            # A tenth of every word stays with the background, or none would ever stand free.
            loose = frequency - 0.9 * ragged.total(counts, word_of, len(frequency))
            ratio = (
                counts
                / (ragged.total(counts, source, 2 * width)[source] + 1)
                / (loose / loose.sum())[word_of]
            )
            taken = ragged.total(share, spot, len(chances))
            nearness = taken / (chances - taken + 1)
            odds = nearness[spot] * ratio[event]
            share = odds / (1 + ragged.total(odds, token, len(seen.word))[token])

        share = share * content[token]
        tied = ragged.total(share * (tag < self.tags), word, len(frequency))
        words = (tied >= 3).nonzero()[:, 0]
        entry = ragged.find(words, word)
        known = entry >= 0
        uses, usual = _naming_uses(
            entry[known],
            tag[known],
            places[seen.figure[token, hand][known]],
            share[known],
            frequency[words],
            (tags, places),
            entry.new_tensor([*self.columns, self.tags]),
        )
        self.words, self.uses, self.usual = (part[uses.any(1)] for part in (words, uses, usual))
        self.frequency, self.nearness = frequency[self.words], nearness.view(2, -1)
        entry = ragged.find(self.words, word_of)
        table = ratio.new_zeros(len(self.words), 2 * width)
        self.ratio = table.index_put(
            (entry[entry >= 0], source[entry >= 0]), ratio[entry >= 0]
        ).view(-1, 2, width)
        self._learn_particles(seen)
        return tied / frequency.clamp(min=1)

    def _learn_particles(self, seen: Neighbours) -> None:
        """The word that stands between a unit word and its number on most uses, if one does."""
        entry = ragged.find(self.words, seen.word)
        gap = (entry >= 0) & (seen.distance[:, 1] == 2) & (seen.distance[:, 1].roll(-1) == 1)
        pairs, counts = torch.stack([entry, seen.word.roll(-1)])[:, gap].unique(
            dim=1, return_counts=True
        )
        usual = pairs[:, counts > 0.4 * self.uses.sum(1)[pairs[0]]]
        self.particle = torch.full_like(self.words, -1).index_put((usual[0],), usual[1])

    def forget(self, words: Tensor) -> None:
        """Take these words for units no longer."""
        self.uses[torch.isin(self.words, words)] = 0

    def forward(self, seen: Neighbours) -> tuple[Tensor, Tensor, Tensor]:
        """For words in `words`: the entry, P(it names its number) by side, and P(it names a tag
        with no number).
        """
        entry, side = ragged.find(self.words, seen.word), torch.arange(2, device=seen.word.device)
        odds = self.nearness[side, seen.distance] * self.ratio[entry[:, None], side, seen.tag]
        total = 1 + odds.sum(1)
        trust = torch.where(self.usual[entry], 1, _RARER) / total
        names = odds * trust[:, None] * (self.uses[entry[:, None], seen.tag] > 0)
        share = (self.uses.sum(1) / self.frequency)[entry]
        return entry, names, (1.5 * share).sqrt().clamp(max=1) * (share >= _STANDS_ALONE) / total


def _naming_uses(
    entry: Tensor,
    tag: Tensor,
    place: Tensor,
    share: Tensor,
    frequency: Tensor,
    numbers: tuple[Tensor, Tensor],
    column: Tensor,
) -> tuple[Tensor, Tensor]:
    """[word, tag] uses, zero where the word does not name the tag, and the usual words.

    `added` goes with whichever tag is due at that point of a sentence, and so names none.
    """
    (number_tag, number_place), width = numbers, len(column)
    words, places = len(frequency), int(number_place.max()) + 1
    due = (
        (number_place * width + number_tag)
        .bincount(minlength=places * width)
        .view(places, width)
        .float()
    )
    due[:, -1] = 0
    share = share * (tag < width - 1)
    observed = ragged.total(share, entry * width + tag, words * width).view(words, width)
    by_place = ragged.total(share, entry * places + place, words * places).view(words, places)
    expected = by_place @ (due / due.sum(1, keepdim=True).clamp(min=1))
    total = observed.sum(1, keepdim=True)
    lift = (observed + 0.5) / (expected + 0.5)
    gain = (observed * lift.log()).sum(1, keepdim=True) / total
    coverage = observed / (due.sum(0) + 5)
    pure = _PURE * total <= ragged.total(observed.T, column, width)[column].T
    usual = (coverage >= _USUAL) & (observed >= 3) & (pure | (coverage >= 3 * _USUAL))
    surprise = 2 * (observed * lift.log() - observed + expected)  # G-squared of a Poisson count
    telling = ((gain >= _GAIN) & (total >= _TIED * frequency[:, None])) | usual.any(1, keepdim=True)
    particular = (
        (lift >= _LIFT) & (surprise >= SIGNIFICANT / 3) & (observed >= (0.02 * total).clamp(max=15))
    )
    return observed * (usual | (telling & (particular | (coverage >= _USUAL)))), usual.any(1)
