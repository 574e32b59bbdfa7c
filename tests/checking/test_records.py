"""Readings from any model become the same records."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grounding import GroundingError, correct, make_document
from grounding.checking import alignment, verdict
from grounding.readings import Fact, Reading

DOCUMENT = make_document(
    "d", ["Moss", "Barn", "sleeps", "5", "of", "12", "and", "is", "cheap", "in", "Kent"], {}
)
NAME = Fact("inn.name", "0", "Elm Cove", ("/name",), "The name is Elm Cove.")
BEDS = Fact("inn.beds.total", "0", 4, ("/a", "/b"), "The total is 4.", "a + b")


def test_flags_carry_their_facts_and_the_parts_of_a_name_are_one():
    readings = [
        Reading(3, 4, "number", BEDS, 0.1, 0.8, 0.1),
        Reading(0, 1, "string", NAME, 0.0, 0.6, 0.4),
        Reading(1, 2, "string", NAME, 0.0, 0.7, 0.3),
    ]
    name, number = verdict(DOCUMENT, readings, 0.4)["errors"]
    assert (name["text"], name["type"], name["probability"]) == ("Moss Barn", "name", 0.7)
    assert "query" not in name
    assert number == {
        "start": 3,
        "end": 4,
        "text": "5",
        "type": "number",
        "tag": "inn.beds.total",
        "row": "0",
        "expected": 4,
        "cells": ["/a", "/b"],
        "query": "a + b",
        "reason": "The total is 4.",
        "replacement": None,
        "probability": 0.8,
    }


def test_what_nothing_settles_is_unsupported():
    readings = [
        Reading(0, 2, "string", NAME, 0.9, 0.0, 0.1),
        Reading(1, 2, "string", None, 0.0, 0.0, 1.0),
        Reading(3, 4, "number", BEDS, 0.0, 0.3, 0.7),
        Reading(5, 6, "number", None, 0.0, 0.9, 0.1),
        Reading(8, 9, "category", None, 0.0, 0.0, 1.0),
        Reading(10, 11, "string", None, 0.0, 0.0, 1.0),
    ]
    found = verdict(DOCUMENT, readings, 0.4)
    assert found["errors"] == []
    assert [place["text"] for place in found["unsupported"]] == ["5", "12", "cheap", "Kent"]
    assert [place["type"] for place in found["unsupported"]] == ["number", "number", "word", "name"]
    assert [claim["text"] for claim in found["supported"]] == ["Moss Barn"]
    assert found["score"] == 1 / 5


def test_support_needs_a_fact_and_no_likelier_contradiction():
    readings = [
        Reading(0, 2, "string", NAME, 1.0, 0.0, 0.0),
        Reading(0, 2, "string", NAME, 0.0, 0.8, 0.2),
        Reading(3, 4, "number", None, 0.9, 0.0, 0.1),
        Reading(5, 6, "number", BEDS, 0.5, 0.0, 0.5),
    ]
    for threshold, errors, unsupported in [(0, 1, 1), (0.8, 1, 1), (0.9, 0, 2)]:
        found = verdict(DOCUMENT, readings, threshold)
        assert (len(found["errors"]), len(found["unsupported"])) == (errors, unsupported)
        assert [(c["text"], c["query"]) for c in found["supported"]] == [("12", "a + b")]
    assert verdict(DOCUMENT, [], 0.3)["score"] is None


@given(st.lists(st.tuples(st.integers(0, 8), st.integers(1, 3), st.floats(0, 1), st.booleans())))
def test_no_word_is_in_two_claims_and_no_claim_is_lost(drawn):
    readings = [
        Reading(start, start + size, "string", NAME if known else None, p, (1 - p) / 2, (1 - p) / 2)
        for start, size, p, known in drawn
    ]
    found = verdict(DOCUMENT, readings, 0.3)
    claims = [*found["errors"], *found["supported"], *found["unsupported"]]
    words = [at for claim in claims for at in range(claim["start"], claim["end"])]
    assert len(words) == len(set(words))
    assert all(set(range(r.start, r.end)) & set(words) for r in readings)


def test_replacements_go_in_at_their_own_characters(tmp_path):
    text = "Moss  Barn is 3x4m, and cheap."
    document = make_document("d", text, {})
    size = next(at for at, (first, _) in enumerate(document.offsets) if first == 14)
    cheap = len(document.tokens) - 2
    readings = [
        Reading(0, 1, "string", NAME, 0.0, 0.6, 0.4, "Elm"),
        Reading(1, 2, "string", NAME, 0.0, 0.7, 0.3, "Cove"),
        Reading(size, cheap - 2, "number", BEDS, 0.9, 0.0, 0.1, chars=(14, 15)),
        Reading(size, cheap - 2, "number", BEDS, 0.0, 0.9, 0.1, "12", (16, 17)),
        Reading(cheap, cheap + 1, "word", BEDS, 0.0, 0.9, 0.1),
    ]
    found = verdict(document, readings, 0.3)
    assert [error["text"] for error in found["errors"]] == ["Moss  Barn", "4", "cheap"]
    assert [claim["text"] for claim in found["supported"]] == ["3"]
    (tmp_path / "a.md").write_text(text)
    assert (
        correct(tmp_path / "a.md", found)
        == correct(text, found)
        == "Elm  Cove is 3x12m, and cheap."
    )
    with pytest.raises(GroundingError, match="very string"):
        correct(" " + text, found)


def test_tokens_are_corrected_as_tokens():
    readings = [Reading(at, at + 1, "string", NAME, 0, 1, 0, "Old Elm Cove") for at in (0, 1)]
    mended = correct(list(DOCUMENT.tokens), verdict(DOCUMENT, readings, 0.3))
    assert mended == ["Old", "Elm", "Cove", *DOCUMENT.tokens[2:]]


def test_spans_are_in_order_apart_and_over_the_threshold():
    readings = [
        Reading(3, 4, "number", BEDS, 0.9, 0.0, 0.1),
        Reading(0, 1, "string", NAME, 0.6, 0.0, 0.4),
        Reading(0, 2, "string", NAME, 0.8, 0.0, 0.2),
        Reading(5, 6, "number", BEDS, 0.2, 0.0, 0.8),
    ]
    spans = alignment(DOCUMENT, readings, 0.45)["spans"]
    assert [(s["text"], s["value"], s["cells"]) for s in spans] == [
        ("Moss Barn", "Elm Cove", ["/name"]),
        ("5", 4, ["/a", "/b"]),
    ]
