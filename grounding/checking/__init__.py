"""Checks a text against its data: what contradicts it, and what it cannot show."""

from grounding.checking.correction import correct
from grounding.checking.records import THRESHOLD, alignment, verdict

__all__ = ["THRESHOLD", "alignment", "correct", "verdict"]
