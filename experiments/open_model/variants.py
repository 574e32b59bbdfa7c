"""A written report with other words or other data, and what that does to its claims."""

import copy
import math
import random
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from records import NAME, records
from supervision import is_condition, is_number, parts
from written import Claim as Mark
from written import Report

from grounding.corpus.pointers import keys_of, leaves, resolve, without
from grounding.errors import GroundingError
from grounding.queries.execution import execute

_ROW = re.compile(r".*/\d+(?=/|$)|")  # of a pointer: the innermost item of a list, if any
_PLACED = ("min", "max", "rank", "rank_up")


def falsified(report: Report, chosen: Sequence[Mark]) -> tuple[Report, list[bool]]:
    """The report with some marks' false words put in, and which of its marks those are."""
    text, done, marks = "", 0, []
    for mark in report.claims:
        text += report.text[done : mark.start]
        words = mark.false if mark in chosen else mark.words
        marks.append(replace(mark, start=len(text), end=len(text) + len(words)))
        text, done = text + words, mark.end
    edited = replace(report, text=text + report.text[done:], claims=tuple(marks))
    return edited, [mark in chosen for mark in report.claims]


def recast(report: Report, rng: random.Random) -> tuple[Report, list[Mark]]:
    """The report, and those of its marks that now have another field's name for false words.

    A writer who calls the artist the designer has a name that the data does hold.
    """
    marks = []
    for mark in report.claims:
        pointer = mark.result.cells[0] if mark.result and mark.result.cells else ""
        if pointer and mark.result.value == mark.words and NAME.fullmatch(mark.words):
            near = set(re.findall(r"\w+", report.text[max(mark.start - 60, 0) : mark.end + 60]))
            others = [
                value
                for own, value in leaves(report.data)
                if _ROW.match(own)[0] == _ROW.match(pointer)[0] and isinstance(value, str)
                if NAME.fullmatch(value) and near.isdisjoint(value.split())
            ]
            alike = [own for own in others if (" " in own) == (" " in mark.words)] or others
            mark = replace(mark, false=rng.choice(alike)) if alike else mark
        marks.append(mark)
    return replace(report, claims=tuple(marks)), [m for m in marks if m not in report.claims]


def thinned(report: Report, rng: random.Random) -> Report:
    """The report less a column or a cell of its data, so that some claims have no proof."""
    used = [
        {c for part in parts(m.result) for c in part.cells or ()} if m.result else set()
        for m in report.claims
    ]
    quoted = sorted(
        c
        for m, own in zip(report.claims, used, strict=True)
        if m.result and m.result.cells
        for c in own
    )
    if not quoted:
        return report
    pointer = rng.choice(quoted)
    column = re.sub(r"/\d+(?=/)", r"/\\d+", re.escape(pointer))
    gone = {own for own, _ in leaves(report.data) if re.fullmatch(column, own)}
    if sum(pointer in own for own in used) == 1 and rng.random() < 0.4:
        gone = {pointer}
    marks = [
        replace(m, result=None) if own & gone else m
        for m, own in zip(report.claims, used, strict=True)
    ]
    return replace(report, data=without(report.data, gone), claims=tuple(marks))


def flipped(report: Report, rng: random.Random) -> tuple[Report, list[bool]]:
    """The report with one yes or no of its data reversed, and which marks that makes false."""
    marks = [m for m in report.claims if m.result and m.result.cells]
    pointers = [m.result.cells[0] for m in marks if isinstance(m.result.value, bool)]
    if not pointers:
        return report, []
    pointer = rng.choice(pointers)
    data = _with(report.data, pointer, not resolve(report.data, pointer))
    resting = [
        m
        for m in report.claims
        if m.result and any(pointer in (p.cells or ()) for p in parts(m.result))
    ]
    if any(
        m.result.cells is None or m.result.many for m in resting
    ):  # a count may or may not change
        return report, []
    return replace(report, data=data), [m in resting for m in report.claims]


def outdone(report: Report, rng: random.Random) -> Iterator[tuple[Report, list[bool]]]:
    """The report with one cell that it does not quote moved past the rest, and a mark made false.

    False words give away a name or a figure. Here the two still belong together, as they do when a
    writer takes the wrong row for the highest.
    """
    marks = [m for m in report.claims if m.result]
    single = (part for m in marks for part in parts(m.result) if not part.many)
    quoted = {cell for part in single for cell in part.cells or ()}
    for mark in rng.sample(marks, len(marks)):
        if not (is_condition(mark.result) or mark.result.op in _PLACED):
            continue
        some = next((part for part in parts(mark.result) if part.many and part.cells), None)
        if not some or not all(map(is_number, some.values)):
            continue
        low, high = min(some.values), max(some.values)
        beyond = rng.uniform(0.03, 0.4) * (high - low)
        beyond = math.ceil(beyond) if isinstance(high - low, int) else float(f"{beyond:.2g}")
        pointer = rng.choice([cell for cell in some.cells if cell not in quoted] or [None])
        for value in (high + beyond, low - beyond) if pointer else ():
            with suppress(GroundingError, LookupError, TypeError):  # a cell within a string
                data = _with(report.data, pointer, round(value, 6))
                if execute(mark.query, data).value != mark.result.value and value * low >= 0:
                    yield replace(report, data=data), [m is mark for m in report.claims]
                    break


def _with(data: Any, pointer: str, value: Any) -> Any:
    data = copy.deepcopy(data)
    holder, key = resolve(data, pointer.rpartition("/")[0]), keys_of(pointer)[-1]
    holder[int(key) if isinstance(holder, list) else key] = value
    return data


def cluttered(report: Report, other: Report, rng: random.Random) -> Report:
    """The report with fields that it does not speak of, and a sentence that nothing is known of."""
    data, text = report.data, report.text
    fields = [(key, own) for record in records(other.data) for key, own in record.items()]
    if isinstance(data, dict) and rng.random() < 0.5:
        return replace(report, data=dict(fields) | data)
    return replace(report, text=f"{text} {stray(other, rng)}")


def stray(report: Report, rng: random.Random) -> str:
    """One of its sentences."""
    return rng.choice(re.findall(r"[A-Z][^\n|#*]+?\.(?=\s|$)", report.text) or [""])
