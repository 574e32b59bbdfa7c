"""The shipped weights, with the real encoder, on data that they never saw."""

import json
from pathlib import Path

import pytest
import torch
from hypothesis import given, settings
from test_shapes import DATA, GRID

import grounding
from grounding import make_document
from grounding.corpus.pointers import resolve
from grounding.open import OpenReader
from grounding.tags import Operator, Total

EXAMPLES = Path(__file__).parents[2] / "examples"
SHOP = json.loads((EXAMPLES / "shop.json").read_text())
LAMP = {
    "specs": [
        {"name": "Panel", "value": "1280 x 800 pixels"},
        {"name": "Weight", "value": "270 g"},
        {"name": "Bluetooth", "value": "No"},
        {"name": "Sensors", "value": "Accelerometer, compass"},
    ]
}
CALLS = {
    "calls": [
        {"minute": minute, "desk": desk, "agent": agent, "outcome": outcome}
        for minute, desk, agent, outcome in [
            (4, "Norwich", "Ada Varley", "Booking"),
            (11, "Exeter", "Joel Lindt", "Complaint"),
            (19, "Norwich", "Cora Marsh", "Complaint"),
            (26, "Exeter", "Mina Roth", "Booking"),
            (37, "Norwich", "Cora Marsh", "Complaint"),
            (45, "Norwich", "Sam Okoro", "Complaint"),
            (52, "Exeter", "Joel Lindt", "Booking"),
        ]
    ]
}
SHOPS = [
    {"shop": name, "revenue": revenue, "staff": staff}
    for name, revenue, staff in [("Ashby", 5200, 9), ("Brill", 8100, 4), ("Crewe", 3900, 6)]
]

# A text with a gap, what makes it true and what false, and the start of the flag's query.
CASES = [
    (SHOP, "On Tuesday, takings were £{}.", "1,265", "1,625", None),
    (SHOP, "On Tuesday, there were {} visitors.", "187", "240", None),
    (SHOP, "The lowest number of visitors was {}.", "187", "212", "min(visitors)"),
    (SHOP, "Takings peaked at £{}.", "3,340", "2,120", "max(takings)"),
    (SHOP, "Visitors peaked on {}.", "Saturday", "Friday", "argmax(visitors)"),
    (SHOP, "Total takings were about £{}.", "11,500", "14,500", "sum(takings)"),
    (SHOP, "Visitors averaged {}.", "274", "231", "mean(visitors)"),
    (SHOP, "Visitors stayed below {}.", "500", "400", "range(visitors)"),
    (SHOP, "Takings {} over the period.", "rose", "fell", "change(takings)"),
    (SHOP, "The top genre on Thursday was {}.", "poetry", "travel", ""),
    (LAMP, "The panel has {} x 800 pixels.", "1280", "1920", None),
    (LAMP, "It weighs {} kg.", "0.27", "2.7", None),
    (LAMP, "It {} Bluetooth.", "lacks", "supports", None),
    (LAMP, "It {} a compass.", "has", "lacks", None),
    (CALLS, "Norwich had {} complaints.", "three", "two", "count(calls)"),
    (CALLS, "{} took a booking in the 26th minute.", "Mina Roth", "Sam Okoro", ""),
    (CALLS, "The first complaint went to {}.", "Joel Lindt", "Cora Marsh", "first(agent)"),
    (SHOPS, "{} has the highest revenue.", "Brill", "Ashby", "argmax(revenue)"),
    (SHOPS, "Ashby has {} staff than Brill.", "more", "fewer", "(staff for"),
    (SHOPS, "Ashby ranks {} in revenue.", "second", "third", "rank(revenue)"),
    (GRID, "Retail sales in Spain were ${} in 2019.", "150,000", "170,000", None),
]


@pytest.mark.parametrize("data, text, true, false, query", CASES, ids=[c[1] for c in CASES])
def test_a_false_claim_is_flagged_and_its_true_twin_is_not(data, text, true, false, query):
    assert grounding.check(text.format(true), data)["errors"] == []
    [error] = grounding.check(text.format(false), data)["errors"]
    assert error["reason"].endswith(".")
    assert all(resolve(data, pointer) is not None for pointer in error["cells"])
    assert "query" not in error if query is None else error.get("query", "").startswith(query)


def test_the_example_has_two_errors_with_their_proof():
    errors = grounding.check(EXAMPLES / "shop.md", EXAMPLES / "shop.json")["errors"]
    assert [(e["text"], e["expected"], e["cells"][0]) for e in errors] == [
        ("Friday", "Saturday", "/days/5/date"),
        ("1,625", 1265, "/days/1/takings"),
    ]
    assert errors[1]["reason"] == "Takings for Tuesday 2025-03-04 is £1,265."


def test_a_figure_that_no_header_speaks_of_is_unsupported():
    verdict = grounding.check("The owner has written 17 novels.", SHOP)
    assert verdict["errors"] == []
    assert [claim["text"] for claim in verdict["unsupported"]] == ["17"]


def test_a_computed_figure_lists_its_operands():
    text = "Retail sales in Spain fell by $20,000 from 2018 to 2019."
    [span] = [s for s in grounding.align(text, GRID)["spans"] if s["kind"] == "number"]
    assert sorted(span["cells"]) == ["/6/1", "/6/3"]


def test_an_identifier_is_no_amount():
    data = [row | {"id": 70 + at} for at, row in enumerate(SHOPS)]
    assert not [s for s in grounding.align("Ashby has 70.", data)["spans"] if s["kind"] == "number"]
    assert "/0/id" in [s["cells"][0] for s in grounding.align("Ashby has id 70.", data)["spans"]]


class Share(Operator):
    name = "share"

    def applies(self, table, column):
        return table.max_rows > 1

    def __call__(self, values, document, group):
        return (100 * values / Total()(values, document, group)).round()


def test_a_users_operator_joins_the_search():
    text, operators = "The revenue share of Brill is {}.", [{"_target_": f"{__name__}.Share"}]
    assert grounding.check(text.format(47), SHOPS, operators=operators)["errors"] == []
    [error] = grounding.check(text.format(57), SHOPS, operators=operators)["errors"]
    assert (error["expected"], error["cells"][0], len(error["cells"])) == (47, "/1/revenue", 3)


@pytest.fixture(scope="module")
def reader():
    return OpenReader(device="cpu")


@settings(max_examples=60)
@given(DATA)
def test_any_data_gives_probabilities_and_pointers_that_resolve(reader, data):
    text = "In 2019 the name was a, with no x. The only value rose from 3 kg to 7, over Leeds."
    [(_, readings)] = reader.read([make_document("", text, None).with_data_of(_holding(data))])
    for reading in readings:
        assert reading.agrees + reading.contradicts + reading.unrelated == pytest.approx(
            1, abs=1e-4
        )
        for pointer in reading.fact.cells if reading.fact else ():
            resolve({"data": data}, pointer)


def _holding(data):
    return grounding.Document("", [], [], {}, data={"data": data})


def test_a_text_reads_the_same_alone_and_among_others(reader):
    documents = [
        make_document("", text.format(false), None).with_data_of(_holding(data))
        for data, text, _, false, _ in CASES[::4]
    ]
    together = [readings for _, readings in reader.read(documents)]
    assert [next(reader.read([one]))[1] for one in documents[::-1]] == together[::-1]


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_cuda_reads_as_the_cpu_does(reader):
    document = make_document("", (EXAMPLES / "shop.md").read_text(), None).with_data_of(
        _holding(SHOP)
    )
    [(_, ours)], [(_, theirs)] = reader.read([document]), OpenReader(device="cuda").read([document])
    assert [r.contradicts for r in theirs] == pytest.approx([r.contradicts for r in ours], abs=1e-2)
