"""Data is read as it is meant, however it is kept."""

import csv

import openpyxl
import pytest
from hypothesis import Phase, given, settings

import grounding
from tests.open.data import SHOPS, assert_twins, checked, flagged, rows
from tests.reading.test_shapes import DATA
from tests.values.cases import CASES


@pytest.mark.parametrize("case", CASES, ids=str)
def test_the_table_of_cases(case):
    subject = case.header.split("_")[0].replace("dur", "duration")
    record = checked(f"The {subject} is {case.words}.", {case.header: case.cell})
    supported = [claim["text"] for claim in record["supported"] if claim["text"] != subject]
    assert (bool(supported), bool(record["errors"])) == (case.agrees, not case.agrees)


def test_a_scale_that_the_glossary_gives_is_not_second_guessed():
    text, data = "There were 2.4m viewers.", {"viewers": 2400}
    assert flagged(text, data, glossary={"viewers": {"scale": 1}}) == ["2.4"]
    assert flagged(text, data, glossary={"viewers": {"scale": 1000}}) == []


LEDGER = rows("payee amount", ("Grocer", -42.5), ("Salary", 1800), ("Garage", -61.2))
MARGINS = rows("year margin", (2023, 0.31), (2024, 0.35))
TWINS = [
    ({"item": "kettle", "price": 4999}, "The kettle's price is ${}.", "49.99", "59.99"),
    ({"item": "kettle", "price": 4999}, "The kettle's price is ${}.", "4,999", "5,999"),
    ({"amount": 250, "currency": "EUR"}, "The amount is {}.", "€250", "$250"),
    (LEDGER, "You paid the Garage an amount of ${}.", "61.20", "16.20"),
    ({"symbol": "KLM", "change_pct": -2.4}, "KLM is down {}%.", "2.4", "4.2"),
    ({"symbol": "KLM", "change_pct": -2.4}, "KLM is {} 2.4%.", "down", "up"),
    (MARGINS, "The margin rose by {} percentage points from 2023 to 2024.", "4", "6"),
    ({"package": "moth", "downloads": 1985}, "It has {} downloads.", "1985", "1958"),
    ({"order": "A-1042", "price": 35}, "Order {} has a price of $35.", "A-1042", "A-1024"),
]


@pytest.mark.parametrize("case", TWINS, ids=lambda case: case[1].format(case[2]))
def test_twins(case):
    assert_twins(*case)


def name(number):
    syllables = "ba de fi go ku la me ni po ru sa te vi wo zu ha jo ki".split()
    return "".join(syllables[number // 18**place % 18] for place in range(3)).title() + "n"


@pytest.mark.parametrize("size", [401, 5000])
@pytest.mark.parametrize("order", [1, -1])
def test_a_row_is_found_among_any_number(size, order):
    pairs = ([("town", name(at)), ("population", 1000 + 7 * at)] for at in range(size))
    data = [dict(own[::order]) for own in pairs]
    said = {at: 1000 + 7 * at for at in (3, size // 2, size - 2)} | {size - 50: 777}
    text = " ".join(f"{name(at)} has a population of {own:,}." for at, own in said.items())
    [error] = grounding.check(text, data)["errors"]
    assert (error["text"], error["cells"]) == ("777", [f"/{size - 50}/population"])


def test_a_figure_whose_own_cell_is_empty_is_unsupported():
    record = checked("Brill has 12 staff.", [SHOPS[0], SHOPS[1] | {"staff": None}, SHOPS[2]])
    assert record["errors"] == []
    assert "12" in [claim["text"] for claim in record["unsupported"]]


def test_an_identifier_is_no_amount():
    data = [row | {"id": 70 + at} for at, row in enumerate(SHOPS)]
    record = checked("Ashby has 70 staff.", data)
    assert "70" not in [claim["text"] for claim in record["supported"]]


def save_csv(path, grid, encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(grid)


def save_xlsx(path, grid, typed=lambda cell: cell):
    book = openpyxl.Workbook()
    for row in grid:
        book.active.append(list(map(typed, row)))
    book.save(path)


@pytest.mark.parametrize(
    "file, save, options",
    [
        ("plain.csv", save_csv, {}),
        ("semicolons.csv", save_csv, {"delimiter": ";", "encoding": "utf-8-sig"}),
        ("quoted.csv", save_csv, {"quoting": csv.QUOTE_ALL, "encoding": "utf-16"}),
        ("numbers.xlsx", save_xlsx, {}),
        ("strings.xlsx", save_xlsx, {"typed": str}),
    ],
)
def test_a_file_gives_the_same_verdicts_however_it_is_saved(file, save, options, tmp_path):
    save(tmp_path / file, [list(SHOPS[0]), *(list(row.values()) for row in SHOPS)], **options)
    record = grounding.check("Ashby has 9 staff. Revenue at Crewe was 3,090.", tmp_path / file)
    [error] = record["errors"]
    assert (error["text"], error["expected"], error["replacement"]) == ("3,090", 3900, "3,900")
    assert grounding.query(error["query"], tmp_path / file) == 3900
    assert "9" in [claim["text"] for claim in record["supported"]]


@settings(max_examples=30, phases=[Phase.generate])  # to shrink a failure takes minutes
@given(DATA)
def test_any_data_gives_probabilities_and_pointers_that_resolve(data):
    text = "In 2019 the name was a, with no x. The only value rose from 3 kg to 7, over Leeds."
    record = checked(text, {"data": data}, threshold=0.01)
    assert all(0 <= one["probability"] <= 1 for one in record["supported"] + record["errors"])


def test_a_glossary_says_what_a_key_means():
    data, glossary = {"hb": 13.1, "wbc": 6.2}, {"hb": "haemoglobin", "wbc": "white cells"}
    assert flagged("Haemoglobin is 13.1.", data, glossary=glossary) == []
    assert flagged("Haemoglobin is 6.2.", data, glossary=glossary) == ["6.2"]


def test_a_unit_field_beside_a_number_in_words():
    data = {"unit": "kg", "crates": [{"load": "three", "size": 40}, {"load": "four", "size": 52}]}
    assert flagged("The first crate has a size of 40.", data) == []


FLIGHT = {"salida": "09:40", "plazas": 180}


def test_outside_english_only_digits_are_flagged():
    assert flagged("Sale por la tarde.", FLIGHT, language="es") == []
    assert flagged("El vuelo tiene 240 plazas.", FLIGHT, language="es") == ["240"]


def test_outside_english_a_figure_that_no_header_speaks_of_passes():
    assert flagged("Sale 95 minutos más tarde.", FLIGHT, language="es") == []


def test_a_name_is_found_among_any_number_of_fields():
    record = {f"gauge_{name(at).lower()}": at for at in range(600)} | {"yard": "Moss Wharf"}
    result = checked("The gauge readings come from Moss Wharf.", record)
    assert not result["errors"]
    assert ["/yard"] in [claim["cells"] for claim in result["supported"]]


def test_a_code_within_a_cell_is_that_cells_own():
    assert flagged("The valve is certified to A2DX.", {"certified": "1.2, A2DX"}) == []
