"""How well texts keep to their data, by their verdicts alone and with no labels."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from grounding.metrics.labels import Scores, well_formed

_RESAMPLES = 4000
_LISTS = ("errors", "unsupported", "supported")


def score_verdicts(
    verdicts: Iterable[Mapping[str, Any]], by: Iterable[Any] | None = None
) -> Scores:
    """The mean score, and the claims of each kind a text, with 95% intervals.

    `by` names each text's generator. A text with no claim counts under `unscored`.
    """
    counts = []
    for verdict in verdicts:
        with well_formed(verdict):
            counts.append([len(verdict[name]) for name in _LISTS])
    scores = _means(counts)
    if by is not None:
        groups = defaultdict(list)
        for name, own in zip(by, counts, strict=True):
            groups[str(name)].append(own)
        scores["by"] = {name: _means(groups[name]) for name in sorted(groups)}
    return scores


def _means(counts: Sequence[Sequence[int]]) -> Scores:
    table = np.array(counts, float).reshape(-1, len(_LISTS))
    scored = table[table.any(1)]
    return {
        "texts": len(table),
        "unscored": len(table) - len(scored),
        "score": _mean(scored[:, -1] / scored.sum(1)),
        **{name: _mean(column) for name, column in zip(_LISTS, table.T, strict=True)},
    }


def _mean(values: np.ndarray) -> dict[str, float] | None:
    """With a bootstrap interval. The texts are resampled with one more at either extreme, so that
    a few texts that happen to be alike do not give an interval of no width.
    """
    if not len(values):
        return None
    levels, counts = np.unique([*values, 0, max(values.max(), 1)], return_counts=True)
    size, mean = counts.sum(), float(values.mean())
    means = np.random.default_rng(0).multinomial(size, counts / size, _RESAMPLES) @ levels / size
    low, high = np.quantile(means, [0.025, 0.975]).tolist()
    return {"mean": mean, "low": min(low, mean), "high": max(high, mean)}
