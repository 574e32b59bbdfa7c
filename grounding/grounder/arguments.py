"""What the Python interface accepts as a corpus, as a text with its data, and as a threshold."""

from numbers import Real
from pathlib import Path
from typing import Any

from grounding.corpus.columns import name_key
from grounding.corpus.document import Corpus, Document
from grounding.corpus.given import as_data, as_text
from grounding.corpus.ignoring import without_ignored
from grounding.corpus.schema import Schema
from grounding.corpus.tables import DEFAULT_TABLE, with_data, with_record
from grounding.corpus.text import make_document
from grounding.errors import GroundingError


def as_corpus(source: Any) -> Corpus:
    """A corpus, or any iterable of documents as one."""
    if isinstance(source, Corpus):
        return without_ignored(source)
    documents = [] if isinstance(source, str | Path) else list(source)
    if isinstance(source, str | Path) or not all(isinstance(d, Document) for d in documents):
        raise GroundingError("fit takes a corpus or documents; give it read_corpus(source, ...)")
    return Corpus(documents)


def one_document(text: Any, data: Any, schema: Schema, language: str) -> Document:
    """One text with its data, each of which may be a path. Tables may be bare, or nested data."""
    document = make_document("text", as_text(text, language), None, language)
    data, names = as_data(data, language), [table.name for table in schema.tables]
    table = names[0] if len(names) == 1 else DEFAULT_TABLE
    named = isinstance(data, dict) and any(
        isinstance(rows, dict | list) and name_key(name) in map(name_key, names)
        for name, rows in data.items()
    )
    # Nested data gets the columns that it had as a line of the training file.
    if isinstance(data, dict) and not named:
        return with_record(document, data, table)
    return with_data(document, data, table)


def as_threshold(threshold: float) -> float:
    """The threshold, if it is a probability."""
    if not isinstance(threshold, Real) or not 0 <= float(threshold) <= 1:
        raise GroundingError(
            f"threshold={threshold} is not a probability; give a number from 0 to 1"
        )
    return float(threshold)


def as_names(names: Any) -> list[str]:
    """Names from a list, or from a string with commas between them."""
    return [
        str(name).strip() for name in (names.split(",") if isinstance(names, str) else names or ())
    ]
