"""Quantities are written in many locales, units and forms, and read back."""

from decimal import Decimal

import pytest
from babel.numbers import format_compact_decimal, format_currency, format_decimal, format_percent
from babel.units import format_unit
from hypothesis import given
from hypothesis import strategies as st

from grounding.values import Quantity, agree, convert, reader
from grounding.values.phrases import Text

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
    ],
)
def test_what_bears_a_statement_out(said, true, false):
    assert agree(only(said), reader().cell(true))
    assert not agree(only(said), reader().cell(false))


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
