"""Alignments and verdicts for people and programs: terminal, JSONL, CSV and HTML."""
