"""Where names stand in texts, and how far a name reaches from its capitalised word."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import torch

from grounding.association import SIGNIFICANT, g_squared
from grounding.encoding.mentions import CAPITAL, STOP, Passage

_REACH = 3  # words on each side
_SAMPLE = 200  # of the column's other names
_ALWAYS = 0.8  # of a name's uses: the share that must have a word of it


class Place(NamedTuple):
    """Some tokens of a passage. `symbols` has its lemmas, and a tag for each token of a value."""

    passage: Passage
    symbols: list[Hashable]
    start: int
    end: int

    def beside(self, side: int, most: int) -> list[int]:
        """The free words before (-1) or after (1), nearest first, up to any punctuation."""
        forms, found = self.passage.forms, list[int]()
        at = self.end if side > 0 else self.start - 1
        while len(found) < most and 0 <= at < len(forms) and isinstance(self.symbols[at], str):
            is_word = forms[at].key or self.passage.document.tokens[at] == "-"
            if not is_word or at + (side < 0) in self.passage.starts:
                break
            found.append(at)
            at += side
        return found


def capitalised(passage: Passage, at: int) -> bool:
    """Whether a word may be a name's. A function word needs its capital within a sentence."""
    traits = passage.forms[at].traits
    return bool(traits & CAPITAL) and not (traits & STOP and at in passage.starts)


def other_words(own: Sequence[Place], others: Sequence[Place]) -> tuple[str, str]:
    """The lemmas of a name before and after the word at the places `own`: `mostu` of `Karlova`.

    They nearly always come with that word, and seldom with the `others` of its column, which
    tells them from the wording around all names. A function word does not end a name.
    """
    others = others[:: 1 + len(others) // _SAMPLE]
    before, after = (_side(own, others, side) for side in (-1, 1))
    return " ".join(reversed(before)), " ".join(after)


def _side(own: Sequence[Place], others: Sequence[Place], side: int) -> list[str]:
    runs = [(place, place.beside(side, _REACH)) for place in own]
    words: list[str] = []
    for size in range(1, _REACH + 1):
        ends: dict[tuple[str, ...], list[tuple[Passage, int]]] = defaultdict(list)
        for (passage, *_), run in runs:
            if len(run) >= size:
                lemmas = tuple(passage.forms[at].lemma for at in run[:size])
                ends[lemmas].append((passage, run[size - 1]))
        lemmas = max(ends, key=lambda lemmas: len(ends[lemmas]), default=())
        if (count := len(ends[lemmas])) < _ALWAYS * len(own):
            break
        passage, at = ends[lemmas][0]
        last = passage.forms[at]
        if capitalised(passage, at) or last.key and not last.traits & STOP:
            # The others' own words lie in between, so they are searched further.
            near = ([p.symbols[at] for at in p.beside(side, 2 * _REACH)] for p in others)
            elsewhere = sum(last.lemma in symbols for symbols in near)
            both, named, with_word = torch.tensor([count, len(own), count + elsewhere])
            strength = g_squared(both, named, with_word, len(own) + len(others))
            if 2 * elsewhere * len(own) > count * len(others) or not strength >= SIGNIFICANT:
                break
            words = list(lemmas)
    return words
