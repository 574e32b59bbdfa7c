from datetime import date, datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from babel.dates import format_date
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from grounding.corpus.schema import Column
from grounding.corpus.values import cell_reader

number = cell_reader(Column("n", "number"))


@pytest.mark.parametrize("kind", ["number", "string", "category", "date"])
def test_missing_cells_have_no_value(kind):
    read = cell_reader(Column("c", kind))
    for cell in (None, "", "  ", "N/A", "-", float("nan"), pd.NA, pd.NaT, np.nan, [], [None]):
        assert read(cell) == (), cell


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        (0, 0),
        ("0", 0),
        ("45.5%", 45.5),
        ("1,778", 1778),
        ("12,34,567", 1234567),
        ("1\u202f778.5", 1778.5),
        ("1'778", 1778),
        ("−5", -5),
        ("-$3.50", -3.5),
        ("(30)", -30),
        ("974 m", 974),
        ("20 °C", 20),
        ("85 m²", 85),
        ("12 €", 12),
        ("1.5E+3", 1500),
        ("３．３", 3.3),
        ("**24**", 24),
        (np.int64(7), 7),
        (Decimal("2.5"), 2.5),
    ],
)
def test_numbers_as_people_type_them(cell, value):
    assert number(cell) == (value,)


@pytest.mark.parametrize(
    "cell", ["45,5", "3-4", "about 3", "1 out of 5", "12:30", "1.2.3", "1e999"]
)
def test_what_is_no_number_stays_text(cell):
    assert number(cell) == (cell,)


@given(st.integers(-(10**11), 10**11), st.sampled_from(["en", "de", "fr", "sv", "de_CH", "hi"]))
def test_numbers_that_cldr_formats_are_read_back(hundredths, locale):
    mark = "," if locale in ("de", "fr", "sv") else "."
    cell = format_decimal(Decimal(hundredths) / 100, locale=locale)
    assert cell_reader(Column("n", "number", decimal_mark=mark))(cell) == (hundredths / 100,)


@given(
    st.dates(date(1000, 1, 1), date(2999, 1, 1)),
    st.sampled_from(["en", "de", "fr", "es", "pl", "ru", "fi", "ja"]),
    st.sampled_from(["medium", "long"]),
)
def test_dates_that_cldr_formats_are_read_back(day, language, length):
    read = cell_reader(Column("d", "date", day_first=True), language)
    assert read(format_date(day, length, language)) == (day,)


def test_dates_follow_the_column():
    day_first, month_first = (cell_reader(Column("d", "date", day_first=f)) for f in (True, False))
    assert day_first("01/02/2024") == (date(2024, 2, 1),)
    assert month_first("01/02/24") == (date(2024, 1, 2),)
    for cell in (datetime(2025, 3, 15), "2025-03-15T00:00:00Z", "15-Mar-25", 45731):
        assert day_first(cell) == (date(2025, 3, 15),)
    for cell in ("2025-03-15T09:00:00Z", "15/03/2025 9:00", 45731.375, 1742029200, 1742029200000):
        assert day_first(cell) == (datetime(2025, 3, 15, 9),)
    assert day_first(["1859", "31/02/2024"]) == ("1859", "31/02/2024")


def test_answers_lists_and_strings():
    answers = cell_reader(Column("a", "category", yes_no=True))
    assert answers([True, "FALSE", "Y", "nein", 0, "maybe"]) == (
        "yes",
        "no",
        "yes",
        "no",
        "no",
        "maybe",
    )
    words = cell_reader(Column("w", "string", separator=";"))
    assert (
        words(" a;b ;; N/A") == words("['a', \"b\"]") == words(np.array(["a", "b"])) == ("a", "b")
    )
    assert words(["Cafe\u0301\u00a0Rouge", 7.0, 2**60 + 1]) == ("Café Rouge", "7", str(2**60 + 1))
