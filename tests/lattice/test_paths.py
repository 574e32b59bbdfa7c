"""Samples and path scores against enumeration."""

import math
from collections import Counter

import pytest
import torch
from enumeration import path_tables, random_batch
from torch.testing import assert_close

from grounding.errors import GroundingError
from grounding.lattice import NULL, Chain, Packing, path_score, sample, viterbi

MODES = ["without", "with", "skip"]
DRAWS = 4000


def tagged(path):
    return tuple(span for span in path if span[2] != NULL)


def seeded(seed=0):
    return torch.Generator().manual_seed(seed)


@pytest.mark.parametrize("null", MODES)
@pytest.mark.parametrize(("scale", "holes"), [(1, 0), (4, 0), (1, 0.15)])
def test_samples_are_as_frequent_as_their_paths_are_likely(null, scale, holes):
    scores, lengths, chain = batch = random_batch(2, [2, 0, 5], 3, 3, null, scale, holes)
    drawn = sample(scores.repeat(1, DRAWS, 1), lengths.repeat(DRAWS), chain, seeded())
    paths = [[[] for _ in range(DRAWS)] for _ in lengths]
    for width, token, tag in torch.stack(drawn.spans, 1).tolist():
        draw, token = divmod(token, 7)
        paths[2 * (token >= 2)][draw].append((width, token, tag))

    totals = drawn.score.view(DRAWS, -1).T
    for own, total, (legal, expected) in zip(paths, totals, path_tables(*batch), strict=True):
        place = {tagged(path): i for i, path in enumerate(legal)}
        chosen = [place[tuple(path)] for path in own]
        assert_close(total, expected[chosen])
        counts, mean = Counter(chosen), DRAWS * expected.softmax(0)
        errors = torch.tensor([counts[i] for i in range(len(legal))]) - mean
        assert (errors.abs() < 4 * mean.sqrt() + 2).all()


def test_a_path_that_underflows_and_then_wins_is_drawn():
    scores = torch.full((1, 31, 3), -math.inf)
    scores[0, 0, 1:], scores[0, 1:, NULL] = torch.tensor([0.0, -200.0]), 0
    chain = Chain.free(scores, "skip")
    chain.transitions[1, NULL] = -10
    assert sample(scores, [31], chain).tag.tolist() == [2]


def test_the_generator_decides_the_sample_in_packed_order_too():
    scores, lengths, chain = random_batch(0, [9, 0, 14], 3, 4, "skip", dtype=torch.float32)
    packing = Packing.of(lengths)
    plain, other = (sample(scores, lengths, chain, seeded(seed)) for seed in (0, 1))
    packed = sample(scores[:, packing.source], packing, chain, seeded())
    assert_close([packed.score, packing.source[packed.token]], [plain.score, plain.token])
    assert not torch.equal(plain.score, other.score)
    found = path_score(scores[:, packing.source], packing, chain, packed.spans)
    assert_close(found, plain.score.float())


@pytest.mark.parametrize("null", MODES)
def test_a_sentence_with_no_legal_path_has_no_sample(null):
    scores, lengths, chain = random_batch(0, [5, 4], 2, 3, null)
    scores[:, 1:3] = -math.inf
    drawn = sample(scores, lengths, chain)
    assert drawn.score[0] == -math.inf < drawn.score[1] and (drawn.token >= 5).all()


@pytest.mark.parametrize("lengths", [[], [0]])
def test_a_batch_without_tokens_has_empty_paths(lengths):
    drawn = sample(*random_batch(0, lengths, 2, 3, "skip"))
    assert drawn.score.tolist() == [0] * len(lengths) and not len(drawn.tag)


@pytest.mark.parametrize("null", MODES)
def test_any_paths_score_and_gradient_equal_enumeration(null):
    scores, lengths, chain = batch = random_batch(0, [4, 0, 4], 3, 3, null)
    inputs = [part.requires_grad_() for part in (scores, *chain.parts())]
    (firsts, first_scores), _, (lasts, last_scores) = path_tables(*batch)
    for i in range(0, len(firsts), 7):
        spans = list(zip(*tagged(lasts[-i]), *firsts[i], strict=True))  # NULL may be given or not
        expected = torch.stack([first_scores[i], 0 * scores.sum(), last_scores[-i]])
        assert_close(
            *(
                [value, torch.autograd.grad(value.sum(), inputs, retain_graph=True)]
                for value in (path_score(*batch, spans), expected)
            )
        )
    best = viterbi(*batch)
    assert_close(path_score(*batch, best.spans), best.score)


def test_an_untagged_word_is_illegal_without_null():
    batch = random_batch(0, [2, 2], 2, 3, "without")
    assert path_score(*batch, ([0, 1], [0, 2], [1, 1])).isneginf().tolist() == [True, False]


@pytest.mark.parametrize(
    ("spans", "message"),
    [
        (([1, 0], [0, 1], [1, 1]), "overlap"),
        (([1], [2], [1]), "overrun"),
        (([1], [0], [NULL]), "single tokens"),
        (([0], [-1], [1]), r"within \(2, 5, 3\)"),
        (([0], [0], [3]), "within"),
        (([0], [0, 1], [1]), "for each"),
    ],
)
def test_spans_that_are_no_path_are_refused(spans, message):
    with pytest.raises(GroundingError, match=message):
        path_score(*random_batch(0, [3, 2], 2, 3, "with"), spans)
