"""Makes a claim of a true sentence false, so that the verdict is calibrated with no labels."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from grounding.claims.cues import OPPOSITES, Cue, words_of
from grounding.claims.proposals import Claim, Kind
from grounding.claims.scene import Stage
from grounding.encoded import Trait
from grounding.open.explanation import Picked
from grounding.scenes import OF_MEASURE, Op
from grounding.values import WEEKDAYS, Quantity

Edit = tuple[int, int, str]
"""Characters of a text, and what takes their place."""

_DIGITS = re.compile(r"\d+(?:[.,]\d+)*")
_MONTHS = "January February March April May June July August September October November December"
_SERIES = [
    list(WEEKDAYS),
    _MONTHS.split(),
    "one two three four five six seven eight nine ten eleven twelve".split(),
    "first second third fourth fifth sixth seventh eighth ninth tenth".split(),
]


def corrupt(
    stage: Stage, at: int, meant: Picked, names: Sequence[str], rng: random.Random
) -> Edit | None:
    """An edit that should make the claim false. `names` are some from other documents."""
    claim, passage = stage.claims[at], stage.passage
    start, end = passage.characters(
        *(claim.core if claim.kind == Kind.QUANTITY else (claim.start, claim.end))
    )
    old = passage.text[start:end]
    if claim.kind == Kind.ANSWER or (
        claim.kind == Kind.TEXT and (claim.negated or rng.random() < 0.15)
    ):
        return _other_polarity(stage, claim)
    if claim.kind == Kind.SIGN:
        opposite = OPPOSITES.get(Cue(passage.cue[claim.start]), Cue.BEATS)
        new = rng.choice(words_of(opposite)[:3])
    elif claim.kind == Kind.TEXT:
        new = _other_text(stage, claim, old, names, rng)
    elif isinstance(claim.value, Quantity) and claim.value.form == "digits":
        attained = claim.value.relation == "at_most" and meant.op == Op.GREATEST
        new = _other_figure(
            replace(claim.value, relation="exact") if attained else claim.value,
            old,
            _neighbours(stage, meant, rng),
            rng,
        )
    else:
        new = _shifted(old, rng)
    return (start, end, new) if new and new.lower() != old.lower() else None


def _other_polarity(stage: Stage, claim: Claim) -> Edit | None:
    passage = stage.passage
    if not claim.negated:
        start, end = passage.characters(claim.start, claim.end)
        return start, end, f"no {passage.text[start:end]}"
    negations = np.flatnonzero(passage.has(Trait.NEGATION))
    if not len(negations):
        return None
    nearest = negations[np.abs(negations - claim.start).argmin()]
    start, end = passage.characters(min(nearest, claim.start), max(nearest + 1, claim.end))
    first, last = passage.characters(nearest, nearest + 1)
    return start, end, passage.text[start:first] + passage.text[last:end]


def _other_text(
    stage: Stage, claim: Claim, old: str, names: Sequence[str], rng: random.Random
) -> str:
    facts = stage.facts
    column = facts.columns[facts.column[rng.choice(claim.cells)]]
    others = {facts.entries[cell].value for cell in column.cells} - {
        facts.entries[c].value for c in claim.cells
    }
    options = sorted(other for other in others if isinstance(other, str))
    if old[0].isupper() and claim.share == 1 and (not options or rng.random() < 0.15):
        return rng.choice(names) if names else ""
    new = rng.choice(options) if options and claim.share >= 0.5 else ""
    return new.lower() if old.islower() else new


def _neighbours(stage: Stage, meant: Picked, rng: random.Random) -> list[float]:
    """The cells that could be mistaken for the fact, each as a multiple of it."""
    facts, queries = stage.facts, stage.queries
    if meant.op == Op.CELL and facts.is_table(facts.table[meant.fact]):
        held = facts.number[meant.fact]
        rows, columns = (np.abs(own - own[meant.fact]) for own in (facts.row, facts.column))
        near = (rows * columns == 0) & (rows + columns <= rng.choice((1, 1, 2, 4)))
        near &= facts.terms_of == facts.terms_of[meant.fact]
    elif meant.op in OF_MEASURE:
        held = queries.results[meant.fact, meant.op - OF_MEASURE.start]
        near = np.isin([facts.column, facts.row], queries.measures[meant.fact, 0]).any(0)
    else:
        return []
    ratios = np.abs(facts.number[near] / held) if held else np.zeros(0)
    return ratios[(ratios > 0.1) & (ratios < 10) & (ratios != 1)].tolist()


def _other_figure(said: Quantity, old: str, neighbours: list[float], rng: random.Random) -> str:
    """A neighbour's figure, a slip or a gross error, written as the true one was."""
    draw, size = rng.random(), abs(said.number)
    if said.relation not in ("exact", "about"):
        factor = rng.uniform(1.4, 3) ** (-1 if said.relation in ("under", "at_most") else 1)
    elif neighbours and draw < 0.65:
        factor = rng.choice(neighbours)
    elif draw > 0.94:
        factor = rng.choice((0.1, 10, 30))
    elif 0 < size < 12 * said.step:
        factor = 1 + rng.choice((-2, -1, -1, 1, 1, 2, 3)) * said.step / size
    else:
        factor = rng.uniform(1.04, 1.6) ** rng.choice((-1, 1))

    def scaled(found: re.Match[str]) -> str:
        whole, _, decimals = found[0].replace(",", "").partition(".")
        number = abs(float(f"{whole}.{decimals.replace('.', '')}") * factor) or rng.randint(1, 3)
        zeros = 0 if decimals else min(len(whole) - len(whole.rstrip("0")), len(whole) - 2)
        number = round(number, -zeros) if zeros > 0 else number
        return f"{number:{',' * (',' in found[0])}.{len(decimals)}f}"

    leeway = max(0.99 * said.step, 0.25 * size * (said.relation == "about"))
    return "" if size and abs(size * (factor - 1)) < leeway else _DIGITS.sub(scaled, old)


def _shifted(old: str, rng: random.Random) -> str:
    """A time, or a number in words, with one of its parts moved a little."""
    found = rng.choice(list(re.finditer(r"\d+|[^\W\d_]{3,}", old)) or [None])
    if found is None:
        return ""
    step, word = rng.choice((-2, -1, 1, 1, 2, 3)), found[0]
    if word.isdecimal():
        new = str(abs(int(word) + step)).zfill(len(word))
    else:
        series = next((s for s in _SERIES if word.lower() in map(str.lower, s)), [word])
        new = series[([name.lower() for name in series].index(word.lower()) + step) % len(series)]
    return old[: found.start()] + new + old[found.end() :]
