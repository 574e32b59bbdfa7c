"""The part of the data that a run's training did not see, which the open model reads."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from grounding.corpus.document import Document
from grounding.corpus.values import answer
from grounding.errors import GroundingError
from grounding.grounder.aligner import Read
from grounding.plugins import Spec
from grounding.readings import Reading

if TYPE_CHECKING:
    from grounding.open import OpenReader

Cells = Mapping[str, Mapping[str, Any]]
"""Values by column, and then by pointer."""

_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\dA-Z_]*")  # camelCase comes apart
_STEM = 4  # letters, by which `hosted` meets `host`, in any language


def shared_reader(
    language: str, device: str, encoder: str | None, operators: Sequence[Spec] = ()
) -> "OpenReader":
    """The open model as it ships. It is loaded once, and kept."""
    return _kept_reader(language, device, encoder, json.dumps(list(operators), default=dict))


@lru_cache(maxsize=4)
def _kept_reader(language: str, device: str, encoder: str | None, operators: str) -> "OpenReader":
    return new_reader(language, device, encoder, json.loads(operators))


def new_reader(
    language: str, device: str, encoder: str | None, operators: Sequence[Spec]
) -> "OpenReader":
    from grounding.open import OpenReader

    return OpenReader(language=language, device=device, encoder=encoder, operators=operators)


class UnknownColumns:
    """Adds the open model's readings to a run's. The model is loaded when a text first needs it."""

    def __init__(
        self, load: Callable[[str | None], "OpenReader"], stop_words: Collection[str]
    ) -> None:
        self.load, self.stop_words = load, stop_words
        self.failure: GroundingError | None = None

    def add(
        self, reads: Sequence[Read], cells: Sequence[Cells], flagging: float | None
    ) -> list[Read]:
        """The run's reading of each document, with that of its unknown `cells`."""
        reads = [
            read._replace(note=None, unread=self._spoken_of(read.document, own, read.readings))
            if own
            else read
            for read, own in zip(reads, cells, strict=True)
        ]
        needy = [at for at, read in enumerate(reads) if read.unread]
        if not needy or self.failure:
            return reads
        documents = [reads[at].document for at in needy]
        only = {id(reads[at].document): set[str]().union(*cells[at].values()) for at in needy}
        try:
            reader = self.load(documents[0].language)
            found = list(reader.read(documents, flagging, only=lambda document: only[id(document)]))
        except GroundingError as error:
            self.failure = error
            return reads
        for at, (document, further) in zip(needy, found, strict=True):
            reads[at] = Read(document, merged(reads[at].readings, further))
        return reads

    def _spoken_of(self, document: Document, cells: Cells, readings: list[Reading]) -> list[str]:
        """The columns that the words which the run leaves unexplained could be about."""
        taken = {at for r in readings if r.agrees >= 0.5 for at in range(r.start, r.end)}
        free = [(at, token) for at, token in enumerate(document.tokens) if at not in taken]
        stems = self._stems(token for _, token in free)
        kinds = {reading.kind for reading in readings if reading.start not in taken}
        starts = set(document.sentence_starts)
        figure = "number" in kinds or any(_has_digit(token) for _, token in free)
        name = "string" in kinds or any(t[:1].isupper() and at not in starts for at, t in free)

        def could_be_meant(value: Any) -> bool:
            if isinstance(value, bool | str) and answer(value):  # a yes or no has any wording
                return bool(stems)
            text = str(value)
            return figure and _has_digit(text) or name and text[:1].isupper()

        return [
            column
            for column, own in cells.items()
            if any(map(could_be_meant, own.values()))
            or not stems.isdisjoint(
                self._stems([column.partition(".")[2] or column, *own.values()])
            )
        ]

    def _stems(self, texts: Iterable[Any]) -> set[str]:
        words = {word.casefold() for text in texts for word in _WORD.findall(str(text))}
        return {word.removesuffix("s")[:_STEM] for word in words if word not in self.stop_words}


def merged(own: list[Reading], further: Iterable[Reading]) -> list[Reading]:
    """A run's readings with those of the open model.

    The run takes a claim about a column that it lacks for one about another, or about none. So
    it keeps a claim only if it finds it true, and is the surer of the two.
    """
    support: dict[int, float] = {}
    for reading in own:
        for at in range(reading.start, reading.end):
            support[at] = max(support.get(at, 0), reading.agrees)
    kept = [
        reading
        for reading in further
        if reading.fact is not None
        and reading.unrelated < 0.5
        and max(reading.agrees, reading.contradicts)
        > max(support.get(at, 0) for at in range(reading.start, reading.end))
    ]
    taken = {at for reading in kept for at in range(reading.start, reading.end)}
    return [r for r in own if taken.isdisjoint(range(r.start, r.end))] + kept


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))
