"""Scores for `mine`: precision and recall of sentences, and Dice of cells.

A label is `{"id", "sentences": [{"start", "end", "states_data"}]}`. Cells are labelled by a
sentence's `"cells": [{"tag", "row"}]`, or by the document's `"words"`, each of which has
`"required"` and the `"cells": [[tag, row]]` that it may stand for. The row `-` is any row.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from grounding.metrics.labels import ANY_ROW, Line, paired, precision_recall, well_formed

Cell = tuple[str, str]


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
    def read(cls, label: Line) -> "Reference":
        """Check a line of a labels file."""
        with well_formed(label):
            marked = label["sentences"]
            sentences = [(int(s["start"]), int(s["end"]), bool(s["states_data"])) for s in marked]
            options = [[(c["tag"], c["row"])] for s in marked for c in s.get("cells", ())]
            options += [w["cells"] for w in label.get("words", ()) if w.get("required", True)]
            cells = [tuple((str(tag), str(row)) for tag, row in own) for own in options if own]
            has_cells = "words" in label or any("cells" in s for s in marked)
            return cls(str(label["id"]), sentences, cells if has_cells else None)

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
        rowless = {tag for options in labelled for tag, row in options if row == ANY_ROW}
        said = {(tag, ANY_ROW if tag in rowless else row) for tag, row in selected}
        wanted = {next((c for c in options if c in said), options[0]) for options in labelled}
        return 2 * len(said & wanted) / (len(said) + len(wanted)) if said or wanted else 1.0


def score_selection(labels: Iterable[Line], outputs: Iterable[Line]) -> SelectionScore:
    """Score the lines that `mine` wrote against the lines of a labels file."""
    references, sentences, cells = [], [], []
    for label, output in paired(labels, outputs):
        references.append(Reference.read(label))
        with well_formed(label):
            chosen = [s for s in output.get("sentences", ()) if s["selected"]]
            sentences.append([(int(s["start"]), int(s["end"])) for s in chosen])
            cells.append([(c["tag"], str(c["row"])) for s in chosen for c in s.get("cells", ())])
    return summarise(references, sentences, cells)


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
    own = precision_recall(right, said, right, wanted)
    mean = fmean(dice) if dice else None
    return SelectionScore(own["p"], own["r"], own["f1"], mean, len(references))
