"""What one verdict covers, on small simulated corpora."""

import random
from pathlib import Path

import pytest
import torch
from corpora import shops

from grounding import Grounder, make_document, read_corpus
from grounding.corpus.pointers import resolve
from grounding.models.workers import Workers

BARN = {"name": "Moss Barn", "village": "Ashholt", "bedrooms": 3, "price": "£830"}
BARN |= {"beach": "3.3 km", "pets": "no", "extras": "sauna; garden", "opens": "2025-03-15"}


@pytest.fixture(scope="module")
def cottages():
    corpus = read_corpus(Path(__file__).parents[2] / "examples/cottages.csv", text="listing")
    return Grounder(device="cpu").fit(corpus)


@pytest.mark.parametrize(
    ("text", "wrong", "reason"),
    [
        ("A week costs £850.", "850", "Moss Barn's price is £830."),
        ("A week costs under £830.", "under £830", "Moss Barn's price is £830."),
        ("A week costs between £900 and £950.", "£900 and £950", "Moss Barn's price is £830."),
        ("Moss Barn has 300 bedrooms.", "300", "For Moss Barn, bedrooms is 3."),
        (
            "Moss Barn is a three-bedroom hideaway in Paris.",
            "Paris",
            "Moss Barn's village is Ashholt.",
        ),
        ("Dogs are not allowed in the 4 bedrooms.", "4", "For Moss Barn, bedrooms is 3."),
        ("Dogs are welcome.", "Dogs are welcome", "For Moss Barn, pets is no."),
        ("Guests can use the piano.", "piano", "For Moss Barn, extras is sauna, garden."),
    ],
)
def test_an_error_has_its_cell_and_a_reason(cottages, text, wrong, reason):
    [error] = cottages.check(text, BARN)["errors"]
    assert (error["text"], error["reason"]) == (wrong, reason)
    assert error["cells"] == ["/" + error["tag"].partition(".")[2]]


@pytest.mark.parametrize(
    ("text", "unsupported"),
    [
        ("A week costs under £900.", []),
        ("Moss Barn has a sauna and a fine view. Visitors like it.", []),
        ("One of a kind. No one is bored, and this one is lovely.", []),
        ("Stay one night.", ["one"]),
        ("Moss Barn does not have 4 bedrooms.", ["4"]),
        ("A week does not cost more than £900.", ["more than £900"]),
        ("Moss Barn has 300 guests.", ["300"]),
        ("The beach is 40 minutes away.", ["40"]),
        ("Moss Barn was praised by Jane Austen.", ["Jane Austen"]),
    ],
)
def test_what_is_true_or_beyond_the_data_is_no_error(cottages, text, unsupported):
    verdict = cottages.check(text, BARN)
    assert verdict["errors"] == []
    assert [place["text"] for place in verdict["unsupported"]] == unsupported


@pytest.mark.parametrize(("sign", "wrong"), [(1, ["12"]), (-1, [])])
def test_a_dropped_sign_is_an_error_unless_training_texts_drop_it(sign, wrong):
    documents = [
        make_document(str(n), f"Sales moved by {n} points.", {"change": n * sign**n})
        for n in range(20, 60)
    ]
    grounder = Grounder(device="cpu").fit(documents)
    errors = grounder.check("Sales moved by 12 points.", {"change": -12})["errors"]
    assert [error["text"] for error in errors] == wrong


def test_the_three_probabilities_sum_to_one(grounder, league_valid):
    posterior = grounder.model.judge(
        grounder.encoder.encode(league_valid.corpus.documents)
    ).posterior
    assert (posterior >= 0).all()
    assert torch.allclose(posterior.sum(1), torch.ones(len(posterior)))


def test_a_text_gets_the_same_verdict_alone_and_in_a_batch(grounder, league_valid):
    documents = league_valid.corpus.documents[:8]
    mismatched = [
        d.with_data_of(other) for d, other in zip(documents, documents[::-1], strict=True)
    ]

    def flags(verdicts):
        return [(e["start"], e["cells"], e["probability"]) for v in verdicts for e in v["errors"]]

    together = flags(grounder.check(mismatched))
    alone = flags(grounder.check([document])[0] for document in mismatched)
    assert [flag[:2] for flag in alone] == [flag[:2] for flag in together] != []
    assert [flag[2] for flag in alone] == pytest.approx([flag[2] for flag in together], abs=2e-3)


def test_figures_swapped_between_rows_without_names():
    """Training has one high a text, so the network never had to tell two rows apart."""
    draw, days = random.Random(0), ["Monday", "Tuesday", "Friday", "Sunday"]
    documents = []
    for index in range(150):
        day, high, sky = draw.choice(days), draw.randint(5, 35), draw.choice(["fog", "snow"])
        rows = [{"day": day, "high": high}, {"day": day, "sky": sky}]
        text = f"Expect a high of {high} on {day}, and there will be {sky}."
        documents.append(make_document(str(index), text, {"forecast": rows}))
    trained = Grounder(device="cpu").fit(documents)
    rows = [
        {"day": "Friday", "high": 22},
        {"day": "Sunday", "high": 31},
        {"day": "Friday", "sky": "fog"},
    ]
    text = "Expect a high of {} on Friday. Expect a high of {} on Sunday."
    assert trained.check(text.format(22, 31), {"forecast": rows})["errors"] == []
    errors = trained.check(text.format(31, 22), {"forecast": rows})["errors"]
    assert [(e["text"], e["expected"]) for e in errors] == [("31", 22), ("22", 31)]


def test_computed_values_list_their_cells(grounder, league_valid):
    document = league_valid.corpus.documents[0]
    spans = [span for span in grounder.align([document])[0]["spans"] if "query" in span]
    assert {span["tag"].rpartition(".")[2] for span in spans} == {"delta", "rank"}
    for span in spans:
        own, *others = (resolve(document.data, pointer) for pointer in span["cells"])
        rank = 1 + sum(other > own for other in others)
        assert span["value"] == (rank if span["tag"].endswith("rank") else own - others[0])


def test_a_subtotal_may_run_over_any_columns():
    pair = {"_target_": "grounding.tags.Subtotal", "name": "pair", "before": 1}
    documents = shops(60)[0].documents
    encoder = Grounder(operators=[pair], epochs=1, device="cpu").fit(documents).encoder
    tags = [tag for tag in encoder.inventory.tags if tag.operator]
    assert [tag.name for tag in tags] == ["shop.q2.pair", "shop.q3.pair", "shop.q4.pair"]
    shop = documents[0].tables["shop"][0]
    assert encoder.encode(documents[:1]).rows.values[0, tags[1].slot] == shop["q2"] + shop["q3"]


def test_a_step_scores_only_the_columns_of_its_own_documents():
    rows = [{f"c{index}": 1000 + index, f"c{index + 1}": 5000 + index} for index in range(400)]
    documents = [
        make_document(str(index), f"It has {' and '.join(map(str, row.values()))}.", row)
        for index, row in enumerate(rows)
    ]
    trained = Grounder(epochs=1, device="cpu").fit(documents)
    batches = trained.model.trainer(trained.encoder.encode(documents), Workers(), 0).batches
    assert all(len(batch.tags) <= len(batch.claim) + 1 < 100 for batch in batches)
