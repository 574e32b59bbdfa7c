"""Queries over any data: their language, and the candidates that a claim may state."""
