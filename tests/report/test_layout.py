"""How data of each shape is laid out, and what the terminal and CSV files say of a flag."""

import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pages import document, faulty, hills

from grounding import Document
from grounding.checking import verdict
from grounding.corpus.document import Origin
from grounding.corpus.pointers import leaves, resolve
from grounding.corpus.schema import Column, Schema, Table
from grounding.readings import Fact, Reading
from grounding.report.findings import shown
from grounding.report.layout import lay_out
from grounding.report.tabular import write_csv
from grounding.report.terminal import show

JSON = st.recursive(
    st.none() | st.integers(0, 99) | st.sampled_from(["a", "2019"]),
    lambda inner: (
        st.lists(inner, max_size=10)
        | st.dictionaries(st.sampled_from(["", "2", "a/b", "value", "data", "_id"]), inner)
    ),
    max_leaves=30,
)


def sections(data, schema=None):
    source = data if isinstance(data, Document) else document("", data)
    return [section for _, section in lay_out(source, schema).walk() if section.rows]


def rows(section):
    return [[text for _, text in row] for row in section.rows]


@given(st.dictionaries(st.just("root"), JSON))
def test_every_value_is_drawn_once_under_its_own_pointer(data):
    cells = [cell for s in sections(data) for row in s.rows for cell in row if cell[0] is not None]
    assert all(text == shown(resolve(data, pointer)) for pointer, text in cells)
    drawn = [
        leaf for pointer, _ in cells for leaf, _ in leaves(resolve(data, pointer), (), pointer)
    ]
    assert sorted(drawn) == sorted(pointer for pointer, _ in leaves(data))


def test_nested_objects_are_columns_under_a_shared_header():
    items = [{"sky": [{"word": "sun"}], "air": {"low": 1}}, {"air": {"low": 2, "high": 3}}]
    [table] = sections({"days": items})
    assert rows(table) == [
        ["sky", "air", "air"],
        ["word", "low", "high"],
        ["sun", "1", ""],
        ["", "2", "3"],
    ]


def test_like_objects_are_rows_and_unlike_ones_branches():
    data = {"sides": {"home": {"n": 1}, "away": {"n": 2}}, "place": {"a": {"x": 1}, "b": {"y": 2}}}
    assert [(s.title, rows(s)) for s in sections(data)] == [
        ("sides", [["", "n"], ["home", "1"], ["away", "2"]]),
        ("a", [["x", "1"]]),
        ("b", [["y", "2"]]),
    ]


def test_lists_of_names_and_values_stand_under_their_group():
    specs = [{"name": name, "value": 1} for name in "abcd"]
    heading, table, *_ = sections([{"group": group, "specs": specs} for group in ("Body", "Lens")])
    assert (heading.form, rows(heading)) == ("heading", [["group", "Body"]])
    assert (table.head, rows(table)[0]) == (0, ["a", "1"])


@pytest.mark.parametrize(
    ("grid", "head"),
    [
        ([["", "Years", ""], ["", "2019", "2018"], ["Sales", "$ 1,452", "(3)"]], 2),
        ([["Age", "men", "women"], ["Towns", "", ""], ["young", "5", "6"]], 1),
        ([["name", "town"], ["Ann", "Ayr"], ["Bo", "Oban"]], 1),
        ([["Sales", 2], ["Costs", 4]], 0),
    ],
)
def test_a_grid_s_headers_end_where_its_figures_begin(grid, head):
    assert [(s.form, s.head) for s in sections(grid)] == [("grid", head)]


def test_rows_stand_under_their_headers_even_in_a_tool_s_message():
    result = {"columns": ["town", "n", "n"], "rows": [["Ayr", 1, 2], ["Oban", 3, 4]]}
    chat = [{"role": "user", "content": "Count"}, {"role": "tool", "content": json.dumps(result)}]
    table = sections(chat)[-1]
    assert rows(table) == [["town", "n", "n "], ["Ayr", "1", "2"], ["Oban", "3", "4"]]
    assert table.rows[2][1] == ("/1/content/rows/1/1", "3")


def test_a_cube_is_a_table():
    dimension = {"town": {"category": {"index": ["Ayr", "Oban"]}}}
    [table] = sections({"id": ["town"], "size": [2], "dimension": dimension, "value": [5, 6]})
    assert rows(table)[-2:] == [["Ayr", "5"], ["Oban", "6"]]


def test_a_sheet_s_tables_keep_their_own_headers_and_lose_the_margin():
    one, other = [["Town", "Sales"], ["Ayr", "5"]], [["Staff", "Age"], ["Bo", "30"]]
    sheet = [[], *([None, *row] for row in one), [], [], *([None, *row] for row in other)]
    assert [(s.head, rows(s)) for s in sections({"Sheet": sheet})] == [(1, one), (1, other)]


@pytest.mark.parametrize(
    ("data", "series"),
    [
        ([{"n": n, "day": f"2024-03-{n + 10}"} for n in range(12)], 12),
        ({"time": [f"{n}:00" for n in range(12)], "n": list(range(12))}, 12),
        ({str(1950 + n): n for n in range(50)}, 50),
        (list(range(12)), 12),
        ([["Month", "n"], *([f"2024-0{n}", n] for n in range(1, 10)), ["Total", 45]], 9),
        ([{"name": f"car {n}", "n": n} for n in range(12)], 0),
        ([{"weight": 1900 + 7 * n % 12, "n": n} for n in range(12)], 0),
    ],
)
def test_only_rows_in_time_are_a_series(data, series):
    assert [s.series for s in sections(data)] == [series]


def test_a_run_s_names_come_first_and_data_stored_by_column_is_drawn_by_row():
    people = [{"last": "Lee", "n": 1, "full": "Al Lee"}, {"last": "Ng", "n": 2, "full": "Bo Ng"}]
    data = {
        "box": {name: {str(at): row[name] for at, row in enumerate(people)} for name in people[0]}
    }
    origins = {"t": [Origin("/box", {}, f"/{at}") for at in range(2)]}
    source = Document("d", [], [], {"t": people}, data=data, origins=origins)
    columns = Column("last", "string", True, "full"), Column("full", "string", True)
    [table] = sections(source, Schema((Table("t", columns, 2),)))
    assert rows(table)[:2] == [["full", "n", "last"], ["Al Lee", "1", "Lee"]]
    assert table.rows[2][1] == ("/box/n/1", "2")


def test_the_terminal_gives_reasons_and_needs_no_schema(capsys):
    text, fact = (
        document("It is 9 , the highest of 3", {"n": 12}),
        Fact("n", "0", 12, ("/n",), "No."),
    )
    readings = [
        Reading(0, 1, "string", fact, 1, 0, 0),
        Reading(2, 3, "number", fact, 0, 1, 0, "12"),
        Reading(5, 6, "word", fact, 0, 1, 0),
        Reading(7, 8, "number", None, 0, 0, 1),
    ]
    show([(text, verdict(text, readings, 0.5)), hills()])
    assert capsys.readouterr().out.splitlines()[1:5] == [
        "  It is 9[ERROR] , the highest[ERROR] of 3[unsupported]",
        "    9 → 12: No.",
        "    highest: No.",
        "  score 0.25: 1 of 4 supported",
    ]


def test_a_csv_file_gives_reasons(tmp_path):
    write_csv(tmp_path / "a.csv", [faulty()[1]])
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        found = [(row["reason"], row["query"], row["cells"]) for row in csv.DictReader(file)]
    assert found == [
        ("Goat Fell's height is 874.", "", "/hill/2/height"),
        ("", "", ""),
        ("Ben More is higher.", "rank(height)", "/hill/2/height; /hill/1/height; /hill/0/height"),
    ]
