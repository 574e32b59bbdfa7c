"""G-squared and the paper's selections, against scipy and a literal reading of the paper."""

import random
from collections import defaultdict
from statistics import fmean

import pytest
import torch
from scipy.stats import chi2_contingency

from grounding import make_document
from grounding.association import g_squared
from grounding.corpus.inference import infer_schema
from grounding.mining import mine, strengths
from grounding.mining.belz_kow import count
from grounding.mining.tokens import CorpusText, Data, DataField


def signed_scipy(both, first, second, size):
    table = [[both, first - both], [second - both, size - first - second + both]]
    if both * size == first * second:
        return 0.0
    statistic = chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic
    return statistic if both * size > first * second else -statistic


def test_g_squared_equals_scipy_on_random_tables():
    rng = random.Random(0)
    for _ in range(300):
        a, b, c, d = (rng.randrange(10 ** rng.randint(0, 6)) for _ in range(4))
        margins = a, a + b, a + c, a + b + c + d
        ours = g_squared(*map(torch.tensor, margins))
        assert float(ours) == pytest.approx(signed_scipy(*margins), rel=1e-6, abs=1e-6)


@pytest.fixture(scope="module")
def documents():
    """Some have no text, some no table, and some several rows or a list."""
    rng, made = random.Random(1), []
    for number in range(40):
        rows = [
            {
                "colour": rng.choice(["red", "green", "blue"]),
                "size": rng.choice([None, 1, 2]),
                "uses": rng.sample(["tea", "jam", "ink"], rng.randint(0, 2)),
            }
            for _ in range(rng.choice([0, 1, 1, 2]))
        ]
        words = [*"abcdefgh", *(r["colour"] for r in rows), *("big" for r in rows if r["size"])]
        tokens = rng.choices(words, k=rng.choice([0, 5, 20, 20]))
        starts = list(range(0, len(tokens), 4))
        made.append(make_document(str(number), tokens, {"t": rows}, starts=starts))
    return made


def fields_of(document):
    return [
        DataField(f"t.{column}", str(position), str(value))
        for position, row in enumerate(document.tables["t"])
        for column, cell in row.items()
        for value in (cell if isinstance(cell, list) else [cell])
        if value is not None
    ]


@pytest.fixture(scope="module")
def oracle(documents):
    """G-squared of every data token and word that co-occur."""
    with_token, with_word = defaultdict(set), defaultdict(set)
    for document in documents:
        for word in document.tokens:
            with_word[word].add(document.id)
        for token in (token for field in fields_of(document) for token in field.data_tokens):
            with_token[token].add(document.id)
    return {
        (token, word): signed_scipy(len(a & b), len(a), len(b), len(documents))
        for token, a in with_token.items()
        for word, b in with_word.items()
        if a & b
    }


@pytest.fixture(params=[7, 150, 10**6], autouse=True)
def block_size(request, monkeypatch):
    """Every row long, rows of both kinds, and one block."""
    monkeypatch.setattr(strengths, "BLOCK", request.param)


def sentences_of(documents, mining):
    for document, mined in zip(documents, mining, strict=True):
        for sentence in mined["sentences"]:
            yield (
                fields_of(document),
                document.tokens[sentence["start"] : sentence["end"]],
                sentence,
            )


def test_a_field_gives_a_key_token_and_a_value_token():
    tokens = DataField("hill.name", "0", "Beacon Fell").data_tokens
    assert tokens == ("k-hill.name", "v-hill.name-Beacon_Fell")


def test_every_pair_has_its_signed_g_squared(documents, oracle):
    found = list(mine(documents, method="belz_kow").associations(least=0))
    assert len(found) == len(oracle) and min(oracle.values()) < 0 < max(oracle.values())
    ours = {(pair["data_token"], pair["word"]): pair["g_squared"] for pair in found}
    assert ours == pytest.approx(oracle, abs=0.006)


@pytest.mark.parametrize("rule", ["threshold", "mean"])
def test_sentence_selection_follows_section_5(documents, oracle, rule):
    mining = mine(documents, method="belz_kow", sentences=rule, threshold=12, cells="all")
    expected, found = [], []
    for fields, words, sentence in sentences_of(documents, mining):
        tokens = [token for field in fields for token in field.data_tokens]
        tops = [max((oracle[token, word] for token in tokens), default=0) for word in words]
        positive = [top for top in tops if top > 0] or [0]
        expected.append(max(positive) if rule == "threshold" else fmean(positive))
        found.append(sentence)
    bar = 12 if rule == "threshold" else fmean(expected)
    assert [s["score"] for s in found] == pytest.approx(expected, abs=1e-3)
    assert [s["selected"] for s in found] == [score > bar for score in expected]
    assert {s["selected"] for s in found} == {True, False}


@pytest.mark.parametrize("rule", ["individual", "pairwise"])
def test_data_selection_follows_section_6(documents, oracle, rule):
    mining = mine(documents, method="belz_kow", threshold=0, cells=rule, data_threshold=6)
    sizes = set()
    for fields, words, sentence in sentences_of(documents, mining):
        expected = {
            field[:2]
            for field in fields
            for token in field.data_tokens[rule == "individual" :]
            if any(oracle[token, word] > 6 for word in words)
        }
        assert {(cell["tag"], cell["row"]) for cell in sentence["cells"]} == expected
        assert sentence["selected"] == bool(expected)
        sizes.add(len(expected))
    assert len(sizes) > 2


def test_the_baselines(documents):
    first = mine(documents, method="belz_kow", sentences="first")
    assert all(s["selected"] == (s["start"] == 0) for m in first for s in m["sentences"])
    everything = mine(documents, method="belz_kow", sentences="all", cells="all")
    for fields, _, sentence in sentences_of(documents, everything):
        assert sentence["selected"]
        assert {(c["tag"], c["row"]) for c in sentence["cells"]} == {f[:2] for f in fields}


def test_any_pair_can_be_looked_up(documents, oracle):
    text, data = CorpusText.of(documents), Data.of(documents, infer_schema(documents), "en")
    pairs = torch.cartesian_prod(torch.arange(len(data.tokens)), torch.arange(len(text.words)))
    expected = [oracle.get((data.tokens[d], text.words[w]), 0) for d, w in pairs.tolist()]
    assert count(text, data).between(*pairs.T).tolist() == pytest.approx(expected, abs=1e-9)
