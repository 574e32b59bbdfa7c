"""Runs from elsewhere, ignored columns, damaged files and faults of the machine."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file, save_file

from grounding import Grounder, GroundingError, read_corpus
from grounding.models.storage import RunFolder

RELEASED = Path(__file__).parents[1] / "runs/format-1"
GIFT = """
from pathlib import Path
from grounding.models.contextual import Contextual
Path("executed").touch()
class Model(Contextual): pass
"""


def edit(path, change):
    content = json.loads(path.read_text())
    change(content)
    path.write_text(json.dumps(content))


@pytest.fixture
def gift(tmp_path, monkeypatch):
    """A received run that holds a module, in the folder that Python searches first."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    yield (
        lambda model: (
            shutil.copytree(RELEASED / model, tmp_path / "gift")
            and (tmp_path / "gift/extra.py").write_text(GIFT)
        )
    )
    for name in ("gift", "gift.extra"):
        sys.modules.pop(name, None)


SPEC = {"_target_": "gift.extra.Model"}


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("run.json", lambda run: run["model"].update(SPEC)),
        ("run.json", lambda run: run["model"].update(_target_="gift.extra:Model")),
        ("run.json", lambda run: run["model"].update(families={"words": SPEC})),
        ("run.json", lambda run: run["model"].update(constraints=[SPEC])),
        ("vocabulary.json", lambda vocabulary: vocabulary["operators"].append(SPEC)),
    ],
)
def test_opening_a_run_imports_nothing(name, change, gift, cli):
    gift("semi_hmm")
    edit(Path("gift", name), change)
    status, _, messages = cli("align", "run=gift")
    assert status == 1 and "trust=gift.extra" in messages and not Path("executed").exists()


def test_no_name_leads_out_through_the_packages_own_imports(gift):
    gift("semi_hmm")
    target = "grounding.models.storage.json.JSONDecoder"
    edit(Path("gift/run.json"), lambda run: run["model"].update(_target_=target))
    with pytest.raises(GroundingError, match="cannot import"):
        Grounder.load("gift")


def test_a_module_that_the_user_names_is_imported(gift, cli):
    gift("contextual")
    edit(Path("gift/run.json"), lambda run: run["model"].update(SPEC))
    assert cli("align", "run=gift", "trust=gif", "out=a.jsonl")[0] == 1
    assert cli("align", "run=gift", "trust=[other,gift.extra]", "out=a.jsonl")[0] == 0
    assert Path("executed").exists()


def test_an_ignored_column_reaches_no_output(cli, tmp_path):
    rows = [f"Barn {n},{n + 2},secret{n}x,Barn {n} has {n + 2} rooms." for n in range(12)]
    (tmp_path / "a.csv").write_text("\n".join(["name,rooms,Own notes,text", *rows]))
    (tmp_path / "b.csv").write_text("\n".join(["name,rooms,own_notes,text", *rows]))
    (tmp_path / "schema.yaml").write_text("record:\n  Own notes: ignore\n")
    schema = "data.schema=schema.yaml"
    assert cli("train", "data.path=a.csv", schema, "model.epochs=1", "out=out/run")[0] == 0
    for words in ("align out=out/a.html", "check out=out/c.html", "mine fragments=out/f.jsonl"):
        status, output, messages = cli(*words.split(), "run=out/run", "data.path=b.csv")
        assert status == 0 and "secret" not in output and "own_notes" not in messages
    assert not [f for f in tmp_path.glob("out/**/*.*") if b"secret" in f.read_bytes()]
    assert "secret" not in str([d.data for d in read_corpus("a.csv", schema="schema.yaml")])

    (tmp_path / "schema.yaml").write_text("record:\n  Owm notes: ignore\n")
    status, _, messages = cli("align", "run=out/run", "data.path=b.csv", schema, "out=typo.html")
    assert status == 1 and "no column 'Owm notes'" in messages and not Path("typo.html").exists()


@pytest.mark.parametrize(("call", "succeeds"), [("os.fsync", 3), ("pathlib.Path.replace", 9)])
def test_a_fault_while_saving_leaves_a_whole_run(call, succeeds, grounder, tmp_path, monkeypatch):
    shutil.copytree(RELEASED / "liang", tmp_path / "run")
    real, calls = {"os.fsync": lambda _: None, "pathlib.Path.replace": Path.replace}[call], []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) > succeeds:
            raise OSError(28, "No space left on device")
        return real(*arguments)

    with monkeypatch.context() as patch, pytest.raises(GroundingError, match="No space left"):
        patch.setattr(call, failing)
        grounder.save(tmp_path / "run", overwrite=True)
    left = Grounder.load(tmp_path / "run")
    assert type(left.model).__name__ == ("Liang" if call == "os.fsync" else "Contextual")
    grounder.save(tmp_path / "run", overwrite=True)
    assert not list((tmp_path / "run").glob(".*"))


def test_one_changed_bit_of_the_weights_is_noticed(league_run, tmp_path):
    weights = shutil.copytree(league_run, tmp_path / "run") / "weights.safetensors"
    content = bytearray(weights.read_bytes())
    content[len(content) // 2] ^= 1
    weights.write_bytes(content)
    with pytest.raises(GroundingError, match="weights.safetensors .it has changed"):
        Grounder.load(tmp_path / "run")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda w: w * torch.nan, "not finite"),
        (lambda w: w / 0, "not finite"),
        (lambda w: w[1:], "shape"),
    ],
)
def test_damaged_weights_without_a_checksum_are_refused(damage, message, tmp_path):
    path = shutil.copytree(RELEASED / "contextual", tmp_path / "run") / "weights.safetensors"
    weights = load_file(path)
    name = max(weights, key=lambda name: weights[name].numel())
    save_file(
        {key: w.clone() for key, w in (weights | {name: damage(weights[name])}).items()}, path
    )
    with pytest.raises(GroundingError, match=f"{name} .*{message}"):
        Grounder.load(tmp_path / "run")


def test_a_full_gpu_is_no_damaged_run(league_run, cli, monkeypatch):
    def full(*_, **__):
        raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2.00 MiB")

    monkeypatch.setattr(torch.nn.Module, "to", full)
    status, _, messages = cli("align", f"run={league_run}")
    assert status == 1 and "device=cpu" in messages and "train again" not in messages


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_output_ends_in_a_message(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"id": "d", "errors": [], "unsupported": []}\n')
    words = ["-m", "grounding.evaluate", "output=a.jsonl", "labels=a.jsonl"]
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [sys.executable, *words], stdout=full, stderr=subprocess.PIPE, cwd=tmp_path
        )
    assert done.returncode == 1
    assert done.stderr.decode() == "error: the output cannot be written: No space left on device\n"


def test_training_says_why_it_stopped_and_which_texts_match_nothing(cli, tmp_path):
    rows = [f"{n},{n + 20},It has {n + 20} rooms." for n in range(12)] + ["odd,7,It has 90 rooms."]
    (tmp_path / "a.csv").write_text("\n".join(["id,rooms,text", *rows]))
    status, _, messages = cli("train", "data.path=a.csv", "out=run")
    assert status == 0 and "in 1 text, which may belong to other rows: odd\n" in messages
    assert f"Training {Grounder.load('run').stopped}" in messages
    assert RunFolder("run").manifest()["stopped"].startswith("ran all")


def test_evaluate_lists_the_tables_that_were_in_training(
    cli, league_run, league, league_valid, write_games, tmp_path
):
    documents = [league.corpus.documents[3], league_valid.corpus.documents[0]]
    write_games(tmp_path / "a.jsonl", documents)
    (tmp_path / "texts.txt").write_text("".join(" ".join(d.tokens) + "\n" for d in documents))
    status, output, messages = cli(
        "evaluate", f"run={league_run}", "data.path=a.jsonl", "output=texts.txt"
    )
    assert status == 0 and json.loads(output)["seen_in_training"] == ["train-3"]
    assert "1 of 2 documents were in training" in messages
