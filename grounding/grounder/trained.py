"""A model with the encoder of its training corpus: how the two are made, kept and used."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Self

import torch

from grounding import decoding
from grounding.corpus.chunks import chunks
from grounding.corpus.document import Corpus, Document
from grounding.corpus.schema import Schema
from grounding.encoding.cache import digest, encode_corpus
from grounding.encoding.encoder import Encoder
from grounding.encoding.vocabulary import check_english
from grounding.errors import GroundingError
from grounding.grounder.aligner import Read, Request
from grounding.grounder.fitting import Job, Training
from grounding.models.base import Model, Phrase
from grounding.models.contextual.migration import migrate_words
from grounding.models.devices import seeded
from grounding.models.storage import Run, RunFolder
from grounding.models.training import Metrics, Plan
from grounding.plugins import Spec, instantiate, outside_classes, resolve

if TYPE_CHECKING:
    from grounding.generation import Generated, Generator


class Trained:
    """What a `Grounder` holds once it is fitted or loaded."""

    def __init__(self, encoder: Encoder, model: Model, templates: str | Callable[[], str]) -> None:
        self.encoder, self.model, self._templates = encoder, model.eval(), templates
        self._generator: Generator | None = None

    @classmethod
    def fit(
        cls,
        corpus: Corpus,
        spec: Spec,
        operators: Sequence[Spec],
        seed: int,
        device: torch.device,
        job: Job,
    ) -> tuple[Self, list[Metrics], str]:
        """Train a model. Also gives each epoch's figures, and why training ended."""
        from grounding.generation import induce_templates

        kind: type[Model] = resolve(spec, Model)
        paraphrases = kind.learns_paraphrases
        content = digest(corpus, operators, paraphrases) if job.folder or job.cache else ""
        encoder, encoded = encode_corpus(
            corpus, operators, paraphrases, job.cache and job.cache / content
        )
        if encoded.rows.values.isnan().all():
            nested = any(document.outside for document in corpus)
            cure = "for grids, add +exp=open" if nested else "give each text a table"
            raise GroundingError(f"{corpus.name} has no filled cell to learn from; {cure}")
        model = _build(spec, seed, encoder).to(device)
        trainer = model.trainer(encoded.to(device), job.workers, seed)
        settings = json.dumps([content, spec, seed], sort_keys=True, default=str)
        training = Training(model, trainer, job, hashlib.sha256(settings.encode()).hexdigest())
        size, done = (len(corpus), len(encoded.tokens.word)), tuple(training.history)
        job.observer.started(
            Plan(encoder.schema, str(device), *size, trainer.epochs, done, trainer.notes)
        )
        reason = training.run()
        templates = partial(induce_templates, corpus.documents, encoded, encoder, model, device)
        return cls(encoder, model, templates), training.history, reason

    @classmethod
    def restore(cls, folder: RunFolder, run: Run) -> Self:
        """The model that a run holds, on the CPU."""
        spec = run.manifest["model"]
        encoder = Encoder.from_dict(run.vocabulary, Schema.from_dict(run.schema))
        model = _build(spec, run.manifest["seed"], encoder)
        weights = migrate_words(run.weights, encoder.inventory, run.vocabulary["glossary"])
        run = replace(run, weights=weights)
        if not outside_classes(spec):  # a user's own class may shape its tensors as it likes
            folder.check_weights(run, model.state_dict())
        model.restore(run.weights)
        return cls(encoder, model, run.templates)

    def saved(self, run: Run) -> Run:
        """The run with this model's files."""
        phrases = (asdict(phrase).items() for phrase in self.lexicon())
        return replace(
            run,
            weights=self.model.state_dict(),
            schema=self.encoder.schema.to_dict(),
            vocabulary=self.encoder.to_dict(),
            lexicon=[{k: v for k, v in fields if v not in (None, ())} for fields in phrases],
            templates=self.templates,
        )

    @property
    def templates(self) -> str:
        """The text of templates.yaml. They are induced when first needed."""
        if callable(self._templates):
            self._templates = self._templates()
        return self._templates

    def lexicon(self) -> list[Phrase]:
        """The model's phrases and the glossary's, by tag and then by weight."""
        tags = self.encoder.inventory.tags
        learnt = [
            Phrase(
                tags[entry.tag].name,
                word,
                entry.weight,
                entry.uses,
                categories=(entry.value,) if entry.value else (),
            )
            for word, entry in self.encoder.glossary.aliases.items()
        ]
        order = self.encoder.tagset.index
        return sorted([*self.model.lexicon(), *learnt], key=lambda p: (order[p.tag], -p.weight))

    def read(self, chunk: list[Document], request: Request) -> list[Read]:
        """Each document's readings."""
        if request.checking and self.encoder.language.code == "en":
            check_english(chunk, self.encoder.word_ids)
        parts = chunks(chunk, width=self.encoder.tagset.width)
        return [found for part in parts for found in self._read(part, request)]

    def _read(self, chunk: list[Document], request: Request) -> list[Read]:
        encoded = self.encoder.encode(chunk)
        read = decoding.claim_readings if request.checking else decoding.span_readings
        readings = read(self.model, self.encoder.tagset, chunk, encoded, request.threshold)
        return list(map(Read, chunk, readings, decoding.notes(self.model, encoded)))

    def claims(self, chunk: list[Document]) -> list[list[dict[str, Any]]]:
        """Each document's numbers that are meant as cells."""
        encoded = self.encoder.encode(chunk)
        return decoding.expected_records(self.model, self.encoder.tagset, chunk, encoded)

    def write(self, parts: Iterable[list[Document]], **options: Any) -> Iterator["Generated"]:
        """A text for each document."""
        from grounding.generation import Generator

        if options:
            generator = Generator(self.encoder, self.templates, **options)
        else:
            generator = self._generator = self._generator or Generator(self.encoder, self.templates)
        for chunk in parts:
            yield from generator(chunk)


def _build(spec: Spec, seed: int, encoder: Encoder) -> Model:
    with seeded(seed):
        return instantiate(spec, Model, encoder.inventory)
