"""Lays simulated rows out as users have them."""

import random
from typing import Any

from topics import (
    Measure,
)

Simulated = tuple[Any, list[str]]
"""Data, and true clauses about it."""

PERCENT = Measure([], [], ["#%", "# percent"], 0, 100, 1, [])


def put(row: dict, key: str, value: Any) -> None:
    """Set a cell whose key may be a path."""
    *outer, last = key.split(".")
    for name in outer:
        row = row.setdefault(name, {})
    row[last] = value


def shaped(rows: list[dict], rng: random.Random) -> Any:
    """Rows as an array of objects, or as a grid."""
    if rng.random() < 0.25:
        grid = [[key.replace("_", " ").replace(".", " ") for key in rows[0]]]
        return grid + [list(row.values()) for row in rows]
    nested: list[dict] = [{} for _ in rows]
    for row, own in zip(rows, nested, strict=True):
        for key, value in row.items():
            put(own, key, value)
    return nested
