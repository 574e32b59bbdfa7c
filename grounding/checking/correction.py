"""Putting a verdict's replacements into its text."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, overload

from grounding.corpus.data import encodable
from grounding.corpus.given import as_text
from grounding.errors import GroundingError


@overload
def correct(text: str | PathLike[str], result: Mapping[str, Any]) -> str: ...
@overload
def correct(text: list[str], result: Mapping[str, Any]) -> list[str]: ...
def correct(text: Any, result: Mapping[str, Any]) -> Any:
    """The text, or its list of tokens, with the replacements of its `check` put in.

    An error that has no replacement is left as it stands.
    """
    text = as_text(text, "en")
    raw = isinstance(text, str)
    if not (raw or isinstance(text, Sequence)) or "errors" not in _keys(result):
        raise GroundingError("correct takes a text as a string, and then what check gave for it")
    first, last = ("char_start", "char_end") if raw else ("start", "end")
    pieces = list(text)
    for error in sorted(result["errors"], key=lambda error: -(error.get(first) or 0)):
        place = slice(error.get(first) or 0, error.get(last) or 0)
        if encodable("".join(text[place]) if raw else " ".join(text[place])) != error["text"]:
            raise GroundingError(
                f"this text does not have {error['text'][:40]!r} where the result does; "
                "give the very string, or list of tokens, that was checked"
            )
        if (words := error.get("replacement")) is not None:
            pieces[place] = [words] if raw else words.split()
    return "".join(pieces) if raw else pieces


def _keys(result: Any) -> Any:
    return result.keys() if hasattr(result, "keys") else ()  # a frame's row is no Mapping
