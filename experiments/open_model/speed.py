"""The open model's speed on one thread, beside its encoder and an entailment model.

    python experiments/open_model/speed.py DATA

The peers need transformers, and download their weights once.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from statistics import median

import torch

import grounding
from grounding.metrics.labels import read_lines
from grounding.open.pretrained import ENGLISH

ENTAILMENT = "cross-encoder/nli-deberta-v3-xsmall"
CORPORA = ("football", "phones", "forecasts")
STEP = 21  # between sampled texts. Four models wrote them in turn, so it is odd


def seconds(work: Callable, *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def command(lines: list[dict]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "corpus.jsonl")
        corpus.write_text(
            "".join(json.dumps(line | {"id": str(at)}) + "\n" for at, line in enumerate(lines))
        )
        words = [
            sys.executable,
            "-m",
            "grounding.check",
            f"data.path={corpus}",
            f"out={folder}/out.jsonl",
        ]
        subprocess.run(
            [*words, "device=cpu"], check=True, env=os.environ | {"OMP_NUM_THREADS": "1"}
        )


def bare_passes(lines: list[dict]) -> list[float]:
    from transformers import AutoModel, AutoTokenizer

    tokenize, model = AutoTokenizer.from_pretrained(ENGLISH), AutoModel.from_pretrained(ENGLISH)
    texts = [tokenize(line["text"], return_tensors="pt", truncation=True) for line in lines]
    return [seconds(lambda text: model(**text), text) for text in texts]


def entailment(lines: list[dict]) -> float:
    """Seconds a text, with each sentence read against each chunk of its data."""
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    tokenize = AutoTokenizer.from_pretrained(ENTAILMENT)
    model = AutoModelForSequenceClassification.from_pretrained(ENTAILMENT)

    def judge(line: dict) -> None:
        ids = tokenize(json.dumps(line["data"]), add_special_tokens=False)["input_ids"]
        chunks = [tokenize.decode(ids[at : at + 400]) for at in range(0, len(ids), 400)]
        for sentence in line["text"].split(". "):
            model(
                **tokenize(
                    chunks,
                    [sentence] * len(chunks),
                    return_tensors="pt",
                    padding=True,
                    truncation=True,
                )
            )

    return sum(seconds(judge, line) for line in lines) / len(lines)


def table(cells: int) -> list[dict]:
    start = datetime(2020, 1, 1)
    return [
        {
            "time": str(start + timedelta(hours=at)),
            "site": f"Site{at % 7}",
            "load": at * 37 % 101,
            "cost": at / 4,
        }
        for at in range(cells // 4)
    ]


@torch.no_grad()
def main(data: Path) -> None:
    torch.set_num_threads(1)
    lines = [
        line for name in CORPORA for line in read_lines(data / "reports" / name / "corpus.jsonl.gz")
    ]
    whole = seconds(command, lines)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 2**20
    bare, peer = bare_passes(lines), entailment(lines[::201])
    print(f"check, {len(lines)} texts: {whole:.1f} s, {peak:.2f} GB")
    print(f"that is {whole / sum(bare):.2f} bare passes")
    print(f"bare pass: {1000 * sum(bare) / len(lines):.0f} ms a text")
    print(
        f"entailment: {peer:.1f} s a text; check is {peer * len(lines) / whole:.0f} times as fast"
    )
    print(f"check, one text: {seconds(command, lines[:1]):.1f} s")

    def check(text: str, data: object) -> None:
        grounding.check(text, data, device="cpu")

    check("It is 3 km or 2 miles long.", {"length": "3000 m"})
    for state in ("new words", "known words"):
        own = [seconds(check, line["text"], line["data"]) for line in lines[::STEP]]
        ratios = [one / base for one, base in zip(own, bare[::STEP], strict=True)]
        passes = f"{median(ratios):.1f} bare passes, at most {max(ratios):.1f}"
        print(f"a call, {state}: {1000 * median(own):.0f} ms; {passes}")
    text = "Load peaked at 100 on 3 January 2020. The mean cost at Site3 was 12.5."
    for cells in (1_000, 10_000, 100_000):
        print(f"{cells:,} cells: {seconds(check, text, table(cells)):.2f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
