"""Time the lattice and an EM epoch beside hmmlearn and flash-semicrf, one thread each.

    python experiments/benchmark_peers.py [ROTOWIRE_DIR]

Without a folder, the epoch and aligning are timed on the simulated league. Times are CPU seconds.
"""

import argparse
import logging
import time
from collections.abc import Sequence

import numpy as np
import torch
from benchmark_device import (
    STATES,
    WORDS,
    best_seconds,
    flash_rate,
    forward_backward_rate,
    print_rates,
)

from grounding import Grounder, read_corpus
from grounding.encoded import Encoded
from grounding.models.training import Metrics, Observer, Plan

SENTENCES = 1000


class Clock(Observer):
    """Notes the CPU time before the first epoch and after each."""

    def started(self, plan: Plan) -> None:
        self.marks = [time.process_time()]

    def epoch(self, metrics: Metrics) -> None:
        self.marks.append(time.process_time())


def hmmlearn_rate(
    words: Sequence[int] | None = None, lengths: Sequence[int] | None = None, repeats: int = 10
) -> float:
    """Tokens/s of one hmmlearn EM iteration at 54 states; by default on random sentences."""
    from hmmlearn.hmm import CategoricalHMM
    from threadpoolctl import threadpool_limits

    if words is None:
        words = np.random.default_rng(0).integers(2000, size=SENTENCES * WORDS).tolist()
        lengths = [WORDS] * SENTENCES
    logging.getLogger("hmmlearn").setLevel(logging.ERROR)  # it warns of small samples
    samples = np.asarray(words)[:, None]
    model = CategoricalHMM(STATES, n_iter=1, implementation="scaling", random_state=0)
    with threadpool_limits(1):
        model.fit(samples, lengths)
        model.init_params = ""
        return len(samples) / best_seconds(lambda: model.fit(samples, lengths), repeats=repeats)


def hmmlearn_rate_on(corpus: Encoded, sentences: int = SENTENCES) -> float:
    """The same on a corpus's first sentences."""
    bounds = corpus.sentence_bounds[: sentences + 1]
    return hmmlearn_rate(corpus.tokens.word[: bounds[-1]].tolist(), bounds.diff().tolist())


def floor_rate() -> float:
    """Tokens/s of the three matrix products that any forward-backward with counts needs."""
    vectors, matrix = torch.rand(SENTENCES, STATES), torch.rand(STATES, STATES)

    def products() -> None:
        for _ in range(WORDS):
            vectors.T @ (vectors @ matrix @ matrix)

    return SENTENCES * WORDS / best_seconds(products, repeats=10)


def model_rates(folder: str | None) -> dict[str, float]:
    """Train and align with the paper's settings."""
    clock = Clock()
    grounder = Grounder("semi_hmm", device="cpu").fit(read_corpus(folder), observer=clock)
    seconds, tokens = np.diff(clock.marks), grounder.history[0]["tokens"]
    valid = read_corpus(folder, split="valid")
    encoded = grounder.encoder.encode(valid.documents)
    aligned = len(encoded.tokens.word)
    return {
        "hmmlearn on the corpus's words": hmmlearn_rate_on(encoded),
        "EM epoch with PR, mean": tokens / seconds.mean(),
        "EM epoch with PR, slowest": tokens / seconds.max(),
        "decoding, from tensors": aligned / best_seconds(lambda: grounder.model.decode(encoded)),
        "aligning, from documents": aligned / best_seconds(lambda: grounder.align(valid)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rotowire", nargs="?", help="the folder of train.json and valid.json")
    folder = parser.parse_args().rotowire
    torch.set_num_threads(1)
    # Each gets the batch size that suits it.
    ours = max(forward_backward_rate(sentences, widths=2) for sentences in (1000, 2000))
    flash = max(flash_rate(sentences, widths=2) for sentences in (8, 32, 128))
    rates = {
        "hmmlearn, one EM iteration, 54 states": hmmlearn_rate(),
        "flash-semicrf, 107 states, spans of 2": flash,
        "three matrix products a token (the floor)": floor_rate(),
        "forward-backward, 53 tags, spans of 2": ours,
    }
    print_rates(rates | model_rates(folder))
    print(f"\nforward-backward runs {ours / flash:,.0f} times as fast as flash-semicrf")


if __name__ == "__main__":
    main()
