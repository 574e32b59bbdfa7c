"""Brings the word families of a run of format 1 into their present form."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor

from grounding.encoded import Inventory
from grounding.models.contextual.context import count_symbols
from grounding.phrases.meanings import ORDINAL, PAIR, Meanings

Weights = dict[str, Tensor]
Paraphrases = Mapping[str, Sequence[Sequence[Any]]]

_REPLACED = ("words.judgements.", "words.modifiers.", "words.places.", "words.units.usual")


def migrate_words(weights: Weights, inventory: Inventory, glossary: Mapping[str, Any]) -> Weights:
    """The weights, with the rules, modifiers, places and the glossary's paraphrases as meanings."""
    if "words.judgements.phrase" not in weights:
        return weights
    rules, modifiers, places = (_records(weights, prefix) for prefix in _REPLACED[:3])
    ruled = {(rule["phrase"], rule["tag"]) for rule in rules}
    found = [_rule(rule, inventory) for rule in rules]
    found += [*_paraphrases(glossary["paraphrases"], inventory), *map(_place, places)]
    found += [_modifier(own) for own in modifiers if (own["words"], own["tag"]) not in ruled]
    kept = {name: tensor for name, tensor in weights.items() if not name.startswith(_REPLACED)}
    kept |= {f"words.lexicon.{name}": part for name, part in Meanings.of(found).parts().items()}
    kept["words.literal"] = torch.zeros(len(inventory.tags), 2)
    return kept | _keeping(weights, found, len(rules), inventory) | _units(weights)


def _records(weights: Weights, prefix: str) -> list[dict[str, Any]]:
    own = {n.removeprefix(prefix): t.tolist() for n, t in weights.items() if n.startswith(prefix)}
    return [dict(zip(own, values, strict=True)) for values in zip(*own.values(), strict=True)]


def _meaning(phrase: int, conditions: list[tuple], **fields: Any) -> dict[str, Any]:
    columns = dict(
        zip(("tag", "low", "high", "required"), zip(*conditions, strict=True), strict=True)
    )
    usual = {"view": 0, "entailed": True, "chance": 0.2, "count": 0, "mean": 0, "deviation": 0}
    return usual | columns | fields | {"phrase": phrase}


def _rule(rule: dict[str, Any], inventory: Inventory) -> dict[str, Any]:
    main, bounds = rule["tag"], (rule["low"], rule["high"])
    conditions = [(main, *bounds, False)]
    if categories := inventory.tags[main].categories:
        codes = (code for code in range(len(categories)) if (code == bounds[0]) != rule["outside"])
        conditions = [(main, code, code, False) for code in codes]
    for tag, (either, also) in enumerate(zip(rule["either"], rule["also"], strict=True)):
        conditions += [(tag, *bounds, also)] * (tag != main and (either or also))
    same = {name: rule[name] for name in ("view", "reliability", "count", "mean", "deviation")}
    return _meaning(rule["phrase"], conditions, entailed=rule["sharp"], chance=rule["base"], **same)


def _place(place: dict[str, Any]) -> dict[str, Any]:
    phrase, conditions = ORDINAL * PAIR + place["words"], [(place["tag"], 0, 0, False)]
    return _meaning(phrase, conditions, reliability=place["reliability"])


def _modifier(own: dict[str, Any]) -> dict[str, Any]:
    """A word that stood before high or low numbers leans that way."""
    mean, deviation, high = own["mean"], own["deviation"], own["standing"] > 0.5
    bounds = (mean - deviation, torch.inf) if high else (-torch.inf, mean + deviation)
    fields = {"count": own["count"], "mean": mean, "deviation": deviation, "entailed": False}
    reliability = 2 * abs(own["standing"] - 0.5)
    return _meaning(own["words"], [(own["tag"], *bounds, False)], reliability=reliability, **fields)


def _paraphrases(paraphrases: Paraphrases, inventory: Inventory) -> Iterator[dict[str, Any]]:
    ids = {word: index for index, word in enumerate(inventory.words)}
    for word, entries in paraphrases.items():
        for tag in {entry[0] for entry in entries if not entry[4]} if word in ids else ():
            own, categories = [e for e in entries if e[0] == tag], inventory.tags[tag].categories
            values = [entry[1] for entry in own if entry[1] in categories]
            # A word for both answers was the one that a negation turned.
            values = ["yes"] if set(values) == {"yes", "no"} else values
            conditions = [(tag, code, code, False) for code in map(categories.index, values)]
            if conditions:
                chance, weight = len(values) / (len(categories) + 1), max(e[2] for e in own)
                reliability = weight * chance / (1 - weight + weight * chance)
                count = max(entry[3] for entry in own)
                yield _meaning(
                    ids[word], conditions, reliability=reliability, chance=chance, count=count
                )


def _keeping(weights: Weights, found: list[dict], rules: int, inventory: Inventory) -> Weights:
    """The classifier's features by the meanings' new places. A new one holds by its reliability."""
    size = 4 * count_symbols(inventory) + 1
    place = torch.tensor([own["phrase"] for own in found]).argsort(stable=True).argsort()
    features, weight = weights["words.keeping.features"], weights["words.keeping.weight"]
    rate = torch.tensor([1 - (1 - m["reliability"]) * (1 - m["chance"]) for m in found[rules:]])
    features = torch.cat(
        [place[features // size] * size + features % size, (place[rules:] + 1) * size - 1]
    )
    weight = torch.cat([weight, (rate.logit(0.01) - weights["words.keeping.bias"]) / 3])
    features, order = features.sort()
    return {"words.keeping.features": features, "words.keeping.weight": weight[order]}


def _units(weights: Weights) -> Weights:
    """The [word, tag] tables as lists of the pairs that were seen."""
    words, ratio, uses = (weights[f"words.units.{name}"] for name in ("words", "ratio", "uses"))
    entry, tag = (ratio.any(1) | (uses > 0)).nonzero().T
    return {
        "words.units.pairs": words[entry] * uses.shape[1] + tag,
        "words.units.ratio": ratio[entry, :, tag],
        "words.units.uses": uses[entry, tag],
    }
