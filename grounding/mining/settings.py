"""The options of mining, checked before any work is done."""

import math
from dataclasses import dataclass

from grounding.errors import GroundingError
from grounding.mining.selection import SelectionRules

# Each method's sentence threshold and data threshold. The paper's 60 suits its own corpus, whose
# documents are long; G-squared grows with the counts.
_THRESHOLDS = {"combined": (0.5, 0.5), "belz_kow": (20.0, 18.0)}
_CHOICES = {
    "method": tuple(_THRESHOLDS),
    "sentences": ("threshold", "mean", "first", "all"),
    "cells": ("pairwise", "individual", "all"),
}


@dataclass(frozen=True)
class Settings:
    """See docs/reference/mining.md. A threshold of None is swept, or the method's own."""

    method: str = "combined"
    sentences: str = "threshold"
    cells: str = "pairwise"
    threshold: float | None = None
    data_threshold: float | None = None

    def __post_init__(self) -> None:
        for option, choices in _CHOICES.items():
            if (value := getattr(self, option)) not in choices:
                raise GroundingError(
                    f"there is no {option}={value}; choose from {', '.join(choices)}"
                )
        if self.needs_aligner and self.cells != "pairwise":
            raise GroundingError(f"cells={self.cells} needs the paper's method; add +exp=belz_kow")
        most, wanted = (1, "from 0 to 1") if self.needs_aligner else (math.inf, "of 0 or more")
        for option in ("threshold", "data_threshold"):
            value = getattr(self, option)
            if value is not None and not (isinstance(value, int | float) and 0 <= value <= most):
                raise GroundingError(
                    f"{option}={value} does not suit method={self.method}; give a number {wanted}"
                )

    @property
    def needs_aligner(self) -> bool:
        """Whether the method reads a trained model's spans."""
        return self.method == "combined"

    def rules(self) -> SelectionRules:
        """The rules of selection, with the method's own thresholds where none is given."""
        threshold, data_threshold = _THRESHOLDS[self.method]
        if self.threshold is not None:
            threshold = self.threshold
            data_threshold = min(data_threshold, threshold)  # or kept sentences would lack cells
        if self.data_threshold is not None:
            data_threshold = self.data_threshold
        if self.cells == "all":
            return SelectionRules(self.sentences, threshold)
        # A baseline that dropped the sentences without cells would be a baseline no longer.
        drop_empty = not self.needs_aligner and self.sentences in ("threshold", "mean")
        return SelectionRules(self.sentences, threshold, data_threshold, drop_empty)
