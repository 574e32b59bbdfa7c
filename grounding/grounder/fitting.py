"""A training that is saved after each epoch, and what is noted of its corpus."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import orjson

from grounding.corpus.document import Document
from grounding.grounder.aligner import Read
from grounding.models.base import Model, Trainer
from grounding.models.storage import Checkpoint, RunFolder
from grounding.models.training import Metrics, Monitor, Observer, train
from grounding.models.workers import Workers

_LARGE, _RARE = 20, 3  # a table of so many cells, in so few documents, tells which one it is
_STATED = 0.1  # even so unsure a span shows that text and data belong together


@dataclass(frozen=True)
class Job:
    """How a training is carried out, as against what it learns."""

    folder: RunFolder | None
    overwrite: bool
    workers: Workers
    observer: Observer
    cache: Path | None


class Training:
    """It goes on from the checkpoint in the job's folder, if that has this `fingerprint`."""

    def __init__(self, model: Model, trainer: Trainer, job: Job, fingerprint: str) -> None:
        self.model, self.trainer, self.job, self.fingerprint = model, trainer, job, fingerprint
        self.history: list[Metrics] = []
        if job.folder and (checkpoint := job.folder.resume(fingerprint, job.overwrite)):
            model.restore(checkpoint.weights)
            trainer.restore(checkpoint.state)
            self.history += checkpoint.history

    def run(self) -> str:
        """Run the epochs that remain, and return why they ended."""
        return train(self.trainer, Monitor(self.history), self._after_epoch)

    def _after_epoch(self, metrics: Metrics) -> None:
        if self.job.folder:
            state = self.trainer.state()
            if self.job.workers.rank == 0:
                weights = self.model.state_dict()
                self.job.folder.keep(Checkpoint(self.fingerprint, weights, state, self.history))
        self.job.observer.epoch(metrics)


def seen_tables(documents: Iterable[Document]) -> frozenset[str]:
    """What a run keeps to recognize its training documents."""
    wholes, parts = set(), Counter[str]()
    for whole, *own in map(table_hashes, documents):
        wholes.add(whole)
        parts.update(own)
    return frozenset(wholes.union(part for part, uses in parts.items() if uses <= _RARE))


def table_hashes(document: Document) -> list[str]:
    """One for all its cells, and one for each large table: a copy may differ in another table."""
    large = (rows for rows in document.tables.values() if sum(map(len, rows)) >= _LARGE)
    whole = [document.tables, document.data if document.outside else None]
    return [_hash(whole), *map(_hash, large if len(document.tables) > 1 else ())]


def _hash(cells: object) -> str:
    """It is the same whether a file gave numbers as such or as strings."""
    try:
        content = orjson.dumps(cells, option=orjson.OPT_SORT_KEYS)
    except TypeError:  # such as a number past 64 bits
        content = ascii(cells).encode()
    return hashlib.blake2b(content.replace(b'"', b""), digest_size=8).hexdigest()


def unmatched_texts(
    documents: Iterable[Document], read: Callable[[Iterable[Document]], Iterable[Read]]
) -> list[str]:
    """The ids of the texts that state no value of their data, as mispaired ones do."""
    doubtful = (d for d in documents if d.tokens and not _spells_a_name(d))
    return [
        document.id
        for document, readings, *_ in read(doubtful)
        if not any(r.kind != "word" and r.agrees >= _STATED for r in readings)
    ]


def _spells_a_name(document: Document) -> bool:
    """A match that shows without the model, which spares reading most texts once more."""
    text = document.text or " ".join(document.tokens)
    cells = (cell for rows in document.tables.values() for row in rows for cell in row.values())
    return any(isinstance(c, str) and len(c) > 3 and c[0].isupper() and c in text for c in cells)
