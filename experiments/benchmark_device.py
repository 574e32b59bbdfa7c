"""Time an EM epoch over a million tokens, and forward-backward, on a GPU or a CPU.

    python experiments/benchmark_device.py CORPUS.safetensors [--device cuda] [--tokens N]
        [--contextual CORPUS.safetensors]

It needs torch, safetensors and a file that `Encoded.save` wrote (see docs/performance.md), and
also times flash-semicrf where that is installed. `--contextual` adds the epochs of that model, on
a corpus that its encoder wrote.
"""

import argparse
import time
from collections.abc import Callable
from importlib.util import find_spec

import torch

from grounding.encoded import Encoded, Inventory
from grounding.lattice import Chain, forward_backward
from grounding.models.base import Trainer
from grounding.models.contextual import Contextual
from grounding.models.generative.em import ExpectationMaximization
from grounding.models.generative.reading import Reading
from grounding.models.semi_hmm import SemiHMM
from grounding.models.workers import Workers

STATES = 54  # the paper's 53 tags and NULL
WORDS = 24  # in a random sentence


def best_seconds(work: Callable[[], object], device: str = "cpu", repeats: int = 3) -> float:
    """The quickest of some runs: in CPU time on one thread, else by the clock."""
    on_gpu = torch.device(device).type == "cuda"

    def now() -> float:
        if on_gpu:
            torch.cuda.synchronize(device)
        alone = not on_gpu and torch.get_num_threads() == 1
        return time.process_time() if alone else time.perf_counter()

    seconds = []
    for _ in range(repeats):
        began = now()
        work()
        seconds.append(now() - began)
    return min(seconds)


def forward_backward_rate(sentences: int, widths: int, device: str = "cpu") -> float:
    """Tokens/s from random log scores to log Z, posteriors and counts, skipping NULL."""
    with torch.device(device):
        scores = torch.randn(widths, sentences * WORDS, STATES)
        lengths = torch.full((sentences,), WORDS)
        chain = Chain(torch.randn(STATES), torch.randn(STATES, STATES), torch.randn(STATES), "skip")
    seconds = best_seconds(lambda: forward_backward(scores, lengths, chain), device, repeats=20)
    return sentences * WORDS / seconds


def flash_rate(
    sentences: int, widths: int, device: str = "cpu", states: int = 2 * STATES - 1
) -> float:
    """Tokens/s of flash-semicrf's streaming log Z and gradient; by default on a doubled chain."""
    from flash_semicrf.streaming import semi_crf_streaming_forward

    with torch.device(device):
        sums = torch.randn(sentences, WORDS + 1, states).cumsum(1)
        inputs = [sums, torch.randn(states, states), torch.randn(widths, states)]
        lengths = torch.full((sentences,), WORDS)
    inputs = [tensor.requires_grad_() for tensor in inputs]

    def work() -> None:
        torch.autograd.grad(semi_crf_streaming_forward(*inputs, lengths, widths).sum(), inputs)

    return sentences * WORDS / best_seconds(work, device)


def epoch_seconds(corpus: Encoded, inventory: Inventory, tokens: int) -> tuple[list[float], int]:
    """Each epoch's time with the paper's settings, on sentences repeated up to `tokens`."""
    model = SemiHMM(inventory).to(corpus.device)
    reading = Reading.of(corpus, inventory)
    sentences, _ = reading.for_training()
    model.start(reading, sentences)
    copies = -(-tokens // int(reading.words[sentences].sum()))
    sentences = sentences.repeat(copies)
    sentences = sentences[: int((reading.words[sentences].cumsum(0) < tokens).sum()) + 1]
    trainer = ExpectationMaximization(model, reading, sentences, Workers())
    return each_epoch(trainer, str(corpus.device)), trainer.tokens


def each_epoch(trainer: Trainer, device: str) -> list[float]:
    """Train, and time the epochs. On a GPU the first also loads the kernels."""
    return [
        best_seconds(lambda epoch=epoch: trainer.run_epoch(epoch), device, repeats=1)
        for epoch in range(trainer.epochs)
    ]


def print_rates(rates: dict[str, float]) -> None:
    """A Markdown table of tokens/s, each also as a multiple of the first."""
    first = next(iter(rates.values()))
    print("| | tokens/s | times the first row |\n|---|--:|--:|")
    for name, rate in rates.items():
        print(f"| {name} | {rate:,.0f} | {rate / first:,.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", help="a file that Encoded.save wrote")
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    parser.add_argument("--tokens", type=int, default=1_000_000)
    parser.add_argument("--contextual", help="such a file for the contextual model")
    arguments = parser.parse_args()
    device, on_gpu = arguments.device, torch.device(arguments.device).type == "cuda"
    print(
        torch.cuda.get_device_name(device) if on_gpu else f"CPU, threads: {torch.get_num_threads()}"
    )

    corpus, inventory = Encoded.load(arguments.corpus)
    seconds, tokens = epoch_seconds(corpus.to(device), inventory, arguments.tokens)
    print(
        f"seconds for each EM epoch with PR over {tokens:,} tokens:", *(f"{s:.3f}" for s in seconds)
    )
    if arguments.contextual:
        corpus, inventory = Encoded.load(arguments.contextual)
        trainer = Contextual(inventory).to(device).trainer(corpus.to(device), Workers(), 0)
        print(
            f"seconds for each contextual epoch over {len(corpus.tokens.word):,} tokens",
            "(the last also learns the words):",
            *(f"{s:.3f}" for s in each_epoch(trainer, device)),
        )

    # flash-semicrf's Triton kernel takes spans of 3 or more; at 2 it runs in plain torch.
    for widths in (2, 3):
        rates = {}
        if find_spec("flash_semicrf"):
            sizes = (256, 2048) if on_gpu else (32,)
            rates["flash-semicrf"] = max(flash_rate(size, widths, device) for size in sizes)
        rates["forward-backward"] = forward_backward_rate(
            40_000 if on_gpu else 1000, widths, device
        )
        print(f"\nspans of up to {widths}")
        print_rates(rates)


if __name__ == "__main__":
    main()
