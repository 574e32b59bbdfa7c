"""The model as a part of someone's program."""

import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch

import grounding
from grounding import Document, make_document
from grounding.open import OpenReader
from grounding.open.claims import Kind
from grounding.open.neighbours import with_neighbours
from grounding.tags import Operator, Total
from tests.open.data import EXAMPLES, SHOP, SHOPS, checked, flagged


def test_threads_are_each_answered_from_their_own_data():
    def expected(revenue):
        data = [SHOPS[0] | {"revenue": revenue}, *SHOPS[1:]]
        return [e["expected"] for e in grounding.check("Ashby's revenue is 5,020.", data)["errors"]]

    revenues = range(5200, 6400, 100)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(expected, revenues)) == [[own] for own in revenues]


def test_the_callers_random_state_is_left_alone():
    def states():
        return random.getstate(), np.random.get_state()[1].tolist(), torch.get_rng_state().tolist()

    before = states()
    OpenReader(device="cpu")
    grounding.check("Ashby has 9 staff.", SHOPS)
    assert states() == before


def document(text, data):
    return make_document("", text, None).with_data_of(Document("", [], [], {}, data=data))


@pytest.fixture(scope="module")
def reader():
    return OpenReader(device="cpu")


def test_the_weights_were_trained_on_the_features_that_the_code_gives(reader):
    text = "Takings rose to £3,340 on Saturday at Harbour Books, which does not deliver to homes."
    [(_, [passage])] = reader.passages([document(text, SHOP)])
    inquiry = next(reader.weigh(passage)).inquiry
    evidence = with_neighbours(inquiry.found, passage)
    names = {f"{kind.name.lower()} evidence": list(evidence[kind]) for kind in Kind}
    assert reader.features == inquiry.features.names(passage.claims) | names


def test_a_text_reads_the_same_alone_and_among_others(reader):
    texts = [("Ashby has 7 staff.", SHOPS), ("Visitors peaked on Friday.", SHOP)] * 2
    documents = [document(*own) for own in texts]
    together = [readings for _, readings in reader.read(documents)]
    assert [next(reader.read([one]))[1] for one in documents[::-1]] == together[::-1]
    for reading in (one for readings in together for one in readings):
        assert reading.agrees + reading.contradicts + reading.unrelated == pytest.approx(1)


class Share(Operator):
    name = "share"

    def applies(self, table, column):
        return table.max_rows > 1

    def __call__(self, values, document, group):
        return (100 * values / Total()(values, document, group)).round()


def test_a_users_operator_joins_the_search():
    text, operators = "The revenue share of Brill is {}.", [{"_target_": f"{__name__}.Share"}]
    assert flagged(text.format(47), SHOPS, operators=operators) == []
    [error] = checked(text.format(57), SHOPS, operators=operators)["errors"]
    assert (error["expected"], error["cells"][0], len(error["cells"])) == (47, "/1/revenue", 3)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_cuda_reads_as_the_cpu_does(reader):
    texts = [document((EXAMPLES / "shop.md").read_text(), SHOP)]
    [(_, ours)], [(_, theirs)] = reader.read(texts), OpenReader(device="cuda").read(texts)
    assert [r.contradicts for r in theirs] == pytest.approx([r.contradicts for r in ours], abs=1e-2)
