"""Tuning on texts that have errors."""

import pytest

from grounding import make_document
from grounding.open.reader import OpenReader
from grounding.open.training import batches, believed, log_likelihood


@pytest.mark.parametrize("figure, share", [("1,265", 1), ("1,625", 0)])
def test_a_claim_teaches_only_as_far_as_it_is_believed(figure, share):
    reader = OpenReader("en", "cpu")
    document = make_document("a", f"Takings were £{figure}.", {"takings": "£1,265"})
    (stage,) = reader.stages(document)
    (batch,) = batches([stage.scene])
    weights = believed(reader.network, batch).weight[0]
    assert weights[-1].item() == pytest.approx(share, abs=0.2)
    assert log_likelihood(reader.network, batch._replace(weight=0.0))[0] == 0
