"""The largest input that is accepted, far above real use. docs/reference/data.md lists each."""

from collections.abc import Iterable
from itertools import islice

from grounding.errors import GroundingError

TEXT_CHARACTERS = 5_000_000
TOKENS = 1_000_000
ROWS = 1_000_000
COLUMNS = 10_000
CELLS = 20_000_000  # in one document
SEPARATORS = 100_000_000  # in a CSV file
DEPTH = 64  # of objects and arrays within each other
LINE_CHARACTERS = 256 * 2**20
WHOLE_FILE_BYTES = 2 * 2**30  # for the formats that are read in one piece


def at_most(count: int, limit: int, things: str, cure: str) -> None:
    """Refuse `count` things if they pass the limit."""
    if count > limit:
        raise GroundingError(f"{count:,} {things} pass the limit of {limit:,}; {cure}")


def listing(names: Iterable[object], most: int = 12) -> str:
    """Some names for a message, which stays short however many there are."""
    first = [" ".join(str(name).split())[:40] for name in islice(names, most + 1)]
    return ", ".join(first[:most]) + (", ..." if len(first) > most else "") or "(none)"
