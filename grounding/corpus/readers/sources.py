"""Opening users' files, and saying where in them a mistake lies."""

import bz2
import gzip
import io
import json
import lzma
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import chardet

from grounding.corpus import limits
from grounding.errors import GroundingError

_UNPACKERS: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_BLANK_BYTES = b" \t\r\n\0\xef\xbb\xbf\xfe\xff"  # with byte-order marks

Entry = tuple[str, Any]
"""Something read from a file, after its place there."""


@contextmanager
def at(place: str | Path) -> Iterator[None]:
    """Put `place` before the message of any mistake found in the block."""
    try:
        yield
    except GroundingError as error:
        raise GroundingError(f"{place}: {error}") from error
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if error.lineno > 1 else ""
        raise GroundingError(
            f"{place}: broken JSON at {line}character {error.colno} ({error.msg}); mend it there"
        ) from error
    except UnicodeError as error:
        raise GroundingError(f"{place}: the text is not UTF-8; save it as UTF-8") from error
    except ValueError as error:  # such as a number of thousands of digits
        raise GroundingError(f"{place}: {error}") from error
    except RecursionError as error:
        raise GroundingError(
            f"{place}: nested too deeply, past the limit of {limits.DEPTH} levels; flatten the data"
        ) from error
    except (EOFError, zlib.error, lzma.LZMAError, gzip.BadGzipFile) as error:
        raise GroundingError(f"{place}: cannot be unpacked ({error}); fetch it again") from error
    except OSError as error:
        raise GroundingError(f"{place}: {error.strerror or error}; check the path") from error


def suffix_of(path: Path) -> str:
    """The suffix that tells a file's format: `.csv` for `DATA.CSV.gz`."""
    return (path.with_suffix("") if _packed(path) else path).suffix.lower()


def _packed(path: Path) -> bool:
    return path.suffix.lower() in _UNPACKERS


def open_bytes(path: Path) -> Any:
    """A file to read, which is unpacked on the way if its suffix says so."""
    return _UNPACKERS.get(path.suffix.lower(), open)(path, "rb")


def read_whole(path: Path) -> bytes:
    """The bytes of a file, unless it is too large to be read in one piece."""
    cure = "split the file, or write it as JSONL, which is read a line at a time"
    limits.at_most(path.stat().st_size, limits.WHOLE_FILE_BYTES, "bytes", cure)
    with open_bytes(path) as file:
        content = file.read(limits.WHOLE_FILE_BYTES + 1) if _packed(path) else file.read()
    limits.at_most(len(content), limits.WHOLE_FILE_BYTES, "bytes unpacked", cure)
    return content


def read_text(path: Path) -> str:
    """A file's text, in whichever of the usual encodings it was saved."""
    content = read_whole(path)
    found = chardet.detect(content, max_bytes=len(content) or 1, prefer_superset=True)
    return content.decode(found["encoding"] or "utf-8")


def json_values(path: Path) -> Iterator[Entry]:
    """The entries of a file that holds one JSON list, or else a value a line."""
    if path.is_file():  # a pipe cannot be read twice
        with at(path), open_bytes(path) as file:
            if file.read(64).lstrip(_BLANK_BYTES).startswith(b"["):
                return json_list(path)
    return _json_lines(path)


def _json_lines(path: Path) -> Iterator[Entry]:
    """The value on each line of a JSONL file that is not blank."""
    for number, line in enumerate(_lines(path), 1):
        place = f"{path}, line {number}"
        with at(place):
            limits.at_most(len(line), limits.LINE_CHARACTERS, "characters", "split the document")
            if line.isspace():
                continue
            value = json.loads(line.rstrip(), strict=False)
        yield place, value


def json_list(path: Path) -> Iterator[Entry]:
    """The values of a file that holds one JSON list."""
    with at(path):
        values = json.loads(read_whole(path))
        if not isinstance(values, list):
            raise GroundingError("expected a JSON list, with an entry for each document")
    return ((f"{path}, entry {index}", value) for index, value in enumerate(values))


def _lines(path: Path) -> Iterator[str]:
    with at(path), open_bytes(path) as raw:
        file = io.TextIOWrapper(raw, json.detect_encoding(raw.peek(4)[:4]))
        yield from iter(lambda: file.readline(limits.LINE_CHARACTERS + 1), "")
