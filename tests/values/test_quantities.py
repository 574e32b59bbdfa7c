"""Quantities are written in many locales, units and forms, and read back."""

from datetime import timedelta
from decimal import Decimal

import numpy as np
import pytest
from babel.numbers import format_compact_decimal, format_currency, format_decimal, format_percent
from babel.units import format_unit
from hypothesis import given
from hypothesis import strategies as st

from grounding.values import Quantity, agree, bears_out, convert, find_codes, intervals, reader
from grounding.values.phrases import Text
from tests.values.cases import CASES

LOCALES = st.sampled_from(
    ["en", "en_GB", "en_IN", "de", "de_CH", "fr", "es", "es_MX", "pt_BR", "it", "nl", "pl", "ru"]
)
UNITS = {
    "length-meter": "m",
    "length-kilometer": "km",
    "length-centimeter": "cm",
    "mass-kilogram": "kg",
    "duration-hour": "h",
    "speed-kilometer-per-hour": "km/h",
    "temperature-celsius": "°C",
    "energy-kilowatt-hour": "kWh",
}
HUNDREDTHS = st.integers(-(10**10), 10**10).map(lambda n: Decimal(n) / 100)
SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
SMALL = f"{SMALL} fifteen sixteen seventeen eighteen nineteen".split()
TENS = dict(enumerate(["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty"], 2))


def only(text, locale="en"):
    [found] = reader(locale).find(f"Xyz {text} xyz.")
    return found.value


def first(text):
    return reader().find(f"Xyz {text} xyz.")[0].value


def read(text):
    return [(f.value.value, f.value.unit) for f in reader("en").find(text)]


def spelt(n, link, comma):
    if n < 20:
        return SMALL[n]
    if n < 100:
        return TENS.get(n // 10, "ninety") + (f"-{SMALL[n % 10]}" if n % 10 else "")
    size, name = next(
        s for s in [(10**6, "million"), (1000, "thousand"), (100, "hundred")] if n >= s[0]
    )
    rest = n % size
    gap = link if rest < 100 else comma
    return f"{spelt(n // size, link, comma)} {name}" + (
        gap + spelt(rest, link, comma) if rest else ""
    )


@given(HUNDREDTHS, LOCALES)
def test_numbers_are_read_back(number, locale):
    written = format_decimal(number, locale=locale)
    assert only(written, locale).value == reader(locale).cell(written).value == float(number)


@given(HUNDREDTHS, LOCALES, st.sampled_from(["EUR", "GBP", "CHF", "INR"]))
def test_money_keeps_its_currency_and_precision(number, locale, currency):
    written = format_currency(number, currency, locale=locale)
    for value in (only(written, locale), reader(locale).cell(written)):
        assert (value.value, value.unit, value.step) == (float(number), currency, 0.01)


@given(
    st.integers(1, 9999), LOCALES, st.sampled_from(list(UNITS)), st.sampled_from(["long", "short"])
)
def test_measures_keep_their_unit(tenths, locale, unit, length):
    number = Decimal(tenths) / 10
    value = only(format_unit(number, unit, length, locale=locale), locale)
    assert (value.value, value.unit) == (float(number), UNITS[unit])


@given(st.integers(0, 100), LOCALES)
def test_percentages_agree_with_shares(percent, locale):
    value = only(format_percent(Decimal(percent) / 100, locale=locale), locale)
    assert agree(value, Quantity(percent)) and agree(value, Quantity(percent / 100, step=0.01))
    assert not agree(value, Quantity(percent + 2))


@given(st.integers(10**4, 9 * 10**11), LOCALES)
def test_a_scaled_number_stands_for_the_one_that_it_rounds(number, locale):
    written = format_compact_decimal(number, format_type="long", locale=locale, fraction_digits=1)
    value = only(written, locale)
    assert agree(value, Quantity(number))
    assert not agree(value, Quantity(number * 3)) and not agree(value, Quantity(number // 1000))


@given(st.integers(0, 10**9 - 1), st.sampled_from([" ", " and "]), st.sampled_from([" ", ", "]))
def test_spelt_numbers_are_read_back(number, link, comma):
    assert only(spelt(number, link, comma)).value == number


@pytest.mark.parametrize(
    ("said", "true", "false"),
    [
        ("two and a half km", "2.5 km", "2.0 km"),
        ("3½ km", "3.5 km", "3.0 km"),
        ("2 1/4 miles", "2.25", "2.0"),
        ("half a mile", "0.8 km", "0.5 km"),
        ("two point five km", "2.5 km", "2.0 km"),
        ("two dozen", "24", "2"),
        ("half a dozen", "6", "12"),
        ("negative 12 degrees", "-12", "12"),
        ("7 degrees below zero", "7-", "7"),
        ("$816 000", "816000", "816"),
        ("$1’890", "$1,890", "$1,290"),
        ("24,00,000", "2400000", "24"),
        ("$2.4 million", "2431000", "2431"),
        ("$1,250 billion", "1.25e12", "1250"),
        ("$950k", "$950k", "$950m"),
        ("2.4m", "2400000", "2400"),
        ("24 lakh", "2400000", "24000"),
        ("$1,234", "$1.2k", "$1.7k"),
        ("$(2.1) million", "(2,100,000)", "2,100,000"),
        ("about 3 km", "3.3 km", "6.3 km"),
        ("roughly 81%", "81.4", "61.4"),
        ("nearly $1,300", "$1,285", "$1,340"),
        ("just over 20", "21", "40"),
        ("under £900", "830", "900"),
        ("more than 20", "24", "20"),
        ("at least 24", "24", "19"),
        ("no more than 30", "30", "31"),
        ("20+", "20", "19"),
        ("20 or fewer", "3", "21"),
        ("at least 2 million", "2.4 million", "1.6 million"),
        ("between $1,200 and $1,300", "$1,250", "$1,650"),
        ("2 to 3 million", "2500000", "2.5"),
        ("10-15 km", "12000 m", "12 m"),
        ("the low 70s", "71", "78"),
        ("0.9 km", "900 m", "900 km"),
        ("3.1 miles", "5.0 km", "3.1 km"),
        ("23 °F", "-5 °C", "23 °C"),
        ("2 h 30 min", "150 minutes", "2 hours"),
        ("€1,250", "€1,250", "$1,250"),
        ("5 pounds", "£5", "€5"),
        ("a third of them", "34%", "3"),
        ("one in five", "0.2", "1"),
        ("72.3%", 72.30000305175781, 72.9000015258789),
        ("22", "£20-25", "£30-35"),
        ("£5-7m", "£6,000,000", "£6"),
        ("1/2 mile", "0.8 km", "2 miles"),
        ("6'2\"", "188 cm", "2 inches"),
        ("75 cents", "$0.75", "$75"),
        ("£0.50", "50p", "60p"),
        ("over a million", "1,400,000", "990,000"),
        ("at most a dozen", "9", "13"),
        ("more than a third of them", "60%", "30%"),
        ("40 bps", "0.4%", "40%"),
        ("45%", "45.2%", "0.45%"),
        ("$1.63–1.66 billion", "1,650,000,000", "1,690,000,000"),
        ("1h20m", timedelta(minutes=80), timedelta(minutes=60)),
        ("two hours and ten minutes", "PT2H10M", "PT2H"),
        ("2m 30s", np.timedelta64(150, "s"), np.timedelta64(2, "m")),
        ("2d 4h", "2 days, 4:00:00", "0 days 04:00:00"),
        ("2:05:33", timedelta(seconds=7533), timedelta(seconds=7548)),
        ("26 hours", "26:10:05", "27:10:05"),
        ("1:43.21", "103.21 s", "103.25 s"),
        ("a 30s", "30 seconds", "35 seconds"),
        ("8.2 t ha⁻¹", "8200 kg/ha", "8.2 kg/ha"),
        ("8.2 tonnes", "8.2 t/ha", "8.2 kg/ha"),
        ("5 m3 s-1", "5000 l/s", "1"),
        ("3.2 × 10⁻⁴", "0.00032", "3.2"),
        ("10^6", "1000000", "10"),
        ("288p", "£2.88", "£288"),
        ("nearly double the", "1.9", "2.4"),
        ("more than tripled", "3.2", "2.9"),
        ("halved", "0.5", "2"),
        ("fourfold", "4", "5"),
        ("half the", "0.51", "0.6"),
        ("nearly half of", "0.46", "0.56"),
        ("down by a fifth,", "20%", "5%"),
        ("a quarter more", "25%", "4"),
        ("one in twenty", "0.05", "0.07"),
        ("6/10", "60%", "80%"),
    ],
)
def test_what_bears_a_statement_out(said, true, false):
    assert agree(first(said), reader().cell(true))
    assert not agree(first(said), reader().cell(false))


@pytest.mark.parametrize("case", CASES, ids=str)
def test_the_table_of_cases(case):
    said = case.words if find_codes(case.words) else first(case.words)
    assert agree(said, reader().cell(case.cell, case.header)) == case.agrees


def test_intervals_hold_every_reading_in_the_unit():
    assert np.allclose(intervals(only("45%"), None), [(44.5, 45.5), (0.445, 0.455)])
    assert np.allclose(intervals(only("over 80%"), None), [(80, np.inf), (0.8, 1)])
    assert np.allclose(intervals(only("2.4m"), "EUR"), [(2_350_000, 2_450_000)])
    assert np.allclose(intervals(only("2.4m"), "cm"), [(235, 245)])
    assert intervals(only("5 km"), "kg") == []


def test_many_cells_are_judged_at_once():
    low, high = np.array([[12.7, 13, 13, 10, 14, np.nan], [12.7, 13, 13, 15, 15, np.nan]])
    fits = bears_out(only("12.7 kg"), "kg", low, high, np.array([0.1, 1, 0.1, 1, 1, 1]))
    assert fits.tolist() == [True, True, False, True, False, False]


@pytest.mark.parametrize(
    "code",
    [
        *"A-1042 ord_8814 v2.3.1 ZX882 4111111111111111 #4521 INV-2024-0042 3f9a2bc".split(),
        *"10.0.12.7 555-123-4567 007321 ana.2@mail.example https://a.example/12?n=3".split(),
        "4111 1111 1111 1111",
        "550e8400-e29b-41d4-a716-446655440000",
    ],
)
def test_a_code_is_whole_and_holds_no_figure(code):
    text = f"Of 3 items, {code}, cost 12."
    assert [text[start:end] for start, end in find_codes(text)] == [code]
    assert read(text) == [(3, None), (12, None)]


def test_figures_with_letters_are_no_codes():
    text = "12kWh 3rd Q3 H1 FY24 5 km2 USD100 $5T top-10 50-day 3x 30d 1.5e3 mid-2020 #3 Apr-21"
    assert find_codes(f"{text} 2024-01-02T10:00:00Z 1.234.567 2019 2020 2021 2022") == []


def test_multiples_are_marked():
    found = reader().find("3x, 2.5 times, 10-fold, twice, 2-3x, 3 km and 1280x800")
    assert [one.value.multiple for one in found] == [True] * 5 + [False] * 3


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("137 x 64.5 x 20.5 mm", [(137, "mm"), (64.5, "mm"), (20.5, "mm")]),
        ("1280x800 pixels", [(1280, "px"), (800, "px")]),
        ("8, 16 or 32 GB", [(8, "GB"), (16, "GB"), (32, "GB")]),
        ("In 2019, 45% left", [(2019, None), (45, "%")]),
        ("won 3-1 after 90+7", [(3, None), (1, None), (90, None), (7, None)]),
        ("a 1-3 defeat, 2-4 FT", [(1, None), (3, None), (2, None), (4, None)]),
        ("from 2 to 3 million", [(2e6, None), (3e6, None)]),
        ("rose $2 million to $5 million", [(2e6, "$"), (5e6, "$")]),
        ("one in five minutes", [(1, None), (5, "min")]),
        ("two hundred and three hundred", [(200, None), (300, None)]),
        ("was £900 £800", [(900, "GBP"), (800, "GBP")]),
        ("from $1.20 to 85 cents", [(1.2, "$"), (0.85, None)]),
        (
            "shot 3/4 in 2/3 days, see 2 p. 14",
            [(3, None), (4, None), (2, "day"), (3, "day"), (2, None), (14, None)],
        ),
        ("$2.4\nmillion", [(2.4e6, "$")]),
        ("MSM8926, A7, COVID-19, 4.4.2, 5G, 1080p, 76ers, https://a.example/12", []),
        ("a double room, a double-double, the only one, no one, the old ones, once more", []),
        ("at the half, a third goal, $5 a quarter.", [(3, None), (5, "$")]),
        ("3 plants ha−1, only once.", [(3, None), (1, None)]),
        ("split 60:40", [(60, None), (40, None)]),
        ("cases per million, thousands of them, the first half of it", [(1, None)]),
    ],
)
def test_neighbours_codes_and_scores(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "locale", "value"),
    [("eine halbe Million", "de", 5e5), ("medio millón", "es", 5e5), ("1万2000円", "ja", 12_000)],
)
def test_figures_of_several_words(text, locale, value):
    assert only(text, locale).value == value


def test_an_accounting_nil_is_a_missing_cell():
    assert reader().cell(" $ -   ") is None


def test_the_whole_locale_counts():
    assert [only("1,234", locale).value for locale in ("es", "es-MX", "de")] == [1.234, 1234, 1.234]
    assert only("etwa 2,4 Mio. Euro", "de") == Quantity(2.4, 1e6, 0.1, "EUR", "about")


def test_the_core_is_the_figure_and_its_scale():
    text = "It made just over US$2.4 million a year"
    [found] = reader().find(text)
    assert text[found.start : found.end] == "just over US$2.4 million"
    assert text[slice(*found.core)] == "2.4 million"


@given(st.floats(-1e6, 1e6), st.sampled_from([("km", "mi"), ("°C", "°F"), ("kg", "oz")]))
def test_conversion_goes_both_ways(number, units):
    assert convert(convert(number, *units), *units[::-1]) == pytest.approx(number, abs=1e-6)


def test_currencies_and_other_dimensions_never_convert():
    assert convert(1, "EUR", "GBP") is convert(1, "km", "kg") is convert(1, "%", "$") is None


PIECES = "1 5 12 30 100 250 2019 2.5 1,200 one two twenty hundred million half third a of to and"
PIECES += " in over minus from between May Sept Monday night pm km m % $ € - . , : / ( ) x point ½"
SOUP = st.lists(st.sampled_from(PIECES.split()).flatmap(lambda w: st.sampled_from([w, f"{w} "])))


@given(SOUP.map("".join) | st.text(), st.sampled_from(["en", "de", "fr"]))
def test_any_text_gives_values_in_order_and_apart(text, locale):
    values = reader(locale)
    found, done = values.find(text), 0
    assert found == values.finder.find(Text(text), shortcut=False)
    for value in found:
        assert done <= value.start <= value.core[0] < value.core[1] <= value.end <= len(text)
        done = value.end
    assert values.cell(text) is None or text.strip()
