"""What the page, the terminal and CSV files say alike of a span, an error or a claim."""

from collections.abc import Iterable, Mapping
from typing import Any

from grounding.corpus.document import Document, Row
from grounding.corpus.limits import listing
from grounding.corpus.schema import Schema

Finding = Mapping[str, Any]
Results = Iterable[tuple[Document, Mapping[str, Any]]]
"""Documents, each with its alignment or its verdict."""


def findings(result: Mapping[str, Any], supported: bool = False) -> list[Finding]:
    """A result's spans, or its errors and unsupported claims, in the order of the text.

    The `type` of a claim that is no error is the name of its list.
    """
    if "spans" in result:
        return result["spans"]
    lists = ["unsupported", *["supported"] * supported]
    rest = [{**claim, "type": name} for name in lists for claim in result.get(name, ())]
    return sorted([*result["errors"], *rest], key=lambda f: (f["start"], f.get("char_start", 0)))


def shown(value: Any) -> str:
    """A value of the data as a reader sees it."""
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple):
        return "; ".join(map(shown, value))
    if isinstance(value, float):
        return f"{value:.15g}"  # without the noise of binary arithmetic
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


def remark(result: Mapping[str, Any]) -> str:
    """What a verdict says of its document as a whole."""
    unchecked = result.get("unchecked") and f"not checked: {listing(result['unchecked'])}"
    return "; ".join(filter(None, [result.get("note"), unchecked]))


def split_tag(tag: str, document: Document) -> tuple[str, str]:
    """The table that a tag starts with, if any, and the rest of it."""
    table = next((name for name in document.tables if tag.startswith(f"{name}.")), "")
    return table, tag.removeprefix(f"{table}.")


class RowNames:
    """What to call the rows of a document. Without a run, a finding's `row` is a label already."""

    def __init__(self, document: Document, schema: Schema | None) -> None:
        self.document = document
        self.naming = {
            table.name: [c.name for c in table.columns if c.names_row and not c.part_of]
            for table in (schema.tables if schema else ())
        }
        self.by_table: dict[str, dict[str, Row]] = {}

    def of(self, finding: Finding) -> str:
        """The name of its row; none for a table's only row, or where the name is its value."""
        table, row = split_tag(finding["tag"], self.document)[0], finding["row"]
        name, rows = row, self._rows(table)
        if row in rows and len(rows) > 1:
            names = filter(None, map(rows[row].get, self.naming.get(table, ())))
            name = shown(next(names, f"row {row}"))
        elif row in rows or row == "0":
            name = ""
        return "" if name == finding.get("value", finding.get("expected")) else name

    def _rows(self, table: str) -> dict[str, Row]:
        if table not in self.by_table:
            rows = enumerate(self.document.tables.get(table, ()))
            self.by_table[table] = {self.document.row_id(table, at): row for at, row in rows}
        return self.by_table[table]
