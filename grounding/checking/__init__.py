"""Checks a text against its tables: what contradicts them, and what they cannot show."""

from grounding.checking.verdicts import THRESHOLD, extract_claims, judge

__all__ = ["THRESHOLD", "extract_claims", "judge"]
