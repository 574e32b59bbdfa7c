"""The papers' models on a GPU.

These tests also run where torch is the only library. Save a corpus with `Encoded.save`, and give
`GROUNDING_ENCODED=FILE pytest --noconftest tests/lattice tests/paper/test_cuda.py`.
"""

import os

import pytest
import torch

from grounding.encoded import Encoded
from grounding.models.liang import Liang
from grounding.models.semi_hmm import SemiHMM
from grounding.models.workers import Workers

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")


@pytest.fixture
def encoded(request):
    if path := os.environ.get("GROUNDING_ENCODED"):
        return Encoded.load(path)[::-1]
    return request.getfixturevalue("small_league")


@pytest.mark.parametrize("kind", [SemiHMM, Liang])
def test_cuda_trains_and_decodes_like_the_cpu(encoded, kind):
    inventory, corpus = encoded

    def trained(device):
        model = kind(inventory, null_ratio=0.5, tolerance=1e-3, epochs=4, warmup=2).to(device)
        trainer = model.trainer(corpus.to(device), Workers(), 0)
        objectives = [trainer.run_epoch(epoch)["objective"] for epoch in range(trainer.epochs)]
        spans = model.decode(corpus.to(device))
        return objectives, set(zip(spans.start.tolist(), spans.tag.tolist(), strict=True))

    (objectives, spans), (expected, expected_spans) = trained("cuda"), trained("cpu")
    assert objectives == pytest.approx(expected, rel=1e-4)
    assert len(spans & expected_spans) > 0.97 * len(spans | expected_spans)
