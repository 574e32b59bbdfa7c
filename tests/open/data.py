"""Small sets of data that no training saw, and what the tests ask of any record."""

import json
from pathlib import Path

import pytest

import grounding
from grounding.corpus.pointers import resolve

EXAMPLES = Path(__file__).parents[2] / "examples"
SHOP = json.loads((EXAMPLES / "shop.json").read_text())


def rows(header, *lines):
    return [dict(zip(header.split(), line, strict=True)) for line in lines]


REGIONS = rows(
    "region q1_revenue q2_revenue",
    ("North", 120_000, 138_000),
    ("South", 98_000, 91_000),
    ("East", 143_000, 160_000),
    ("West", 87_000, 102_000),
)
SHOPS = rows("shop revenue staff", ("Ashby", 5200, 9), ("Brill", 8100, 4), ("Crewe", 3900, 6))
CALLS = {
    "calls": rows(
        "minute desk agent outcome",
        (4, "Norwich", "Ada Varley", "Booking"),
        (11, "Exeter", "Joel Lindt", "Complaint"),
        (19, "Norwich", "Cora Marsh", "Complaint"),
        (26, "Exeter", "Mina Roth", "Booking"),
        (37, "Norwich", "Cora Marsh", "Complaint"),
        (45, "Norwich", "Sam Okoro", "Complaint"),
        (52, "Exeter", "Joel Lindt", "Booking"),
    )
}
GRID = [
    ["Sales by region, in thousands of dollars", "", "", "", ""],
    ["Region", "2019", "", "2018", ""],
    ["", "Retail", "Trade", "Retail", "Trade"],
    ["France", "110", "20", "130", "40"],
    ["Spain", "150", "60", "170", "80"],
    ["Italy", "40", "30", "20", "10"],
    ["Total", "300", "110", "320", "130"],
]


def checked(text, data, **options):
    """The record, once its pointers are seen to resolve and its queries to give their values."""
    record = grounding.check(text, data, device="cpu", **options)
    for claim in record["supported"] + record["errors"]:
        for pointer in claim["cells"]:
            resolve(data, pointer)
        if claim.get("query"):
            given = grounding.query(claim["query"], data)
            value = claim.get("value", claim.get("expected"))
            weekday = str(value).endswith("day") and given != value
            assert given is True or weekday or given == pytest.approx(value), claim
    return record


def flagged(text, data, **options):
    return [error["text"] for error in checked(text, data, **options)["errors"]]


def assert_twins(data, text, true, false):
    """The text passes with its `true` words, and is flagged at its `false` ones."""
    assert flagged(text.format(true), data) == []
    start, errors = text.index("{}"), checked(text.format(false), data)["errors"]
    places = [e["char_start"] < start + len(false) and start < e["char_end"] for e in errors]
    assert any(places), errors
