"""What `logger=wandb` logs, read back from the files of an offline run."""

import json
import os
import socket
import struct
import subprocess
import sys
from pathlib import Path

import pytest

from grounding import Corpus, Grounder
from grounding.metrics.words import labels_of, score_alignments
from grounding.report.dashboard import Dashboard
from grounding.report.tabular import write_jsonl
from grounding.train import main

QUICK = ["logger=wandb", "model.epochs=3", "logger.examples=2"]
BLOCK, HEADER = 32768, 7


@pytest.fixture(scope="module", autouse=True)
def wandb(tmp_path_factory):
    """Offline, with nothing written under HOME and no look at the machine."""
    home = tmp_path_factory.mktemp("wandb")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WANDB_MODE", "offline")
        patch.setenv("WANDB_ERROR_REPORTING", "false")
        for name in "STATS", "META", "MACHINE_INFO":
            patch.setenv(f"WANDB_X_DISABLE_{name}", "true")
        for name in "CACHE", "CONFIG", "DATA":
            patch.setenv(f"WANDB_{name}_DIR", str(home / name))
        wandb = pytest.importorskip("wandb")
        yield wandb
        wandb.teardown()


def records(file):
    """A .wandb file is a LevelDB log of protobuf records, which wandb no longer reads in Python."""
    from wandb.proto.wandb_internal_pb2 import Record

    content, at, pending = file.read_bytes(), HEADER, b""
    while at + HEADER <= len(content):
        _, size, kind = struct.unpack_from("<IHB", content, at)
        pending += content[at + HEADER : at + HEADER + size]
        at += HEADER + size
        if -at % BLOCK < HEADER:
            at += -at % BLOCK
        if kind in (1, 4):  # a whole record, or its last part
            yield Record.FromString(pending)
            pending = b""


class Logged:
    """One process's part of a wandb run."""

    def __init__(self, file):
        self.files, self.records = file.parent / "files", list(records(file))
        self.run = self.of("run")[0]
        self.config = self.values(self.run.config.update)
        self.history = [self.values(row.item) for row in self.of("history")]
        self.epochs = [row for row in self.history if "epoch" in row]

    def of(self, kind):
        return [getattr(record, kind) for record in self.records if record.HasField(kind)]

    def values(self, items):
        return {".".join(i.nested_key) or i.key: json.loads(i.value_json) for i in items}

    def file(self, name):
        return self.files / self.history[-1][f"{name}.path"]

    def table(self, name):
        table = json.loads(self.file(name).read_text("utf-8"))
        return [dict(zip(table["columns"], row, strict=True)) for row in table["data"]]


def logged(out):
    return [Logged(f) for f in sorted(out.glob("wandb/offline-*/*.wandb"), key=os.path.getmtime)]


@pytest.fixture(scope="module")
def finished(tmp_path_factory, league_valid):
    """The paper's model, trained with labels to score: its folder and its log."""
    folder = tmp_path_factory.mktemp("finished")
    write_jsonl(folder / "labels.jsonl", map(labels_of, league_valid.truth[:5]))
    (out := folder / "run").mkdir()
    (out / "private.txt").write_text("not for upload")
    labels = f"logger.labels={folder / 'labels.jsonl'}"
    assert main(["+exp=semi_hmm_pr", *QUICK, f"out={out}", "seed=3", labels]) == 0
    [log] = logged(out)
    return Grounder.load(out), log


def test_the_config_and_each_epoch_are_logged(finished):
    grounder, log = finished
    assert (log.run.project, log.config["seed"]) == ("grounding", 3)
    assert log.config["model"] == grounder.spec
    for row, metrics in zip(log.epochs, grounder.history, strict=True):
        duals = [name for name in metrics if name.startswith("dual")]
        assert duals and row["_step"] == metrics["epoch"]
        for name in "objective", "null_share", "violation", *duals:
            assert row[name] == metrics[name]
        assert row["tokens_per_second"] == metrics["tokens"] / metrics["seconds"]
    assert [exit.exit_code for exit in log.of("exit")] == [0]


def test_scores_are_those_of_the_labelled_documents(finished, league_valid):
    grounder, log = finished
    labels = map(labels_of, league_valid.truth[:5])
    scores = score_alignments(labels, grounder.align(league_valid.corpus))
    assert log.history[-1]["scores/numbers/f1"] == scores["numbers"]["f1"] > 0


def test_tables_plots_and_the_report_are_logged(finished, league):
    grounder, log = finished
    alignments = grounder.align(league.corpus)
    assert [row["phrase"] for row in log.table("phrases")] == [p.phrase for p in grounder.lexicon()]
    assert [(row["id"], row["text"], row["tag"]) for row in log.table("examples")] == [
        (a["id"], span["text"], span["tag"]) for a in alignments[:2] for span in a["spans"]
    ]
    tags = [span["tag"] for alignment in alignments for span in alignment["spans"]]
    usage = {row["tag"]: row["spans"] for row in log.table("tag_usage")}
    assert usage == {tag: tags.count(tag) for tag in set(tags)}
    assert '"train-1"' in log.file("report").read_text("utf-8")
    assert any(name.startswith("plots/phrases-") for name in log.history[-1])
    for plot in "training", "transitions":
        assert log.file(f"plots/{plot}").read_bytes().startswith(b"\x89PNG")


def test_the_artifact_is_a_run_that_loads(finished, league_valid, tmp_path):
    grounder, log = finished
    [artifact] = [artifact for artifact in log.of("artifact") if artifact.type == "model"]
    for entry in artifact.manifest.contents:
        (tmp_path / entry.path).write_bytes(Path(entry.local_path).read_bytes())
    assert not (tmp_path / "private.txt").exists()
    assert Grounder.load(tmp_path).align(league_valid.corpus) == grounder.align(league_valid.corpus)


def test_an_offline_runs_folder_holds_the_files_of_all_its_artifacts(finished):
    _, log = finished
    artifacts = log.of("artifact")
    assert {artifact.type for artifact in artifacts} == {"model", "run_table"}
    for artifact in artifacts:
        for file in (Path(entry.local_path) for entry in artifact.manifest.contents):
            assert file.is_file() and file.is_relative_to(log.files.parent)
    assert not Path(os.environ["WANDB_DATA_DIR"]).exists()


def test_a_resumed_training_is_one_run_and_a_new_one_is_another(league, tmp_path):
    corpus = Corpus(league.corpus.documents[:20])

    class Interrupted(Dashboard):
        def epoch(self, metrics):
            if metrics["epoch"] == 2:  # saved, but never logged
                self._abandon()
                raise KeyboardInterrupt
            super().epoch(metrics)

    def train(observer):
        grounder = Grounder(epochs=3)
        dashboard = observer(grounder, corpus, tmp_path, examples=0, artifact=False)
        return grounder.fit(corpus, out=tmp_path, overwrite=True, observer=dashboard)

    with pytest.raises(KeyboardInterrupt):
        train(Interrupted)
    history = train(Dashboard).history
    train(Dashboard)
    first, resumed, new = logged(tmp_path)
    assert first.run.run_id == resumed.run.run_id != new.run.run_id
    assert [exit.exit_code for exit in first.of("exit")] == [1]
    assert [row["objective"] for row in resumed.epochs] == [m["objective"] for m in history]
    assert not any(artifact.type == "model" for artifact in new.of("artifact"))
    assert not any(name.startswith(("examples", "report")) for name in new.history[-1])


def test_two_ranks_log_one_run(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    job = {"WORLD_SIZE": 2, "MASTER_ADDR": "127.0.0.1", "MASTER_PORT": port, "RANK": 0}
    for name, value in job.items():
        monkeypatch.setenv(name, str(value))
    words = [*QUICK, "split=valid", "device=cpu", "timeout=120", f"out={tmp_path}"]
    command = [sys.executable, "-m", "grounding.train", *words]
    with subprocess.Popen(command, env=os.environ | {"RANK": "1"}) as other:
        assert main(words) == 0
    assert other.returncode == 0
    [log] = logged(tmp_path)
    assert [row["epoch"] for row in log.epochs] == [1, 2, 3]


def test_nothing_is_logged_unless_asked(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "wandb", None)  # so that importing it fails
    words = ["split=valid", "model.epochs=1"]
    assert main([*words, f"out={tmp_path / 'plain'}"]) == 0
    assert main([*words, f"out={tmp_path / 'logged'}", "logger=wandb"]) == 1
    assert 'pip install ".[wandb]"' in capsys.readouterr().err


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("logger.mode=quiet", "choose from online, offline"),
        ("logger.examples=-1", "number of documents"),
        ("logger.project=a/b", "wandb cannot start"),
        ("logger.labels=absent.jsonl", "absent.jsonl"),
        ("logger.labels=labels.jsonl", "not in the data: elsewhere"),
    ],
)
def test_mistakes_are_refused_before_training(tmp_path, monkeypatch, capsys, option, message):
    monkeypatch.chdir(tmp_path)
    write_jsonl("labels.jsonl", [{"id": "elsewhere", "words": []}])
    assert main([*QUICK, "split=valid", "out=run", option]) == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "run" / "metrics.jsonl").exists()
