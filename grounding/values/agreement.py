"""The one answer to "do these two values agree?"."""

from dataclasses import replace

from grounding.values.quantity import Quantity
from grounding.values.time import Time
from grounding.values.units import convert, dimension

Value = Quantity | Time | bool | str


def agree(said: Value | None, held: Value | None) -> bool:
    """Whether what the data holds bears out what a text says. A missing value bears out nothing."""
    if isinstance(said, Quantity) and isinstance(held, Quantity):
        if {said.unit, held.unit} == {"%", None} and _as_shares(said, held):
            return True
        as_millions = said.other is not None and dimension(held.unit) in (None, "money")
        return _amounts_agree(said, held) or as_millions and agree(said.other, held)
    said, held = (v.time if isinstance(v, Quantity) else v for v in (said, held))
    if isinstance(said, Time) and isinstance(held, Time):
        return bool(said.meets(held))
    if isinstance(said, str) and isinstance(held, str):
        return said.casefold().split() == held.casefold().split()
    return isinstance(said, bool) and said is held


def _as_shares(said: Quantity, held: Quantity) -> bool:
    """45% is 0.45."""
    said, held = (replace(q, scale=q.scale / 100) if q.unit else q for q in (said, held))
    return abs(held.value) <= 1 and _holds(said, held)


def _amounts_agree(said: Quantity, held: Quantity) -> bool:
    if _holds(said, held):
        return True
    stated = convert(said.value, said.unit, held.unit)
    if stated is None or said.relation not in ("exact", "about"):
        return said.relation == held.relation and (stated, said.high) == (held.value, held.high)
    if held.relation != "exact":  # the cell is itself a range or a bound
        return _holds(held, said)
    # A text may be more precise than its cell: $1,234 for `$1.2k`.
    return abs(stated - held.value) < held.step * held.scale / 2 * (1 - 1e-9)


def _holds(said: Quantity, held: Quantity) -> bool:
    interval = said.interval(held.unit)
    ends = [held.value] if held.high is None else [held.value, held.high * held.scale]
    return interval is not None and all(interval[0] <= end <= interval[1] for end in ends)
