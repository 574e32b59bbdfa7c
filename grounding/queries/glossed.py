"""Reading a frame's headers and cells by the user's glossary."""

from dataclasses import replace
from typing import Any

from grounding.corpus.glossary import Glossary, Term
from grounding.corpus.shapes import Field, Frame
from grounding.values import Quantity, Reader, Value, under_header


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
    for row, cell, value in zip(own.rows, own.cells, values, strict=True):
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


def reword(frame: Frame, glossary: Glossary) -> None:
    """Give a frame and its columns the meanings of their keys as their names."""
    frame.path = tuple(map(glossary.words, frame.path))
    for own in frame.fields.values():
        own.headers = tuple(map(glossary.words, own.headers))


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
