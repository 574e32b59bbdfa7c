"""Scores for `mine`: precision and recall of sentences, and Dice of cells.

A label is `{"id", "sentences": [{"start", "end", "states_data"}]}`. Cells are labelled by a
sentence's `"cells": [{"tag", "row"}]`, or by the document's `"words"`, each of which has
`"required"` and the `"cells": [[tag, row]]` that it may stand for. The row `-` is any row.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from grounding.corpus.limits import listing
from grounding.errors import GroundingError

Cell = tuple[str, str]
_ANY_ROW = "-"


@dataclass(frozen=True)
class SelectionScore:
    """Sentences are pooled, and Dice is the mean over documents; None without cell labels."""

    precision: float
    recall: float
    f1: float
    dice: float | None
    documents: int


@dataclass(frozen=True)
class Reference:
    """One document's labels."""

    id: str
    sentences: list[tuple[int, int, bool]]
    cells: list[tuple[Cell, ...]] | None  # of each entry, any one cell will do

    @classmethod
    def read(cls, label: Mapping[str, Any]) -> "Reference":
        """Check a line of a labels file."""
        try:
            marked = label["sentences"]
            sentences = [(int(s["start"]), int(s["end"]), bool(s["states_data"])) for s in marked]
            options = [[(c["tag"], c["row"])] for s in marked for c in s.get("cells", ())]
            options += [w["cells"] for w in label.get("words", ()) if w.get("required", True)]
            cells = [tuple((str(tag), str(row)) for tag, row in own) for own in options if own]
            has_cells = "words" in label or any("cells" in s for s in marked)
            return cls(str(label["id"]), sentences, cells if has_cells else None)
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise GroundingError(
                'a label must be {"id", "sentences": [{"start", "end", "states_data"}]} '
                f"({type(error).__name__}: {error})"
            ) from error

    def judge(self, selected: Iterable[tuple[int, int]]) -> list[tuple[bool, bool]]:
        """(selected, states data) for each labelled sentence. Over half of it must be covered."""
        spans = list(selected)
        return [
            (2 * sum(max(0, min(b, end) - max(a, start)) for a, b in spans) > end - start, wanted)
            for start, end, wanted in self.sentences
        ]

    def dice(self, selected: Iterable[Cell]) -> float:
        """Dice between the selected cells and the labelled ones; 1 if there are none of either."""
        labelled = self.cells or []
        rowless = {tag for options in labelled for tag, row in options if row == _ANY_ROW}
        said = {(tag, _ANY_ROW if tag in rowless else row) for tag, row in selected}
        wanted = {next((c for c in options if c in said), options[0]) for options in labelled}
        return 2 * len(said & wanted) / (len(said) + len(wanted)) if said or wanted else 1.0


def score_selection(
    labels: Iterable[Mapping[str, Any]], outputs: Iterable[Mapping[str, Any]]
) -> SelectionScore:
    """Score the lines that `mine` wrote against the lines of a labels file."""
    references = list(map(Reference.read, labels))
    chosen = {
        str(output["id"]): [s for s in output.get("sentences", ()) if s["selected"]]
        for output in outputs
    }
    require_labelled(references, chosen)
    return summarise(
        references,
        [[(s["start"], s["end"]) for s in chosen[r.id]] for r in references],
        [
            [(c["tag"], str(c["row"])) for s in chosen[r.id] for c in s.get("cells", ())]
            for r in references
        ],
    )


def require_labelled(references: Sequence[Reference], ids: Iterable[str]) -> None:
    """Refuse labels that are not those of the documents with these `ids`."""
    if not references:
        raise GroundingError("the labels file is empty; give a line for each labelled document")
    known = set(ids)
    if missing := [reference.id for reference in references if reference.id not in known]:
        raise GroundingError(
            f"{len(missing):,} labelled documents are not in the data: {listing(missing)};\n"
            "check that the labels belong to this corpus and split"
        )


def summarise(
    references: Sequence[Reference],
    sentences: Sequence[Iterable[tuple[int, int]]],
    cells: Sequence[Iterable[Cell]],
) -> SelectionScore:
    """Score the sentences and the cells that were selected for each reference."""
    judged = [pair for r, own in zip(references, sentences, strict=True) for pair in r.judge(own)]
    right = judged.count((True, True))
    said, wanted = right + judged.count((True, False)), right + judged.count((False, True))
    dice = [r.dice(own) for r, own in zip(references, cells, strict=True) if r.cells is not None]
    return SelectionScore(
        precision=right / max(said, 1),
        recall=right / max(wanted, 1),
        f1=2 * right / max(said + wanted, 1),
        dice=fmean(dice) if dice else None,
        documents=len(references),
    )
