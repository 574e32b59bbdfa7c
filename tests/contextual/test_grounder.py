"""The Python interface, on ordinary input and on awkward input."""

import json
import random
import shutil
from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grounding import Corpus, Grounder, GroundingError, make_document
from grounding.models.training import Observer


def unsure(alignment):
    return [
        {**span, "probability": pytest.approx(span["probability"], abs=2e-3)}
        for span in alignment["spans"]
    ]


def test_a_document_gets_the_same_spans_alone_and_in_a_batch(grounder, league_valid):
    documents = league_valid.corpus.documents[:12]
    for document, together in zip(documents, grounder.align(documents), strict=True):
        assert grounder.align([document])[0]["spans"] == unsure(together)


def test_raw_text_with_frames_gives_offsets_into_the_string(grounder, league_valid):
    tables = league_valid.corpus.documents[0].tables
    player = tables["player"][0]
    text = f"Well.  {player['PLAYER_NAME']} scored {player['PTS']} points."
    spans = grounder.align(text, {name: pd.DataFrame(rows) for name, rows in tables.items()})[
        "spans"
    ]
    assert all(text[span["char_start"] : span["char_end"]] == span["text"] for span in spans)
    number = next(span for span in spans if span["kind"] == "number")
    assert (number["tag"], number["row"], number["value"]) == ("player.PTS", "0", player["PTS"])


def test_a_higher_threshold_keeps_a_subset(grounder, league_valid):
    loose, strict = (
        {
            (a["id"], s["start"], s["tag"])
            for a in grounder.align(league_valid.corpus, threshold=t)
            for s in a["spans"]
        }
        for t in (0.05, 0.95)
    )
    assert strict < loose
    with pytest.raises(GroundingError, match="not a probability"):
        grounder.align(league_valid.corpus, threshold=50)


WORDS = [
    "He",
    "scored",
    "12",
    "a",
    "three",
    "points",
    "-",
    ".",
    ",",
    "bench",
    "beat",
    "1e999",
    "",
    " ",
    "9" * 40,
    "٣",
]


@settings(max_examples=40)
@given(data=st.data())
def test_any_text_with_any_part_of_the_tables_gets_a_line(grounder, league_valid, data):
    whole = league_valid.corpus.documents[0].tables
    words = st.sampled_from(
        [*WORDS, whole["team"][0]["NAME"], whole["player"][0]["SECOND_NAME"], "Monday"]
    )
    sizes = st.dictionaries(st.sampled_from(list(whole)), st.integers(0, 3))
    drawn = data.draw(
        st.lists(st.tuples(st.lists(words, max_size=12), sizes), min_size=1, max_size=3)
    )
    documents = [
        make_document(str(index), tokens, {name: whole[name][:size] for name, size in kept.items()})
        for index, (tokens, kept) in enumerate(drawn)
    ]
    aligned, checked = (
        grounder.align(documents, threshold=0),
        grounder.check(documents, threshold=0),
    )
    assert (
        [line["id"] for line in aligned]
        == [line["id"] for line in checked]
        == [d.id for d in documents]
    )
    for alignment in aligned:
        edges = [edge for span in alignment["spans"] for edge in (span["start"], span["end"])]
        assert edges == sorted(edges)
        assert all(0 <= span["probability"] <= 1 for span in alignment["spans"])
    json.dumps([aligned, checked], allow_nan=False)


@pytest.mark.parametrize(
    ("text", "row", "stated"),
    [
        ("Nothing here matches .", {"a": "x1"}, []),
        ("It weighs 12 kg .", {"mass": 12}, ["12"]),
        ("Made by Acme .", {"maker": "Acme"}, ["Acme"]),
    ],
)
def test_one_short_document_is_enough_to_train(text, row, stated):
    corpus = [make_document("only", text.split(), {"thing": [row]})]
    trained = Grounder(device="cpu").fit(corpus)
    spans = trained.align(text, row)["spans"]
    assert [span["text"] for span in spans if span["kind"] != "word"] == stated


def test_twenty_thousand_words_without_a_full_stop(grounder, league_valid):
    document = league_valid.corpus.documents[0]
    tokens = [token for token in document.tokens if token != "."]
    long = replace(document, tokens=tokens * (20_000 // len(tokens) + 1), sentence_starts=[0])
    spans = grounder.align([long])[0]["spans"]
    assert sum(span["kind"] == "number" and span["start"] > 19_000 for span in spans) > 50


@pytest.mark.parametrize(("rows", "columns", "documents"), [(10_000, 3, 2), (1, 300, 60)])
def test_long_and_wide_tables(rows, columns, documents):
    draw = random.Random(0)
    corpus = []
    for index in range(documents):
        table = [
            {"name": f"Depot {''.join(draw.choices('bcdfghklmnprst', k=9)).title()}"}
            | {f"c{column}": draw.randrange(1000, 9000) for column in range(columns)}
            for _ in range(rows)
        ]
        chosen = draw.sample(table, min(rows, 30))
        text = " ".join(f"{row['name']} holds {row['c1']} crates ." for row in chosen)
        corpus.append(make_document(str(index), text.split(), {"depot": table}))
    aligned = Grounder(device="cpu").fit(corpus).align(corpus)
    tags = [span["tag"] for line in aligned for span in line["spans"] if span["kind"] == "number"]
    assert tags == ["depot.c1"] * 60


def test_mistakes_are_named(league):
    with pytest.raises(GroundingError, match="not trained"):
        Grounder().align("text", {})
    with pytest.raises(GroundingError, match="read_corpus"):
        Grounder().fit("games.jsonl")
    with pytest.raises(GroundingError, match="no text"):
        Grounder().fit([make_document("d", [], {"t": [{"a": 1}]})])
    with pytest.raises(GroundingError, match="must be a subclass of Model"):
        Grounder({"_target_": "collections.OrderedDict"})
    for options, message in (({"epochs": 0}, "epochs is 0"), ({"depth": 2}, "depth")):
        with pytest.raises(GroundingError, match=message):
            Grounder(**options).fit(league.corpus.documents[:2])


class Interrupt(Observer):
    def epoch(self, metrics):
        raise KeyboardInterrupt


@pytest.fixture(scope="module")
def few(league):
    return Corpus(league.corpus.documents[:20])


def test_an_interrupted_training_resumes_to_the_same_weights(few, tmp_path):
    Grounder(epochs=2, device="cpu").fit(few, out=tmp_path / "whole")
    with pytest.raises(KeyboardInterrupt):
        Grounder(epochs=2, device="cpu").fit(few, out=tmp_path / "cut", observer=Interrupt())
    with pytest.raises(GroundingError, match="unfinished"):
        Grounder.load(tmp_path / "cut")
    with pytest.raises(GroundingError, match="other data or settings"):
        Grounder(epochs=3, device="cpu").fit(few, out=tmp_path / "cut")
    Grounder(epochs=2, device="cpu").fit(few, out=tmp_path / "cut")
    whole, cut = (
        (tmp_path / name / "weights.safetensors").read_bytes() for name in ("whole", "cut")
    )
    assert whole == cut


def test_a_full_disk_leaves_the_last_checkpoint_whole(few, tmp_path, monkeypatch):
    class FillDisk(Observer):
        def epoch(self, metrics):
            self.kept = (tmp_path / "checkpoint.safetensors").read_bytes()
            monkeypatch.setattr("os.fsync", self.refuse)

        def refuse(self, _):
            raise OSError(28, "No space left on device")

    disk = FillDisk()
    with pytest.raises(GroundingError, match="No space left"):
        Grounder(epochs=2, device="cpu").fit(few, out=tmp_path, observer=disk)
    assert (tmp_path / "checkpoint.safetensors").read_bytes() == disk.kept
    assert not list(tmp_path.glob(".*"))


def test_the_cache_goes_by_content(few, tmp_path):
    def fit(corpus):
        return Grounder(epochs=1, device="cpu").fit(corpus, cache=tmp_path).align(few)

    assert fit(few) == fit(Corpus(list(few), name="a copy"))
    assert len(list(tmp_path.glob("*.json"))) == 1
    fit(Corpus(few.documents[1:]))
    assert len(list(tmp_path.glob("*.json"))) == 2


def test_a_saved_run_aligns_as_before_and_is_not_overwritten(grounder, league_valid, tmp_path):
    grounder.save(tmp_path)
    assert Grounder.load(tmp_path, "cpu").align(league_valid.corpus) == grounder.align(
        league_valid.corpus
    )
    with pytest.raises(GroundingError, match="finished run"):
        grounder.save(tmp_path)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("run.json", '{"format": 99}', "upgrade grounding"),
        ("weights.safetensors", "cut short", "weights.safetensors"),
        ("vocabulary.json", "{}", "do not fit together"),
    ],
)
def test_a_damaged_or_newer_run_is_refused(league_run, tmp_path, name, content, message):
    shutil.copytree(league_run, tmp_path / "run")
    (tmp_path / "run" / name).write_text(content)
    with pytest.raises(GroundingError, match=message):
        Grounder.load(tmp_path / "run")
