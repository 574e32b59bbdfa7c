"""Time every command and its Python call, on a small and a large input, beside hmmlearn.

    python experiments/benchmark_commands.py ROTOWIRE_DIR [commands] [calls] [scale]

Everything runs on one thread, and commands with an empty cache. With no part named, all run.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import torch
from benchmark_device import best_seconds
from benchmark_peers import hmmlearn_rate_on

from grounding import Corpus, Grounder, read_corpus
from grounding.metrics.texts import score_texts
from grounding.mining import mine

MODELS = ("contextual", "semi_hmm_pr")


def count_tokens(corpus: Corpus) -> int:
    return sum(len(document.tokens) for document in corpus)


def head(*titles: str) -> None:
    print("|", " | ".join(titles), "|\n|---|" + "--:|" * (len(titles) - 1))


def line(name: str, *figures: str) -> None:
    print(f"| `{name}` |", " | ".join(figures), "|", flush=True)


class Benchmark:
    """Runs in a scratch folder, and prints a Markdown table for each part."""

    def __init__(self, data: Path, scratch: Path) -> None:
        self.data, self.scratch = data.resolve(), scratch
        self.source = ["data=rotowire", f"data.path={self.data}"]
        self.train, self.valid = (read_corpus(data, split=split) for split in ("train", "valid"))
        self.encoded = (
            Grounder(epochs=1).fit(self.train.documents[:200]).encoder.encode(self.train.documents)
        )
        self.peer = hmmlearn_rate_on(self.encoded)
        print(f"hmmlearn: {self.peer:,.0f} tokens/s\n")

    def run(self, command: str, *options: str) -> tuple[float, float]:
        """A command's seconds by the clock, and its peak memory in GB."""
        with tempfile.TemporaryDirectory() as cache, tempfile.TemporaryFile() as log:
            environment = {**os.environ, "OMP_NUM_THREADS": "1", "GROUNDING_CACHE": cache}
            began = time.perf_counter()
            # A child starts with its parent's peak memory, so a small process does the measuring.
            done = subprocess.run(
                [
                    sys.executable,
                    "-c",
                    _MEASURE,
                    sys.executable,
                    "-m",
                    f"grounding.{command}",
                    *options,
                ],
                cwd=self.scratch,
                env=environment,
                stdout=subprocess.PIPE,
                stderr=log,
                check=False,
            )
            seconds = time.perf_counter() - began
            if done.returncode:
                log.seek(0)
                sys.exit(log.read().decode())
        return seconds, int(done.stdout.split()[-1]) / 1e6

    def trained(self, model: str) -> Path:
        """The run of a model on RotoWire."""
        if not (self.scratch / model).exists():
            self.run("train", f"+exp={model}", f"out={model}", *self.source)
        return self.scratch / model

    def commands(self) -> None:
        """Whole commands, start-up included, on the simulated league and on RotoWire."""
        head("command", "league, s", "RotoWire, s", "hmmlearn iterations", "peak GB")
        jobs = [("train", f"+exp={model} out={{}}{model}", self.train) for model in MODELS]
        jobs += [
            ("align", "run={0}contextual out={0}aligned.jsonl", self.valid),
            ("align", "run={0}contextual out={0}aligned.html", self.valid),
            ("align", "run={0}semi_hmm_pr out={0}paper.jsonl", self.valid),
            ("check", "run={0}contextual split=valid out={0}checked.jsonl", self.valid),
            ("mine", "run={0}contextual out={0}mined.jsonl", self.valid),
            ("mine", "+exp=belz_kow out={0}belz.jsonl", self.valid),
            ("generate", "run={0}contextual split=valid out={0}texts.txt", self.valid),
            ("evaluate", "run={0}contextual split=valid output={0}texts.txt", self.valid),
        ]
        for command, options, corpus in jobs:
            small, _ = self.run(command, *options.format("league-").split())
            large, memory = self.run(command, *options.format("").split(), *self.source)
            iterations = large * self.peer / count_tokens(corpus)
            line(
                f"{command} {options.format('')}",
                *(f"{x:.1f}" for x in (small, large, iterations, memory)),
            )
        plots = [
            self.run("plot", f"run={size}contextual", f"out={size}plots")
            for size in ("league-", "")
        ]
        print(f"| `plot` | {plots[0][0]:.1f} | {plots[1][0]:.1f} | | {plots[1][1]:.1f} |")
        print(f"| `train --help` | {self.run('train', '--help')[0]:.2f} | | | |\n")

    def calls(self) -> None:
        """Python calls, once the model and the corpus are loaded."""
        head("call", "1 document, ms", "100 documents, ms", "all, tokens/s", "x hmmlearn")
        best, paper = (Grounder.load(self.trained(model), "cpu") for model in MODELS)
        written = sum(len(text["text"].split()) for text in best.generate(self.valid))
        calls: dict[str, Callable[[Corpus], object]] = {
            "align": best.align,
            "align, semi_hmm_pr": paper.align,
            "check": best.check,
            "generate": best.generate,
            "mine": lambda corpus: list(mine(corpus, best)),
            "score_texts": lambda corpus: score_texts(corpus.documents, corpus.documents, best),
        }
        for name, call in calls.items():
            sizes = (
                replace(self.valid, documents=self.valid.documents[:size])
                for size in (1, 100, None)
            )
            one, hundred, whole = (best_seconds(lambda: call(corpus)) for corpus in sizes)  # noqa: B023
            rate = (written if name == "generate" else count_tokens(self.valid)) / whole
            line(
                name,
                f"{1e3 * one:.0f}",
                f"{1e3 * hundred:.0f}",
                f"{rate:,.0f}",
                f"{rate / self.peer:.2f}",
            )
        print()

    def scale(self) -> None:
        """RotoWire's training games once and ten times over, as JSONL."""
        head("command", "once, s", "ten times, s", "ratio", "peak GB")
        for copies in (1, 10):
            with (self.scratch / f"{copies}.jsonl").open("w") as file:
                for copy in range(copies):
                    for d in self.train:
                        record = {"id": f"{copy}-{d.id}", "tokens": d.tokens, "tables": d.tables}
                        print(json.dumps(record), file=file)
        jobs = [("train", f"+exp={model} out={model}-{{}}") for model in MODELS]
        jobs += [
            (command, f"run=contextual-1 out={command}-{{}}.jsonl")
            for command in ("align", "check")
        ]
        for command, options in jobs:
            (once, _), (tenfold, memory) = (
                self.run(
                    command,
                    *options.format(copies).split(),
                    "data=jsonl",
                    f"data.path={copies}.jsonl",
                )
                for copies in (1, 10)
            )
            line(
                f"{command} {options.split()[0]}",
                *(f"{x:.1f}" for x in (once, tenfold, tenfold / once, memory)),
            )


_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=sys.stderr, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""

if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    torch.set_num_threads(1)
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(Path(sys.argv[1]), Path(folder))
        for part in sys.argv[2:] or ("commands", "calls", "scale"):
            getattr(benchmark, part)()
