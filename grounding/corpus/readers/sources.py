"""Opening users' files, and saying where in them a mistake lies."""

import bz2
import codecs
import gzip
import json
import lzma
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from grounding.corpus import limits
from grounding.corpus.readers.layout import PLAIN, Layout
from grounding.errors import GroundingError

_UNPACKERS: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_SHOWN = 20  # characters on each side of a mistake
_UNICODE = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be"
_WESTERN = "cp1252 mac_roman"
# A few bytes cannot tell code pages apart (`°C` is a letter in Big5), so the language chooses.
_CODE_PAGES = {
    "cp1250": "bs cs dsb hr hsb hu pl ro sk sl sq sr",
    "cp1254": "az tr",
    "cp1257": "et lt lv",
    "cp1258": "vi",
    _WESTERN: "xx",
    "cp1251 koi8-r": "be bg ky mk ru sr tt uk xx",
    "cp1253": "el grc xx",
    "cp1255": "he xx",
    "cp1256": "ar fa ur xx",
    "cp874": "th xx",
    "cp932 euc_jis_2004": "ja xx",
    "cp949": "ko xx",
    "gb18030 big5hkscs": "zh xx",
}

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
        begin = max(error.pos - min(error.colno - 1, _SHOWN), 0)
        near = " ".join(error.doc[begin : error.pos + _SHOWN].split())
        raise GroundingError(
            f"{place}: broken JSON at {line}character {error.colno}, near {near!r} ({error.msg});\n"
            "mend it there: JSON has no comments, code fences or commas before a closing bracket"
        ) from error
    except UnicodeError as error:
        tried = getattr(error, "encoding", "utf-8").upper().replace("CHARMAP", "in that encoding")
        raise GroundingError(
            f"{place}: the text is not {tried}; save it as UTF-8, or set data.encoding"
        ) from error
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


def read_text(path: Path, layout: Layout = PLAIN) -> str:
    """A file's text, in the layout's encoding, or in whichever usual one it was saved."""
    content = read_whole(path)
    return content.decode(stated_encoding(layout) or _encoding(content, layout.language))


def stated_encoding(layout: Layout) -> str | None:
    """The codec for `data.encoding`. That of UTF-8 passes over a byte-order mark."""
    if layout.encoding is None:
        return None
    try:
        "".encode(name := codecs.lookup(layout.encoding).name)
    except LookupError as error:
        raise GroundingError(
            f"no data.encoding={layout.encoding}; give one such as utf-8, cp1252 or shift_jis"
        ) from error
    return "utf-8-sig" if name == "utf-8" else name


def _encoding(content: bytes, language: str) -> str:
    import chardet

    spoken = re.split("[-_]", language)[0]
    pages = " ".join(page for page, users in _CODE_PAGES.items() if spoken in users.split())
    candidates = (pages or _WESTERN).split()
    found = chardet.detect(
        content,
        max_bytes=len(content) or 1,
        prefer_superset=True,
        include_encodings=[*candidates, *_UNICODE.split()],
        no_match_encoding=candidates[0],
    )
    return found["encoding"] or "utf-8"
