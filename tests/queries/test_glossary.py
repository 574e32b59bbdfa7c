"""A glossary says what keys and codes mean."""

import pytest

import grounding
from grounding import GroundingError
from grounding.corpus.glossary import load_glossary
from grounding.corpus.ignoring import correcting
from grounding.queries.factbase import FactBase
from grounding.values import reader

GLOSSARY = {
    "hb": "haemoglobin",
    "amt": {"meaning": "amount paid", "unit": "USD", "scale": 0.01},
    "wt_kg": "weight",
    "h": "height in cm",
    "S2": "shipped",
    "st": {"meaning": "stage", "codes": {2: "packed"}},
}
ROW = {"HB": 2, "amt": 1999, "wt_kg": 3, "h": 170, "status": "S2", "st": 2}


@pytest.mark.parametrize("data", [ROW, [ROW, ROW], [list(ROW), list(ROW.values())]])
def test_cells_get_their_words_units_and_meanings(data):
    facts = FactBase(data, reader("en"), (), load_glossary(GLOSSARY))
    cells = {c.headers[-1]: facts.entries[c.cells[0]] for c in facts.columns if c.cells}
    amounts = {
        name: (cells[name].value.value, cells[name].value.unit)
        for name in ("haemoglobin", "amount paid", "weight", "height in cm")
    }
    assert list(amounts.values()) == [(2, None), (19.99, "USD"), (3, "kg"), (170, "cm")]
    assert [cells[name][2:] for name in ("status", "stage")] == [("S2", "shipped"), (2, "packed")]


def test_a_rows_label_gives_its_terms():
    grid = [["item", "May", "June"], ["amt", 250, 300], ["visits", 4, 5]]
    facts = FactBase(grid, reader("en"), (), load_glossary(GLOSSARY))
    values = {entry.pointer: entry.value for entry in facts.entries}
    assert (values["/1/0"], values["/1/2"].value, values["/2/2"].value) == ("amount paid", 3, 5)


def test_a_schema_corrects_the_columns_of_its_table_alone():
    line = {
        "text": "",
        "shops": [{"sales": 2.5, "zip": 1040, "sold": 45731, "run_m": 4, "due": "01/02/2024"}],
        "staff": [{"sales": 7}],
    }
    own = {"sales": {"unit": "EUR", "scale": "million"}, "zip": "string", "sold": "date"}
    schema = {"shops": own | {"run_m": {"unit": None}, "due": {"day_first": True}}}
    [document] = correcting(grounding.read_corpus([line]), schema)
    facts = FactBase(document.data, reader("en"), (), document.glossary)
    read = {entry.pointer: entry.value for entry in reversed(facts.entries)}
    assert (read["/shops/0/sales"].value, read["/shops/0/sales"].unit) == (2.5e6, "EUR")
    assert (read["/shops/0/zip"], read["/shops/0/run_m"].unit) == ("1040", None)
    assert [str(read[f"/shops/0/{k}"].date) for k in ("sold", "due")] == [
        "2025-03-15",
        "2024-02-01",
    ]
    assert (read["/staff/0/sales"].value, read["/staff/0/sales"].unit) == (7, None)


def test_check_reads_by_the_glossary(tmp_path):
    (tmp_path / "g.yaml").write_text("x1: {meaning: parcel weight, unit: g}")
    for text, fate in ("1.2 kg", "supported"), ("1.9 kg", "errors"):
        text = f"The parcel weight is {text}."
        found = grounding.check(text, {"x1": 1200, "x2": 3}, glossary=tmp_path / "g.yaml")
        assert ["/x1"] in [claim["cells"] for claim in found[fate]]


def test_codes_stay_as_they_are_typed(tmp_path):
    (tmp_path / "g.yaml").write_text("NO: Norway\nzone: {codes: {010: north}}")
    glossary = load_glossary(tmp_path / "g.yaml")
    assert glossary.decoded("NO") == "Norway" and glossary.decoded("no") is None
    assert glossary.decoded("010", [glossary.term("zone")]) == "north"
    assert {glossary} == {load_glossary({"zone": {"codes": {"010": "north"}}, "NO": "Norway"})}


@pytest.mark.parametrize(
    ("glossary", "message"),
    [
        (["hb"], "must map"),
        ("absent.yaml", "absent.yaml cannot be read"),
        ({"hb": 3}, "hb: a meaning must be"),
        ({"hb": {"units": "g"}}, "no field 'units'"),
        ({"hb": {"unit": "blobs"}}, "no unit 'blobs'"),
        ({"hb": {"scale": 0}}, "above 0"),
        ({"hb": {"codes": [1]}}, "codes must map"),
    ],
)
def test_mistakes(glossary, message):
    with pytest.raises(GroundingError, match=message):
        load_glossary(glossary)
