"""Simulated notes on what a thing has and lacks, several at a time.

In the written reports a denied name is nearly always true, as in `no orders from Acme`.
"""

import random
import re
from collections.abc import Iterator, Sequence
from typing import Any

from phrasing import chosen, mark
from records import records
from written import Report, parsed

from grounding.corpus.pointers import leaves
from grounding.queries.printing import path
from grounding.values.headers import spaced

HAS = "it (has|offers|includes|comes with|provides) [and]|(you get|there is) [and]"
LACKS = (
    "it (has no|offers no|does not have|doesn't include|does not come with|does not offer) [or]"
    "|it (lacks|comes without) [and]|it lacks [or]|there is no [or]"
)
BOTH = "[one](.|, but|;|, though|, and|, while) [other]."
LISTS = ("includes", "extras", "options", "features", "comes_with", "provided")
ANSWERS = ((True, False), ("Yes", "No"), ("yes", "no"))
_THING = re.compile(r"(?!(?:is|has|in|on|no|can) )[a-z]{3,}( [a-z]{3,})?(?<!ed)(?<!ble)")
_LABEL = re.compile("[a-z0-9]+( [a-z]+){0,2}")


def inventories(
    written: Sequence[Report], count: int, rng: random.Random
) -> Iterator[tuple[Report, list[bool]]]:
    """Notes, with which of their marks are false. The things are the reports' yes-or-no keys."""
    found = [record for report in written for record in records(report.data)]
    keys = (
        spaced(pointer.rpartition("/")[2]).lower()
        for report in written
        for pointer, value in leaves(report.data)
        if isinstance(value, bool)
    )
    things = sorted(set(filter(_THING.fullmatch, keys)))
    values = (own for record in found for own in record.values() if isinstance(own, str))
    labels = sorted(set(filter(_LABEL.fullmatch, values)))
    for record in rng.choices(found, k=count):
        some = [rng.choice((own, own, own.title())) for own in rng.sample(things, 6)]
        has, lacks = some[: rng.randint(1, 3)], some[3 : rng.randint(4, 6)]
        clauses = [_clause(HAS, has, rng), _clause(LACKS, lacks, rng)][:: rng.choice((1, 1, -1))]
        false = rng.choice([None, rng.choice(has), rng.choice(lacks), rng.choice(lacks)])
        held = {own: (own in has) != (own == false) for own in rng.sample(some, len(some))}
        data, pointers = _holding(record, held, labels, rng)
        text = chosen(BOTH, rng).replace("[one]", clauses[0]).replace("[other]", clauses[1])
        text = re.sub(r"^.|\. .", lambda first: first[0].upper(), text)
        marks = {own: mark(own, path(pointer, data), None) for own, pointer in pointers.items()}
        report = parsed("simulated", data, text.format_map(marks))
        yield report, [claim.words == false for claim in report.claims]


def _clause(patterns: str, things: Sequence[str], rng: random.Random) -> str:
    """Each thing is a field to format."""
    *others, last = (f"{{{own}}}" for own in things)
    before = f"{', '.join(others)} \\1 " * bool(others)
    return re.sub(r"\[(and|or)\]", before + last, chosen(patterns, rng))


def _holding(
    record: dict, held: dict[str, bool], labels: Sequence[str], rng: random.Random
) -> tuple[dict, dict[str, str]]:
    """The record with the things as answers, as labels or in a list; and each one's pointer."""
    if rng.random() < 0.4:
        key, present = rng.choice(LISTS), [own for own in held if held[own]] or [rng.choice(labels)]
        listed: Any = rng.choice((present, ", ".join(present)))
        return record | {key: listed}, dict.fromkeys(held, f"/{key}")
    yes, no = rng.choice(ANSWERS)
    worded = isinstance(yes, str)
    fields = {
        own: rng.choice((yes, rng.choice(labels) if worded else yes)) if there else no
        for own, there in held.items()
    }
    return record | fields, {own: f"/{own}" for own in held}
