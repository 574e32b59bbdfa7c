"""What one column holds, judged by its cells alone."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from grounding.corpus.schema import Column, ColumnKind
from grounding.corpus.values import answer, cell_items, item_text, read_quantity
from grounding.errors import GroundingError
from grounding.values import Quantity, Time, reader
from grounding.values.cells import decimal_marks
from grounding.values.dates import possible_orders
from grounding.values.locales import customary_mark, customary_order
from grounding.values.units import dimension

TYPED_SHARE = 0.8  # of the entries of a number or date column; the rest are read as text
MOST_CATEGORIES = 12
LEAST_USES = 3  # of a category's value, on average
LEAST_FLAGS = 10  # of both 0 and 1, for a column of nothing else to mean no and yes
MOST_UNITS = 3  # with more, the cells are phrases that start with a number: "2 Fast 2 Furious"
MOST_DECIMALS = 6
LIST_SHARE = 0.1  # of cells that hold a separator, for a column of typed lists

_DIGIT = re.compile(r"[\d¼-¾]")


@dataclass(frozen=True)
class Cells:
    """A column's filled entries with their counts, and how many of its cells are blank."""

    items: Counter[Any]
    blanks: int
    separator: str | None
    language: str

    @classmethod
    def count(cls, cells: Sequence[Any], given: Mapping[str, Any], language: str) -> "Cells":
        """Count the entries of raw cells. `given` holds the user's overrides for the column."""
        try:
            distinct: Iterable[tuple[Any, int]] = Counter(cells).items()
        except TypeError:  # lists
            distinct = [(cell, 1) for cell in cells]
        whole = cls._split(distinct, None, language)
        separator = given["separator"] if "separator" in given else _separator(whole)
        return cls._split(distinct, separator, language) if separator else whole

    @classmethod
    def _split(
        cls, distinct: Iterable[tuple[Any, int]], separator: str | None, language: str
    ) -> "Cells":
        items: Counter[Any] = Counter()
        blanks = 0
        for cell, count in distinct:
            entries = cell_items(cell, separator)
            blanks += 0 if entries else count
            for item in entries:
                items[item] += count
        return cls(items, blanks, separator, language)

    @cached_property
    def texts(self) -> list[str]:
        """The distinct entries that are strings."""
        return [item for item in self.items if isinstance(item, str)]

    @cached_property
    def numerals(self) -> dict[str, tuple[Quantity, str]]:
        """The strings that are exact figures, each with the words after it that are no unit."""
        found = {t: reader(self.language).labelled(t) for t in self.texts if _DIGIT.search(t, 0, 8)}
        return {t: n for t, n in found.items() if n and n[0].relation == "exact"}

    def share(self, items: Iterable[Any]) -> float:
        """How much of the column these distinct entries make up."""
        return sum(self.items[item] for item in items) / max(1, self.items.total())


def shown_mark(columns: Iterable[Cells]) -> str | None:
    """The decimal mark that most numbers show, leaving out those like 1.234 that fit both."""
    votes = Counter(
        marks[0]
        for cells in columns
        if _holds_numbers(cells)
        for text in cells.numerals
        if len(marks := decimal_marks(text)) == 1
    )
    return votes.most_common(1)[0][0] if votes else None


def shown_order(texts: Iterable[str]) -> bool | None:
    """Whether most dates put the day first, leaving out those like 01/02/2024 that fit both."""
    votes = Counter(min(orders) for text in texts if len(orders := possible_orders(text)) == 1)
    return votes.most_common(1)[0][0] if votes else None


@dataclass(frozen=True)
class Conventions:
    """How the corpus as a whole writes numbers and dates, for columns that do not show it."""

    language: str
    columns: Sequence[Cells]

    @cached_property
    def decimal_mark(self) -> str:
        """The mark that the other columns show, else the language's."""
        return shown_mark(self.columns) or customary_mark(self.language)

    @cached_property
    def day_first(self) -> bool | None:
        """The order that the other columns show, else the language's, if it has one."""
        shown = shown_order(text for cells in self.columns for text in cells.texts)
        return customary_order(self.language) if shown is None else shown


def infer_column(
    table: str, name: str, cells: Cells, conventions: Conventions, given: Mapping[str, Any]
) -> Column:
    """The column's kind, and the fields that say how its cells are read."""
    kind = given.get("kind") or _kind(cells)
    column = Column(name, kind, separator=cells.separator)
    if kind == "number":
        mark = given.get("decimal_mark") or shown_mark([cells]) or conventions.decimal_mark
        return _with_terms(replace(column, decimal_mark=mark), cells)
    if kind == "date" and "day_first" not in given:
        return replace(column, day_first=_day_first(table, name, cells, conventions))
    return replace(column, yes_no=kind == "category" and _holds_answers(cells))


def _kind(cells: Cells) -> ColumnKind:
    if _holds_answers(cells) and (not _holds_numbers(cells) or _holds_flags(cells)):
        return "category"
    if _holds_numbers(cells):
        return "number"
    read = reader(cells.language).cell
    candidates = (i for i in cells.items if not isinstance(i, str) or _DIGIT.search(i))
    times = {item: time for item in candidates if isinstance(time := read(item), Time)}
    if cells.share(times) >= TYPED_SHARE:
        dated = (item for item, time in times.items() if time.year or time.month)
        return "date" if cells.share(dated) >= TYPED_SHARE / 2 else "time"
    few = 0 < len(cells.items) <= min(MOST_CATEGORIES, cells.items.total() / LEAST_USES)
    return "category" if few else "string"


def _holds_answers(cells: Cells) -> bool:
    answers = {answer(item) for item in cells.items}
    # A lone "N" or "F" is as likely to be north or female.
    spelt_out = any(len(item_text(item)) > 1 for item in cells.items)
    return answers == {"yes", "no"} or spelt_out and answers in ({"yes"}, {"no"})


def _holds_flags(cells: Cells) -> bool:
    """Whether 0 and 1 are too many for a count that only happens to stay under 2."""
    return len(cells.items) > 1 and min(cells.items.values()) >= LEAST_FLAGS


def _holds_numbers(cells: Cells) -> bool:
    numerals = cells.numerals
    if any(len(text) > 2 and text[0] == "0" and text.isdigit() for text in numerals):
        return False  # codes, whose leading zeros a number would lose
    labels = Counter(label.casefold() for _, label in numerals.values() if label)
    usual = {label for label, _ in labels.most_common(MOST_UNITS)} | {""}
    typed = [text for text, (_, label) in numerals.items() if label.casefold() in usual]
    return cells.share(typed + [i for i in cells.items if isinstance(i, float)]) >= TYPED_SHARE


def _with_terms(column: Column, cells: Cells) -> Column:
    """The column with its cells' commonest unit, else its header's; its scale; and its decimals."""
    values = reader(cells.language, decimal_mark=column.decimal_mark)
    quantities = {item: q for item in cells.items if (q := read_quantity(item, values))}
    units: Counter[str | None] = Counter()
    for item, quantity in quantities.items():
        units[quantity.unit] += cells.items[item]
    unit, scale = values.header(column.name)
    [(own, count)] = units.most_common(1) or [(None, 0)]
    # Bare cells among several currencies, or among a few percentages, are of none of them.
    mixed_money = dimension(own) == "money" and count < units.total() * TYPED_SHARE
    unit = None if mixed_money else own or unit
    plain = (q.value for q in quantities.values() if q.unit in (None, own) or mixed_money)
    return replace(column, unit=unit, scale=scale, decimals=max(map(_decimals, plain), default=0))


def _decimals(number: float) -> int:
    if not math.isfinite(number) or number.is_integer():
        return 0
    return len(f"{number:.{MOST_DECIMALS}f}".rstrip("0").partition(".")[2])


def _day_first(table: str, name: str, cells: Cells, conventions: Conventions) -> bool | None:
    shown = shown_order(cells.texts)
    unsure = next((text for text in cells.texts if possible_orders(text)), None)
    if shown is not None or unsure is None:
        return shown
    if conventions.day_first is None:
        cure = (
            f"data.schema a YAML file with {{{table}: {{{name}: {{day_first: true}}}}}} (or false)"
        )
        raise ambiguous_date(table, name, unsure, cure)
    return conventions.day_first


def ambiguous_date(table: str, name: str, cell: str, cure: str) -> GroundingError:
    """The refusal of a date that nothing settles."""
    return GroundingError(
        f"{table}.{name}: {cell!r} can be read day first or month first.\n"
        f"Write dates as 2024-01-31, or give {cure}"
    )


def _separator(cells: Cells) -> str | None:
    for separator in ";|":
        if cells.share(text for text in cells.texts if separator in text) >= LIST_SHARE:
            return separator
    # Commas also stand in "Paris, France". In a list, the same entries recur in any place.
    lists = {t: [part.strip() for part in t.split(",")] for t in cells.texts if "," in t}
    if cells.share(lists) < LIST_SHARE or _holds_numbers(cells):
        return None
    firsts = {parts[0] for parts in lists.values()} | set(cells.texts)
    later = {part for parts in lists.values() for part in parts[1:]}
    return "," if len(later & firsts) >= len(later) / 2 else None
