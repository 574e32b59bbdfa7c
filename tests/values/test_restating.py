"""A wrong figure or time is mended in its writer's format."""

from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grounding.values import Quantity, Time, agree, reader, restate, restate_time


def mended(text, value, locale="en", core=False):
    [found] = reader(locale).find(text)
    start, end = found.core if core else found[:2]
    return text[:start] + restate(text[start:end], found.value, value, locale) + text[end:]


@pytest.mark.parametrize(
    ("old", "value", "new"),
    [
        ("$13.7 billion", 4.033e9, "$4.0 billion"),
        ("$13.7 billion", 4.033e7, "$40.3 million"),
        ("$1.2m", 950_000, "$950k"),
        ("two million", 3.4e6, "3.4 million"),
        ("$275.00", 27.5, "$27.50"),
        ("1,625", 1265, "1,265"),
        ("96", 3875, "3,875"),
        ("2019", 2021, "2021"),
        ("4", 4.3, "4.3"),
        (".300", 0.275, ".275"),
        ("seven", 5, "five"),
        ("Seven percent", 21, "Twenty-one percent"),
        ("a dozen", 9, "nine"),
        ("3rd", 2, "2nd"),
        ("third", 12, "twelfth"),
        ("-5%", 3.2, "3%"),
        ("+5%", -3, "-3%"),
        ("5 degrees below zero", -3, "3 degrees below zero"),
        ("about 1,800", 1265, "about 1,300"),
        ("over 500", 412, "over 410"),
        ("£20-25", 31, "£31"),
        ("2 h 30 min", 135, "2 h 15 min"),
        ("a third of it", 25, "a quarter of it"),
        ("twice as long", 3, "three times as long"),
        ("four times", 3, "three times"),
        ("doubled", 3, "tripled"),
    ],
)
def test_a_figure_keeps_its_format(old, value, new):
    assert mended(old, value) == mended(old, value, core=True) == new


def test_a_locale_keeps_its_marks_and_words():
    assert mended("1.234,50 €", 98765.4, "de") == "98.765,40 €"
    assert mended("2,4 Mio. Euro", 3.14e6, "de") == "3,1 Mio. Euro"
    assert mended("sieben", 5, "de") == "fünf"
    assert mended("12 500", 9800, "fr") == "9 800"


FIGURES = (
    "$13.7 billion|950k|1,625|96|-4.25%|$5|seven|two million|about 20|nearly 300 km|over 1,200"
)
FIGURES += "|under £9.50|at least 3|just over 40|up to 2.5|3½ km|75 cents|10 to 15 kg|minus 5|3.1x"


@given(st.sampled_from(FIGURES.split("|")), st.integers(-(10**6), 10**6), st.integers(-4, 6))
def test_a_restated_figure_is_read_back_as_true(old, digits, power):
    value = float(f"{digits}e{power}")
    [found] = reader().find(mended(old, value))
    assert agree(found.value, Quantity(value, step=1e-9, unit=reader().find(old)[0].value.unit))


@pytest.mark.parametrize(
    ("old", "held", "new"),
    [
        ("Wednesday", "2024-09-05", "Thursday"),
        ("6 September", "2024-09-16", "16 September"),
        ("Tue, Sept 3rd, 2024", "2023-10-02", "Mon, Oct 2nd, 2023"),
        ("the fourth of May", "2024-06-21", "the twenty-first of June"),
        ("13/02/2021", "2021-06-03", "03/06/2021"),
        ("3:30 pm", "14:15", "2:15 pm"),
        ("3pm", "09:05", "9:05am"),
        ("14:00 UTC", "2024-01-01T00:30+01:00", "23:30 UTC"),
        ("Q2 2024", "2023-09-16", "Q3 2023"),
        ("Tuesday night", "2024-09-05T09:00", "Thursday morning"),
        ("3:30 pm", "2024-05-01", None),
    ],
)
def test_a_time_keeps_its_format(old, held, new):
    [found] = reader().find(old)
    assert restate_time(old, found.value, reader().cell(held), "en") == new


TIMES = ["Friday", "6 May", "March 3rd, 1999", "2001-02-03", "13/02/2001", "7:45 am", "Q1 1999"]


@given(st.sampled_from(TIMES), st.datetimes(datetime(2002, 1, 1), datetime(2060, 1, 1)))
def test_a_restated_time_is_read_back_as_true(old, moment):
    values, held = reader("en-GB"), Time.of(moment)
    [found] = values.find(restate_time(old, values.find(old)[0].value, held, "en-GB") or old)
    assert agree(found.value, held)
