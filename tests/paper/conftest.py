import pytest

from grounding import Grounder
from grounding.corpus.league import simulate_league
from grounding.encoding.cache import encode_corpus


@pytest.fixture(scope="session")
def small_league():
    """Thirty simulated games as (inventory, encoded corpus)."""
    corpus = simulate_league("train", games=30).corpus
    encoder, encoded = encode_corpus(corpus, [{"_target_": "grounding.tags.Delta"}], False, None)
    return encoder.inventory, encoded


@pytest.fixture(scope="session")
def semi_hmm(league):
    """The paper's model, trained on the league. Do not train it further."""
    return Grounder("semi_hmm", device="cpu").fit(league.corpus)
