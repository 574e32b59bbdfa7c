"""Time and memory of the paper's method, and of pairing, on simulated corpora of two sizes.

usage: python experiments/mining_scale.py [--documents 100000] [--pairing]

Each size runs in a process of its own. Memory is that process's peak, with the corpus and torch.
"""

import argparse
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np

from grounding import Corpus, Document
from grounding.mining import belz_kow, mine, pair
from grounding.mining.tokens import CorpusText, Data

SENTENCES, SENTENCE_TOKENS, VOCABULARY = 8, 25, 500_000
COLUMNS = {"kind": 10, "country": 200, "place": 20_000, "maker": 100_000}  # distinct values


def simulate(size: int) -> Corpus:
    """Zipfian texts of 200 tokens, each with a record of up to six cells that it mostly quotes."""
    rng = np.random.default_rng(0)
    letters = rng.integers(ord("a"), ord("z") + 1, (VOCABULARY + 2 * size, 7), dtype=np.uint8)
    words = letters.view("S7")[:, 0].astype(str).tolist()
    length = SENTENCES * SENTENCE_TOKENS
    starts, documents = list(range(0, length, SENTENCE_TOKENS)), []
    for number in range(size):
        tokens = [words[rank] for rank in (VOCABULARY ** rng.random(length)).astype(int)]
        row = {
            c: words[VOCABULARY - int(most ** rng.random())].title() for c, most in COLUMNS.items()
        }
        row = {column: value for column, value in row.items() if rng.random() < 0.8}
        row["year"] = str(rng.integers(1800, 2000))
        for value, at in zip(row.values(), rng.integers(2, length, len(row)), strict=True):
            tokens[at] = value if rng.random() < 0.8 else tokens[at]
        tokens[:2] = [words[VOCABULARY + 2 * number + at].title() for at in (0, 1)]
        row["name"] = " ".join(tokens[:2])
        documents.append(Document(str(number), tokens, starts, {"record": [row]}))
    return Corpus(documents)


def measure(size: int, pairing: bool) -> dict[str, float]:
    """CPU seconds of each stage, and the peak memory in GB."""
    corpus, figures = simulate(size), {}
    start = time.process_time()
    if pairing:
        pairs = pair(corpus, corpus.documents).pairs
        figures["pairing, s"] = time.process_time() - start
        figures["right"] = sum(p.record == p.document for p in pairs) / size
    else:
        mining = mine(corpus, method="belz_kow")
        sum(1 for _ in mining)
        figures["steps 2 to 5, s"] = time.process_time() - start
        schema = mining.schema
        del mining
        text, data = CorpusText.of(corpus.documents), Data.of(corpus.documents, schema, "en")
        start = time.process_time()
        belz_kow.score(text, data, "pairwise", 18)
        figures["G-squared alone, s"] = time.process_time() - start
    return figures | {"peak GB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9}


def main() -> None:
    """Print a row for a tenth of the documents, one for all, and their ratio."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=100_000)
    parser.add_argument("--pairing", action="store_true", help="measure pairing instead")
    options = parser.parse_args()
    rows = {}
    for size in (options.documents // 10, options.documents):
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            rows[f"{size:,}"] = pool.submit(measure, size, options.pairing).result()
    small, large = rows.values()
    rows["ratio"] = {name: large[name] / small[name] for name in small}
    print(f"| documents | {' | '.join(small)} |\n" + "|---" * (len(small) + 1) + "|")
    for label, figures in rows.items():
        print(f"| {label} | {' | '.join(f'{value:.2f}' for value in figures.values())} |")


if __name__ == "__main__":
    main()
