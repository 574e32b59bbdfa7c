"""Word-level and mistake-level scores, against hand counts and against an outside scorer."""

import json
import runpy
from random import Random

import pytest

from grounding import GroundingError
from grounding.cli.configs import root_config
from grounding.metrics.labels import read_lines
from grounding.metrics.mistakes import score_flags
from grounding.metrics.words import Synonyms, labels_of, score_alignments


def word(at, kind, tag, row, required=True):
    return {"at": at, "kind": kind, "required": required, "cells": [[tag, row]]}


def span(start, end, tag, row, kind="number"):
    return {"start": start, "end": end, "tag": tag, "row": row, "kind": kind}


def error(start, end, type):
    return {"start": start, "end": end, "type": type}


def test_counts_tags_rows_and_optional_words():
    words = [
        word(0, "str", "t.name", "0"),
        word(1, "num", "t.x", "0"),
        word(2, "word", "t.x", "0"),
        word(3, "num", "t.y.delta", "-"),
        word(4, "word", "t.y", "0", required=False),
        word(5, "cat", "t.c", "0"),
    ]
    spans = [
        span(0, 1, "t.name", "0"),
        span(1, 2, "t.x", "1"),  # the wrong row
        span(2, 3, "t.x.rank", "0"),  # a word need not get the operator right
        span(3, 4, "t.y", "0"),  # a number must
        span(4, 5, "t.y", "0"),
        span(7, 8, "t.x", "0"),
    ]
    label = {"id": "a", "words": words, "numbers": [1, 3]}
    scores = score_alignments([label], [{"id": "a", "spans": spans}])
    assert (scores["tag"]["p"], scores["tag"]["r"]) == (4 / 6, 3 / 5)
    assert (scores["cell"]["p"], scores["cell"]["r"]) == (3 / 6, 2 / 5)
    assert scores["numbers"] == {"p": 0, "r": 0, "f1": 0}
    assert scores["by_kind"]["number"] == {"proportion": 2 / 5, "accuracy": 1 / 2}
    assert "tag_paper" not in scores


def test_truth_scores_one_and_half_of_it_has_half_the_recall(league_valid):
    labels = list(map(labels_of, league_valid.truth))
    assert score_alignments(labels, league_valid.truth)["cell"] == {"p": 1, "r": 1, "f1": 1}
    halved = [{**truth, "spans": truth["spans"][::2]} for truth in league_valid.truth]
    scores = score_alignments(labels, halved)["cell"]
    assert scores["p"] == 1
    assert scores["r"] == pytest.approx(0.5, abs=0.05)


def test_each_flag_and_each_error_is_used_once():
    marked = [error(0, 3, "NUMBER"), error(5, 6, "NAME"), error(6, 7, "NAME")]
    flags = [error(0, 1, "number"), error(1, 2, "number"), error(5, 7, "word")]
    scores = score_flags([{"id": 1, "errors": marked}], [{"id": "1", "errors": flags}])
    assert (scores["all"]["p"], scores["all"]["r"]) == (2 / 3, 2 / 3)
    assert (scores["number"]["p"], scores["number"]["r"]) == (1 / 2, 1)
    assert scores["name"]["f1"] == 0


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ([], "empty"),
        ([{"id": "b", "words": []}], "not in the data: b"),
        ([{"id": "a", "errors": []}], "of a lacks 'words'"),
    ],
)
def test_wrong_labels_are_named(labels, message):
    with pytest.raises(GroundingError, match=message):
        score_alignments(labels, [{"id": "a", "spans": []}])


@pytest.fixture
def outside(shared_data):
    scorer = shared_data.parent / "tools" / "score.py"
    if not scorer.exists():
        pytest.skip("needs tools/score.py beside the real corpora")
    return runpy.run_path(str(scorer))["score"]


def rounded(scores):
    return json.loads(json.dumps(scores), parse_float=lambda x: round(float(x), 3))


def test_alignments_score_as_the_outside_scorer_has_them(shared_data, outside):
    labels, random = read_lines(shared_data / "rotowire" / "valid_labels.jsonl"), Random(0)
    cells = [cell for label in labels for w in label["words"] for cell in w["cells"]]
    cells += [["player.FIRST_NAME", "1"], ["player.TEAM_CITY", "2"], ["player.OREB.rank", "3"]] * 99

    def guess(own):
        tag, row = random.choice(own["cells"] if random.random() < 0.6 else cells)
        return span(own["at"], own["at"] + random.randint(1, 2), tag, random.choice([row, "0"]))

    outputs = [{"id": x["id"], "spans": list(map(guess, x["words"][::2]))} for x in labels]
    ours = rounded(
        score_alignments(labels, outputs, Synonyms(**root_config("evaluate")["synonyms"]))
    )
    theirs = outside("align", labels, outputs)
    recall = theirs.pop("recall_by_kind")
    assert {name: ours[name] for name in theirs} == theirs
    assert [kind["accuracy"] for kind in ours["by_kind"].values()] == list(recall.values())


def test_flags_score_as_the_outside_scorer_has_them(shared_data, outside):
    labels, random = read_lines(shared_data / "accuracy" / "labels.jsonl"), Random(0)

    def flags():
        starts = random.sample(range(300), 60)
        return [
            error(s, s + random.randint(1, 4), random.choice(["number", "name"])) for s in starts
        ]

    outputs = [{"id": label["id"], "errors": flags()} for label in labels]
    ours, theirs = rounded(score_flags(labels, outputs)), outside("check", labels, outputs)
    assert {name: ours[name] for name in theirs} == theirs
