"""The same data with its JSON strings opened and its keys in an order of their own."""

from functools import lru_cache
from typing import Any

from grounding.corpus.pointers import opened
from grounding.corpus.shapes.keys import words
from grounding.values import Reader, Time

_SHORTEST_TIME = 3  # letters: `may` is a month, and `m` is none


def canonical(node: Any, reader: Reader) -> Any:
    """A copy that the same pointers fit. Keys that are times rise; others go by the alphabet."""

    @lru_cache(256)
    def ordered(keys: tuple[str, ...]) -> list[str]:
        return sorted(keys, key=lambda key: _place(key, reader))

    def copy(node: Any) -> Any:
        kind = type(node)
        if kind is dict:
            return {key: copy(node[key]) for key in ordered(tuple(node))}
        if kind is list or kind is tuple:
            return [copy(item) for item in node]
        if kind is str and (inner := opened(node)) is not node:
            return copy(inner)
        return node

    return copy(node)


def _place(key: str, reader: Reader) -> tuple[Any, ...]:
    time = reader.cell(key.title()) if _SHORTEST_TIME <= len(key) <= 10 or " " in key else None
    if isinstance(time, Time):
        parts = time.year, time.month, time.day, time.weekday, time.hour, time.minute
        return 1, [part or 0 for part in parts], key
    return 0, [word.zfill(20) if word.isdigit() else word for word in words(key)], key
