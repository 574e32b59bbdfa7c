"""A run meets data whose columns are not quite those of its training."""

import json
from pathlib import Path

import pytest

from grounding import Grounder, GroundingError, read_corpus
from grounding.grounder.unknown import merged
from grounding.readings import Fact, Reading

COTTAGES = Path(__file__).parents[2] / "examples/cottages.csv"
ROW = {"name": "Moss Barn", "village": "Coldby", "bedrooms": 3, "price": "£700"}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cottages")
    Grounder(device="cpu").fit(read_corpus(COTTAGES, text="listing"), out=folder)
    return folder


@pytest.fixture
def loads(monkeypatch):
    """The attempts to load the open model, all of which fail."""
    attempts = []

    def offline(*arguments):
        attempts.append(arguments)
        raise GroundingError("the encoder cannot be fetched")

    monkeypatch.setattr("grounding.grounder.streams.shared_reader", offline)
    return attempts


def check(cli, run, text, row):
    Path("a.jsonl").write_text(json.dumps({"text": text, **row}))
    words = f"run={run}", "data.path=a.jsonl", "out=v.jsonl", "fail_on_errors=true"
    status, _, messages = cli("check", *words)
    return status, json.loads(Path("v.jsonl").read_text()), messages


@pytest.mark.parametrize("spelt", ["Price", " PRICE "])
def test_case_and_spacing_do_not_hide_a_column(spelt, cli, run, loads):
    row = {spelt if column == "price" else column: cell for column, cell in ROW.items()}
    status, verdict, messages = check(cli, run, "A week costs £900.", row)
    [error] = verdict["errors"]
    assert (status, error["tag"], error["cells"]) == (3, "record.price", [f"/{spelt}"])
    assert "the data lacks: record.beach, record.pets" in messages and not loads


@pytest.mark.parametrize(
    ("text", "extra", "column"),
    [
        ("You pay £300 up front.", {"deposit": 200}, "record.deposit"),
        ("It is run by Bob.", {"owner": {"name": "Ann"}}, "record.owner.name"),
        ("The heating is electric.", {"heating": "gas"}, "record.heating"),
        ("Leave your cigars at home.", {"smoking": True}, "record.smoking"),
        ("It let for 30 weeks.", {"lets": [["year", "weeks"], [2024, 31]]}, "lets"),
    ],
)
def test_what_went_unchecked_is_never_clean(text, extra, column, cli, run, loads):
    status, verdict, messages = check(cli, run, text, ROW | extra)
    assert status != 0 and verdict["unchecked"] == [column] and column in verdict["note"]
    assert f"{column} went unchecked: the encoder cannot be fetched" in messages


def test_a_column_that_no_text_can_mean_needs_no_encoder(cli, run, loads):
    extra = {"deposit": 200, "owner": "Ann", "heating": "gas"}
    status, verdict, messages = check(cli, run, "A week costs £700.", ROW | extra)
    assert status == 0 and "note" not in verdict and not loads
    assert "did not see: record.deposit, record.owner, record.heating" in messages


def test_the_surer_model_keeps_a_claim():
    def reading(start, tag, agrees, contradicts):
        fact = Fact(tag, "0", 1, (), "")
        return Reading(
            start, start + 1, "number", fact, agrees, contradicts, 1 - agrees - contradicts
        )

    own = [reading(0, "price", 0, 0.9), reading(1, "price", 0.95, 0), reading(2, "price", 0, 0.6)]
    further = [reading(0, "fee", 0.6, 0), reading(1, "fee", 0, 0.7), reading(2, "fee", 0, 0.2)]
    kept = sorted(merged(own, further), key=lambda r: r.start)
    assert kept == [further[0], own[1], own[2]]


def test_training_and_the_papers_models_download_nothing(cli, loads):
    lines = (
        {"text": f"It has {n} rooms and 9 beds.", "rooms": n, "beds": [["all", 9]]}
        for n in range(20, 32)
    )
    Path("a.jsonl").write_text("\n".join(map(json.dumps, lines)))
    for choice in ("contextual", "semi_hmm"):
        status, _, messages = cli("train", f"+exp={choice}", "data.path=a.jsonl", f"out={choice}")
        assert status == 0 and "no table holds /beds" in messages
    status, _, messages = cli("align", "run=semi_hmm", "data.path=a.jsonl")
    assert status == 0 and "did not see: beds; they are left out" in messages and not loads
    status, _, messages = cli("check", "run=semi_hmm", "data.path=a.jsonl", "fail_on_errors=true")
    assert status == 1 and "would pass any text" in messages
