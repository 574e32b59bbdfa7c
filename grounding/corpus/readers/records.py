"""Entries of a file, a frame or a list, and the documents that they stand for."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from grounding.corpus.data import plain
from grounding.corpus.document import Document
from grounding.corpus.frames import frame_rows
from grounding.corpus.limits import listing
from grounding.corpus.readers.arrow import ARROW_FILES, arrow_entries
from grounding.corpus.readers.json_files import JSON_FILES, json_entries, json_whole
from grounding.corpus.readers.layout import Layout, find_column
from grounding.corpus.readers.sheets import sheet_grids, sheet_rows
from grounding.corpus.readers.sources import Entry, at, suffix_of
from grounding.corpus.tables import with_record
from grounding.corpus.text import make_document
from grounding.corpus.values import cell_items, item_text
from grounding.errors import GroundingError

log = logging.getLogger(__name__)


def entries(
    source: Any, layout: Layout, format: str | None = None, with_text: bool = True
) -> Iterator[Entry]:
    """The dicts of a table file, a JSON or JSONL file, a frame or a list, each with its place."""
    for place, entry in _values(source, layout, format, with_text):
        if not isinstance(entry, Mapping):
            raise GroundingError(
                f'{place}: expected one object such as {{"text": ..., "tables": ...}}, '
                f"not a {type(entry).__name__}; write one document a line"
            )
        yield place, entry


def _values(source: Any, layout: Layout, format: str | None, with_text: bool) -> Iterable[Entry]:
    if not isinstance(source, Path):
        rows = source if (framed := frame_rows(source)) is None else map(plain, framed)
        if isinstance(rows, Mapping) or not isinstance(rows, Iterable):
            raise GroundingError("a corpus is a path, a frame or a list of dicts")
        return ((f"row {position}", row) for position, row in enumerate(rows))
    if suffix_of(source) in JSON_FILES or format == "jsonl":
        return json_entries(source, layout, with_text)
    if suffix_of(source) in ARROW_FILES:
        return arrow_entries(source)
    return sheet_rows(source, layout)


def whole_data(path: Path, layout: Layout, format: str | None = None) -> Any:
    """All of a file as one text's data: its JSON value, its rows, or its sheets as grids."""
    if path.is_file() and not path.stat().st_size:
        raise GroundingError(f"{path} is empty; export the data again")
    if suffix_of(path) in JSON_FILES or format == "jsonl":
        return json_whole(path, layout)
    if suffix_of(path) in ARROW_FILES:
        return [row for _, row in arrow_entries(path, one_table=True)]
    return sheet_grids(path, layout)


def documents_of(
    found: Iterable[Entry], layout: Layout, with_text: bool = True
) -> Iterator[Document]:
    """A document for each entry. Its table is its other fields, unless it has `tables`."""
    textless = []
    for position, (place, entry) in enumerate(found):
        with at(place):
            document = _document(position, entry, layout, with_text)
        if with_text and not document.tokens:
            textless.append(place.rpartition(", ")[2])
        yield document
    if textless:
        log.warning("no text in %s; such a document has nothing to align", listing(textless))


def _document(position: int, entry: Mapping[str, Any], layout: Layout, with_text: bool) -> Document:
    text_key = _key(entry, layout.text, ("tokens", "text"), "data.text", required=with_text)
    id_key = _key(entry, layout.id, ("id", "_id"), "data.id", required=False)
    # A column chosen as the id may be a name, which texts mention. One called `id` is not.
    spent = {text_key, "sentence_starts", None if layout.id and "tables" not in entry else id_key}
    spent |= {"text"} if text_key == "tokens" else set()
    data = {column: cell for column, cell in entry.items() if column not in spent}
    name = cell_text(entry[id_key]) if id_key else ""
    text: Any = entry[text_key] if text_key and with_text else []
    if text_key == "tokens" and isinstance(text, str) and not layout.text:
        raise GroundingError('"tokens" must be a list of strings; call a string "text"')
    if not isinstance(text, str | list | tuple):
        text = text.tolist() if getattr(text, "ndim", 0) else cell_text(text)
    starts = entry.get("sentence_starts") if with_text else None
    document = make_document(name or str(position), text, None, layout.language, starts)
    return with_record(document, data, layout.table)


def cell_text(cell: Any) -> str:
    """A cell that serves as a name or an id."""
    return cell.strip() if isinstance(cell, str) else " ".join(map(item_text, cell_items(cell)))


def _key(
    entry: Mapping[str, Any],
    chosen: str | None,
    usual: tuple[str, ...],
    option: str,
    required: bool,
) -> str | None:
    """The field that the user chose, else a usual one; a filled one comes before a null."""
    keys = [key for name in ([chosen] if chosen else usual) if (key := find_column(name, entry))]
    if not keys and (chosen or required):
        apart = ",\nor name a file with the text as data.texts=FILE" * (option == "data.text")
        raise GroundingError(
            f"no column {chosen or usual[-1]!r}; set {option} to one of {listing(entry)}{apart}"
        )
    return min(keys, key=lambda key: entry[key] is None, default=None)
