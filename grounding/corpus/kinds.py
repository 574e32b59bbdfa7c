"""What one column holds, judged by its cells alone."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Any

from grounding.corpus.dates import customary_order, locale_of, possible_orders
from grounding.corpus.schema import Column, ColumnKind
from grounding.corpus.values import (
    Numeral,
    answer,
    cell_items,
    item_text,
    read_date,
    read_number,
    split_numeral,
)
from grounding.errors import GroundingError

TYPED_SHARE = 0.8  # of the entries of a number or date column; the rest are read as text
MOST_CATEGORIES = 12
LEAST_USES = 3  # of a category's value, on average
LEAST_FLAGS = 10  # of both 0 and 1, for a column of nothing else to mean no and yes
MOST_UNITS = 3  # with more, the cells are phrases that start with a number: "2 Fast 2 Furious"
MOST_DECIMALS = 6
LIST_SHARE = 0.1  # of cells that hold a separator, for a column of typed lists


@dataclass(frozen=True)
class Cells:
    """A column's filled entries with their counts, and how many of its cells are blank."""

    items: Counter[Any]
    blanks: int
    separator: str | None

    @classmethod
    def count(cls, cells: Sequence[Any], given: Mapping[str, Any]) -> "Cells":
        """Count the entries of raw cells. `given` holds the user's overrides for the column."""
        try:
            distinct: Iterable[tuple[Any, int]] = Counter(cells).items()
        except TypeError:  # lists
            distinct = [(cell, 1) for cell in cells]
        whole = cls._split(distinct, None)
        separator = given["separator"] if "separator" in given else _separator(whole)
        return cls._split(distinct, separator) if separator else whole

    @classmethod
    def _split(cls, distinct: Iterable[tuple[Any, int]], separator: str | None) -> "Cells":
        items: Counter[Any] = Counter()
        blanks = 0
        for cell, count in distinct:
            entries = cell_items(cell, separator)
            blanks += 0 if entries else count
            for item in entries:
                items[item] += count
        return cls(items, blanks, separator)

    @cached_property
    def texts(self) -> list[str]:
        """The distinct entries that are strings."""
        return [item for item in self.items if isinstance(item, str)]

    @cached_property
    def numerals(self) -> dict[str, Numeral]:
        """The strings that look like numbers."""
        found = {text: split_numeral(text) for text in self.texts}
        return {text: numeral for text, numeral in found.items() if numeral and numeral.marks()}

    def share(self, items: Iterable[Any]) -> float:
        """How much of the column these distinct entries make up."""
        return sum(self.items[item] for item in items) / max(1, self.items.total())


def shown_mark(columns: Iterable[Cells]) -> str | None:
    """The decimal mark that most numbers show, leaving out those like 1.234 that fit both."""
    votes = Counter(
        marks[0]
        for cells in columns
        if _holds_numbers(cells)
        for numeral in cells.numerals.values()
        if len(marks := numeral.marks()) == 1
    )
    return votes.most_common(1)[0][0] if votes else None


def customary_mark(language: str) -> str:
    """The decimal mark of a language."""
    return "," if locale_of(language).number_symbols["latn"]["decimal"] == "," else "."


def shown_order(columns: Iterable[Cells]) -> bool | None:
    """Whether most dates put the day first, leaving out those like 01/02/2024 that fit both."""
    votes = Counter(
        min(orders)
        for cells in columns
        for text in cells.texts
        if len(orders := possible_orders(text) or set()) == 1
    )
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
        shown = shown_order(self.columns)
        return customary_order(self.language) if shown is None else shown


def infer_column(
    table: str, name: str, cells: Cells, conventions: Conventions, given: Mapping[str, Any]
) -> Column:
    """The column's kind, and the fields that say how its cells are read."""
    kind = given.get("kind") or _kind(cells, conventions.language)
    column = Column(name, kind, separator=cells.separator)
    if kind == "number":
        mark = given.get("decimal_mark") or shown_mark([cells]) or conventions.decimal_mark
        return replace(column, decimal_mark=mark, decimals=_decimals(cells, mark))
    if kind == "date" and "day_first" not in given:
        return replace(column, day_first=_day_first(table, name, cells, conventions))
    return replace(column, yes_no=kind == "category" and _holds_answers(cells))


def _kind(cells: Cells, language: str) -> ColumnKind:
    if _holds_answers(cells) and (not _holds_numbers(cells) or _holds_flags(cells)):
        return "category"
    if _holds_numbers(cells):
        return "number"
    dates = (
        i for i in cells.items if read_date(i, True, language) or read_date(i, False, language)
    )
    if cells.share(dates) >= TYPED_SHARE:
        return "date"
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
    units = Counter(numeral.unit.casefold() for numeral in numerals.values())
    usual = {unit for unit, _ in units.most_common(MOST_UNITS)} | {"", "st", "nd", "rd", "th"}
    typed = [text for text, numeral in numerals.items() if numeral.unit.casefold() in usual]
    return cells.share(typed + [i for i in cells.items if isinstance(i, float)]) >= TYPED_SHARE


def _decimals(cells: Cells, mark: str) -> int:
    numbers = {read_number(item, mark) for item in cells.items}
    fractions = (round(n, MOST_DECIMALS) for n in numbers if n is not None and not n.is_integer())
    return max((-int(Decimal(repr(n)).as_tuple().exponent) for n in fractions), default=0)


def _day_first(table: str, name: str, cells: Cells, conventions: Conventions) -> bool:
    shown = shown_order([cells])
    unsure = next((text for text in cells.texts if possible_orders(text)), None)
    if shown is not None or unsure is None:
        return bool(shown)
    if conventions.day_first is None:
        raise GroundingError(
            f"{table}.{name}: {unsure!r} can be read day first or month first.\nWrite dates as "
            f"2024-01-31, or give data.schema a YAML file with {{{table}: {{{name}: "
            "{day_first: true}}} (or false)"
        )
    return conventions.day_first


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
