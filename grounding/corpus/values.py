"""From a cell as the user gave it to the values that it holds in its column."""

import math
import re
import unicodedata
from collections.abc import Callable
from datetime import date, datetime, time
from numbers import Number
from typing import Any, NamedTuple

from grounding.corpus.schema import Column
from grounding.values import MISSING, Quantity, Reader, Time, Unit, blank_markup, convert, reader
from grounding.values.cells import ANSWERS, decimal_marks, under_header

Value = float | str | date
"""A number in its column's unit and scale, a text, or a date that may have a time of day."""

_INVISIBLE = dict.fromkeys(map(ord, "\0\u00ad\u200b\u200e\u200f\u2060\ufeff"))
_PRINTED_ITEM = r"""\s*(?:'([^']*)'|"([^"]*)"|(-?\d[\d.]*))\s*"""
_PRINTED_LIST = re.compile(rf"\[(?:{_PRINTED_ITEM}(?:,{_PRINTED_ITEM})*)?\]")


class Terms(NamedTuple):
    """What a cell's number counts in, and how precisely."""

    unit: Unit | None
    scale: float | None  # None where it is unknown, so that 2.5 may be 2.5 million
    step: float

    @classmethod
    def of(cls, column: Column) -> "Terms":
        """The terms of a cell that has none of its own."""
        return cls(column.unit, column.scale, 10.0**-column.decimals)

    def under(self, unit: Unit | None, scale: float) -> "Terms":
        """With a title's unit and scale, where these have none of their own."""
        titled = under_header(Quantity(1, self.scale or 1, unit=self.unit), unit, scale)
        return Terms(titled.unit, self.scale if titled.scale == 1 else titled.scale, self.step)


def column_reader(column: Column, language: str) -> Reader:
    """The locale's reader, with the column's own way to write numbers and dates."""
    if column.kind == "number":
        return reader(language, decimal_mark=column.decimal_mark)
    return reader(language, day_first=column.day_first)


def answer(item: Any) -> str | None:
    """`yes` or `no`, if the item is a way to say one of them."""
    if isinstance(item, str):
        item = {"1": True, "0": False}.get(item, ANSWERS.get(item.casefold()))
    return {1: "yes", 0: "no"}.get(item)


def cell_items(cell: Any, separator: str | None = None) -> list[Any]:
    """The filled entries of a cell: stripped strings, finite floats, booleans and dates."""
    if isinstance(cell, str):
        parts = _typed_list(_tidy(cell), separator)
        return [text for part in parts if (text := part.strip()) not in MISSING]
    if isinstance(cell, list | tuple):
        return [item for part in cell for item in cell_items(part, separator)]
    if cell is None or isinstance(cell, bool):
        return [] if cell is None else [cell]
    if isinstance(cell, Number):
        return _number_items(cell)
    if isinstance(cell, date) and cell == cell:  # pandas' NaT is a datetime unequal to itself
        return [cell]
    return cell_items(cell.tolist() if hasattr(cell, "tolist") else str(cell), separator)


def item_text(item: Any) -> str:
    """An entry of a cell as a text would spell it."""
    if isinstance(item, float) and item.is_integer():
        return str(int(item))
    return str(item)


def cell_reader(column: Column, language: str = "en") -> Callable[[Any], tuple[Value, ...]]:
    """A function from a raw cell to its values: none if it is missing, several for a list.

    An entry that is not of the column's kind comes back as a string, and so does a time that
    has no whole date.
    """

    def typed(item: Any) -> Value | None:
        if column.yes_no:
            return answer(item)
        if column.kind == "number":
            amount = read_amount(item, column, language)
            return amount and amount[0]
        if column.kind in ("date", "time"):
            return _plain_time(read_time(item, column_reader(column, language)))
        return None

    def read(cell: Any) -> tuple[Value, ...]:
        return tuple(
            item_text(item) if (value := typed(item)) is None else value
            for item in cell_items(cell, column.separator)
        )

    return read


def read_quantity(item: Any, values: Reader) -> Quantity | None:
    """An entry's quantity, if it is an exact figure that the reader's decimal mark fits."""
    if isinstance(item, float):
        quantity = values.cell(item)
        return quantity if isinstance(quantity, Quantity) else None
    labelled = values.labelled(item) if isinstance(item, str) else None
    if labelled is None or labelled[0].relation != "exact" or labelled[0].form == "word":
        return None
    return labelled[0] if values.decimal_mark in decimal_marks(item) else None


def read_amount(item: Any, column: Column, language: str) -> tuple[float, Terms] | None:
    """An entry's number in the column's terms, or in its own where those cannot hold it."""
    quantity = read_quantity(item, column_reader(column, language))
    if quantity is None:
        return None
    terms, scaled = Terms.of(column), quantity.scale != 1
    if column.scale is None:
        own_scale = quantity.scale if scaled else None
        return quantity.number, Terms(quantity.unit or column.unit, own_scale, terms.step)
    if quantity.unit in (None, column.unit) and not scaled:
        return quantity.number, terms
    quantity = under_header(quantity, column.unit, column.scale)
    number = convert(quantity.value, quantity.unit, column.unit)
    if number is None or quantity.unit == "%":
        return quantity.value, Terms(quantity.unit, 1, quantity.step * quantity.scale)
    step = quantity.step * quantity.scale / column.scale if scaled else terms.step
    unit = quantity.unit if number == quantity.value else column.unit
    return float(f"{number / column.scale:.12g}"), Terms(unit, column.scale, step)


def read_time(item: Any, values: Reader) -> Time | None:
    """The time in an entry of a date column, where a number is a year or a count of days."""
    return time_of(values.cell(item), values)


def time_of(value: object, values: Reader) -> Time | None:
    """The same for an entry that has been read."""
    if isinstance(value, Quantity):
        return value.time or values.as_time(value.value)
    return value if isinstance(value, Time) else None


def _plain_time(moment: Time | None) -> date | None:
    if moment is None or moment.until or (day := moment.date) is None:
        return None
    if moment.hour or moment.minute:
        return datetime.combine(day, time(moment.hour or 0, moment.minute or 0))
    return day


def _number_items(number: Any) -> list[Any]:
    if isinstance(number, int) and abs(number) > 2**53:  # a float would lose its last digits
        return [str(number)]
    return [float(number)] if math.isfinite(number) else []


def _tidy(text: str) -> str:
    """The text without the differences that nobody sees: odd spaces, marks and composed accents."""
    if text.startswith(("**", "<")):  # a cell pasted from Markdown or HTML
        text = blank_markup(text)
    if not text.isprintable() or "  " in text:
        text = " ".join(text.translate(_INVISIBLE).split())
    return unicodedata.normalize("NFC", text).strip()


def _typed_list(text: str, separator: str | None) -> list[str]:
    if text.startswith("[") and _PRINTED_LIST.fullmatch(text):  # a list that pandas saved as CSV
        return ["".join(groups) for groups in re.findall(_PRINTED_ITEM, text)]
    return text.split(separator) if separator and text not in MISSING else [text]
