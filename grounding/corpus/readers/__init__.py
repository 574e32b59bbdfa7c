"""Corpora from files, frames and lists. docs/reference/data.md describes the formats."""

import os
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from grounding.corpus.document import Corpus, Document, Row
from grounding.corpus.ignoring import without_ignored
from grounding.corpus.overrides import load_overrides
from grounding.corpus.readers.evidence import only_fields, with_rivals_marked
from grounding.corpus.readers.json_files import JSON_LINES
from grounding.corpus.readers.layout import Layout
from grounding.corpus.readers.records import documents_of, entries, whole_data
from grounding.corpus.readers.rotowire import fetch_rotowire, holds_games, read_rotowire
from grounding.corpus.readers.sources import at, suffix_of
from grounding.corpus.readers.texts import (
    MARKUP_FILES,
    a_line_each,
    file_document,
    text_files,
    text_lines,
    with_files,
    with_lines,
)
from grounding.corpus.tables import as_rows, with_data, with_record
from grounding.errors import GroundingError

FORMATS = ("league", "rotowire", "jsonl", "table")
_NOT_TEXT = (".json", ".xlsx", ".parquet", ".docx", ".doc", ".odt", ".pdf", ".rtf")


def read_corpus(
    source: Any = None,
    *,
    language: str = "en",
    split: str = "train",
    format: str | None = None,
    schema: str | Path | Mapping[str, Any] | None = None,
    **options: Any,
) -> Corpus:
    """A corpus from a RotoWire folder, a JSON, CSV, xlsx or Parquet file, a frame or a list.

    Without a `source` it is the simulated league, or with `format="rotowire"` the official files.
    `schema` corrects the inferred schema. The other options are those of `stream_documents`.
    """
    overrides = load_overrides(schema)
    stream = stream_documents(source, language=language, split=split, format=format, **options)
    name = corpus_name(source, format, split)
    return without_ignored(Corpus(list(stream), language, name, overrides))


def stream_documents(
    source: Any = None, *, columns: Any = None, **options: Any
) -> Iterator[Document]:
    """The documents of `read_corpus`, one at a time. `columns` names those that are the data."""
    documents = _documents(source, **options)
    return documents if columns is None else only_fields(documents, columns)


def _documents(
    source: Any,
    *,
    language: str = "en",
    split: str = "train",
    format: str | None = None,
    texts: str | Path | None = None,
    whole: bool | None = None,
    with_text: bool = True,
    **layout: Any,
) -> Iterator[Document]:
    """The documents with all their data.

    `texts` takes the place of the source's own: a file with a line a document, a folder of files
    named by the rows, or one text about the `whole` source, which by default is judged from the
    two files. `layout` may give the `text` and `id` columns, a name for the `table`, a workbook's
    `sheet`, a CSV file's `separator` and an `encoding`. Without `with_text`, the source needs no
    texts.
    """
    source, where = _existing(source), Layout(language=language, **layout)
    texts, format = _existing(texts), _format(source, format)
    if texts is not None and texts.is_file() and suffix_of(texts) in _NOT_TEXT:
        raise GroundingError(
            f"data.texts={texts} is no plain text; save the text as .md or .txt, "
            "and give the data as data.path"
        )
    games = format in ("league", "rotowire")
    if not isinstance(whole, bool | None):
        raise GroundingError(f"data.whole must be true or false, not {whole!r}")
    if whole is None:
        prose = source is None and texts is not None and suffix_of(texts) in MARKUP_FILES
        whole = prose if games else _is_one_text(texts, source, where, format)
    if whole:
        return iter([_whole_document(texts, source, where, format)])
    if games:
        documents = _games(source, format, split)
    elif texts is not None and texts.is_dir():
        documents, texts = with_files(_records(source, where), texts, where), None
    else:
        with_text = with_text and texts is None
        documents = documents_of(entries(source, where, format, with_text), where, with_text)
    if texts is not None:
        documents = with_lines(documents, texts, where, tokenized=games)
    return (with_rivals_marked(document, where.text or "text") for document in documents)


def read_data(path: str | os.PathLike[str], **layout: Any) -> Any:
    """All of a file as one text's data: its JSON value, its rows, or its sheets as grids."""
    return whole_data(_existing(path), Layout(**layout))


def read_records(source: Any, **layout: Any) -> list[Row]:
    """The rows of a table file, a JSONL file of flat objects, a frame or a list, with no texts."""
    return _records(_existing(source), Layout(**layout))


def read_texts(source: Any, **layout: Any) -> list[Document]:
    """Documents without tables, from a folder of text files or from any source with a text."""
    source, where = _existing(source), Layout(**layout)
    if isinstance(source, Path) and source.is_dir():
        return [file_document(file, source, where) for file in text_files(source)]
    return [with_data(document, None) for document in documents_of(entries(source, where), where)]


def _records(source: Any, layout: Layout) -> list[Row]:
    return as_rows([row for _, row in entries(source, layout, with_text=False)])


def _is_one_text(texts: Path | None, source: Any, layout: Layout, format: str) -> bool:
    """Whether `texts` is about all of the file, rather than a line for each of its documents."""
    if texts is None or not isinstance(source, Path) or not (texts.is_file() and source.is_file()):
        return False
    lines, markup = text_lines(texts, layout), suffix_of(texts) in MARKUP_FILES
    written = "\n".join(lines).rstrip().split("\n")
    prose = any(not line.strip() or line.startswith(("#", "<")) for line in written)
    if markup and prose:
        return True
    if suffix_of(source) in JSON_LINES and not markup and not prose:
        return False  # a wrong count is then a mistake, and is reported as one
    try:
        count = sum(1 for _ in islice(entries(source, layout, format, False), len(lines) + 1))
    except GroundingError:  # no list of records; if it is broken too, reading it whole says so
        return True
    if a_line_each(lines, count):
        return markup and count == 1
    # A list of texts that is a line short or long must not pass for one text.
    return markup or prose or count == 1 or len(written) == 1


def _whole_document(texts: Path | None, source: Any, layout: Layout, format: str) -> Document:
    if texts is None or texts.is_dir() or source is None:
        raise GroundingError("one text about a whole file needs data.path=FILE and data.texts=FILE")
    document = file_document(texts, texts.parent, layout)
    if not document.tokens:
        raise GroundingError(f"{texts} holds no text; check data.texts")
    data = whole_data(source, layout, format) if isinstance(source, Path) else source
    with at(source if isinstance(source, Path) else "the data"):
        if isinstance(data, dict):
            return with_record(document, data, layout.table)
        return with_data(document, data, layout.table)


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
    if isinstance(source, Path) and (source.is_dir() or holds_games(source)):
        return "rotowire"
    return "table"


def _games(source: Path | None, format: str, split: str) -> Iterator[Document]:
    if format == "rotowire":
        return read_rotowire(source or fetch_rotowire(cache_folder()), split)
    from grounding.corpus.league import simulate_league

    return iter(simulate_league(split).corpus)
