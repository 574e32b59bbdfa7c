"""Rebuilds the map from the multilingual encoder's vectors to the English encoder's.

    python experiments/open_model/build_translation.py

Both encode the commonest words of the written reports. The first's vectors are partly whitened,
and then turned and scaled to lie as near as they can to the second's.
"""

import re
from collections import Counter

import numpy as np
import torch
from safetensors.numpy import save_file
from written import reports

from grounding.open.pretrained import ENGLISH, MULTILINGUAL
from grounding.open.translation import ROTATION
from grounding.open.vectors import WordVectors

WORDS = 8000


def power(centred: np.ndarray, exponent: float) -> np.ndarray:
    values, vectors = np.linalg.eigh(np.cov(centred.T))
    return vectors * (values + values.mean() / 10) ** exponent @ vectors.T


def main() -> None:
    counts = Counter(
        word for report in reports() for word in re.findall(r"\b[a-z]+|[^\w\s]", report.text)
    )
    words = [word for word, _ in counts.most_common(WORDS)]
    theirs, ours = (
        WordVectors(name, torch.device("cpu"))(words).astype(float)
        for name in (MULTILINGUAL, ENGLISH)
    )
    x, y = theirs - theirs.mean(0), ours - ours.mean(0)
    whiten = power(x, -0.5)
    left, _, right = np.linalg.svd((x @ whiten).T @ y @ power(y, -0.5))
    matrix = whiten @ left @ right @ power(y, 0.5)
    matrix *= y.std() / (x @ matrix).std()
    weights = {"matrix": matrix, "shift": ours.mean(0) - theirs.mean(0) @ matrix}
    save_file({name: own.astype(np.float16) for name, own in weights.items()}, ROTATION)
    moved = theirs @ matrix + weights["shift"]
    print(f"mean cosine {np.mean((moved * ours).sum(1) / np.linalg.norm(moved, axis=1)):.2f}")


if __name__ == "__main__":
    main()
