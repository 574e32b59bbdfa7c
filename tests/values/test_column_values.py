"""Columns keep their terms, claims match cells in those terms, and runs keep no stray words."""

import json
import random

import pytest

from grounding import Corpus, Grounder, GroundingError, make_document
from grounding.corpus.date_order import DateOrders
from grounding.corpus.inference import infer_schema
from grounding.corpus.schema import Column, Schema, Table
from grounding.encoding.encoder import Encoder
from grounding.encoding.vocabulary import check_english
from grounding.models.contextual.claims import CellIndex, TagTable, find_claims
from grounding.tags.columns import ColumnReader
from tests.values.cases import CASES

INN = {
    "price": "$1,250",
    "revenue": 2_431_000,
    "distance": "2.5 km",
    "low_celsius": -5,
    "opened": "2019-09-04",
    "check_in": "15:30",
}


def documents(*pairs, language="en"):
    return [make_document(str(at), *pair, language) for at, pair in enumerate(pairs)]


def fitted(training, language="en", schema=None):
    schema = schema or infer_schema(training, language)
    return Encoder.fit(Corpus(training, language), schema, [], paraphrases=True)


def claims(encoder, document):
    """Each claim's words, with the columns that agree with it."""
    encoded = encoder.encode([document])
    found = find_claims(encoded)
    matches = CellIndex(encoded, TagTable.of(encoder.inventory, encoded.device)).match(found)
    spans = zip(found.start.tolist(), found.end.tolist(), strict=True)
    return [
        (
            document.locate(*span)["text"],
            [encoder.inventory.tags[tag].column for tag in matches.tag[matches.claim == at]],
        )
        for at, span in enumerate(spans)
    ]


@pytest.fixture(scope="module")
def inns():
    return fitted(documents(*[("It is open.", INN)] * 3))


@pytest.mark.parametrize(
    ("text", "column", "true", "false"),
    [
        ("$2.4 million", "revenue", 2_431_000, 2_431),
        ("$950k", "revenue", "$950k", "$950m"),
        ("$1,234", "price", "$1.2k", "$1.7k"),
        ("€1,250", "price", "€1,250", "$1,250"),
        ("under $1,300", "price", "$1,250", "$1,300"),
        ("between $1,200 and $1,300", "price", "$1,250", "$1,650"),
        ("from $1,200 to $1,300", "price", "$1,250", "$1,650"),
        ("0.9 km", "distance", "900 m", "900 km"),
        ("about 3 miles", "distance", "5.0 km", "3.0 km"),
        ("23 °F", "low_celsius", -5, 23),
        ("September 2019", "opened", "2019-09-04", "2019-11-04"),
        ("Wednesday", "opened", "2019-09-04", "2019-09-06"),
        ("4 September 2019", "opened", 1567598400000, 1568462400000),
        ("May 1 to 9", "opened", "2019-05-04", "2019-05-14"),
        ("3:30 pm", "check_in", "15:30", "03:30"),
        ("at 15.30", "check_in", "15:30", "16:30"),
    ],
)
def test_a_claim_agrees_with_the_true_cell_and_remains_a_claim_without(
    inns, text, column, true, false
):
    right, wrong = (
        claims(inns, make_document("d", f"It is {text}.", INN | {column: cell}))
        for cell in (true, false)
    )
    assert any(column in columns for _, columns in right)
    assert not any(column in columns for _, columns in wrong)
    assert [words for words, _ in right] == [words for words, _ in wrong]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_a_trained_model_gives_the_verdicts_of_agree(case):
    [document] = documents((f"It is {case.words} now.", {case.header: case.cell}))
    found = claims(fitted([document]), document)
    assert any(case.header in columns for _, columns in found) == case.agrees


def test_a_code_is_one_token_and_no_figure():
    data = {"order": "A-1042", "price": 1042, "ticket": 4521}
    texts = "Order A-1042 is #4521.", "Order A-1024 is #4512, of ord_1042 and #123456."
    right, wrong = documents(*((text, data) for text in texts))
    encoder = fitted([right])
    assert right.tokens == ["Order", "A-1042", "is", "#4521", "."]
    assert claims(encoder, right) == [("A-1042", ["order"]), ("#4521", ["ticket"])]
    assert claims(encoder, wrong) == [("#4512", [])]


def test_a_change_needs_both_its_ends():
    encoder = fitted(documents(("It grew.", {"before": 20, "after": 30})))
    document = make_document("d", "It went from 15 to 30.", {"before": 20, "after": 30})
    assert claims(encoder, document) == [("15", []), ("30", ["after"])]


def test_a_title_gives_its_scale_to_the_cells():
    data = {"title": "In thousands of dollars", "sales": "124,412"}
    [document] = documents(
        ("Sales were $124.4 million, not €124.4 million or $124.4 billion.", data)
    )
    assert [columns for _, columns in claims(fitted([document]), document)] == [["sales"], [], []]


def test_a_schema_without_scales_lets_a_cell_count_in_millions():
    schema = Schema((Table("record", (Column("sales", "number"),), 1),))
    [document] = documents(("It sold 2.5 million.", {"sales": 2.5}))
    assert claims(fitted([document], schema=schema), document) == [("2.5 million", ["sales"])]


def test_texts_show_what_bare_numbers_count_in():
    rows = [
        {"a": 900 + n, "b": 2.1 + n, "c": 1567598400 + 86400 * n, "d": 17 * n} for n in range(1, 6)
    ]
    texts = (
        f"{r['a']} metres, €{r['b']} million, {4 + n} September, {r['d']}"
        for n, r in enumerate(rows, 1)
    )
    [table] = infer_schema(documents(*zip(texts, rows, strict=True))).tables
    assert [(c.kind, c.unit, c.scale) for c in table.columns] == [
        ("number", "m", 1),
        ("number", "EUR", 1e6),
        ("date", None, None),
        ("number", None, 1),
    ]


def test_the_user_names_a_unit_and_a_scale():
    training = documents(("", {"a": 1.5}))
    [table] = infer_schema(
        training, "en", {"record": {"a": {"unit": "euros", "scale": "million"}}}
    ).tables
    assert (table.columns[0].unit, table.columns[0].scale) == ("EUR", 1e6)
    with pytest.raises(GroundingError, match="no unit 'cubits'"):
        infer_schema(training, "en", {"record": {"a": {"unit": "cubits"}}})


@pytest.mark.parametrize(
    ("unit", "cell", "sentence", "written"),
    [
        ("km", "900 m", "It is {} km away.", "It is 900 m away."),
        ("m", "974 m", "It is {} metres high.", "It is 974 metres high."),
        ("GBP", "£690k", "It costs about £{}m.", "It costs about £690k."),
        ("GBP", "£830", "It costs £{}k.", "It costs £830."),
        ("GBP", "€830", "It costs £{} a week.", "It costs €830 a week."),
        ("GBP", "£2,450,000", "It costs £{}m.", "It costs £2,450,000."),
        ("GBP", 830.5, "It costs £{}.", "It costs £830.50."),
        ("km", 2.5, "It is {} km away.", "It is 2.5 km away."),
        ("GBP", "50p", "It costs £{}.", "It costs 50p."),
        ("GBP", "£830.50", "It costs £{}.", "It costs £830.50."),
    ],
)
def test_a_cell_is_written_in_its_own_terms(unit, cell, sentence, written):
    column = ColumnReader(Column("c", "number", unit=unit, scale=1, decimals=2), "en")
    assert "".join(column.write(cell, *sentence.split("{}"), grouped=False)) == written


@pytest.mark.parametrize(
    ("cells", "language", "month"),
    [(["25/04/2025"], "en", 4), (["04/25/2025"], "en-GB", 1), ([], "en-GB", 4), ([], "en-US", 1)],
)
def test_a_later_file_settles_its_own_dates(inns, cells, language, month):
    later = documents(*(("", {"opened": c}) for c in ["01/04/2025", *cells]), language=language)
    first = DateOrders(inns.schema).settled(later)[0]
    assert inns.tagset.cell(first, inns.tagset.index["record.opened"], 0)[0].month == month


def test_a_date_that_nothing_settles_is_refused(inns):
    with pytest.raises(GroundingError, match="(?s)01/04/2025.*en-GB"):
        DateOrders(inns.schema).settled(documents(("", {"opened": "01/04/2025"})))


def test_a_run_keeps_its_whole_locale():
    training = documents(("Cuesta 1,234 pesos.", {"precio": 1234}), language="es-MX")
    encoder = fitted(training, "es-MX")
    reopened = Encoder.from_dict(json.loads(json.dumps(encoder.to_dict())), encoder.schema)
    assert claims(reopened, training[0]) == [("1,234", ["precio"])]


def test_german_is_not_read_as_english(inns):
    german = "Eine Woche kostet hier nur {} Euro, und das ist günstig."
    with pytest.raises(GroundingError, match="(?s)misread 1.250.*data.language"):
        fitted(documents((german.format("1.250"), INN)))
    with pytest.raises(GroundingError, match="trained on English"):
        inns.encode(documents((german.format("850"), INN)))
    with pytest.raises(GroundingError, match="data.language=de"):
        inns.encode(documents(("Der Preis beträgt 1.250 Euro.", INN)))
    names = documents(("nyck de vries beat heikki kovalainen", INN))
    assert len(inns.encode(names).tokens.word) == 6


@pytest.mark.parametrize("price", ["1.250", "850"])
def test_one_german_text_among_english_ones_is_named(inns, price):
    texts = ["A week at the inn costs $850, and it has 24 rooms."] * 20
    texts += ["jean de la fontaine , inn", f"Eine Woche kostet hier nur {price} Euro."]
    mixed = documents(*((text, INN) for text in texts))
    check_english(mixed[:-1], inns.word_ids)
    with pytest.raises(GroundingError, match=f"{mixed[-1].id!r} looks German"):
        check_english(mixed, inns.word_ids)
    fitted(mixed)  # it does no harm in training


def test_a_short_text_whose_words_english_has_too(inns):
    with pytest.raises(GroundingError, match="look German"):
        inns.encode(documents(("Das Boot kostet nur 930 Pfund am Tag.", INN)))
    inns.encode(documents(("Café de la Paix offers rösti, 24 rooms.", INN)))


def test_no_file_of_a_run_or_the_cache_holds_a_contact_that_occurred_once(tmp_path):
    draw, pairs = random.Random(0), []
    for n in range(40):
        row = {
            "mail": f"guest{n}x@mail.example",
            "phone": f"0171 55{n:02}987",
            "rooms": draw.randint(2, 90),
        }
        row["desk"] = "desk@inn.example" if n else "own.desk@mail.example"
        text = "It has {rooms} rooms. Write to {mail} or {desk}, or call {phone}.".format(**row)
        pairs.append((text, row))
    Grounder(device="cpu").fit(documents(*pairs), out=tmp_path / "run", cache=tmp_path / "cache")
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {"run", "cache"} <= {path.parent.name for path in files}
    for path in files:
        assert not any(
            word in path.read_bytes() for word in (b"guest1", b"own.desk", b"5517987")
        ), path
