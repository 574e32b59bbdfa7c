"""The Python interface: fit, align, check, save and load."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any, Self, overload

import torch

from grounding.alignment import Alignment, Verdict
from grounding.arguments import as_corpus, as_threshold, named_tables
from grounding.claims.cache import digest, encode_corpus
from grounding.claims.encoder import Encoder
from grounding.corpus.chunks import fitting_chunks
from grounding.corpus.document import Corpus, Document
from grounding.corpus.schema import Schema
from grounding.corpus.text import make_document
from grounding.decoding import alignments
from grounding.encoded import Encoded
from grounding.errors import GroundingError
from grounding.generation import Generated, Generator, induce_templates
from grounding.memory import bulk
from grounding.models.base import Model, Phrase
from grounding.models.devices import choose_device
from grounding.models.storage import Checkpoint, Run, RunFolder
from grounding.models.training import Metrics, Monitor, Observer, Plan, train
from grounding.models.workers import Workers
from grounding.plugins import Spec, instantiate, resolve

MODELS = {
    "contextual": "grounding.models.contextual.Contextual",
    "semi_hmm": "grounding.models.semi_hmm.SemiHMM",
    "liang": "grounding.models.liang.Liang",
}
_ALONE = Workers()


class Grounder:
    """Learns from tables paired with texts which words express which cells.

    `model` is a name from `MODELS`, or a spec such as `{"_target_": "my.Model", "option": 1}`.
    Further keyword arguments are options of that model.
    """

    def __init__(
        self,
        model: Spec | str = "contextual",
        *,
        operators: Sequence[Spec] | None = None,
        seed: int = 0,
        device: str = "auto",
        **options: Any,
    ) -> None:
        if isinstance(model, str):
            if model not in MODELS:
                raise GroundingError(
                    f"there is no model {model!r}; choose from {', '.join(MODELS)}"
                )
            model = {"_target_": MODELS[model]}
        self.spec = {**model, **options}
        self._class: type[Model] = resolve(self.spec, Model)
        defaults = [{"_target_": name} for name in self._class.operators]
        self.operators = defaults if operators is None else list(operators)
        self.seed, self.device = seed, choose_device(device)
        self.history: list[Metrics] = []
        self.config: dict[str, Any] = {}
        self._fitted: tuple[Encoder, Model] | None = None
        self._templates: str | Callable[[], str] = ""
        self._generator: Generator | None = None

    @property
    def encoder(self) -> Encoder:
        """The vocabulary, glossary and tags that training found."""
        return self._trained()[0]

    @property
    def model(self) -> Model:
        """The trained torch module."""
        return self._trained()[1]

    @property
    def schema(self) -> Schema:
        """The schema of the training corpus."""
        return self.encoder.schema

    @property
    def language(self) -> str:
        """The language of the training corpus."""
        return self.encoder.language.code

    @property
    def templates(self) -> str:
        """The text of the run's templates.yaml. They are induced when first needed."""
        if callable(self._templates):
            self._templates = self._templates()
        return self._templates

    def _trained(self) -> tuple[Encoder, Model]:
        if self._fitted is None:
            raise GroundingError(
                "this Grounder is not trained; call fit(corpus) or Grounder.load(run)"
            )
        return self._fitted

    def fit(
        self,
        corpus: Corpus | Iterable[Document],
        *,
        out: str | Path | None = None,
        overwrite: bool = False,
        workers: Workers = _ALONE,
        observer: Observer | None = None,
        cache: Path | None = None,
        config: dict[str, Any] | None = None,
    ) -> Self:
        """Train. With `out`, save there after each epoch, and resume a training found there."""
        corpus = as_corpus(corpus)
        folder, observer = RunFolder(out) if out else None, observer or Observer()
        if folder:
            folder.require_free(overwrite)
        if not any(document.tokens for document in corpus):
            raise GroundingError(
                f"{corpus.name} has no text to learn from; check the text column or field"
            )
        paraphrases = self._class.learns_paraphrases
        content = digest(corpus, self.operators, paraphrases) if folder or cache else ""
        encoder, encoded = encode_corpus(
            corpus, self.operators, paraphrases, cache and cache / content
        )
        if encoded.rows.values.isnan().all():
            raise GroundingError(
                f"{corpus.name} has no filled cell to learn from; give each text a table"
            )
        model = self._build(encoder)
        trainer = model.trainer(encoded.to(self.device), workers, self.seed)
        settings = json.dumps([content, self.spec, self.seed], sort_keys=True, default=str)
        fingerprint = hashlib.sha256(settings.encode()).hexdigest()
        monitor = Monitor([])
        if folder and (checkpoint := folder.resume(fingerprint, overwrite)):
            model.restore(checkpoint.weights)
            trainer.restore(checkpoint.state)
            monitor.history += checkpoint.history

        def after_epoch(metrics: Metrics) -> None:
            if folder:
                state = trainer.state()
                if workers.rank == 0:
                    folder.keep(Checkpoint(fingerprint, model.state_dict(), state, monitor.history))
            observer.epoch(metrics)

        tokens, done = len(encoded.tokens.word), tuple(monitor.history)
        observer.started(
            Plan(
                encoder.schema,
                str(self.device),
                len(corpus),
                tokens,
                trainer.epochs,
                done,
                trainer.notes,
            )
        )
        reason = train(trainer, monitor, after_epoch)
        self._fitted = encoder, model.eval()
        self.history, self.config = monitor.history, config or {}
        evidence = corpus.documents, encoded, encoder, model, self.device
        self._templates, self._generator = partial(induce_templates, *evidence), None
        if folder and workers.rank == 0:
            folder.write(self._run())
        observer.stopped(reason)
        return self

    def _build(self, encoder: Encoder) -> Model:
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(self.seed)
            return instantiate(self.spec, Model, encoder.inventory).to(self.device)

    @overload
    def align(self, source: str, tables: Any, *, threshold: float | None = None) -> Alignment: ...
    @overload
    def align(
        self, source: Iterable[Document], *, threshold: float | None = None
    ) -> list[Alignment]: ...
    def align(self, source: Any, tables: Any = None, *, threshold: float | None = None) -> Any:
        """Align a corpus, or one text with its tables. Spans under `threshold` are left out."""
        return self._apply(self.align_stream, source, tables, threshold)

    @overload
    def check(self, source: str, tables: Any, *, threshold: float | None = None) -> Verdict: ...
    @overload
    def check(
        self, source: Iterable[Document], *, threshold: float | None = None
    ) -> list[Verdict]: ...
    def check(self, source: Any, tables: Any = None, *, threshold: float | None = None) -> Any:
        """Check a corpus, or one text, against its tables. Flags under `threshold` are left out."""
        return self._apply(self.check_stream, source, tables, threshold)

    def _apply(self, stream: Any, source: Any, tables: Any, threshold: float | None) -> Any:
        if tables is None and not isinstance(source, str):
            with bulk():
                return [result for _, result in stream(source, threshold=threshold)]
        document = make_document("text", source, named_tables(tables, self.schema), self.language)
        return next(stream([document], threshold=threshold))[1]

    def align_stream(
        self, documents: Iterable[Document], threshold: float | None = None
    ) -> Iterator[tuple[Document, Alignment]]:
        """Align any number of documents in bounded memory."""
        threshold = as_threshold(threshold, self.model.threshold)
        for chunk, encoded in self.encode_stream(documents):
            with torch.no_grad():
                spans = self.model.decode(encoded.to(self.device)).to("cpu")
            spans = spans.take(spans.probability >= threshold)
            yield from zip(
                chunk, alignments(chunk, encoded, self.encoder.tagset, spans), strict=True
            )

    def check_stream(
        self, documents: Iterable[Document], threshold: float | None = None
    ) -> Iterator[tuple[Document, Verdict]]:
        """Check any number of documents in bounded memory."""
        from grounding.checking import THRESHOLD, judge

        threshold = as_threshold(threshold, THRESHOLD)
        for chunk, encoded in self.encode_stream(documents):
            verdicts = judge(self.model, self.encoder, chunk, encoded, threshold)
            yield from zip(chunk, verdicts, strict=True)

    def claims(
        self, documents: Iterable[Document]
    ) -> Iterator[tuple[Document, list[dict[str, Any]]]]:
        """Each number that is meant as a cell: its place, `tag`, `row`, what it `said`, the cell's
        `value`, and whether it `agrees`. The cell is chosen from the context alone.
        """
        from grounding.checking import extract_claims

        for chunk, encoded in self.encode_stream(documents):
            yield from zip(
                chunk, extract_claims(self.model, self.encoder, chunk, encoded), strict=True
            )

    def generate(self, source: Any, **options: Any) -> Any:
        """Write a text for each document of a corpus, or one for some tables.

        The options are those of `generation.Generator`.
        """
        is_list = isinstance(source, list | tuple) and all(isinstance(d, Document) for d in source)
        if is_list or isinstance(source, Corpus | Iterator):
            return list(self.generate_stream(source, **options))
        document = make_document("text", [], named_tables(source, self.schema), self.language)
        return next(self.generate_stream([document], **options))

    def generate_stream(self, documents: Iterable[Document], **options: Any) -> Iterator[Generated]:
        """Write any number of texts in bounded memory."""
        if options:
            generator = Generator(self.encoder, self.templates, **options)
        else:
            generator = self._generator = self._generator or Generator(self.encoder, self.templates)
        for chunk in fitting_chunks(documents, self.schema):
            yield from generator(chunk)

    def encode_stream(
        self, documents: Iterable[Document]
    ) -> Iterator[tuple[list[Document], Encoded]]:
        """Chunks of documents with their tensors, on the CPU."""
        return (
            (chunk, self.encoder.encode(chunk)) for chunk in fitting_chunks(documents, self.schema)
        )

    def lexicon(self) -> list[Phrase]:
        """Each tag's learnt phrases, with their weights and the values that they claim."""
        tags = self.encoder.inventory.tags
        learnt = [
            Phrase(
                tags[entry.tag].name,
                word,
                entry.weight,
                entry.uses,
                categories=(entry.value,) if entry.value else (),
            )
            for word, entries in self.encoder.glossary.paraphrases.items()
            for entry in entries
        ]
        order = self.encoder.tagset.index
        return sorted([*self.model.lexicon(), *learnt], key=lambda p: (order[p.tag], -p.weight))

    def _run(self) -> Run:
        return Run(
            {"model": self.spec, "seed": self.seed, "config": self.config},
            self.schema.to_dict(),
            self.encoder.to_dict(),
            [{k: v for k, v in asdict(p).items() if v not in (None, ())} for p in self.lexicon()],
            self.model.state_dict(),
            self.history,
            self.templates,
        )

    def save(self, path: str | Path, overwrite: bool = False) -> None:
        """Write the run folder."""
        folder = RunFolder(path)
        folder.require_free(overwrite)
        folder.write(self._run())

    @classmethod
    def load(cls, path: str | Path, device: str = "auto") -> Self:
        """Open a run folder."""
        folder = RunFolder(path)
        run = folder.read()
        try:
            encoder = Encoder.from_dict(run.vocabulary, Schema.from_dict(run.schema))
            manifest = run.manifest
            self = cls(
                manifest["model"], operators=encoder.operators, seed=manifest["seed"], device=device
            )
            model = self._build(encoder)
            model.restore(run.weights)
        except (KeyError, TypeError, RuntimeError) as error:
            raise folder.damaged("", f"its files do not fit together: {error}") from error
        self._fitted = encoder, model.eval()
        self.history, self.config = run.history, manifest["config"]
        self._templates = run.templates
        return self
