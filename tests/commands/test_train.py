import json
from pathlib import Path

import pytest

from grounding import Grounder
from grounding.cli.configs import groups

COTTAGES = Path(__file__).parents[2] / "examples/cottages.csv"
CHOICES = [f"+exp={name}" for name in groups("train")["exp"]]
CHOICES += [f"model={name}" for name in groups("train")["model"] if f"+exp={name}" not in CHOICES]
CHOICES.remove("+exp=open")  # it needs the encoder, and has tests of its own


def test_the_bare_command_shows_its_work(cli, tmp_path):
    status, output, messages = cli("train", "split=valid")
    assert status == 0
    for fact in ("simulated league", "device c", "names its row", "epoch "):
        assert fact in messages
    assert "[PTS" in output and "point" in output.split("Learnt phrases")[1]
    [run] = tmp_path.glob("runs/*")
    assert f"runs/{run.name}" in messages and list(tmp_path.iterdir()) == [run.parent]
    assert Grounder.load(run).config["split"] == "valid"


@pytest.mark.parametrize("choice", CHOICES)
def test_every_config_trains_and_aligns(choice, cli, few_games, tmp_path):
    assert cli("train", choice, few_games, "out=run")[0] == 0
    assert cli("align", "run=run", few_games, "out=a.jsonl")[0] == 0
    results = [json.loads(line) for line in (tmp_path / "a.jsonl").read_text().splitlines()]
    assert len(results) == 12 and all(result["spans"] for result in results)


@pytest.mark.parametrize("ratio", [0.3, 0.9])
def test_training_says_how_far_the_constraint_holds(ratio, cli, few_games, tmp_path):
    words = "+exp=semi_hmm_pr", f"model.null_ratio={ratio}", few_games, "out=run"
    messages = " ".join(cli("train", *words)[2].split())
    last = Grounder.load(tmp_path / "run").history[-1]
    assert f"NULL takes {last['null_share']:.1%} of the words" in messages
    assert f"{last['satisfied']:.2%} of sentences meet" in messages
    assert ("model.max_dual" in messages) == (ratio == 0.9)


def test_a_finished_run_is_kept(cli, few_games, tmp_path):
    train = "train", few_games, "model.epochs=1"
    assert cli(*train)[0] == cli(*train)[0] == 0
    first, _ = tmp_path.glob("runs/*")
    status, _, messages = cli(*train, f"out={first}", "seed=1")
    assert status == 1 and "overwrite=true" in messages and Grounder.load(first).seed == 0
    assert cli(*train, f"out={first}", "seed=1", "overwrite=true")[0] == 0
    assert Grounder.load(first).seed == 1


def test_from_a_spreadsheet_to_alignments(cli, tmp_path):
    (tmp_path / "schema.yaml").write_text("cottage:\n  opens: ignore\n")
    data = "data=table", f"data.path={COTTAGES}", "data.text=listing"
    assert cli("train", *data, "data.table=cottage", "data.schema=schema.yaml", "out=run")[0] == 0
    assert cli("align", "run=run", *data, "out=a.jsonl")[0] == 0
    results = [json.loads(line) for line in (tmp_path / "a.jsonl").read_text("utf-8").splitlines()]
    spans = [span for result in results for span in result["spans"]]
    assert {"cottage.name", "cottage.price", "cottage.pets"} <= {span["tag"] for span in spans}
    assert not any(span["tag"] == "cottage.opens" for span in spans)
    assert all(len(span["text"]) == span["char_end"] - span["char_start"] for span in spans)


@pytest.mark.parametrize(
    ("text", "refused"), [("Dort leben heute 5 Menschen.", True), ("There are 5 people.", False)]
)
def test_a_forgotten_language_is_pointed_out(text, refused, cli, tmp_path):
    (tmp_path / "a.csv").write_text(f"people,text\n5,{text}\n")
    status, _, messages = cli("train", "data.path=a.csv", "+exp=hmm_pr")
    assert status == refused and ("data.language" in messages) == refused


def test_the_language_defaults_to_the_runs(cli, tmp_path):
    rows = "".join(f"{n},5;Am 3. Mai waren es {n},5 Grad.\n" for n in range(10, 30))
    (tmp_path / "a.csv").write_text(f"grad;text\n{rows}")
    assert cli("train", "data.path=a.csv", "data.language=de", "out=run")[0] == 0
    status, output, _ = cli("align", "run=run", "data.path=a.csv")
    assert status == 0 and "Am 3. Mai waren es 12,5[grad]" in output
