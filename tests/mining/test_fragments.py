"""Clauses, and the corpus that they make."""

import pytest

from grounding import make_document
from grounding.corpus.inference import infer_schema
from grounding.mining.fragments import Fragment, FragmentWriter, Link, cut
from grounding.mining.tokens import DataField


def fragments_of(sentence):
    """Cut a sentence in which `@` marks a name and `#` a value."""
    tokens = sentence.split()
    links = [
        Link(at, at + 1, DataField("t.c", "0", token), token[0] == "@")
        for at, token in enumerate(tokens)
        if token[0] in "@#"
    ]
    return [" ".join(tokens[f.start : f.end]) for f in cut(tokens, 0, len(tokens), links)]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Lying near a town , it is #542 m high .", ["it is #542 m high ."]),
        ("@A has #3 beds , #2 baths , and charm .", ["@A has #3 beds , #2 baths"]),
        ("@A has #3 , while @B has #2 .", ["@A has #3", "while @B has #2 ."]),
        ("@A , however , has #3 beds .", ["@A , however , has #3 beds ."]),
        ("@A , which we saw last week , has #3 beds", ["has #3 beds"]),
        ("it has #3 beds ; #2 are new", ["it has #3 beds", "#2 are new"]),
        ("it is ( sadly , they say ) #3 m", ["it is ( sadly , they say ) #3 m"]),
        ("it ended 3 – 1 in #Bath", ["it ended 3 – 1 in #Bath"]),
        ("its owner , #Acme , is far away", ["its owner , #Acme"]),
        ("@A is lovely .", []),
        (", #3 ,", [", #3 ,"]),
    ],
)
def test_cutting(sentence, expected):
    assert fragments_of(sentence) == expected


def test_no_cut_falls_inside_a_value():
    tokens = ["born", "May", "3", ",", "1901", ",", "and", "forgotten"]
    [fragment] = cut(tokens, 0, len(tokens), [Link(1, 5, DataField("t.born", "0", ""), False)])
    assert (fragment.start, fragment.end) == (0, 5)


def test_a_line_holds_the_expressed_cells_and_the_names_of_their_rows():
    rows = [
        {"name": "Avon", "km": 12, "towns": ["Bath", "Ely"], "depth": 3},
        {"name": "Brue", "km": 7, "towns": ["Wells"], "depth": 4},
    ]
    document = make_document("d", "Avon and Brue.  It passes  Ely, 5 km further.", {"river": rows})
    writer = FragmentWriter(infer_schema([document]), "en")
    town = Link(6, 7, DataField("river.towns", "0", "Ely"), False)
    delta = Link(8, 9, DataField("river.km.delta", "0", ""), False)
    first, second = writer.lines(document, [Fragment(4, 7, [town]), Fragment(8, 11, [delta])])
    assert first == {
        "id": "d:4-7",
        "text": "It passes  Ely",
        "tables": {"river": [{"_id": "0", "name": "Avon", "towns": ["Ely"]}]},
    }
    assert [row["km"] for row in second["tables"]["river"]] == [12, 7]
