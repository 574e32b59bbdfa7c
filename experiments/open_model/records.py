"""Simulated notes on one small record: each figure rounded, hedged, bounded or converted.

The written reports are about tables, where a bound mostly selects rows and claims nothing.
"""

import math
import random
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from phrasing import chosen, mark
from written import Report, parsed

from grounding.open.passage import Source
from grounding.open.text import Analyser
from grounding.queries import naming
from grounding.queries.printing import path
from grounding.values.headers import spaced
from grounding.values.units import convert

SENTENCE = (
    "(The|Its|Their) [measure] (is|was|stands at|came to|reached) [figure]|[Measure]: [figure]"
    "|(It|This one|That) (has|had|shows|reports) (a |)[measure] of [figure]"
    "|[Measure] (is|was|totals|comes in at) [figure]"
    "|(It has|There are|We counted|With) [figure] [measure]"
)
LABELLED = (
    "(The|Its) [measure] (is|was|will be) [label]"
    "|(It|This one|That) (is|was|looks|counts as) [label]"
    "|(There is|There will be|You get|We found|They report|Look for|Plan on) [label](| here| today)"
    "|(It|This one) (has|gets|uses|comes with|shows) [label]|[Label] is (listed|expected|the case)"
)
NAMED = (
    "(The|Its) [measure] (is|was) [name]|[name] (is|was) (the|its) [measure]"
    "|It (has|had|lists) [name] (as|for) (its |the |)[measure]"
    "|(It has|This is) (a|the) [name] [measure]"
)
ANSWERED = {
    True: "(It|This one) (has|offers|includes|comes with) [and]",
    False: "(It|This one) (has no|does not have|does not include|offers no) [or]"
    "|(It|This one) (lacks|comes without) [and]",
}
HEDGES = {
    "near": ("about", "around", "roughly", "approximately"),
    "floor": ("more than", "over", "above", "at least", "just over"),
    "ceiling": ("less than", "under", "below", "fewer than", "at most", "nearly", "almost"),
}
KIN = [
    ("mm", "cm", "m", "km", "miles"),
    ("mg", "g", "kg", "t", "lb"),
    ("ms", "s", "min", "h"),
    ("°C", "°F"),
    ("kB", "MB", "GB", "TB"),
    ("Wh", "kWh", "MWh"),
]
NAME = re.compile(r"[A-Z][a-z.]+( [A-Z&][\w.'-]*){0,3}")
_LABEL = re.compile("[a-z]{3,}( [a-z]+)?")
SCALES = {1e3: ("k", " thousand"), 1e6: ("m", "M", " million"), 1e9: ("bn", " billion")}


def records(data: Any) -> Iterator[dict]:
    """The plain fields of each object in the data that has an amount. Of a list, the first."""
    if isinstance(data, dict):
        plain = {key: own for key, own in data.items() if not isinstance(own, dict | list)}
        if any(type(own) in (int, float) and own for own in plain.values()):
            yield plain
        for own in data.values():
            yield from records(own)
    elif isinstance(data, list) and data:
        yield from records(data[0])


def notes(
    written: Sequence[Report], count: int, analyser: Analyser, rng: random.Random
) -> Iterator[Report]:
    """About so many notes, on records from the reports' data."""
    found = [record for report in written for record in records(report.data)]
    keys = (key for record in found for key, own in record.items() if type(own) is int)
    measures = [spaced(key).lower() for key in keys if len(key) > 4]
    labels: dict[str, set[str]] = defaultdict(set)
    for key, own in (field for record in found for field in record.items()):
        if isinstance(own, str) and _LABEL.fullmatch(own) and key.isidentifier():
            labels[key].add(own)
    for record in rng.choices(found, k=count):
        worded = _worded(record, labels, rng) if rng.random() < 0.5 else {}
        yield from filter(None, [note(record, worded, measures, analyser, rng)])


def _worded(record: dict, labels: Mapping[str, set[str]], rng: random.Random) -> dict[tuple, str]:
    """Sentences on a label, a name and like answers, by their keys. False labels are others'."""
    found = {}
    if keys := [key for key, own in record.items() if own in labels[key] and labels[key] - {own}]:
        key = rng.choice(keys)
        false = rng.choice(sorted(labels[key] - {record[key]}))
        label = mark(record[key], path(f"/{key}", record), false)
        sentence = chosen(LABELLED, rng).replace("[measure]", spaced(key).lower())
        found[(key,)] = re.sub(r"(?i)\[label\]", lambda _: label, sentence)
    names = {key: own for key, own in record.items() if type(own) is str and NAME.fullmatch(own)}
    if len(set(names.values())) == len(names) > 1 and all(map(str.isidentifier, names)):
        key, other = rng.sample(list(names), 2)
        name = mark(names[key], path(f"/{key}", record), names[other])
        sentence = chosen(NAMED, rng).replace("[measure]", spaced(key).lower())
        found[key, other] = sentence.replace("[name]", name)
    answer = rng.random() < 0.3
    if keys := [key for key, own in record.items() if own is answer and _LABEL.fullmatch(key)]:
        *others, last = (mark(key, path(f"/{key}", record), None) for key in keys[:3])
        before = f"{', '.join(others)} \\1 " * bool(others)
        found[tuple(keys[:3])] = re.sub(
            r"\[(and|or)\]", before + last, chosen(ANSWERED[answer], rng)
        )
    return found


def note(
    record: dict,
    worded: Mapping[tuple, str],
    strangers: Sequence[str],
    analyser: Analyser,
    rng: random.Random,
) -> Report | None:
    """A few sentences on some of a record's fields, and at times on a measure that it lacks."""
    keys = rng.sample(list(record), min(len(record), rng.choice((1, 2, 4, 6, 10))))
    keys += [key for own in worded for key in own]
    data = {key: own for key, own in record.items() if key in keys}
    source, claims = Source(data, analyser), []
    facts, lines = source.facts, source.lines
    for cell, entry in enumerate(facts.entries):
        if type(entry.raw) in (int, float) and entry.raw and not lines.is_time[cell]:
            unit, value = lines.terms[lines.terms_of[cell]].unit, float(facts.number[cell])
            true, false = _twins(value, unit, rng)
            name = naming.column_name(facts, facts.column[cell]).lower()
            claims.append((name, mark(true, path(entry.pointer, data), false)))
    claims = rng.sample(claims, min(len(claims), rng.choice((1, 1, 2, 3))))
    stranger = rng.choice(strangers)
    if claims and rng.random() < 0.3 and not any(w in repr(data).lower() for w in stranger.split()):
        unit = rng.choice((None, rng.choice(rng.choice(KIN))))
        figure = _twins(round(10 ** rng.uniform(0.3, 3.5)), unit, rng)[0]
        claims[rng.randrange(len(claims))] = stranger, mark(figure, "none", None)
    sentences = [
        chosen(SENTENCE, rng)
        .replace("[measure]", name)
        .replace("[Measure]", name.capitalize())
        .replace("[figure]", figure)
        for name, figure in claims
    ]
    sentences = [*worded.values(), *sentences[: 1 if worded else None]]
    text = re.sub(
        r"\. ([A-Z][a-z]+ )",
        lambda own: f", and {own[1].lower()}" if worded and rng.random() < 0.5 else own[0],
        ". ".join(sentences),
    )
    return parsed("simulated", data, f"{text}.") if sentences else None


def _twins(value: float, unit: str | None, rng: random.Random) -> tuple[str, str]:
    """True words for a value, and false ones of the same form."""
    for other in (rng.choice(own) for own in KIN if unit in own and rng.random() < 0.6):
        converted = convert(value, unit, other)
        if converted and 0.1 < abs(converted) < 1e5:
            value, unit = float(f"{converted:.3g}"), other
    form = rng.choice(("exact", "exact", "exact", "range", *HEDGES)) if value > 3 else "exact"
    scale = max((own for own in SCALES if 10 * own <= abs(value) * rng.choice((1, 9))), default=1)
    scale = scale if rng.random() < 0.7 else 1
    suffix = rng.choice(SCALES.get(scale, ("",)))
    money = {"USD": "$", "$": "$", "EUR": "€", "GBP": "£"}.get(unit or "", "")
    after = "" if money or not unit or rng.random() < 0.1 else unit if unit == "%" else f" {unit}"
    minus = rng.choice(("-", "−", "minus ", "negative ")) * (value < 0)

    def spelt(size: float, digits: int = 12) -> str:
        figure = float(f"{abs(size) / scale:.{digits if scale == 1 else min(digits, 3)}g}")
        return f"{minus}{money}{figure:,.12g}{suffix}"

    step = 10 ** math.floor(math.log10(abs(value))) / rng.choice((1, 2, 10))
    step = max(step, value % 1 == 0)
    low, high = (math.ceil(value / step) - 1) * step, (math.floor(value / step) + 1) * step
    low = low or value / 2
    if form == "range":
        words, shift = rng.choice(("between {} and {}", "{}-{}", "{} to {}")), high - low
        ends = (low, high), (high, high + shift)
        true, false = (words.format(spelt(a), spelt(b)) for a, b in ends)
    elif form == "exact":
        slip = rng.choice([rng.uniform(1.1, 1.9)] * 3 + [10, 1000 if abs(value) > 1e3 else 2])
        wrong = value * slip ** rng.choice((1, -1) if abs(value) > slip else (1,))
        wrong = float(f"{wrong:.3g}") if value % 1 else round(wrong) + (round(wrong) == value)
        true, false = spelt(value), spelt(wrong)
    else:
        far = value * rng.uniform(1.5, 2.5) ** rng.choice((1, -1))
        sizes = {"near": (value, far), "floor": (low, high), "ceiling": (high, low)}[form]
        hedge = rng.choice(HEDGES[form])
        true, false = (f"{hedge} {spelt(own, 2 if form == 'near' else 12)}" for own in sizes)
    return true + after, false + after
