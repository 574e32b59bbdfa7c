"""Finds the tables in data of any shape: nested objects, arrays, triples and printed grids."""

from grounding.corpus.shapes.frame import Field, Frame
from grounding.corpus.shapes.tree import find_frames

__all__ = ["Field", "Frame", "find_frames"]
