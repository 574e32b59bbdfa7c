"""Texts that are kept apart from their tables: a line a document, or a file a document."""

import logging
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from grounding.corpus.document import Document, Row
from grounding.corpus.limits import listing
from grounding.corpus.readers.layout import Layout, find_column
from grounding.corpus.readers.records import cell_text
from grounding.corpus.readers.sources import at, read_text
from grounding.corpus.tables import with_data, with_record
from grounding.corpus.text import make_document
from grounding.errors import GroundingError

MARKUP_FILES = (".md", ".markdown", ".html", ".htm")
TEXT_FILES = (".txt", ".md", ".text")
_LOOSE_STOP, _STOP = re.compile(r" [.,](?!\S)"), re.compile(r"\w[.,](?!\S)")
log = logging.getLogger(__name__)


def with_lines(
    documents: Iterable[Document], path: Path, layout: Layout, tokenized: bool
) -> Iterator[Document]:
    """The documents, each with a line of `path` for its text.

    Where the corpus is `tokenized` and the lines are too, their tokens are kept.
    """
    lines = text_lines(path, layout)
    content = "\n".join(lines)
    tokenized = tokenized and len(_LOOSE_STOP.findall(content)) >= len(_STOP.findall(content))
    count, remaining = 0, iter(documents)
    for count, (line, document) in enumerate(zip(lines, remaining, strict=False), 1):
        with at(f"{path}, line {count}"):
            text = line.split() if tokenized else line
            new = make_document(document.id, text, None, layout.language)
        yield new.with_data_of(document)
    total = count + sum(1 for _ in remaining)
    if not a_line_each(lines, total):
        raise GroundingError(
            f"{path} has {len(lines):,} lines for {total:,} documents; "
            "it needs a line a document, in the corpus's order (is the split right?)\n"
            "If it is one text about the whole file, set data.whole=true"
        )


def text_lines(path: Path, layout: Layout) -> list[str]:
    """The lines of a text file."""
    with at(path):
        lines = re.split(r"\r\n|\r|\n", read_text(path, layout))
    return lines if lines[-1] else lines[:-1]


def a_line_each(lines: Sequence[str], documents: int) -> bool:
    """Whether there is a line for each document, and no text after the last."""
    return documents <= len(lines) and not any(map(str.strip, lines[documents:]))


def text_files(folder: Path) -> list[Path]:
    """The text files in a folder and below it, without hidden ones."""
    files = [
        file
        for file in sorted(folder.rglob("*"))
        if file.suffix.lower() in TEXT_FILES
        and file.is_file()
        and not any(part.startswith(".") for part in file.relative_to(folder).parts)
    ]
    if not files:
        raise GroundingError(f"{folder} holds no texts; name them *{', *'.join(TEXT_FILES)}")
    return files


def file_document(file: Path, folder: Path, layout: Layout) -> Document:
    """The document of a text file, called by its path in the folder, less the suffix."""
    with at(file):
        name = file.relative_to(folder).with_suffix("").as_posix()
        return make_document(name, read_text(file, layout), None, layout.language)


def with_files(rows: Sequence[Row], folder: Path, layout: Layout) -> Iterator[Document]:
    """A document for each file of `folder`. Its table is the rows that name the file."""
    files = text_files(folder)
    by_name = defaultdict(list)
    for file in files:
        for name in {_file_key(file.stem), _file_key(str(file.relative_to(folder)))}:
            by_name[name].append(file)
    column = _file_column(rows, by_name.keys(), layout.id, folder)
    tables: dict[Path, list[Row]] = defaultdict(list)
    unpaired = []
    for row in rows:
        name = cell_text(row.get(column))
        found = by_name.get(_file_key(name), [])
        if len(found) > 1:
            raise GroundingError(f"{name!r} could mean {found[0]} or {found[1]}; rename one")
        is_label = name.lower().endswith(TEXT_FILES) or column.lower() == "id"
        if found:
            tables[found[0]].append({c: v for c, v in row.items() if c != column or not is_label})
        else:
            unpaired.append(name)
    if unpaired:
        log.warning("%d rows have no text in %s: %s", len(unpaired), folder, listing(unpaired))
    alone = [file for file in files if file not in tables]
    if alone:
        log.warning("%d texts have no row: %s", len(alone), listing(file.name for file in alone))
    for file in [*tables, *alone]:
        document, own = file_document(file, folder, layout), tables.get(file, [])
        with at(file):
            if len(own) == 1:
                yield with_record(document, own[0], layout.table)
            else:
                yield with_data(document, own, layout.table)


def _file_key(name: str) -> str:
    """`Ben Lomond`, `ben_lomond` and `Ben-Lomond.txt` are one name."""
    name = unicodedata.normalize("NFC", name).casefold()
    stem = next((name.removesuffix(s) for s in TEXT_FILES if name.endswith(s)), name)
    return " ".join(re.findall(r"[^\W_]+", stem))


def _file_column(
    rows: Sequence[Row], names: Iterable[str], chosen: str | None, folder: Path
) -> str:
    """The chosen column, else the one that names the most files."""
    columns = list(dict.fromkeys(column for row in rows for column in row))
    known = set(names)
    candidates = [find_column(chosen, columns)] if chosen else columns
    hits = {
        column: len({_file_key(cell_text(row.get(column))) for row in rows} & known)
        for column in candidates
        if column is not None
    }
    if not any(hits.values()):
        raise GroundingError(
            f"no cell of {chosen or 'the table'} names a file in {folder}; set data.id to one of "
            f"{listing(columns)},\n"
            "or pair them by content with python -m grounding.mine documents=FOLDER"
        )
    return max(hits, key=lambda column: hits[column])
