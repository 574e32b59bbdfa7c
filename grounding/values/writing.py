"""Writing a cell's quantity into a sentence so that it is read back as the same quantity."""

from math import log10

from babel.numbers import format_decimal

from grounding.values.locales import locale_of
from grounding.values.quantity import Quantity
from grounding.values.reading import Reader
from grounding.values.units import Unit, conversion

_ALWAYS_GROUPED = 10_000  # from here on, a cell's digit groups are kept even if the words had none
_CONTEXT = 40  # characters on either side of a figure that may belong to its quantity


def write_figure(quantity: Quantity, locale: str, grouped: bool) -> str:
    """Its number in digits, to the precision with which it was written: `830.50`."""
    decimals = max(0, round(-log10(quantity.step)))
    pattern = ("#,##0" if grouped else "0") + ("." + "0" * decimals) * bool(decimals)
    return format_decimal(quantity.number + 0.0, pattern, locale_of(locale))  # not -0


def write_between(
    before: str,
    cell: str,
    after: str,
    held: Quantity,
    usual_unit: Unit | None,
    usual_scale: float | None,
    values: Reader,
    grouped: bool,
) -> tuple[str, str, str]:
    """A sentence's words before a cell's quantity, the quantity, and the words after it.

    The words may give a currency, a scale or a unit. Where that is not the cell's own, it gives
    way to the `cell` as written. The `usual` unit and scale are those of the cell's column.
    """
    figure = write_figure(held, values.locale, grouped=True)
    if not (grouped or figure in cell and abs(held.number) >= _ALWAYS_GROUPED):
        figure = write_figure(held, values.locale, grouped=False)
    lead = before[-_CONTEXT:]
    text = lead + figure + after[:_CONTEXT]
    found = (part for whole in values.find(text) for part in whole.ends or (whole,))
    said = next((f for f in found if f.core[0] < len(lead + figure) <= f.core[1]), None)
    if said is None or not isinstance(said.value, Quantity):
        return (
            before,
            figure if held.scale == 1 and held.unit in (None, usual_unit) else cell,
            after,
        )
    unit, scale = said.value.unit or usual_unit, said.value.scale
    # A cell without a scale has its column's. If that is unknown, a bare cell may have any.
    implied = held.scale == 1 and (usual_scale or (scale if held.unit is None else 1))
    if conversion(unit, held.unit or usual_unit) != (1, 0):
        start, end = said.unhedged or said[:2]
        if held.unit is None:  # a bare cell is in its column's unit
            cell = f"{cell} {usual_unit}"
    elif scale not in (held.scale, implied) and held.scale < 1:  # `50p` takes no `£`
        start, end = said.unhedged or said[:2]
    elif scale not in (held.scale, implied):
        start, end = said.core
        own = values.find(cell)
        cell = figure if held.scale == 1 else cell[slice(*own[0].core)] if own else cell
    else:
        return before, figure, after
    return before[: len(before) - len(lead) + start], cell, after[end - len(lead + figure) :]
