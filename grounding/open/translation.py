"""Takes the multilingual encoder's vectors to where the English encoder has the same meaning."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from grounding.open.text import Vectors

ROTATION = Path(__file__).with_suffix(".safetensors")


@dataclass(frozen=True)
class Translated:
    """So one network, which saw only English, serves every language."""

    vectors: Vectors
    weights: dict[str, np.ndarray]

    @classmethod
    def load(cls, vectors: Vectors) -> "Translated":
        """With the map that ships."""
        return cls(
            vectors, {name: own.astype(np.float32) for name, own in load_file(ROTATION).items()}
        )

    def __call__(self, words: Sequence[str]) -> np.ndarray:
        """[word, width] unit vectors."""
        moved = self.vectors(words) @ self.weights["matrix"] + self.weights["shift"]
        return moved / np.linalg.norm(moved, axis=1, keepdims=True)
