"""The vocabulary of words and phrases that tags may emit."""

import torch
from torch import Tensor, nn

from grounding import ragged
from grounding.emissions.batch import Vocabulary
from grounding.models.generative.reading import Reading

_MULTIPLIER = 6364136223846793005  # Knuth's: keys are polynomial hashes modulo 2 ** 64


class Phrases(nn.Module):
    """Runs of up to `max_span` units that training saw at least `min_count` times."""

    keys: Tensor  # [phrase], rising
    words: Tensor  # [phrase, position], padded with -1
    frequency: Tensor  # [phrase]

    def __init__(self, max_span: int, min_count: int) -> None:
        super().__init__()
        self.max_span, self.min_count = max_span, min_count
        for name in ("keys", "words", "frequency"):
            self.register_buffer(name, torch.zeros(0, dtype=torch.int64))

    def learn(self, reading: Reading, sentences: Tensor) -> None:
        """Count the runs in these sentences."""
        width, unit = self._runs(reading)
        used = torch.isin(reading.units.sentence[unit], sentences)
        start, end = reading.units.start[unit[used]], reading.units.end[(unit + width)[used]]
        word = reading.corpus.tokens.word
        keys, run, counts = _keys(word, start, end).unique(return_inverse=True, return_counts=True)
        kept = counts >= self.min_count
        example = ragged.best(torch.zeros_like(run), run, len(keys))[kept]
        start, end = start[example], end[example]
        phrase, token = ragged.expand(start, end)
        self.keys, self.frequency = keys[kept], counts[kept]
        self.words = word.new_full((len(start), max((end - start).tolist(), default=0)), -1)
        self.words[phrase, token - start[phrase]] = word[token]

    def find(self, reading: Reading) -> Tensor:
        """[width, unit]: the phrase that starts at each unit, or -1."""
        units, (width, unit) = reading.units, self._runs(reading)
        keys = _keys(reading.corpus.tokens.word, units.start[unit], units.end[unit + width])
        place = torch.searchsorted(self.keys, keys)
        known = ragged.pick(self.keys, place, 0) == keys
        found = unit.new_full((self.max_span, len(units.start)), -1)
        found[width[known], unit[known]] = place[known]
        return found

    def vocabulary(self, words: tuple[str, ...]) -> Vocabulary:
        """The phrases as text."""
        texts = (" ".join(words[w] for w in phrase if w >= 0) for phrase in self.words.tolist())
        return Vocabulary(tuple(texts), self.frequency)

    def _runs(self, reading: Reading) -> tuple[Tensor, Tensor]:
        """The width and the first unit of every run that could be a phrase."""
        units = reading.units
        remaining = ragged.ordinal(units.sentence)[1]
        allowed, joined = [units.wordy], units.joins
        for width in range(1, self.max_span):
            joined = joined & units.joins.roll(-width) & (remaining >= width)
            allowed.append(joined)
        return torch.stack(allowed).nonzero(as_tuple=True)  # type: ignore[return-value]


def _keys(word: Tensor, start: Tensor, end: Tensor) -> Tensor:
    run, token = ragged.expand(start, end)
    terms = (word[token] + 1) * torch.pow(_MULTIPLIER, token - start[run])
    return ragged.total(terms, run, len(start))
