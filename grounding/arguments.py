"""What the Python interface accepts as a corpus, as tables and as a threshold."""

from pathlib import Path
from typing import Any

from grounding.corpus.document import Corpus, Document
from grounding.corpus.schema import Schema
from grounding.errors import GroundingError


def as_corpus(source: Any) -> Corpus:
    """A corpus, or any iterable of documents as one."""
    if isinstance(source, Corpus):
        return source
    documents = [] if isinstance(source, str | Path) else list(source)
    if isinstance(source, str | Path) or not all(isinstance(d, Document) for d in documents):
        raise GroundingError("fit takes a corpus or documents; give it read_corpus(source, ...)")
    return Corpus(documents)


def named_tables(tables: Any, schema: Schema) -> Any:
    """Tables by name. A schema of one table also takes that table, or its one row, bare."""
    if tables is None:
        return {}
    if len(schema.tables) != 1:
        return tables
    name = schema.tables[0].name
    if isinstance(tables, dict):
        nested = any(isinstance(cell, dict) or hasattr(cell, "columns") for cell in tables.values())
        if nested or not tables or name in tables:
            return tables
    return {name: tables}


def as_threshold(threshold: float | None, default: float) -> float:
    """A probability, or the default for None."""
    if threshold is None:
        return default
    if not isinstance(threshold, int | float) or not 0 <= threshold <= 1:
        raise GroundingError(
            f"threshold={threshold} is not a probability; give a number from 0 to 1"
        )
    return threshold
