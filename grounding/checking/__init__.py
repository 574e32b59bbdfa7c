"""Checks a text against its data: what contradicts it, and what it cannot show."""

from grounding.checking.records import THRESHOLD, alignment, verdict
from grounding.checking.verdicts import extract_claims, judge

__all__ = ["THRESHOLD", "alignment", "extract_claims", "judge", "verdict"]
