"""Phrases claim what simulated writers meant by them, and nothing by chance."""

import math

import pytest
import torch
from simulations import inns, near_duplicate_inns, phones

from grounding import Grounder, make_document
from grounding.phrases.duplicates import originals
from grounding.phrases.significance import bar, dependences

ASIDE = "Sorry, animals are not allowed indoors"
ROW = {"name": "Willow Inn", "rooms": 24, "price": 900, "pets": "yes", "amenities": "sauna; garden"}


def claiming(grounder):
    lexicon = grounder.lexicon()
    return {p.phrase for p in lexicon if p.categories or (p.low, p.high) != (None, None)}


@pytest.fixture(scope="module")
def trained():
    return Grounder(device="cpu").fit(inns())


@pytest.mark.parametrize(
    ("text", "true"),
    [
        ("Dogs are welcome.", "yes"),
        ("Animals are allowed.", "yes"),
        ("You may bring your dog.", "yes"),
        ("Animals are not allowed.", "no"),
        ("Dogs aren't welcome.", "no"),
        ("No pets.", "no"),
        ("It is pet-free.", "no"),
        ("Pets are prohibited.", "no"),
        ("There is no pool, but dogs are welcome.", "yes"),
    ],
)
def test_yes_or_no_in_any_wording(trained, text, true):
    false = {"yes": "no", "no": "yes"}[true]
    assert trained.check(text, ROW | {"pets": true})["errors"] == []
    errors = trained.check(text, ROW | {"pets": false})["errors"]
    assert [(error["tag"].split(".")[1], error["expected"]) for error in errors] == [
        ("pets", false)
    ]


@pytest.mark.parametrize(
    "text", ["There is no piano.", "It has no pool or piano.", "A piano is not available."]
)
def test_a_denied_item_of_a_list(trained, text):
    verdict = trained.check(text, ROW)
    assert (verdict["errors"], verdict["unsupported"]) == ([], [])
    row = ROW | {"amenities": "garden; piano"}
    assert [error["text"] for error in trained.check(text, row)["errors"]] == ["piano"]


@pytest.mark.parametrize("text", ["There is a piano.", "The inn has a piano and a garden."])
def test_an_item_that_the_list_lacks(trained, text):
    assert trained.check(text, ROW | {"amenities": "garden; piano"})["errors"] == []
    assert [error["text"] for error in trained.check(text, ROW)["errors"]] == ["piano"]


def test_words_that_only_go_with_a_claim_make_none():
    documents = [
        make_document(d.id, d.text.replace("Animals are not allowed", ASIDE), d.tables)
        for d in inns()
    ]
    trained = Grounder(device="cpu", epochs=4).fit(documents)
    assert trained.check("Animals are allowed.", ROW | {"pets": "no"})["errors"]
    for pets in ("yes", "no"):
        assert not trained.check("Sorry, the sauna is indoors.", ROW | {"pets": pets})["errors"]


def test_another_word_for_any_item_of_a_list():
    documents = [
        make_document(d.id, d.text.replace("piano", "keyboard") if n % 2 else d.text, d.tables)
        for n, d in enumerate(inns(200))
    ]
    trained, text = Grounder(device="cpu", epochs=4).fit(documents), "Guests can use the keyboard."
    assert not trained.check(text, ROW | {"amenities": "pool; piano"})["errors"]
    assert [error["text"] for error in trained.check(text, ROW)["errors"]] == ["keyboard"]


def test_answers_that_no_text_gives_get_no_words():
    trained = Grounder(device="cpu", epochs=4).fit(phones())
    assert claiming(trained) == set()
    assert not any(verdict["errors"] for verdict in trained.check(phones(texts=1, seed=1)))


def test_near_duplicates_are_one_witness():
    documents = near_duplicate_inns()
    trained = Grounder(device="cpu", epochs=3).fit(documents)
    assert {"allow", "pet"} <= claiming(trained) <= {"allow", "pet", "animal", "dog", "welcome"}
    assert not any(verdict["errors"] for verdict in trained.check(documents[::5]))


def test_texts_of_one_pattern_are_no_duplicates(trained):
    assert len(originals(trained.encoder.encode(inns())).unique()) > 0.9 * len(inns())


def test_the_bar_grows_with_the_claims_tried_and_falls_with_those_found():
    assert bar(10**6, []) - bar(10**3, []) == pytest.approx(2 * math.log(1000))
    assert bar(1000, [50.0] * 10 + [1.0]) == pytest.approx(2 * math.log(100))


def test_a_threshold_is_found_where_it_lies_and_none_in_noise():
    random = torch.Generator().manual_seed(0)
    value = torch.randint(25, (20_000,), generator=random).double()
    phrase = torch.randint(1, 400, (20_000,), generator=random)
    phrase[(value >= 10) & (torch.rand(20_000, generator=random) < 0.02)] = 0
    phrase, order = phrase.sort()
    found, tried = dependences(phrase, value[order], phrase * 0, "number")
    needed = bar(len(tried), [own.evidence() for own in found])
    passed = [(own.phrase, own.ranges, own.entailed) for own in found if own.evidence() >= needed]
    assert passed == [(0, [(10, math.inf)], True)]
