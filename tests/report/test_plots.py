"""The plots hold the figures that they were given, and the command writes them."""

import numpy as np
import pytest
from matplotlib.image import imread

from grounding import GroundingError
from grounding.models.base import Phrase
from grounding.plot import main
from grounding.report.plots import plot_phrases, plot_training, plot_transitions, write_plots

LEXICON = [
    Phrase("t.gap", "routed", 4.0, 10, mean=25.0, deviation=6.0),
    Phrase("t.gap", "edged", 2.0, 10, mean=2.0, deviation=1.0),
    Phrase("t.gap", "met", 0.1, 10, mean=9.0, deviation=9.0),
    Phrase("t.other", "huge", 9.0, 99, mean=70.0, deviation=1.0),
    Phrase("t.name", "cavs", 9.0, 10, categories=("Cavaliers",)),
]


def labels(ticks):
    return [tick.get_text() for tick in ticks]


def test_the_heaviest_phrases_stand_at_their_means():
    [axes] = plot_phrases(LEXICON, "t.gap", top=2).axes
    bars, circles = axes.collections
    assert labels(axes.get_yticklabels()) == ["edged", "routed"]
    assert circles.get_offsets().tolist() == [[2, 0], [25, 1]]
    assert circles.get_sizes()[1] == 2 * circles.get_sizes()[0]
    assert [bar[:, 0].tolist() for bar in bars.get_segments()] == [[1, 3], [19, 31]]


@pytest.mark.parametrize("tag", ["t.name", "t.missing"])
def test_a_tag_without_means_names_those_that_have_some(tag):
    with pytest.raises(GroundingError, match="choose from t.gap, t.other$"):
        plot_phrases(LEXICON, tag)


def test_transitions_run_from_row_to_column_among_the_states_most_entered():
    matrix = np.array([[0.1, 0.0, 0.9], [0.5, 0.1, 0.4], [0.7, 0.1, 0.2]])
    axes = plot_transitions(["a", "b", "c"], matrix, top=2).axes[0]
    assert labels(axes.get_xticklabels()) == labels(axes.get_yticklabels()) == ["a", "c"]
    assert axes.images[0].get_array().tolist() == [[0.1, 0.9], [0.7, 0.2]]
    assert (axes.get_ylabel(), axes.get_xlabel()) == ("previous", "next")


def test_each_figure_of_the_history_gets_a_curve_even_if_it_starts_late():
    history = [
        {"epoch": 1, "objective": -9.0, "tokens": 100, "seconds": 2.0},
        {"epoch": 2, "objective": -7.0, "tokens": 100, "seconds": 1.0, "dual_null": 0.5},
    ]
    curves = {a.get_title("left"): a.lines[0].get_ydata() for a in plot_training(history).axes}
    expected = {"objective": [-9, -7], "tokens per second": [50, 100], "dual null": [np.nan, 0.5]}
    np.testing.assert_equal(curves, expected)


def test_names_are_neither_formulas_nor_paths(tmp_path):
    tag = "../$^$ %"
    figures = {
        tag: plot_phrases([Phrase(tag, r"$\nope{$" + "x" * 500, 0.0, 1, mean=1.0)], tag),
        "transitions": plot_transitions([tag, "$_$"], np.eye(2)),
    }
    paths = write_plots(tmp_path / "plots", figures)
    assert {path.parent for path in paths} == {tmp_path / "plots"}
    assert all(imread(path).std() > 0 for path in paths)


def test_the_command_draws_a_run(league_run, tmp_path):
    words = [f"run={league_run}", f"out={tmp_path}", "tag=team.PTS.delta", "format=svg"]
    assert main([*words, "device=cpu"]) == 0
    assert {p.name for p in tmp_path.iterdir()} == {"training.svg", "phrases-team.PTS.delta.svg"}
    assert "Phrases for team.PTS.delta" in (tmp_path / "phrases-team.PTS.delta.svg").read_text()


@pytest.mark.parametrize(
    ("option", "cure"),
    [("format=bmp", "png, svg, pdf"), ("out=a.png", "a folder"), ("tag=nope", "choose from")],
)
def test_the_command_explains_mistakes(league_run, tmp_path, capsys, option, cure):
    assert main([f"run={league_run}", f"out={tmp_path}", option]) == 1
    assert cure in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
