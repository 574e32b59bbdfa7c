"""Learn which words of a text express which cells of its tables, with no labels."""

from importlib import import_module
from typing import Any

from grounding.errors import GroundingError

# Loaded on first use, so that `--help` and the lattice alone import no more than they need.
_HOMES = {
    "Corpus": "grounding.corpus.document",
    "Document": "grounding.corpus.document",
    "Grounder": "grounding.grounder",
    "correct": "grounding.checking.correction",
    "make_document": "grounding.corpus.text",
    "query": "grounding.calls",
    "read_corpus": "grounding.corpus.readers",
}
_CALLS = ("align", "check")  # the commands' modules, which can be called
__all__ = ["GroundingError", *_HOMES, *_CALLS]


def __getattr__(name: str) -> Any:
    if name in _CALLS:
        return import_module(f"grounding.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'grounding' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
