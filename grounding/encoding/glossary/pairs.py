"""Which words occur with which cell values, more often than by chance."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

import torch

from grounding.association import SIGNIFICANT, cooccurrences, g_squared
from grounding.encoding.mentions import Mention, Passage

Found = Sequence[tuple[Passage, list[Mention]]]
"""Passages with their literal mentions."""


@dataclass(frozen=True, slots=True)
class Association:
    """Documents that have a word, a source (a value or a column), and both."""

    word: str
    source: tuple
    both: float
    with_word: float
    with_source: float
    g_squared: float


def significant_pairs(
    words: Sequence[Iterable[str]], sources: Sequence[Iterable[tuple]]
) -> list[Association]:
    """The significant positive associations between each document's words and sources."""

    def number(cases: Sequence[Iterable[Hashable]]) -> tuple[torch.Tensor, list]:
        ids: dict[Hashable, int] = {}
        pairs = [
            (case, ids.setdefault(item, len(ids)))
            for case, items in enumerate(cases)
            for item in dict.fromkeys(items)
        ]
        return torch.tensor(pairs, dtype=torch.long).reshape(-1, 2).T, list(ids)

    (left, word_of), (right, source_of) = number(words), number(sources)
    word, source, both = cooccurrences(left, right)
    word, source, both = word[both >= 3], source[both >= 3], both[both >= 3]
    with_word, with_source = left[1].bincount()[word], right[1].bincount()[source]
    strength = g_squared(both, with_word, with_source, len(words))
    columns = (word, source, both, with_word, with_source, strength)
    kept = zip(*(column[strength >= SIGNIFICANT].tolist() for column in columns), strict=True)
    return [Association(word_of[w], source_of[s], *counts) for w, s, *counts in kept]


def free_words(passage: Passage, mentions: list[Mention]) -> list[int]:
    """The words that no mention covers."""
    taken = {at for mention in mentions for at in range(mention.start, mention.end)}
    return [at for at, form in enumerate(passage.forms) if form.key and at not in taken]
