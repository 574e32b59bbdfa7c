"""Mistake-level scores for `check`, as in the accuracy shared task (Thomson and Reiter 2021)."""

from collections import Counter
from collections.abc import Iterable

from grounding.metrics.labels import Line, Scores, paired, precision_recall, well_formed

_VIEWS = ("all", "number", "name", "word")


def score_flags(labels: Iterable[Line], verdicts: Iterable[Line]) -> Scores:
    """Precision, recall and F1 of all flags, and of those of each type.

    A label with `false_alarms` is a review from the HTML report, which speaks only of the places
    that it marks. Flags elsewhere are left out, and `review` counts them.
    """
    hits, flagged, marked = Counter[str](), Counter[str](), Counter[str]()
    verdicts, partial = list(verdicts), False
    for label, verdict in paired(labels, verdicts):
        with well_formed(label):
            judged = verdict["errors"]
            if "false_alarms" in label:
                judged, partial = _reviewed(judged, label), True
            for view in _VIEWS:
                flags, errors = _places(judged, view), _places(label["errors"], view)
                hits[view] += _overlapping(flags, errors)
                flagged[view] += len(flags)
                marked[view] += len(errors)
    scores = {v: precision_recall(hits[v], flagged[v], hits[v], marked[v]) for v in _VIEWS}
    if partial:
        unmarked = sum(len(verdict.get("errors", ())) for verdict in verdicts) - flagged["all"]
        scores["review"] = {"marked": flagged["all"], "unmarked": unmarked}
    return scores


def _reviewed(flags: list[Line], review: Line) -> list[Line]:
    """The flags at places that the review calls right or wrong."""
    places = _places([*review["errors"], *review["false_alarms"]], "all")
    return [flag for flag in flags if _overlapping(_places([flag], "all"), places)]


def _places(errors: list[Line], view: str) -> list[tuple[int, int]]:
    typed = (error for error in errors if view in ("all", error["type"].lower()))
    return sorted(((error["start"], error["end"]) for error in typed), key=lambda place: place[0])


def _overlapping(flags: list[tuple[int, int]], errors: list[tuple[int, int]]) -> int:
    """How many errors get a flag of their own, each taking the first free one that it overlaps."""
    free = list(flags)
    for start, end in errors:
        if hit := next((flag for flag in free if flag[0] < end and start < flag[1]), None):
            free.remove(hit)
    return len(flags) - len(free)
