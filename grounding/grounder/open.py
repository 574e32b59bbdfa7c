"""The open model behind the Python interface: with no training, or tuned on a user's texts."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NoReturn

from torch import Tensor

from grounding.checking import THRESHOLD
from grounding.corpus.chunks import chunks, only_documents
from grounding.corpus.document import Corpus, Document
from grounding.corpus.ignoring import ignoring
from grounding.corpus.pointers import leaves
from grounding.corpus.schema import Schema
from grounding.encoding.vocabulary import check_english
from grounding.errors import GroundingError
from grounding.grounder.aligner import Read, Request
from grounding.grounder.core import Grounder
from grounding.grounder.fitting import Job
from grounding.grounder.unknown import new_reader, shared_reader
from grounding.models.base import Phrase
from grounding.models.storage import Run, RunFolder
from grounding.models.training import Plan
from grounding.open import OpenReader
from grounding.open.tuning import tune
from grounding.plugins import Spec
from grounding.values import MISSING

_NO_DATA = "this text has no data, or no filled cell, to check it against"
_CHUNK = 50_000  # tokens: results come soon, and the encoder still has full batches
_OPTIONS = ("language", "encoder")
log = logging.getLogger(__name__)


class OpenGrounder(Grounder):
    """What `Grounder("open", language=, encoder=)` makes. It aligns and checks without `fit`."""

    def _configure(self, operators: Sequence[Spec] | None) -> None:
        if wrong := sorted(self.spec.keys() - {"_target_", *_OPTIONS}):
            raise GroundingError(
                f"the open model has no option {wrong[0]}; it has {' and '.join(_OPTIONS)}"
            )
        if encoder := self.spec.get("encoder"):
            self.spec["encoder"] = self.text_encoder = str(encoder)
        self.operators = list(operators or ())
        self._weights: dict[str, Tensor] | None = None  # if they are tuned
        self._tuned: dict[str, OpenReader] = {}  # by language

    @property
    def schema(self) -> Schema:
        """An empty schema: the model reads each document's own headers."""
        return Schema(())

    @property
    def language(self) -> str:
        """The language of the texts."""
        return self.spec.get("language") or "en"

    @property
    def finds_errors(self) -> bool:
        """The open model can tell a wrong claim from one about something else."""
        return True

    def _trained(self) -> NoReturn:
        raise GroundingError(
            "the open model aligns and checks, but has no tags, lexicon or templates; "
            "use a run of the contextual model (train with no +exp)"
        )

    def lexicon(self) -> list[Phrase]:
        """No phrases: what the model knows of words is in its encoder."""
        return []

    def _open_reader(self, language: str) -> OpenReader:
        if self._weights is None:
            return shared_reader(language, str(self.device), self.text_encoder, self.operators)
        if language not in self._tuned:
            reader = self._new_reader(language)
            reader.load_state_dict(self._weights)
            self._tuned[language] = reader
        return self._tuned[language]

    def _new_reader(self, language: str) -> OpenReader:
        return new_reader(language, str(self.device), self.text_encoder, self.operators)

    def _learn(self, corpus: Corpus, job: Job) -> str:
        self.spec["language"] = self.spec.get("language") or corpus.language
        if not any(map(_has_cells, corpus)):
            raise GroundingError(
                f"{corpus.name} has no filled cell to learn from; give each text its data"
            )
        reader = self._new_reader(self.language)
        tokens = sum(len(document.tokens) for document in corpus)
        job.observer.started(Plan(self.schema, str(self.device), len(corpus), tokens, 0, (), ()))
        history = tune(reader, corpus.documents, self.seed)
        self._weights, self._tuned = reader.state_dict(), {self.language: reader}
        self.history = [{"epoch": epoch, **own} for epoch, own in enumerate(history, 1)]
        for metrics in self.history:
            job.observer.epoch(metrics)
        if history[-1]["tuned"]:
            return f"ran all {len(history)} epochs"
        return "kept the pretrained weights, as tuning did not help on texts held out"

    def _threshold(self, checking: bool) -> float:
        return THRESHOLD if checking else OpenReader.threshold

    def _read(self, documents: Iterable[Document], request: Request) -> Iterator[Read]:
        kept = ignoring(only_documents(documents), self.ignored, optional=self.ignored)
        for (language, filled), alike in groupby(kept, self._kind):
            for chunk in chunks(alike, _CHUNK):
                if not filled:
                    yield from (Read(document, [], _NO_DATA) for document in chunk)
                    continue
                if language == "en":
                    check_english(chunk)
                found = self._open_reader(language).read(chunk, request.flagging)
                yield from (Read(*one) for one in found)

    def _kind(self, document: Document) -> tuple[str, bool]:
        return document.language or self.language, _has_cells(document)

    def _training_readings(self, documents: Iterable[Document]) -> Iterator[Read]:
        return self._read(documents, Request(False, 0))

    def _run(self) -> Run:
        run, reader = self._bare_run(), self._open_reader(self.language)
        manifest = run.manifest | {"operators": self.operators, "design": reader.design}
        return replace(run, manifest=manifest, weights=reader.state_dict())

    def _restore(self, folder: RunFolder, run: Run, encoder: str | None) -> None:
        if self.text_encoder and not encoder:  # a run from elsewhere must not choose a download
            raise GroundingError(
                f"{folder.path} was tuned with the encoder {self.text_encoder!r}; "
                "to load that, name it with encoder=NAME_OR_FOLDER"
            )
        self.text_encoder = encoder
        reader = self._open_reader(self.language)
        if run.manifest.get("design") == reader.design:
            folder.check_weights(run, reader.state_dict())
            self._weights = run.weights
        else:
            log.warning(
                "%s was tuned from an earlier network, so it now reads with the weights that ship; "
                "to tune those, train with +exp=open on the same data into a new folder",
                folder.path,
            )


def _has_cells(document: Document) -> bool:
    return any(str(cell).strip() not in MISSING for _, cell in leaves(document.data))
