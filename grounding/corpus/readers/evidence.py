"""Which of the fields beside a text are its data."""

import logging
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from grounding.corpus.document import Document
from grounding.corpus.limits import listing
from grounding.corpus.pointers import keys_of, leaves
from grounding.corpus.readers.layout import find_column
from grounding.errors import GroundingError
from grounding.values import Quantity, reader
from grounding.values.headers import spaced

_WORD = re.compile(r"[^\W\d_]+|\d+(?:[.,]\d+)*")
_SENTENCE_END = re.compile(r"[.!?。](?:\W{0,3}$|\s)")
_SHORTEST_PROSE, _LONGER = 4, 8  # words; and times the text's, beyond which it is a source
_ALIKE = 0.5  # the share of the shorter one's words that two texts on the same data have in common
log = logging.getLogger(__name__)


def column_names(names: Any) -> list[str]:
    """Names from a list, or from a command's `a,b` or `[a,b]`."""
    if isinstance(names, str):
        names = [name.strip(" '\"") for name in names.strip("[]").split(",")]
    if not isinstance(names, Collection) or isinstance(names, dict) or not len(names):
        raise GroundingError("the data's columns are a list of names, such as [name, price]")
    return list(map(str, names))


def only_fields(documents: Iterable[Document], names: Any) -> Iterator[Document]:
    """The documents with just these columns, or top-level keys, as their data."""
    wanted, seen = column_names(names), dict[str, None]()
    missing = dict.fromkeys(wanted)
    for document in documents:
        fields = _fields(document)
        kept = {name: key for name in wanted if (key := find_column(name, fields))}
        missing = {name: None for name in missing if name not in kept}
        seen |= dict.fromkeys(fields)
        yield without_fields(replace(document, rivals=()), fields.keys() - kept.values())
    if missing and seen:
        raise GroundingError(
            f"the data has no column {listing(missing)}; beside the text it has {listing(seen)}"
        )


def split_off(document: Document, name: str) -> tuple[Any, Document]:
    """A field's value, and the document without it."""
    fields = _fields(document)
    if (key := find_column(name, fields)) is None:
        raise GroundingError(f"text {document.id} has no column {name!r}; it has {listing(fields)}")
    return fields[key], without_fields(document, [key])


def _fields(document: Document) -> dict[str, Any]:
    if not isinstance(document.data, dict):
        raise GroundingError(
            "columns can be chosen only beside a text, in its row; "
            "of a whole table, mark the others `ignore` in data.schema"
        )
    return document.data


def without_fields(document: Document, names: Collection[str]) -> Document:
    """The document with no trace of some top-level keys of its data."""
    if not names:
        return document

    def stays(pointer: str) -> bool:
        return keys_of(pointer)[0] not in names

    tables = {}
    for table, rows in document.tables.items():
        kept = [
            {name: cell for name, cell in row.items() if stays(document.pointer(table, at, name))}
            for at, row in enumerate(rows)
        ]
        if any(kept) or not rows:
            tables[table] = kept
    data = {key: value for key, value in document.data.items() if key not in names}
    outside = tuple(filter(stays, document.outside))
    return replace(document, tables=tables, data=data, outside=outside)


def with_rivals_marked(document: Document, text_column: str) -> Document:
    """The document, knowing which fields hold another writer's text about the same data."""
    fields = document.data if isinstance(document.data, dict) else {}
    prose = {key: cell for key, cell in fields.items() if _is_prose(cell, len(document.tokens))}
    if not prose:
        return document
    cells = [cell for _, cell in leaves({k: v for k, v in fields.items() if k not in prose})]
    header = set(_words(spaced(text_column)))
    rivals = tuple(
        key
        for key, text in prose.items()
        if cells and (header.intersection(_words(spaced(key))) or _retells(text, cells, document))
    )
    return replace(document, rivals=rivals)


def without_rivals(documents: Iterable[Document], known: Collection[str]) -> Iterator[Document]:
    """The documents less their rival texts, but for those in columns that a run has `known`."""
    warned = set[str]()
    for document in documents:
        rivals = [key for key in document.rivals if key in document.data and key not in known]
        if new := [key for key in rivals if key not in warned]:
            warned.update(new)
            log.warning(
                "%s reads as another text about the same data, so it is no evidence; "
                "to choose the columns yourself, give data.columns=[...], or data=[...] in Python",
                listing(new),
            )
        yield without_fields(document, rivals)


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _is_prose(cell: Any, tokens: int) -> bool:
    """Whether it is sentences, rather than a name, an address, JSON or a long source."""
    if not isinstance(cell, str) or not _SENTENCE_END.search(cell) or cell[0] in "{[":
        return False
    words = _WORD.findall(cell)
    return _SHORTEST_PROSE <= len(words) <= _LONGER * max(tokens, 20) and any(
        map(str.islower, words)
    )


def _retells(text: str, cells: Sequence[Any], document: Document) -> bool:
    """Whether it repeats a figure of the cells, or a name of theirs and much of the text."""
    values, words = reader(document.language or "en"), _words(text)
    read, running = list(map(values.cell, cells)), f" {' '.join(words)} "
    figures = {f.value.value for f in values.find(text) if isinstance(f.value, Quantity)}
    if any(isinstance(value, Quantity) and value.value in figures for value in read):
        return True
    named = any(f" {' '.join(_words(value))} " in running for value in read if type(value) is str)
    own, other = set(_words(" ".join(document.tokens))), set(words)
    return named and len(own & other) >= _ALIKE * min(len(own), len(other))
