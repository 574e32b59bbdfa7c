"""The open model: checks and aligns a text against any data, with no training on its schema."""

from grounding.open.reader import OpenReader

__all__ = ["OpenReader"]
