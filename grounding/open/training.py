"""Trains the open model's network by the likelihood of each masked claim."""

import copy
import math
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from grounding.models.open import OpenNetwork, judge, verdict
from grounding.models.posterior import CONTRADICTS
from grounding.scenes import Scene

_BATCH_CLAIMS = 160
_KNOWN_OP = 0.5  # the weight of a simulated claim's own operation
_TUNING_EPOCHS, _TUNING_RATE, _FOLDS = 6, 1e-3, 3


class Batch(NamedTuple):
    """Scenes of about one size."""

    scene: Scene
    op: Tensor  # [batch, claim]: the operation that a simulated claim was written from, or -1
    members: list[int]
    weight: Tensor | float = 1.0  # [batch, claim]: the chance that a claim is no error


def batches(scenes: Sequence[Scene], ops: Sequence[Tensor] | None = None) -> list[Batch]:
    """The scenes in batches that need little padding."""

    def size(at: int) -> tuple[int, ...]:
        scene = scenes[at]
        sizes = len(scene.chance), len(scene.measure_parts) // 100, scene.label.shape[1]
        return *(round(1.5 * math.log2(size + 1)) for size in sizes), len(scene.cell)

    groups: list[list[int]] = [[]]
    for at in sorted(range(len(scenes)), key=size):
        if len(groups[-1]) * len(scenes[at].chance) >= _BATCH_CLAIMS:
            groups.append([])
        groups[-1].append(at)
    found = []
    for group in filter(None, groups):
        scene = Scene.batch([scenes[at] for at in group])
        known = torch.full(scene.chance.shape, -1)
        for row, at in enumerate(group if ops else ()):
            known[row, : len(ops[at])] = ops[at]  # type: ignore[index]
        found.append(Batch(scene, known, group))
    return found


def log_likelihood(network: OpenNetwork, batch: Batch) -> tuple[Tensor, Tensor]:
    """The sums over a batch of log P(claim | context), and of log P(its known op | claim)."""
    device = next(network.parameters()).device
    scene, known = batch.scene.to(device), batch.op.to(device)
    by_op = network(scene).likelihood
    real = scene.chance > 0
    total = by_op.sum(2).clamp(min=1e-12).log()
    own = by_op.gather(2, known.clamp(min=0)[..., None])[..., 0]
    return (total * real * batch.weight).sum(), (
        (own.clamp(min=1e-12).log() - total) * ((known >= 0) & (own > 0))
    ).sum()


@torch.no_grad()
def believed(network: OpenNetwork, batch: Batch) -> Batch:
    """With weights that keep the network from learning a text's errors as ways of writing."""
    scene = batch.scene.to(next(network.parameters()).device)
    wrong = verdict(network, judge(scene, network(scene)))[..., CONTRADICTS]
    return batch._replace(weight=torch.where(scene.chance > 0, 1 - wrong, 0))


def epochs(
    network: OpenNetwork, data: Sequence[Batch], count: int, rate: float, seed: int
) -> Iterator[float]:
    """Train, and give the log-likelihood of each epoch."""
    trained = [p for name, p in network.named_parameters() if not name.startswith("calibration")]
    optimizer = torch.optim.AdamW(trained, rate, (0.9, 0.99), weight_decay=0.02, fused=True)
    shuffle, step = torch.Generator().manual_seed(seed), 0
    for _ in range(count):
        network.train()
        objective = 0.0
        for at in torch.randperm(len(data), generator=shuffle).tolist():
            step += 1
            cosine = (1 + math.cos(math.pi * (step - 1) / (count * len(data)))) / 2
            optimizer.param_groups[0]["lr"] = rate * min(step / 5, 1) * cosine
            claims, ops = log_likelihood(network, data[at])
            optimizer.zero_grad()
            (-(claims + _KNOWN_OP * ops) / _BATCH_CLAIMS).backward()
            torch.nn.utils.clip_grad_norm_(trained, 2.0)
            optimizer.step()
            objective += claims.item()
        network.eval()
        yield objective


def tune(
    network: OpenNetwork, documents: Sequence[Sequence[Scene]], seed: int, tokens: int
) -> list[dict[str, float]]:
    """Go on training on a user's documents, if that helps in every fold on documents held out."""
    documents = [scenes for scenes in documents if scenes]

    def part(keep: Sequence[int]) -> list[Batch]:
        scenes = [scene for at in keep for scene in documents[at]]
        return [believed(network, batch) for batch in batches(scenes)]

    @torch.no_grad()
    def score(model: OpenNetwork, data: Sequence[Batch]) -> float:
        return sum(log_likelihood(model, batch)[0].item() for batch in data)

    everything, history, started = range(len(documents)), [], time.perf_counter()
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        helps = len(documents) >= _FOLDS
        for fold in range(_FOLDS if helps else 0):
            trial, held_out = copy.deepcopy(network), part(everything[fold::_FOLDS])
            rest = part([at for at in everything if at % _FOLDS != fold])
            list(epochs(trial, rest, _TUNING_EPOCHS, _TUNING_RATE, seed))
            if not (helps := score(trial, held_out) > score(network, held_out)):
                break
        data = part(everything)
        objectives = (
            epochs(network, data, _TUNING_EPOCHS, _TUNING_RATE, seed)
            if helps
            else [score(network, data)]
        )
        for epoch, objective in enumerate(objectives, 1):
            seconds, started = time.perf_counter() - started, time.perf_counter()
            history.append(
                {
                    "epoch": epoch,
                    "objective": objective,
                    "tokens": tokens,
                    "seconds": seconds,
                    "tuned": float(helps),
                }
            )
    return history
