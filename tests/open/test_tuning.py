"""Runs that are tuned on a user's texts, today's and those of the network before."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from grounding import Grounder, make_document
from grounding.open import OpenReader
from grounding.open.inputs import batch
from grounding.open.training import log_likelihood
from grounding.open.tuning import examples

RELEASED = Path(__file__).parents[1] / "runs/format-2/open"


@pytest.mark.parametrize("figure, share", [("1,265", 1), ("1,625", 0)])
def test_a_claim_teaches_only_as_far_as_it_is_believed(figure, share):
    reader = OpenReader(device="cpu")
    document = make_document("a", f"Takings were £{figure}.", {"takings": "£1,265"})
    [[example]] = examples(reader, [document])
    assert example.targets.weight.tolist() == pytest.approx([share], abs=0.3)
    unweighted = replace(example.targets, weight=example.targets.weight * 0 + 1)
    own, whole = (
        log_likelihood(reader.network, batch([one]))["figure"].item()
        for one in (example, replace(example, targets=unweighted))
    )
    assert own == pytest.approx(whole * example.targets.weight.item(), rel=1e-3)


def cottage(number, price, language="en"):
    text = f"It sleeps {number} and its price is £{price} a week."
    return make_document(
        str(number), text, {"sleeps": number, "price": 400 + 35 * number}, language
    )


@pytest.fixture(scope="module")
def tuned(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs") / "tuned"
    corpus = [cottage(number, 400 + 35 * number) for number in range(2, 8)]
    return Grounder("open", device="cpu").fit(corpus, out=folder), folder


def test_a_tuned_run_saves_and_loads(tuned, caplog):
    (grounder, folder), texts = tuned, [cottage(4, 540), cottage(4, 450)]
    loaded = Grounder.load(folder, "cpu")
    assert not caplog.records and loaded.history == grounder.history != []
    records = loaded.check(texts)
    assert records == grounder.check(texts)
    assert [[error["text"] for error in own["errors"]] for own in records] == [[], ["450"]]


def test_a_tuned_run_reads_a_text_in_its_own_language(tuned):
    """To an English reader, 1,250 is a thousand times more."""
    grounder = Grounder.load(tuned[1], "cpu")
    texts = [
        make_document("", "Distance: 1,250 km.", {"distance_km": 1.25}, own) for own in ("fr", "en")
    ]
    french, english = ([one["text"] for one in own["supported"]] for own in grounder.check(texts))
    assert "1,250" in french and "1,250" not in english


def test_a_run_of_the_earlier_network_opens_with_the_new_weights(caplog, tmp_path):
    files = {path: path.read_bytes() for path in RELEASED.iterdir()}
    grounder, manifest = Grounder.load(RELEASED, "cpu"), json.loads(files[RELEASED / "run.json"])
    data = {"price": 540, "village": "Saltby"}
    texts = [make_document("", "Its price is £450, in the village of Saltby.", data)]
    [record] = grounder.check(texts)
    assert [error["expected"] for error in record["errors"]] == [540]
    assert not any("village" in cell for one in record["supported"] for cell in one["cells"])
    assert grounder.history == list(map(json.loads, files[RELEASED / "metrics.jsonl"].splitlines()))
    grounder.save(tmp_path / "again")
    saved = json.loads((tmp_path / "again/run.json").read_text())
    assert all(saved[key] == manifest[key] for key in ("model", "seed", "ignored", "operators"))
    [warning] = caplog.messages
    assert "weights that ship" in warning and "+exp=open" in warning
    assert files == {path: path.read_bytes() for path in RELEASED.iterdir()}
