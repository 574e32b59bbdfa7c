"""Marginals, entropy and second derivatives against autograd through every path."""

import math

import pytest
import torch
from enumeration import path_tables, random_batch
from torch.autograd.functional import hvp
from torch.testing import assert_close

from grounding.errors import GroundingError
from grounding.lattice import NULL, Chain, Packing, entropy, log_partition, marginals

MODES = ["without", "with", "skip"]
LENGTHS = [3, 0, 4, 1]
BATCHES = pytest.mark.parametrize(("scale", "holes"), [(1, 0), (8, 0), (1, 0.25), (40, 0)])


def leaves(scores, lengths, chain):
    return [part.requires_grad_() for part in (scores, *chain.parts())]


def enumerated_log_z(*batch):
    return torch.stack([scores.logsumexp(0) for _, scores in path_tables(*batch)])


def enumerated_entropy(*batch):
    logs = [scores.log_softmax(0) for _, scores in path_tables(*batch)]
    return torch.stack([-(own.exp() * own).sum() for own in logs])


def enumerated_marginals(*batch):
    return torch.autograd.grad(enumerated_log_z(*batch).sum(), batch[0], create_graph=True)[0]


def noise(like, seed=0):
    return torch.randn(like.shape, generator=torch.Generator().manual_seed(seed)).to(like)


@BATCHES
@pytest.mark.parametrize("null", MODES)
@pytest.mark.parametrize("weights", [noise, lambda value: torch.full_like(value, -2)])
@pytest.mark.parametrize(
    ("ours", "oracle"),
    [
        (marginals, enumerated_marginals),
        (entropy, enumerated_entropy),
        (log_partition, enumerated_log_z),
    ],
)
def test_values_and_gradients_equal_enumeration(ours, oracle, weights, null, scale, holes):
    batch = random_batch(3, LENGTHS, 3, 3, null, scale, holes)
    inputs = leaves(*batch)
    found, expected = (
        [value, *torch.autograd.grad(value, inputs, weights(value))]
        for value in (ours(*batch), oracle(*batch))
    )
    assert_close(found, expected)


@BATCHES
@pytest.mark.parametrize("null", MODES)
def test_second_derivatives_equal_enumeration(null, scale, holes):
    scores, lengths, chain = random_batch(5, LENGTHS, 2, 3, null, scale, holes)
    inputs = (scores, *chain.parts())
    direction = tuple(noise(part, seed) for seed, part in enumerate(inputs))

    def product(log_z):
        def loss(scores, *parts):  # not linear in log Z, so the sentences' weights move too
            return log_z(scores, lengths, Chain(*parts, null)).clamp(min=-1e3).sin().sum()

        return hvp(loss, inputs, direction)[1]

    assert_close(product(log_partition), product(enumerated_log_z))


@pytest.mark.parametrize("learnt", [slice(0, 1), slice(2, 3), slice(0, 4)])
def test_second_derivatives_equal_finite_differences_whatever_is_learnt(learnt):
    scores, lengths, chain = random_batch(0, [3, 2], 2, 3, "skip")
    inputs = [scores, *chain.parts()]
    for part in inputs[learnt]:
        part.requires_grad_()
    assert torch.autograd.gradgradcheck(
        lambda scores, *parts: log_partition(scores, lengths, Chain(*parts, "skip")),
        inputs,
        fast_mode=True,
    )


@pytest.mark.parametrize(("function", "order"), [(log_partition, 2), (marginals, 1), (entropy, 1)])
def test_one_derivative_too_many_is_refused_and_never_taken_for_zero(function, order):
    batch = random_batch(0, [3], 2, 3, "with")
    scores = batch[0].requires_grad_()
    value = function(*batch)
    for _ in range(order):
        (value,) = torch.autograd.grad(value, scores, noise(value), create_graph=True)
    with pytest.raises(GroundingError, match="two derivatives"):
        (value.square().sum() + scores.sum()).backward()


def test_a_loss_on_the_logs_of_marginals_has_a_gradient_though_some_are_zero():
    batch = random_batch(0, [4, 2], 2, 3, "skip")
    scores = batch[0].requires_grad_()
    found, expected = marginals(*batch), enumerated_marginals(*batch)
    losses = torch.xlogy(found, found).sum(), (expected * (expected + 1e-300).log()).sum()
    assert_close(*(torch.autograd.grad(loss, scores) for loss in losses))


def test_float32_keeps_its_digits_on_a_long_sentence_with_large_scores():
    # Independent words: the entropy is the sum of theirs.
    scores = (noise(torch.zeros(1, 2000, 4)) - 3000).requires_grad_()
    logs = scores.double().log_softmax(2)
    found, expected = entropy(scores, [2000]), -(logs.exp() * logs).sum((0, 2)).sum(0, True)
    assert_close(found, expected.float())
    assert_close(*(torch.autograd.grad(value.sum(), scores) for value in (found, expected)))


@pytest.mark.parametrize("behind", [200, 650, 900])
def test_a_path_that_falls_far_behind_and_draws_level_still_counts(behind):
    words = behind // 25
    scores = torch.full((1, words + 1, 3), -math.inf, dtype=torch.float64)
    scores[0, 0, 1:], scores[0, 1:, NULL] = torch.tensor([0.0, -behind]), 0
    chain = Chain.free(scores, "skip")
    chain.transitions[1, NULL] = -25
    assert entropy(scores, [words + 1], chain).item() == pytest.approx(math.log(2))
    chance = marginals(scores.requires_grad_(), [words + 1], chain)[0, 0, 2]
    assert torch.autograd.grad(chance, scores)[0][0, 0].tolist() == pytest.approx([0, -0.25, 0.25])


@pytest.mark.parametrize("mask", [-1e9, torch.finfo(torch.float32).min])
@pytest.mark.parametrize("part", [0, 2])
def test_a_large_negative_mask_is_as_good_as_minus_infinity(mask, part):
    def masked(value):
        batch = random_batch(0, [4, 3], 2, 3, "with", dtype=torch.float32)
        (batch[0], *batch[2].parts())[part][1, 2] = value
        inputs, found = leaves(*batch), entropy(*batch)
        return found, torch.autograd.grad(found.sum(), inputs)

    assert_close(masked(mask), masked(-math.inf))


@pytest.mark.parametrize("function", [log_partition, marginals, entropy])
def test_packing_and_autocast_change_nothing(function):
    scores, lengths, chain = batch = random_batch(0, LENGTHS, 2, 3, "skip", dtype=torch.float32)
    inputs, packing = leaves(*batch), Packing.of(lengths)
    with torch.autocast("cpu"):
        packed = function(scores[:, packing.source], packing, chain)
    packed = packed[:, packing.place] if function is marginals else packed
    found, expected = (
        [value, *torch.autograd.grad(value, inputs, noise(value))]
        for value in (packed, function(*batch))
    )
    assert_close(found, expected)


@pytest.mark.parametrize("lengths", [[], [0, 0]])
@pytest.mark.parametrize("function", [log_partition, marginals, entropy])
def test_a_batch_without_tokens_has_no_gradient(function, lengths):
    batch = random_batch(0, lengths, 2, 3, "skip")
    inputs, value = leaves(*batch), function(*batch)
    assert not any(part.any() for part in (value, *torch.autograd.grad(value.sum(), inputs)))
