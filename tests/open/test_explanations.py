"""A fact's cells, query and reason, and the words that mend a wrong claim."""

import random
from pathlib import Path

import numpy as np
import pytest

import grounding
from grounding.open import OpenReader
from grounding.open.claims import Claim, Kind
from grounding.open.evidence import Picked
from grounding.open.explanation import Explainer
from grounding.open.features import Features
from grounding.queries import proving
from grounding.queries.candidates import Op
from grounding.queries.relations import Outcome, Pair, Relation
from tests.open.data import CALLS, EXAMPLES, GRID, SHOP, SHOPS, checked, rows
from tests.open.test_reader import document


def test_the_example_has_two_errors_with_their_proof():
    errors = grounding.check(EXAMPLES / "shop.md", EXAMPLES / "shop.json")["errors"]
    assert [(e["expected"], e["replacement"], e["cells"][0], e["reason"]) for e in errors] == [
        (
            "Saturday",
            "Saturday",
            "/days/5/date",
            "The highest value of visitors is 468 (Saturday 2025-03-08).",
        ),
        (1265, "1,265", "/days/1/takings", "Takings for Tuesday 2025-03-04 is £1,265."),
    ]


@pytest.mark.parametrize(
    "text, data, cells",
    [
        ("Takings peaked at £3,340.", SHOP, ["/days/5/takings"]),
        ("Total revenue was 17,200.", SHOPS, ["/0/revenue", "/1/revenue", "/2/revenue"]),
        ("Retail sales in Spain fell by $20,000 from 2018 to 2019.", GRID, ["/4/1", "/4/3"]),
    ],
)
def test_a_supported_figure_lists_just_its_cells(text, data, cells):
    [claim] = [one for one in checked(text, data)["supported"] if one["type"] == "number"]
    assert sorted(claim["cells"]) == cells


@pytest.mark.parametrize(
    "text, data, reason, mended",
    [
        ("The share is {}%.", {"share": 0.45}, "Share is 45%.", ("54", "45")),
        ("Sales were ${} million.", {"sales": 2_431_000}, "Sales is $2.4 million.", ("4.2", "2.4")),
        ("The fare is €{}.", {"fare": 18900, "currency": "EUR"}, "Fare is €189.", ("198", "189")),
        ("It was a {}-minute ride.", {"ride_min": 38}, "Ride min is 38 min.", ("48", "38")),
        ("The low was {}°C.", {"low_c": 4}, "Low c is 4°C.", ("-4", "4")),
    ],
)
def test_a_reason_and_a_replacement_are_in_the_texts_own_units(text, data, reason, mended):
    wrong, right = map(text.format, mended)
    record = checked(wrong, data)
    assert [error["reason"].lower() for error in record["errors"]] == [reason.lower()]
    assert grounding.correct(wrong, record) == right


def test_a_value_in_the_wrong_row_is_mended_at_one_end_only():
    text = "The top genre on Thursday was travel."
    assert grounding.correct(text, checked(text, SHOP)) in (
        "The top genre on Thursday was poetry.",
        "The top genre on Tuesday was travel.",
    )


@pytest.fixture(scope="module")
def reader():
    return OpenReader(device="cpu")


def explainer(reader, text, data):
    [(_, passages)] = reader.passages([document(text, data)])
    return Explainer(Features(next(passages)), data, {"rose": "fell", "more": "less"})


def worded(mender, words, kind):
    start = mender.text.plain.index(words)
    tokens = mender.text.span(start, start + len(words))
    spelt = (own for own in mender.passage.claims if (own.tokens, own.kind) == (tokens, kind))
    return next(spelt, Claim(kind, tokens))


@pytest.mark.parametrize(
    "marked, how, held, new",
    [
        ("It has [three] rooms.", "figure", 5, "five"),
        ("It has [three] rooms.", "figure", 1, None),
        ("It is an [8]% rise.", "figure", 7, None),
        ("The call went to [Lindt].", "name", "Cora Marsh", "Marsh"),
        ("The call went to [Joel].", "name", "Cora Marsh", "Cora"),
        ("Most were [bookings].", "name", "Complaint", "complaints"),
        ("It is in Upper [Wick].", "state", "Upper Holm", "Holm"),
        ("It was [delivered].", "state", "SHIPPED", "shipped"),
        ("It was [delivered].", "state", "transit", None),
        ("It [is not heated].", "state", True, "is heated"),
        ("It [can't be folded].", "state", True, "can be folded"),
        ("It is [heated].", "state", False, "not heated"),
        ("It is [unheated].", "state", True, "heated"),
        ("There is [a sauna].", "state", False, "no sauna"),
        ("It takes [no cards].", "state", True, "cards"),
        ("Calls [rose more].", "relation", Outcome.LESS, None),
        ("It does not [fold].", "state", True, None),
        ("Calls [rose].", "relation", Outcome.LESS, "fell"),
        ("Calls [rose].", "relation", Outcome.EQUAL, None),
        ("It had [more] calls.", "relation", Outcome.LESS, "fewer"),
        ("[All] desks grew.", "relation", Outcome.MOST, "Not all"),
        ("[None] of them grew.", "relation", Outcome.ALL, "All"),
    ],
)
def test_a_replacement_fits_its_sentence_or_is_none(reader, marked, how, held, new):
    mender = explainer(reader, marked.replace("[", "").replace("]", ""), CALLS).mender
    claim = worded(mender, marked[marked.index("[") + 1 : marked.index("]")], Kind[how.upper()])
    assert mender.fitting(claim, getattr(mender, how)(claim, held)) == new


def generated(seed):
    """Days out of order, with groups, answers, empty cells and figures in strings."""
    rng = random.Random(seed)
    lines = [
        (
            f"2024-{4 + day // 5:02}-{1 + 3 * (day % 5):02}",
            rng.choice(["Data", "Web", "Ops"]),
            rng.random() < 0.5,
            rng.choice([None, *range(-5, 40)]),
            f"£{rng.randint(5, 40)}.50",
            f"{rng.randint(0, 4)} goals to {rng.randint(0, 4)}",
        )
        for day in rng.sample(range(15), 12)
    ]
    return {"limit": 20, "jobs": rows("day team urgent cost fee score", *lines)}


def facts(features, rng):
    """One operand of each make: alone, in a pair, and in each of its relations."""
    own, lines, amounts = features.operands, features.candidates.lines, features.amount
    makes = {
        (own.op[at], lines[own.row[at]].shape, lines[own.column[at]].shape): at
        for at in rng.sample(range(len(own.op)), len(own.op))
    }
    for at in rng.sample(list(makes.values()), min(len(makes), 30)):
        yield from (
            (Kind.RELATION, Picked((at,), relation, outcome))
            for relation, outcome in enumerate(features.outcomes[at])
            if outcome
        )
        if amounts[at] or own.op[at] == Op.BLANK:
            yield Kind.FIGURE, Picked((at,), 0, abs(np.nan_to_num(own.value[at])))
        if own.above[at, 0] >= 0:
            yield Kind.FIGURE, Picked((at,), 1, own.above[at, 0] + 1)
        other = rng.choice(np.flatnonzero(amounts).tolist() or [at])
        if amounts[at] and own.value[other] and abs(own.value[at]) != abs(own.value[other]):
            outcome = Outcome.GREATER if own.value[at] > own.value[other] else Outcome.LESS
            yield Kind.RELATION, Picked((at, other), Relation.COMPARISON, outcome)
            yield Kind.FIGURE, Picked((at, other), rng.choice(list(Pair)), 3)


def explained(reader, text, data):
    """Each listed fact, and whether it has a query. One that it has must give its value."""
    explain = explainer(reader, f"Take 25. {text}", data)
    claims = {Kind.FIGURE: explain.features.passage.figures[0]}
    for kind, picked in facts(explain.features, random.Random(0)):
        fact, _ = explain(claims.get(kind, Claim(kind, range(1))), picked, True)
        assert fact.reason.endswith(".") and "the entry" not in fact.reason.lower()
        if fact.query:
            value = kind == Kind.RELATION or pytest.approx(fact.value)
            assert grounding.query(fact.query, data) == value, fact
        if explain.operands.op[picked.operands[0]] != Op.BLANK:
            yield fact


@pytest.mark.parametrize("run", [True, False], ids=["small data", "as large data"])
@pytest.mark.parametrize("data", [generated(0), generated(1), GRID], ids=["0", "1", "grid"])
def test_every_fact_of_a_table_has_a_query_that_gives_it(reader, data, run, monkeypatch):
    monkeypatch.setattr(proving, "RUN_UP_TO", proving.RUN_UP_TO * run)
    text = "Urgent jobs of Data and Web cost more than 10 in May, unlike Spain and Italy."
    assert [fact.reason for fact in explained(reader, text, data) if not fact.query] == []


def test_the_facts_of_written_reports_have_queries_that_give_them(reader, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "experiments/open_model")
    from written import FOLDER, reports

    some = (next(reports(file)) for file in sorted(FOLDER.glob("*.txt")))
    found = [fact for own in some for fact in explained(reader, own.text, own.data)]
    assert sum(bool(fact.query) for fact in found) > 0.98 * len(found)
