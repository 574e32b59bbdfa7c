"""Finds the units that data states apart from its amounts: `"currency": "EUR"`, `"units": {}`."""

from collections.abc import Iterator, Sequence
from os.path import commonprefix
from typing import Any, NamedTuple

from grounding.corpus.pointers import keys_of
from grounding.corpus.shapes.frame import Field, Frame
from grounding.corpus.shapes.keys import (
    CURRENCY_KEYS,
    UNIT_KEYS,
    VALUE_KEYS,
    identifies,
    is_time,
    words,
)
from grounding.values import Quantity, Reader, Unit, comparable
from grounding.values.units import dimension

_STATING = UNIT_KEYS | CURRENCY_KEYS
_QUANTITIES = frozenset({"qty", "quantity"})
_AMOUNTS = VALUE_KEYS | _QUANTITIES | {"amount", "amt", "v"}
_PRICES = frozenset({"price", "prices", "cost", "costs", "fee", "fees"})
# Counts, places, ratios and parts of dates are in no unit.
_BARE = frozenset(
    {"count", "n", "num", "number", "no", "nr", "units", "rank", "pos", "position", "index", "page"}
    | {"pct", "percent", "percentage", "ratio", "rate", "share", "margin", "growth", "score"}
    | {
        "headcount",
        "rating",
        "version",
        "age",
        "days",
        "lat",
        "lon",
        "lng",
        "latitude",
        "longitude",
    }
)
_DATES = frozenset({"year", "fy", "quarter", "month", "week", "wk", "day", "hour", "time", "date"})
_DATES |= {"h", "hr", "t", "ts", "timestamp"}
_YEARS = range(1900, 2101)
_SPAN = 1000  # a column so much smaller than another is not in its unit and scale
_SAMPLE = 50


class _Stated(NamedTuple):
    """A unit for each row, or under None for all of them."""

    texts: dict[int | None, str]
    surely: bool  # it names this column, and so needs no judgement


def stated_terms(text: str, reader: Reader) -> tuple[Unit | None, float]:
    """The unit and the scale of a text that is known to give them: `t`, `USD thousands`."""
    return reader.header(f"({text})")


def add_units(frames: Sequence[Frame], data: Any, reader: Reader) -> None:
    """Give each column of amounts the nearest stated unit that can be its own."""
    statements: dict[int, list[tuple[str, Any]]] = {}
    for frame in frames:
        stating = [
            own for own in frame.fields.values() if frame.rows > 1 and _subject(own) is not None
        ]
        found = []
        for own in frame.fields.values():
            if own.units or own.section or not own.cells:
                continue
            near = [*_in_row(own, stating), *_above(own, data, statements, reader)]
            if near and (numbers := _numbers(own, reader)):
                near.sort(key=lambda one: not one.surely)
                fit = (s for s in near if s.surely or _takes(frame, own, numbers, s, reader))
                if stated := next(fit, None):
                    found.append((own, numbers, stated))
        for own, stated in _likeliest(found, reader):
            texts = stated.texts
            own.units = {r: text for r in own.rows if (text := texts.get(r) or texts.get(None))}


def _named(key: str) -> tuple[str, ...] | None:
    """What a key gives the unit of: `price` for `price_currency`, nothing for `currency`."""
    own = words(key)
    own = own[:-1] if own[-1:] in (("code",), ("symbol",)) else own
    own = own[:1] if own[1:] == ("of", "measure") else own
    return own[:-1] if own and own[-1] in _STATING else None


def _subject(own: Field) -> tuple[str, ...] | None:
    worded = own.headers and any(type(cell) is str for cell in own.cells[:_SAMPLE])
    return _named(own.headers[-1]) if worded else None


def _is_about(subject: tuple[str, ...], own: Field) -> bool:
    return any(set(subject) <= set(words(header)) for header in own.headers)


def _in_row(own: Field, stating: list[Field]) -> Iterator[_Stated]:
    for other in sorted(stating, key=lambda other: (other.borrowed, -len(other.headers))):
        subject, above = _subject(other) or (), other.headers[:-1]
        beside = other.borrowed or own.headers[: len(above)] == above
        if other is not own and beside and (not subject or _is_about(subject, own)):
            cells = zip(other.rows, other.cells, strict=True)
            yield _Stated({row: cell for row, cell in cells if type(cell) is str}, bool(subject))


def _above(
    own: Field, data: Any, known: dict[int, list[tuple[str, Any]]], reader: Reader
) -> list[_Stated]:
    """What the objects around the whole column state, innermost first."""
    ends = [keys_of(own.pointers[0]), keys_of(own.pointers[-1])]
    found, path = [], commonprefix([keys[:-1] for keys in ends])
    for depth in range(len(path) + 1):
        if type(data) is dict:
            if id(data) not in known:
                known[id(data)] = _statements(data, reader)
            for key, value in known[id(data)]:
                subject = _named(key) or ()
                if type(value) is dict and (not subject or words(ends[0][depth]) == subject):
                    found += _by_name(own, value)
                elif type(value) is str and (not subject or _is_about(subject, own)):
                    found.append(_Stated({None: value}, bool(subject)))
        if depth < len(path):
            data = data[int(path[depth]) if type(data) is list else path[depth]]
    return found[::-1]


def _statements(node: dict[str, Any], reader: Reader) -> list[tuple[str, Any]]:
    """The object's keys that give units. Beside a currency, a unit may be its scale: `m`."""
    found = [(key, value) for key, value in node.items() if _named(key) is not None]
    both = " ".join(value for key, value in found if not _named(key) and type(value) is str)
    if len(found) > 1 and stated_terms(both, reader)[1] != 1:
        return [(k, both if not _named(k) and type(v) is str else v) for k, v in found]
    return found


def _by_name(own: Field, units: dict[str, Any]) -> list[_Stated]:
    """The entry of a units object that has the column's name, or a word of it."""
    keys = [*own.headers[::-1], *(word for header in own.headers[-1:] for word in words(header))]
    return [_Stated({None: units[key]}, True) for key in keys if type(units.get(key)) is str][:1]


def _numbers(own: Field, reader: Reader) -> list[float]:
    values = map(reader.cell, own.cells[:_SAMPLE])
    return [abs(value.number) for value in values if isinstance(value, Quantity)]


def _terms(stated: _Stated, reader: Reader) -> tuple[Unit | None, float]:
    terms = (stated_terms(text, reader) for text in dict.fromkeys(stated.texts.values()))
    return next((one for one in terms if one != (None, 1)), (None, 1))


def _takes(frame: Frame, own: Field, numbers: list[float], stated: _Stated, reader: Reader) -> bool:
    """Whether a unit that names no column can be this one's."""
    unit, scale = _terms(stated, reader)
    named = words("".join(own.headers[-1:]))
    if (unit, scale) == (None, 1) or identifies(own.headers) or named and {*named} <= _DATES:
        return False
    suffix = stated_terms(named[-1], reader)[0] if len(named) > 1 else None
    if not comparable(suffix, unit) or len(named) > 1 and len(named[-1]) == 1 and scale == 1:
        return False  # `duration_min` is too unsure to be given minutes, but is no money
    if not _is_plain(own, reader) and all(number in _YEARS for number in numbers):
        return False
    if unit == "%":
        return max(numbers) <= _SPAN and {"count", "n"}.isdisjoint(named)
    if not _BARE.isdisjoint(named):
        return False
    if dimension(unit) == "money":
        return _QUANTITIES.isdisjoint(named)
    # In a table of prices, `t` is what each is the price of.
    listed = () if unit is None or _QUANTITIES & {*named} else words("".join(frame.path[-1:]))
    return _PRICES.isdisjoint((*named, *listed))


def _likeliest(
    found: list[tuple[Field, list[float], _Stated]], reader: Reader
) -> Iterator[tuple[Field, _Stated]]:
    """Leaves out the columns that look like counts or ratios beside the others."""
    largest = max((max(numbers) for _, numbers, one in found if not one.surely), default=0)
    plain = {id(own) for own, _, one in found if not one.surely and _is_plain(own, reader)}
    for own, numbers, stated in found:
        unit, scale = _terms(stated, reader)
        priced = not _PRICES.isdisjoint(words("".join(own.headers[-1:])))
        if not stated.surely and id(own) not in plain and not (priced and scale == 1):
            whole = all(number % 1 == 0 for number in numbers)
            counted = whole and "".join(own.headers[-1:]).endswith("s")
            if max(numbers) * (10 if counted else _SPAN) < largest:
                continue
            if (
                set(numbers) == {0, 1}
                or max(numbers) < 1
                and dimension(unit) != "share"
                and largest > 50
            ):
                continue  # answers or shares
            if plain and None in stated.texts and dimension(unit) != "money":
                continue
        yield own, stated


def _is_plain(own: Field, reader: Reader) -> bool:
    """Whether the header leaves it to the unit to say what is measured: `value`, `2024`."""
    header = "".join(own.headers[-1:])
    return not header or not _AMOUNTS.isdisjoint(words(header)) or is_time(header, reader)
