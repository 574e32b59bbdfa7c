"""What a passage may speak of, before the network has a say."""

import pytest

from grounding import make_document
from grounding.open import OpenReader
from grounding.open.claims import TAGS, Kind
from grounding.open.evidence import Inquiry
from grounding.open.features import Features
from grounding.queries.lines import Shape
from tests.open.data import assert_twins, rows


@pytest.fixture(scope="module")
def reader():
    return OpenReader(device="cpu")


def passage(reader, text, data):
    [(_, passages)] = reader.passages([make_document("", text, data)])
    return next(passages)


@pytest.mark.parametrize("sold, signs", [(40, {">", "<", ">=", "<=", "=="}), (41, {">", "<"})])
def test_to_meet_a_target_differs_from_beating_it_only_where_there_is_a_tie(reader, sold, signs):
    data = rows("stall sold target", ("Fish", sold, 40), ("Eggs", 55, 50), ("Jam", 20, 30))
    lines = passage(reader, "Two stalls sold their target.", data).candidates.lines
    assert {line.test.sign for line in lines if line.test and line.test.other >= 0} == signs


def test_among_many_columns_a_price_is_multiplied_by_a_count(reader):
    lines = [(f"${700 + 40 * at}", *(7 * at + 3 * step for step in range(4, 9))) for at in range(3)]
    data = rows("price units length width height rating", *lines)
    own = passage(reader, "The price of the units came to 90.", data)
    products = (line for line in own.candidates.lines if line.shape == Shape.PRODUCT)
    headers = [[own.facts.columns[at].headers[-1] for at in line.members] for line in products]
    assert {"price", "units"} == set(headers[0]) and all("price" in pair for pair in headers)


@pytest.mark.parametrize(
    "cells, true, false", [([4, 5, 6], "15", "17"), (["$7", "$8", "$9", "$10"], "$34", "$43")]
)
def test_amounts_that_go_up_by_one_are_still_added(cells, true, false):
    data = rows("stall rent", *zip(["Fish", "Eggs", "Jam", "Tea"], cells, strict=False))
    assert_twins(data, "The total rent of the stalls is {}.", true, false)


def test_a_word_of_a_name_compares_nothing(reader, monkeypatch):
    own = passage(reader, "We sold 40 of Higher Ground.", rows("title sold", ("Higher Ground", 40)))
    read = reader.network.read

    def tagging_the_name(words, pieces):
        found = read(words, pieces)
        found.tags[0, 4, TAGS.index(Kind.RELATION)] = 100
        return found

    monkeypatch.setattr(reader.network, "read", tagging_the_name)
    assert Kind.RELATION not in Inquiry(reader.network, Features(own), reader.entail).found


def having(own, sign):
    """The operands that agree (1) with the passage's first claim, or differ (-1) from it."""
    fit = Features(own).comparer.rivals.deciding(own.claims[0])[0]
    return own.candidates.operands.take(fit == sign)


def test_a_name_is_held_only_against_strings_of_its_own_form(reader):
    data = {"title": "Lantern Bay", "artist": "Yuna Bell", "box": "Tin, large", "pace": "slow"}
    own = passage(reader, "Lantern Bay is fun.", data)
    assert [own.facts.entries[cell].value for cell in having(own, -1).cell] == ["Yuna Bell"]


def test_the_peak_of_a_year_does_not_bear_out_another_of_its_months(reader):
    days = (f"{year}-{month:02}-01" for year in (2022, 2023) for month in range(1, 13))
    data = [{"date": day, "orders": 90 if day == "2023-09-01" else 20} for day in days]
    own = passage(reader, "Orders peaked in May 2023.", data)
    assert 90 in having(own, -1).value and 90 not in having(own, 1).value


@pytest.mark.parametrize("label, added", [("Zone {}", False), ("about {} crates left", True)])
def test_the_numbers_of_labels_are_not_added(reader, label, added):
    data = [{"van": van, "note": label.format(n)} for van, n in [("A", 2), ("B", 7), ("C", 4)]]
    operands = passage(reader, "The notes come to 13.", data).candidates.operands
    assert (13 in operands.value) == added
