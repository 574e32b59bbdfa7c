"""Figures of what a run has learnt. They are made without pyplot, so they need no screen."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

import numpy as np

from grounding.corpus.limits import listing
from grounding.errors import GroundingError, extra
from grounding.files import replacing
from grounding.report.terminal import printable

with extra("plot", "drawing"):
    import matplotlib
    from matplotlib.colors import PowerNorm
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

if TYPE_CHECKING:
    from grounding.grounder import Grounder
    from grounding.models.base import Phrase

_INK = "#0072b2"
_STYLE: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "figure.constrained_layout.use": True,
    "grid.color": "#e6e8ec",
    "text.parse_math": False,  # a phrase may hold dollar signs
}
_TAGS = 8  # whose phrases are drawn when the user names none
_LONGEST_LABEL = 40
_PANELS_ACROSS = 3


def plot_run(grounder: "Grounder", tags: Iterable[str] | None = None) -> dict[str, Figure]:
    """A run's figures by name. Phrases are drawn for `tags`, or for the most telling ones."""
    figures = {"training": plot_training(grounder.history)}
    if chain := grounder.model.transition_matrix():
        figures["transitions"] = plot_transitions(chain[0], chain[1].detach().cpu())
    lexicon = grounder.lexicon()
    for tag in _tags_with_means(lexicon)[:_TAGS] if tags is None else tags:
        figures[f"phrases-{tag}"] = plot_phrases(lexicon, tag)
    return figures


def write_plots(
    folder: str | Path, figures: Mapping[str, Figure], format: str = "png"
) -> list[Path]:
    """Save each figure under its name, and return the files."""
    names = (re.sub(r"[^\w.-]", lambda m: quote(m[0], "", errors="replace"), n) for n in figures)
    paths = [Path(folder, f"{name}.{format}") for name in names]
    for path, figure in zip(paths, figures.values(), strict=True):
        with replacing(path) as scratch:
            figure.savefig(scratch, format=format, dpi=150)
    return paths


@matplotlib.rc_context(_STYLE)
def plot_phrases(lexicon: Sequence["Phrase"], tag: str, top: int = 12) -> Figure:
    """The values that call for a tag's `top` weighted phrases: figure 5 of Qin et al. 2018."""
    own = [phrase for phrase in lexicon if phrase.tag == tag and phrase.mean is not None]
    if not own:
        raise GroundingError(
            f"the run has learnt no phrases for the numbers of {tag!r}; "
            f"choose from {listing(_tags_with_means(lexicon))}"
        )
    shown = sorted(sorted(own, key=lambda p: -p.weight)[:top], key=lambda p: p.mean or 0)
    mean, deviation, weight = np.array([(p.mean, p.deviation or 0, p.weight) for p in shown]).T
    place = np.arange(len(shown))
    figure = Figure(figsize=(6.4, 1.2 + 0.3 * len(shown)))
    axes = figure.subplots()
    axes.errorbar(mean, place, xerr=deviation, fmt="none", color=_INK, alpha=0.6, capsize=3)
    axes.scatter(mean, place, s=220 * weight.clip(0) / max(weight.max(), 1e-12), color=_INK)
    axes.set_yticks(place, [_label(phrase.phrase) for phrase in shown])
    axes.set(title=f"Phrases for {_label(tag)}", ylim=(-0.7, len(shown) - 0.3))
    axes.set_xlabel("value: mean ± deviation (a circle's area is the phrase's weight)")
    axes.grid(True)
    return figure


@matplotlib.rc_context(_STYLE)
def plot_transitions(names: Sequence[str], matrix: Any, top: int = 60) -> Figure:
    """P(next | previous) from a [previous, next] matrix, for the `top` states most entered."""
    matrix = np.asarray(matrix)
    kept = np.sort(np.argsort(-matrix.sum(0), kind="stable")[:top])
    side = 3.5 + 0.13 * len(kept)
    figure = Figure(figsize=(side + 0.8, side))
    axes = figure.subplots()
    # The square root keeps small probabilities visible beside a dominant one.
    image = axes.imshow(matrix[np.ix_(kept, kept)], cmap="Blues", norm=PowerNorm(0.5, 0, 1))
    labels = [_label(names[state]) for state in kept]
    axes.set_xticks(range(len(kept)), labels, rotation=90, fontsize=7)
    axes.set_yticks(range(len(kept)), labels, fontsize=7)
    part = f": the {len(kept)} most entered of {len(names)} states" if len(names) > top else ""
    axes.set(title=f"Transitions{part}", xlabel="next", ylabel="previous")
    figure.colorbar(image, label="P(next | previous)", shrink=0.5)
    return figure


def curve_points(metrics: Mapping[str, float]) -> dict[str, float]:
    """The figures of an epoch that are worth a curve."""
    figures = {k: v for k, v in metrics.items() if k not in ("epoch", "tokens", "seconds")}
    return figures | {"tokens_per_second": metrics["tokens"] / max(metrics["seconds"], 1e-9)}


@matplotlib.rc_context(_STYLE)
def plot_training(history: Sequence[Mapping[str, float]]) -> Figure:
    """A panel for each figure of `Grounder.history`, epoch by epoch."""
    points = [curve_points(metrics) for metrics in history]
    names = list(dict.fromkeys(name for point in points for name in point)) or ["objective"]
    down = math.ceil(len(names) / _PANELS_ACROSS)
    across = math.ceil(len(names) / down)
    figure = Figure(figsize=(3.7 * across, 2.7 * down))
    for panel, name in enumerate(names, 1):
        axes = figure.add_subplot(down, across, panel)
        values = [point.get(name, math.nan) for point in points]
        axes.plot([metrics["epoch"] for metrics in history], values, ".-", color=_INK)
        axes.set(title=name.replace("_", " "), xlabel="epoch")
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
        axes.ticklabel_format(axis="y", useOffset=False, style="plain")
        axes.grid(True)
    return figure


def _tags_with_means(lexicon: Sequence["Phrase"]) -> list[str]:
    """The tags that `plot_phrases` can draw. Those whose phrases say most of the value lead."""
    by_tag = defaultdict(list)
    for phrase in lexicon:
        if phrase.mean is not None:
            by_tag[phrase.tag].append((phrase.mean, phrase.deviation or 0, phrase.count or 1))
    return sorted(by_tag, key=lambda tag: -_explained(*np.array(by_tag[tag]).T))


def _explained(mean: np.ndarray, deviation: np.ndarray, count: np.ndarray) -> float:
    """A tag's uses, times the share of its values' variance that the choice of phrase explains."""
    between = count @ (mean - np.average(mean, weights=count)) ** 2
    return count.sum() * between / (between + count @ deviation**2 + 1e-12)


def _label(text: str) -> str:
    text = " ".join(printable(text).split())
    return text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 1]}…"
