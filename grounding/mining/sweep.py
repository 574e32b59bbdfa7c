"""Thresholds chosen on labelled documents: sentences by F1, then cells by Dice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

import torch
from torch import Tensor

from grounding import ragged
from grounding.corpus.document import Document
from grounding.errors import GroundingError
from grounding.metrics.labels import require_ids
from grounding.metrics.selection import Cell, Reference, SelectionScore, summarise
from grounding.mining.selection import Scores, SelectionRules
from grounding.mining.strengths import Incidence


@dataclass(frozen=True)
class Trial:
    """One value of `threshold` or `data_threshold`, and how it scored."""

    option: str
    value: float
    score: SelectionScore


class Development:
    """The labelled part of a scored corpus."""

    def __init__(
        self, scores: Scores, documents: Sequence[Document], references: Sequence[Reference]
    ) -> None:
        self.references, self.labelled = references, locate(references, documents)
        text, index = scores.text, torch.tensor(self.labelled)
        self.sentences = ragged.members(text.document, index)[1]
        self.places = [documents[at].sentences for at in self.labelled]
        owner = torch.full((len(documents),), -1)
        owner[index] = torch.arange(len(index))
        self.owner = owner[text.document[text.sentence]]  # of each token
        self.scores = replace(scores, links=scores.links.take(self.owner[scores.links.start] >= 0))

    def score(self, rules: SelectionRules) -> SelectionScore:
        """How well these rules agree with the labels."""
        selection = rules.apply(self.scores)
        selected = iter(selection.selected[self.sentences].tolist())
        sentences = [[place for place in own if next(selected)] for own in self.places]
        cells: list[list[Cell]] = [[] for _ in self.references]
        held = Incidence.of(self.owner[selection.links.start], selection.links.field)
        for owner, field in zip(held.major.tolist(), held.minor.tolist(), strict=True):
            cells[owner].append(self.scores.fields[field][:2])
        return summarise(self.references, sentences, cells)

    def sweep_sentences(self, rules: SelectionRules) -> list[Trial]:
        """Every sentence threshold, before any data selection."""
        if not any(reference.sentences for reference in self.references):
            return []
        rules = replace(rules, data_threshold=inf, drop_empty=False)
        return [
            Trial("threshold", value, self.score(replace(rules, threshold=value)))
            for value in _grid(self.scores.sentence[self.sentences])
        ]

    def sweep_cells(self, rules: SelectionRules) -> list[Trial]:
        """Every data threshold, after the sentence selection of `rules`."""
        if all(reference.cells is None for reference in self.references):
            return []
        return [
            Trial("data_threshold", value, self.score(replace(rules, data_threshold=value)))
            for value in _grid(self.scores.links.score)
        ]


def locate(references: Sequence[Reference], documents: Sequence[Document]) -> list[int]:
    """The position of each labelled document. Labels of other texts are refused."""
    position = {document.id: at for at, document in enumerate(documents)}
    require_ids((reference.id for reference in references), position)
    for reference in references:
        length = len(documents[position[reference.id]].tokens)
        if any(end > length for _, end, _ in reference.sentences):
            raise GroundingError(
                f"the labels of {reference.id} go past its {length:,} tokens; "
                "start and end count tokens, as in the output of mine"
            )
    return [position[reference.id] for reference in references]


def _grid(scores: Tensor) -> list[float]:
    """0, and the scores that occur, to two digits."""
    values = scores.double().round(decimals=2).unique().tolist()
    return sorted({0.0, *(float(f"{value:.2g}") for value in values)})
