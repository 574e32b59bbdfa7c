"""Executable tags: a column, or an operator over columns and rows."""

from grounding.tags.operators import Delta, Onward, Operator, Rank, SoFar, Subtotal, Total
from grounding.tags.tagset import TagSet

__all__ = ["Delta", "Onward", "Operator", "Rank", "SoFar", "Subtotal", "TagSet", "Total"]
