"""What keys and values are, in any data."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from grounding.values import Quantity, Reader, Time
from grounding.values.headers import spaced

NAME_KEYS = frozenset({"name", "title", "label"})
VALUE_KEYS = frozenset({"value", "val", "values"})
UNIT_KEYS = frozenset({"unit", "units", "uom"})
CURRENCY_KEYS = frozenset({"currency", "ccy"})

_CONTAINERS = frozenset({dict, list})
_IDENTIFIER = re.compile(r"(?:(?<![^\W_])(?i:id|uuid|code)|(?<=[a-z])I[dD])$")
_WORD = re.compile(r"[^\W\d_]+|\d+")


@lru_cache(1 << 14)
def words(key: str) -> tuple[str, ...]:
    """The words and numbers of a key, in lower case."""
    plain = key.isascii() and (key.istitle() or key.islower())  # it has no humps to part
    return tuple(_WORD.findall((key if plain else spaced(key)).lower()))


def identifies(headers: Sequence[str]) -> bool:
    """Whether the headers are those of identifiers, which are no amounts."""
    return bool(headers and _IDENTIFIER.search(headers[-1]))


def is_flat(values: Any) -> bool:
    """Whether none of the values is an object or an array."""
    return _CONTAINERS.isdisjoint(map(type, values))


def is_number(node: Any) -> bool:
    """Whether it is typed as a number."""
    return type(node) in (int, float)


def is_time(cell: Any, reader: Reader) -> bool:
    """Whether it is a time, or may be a year."""
    value = reader.cell(cell)
    return isinstance(value, Time) or (isinstance(value, Quantity) and bool(value.year))


def is_name(key: str) -> bool:
    """Whether a key is written as a name or a label is, and not as a program's field."""
    return not (key.isidentifier() and key[0].islower() or key[:1] in "_@$")
