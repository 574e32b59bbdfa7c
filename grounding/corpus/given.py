"""One text's data, as a program gives it."""

import os
from typing import Any

from grounding.corpus.data import plain
from grounding.corpus.readers import read_data
from grounding.errors import GroundingError


def as_data(data: Any, language: str) -> Any:
    """The plain values of an object, a frame or the file at a path."""
    if isinstance(data, str | os.PathLike):
        if str(data).lstrip()[:1] in ("{", "[") and not os.path.exists(data):
            raise GroundingError("a string is taken for a path; give json.loads(data)")
        data = read_data(data, language=language)
    return plain(data)
