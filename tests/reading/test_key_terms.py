"""What a key, a header or a stated unit says of its cells, and what it does not."""

import pytest

from grounding.queries.factbase import FactBase
from grounding.queries.naming import measure_for, row_name
from grounding.values import Time, agree, reader
from grounding.values.phrases import Text

EN = reader()


def held(data, pointer):
    return [entry.value for entry in FactBase(data, EN).entries if entry.pointer == pointer]


def bears_out(data, pointer, words):
    return any(agree(EN.find(words)[0].value, value) for value in held(data, pointer))


@pytest.mark.parametrize(
    ("header", "unit", "scale"),
    [
        ("(EUR/t)", "EUR", 1),
        ("price_usd_t", "USD", 1),
        ("GDP ($T)", "$", 1e12),
        ("(mg/g)", "mg", 1),
        ("(km/h)", "km/h", 1),
        ("fuel (l/100km)", "l/100km", 1),
        ("sleep_under_6h", None, 1),
        ("change24h", None, 1),
        ("orders_last_30_days", None, 1),
        ("6-12m", None, 1),
        ("fps_4k", None, 1),
        ("VAT 20%", None, 1),
        ("best_100m_s", "s", 1),
        ("lap_1_s", "s", 1),
        ("p95ms", "ms", 1),
        ("co2_kg", "kg", 1),
        ("Troops 000s", None, 1e3),
        ("budget_m", None, 1e6),
        ("temp_k", "K", 1),
        ("meanSec", "s", 1),
    ],
)
def test_terms(header, unit, scale):
    assert EN.header(header) == (unit, scale)


@pytest.mark.parametrize(
    ("key", "cell", "right", "wrong"),
    [
        ("netIncomeM", 2650, "€2.65bn", "€2.65m"),
        ("sizeMm", 600, "€600 million", "€600"),
        ("payback_m", 13, "13 months", "13 years"),
        ("track_m", 400, "0.4 km", "400 km"),
        ("px", 88, "$88", "88 kg"),
        ("on_time_pct", 0.98, "98%", "9.8%"),
        ("On time (%)", 0.98, "0.98%", "98%"),
        ("wind", "1-20 km/h", "20 km/h", "25 km/h"),
        ("water", "14-21 C in season", "21 °C", "25 °C"),
    ],
)
def test_a_cell_under_its_key(key, cell, right, wrong):
    assert bears_out({key: cell}, f"/{key}", right)
    assert not bears_out({key: cell}, f"/{key}", wrong)


def test_each_end_of_a_range_is_a_piece():
    values = held({"wind": "1-20 km/h"}, "/wind")
    assert [(v.number, v.high) for v in values] == [(1, 20), (1, None), (20, None)]


def test_a_stated_unit_keeps_to_its_amounts():
    rows = [
        {"h": 6, "used": 480, "leak": 0, "built": 1998, "lost": 0.2},
        {"h": 7, "used": 132, "leak": 1, "built": 2011, "lost": 0.4},
    ]
    data = {"unit": "litres", "rows": rows}
    assert [key for key in rows[0] if held(data, f"/rows/0/{key}")[0].unit] == ["used"]
    prices = [{"item": "Rebar", "unit": "t", "oct": 805}, {"item": "Sand", "unit": "t", "oct": 40}]
    assert bears_out({"prices": prices}, "/prices/0/oct", "£805 a tonne")


@pytest.mark.parametrize(
    ("later", "earlier", "year"),
    [
        ("Q1 24", "Q4 23", 2024),
        ("1Q24", "4Q23", 2024),
        ("H1 FY25", "H2 FY24", 2025),
        ("rev_fy25", "rev_fy24", 2025),
        ("Jan-24", "Dec-23", 2024),
        ("y2024", "y2023", 2024),
        ("sales_2024", "sales_2023", 2024),
        ("24/25", "23/24", 2024),
    ],
)
def test_columns_sort_in_time(later, earlier, year):
    facts = FactBase([{"n": n, later: 5, earlier: 7} for n in ("Ash", "Elm")], EN)
    lines = {column.headers: at for at, column in enumerate(facts.columns)}
    assert facts.columns[lines[later,]].time.year == year
    assert facts.order[lines[later,]] > facts.order[lines[earlier,]]


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("It is due on the 7th.", Time(day=7)),
        ("The wedding on the 14th is large", Time(day=14)),
        ("Come on Wednesday the 15th, early", Time(day=15, weekday=2)),
        ("Shut from the 3rd to the 5th.", Time(day=3, until=Time(day=5))),
    ],
)
def test_days_of_a_month(text, time):
    assert [found.value for found in EN.find(text)] == [time]


def test_an_ordinal_may_be_a_day():
    floor, place = (found.value for found in EN.find("on the 7th floor, in 7th place"))
    assert (floor.number, floor.time, place.time) == (7, Time(day=7), None)


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("a 26-second gain", [(26, "s")]),
        ("19 characters a second, or 40 rows per second", [(19, None), (40, None)]),
        ("12 second-half points and a second goal", [(12, None), (2, None), (2, None)]),
        ("At one point they led by one point", [(1, None)]),
    ],
)
def test_words_that_count_nothing(text, figures):
    assert [(found.value.number, found.value.unit) for found in EN.find(text)] == figures


@pytest.mark.parametrize("word", ["Name", "Barn Owl", "over", "May", "USD", "FY", "Q", "top", "x"])
@pytest.mark.parametrize("rest", [" 7", " 2024", " 10400", "-012", "_8", "25", "2019", " 07"])
def test_a_numbered_name_is_read_as_any_text_is(word, rest):
    assert EN.find(word + rest) == EN.finder.find(Text(word + rest))


def test_headers_below_a_note_and_headers_that_are_bands():
    grid = [
        ["Spending", "", "", "", ""],
        ["Guideline", 2.0, "", "", ""],
        ["", "Share", "", "Budget", "Troops"],
        ["Member", "2021", "2026", "$bn", "000s"],
        ["Ash", 1.5, 1.9, 76, 180],
        ["Elm", 2.2, 4.4, 33, 210],
        ["Oak", 2.3, 2.4, 72, 140],
    ]
    assert [held(grid, f"/4/{at}")[0].value for at in (3, 4)] == [76e9, 180e3]
    aged = [["Customer", "0-30", "31-60", "60+"], ["Ash", 240, 0, 0], ["Elm", 80, 15, 32]]
    assert FactBase(aged, EN).columns[-1].headers == ("60+",)


@pytest.mark.parametrize(
    ("data", "name"),
    [
        ({"Kite 9": {"ok": True, "co2": 4}, "Wren": {"ok": False, "co2": 5}}, "co2 for Wren"),
        ({"fill_pct": "65%", "n": 1}, "fill"),
        ({"fill_pct": 65, "n": 1}, "fill pct"),
        ({"wait": {"max_wait": 3}, "run": {"max_wait": "long", "n": 2}}, "max wait"),
        (
            [["Pool", ""], ["Heated", "Yes"], ["Type", "Lido"], ["Lanes", 6], ["Roof", "Glass"]],
            "Heated",
        ),
        (
            [{"url": f"/sku/e0a{n}", "day": f"May {n}", "qty": 4} for n in (1, 2)],
            "qty for May 2",
        ),
    ],
)
def test_a_row_is_named_as_a_reader_would(data, name):
    facts = FactBase(data, EN)
    places = zip(facts.row, facts.column, strict=True)
    assert name in [measure_for(facts, at, row_name(facts, row, at)) for row, at in places]
