"""Turns one document's readings, from any model, into the records of `align` and `check`."""

from collections.abc import Iterable, Iterator
from typing import Any, cast

from grounding.alignment import Alignment, Flag, Span, Support, Unsupported, Verdict
from grounding.corpus.document import Document
from grounding.errors import GroundingError
from grounding.queries.printing import paths
from grounding.readings import NEGLIGIBLE, Fact, Reading

THRESHOLD = 0.3
"""The probability from which a span is flagged, unless the user gives another."""

_TYPES = {"number": "number", "string": "name", "category": "word", "word": "word"}


def alignment(document: Document, readings: Iterable[Reading], threshold: float) -> Alignment:
    """The claims that agree with a fact, in order. Of two that overlap, the likelier stays."""
    kept: list[Reading] = []
    for reading in sorted(readings, key=lambda reading: _extent(document, reading)[0]):
        if reading.fact is None or reading.agrees < threshold:
            continue
        if not kept or _extent(document, reading)[0] >= _extent(document, kept[-1])[1]:
            kept.append(reading)
        elif reading.agrees > kept[-1].agrees:
            kept[-1] = reading
    spans = []
    for reading in kept:
        span = _record(document, reading, "value")
        span["kind"], span["probability"] = reading.kind, round(reading.agrees, 3)
        spans.append(cast(Span, span))
    return Alignment(id=document.id, tokens=list(document.tokens), spans=spans)


def verdict(document: Document, readings: Iterable[Reading], threshold: float) -> Verdict:
    """Every claim as supported, an error or unsupported. No two of them share a character.

    Where readings overlap, an error prevails, then a contradiction that only the threshold keeps
    from being one, and then the likeliest support.
    """
    wrong, disputed, shown, doubtful = (list[Reading]() for _ in range(4))
    for reading in sorted(readings, key=lambda reading: _extent(document, reading)):
        if reading.fact and reading.contradicts >= max(threshold, NEGLIGIBLE):
            wrong.append(reading)
        elif reading.contradicts > 0.5:
            disputed.append(reading)
        elif reading.fact and reading.fact.cells and reading.agrees >= 0.5:
            shown.append(reading)
        else:
            doubtful.append(reading)
    errors = [_one_error(document, group) for group in _grouped(document, wrong)]
    shown.sort(key=lambda reading: (-round(reading.agrees, 3), reading.start - reading.end))
    free = _Free(document)
    errors, disputed, shown, doubtful = map(free.take, (errors, disputed, shown, doubtful))
    unsupported = sorted(disputed + doubtful, key=lambda reading: _extent(document, reading))
    claims = len(errors) + len(shown) + len(unsupported)
    return Verdict(
        id=document.id,
        score=len(shown) / claims if claims else None,
        errors=[_flag(document, reading) for reading in errors],
        unsupported=[_unsupported(document, reading) for reading in unsupported],
        supported=[_support(document, reading) for reading in shown],
    )


def _extent(document: Document, reading: Reading) -> tuple[int, int]:
    """Its characters, or its tokens in a document that has no raw text."""
    if document.offsets is None:
        return reading.start, reading.end
    return reading.chars or (
        document.offsets[reading.start][0],
        document.offsets[reading.end - 1][1],
    )


class _Free:
    """The parts of a text that no claim has yet."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.taken = bytearray(
            document.offsets[-1][1] if document.offsets else len(document.tokens)
        )

    def take(self, readings: Iterable[Reading]) -> list[Reading]:
        """Those that find their words free, each in its turn. They come in the text's order."""
        kept = {}
        for reading in readings:
            first, last = _extent(self.document, reading)
            if self.taken.find(1, first, last) < 0:
                self.taken[first:last] = b"\1" * (last - first)
                kept[first, last] = reading
        return [kept[extent] for extent in sorted(kept)]


def _grouped(document: Document, readings: list[Reading]) -> Iterator[list[Reading]]:
    """Readings that overlap, or are parts of one name."""
    group: list[Reading] = []
    reach = 0
    for reading in readings:
        first, last = _extent(document, reading)
        if group and first >= reach and not _one_name(group[-1], reading):
            yield group
            group = []
        group.append(reading)
        reach = max(reach, last)
    if group:
        yield group


def _one_name(first: Reading, second: Reading) -> bool:
    beside = second.start == first.end and first.kind == second.kind == "string"
    return beside and _row(first) == _row(second)


def _row(reading: Reading) -> tuple[str, str]:
    fact = cast(Fact, reading.fact)
    return fact.tag.partition(".")[0], fact.row


def _one_error(document: Document, group: list[Reading]) -> Reading:
    """The likeliest of a group, over the words of all, which are mended if every part can be."""
    if len(group) == 1:
        return group[0]
    ranked = sorted(group, key=lambda reading: -reading.contradicts)
    first, last = _extent(document, group[0])[0], max(_extent(document, r)[1] for r in group)
    whole = ranked[0]._replace(
        start=group[0].start, end=max(r.end for r in group), chars=(first, last), replacement=None
    )
    parts = _Free(document).take(ranked)
    if any(part.replacement is None for part in parts):
        return whole
    if len(parts) > 1 and len({part.replacement for part in parts}) == 1:
        return whole._replace(replacement=parts[0].replacement)  # each gives the whole name
    raw = document.text if document.offsets is not None else None
    pieces = list((document.tokens if raw is None else raw)[first:last])
    for part in reversed(parts):
        start, end = _extent(document, part)
        pieces[start - first : end - first] = [part.replacement or ""]
    return whole._replace(replacement=(" " if raw is None else "").join(pieces))


def _flag(document: Document, reading: Reading) -> Flag:
    flag = _record(document, reading, "expected")
    flag["type"], flag["reason"] = _TYPES[reading.kind], cast(Fact, reading.fact).reason
    flag["replacement"] = None if reading.replacement == flag["text"] else reading.replacement
    flag["probability"] = round(reading.contradicts, 3)
    return cast(Flag, flag)


def _support(document: Document, reading: Reading) -> Support:
    support = _record(document, reading, "value")
    if cast(Fact, reading.fact).query == "":
        support["query"] = None
    elif "query" not in support:
        try:
            support["query"] = paths(support["cells"], document.data)
        except GroundingError:  # a blank that the input leaves out, as a `no` may be
            support["query"] = None
    support["type"], support["probability"] = _TYPES[reading.kind], round(reading.agrees, 3)
    return cast(Support, support)


def _unsupported(document: Document, reading: Reading) -> Unsupported:
    return cast(Unsupported, _place(document, reading) | {"type": _TYPES[reading.kind]})


def _place(document: Document, reading: Reading) -> dict[str, Any]:
    place = document.locate(reading.start, reading.end)
    if reading.chars and document.text is not None and "char_start" in place:
        place["char_start"], place["char_end"] = reading.chars
        place["text"] = document.text[slice(*reading.chars)]
    return place


def _record(document: Document, reading: Reading, value: str) -> dict[str, Any]:
    """What spans and claims share. They call the fact's value by different names."""
    record, fact = _place(document, reading), cast(Fact, reading.fact)
    record["tag"], record["row"], record[value] = fact.tag, fact.row, fact.value
    record["cells"] = list(fact.cells)
    if fact.query:
        record["query"] = fact.query
    return record
