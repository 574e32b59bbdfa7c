"""Data as programs hold it gives the values, units and empty cells that a reader would see."""

import json
import random
import sqlite3
from datetime import date

import openpyxl
import pytest

from grounding.corpus.data import plain
from grounding.corpus.given import as_data
from grounding.corpus.pointers import resolve
from grounding.queries.factbase import FactBase
from grounding.values import Quantity, Time, reader

ROWS = [["Leeds", 30], ["York", 45]]
SHOPS = {"shop": ["Leeds", "York"], "sold": [30, 45]}


def facts(data):
    return FactBase(plain(data), reader("en"))


def entries(data):
    base = facts(data)
    return {
        ".".join(column.headers): [base.entries[at] for at in column.cells]
        for column in base.columns
        if column.cells and column.beside is None
    }


def cells(data):
    return {header: [entry.raw for entry in own] for header, own in entries(data).items()}


def values(data, header):
    return [entry.value for entry in entries(data)[header]]


def amounts(data, header):
    return [(value.value, value.unit) for value in values(data, header)]


@pytest.mark.parametrize(
    "data",
    [
        {"columns": ["shop", "sold"], "rows": ROWS},
        {"spalten": ["shop", "sold"], "zeilen": ROWS},
        {"fields": [{"name": "shop", "type": "text"}, {"name": "sold", "type": "int"}], "r": ROWS},
        {"columns": ["shop", "sold"], "index": [0, 1], "data": ROWS},
        {"columns": ["shop", "sold"], "column_types": ["text", "int"], "rows": ROWS},
        {"dimensionHeaders": [{"name": "shop"}], "metricHeaders": [{"name": "sold"}], "rows": ROWS},
        {"columns": ["shop", "sold"], "rows": [["shop", "sold"], *ROWS]},
        {
            "schema": {"fields": [{"name": "shop"}, {"name": "sold"}]},
            "rows": [{"f": [{"v": cell} for cell in row]} for row in ROWS],
        },
        {"results": [{"columns": ["shop", "sold"], "values": [row]} for row in ROWS]},
        {"shop": {"0": "Leeds", "1": "York"}, "sold": {"0": 30, "1": 45}},
        [
            {"role": "user", "content": "How are sales?"},
            {"role": "tool", "content": json.dumps({"columns": ["shop", "sold"], "rows": ROWS})},
        ],
    ],
)
def test_rows_keep_their_headers_and_their_first_row(data):
    found = entries(data)
    assert {name: [entry.raw for entry in found[name]] for name in SHOPS} == SHOPS
    assert [resolve(data, entry.pointer) for entry in found["sold"]] == [30, 45]
    assert not {"shop", "text", "int"} & facts(data).texts.keys() or "schema" in data


def test_a_result_of_one_row_has_its_headers():
    for rows in ([["Leeds", 30]], ["Leeds", 30]):
        assert cells({"columns": ["shop", "sold"], "rows": rows}) == {
            "shop": ["Leeds"],
            "sold": [30],
        }


def test_an_index_names_the_rows_and_headers_may_be_stacked():
    columns = [["sold", "May"], ["sold", "June"]]
    data = {"columns": columns, "index": ["Leeds", "York"], "data": [[1, 2], [3, 4]]}
    assert cells(data) == {"": ["Leeds", "York"], "sold.May": [1, 3], "sold.June": [2, 4]}


def test_rows_of_sqlite_are_named_and_tuples_are_all_data():
    database, query = (
        sqlite3.connect(":memory:"),
        "select 'Leeds' shop, 30 sold union select 'York', 45",
    )
    assert [entry.raw for entry in facts(database.execute(query).fetchall()).entries] == [
        *SHOPS["shop"],
        *SHOPS["sold"],
    ]
    database.row_factory = sqlite3.Row
    assert cells(database.execute(query).fetchall()) == SHOPS
    database.close()


def test_a_cube_has_a_row_for_each_combination():
    unit = {"pop": {"label": "thousand"}}
    cube = {
        "id": ["area", "year", "what"],
        "size": [2, 2, 1],
        "role": {"metric": ["what"]},
        "dimension": {
            "area": {"category": {"index": {"Y": 1, "L": 0}, "label": {"L": "Leeds", "Y": "York"}}},
            "year": {"category": {"index": ["2020", "2021"]}},
            "what": {"category": {"label": {"pop": "people"}, "unit": unit}},
        },
        "value": [790, 812, 201, 203],
    }
    assert cells(cube)["area"] == ["Leeds", "Leeds", "York", "York"]
    assert values(cube, "year") == [Time(2020), Time(2021)] * 2
    assert [value.value for value in values(cube, "people")] == [790e3, 812e3, 201e3, 203e3]


def test_a_units_object_gives_the_units_of_its_series():
    data = {"daily": {"high": [3, 4], "rain": [0, 7]}, "daily_units": {"high": "°C", "rain": "mm"}}
    assert amounts(data, "high") == [(3, "°C"), (4, "°C")]
    assert amounts(data, "rain") == [(0, "mm"), (7, "mm")]
    data = {"columns": ["high", "rain"], "units": ["°C", "mm"], "rows": [[3, 0]]}
    assert amounts(data, "rain") == [(0, "mm")]


def test_a_currency_is_that_of_amounts_alone():
    line = {"id": 7, "qty": 2, "tax_pct": 20, "amount": 1250, "fee_cents": 90, "wait_min": 30}
    in_rows = [line | {"currency": "eur"}, line | {"currency": "GBP"}]
    assert amounts(in_rows, "amount") == [(1250, "EUR"), (1250, "GBP")]
    for data in (in_rows, {"currency": "EUR", "order": {"lines": [line, line]}}):
        units = {header: amounts(data, header)[0] for header in line}
        assert units.pop("wait_min")[1] != "EUR"
        assert units == {
            "id": (7, None),
            "qty": (2, None),
            "tax_pct": (20, "%"),
            "amount": (1250, "EUR"),
            "fee_cents": (0.9, "EUR"),
        }


def test_a_unit_is_that_of_the_quantity_and_a_scale_spares_small_columns():
    lines = [{"qty": 2, "price": 9, "unit": "kg"}, {"qty": 3, "price": 4, "unit": "l"}]
    assert [unit for _, unit in amounts(lines, "qty") + amounts(lines, "price")] == [
        "kg",
        "l",
        None,
        None,
    ]
    data = {"unit": "USD thousands", "revenue": 482_300, "eps": 1.12}
    assert amounts(data, "revenue") + amounts(data, "eps") == [(482.3e6, "USD"), (1.12, None)]


def test_a_rows_label_gives_its_unit():
    grid = [["", "North", "South"], ["Sales (£m)", 12, 15], ["Staff", 40, 52]]
    assert amounts(grid, "North") == [(12e6, "GBP"), (40, None)]


@pytest.mark.parametrize(
    ("key", "numbers", "kind"),
    [
        ("downloads", [1985], Quantity),
        ("downloads", [1985, 2040, 1873], Quantity),
        ("downloads_last_year", [1985, 2040], Quantity),
        ("year", [1985, 2040, 1873], Time),
        ("season", [2019, 2020, 2021, 2019], Time),
    ],
)
def test_four_digits_are_a_year_only_on_evidence(key, numbers, kind):
    assert {type(value) for value in values([{key: number} for number in numbers], key)} == {kind}


def test_a_column_settles_its_day_order_and_its_decimal_mark():
    grid = [
        ["day", "load", "due"],
        ["02/06/2021", "1.234", "01/02/2020"],
        ["23/11/2020", "12,5", ""],
    ]
    assert values(grid, "day")[0] == Time(2021, 6, 2)
    assert values(grid, "due") == [Time(2020, 2, 1)]
    assert amounts(grid, "load") == [(1234, None), (12.5, None)]
    grid[2][:2] = "11/23/2020", "12.5"
    assert (values(grid, "day")[0], values(grid, "load")[0].value) == (Time(2021, 2, 6), 1.234)


def test_empty_cells_keep_their_column_and_row():
    base = facts({"fee": None, "rows": [{"n": "Ash", "cost": "N/A"}, {"n": "Elm", "cost": 4}]})
    found = {pointer: (base.columns[column], row) for column, row, pointer in base.blanks}
    assert found.keys() == {"/fee", "/rows/0/cost"}
    assert (found["/fee"][0].headers, len(found["/fee"][0].cells)) == (("fee",), 0)
    column, row = found["/rows/0/cost"]
    assert (column.headers, row) == (("cost",), base.row[base.texts["Ash"][0]])


def test_numbers_keyed_by_names_are_a_table_and_unlike_ones_a_record():
    assert cells({"sold": {"York": 7, "Leeds": 4}}) == {"": ["Leeds", "York"], "sold": [4, 7]}
    assert cells([{"York": 7}, {"Leeds": 4}, {"Hull": 5}])[""] == ["York", "Leeds", "Hull"]
    assert cells({"box": {"width_mm": 3, "depth_mm": 4, "mass_kg": 5}})["box.mass_kg"] == [5]


def test_keys_that_each_row_has_alone_make_no_columns():
    base = facts([{"shop": f"Shop {n}", f"item{n}": n} for n in range(200)])
    assert sum(len(table.rows) * len(table.columns) for table in base.tables) < 2000
    [cell] = [
        at
        for at, entry in enumerate(base.entries)
        if entry.pointer == "/7/item7" and entry.raw == 7
    ]
    assert "Shop 7" in {
        e.raw for e, row in zip(base.entries, base.row, strict=True) if row == base.row[cell]
    }


def test_series_in_rows_keep_their_labels_and_their_points():
    chart = {
        "labels": ["May", "June"],
        "sets": [{"shop": shop, "data": [n, n + 1]} for shop, n in ROWS],
    }
    assert cells(chart)["data.June"] == [31, 46]
    for points in (
        {"points": [["10:00", 3], ["11:00", 4]]},
        {"at": ["10:00", "11:00"], "n": [3, 4]},
    ):
        base = facts([{"shop": shop, **points} for shop, _ in ROWS])
        last = [
            entry.raw
            for entry, row in zip(base.entries, base.row, strict=True)
            if row == base.lines - 1
        ]
        assert sorted(last, key=str) == ["11:00", 4, "York"]


def test_the_results_of_two_tools_are_two_tables():
    result = json.dumps([{"shop": shop, "sold": sold} for shop, sold in ROWS])
    chat = [{"content": content} for content in ("Compare", result, result)]
    assert [len(table.rows) for table in facts(chat).tables] == [3, 2, 2]


def test_a_name_with_no_value_is_a_row_with_an_empty_cell():
    base = facts([["Shop", "Sold"], ["Leeds", 3], ["Hull", ""], ["York", 4], ["* as of May", ""]])
    assert [(row, pointer) for _, row, pointer in base.blanks] == [
        (base.row[base.texts["Hull"][0]], "/2/1")
    ]
    assert len(base.tables[0].rows) == 3


def test_a_foreign_key_brings_the_name_that_it_refers_to():
    data = {
        "owners": [{"id": 1, "name": "Ada"}, {"id": 2, "name": "Bo"}],
        "pets": [
            {"id": 1, "pet": "Rex", "owner_id": 2, "age": 1},
            {"id": 2, "pet": "Tib", "owner_id": 1, "age": 2},
        ],
    }
    base = facts(data)
    [column] = [column for column in base.columns if column.borrowed]
    assert column.headers == ("owner", "name")
    assert [base.entries[at].pointer for at in column.cells] == ["/owners/1/name", "/owners/0/name"]


def test_lines_above_a_header_are_facts_of_their_own():
    grid = [
        ["Budget", 480, "", ""],
        ["Firm", "Bid", "Weeks", "Staff"],
        ["Ash", 450, 9, 4],
        ["Elm", 510, 7, 6],
    ]
    assert (cells(grid)["Budget"], cells(grid)["Bid"]) == ([480], [450, 510])


def test_the_order_of_keys_changes_nothing():
    def shuffled(node, rng):
        if isinstance(node, dict):
            return {key: shuffled(node[key], rng) for key in rng.sample([*node], len(node))}
        return [shuffled(item, rng) for item in node] if isinstance(node, list) else node

    data = {
        "votes": {"a": 3, "b": 1},
        "sides": {"a": {"name": "Ash", "town": "Hull"}, "b": {"name": "Elm", "town": "York"}},
        "steps": {"Mon": 1, "Tue": 5, "Fri": 2},
        "result": {"columns": ["shop", "sold"], "rows": ROWS, "currency": "EUR"},
    }
    for seed in range(5):
        other = facts(shuffled(data, random.Random(seed)))
        assert (other.entries, other.columns) == (facts(data).entries, facts(data).columns)
    assert [e.raw for e in entries(data)["steps"]] == [1, 5, 2]


def test_a_sheet_gives_the_same_facts_however_it_is_saved(tmp_path):
    head, days = ["Shop", "Opened", 2019, 2020], [date(2021, 6, 2), date(2020, 11, 23)]
    book = openpyxl.Workbook()
    for row in (head, ["Leeds", days[0], 1985, 12.5], ["York", days[1], 2400, None]):
        book.active.append(row)
    book.save(tmp_path / "typed.xlsx")
    (tmp_path / "us.csv").write_text(
        'Shop,Opened,2019,2020\nLeeds,06/02/2021,"1,985",12.5\nYork,11/23/2020,"2,400",\n'
    )
    (tmp_path / "eu.csv").write_text(
        "Shop;Opened;2019;2020\nLeeds;02.06.2021;1.985;12,5\nYork;23.11.2020;2.400;N/A\n", "utf-16"
    )
    for path in tmp_path.iterdir():
        data = as_data(path, "en")
        assert values(data, "Opened") == [Time.of(day) for day in days]
        assert amounts(data, "2019") + amounts(data, "2020") == [
            (1985, None),
            (2400, None),
            (12.5, None),
        ]
        assert len(facts(data).blanks) == 1
