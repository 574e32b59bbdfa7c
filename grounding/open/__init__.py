"""The open model: aligns and checks any data with one text, with no training."""

from grounding.open.reader import OpenReader

__all__ = ["OpenReader"]
