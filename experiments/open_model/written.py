"""Read the model-written reports of data/written, whose claims each carry a query."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grounding.errors import GroundingError
from grounding.queries.execution import Result, execute

FOLDER = Path(__file__).parents[2] / "data" / "written"
_REPORT = re.compile(
    r"^=== *(?P<id>.*?) *\n(?P<data>(?s:.*?))\n---\n(?P<text>(?s:.*?))(?=^===|\Z)", re.M
)
_BRACES = re.compile(r"\{([^{}]+ @ [^{}]+)\}")


@dataclass(frozen=True, eq=False)
class Claim:
    """Some words of a report, and what bears them out."""

    start: int  # in characters
    end: int
    words: str
    query: str  # `ref` if the words only name a row or a bound; `none` if the data cannot tell
    false: str | None  # words that would make the report wrong here
    result: Result | None  # None for `ref` and `none`


@dataclass(frozen=True)
class Report:
    """A true text about its data."""

    id: str
    text: str
    data: Any
    claims: tuple[Claim, ...]


def reports(folder: str | Path = FOLDER, language: str = "en") -> Iterator[Report]:
    """The reports of a folder's `.txt` files, or of one such file, with their queries run."""
    folder = Path(folder)
    for file in [folder] if folder.is_file() else sorted(folder.glob("*.txt")):
        for found in _REPORT.finditer(file.read_text(encoding="utf-8")):
            try:
                yield parsed(found["id"], json.loads(found["data"]), found["text"], language)
            except (GroundingError, json.JSONDecodeError) as error:
                raise GroundingError(f"{file}, {found['id']}: {error}") from None


def parsed(name: str, data: Any, marked: str, language: str = "en") -> Report:
    """A report from its text with the marks in it."""
    text, *pieces = _BRACES.split(marked.strip())
    claims = []
    for mark, after in zip(pieces[::2], pieces[1::2], strict=True):
        words, _, rest = mark.partition(" @ ")
        query, _, false = rest.partition(" ~ ")
        query = query.strip()
        result = None if query in ("ref", "none") else execute(query, data, language)
        claims.append(Claim(len(text), len(text + words), words, query, false or None, result))
        text += words + after
    return Report(name, text, data, tuple(claims))
