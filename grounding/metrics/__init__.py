"""Scores for alignments, selections, flags and generated texts. docs/evaluation.md defines them."""
