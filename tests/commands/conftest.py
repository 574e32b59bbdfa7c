import json

import pytest

from grounding.__main__ import main


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs a command in an empty folder, and gives its status, output and messages."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        capsys.readouterr()
        status = main([str(word) for word in words])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def write_games():
    """Writes documents as a JSONL corpus."""

    def write(path, documents):
        lines = ({"id": d.id, "tokens": d.tokens, "tables": d.tables} for d in documents)
        path.write_text("".join(json.dumps(line) + "\n" for line in lines))
        return path

    return write


@pytest.fixture
def few_games(league, write_games, tmp_path_factory):
    """The option that names a corpus so small that training takes a moment."""
    path = tmp_path_factory.mktemp("data") / "games.jsonl"
    return f"data.path={write_games(path, league.corpus.documents[:12])}"
