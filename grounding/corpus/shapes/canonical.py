"""The same data with its JSON strings opened and its keys in an order of their own."""

from functools import lru_cache
from heapq import nsmallest
from typing import Any

from grounding.corpus.pointers import opened
from grounding.corpus.shapes.keys import words
from grounding.values import Reader, Time

_KEPT = frozenset({int, float, bool})
_SHORTEST_TIME = 3  # letters: `may` is a month, and `m` is none
_TIMED = 50  # keys that show whether an object's keys are times


def canonical(node: Any, reader: Reader) -> Any:
    """A copy that the same pointers fit. Keys that are times rise; others go by the alphabet."""

    @lru_cache(256)
    def ordered(keys: tuple[str, ...]) -> list[str]:
        timed = any(_time(key, reader) for key in nsmallest(_TIMED, keys))
        return sorted(keys, key=lambda key: _place(key, _time(key, reader) if timed else None))

    def copy(node: Any) -> Any:
        node = opened(node) if type(node) is str else node
        if type(node) is dict:
            return {
                key: own if type(own := node[key]) in _KEPT else copy(own)
                for key in ordered(tuple(node))
            }
        if type(node) in (list, tuple):
            return [item if type(item) in _KEPT else copy(item) for item in node]
        return node

    return copy(node)


def _time(key: str, reader: Reader) -> Time | None:
    time = reader.cell(key.title()) if len(key) >= _SHORTEST_TIME else None
    return time if isinstance(time, Time) else None


def _place(key: str, time: Time | None) -> tuple[Any, ...]:
    if time:
        parts = time.year, time.month, time.day, time.weekday, time.hour, time.minute
        return 1, [part or 0 for part in parts], key
    return 0, [word.zfill(20) if word.isdigit() else word for word in words(key)], key
