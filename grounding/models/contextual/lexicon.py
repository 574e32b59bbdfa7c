"""What the word families learnt, as data."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from grounding.encoded import Tag
from grounding.models.base import Phrase
from grounding.models.contextual.words import Words
from grounding.phrases.meanings import ORDINAL, PAIR


def phrases(words: Words) -> Iterator[Phrase]:
    """Units by the share of their uses that name the tag, other phrases by their reliability."""
    spelling, tags, units = words.inventory.words, words.inventory.tags, words.units
    word, frequency = units.words.tolist(), units.frequency.tolist()
    for at, tag, count in zip(
        *(part.tolist() for part in units.tags_named(units.words)), strict=True
    ):
        yield Phrase(tags[tag].name, spelling[word[at]], count / frequency[at], count)
    for own in words.lexicon.meanings.records():
        if own["phrase"] // PAIR == ORDINAL:  # what it claims is the ordinal
            continue
        phrase = " ".join(spelling[word] for word in divmod(own["phrase"], PAIR) if word)
        ranges = defaultdict(list)
        for tag, low, high in zip(own["tag"], own["low"], own["high"], strict=True):
            ranges[tag].append((low, high))
        for tag in (tag for tag in ranges if tag >= 0):
            claim = _claim(ranges[tag], tags[tag])
            if tag == own["tag"][0] and tags[tag].kind == "number":
                claim |= {"mean": own["mean"], "deviation": own["deviation"]}
            yield Phrase(tags[tag].name, phrase, own["reliability"], own["count"], **claim)


def _claim(ranges: list[tuple[float, float]], tag: Tag) -> dict[str, Any]:
    if tag.kind == "category":
        held = (tag.categories[code] for code in sorted(int(low) for low, _ in ranges))
        return {"categories": tuple(category for category in held if category) or (None,)}
    (low, high), step = ranges[0], tag.step if tag.stated else 1
    if math.isfinite(high):  # it lies just under the first value out
        high = math.floor(high / step - 1e-6) * step
    return {name: round(x, 9) for name, x in (("low", low), ("high", high)) if math.isfinite(x)}
