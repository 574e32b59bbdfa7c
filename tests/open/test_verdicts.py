"""A true text passes, and its false twin is flagged."""

import pytest

from tests.open.data import (
    CALLS,
    GRID,
    REGIONS,
    SHOP,
    SHOPS,
    assert_twins,
    checked,
    flagged,
    rows,
)

LAMP = {"model": "Arc 2", "weight": "270 g", "bluetooth": False, "dimmable": True}
ORDER = {"order": "A-1042", "status": "shipped", "total": 58.4}
FORECAST = {"city": "Ghent", "condition": "sunny", "precipitation_mm": 0, "high_c": 21}
FAILED = {"suite": "api", "tests": 48, "passed": 45, "failed": 3}
RESULTS = {
    "tests": rows(
        "name status",
        *((f"test_{name}", "passed") for name in ("login", "search", "export", "billing")),
        *((f"test_{name}", "failed") for name in ("upload", "resume", "retry")),
    )
}
TABLE = "| Shop | Revenue | Staff |\n|---|---|---|\n| Ashby | 5,200 | 9 |\n| Brill | 8,100 | {} |\n"

FIGURES = [
    (SHOP, "On Tuesday, there were {} visitors.", "187", "240"),
    (SHOP, "The lowest number of visitors was {}.", "187", "212"),
    (SHOP, "Takings peaked at £{}.", "3,340", "2,120"),
    (SHOP, "Total takings were about £{}.", "11,500", "14,500"),
    (SHOP, "Visitors averaged {} a day.", "274", "231"),
    (LAMP, "The lamp weighs {} kg.", "0.27", "0.72"),
    (CALLS, "Norwich had {} complaints.", "three", "two"),
    (SHOPS, "Ashby ranks {} in revenue.", "second", "third"),
    (GRID, "Retail sales in Spain were ${} in 2019.", "150,000", "170,000"),
    (REGIONS, "Total revenue in Q2 was ${}, up 9.6% from $448,000.", "491,000", "419,000"),
    (REGIONS, "Total revenue in Q2 was $491,000, up {}% from $448,000.", "9.6", "12.6"),
]
WORDS = [
    (SHOP, "Visitors peaked on {}.", "Saturday", "Friday"),
    (SHOP, "The top genre on Thursday was {}.", "poetry", "travel"),
    (CALLS, "{} took a booking in minute 26.", "Mina Roth", "Sam Okoro"),
    (SHOPS, "{} has the highest revenue.", "Brill", "Ashby"),
    (SHOPS, "Ashby has {} staff than Brill.", "more", "fewer"),
    (REGIONS, "Revenue in the South {} from $98,000 in Q1 to $91,000 in Q2.", "fell", "rose"),
    (ORDER, "Your order has been {}.", "shipped", "cancelled"),
    (ORDER, "Your order has been {}.", "shipped", "delivered"),
    (FORECAST, "Expect {} in Ghent today.", "sunshine", "snow"),
    (FORECAST, "Ghent will see {} today, with a high of 21°C.", "sunshine", "snow"),
    (FORECAST, "Ghent will be {}, with a high of 21°C.", "bright", "rainy"),
    (LAMP, "The lamp {}.", "does not support Bluetooth", "supports Bluetooth"),
]
LAYOUTS = [
    (SHOPS, "## Ashby\n\nRevenue was 5,200.\n\n## Brill\n\nRevenue was {}.", "8,100", "3,900"),
    (SHOPS, "- Ashby\n  - Staff: 9\n- Crewe\n  - Staff: {}\n", "6", "4"),
    (SHOPS, TABLE, "4", "6"),
    (SHOPS, "Brill had revenue of 8,100. It employs {} staff.", "4", "7"),
    (SHOPS, "Brill had revenue of 8,100. It employs {} staff.", "4", "6"),
    (SHOPS, "Ashby and Crewe had revenue of 5,200 and {}, respectively.", "3,900", "8,100"),
]


@pytest.mark.parametrize("case", FIGURES + WORDS + LAYOUTS, ids=lambda case: case[1][:60])
def test_twins(case):
    assert_twins(*case)


GREW = [row | {"q2_revenue": row["q1_revenue"] + 9000} for row in REGIONS]
PASSED = {"tests": [row | {"status": "passed"} for row in RESULTS["tests"]]}


@pytest.mark.parametrize(
    "text, true, false",
    [
        ("All four regions grew from Q1 to Q2.", GREW, REGIONS),
        ("All tests passed.", FAILED | {"passed": 48, "failed": 0}, FAILED),
        ("All tests passed.", PASSED, RESULTS),
    ],
    ids=["regions", "counts", "rows"],
)
def test_one_exception_makes_all_false(text, true, false):
    assert flagged(text, true) == []
    assert flagged(text, false)


def test_a_direction_with_no_times_is_flagged_where_it_is_false():
    assert flagged("All four regions grew.", REGIONS) == ["All four"]


def test_a_direction_with_no_times_passes_where_it_is_true():
    assert flagged("All four regions grew.", GREW) == []


def test_a_true_total_and_its_growth_are_supported():
    record = checked("Total revenue in Q2 was $491,000, up 9.6% from $448,000.", REGIONS)
    values = [claim["value"] for claim in record["supported"] if claim["type"] == "number"]
    assert values == pytest.approx([491_000, 43 / 448, 448_000]) and record["errors"] == []


@pytest.mark.parametrize(
    "text, data, figure",
    [
        ("The owner has written 17 novels.", SHOP, "17"),
        ("Ashby has 77 gnomes.", SHOPS, "77"),
    ],
)
def test_a_figure_that_no_header_speaks_of_is_unsupported(text, data, figure):
    record = checked(text, data)
    assert record["errors"] == []
    assert figure in [claim["text"] for claim in record["unsupported"]]


INN = {"name": "Moss Barn", "pool": False, "gym": False, "wifi": True}


@pytest.mark.parametrize(
    "text", ["Moss Barn lacks a pool and a sauna.", "Moss Barn has no pool, gym or sauna."]
)
def test_the_last_of_a_denied_list_is_denied_too(text):
    assert flagged(text, INN | {"sauna": False}) == []
    assert any("sauna" in words for words in flagged(text, INN | {"sauna": True}))


def test_rows_that_share_a_day_are_not_so_many_days():
    states = ["idle", "busy", "busy"]
    log = [
        {"time": f"2025-03-{3 + at // 4:02} {6 * (at % 4):02}:00", "state": states[at % 3]}
        | {"load": 11 + at * 37 % 80}
        for at in range(20)
    ]
    assert flagged("Over the last five days, the server was often busy.", {"log": log}) == []
    assert_twins({"log": log}, "The log covers {} days.", "5", "20")


def test_a_name_is_not_contradicted_by_its_own_initial():
    calls = [row | {"agent": row["agent"].replace("Mina", "M.")} for row in CALLS["calls"]]
    data = {"supervisor": "Mina Roth", "calls": calls}
    assert_twins(data, "{} took a booking in minute 26.", "Mina Roth", "Sam Okoro")


def test_a_result_that_the_data_holds_is_shown_by_its_cell():
    grid = [["Loans by branch"], ["branch", "2022", "2023", "% change from 2022 to 2023"]]
    grid += [["Ashby", "1,200", "1,404", "17"], ["Brill", "900", "846", "-6"]]
    grid += [["Crewe", "2,000", "2,180", "9"]]
    record = checked("Loans in Crewe rose by 9% from 2022 to 2023.", grid)
    assert [c["cells"] for c in record["supported"] if c["text"].startswith("9")] == [["/4/3"]]


CAMPSITE = {"name": "Fern Hollow", "pitches": 40, "facilities": "Showers, Laundry, Shop"}
GAME = {"title": "Lantern Bay", "year": 2022, "designer": "Tomas Ek", "artist": "Yuna Bell"}


def test_a_listed_thing_may_not_be_denied():
    text = "Fern Hollow has 40 pitches, but it has no playground or {}."
    assert_twins(CAMPSITE, text, "cafe", "laundry")


def test_a_name_is_wrong_in_another_role():
    assert_twins(GAME, "Lantern Bay was designed by {} in 2022.", "Tomas Ek", "Yuna Bell")


def test_the_same_digits_in_another_unit_are_wrong():
    data = rows("site energy_kwh", ("Quay", 25946), ("Mill", 18310), ("Park", 9127))
    assert_twins(data, "Quay supplied {}.", "25,946 kWh", "25,946 MWh")


def test_a_figure_that_is_cut_off_is_no_error():
    data = rows("year depth", (2019, 71.2044), (2020, 74.5121), (2021, 76.9382))
    assert_twins(data, "In 2021, the depth was {}.", "76.93", "76.73")
