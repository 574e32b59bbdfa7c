"""Readings from any model become the same records."""

from grounding import make_document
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
        "probability": 0.8,
    }


def test_only_numbers_and_names_that_nothing_settles_are_unsupported():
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
    assert [place["text"] for place in found["unsupported"]] == ["5", "12", "Kent"]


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
