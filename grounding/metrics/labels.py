"""What the scores share: pairing labels with outputs, and precision and recall."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from grounding.corpus.limits import listing
from grounding.corpus.readers.json_files import json_values
from grounding.errors import GroundingError

Line = Mapping[str, Any]
Scores = dict[str, Any]

ANY_ROW = "-"
"""In a label, the row that stands for any row."""


def read_lines(path: str | Path) -> list[Line]:
    """The lines of a JSONL file of labels or outputs."""
    lines: list[Line] = []
    for place, line in json_values(Path(path)):
        if not isinstance(line, dict) or "id" not in line:
            raise GroundingError(f'{place}: expected an object with an "id"')
        lines.append(line)
    return lines


def require_ids(labelled: Iterable[str], present: Iterable[str]) -> None:
    """Refuse labels that are not those of the documents that are `present`."""
    labelled, known = list(labelled), set(present)
    if not labelled:
        raise GroundingError("the labels file is empty; give a line for each labelled document")
    if missing := [name for name in labelled if name not in known]:
        raise GroundingError(
            f"{len(missing):,} labelled documents are not in the data: {listing(missing)};\n"
            "check that the labels belong to this corpus and split"
        )


def paired(labels: Iterable[Line], outputs: Iterable[Line]) -> list[tuple[Line, Line]]:
    """Each label with the output of the same id."""
    by_label = {str(label["id"]): label for label in labels}
    found = {name: output for output in outputs if (name := str(output["id"])) in by_label}
    require_ids(by_label, found)
    return [(label, found[name]) for name, label in by_label.items()]


@contextmanager
def well_formed(label: Line) -> Iterator[None]:
    """Report a field that is missing or of the wrong type as the user's mistake."""
    try:
        yield
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        cause = f"lacks {error}" if isinstance(error, KeyError) else f"is malformed ({error})"
        raise GroundingError(
            f"the label or the output of {label['id']} {cause}; see docs/reference/evaluation.md"
        ) from error


def share(part: float, whole: float) -> float:
    """`part / whole`, and 0 of nothing."""
    return part / whole if whole else 0.0


def precision_recall(right: int, said: int, found: int, wanted: int) -> Scores:
    """`right` of the things `said` were allowed, and `found` of those `wanted` were said."""
    p, r = share(right, said), share(found, wanted)
    return {"p": p, "r": r, "f1": share(2 * p * r, p + r)}
