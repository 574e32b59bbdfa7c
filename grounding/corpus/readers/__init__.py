"""Corpora from files, frames and lists. docs/data.md describes the formats."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from grounding.corpus.document import Corpus, Document, Row
from grounding.corpus.overrides import load_overrides
from grounding.corpus.readers.records import Layout, documents_of, entries
from grounding.corpus.readers.rotowire import fetch_rotowire, read_rotowire
from grounding.corpus.readers.texts import file_document, text_files, with_files, with_lines
from grounding.corpus.tables import as_rows, with_data
from grounding.errors import GroundingError

FORMATS = ("league", "rotowire", "jsonl", "table")


def read_corpus(
    source: Any = None,
    *,
    language: str = "en",
    split: str = "train",
    format: str | None = None,
    schema: str | Path | Mapping[str, Any] | None = None,
    **options: Any,
) -> Corpus:
    """A corpus from a RotoWire folder, a JSONL, CSV, TSV or xlsx file, a frame or a list of dicts.

    Without a `source` it is the simulated league, or with `format="rotowire"` the official files.
    `schema` corrects the inferred schema. The other options are those of `stream_documents`.
    """
    overrides = load_overrides(schema)
    stream = stream_documents(source, language=language, split=split, format=format, **options)
    return Corpus(list(stream), language, corpus_name(source, format, split), overrides)


def stream_documents(
    source: Any = None,
    *,
    language: str = "en",
    split: str = "train",
    format: str | None = None,
    texts: str | Path | None = None,
    with_text: bool = True,
    **layout: Any,
) -> Iterator[Document]:
    """The documents of `read_corpus`, one at a time.

    `texts` takes the place of the source's own: a file with a line a document, or a folder of
    files named by the rows. `layout` may give the `text` and `id` columns, a name for the
    `table`, a workbook's `sheet` and a CSV file's `separator`. Without `with_text`, the source
    needs no texts.
    """
    source, where = _existing(source), Layout(**layout)
    texts, format = _existing(texts), _format(source, format)
    if format in ("league", "rotowire"):
        documents = _games(source, format, split)
    elif texts is not None and texts.is_dir():
        return with_files(read_records(source, **layout), texts, where, language)
    else:
        found = entries(source, where, format)
        documents = documents_of(found, where, language, with_text and texts is None)
    if texts is None:
        return documents
    return with_lines(documents, texts, language, tokenized=format in ("league", "rotowire"))


def read_records(source: Any, **layout: Any) -> list[Row]:
    """The rows of a table file, a JSONL file of flat objects, a frame or a list, with no texts."""
    return as_rows([row for _, row in entries(_existing(source), Layout(**layout))])


def read_texts(source: Any, *, language: str = "en", **layout: Any) -> list[Document]:
    """Documents without tables, from a folder of text files or from any source with a text."""
    source, where = _existing(source), Layout(**layout)
    if isinstance(source, Path) and source.is_dir():
        return [file_document(file, source, None, language) for file in text_files(source)]
    found = documents_of(entries(source, where), where, language)
    return [with_data(document, None) for document in found]


def corpus_name(source: Any, format: str | None, split: str) -> str:
    """What to call a corpus in messages."""
    source = _existing(source)
    format = _format(source, format)
    if format == "league":
        return f"simulated league ({split})"
    if format == "rotowire" and (source is None or source.is_dir()):
        return f"RotoWire ({split})"
    return source.name if isinstance(source, Path) else "corpus"


def cache_folder() -> Path:
    """Where downloads and encoded corpora are kept: `GROUNDING_CACHE`, else the user's cache."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("GROUNDING_CACHE") or user_cache_path("grounding"))


def _existing(source: Any) -> Any:
    """A `Path` for anything that spells one; other sources as they are."""
    if not isinstance(source, str | os.PathLike):
        return source
    path = Path(source).expanduser()
    if not os.path.exists(path):
        raise GroundingError(f"{source} does not exist; check the path (from {Path.cwd()})")
    return path


def _format(source: Any, format: str | None) -> str:
    if format not in (*FORMATS, None):
        raise GroundingError(f"no format {format!r}; choose from {', '.join(FORMATS)}")
    if source is None and format in ("jsonl", "table"):
        raise GroundingError(f"data={format} needs a file; give data.path=FILE")
    if format is not None or source is None:
        return format or "league"
    if isinstance(source, Path) and (source.is_dir() or _holds_games(source)):
        return "rotowire"
    return "table"


def _holds_games(file: Path) -> bool:
    if file.suffix.lower() != ".json" or not os.access(file, os.R_OK):
        return False
    with file.open("rb") as stream:
        return b'"box_score"' in stream.read(2**16)


def _games(source: Path | None, format: str, split: str) -> Iterator[Document]:
    if format == "rotowire":
        return read_rotowire(source or fetch_rotowire(cache_folder()), split)
    from grounding.corpus.league import simulate_league

    return iter(simulate_league(split).corpus)
