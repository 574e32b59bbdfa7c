"""Time the lattice's functions for neural work beside torch-struct and flash-semicrf.

    python experiments/benchmark_lattice.py [--shape TAGS,WIDTHS ...]

All three get the same random model with the same number of states, and no NULL. Each has one
thread, and the batch size and the method that suit it best. Rates are tokens a CPU second.
"""

import argparse
import warnings
from collections.abc import Callable
from functools import partial

import flash_semicrf
import torch
import torch_struct
from benchmark_device import WORDS, best_seconds, flash_rate
from torch import Tensor
from torch.autograd import grad
from torch.nn.functional import pad

from grounding import lattice

SHAPES = ((53, 2), (10, 4))
PATIENCE = 0.25  # seconds: no larger batch is tried after a call that takes longer

Method = Callable[[str, Tensor, Tensor], object]
"""Computes a quantity from spans `[sentence, token, width, tag]` and transitions."""


def ours(quantity: str, spans: Tensor, moves: Tensor) -> object:
    scores = pad(spans.flatten(0, 1).transpose(0, 1), (1, 0))
    none, lengths = torch.zeros(len(moves) + 1), torch.full((len(spans),), WORDS)
    chain = lattice.Chain(none, pad(moves, (1, 0, 1, 0)), none, "without")
    return getattr(lattice, quantity)(scores, lengths, chain)


def struct(quantity: str, spans: Tensor, moves: Tensor) -> Tensor:
    crf = torch_struct.SemiMarkovCRF(pad(spans, (0, 0, 1, 0))[..., None] + moves.T)
    if quantity == "sample":
        return crf.sample((1,))
    return getattr(crf, {"log_partition": "partition"}.get(quantity, quantity))


def flash(quantity: str, spans: Tensor, moves: Tensor, vectorized: bool) -> Tensor:
    rings = flash_semicrf.semirings
    crf = flash_semicrf.SemiMarkov(
        rings.EntropySemiring if quantity == "entropy" else rings.LogSemiring
    )
    compute = crf.marginals if quantity == "marginals" else crf.sum
    return compute(spans[..., None] + moves.T, use_linear_scan=True, use_vectorized=vectorized)


def gradient(quantity: str) -> Callable[..., object]:
    """The task of finding a quantity, and a loss's gradient through it."""
    return lambda method, *inputs: grad(method(quantity, *inputs).square().sum(), inputs)


def hessian_product(method: Method, *inputs: Tensor) -> object:
    slopes = grad(method("log_partition", *inputs).sum(), inputs, create_graph=True)
    return grad(slopes, inputs, [part.detach() for part in inputs])


TASKS = {
    "log Z and its gradient": lambda method, *x: grad(method("log_partition", *x).sum(), x),
    "marginals and their gradient": gradient("marginals"),
    "Hessian times a vector": hessian_product,
    "entropy": lambda method, *inputs: method("entropy", *(part.detach() for part in inputs)),
    "entropy and its gradient": lambda method, *x: grad(method("entropy", *x).sum(), x),
    "a sample": lambda method, *inputs: method("sample", *inputs),
}


def rate(task: Callable[..., object], method: Method, tags: int, widths: int) -> float:
    """The best over batch sizes."""
    best = 0.0
    for sentences in (1, 4, 16, 64, 256, 1024):
        inputs = torch.randn(sentences, WORDS, widths, tags), torch.randn(tags, tags)
        seconds = best_seconds(partial(task, method, *(x.requires_grad_() for x in inputs)))
        best = max(best, sentences * WORDS / seconds)
        if seconds > PATIENCE:
            break
    return best


def compare(tags: int, widths: int) -> None:
    """Print one table."""
    print(f"\n| {tags} tags, spans of {widths} | ours | torch-struct | flash-semicrf | ratio |")
    print("|---|--:|--:|--:|--:|")
    for name, task in TASKS.items():
        own, peers = rate(task, ours, tags, widths), [rate(task, struct, tags, widths)]
        if name != "a sample":  # which flash-semicrf lacks
            scans = (partial(flash, vectorized=vectorized) for vectorized in (False, True))
            peers.append(max(rate(task, scan, tags, widths) for scan in scans))
        if name == "log Z and its gradient":  # all that its streaming form offers
            streams = (flash_rate(size, widths, states=tags) for size in (16, 64, 256))
            peers[1] = max(peers[1], *streams)
        cells = [*(f"{x:,.0f}" for x in (own, *peers)), "none"][:3]
        print(f"| {name} | {' | '.join(cells)} | {own / max(peers):,.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--shape", nargs="+", type=lambda text: map(int, text.split(",")))
    torch.set_num_threads(1)
    warnings.filterwarnings("ignore", ".*arg_constraints")
    for shape in parser.parse_args().shape or SHAPES:
        compare(*shape)


if __name__ == "__main__":
    main()
