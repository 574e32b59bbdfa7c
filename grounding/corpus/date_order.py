"""Whether a file's `01/04/2025` is in April or in January, which may differ from training's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from grounding.corpus.document import Document, Row
from grounding.corpus.kinds import ambiguous_date, shown_order
from grounding.corpus.schema import Column, Schema
from grounding.corpus.values import cell_items, cell_reader
from grounding.values.dates import possible_orders
from grounding.values.locales import customary_order


class DateOrders:
    """Settles the dates of one file, a chunk at a time.

    The file's own dates decide, then those of training, then the locale.
    """

    def __init__(self, schema: Schema) -> None:
        self._columns = [(t.name, c) for t in schema.tables for c in t.columns if c.kind == "date"]
        self._shown: dict[tuple[str, str], bool] = {}

    def settled(self, documents: Sequence[Document]) -> list[Document]:
        """The documents, with real dates in `tables` where the run would misread the cells."""
        texts = {(t, c.name): set(_texts(documents, t, c)) for t, c in self._columns}
        for key, own in texts.items():
            if (order := shown_order(own)) is not None:
                self._shown[key] = order
        for table, column in self._columns:
            unsure = [text for text in texts[table, column.name] if len(possible_orders(text)) > 1]
            if not unsure:
                continue
            orders = (
                self._shown.get((table, column.name)),
                column.day_first,
                next(iter(self._shown.values()), None),
                customary_order(documents[0].language or "en"),
            )
            order = next((order for order in orders if order is not None), None)
            if order is None:
                raise ambiguous_date(
                    table, column.name, min(unsure), "data.language=en-GB or en-US"
                )
            if order != column.day_first:
                own_column = replace(column, day_first=order)
                documents = [_with_dates(d, table, own_column) for d in documents]
        return list(documents)


def _texts(documents: Sequence[Document], table: str, column: Column) -> Iterator[str]:
    for row in (row for document in documents for row in document.tables.get(table, ())):
        items = cell_items(row.get(column.name), column.separator)
        yield from (item for item in items if isinstance(item, str))


def _with_dates(document: Document, table: str, column: Column) -> Document:
    if table not in document.tables:
        return document
    read = cell_reader(column, document.language or "en")

    def dated(row: Row) -> dict[str, Any]:
        return {
            name: list(read(cell)) if name == column.name else cell for name, cell in row.items()
        }

    return replace(
        document, tables={**document.tables, table: list(map(dated, document.tables[table]))}
    )
