"""Mistake-level scores for `check`, as in the accuracy shared task (Thomson and Reiter 2021)."""

from collections import Counter
from collections.abc import Iterable

from grounding.metrics.labels import Line, Scores, paired, precision_recall, well_formed

_VIEWS = ("all", "number", "name", "word")


def score_flags(labels: Iterable[Line], verdicts: Iterable[Line]) -> Scores:
    """Precision, recall and F1 of all flags, and of those of each type."""
    hits, flagged, marked = Counter[str](), Counter[str](), Counter[str]()
    for label, verdict in paired(labels, verdicts):
        with well_formed(label):
            for view in _VIEWS:
                flags, errors = _places(verdict, view), _places(label, view)
                hits[view] += _overlapping(flags, errors)
                flagged[view] += len(flags)
                marked[view] += len(errors)
    return {v: precision_recall(hits[v], flagged[v], hits[v], marked[v]) for v in _VIEWS}


def _places(line: Line, view: str) -> list[tuple[int, int]]:
    errors = (error for error in line["errors"] if view in ("all", error["type"].lower()))
    return sorted(((error["start"], error["end"]) for error in errors), key=lambda place: place[0])


def _overlapping(flags: list[tuple[int, int]], errors: list[tuple[int, int]]) -> int:
    """How many errors get a flag of their own, each taking the first free one that it overlaps."""
    free = list(flags)
    for start, end in errors:
        if hit := next((flag for flag in free if flag[0] < end and start < flag[1]), None):
            free.remove(hit)
    return len(flags) - len(free)
