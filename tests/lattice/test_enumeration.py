"""The lattice against brute force, on random ragged batches."""

import pytest
import torch
from enumeration import enumerate_batch, random_batch
from hypothesis import given, settings
from hypothesis import strategies as st
from torch.testing import assert_close

from grounding.lattice import forward_backward, viterbi


@pytest.mark.parametrize("null", ["without", "with", "skip"])
@pytest.mark.parametrize(("scale", "holes"), [(1, 0), (8, 0), (1, 0.3), (1e4, 0), (1e4, 0.2)])
@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(
    seed=st.integers(0, 10**6),
    lengths=st.lists(st.integers(0, 5), max_size=5),
    widths=st.integers(1, 6),
    tags=st.integers(2, 3),
)
def test_everything_equals_enumeration(null, scale, holes, seed, lengths, widths, tags):
    batch = random_batch(seed, lengths, widths, tags, null, scale, holes)
    log_z, spans, counts, best, best_spans = enumerate_batch(*batch)

    found = forward_backward(*batch)
    assert_close(found.log_z, log_z)
    assert_close(found.spans, spans)
    assert_close(found.counts.parts(), counts)

    paths = viterbi(*batch)
    assert_close(paths.score, best)
    spans = torch.stack([paths.width, paths.token, paths.tag], 1).tolist()
    assert [tuple(span) for span in spans] == best_spans
