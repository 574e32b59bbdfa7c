"""An ignored column reaches no output, whatever the shape of the data, and all else stays."""

import json
from pathlib import Path

import pytest

from grounding import GroundingError, read_corpus

IGNORED = {"record": {"email": "ignore"}}
HEADER, ROW = ["name", "E-mail", "age"], ["Ann", "secret", 5]
RESULT = {"columns": HEADER, "rows": [ROW, ["Bo", "secret", 6]]}


def cube(*dimensions, value, **more):
    described = {
        code: {"category": {"index": [*labels], "label": labels}} for code, labels in dimensions
    }
    size = [len(labels) for _, labels in dimensions]
    return {"id": [*described], "size": size, "dimension": described, "value": value, **more}


WHO, WHAT = ("who", {"a": "Ann"}), ("what", {"age": "Age", "email": "Address"})
SHAPES = [
    [["Staff"], ["name", "E-mail", "age"], ["Ann", "secret", 5]],
    [["name", "contact", "contact"], ["name", "E-mail", "town"], ["Ann", "secret", "Coldby"]],
    [["name", "Ann"], ["E-mail", "secret"]],
    [["Ann", "age", 5], ["Ann", "email", "secret"]],
    [["Ann", "email", "secret"], ["Ann", "age", 5]],
    [["Ann", "email", "secret"], ["Bob", "email", "secret"]],
    [["Ann", "email", "secret"]],
    [["Staff"], ["email", "secret"], ["name", "Ann"]],
    [["email", "secret@a.example"], ["Ann", 5]],
    [["email", "name"], ["secret", "Ann"]],
    [["email", "secret", "secret too"], ["name", "Ann", "Bob"], ["age", 5, 6]],
    {"of": "Ann", "d": [["email", "secret", "secret too"], ["age", 5, 6], ["cm", 110, 120]]},
    [["Staff", "email", "secret", "secret too"], ["Ann", "age", 5, 6]],
    [["who", "name", "Ann"], ["reach", "email", "secret"], ["home", "town", "Ayr"]],
    [["Staff", "2024", "final"], HEADER, ROW],
    [["Staff", "as of", 45000], HEADER, ROW],
    [["Staff"] * 3, HEADER, ROW, [], ["Cy", "secret", "unknown"], ["Di", "secret", 7]],
    [["who", "reach", "years"], HEADER, ROW],
    [["name", "Email", "", "age"], ["", "home", "work", ""], ["Ann", "secret", "secret", 5]],
    [["", "Email", ""], ["name", "home", "work"], ["Ann", "secret", "secret"]],
    [["name", "age"], ["Ann", 5], [], ["town", "size", "email (work)"], ["Ayr", 3, "secret"]],
    [["name", "age"], ["Ann", 5], ["email", "size"], ["secret", 3], ["secret", 4]],
    [["name", "town"], ["Ann", "Ayr"], [], ["email", "name"], ["secret", "Bo"]],
    [["email", "age"], ["secret", 5], [], ["Towns"], ["head", "size"], ["Ann", 3]],
    [["name", "", "Ann"], ["email", "is", "secret"], ["age", "is", 5], ["town", "is", "Ayr"]],
    [["name", "extra"], ["Ann", json.dumps({"email": "secret"})]],
    {"name": "Ann", "email": [{"to": "secret"}, {"to": "secret"}]},
    {"email": "secret", "staff": [{"name": "Ann", "email": "secret"}, {"a": {"email": "secret"}}]},
    [{"key": "name", "value": "Ann"}, {"key": "email", "value": "secret"}],
    [{"field": "name", "answer": "Ann"}, {"field": "email", "answer": "secret"}],
    [{"subject": "Ann", "predicate": "email", "object": "secret"}],
    {"labels": ["name", "email", "age"], "values": ["Ann", "secret", 5]},
    {"labels": ["name", "email"], "values": ["Ann", "secret"]},
    RESULT,
    {"header": HEADER, "body": [ROW, ["Bo", "secret"], None, [*ROW, "more"]]},
    {"fields": [{"name": "who"}, {"name": "e", "label": "Email"}], "rows": [["Ann", "secret"]]},
    {"columns": ["Ann"], "index": ["age", "email"], "data": [[5], ["secret"]]},
    {"columns": ["what", "Ann", "Bo"], "rows": [["age", 5, 6], ["email", "secret", "secret"]]},
    [{"role": "user", "content": "Who?"}, {"role": "tool", "content": json.dumps(RESULT)}],
    {"content": json.dumps({"inner": json.dumps({"name": "Ann", "email": "secret"})})},
    cube(WHO, ("email", {"secret": "secret", "b": "secret"}), value=[1, 2]),
    cube(WHO, WHAT, value=[5, "secret"]),
    cube(WHO, WHAT, value={"1": "secret", "0": 5}, role={"metric": ["what"]}),
]


@pytest.mark.parametrize("data", SHAPES)
def test_an_ignored_column_leaves_data_of_any_shape(data):
    [document] = read_corpus([{"text": "", "data": data}], schema=IGNORED)
    assert "Ann" in str(document.data) and "secret" not in str([document.data, document.tables])


@pytest.mark.parametrize("out", ["page.html", "a.jsonl", "a.csv"])
def test_no_output_of_check_has_it(out, cli):
    lines = ({"text": "Ann is 6, and her email is unknown.", "data": data} for data in SHAPES)
    Path("data.jsonl").write_text("\n".join(map(json.dumps, lines)))
    Path("schema.yaml").write_text(json.dumps(IGNORED))
    status, *said = cli("check", "data.path=data.jsonl", "data.schema=schema.yaml", f"out={out}")
    assert status == 0 and "secret" not in str(said) + Path(out).read_text()


def test_a_cell_that_only_says_the_name_is_kept():
    rows = [{"who": "Ann", "by": "email", "age": 5, "email": "secret"}, {"who": "Bo", "age": 6}]
    grid = [["who", "by", "age", "email"], ["Ann", "email", 5, "secret"], ["Bo", "post", 6, ""]]
    first, second = read_corpus([{"text": "", "d": d} for d in (rows, grid)], schema=IGNORED)
    assert first.data["d"][0] == {"who": "Ann", "by": "email", "age": 5}
    assert [row[:3] for row in second.data["d"]] == [row[:3] for row in grid]


@pytest.mark.parametrize(
    "grid",
    [
        [["email", "age", "pay"], ["a", 25, 31000], ["b", 41, 52000], ["c", 33, 40000]],
        [["email", "Jan", "Feb"], ["a", 5, 6], ["b", 7, 8]],
        [["email", "maths", "art"], ["a@a.example", 5, 6], ["b@a.example", 7, 8]],
    ],
)
def test_a_table_that_is_plainly_upright_keeps_its_other_headers(grid):
    [document] = read_corpus([{"text": "", "d": grid}], schema=IGNORED)
    assert document.data["d"] == [[None, *row[1:]] for row in grid]


def test_a_table_or_a_pointer_narrows_the_name():
    line = {"text": "", "id": 1, "name": "A", "staff": [{"name": "B"}], "shops": [{"name": "C"}]}
    for schema, left in [
        ({"staff": {"name": "ignore"}}, "AC"),
        ({"record": {"/name": "ignore"}}, "BC"),
    ]:
        [document] = read_corpus([line], schema=schema)
        assert "".join(filter(str.isupper, json.dumps(document.data))) == left


@pytest.mark.parametrize(
    ("schema", "message"),
    [
        ("email: ignore", "write `record: {email: ignore}`"),
        ("record: {email: ignored}", "has no kind 'ignored'; choose from ignore"),
        ("record: {email: {ignored: true}}", "has no field 'ignored'"),
        ("record: {email: {ignore: 'yes'}}", "must be true or false"),
        ("record: [email]", "must have the form"),
        ("record: {mail: ignore}", "no column 'mail' to ignore; choose from name, E-mail, age"),
    ],
)
def test_a_mistyped_schema_is_refused(schema, message, cli):
    Path("data.jsonl").write_text(json.dumps({"text": "Ann is 5.", "data": [HEADER, ROW]}))
    Path("schema.yaml").write_text(schema)
    status, _, messages = cli(
        "check", "data.path=data.jsonl", "data.schema=schema.yaml", "out=a.html"
    )
    assert status == 1 and message in " ".join(messages.split()) and not Path("a.html").exists()
    with pytest.raises(GroundingError, match="schema"):
        read_corpus("data.jsonl", schema="schema.yaml")
