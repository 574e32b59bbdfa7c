"""What the open model is told of a document's columns and cells, before any claim is read."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import torch

from grounding.claims.axes import total_rows
from grounding.claims.labels import Labels
from grounding.claims.passage import Analyser
from grounding.queries.factbase import FactBase
from grounding.values import Unit, comparable
from grounding.values.units import dimension

_OWN, _BY_UNIT = 17, 6
COLUMN, CELL = _OWN + _BY_UNIT, 7
"""How many features each has."""

_LONGEST_NAME = 6  # words


class Profile:
    """Features of columns and cells, and what else every claim asks of them."""

    def __init__(self, facts: FactBase, labels: Labels, analyser: Analyser) -> None:
        self.facts, self._labels, self._analyser = facts, labels, analyser
        self.scaled = np.array([terms.scale != 1 for terms in facts.terms])[facts.terms_of]
        self.header_stems = {word.stem for words in labels.phrases for word in words}
        self.identifiers = np.array([column.identifies for column in facts.columns], bool)
        self.whole = self._strings()
        self._texts: dict[int, set[str]] = defaultdict(set)
        for text, cells in facts.texts.items():
            for column in set(facts.column[cells].tolist()):
                self._texts[column].add(text)
        self._totals = np.zeros(facts.lines, bool)
        for index, table in enumerate(facts.tables):
            self._totals[table.rows] = total_rows(facts, index)
        self._latest = {
            column.table: column.time
            for column in map(
                facts.columns.__getitem__, facts.order[: len(facts.columns)].argsort()
            )
            if column.time
        }
        self.rank = np.full(len(facts.entries), np.nan)
        self._units: list[Unit | None] = []
        own = np.array(list(map(self._column, range(len(facts.columns)))), np.float32)
        self._own, self._by_unit = own.reshape(-1, _OWN), dict[Unit | None, np.ndarray]()
        lines, line = np.stack([facts.row, facts.column], 1), np.arange(facts.lines)
        arrays = {
            "line_labels": labels.of_line,
            "line_column": (line + 1) * (line < len(facts.columns)),
            "cell_lines": lines,
            "cell_order": facts.order[lines],
            "cell_class": np.stack([facts.terms_of, self._series()[facts.column]], 1),
            "cell_number": facts.number.astype(np.float32),
            "cell": self._cells(),
        }
        self.tensors = {name: torch.from_numpy(array) for name, array in arrays.items()}

    def _strings(self) -> np.ndarray:
        """[cell]: a number that the values inside one of the record's strings share, or -1."""
        facts, strings = self.facts, dict[str, int]()
        whole = np.full(len(facts.entries), -1)
        for column in facts.columns:
            if column.beside is not None and not facts.is_table(column.table):
                for cell in column.cells:
                    whole[cell] = strings.setdefault(facts.entries[cell].pointer, cell)
        return whole

    def _column(self, line: int) -> list[float]:
        """A column's features. Its unit and its cells' ranks are noted on the way."""
        facts, column = self.facts, self.facts.columns[line]
        table, cells = facts.tables[column.table], np.arange(column.cells.start, column.cells.stop)
        cells = cells[~np.isnan(facts.number[cells])]
        self._units.append(
            unit := facts.terms[facts.terms_of[cells[-1]]].unit if len(cells) else None
        )
        if len(ranked := cells[~self._totals[facts.row[cells]]]) > 1:
            lowered = -facts.number[ranked]
            self.rank[ranked] = 1 + np.searchsorted(np.sort(lowered), lowered)
        numbers = np.abs(facts.number[cells]) if len(cells) else np.zeros(1)
        top, size = numbers.max(), max(len(column.cells), 1)
        return [
            *(unit is None, unit == "%", top <= 1, top <= 100, np.log10(top + 1) / 6),
            *((facts.step[cells] < 1).any(), np.log(size) / 3, column.beside is not None),
            *(bool(column.operands), table.frame.printed, facts.is_table(column.table)),
            *(line == table.columns.start, line == table.columns.stop - 1, bool(column.time)),
            bool(column.time) and column.time == self._latest[column.table],
            *(len(self._texts.get(line, ())) / size, numbers.min() == top),
        ]

    def _series(self) -> np.ndarray:
        """[column]: a number that columns share if their headers differ in their figures alone."""
        ids: dict[tuple[str, ...], int] = {}
        phrases = (self._analyser.phrase(" ".join(c.headers), True) for c in self.facts.columns)
        keys = (tuple(word.stem for word in words if word.lower.isalpha()) for words in phrases)
        return np.array([ids.setdefault(key, len(ids)) for key in keys], int)

    def _cells(self) -> np.ndarray:
        facts, number = self.facts, np.nan_to_num(self.facts.number, nan=-np.inf)
        top = np.full(facts.lines, -np.inf)
        np.maximum.at(top, facts.row, number)
        np.maximum.at(top, facts.column, number)
        last = np.array([len(table.rows) - 1 for table in facts.tables], int)[facts.table]
        place, tabled = facts.order[facts.row], (last > 0) & (number > -np.inf)
        parts = [number == top[facts.row], number == top[facts.column], number == 0, number < 0]
        ends = [(place == 0) & (last > 0), (place == last) & (last > 0), self._totals[facts.row]]
        return np.stack([*(part & tabled for part in parts), *ends], 1)

    def rival_columns(self, cells: list[int], named: bool) -> list[int]:
        """The columns that a text may be meant for: its own and their like, or any of names."""
        own = set(self.facts.column[cells].tolist())
        tabled = {c for c in self._texts if self.facts.is_table(self.facts.columns[c].table)}
        if own & tabled:
            texts = set().union(*(self._texts[column] for column in own & tabled))
            return [*own, *(c for c in tabled if not self._texts[c].isdisjoint(texts))]
        printed = {
            c for c in tabled if self.facts.tables[self.facts.columns[c].table].frame.printed
        }
        # Prose about a printed table names much that no row is.
        others = self._texts.keys() - (tabled if own else printed)
        return [*own, *(c for c in others if named and _are_names(self._texts[c]))]

    def of_columns(self, units: Sequence[Unit | None]) -> np.ndarray:
        """[claim, column, feature]: the column, and how its unit suits each claim's."""
        for unit in set(units) - self._by_unit.keys():
            self._by_unit[unit] = np.concatenate([self._own, self._suits(unit)], 1)
        return np.stack([self._by_unit[unit] for unit in units])

    def _suits(self, unit: Unit | None) -> np.ndarray:
        found = np.zeros((len(self._units), _BY_UNIT), np.float32)
        if unit is None:
            return found
        for line, own in enumerate(self._units):
            if own is not None:
                alike = comparable(unit, own)
                found[line, :4] = own == unit, alike, dimension(own) == dimension(unit), not alike
        name = "percent" if unit == "%" else (dimension(unit) or unit).replace("_", " ")
        cosines = self._labels.best(self._labels.vectors @ self._analyser.vectors([name])[0])
        by_label = cosines[self._labels.of_line[: len(self._units)]]
        found[:, 4], found[:, 5] = by_label[:, 0], by_label.max(1)
        return found


def _are_names(texts: set[str]) -> bool:
    names = sum(text[:1].isupper() and text.count(" ") < _LONGEST_NAME for text in texts)
    return 2 * names > len(texts)
