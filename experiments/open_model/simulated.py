"""Simulated data of several shapes, with texts written from known queries."""

import random
from collections.abc import Iterator
from typing import Any

from logs import log
from rankings import ranking
from records import record
from series import series
from wording import Writer, unmarked


def simulate(count: int, seed: int) -> Iterator[tuple[str, Any, list[tuple[int, int, str]]]]:
    """Texts with their data, and the operation behind each marked claim."""
    rng = random.Random(seed)
    for _ in range(count):
        writer = Writer(rng)
        data, clauses = rng.choice((record, record, series, series, series, ranking, log, log))(
            writer
        )
        text, marks = unmarked(writer.text(clauses))
        yield text, data, marks
