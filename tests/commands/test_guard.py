"""`check` as a gate and as a metric: scores, exit statuses, frames, and what counts as data."""

import csv
import json
from pathlib import Path

import pandas as pd
import polars as pl
import pytest

import grounding
from grounding import GroundingError
from grounding.metrics.verdicts import score_verdicts

RIGHT, WRONG = "The price of Moss Barn is £650.", "The price of Moss Barn is £700."
BARN = {"name": "Moss Barn", "price": "£650"}


def save(*lines):
    Path("a.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    return "data.path=a.jsonl"


def cells(claims):
    return {cell for claim in claims for cell in claim["cells"]}


def test_a_true_text_a_false_one_and_a_refusal_differ_in_every_output(cli):
    data = save(*({"text": text, **BARN} for text in (RIGHT, WRONG, "I would rather not say.")))
    for out in "v.jsonl", "v.csv":
        assert cli("check", data, f"out={out}")[0] == 0
    right, wrong, refusal = map(json.loads, Path("v.jsonl").read_text().splitlines())
    assert right["score"] == 1 and wrong["score"] < 1 and refusal["score"] is None
    assert "/price" in cells(right["supported"]) - cells(wrong["supported"])
    rows = list(csv.DictReader(Path("v.csv").read_text("utf-8-sig").splitlines()))
    assert {(row["id"], row["type"]) for row in rows if "price" in row["cells"]} == {
        ("0", "supported"),
        ("1", "number"),
    }
    assert [row["score"] for row in rows if row["id"] != "1"][-2:] == ["1.0", ""]
    output = cli("check", data)[1]
    assert "score 1.00" in output and "no claims" in output


@pytest.mark.parametrize(
    ("text", "least", "status"),
    [(RIGHT, 1, 0), (WRONG, 0.9, 3), (WRONG, 0, 0), ("", 0, 3), (RIGHT, 80, 1), (RIGHT, "a", 1)],
)
def test_min_score(text, least, status, cli):
    data = save({"text": RIGHT, **BARN}, {"text": text, **BARN})
    assert cli("check", data, f"min_score={least}")[0] == status


@pytest.mark.parametrize(
    "line",
    [
        {"text": WRONG, "price": None},
        {"text": WRONG, "price": "N/A"},
        {"text": WRONG, "data": {"rows": []}},
        {"text": " ", **BARN},
    ],
)
def test_a_text_that_was_not_checked_does_not_pass(line, cli):
    data = save({"text": RIGHT, **BARN}, line | {"id": "blank"})
    status, _, messages = cli("check", data, "fail_on_errors=true")
    assert status == 1 and "could not be checked: blank" in messages


def test_nothing_settled_does_not_pass(cli):
    status, _, messages = cli("check", save({"text": "N/A", **BARN}), "fail_on_errors=true")
    assert status == 1 and "nothing was checked" in messages


def test_a_frame_gives_a_frame_of_its_kind():
    columns = {"name": ["Moss Barn"] * 2, "price": ["£650"] * 2, "summary": [WRONG, RIGHT]}
    frame = pd.DataFrame(columns, index=[7, 7])
    found = grounding.check(frame, text="summary")
    assert list(found.index) == [7, 7] and list(found.errors.map(len)) == [1, 0]
    assert list(found.score == 1) == [False, True] and found.corrected.iloc[1] == RIGHT
    polar = grounding.check(pl.DataFrame(columns), text="summary")
    assert polar["score"].to_list() == list(found.score)
    assert polar["errors"].list.first().struct.field("expected").to_list() == ["650", None]
    assert "/price" in cells(grounding.align(frame, text="summary").spans.iloc[1])
    assert list(grounding.check(frame[:0], text="summary")) == list(found)
    with pytest.raises(GroundingError, match="no column cost; .* it has name, price"):
        grounding.check(frame, text="summary", data=["cost"])


def test_only_the_chosen_columns_are_data(cli):
    line = {"text": RIGHT, **BARN, "ward": {"old_price": 700}}
    assert cli("check", save(line), "data.columns=[Name,ward]", "out=v.jsonl")[0] == 0
    assert "/price" not in Path("v.jsonl").read_text()
    found = grounding.check(pd.DataFrame([line]), data=["name"]).iloc[0]
    assert cells(found.supported) == {"/name"} and not found.errors and found.unsupported


@pytest.mark.parametrize(
    ("column", "prose", "is_rival"),
    [
        ("summary_b", "It goes for £700 a week.", True),
        ("large", "Moss Barn has a price of £700.", True),
        ("large", "Up from £650, it now goes for £700.", True),
        ("remarks", "A deposit of £700 is due on arrival.", False),
    ],
)
def test_another_writers_text_is_no_evidence(column, prose, is_rival, caplog):
    frame = pd.DataFrame([{"summary_a": WRONG, column: prose, **BARN}])
    corpus = grounding.read_corpus(frame, text="summary_a")
    [(document, found)] = grounding.Grounder("open").check_stream(corpus)
    assert (
        (column not in document.data) == (f"{column} reads as another" in caplog.text) == is_rival
    )
    assert not is_rival or cells(found["errors"]) == {"/price"}
    named = grounding.read_corpus(frame, text="summary_a", columns=[column, "price"])
    [(document, _)] = grounding.Grounder("open").check_stream(named)
    assert column in document.data


def test_evaluate_compares_generators_with_no_labels(cli):
    texts = {"Moss Barn": [RIGHT, RIGHT, ""], "rash": [WRONG, RIGHT]}
    data = save(*({"text": t, "model": m, "price": "£650"} for m in texts for t in texts[m]))
    scores = json.loads(cli("evaluate", data, "by=model")[1])
    careful, rash = scores["by"].values()
    assert (scores["texts"], careful["unscored"], rash["unscored"]) == (5, 1, 0)
    assert (careful["errors"]["mean"], rash["errors"]["mean"]) == (0, 0.5)
    assert cli("check", data, "data.columns=price", "out=v.jsonl")[0] == 0
    assert json.loads(cli("evaluate", "output=v.jsonl", data, "by=model")[1]) == scores
    assert json.loads(cli("evaluate", "output=v.jsonl")[1]) | {"by": scores["by"]} == scores
    status, _, messages = cli("evaluate", data, "by=writer")
    assert status == 1 and "no column 'writer'" in messages


def test_intervals_are_those_of_a_binomial():
    def verdicts(right, wrong):
        good, bad = (
            {"errors": [0] * n, "supported": [0] * (1 - n), "unsupported": []} for n in (0, 1)
        )
        return [good] * right + [bad] * wrong

    reach = 1.96 * (0.8 * 0.2 / 1000) ** 0.5
    expected = {"mean": 0.8, "low": 0.8 - reach, "high": 0.8 + reach}
    assert score_verdicts(verdicts(800, 200))["score"] == pytest.approx(expected, abs=0.003)
    assert score_verdicts(verdicts(3, 0))["score"]["low"] < 0.6
    assert score_verdicts([])["score"] is None
