import subprocess
import sys
import threading

import pytest
from hydra.core.override_parser.overrides_parser import OverridesParser
from hypothesis import given
from hypothesis import strategies as st

from grounding.__main__ import COMMANDS
from grounding.cli import console
from grounding.cli.arguments import parse_arguments
from grounding.cli.configs import CONF, groups


def test_the_commands_are_listed(cli):
    status, output, _ = cli()
    assert status == 0 and all(f"\n  {name} " in output for name in COMMANDS)
    assert cli("trian")[0] == 1


@pytest.mark.parametrize("name", COMMANDS)
def test_help_shows_the_options(name, cli):
    status, output, _ = cli(name, "--help")
    assert status == 0 and f"grounding.{name}" in output and "out:" in output


def test_every_experiment_belongs_to_a_command():
    offered = {experiment for name in COMMANDS for experiment in groups(name)["exp"]}
    assert offered == {file.stem for file in CONF.glob("exp/*.yaml")}


def test_help_and_mistakes_import_neither_torch_nor_spacy(tmp_path):
    script = """if True:
        import sys
        from grounding.__main__ import COMMANDS, main
        main([])
        for name in COMMANDS:
            assert main([name, "--help"]) == 0 and main([name, "sede=1"]) == 1
        assert main(["train", "data.path=absent.csv"]) == main(["align", "run=absent"]) == 1
        assert not {"torch", "spacy"} & set(sys.modules)
    """
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("train sed=1", "did you mean seed?"),
        ("train +sed=1", "did you mean seed?"),
        ("train path=x", "did you mean data.path?"),
        ("train +data.pth=x", "did you mean data.path?"),
        ("train model.nothing=1", "no option model.nothing"),
        ("train +exp=nothing", "choose from"),
        ("train data=hills.csv", "data.path=FILE"),
        ("train hills.csv", "data.path=FILE"),
        ("train data=jsonl", "data.path=FILE"),
        ("train data.path=" + "x" * 300, "does not exist"),
        ("train data.schema=absent.yaml", "absent.yaml"),
        ("train split=dev", "train, valid, test"),
        ("train seed=one", "seed must be a whole number"),
        ("train overwrite=yes", "true or false"),
        ("train seed=0,1", "--multirun"),
        ("train --seed 1", "NAME=VALUE"),
        ("train =1", "NAME=VALUE"),
        ("train device=tpu", "no device 'tpu'"),
        ("train operators=delta", "operators must be a list"),
        ("generate", "give run=FOLDER"),
        ("align run=absent", "no run folder absent"),
        ("align run=.", "not a run folder"),
        ("check run=. out=a.pdf", "must end in .jsonl"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_ends_in_a_short_message(words, message, cli, tmp_path):
    status, _, messages = cli(*words.split())
    error = messages[messages.index("error: ") :]
    assert status == 1 and message in error and len(error.splitlines()) <= 2
    assert not list(tmp_path.iterdir())


@given(st.text(st.sampled_from("aé1 ,()[]{}=:*\\'\"#&;-."), min_size=1))
def test_any_path_survives_hydras_grammar(name):
    [override] = parse_arguments([f"data.path=x{name}"]).overrides
    assert OverridesParser.create().parse_override(override).value() == f"x{name}"


def test_flags_of_hydra_leave_nothing_behind(cli, tmp_path):
    status, output, _ = cli("train", "--cfg", "job", "data.text=2020", "seed=3")
    assert status == 0 and "text: '2020'" in output and "seed: 3" in output
    assert not list(tmp_path.iterdir())


def test_a_long_step_shows_in_a_log(monkeypatch):
    shown = threading.Event()
    lines = []
    monkeypatch.setattr(console, "_QUIET_SECONDS", 0.01)
    monkeypatch.setattr(console, "say", lambda line: (lines.append(line), shown.set()))

    def slow():
        yield from "ab"
        shown.clear()
        shown.wait(60)
        shown.clear()
        shown.wait(60)

    assert list(console.tracked(slow(), "read")) == ["a", "b"]
    assert lines[-1].startswith("2 documents read, ")
