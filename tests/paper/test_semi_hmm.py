"""What the paper's model learns, and what it does with unusual corpora."""

import random
from itertools import pairwise

import pytest

from grounding import Grounder, read_corpus
from grounding.corpus.text import make_document
from grounding.metrics.labels import read_lines
from grounding.metrics.words import Synonyms, labels_of, score_alignments

LIANG = {"_target_": "grounding.models.liang.Liang", "null_ratio": 0.5}
SHORT = {"device": "cpu", "epochs": 4, "warmup": 2}


def cells(alignments, kinds):
    return {
        (line["id"], span["start"], span["tag"], span["row"])
        for line in alignments
        for span in line["spans"]
        if span["kind"] in kinds
    }


def test_training_recovers_the_simulated_truth(semi_hmm, league_valid):
    found = semi_hmm.align(league_valid.corpus)
    truth, said = cells(league_valid.truth, {"number"}), cells(found, {"number"})
    assert len(truth & said) > 0.98 * len(said)
    assert len(truth & said) > 0.94 * len(truth)


def test_regularization_stops_rare_tags_from_collecting_words(semi_hmm, league, league_valid):
    free = Grounder("semi_hmm", null_ratio=None, device="cpu").fit(league.corpus)
    labels = list(map(labels_of, league_valid.truth))
    held, free = (score_alignments(labels, g.align(league_valid.corpus)) for g in (semi_hmm, free))
    assert held["tag"]["p"] > free["tag"]["p"] + 0.1
    assert held["tag"]["f1"] > free["tag"]["f1"]


def test_the_lexicon_orders_verbs_by_the_margin(league):
    soft = Grounder("semi_hmm", null_scope="corpus", device="cpu").fit(league.corpus)
    margin = {p.phrase: p for p in soft.lexicon() if p.tag == "team.PTS.delta"}
    assert 0 < margin["edge"].mean < margin["defeat"].mean < margin["blow out"].mean
    assert margin["edge"].deviation < margin["defeat"].deviation
    assert margin["edge"].weight > 5


def test_a_document_gets_the_same_spans_alone_and_after_loading(semi_hmm, league_valid, tmp_path):
    documents = league_valid.corpus.documents
    semi_hmm.save(tmp_path)
    loaded = Grounder.load(tmp_path, device="cpu")
    for document, together in zip(documents[:4], semi_hmm.align(documents), strict=False):
        alone = loaded.align([document])[0]["spans"]
        assert alone == [
            span | {"probability": pytest.approx(span["probability"], abs=0.002)}
            for span in together["spans"]
        ]


def test_empty_texts_tables_and_batches_work(semi_hmm, league_valid):
    game = league_valid.corpus.documents[0]
    documents = [
        make_document("no text", [], game.tables),
        make_document("no rows", game.tokens, {name: [] for name in game.tables}),
        make_document("unseen", ["Zyx", "qwv", "987654"], game.tables),
    ]
    assert [line["spans"] for line in semi_hmm.align(documents)] == [[], [], []]
    assert semi_hmm.align(documents[:1])[0]["spans"] == []
    assert len(semi_hmm.model.decode(semi_hmm.encoder.encode([])).start) == 0


def test_a_sentence_of_twenty_thousand_words_is_aligned_to_its_end(semi_hmm, league_valid):
    game = league_valid.corpus.documents[0]
    tokens = [token for token in game.tokens if token != "."] * 200
    spans = semi_hmm.align([make_document("long", tokens[:20_000], game.tables, starts=[0])])
    assert spans[0]["spans"][-1]["end"] > 19_900


def one_row_corpus(size, make):
    rng = random.Random(0)
    pairs = (make(rng) for _ in range(size))
    return [make_document(str(i), text.split(), [row]) for i, (text, row) in enumerate(pairs)]


def test_a_column_of_real_valued_shares_is_matched_and_judged():
    def make(rng):
        share, depth = round(rng.random(), 4), round(rng.uniform(0, 9e5), 1)
        judgement = "brimming" if share > 0.8 else "drained" if share < 0.2 else "ordinary"
        return f"the lake is {judgement} at {share:.2f} of its size", {"fill": share, "area": depth}

    documents = one_row_corpus(400, make)
    grounder = Grounder("semi_hmm", device="cpu").fit(documents)
    numbers = cells(grounder.align(documents), {"number"})
    assert sum(tag == "record.fill" for _, _, tag, _ in numbers) > 390
    fill = {p.phrase: p for p in grounder.lexicon() if p.tag == "record.fill"}
    assert fill["brim at"].mean == pytest.approx(0.9, abs=0.03)
    assert fill["brim at"].deviation == pytest.approx(0.058, abs=0.02)


def test_skipping_null_carries_the_order_of_columns_over_words_that_are_null():
    columns = ["heat", "wind", "rain", "depth"]

    def make(rng):
        row = {column: rng.randrange(11, 16) for column in columns}  # so values often coincide
        return " ".join(f"then {value}" for value in row.values()), row

    def accuracy(mode):
        options = {"initial_repeat": 0, "families": {"words": None}, "device": "cpu"}
        grounder = Grounder("semi_hmm", null_mode=mode, **options)
        found = cells(grounder.fit(documents).align(documents), {"number"})
        return sum(tag == f"record.{columns[at // 2]}" for _, at, tag, _ in found) / len(found)

    documents = one_row_corpus(200, make)
    assert accuracy("skip") > 0.99 and accuracy("with") < 0.9


@pytest.mark.parametrize("model", ["semi_hmm", LIANG])
def test_a_corpus_without_numbers_learns_its_categories(model):
    def make(rng):
        wording = {"small": "cramped", "large": "roomy", "huge": "cavernous"}
        size = rng.choice(list(wording))
        return f"we found the room {wording[size]} when we arrived", {"size": size}

    documents = one_row_corpus(150, make)
    grounder = Grounder(model, device="cpu").fit(documents)
    best = max(grounder.lexicon(), key=lambda p: p.weight * (p.categories == ("large",)))
    assert "roomy" in best.phrase
    for line in grounder.align(documents[:10]):
        assert any(span["start"] <= 4 < span["end"] for span in line["spans"])


@pytest.mark.parametrize("model", ["semi_hmm", LIANG])
def test_three_hundred_columns_work(model):
    def make(rng):
        row = {f"c{i}": rng.randrange(10**5) for i in range(300)}
        return f"the last reading was {row['c299']} that day", row

    documents = one_row_corpus(30, make)
    found = cells(Grounder(model, **SHORT).fit(documents).align(documents), {"number"})
    assert [tag for _, _, tag, _ in found] == ["record.c299"] * 30


@pytest.mark.parametrize("model", ["semi_hmm", LIANG])
def test_rows_without_names_are_all_candidates_and_lists_match(model):
    documents = [
        make_document(
            str(i),
            f"it hit {i + 200} then {i + 700}".split(),
            [{"heat": i + 100 * k, "gusts": [i + 500 + k, i + 600 + 50 * k]} for k in range(3)],
        )
        for i in range(20)
    ]
    spans = Grounder(model, **SHORT).fit(documents).align(documents[:1])[0]["spans"]
    found = [(span["tag"], span["row"]) for span in spans if span["kind"] == "number"]
    assert found == [("record.heat", "2"), ("record.gusts", "2")]


@pytest.mark.parametrize("model", ["semi_hmm", LIANG])
def test_one_short_text_is_enough_to_train_save_and_load(model, tmp_path):
    documents = [make_document("only", ["Just", "7"], [{"count": 7, "empty": None}])]
    Grounder(model, **SHORT).fit(documents, out=tmp_path)
    (span,) = Grounder.load(tmp_path, device="cpu").align(documents)[0]["spans"]
    assert (span["tag"], span["value"]) == ("record.count", 7)


@pytest.mark.parametrize(
    ("scope", "f1", "categories"), [("sentence", 0.55, 0.4), ("corpus", 0.6, 0.6)]
)
def test_the_constraint_holds_and_tags_are_right_on_rotowire(shared_data, scope, f1, categories):
    folder = shared_data / "rotowire"
    labels = read_lines(folder / "valid_labels.jsonl")
    labelled = {line["id"] for line in labels}
    valid = [d for d in read_corpus(folder, split="valid") if d.id in labelled]
    names = {f"player.{part}_NAME": "player.PLAYER_NAME" for part in ("FIRST", "SECOND")}
    synonyms = Synonyms(names | {"player.TEAM_CITY": "team.CITY"})

    grounder = Grounder("semi_hmm", null_scope=scope, device="cpu").fit(read_corpus(folder))
    scores = score_alignments(labels, grounder.align(valid), synonyms)
    assert scores["tag_paper"]["f1"] >= f1
    assert scores["by_kind_paper"]["category"]["accuracy"] >= categories
    last = grounder.history[-1]
    assert last["null_share"] > 0.499 and last.get("satisfied", 1) >= 0.98
    assert all(b["objective"] > a["objective"] for a, b in pairwise(grounder.history))
