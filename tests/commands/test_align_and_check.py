import csv
import json
from dataclasses import replace

import pytest

from grounding import make_document
from grounding.corpus.inference import infer_schema
from grounding.report.tabular import write_csv, write_jsonl
from grounding.report.terminal import show


def lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_align_writes_what_the_api_gives(cli, league_run, grounder, league_valid, tmp_path):
    expected = grounder.align(league_valid.corpus, threshold=0.9)
    for name in ("a.jsonl", "a.csv", "a.html"):
        status, _, messages = cli("align", f"run={league_run}", f"out={name}", "threshold=0.9")
        assert status == 0 and "simulated league (valid)" in messages
    assert lines(tmp_path / "a.jsonl") == expected
    spans = [(line["id"], span["text"], span["tag"]) for line in expected for span in line["spans"]]
    assert [(row["id"], row["text"], row["tag"]) for row in rows(tmp_path / "a.csv")] == spans
    assert {file.name for file in tmp_path.iterdir()} == {"a.jsonl", "a.csv", "a.html"}


def test_without_out_the_spans_are_shown(cli, league_run):
    status, output, _ = cli("align", f"run={league_run}")
    assert status == 0 and "valid-39" in output and "[PLAYER_NAME]" in output


@pytest.mark.parametrize("name", ["données.jsonl", "export (1).jsonl", "a,b.jsonl", "${x}.jsonl"])
def test_paths_work_as_typed(name, cli, league_run, league_valid, write_games, tmp_path):
    write_games(tmp_path / name, league_valid.corpus.documents[:2])
    out = "out=résultat (1),[2].jsonl"
    assert cli("align", f"run={league_run}", "data=jsonl", f"data.path={name}", out)[0] == 0
    assert len(lines(tmp_path / out.removeprefix("out="))) == 2


def test_an_output_never_replaces_an_input(cli, league_run, league_valid, write_games, tmp_path):
    data = write_games(tmp_path / "in.jsonl", league_valid.corpus.documents[:2])
    (tmp_path / "link.jsonl").symlink_to(data)
    for out in ("./in.jsonl", "link.jsonl", league_run / "metrics.jsonl"):
        before = (tmp_path / out).read_bytes()
        status, _, messages = cli("align", f"run={league_run}", f"data.path={data}", f"out={out}")
        assert status == 1 and "would replace" in messages
        assert (tmp_path / out).read_bytes() == before


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ('{"tokens": ["a"]}\nbroken', "in.jsonl, line 2"),
        ('{"tokens": ["a"], "tables": {"hill": [{"height": 1}]}}', "does not fit"),
        ("", "no documents"),
    ],
)
def test_bad_data_leaves_the_last_output_whole(data, message, cli, league_run, tmp_path):
    (tmp_path / "in.jsonl").write_text(data)
    (tmp_path / "out.jsonl").write_text("before")
    status, _, messages = cli("align", f"run={league_run}", "data.path=in.jsonl", "out=out.jsonl")
    assert status == 1 and message in messages
    assert (tmp_path / "out.jsonl").read_text() == "before" and len(list(tmp_path.iterdir())) == 2


def test_check_can_fail_a_pipeline(cli, league_run, league_valid, write_games, tmp_path):
    document, truth = league_valid.corpus.documents[0], league_valid.truth[0]
    span = next(s for s in truth["spans"] if s["tag"] == "player.PTS" and s["kind"] == "number")
    tokens = [*document.tokens[: span["start"]], "58", *document.tokens[span["end"] :]]
    bare = replace(document, id="bare", tables={})
    write_games(tmp_path / "wrong.jsonl", [replace(document, tokens=tokens), bare])
    write_games(tmp_path / "right.jsonl", [document])
    run = f"run={league_run}"

    status, output, messages = cli("check", run, "data.path=wrong.jsonl")
    assert status == 0 and "58[ERROR]" in output and f"58 → {span['value']}: " in output
    assert "no table to compare with in 1 text: bare" in messages
    assert cli("check", run, "data.path=wrong.jsonl", "fail_on_errors=true", "out=v.jsonl")[0] == 3
    assert [line["id"] for line in lines(tmp_path / "v.jsonl")] == [document.id, "bare"]
    status, output, messages = cli("check", run, "data.path=right.jsonl", "fail_on_errors=true")
    assert status == 0 and "0 errors" in messages and "no errors" not in output


def test_users_text_stays_text(tmp_path, capsys):
    tokens = ["=1+1", "\x1b[2J[red]", "-5", "\u2028\ud83d"]
    document = make_document("@id", tokens, {"t": [{"c": "x"}]})
    cell = {"tag": "t.c", "row": "0", "value": "+A1", "kind": "string"}
    spans = [document.locate(at, at + 1) | cell for at in range(3)]
    results = [{"id": "@id", "tokens": tokens, "spans": spans}, {"id": "none", "spans": []}]

    write_csv(tmp_path / "a.csv", results)
    assert [(row["id"], row["text"], row["value"]) for row in rows(tmp_path / "a.csv")] == [
        ("'@id", "'=1+1", "'+A1"),
        ("'@id", tokens[1], "'+A1"),
        ("'@id", "-5", "'+A1"),
        ("none", "", ""),
    ]
    write_jsonl(tmp_path / "a.jsonl", results)
    assert lines(tmp_path / "a.jsonl") == results
    show([(document, results[0])], infer_schema([document]))
    output = capsys.readouterr().out
    assert "[2J[red][c]" in output and "\x1b" not in output
