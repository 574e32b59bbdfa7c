"""What the user says that the keys and codes of the data mean."""

import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from grounding.errors import GroundingError
from grounding.values.units import Unit, unit_named

_FIELDS = ("meaning", "unit", "scale", "codes")


@dataclass(frozen=True)
class Term:
    """One entry. A cell times `scale` is its amount in `unit`."""

    meaning: str | None = None
    unit: Unit | None = None
    scale: float | None = None
    codes: Mapping[str, str] = field(default_factory=dict, hash=False)  # of this key's cells alone


@dataclass(frozen=True)
class Correction:
    """A schema's fields for one column, whose cells lie at or below the `pointers`."""

    pointers: frozenset[str]
    fields: Mapping[str, Any] = field(hash=False)


@dataclass(frozen=True)
class Glossary:
    """Terms by their keys or codes. Case matters only between entries that differ in it alone."""

    terms: tuple[tuple[str, Term], ...] = ()
    corrections: tuple[Correction, ...] = ()  # of one document's cells

    def __bool__(self) -> bool:
        return bool(self.terms or self.corrections)

    def over(self, other: "Glossary") -> "Glossary":
        """These terms with the corrections of another."""
        return Glossary(self.terms, other.corrections) if other.corrections else self

    def term(self, key: str) -> Term | None:
        """The entry for a key or a header."""
        return self._by_key.get(key) or self._by_key.get(key.strip().casefold())

    def words(self, key: str) -> str:
        """What a key or a header means; itself, if the glossary does not say."""
        term = self.term(key)
        return term and term.meaning or key

    def decoded(self, cell: Any, above: Iterable[Term] = ()) -> str | None:
        """What a cell means, if it is a code. A number is one only to the keys `above` it."""
        code = _spelt(cell)
        if own := next((term.codes[code] for term in above if code in term.codes), None):
            return own
        term = self._exact.get(code) if isinstance(cell, str) and not code.isdigit() else None
        return term.meaning if term else None

    @cached_property
    def _exact(self) -> dict[str, Term]:
        return dict(self.terms)

    @cached_property
    def _by_key(self) -> dict[str, Term]:
        return {key.casefold(): term for key, term in self.terms} | self._exact


NO_GLOSSARY = Glossary()


def load_glossary(given: Any, language: str = "en") -> Glossary:
    """A glossary from a dict, or from the path of a YAML or JSON file."""
    if given is None or isinstance(given, Glossary):
        return given or NO_GLOSSARY
    place = "glossary"
    if isinstance(given, str | os.PathLike):
        place = f"glossary={given}"
        try:  # every scalar as a string: to YAML, the code NO is false and 010 is 8
            given = yaml.load(Path(given).expanduser().read_bytes(), yaml.BaseLoader)
        except (OSError, yaml.YAMLError, RecursionError) as error:
            problem = " ".join(str(getattr(error, "strerror", None) or error).split())
            raise GroundingError(f"{place} cannot be read: {problem[:200]}") from None
    if not isinstance(given, Mapping):
        raise GroundingError(f"{place} must map keys and codes to meanings, as in hb: haemoglobin")
    terms = {_spelt(key): _term(own, f"{place}, {key}", language) for key, own in given.items()}
    return Glossary(tuple(sorted(terms.items())))


def _term(entry: Any, place: str, language: str) -> Term:
    if not isinstance(entry, Mapping):
        return Term(_meaning(entry, place))
    if wrong := [name for name in entry if name not in _FIELDS]:
        raise GroundingError(f"{place}: no field {wrong[0]!r}; an entry has {', '.join(_FIELDS)}")
    meaning, unit, scale, codes = map(entry.get, _FIELDS)
    if not isinstance(codes or {}, Mapping):
        raise GroundingError(f"{place}: codes must map cells to meanings, as in 2: shipped")
    coded = ((_spelt(code), _meaning(words, place)) for code, words in (codes or {}).items())
    return Term(
        None if meaning is None else _meaning(meaning, place),
        None if unit is None else _unit(str(unit), place, language),
        None if scale is None else _scale(scale, place),
        dict(coded),
    )


def _meaning(words: Any, place: str) -> str:
    if not isinstance(words, str) or not words.strip():
        raise GroundingError(f"{place}: a meaning must be some words, not {words!r:.40}")
    return words.strip()


def _unit(name: str, place: str, language: str) -> Unit:
    if unit := unit_named(name, language):
        return unit
    raise GroundingError(
        f"{place}: no unit {name!r} is known; write one such as kg, °C or USD, "
        "or say it in the meaning"
    )


def _scale(given: Any, place: str) -> float:
    try:
        scale = float(given)
    except (TypeError, ValueError):
        scale = math.nan
    if not 0 < scale < math.inf:
        raise GroundingError(f"{place}: scale must be a number above 0, such as 0.01 for cents")
    return scale


def _spelt(code: Any) -> str:
    """A code as YAML or a CSV file would have it."""
    if isinstance(code, bool):
        return str(code).lower()
    return str(int(code) if isinstance(code, float) and code.is_integer() else code).strip()
