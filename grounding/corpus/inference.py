"""The schema of a corpus, found from its cells and texts. A column's name gives only a unit."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from grounding.corpus import limits
from grounding.corpus.document import Document
from grounding.corpus.kinds import Cells, Conventions, infer_column
from grounding.corpus.overrides import check_links, checked_overrides, overridden
from grounding.corpus.parts import with_parts
from grounding.corpus.roles import Sample, assign_roles
from grounding.corpus.schema import Column, Schema, Table
from grounding.corpus.stated import Statements
from grounding.corpus.values import cell_reader
from grounding.errors import GroundingError

_FIT_SAMPLE = 50  # documents, and distinct cells of a column, that `check_fits` looks at
_FEW_CELLS = 5  # so few odd cells say nothing of a column


def infer_schema(
    documents: Sequence[Document], language: str = "en", overrides: Mapping[str, Any] | None = None
) -> Schema:
    """Find each column's kind and role, then apply the user's `overrides`."""
    raw = _cells_by_column(documents)
    given = defaultdict(dict, checked_overrides(overrides or {}, raw))
    counted = {
        table: _count(table, columns, given[table], language) for table, columns in raw.items()
    }
    conventions = Conventions(language, [c for table in counted.values() for c in table.values()])
    most_rows: dict[str, int] = defaultdict(int)
    for table, rows in chain.from_iterable(document.tables.items() for document in documents):
        most_rows[table] = max(most_rows[table], len(rows))
    tables = [
        Table(
            table,
            tuple(
                infer_column(table, name, cells, conventions, given[table].get(name, {}))
                for name, cells in columns.items()
            ),
            most_rows[table],
        )
        for table, columns in counted.items()
        if columns
    ]
    sample = Sample.of(documents)
    statements = Statements(sample.documents, language)
    tables = [statements.with_terms(t, _settled(counted[t.name], given[t.name])) for t in tables]
    tables = [with_parts(table, sample.documents) for table in assign_roles(tables, sample)]
    tables = [
        replace(t, columns=tuple(overridden(c, given[t.name].get(c.name, {})) for c in t.columns))
        for t in tables
    ]
    return check_links(Schema(tuple(tables)))


def describe_schema(schema: Schema) -> str:
    """The schema in a few lines of plain text, with like columns side by side."""
    lines = []
    for table in schema.tables:
        rows = "one row" if table.max_rows == 1 else f"up to {table.max_rows:,} rows"
        lines.append(f"{table.name} ({rows})")
        alike = defaultdict(list)
        for column in table.columns:
            alike[_describe_column(column)].append(column.name)
        lines += [f"  {traits}: {', '.join(names)}" for traits, names in alike.items()]
    return "\n".join(lines)


def check_fits(schema: Schema, documents: Sequence[Document]) -> None:
    """Refuse numbers that are written otherwise than the run's were."""
    known = {(t.name, c.name): c for t in schema.tables for c in t.columns}
    raw = _cells_by_column(documents[:_FIT_SAMPLE])
    for table, columns in raw.items():
        for name, cells in columns.items():
            if (column := known.get((table, name))) and column.kind == "number":
                _check_numbers(f"{table}.{name}", column, cells)


def _cells_by_column(documents: Iterable[Document]) -> dict[str, dict[str, list[Any]]]:
    tables: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for document in documents:
        for name, rows in document.tables.items():
            columns = tables[name]
            for row in rows:
                for column, cell in row.items():
                    columns[column].append(cell)
            columns.pop("_id", None)
    return tables


def _count(
    table: str, raw: Mapping[str, list[Any]], given: Mapping[str, Any], language: str
) -> dict[str, Cells]:
    """The columns that are not ignored and hold something."""
    limits.at_most(len(raw), limits.COLUMNS, f"columns in {table}", "leave some out")
    counted = {
        name: Cells.count(cells, given.get(name, {}), language)
        for name, cells in raw.items()
        if "ignore" not in given.get(name, {})
    }
    return {name: cells for name, cells in counted.items() if cells.items}


def _settled(counted: Mapping[str, Cells], given: Mapping[str, Any]) -> set[tuple[str, str]]:
    """The (column, field) pairs that the user or the cells' own writing have settled."""
    settled = {(name, field) for name, fields in given.items() for field in fields}
    for name, cells in counted.items():
        for quantity, _ in cells.numerals.values():
            settled.update([(name, "unit"), (name, "kind")] if quantity.unit else ())
            settled.update([(name, "scale")] if quantity.scale != 1 else ())
    return settled


def _describe_column(column: Column) -> str:
    traits = {
        "yes/no" if column.yes_no else column.kind: True,
        "names its row": column.names_row,
        f"part of {column.part_of}": column.part_of,
        f"refers to {column.refers_to}": column.refers_to,
        "groups the rows": column.groups,
        "with deltas": column.delta,
        f"adding up to {column.adds_to}": column.adds_to,
        "blank is a value": column.blank_is_value,
        f"to {10**-column.decimals:.{column.decimals}f}": column.decimals,
        f"in {column.unit}": column.unit,
        f"times {column.scale or 1:,.12g}": column.scale not in (None, 1),
        "decimal comma": column.decimal_mark == ",",
        "day first": column.day_first,
        f"lists split at '{column.separator}'": column.separator,
    }
    return ", ".join(trait for trait, holds in traits.items() if holds)


def _check_numbers(tag: str, column: Column, cells: list[Any]) -> None:
    values = {value for values in map(cell_reader(column), cells[:_FIT_SAMPLE]) for value in values}
    odd = sorted(value for value in values if isinstance(value, str))
    if len(odd) >= _FEW_CELLS and len(odd) > len(values) / 2:
        raise GroundingError(
            f"the run does not fit the data: it reads {tag} as numbers with "
            f"'{column.decimal_mark}' for the decimal mark, but the data has {odd[0][:40]!r};\n"
            "write the column as it was in training, or train on this data"
        )
