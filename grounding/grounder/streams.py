"""Reads a stream of documents with a run, and says which of their columns did not fit."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from grounding.corpus.chunks import chunks, only_documents
from grounding.corpus.columns import Columns
from grounding.corpus.document import Document, Ignored
from grounding.corpus.ignoring import ignoring
from grounding.corpus.limits import listing
from grounding.corpus.schema import Schema
from grounding.errors import GroundingError
from grounding.grounder.aligner import Read, Request
from grounding.grounder.unknown import UnknownColumns, shared_reader

if TYPE_CHECKING:
    from grounding.grounder.trained import Trained
    from grounding.open import OpenReader

_SHARE = 1 / 3  # with no more of its columns known, data is taken for another run's


class Stream:
    """Documents under the schema's names, less the ignored columns."""

    def __init__(
        self,
        documents: Iterable[Document],
        schema: Schema,
        ignored: Ignored,
        warn: Callable[[str], None],
    ) -> None:
        self.schema, self.columns, self._warn = schema, Columns(schema), warn
        kept = ignoring(only_documents(documents), ignored, optional=ignored, known=schema)
        self.documents = map(self.columns.adapt, kept)

    def known_only(self) -> Iterator[list[Document]]:
        """The chunks, for work that can do nothing with unknown columns."""
        for chunk in self._chunks(_SHARE):
            for document in chunk:
                self.columns.unknown_cells(document)
            yield chunk
        self._report("they are left out")

    def read_all(self, trained: "Trained", request: Request, encoder: str | None) -> Iterator[Read]:
        """The run's readings, with those of the open model for the unknown columns."""
        language = trained.encoder.language
        device = str(trained.model.device)

        def load(stated: str | None) -> "OpenReader":
            return shared_reader(stated or language.locale, device, encoder)

        unknown, unread = UnknownColumns(load, language.stop_words), dict[str, None]()
        for chunk in self._chunks(None if request.alone else 0):
            cells = list(map(self.columns.unknown_cells, chunk))
            found = unknown.add(trained.read(chunk, request), cells, request.flagging)
            unread |= dict.fromkeys(column for read in found for column in read.unread)
            yield from found
        if unknown.failure:
            self._report(f"{listing(unread)} went unchecked: {unknown.failure}")
        else:
            self._report("the open model reads them where a text may mean them")

    def _chunks(self, share: float | None) -> Iterator[list[Document]]:
        """The first must have more than that `share` of its columns, or of the run's, in common."""
        from grounding.corpus.date_order import DateOrders
        from grounding.corpus.inference import check_fits

        orders = DateOrders(self.schema)
        for index, chunk in enumerate(chunks(self.documents)):
            if index == 0 and share is not None and (misfit := self.columns.misfit(share)):
                raise GroundingError(misfit)
            check_fits(self.schema, chunk)
            yield orders.settled(chunk)

    def _report(self, fate: str) -> None:
        """Name the columns that were absent, and those that were unknown, with their `fate`."""
        if (absent := self.columns.absent()) and any(self.columns.seen.values()):
            self._warn(f"columns that the run knows and the data lacks: {listing(absent)}")
        if unknown := self.columns.unknown:
            self._warn(f"columns that training did not see: {listing(unknown)}; {fate}")
