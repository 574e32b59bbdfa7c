import random
from dataclasses import replace

import pytest

from grounding import GroundingError, make_document, read_corpus
from grounding.corpus.inference import check_fits, describe_schema, infer_schema
from grounding.corpus.schema import Schema


def documents(**columns):
    rows = [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]
    return [make_document(str(i), [], {"t": row}) for i, row in enumerate(rows)]


def column(cells, language="en", override=None, **others):
    overrides = {"t": {"c": override}} if override else None
    return infer_schema(documents(c=cells, **others), language, overrides).tables[0].columns[0]


def having(schema, field, value=True):
    columns = ((table, column) for table in schema.tables for column in table.columns)
    return {f"{t.name}.{c.name}" for t, c in columns if getattr(c, field) == value}


def assert_basketball_roles(schema):
    parts = {"player.FIRST_NAME", "player.SECOND_NAME"}
    assert having(schema, "names_row") == {"team.NAME", "team.CITY", "player.PLAYER_NAME", *parts}
    assert having(schema, "part_of", "PLAYER_NAME") == parts
    assert having(schema, "refers_to", "team.CITY") == {"player.TEAM_CITY"}
    assert having(schema, "groups") == {"player.TEAM_CITY"}
    assert having(schema, "blank_is_value") == {"player.START_POSITION"}
    assert having(schema, "kind", "category") == {"player.START_POSITION", "game.DAY"}
    numbers = having(schema, "kind", "number")
    assert having(schema, "delta") == {tag for tag in numbers if tag.startswith("team.")} != set()


def test_roles_in_the_league(league):
    schema = infer_schema(league.corpus.documents)
    assert_basketball_roles(schema)
    assert Schema.from_dict(schema.to_dict()) == schema
    assert "string, refers to team.CITY, groups the rows: TEAM_CITY" in describe_schema(schema)


def test_a_chinese_name_names_its_row():
    names = [
        surname + given for surname in "王李张刘" for given in ("伟强", "芳军", "娜洋", "敏磊")
    ]
    texts = [make_document(name, f"{name}住在北京。", {"name": name}, "zh") for name in names]
    assert having(infer_schema(texts, "zh"), "names_row") == {"record.name"}


def test_many_zeros_and_ones_are_answers():
    assert column([0, 1] * 10).yes_no
    assert column([0, 1] * 3).kind == column([0] * 30 + [1]).kind == "number"


def test_a_failed_formula_is_a_missing_cell():
    assert column(["#DIV/0!", "#REF!", "inf", "1.5"]).kind == "number"


def test_roles_in_real_corpora(shared_data):
    rotowire = read_corpus(shared_data / "rotowire", split="valid")
    assert_basketball_roles(infer_schema(rotowire.documents))
    names = {"restaurants": {"venue.name"}, "wikipedia": {"record.name"}, "weather": set()}
    for name, expected in names.items():
        schema = infer_schema(read_corpus(shared_data / name / "corpus.jsonl").documents)
        assert having(schema, "names_row") == expected
        assert not having(schema, "delta") and not having(schema, "blank_is_value")


def test_names_of_columns_give_nothing_but_units(league):
    def masked(tables):
        return {
            f"t{t}": [
                {k if k == "_id" else f"c{c}": v for c, (k, v) in enumerate(r.items())}
                for r in rows
            ]
            for t, rows in enumerate(tables.values())
        }

    def traits(corpus):
        return [
            replace(c, name="", unit=None, part_of=bool(c.part_of), refers_to=bool(c.refers_to))
            for table in infer_schema(corpus).tables
            for c in table.columns
        ]

    original = league.corpus.documents
    assert traits([replace(d, tables=masked(d.tables)) for d in original]) == traits(original)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1", "2", "N/A", "3", "4", "DNP"], {"kind": "number", "decimals": 0}),
        (["45.5%", "3.25 %"], {"kind": "number", "decimals": 2}),
        ([0.1 + 0.2, 1], {"kind": "number", "decimals": 1}),
        (["1.234", "45,5"], {"kind": "number", "decimal_mark": ","}),
        (["1,234", "5,678"], {"kind": "number", "decimal_mark": ".", "separator": None}),
        (["02134", "10001"], {"kind": "string"}),
        (
            ["1 Elm Street", "2 Oak Road", "3 Ash Lane", "4 Bay View", "5 Hill Top"],
            {"kind": "string"},
        ),
        (["01/02/2024", "25/02/2024"], {"kind": "date", "day_first": True}),
        (["01/02/2024", "02/25/2024"], {"kind": "date", "day_first": False}),
        (["01.02.2024"], {"kind": "date", "day_first": True}),
        (["Yes", "no"], {"kind": "category", "yes_no": True}),
        ([True, False], {"kind": "category", "yes_no": True}),
        (["F", "M"] * 3, {"kind": "category", "yes_no": False}),
        (["same"] * 5, {"kind": "category"}),
        (["a; b", "c"], {"separator": ";"}),
        (["red, blue", "blue, green", "red", "green, red"], {"separator": ","}),
        (["Paris, France", "Lyon, France", "Bonn, Germany"], {"separator": None}),
    ],
)
def test_kinds(cells, expected):
    found = column(cells)
    assert {field: getattr(found, field) for field in expected} == expected


def test_ambiguous_numbers_follow_other_columns_then_the_language():
    assert column(["1.234"]).decimal_mark == "."
    assert column(["1.234"], "de").decimal_mark == ","
    assert column(["1.234"], other=["2,5"]).decimal_mark == ","
    assert column(["1.234"], "de", other=["2.5"]).decimal_mark == "."


def test_ambiguous_dates_are_never_guessed():
    with pytest.raises(GroundingError, match=r"(?s)t\.c: '01/02/2024'.*day_first: true"):
        column(["01/02/2024"])
    assert column(["01/02/2024"], "fr").day_first
    assert not column(["01/02/2024"], "en-US").day_first
    assert column(["01/02/2024"], other=["30/01/2024"]).day_first
    assert column(["01/02/2024"], override={"day_first": True}).day_first


def test_overrides(league):
    changes = {"team": {"WINS": "ignore", "TOV": "category", "LOSSES": {"delta": False}}}
    schema = infer_schema(league.corpus.documents, "en", changes)
    assert "team.WINS" not in having(schema, "name", "WINS")
    assert "team.TOV" in having(schema, "kind", "category")
    assert having(schema, "delta") == {"team.PTS", "team.FG_PCT", "team.REB", "team.AST"}
    assert column([0, 1, 1], override={"yes_no": True}).kind == "category"


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"x": {}}, "no table 'x'; choose from t"),
        ({"t": {"x": "ignore"}}, "t has no column 'x'; choose from c"),
        ({"t": {"c": {"knid": "date"}}}, "no field 'knid'"),
        ({"t": {"c": "text"}}, "no kind 'text'"),
        ({"t": {"c": {"delta": "maybe"}}}, "true or false"),
        ({"t": {"c": {"kind": "date", "names_row": True}}}, "needs kind string"),
        ({"t": {"c": {"refers_to": "u.v"}}}, "refers_to no 'u.v'"),
        ({"t": ["c"]}, "must have the form"),
    ],
)
def test_wrong_overrides_name_the_cure(overrides, message):
    with pytest.raises(GroundingError, match=message):
        infer_schema(documents(c=[1]), "en", overrides)


def test_fit_of_a_schema():
    schema = infer_schema(documents(a=[1.5], b=["x"]))
    check_fits(schema, [make_document("bare", [], None), make_document("empty", [], {"t": []})])
    check_fits(schema, documents(a=[2]))
    check_fits(schema, documents(a=[2], b=["y"], c=[1], d=[1], e=[1], f=[1], g=[1]))
    with pytest.raises(GroundingError, match="reads t.a as numbers.*'0,5'"):
        check_fits(schema, documents(a=[f"{n},5" for n in range(6)]))


def quarters(seed=0, size=40):
    draw = random.Random(seed)
    parts = {name: [draw.randint(1, 900) / 10 for _ in range(size)] for name in "abcd"}
    return parts, [round(sum(row), 1) for row in zip(*parts.values(), strict=True)]


@pytest.mark.parametrize("seed", range(5))
def test_columns_that_add_up_to_another(seed):
    parts, whole = quarters(seed)
    whole[1] += 7
    whole[4], parts["a"][9] = None, None
    schema = infer_schema(documents(whole=whole, other=whole[::-1], **parts))
    assert having(schema, "adds_to", "whole") == {"t.a", "t.b", "t.c", "t.d"}
    assert having(schema, "adds_to", None) == {"t.whole", "t.other"}
    assert "adding up to whole" in describe_schema(schema)


def test_empty_and_unrelated_columns_add_up_to_nothing():
    parts, whole = quarters()
    zeros = {name: [0] * 38 + [2, 3] for name in "xyz"}
    schema = infer_schema(documents(**parts, **zeros, none=[0] * 40, whole=whole[::-1]))
    assert not any(column.adds_to for column in schema.tables[0].columns)


def test_parts_can_be_given_and_taken_back():
    parts, whole = quarters()
    given = documents(whole=whole, **parts)
    schema = infer_schema(given, overrides={"t": {"a": {"adds_to": None}}})
    assert having(schema, "adds_to", "whole") == {"t.b", "t.c", "t.d"}
    with pytest.raises(GroundingError, match="t.a adds_to no 'year'"):
        infer_schema(given, overrides={"t": {"a": {"adds_to": "year"}}})
