"""`align` and `check`, for anything that gives readings."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from os import PathLike
from typing import Any, NamedTuple, overload

from grounding.alignment import Alignment, Verdict
from grounding.checking import alignment, verdict
from grounding.corpus.document import Document
from grounding.corpus.limits import listing
from grounding.corpus.schema import Schema
from grounding.grounder.arguments import as_threshold, one_document
from grounding.memory import bulk
from grounding.readings import Reading

Text = str | PathLike[str]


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

    @overload
    def align(self, source: Text, tables: Any, *, threshold: float | None = None) -> Alignment: ...
    @overload
    def align(
        self, source: Iterable[Document], *, threshold: float | None = None
    ) -> list[Alignment]: ...
    def align(self, source: Any, tables: Any = None, *, threshold: float | None = None) -> Any:
        """Align a corpus, or one text with its data. Spans under `threshold` are left out."""
        return self._apply(self._alignments, source, tables, threshold)

    @overload
    def check(self, source: Text, tables: Any, *, threshold: float | None = None) -> Verdict: ...
    @overload
    def check(
        self, source: Iterable[Document], *, threshold: float | None = None
    ) -> list[Verdict]: ...
    def check(self, source: Any, tables: Any = None, *, threshold: float | None = None) -> Any:
        """Check a corpus, or one text, against its data. Flags under `threshold` are left out."""
        return self._apply(self._verdicts, source, tables, threshold)

    def align_stream(
        self,
        documents: Iterable[Document],
        threshold: float | None = None,
        *,
        known_only: bool = False,
    ) -> Iterator[tuple[Document, Alignment]]:
        """Align any number of documents in bounded memory.

        With `known_only`, every span has a tag of the run, and nothing is downloaded.
        """
        return self._alignments(documents, threshold, known_only=known_only)

    def check_stream(
        self, documents: Iterable[Document], threshold: float | None = None
    ) -> Iterator[tuple[Document, Verdict]]:
        """Check any number of documents in bounded memory."""
        return self._verdicts(documents, threshold)

    def _apply(
        self, stream: Callable[..., Any], source: Any, tables: Any, threshold: float | None
    ) -> Any:
        if tables is None and not isinstance(source, str | PathLike):
            with bulk():
                return [result for _, result in stream(source, threshold)]
        document = one_document(source, tables, self.schema, self.language)
        [(_, result)] = stream([document], threshold, alone=True)
        return result

    def _request(self, checking: bool, threshold: float | None, **how: bool) -> Request:
        chosen = self._threshold(checking) if threshold is None else as_threshold(threshold)
        return Request(checking, chosen, **how)

    def _alignments(
        self, documents: Iterable[Document], threshold: float | None, **how: bool
    ) -> Iterator[tuple[Document, Alignment]]:
        request = self._request(False, threshold, **how)
        for document, readings, *_ in self._read(documents, request):
            yield document, alignment(document, readings, request.threshold)

    def _verdicts(
        self, documents: Iterable[Document], threshold: float | None, **how: bool
    ) -> Iterator[tuple[Document, Verdict]]:
        request = self._request(True, threshold, **how)
        for document, readings, note, unread in self._read(documents, request):
            result = verdict(document, readings, request.threshold)
            if unread:
                result["note"] = f"not checked against {listing(unread)}, unknown to the run"
                result["unchecked"] = list(unread)
            elif note:
                result["note"] = note
            yield document, result
