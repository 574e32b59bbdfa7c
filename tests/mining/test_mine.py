"""Mining from end to end, as a function and as a command."""

import csv
import json
from copy import copy
from dataclasses import replace
from pathlib import Path

import pytest

from grounding import Grounder, make_document, read_corpus
from grounding.metrics.labels import read_lines
from grounding.metrics.selection import score_selection
from grounding.mine import main
from grounding.mining import mine, pair
from grounding.report.tabular import write_jsonl
from grounding.train import main as train

COTTAGES = Path(__file__).parents[2] / "examples" / "cottages.csv"


@pytest.fixture(scope="module")
def labels(league_valid):
    """What the simulator knows: the sentences with a number or a word, and all cells."""
    return [
        {
            "id": document.id,
            "sentences": [
                {
                    "start": start,
                    "end": end,
                    "states_data": any(
                        start <= s["start"] < end and s["kind"] in ("number", "word")
                        for s in truth["spans"]
                    ),
                }
                for start, end in document.sentences
            ],
            "words": [
                {"cells": [[s["tag"], "-" if s["tag"].endswith(".delta") else s["row"]]]}
                for s in truth["spans"]
            ],
        }
        for document, truth in zip(league_valid.corpus, league_valid.truth, strict=True)
    ]


def aligning(grounder, alignments):
    """The grounder, with these alignments in place of its own."""
    fixed = copy(grounder)
    fixed.align_stream = lambda documents, _, known_only: zip(documents, alignments, strict=True)
    return fixed


def test_true_spans_give_the_true_sentences(league_valid, grounder, labels):
    score = score_selection(
        labels, mine(league_valid.corpus, aligning(grounder, league_valid.truth))
    )
    assert score.f1 == 1 and score.dice > 0.97


def test_learnt_spans_give_most_of_the_true_cells(league_valid, grounder, labels):
    score = score_selection(labels, mine(league_valid.corpus, grounder))
    assert score.recall > 0.97 and score.dice > 0.9


def selected(grounder, *texts):
    """Mine texts of (sentence, tag, kind, probability), each with a span on its second word."""
    documents, alignments = [], []
    for text in texts:
        tokens, spans = [], []
        for sentence, tag, kind, probability in text:
            place = {"start": len(tokens) + 1, "end": len(tokens) + 2, "value": sentence.split()[1]}
            spans.append(place | {"tag": tag, "row": "0", "kind": kind, "probability": probability})
            tokens += sentence.split()
        documents.append(make_document("d", tokens, {}, starts=[s["start"] - 1 for s in spans]))
        alignments.append({"spans": spans})
    mining = mine(documents, aligning(grounder, alignments))
    return [[sentence["selected"] for sentence in mined["sentences"]] for mined in mining]


def test_g_squared_decides_between_words_of_one_posterior(grounder):
    usual, odd = ("they scored", "player.PTS", "word", 0.4), ("so huge", "player.PTS", "word", 0.4)
    other = ("took 5", "player.REB", "number", 1.0)
    assert selected(grounder, [usual, odd], *[[usual, other]] * 30)[0] == [True, False]


def test_names_and_values_inside_names_select_no_sentence(grounder):
    name = ("it Ann", "player.PLAYER_NAME", "string", 1.0)
    day, inside = (("on Friday" + rest, "game.DAY", "category", 1.0) for rest in ("", " Street"))
    assert selected(grounder, [name, name, day, day, inside]) == [[False, False, True, True, False]]


@pytest.mark.parametrize("method", ["combined", "belz_kow"])
def test_a_sweep_takes_the_best_thresholds_and_reports_the_score_of_its_output(
    league_valid, grounder, labels, method
):
    mining = mine(league_valid.corpus, grounder, labels=labels[:9], method=method)
    assert mining.score == score_selection(labels[:9], mining)
    for option, figure in (("threshold", "f1"), ("data_threshold", "dice")):
        tried = {t.value: getattr(t.score, figure) for t in mining.trials if t.option == option}
        assert tried[getattr(mining.rules, option)] == max(tried.values()) > min(tried.values())
    chosen = {"threshold": mining.rules.threshold, "data_threshold": mining.rules.data_threshold}
    assert list(mine(league_valid.corpus, grounder, method=method, **chosen)) == list(mining)


def test_a_sentence_has_cells_just_when_it_is_selected(league_valid, grounder):
    sentences = [s for mined in mine(league_valid.corpus, grounder) for s in mined["sentences"]]
    assert {(s["selected"], bool(s["cells"])) for s in sentences} == {(True, True), (False, False)}


def test_labels_without_sentences_leave_the_sentence_threshold(league_valid, grounder, labels):
    mining = mine(league_valid.corpus, grounder, labels=[labels[0] | {"sentences": []}])
    assert mining.rules.threshold == 0.5 and mining.trials


def test_a_threshold_that_is_given_is_not_swept(league_valid, grounder, labels):
    mining = mine(league_valid.corpus, grounder, labels=labels, threshold=0.77)
    assert mining.rules.threshold == 0.77
    assert {trial.option for trial in mining.trials} == {"data_threshold"}


@pytest.mark.parametrize("method", ["combined", "belz_kow"])
def test_odd_documents_keep_their_lines(league_valid, grounder, method):
    game = league_valid.corpus.documents[0]
    empty, bare = replace(game, tokens=[], sentence_starts=[]), replace(game, tables={})
    endless = replace(game, tokens=list(game.tokens) * 100, sentence_starts=[0])
    for documents in ([empty], [empty, bare], [empty, game, bare, endless]):
        for document, mined in zip(
            documents, mine(documents, grounder, method=method), strict=True
        ):
            assert [(s["start"], s["end"]) for s in mined["sentences"]] == document.sentences
            assert document.tables or not any(s["selected"] for s in mined["sentences"])


@pytest.mark.parametrize(("rows", "columns"), [(10_000, 2), (1, 300)])
def test_long_and_wide_tables(rows, columns):
    def document(value):
        table = [{f"c{c}": value + 100 * (r + c) for c in range(columns)} for r in range(rows)]
        return make_document("d", ["it", "is", f"w{value}"], {"t": table})

    mined, *_ = mine(map(document, [1, 1, 2, 2]), method="belz_kow", threshold=5)
    assert len(mined["sentences"][0]["cells"]) == rows * columns


def test_the_command_writes_fragments_that_train_reads(league_run, league_valid, tmp_path):
    out, fragments = tmp_path / "mined.jsonl", tmp_path / "fragments.jsonl"
    assert main([f"run={league_run}", f"out={out}", f"fragments={fragments}"]) == 0
    lines, corpus = read_lines(out), read_corpus(fragments)
    assert [line["id"] for line in lines] == [document.id for document in league_valid.corpus]
    assert [" ".join(d.tokens) for d in corpus] == [
        f["text"] for m in lines for f in m["fragments"]
    ]
    assert train([f"data.path={fragments}", f"out={tmp_path / 'run'}"]) == 0
    spans = [s for a in Grounder.load(tmp_path / "run").align(corpus) for s in a["spans"]]
    assert {"player.PTS", "team.PTS"} <= {span["tag"] for span in spans}


def test_the_command_pairs_and_trains_by_itself(tmp_path, capsys):
    with COTTAGES.open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    texts = [row.pop("listing") for row in rows]
    write_jsonl(tmp_path / "records.jsonl", rows[:-1])
    (tmp_path / "texts").mkdir()
    for number, text in enumerate(texts):
        (tmp_path / "texts" / f"{number}.txt").write_text(text, "utf-8")
    files = {
        "data.path": "records.jsonl",
        "documents": "texts",
        "out": "o.jsonl",
        "pairs": "p.jsonl",
    }
    assert main([f"{option}={tmp_path / file}" for option, file in files.items()]) == 0
    assert "Paired 143 records with 144 documents" in capsys.readouterr().err
    pairs = [json.loads(line) for line in (tmp_path / "p.jsonl").read_text("utf-8").splitlines()]
    assert sum(p["document"] == str(at) for at, p in enumerate(pairs)) > 0.95 * len(pairs)
    mined = {int(line["id"]): line["fragments"] for line in read_lines(tmp_path / "o.jsonl")}
    assert len(mined) == 144 and not mined[143] and sum(map(bool, mined.values())) > 130
    for at, own in mined.items():
        assert all(texts[at][f["char_start"] : f["char_end"]] == f["text"] for f in own)


def test_the_papers_method_prints_fragments_and_writes_its_tables(tmp_path, capsys, labels):
    files = {name: tmp_path / f"{name}.jsonl" for name in ("labels", "sweep", "associations")}
    write_jsonl(files["labels"], labels[:3])
    assert main(["+exp=belz_kow", *(f"{name}={path}" for name, path in files.items())]) == 0
    printed = capsys.readouterr()
    assert "team.NAME[" in printed.out and "which chose threshold=" in printed.err
    assert '"data_threshold"' in files["sweep"].read_text("utf-8")
    assert '"v-team.NAME-' in files["associations"].read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("sentences=best", "choose from threshold, mean, first, all"),
        ("threshold=60", "give a number from 0 to 1"),
        ("+exp=belz_kow data_threshold=high", "give a number of 0 or more"),
        ("cells=individual", "add +exp=belz_kow"),
        ("out=a.csv", "must end in .jsonl"),
        ("out=a.jsonl fragments=./a.jsonl", "name one file"),
        ("pairs=a.jsonl", "add documents="),
        ("sweep=a.jsonl", "add labels="),
        ("documents=texts.jsonl", "add data.path="),
        ("data.path=records.jsonl documents=absent", "absent does not exist"),
        ("data.path=records.jsonl documents=texts.jsonl name=n", "no record has a good pair"),
        ("data.path=records.jsonl documents=texts.jsonl out=texts.jsonl", "would replace"),
        ("data.path=records.jsonl documents=texts.jsonl title=heading", "set title to one of"),
        ("labels=absent.jsonl", "absent.jsonl"),
        ("labels=labels.jsonl", "not in the data: 0"),
        ("data.path=texts.jsonl labels=labels.jsonl", "go past its 2 tokens"),
        ("data.path=texts.jsonl", "no filled cell"),
        ("data.path=texts.jsonl +exp=belz_kow", "no filled cell"),
    ],
)
def test_mistakes_end_in_a_message(words, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write_jsonl("records.jsonl", [{"n": "Skiddaw"}])
    write_jsonl("texts.jsonl", [{"tokens": ["Plain", "bread"]}])
    write_jsonl(
        "labels.jsonl", [{"id": 0, "sentences": [{"start": 0, "end": 9, "states_data": 1}]}]
    )
    assert main(words.split()) == 1
    assert message in capsys.readouterr().err


@pytest.fixture(scope="module")
def wikipedia(shared_data):
    folder = shared_data / "wikipedia"
    return read_corpus(folder / "corpus.jsonl"), read_lines(folder / "labels.jsonl")


def test_on_wikipedia_the_papers_method_beats_both_baselines(wikipedia):
    corpus, labels = wikipedia
    f1 = {
        rule: mine(corpus, labels=labels, method="belz_kow", sentences=rule).score.f1
        for rule in ("threshold", "first", "all")
    }
    assert f1["threshold"] > max(f1["first"], f1["all"])


def test_on_wikipedia_the_default_selects_the_evidence_sentences(wikipedia):
    corpus, labels = wikipedia
    assert score_selection(labels, mine(corpus)).f1 >= 0.85


def test_on_wikipedia_records_find_their_passages(wikipedia):
    corpus, _ = wikipedia
    documents = [replace(d, id=str(at), tables={}) for at, d in enumerate(corpus)][::-1]
    pairs = pair([d.tables["record"][0] for d in corpus], documents).pairs
    assert sum(p.document == p.record for p in pairs) >= 0.95 * len(pairs)
