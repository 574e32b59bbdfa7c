"""What is particular to cells: missing ones, answers, floats, and a header's unit and scale."""

import math
import re
import struct
from dataclasses import replace

from grounding.values.figures import possible_marks
from grounding.values.quantity import YEARS, Quantity
from grounding.values.units import Unit, comparable, dimension

MISSING = frozenset(
    ["", "-", "--", "–", "—", "?", "N/A", "n/a", "N/a", "NA", "n.a.", "N.A.", "#N/A", "<NA>"]
    + ["NaN", "nan", "NaT", "null", "NULL", "None", "\\N", "inf", "-inf", "Infinity"]
    + ["#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"]  # formulas that failed
    + [zero for sign in "$£€" for zero in (f"{sign} -", f"{sign}-")]  # an accounting format's nil
)
_YES = "yes y true t ja wahr oui vrai sí si sì sim verdadero vero tak ano áno da да так kyllä igen"
_NO = "no n false f nein falsch non faux não falso nie ne nee nej nei nu нет не ні ei nem"
ANSWERS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)

FLOAT32_DIGITS, _FLOAT64_DIGITS = 7, 15
_FIGURE = re.compile(r"[.,]?\d+(?:(?:[.,]|[ '’\u00a0\u202f\u2009](?=\d{3}))\d+)*")


def decimal_marks(cell: str) -> list[str]:
    """The decimal marks under which a cell's figure is well formed: both for `1,234`."""
    figure = _FIGURE.search(cell)
    return possible_marks(figure[0] if figure else "")


def under_header(value: Quantity, unit: Unit | None, scale: float) -> Quantity:
    """The cell's quantity with its header's unit and scale, where it has none of its own."""
    if unit is None and scale == 1 or value.form == "ordinal":
        return value
    same = (
        value.unit in (None, unit)
        or dimension(value.unit) == "money"
        and comparable(value.unit, unit)
    )
    takes_scale = value.scale == 1 and value.unit != "%" and (same or unit is None)
    vague = value.unit in (None, "$", "°") and comparable(value.unit, unit)
    return replace(
        value,
        unit=unit or value.unit if vague else value.unit,
        scale=scale if takes_scale else value.scale,
    )


def float_quantity(number: float) -> Quantity | None:
    """A float without the noise of its arithmetic, or of having been a float32."""
    if not math.isfinite(number):
        return None
    if number.is_integer():
        return Quantity(number, may_be_year=int(number) in YEARS)
    digits = repr(number)
    if len(digits) > _FLOAT64_DIGITS - 3:
        digits = f"{number:.{FLOAT32_DIGITS}g}"
        if abs(number) > 1e7 or struct.unpack("f", struct.pack("f", float(digits)))[0] != number:
            digits = f"{number:.{_FLOAT64_DIGITS}g}"
    mantissa, _, exponent = digits.partition("e")
    return Quantity(
        float(digits), 1, 10.0 ** (int(exponent or 0) - len(mantissa.partition(".")[2]))
    )
