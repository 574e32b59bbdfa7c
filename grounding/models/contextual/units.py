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
_GAIN = 0.6  # nats that a rarer word must tell about the tag, beyond what its place tells
_TIED = 0.4  # a word so often tied to a number is its unit, and names the tag with no number too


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
    frequency: Tensor
    particle: Tensor
    pairs: Tensor
    ratio: Tensor
    uses: Tensor
    nearness: Tensor

    def __init__(self, tags: int) -> None:
        super().__init__()
        self.width = tags + 1
        self.register_buffer("words", torch.zeros(0, dtype=torch.long))  # rising
        self.register_buffer("frequency", torch.zeros(0))  # by word, as is the next
        self.register_buffer("particle", torch.zeros(0, dtype=torch.long))
        # For each `word * width + tag` that was seen, rising: P(word | tag, side) / P(word), and
        # the uses in which the word was found to name the tag.
        self.register_buffer("pairs", torch.zeros(0, dtype=torch.long))
        self.register_buffer("ratio", torch.zeros(0, 2))
        self.register_buffer("uses", torch.zeros(0))
        self.register_buffer("nearness", torch.zeros(2, REACH + 1))  # odds by side and distance

    def learn(self, seen: Neighbours, content: Tensor, tags: Tensor, places: Tensor) -> Tensor:
        """Fit by EM, then keep the `content` words that name a tag.

        Every number in the corpus has one of `tags`, and one of `places`: a class for what came
        before it, which predicts its tag. Returns the words that mostly go with a stated cell.
        """
        width, frequency = self.width, seen.word.bincount().float()
        token, side = (seen.distance > 0).nonzero().T
        if not len(token):
            return token
        word, tag = seen.word[token], seen.tag[token, side]
        pairs, pair = (word * width + tag).unique(return_inverse=True)
        event, word_of = 2 * pair + side, pairs // width
        spot = side * (REACH + 1) + seen.distance[token, side]
        chances = spot.bincount(minlength=self.nearness.numel())
        share = 0.5 / seen.distance[token, side]
        for _ in range(_ITERATIONS):
            counts = ragged.total(share, event, 2 * len(pairs)).view(-1, 2)
            # A tenth of every word stays with the background, or none would ever stand free.
            loose = frequency - 0.9 * ragged.total(counts.sum(1), word_of, len(frequency))
            ratio = counts / (ragged.total(counts, pairs % width, width)[pairs % width] + 1)
            ratio = ratio / (loose / loose.sum())[word_of, None]
            taken = ragged.total(share, spot, len(chances))
            nearness = taken / (chances - taken + 1)
            odds = nearness[spot] * ratio.flatten()[event]
            share = odds / (1 + ragged.total(odds, token, len(seen.word))[token])

        share = share * content[token] * (tag < width - 1)
        tied = ragged.total(share, word, len(frequency))
        share = share * (tied >= 3)[word]
        expected = _expected(
            pairs, width, word, places[seen.figure[token, side]], share, tags, places
        )
        uses = self._naming_uses(
            pairs, ragged.total(share, pair, len(pairs)), expected, frequency, tags
        )
        self.words, self.nearness = word_of[uses > 0].unique(), nearness.view(2, -1)
        self.frequency = frequency[self.words]
        kept = ragged.find(self.words, word_of) >= 0
        self.pairs, self.ratio, self.uses = pairs[kept], ratio[kept], uses[kept]
        self._learn_particles(seen)
        return (tied >= _TIED * frequency.clamp(min=1)).nonzero()[:, 0]

    def _naming_uses(
        self, pairs: Tensor, observed: Tensor, expected: Tensor, frequency: Tensor, tags: Tensor
    ) -> Tensor:
        """Each pair's uses, or zero where the word does not name the tag.

        `added` goes with whichever tag is due at that point of a sentence, and so names none.
        """
        word, tag = pairs // self.width, pairs % self.width
        total = ragged.total(observed, word, len(frequency))[word]
        lift = (observed + 0.5) / (expected + 0.5)
        gain = ragged.total(observed * lift.log(), word, len(frequency))[word] / total
        common = observed / (tags.bincount(minlength=self.width)[tag] + 5) >= _USUAL
        usual = common & (observed >= 3)
        usual_word = word[usual].bincount(minlength=len(frequency)) > 0
        surprise = 2 * (observed * lift.log() - observed + expected)  # G-squared of a Poisson count
        telling = (gain >= _GAIN) | usual_word[word]
        particular = (lift > 1) & (surprise >= SIGNIFICANT / 3)
        particular &= observed >= (0.02 * total).clamp(max=15)
        return observed * (usual | (telling & (particular | common)))

    def _learn_particles(self, seen: Neighbours) -> None:
        """The word that stands between a unit word and its number on most uses, if one does."""
        entry = ragged.find(self.words, seen.word)
        gap = (entry >= 0) & (seen.distance[:, 1] == 2) & (seen.distance[:, 1].roll(-1) == 1)
        pairs, counts = torch.stack([entry, seen.word.roll(-1)])[:, gap].unique(
            dim=1, return_counts=True
        )
        usual = pairs[:, counts > 0.4 * self._named()[pairs[0]]]
        self.particle = torch.full_like(self.words, -1).index_put((usual[0],), usual[1])

    def _named(self) -> Tensor:
        """By word: the uses in which it names a tag."""
        return ragged.total(
            self.uses, ragged.find(self.words, self.pairs // self.width), len(self.words)
        )

    def forget(self, words: Tensor) -> None:
        """Take these words for units no longer."""
        self.uses[torch.isin(self.pairs // self.width, words)] = 0

    def tags_named(self, word: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """(place in `word`, tag, uses) for every tag that these words name."""
        pairs, uses = self.pairs[self.uses > 0], self.uses[self.uses > 0]
        place, pair = ragged.members(pairs // self.width, word)
        return place, pairs[pair] % self.width, uses[pair]

    def commonest(self, word: Tensor, table: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """As `tags_named`, with only the most used tag of each table. `table` is by tag."""
        own, tag, uses = self.tags_named(self.words)
        groups, group = (own * len(table) + table[tag]).unique(return_inverse=True)
        best = ragged.best(uses, group, len(groups))
        place, at = ragged.members(self.words[own[best]], word)
        return place, tag[best[at]], uses[best[at]]

    def forward(self, seen: Neighbours) -> tuple[Tensor, Tensor, Tensor]:
        """For words in `words`: the entry, P(it names its number) by side, and P(it names a tag
        with no number).
        """
        entry, side = ragged.find(self.words, seen.word), torch.arange(2, device=seen.word.device)
        pair = ragged.find(self.pairs, seen.word[:, None] * self.width + seen.tag)
        odds = self.nearness[side, seen.distance] * self.ratio[pair, side] * (pair >= 0)
        total = 1 + odds.sum(1)
        names = odds / total[:, None] * (self.uses[pair] > 0)
        share = (self._named() / self.frequency)[entry]
        return entry, names, (1.5 * share).sqrt().clamp(max=1) * (share >= _TIED) / total


def _expected(
    pairs: Tensor,
    width: int,
    word: Tensor,
    place: Tensor,
    share: Tensor,
    tags: Tensor,
    places: Tensor,
) -> Tensor:
    """Each pair's uses, if its word went with whichever tag is due wherever it stands."""
    size = int(places.max()) + 1
    stated = tags < width - 1
    due, count = (tags * size + places)[stated].unique(return_counts=True)
    chance = count / places[stated].bincount(minlength=size)[due % size]
    stands, at = (word * size + place).unique(return_inverse=True)
    pair, own = ragged.members(due // size, pairs % width)
    found = ragged.find(stands, pairs[pair] // width * size + due[own] % size)
    uses = ragged.pick(ragged.total(share, at, len(stands)), found, 0)
    return ragged.total(uses * chance[own], pair, len(pairs))
