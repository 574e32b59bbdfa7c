"""Reading a frame's headers and cells by the user's glossary."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from grounding.corpus.glossary import Glossary, Term
from grounding.corpus.pointers import ancestors
from grounding.corpus.shapes import Field, Frame
from grounding.values import Quantity, Reader, Value, under_header
from grounding.values import reader as values_reader


def glossed(
    frame: Frame, own: Field, values: list[Value | None], glossary: Glossary, reader: Reader
) -> list[Value | None]:
    """A column's values, with codes as their meanings and amounts in their keys' terms."""
    keys = *own.headers[::-1], *frame.path[::-1]
    terms = [term for key in keys if (term := glossary.term(key))]
    labels = frame.labels
    by_row = (
        {} if labels is None or labels is own else dict(zip(labels.rows, labels.cells, strict=True))
    )
    found = []
    for row, pointer, cell, value in zip(own.rows, own.pointers, own.cells, values, strict=True):
        for correction in glossary.corrections if value is not None else ():
            if not correction.pointers.isdisjoint((pointer, *ancestors(pointer))):
                value = _corrected(value, cell, correction.fields, reader)
        label = by_row.get(row)
        of_row = glossary.term(label) if isinstance(label, str) else None
        above = [*terms, of_row] if of_row else terms
        if meaning := glossary.decoded(cell, above):
            value = meaning if (read := reader.cell(meaning)) is None else read
        elif not own.section:
            for term in reversed(above):
                value = _in_terms(value, cell, term, reader)
        found.append(value)
    return found


def has_scale(own: Field, glossary: Glossary) -> bool:
    """Whether the glossary says what a column is counted in."""
    return any(term and term.scale for term in map(glossary.term, own.headers))


def reword(frame: Frame, glossary: Glossary) -> None:
    """Give a frame and its columns the meanings of their keys as their names."""
    frame.path = tuple(map(glossary.words, frame.path))
    for own in frame.fields.values():
        own.headers = tuple(map(glossary.words, own.headers))


def _corrected(value: Any, cell: Any, fields: Mapping[str, Any], usual: Reader) -> Value | None:
    """A cell as the schema says that it is typed, with its kind, unit and scale."""
    mark, order = fields.get("decimal_mark"), fields.get("day_first", usual.day_first)
    own, kind = values_reader(usual.locale, mark or usual.decimal_mark, order), fields.get("kind")
    bare = own.cell(cell)
    if kind in ("string", "category"):
        return value if isinstance(value, bool | str) else str(cell)
    if not isinstance(bare, Quantity):
        return bare if "day_first" in fields or mark else value
    if kind in ("date", "time"):
        return bare.time or own.as_time(bare.number) or value
    if not (isinstance(value, Quantity) or kind):
        return value
    read = value if isinstance(value, Quantity) else bare
    unit, figure = fields.get("unit", read.unit), bare if mark else read
    scale = fields.get("scale", read.scale if read.unit in (unit, None) else 1)
    plain = replace(bare, number=figure.number, step=figure.step, may_be_year=False)
    return under_header(plain, unit, scale or 1)


def _in_terms(value: Value | None, cell: Any, term: Term, reader: Reader) -> Value | None:
    """The glossary prevails over what a header suggests, but not over what the cell says."""
    if isinstance(value, Quantity) and term.meaning:
        value = under_header(value, *reader.header(term.meaning))
    bare = reader.cell(cell) if term.unit or term.scale else None
    if not isinstance(bare, Quantity):
        return value
    read = value if isinstance(value, Quantity) else bare  # it was taken for a year or a timestamp
    unit = term.unit or read.unit
    plain = replace(bare, number=read.number, step=read.step, high=read.high, may_be_year=False)
    return under_header(plain, unit, term.scale or (read.scale if unit == read.unit else 1))
