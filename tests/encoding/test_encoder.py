"""Numbers, names and operators, as the encoder finds them."""

import math
from dataclasses import replace

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from grounding import Corpus, Grounder, make_document
from grounding.corpus.schema import Column, Schema, Table
from grounding.encoded import Encoded, Match, Numeral
from grounding.encoding.encoder import Encoder
from grounding.tags import Delta, Rank, Total

SCHEMA = Schema(
    (
        Table(
            "crew",
            (
                Column("name", "string", names_row=True),
                Column("born", "date"),
                Column("hours", "number"),
            ),
            max_rows=6,
        ),
    )
)
CREW = [
    {"name": "Zoë Brontë", "born": "1963-03-13", "hours": [7, 9]},
    {"name": "J.R. Green", "hours": "N/A"},
    {"name": "Ada Okafor", "hours": 12},
    {"name": "Ben Okafor"},
    {"name": "Maximilian Featherstonehaugh"},
    {"name": "Ana Ruiz-Vega"},
]


def encode(text, language="en", rows=CREW, schema=SCHEMA):
    document = make_document("d", text.split(), {"crew": rows}, language)
    encoder = Encoder.fit(Corpus([document], language), schema, [], paraphrases=True)
    return document.tokens, encoder.encode([document]), encoder


def names(text):
    tokens, encoded, _ = encode(text)
    found = encoded.mentions
    spans = zip(found.start.tolist(), found.end.tolist(), found.row.tolist(), strict=True)
    return [(" ".join(tokens[start:end]), row) for start, end, row in spans]


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("1,778 and 45.5% and -5 and .5", "en", [1778, 45.5, -5, 0.5]),
        ("twenty - five then four five", "en", [25, 4, 5]),
        ("two hundred and six , two and six", "en", [206, 2, 6]),
        ("a pair of boots and a hat", "en", [2, 1]),
        ("the 30th or the third", "en", [30, 3]),
        ("2.5 million , £20 , 76ers , 1.2.3", "en", [2_500_000, 20]),
        ("1.778 und 45,5 und dreiundzwanzig", "de", [1778, 45.5, 23]),
        ("$ 72 k or $ 50 m , but 50 m tall", "en", [72_000, 50_000_000, 50]),
        ("minus 8 and –3", "en", [-8, -3]),
        ("1,5 Mio. Euro", "de", [1_500_000]),
        ("91 tys . osób", "pl", [91_000]),
        ("2.9 万 元", "zh", [29_000]),
        ("1 778 metrů , 45.5", "cs", [1778, 45.5]),
    ],
)
def test_numbers_as_people_write_them(text, language, expected):
    assert encode(text, language)[1].numbers.value.tolist() == expected


@pytest.mark.parametrize(
    ("cell", "read"), [(2.5, 2.5), (3.1, 2.5), (2_400_000, 2.5e6), (90, 2.5e6)]
)
def test_a_column_may_count_in_millions(cell, read):
    assert encode("2.5 million", rows=[{"hours": cell}])[1].numbers.value.tolist() == [read]


def test_per_cent_is_a_percentage():
    assert encode("5 per cent or 5 per day")[1].numbers.percent.tolist() == [True, False]


def test_a_number_states_one_entry_of_a_list():
    document = make_document("d", "Ada worked 9 hours.", {"name": "Ada", "hours": [7, 9]})
    [aligned] = Grounder().fit([document]).align([document])
    assert [span["value"] for span in aligned["spans"] if span["kind"] == "number"] == [9]


@pytest.mark.parametrize(
    ("text", "language", "name", "ends"),
    [
        ("Ada Okafor rose . Then Okafor fell", "en", "Ada Okafor", [2, 6]),
        ("Лев Белов здесь . Это дом Льва Белова", "ru", "Лев Белов", [2, 8]),
    ],
)
def test_the_subject_is_found_again_by_surname_or_inflected(text, language, name, ends):
    schema = Schema((replace(SCHEMA.tables[0], max_rows=1),))
    assert encode(text, language, [{"name": name}], schema)[1].mentions.end.tolist() == ends


def test_a_number_keeps_how_it_was_written():
    numbers = encode("45.5 percent , six , 2nd , a mile")[1].numbers
    kinds = [Numeral.DIGITS, Numeral.WORD, Numeral.ORDINAL, Numeral.ARTICLE]
    assert numbers.numeral.tolist() == kinds
    assert numbers.percent.tolist() == [True, False, False, False]
    assert numbers.step.tolist() == pytest.approx([0.1, 1, 1, 1])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Then Zoe Bronte left", [("Zoe Bronte", 0)]),
        ("Then Brontë’s turn came", [("Brontë’s", 0)]),
        ("Then JR Green and J.R . Green", [("JR Green", 1), ("J.R . Green", 1)]),
        ("Then Ruiz - Vega and Ruiz-Vega", [("Ruiz - Vega", 5), ("Ruiz-Vega", 5)]),
        ("Then Fetherstonehaugh left", [("Fetherstonehaugh", 4)]),
        ("Then Z. Brontë left", [("Z. Brontë", 0)]),
        ("The green light", []),
        ("They climbed Ben Nevis", []),
    ],
)
def test_names_as_people_write_them(text, expected):
    assert names(text) == expected


def test_a_shared_surname_goes_to_the_row_last_named():
    found = names("Ben Okafor rose . Okafor fell . Ada Okafor rose . Okafor fell .")
    assert [row for _, row in found] == [3, 3, 2, 2]


@pytest.mark.parametrize("written", ["13 March 1963", "March 13th , 1963", "13th of March 1963"])
def test_a_date_written_out_is_one_mention(written):
    _, encoded, encoder = encode(f"Born {written} here")
    assert encoded.mentions.end.tolist() == [1 + len(written.split())]
    assert encoded.candidates.tag.tolist() == [encoder.tagset.index["crew.born"]]
    assert encoded.candidates.match.tolist() == [Match.WHOLE]


def test_missing_cells_are_not_zero_and_lists_keep_every_number():
    encoded = encode("Hello")[1]
    assert encoded.rows.values[:4, 2].nan_to_num(-1).tolist() == [7, -1, 12, -1]
    assert encoded.extras.value.tolist() == [9]


def test_an_encoded_corpus_survives_its_file(tmp_path):
    _, encoded, encoder = encode("Ada Okafor worked 12 hours")
    encoded.save(tmp_path / "corpus.safetensors", encoder.inventory)
    loaded, inventory = Encoded.load(tmp_path / "corpus.safetensors")
    assert inventory == encoder.inventory
    for name in ("tokens", "numbers", "mentions", "candidates", "rows"):
        saved = getattr(encoded, name).parts()
        torch.testing.assert_close(getattr(loaded, name).parts(), saved, equal_nan=True)


rows = st.lists(
    st.tuples(st.integers(0, 2), st.integers(0, 1), st.sampled_from([-1.5, 0, 2, 7, math.nan])),
    min_size=1,
).map(lambda found: sorted(found, key=lambda row: row[0]))


@given(rows)
def test_operators_equal_their_definitions(rows):
    document = torch.tensor([d for d, _, _ in rows])
    group = torch.tensor([2 * d + g for d, g, _ in rows])
    values = torch.tensor([[value] for _, _, value in rows], dtype=torch.float64)
    delta, rank, total = [], [], []
    for at, (d, g, value) in enumerate(rows):
        others = [row[2] for place, row in enumerate(rows) if row[0] == d and place != at]
        peers = [row[2] for row in rows if row[:2] == (d, g) and not math.isnan(row[2])]
        delta.append(value - others[0] if len(others) == 1 else math.nan)
        rank.append(value if math.isnan(value) else 1 + sum(peer > value for peer in peers))
        total.append(sum(peers) if peers else math.nan)
    for operator, expected in ((Delta(), delta), (Rank(), rank), (Total(), total)):
        found = operator(values, document, group)[:, 0].tolist()
        assert found == pytest.approx(expected, nan_ok=True)
