"""Simulated tables of named rows, with texts that rank, count and compare them."""

from statistics import fmean
from typing import Any

from layout import PERCENT, Simulated, shaped
from topics import (
    CATEGORIES,
    MEASURES,
    Measure,
    distinct,
    person,
    place,
)
from wording import Writer, mark


def ranking(w: Writer) -> Simulated:
    """Named rows with a category and some measures."""
    rng, size = w.rng, w.rng.choice((2, 4, 5, 6, 8, 12))
    names = distinct(rng.choice((place, person)), size, rng)
    kind, options = rng.choice(list(CATEGORIES.items())[4:])
    groups = [rng.choice(options.split(",")) for _ in names]
    measures = rng.sample(MEASURES, rng.randint(1, 4))
    values = [[measure.draw(rng) for _ in names] for measure in measures]
    keys = [rng.choice(measure.keys) for measure in measures]
    rows = [
        {"name": names[at], kind: groups[at]}
        | {k: v[at] for k, v in zip(keys, values, strict=True)}
        for at in range(size)
    ]
    things = rng.choice(("branches", "entries", "candidates", "products", "sites"))
    clauses = []
    for _ in range(rng.randint(1, 5)):
        which, (a, b) = rng.randrange(len(measures)), rng.sample(range(size), 2)
        clauses.append(_compared(w, measures[which], values[which], names, groups, a, b, things))
    return {things: shaped(rows, rng)}, clauses


def _compared(
    w: Writer, measure: Measure, values: list[float], names: list[str], groups: list[str],
    a: int, b: int, things: str,
) -> str:  # fmt: skip
    def figure(op: str, value: float) -> Any:
        return lambda: w.figure(op, value, measure)

    more, peers = (
        values[a] > values[b],
        [v for v, g in zip(values, groups, strict=True) if g == groups[a]],
    )
    bar = round(values[b], -1) if values[b] > 50 else round(values[b])
    slots = {
        "m": w.rng.choice(measure.names), "A": names[a], "B": names[b], "g": groups[a], "things": things,
        "a": figure("cell", values[a]), "b": figure("cell", values[b]),
        "max": figure("greatest", max(values)), "min": figure("least", min(values)),
        "top": mark("greatest", names[values.index(max(values))]),
        "bottom": mark("least", names[values.index(min(values))]),
        "gtop": mark("greatest", names[values.index(max(peers))]),
        "best": (measure.extremes or ["top"])[0], "worst": (measure.extremes or ["lowest"])[-1],
        "mean": figure("mean", fmean(values)), "sum": figure("sum", sum(values)),
        "gsum": figure("sum", sum(peers)), "plus": figure("plus", values[a] + values[b]),
        "gap": figure("difference", abs(values[a] - values[b])),
        "more": lambda: mark("difference", w.say("<more|higher|greater>" if more else "<less|lower|fewer>")),
        "beat": lambda: mark("difference", w.say("<beat|defeated|outperformed|won against>" if more else "<lost to|trailed>")),
        "times": lambda: mark("ratio", f"{values[a] / (values[b] or 1):.1f}"),
        "pct": lambda: w.figure("growth", abs(100 * values[a] / (values[b] or 1) - 100), PERCENT),
        "rank": lambda: w.ordinal("rank", 1 + sum(value > values[a] for value in values)),
        "all": lambda: w.count("count", len(values)), "n": lambda: w.count("count", len(peers)),
        "over": lambda: w.count("count", sum(value > bar for value in values)),
        "bar": lambda: mark("none", w.with_unit(str(bar), measure)), "only": mark("count", "only"),
    }  # fmt: skip
    templates = [
        "{A} <has|had|recorded|reported> <a {m} of {a}|{a} in {m}>",
        "The {m} <of|at|for> {A} <is|was> {a}<|, against {b} for {B}|, and that of {B} {b}>",
        "{A} and {B} <had|reported> {m} of {a} and {b}<, respectively| respectively|>",
        "{A}, <in|under|listed as> {g}, has a {m} of {a}",
        "{A} <is in|belongs to|falls under> {g}",
        "{top} <has|had|recorded> the <highest|most|greatest|largest> {m}<|, at {max}| with {max}>",
        "{bottom} <has|had|recorded> the <lowest|least|smallest> {m}<|, at {min}| ({min})>",
        "The {best} <by|in> {m} <is|was> {top}<|, and the {worst} {bottom}>",
        "<Among|Within> {g}, {gtop} has the highest {m}",
        "{m} ranges from {min} <at|for> {bottom} to {max} <at|for> {top}",
        "The <average|mean> {m} <is|was> {mean}",
        "<Total|Combined> {m} <is|was|came to> {sum}",
        "The {g} {things} have a <total|combined> {m} of {gsum}",
        "{A} and {B} <together have|have a combined> {m} of {plus}",
        "{A} <ranks|is|came|placed> {rank} <in|by|for> {m}",
        "{A} has the {rank} <highest|largest> {m}",
        "<There are|The list has|It covers> {all} {things}",
        "{n} <of the|> {things} <are|were> <in|listed as|> {g}",
        "{over} {things} <have|had> {m} <above|over|of more than> {bar}",
    ]
    templates += ["{A} is the {only} one <in|under> {g}"] * (len(peers) == 1)
    if values[a] != values[b] and min(values[a], values[b]) > 0:
        templates += [
            "{A} <has|had> {more} {m} than {B}",
            "The {m} of {A} <is|was> <{gap}|{pct}||> {more} than <that of|> {B}",
            "{A} {beat} {B} <in|on> {m}<| by {gap}|, {a} to {b}>",
            "The <gap|difference> in {m} between {A} and {B} <is|was> {gap}",
            "{A} has {times} times the {m} of {B}",
        ]
    return w.say(*templates, **slots)
