"""The conversions, with torch-struct as a second oracle."""

import math

import pytest
import torch
from enumeration import enumerate_batch, random_batch
from torch.testing import assert_close

from grounding.errors import GroundingError
from grounding.lattice import (
    entropy,
    forward_backward,
    from_torch_struct,
    log_partition,
    to_torch_struct,
    viterbi,
)

torch_struct = pytest.importorskip("torch_struct")
pytestmark = pytest.mark.filterwarnings("ignore:.*arg_constraints")
MODES = ["without", "with", "skip"]


def total(edges, semiring="LogSemiring"):
    return torch_struct.SemiMarkov(getattr(torch_struct, semiring)).sum(edges)


@pytest.mark.parametrize("null", MODES)
def test_torch_struct_finds_the_same_on_a_ragged_batch(null):
    scores, lengths, chain = batch = random_batch(1, [7, 3, 0, 9, 1], 3, 3, null)
    scores[1, 2] = chain.transitions[2, 1] = -math.inf
    inputs = [part.requires_grad_() for part in (scores, *chain.parts())]
    edges, found = to_torch_struct(*batch), forward_backward(*batch)
    log_z = total(edges)
    assert_close(found.log_z, log_z)
    assert_close([found.spans, *found.counts.parts()], torch.autograd.grad(log_z.sum(), inputs))
    assert_close(viterbi(*batch).score, total(edges, "MaxSemiring"))
    assert_close(entropy(*batch), total(edges, "EntropySemiring"))


@pytest.mark.parametrize("null", MODES)
@pytest.mark.parametrize("holes", [0, 0.2])
@pytest.mark.parametrize("lengths", [[4, 0, 2, 5], [1, 1]])
def test_there_and_back_equals_enumeration(null, holes, lengths):
    scores, lengths, chain = batch = random_batch(4, lengths, 3, 3, null, holes=holes)
    log_z, spans, counts, *_ = enumerate_batch(*batch)
    inputs = [part.requires_grad_() for part in (scores, *chain.parts())]
    found = log_partition(*from_torch_struct(to_torch_struct(*batch), lengths + 1))
    assert_close(found, log_z)
    assert_close(torch.autograd.grad(found.sum(), inputs), [spans, *counts])


@pytest.mark.parametrize("scale", [0, 1])
def test_a_torch_struct_model_keeps_its_log_z_and_gradients(scale):
    generator = torch.Generator().manual_seed(0)
    spans = torch.randn(2, 6, 4, 3, 1, generator=generator).requires_grad_()
    moves = (scale * torch.randn(3, 3, generator=generator)).requires_grad_()
    edges = spans + moves
    expected = torch.cat([total(edges[:1]), total(edges[1:, :4])])
    found = log_partition(*from_torch_struct(edges, torch.tensor([7, 5])))
    assert_close(found, expected)
    assert_close(log_partition(*from_torch_struct(edges)), total(edges))
    slopes = (
        torch.autograd.grad(z.sum(), [spans, moves], retain_graph=True) for z in (found, expected)
    )
    assert_close(*slopes)


@pytest.mark.parametrize(
    ("edges", "lengths", "message"),
    [
        (torch.arange(48.0).view(1, 4, 3, 2, 2).sin(), None, "differ from span to span"),
        (torch.zeros(1, 4, 2, 2), None, "state, state"),
        (torch.zeros(1, 4, 3, 2, 2), [6], r"tokens \+ 1, up to 5"),
    ],
)
def test_edges_that_no_chain_gives_are_refused(edges, lengths, message):
    with pytest.raises(GroundingError, match=message):
        from_torch_struct(edges, lengths)
