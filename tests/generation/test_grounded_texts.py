"""What the default method writes is checked against the tables, by rules that it never sees."""

import re
from dataclasses import replace
from random import Random

import pytest
import yaml

from grounding import Grounder, make_document, read_corpus
from grounding.corpus.league_writer import CLOSE_GAME, ROUT
from grounding.generation.facts import FactValues, SubjectFacts
from grounding.generation.library import Library
from grounding.metrics.texts import bleu

SPELT = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


def row_of(document, span):
    table = span["tag"].split(".")[0]
    rows = document.tables[table]
    return next(r for at, r in enumerate(rows) if document.row_id(table, at) == span["row"])


def sentences(document, generated):
    """Each sentence, with the rows of its values by table."""
    for found in re.finditer(r"\S.*? \.(?= |$)", generated["text"]):
        rows = {"team": [], "player": [], "game": []}
        for span in generated["spans"]:
            if found.start() <= span["char_start"] < found.end():
                rows[span["tag"].split(".")[0]].append(row_of(document, span))
        yield found[0], rows


def assert_values_are_cells(document, generated):
    bare = generated["text"]
    for span in reversed(generated["spans"]):
        assert generated["text"][span["char_start"] : span["char_end"]] == span["text"]
        bare = bare[: span["char_start"]] + bare[span["char_end"] :]
        _, column, *operator = span["tag"].split(".")
        cell = row_of(document, span)[column]
        if operator:
            home, away = (int(team[column]) for team in document.tables["team"])
            cell = abs(home - away)
        said = span["text"].lower()
        said = {"pair": "2", **{word: str(n) for n, word in enumerate(SPELT)}}.get(said, said)
        assert said == str(cell).lower() or column == "START_POSITION"
    assert not re.search(r"\b\d+\b", bare)


def assert_claims_hold(document, generated):
    teams, players = document.tables["team"], document.tables["player"]
    best, worst = sorted(teams, key=lambda team: -int(team["PTS"]))
    for text, rows in sentences(document, generated):
        assert not re.search(r"\b(one|1) (points|rebounds|boards|assists|steals|blocks)\b", text)
        assert not re.search(r"\b(two|three|four|[2-9]) (rebound|board|assist|steal|block)\b", text)
        assert not re.search(r"\b(will|next|season|career|road|streak|overtime|coach|sore)\b", text)
        if re.search("defeated|beat|edged|routed|blew out", text):
            margin = int(best["PTS"]) - int(worst["PTS"])
            assert rows["team"][0] is best
            assert margin <= CLOSE_GAME or "edged" not in text
            assert margin >= ROUT or not re.search("routed|blew", text)
        for player in rows["player"][:1]:
            played = [p for p in players if p["PTS"] != "N/A"]
            mates = [p for p in played if p["TEAM_CITY"] == player["TEAM_CITY"]]
            stated = [c for c in ("PTS", "REB", "AST") if int(player[c]) >= 10]
            if re.search(r"\b(led|paced)\b|team - high", text):
                assert any(int(player[c]) == max(int(p[c]) for p in mates) for c in ("PTS", "REB"))
            if re.search(r"game - high \d+ points", text):
                assert int(player["PTS"]) == max(int(p["PTS"]) for p in played)
            assert "double - double" not in text or len(stated) >= 2
            assert not re.search("bench|reserve", text) or player["START_POSITION"] in (None, "N/A")
            assert (
                not re.search("in the (win|victory)", text) or player["TEAM_CITY"] == best["CITY"]
            )
            assert (
                not re.search("in the (loss|defeat)", text) or player["TEAM_CITY"] == worst["CITY"]
            )
            assert all(team["CITY"] == player["TEAM_CITY"] for team in rows["team"])


@pytest.fixture(scope="module")
def written(grounder, league_valid):
    return list(zip(league_valid.corpus, grounder.generate(league_valid.corpus), strict=True))


def test_every_value_is_its_cell(written):
    for document, generated in written:
        assert len(generated["spans"]) > 20
        assert_values_are_cells(document, generated)


def test_words_claim_only_what_holds(written):
    for document, generated in written:
        assert_claims_hold(document, generated)
    everything = " ".join(generated["text"] for _, generated in written)
    assert all(word in everything for word in (" led ", "defeated", "bench", "one assist "))


def test_texts_follow_the_writers_plan(written):
    for document, generated in written:
        first, *_ = sentences(document, generated)
        assert len({team["NAME"] for team in first[1]["team"]}) == 2
        best = max(document.tables["player"], key=lambda player: player["PTS"])
        assert best["PLAYER_NAME"] in generated["text"]
        cells = [(s["tag"], s["row"]) for s in generated["spans"] if isinstance(s["value"], int)]
        assert len(cells) == len(set(cells))


def test_a_text_is_the_same_alone_and_whatever_the_reference(grounder, written):
    for document, generated in written[:5]:
        assert grounder.generate(document.tables) == {**generated, "id": "text"}


def test_length_scales_the_texts(grounder, league_valid):
    short, long = (grounder.generate(league_valid.corpus, length=x) for x in (0.3, 2))
    assert sum(len(t["text"]) for t in long) > 1.5 * sum(len(t["text"]) for t in short)


def test_no_template_serves_the_game_that_it_comes_from(league):
    """One game's own wording is barred from it, under another id and with its rows reversed."""
    games = league.corpus.documents[:60]
    small = Grounder(device="cpu").fit(games)
    sources = [entry.get("source") for entry in yaml.safe_load(small.templates)["templates"]]
    assert any(sources)

    def sources_used(documents):
        return [{sources[n - 1] for n in text["templates"]} for text in small.generate(documents)]

    facts = SubjectFacts(small.encoder.tagset)
    marks = FactValues(facts, games).fingerprints(
        Library.from_yaml(small.templates, facts, "").events
    )
    again = [
        replace(game, id="new", tables={name: rows[::-1] for name, rows in game.tables.items()})
        for game in games
    ]
    used = sources_used(again)
    assert not any(mark in own for mark, own in zip(marks, used, strict=True))
    assert set(marks) & set().union(*used)


def test_a_name_that_both_teams_have_is_not_used_alone(grounder, league_valid):
    for document in league_valid.corpus.documents[:10]:
        teams = [{**team, "CITY": "Ashford"} for team in document.tables["team"]]
        generated = grounder.generate({"team": teams, "game": document.tables["game"]})
        assert generated["text"]
        assert not re.search("Ashford (?![A-Z])", generated["text"])


def test_a_spreadsheet_gets_its_own_formats():
    random = Random(0)

    def hill(number):
        name, huts = (
            f"Ben {'ABCDEFGHIJ'[number % 10]}{'aeiou'[number // 10]}x",
            random.randint(1, 4),
        )
        row = {"name": name, "height": random.randint(900, 2500), "huts": huts}
        row["rock"] = random.choice(["granite", "andesite", "basalt"])
        row["dogs"] = random.choice(["yes", "no"])
        text = (
            f"{name} is {'an' if row['rock'][0] == 'a' else 'a'} {row['rock']} hill of "
            f"{row['height']:,} m. It has {huts} hut{'s' * (huts > 1)}. "
            + ("Dogs are welcome. " if row["dogs"] == "yes" else "Animals are banned. ")
            + f"We climbed it {random.randint(5, 40)} years ago."
        )
        return make_document(str(number), text, row)

    grounder = Grounder(device="cpu").fit(list(map(hill, range(50))))
    row = {"name": "Sgurr Mor", "height": 1110, "huts": 1, "rock": "obsidian", "dogs": "no"}
    text = grounder.generate(row)["text"]
    assert text.startswith("Sgurr Mor is an obsidian hill of 1,110 m. ")
    assert sorted(text.split(" m. ")[1].rstrip(".").split(". ")) == [
        "Animals are banned",
        "It has 1 hut",
    ]
    assert "hut" not in grounder.generate({**row, "huts": "N/A"})["text"]


def test_rotowire_texts_are_true_and_like_the_references(shared_data):
    folder = shared_data / "rotowire"
    grounder = Grounder(device="cpu", epochs=4).fit(read_corpus(folder).documents[:400])
    games = read_corpus(folder, split="test").documents[:150]
    texts = grounder.generate(games)
    for game, generated in zip(games, texts, strict=True):
        assert_values_are_cells(game, generated)
        assert_claims_hold(game, generated)
    assert bleu([make_document("", text["text"].split(), None) for text in texts], games) > 13
