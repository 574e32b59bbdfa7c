"""Scores for alignments, selections, flags and texts. See docs/reference/evaluation.md."""
