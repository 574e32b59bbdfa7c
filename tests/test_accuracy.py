"""The default model keeps the figures of the docs on real corpora, give or take a seed's luck."""

import pytest

from experiments.accuracy import (
    SYNONYMS,
    Study,
    borrowed,
    domain_scores,
    planted_scores,
    transposed,
)
from grounding import Grounder
from grounding.metrics.words import score_alignments


@pytest.fixture(scope="module")
def study(shared_data):
    return Study(shared_data)


@pytest.fixture(scope="module")
def trained(study):
    return Grounder(device="cpu").fit(study.train)


def test_alignment_on_rotowire(study, trained):
    alignments = trained.align(study.valid)
    scores = score_alignments(study.labels, alignments, SYNONYMS)
    assert scores["tag"]["f1"] >= 0.925
    assert scores["cell"]["f1"] >= 0.92
    assert scores["numbers"]["f1"] >= 0.978
    assert scores["by_kind"]["word"]["accuracy"] >= 0.8
    assert study.calibration_error(alignments) <= 0.03


def test_flags_on_machine_written_summaries(study, trained):
    scores = study.flag_scores(trained)
    assert scores["all"]["p"] >= 0.82
    for view, least in {"all": 0.56, "number": 0.73, "name": 0.455, "word": 0.44}.items():
        assert scores[view]["f1"] >= least, view


def test_correct_numbers_of_human_summaries_are_hardly_flagged(study, trained):
    flagged, _, numbers = study.false_alarms(trained)
    assert flagged <= 0.015 * numbers


@pytest.mark.parametrize("change", [transposed, borrowed])
def test_flags_are_calibrated_on_errors_that_training_does_not_plant(study, trained, change):
    errors = study.check_calibration(trained, change)
    assert errors["all"] <= 0.02
    assert errors["from 0.1"] <= 0.06


def test_a_city_of_two_teams_goes_with_the_name_beside_it(study, trained):
    games = [
        game
        for game in study.train
        if {row["NAME"] for row in game.tables["team"]} == {"Lakers", "Clippers"}
    ]
    assert {row["CITY"] for game in games for row in game.tables["team"]} == {"LA", "Los Angeles"}
    for game in games:
        spans = trained.align("The Los Angeles Clippers beat the Los Angeles Lakers.", game.tables)
        rows = [span["row"] for span in spans["spans"] if span["kind"] == "string"]
        assert rows[0] == rows[1] != rows[2] == rows[3]


@pytest.mark.parametrize(("name", "least"), [("restaurants", 0.939), ("weather", 0.979)])
def test_other_domains(shared_data, name, least):
    assert domain_scores(shared_data / name)["f1"] >= least


def test_plain_cases(shared_data):
    scores = planted_scores(shared_data / "inns")
    assert scores["caught"] >= 0.96
    assert scores["false_alarms"] <= 0.04
