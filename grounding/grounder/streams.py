"""Reads a stream of documents with a run, and says which of their columns did not fit."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

from grounding import decoding
from grounding.claims.encoder import Encoder
from grounding.corpus.chunks import chunks, only_documents
from grounding.corpus.columns import Columns
from grounding.corpus.document import Document, Ignored
from grounding.corpus.ignoring import ignoring
from grounding.corpus.inference import check_fits
from grounding.corpus.limits import listing
from grounding.corpus.schema import Schema
from grounding.errors import GroundingError
from grounding.grounder.aligner import Read, Request
from grounding.grounder.unknown import UnknownColumns, shared_reader
from grounding.models.base import Model
from grounding.models.contextual import Contextual

_SAMPLE = 50  # documents whose cells show whether they are written as in training
_SHARE = 1 / 3  # with no more of its columns known, data is taken for another run's
log = logging.getLogger(__name__)


@dataclass
class Notices:
    """Warnings, each given once, however many texts a program passes one by one."""

    given: set[str] = field(default_factory=set)

    def warn(self, message: str) -> None:
        """Log the message, unless that has been done."""
        if message not in self.given:
            self.given.add(message)
            log.warning("%s", message)


class Stream:
    """Documents in chunks, under the schema's names. `columns` tells what they had and lacked."""

    def __init__(self, documents: Iterable[Document], schema: Schema, ignored: Ignored) -> None:
        self.schema, self.columns = schema, Columns(schema)
        kept = ignoring(only_documents(documents), ignored, optional=ignored)
        self.documents = map(self.columns.adapt, kept)

    def chunks(self, share: float | None) -> Iterator[list[Document]]:
        """The first must have more than that `share` of its columns, or of the run's, in common."""
        for index, chunk in enumerate(chunks(self.documents)):
            if index == 0:
                if share is not None and (misfit := self.columns.misfit(share)):
                    raise GroundingError(misfit)
                check_fits(self.schema, list(map(self.columns.known_part, chunk[:_SAMPLE])))
            yield chunk

    def known_only(self, notices: Notices) -> Iterator[list[Document]]:
        """The chunks for work that can do nothing with unknown columns."""
        for chunk in self.chunks(_SHARE):
            for document in chunk:
                self.columns.unknown_cells(document)
            yield chunk
        self.report(notices, "they are left out")

    def report(self, notices: Notices, fate: str) -> None:
        """Name the columns that were absent, and those that were unknown, with their `fate`."""
        if (absent := self.columns.absent()) and any(self.columns.seen.values()):
            notices.warn(f"columns that the run knows and the data lacks: {listing(absent)}")
        if unknown := self.columns.unknown:
            notices.warn(f"columns that training did not see: {listing(unknown)}; {fate}")


@dataclass(frozen=True)
class RunReader:
    """Gives the readings of a trained model."""

    encoder: Encoder
    model: Model
    ignored: Ignored
    notices: Notices

    def read(
        self, documents: Iterable[Document], request: Request, text_encoder: str | None
    ) -> Iterator[Read]:
        """The run's readings, and for the contextual model the open model's of unknown columns."""
        stream, language = (
            Stream(documents, self.encoder.schema, self.ignored),
            self.encoder.language,
        )
        if not isinstance(self.model, Contextual):  # the papers' models need no download
            for chunk in stream.known_only(self.notices):
                yield from self._read(chunk, request)
            return
        load = partial(shared_reader, language.code, str(self.model.device), text_encoder)
        unknown, unread = UnknownColumns(load, language.stop_words), dict[str, None]()
        for chunk in stream.chunks(None if request.alone else 0):
            cells = list(map(stream.columns.unknown_cells, chunk))
            found = unknown.add(self._read(chunk, request), cells)
            if unknown.failure and (misfit := stream.columns.misfit(_SHARE)):
                raise GroundingError(misfit)
            unread |= dict.fromkeys(column for read in found for column in read.unread)
            yield from found
        if unknown.failure:
            stream.report(self.notices, f"{listing(unread)} went unchecked, as {unknown.failure}")
        else:
            stream.report(self.notices, "the open model reads them where a text may mean them")

    def read_known(self, documents: Iterable[Document]) -> Iterator[Read]:
        """The spans of training documents."""
        for chunk in chunks(documents):
            yield from self._read(chunk, Request(False, 0, False))

    def _read(self, chunk: list[Document], request: Request) -> list[Read]:
        encoded = self.encoder.encode(chunk)
        read = decoding.claim_readings if request.checking else decoding.span_readings
        readings = read(self.model, self.encoder.tagset, chunk, encoded, request.threshold)
        return list(map(Read, chunk, readings, decoding.notes(self.model, encoded)))
