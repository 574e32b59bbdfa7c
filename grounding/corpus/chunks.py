"""Cuts a stream of documents into chunks of bounded size."""

from collections.abc import Iterable, Iterator

from grounding.corpus.document import Document
from grounding.errors import GroundingError

_SIZE = 400_000  # tokens, with four cells counted as one
_SLOTS = 20  # of encoded rows, which count as one token
_OUTSIDE = 1_000  # what a grid, or other data beside the tables, counts as


def only_documents(documents: Iterable[Document]) -> Iterator[Document]:
    """The documents, as long as that is what they are."""
    for document in documents if isinstance(documents, Iterable) else [documents]:
        if not isinstance(document, Document):
            raise GroundingError("give a corpus from read_corpus, or one text and its tables")
        yield document


def chunks(
    documents: Iterable[Document], most: int = _SIZE, width: int = 0
) -> Iterator[list[Document]]:
    """The documents in order. Encoding gives each row a `width` of slots, filled or not."""
    chunk: list[Document] = []
    size = 0
    for document in documents:
        chunk.append(document)
        cells = sum(len(rows) * len(rows[0]) for rows in document.tables.values() if rows)
        own = 1 + len(document.tokens) + cells // 4 + _OUTSIDE * bool(document.outside)
        size += max(own, sum(map(len, document.tables.values())) * width // _SLOTS)
        if size >= most:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
