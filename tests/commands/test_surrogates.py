"""Half an emoji, as a cut string leaves in JSON, is read as the replacement character."""

import json
from pathlib import Path

import pytest

import grounding

HALF = "\ud83d"
TEXT = f"Ann{HALF} Hill has a price of 950 {HALF}."
DATA = {"name": f"Ann{HALF} Hill", "price": 410, f"note{HALF}": [HALF]}


def test_offsets_hold_in_the_text_as_given():
    result = grounding.check(TEXT, DATA)
    [error] = result["errors"]
    assert TEXT[error["char_start"] : error["char_end"]] == "950"
    assert "Ann\ufffd Hill".encode() in json.dumps(result, ensure_ascii=False).encode()


@pytest.mark.parametrize("text", [{"text": TEXT}, {"tokens": TEXT.split()}], ids=["raw", "tokens"])
def test_every_format_is_written(cli, text):
    Path("a.jsonl").write_text(json.dumps({"id": f"d{HALF}"} | text | DATA))
    assert "d\ufffd" in cli("check", "data.path=a.jsonl")[1]
    for out in map(Path, ["out.jsonl", "out.csv", "out.html"]):
        assert cli("check", "data.path=a.jsonl", f"out={out}")[0] == 0
        written = out.read_text("utf-8")
        assert "d\ufffd" in written or r"d\ufffd" in written
