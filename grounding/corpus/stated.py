"""What the texts show of a column of bare numbers: its unit, its scale, or that it holds dates."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from grounding.corpus.document import Document
from grounding.corpus.schema import Column, Table
from grounding.corpus.text import plain_text
from grounding.corpus.values import cell_reader
from grounding.values import Quantity, Time, Unit, comparable, reader

_SCALES = (0.01, 1, 1e3, 1e6, 1e9)
_ROWS = 30  # of each document
_FEWEST = 3  # statements that show anything, unless there are fewer texts
_UNIT_SHARE = 0.8  # of a column's statements; the rest may equal a cell by chance
_SCALE_SHARE = 0.25  # texts often quote a scaled cell as it stands
_DATE_SHARE = 0.2  # of the texts whose document has the column


class Statements:
    """The quantities and times in some documents' texts, set against those documents' cells."""

    def __init__(self, documents: Sequence[Document], language: str) -> None:
        self._documents, self._language = documents, language
        self._reader = reader(language)
        self._found = [[f.value for f in self._reader.find(plain_text(d))] for d in documents]
        self._fewest = max(1, min(_FEWEST, sum(map(bool, self._found))))

    def with_terms(self, table: Table, fixed: Collection[tuple[str, str]]) -> Table:
        """The table with what the texts show, but for the `fixed` (column, field) pairs."""
        numeric = {c.name: c for c in table.columns if c.kind == "number"}
        read = {name: cell_reader(column, self._language) for name, column in numeric.items()}
        stated: dict[str, list[tuple[Unit | None, float]]] = defaultdict(list)
        dated: dict[str, list[bool]] = defaultdict(list)
        for document, found in zip(self._documents, self._found, strict=True):
            raw = defaultdict(list)
            for row in document.tables.get(table.name, ())[:_ROWS] if found else ():
                for name in numeric.keys() & row.keys():
                    raw[name].append(row[name])
            exact = [v for v in found if isinstance(v, Quantity) and v.relation == "exact"]
            times = [value for value in found if isinstance(value, Time) and value.month]
            for name, cells in raw.items():
                distinct = dict(zip(map(repr, cells), cells, strict=True)).values()
                numbers = {n for cell in distinct for n in read[name](cell) if isinstance(n, float)}
                stated[name] += _statements(exact, numbers)
                moments = filter(None, map(self._reader.as_time, numbers)) if times else ()
                dated[name].append(any(time.meets(m) for m in moments for time in times))
        changed = {
            name: self._changed(numeric[name], stated[name], dated[name], fixed) for name in dated
        }
        return replace(table, columns=tuple(changed.get(c.name, c) for c in table.columns))

    def _changed(
        self,
        column: Column,
        stated: list[tuple[Unit | None, float]],
        dated: list[bool],
        fixed: Collection[tuple[str, str]],
    ) -> Column:
        enough = max(self._fewest, _DATE_SHARE * len(dated), len(stated) + 1)
        if sum(dated) >= enough and (column.name, "kind") not in fixed:
            return Column(column.name, "date", separator=column.separator)
        units = Counter(unit for unit, _ in stated if unit).most_common(1)
        if units and units[0][1] >= max(self._fewest, _UNIT_SHARE * len(stated)):
            known = column.unit is not None and comparable(units[0][0], column.unit)
            if not known and (column.name, "unit") not in fixed:
                column = replace(column, unit=units[0][0])
        scales = Counter(scale for _, scale in stated if scale).most_common(1)
        if scales and scales[0][1] >= max(self._fewest, _SCALE_SHARE * len(stated)):
            return (
                column if (column.name, "scale") in fixed else replace(column, scale=scales[0][0])
            )
        return column


def _statements(said: list[Quantity], cells: set[float]) -> list[tuple[Unit | None, float]]:
    """(unit, scale) for each quantity that gives a cell. The scale is 0 if it does not tell."""
    found: list[tuple[Unit | None, float]] = []
    for quantity in said:
        if quantity.scale == 1:
            found += [(quantity.unit, 0)] * (quantity.number in cells)
        elif interval := quantity.interval():
            low, high = interval
            found += [
                (quantity.unit, s) for s in _SCALES if any(low <= n * s <= high for n in cells)
            ]
    return found
