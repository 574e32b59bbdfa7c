"""JSON and JSONL files, and the shapes in which programs save a list of records."""

import io
import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from grounding.corpus import limits
from grounding.corpus.readers.layout import PLAIN, Layout, find_column
from grounding.corpus.readers.sources import (
    Entry,
    at,
    open_bytes,
    read_whole,
    stated_encoding,
    suffix_of,
)
from grounding.errors import GroundingError

JSON_LINES = (".jsonl", ".ndjson")
JSON_FILES = (*JSON_LINES, ".json")

_DECODER = json.JSONDecoder(strict=False)
_SPACE = re.compile(r"\s*")
_WRAPPERS = ("data", "results", "items", "records", "rows")  # what APIs call their list


def json_entries(path: Path, layout: Layout, with_text: bool) -> Iterator[Entry]:
    """A value a line, or the records of a file that holds one value."""
    values = _values(path, layout)
    for first in values:
        # One line of JSONL is a document, unless it lacks the text that a document has.
        may_wrap = suffix_of(path) not in JSON_LINES or with_text
        records = _records(first[1], layout, with_text) if may_wrap else None
        records = first[1] if records is None and isinstance(first[1], list) else records
        following = [] if records is None else list(islice(values, 1))
        if records is None or following:
            yield from chain([first], following, values)
        else:
            yield from _numbered(path, records)


def json_values(path: Path) -> Iterator[Entry]:
    """A value a line, or the entries of the one list that a file holds."""
    for place, value in _values(path, PLAIN):
        yield from _numbered(path, value) if isinstance(value, list) else [(place, value)]


def json_whole(path: Path, layout: Layout) -> Any:
    """The one value of a file, or the list of its lines."""
    values = [value for _, value in islice(_values(path, layout), limits.ROWS + 1)]
    return values[0] if len(values) == 1 else values


def json_list(path: Path) -> Iterator[Entry]:
    """The values of a file that holds one JSON list."""
    with at(path):
        values = json.loads(read_whole(path))
        if not isinstance(values, list):
            raise GroundingError("expected a JSON list, with an entry for each document")
    return _numbered(path, values)


def _numbered(path: Path, values: list[Any]) -> Iterator[Entry]:
    return ((f"{path}, entry {index}", value) for index, value in enumerate(values))


def _values(path: Path, layout: Layout) -> Iterator[Entry]:
    """The values of a file: each on its line, or else spread over lines and read in one piece."""
    with at(path):
        raw = open_bytes(path)
    with raw:
        with at(path):
            encoding = stated_encoding(layout) or json.detect_encoding(raw.peek(4)[:4])
        file, started = io.TextIOWrapper(raw, encoding), False
        for number, line in enumerate(_lines(path, file), 1):
            if line.isspace():
                continue
            if not started and _spreads(line, suffix_of(path)):
                yield from _spread_values(path, "\n" * (number - 1) + line, file)
                return
            started, place = True, f"{path}, line {number}"
            with at(place):
                cure = "split the document"
                limits.at_most(len(line), limits.LINE_CHARACTERS, "characters", cure)
                value = _DECODER.decode(line.rstrip())
            yield place, value


def _lines(path: Path, file: io.TextIOWrapper) -> Iterator[str]:
    with at(path):
        yield from iter(lambda: file.readline(limits.LINE_CHARACTERS + 1), "")


def _spreads(line: str, suffix: str) -> bool:
    """Whether a file's first line is the start of a list, or of an object that goes on."""
    line = line.strip()
    unclosed = line.count("{") > line.count("}") or not line.endswith("}")
    return line.startswith("[") or line == "{" or unclosed and suffix == ".json"


def _spread_values(path: Path, start: str, file: io.TextIOWrapper) -> Iterator[Entry]:
    cure = "split the file, or write it as JSONL, which is read a line at a time"
    values = []
    with at(path):
        limits.at_most(path.stat().st_size, limits.WHOLE_FILE_BYTES, "bytes", cure)
        pieces, size = [start], len(start)
        while piece := file.read(2**24):
            pieces.append(piece)
            limits.at_most(size := size + len(piece), limits.WHOLE_FILE_BYTES, "characters", cure)
        text, end = "".join(pieces), 0
        while (begin := _SPACE.match(text, end).end()) < len(text):  # type: ignore[union-attr]
            value, end = _DECODER.raw_decode(text, begin)
            values.append(value)
    return iter([(str(path), values[0])]) if len(values) == 1 else _numbered(path, values)


def _records(value: Any, layout: Layout, with_text: bool) -> list[Any] | None:
    """The records that an object wraps, or holds as pandas saves them. None if it is one itself."""
    if not isinstance(value, dict) or "tables" in value:
        return None
    if (text := _text_column(value, layout)) is not None and not isinstance(value[text], dict):
        return None
    if isinstance(value.get("columns"), list) and _all(value.get("data"), list):
        names = list(map(str, value["columns"]))
        return [dict(zip(names, row, strict=False)) for row in value["data"]]
    if isinstance(value.get("schema"), dict) and _all(value.get("data"), dict):
        # pandas' `table` form saves row numbers as a column, and they are no data.
        rows, keyed = value["data"], value["schema"].get("primaryKey") == ["index"]
        if keyed and all(type(row.get("index")) is int for row in rows):
            return [{c: cell for c, cell in row.items() if c != "index"} for row in rows]
    if _all(inner := list(value.values()), dict):
        same_keys = all(part.keys() == inner[0].keys() for part in inner)
        if text is not None or same_keys and all(map(str.isdigit, inner[0])):
            keys = dict.fromkeys(chain.from_iterable(inner))
            return [{column: cells.get(key) for column, cells in value.items()} for key in keys]
        if all(map(str.isdigit, value)) or _text_column(inner[0], layout) is not None:
            return [{"id": name} | row for name, row in value.items()]
    return _wrapped(value, layout, with_text)


def _wrapped(value: dict[str, Any], layout: Layout, with_text: bool) -> list[Any] | None:
    for key, inner in value.items():
        if isinstance(inner, dict) and with_text:
            if found := _wrapped(inner, layout, with_text):
                return found
        elif _all(inner, dict):
            has_texts = any(_text_column(row, layout) is not None for row in inner[:100])
            if has_texts or key.lower() in _WRAPPERS:
                return inner
    return None


def _text_column(row: dict[str, Any], layout: Layout) -> str | None:
    columns = (find_column(name, row) for name in layout.text_columns)
    return next(filter(None, columns), None)


def _all(values: Any, kind: type) -> bool:
    return isinstance(values, list) and bool(values) and all(isinstance(v, kind) for v in values)
