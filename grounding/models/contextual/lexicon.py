"""What the word families learnt, as data."""

import math
from collections.abc import Iterator
from typing import Any

import torch

from grounding.emissions.rules import PAIR, Rules
from grounding.encoded import Tag
from grounding.models.base import Phrase
from grounding.models.contextual.words import Words


def phrases(words: Words) -> Iterator[Phrase]:
    """Units by the share of their uses that name the tag, modifiers by how far their numbers
    stand out, and judgements by their reliability.
    """
    spelling, tags, units = words.inventory.words, words.inventory.tags, words.units
    for entry, tag in units.uses.nonzero().tolist():
        count = float(units.uses[entry, tag])
        yield Phrase(
            tags[tag].name,
            spelling[units.words[entry]],
            count / float(units.frequency[entry]),
            count,
        )
    modifiers = words.modifiers
    for word, standing, tag, count, mean, deviation in zip(
        *(part.tolist() for part in modifiers.buffers()), strict=True
    ):
        yield Phrase(
            tags[tag].name, spelling[word], 2 * abs(standing - 0.5), count, mean, deviation
        )
    rules = words.judgements.rules
    for rule in (rules.take(slice(at, at + 1)) for at in range(len(rules.tag))):
        phrase = " ".join(spelling[word] for word in divmod(int(rule.phrase), PAIR) if word)
        for tag in (rule.either | rule.also)[0].nonzero()[:, 0].tolist():
            claim = _claim(rule, tags[tag])
            if tag == int(rule.tag) and tags[tag].kind == "number":
                claim |= {"mean": float(rule.mean), "deviation": float(rule.deviation)}
            yield Phrase(
                tags[tag].name, phrase, float(rule.reliability), float(rule.count), **claim
            )


def _claim(rule: Rules, tag: Tag) -> dict[str, Any]:
    if tag.kind == "category":
        holds = rule.hold(torch.arange(len(tag.categories), device=rule.low.device)).tolist()
        return {
            "categories": tuple(c for c, held in zip(tag.categories, holds, strict=True) if held)
        }
    step = tag.step if tag.stated else 1
    high = (rule.high / step - 1e-6).floor() * step  # `high` lies just under the first value out
    bounds = {"low": float(rule.low), "high": float(high)}
    return {name: round(value, 9) for name, value in bounds.items() if math.isfinite(value)}
