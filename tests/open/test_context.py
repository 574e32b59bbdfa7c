"""A passage is read with its data's headers, and never with the values to be judged."""

import pytest
import torch

from grounding import make_document
from grounding.open import OpenReader
from grounding.open.features import Features
from grounding.open.inputs import batch
from tests.open.data import SHOPS


@pytest.fixture(scope="module")
def reader():
    return OpenReader(device="cpu")


def pieces(reader, text, data):
    [(_, passages)] = reader.passages([make_document("", text, data)])
    return Features(next(passages)).pieces


def test_neither_a_figure_nor_an_amount_shows(reader):
    other = [row | {"staff": row["staff"] + 30} for row in SHOPS]
    one = pieces(reader, "Ashby has 9 staff.", SHOPS)
    assert one.id.equal(pieces(reader, "Ashby has 1,204 staff.", other).id)
    assert not one.id.equal(pieces(reader, "Ashby lost 9 staff.", SHOPS).id)


def test_the_order_of_keys_does_not_show(reader):
    backwards = [dict(reversed(row.items())) for row in SHOPS]
    one, other = (pieces(reader, "Ashby has 9 staff.", data) for data in (SHOPS, backwards))
    assert one.id.equal(other.id)


def test_among_many_headers_those_that_the_text_speaks_of_are_read(reader):
    record = {f"gauge {first}{second}": 1 for first in "bcdfg" for second in "hklmnpqrstvw"}
    found = pieces(reader, "The wages came to 40.", record | {"wages": 40})
    labels = found.id[found.role == 1].tolist()
    assert len(labels) < 70
    assert set(reader.analyser.pieces("wages")) < set(labels)


def test_a_passage_is_read_alike_beside_a_longer_one_and_one_that_is_left_unread(reader):
    short, long = (pieces(reader, "Ashby has 9 staff. " * count, SHOPS) for count in (1, 20))
    together = batch([long, long, short])
    together.role[1] = 0
    (tokens, labels), alone = map(reader.network.context, (together, batch([short])))
    assert not tokens[1].any() and not labels[1].any()
    for ours, expected in zip((tokens, labels), alone, strict=True):
        assert torch.allclose(ours[2, : expected.shape[1]], expected[0], atol=0.2)
        assert expected.abs().max() > 1
