"""Forward-backward and Viterbi: reductions, precision, gradients, devices."""

import math
from dataclasses import replace

import pytest
import torch
from enumeration import enumerate_batch, random_batch
from torch.testing import assert_close

from grounding.errors import GroundingError
from grounding.lattice import (
    NULL,
    Chain,
    Inequality,
    Packing,
    entropy,
    forward_backward,
    log_partition,
    marginals,
    path_score,
    regularize,
    to_torch_struct,
    viterbi,
)
from grounding.lattice.arithmetic import LOG, MAX, SCALED
from grounding.lattice.inference import posterior_of
from grounding.lattice.packing import TOKENS_AT_ONCE
from grounding.lattice.paths import trace_back
from grounding.lattice.recursion import backward, forward
from grounding.lattice.tangent import tangent
from grounding.lattice.weights import Unsafe, summing, weigh

MODES = ["without", "with", "skip"]


def cast(batch, to):
    scores, lengths, chain = batch
    moved = lengths.to(to) if isinstance(to, str) else lengths
    return scores.to(to), moved, Chain(*(part.to(to) for part in chain.parts()), chain.null)


def test_zero_scores_count_the_paths():
    # One tag with spans of one or two tokens tiles n tokens in Fibonacci(n + 1) ways.
    scores = torch.zeros(2, 36, 2)
    found = forward_backward(scores, [1, 5, 30], Chain.free(scores, "without"))
    assert found.log_z.exp().tolist() == pytest.approx([1, 8, 1346269], rel=1e-5)


def test_tied_paths_still_give_one_whole_path():
    scores = torch.zeros(3, 11, 3)
    paths = viterbi(scores, [4, 7], Chain.free(scores, "without"))
    ends = paths.token + paths.width + 1
    assert [0, *ends.tolist()] == [*paths.token.tolist(), 11]
    assert 4 in ends


@pytest.mark.parametrize(
    ("null", "tokens", "scale", "holes"),
    [
        ("skip", 10_000, 2, 0),
        ("with", 300, 1e4, 0),
        ("skip", 300, 1e4, 0.05),
        ("without", 300, 2, 0.05),
    ],
)
def test_float32_agrees_with_float64(null, tokens, scale, holes):
    single = random_batch(0, [tokens, 3], 2, 5, null, scale, holes, torch.float32)
    found, exact = forward_backward(*single), forward_backward(*cast(single, torch.float64))
    assert exact.log_z.isfinite().all()
    assert_close(found.log_z, exact.log_z, rtol=1e-6, atol=1e-5)
    assert_close(found.spans, exact.spans.float(), rtol=0, atol=1e-4)
    assert_close(found.counts.transitions, exact.counts.transitions.float(), rtol=1e-4, atol=1e-4)
    assert_close(
        viterbi(*single).score, viterbi(*cast(single, torch.float64)).score, rtol=1e-6, atol=1e-2
    )


@pytest.mark.parametrize("null", MODES)
def test_the_scaled_form_serves_ordinary_scores_and_equals_log_sum_exp(null):
    scores, lengths, chain = random_batch(0, [40, 7, 25], 3, 9, null, 2, dtype=torch.float32)
    scores[:, :, 2] = -math.inf
    scores -= 500 * torch.arange(1, 4)[:, None, None]
    fast, exact = (posterior_of(weigh(a, scores, lengths, chain)) for a in (SCALED, LOG))
    assert_close(fast.log_z, exact.log_z, rtol=0, atol=1e-2)
    assert_close(fast.spans, exact.spans.float(), rtol=0, atol=1e-3)


def test_a_path_that_underflows_and_then_wins_is_not_lost():
    # Tag 2 starts 200 behind, then gains 10 at each of 30 words that only NULL can take.
    scores = torch.full((1, 31, 3), -math.inf)
    scores[0, 0, 1:], scores[0, 1:, NULL] = torch.tensor([0.0, -200.0]), 0
    chain = Chain.free(scores, "skip")
    chain.transitions[1, NULL] = -10
    with pytest.raises(Unsafe):
        posterior_of(weigh(SCALED, scores, [31], chain))
    found = forward_backward(scores, [31], chain)
    assert found.log_z.item() == pytest.approx(-200)
    assert found.spans[0, 0, 2].item() == pytest.approx(1)


@pytest.mark.parametrize("score", [-35.0, 35.0])
def test_a_chain_too_extreme_for_rare_rescaling_stays_in_the_scaled_form(score):
    scores = torch.zeros(1, 12, 2)
    chain = Chain.free(scores)
    chain.transitions.fill_(score)
    with pytest.raises(Unsafe):
        posterior_of(weigh(SCALED, scores, [12], chain))
    assert summing(lambda w: (posterior_of(w), w.arithmetic), scores, [12], chain)[1] is not LOG
    found = forward_backward(scores, [12], chain)
    assert found.log_z.item() == pytest.approx(11 * score + 12 * math.log(2))
    assert_close(found.spans, torch.full_like(scores, 0.5))


@pytest.mark.parametrize("tokens", [1, 7])
def test_the_length_of_runs_changes_nothing(tokens, monkeypatch):
    batch = random_batch(0, [9, 2, 0, 5, 5], 3, 4, "skip")
    expected = everything(*batch)
    monkeypatch.setitem(TOKENS_AT_ONCE, "cpu", tokens)
    assert_close(everything(*batch), expected)


@pytest.mark.parametrize("null", MODES)
def test_a_sentence_with_no_legal_path_spoils_no_other(null):
    scores, lengths, chain = random_batch(0, [5, 4], 2, 3, null)
    scores[:, 1:3] = -math.inf
    found, paths = forward_backward(scores, lengths, chain), viterbi(scores, lengths, chain)
    log_z, spans, counts, _, best_spans = enumerate_batch(scores[:, 5:], lengths[1:], chain)
    assert found.log_z[0] == paths.score[0] == -math.inf
    assert not found.spans[:, :5].any()
    assert_close(
        [found.log_z[1:], found.spans[:, 5:], *found.counts.parts()], [log_z, spans, *counts]
    )
    assert (paths.token - 5).tolist() == [token for _, token, _ in best_spans]


@pytest.mark.parametrize("null", MODES)
@pytest.mark.parametrize("scale", [1, 40])
def test_log_z_has_the_gradient_of_finite_differences(null, scale):
    scores, lengths, chain = random_batch(0, [3, 0, 4], 2, 3, null, scale)
    inputs = [part.requires_grad_() for part in (scores, *chain.parts())]
    assert torch.autograd.gradcheck(
        lambda scores, *parts: log_partition(scores, lengths, Chain(*parts, null)), inputs
    )


def test_packed_scores_give_packed_results_and_are_left_alone():
    scores, lengths, chain = random_batch(0, [2, 6, 4], 2, 3, "skip")
    packing = Packing.of(lengths)
    packed = scores[:, packing.source]
    found, plain = (
        forward_backward(packed, packing, chain),
        forward_backward(scores, lengths, chain),
    )
    assert_close(found.spans[:, packing.place], plain.spans)
    tokens = packing.source[viterbi(packed, packing, chain).token]
    assert torch.equal(tokens, viterbi(scores, lengths, chain).token)
    assert torch.equal(packed, scores[:, packing.source])


@pytest.mark.parametrize(
    ("lengths", "message"), [([3, 3], r"\(1 or more, 6, 2\)"), ([6, -1], "number of tokens")]
)
def test_lengths_that_do_not_fit_are_refused(lengths, message):
    with pytest.raises(GroundingError, match=message):
        forward_backward(torch.zeros(2, 5, 2), lengths)


def everything(scores, lengths, chain):
    few = Inequality([1, 2], scores.new_ones(()), lengths / 4)
    found, paths = regularize(scores, lengths, chain, [few]), viterbi(scores, lengths, chain)
    posterior = found.posterior
    neural = [f(scores, lengths, chain) for f in (entropy, marginals, to_torch_struct)]
    neural.append(path_score(scores, lengths, chain, paths.spans))
    neural.append(tangent(scores, lengths, chain, [scores, *chain.parts()], lengths / 2).spans)
    return [posterior.log_z, posterior.spans, *posterior.counts.parts(), *paths.spans, *neural]


@pytest.mark.parametrize("scale", [1, 100])
def test_no_tensor_is_made_on_the_default_device(scale):
    batch = random_batch(0, [5, 2, 7], 2, 4, "skip", scale)
    expected = everything(*batch)
    with torch.device("meta"):
        found = everything(*batch)
    assert_close(found, expected)


@pytest.mark.parametrize("arithmetic", [SCALED, LOG, MAX])
def test_the_time_loops_never_read_a_value(arithmetic):
    # Meta tensors have no values, so anything that would wait for a GPU raises here.
    def on_meta(record):
        tensors = {k: v.to("meta") for k, v in vars(record).items() if isinstance(v, torch.Tensor)}
        return replace(
            record, **{k: tensors[k] for k in tensors.keys() & record.__dataclass_fields__}
        )

    weights = weigh(arithmetic, *random_batch(0, [3, 2], 2, 3, "skip"))
    weights = replace(on_meta(weights), packing=on_meta(weights.packing))
    done = forward(weights)
    assert [len(flow.entering) for flow in backward(weights, done, weights.spans)] == [3, 2]
    assert trace_back(weights, done)[1].shape == (5,)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")
@pytest.mark.parametrize("null", MODES)
@pytest.mark.parametrize("scale", [1, 100])
def test_cuda_equals_the_cpu(null, scale):
    batch = random_batch(0, [50, 2, 0, 17], 3, 20, null, scale)
    assert_close(everything(*cast(batch, "cuda")), everything(*batch), check_device=False)
