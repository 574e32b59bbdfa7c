"""Cuts a stream of documents into chunks of bounded size."""

from collections.abc import Iterable, Iterator

from grounding.corpus.document import Document
from grounding.corpus.inference import check_fits
from grounding.corpus.schema import Schema
from grounding.errors import GroundingError

_SIZE = 400_000  # tokens, with four cells counted as one


def fitting_chunks(documents: Iterable[Document], schema: Schema) -> Iterator[list[Document]]:
    """The documents in order. The first chunk must fit the schema."""
    for index, chunk in enumerate(_chunks(documents)):
        if index == 0:
            check_fits(schema, chunk)
        yield chunk


def _chunks(documents: Iterable[Document]) -> Iterator[list[Document]]:
    chunk: list[Document] = []
    size = 0
    for document in documents:
        if not isinstance(document, Document):
            raise GroundingError("give a corpus from read_corpus, or one text and its tables")
        chunk.append(document)
        cells = sum(len(rows) * len(rows[0]) for rows in document.tables.values() if rows)
        size += 1 + len(document.tokens) + cells // 4
        if size >= _SIZE:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
