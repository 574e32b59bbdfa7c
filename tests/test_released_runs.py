"""A run folder saved by a release opens, whole, in every later version.

Each folder under runs/ was saved by the first release of its format, from a few simulated games.
Beside it lies what that release made of the documents in `documents.jsonl`. Never rewrite them.
"""

import json
from pathlib import Path

import pytest

from grounding import Grounder, read_corpus

RUNS = Path(__file__).parent / "runs"
FOLDERS = sorted(path.parent for path in RUNS.glob("*/*/run.json"))


def test_every_format_has_its_runs():
    from grounding.models.storage import FORMAT

    expected = {
        (f"format-{n}", model)
        for n in range(1, FORMAT + 1)
        for model in ("contextual", "liang", "semi_hmm")
    }
    assert {(folder.parent.name, folder.name) for folder in FOLDERS} == expected


@pytest.mark.parametrize(
    "folder", FOLDERS, ids=lambda folder: f"{folder.parent.name}-{folder.name}"
)
def test_a_released_run_opens_whole(folder):
    grounder, corpus = Grounder.load(folder, "cpu"), read_corpus(RUNS / "documents.jsonl")
    found = {
        (line["id"], s["start"], s["tag"], s["row"])
        for line in grounder.align(corpus)
        for s in line["spans"]
    }
    expected = set(map(tuple, json.loads(folder.with_suffix(".json").read_text())))
    assert len(found & expected) > 0.9 * len(expected)
    assert len(grounder.lexicon()) == len(json.loads((folder / "lexicon.json").read_text()))
    assert len(grounder.history) == len((folder / "metrics.jsonl").read_text().splitlines())
    assert all(line["text"] for line in grounder.generate(corpus))
