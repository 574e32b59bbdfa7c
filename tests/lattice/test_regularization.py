"""Posterior regularization against its optimality conditions, checked by enumeration."""

import math

import pytest
import torch
from enumeration import enumerate_batch, random_batch
from torch.testing import assert_close

from grounding.errors import GroundingError
from grounding.lattice import (
    NULL,
    Chain,
    Inequality,
    NullRatio,
    Packing,
    Sentences,
    Solver,
    forward_backward,
    penalize,
    regularize,
)

LENGTHS = [5, 1, 0, 4, 6, 3]


def null_ratio(scores, lengths, ratio, words=None):
    words = torch.ones(scores.shape[:2]) if words is None else words
    totals = torch.stack([part.sum() for part in words[0].split(lengths.tolist())])
    return NullRatio(ratio).inequalities(Sentences((), words, totals))


def several(seed, scores, lengths):
    generator = torch.Generator().manual_seed(seed)
    features = torch.randn(*scores.shape[:2], 2, generator=generator, dtype=torch.float64)
    return [
        *null_ratio(scores, lengths, 0.4),
        Inequality([2, 1], features, torch.zeros(len(lengths))),
        Inequality([1], torch.tensor(1.0), torch.full((len(lengths),), 0.7)),
    ]


def expected(spans, lengths, inequality):
    terms = (spans[..., list(inequality.tags)] * inequality.features).sum((0, 2))
    return torch.stack([part.sum() for part in terms.split(lengths.tolist())])


@pytest.mark.parametrize("null", ["with", "skip"])
@pytest.mark.parametrize(("seed", "scale", "holes"), [(0, 1, 0), (1, 3, 0), (2, 1, 0.1), (3, 6, 0)])
def test_the_solution_meets_the_kkt_conditions(null, seed, scale, holes):
    scores, lengths, chain = random_batch(seed, LENGTHS, 2, 3, null, scale, holes)
    inequalities = several(seed, scores, lengths)
    solver = Solver(tolerance=1e-4, max_steps=500)
    found = regularize(scores, lengths, chain, inequalities, solver=solver)

    penalized = penalize(scores, lengths, inequalities, found.duals)
    log_z, q, counts, _, _ = enumerate_batch(penalized, lengths, chain)
    assert_close(found.posterior.spans, q)
    assert_close(found.posterior.counts.parts(), counts)
    excess = torch.stack([expected(q, lengths, i) - i.limit for i in inequalities], 1)
    excess[log_z.isneginf()] = 0
    assert ((found.duals >= 0) & (found.duals <= solver.max_dual)).all()
    assert (excess[found.duals < solver.max_dual] <= 1e-4).all()
    assert (excess[found.duals > 0] >= -1e-4).all()
    assert (found.duals > 0).any()
    assert found.converged.all()
    assert found.infeasible.tolist() == (excess > 1e-4).any(1).tolist()


@pytest.mark.parametrize("max_steps", [2, 50])
def test_leaving_out_the_counts_changes_nothing_else(max_steps):
    scores, lengths, chain = random_batch(3, LENGTHS, 2, 3, "skip", 4)
    arguments = (
        scores,
        lengths,
        chain,
        several(0, scores, lengths),
        None,
        Solver(0.01, 10, max_steps),
    )
    full, lean = regularize(*arguments), regularize(*arguments, count=False)
    for part in ("objective", "duals", "excess", "converged"):
        assert_close(getattr(lean, part), getattr(full, part))
    assert_close(lean.posterior.spans, full.posterior.spans)
    assert_close(lean.posterior.log_z, full.posterior.log_z)
    assert not any(counts.any() for counts in lean.posterior.counts.parts())


def test_the_objective_is_log_z_less_the_divergence():
    # Independent words: q is known in closed form, with half of each word's mass on NULL.
    p = torch.tensor([0.1, 0.6, 0.3], dtype=torch.float64)
    scores, lengths = (p.log() - 2).expand(1, 4, 3), torch.tensor([4])
    found = regularize(scores, lengths, None, null_ratio(scores, lengths, 0.5), None, Solver(1e-8))
    q = torch.tensor([0.5, 1 / 3, 1 / 6], dtype=torch.float64)
    assert_close(found.posterior.spans[0], q.expand(4, 3))
    assert found.objective.item() == pytest.approx(4 * (-2 - (q * (q / p).log()).sum().item()))
    assert found.duals.item() == pytest.approx(math.log(9))


def test_the_null_ratio_counts_words():
    scores, lengths, chain = random_batch(0, [4], 2, 6, "skip")
    words = torch.tensor([[3.0, 1, 1, 2], [4, 2, 3, 2]])
    found = regularize(scores, lengths, chain, null_ratio(scores, lengths, 0.8, words))
    null_words = found.posterior.spans[0, :, NULL] @ words[0].double()
    assert null_words.item() == pytest.approx(0.8 * 7, abs=0.01)


def test_an_infeasible_sentence_is_counted_and_spoils_no_other():
    scores, lengths, chain = random_batch(0, [4, 5], 2, 4, "skip", dtype=torch.float32)
    scores[0, :3, NULL] = -math.inf
    found = regularize(scores, lengths, chain, null_ratio(scores, lengths, 0.6))
    assert found.infeasible.tolist() == [True, False]
    assert found.duals[0].item() == Solver().max_dual
    rest = scores[:, 4:], lengths[1:]
    alone = regularize(*rest, chain, null_ratio(*rest, 0.6))
    assert_close(found.posterior.spans[:, 4:], alone.posterior.spans)


def test_a_warm_start_needs_no_step_and_an_unfinished_solve_says_so():
    scores, lengths, chain = random_batch(0, LENGTHS, 2, 8, "skip", 2)
    inequalities = null_ratio(scores, lengths, 0.7)
    solved = regularize(scores, lengths, chain, inequalities)
    hurried = Solver(max_steps=1)
    assert not regularize(scores, lengths, chain, inequalities, None, hurried).converged.all()
    warm = regularize(scores, lengths, chain, inequalities, solved.duals, hurried)
    assert warm.converged.all()
    assert torch.equal(warm.duals, solved.duals)


def test_an_empty_sentence_that_cannot_meet_its_limit_is_infeasible():
    scores, lengths, chain = random_batch(0, [0, 3], 2, 3, "skip")
    at_least_one = Inequality([1], torch.tensor(-1.0), torch.tensor([-1.0, -1.0]))
    found = regularize(scores, lengths, chain, [at_least_one])
    assert found.infeasible.tolist() == [True, False] and found.converged.all()


def test_an_excess_that_falls_like_a_step_is_solved_in_few_steps():
    # Each sentence is all NULL or all tagged, so its excess is one steep sigmoid of its dual.
    lengths, odds = torch.full((40,), 20), torch.linspace(0.2, 9, 40).repeat_interleave(20)
    scores = torch.stack([-odds, torch.zeros_like(odds)], 1)[None].double()
    chain = Chain.free(scores)
    chain.transitions.fill_(-30).fill_diagonal_(0)
    inequalities = null_ratio(scores, lengths, 0.3)
    found = regularize(scores, lengths, chain, inequalities, None, Solver(0.25, max_steps=12))
    assert found.converged.all()
    assert_close(found.duals[:, 0].float(), odds[::20] + math.log(3 / 7) / 20, rtol=0, atol=0.005)


def test_no_inequality_gives_the_plain_posterior_in_packed_order_too():
    scores, lengths, chain = random_batch(0, LENGTHS, 3, 4, "skip")
    packing, plain = Packing.of(lengths), forward_backward(scores, lengths, chain)
    found = regularize(scores[:, packing.source], packing, chain, [])
    assert_close(found.posterior.spans[:, packing.place], plain.spans)
    assert_close(found.objective, plain.log_z)


def test_large_features_leave_the_scaled_form():
    scores, lengths, chain = random_batch(0, [3], 1, 2, "with", dtype=torch.float32)
    scores[0, :, NULL] -= 300
    inequality = Inequality([NULL], torch.tensor(-100.0), torch.tensor([-150.0]))
    found = regularize(scores, lengths, chain, [inequality])
    assert found.posterior.spans[0, :, NULL].sum().item() == pytest.approx(1.5, abs=1e-3)


@pytest.mark.parametrize("make", [lambda: NullRatio(50), lambda: Solver(tolerance=0)])
def test_bad_settings_are_refused(make):
    with pytest.raises(GroundingError):
        make()
