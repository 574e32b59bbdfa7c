"""Corrupting claims, a text's own rate of errors, and the figures on real corpora."""

import random

import numpy as np
import pytest
from test_checking_any_data import CASES

from grounding import Document, Grounder, make_document, read_corpus
from grounding.metrics.labels import read_lines
from grounding.open import OpenReader
from grounding.open.corruption import corrupt
from grounding.open.outcome import at_own_rate


def test_a_corrupted_figure_is_no_longer_the_facts():
    reader, rng, edits = OpenReader(device="cpu"), random.Random(0), set()
    data, text, true, _, _ = CASES[0]
    document = make_document("", text.format(true), None)
    [stage] = reader.stages(document.with_data_of(Document("", [], [], {}, data=data)))
    meant = reader.weigh(stage).agreeing[-1]
    for _ in range(50):
        start, end, new = corrupt(stage, len(stage.claims) - 1, meant, [], rng)
        assert document.text[start:end] == true != new
        edits.add(new)
    assert {"1,480", "1,710"} < edits  # the days before and after


def test_a_mismatch_counts_for_more_among_other_errors():
    doubtful, right, wrong = [0.3, 0.4, 0.3], [1, 0, 0], [0, 1, 0]
    careful, careless = (
        at_own_rate(np.array([doubtful, *[other] * 9], float), np.arange(10), np.ones(10, bool))[0]
        for other in (right, wrong)
    )
    assert careful[1] < 0.15 and careless[1] > 0.6


@pytest.mark.parametrize("name, least", [("football", 0.25), ("forecasts", 0.28)])
def test_flags_on_real_reports_go_with_their_readers(shared_data, name, least, monkeypatch):
    monkeypatch.syspath_prepend("experiments/open_model")
    from accuracy import correlation, sentence_counts

    folder = shared_data / "reports" / name
    verdicts = Grounder("open", device="cpu").check(read_corpus(folder / "corpus.jsonl.gz"))
    pairs = zip(read_lines(folder / "labels.jsonl.gz"), verdicts, strict=True)
    assert correlation(sum(sentence_counts(*pair) for pair in pairs)) >= least
