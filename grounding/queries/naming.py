"""Words for the rows, columns and cells of a fact base, as a reason gives them."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from grounding.corpus.shapes.units import stated_terms
from grounding.queries.factbase import FactBase
from grounding.values import WEEKDAYS, Quantity, Time
from grounding.values.headers import spaced

LISTED = 6
"""The most values that a reason lists."""

_UNNAMED = "the entry"
_LONGEST = 90  # characters of a cell
_ISO = re.compile(r"\d{4}-\d\d-\d\d")
_VAGUE = frozenset(["name", "value", "type", "all", "total", "count", "id", "size", "text"])


def column_name(facts: FactBase, line: int) -> str:
    """A column's header as words, with as many of those above it as tell it from the others."""
    column = facts.columns[line]
    table = facts.tables[column.table]
    headers = _unwrapped(column.headers)
    if not table.frame.printed:
        others = {_unwrapped(facts.columns[other].headers) for other in table.columns} - {headers}
        depth = 2 if not headers or headers[-1].strip().lower() in ("", *_VAGUE) else 1
        while depth < len(headers) and any(other[-depth:] == headers[-depth:] for other in others):
            depth += 1
        headers = headers[-depth:]
    own = list(dict.fromkeys(filter(None, map(spaced, headers))))
    if own and not table.frame.printed:
        inner = f" {own[-1].lower()} "  # `latency.max_latency` says it once
        own = [name for name in own[:-1] if f" {name.lower()} " not in inner] + own[-1:]
        own[-1] = _without_unit(facts, line, own[-1])
    return (", " if table.frame.printed else " ").join(own) or _UNNAMED


def _without_unit(facts: FactBase, line: int, name: str) -> str:
    """`fill` for `fill pct`, where the cells say `65%`. Bare numbers need the name's unit."""
    stem, _, last = name.rpartition(" ")
    cells, reader = facts.columns[line].cells, facts.reader
    value = reader.cell(facts.entries[cells.start].raw) if stem and cells else None
    shows = isinstance(value, Quantity) and value.unit
    return stem if shows and stated_terms(last, reader) == (shows, 1) else name


def tag_name(facts: FactBase, line: int) -> str:
    """A column's whole path."""
    column = facts.columns[line]
    path = _unwrapped((*facts.tables[column.table].frame.path, *column.headers))
    return ".".join(filter(None, map(str.strip, path))) or "entry"


def _unwrapped(path: tuple[str, ...]) -> tuple[str, ...]:
    """A path without the key that only holds a line's data."""
    return path[1:] if path[:1] == ("data",) else path


def rows_name(facts: FactBase, table: int) -> str:
    """What a table's rows are called."""
    name = "".join(facts.tables[table].frame.path[-1:]).replace("_", " ")
    return name if name.endswith("s") and not facts.tables[table].frame.printed else "rows"


def row_name(facts: FactBase, line: int, besides: int = -1) -> str:
    """What tells a row from the others: its name or time, and its section. The record has none."""
    index = next(at for at, table in enumerate(facts.tables) if line in table.rows)
    parts = []
    for column in facts.naming(index)[::-1]:
        cells = facts.columns[column].cells
        at = np.flatnonzero(facts.row[cells.start : cells.stop] == line)
        if len(at) and column != besides:
            parts.append(shown(facts, cells.start + at[0]))
    if not parts:
        return f"row {line - facts.tables[index].rows.start + 1}" if facts.is_table(index) else ""
    return parts[0] + (f" ({', '.join(parts[1:])})" if parts[1:] else "")


def measure_for(facts: FactBase, column: int, rows: str) -> str:
    """A column's name for some rows. In a list of properties, a row's label is all the name."""
    name = column_name(facts, column)
    return name if not rows else rows if name == _UNNAMED else f"{name} for {rows}"


def shown(facts: FactBase, cell: int) -> str:
    """A cell as the user wrote it, but a date in figures with its weekday."""
    raw, value = facts.entries[cell].raw, facts.entries[cell].value
    if isinstance(value, Time) and value.date and (not isinstance(raw, str) or _ISO.match(raw)):
        clock = f" {value.hour:02}:{value.minute or 0:02}" if value.hour is not None else ""
        return f"{WEEKDAYS[value.date.weekday()]} {value.date}{clock}"
    if isinstance(raw, bool):
        return "yes" if raw else "no"
    text = " ".join(str(rounded(raw) if isinstance(raw, float) else raw).split())
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"


def listed(items: Sequence[str], word: str) -> str:
    """`a`, `a or b`, `a, b or c`, and the first few of many."""
    *some, last = dict.fromkeys(items)
    if len(some) >= LISTED:
        some, last = some[: LISTED - 1], f"{len(some) - LISTED + 2:,} more"
    return f"{', '.join(some)} {word} {last}" if some else last


def holds(facts: FactBase, cells: Sequence[int]) -> str:
    """`is 3`, `is 3, 4 or 5`, or the ends of many numbers."""
    numbers = facts.number[cells]
    if len(cells) > LISTED and numbers.min() < numbers.max():
        low, high = (shown(facts, cells[at]) for at in (numbers.argmin(), numbers.argmax()))
        return f"runs from {low} to {high}"
    return f"is {listed([shown(facts, cell) for cell in cells], 'or')}"


def plain_value(facts: FactBase, cell: int) -> Any:
    """A cell's value as JSON holds it: a number in the scale of its table, or else as written."""
    raw, value = facts.entries[cell].raw, facts.entries[cell].value
    if isinstance(value, Quantity):
        return rounded(value.value / facts.terms[facts.terms_of[cell]].scale, 15)
    return raw if isinstance(raw, bool | str) else shown(facts, cell)


def rounded(number: float, digits: int = 7) -> Any:
    """A result without the noise of its arithmetic, and None for one that is no number."""
    if not np.isfinite(number):
        return None
    number = float(f"{number:.{max(digits, len(f'{number:.0f}'))}g}")
    return int(number) if number.is_integer() else number
