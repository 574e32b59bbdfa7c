"""Queries give what plain Python gives, on generated tables and on cells as people write them."""

import json
import statistics
from datetime import date, timedelta

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from experiments.open_model.written import reports
from grounding import GroundingError, query
from grounding.queries import execution
from grounding.queries.execution import execute

AMOUNT = st.integers(-3000, 3000).filter(bool)
ROW = st.fixed_dictionaries(
    {
        "team": st.sampled_from(["Data", "Web", "Ops"]),
        "old": AMOUNT,
        "new": st.integers(-3, 3) | AMOUNT,
        "day": st.dates(date(2020, 1, 1), date(2021, 1, 1)),
    },
    optional={"bonus": st.none() | AMOUNT},
)
SPELLINGS = [
    lambda n: n,
    lambda n: f"{n:,}",
    lambda n: f"£{n:,}" if n >= 0 else f"(£{-n:,})",
    lambda n: f"{n}%",
    lambda n: f"{n / 1000} thousand",
]


def in_python(rows):
    """Each query with its value, worked out without the package."""
    old, new, first = [r["old"] for r in rows], [r["new"] for r in rows], rows[0]
    bonuses = [r["bonus"] for r in rows if r.get("bonus") is not None]
    data = [r for r in rows if r["team"] == "Data"]
    yield from {
        "sum(rows.new)": sum(new),
        "mean(rows.new)": sum(new) / len(new),
        "median(rows.new)": statistics.median(new),
        "max(rows.new) - min(rows.old)": max(new) - min(old),
        "count(rows)": len(rows),
        "distinct(rows.team)": len({r["team"] for r in rows}),
        'sum(rows[rows.team == "Data"].new)': sum(r["new"] for r in data),
        'count((rows.team != "Data") & (rows.new >= 1))': sum(
            r["team"] != "Data" and r["new"] >= 1 for r in rows
        ),
        "count((rows.old < 0) | (rows.new <= 1))": sum(r["old"] < 0 or r["new"] <= 1 for r in rows),
        "count(rows.new > 1)": sum(n > 1 for n in new),
        "count(rows.new == 2)": new.count(2),
        "growth(rows.new, rows.old)": [(r["new"] - r["old"]) / abs(r["old"]) for r in rows],
        "abs(-rows.new * 2 / rows.old + 1)": [abs(1 - r["new"] * 2 / r["old"]) for r in rows],
        "all(rows.new > rows.old)": all(r["new"] > r["old"] for r in rows),
        "any(rows.new > rows.old)": any(r["new"] > r["old"] for r in rows),
        "no(rows.new > rows.old)": not any(r["new"] > r["old"] for r in rows),
        "rank(rows[0].new, rows.new)": sorted(new, reverse=True).index(first["new"]) + 1,
        "rank_up(rows[0].new, rows.new)": sorted(new).index(first["new"]) + 1,
        "highest(rows[0].new, rows.new)": first["new"] == max(new),
        "lowest(rows[0].day, rows.day)": first["day"] == min(r["day"] for r in rows),
        "rising(rows.new)": new == sorted(new),
        "falling(rows.new)": new == sorted(new, reverse=True),
        "days(rows[-1].day, rows[0].day)": (rows[-1]["day"] - first["day"]) / timedelta(1),
        "hours(max(rows.day), rows[0].day)": 24 * (max(r["day"] for r in rows) - first["day"]).days,
        'count(within(rows.day, "Tuesday"))': sum(r["day"].weekday() == 1 for r in rows),
        'count(within(rows.day, "Q3 2020"))': sum(7 <= r["day"].month <= 9 for r in rows),
        "sum(rows[1:3].old) + sum([rows[0].old, 5])": sum(old[:3]) + 5,
    }.items()
    if bonuses:
        yield "mean(rows.bonus)", sum(bonuses) / len(bonuses)
        yield "count(rows.bonus)", len(bonuses)
        yield "last(rows.bonus)", bonuses[-1]
        yield (
            "sum(rows[rows.bonus > 0].old)",
            sum(r["old"] for r in rows if (r.get("bonus") or 0) > 0),
        )


@settings(max_examples=60)
@given(
    st.lists(ROW, min_size=1, max_size=6),
    st.sampled_from(SPELLINGS),
    st.sampled_from(["%Y-%m-%d", "%d %B %Y", "%b %d, %Y"]),
)
def test_generated_tables(rows, spelt, dated):
    written = [
        row
        | {"old": spelt(row["old"]), "new": spelt(row["new"]), "day": row["day"].strftime(dated)}
        for row in rows
    ]
    for asked, expected in in_python(rows):
        assert query(asked, {"rows": written}) == pytest.approx(expected), asked


DATA = {
    "d": 1,
    "sum": 2,
    "from": 3,
    "a key": {"each": 4},
    "grid": [["", "q1", "q2"], ["x", 1, 2], ["y", 3, 4], ["x", 5, "N/A"]],
    "days": {"mon": {"steps": 10}, "tue": {"steps": 30}},
    "message": json.dumps({"hits": [{"n": 7}, {"n": 8}]}),
    "times": ["2025-03-04T12:00", "2025-03-04T23:00", "2025-03-05T02:00", "2025-03-05T23:00"],
    "open": ["yes", "no", None],
}


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ('[d.d, sum, d["from"], d["a key"]["each"], sum([sum, 1])]', [1, 2, 3, 4, 3]),
        ("[grid[2, 1], grid[1:3, 2], grid[1, 1:]]", [3, 2, 4, 1, 2]),
        ('grid[1:, 1][grid[1:, 0] == "x"]', [1, 5]),
        ("mean(grid[1:, 2])", 3),
        ("sum(grid[3:, 2])", None),
        ("grid[1, 1] / 0", None),
        ("days.each.steps", [10, 30]),
        ('days[["tue"]].steps', [30]),
        ("days.each.steps[1]", 30),
        ("sum(message.hits.n)", 15),
        ('within(times, "Tuesday night")', [False, True, True, False]),
        ('within(1741089600, "4 March 2025")', True),
        ("[any(open), all(open), first(open)]", [True, False, "yes"]),
        ('convert(20, "°C", "°F")', pytest.approx(68)),
        ('convert("3 miles", "miles", "km")', pytest.approx(4.828032)),
        ('"$2.4 million" - "(1,234)" + "12%"', 2_401_246),
        ('[num("3-1", 1), num("from -4 to 1,200.5", 0), num("to 1,200.5", 0)]', [1, -4, 1200.5]),
        ('"24 rooms" * 2', 48),
        ('[sum(["3 km", "500 m"]), max(["900 m", "1 km"]), "900 m" < "1 km"]', [3.5, 1000, True]),
        ('has("Rain, then Snow", "snow") and 1 < 2', True),
        ('minutes("14:05", "9:35")', 270),
        ('seconds("2025-03-04T12:00:30+01:00", "2025-03-04T11:00:00Z")', 30),
        ('["4 March 2025" == "2025-03-04", "1.10" == "1.1"]', [True, False]),
    ],
)
def test_by_hand(asked, expected):
    assert query(asked, DATA) == expected


def test_any_data_and_language(tmp_path):
    frame = pd.DataFrame({"preis": ["1.200,50 €", "3,5 €"]})
    frame.to_json(tmp_path / "a.json", orient="records")
    for data in frame, tmp_path / "a.json":
        assert query("sum(d.preis)", data, language="de") == 1204


def test_cells_are_read_as_their_neighbours_show():
    rows = [{"day": "02/06/2021", "paid": "1.200"}, {"day": "23/06/2021", "paid": "1.000,50"}]
    assert query("[days(d[1].day, d[0].day), sum(d.paid)]", rows) == [21, 2200.5]


def test_a_result_shows_its_work():
    rows = [{"team": "a", "cost": 1}, {"cost": 2}, {"team": "a", "cost": 4}]
    result = execute('sum(rows[rows.team == "a"].cost)', {"rows": rows})
    assert (result.values, result.many, result.op, result.cells) == ([5], False, "sum", None)
    [chosen] = result.args
    assert (chosen.cells, chosen.many, chosen.op) == (["/rows/0/cost", "/rows/2/cost"], True, None)
    [condition] = chosen.where
    assert [arg.cells for arg in condition.args] == [["/rows/0/team", "/rows/2/team"], None]


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ("days.wed", "/days has no key 'wed'; it has mon, tue"),
        ('days[["mon", "wed"]]', "no key 'wed'"),
        ("grid[9]", "no position 9"),
        ("d.from", r'd\["a key"\]'),
        ("total(grid)", "no function total"),
        ("sum(d.d, d.d)", "takes 1"),
        ("sum(grid[1:, 0])", "'x' is no number"),
        ("sum(grid)", "no single value"),
        ("times[:] > open[:]", "do not pair up"),
        ("1 < sum < 3", "brackets"),
        ('convert(1, "kg", "km")', "does not convert"),
        ('within(times, "soup")', "no date or time"),
        ('__import__("os").getcwd()', "not in the language"),
        ("2 ** 8", "not in the language"),
        ("grid[::0]", "whole numbers"),
        ("(1 + 2).real", "only cells"),
        pytest.param("1" + "+1" * 5000, "nested|cannot be read", id="deep"),
        pytest.param(" " * 20_000 + "1", "pass the limit", id="long"),
    ],
)
def test_mistakes(asked, message):
    with pytest.raises(GroundingError, match=message):
        query(asked, DATA)


def test_work_is_limited(monkeypatch):
    monkeypatch.setattr(execution, "WORK", 1000)
    rows = [[0] * 100]
    assert query("count(d[[0, 0], :])", rows) == 200
    with pytest.raises(GroundingError, match="steps pass the limit"):
        query(f"count(d[{[0] * 20}, :])", rows)


def test_the_written_reports_are_true():
    claims = [claim for report in reports() for claim in report.claims if claim.result]
    conditions = [c.result.values for c in claims if c.result.op in ("gt", "lt", "all", "highest")]
    assert len(conditions) > 1000 and all(values == [True] for values in conditions)
