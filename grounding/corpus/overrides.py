"""The user's corrections to an inferred schema: `{table: {column: {field: value}}}`."""

import math
from collections.abc import Collection, Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, get_args

import yaml

from grounding.corpus.limits import listing
from grounding.corpus.schema import Column, ColumnKind, Schema
from grounding.errors import GroundingError
from grounding.values import reader

Overrides = dict[str, dict[str, dict[str, Any]]]

_TYPES: dict[str, Any] = {f.name: f.type for f in fields(Column) if f.name != "name"}
_CHOICES = {"kind": get_args(ColumnKind), "decimal_mark": (".", ",")}
_WANTED = {bool: "true or false", bool | None: "true or false", int: "0 to 12"}
_KIND_FOR = {
    "names_row": "string",
    "part_of": "string",
    "refers_to": "string",
    "yes_no": "category",
    "blank_is_value": "category",
    "delta": "number",
    "adds_to": "number",
    "unit": "number",
    "scale": "number",
}


def load_overrides(source: str | Path | Mapping[str, Any] | None) -> Mapping[str, Any]:
    """Overrides from a YAML file, or as given."""
    if not isinstance(source, str | Path):
        return source or {}
    try:
        overrides = yaml.safe_load(Path(source).read_bytes()) or {}
    except OSError as error:
        raise GroundingError(f"cannot read the schema {source}: {error.strerror}") from error
    except yaml.YAMLError as error:
        raise GroundingError(f"{source} is not YAML: {' '.join(str(error).split())}") from error
    return _mapping(overrides, str(source))


def well_formed(given: Mapping[str, Any]) -> Overrides:
    """Overrides in full form. What is mistyped is refused: it may have been meant as `ignore`."""
    overrides: Overrides = {}
    for table, columns in _mapping(given, "the schema").items():
        if isinstance(columns, str):
            raise GroundingError(
                f"schema: `{table}: {columns}` names no table; "
                f"write `record: {{{table}: {columns}}}`, or your table's name for `record`"
            )
        overrides[table] = {
            column: _checked_fields(change, f"{table}.{column}")
            for column, change in _mapping(columns, f"the schema of {table}").items()
        }
    return overrides


def checked_overrides(given: Mapping[str, Any], known: Mapping[str, Collection[str]]) -> Overrides:
    """Overrides in full form, once they are seen to name the `known` tables and columns."""
    overrides = well_formed(given)
    for table, columns in overrides.items():
        _require(table, known, "no table")
        for column in columns:
            _require(column, known[table], f"{table} has no column")
    return overrides


def overridden(column: Column, change: Mapping[str, Any]) -> Column:
    """The column with the user's fields, less the inferred ones that no longer fit."""
    kind = change.get("kind", column.kind)
    plain = Column(column.name, kind)
    unfit = {f: getattr(plain, f) for f, needed in _KIND_FOR.items() if needed != kind}
    return replace(column, **{**unfit, **change})


def check_links(schema: Schema) -> Schema:
    """The schema, once every `part_of`, `adds_to` and `refers_to` is seen to name a column."""
    tags = [f"{table.name}.{column.name}" for table in schema.tables for column in table.columns]
    for table in schema.tables:
        for column in table.columns:
            place = f"{table.name}.{column.name}"
            for field, target in (("is part_of", column.part_of), ("adds_to", column.adds_to)):
                if target is not None:
                    _require(target, [c.name for c in table.columns], f"{place} {field} no")
            if column.refers_to is not None:
                _require(column.refers_to, tags, f"{place} refers_to no")
    return schema


def _checked_fields(change: Any, place: str) -> dict[str, Any]:
    if isinstance(change, str):  # the short forms `column: ignore` and `column: KIND`
        _require(change, ("ignore", *_CHOICES["kind"]), f"{place} has no kind")
        change = {"ignore": True} if change == "ignore" else {"kind": change}
    change = _mapping(change, f"the schema of {place}")
    types = _TYPES | {"ignore": bool}
    for field, value in change.items():
        _require(field, types, f"{place} has no field")
        if field in _CHOICES:
            _require(value, _CHOICES[field], f"{place} has no {field}")
        elif field in ("unit", "scale") and value is not None:
            change[field] = _checked_term(field, value, place)
        elif not isinstance(value, types[field]) or field == "decimals" and not 0 <= value <= 12:
            wanted = _WANTED.get(types[field], "text or null")
            raise GroundingError(f"schema: {field} of {place} must be {wanted}, not {value!r}")
    for field, kind in _KIND_FOR.items():
        if change.get(field) and change.setdefault("kind", kind) != kind:
            raise GroundingError(f"schema: {field} of {place} needs kind {kind}; drop one of them")
    if not change.get("ignore"):
        change.pop("ignore", None)
    return change


def _checked_term(field: str, value: Any, place: str) -> str | float:
    """A unit by any of its spellings, or a scale as a number or a word."""
    if field == "scale" and type(value) in (int, float) and 0 < value < math.inf:
        return value
    unit, scale = reader().header(f"({value})")
    if field == "unit" and unit is not None:
        return unit
    if field == "scale" and scale != 1:
        return scale
    example = "km, kg, %, °C or EUR" if field == "unit" else "1000 or million"
    raise GroundingError(f"schema: {place} has no {field} {value!r}; give one such as {example}")


def _mapping(value: Any, place: str) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise GroundingError(f"{place} must have the form {{table: {{column: {{field: value}}}}}}")
    return {str(key): entry for key, entry in value.items()}


def _require(name: Any, known: Collection[str], problem: str) -> None:
    if not isinstance(name, str) or name not in known:
        raise GroundingError(f"schema: {problem} {name!r}; choose from {listing(known)}")
