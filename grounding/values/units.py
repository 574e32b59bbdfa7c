"""Units and currencies: their spellings, and conversion within a dimension."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, Literal

from babel import Locale
from babel.numbers import get_currency_name
from babel.units import format_unit

from grounding.values.locales import listed, locale_of, table

Unit = str
"""A unit's name in `units.toml`: `km`, `°C`, `%`, `EUR`."""

# A sign or word that leaves open which of these is meant.
_MAY_MEAN = {
    "$": {"USD", "CAD", "AUD", "NZD", "HKD", "SGD", "TWD", "MXN", "BRL"},
    "¥": {"JPY", "CNY"},
    "kr": {"SEK", "NOK", "DKK"},
    "°": {"°C", "°F", "K"},
    "pound": {"GBP", "lb"},
}
RAISED = str.maketrans("-−0123456789", "⁻⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_RATE = re.compile(r"([^/]{1,2})/([a-z]{1,3})([²³]?)")
_PLURAL_COUNTS = (1, 2, 5, 1.5)  # these bring out the plural forms of most languages
_COUNT = re.compile(r"[0-9](?:[.,][0-9])?")
_LENGTHS: tuple[Literal["long", "short"], ...] = ("long", "short")
_SHORTEST_FOREIGN = 2


@cache
def _dimensions() -> dict[Unit, str]:
    return {unit: dimension for dimension, units in table("units").items() for unit in units}


def dimension(unit: Unit | None) -> str | None:
    """What the unit measures: `length`, `duration`, `money`."""
    return _dimensions().get(unit or "")


def unit_named(name: str, code: str) -> Unit | None:
    """The unit that a user means by a name or a spelling."""
    spelt = spellings(code)
    return name if dimension(name) else spelt.get(name) or spelt.get(name.lower())


def comparable(a: Unit | None, b: Unit | None) -> bool:
    """Whether amounts in these units can agree. An unknown unit, None, may be any."""
    return _alike(a, b) or _measured(a, b) is not None


def convert(number: float, from_unit: Unit | None, to_unit: Unit | None) -> float | None:
    """The number in `to_unit`, or None if the units cannot agree. Currencies never convert."""
    if from_unit == to_unit:
        return number
    line = conversion(from_unit, to_unit)
    return None if line is None else number * line[0] + line[1]


@cache
def conversion(from_unit: Unit | None, to_unit: Unit | None) -> tuple[float, float] | None:
    """The factor and the offset that take one unit to the other."""
    if _alike(from_unit, to_unit):
        return 1.0, 0.0
    if (names := _measured(from_unit, to_unit)) is None:
        return None
    if names[0] == names[1]:
        return 1.0, 0.0
    zero, one = (_registry().Quantity(x, names[0]).to(names[1]).magnitude for x in (0.0, 1.0))
    return one - zero, zero


def _alike(a: Unit | None, b: Unit | None) -> bool:
    return a is None or b is None or a == b or _may_mean(a, b) or _may_mean(b, a)


def _may_mean(vague: Unit, unit: Unit) -> bool:
    """A text that has once said `per hectare` goes on in tonnes."""
    rate = unit.startswith(f"{vague}/") and unit not in ("m/s", "km/h")
    return rate or unit in _MAY_MEAN.get(vague, ())


def _measured(a: Unit | None, b: Unit | None) -> tuple[str, str] | None:
    """pint's names for two units of one dimension."""
    a, b = ("lb" if unit == "pound" else unit for unit in (a, b))
    units = table("units").get(dimension(a) or "", {})
    return (units[a][0], units[b][0]) if b in units and units[a][0] else None


@cache
def _registry() -> Any:
    import pint  # it takes most of a second, which only a real conversion should cost

    registry: Any = pint.UnitRegistry()
    registry.define("basis_point = 0.01 * percent")
    return registry


@cache
def spellings(code: str) -> dict[str, Unit]:
    """Units by spelling, in English and in the locale."""
    locale = locale_of(code)
    found: dict[str, Unit] = {}
    for measure, units in table("units").items():
        for unit, (_, _, written) in units.items():
            found |= {form: unit for one in listed(written) for form in _with_exponents(one)}
            if measure == "money" and unit.isupper():
                found[unit] = unit
    if locale.language == "en":
        return found
    names = ((name, unit) for unit in _dimensions() for name in _local_names(unit, locale))
    return dict(reversed(list(names))) | found


def _with_exponents(spelling: str) -> Iterator[str]:
    """The spelling, and how else a scientist writes it. `m<sup>2</sup>` is blanked to `m ²`."""
    yield spelling
    if rate := _RATE.fullmatch(spelling):
        power = rate[3].translate(LOWERED) or "1"
        exponents = [f"-{power}", f"−{power}", f"^-{power}", f"⁻{power.translate(RAISED)}"]
        for exponent in [*exponents, f" {exponents[-1]}"]:
            for top in _with_exponents(rate[1]):
                yield from (f"{top}{dot}{rate[2]}{exponent}" for dot in " ·")
    if "²" in spelling or "³" in spelling:
        yield re.sub("([²³])", r" \1", spelling)
        yield re.sub("([²³])", r"^\1", spelling).translate(LOWERED)


def _local_names(unit: Unit, locale: Locale) -> Iterator[str]:
    measure = _dimensions()[unit]
    cldr = table("units")[measure][unit][1]
    for count in _PLURAL_COUNTS:
        names = [format_unit(count, cldr, n, locale=locale) for n in _LENGTHS if cldr]
        if measure == "money" and unit.isupper():
            names.append(get_currency_name(unit, count, locale))
        for name in names:
            name = " ".join(_COUNT.sub("", name).lower().split()).rstrip(".")
            if len(name) >= _SHORTEST_FOREIGN or not name.isascii():
                yield name
