"""Reading, editing and using templates files, by both methods, and the generate command."""

import json
import math
import shutil

import pytest
import yaml

from grounding import Grounder, GroundingError, generate, read_corpus
from grounding.cli.configs import root_config
from grounding.generation.facts import SubjectFacts
from grounding.generation.library import Library
from grounding.generation.template import Agreement, Slot, format_parts, parse_parts

TABLES = {
    "team": [
        {"_id": "home", "NAME": "Otters", "CITY": "Brackwater", "PTS": 90},
        {"_id": "vis", "NAME": "Heat", "CITY": "Ashford", "PTS": 98},
    ],
    "player": [
        {"PLAYER_NAME": "Al Bo", "TEAM_CITY": "Ashford", "PTS": 18, "STL": 1},
        {"PLAYER_NAME": "Cy Do", "TEAM_CITY": "Ashford", "PTS": 30, "STL": 2},
    ],
}


@pytest.fixture
def write(grounder, tmp_path):
    def written(*templates, method="grounded", **options):
        file = tmp_path / "own.yaml"
        file.write_text(yaml.safe_dump({"method": method, "templates": list(templates)}))
        return grounder.generate(TABLES, templates=file, **options)

    return written


@pytest.fixture(scope="module")
def paper(league):
    return Grounder("semi_hmm", device="cpu").fit(league.corpus)


@pytest.mark.parametrize("model", ["grounder", "paper"])
def test_a_file_reads_back_as_it_was_written(model, request):
    grounder = request.getfixturevalue(model)
    facts = SubjectFacts(grounder.encoder.tagset)
    library = Library.from_yaml(grounder.templates, facts, "file")
    assert len(library.templates) > 20
    assert library.to_yaml(facts) == grounder.templates


def test_signs_of_the_syntax_can_be_text(grounder):
    facts = SubjectFacts(grounder.encoder.tagset)
    slot = Slot(facts.index["other team.PTS"], wording='a "}" : | #2')
    parts = ("{a|b} \\ ", slot, Agreement("ox", "oxen"), Slot(facts.index["team.NAME"], item=2))
    assert parse_parts(format_parts(parts, facts), facts) == parts


def test_a_hand_written_file_obeys_conditions_and_agreement(write):
    generated = write(
        {"text": "{team.NAME} won by {team.PTS.delta:words} .", "when": "team.PTS.delta > 0"},
        {
            "text": "The {team.NAME} ' {player.PLAYER_NAME} had a {player.PTS} - point day "
            "with {player.STL:words} {steal|steals} against {other team.CITY} .",
            "when": ["player.PTS.rank > 1"],
        },
    )
    assert generated["text"] == (
        "Heat won by eight . The Heat 's Al Bo had an 18 - point day with one steal "
        "against Brackwater ."
    )
    cells = [(span["tag"], span["row"], span["value"]) for span in generated["spans"]]
    assert cells[1] == ("team.PTS.delta", "vis", 8)
    assert cells[-1] == ("team.CITY", "home", "Brackwater")


def test_the_paper_takes_the_template_whose_least_likely_trigger_is_likeliest(write):
    triggers = {"A": [(30, 4), (2, 0.2)], "B": [(24, 8), (1.5, 1)], "C": [(29, 1), (9, 1)]}
    triggers["D"] = [(20, 3), (1, 2)]
    templates = [
        {
            "text": f"{name}{{player.PTS}}",
            "triggers": [
                f"word -> player.{column} = {mean} +- {deviation}"
                for column, (mean, deviation) in zip(("PTS", "STL"), own, strict=True)
            ],
        }
        for name, own in triggers.items()
    ]

    def score(name, values):
        pairs = zip(values, triggers[name], strict=True)
        return min(math.exp(-(((x - mean) / s) ** 2) / 2) / s for x, (mean, s) in pairs)

    first = max(triggers, key=lambda name: score(name, (30, 2)))
    second = max(triggers.keys() - {first}, key=lambda name: score(name, (18, 1)))
    plan = [{"table": "player", "sentences": 10, "by": "player.PTS"}]
    assert write(*templates, method="paper", plan=plan)["text"] == f"{first}30 {second}18"
    assert write(templates[0], method="paper", plan=plan)["text"] == "A30"  # and not twice


def test_the_paper_keeps_to_its_filters_and_its_plan(paper, league_valid):
    entries = yaml.safe_load(paper.templates)["templates"]
    assert all(any(not t.endswith("+- 0.001") for t in entry["triggers"]) for entry in entries)
    assert not any("respectively" in entry["text"] for entry in entries)  # two players
    plan = [
        {"table": "team", "states": ["team.PTS", "other team.PTS"]},
        {"table": "team", "sentences": 3, "omits": ["team.PTS", "other team.PTS"]},
        {"table": "player", "sentences": 10, "by": "player.PTS", "states": ["player.PTS"]},
    ]
    games = league_valid.corpus
    for game, text in zip(games, paper.generate(games, plan=plan), strict=True):
        assert [entries[n - 1]["subject"] for n in text["templates"]] == ["team"] * 4 + [
            "player"
        ] * 10
        assert len(set(text["templates"])) == 14
        points = {s["row"]: s["value"] for s in text["spans"] if s["tag"] == "player.PTS"}
        assert list(points.values()) == sorted(p["PTS"] for p in game.tables["player"])[::-1][:10]
    assert paper.generate(games.documents[0].tables)["text"]  # by the general plan


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("{player.POINTS} .", "template 1: .* did you mean player.PTS"),
        ("{player.PTS .", "no partner"),
        ("{player.PTS:roman}", "no style 'roman'"),
        ("No slot .", "no slot"),
        ({"text": "{player.PTS}", "when": ["player.PTS is big"]}, "FACT TEST VALUE"),
        ({"text": "{player.PTS}", "when": ["player.PTS > many"]}, "must be a number"),
        ({"text": "{player.PTS}", "when": ["game.DAY = Caturday"]}, "one of"),
        ({"text": "{player.PTS}", "if": []}, "field if"),
        ({"text": "{player.PTS}", "weight": "nan"}, "malformed"),
        ({"text": "{player.PTS}", "subject": "coach"}, "no table 'coach'"),
        ({"when": []}, "lacks 'text'"),
    ],
)
def test_a_mistake_in_a_file_is_named(write, template, message):
    with pytest.raises(GroundingError, match=message):
        write(template)


@pytest.mark.parametrize(
    "step", [{"table": "coach"}, {"rows": 3}, {"table": "team", "numbers": "a"}]
)
def test_a_mistake_in_the_plan_is_named(write, step):
    with pytest.raises(GroundingError, match="^plan: "):
        write("{team.PTS}", method="paper", plan=[step])


def test_every_document_gets_its_line(league_run, league_valid, tmp_path, capsys):
    tables = [league_valid.corpus.documents[0].tables, {}, {"team": [{"NAME": "Otters"}]}]
    data = tmp_path / "games.jsonl"
    data.write_text(
        "".join(json.dumps({"id": n, "tables": t}) + "\n" for n, t in enumerate(tables))
    )
    for name in ("a.txt", "a.jsonl"):
        assert (
            generate.main([f"run={league_run}", f"data.path={data}", f"out={tmp_path}/{name}"]) == 0
        )
    lines = list(map(json.loads, (tmp_path / "a.jsonl").read_text().splitlines()))
    assert [line["text"] for line in lines] == (tmp_path / "a.txt").read_text().splitlines()
    assert [line.get("note") for line in lines] == [
        None,
        "it has no table",
        "no template fits its tables",
    ]
    assert "no template fits its tables: 2" in capsys.readouterr().err


def test_the_runs_own_file_can_be_edited(league_run, tmp_path, capsys):
    run = shutil.copytree(league_run, tmp_path / "run")
    file = run / "templates.yaml"
    file.write_text(file.read_text().replace("defeated", "bested"))
    assert generate.main([f"run={run}"]) == 0
    assert "bested" in capsys.readouterr().out
    file.write_text("templates:\n- {team.NAME} won\n")
    assert generate.main([f"run={run}"]) == 1
    assert "templates.yaml, line 2" in capsys.readouterr().err


def test_exp_must_name_the_runs_model(paper, league_run, tmp_path, capsys):
    paper.save(tmp_path / "run")
    assert generate.main([f"run={tmp_path}/run", "+exp=semi_hmm_pr"]) == 0
    expected = paper.generate(read_corpus(split="test"), plan=root_config("generate")["plan"])
    assert capsys.readouterr().out.splitlines() == [text["text"] for text in expected]
    assert generate.main([f"run={league_run}", "+exp=semi_hmm_pr"]) == 1
    assert "another model" in capsys.readouterr().err
