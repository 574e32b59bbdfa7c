"""Turns one document's readings, from any model, into the records of `align` and `check`."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any, cast

from grounding.alignment import Alignment, Flag, Place, Span, Verdict
from grounding.corpus.document import Document
from grounding.readings import Fact, Reading

THRESHOLD = 0.3
"""The probability from which a span is flagged, unless the user gives another."""

_TYPES = {"number": "number", "string": "name", "category": "word", "word": "word"}
_START = attrgetter("start")


def alignment(document: Document, readings: Iterable[Reading], threshold: float) -> Alignment:
    """The claims that agree with a fact, in order. Of two that overlap, the likelier stays."""
    kept: list[Reading] = []
    for reading in sorted(readings, key=_START):
        if reading.fact is None or reading.agrees < threshold:
            continue
        if not kept or reading.start >= kept[-1].end:
            kept.append(reading)
        elif reading.agrees > kept[-1].agrees:
            kept[-1] = reading
    spans = []
    for start, end, kind, fact, agrees, *_ in kept:
        span = _record(document, start, end, cast(Fact, fact), "value")
        span["kind"], span["probability"] = kind, round(agrees, 3)
        spans.append(cast(Span, span))
    return Alignment(id=document.id, tokens=list(document.tokens), spans=spans)


def verdict(document: Document, readings: Iterable[Reading], threshold: float) -> Verdict:
    """The claims that contradict a fact, and the numbers and names that nothing bears out."""
    wrong, doubtful, settled = [], [], bytearray(len(document.tokens))
    for reading in sorted(readings, key=_START):
        start, end, kind, fact, agrees, contradicts, *_ = reading
        if fact is not None and contradicts >= threshold:
            wrong.append(reading)
        elif agrees < 0.5:
            if kind in ("number", "string"):
                doubtful.append((start, end))
            continue
        settled[start:end] = b"\1" * (end - start)
    unsupported = []
    for start, end in doubtful:
        if not any(settled[start:end]):
            unsupported.append(cast(Place, document.locate(start, end)))
            settled[start:end] = b"\1" * (end - start)
    errors = [_flag(document, reading) for reading in _joined(wrong)]
    return Verdict(id=document.id, errors=errors, unsupported=unsupported)


def _joined(readings: list[Reading]) -> list[Reading]:
    """One reading, the likeliest, for those that overlap, or are parts of one name."""
    joined: list[Reading] = []
    for reading in readings:
        if joined and _one_error(last := joined[-1], reading):
            likeliest = max(last, reading, key=attrgetter("contradicts"))
            joined[-1] = likeliest._replace(start=last.start, end=max(last.end, reading.end))
        else:
            joined.append(reading)
    return joined


def _one_error(first: Reading, second: Reading) -> bool:
    if second.start == first.end and first.kind == second.kind == "string":
        return _row(first) == _row(second)
    return second.start < first.end


def _row(reading: Reading) -> tuple[str, str]:
    fact = cast(Fact, reading.fact)
    return fact.tag.partition(".")[0], fact.row


def _flag(document: Document, reading: Reading) -> Flag:
    fact = cast(Fact, reading.fact)
    flag = _record(document, reading.start, reading.end, fact, "expected")
    flag["type"], flag["reason"] = _TYPES[reading.kind], fact.reason
    flag["probability"] = round(reading.contradicts, 3)
    return cast(Flag, flag)


def _record(document: Document, start: int, end: int, fact: Fact, value: str) -> dict[str, Any]:
    """What spans and flags share. They call the fact's value by different names."""
    record = document.locate(start, end)
    record["tag"], record["row"], record[value] = fact.tag, fact.row, fact.value
    record["cells"] = list(fact.cells)
    if fact.query:
        record["query"] = fact.query
    return record
