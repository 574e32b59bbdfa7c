"""`Grounder`: one model, with what its training found."""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from grounding.checking import THRESHOLD
from grounding.corpus.chunks import chunks
from grounding.corpus.document import Corpus, Document, Ignored
from grounding.corpus.ignoring import ignored_in
from grounding.corpus.overrides import load_overrides
from grounding.corpus.schema import Schema
from grounding.errors import GroundingError
from grounding.grounder.aligner import Aligner, Read, Request
from grounding.grounder.arguments import as_corpus, as_names, one_document
from grounding.grounder.fitting import Job, seen_tables, table_hashes, unmatched_texts
from grounding.grounder.streams import Stream
from grounding.memory import is_out_of_memory
from grounding.models.base import Model, Phrase
from grounding.models.devices import choose_device
from grounding.models.storage import Run, RunFolder
from grounding.models.training import Metrics, Observer
from grounding.models.workers import Workers
from grounding.plugins import Spec, require_trusted, resolve

if TYPE_CHECKING:
    from grounding.encoding.encoder import Encoder
    from grounding.generation import Generated
    from grounding.grounder.trained import Trained

MODELS = {
    "contextual": "grounding.models.contextual.Contextual",
    "open": "grounding.open.OpenReader",
    "semi_hmm": "grounding.models.semi_hmm.SemiHMM",
    "liang": "grounding.models.liang.Liang",
}
_ALONE = Workers()
log = logging.getLogger(__name__)


class Grounder(Aligner):
    """Learns from tables paired with texts which words express which cells.

    `model` is a name from `MODELS`, or a spec such as `{"_target_": "my.Model", "option": 1}`.
    Further keyword arguments are options of that model.
    """

    def __new__(cls, model: Spec | str = "contextual", *_: Any, **__: Any) -> Any:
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
        self._warnings: set[str] = set()
        self._configure(operators)

    def _configure(self, operators: Sequence[Spec] | None) -> None:
        kind: type[Model] = resolve(self.spec, Model)
        defaults: list[Spec] = [{"_target_": name} for name in kind.operators]
        self.operators = defaults if operators is None else list(operators)
        self._fitted: Trained | None = None

    @property
    def encoder(self) -> "Encoder":
        """The vocabulary, glossary and tags that training found."""
        return self._trained().encoder

    @property
    def model(self) -> Model:
        """The trained torch module."""
        return self._trained().model

    @property
    def schema(self) -> Schema:
        """The schema of the training corpus."""
        return self.encoder.schema

    @property
    def language(self) -> str:
        """The language of the training corpus."""
        return self.encoder.language.locale

    @property
    def templates(self) -> str:
        """The text of the run's templates.yaml. They are induced when first needed."""
        return self._trained().templates

    def _trained(self) -> "Trained":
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
        self._seen = seen_tables(corpus)
        if job.folder and workers.rank == 0:
            job.folder.write(self._run())
        if workers.rank == 0:
            self.unmatched = unmatched_texts(corpus, self._training_readings)
        job.observer.stopped(self.stopped)
        return self

    def _learn(self, corpus: Corpus, job: Job) -> str:
        from grounding.grounder.trained import Trained  # which the open model does without

        settings = self.spec, self.operators, self.seed, self.device
        self._fitted, self.history, reason = Trained.fit(corpus, *settings, job)
        return reason

    @property
    def finds_errors(self) -> bool:
        """Whether `check` can tell a wrong claim from one about something else."""
        return self.model.finds_errors

    def was_trained_on(self, document: Document) -> bool | None:
        """Whether a training document had these tables. None if the run has no record of that."""
        if self._seen is None:
            return None
        [document] = self._stream([document]).documents
        return not self._seen.isdisjoint(table_hashes(document))

    def _threshold(self, checking: bool) -> float:
        return THRESHOLD if checking else self.model.threshold

    def _read(self, documents: Iterable[Document], request: Request) -> Iterator[Read]:
        stream, trained = self._stream(documents), self._trained()
        if self.finds_errors and not request.known_only:  # the papers' models download nothing
            return stream.read_all(trained, request, self.text_encoder)
        return (read for chunk in stream.known_only() for read in trained.read(chunk, request))

    def _training_readings(self, documents: Iterable[Document]) -> Iterator[Read]:
        for chunk in chunks(documents):
            yield from self._trained().read(chunk, Request(False, 0))

    def _stream(self, documents: Iterable[Document]) -> Stream:
        return Stream(documents, self.schema, self.ignored, self._warn)

    def _warn(self, message: str) -> None:
        if message not in self._warnings:
            self._warnings.add(message)
            log.warning("%s", message)

    def claims(
        self, documents: Iterable[Document]
    ) -> Iterator[tuple[Document, list[dict[str, Any]]]]:
        """Each number that is meant as a cell: its place, `tag`, `row`, what it `said`, the cell's
        `value`, and whether it `agrees`. The cell is chosen from the context alone.
        """
        trained = self._trained()
        for chunk in self._stream(documents).known_only():
            yield from zip(chunk, trained.claims(chunk), strict=True)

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
        return self._trained().write(self._stream(documents).known_only(), **options)

    def lexicon(self) -> list[Phrase]:
        """Each tag's learnt phrases, with their weights and the values that they claim."""
        return self._trained().lexicon()

    def _run(self) -> Run:
        return self._trained().saved(self._bare_run())

    def _bare_run(self) -> Run:
        """What a run holds, whatever its model."""
        manifest = {"model": self.spec, "seed": self.seed, "stopped": self.stopped}
        manifest |= {"ignored": self.ignored, "config": self.config}
        seen = None if self._seen is None else sorted(self._seen)
        return Run(manifest, {}, self.history, seen=seen)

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
        from grounding.grounder.trained import Trained

        self._fitted, self.text_encoder = Trained.restore(folder, run), encoder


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
