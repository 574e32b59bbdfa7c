"""The flattened chain against the three levels that it stands for."""

import itertools
import math

import pytest
import torch
from torch.testing import assert_close

from grounding import Grounder
from grounding.encoded import Inventory, Tag
from grounding.lattice import forward_backward
from grounding.models.generative.batches import States
from grounding.models.liang import Liang

INVENTORY = Inventory(("?",), ("t",), (True,), (Tag("t.a", "number", 0, 0, "a"),))
# The null record, then two rows with a null field and the field t.a each.
STATES = States((-1, -1, 0, -1, 0), (2,))
RECORDS = [(0, 1, {1: 0}), (1, 2, {2: 1, 0: 2}), (1, 2, {2: 3, 0: 4})]  # type, peers, field: state
START, STOP = 3, 3  # in `Liang.fields`: the row of type 0's start, and the last column


def cuts(items):
    """Every way of cutting a list into runs."""
    for marks in itertools.product([False, True], repeat=len(items) - 1):
        edges = [0, *(i + 1 for i, mark in enumerate(marks) if mark), len(items)]
        yield [items[a:b] for a, b in itertools.pairwise(edges)]


def likelihood(records, fields, segments, emission):
    """Liang et al.'s story, told step by step: records, their fields, and each field's words."""

    def record_mass(kind, states, words):
        total = 0
        for runs in cuts(words):
            for chosen in itertools.product(states, repeat=len(runs)):
                steps = itertools.pairwise([START + kind, *chosen, STOP])
                mass = math.prod(fields[a, b] for a, b in steps)
                for field, run in zip(chosen, runs, strict=True):
                    mass = mass * segments[field, 0] ** (len(run) - 1) * segments[field, 1]
                    mass = mass * emission[run, states[field]].prod()
                total = total + mass
        return total

    total = 0
    for runs in cuts(list(range(len(emission)))):
        for chosen in itertools.product(RECORDS, repeat=len(runs)):
            kinds = [-1, *(kind for kind, _, _ in chosen), -1]
            mass = math.prod(records[a, b] for a, b in itertools.pairwise(kinds))
            for (kind, peers, states), run in zip(chosen, runs, strict=True):
                mass = mass * record_mass(kind, states, run) / peers
            total = total + mass
    return total


def test_likelihood_and_counts_equal_the_three_level_story():
    generator, model = torch.Generator().manual_seed(0), Liang(INVENTORY)
    model.update_transitions(
        torch.rand(len(model.new_transition_counts()), generator=generator) * 9
    )
    emission = torch.rand(3, 5, generator=generator)
    levels = [p.clone().requires_grad_() for p in (model.records, model.fields, model.segments)]
    expected = likelihood(*levels, emission).log()
    slopes = torch.autograd.grad(expected, levels)

    found = forward_backward(emission.log()[None], [3], model.chain(STATES))
    assert found.log_z.item() == pytest.approx(expected.item(), rel=1e-5)
    counts = torch.cat([(p * slope).flatten() for p, slope in zip(levels, slopes, strict=True)])
    assert_close(model.count_transitions(STATES, found.counts), counts.detach())


def test_it_finds_the_rows_and_fields_of_simulated_numbers(league, league_valid):
    def numbers(lines):
        spans = ((line["id"], span) for line in lines for span in line["spans"])
        return {(i, s["start"], s["tag"], s["row"]) for i, s in spans if s["kind"] == "number"}

    grounder = Grounder({"_target_": "grounding.models.liang.Liang"}, device="cpu")
    said = numbers(grounder.fit(league.corpus).align(league_valid.corpus))
    assert len(said & numbers(league_valid.truth)) > 0.75 * len(said) > 500
