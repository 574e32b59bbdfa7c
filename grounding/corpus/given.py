"""One text and its data, as a program gives them."""

import os
from pathlib import Path
from typing import Any

from grounding.corpus.data import plain
from grounding.corpus.readers import read_data
from grounding.corpus.readers.layout import Layout
from grounding.corpus.readers.sources import at, read_text
from grounding.errors import GroundingError


def as_text(text: Any, language: str) -> Any:
    """The text itself, or that of the file at a `Path`."""
    if not isinstance(text, os.PathLike):
        return text
    with at(Path(text)):
        return read_text(Path(text).expanduser(), Layout(language=language))


def as_data(data: Any, language: str) -> Any:
    """The plain values of an object, a frame or the file at a path."""
    if isinstance(data, str | os.PathLike):
        if str(data).lstrip()[:1] in ("{", "[") and not os.path.exists(data):
            raise GroundingError("a string is taken for a path; give json.loads(data)")
        data = read_data(data, language=language)
    return plain(data)
