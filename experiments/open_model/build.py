"""Rebuilds the open model's weights, with no labels.

    python experiments/open_model/build.py DATA [WEIGHTS]

DATA holds statistics/dev, finance and statements/train, whose texts are taken as true. The network
learns from those and from blurred import blurred
from printed import Describer
from simulated texts; its verdict is then calibrated on corrupted copies.
"""

import random
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import torch
from blurred import blurred
from printed import Describer
from safetensors.torch import save_file
from simulated import simulate
from torch import Tensor

from grounding import Document, make_document, read_corpus, values
from grounding.claims.proposals import Kind
from grounding.claims.scene import Stage
from grounding.models.open import judge
from grounding.models.posterior import AGREES, corruption_loss
from grounding.open import OpenReader
from grounding.open.corruption import corrupt
from grounding.open.reader import WEIGHTS
from grounding.open.training import batches, epochs
from grounding.scenes import Op, Scene
from grounding.tags.factbase import FactBase

SIMULATED, EPOCHS, RATE, SEED = 4500, 7, 6e-3, 0
BLURRED = 0.35
DESCRIBED = {"statistics/dev": (8, 2), "finance": (5, 6)}  # texts a table, and most clauses a text
COPIES = {"statistics/dev": 2, "finance": 3}  # corrupted ones of a text
CORRUPTED = 0.2  # the share of calibration's weight that false claims have
STILL_TRUE = 0.3  # of its agreeing mass: an edited name or word that keeps so much may be true


class Example(NamedTuple):
    """A true text, and the operations that a simulated one was written from."""

    source: str
    document: Document
    marks: list[tuple[int, int, str]]


class Case(NamedTuple):
    """Claims as calibration sees them."""

    joint: Tensor
    evidence: Tensor
    corrupted: Tensor
    source: str


def learns_from(passage: str) -> bool:
    """Whether a finance passage, by its id, trains the weights. The other half measures them."""
    return int(passage[0], 16) % 2 == 0


def examples(data: Path) -> Iterator[Example]:
    rng, tables = random.Random(SEED), {}
    for source in ("statistics/dev", "finance", "statements/train"):
        for document in read_corpus(data / source / "corpus.jsonl.gz"):
            if source != "finance" or learns_from(document.id):
                yield Example(source, document, [])
                if source in DESCRIBED:
                    tables[repr(document.data)] = document.data, *DESCRIBED[source]
    for table, texts, clauses in tables.values():
        describer = Describer(FactBase(table, values.reader("en")), rng)
        for _ in range(texts):
            text, marks = describer.text(rng.randint(1, clauses))
            yield Example("described", written(text, table), marks)
    for text, table, marks in simulate(SIMULATED, SEED):
        if rng.random() < BLURRED:
            table, marks = blurred(table, rng), []
        yield Example("simulated", written(text, table), marks)


def written(text: str, data: object) -> Document:
    return replace(make_document("", text, None), data=data)


def known_ops(stage: Stage, marks: list[tuple[int, int, str]]) -> Tensor:
    ops = []
    for claim in stage.claims:
        start, end = stage.passage.characters(claim.start, claim.end)
        name = next((op for first, last, op in marks if first < end and start < last), None)
        ops.append(-1 if name is None else len(Op) if name == "none" else Op[name.upper()])
    return torch.tensor(ops)


def corrupted_copy(
    reader: OpenReader, example: Example, stages: list[Stage], names: list[str], rng: random.Random
) -> Iterator[tuple[Scene, list[tuple[int, float]]]]:
    """Scenes with at most one false claim a sentence, and the agreeing mass that each had."""
    setting, edits = None, {}
    for stage in stages:
        setting, outcome = stage.setting, reader.weigh(stage)
        for at in rng.sample(range(len(stage.claims)), len(stage.claims)):
            meant, claim = outcome.agreeing[at], stage.claims[at]
            if claim.kind == Kind.TEXT and claim.share == 1:
                names.append(stage.passage.written(claim.start, claim.end).title())
            wanted = claim.kind == Kind.QUANTITY or rng.random() < (
                0.25 if claim.kind == Kind.SIGN else 0.5
            )
            if (
                meant
                and wanted
                and outcome.posterior[at, AGREES] > 0.3
                and stage.sentence[at] not in edits
            ) and (edit := corrupt(stage, at, meant, names[-200:], rng)):
                edits[stage.sentence[at]] = edit, meant.mass
    text, done, places = "", 0, []
    for (start, end, new), mass in sorted(edits.values()):
        text += example.document.text[done:start]
        places.append((len(text), len(text) + len(new), mass))
        text, done = text + new, end
    if setting and places:
        document = make_document("", text + example.document.text[done:], None)
        for stage in setting.stages(reader.passage(document)):
            spans = [stage.passage.characters(claim.start, claim.end) for claim in stage.claims]
            false = []
            for start, end, mass in places:
                own = [at for at, (first, last) in enumerate(spans) if first < end and start < last]
                if own:
                    false.append(
                        (own[-1], 9 if stage.claims[own[-1]].kind == Kind.QUANTITY else mass)
                    )
            yield stage.scene, false


@torch.no_grad()
def cases(
    reader: OpenReader,
    scenes: Sequence[Scene],
    false: Sequence[list | None],
    sources: Sequence[str],
) -> Iterator[Case]:
    """Every claim of a true scene, and the `false` ones of a corrupted scene."""
    for batch in batches(scenes):
        judged = judge(batch.scene, reader.network(batch.scene))
        for row, at in enumerate(batch.members):
            mass = judged.agreeing.mass[row]
            own = range(len(scenes[at].chance))
            if false[at] is not None:
                own = [claim for claim, before in false[at] if mass[claim] < STILL_TRUE * before]
            corrupted = torch.full((len(own),), false[at] is not None)
            yield Case(judged.joint[row, own], judged.evidence[row, own], corrupted, sources[at])


def calibrate(reader: OpenReader, found: list[Case], count: int = 12) -> None:
    """Fit the verdict. Each source weighs the same, whatever its number of claims."""
    joint, evidence, corrupted = (torch.cat(part) for part in list(zip(*found, strict=True))[:3])
    names = sorted({case.source for case in found})
    source = torch.tensor([names.index(case.source) for case in found for _ in case.corrupted])
    weight = source.bincount().float().rsqrt()[source]
    weight *= torch.where(
        corrupted, CORRUPTED / weight[corrupted].sum(), (1 - CORRUPTED) / weight[~corrupted].sum()
    ) * len(weight)
    calibration, steps = reader.network.calibration, len(weight) // 256
    optimizer = torch.optim.AdamW(calibration.parameters(), 4e-3, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, count * steps)
    for _ in range(count):
        for rows in torch.randperm(len(weight)).tensor_split(steps):
            posterior = calibration(joint[rows], evidence[rows])
            loss = corruption_loss(posterior, corrupted[rows])
            optimizer.zero_grad()
            (loss * weight[rows]).mean().backward()
            optimizer.step()
            schedule.step()


def main(data: Path, out: Path) -> None:
    started, rng = time.perf_counter(), random.Random(SEED)
    torch.manual_seed(SEED)
    reader, found = OpenReader(device="cpu", weights=False), list(examples(data))
    stages = [list(reader.stages(example.document)) for example in found]
    staged = [
        (stage.scene, known_ops(stage, example.marks), example.source)
        for example, own in zip(found, stages, strict=True)
        for stage in own
    ]
    scenes, ops, sources = map(list, zip(*staged, strict=True))
    claims = sum(map(len, ops))
    print(
        f"{len(found):,} texts, {claims:,} claims, {time.perf_counter() - started:.0f} s",
        flush=True,
    )
    for objective in epochs(reader.network, batches(scenes, ops), EPOCHS, RATE, SEED):
        print(
            f"log-likelihood {objective / claims:.4f} a claim, {time.perf_counter() - started:.0f} s",
            flush=True,
        )
    false: list[list | None] = [None] * len(scenes)
    names: list[str] = []
    for example, true in zip(found, stages, strict=True):
        for _ in range(COPIES.get(example.source, 1)):
            for scene, own in corrupted_copy(reader, example, true, names, rng):
                scenes.append(scene)
                false.append(own)
                sources.append(example.source)
    calibrate(reader, list(cases(reader, scenes, false, sources)))
    save_file(reader.state_dict(), out)
    print(f"wrote {out}, {time.perf_counter() - started:.0f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2] if sys.argv[2:] else str(WEIGHTS)))
