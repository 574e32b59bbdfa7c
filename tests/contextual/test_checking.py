"""Errors planted in simulated texts are found, and correct texts are left alone."""

from dataclasses import replace

import pytest
from corpora import campsites, laptops, shops

from grounding import Grounder, GroundingError


def altered(document, start, end, words):
    assert len(words) == end - start
    return replace(document, tokens=[*document.tokens[:start], *words, *document.tokens[end:]])


def plant(league, tag, kind, change):
    """Each game's first span of this tag and kind, rewritten: (document, span) pairs."""
    planted = []
    for document, truth in zip(league.corpus, league.truth, strict=True):
        for span in truth["spans"]:
            if (span["tag"], span["kind"]) == (tag, kind) and (words := change(span, document)):
                planted.append((altered(document, span["start"], span["end"], words), span))
                break
    assert len(planted) >= 10
    return planted


def flags_at(grounder, planted):
    """The flag on each planted error, or {}."""
    verdicts = grounder.check([document for document, _ in planted])
    return [
        next(
            (flag for flag in verdict["errors"] if flag["start"] <= span["start"] < flag["end"]), {}
        )
        for verdict, (_, span) in zip(verdicts, planted, strict=True)
    ]


def share(flags, planted, right):
    return sum(
        bool(flag) and right(flag, span) for flag, (_, span) in zip(flags, planted, strict=True)
    ) / len(planted)


def test_correct_texts_are_hardly_flagged(grounder, league_valid):
    flags = sum(len(verdict["errors"]) for verdict in grounder.check(league_valid.corpus))
    numbers = sum(
        span["kind"] == "number" for truth in league_valid.truth for span in truth["spans"]
    )
    assert flags < 0.01 * numbers


def test_the_opening_of_a_correct_text_is_correct_alone(grounder, league_valid):
    openings = [
        replace(d, tokens=d.tokens[: d.sentence_starts[1]], sentence_starts=[0])
        for d in league_valid.corpus
    ]
    assert [error for verdict in grounder.check(openings) for error in verdict["errors"]] == []


@pytest.mark.parametrize("tag", ["player.PTS", "player.REB", "team.WINS"])
def test_a_wrong_number_is_flagged_with_its_cell(grounder, league_valid, tag):
    planted = plant(league_valid, tag, "number", lambda span, _: [str(span["value"] + 3)])

    def right(flag, span):
        return (flag["type"], flag["tag"], flag["row"], flag["expected"]) == (
            "number",
            tag,
            span["row"],
            span["value"],
        )

    assert share(flags_at(grounder, planted), planted, right) > 0.85


def test_a_wrong_weekday_is_a_name_error(grounder, league_valid):
    planted = plant(
        league_valid,
        "game.DAY",
        "category",
        lambda span, _: ["Monday" if span["text"] != "Monday" else "Friday"],
    )
    flags = flags_at(grounder, planted)
    assert (
        share(flags, planted, lambda f, s: (f["type"], f["expected"]) == ("name", s["value"])) > 0.9
    )


def test_figures_under_another_name_blame_the_name(grounder, league_valid):
    document = league_valid.corpus.documents[0]
    players = document.tables["player"]
    true = max(players, key=lambda row: row["PTS"])
    named = next(
        row for row in players if all(row[c] not in (None, true[c]) for c in ("PTS", "REB", "AST"))
    )
    text = f"{named['PLAYER_NAME']} contributed {true['PTS']} points, "
    text += f"{true['REB']} rebounds and {true['AST']} assists."
    errors = grounder.check(text, document.tables)["errors"]
    assert [(e["type"], e["text"], e["expected"]) for e in errors] == [
        ("name", named["PLAYER_NAME"], true["PLAYER_NAME"])
    ]


def test_words_that_the_cells_contradict(grounder, league_valid):
    found = []
    for document in league_valid.corpus.documents[:10]:
        loser, winner = sorted(document.tables["team"], key=lambda row: row["PTS"])
        own = [row for row in document.tables["player"] if row["TEAM_CITY"] == winner["CITY"]]
        low = min((row for row in own if row["START_POSITION"]), key=lambda row: row["PTS"])
        text = (
            f"The {loser['CITY']} {loser['NAME']} defeated the {winner['CITY']} {winner['NAME']}. "
            f"{low['PLAYER_NAME']} led the {winner['NAME']} with {low['PTS']} points. "
            f"{low['PLAYER_NAME']} had {low['PTS']} points off the bench."
        )
        errors = grounder.check(text, document.tables)["errors"]
        found.append([(error["text"], error["tag"]) for error in errors])
    expected = [
        ("defeated", "team.PTS.delta"),
        ("led", "player.PTS.rank"),
        ("bench", "player.START_POSITION"),
    ]
    assert found.count(expected) >= 8


def test_numbers_from_outside_the_tables_are_unsupported_not_wrong(grounder, league_valid):
    outside = unsupported = 0
    verdicts = grounder.check(league_valid.corpus)
    for document, truth, verdict in zip(
        league_valid.corpus, league_valid.truth, verdicts, strict=True
    ):
        numbers = {at for at, token in enumerate(document.tokens) if token.isdigit()}
        numbers -= {span["start"] for span in truth["spans"]}
        outside += len(numbers)
        unsupported += len(numbers & {place["start"] for place in verdict["unsupported"]})
    assert unsupported > 0.85 * outside > 0


def test_a_text_with_no_table_gets_a_note(grounder):
    verdict = grounder.check("Ann Lee scored 12 points.", {})
    assert "no table" in verdict["note"]
    assert verdict["errors"] == []
    assert [place["text"] for place in verdict["unsupported"]] == ["Ann Lee", "12"]


def test_what_a_number_claims_does_not_depend_on_its_truth(grounder, league_valid):
    planted = plant(
        league_valid, "player.PTS", "number", lambda span, _: span["text"].isdigit() and ["77"]
    )
    originals = {document.id: document for document in league_valid.corpus}
    for document, span in planted[:10]:
        (_, true), (_, false) = grounder.claims([originals[document.id], document])
        assert [(c["start"], c["tag"], c["row"]) for c in true] == [
            (c["start"], c["tag"], c["row"]) for c in false
        ]
        assert [c["start"] for c in false if not c["agrees"] and c not in true] == [span["start"]]


def test_categories_and_negations_in_another_domain():
    trained = Grounder(device="cpu").fit(campsites()[0])
    row = {"name": "Elm Cove", "price": "low", "pets": "yes"}

    def wrong(text, **cells):
        return [(e["tag"], e["expected"]) for e in trained.check(text, row | cells)["errors"]]

    assert wrong("Elm Cove charges bargain fees and welcomes dogs.") == []
    assert wrong("Elm Cove charges steep fees.") == [("site.price", "low")]
    assert wrong("Elm Cove never welcomes dogs.") == [("site.pets", "yes")]
    assert wrong("Elm Cove welcomes dogs.", pets="no") == [("site.pets", "no")]
    assert wrong("Fir Glen opens all year.") == [("site.name", "Elm Cove")]


def test_a_wrong_date_is_one_error_and_a_negation_keeps_to_its_clause():
    trained = Grounder(device="cpu").fit(laptops()[0])
    row = {"released": "2021-03-04", "change": -5, "touch": "no", "camera": "yes"}
    text = (
        "The model shipped on 9 March 2021. The lid has no touchscreen and the frame has a webcam."
    )
    errors = trained.check(text, row)["errors"]
    assert [(e["text"], e["expected"]) for e in errors] == [("9 March 2021", "2021-03-04")]
    errors = trained.check(text, row | {"released": "2021-03-09", "camera": "no"})["errors"]
    assert [(e["text"], e["expected"]) for e in errors] == [("webcam", "no")]


@pytest.fixture(scope="module")
def chain():
    """A model of shops, and tables that it has not seen."""
    trained = Grounder(device="cpu").fit(shops()[0])
    sales = {"Dover": (20, 21, 30, 33), "Epsom": (40, 42, 44, 47), "Frome": (11, 12, 14, 15)}
    rows = [
        {"town": town, **{f"q{n}": q for n, q in enumerate(own, 1)}, "year": sum(own)}
        for town, own in sales.items()
    ]
    return trained, {"shop": rows}


def errors_in(chain, text):
    trained, tables = chain
    return [(e["text"], e["tag"], e["expected"]) for e in trained.check(text, tables)["errors"]]


def test_subtotals_are_checked_but_not_aligned(chain):
    text = "Dover sold {} vans before July. Epsom delivered {} vans after June."
    assert errors_in(chain, text.format(41, 91)) == []
    assert errors_in(chain, text.format(45, 95)) == [
        ("45", "shop.q2.so_far", 41),
        ("95", "shop.q3.onward", 91),
    ]
    trained, tables = chain
    assert trained.check(text.format(41, 91), tables)["unsupported"] == []
    spans = trained.align(text.format(41, 91), tables)["spans"]
    assert [span["text"] for span in spans if span["kind"] != "word"] == ["Dover", "Epsom"]


def test_an_ordinal_is_checked_where_it_gives_a_rank(chain):
    text = "Dover was {} in the chain with 104 vans. Frome held its second fair."
    assert errors_in(chain, text.format("second")) == []
    assert errors_in(chain, text.format("third")) == [("third", "shop.year.rank", 2)]


def test_the_papers_model_lists_what_it_cannot_tie_to_a_cell(league):
    documents = league.corpus.documents[:40]
    trained = Grounder("semi_hmm", device="cpu").fit(documents)
    player = documents[0].tables["player"][0]
    text = f"{player['PLAYER_NAME']} scored {player['PTS']} points and had 7777 rebounds."
    verdict = trained.check(text, documents[0].tables)
    assert [place["text"] for place in verdict["unsupported"]] == ["7777"]
    assert "contextual" in verdict["note"]
    with pytest.raises(GroundingError, match="contextual"):
        list(trained.claims(documents))
