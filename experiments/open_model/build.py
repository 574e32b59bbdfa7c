"""Rebuilds the open model's weights, with no labels.

    python experiments/open_model/build.py DATA [WEIGHTS]

DATA holds statistics/dev, finance and statements/train, whose texts are taken as true. The network
learns from those and from blurred import blurred
from printed import Describer
from simulated texts; its verdict is then calibrated on corrupted copies.
A network is too sure of prose that it has seen, so each half of that is judged by one trained
without it.
"""

import copy
import math
import random
import sys
import time
import zlib
from collections import defaultdict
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
from grounding.open.outcome import CALIBRATED_RATE, Outcome
from grounding.open.reader import WEIGHTS
from grounding.open.training import Batch, batches, epochs
from grounding.queries.factbase import FactBase
from grounding.scenes import Op, Scene

SIMULATED, SEED = 5000, 0
FIRST, SECOND = (8, 6e-3), (2, 2.5e-3)  # epochs and rates: without real prose, then with it
NOISE = 0.1  # on the evidence, as the verdict is calibrated
BLURRED = 0.35  # the share of simulated data that says less than its text
DESCRIBED = {"statistics/dev": (6, 2), "finance": (5, 6)}  # texts a table, and most clauses a text
COPIES = {"statistics/dev": 3, "finance": 3}  # real prose is scarce, so it is used more often
EDITED = {Kind.QUANTITY: 1, Kind.SIGN: 0.2}  # the share of claims that may be corrupted
STILL_TRUE = 0.3  # of its agreeing mass: an edited name or word that keeps so much may be true
# The weights of a true and of a false claim. A false alarm on real prose costs most.
TRUST = {
    "statistics/dev": (7, 1),
    "finance": (7, 1),
    "statements/train": (1, 1),
    "described": (0.5, 0.3),
    "simulated": (0.5, 0.5),
}


class Example(NamedTuple):
    """A true text, and the operations that a simulated one was written from."""

    source: str
    document: Document
    marks: list[tuple[int, int, str]]

    @property
    def fold(self) -> int | None:
        """For real prose: the half that it lies in, with all that is about its table."""
        return zlib.crc32(repr(self.document.data).encode()) % 2 if self.source in COPIES else None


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
    reader: OpenReader, outcomes: list[Outcome], text: str, names: list[str], rng: random.Random
) -> Iterator[tuple[Scene, list[tuple[int, float]]]]:
    """Scenes with at most one false claim a sentence, and the agreeing mass that each had."""
    edits = {}
    for stage, posterior, agreeing, _ in outcomes:
        for at in rng.sample(range(len(stage.claims)), len(stage.claims)):
            claim, meant = stage.claims[at], agreeing[at]
            if claim.kind == Kind.TEXT and claim.share == 1:
                names.append(stage.passage.written(claim.start, claim.end).title())
            wanted = posterior[at, AGREES] > 0.3 and rng.random() < EDITED.get(claim.kind, 0.5)
            edit = corrupt(stage, at, meant, names[-200:], rng) if meant and wanted else None
            if edit and stage.sentence[at] not in edits:
                mass = math.inf if claim.kind == Kind.QUANTITY else meant.mass
                edits[stage.sentence[at]] = *edit, claim.kind, mass
    edited, done, places = "", 0, []
    for start, end, new, *rest in sorted(edits.values()):
        edited += text[done:start]
        places.append((len(edited), len(edited) + len(new), *rest))
        edited, done = edited + new, end
    if not places:
        return
    passage = reader.passage(make_document("", edited + text[done:], None))
    for stage in outcomes[0].stage.setting.stages(passage):
        false = {
            start: (at, mass)
            for start, end, kind, mass in places
            for at, claim in enumerate(stage.claims)
            if claim.kind == kind or (kind, claim.kind) == (Kind.TEXT, Kind.STRANGER)
            if claim.start in range(*passage.span(start, end))
            or passage.span(start, end)[0] in range(claim.start, claim.end)
        }
        if false:
            yield stage.scene, list(false.values())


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


def calibrate(reader: OpenReader, found: list[Case], count: int = 8) -> None:
    """Fit the verdict."""
    joint, evidence, corrupted = (torch.cat(part) for part in list(zip(*found, strict=True))[:3])
    weight = torch.tensor([TRUST[case.source] for case in found for _ in case.corrupted])
    weight = weight.gather(1, corrupted.long()[:, None])[:, 0]
    shares = (
        CALIBRATED_RATE / weight[corrupted].sum(),
        (1 - CALIBRATED_RATE) / weight[~corrupted].sum(),
    )
    weight *= torch.where(corrupted, *shares) * len(weight)
    calibration, steps = reader.network.calibration, len(weight) // 256
    optimizer = torch.optim.AdamW(calibration.parameters(), 4e-3, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, count * steps)
    for _ in range(count):
        for rows in torch.randperm(len(weight)).tensor_split(steps):
            posterior = calibration(
                joint[rows], evidence[rows] + NOISE * torch.randn_like(evidence[rows])
            )
            loss = corruption_loss(posterior, corrupted[rows])
            optimizer.zero_grad()
            (loss * weight[rows]).mean().backward()
            optimizer.step()
            schedule.step()


def training_batches(staged: Sequence[tuple[Example, list[Stage]]]) -> list[Batch]:
    true = [
        (stage.scene, known_ops(stage, example.marks))
        for example, stages in staged
        for stage in stages * COPIES.get(example.source, 1)
    ]
    return batches(*zip(*true, strict=True))


def calibration_cases(
    reader: OpenReader, staged: Sequence[tuple[Example, list[Stage]]], rng: random.Random
) -> Iterator[Case]:
    judged, names = [], list[str]()
    for example, stages in staged:
        outcomes = [reader.weigh(stage, calibrated=False) for stage in stages]
        judged += [(stage.scene, None, example.source) for stage in stages]
        for _ in range(COPIES.get(example.source, 1)):
            found = corrupted_copy(reader, outcomes, example.document.text, names, rng)
            judged += [(scene, false, example.source) for scene, false in found]
    return cases(reader, *zip(*judged, strict=True))


def main(data: Path, out: Path) -> None:
    started, rng = time.perf_counter(), random.Random(SEED)

    def say(news: str) -> None:
        print(f"{time.perf_counter() - started:5.0f} s  {news}", flush=True)

    def train(own: list[Batch], count: int, rate: float) -> None:
        claims = sum(int((batch.scene.chance > 0).sum()) for batch in own)
        for objective in epochs(reader.network, own, count, rate, SEED):
            say(f"log-likelihood {objective / claims:.4f} a claim")

    torch.manual_seed(SEED)
    reader, staged = OpenReader(device="cpu", weights=False), defaultdict(list)
    for example in examples(data):
        staged[example.fold].append((example, list(reader.stages(example.document))))
    say(f"read {sum(map(len, staged.values())):,} texts")
    batched = {fold: training_batches(own) for fold, own in staged.items()}
    train(batched[None], *FIRST)
    first, found = copy.deepcopy(reader.state_dict()), []
    for unseen in (0, 1, None):
        reader.load_state_dict(first)
        rest = batched[None] if unseen is None else batched[None][unseen::2]
        train(rest + [one for fold in (0, 1) if fold != unseen for one in batched[fold]], *SECOND)
        found += calibration_cases(reader, staged[unseen], rng)
    calibrate(reader, found)
    save_file(reader.state_dict(), out)
    say(f"wrote {out}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2] if sys.argv[2:] else str(WEIGHTS)))
