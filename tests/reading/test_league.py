from grounding.corpus.league import simulate_league
from grounding.corpus.league_writer import CLOSE_GAME, ROUT
from grounding.corpus.pointers import resolve

WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


def test_the_league_is_seeded_and_its_splits_differ():
    assert simulate_league("valid", 3) == simulate_league("valid", 3)
    others = [("valid", 1, 0), ("valid", 1, 1), ("test", 1, 0)]
    assert len({tuple(simulate_league(*other).truth[0]["tokens"]) for other in others}) == 3


def test_every_stated_value_is_its_cell(league):
    for document, truth in zip(league.corpus, league.truth, strict=True):
        for span in truth["spans"]:
            table, column, *delta = span["tag"].split(".")
            cells = {
                document.row_id(table, i): r[column] for i, r in enumerate(document.tables[table])
            }
            cell = cells.pop(span["row"])
            assert span["value"] == (cell - cells.popitem()[1] if delta else cell)
            said = " ".join(document.tokens[span["start"] : span["end"]])
            if span["kind"] in ("number", "string"):
                assert str(WORDS.index(said) if said in WORDS else said) == str(span["value"])


def test_verbs_follow_the_margin(league):
    spans = [span for truth in league.truth for span in truth["spans"]]
    assert max(span["value"] for span in spans if span["text"] == "edged") <= CLOSE_GAME
    assert min(span["value"] for span in spans if span["text"] == "routed") >= ROUT


def test_no_fixed_wording_teaches_a_false_phrase(grounder):
    learnt = {phrase.phrase for phrase in grounder.lexicon()}
    assert "point" in learnt and learnt.isdisjoint({"night", "respectively", "team"})


def test_a_true_span_points_to_its_cells():
    league = simulate_league("valid")
    document, truth = league.corpus.documents[0], league.truth[0]
    numbers = [span for span in truth["spans"] if span["kind"] == "number"]
    for span in numbers:
        own, *others = (resolve(document.data, pointer) for pointer in span["cells"])
        assert own - sum(others) == span["value"]
    assert numbers
