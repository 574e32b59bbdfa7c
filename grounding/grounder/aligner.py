"""`align` and `check`, for anything that gives readings."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any, NamedTuple, overload

from grounding.alignment import Alignment, Verdict
from grounding.checking import alignment, verdict
from grounding.corpus.chunks import only_documents
from grounding.corpus.document import Corpus, Document
from grounding.corpus.glossary import load_glossary
from grounding.corpus.ignoring import correcting
from grounding.corpus.limits import listing
from grounding.corpus.readers import stream_documents
from grounding.corpus.readers.evidence import without_rivals
from grounding.corpus.schema import Schema
from grounding.corpus.tables import DEFAULT_TABLE
from grounding.errors import GroundingError
from grounding.grounder.arguments import as_threshold, one_document
from grounding.grounder.frames import frame_like, is_frame
from grounding.memory import bulk
from grounding.readings import Reading

Text = str | PathLike[str]
_EMPTY = "this text is empty"


class Read(NamedTuple):
    """A document with its readings."""

    document: Document
    readings: list[Reading]
    note: str | None = None  # why a verdict with no error says little
    unread: Sequence[str] = ()  # the columns that the text may mean, but no model read


class Request(NamedTuple):
    """What readings are wanted for."""

    checking: bool
    threshold: float
    alone: bool = False  # one text was given, and no corpus
    known_only: bool = False  # the open model is not to read what a run does not know

    @property
    def flagging(self) -> float | None:
        """The probability from which a claim is an error, if errors are wanted."""
        return self.threshold if self.checking else None


class Aligner(ABC):
    """Turns readings into records."""

    @property
    @abstractmethod
    def schema(self) -> Schema:
        """The columns that training saw."""

    @property
    @abstractmethod
    def language(self) -> str:
        """The language of the texts."""

    @abstractmethod
    def _threshold(self, checking: bool) -> float:
        """The default for flags, or else for spans."""

    @abstractmethod
    def _read(self, documents: Iterable[Document], request: Request) -> Iterator[Read]:
        """The documents in order, less any ignored columns."""

    @abstractmethod
    def _warn(self, message: str) -> None:
        """Log a warning once: a program may pass many texts one by one."""

    @overload
    def align(self, source: Text, tables: Any, **options: Any) -> Alignment: ...
    @overload
    def align(self, source: Iterable[Document], **options: Any) -> list[Alignment]: ...
    def align(self, source: Any, tables: Any = None, **options: Any) -> Any:
        """Align a corpus, a frame, or one text with its data. The options are those of `check`."""
        return self._apply(False, source, tables, **options)

    @overload
    def check(self, source: Text, tables: Any, **options: Any) -> Verdict: ...
    @overload
    def check(self, source: Iterable[Document], **options: Any) -> list[Verdict]: ...
    def check(self, source: Any, tables: Any = None, **options: Any) -> Any:
        """Check a corpus, a frame, or one text against its data. A frame gives a frame.

        `threshold` is the probability from which a claim is an error, and `glossary` says what
        keys and codes mean. Of a frame, `text` names the texts' column and `data` the data's.
        """
        return self._apply(True, source, tables, **options)

    def align_stream(
        self,
        documents: Iterable[Document],
        threshold: float | None = None,
        *,
        known_only: bool = False,
        glossary: Any = None,
    ) -> Iterator[tuple[Document, Alignment]]:
        """Align any number of documents in bounded memory.

        With `known_only`, every span has a tag of the run, and nothing is downloaded.
        """
        request = self._request(False, threshold, known_only=known_only)
        return self._records(documents, request, glossary)

    def check_stream(
        self, documents: Iterable[Document], threshold: float | None = None, *, glossary: Any = None
    ) -> Iterator[tuple[Document, Verdict]]:
        """Check any number of documents in bounded memory."""
        return self._records(documents, self._request(True, threshold), glossary)

    def _apply(
        self,
        checking: bool,
        source: Any,
        tables: Any,
        *,
        threshold: float | None = None,
        glossary: Any = None,
        text: str | None = None,
        data: Sequence[str] | None = None,
    ) -> Any:
        request = self._request(checking, threshold)
        if tables is None and is_frame(source):
            table = self.schema.tables[0].name if len(self.schema.tables) == 1 else DEFAULT_TABLE
            rows = stream_documents(
                source, language=self.language, text=text, columns=data, table=table
            )
            return frame_like(source, self._records(rows, request, glossary), checking)
        if text is not None or data is not None:
            raise GroundingError(
                "text= and data= name the columns of a frame; give one text's data after it"
            )
        if tables is None and not isinstance(source, str | PathLike):
            with bulk():
                return [result for _, result in self._records(source, request, glossary)]
        document = one_document(source, tables, self.schema, self.language)
        [(_, result)] = self._records([document], request._replace(alone=True), glossary)
        return result

    def _request(self, checking: bool, threshold: float | None, **how: bool) -> Request:
        chosen = self._threshold(checking) if threshold is None else as_threshold(threshold)
        return Request(checking, chosen, **how)

    def _records(
        self, documents: Iterable[Document], request: Request, glossary: Any
    ) -> Iterator[tuple[Document, Any]]:
        known = {column.name for table in self.schema.tables for column in table.columns}
        if isinstance(documents, Corpus) and not known:
            documents = correcting(documents, documents.schema)
        documents = only_documents(documents)
        if not request.known_only:
            documents = without_rivals(documents, known)
        if terms := load_glossary(glossary, self.language):
            if learnt := sorted(name for name in known if terms.term(name)):
                self._warn(f"the run reads {listing(learnt)} as it learnt to, not by the glossary")
            documents = (replace(d, glossary=terms.over(d.glossary)) for d in documents)
        for read in self._read(documents, request):
            if request.checking:
                yield read.document, _verdict(read, request.threshold)
            else:
                yield read.document, alignment(read.document, read.readings, request.threshold)


def _verdict(read: Read, threshold: float) -> Verdict:
    result = verdict(read.document, read.readings, threshold)
    if read.unread:
        result["note"] = f"not checked against {listing(read.unread)}, unknown to the run"
        result["unchecked"] = list(read.unread)
    elif note := read.note if read.document.tokens else _EMPTY:
        result["note"] = note
    return result
