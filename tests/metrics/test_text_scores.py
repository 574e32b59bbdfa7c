"""BLEU, RG, CS and CO, and the evaluate command."""

import json
from dataclasses import replace

import pytest

from grounding import align, evaluate, generate, read_corpus
from grounding.metrics.texts import bleu, extract, score_records, score_texts


def records(*letters, false=""):
    return {("t.x", letter, 1.0): letter not in false for letter in letters}


def test_records_are_counted_selected_and_ordered():
    scores = score_records([records(*"bacx", false="x"), {}], [records(*"abc"), records("d")])
    assert scores["rg"] == {"p": 3 / 4, "count": 3 / 2}
    assert scores["cs"] == {"p": 3 / 4, "r": 1 / 2}
    assert scores["co"] == pytest.approx((1 - 2 / 4 + 0) / 2)  # a swap and an insertion


def test_references_score_full_marks(grounder, league_valid):
    documents = league_valid.corpus.documents
    scores = score_texts(documents, documents, grounder)
    assert scores["bleu"] == pytest.approx(100)
    assert (scores["cs"], scores["co"]) == ({"p": 1, "r": 1}, 1)
    assert scores["rg"]["p"] > 0.97


def test_the_extractor_is_blind_to_truth(grounder, league_valid):
    documents = league_valid.corpus.documents
    wrong = [
        replace(d, tokens=[str(int(t) + 1) if t.isdigit() else t for t in d.tokens])
        for d in documents
    ]

    def cells(texts):
        return [
            [(c["start"], c["tag"], c["row"]) for c in own] for _, own in grounder.claims(texts)
        ]

    assert cells(wrong) == cells(documents)
    found = extract(grounder, wrong)
    assert score_records(found, found)["rg"]["p"] < 0.3  # numbers in words are still right


def test_bleu_of_published_outputs(shared_data):
    folder = shared_data / "rotowire"
    texts = read_corpus(folder, split="test", texts=folder / "system_outputs" / "hier.txt")
    assert bleu(texts, read_corpus(folder, split="test")) == pytest.approx(17.15, abs=0.005)


def scores_of(capsys, *words):
    assert evaluate.main(list(words)) == 0
    return json.loads(capsys.readouterr().out)


def test_an_output_and_its_run_score_alike(league_run, tmp_path, capsys):
    assert align.main([f"run={league_run}", f"out={tmp_path}/a.jsonl"]) == 0
    scores = scores_of(capsys, f"output={tmp_path}/a.jsonl")
    assert scores == scores_of(capsys, f"run={league_run}")
    assert scores["numbers"]["f1"] > 0.9


def test_texts_score_alike_in_each_form(league_run, tmp_path, capsys):
    for name in ("a.txt", "a.jsonl"):
        assert generate.main([f"run={league_run}", f"out={tmp_path}/{name}"]) == 0
    forms = (
        f"output={tmp_path}/a.txt",
        f"output={tmp_path}/a.jsonl",
        f"data.texts={tmp_path}/a.txt",
    )
    first, *others = (scores_of(capsys, f"run={league_run}", form) for form in forms)
    assert others == [first, first]
    assert first["rg"]["p"] > 0.9
    assert scores_of(capsys, forms[0]) == {"bleu": first["bleu"]}


@pytest.mark.parametrize(
    ("output", "label", "key"),
    [
        ({"errors": [{"start": 0, "end": 1, "type": "name"}]}, None, "all"),
        (
            {"sentences": [{"start": 0, "end": 2, "selected": True}]},
            {"sentences": [{"start": 0, "end": 2, "states_data": True}]},
            None,
        ),
    ],
)
def test_flags_and_selections_are_told_by_their_fields(output, label, key, tmp_path):
    for name, line in (("output", output), ("labels", label or output)):
        (tmp_path / f"{name}.jsonl").write_text(json.dumps({"id": "a", **line}))
    files = [f"{name}={tmp_path}/{name}.jsonl" for name in ("output", "labels")]
    assert evaluate.main([*files, f"out={tmp_path}/scores.json"]) == 0
    scores = json.loads((tmp_path / "scores.json").read_text())
    assert (scores[key] if key else scores)["f1"] == 1


@pytest.mark.parametrize(
    ("content", "words", "message"),
    [
        ("", [], "nothing to score"),
        ("", ["output=missing.txt"], "missing.txt is not a file"),
        ("", ["output=a.jsonl"], "is empty"),
        ('{"id": 1}', ["output=a.jsonl"], "not an output of"),
        ('{"id": 1', ["output=a.jsonl"], "line 1"),
        ("one line", ["output=a.txt"], "1 lines for 40 documents"),
        ('{"id": 1, "spans": []}', ["output=a.jsonl", "data.path=a.jsonl"], "give labels="),
    ],
)
def test_mistakes_get_a_message(content, words, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name in ("a.jsonl", "a.txt"):
        (tmp_path / name).write_text(content)
    assert evaluate.main(words) == 1
    assert message in capsys.readouterr().err
