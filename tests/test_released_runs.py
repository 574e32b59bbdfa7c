"""A run folder saved by a release opens, whole, in every later version.

Each folder under runs/ was saved by the first release of its format, from a few simulated games.
Beside it lies what that release made of the documents in `documents.jsonl`. Never rewrite them.
`runs/save_format.py` saves those of a new format.
"""

import json
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

from grounding import Grounder, make_document, read_corpus

RUNS = Path(__file__).parent / "runs"
FOLDERS = sorted(path.parent for path in RUNS.glob("*/*/run.json"))
TRAINED = [folder for folder in FOLDERS if folder.name != "open"]


def test_every_format_has_its_runs():
    from grounding.models.storage import FORMAT

    expected = {
        (f"format-{n}", model)
        for n in range(1, FORMAT + 1)
        for model in ("contextual", "liang", "semi_hmm")
    }
    assert {(folder.parent.name, folder.name) for folder in TRAINED} == expected


@pytest.mark.parametrize(
    "folder", [f for f in FOLDERS if f not in TRAINED], ids=lambda f: f.parent.name
)
def test_a_released_run_of_the_open_model_still_checks(folder):
    """tests/open/test_tuning.py tests what it keeps."""
    documents = [
        make_document("", f"Its price is £{price}.", {"price": 540}) for price in (540, 450)
    ]
    verdicts = Grounder.load(folder, "cpu").check(documents)
    assert [len(verdict["errors"]) for verdict in verdicts] == [0, 1]


@pytest.mark.parametrize(
    "folder", TRAINED, ids=lambda folder: f"{folder.parent.name}-{folder.name}"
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


@pytest.mark.parametrize(
    "folder", [f for f in FOLDERS if f.name == "contextual"], ids=lambda f: f.parent.name
)
def test_a_released_run_still_checks(folder):
    """The first release flagged all of these errors, and nothing else."""
    grounder, corpus = Grounder.load(folder, "cpu"), read_corpus(RUNS / "documents.jsonl")
    assert [verdict["errors"] for verdict in grounder.check(corpus)] == [[], []]
    planted, flagged = set(), set()
    for document, turn in product(corpus, range(4)):
        tokens = list(document.tokens)
        for at in range(turn, len(tokens), 4):
            if tokens[at].isdigit():
                tokens[at] = str(int(tokens[at]) + 3)
                planted.add((document.id, turn, at))
        [verdict] = grounder.check([replace(document, tokens=tokens)])
        flagged |= {(document.id, turn, error["start"]) for error in verdict["errors"]}
    assert len(planted ^ flagged) <= 0.05 * len(planted)
