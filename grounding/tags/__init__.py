"""Executable tags: a column, or an operator over columns and rows."""

from grounding.tags.operators import Delta, Operator, Rank, Total
from grounding.tags.tagset import TagSet

__all__ = ["Delta", "Operator", "Rank", "TagSet", "Total"]
