"""With no run, a spreadsheet's day numbers are dates, and amounts of their size are not."""

import openpyxl
import pytest

from grounding import check

DATES, DAYS = ["2024-03-01", "2024-04-01", "2024-05-01"], [45352, 45383, 45413]
TEXT = (
    "North opened on 1 March 2024 with sales of 45,400. South's date is 9 April 2024. "
    "East opened last, in May 2024, 61 days after North."
)


def saved(path, rows):
    if path.suffix == ".csv":
        path.write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
    else:
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    return path


def shops(header, cells):
    body = zip(["North", "South", "East"], cells, [45400, 41000, 39000], strict=True)
    return [("shop", header, "sales"), *body]


def verdicts(text, path, rows):
    result = check(text, saved(path, rows))
    return {
        kind: [(claim["text"], claim.get("replacement")) for claim in result[kind]]
        for kind in ("supported", "errors", "unsupported")
    }


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
@pytest.mark.parametrize(
    ("header", "cells"),
    [
        *((h, DAYS) for h in ("date", "openDate", "Date of opening", "Date (UTC)", "Startdatum")),
        ("Month", DAYS),
        ("date", [int(date.replace("-", "")) for date in DATES]),
        ("date", [f"{day}.00" for day in DAYS]),
        ("opened", [DAYS[0], *DATES[1:]]),
    ],
)
def test_day_numbers_give_the_verdicts_of_dates(header, cells, name, tmp_path):
    found = verdicts(TEXT, tmp_path / name, shops(header, cells))
    assert found == verdicts(TEXT, tmp_path / name, shops(header, DATES))
    assert ("1 March 2024", None) in found["supported"]


@pytest.mark.parametrize(
    "turned", [lambda rows: zip(*rows, strict=True), lambda rows: [(b, a, c) for a, b, c in rows]]
)
def test_day_numbers_in_a_row_or_the_first_column(turned, tmp_path):
    days, dates = (
        verdicts(TEXT, tmp_path / "a.csv", turned(shops("date", cells))) for cells in (DAYS, DATES)
    )
    assert days == dates


@pytest.mark.parametrize(
    "header",
    [
        "salary",
        "Sales to date",
        "year_to_date",
        "Balance on due date",
        "date_count",
        "Due",
        "Mandate",
    ],
)
def test_amounts_stay_amounts(header, tmp_path):
    text = f"North's {header} is 45,352. North opened on 1 March 2024."
    found = verdicts(text, tmp_path / "a.csv", shops(header, [45352, 45100, 45990]))
    assert ("45,352", None) in found["supported"]
    assert ("1 March 2024", None) not in found["supported"]


def test_a_label_dates_a_property_but_not_a_named_row(tmp_path):
    rows = [("item", "value"), ("Start date", 45352), ("Budget", 45400), ("Staff", 12)]
    found = verdicts(
        "The start date is 1 March 2024. The budget is 45,400.", tmp_path / "a.csv", rows
    )
    assert {("1 March 2024", None), ("45,400", None)} <= set(found["supported"])
    rows = [("film", "tickets"), ("Blind Date", 45352), ("Heat", 61000)]
    found = verdicts("Blind Date sold 45,352 tickets.", tmp_path / "a.csv", rows)
    assert ("45,352", None) in found["supported"]
