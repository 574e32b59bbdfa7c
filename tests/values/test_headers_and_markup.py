"""Units in headers and titles, and markup that is no claim and hides none."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grounding import make_document
from grounding.values import blank_markup, reader
from grounding.values.headers import spaced


@pytest.mark.parametrize(
    ("header", "unit", "scale"),
    [
        ("winter_low_celsius", "°C", 1),
        ("distanceKm", "km", 1),
        ("weightInGrams", "g", 1),
        ("height (m)", "m", 1),
        ("FG_PCT", "%", 1),
        ("In thousands of dollars", "$", 1e3),
        ("$'000", "$", 1e3),
        ("£m", "GBP", 1e6),
        ("(in millions, except per share data)", None, 1e6),
        ("cases per million people", None, 1),
        ("price per km", None, 1),
        ("temp_min", None, 1),
        ("check_in", None, 1),
        ("Years ended", None, 1),
        ("price_cents", None, 0.01),
        ("amount_minor", None, 0.01),
        ("amount_minor_jpy", "JPY", 1),
        ("injuries_minor", None, 1),
        ("cost_micros", None, 1e-6),
        ("latency_micros", "µs", 1),
        ("dur_s", "s", 1),
        ("item(s)", None, 1),
        ("mb_s", None, 1),
        ("size_bytes", "B", 1),
        ("yield_t_ha", "t/ha", 1),
        ("p95LatencyMs", "ms", 1),
    ],
)
def test_headers(header, unit, scale):
    assert reader().header(header) == (unit, scale)


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("sma50", "sma 50"),
        ("p95LatencyMs", "p95 latency ms"),
        ("HTTPStatus", "HTTP status"),
        ("numURLs", "num URLs"),
        ("user.home-town_ID", "user home town ID"),
        ("energyKWh", "energy KWh"),
        ("area_km2", "area km2"),
        ("größeCm", "größe cm"),
        ("2nd_half 2024-01", "2nd half 2024-01"),
    ],
)
def test_keys_as_words(key, words):
    assert spaced(key) == words


def test_a_title_that_is_a_name_gives_nothing():
    assert reader().title("Sales, in thousands of dollars") == ("$", 1000)
    assert reader().title("Million Dollar Baby") == reader().title("The Green Mile") == (None, 1)


@pytest.mark.parametrize(
    ("cell", "value", "unit"),
    [("124,412", 124_412_000, "$"), ("$2m", 2e6, "$"), ("4.5%", 4.5, "%"), ("€3", 3, "EUR")],
)
def test_a_cell_s_own_terms_win(cell, value, unit):
    read = reader().cell(cell, "In thousands of dollars")
    assert (read.value, read.unit) == (value, unit)


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("1. It has 24 rooms\n2. It costs $90", ["It has 24 rooms", "It costs $ 90"]),
        ("### 1. Size\nIt has **24** rooms [3].", ["Size", "It has 24 rooms ."]),
        ("| a | b |\n|---|--:|\n|24|100|", ["a b", "24 100"]),
        ("<ul><li>24 rooms<sup>2</sup></li><li>&pound;90</li></ul>", ["24 rooms", "£ 90"]),
        ("See [the 24 rooms](https://a.example/7_(2)).[^1]", ["See the 24 rooms ."]),
        (
            "- It costs \\$90 a\n  night\n- Price:$5/day",
            ["It costs $ 90 a night", "Price:$ 5 / day"],
        ),
        ("The count rose to\n24. It fell.", ["The count rose to 24 .", "It fell ."]),
        ("It has 24^3^ rooms [Source 4] [3, p. 12] (Li et al., 2020)", ["It has 24 rooms"]),
        ('<video width="640"></video><button>24</button> rooms', ["24 rooms"]),
        ("Is 2 * 3 < 7 in my_table?", ["Is 2 * 3 < 7 in my_table ?"]),
    ],
)
def test_markup_gives_no_tokens_and_ends_sentences(text, sentences):
    document = make_document("d", text, None)
    assert [" ".join(document.tokens[a:b]) for a, b in document.sentences] == sentences


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("45 m<sup>2</sup> of 12 rooms<sup>2</sup>", [(45, "m²"), (12, None)]),
        ("10<sup>6</sup> or 3 × 10<sup>-2</sup>", [(1e6, None), (0.03, None)]),
        ("8 t ha<sup>-1</sup> of CO<sub>2</sub>", [(8, "t/ha")]),
        ("-**5**%, <b>-</b>6, -**$7** and - **8**", [(-5, "%"), (-6, None), (-7, "$"), (8, None)]),
        ("It has [4] floors. It sleeps [45] guests.", [(4, None), (45, None)]),
        ("24 rooms [45], as Li [3] says.[46] See [47]", [(24, None)]),
        ("<a mere 45 rooms> <a href=x title='3'>4</a>", [(45, None), (4, None)]),
    ],
)
def test_markup_neither_makes_nor_hides_a_figure(text, expected):
    assert [(f.value.value, f.value.unit) for f in reader().find(blank_markup(text))] == expected


def test_cells_of_a_table_stay_apart():
    found = reader().find(blank_markup("|24|100|<td>5</td><td>km</td>"))
    assert [(f.value.value, f.value.unit) for f in found] == [(24, None), (100, None), (5, None)]


@given(st.text("1. \n*_[]()<>/b|&;#-\\`a"))
def test_every_character_that_is_kept_keeps_its_place(text):
    plain = blank_markup(text)
    assert len(plain) == len(text)
    assert all(a == b or b.isspace() or a == ";" for a, b in zip(text, plain, strict=True))
