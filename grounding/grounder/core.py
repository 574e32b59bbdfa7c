"""`Grounder`: one model, with what its training found."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import torch

from grounding.checking import THRESHOLD, alignment
from grounding.claims.cache import digest, encode_corpus
from grounding.claims.encoder import Encoder
from grounding.corpus.document import Corpus, Document, Ignored
from grounding.corpus.ignoring import ignored_in
from grounding.corpus.overrides import load_overrides
from grounding.corpus.schema import Schema
from grounding.decoding import expected_records
from grounding.encoded import Encoded
from grounding.errors import GroundingError
from grounding.grounder.aligner import Aligner, Read, Request
from grounding.grounder.arguments import as_corpus, as_names, one_document
from grounding.grounder.fitting import Job, Training, tables_hash, unmatched_texts
from grounding.grounder.streams import Notices, RunReader, Stream
from grounding.memory import is_out_of_memory
from grounding.models.base import Model, Phrase
from grounding.models.devices import choose_device
from grounding.models.storage import Run, RunFolder
from grounding.models.training import Metrics, Observer, Plan
from grounding.models.workers import Workers
from grounding.plugins import Spec, instantiate, outside_classes, require_trusted, resolve

if TYPE_CHECKING:
    from grounding.generation import Generated, Generator

MODELS = {
    "contextual": "grounding.models.contextual.Contextual",
    "open": "grounding.open.OpenReader",
    "semi_hmm": "grounding.models.semi_hmm.SemiHMM",
    "liang": "grounding.models.liang.Liang",
}
_ALONE = Workers()


class Grounder(Aligner):
    """Learns from tables paired with texts which words express which cells.

    `model` is a name from `MODELS`, or a spec such as `{"_target_": "my.Model", "option": 1}`.
    Further keyword arguments are options of that model.
    """

    def __new__(cls, model: Spec | str = "contextual", **_: Any) -> Any:
        if cls is Grounder and _spec(model).get("_target_") == MODELS["open"]:
            from grounding.grounder.open import OpenGrounder

            return super().__new__(OpenGrounder)
        return super().__new__(cls)

    def __init__(
        self,
        model: Spec | str = "contextual",
        *,
        operators: Sequence[Spec] | None = None,
        seed: int = 0,
        device: str = "auto",
        **options: Any,
    ) -> None:
        self.spec = {**_spec(model), **options}
        self.seed, self.device = seed, choose_device(device)
        self.history: list[Metrics] = []
        self.stopped: str | None = None  # why training ended
        self.unmatched: list[str] = []  # the training texts that match nothing in their data
        self.ignored: Ignored = {}
        self.config: dict[str, Any] = {}
        self.text_encoder: str | None = None  # the open model's, if it is not the usual one
        self._seen: frozenset[str] | None = None
        self._notices = Notices()
        self._configure(operators)

    def _configure(self, operators: Sequence[Spec] | None) -> None:
        self._class: type[Model] = resolve(self.spec, Model)
        defaults: list[Spec] = [{"_target_": name} for name in self._class.operators]
        self.operators = defaults if operators is None else list(operators)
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
        self._trained()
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
        job = Job(
            RunFolder(out) if out else None, overwrite, workers, observer or Observer(), cache
        )
        if job.folder:
            job.folder.require_free(overwrite, resuming=True)
        if not any(document.tokens for document in corpus):
            raise GroundingError(
                f"{corpus.name} has no text to learn from; check the text column or field"
            )
        self.stopped = self._learn(corpus, job)
        self.config, self.ignored = config or {}, corpus.ignored
        self._seen = frozenset(map(tables_hash, corpus))
        if job.folder and workers.rank == 0:
            job.folder.write(self._run())
        if workers.rank == 0:
            self.unmatched = unmatched_texts(corpus, self._training_readings)
        job.observer.stopped(self.stopped)
        return self

    def _learn(self, corpus: Corpus, job: Job) -> str:
        from grounding.generation import induce_templates

        paraphrases = self._class.learns_paraphrases
        content = digest(corpus, self.operators, paraphrases) if job.folder or job.cache else ""
        encoder, encoded = encode_corpus(
            corpus, self.operators, paraphrases, job.cache and job.cache / content
        )
        if encoded.rows.values.isnan().all():
            nested = any(document.outside for document in corpus)
            cure = "for grids, add +exp=open" if nested else "give each text a table"
            raise GroundingError(f"{corpus.name} has no filled cell to learn from; {cure}")
        model = self._build(encoder).to(self.device)
        trainer = model.trainer(encoded.to(self.device), job.workers, self.seed)
        settings = json.dumps([content, self.spec, self.seed], sort_keys=True, default=str)
        training = Training(model, trainer, job, hashlib.sha256(settings.encode()).hexdigest())
        size, done = (len(corpus), len(encoded.tokens.word)), tuple(training.history)
        job.observer.started(
            Plan(encoder.schema, str(self.device), *size, trainer.epochs, done, trainer.notes)
        )
        reason = training.run()
        self._fitted, self.history = (encoder, model.eval()), training.history
        evidence = corpus.documents, encoded, encoder, model, self.device
        self._templates, self._generator = partial(induce_templates, *evidence), None
        return reason

    def _build(self, encoder: Encoder) -> Model:
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(self.seed)
            return instantiate(self.spec, Model, encoder.inventory)

    @property
    def finds_errors(self) -> bool:
        """Whether `check` can tell a wrong claim from one about something else."""
        return self.model.finds_errors

    def was_trained_on(self, document: Document) -> bool | None:
        """Whether a training document had these tables. None if the run has no record of that."""
        if self._seen is None:
            return None
        [document] = Stream([document], self.schema, self.ignored).documents
        return tables_hash(document) in self._seen

    def _threshold(self, checking: bool) -> float:
        return THRESHOLD if checking else self.model.threshold

    def _reader(self) -> RunReader:
        return RunReader(*self._trained(), self.ignored, self._notices)

    def _read(self, documents: Iterable[Document], request: Request) -> Iterator[Read]:
        return self._reader().read(documents, request, self.text_encoder)

    def _training_readings(self, documents: Iterable[Document]) -> Iterator[Read]:
        return self._reader().read_known(documents)

    def align_known(self, documents: Iterable[Document]) -> Iterator[tuple[Document, Any]]:
        """`align_stream` on the columns that training saw, with no warning about the others."""
        threshold = self._threshold(False)
        for document, readings, *_ in self._training_readings(documents):
            yield document, alignment(document, readings, threshold)

    def encode_stream(
        self, documents: Iterable[Document]
    ) -> Iterator[tuple[list[Document], Encoded]]:
        """Chunks of documents with their tensors, on the CPU."""
        return ((chunk, self.encoder.encode(chunk)) for chunk in self._chunks(documents))

    def _chunks(self, documents: Iterable[Document]) -> Iterator[list[Document]]:
        self._trained()
        return Stream(documents, self.schema, self.ignored).known_only(self._notices)

    def claims(
        self, documents: Iterable[Document]
    ) -> Iterator[tuple[Document, list[dict[str, Any]]]]:
        """Each number that is meant as a cell: its place, `tag`, `row`, what it `said`, the cell's
        `value`, and whether it `agrees`. The cell is chosen from the context alone.
        """
        for chunk, encoded in self.encode_stream(documents):
            found = expected_records(self.model, self.encoder.tagset, chunk, encoded)
            yield from zip(chunk, found, strict=True)

    def generate(self, source: Any, **options: Any) -> Any:
        """Write a text for each document of a corpus, or one for some tables.

        The options are those of `generation.Generator`.
        """
        is_list = isinstance(source, list | tuple) and all(isinstance(d, Document) for d in source)
        if is_list or isinstance(source, Corpus | Iterator):
            return list(self.generate_stream(source, **options))
        document = one_document([], source, self.schema, self.language)
        [text] = self.generate_stream([document], **options)
        return text

    def generate_stream(
        self, documents: Iterable[Document], **options: Any
    ) -> Iterator["Generated"]:
        """Write any number of texts in bounded memory."""
        from grounding.generation import Generator

        if options:
            generator = Generator(self.encoder, self.templates, **options)
        else:
            encoder = self.encoder
            generator = self._generator = self._generator or Generator(encoder, self.templates)
        for chunk in self._chunks(documents):
            yield from generator(chunk)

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

    def _manifest(self) -> dict[str, Any]:
        own = {"stopped": self.stopped, "ignored": self.ignored, "config": self.config}
        return {"model": self.spec, "seed": self.seed, **own}

    def _run(self) -> Run:
        return Run(
            self._manifest(),
            self.model.state_dict(),
            self.history,
            self.schema.to_dict(),
            self.encoder.to_dict(),
            [{k: v for k, v in asdict(p).items() if v not in (None, ())} for p in self.lexicon()],
            None if self._seen is None else sorted(self._seen),
            self.templates,
        )

    def save(self, path: str | Path, overwrite: bool = False) -> None:
        """Write the run folder."""
        folder = RunFolder(path)
        folder.require_free(overwrite)
        folder.write(self._run())

    @classmethod
    def load(
        cls,
        path: str | Path,
        device: str = "auto",
        *,
        trust: str | Sequence[str] | None = None,
        encoder: str | Path | None = None,
    ) -> Self:
        """Open a run folder. Nothing outside the package is imported but the modules in `trust`.

        `encoder` is the open model's pretrained encoder, by its name or folder.
        """
        folder = RunFolder(path)
        manifest = folder.manifest()
        try:
            tuned = manifest["model"]["_target_"] == MODELS["open"]
            run = folder.read(() if tuned else ("schema", "vocabulary", "lexicon"))
            operators = (manifest if tuned else run.vocabulary)["operators"]
            require_trusted([manifest["model"], operators], as_names(trust))
            self = cls(manifest["model"], operators=operators, seed=manifest["seed"], device=device)
            self._restore(folder, run, None if encoder is None else str(encoder))
            self.history, self.config = run.history, manifest["config"]
            self.stopped, self.ignored = manifest.get("stopped"), _ignored(manifest)
            self._seen = None if run.seen is None else frozenset(run.seen)
        except (LookupError, TypeError, ValueError, AttributeError, RuntimeError) as error:
            if is_out_of_memory(error):
                raise
            raise folder.damaged("", f"its files do not fit together: {error}") from error
        if not tuned:  # whatever goes wrong on the device is no fault of the files
            self.model.to(self.device)
        return self

    def _restore(self, folder: RunFolder, run: Run, encoder: str | None) -> None:
        known = Encoder.from_dict(run.vocabulary, Schema.from_dict(run.schema))
        model = self._build(known)
        if not outside_classes(self.spec):  # a user's own class may shape its tensors as it likes
            folder.check_weights(run, model.state_dict())
        model.restore(run.weights)
        self._fitted, self._templates = (known, model.eval()), run.templates
        self.text_encoder = encoder


def _spec(model: Spec | str) -> Spec:
    if isinstance(model, str) and model not in MODELS:
        raise GroundingError(f"there is no model {model!r}; choose from {', '.join(MODELS)}")
    return {"_target_": MODELS[model]} if isinstance(model, str) else model


def _ignored(manifest: dict[str, Any]) -> Ignored:
    """The ignored columns. Format 1 names them only through the train command's `data.schema`."""
    if "ignored" in manifest:
        return dict(manifest["ignored"])
    given = manifest["config"].get("data", {}).get("schema")
    if isinstance(given, dict) or os.path.isfile(given or ""):
        with suppress(GroundingError):
            return ignored_in(load_overrides(given))
    return {}
