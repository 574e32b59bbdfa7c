"""With a run, supported claims come with their proofs, and errors with the words that mend them."""

from pathlib import Path

import pytest

from grounding import Grounder, correct, query, read_corpus

ROW = {"name": "Moss Barn", "village": "Ashholt", "bedrooms": 3, "price": "£1,150"}
ROW |= {"beach": "2.5 km", "pets": "yes", "extras": "piano", "opens": "2025-03-15"}


@pytest.fixture(scope="module")
def cottages():
    corpus = read_corpus(Path(__file__).parents[2] / "examples" / "cottages.csv", text="listing")
    return Grounder(device="cpu").fit(corpus)


@pytest.mark.parametrize(
    ("sentence", "wrong", "right"),
    [
        ("A week costs £{}.", "830", "1,150"),
        ("With {} bedrooms, Moss Barn suits a quiet stay in Ashholt.", "five", "three"),
        ("With 3 bedrooms, Moss Barn suits a quiet stay in {}.", "Ashmere", "Ashholt"),
        ("The beach is {} m away.", "900", "2,500"),
        ("The season opens on {}.", "2 April 2025", "15 March 2025"),
    ],
)
def test_corrections_keep_the_texts_format(sentence, wrong, right, cottages):
    found = cottages.check(sentence.format(wrong), ROW)
    assert correct(sentence.format(wrong), found) == sentence.format(right)
    assert " m " not in sentence or found["errors"][0]["reason"].endswith("which is 2,500 m.")
    assert found["score"] < cottages.check(sentence.format(right), ROW)["score"] == 1


def test_a_glossary_does_not_change_learnt_columns(cottages, caplog):
    found = cottages.check("A week costs £1,150.", ROW, glossary={"price": {"scale": 0.01}})
    assert found["score"] == 1 and "reads price as it learnt to" in caplog.text


def test_every_proof_runs_again(grounder, league_valid):
    operators, claims = set(), 0
    for document, found in grounder.check_stream(league_valid.corpus.documents[:6]):
        for claim in found["supported"]:
            if (
                isinstance(claim["value"], int | float)
                and len(claim["cells"]) != 2
                or "-" in claim["query"]
            ):
                assert query(claim["query"], document.data) == claim["value"]
                operators.add(claim["tag"].rpartition(".")[2])
                claims += 1
    assert claims > 60 and {"delta", "rank"} <= operators
