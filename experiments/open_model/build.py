"""Rebuilds the open model's weights.

    python experiments/open_model/build.py DATA [WEIGHTS]

The network learns from the queries of data/written, from simulated reports, and with no labels
from the published prose in DATA: statistics/dev, finance and statements/train. A fifth of each is
held out, and the verdict is fitted to what the network makes of that, as it is and made false.
Rebuild the entailment adapter first, if at all.
"""

import json
import random
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from adapting import LearningContext
from calibration import Examiner, Trial, fit, opposites
from corpora import Prose, prose, report_is_held_out
from describing import Describer
from inventories import inventories
from records import notes
from safetensors.torch import save_file
from torch import nn
from written import Report, reports

from examples import partly_false, passages, simulated, unlabelled, versions
from grounding.open import deberta
from grounding.open.claims import Kind
from grounding.open.context import Context
from grounding.open.entailment import Entailment
from grounding.open.features import Features
from grounding.open.network import Network
from grounding.open.passage import Source
from grounding.open.pretrained import ENGLISH
from grounding.open.reader import ADAPTER, WEIGHTS
from grounding.open.text import Analyser
from grounding.open.training import Example, epochs
from grounding.open.vectors import WordVectors
from grounding.queries.factbase import FactBase

EPOCHS, RATE, DECAY, DROPOUT, SEED = 10, 3e-3, 0.1, 0.2, 0
SEEN = {"statistics/dev": 0.6, "finance": 1, "statements/train": 0.12}  # the share, each epoch
# How many sets of data have simulated reports.
DESCRIBED = {"large": 400, "small": 600, "wide": 400} | dict.fromkeys(SEEN, 150)
ROUNDS = 2  # of making the held-out texts false; with one, the verdict varies by the draw
NOTES = 3000  # simulated, on small records


def is_wide(data: Any, analyser: Analyser) -> bool:
    facts = FactBase(data, analyser.values)
    return any(own.time and facts.is_table(own.table) for own in facts.columns)


def described(
    written: Sequence[Report], published: Sequence[Prose], analyser: Analyser, rng: random.Random
) -> list:
    pools = {
        "large": [report.data for report in written if "--" in report.id],
        "small": [report.data for report in written if "--" not in report.id],
        "wide": [report.data for report in written if is_wide(report.data, analyser)],
    }
    for name in SEEN:
        pools[name] = list({repr(p.data): p.data for p in published if p.source == name}.values())
    return [
        data
        for name, pool in pools.items()
        for data in rng.sample(pool, min(DESCRIBED[name], len(pool)))
    ]


def curriculum(
    written: Sequence[Report], published: Sequence[Prose], analyser: Analyser
) -> list[list[Example]]:
    """Each epoch's examples: one version of every report, and some of the prose."""
    rng = random.Random(SEED)
    texts = [versions(report, analyser, rng) for report in written]
    tables = described(written, published, analyser, rng)
    texts += filter(None, (simulated(data, analyser, rng) for data in tables))
    noted = [
        partly_false(note, Source(note.data, analyser), analyser, rng)
        for note in notes(written, NOTES, analyser, rng)
    ]
    texts += (noted[at : at + 3] for at in range(0, len(noted), 3))
    real = [
        (own.source, example)
        for own in published
        for passage in passages(own.text, Source(own.data, analyser), analyser)
        if (example := unlabelled(passage))
    ]
    return [
        [example for at, own in enumerate(texts) for example in own[(at + epoch) % len(own)]]
        + [example for source, example in real if rng.random() < SEEN[source]]
        for epoch in range(EPOCHS)
    ]


def simulations(
    written: Sequence[Report], published: Sequence[Prose], analyser: Analyser, rng: random.Random
) -> Iterator[Report]:
    """Short texts, of which the written reports have none."""
    yield from notes(written, len(written), analyser, rng)
    for data in described(written, published, analyser, rng):
        describer = Describer(data, Source(data, analyser), rng)
        yield from filter(None, [describer.report(rng.randint(1, 2))])


def trials(
    examiner: Examiner, written: Sequence[Report], published: Sequence[Prose]
) -> Iterator[Trial]:
    for report in written:
        yield from examiner.of_report(report, examiner.rng.choice(written))
    for report in simulations(written, published, examiner.analyser, examiner.rng):
        yield from examiner.of_simulated(report)
    for report, false in inventories(written, len(written) // 2, examiner.rng):
        yield examiner.of_marked("inventory", report, false)
    for own in published:
        yield from examiner.of_prose(own.source, own.text, own.data)


def save(
    network: Network, adapter: dict, seen: Sequence[Trial], names: dict, reversals: dict, out: Path
) -> None:
    """Fit the verdict, and write it with the network and the names of all their features."""
    torch.manual_seed(SEED)
    judge = nn.ModuleDict({kind.name.lower(): fit(kind, seen) for kind in Kind})
    examples = {claim.kind: claim for trial in seen for claim in trial.claims}
    names = names | {
        f"{kind.name.lower()} evidence": list(examples[kind].features) for kind in Kind
    }
    weights = nn.ModuleDict({"network": network, "judge": judge}).half().state_dict()
    weights |= {ADAPTER + name: own for name, own in adapter.items()}
    about = {"features": names, "opposites": reversals}
    save_file(weights, out, {name: json.dumps(own) for name, own in about.items()})


def main(folder: Path, out: Path) -> None:
    started, device, model = time.perf_counter(), torch.device("cpu"), deberta.load()
    analyser = Analyser("en", WordVectors(ENGLISH, device), model)
    written, published = list(reports()), list(prose(folder))
    first = next(passages(written[0].text, Source(written[0].data, analyser), analyser))
    names = Features(first).names(first.claims)
    taught = (
        [own for own in written if not report_is_held_out(own)],
        [own for own in published if not own.held_out],
    )
    data = curriculum(*taught, analyser)
    torch.set_flush_denormal(True)
    torch.manual_seed(SEED)
    context = LearningContext(model, {}, device)
    adapter = {name: own for name, own in context.adapter.items() if name.startswith("deberta")}
    network = Network({name: len(own) for name, own in names.items()}, context, DROPOUT)
    for totals in epochs(network, data, RATE, DECAY, SEED, list(adapter.values())):
        seconds = time.perf_counter() - started
        print(f"{seconds:5.0f} s  objective {sum(totals.values()):,.0f}", flush=True)
    adapter = {name: own.detach().half() for name, own in adapter.items()}
    network.context, reversals = Context(model, adapter, device), opposites(written)
    examiner = Examiner(network, analyser, Entailment(model, device), reversals)
    held = list(filter(report_is_held_out, written)), [own for own in published if own.held_out]
    seen = [trial for _ in range(ROUNDS) for trial in trials(examiner, *held)]
    save(network, adapter, seen, names, reversals, out)
    print(f"{time.perf_counter() - started:5.0f} s  wrote {out}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]) if sys.argv[2:] else WEIGHTS)
