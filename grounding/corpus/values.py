"""From a cell as the user gave it to the values that it holds."""

import math
import re
import unicodedata
from collections.abc import Callable
from datetime import date, datetime, timedelta
from numbers import Number
from typing import Any, NamedTuple

from grounding.corpus.dates import parse_date
from grounding.corpus.schema import Column

Value = float | str | date

MISSING = frozenset(
    ["", "-", "--", "–", "—", "?", "N/A", "n/a", "N/a", "NA", "n.a.", "N.A.", "#N/A", "<NA>"]
    + ["NaN", "nan", "NaT", "null", "NULL", "None", "\\N", "inf", "-inf", "Infinity"]
    + ["#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"]  # formulas that failed
)

_YES = "yes y true t ja wahr oui vrai sí si sì sim verdadero vero tak ano áno da да так kyllä igen"
_NO = "no n false f nein falsch non faux não falso nie ne nee nej nei nu нет не ні ei nem"
_ANSWERS = dict.fromkeys(_YES.split(), "yes") | dict.fromkeys(_NO.split(), "no")

_INVISIBLE = dict.fromkeys(map(ord, "\0\u00ad\u200b\u200e\u200f\u2060\ufeff"))
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_SERIAL_EPOCH, _SERIALS = date(1899, 12, 30), range(10_000, 80_000)  # spreadsheets count days

_LONGEST_NUMBER = 64
_GAPS = " \u00a0\u202f\u2009'’"  # these only ever separate thousands
_MINUS = "[-−–]"
_CURRENCY = r"(?:[A-Z]{0,2}[$£¥€₹₩₽₺₪₫₴฿]\s?|(?:USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|kr\.?)\s?)"
_UNIT_WORD = r"(?:[^\W\d_]|[%‰°$£¥€₹₩₽₺₪₫₴฿/\"′″])+[23]?\.?"
_NUMBER = re.compile(
    rf"(?P<sign>{_MINUS}|\+)?(?P<currency>{_CURRENCY})?(?P<late_sign>{_MINUS})?"
    rf"(?P<digits>\d+(?:[{_GAPS}]\d{{3}})*(?:[.,]\d+)*|[.,]\d+)(?P<exponent>[eE][-+]?\d+)?"
    rf"(?:\s?(?P<unit>{_UNIT_WORD}(?: {_UNIT_WORD})?))?"
)
_WELL_FORMED = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?:[{group}]\d{{2,3}})*[{group}]\d{{3}})(?:[{mark}]\d+)?"
    )
    for mark, group in (".,", ",.")
}
_PRINTED_ITEM = r"""\s*(?:'([^']*)'|"([^"]*)"|(-?\d[\d.]*))\s*"""
_PRINTED_LIST = re.compile(rf"\[(?:{_PRINTED_ITEM}(?:,{_PRINTED_ITEM})*)?\]")


class Numeral(NamedTuple):
    """A typed number, taken apart before its decimal mark is known."""

    negative: bool
    digits: str
    exponent: str
    unit: str

    def marks(self) -> list[str]:
        """The decimal marks under which the digits are well formed."""
        return [mark for mark, form in _WELL_FORMED.items() if form.fullmatch(self.digits)]

    def value(self, mark: str) -> float | None:
        """The number, with `mark` as the decimal mark."""
        if not _WELL_FORMED[mark].fullmatch(self.digits):
            return None
        plain = self.digits.replace("," if mark == "." else ".", "").replace(mark, ".")
        size = float(plain + self.exponent)
        return (-size if self.negative else size) if math.isfinite(size) else None


def split_numeral(text: str) -> Numeral | None:
    """The parts of `-1,234.5`, `45.5%`, `$ 12`, `974 m` or an accountant's `(30)`."""
    text = text if text.isascii() else text.translate(_FULL_WIDTH)
    bracketed = text.startswith("(") and text.endswith(")")
    match = len(text) <= _LONGEST_NUMBER and _NUMBER.fullmatch(text[1:-1] if bracketed else text)
    if not match:
        return None
    return Numeral(
        negative=bracketed or bool(match["late_sign"]) or match["sign"] not in (None, "+"),
        digits=re.sub(f"[{_GAPS}]", "", match["digits"]),
        exponent=match["exponent"] or "",
        unit=match["unit"] or "",
    )


def answer(item: Any) -> str | None:
    """`yes` or `no`, if the item is a way to say one of them."""
    if isinstance(item, str):
        return {"1": "yes", "0": "no"}.get(item) or _ANSWERS.get(item.casefold())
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
        return [cell.date() if isinstance(cell, datetime) else cell]
    return cell_items(cell.tolist() if hasattr(cell, "tolist") else str(cell), separator)


def item_text(item: Any) -> str:
    """An entry of a cell as a text would spell it."""
    if isinstance(item, float) and item.is_integer():
        return str(int(item))
    return str(item)


def cell_reader(column: Column, language: str = "en") -> Callable[[Any], tuple[Value, ...]]:
    """A function from a raw cell to its values: none if it is missing, several for a list.

    An entry that is not of the column's kind comes back as a string. `language` adds its month
    names to the English ones.
    """

    def typed(item: Any) -> Value | None:
        if column.yes_no:
            return answer(item)
        if column.kind == "number":
            return read_number(item, column.decimal_mark)
        if column.kind == "date":
            return read_date(item, column.day_first, language) or _serial_date(item)
        return None

    def read(cell: Any) -> tuple[Value, ...]:
        return tuple(
            item_text(item) if (value := typed(item)) is None else value
            for item in cell_items(cell, column.separator)
        )

    return read


def read_number(item: Any, decimal_mark: str) -> float | None:
    """The number in an entry of a cell, if it is one."""
    if isinstance(item, str):
        numeral = split_numeral(item)
        return None if numeral is None else numeral.value(decimal_mark)
    return item if isinstance(item, float) else None


def read_date(item: Any, day_first: bool, language: str) -> date | None:
    """The date in an entry of a cell, if it is one."""
    if isinstance(item, str):
        return parse_date(item, day_first, language)
    return item if isinstance(item, date) else None


def _serial_date(item: Any) -> date | None:
    days = int(read_number(item, ".") or 0)
    return _SERIAL_EPOCH + timedelta(days) if days in _SERIALS else None


def _number_items(number: Any) -> list[Any]:
    if isinstance(number, int) and abs(number) > 2**53:  # a float would lose its last digits
        return [str(number)]
    return [float(number)] if math.isfinite(number) else []


def _tidy(text: str) -> str:
    """The text without the differences that nobody sees: odd spaces, marks and composed accents."""
    if not text.isprintable() or "  " in text:
        text = " ".join(text.translate(_INVISIBLE).split())
    return unicodedata.normalize("NFC", text).strip()


def _typed_list(text: str, separator: str | None) -> list[str]:
    if text.startswith("[") and _PRINTED_LIST.fullmatch(text):  # a list that pandas saved as CSV
        return ["".join(groups) for groups in re.findall(_PRINTED_ITEM, text)]
    return text.split(separator) if separator and text not in MISSING else [text]
