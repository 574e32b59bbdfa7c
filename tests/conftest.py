"""Settings and fixtures that all tests share."""

import os
from pathlib import Path

import pytest
import torch
from hypothesis import settings

from grounding.corpus.league import simulate_league

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
torch.set_num_threads(1)


@pytest.fixture(scope="session", autouse=True)
def private_environment(tmp_path_factory):
    """Tests and their subprocesses use one thread, and never the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GROUNDING_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("OMP_NUM_THREADS", "1")
        patch.setenv("PYTHONPATH", str(Path(__file__).parents[1]), prepend=os.pathsep)
        yield


@pytest.fixture(scope="session")
def shared_data():
    """The folder of real corpora, which the project may not ship."""
    folder = os.environ.get("GROUNDING_DATA")
    if not folder:
        pytest.skip("needs the real corpora: set GROUNDING_DATA to their folder")
    return Path(folder)


@pytest.fixture(scope="session")
def league():
    """The simulated league's training split: `.corpus` and `.truth`."""
    return simulate_league("train")


@pytest.fixture(scope="session")
def league_valid():
    """Games that no fixture has trained on."""
    return simulate_league("valid")


@pytest.fixture(scope="session")
def league_run(league, tmp_path_factory):
    """The run folder of the default model, trained on the league. Do not write to it."""
    from grounding.grounder import Grounder

    folder = tmp_path_factory.mktemp("runs") / "league"
    Grounder(device="cpu").fit(league.corpus, out=folder)
    return folder


@pytest.fixture(scope="session")
def grounder(league_run):
    """The default model, trained on the league. Do not train it further."""
    from grounding.grounder import Grounder

    return Grounder.load(league_run, device="cpu")
