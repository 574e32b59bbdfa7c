"""What the open model is told of claims, columns, cells and selections. No claim's value is in it."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import torch

from grounding.claims import labels
from grounding.claims.conditions import Condition
from grounding.claims.cues import Cue
from grounding.claims.labels import Labels
from grounding.claims.passage import Analyser, Passage
from grounding.claims.proposals import Claim, Kind
from grounding.encoded import Trait
from grounding.tags.factbase import FactBase
from grounding.tags.queries import Selection, total_rows
from grounding.values import Quantity, Time, Unit, comparable
from grounding.values.units import dimension

_RELATIONS = ("about", "over", "at_least", "under", "at_most", "between")
_CUE_WINDOWS = 5

CUES = _CUE_WINDOWS * len(Cue)
CLAIM = len(Kind) + len(_RELATIONS) + 20 + 2 * labels.WINDOWS + 12
COLUMN, CELL, SELECTION = 23, 7, 4


class Profile:
    """What is known of a document's columns and cells before any claim is read."""

    def __init__(self, facts: FactBase, described: Labels, analyser: Analyser) -> None:
        self.facts, self._labels, self._analyser = facts, described, analyser
        self.scaled = np.array([terms.scale != 1 for terms in facts.terms])[facts.terms_of]
        self.header_stems = {word.stem for words in described.phrases for word in words}
        inner = [c.cells for c in facts.columns if c.beside is not None and not facts.is_table(c.table)]
        self.whole, wholes = np.full(len(facts.entries), -1), dict[str, int]()  # the string of each piece
        for cell in (cell for cells in inner for cell in cells):
            self.whole[cell] = wholes.setdefault(facts.entries[cell].pointer, cell)
        self.identifiers = np.array([column.identifies for column in facts.columns], bool)
        self._values: dict[int, set[str]] = defaultdict(set)
        for text, cells in facts.texts.items():
            for column in set(facts.column[cells].tolist()):
                self._values[column].add(text)
        self._names = [
            column
            for column, texts in self._values.items()
            if 2 * sum(text[:1].isupper() and len(text.split()) <= 6 for text in texts) > len(texts)
        ]
        self.rank = np.full(len(facts.entries), np.nan)
        self._units: list[Unit | None] = []
        totals = np.zeros(facts.lines, bool)
        for index, table in enumerate(facts.tables):
            totals[table.rows] = total_rows(facts, index)
        self._static = np.array([self._column(line, totals) for line in range(len(facts.columns))], np.float32)
        self._static = self._static.reshape(len(facts.columns), COLUMN - 6)
        self._by_unit: dict[Unit | None, np.ndarray] = {}
        lines = np.stack([facts.row, facts.column], 1)
        column_of = np.arange(1, facts.lines + 1) * (np.arange(facts.lines) < len(facts.columns))
        self.tensors = {
            "line_labels": torch.from_numpy(described.of_line),
            "line_column": torch.from_numpy(column_of),
            "cell_lines": torch.from_numpy(lines),
            "cell_order": torch.from_numpy(facts.order[lines]),
            "cell_class": torch.from_numpy(np.stack([facts.terms_of, self._series()[facts.column]], 1)),
            "cell_number": torch.from_numpy(facts.number).float(),
            "cell": torch.from_numpy(self._cells(totals)).half(),
        }

    def _column(self, line: int, totals: np.ndarray) -> list[float]:
        facts, column = self.facts, self.facts.columns[line]
        table, cells = facts.tables[column.table], np.arange(column.cells.start, column.cells.stop)
        cells = cells[~np.isnan(facts.number[cells])]
        numbers = np.abs(facts.number[cells]) if len(cells) else np.zeros(1)
        self._units.append(facts.terms[facts.terms_of[cells[-1]]].unit if len(cells) else None)
        ranked = cells[~totals[facts.row[cells]]]
        if len(ranked) > 1:
            falling = np.sort(-facts.number[ranked])
            self.rank[ranked] = 1 + np.searchsorted(falling, -facts.number[ranked])
        top, times = numbers.max(), [c for c in table.columns if facts.columns[c].time] if column.time else []
        return [
            self._units[-1] is None, self._units[-1] == "%", top <= 1, top <= 100, np.log10(top + 1) / 6,
            len(cells) > 0 and facts.step[cells].min() < 1, np.log(max(len(column.cells), 1)) / 3,
            column.beside is not None, bool(column.operands), table.frame.printed, facts.is_table(column.table),
            line == table.columns.start, line == table.columns.stop - 1, bool(column.time),
            bool(times) and facts.columns[max(times, key=facts.order.__getitem__)].time == column.time,
            len(self._values.get(line, ())) / max(len(column.cells), 1), numbers.min() == top,
        ]  # fmt: skip

    def _series(self) -> np.ndarray:
        """[column]: a number that columns share if their headers differ in their figures alone."""
        ids: dict[tuple[str, ...], int] = {}
        keys = (
            tuple(word.stem for header in column.headers for word in self._analyser.phrase(header, True) if word.lower.isalpha())
            for column in self.facts.columns
        )
        return np.array([ids.setdefault(key, len(ids)) for key in keys], int)

    def _cells(self, totals: np.ndarray) -> np.ndarray:
        facts, number = self.facts, np.nan_to_num(self.facts.number, nan=-np.inf)
        top = np.full(facts.lines, -np.inf)
        np.maximum.at(top, facts.row, number)
        np.maximum.at(top, facts.column, number)
        last = np.array([len(table.rows) - 1 for table in facts.tables], int)[facts.table]
        place, tabled = facts.order[facts.row], (last > 0) & (number > -np.inf)
        parts = [number == top[facts.row], number == top[facts.column], number == 0, number < 0]
        ends = [(place == 0) & (last > 0), (place == last) & (last > 0), totals[facts.row]]
        return np.stack([*(part & tabled for part in parts), *ends], 1)

    def rival_columns(self, cells: list[int], named: bool) -> list[int]:
        """The columns that a text may be meant for: its own and their like, or any of names."""
        facts = self.facts
        own = set(facts.column[cells].tolist())
        tabled = [column for column in own if facts.is_table(facts.columns[column].table)]
        if not tabled:
            names = [c for c in self._names if not own or not facts.is_table(facts.columns[c].table)]
            return [*own, *(names if named else ())]
        texts = set().union(*(self._values[column] for column in tabled))
        return [*own, *(c for c, held in self._values.items() if facts.is_table(facts.columns[c].table) and not held.isdisjoint(texts))]

    def of_columns(self, claims: Sequence[Claim]) -> np.ndarray:
        """[claim, column, feature]: the column, and how its unit suits the claim's."""
        units = [claim.value.unit if isinstance(claim.value, Quantity) else None for claim in claims]
        for unit in set(units) - self._by_unit.keys():
            self._by_unit[unit] = np.concatenate([self._static, self._suits(unit)], 1)
        return np.stack([self._by_unit[unit] for unit in units])

    def _suits(self, unit: Unit | None) -> np.ndarray:
        found = np.zeros((len(self._units), 6), np.float32)
        if unit is not None:
            relations = {
                own: (own == unit, comparable(unit, own), dimension(own) == dimension(unit), not comparable(unit, own))
                for own in set(self._units) - {None}
            }
            found[:, :4] = [relations.get(own, (0, 0, 0, 0)) for own in self._units] or 0
            name = "percent" if unit == "%" else (dimension(unit) or unit).replace("_", " ")
            cosines = self._labels.best(self._labels.vectors @ self._analyser.vectors([name])[0])
            by_label = cosines[self._labels.of_line[: len(self._units)]]
            found[:, 4], found[:, 5] = by_label[:, 0], by_label.max(1)
        return found


def of_selections(selections: Sequence[Selection], conditions: Sequence[Condition]) -> np.ndarray:
    """[selection, feature]."""
    rows = []
    for selection in selections:
        families = {conditions[at].family for at in selection.conditions}
        union = len(families) < len(selection.conditions)
        rows.append([not families, len(families), union, len(selection.chosen) == 1])
    return np.array(rows, np.float32).reshape(-1, SELECTION)


def of_claims(
    passage: Passage, claims: Sequence[Claim], words: range, windows: np.ndarray, label: np.ndarray,
    likeness: np.ndarray, facts: FactBase,
) -> tuple[np.ndarray, np.ndarray]:  # fmt: skip
    """[claim, feature]: its form and how well the data explains its context; the cues around it."""
    at = np.arange(words.start, words.stop)
    start, end = np.array([(claim.start, claim.end) for claim in claims]).T[:, :, None]
    away = np.where(at < start, start - at - 1, at - end).clip(0)
    sentence, left, right, back, on = windows[:, :5].transpose(1, 0, 2)
    near = [left * np.exp(-away / 1.5), right * np.exp(-away / 1.5), back * np.exp(-away / 8), on * np.exp(-away / 6), sentence]
    cue = passage.cue[at, None] == np.arange(len(Cue))
    cues = np.minimum(np.stack(near, 1) @ cue.astype(np.float32), 1).reshape(len(claims), -1)

    # Words near the claim that the data knows nothing of may say that it is about something else.
    plain = passage.content[at] & (passage.cue[at] < 0) & ~passage.in_value[at]
    strange = plain * (1 - likeness[1].max(1, initial=0))
    spread = np.stack([*near, windows[:, 8]], 1)
    unexplained = [np.minimum(spread @ strange, 6) / 2, (spread @ strange) / (spread @ plain + 0.5)]
    covered = label[:, :, : 2 * labels.WINDOWS].max(1, initial=0)
    forms = np.array([_form(passage, claims, index, facts) for index in range(len(claims))], np.float32)
    return np.concatenate([forms, covered, *unexplained], 1), cues


def _form(passage: Passage, claims: Sequence[Claim], index: int, facts: FactBase) -> list[float]:
    claim = claims[index]
    said = claim.value if isinstance(claim.value, Quantity) else Quantity(0)
    time = claim.value if isinstance(claim.value, Time) else Time()
    before, after = (_linked(passage, claims, index, step) for step in (-1, 1))
    cue = passage.cue[claim.start] if claim.kind == Kind.SIGN else -1
    return [
        *(claim.kind == kind for kind in Kind), *(said.relation == relation for relation in _RELATIONS),
        said.form == "word", said.form == "ordinal", said.step < 1, said.unit == "%",
        dimension(said.unit) == "money", said.unit is not None, said.scale != 1,
        claim.negated, claim.share, claim.likeness, bool(passage.traits[claim.start] & Trait.NAME),
        claim.period is not None, time.hour is not None, time.day is not None or time.weekday is not None,
        before, after, cue in (Cue.RISE, Cue.FALL), cue in (Cue.BEATS, Cue.LOSES, Cue.EQUAL),
        any(table.frame.printed for table in facts.tables),
        any(facts.is_table(table) for table in facts.table[claim.cells[:50]].tolist()),
    ]  # fmt: skip


def _linked(passage: Passage, claims: Sequence[Claim], index: int, step: int) -> float:
    """Whether `to` or a dash joins a figure to the next on one side: 1 if the second is larger."""
    own = claims[index]
    others = claims[index + 1 : index + 4] if step > 0 else claims[max(index - 3, 0) : index][::-1]
    other = next((claim for claim in others if claim.kind == Kind.QUANTITY), None)
    if other is None or own.kind != Kind.QUANTITY:
        return 0
    first, second = (own, other)[::step]
    between = slice(first.end, second.core[0])
    dashed = [word.lower for word in passage.words[between]] in (["-"], ["–"])
    if not (dashed or Cue.TO in passage.cue[between]) or between.stop - between.start > 10:
        return 0
    assert isinstance(first.value, Quantity) and isinstance(second.value, Quantity)
    return 1 if second.value.value >= first.value.value else -1
