"""Applies a schema to documents: `ignore` before all else, and corrections where no run does."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from grounding.corpus.columns import name_key
from grounding.corpus.document import Corpus, Document, Ignored
from grounding.corpus.glossary import Correction
from grounding.corpus.limits import listing
from grounding.corpus.overrides import well_formed
from grounding.corpus.pointers import ancestors
from grounding.corpus.schema import Schema
from grounding.corpus.shapes import find_frames
from grounding.corpus.shapes.named import is_called, places_named
from grounding.corpus.tables import DEFAULT_TABLE, without_values
from grounding.errors import GroundingError
from grounding.values import reader


def ignored_in(overrides: Mapping[str, Any]) -> dict[str, list[str]]:
    """The columns that a user's corrections mark, by table. Mistyped corrections are refused."""
    marked = {
        table: [name for name, change in columns.items() if "ignore" in change]
        for table, columns in well_formed(overrides).items()
    }
    return {table: names for table, names in marked.items() if names}


def without_ignored(corpus: Corpus) -> Corpus:
    """The corpus less the columns that its schema marks, whose names move to `ignored`."""
    marked = ignored_in(corpus.schema)
    if not marked:
        return corpus
    documents = list(ignoring(corpus.documents, marked, corpus.ignored))
    schema = {
        table: {c: own for c, own in columns.items() if str(c) not in marked.get(str(table), ())}
        for table, columns in corpus.schema.items()
    }
    schema = {table: columns for table, columns in schema.items() if columns != {}}
    both = {
        t: [*corpus.ignored.get(t, ()), *marked.get(t, ())] for t in {**corpus.ignored, **marked}
    }
    return replace(corpus, documents=documents, schema=schema, ignored=both)


def ignoring(
    documents: Iterable[Document], marked: Ignored, optional: Ignored, known: Schema | None = None
) -> Iterator[Document]:
    """The documents less the `marked` columns, each of which must occur unless it is `optional`.

    A mistyped name would leave its column in the outputs, so it is refused, once all is read.
    The columns that a run has as `known` stay, whatever their names.
    """
    trained = {_tag(t.name, c.name) for t in (known.tables if known else ()) for c in t.columns}
    return _changing(
        documents, marked, optional, trained, "ignore", lambda d, at, *_: without_values(d, at)
    )


def correcting(documents: Iterable[Document], overrides: Mapping[str, Any]) -> Iterator[Document]:
    """The documents with the schema's corrections in their glossaries, for the open model."""
    changes = well_formed(overrides)

    def corrected(document: Document, pointers: set[str], table: str, name: str) -> Document:
        own = Correction(frozenset(pointers), changes[table][name])
        glossary = replace(document.glossary, corrections=(*document.glossary.corrections, own))
        return replace(document, glossary=glossary)

    marked = {t: [c for c in own if "ignore" not in own[c]] for t, own in changes.items()}
    return _changing(documents, marked, {}, set(), "correct", corrected)


def _changing(
    documents: Iterable[Document],
    marked: Ignored,
    optional: Ignored,
    trained: set[tuple[str, str]],
    verb: str,
    change: Callable[[Document, set[str], str, str], Document],
) -> Iterator[Document]:
    wanted = [(table, name) for table, names in marked.items() for name in names]
    missing = {(table, name): None for table, name in wanted if name not in optional.get(table, ())}
    first = None
    for document in documents:
        first = first or document
        for table, name in wanted:
            if pointers := _places(document, table, name, trained):
                missing.pop((table, name), None)
                document = change(document, pointers, table, name)
        yield document
    for table, name in missing:
        raise GroundingError(
            f"schema: {table} has no column {name!r} to {verb}; "
            f"choose from {listing(_choices(first) if first else ())}"
        )


def _is_within(table: str, outer: str) -> bool:
    return name_key(table) == name_key(outer) or table.startswith(f"{outer}_")


def _tag(table: str, column: str) -> tuple[str, str]:
    return name_key(table), name_key(column)


def _places(document: Document, table: str, name: str, trained: set[tuple[str, str]]) -> set[str]:
    """What the name stands for, at any depth. Other tables keep theirs, unless it is `record`'s."""
    found = set(places_named(document.data, name, reader(document.language or "en")))
    spared: set[str] = set()
    # Without `table=`, a spreadsheet's one table is `record`, whatever a run calls it.
    others = [own for own in document.tables if not _is_within(own, table)]
    if table == DEFAULT_TABLE or len(others) == len(document.tables):
        others = [own for own in others if DEFAULT_TABLE not in (table, own)]
    for own, rows in document.tables.items():
        meant = own not in others
        for column in set[str]().union(*rows):
            places = (document.pointer(own, at, column) for at, r in enumerate(rows) if column in r)
            if meant and is_called(column, name) and _tag(own, column) not in trained:
                found.update(places)
            elif found and (not meant or _tag(own, column) in trained):
                spared.update(outer for place in places for outer in (place, *ancestors(place)))
    return found - spared


def _choices(document: Document) -> dict[str, None]:
    """The document's columns: those of its tables, then those of its grids."""
    frames = find_frames(document.data, reader(document.language or "en"))
    headers = (own.headers for f in frames if document.outside for own in f.fields.values())
    columns = (f"{t}.{c}" for t, rows in document.tables.items() for row in rows[:1] for c in row)
    return dict.fromkeys([*columns, *(own[-1] for own in headers if own)])
