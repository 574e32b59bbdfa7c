"""Any data and one text, with the open model and its real encoder."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

import grounding
from grounding import Grounder, GroundingError, read_corpus
from grounding.corpus.pointers import resolve

COTTAGES = Path(__file__).parents[2] / "examples/cottages.csv"
ROWS = [
    {"region": "North", "revenue": 2431, "staff": 57},
    {"region": "South", "revenue": 1980, "staff": 44},
]
GRID = [list(ROWS[0]), *(list(row.values()) for row in ROWS)]
TEXT = "# Results\n\nRevenue in the North was 2,431. Revenue in the South was 1,890.\n"


def workbook(path):
    book = openpyxl.Workbook()
    book.active.title = "Q1 Q2"
    for row in [["Results by region"], [], *GRID]:
        book.active.append(row)
    book.active.merge_cells("A1:C1")
    book.save(path)


FILES = {
    "a.json": (lambda path: path.write_text(json.dumps({"regions": ROWS})), "/regions/1/revenue"),
    "a.csv": (lambda path: pd.DataFrame(ROWS).to_csv(path, index=False), "/2/1"),
    "a.parquet": (pd.DataFrame(ROWS).to_parquet, "/1/revenue"),
    "a.xlsx": (workbook, "/Q1 Q2/4/1"),
}


@pytest.mark.parametrize("name", FILES)
def test_one_text_about_a_whole_file(name, cli, tmp_path):
    save, pointer = FILES[name]
    save(tmp_path / name)
    (tmp_path / "report.md").write_text(TEXT)
    words = f"data.path={name}", "data.texts=report.md"
    assert cli("check", *words, "out=v.jsonl", "fail_on_errors=true")[0] == 3
    verdict = json.loads((tmp_path / "v.jsonl").read_text())
    assert [(error["text"], error["cells"]) for error in verdict["errors"]] == [
        ("1,890", [pointer])
    ]
    assert grounding.check(tmp_path / "report.md", name)["errors"] == verdict["errors"]
    assert cli("align", *words, "out=a.html")[0] == cli("check", *words)[0] == 0


@pytest.mark.parametrize("data", [ROWS, GRID, {"regions": ROWS}, pd.DataFrame(ROWS)])
def test_the_calls_take_any_data(data):
    [span] = [s for s in grounding.align(TEXT, data)["spans"] if s["text"] == "2,431"]
    plain = ROWS if isinstance(data, pd.DataFrame) else data
    assert [resolve(plain, pointer) for pointer in span["cells"]] == [2431]
    assert [error["expected"] for error in grounding.check(TEXT, data)["errors"]] == [1980]
    assert grounding.check(TEXT, data, threshold=1)["errors"] == []


def test_the_calls_survive_importing_the_commands_and_need_no_hydra():
    script = """if True:
        import sys, grounding
        before = grounding.check
        import grounding.check, grounding.align
        from grounding import align
        assert before is grounding.check and callable(before) and callable(align)
        assert not {"hydra", "omegaconf", "torch"} & set(sys.modules)
    """
    subprocess.run([sys.executable, "-c", script], check=True)
    words = [sys.executable, "-W", "error", "-m", "grounding.check", "--help"]
    assert subprocess.run(words, capture_output=True, check=True).stderr == b""
    assert pickle.loads(pickle.dumps(grounding.check)) is grounding.check


@pytest.mark.parametrize(
    ("text", "data", "options", "message"),
    [
        ("Five.", '{"n": 5}', {}, "give json.loads"),
        ("Five.", "absent.csv", {}, "absent.csv does not exist"),
        ("Five.", 5, {}, "must be an object, a list or a frame"),
        (ROWS, "Five.", {}, "a text must be a string"),
        ("Five.", ROWS, {"threshold": 5}, "not a probability"),
        ("Five.", ROWS, {"language": "english"}, "no language"),
    ],
)
def test_a_mistaken_call_is_explained(text, data, options, message):
    with pytest.raises(GroundingError, match=message):
        grounding.check(text, data, **options)


def test_no_data_is_no_clean_result():
    assert "no data" in grounding.check("It has 5 rooms.", {})["note"]


def test_a_run_leaves_its_unknown_columns_to_the_open_model(grounder, league_valid):
    tables = league_valid.corpus.documents[0].tables
    data = {**tables, "game": [{**tables["game"][0], "attendance": 18_250}]}
    [span] = grounder.align("The attendance was 18,250.", data)["spans"][-1:]
    assert (span["text"], span["cells"]) == ("18,250", ["/game/0/attendance"])
    [error] = grounder.check("The attendance was 16,250.", data)["errors"]
    assert (error["expected"], error["cells"]) == (18_250, ["/game/0/attendance"])


def test_the_open_model_is_tuned_saved_and_opened(cli, tmp_path):
    pd.read_csv(COTTAGES).head(10).to_csv("ten.csv", index=False)
    data = "data.path=ten.csv", "data.text=listing"
    assert cli("train", "+exp=open", *data, "out=run")[0] == 0
    assert cli("check", "run=run", *data, "out=v.jsonl")[0] == 0
    corpus = read_corpus("ten.csv", text="listing")
    tuned, loaded = Grounder("open").fit(corpus), Grounder.load("run")
    assert loaded.history and loaded.align(corpus) == tuned.align(corpus)
    status, _, messages = cli("generate", "run=run", *data)
    assert status == 1 and "has no tags, lexicon or templates" in messages

    manifest = json.loads(Path("run/run.json").read_text())
    manifest["model"]["encoder"] = "someone/else"
    Path("run/run.json").write_text(json.dumps(manifest))
    with pytest.raises(GroundingError, match="name it with encoder="):
        Grounder.load("run")
