"""The cells of one document's data, read as values and laid out as arrays."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from grounding.corpus.glossary import NO_GLOSSARY, Glossary
from grounding.corpus.shapes import Frame, find_frames
from grounding.corpus.shapes.cells import Cells, as_time
from grounding.corpus.shapes.keys import identifies
from grounding.queries.derived import derived_fields
from grounding.queries.glossed import glossed, has_scale, reword
from grounding.tags.operators import Operator
from grounding.values import Found, Quantity, Reader, Time, Unit, Value
from grounding.values.headers import dated

_PIECES_IN_A_COLUMN = 3  # values inside each string cell of a table
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+$")
_OPAQUE = re.compile(r"^/\S*$|(?<![^\W_])(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{6,}\b")  # a path or a hash
_DIGIT = re.compile(r"\d")
_NUMBERED = re.compile(r"[^\W\d_]+(?: [^\W\d_]+)* \d{1,3}")
_NEXT_WORDS = re.compile(r"(?:[ -]*[^\W\d_]+){0,3}")
_LAST_WORDS = re.compile(r"(?:[^\W\d_]+[ :-]*){0,2}$")


class Terms(NamedTuple):
    """What a cell's number is counted in."""

    unit: Unit | None
    scale: float
    printed: bool  # a printed table may leave its scale and its signs to the reader
    declared: bool = False  # the user has given its scale


class Entry(NamedTuple):
    """One value: a cell, or a part of a string cell."""

    row: int
    pointer: str
    raw: Any
    value: Value


@dataclass
class Column:
    """A column. One with no cells is empty, or has no headers and stands for its whole table."""

    table: int
    headers: tuple[str, ...]
    cells: range = range(0)
    section: bool = False
    borrowed: bool = False  # from the row around this one, or from one that it refers to
    beside: str | None = None  # for values inside string cells: the words next to them
    operands: dict[int, list[str]] = field(default_factory=dict)  # of a user's operator, by row
    time: Time | None = None  # that its headers name
    declared: bool = False  # the glossary gives its scale
    numbering: bool = False  # its values end labels, as the 3 of `Zone 3` does

    @property
    def identifies(self) -> bool:
        """Whether it holds identifiers, which are no amounts."""
        return self.numbering or identifies(self.headers)


@dataclass
class Table:
    """A frame's lines. Columns are numbered first, and then the rows of all tables."""

    frame: Frame
    line: int  # the column that stands for it
    columns: range
    rows: range = range(0)


class FactBase:
    """Cells in order of column, with an array for each thing that queries ask of them."""

    def __init__(
        self,
        data: Any,
        reader: Reader,
        operators: Sequence[Operator] = (),
        glossary: Glossary = NO_GLOSSARY,
    ) -> None:
        self.reader, self.glossary = reader, glossary
        self.tables: list[Table] = []
        self.columns: list[Column] = []
        self.entries: list[Entry] = []
        self._naming: dict[int, list[int]] = {}
        self.blanks: list[tuple[int, int, str]] = []  # each empty cell's column, row and pointer
        frames = find_frames(data, reader)
        cells = Cells(frames, reader)
        for frame in frames:
            self._add_table(frame, cells, operators)
        self.lines = len(self.columns)
        for table in self.tables:
            table.rows = range(self.lines, self.lines + table.frame.rows)
            self.lines = table.rows.stop
        self.blanks = [
            (line, self.tables[self.columns[line].table].rows.start + row, pointer)
            for line, row, pointer in self.blanks
        ]
        sizes = [len(column.cells) for column in self.columns]
        self.column = np.repeat(np.arange(len(sizes)), sizes)
        self.table = np.array([column.table for column in self.columns], int)[self.column]
        first_row = np.array([table.rows.start for table in self.tables], int)[self.table]
        self.row = first_row + np.array([entry.row for entry in self.entries], int)
        self._index_values()

    def _add_table(self, frame: Frame, cells: Cells, operators: Sequence[Operator]) -> None:
        index, line, reader = len(self.tables), len(self.columns), cells.reader
        self.columns.append(Column(index, ()))
        fields = list(frame.fields.values())
        names = None if frame.printed or frame.rows == 1 else frame.names(reader)
        fields.sort(key=lambda own: (not own.section, own is not names))
        read = []
        columns = list(zip(fields, cells.read(frame, fields), strict=True))
        scaled = [own for own in fields if self.glossary and has_scale(own, self.glossary)]
        if self.glossary:
            columns = [(own, glossed(frame, own, v, self.glossary, reader)) for own, v in columns]
            reword(frame, self.glossary)
        for own, values in columns:
            placed = zip(own.rows, own.pointers, own.cells, values, strict=True)
            entries = [Entry._make(one) for one in placed if one[3] is not None]
            if str in map(type, values):
                entries = [entry for entry in entries if not _is_address(entry.value)]
            empty = (at for at, value in enumerate(values) if value is None)
            blanks = [(len(self.columns), own.rows[at], own.pointers[at]) for at in empty]
            if entries or blanks or not values:
                self.blanks += blanks
                column = Column(index, own.headers, section=own.section, borrowed=own.borrowed)
                column.declared = any(own is other for other in scaled)
                self._add_column(column, entries, reader)
            read.append((own, entries))
            worded = entries if str in map(type, own.cells) else []
            for beside, pieces in _pieces(worded, frame.rows == 1, reader):
                column = Column(index, own.headers, beside=beside)
                numbered = (_NUMBERED.fullmatch(str(one.raw)) for one in pieces)
                column.numbering = frame.rows > 1 and all(numbered)
                self._add_column(column, pieces, reader)
        numbers = [(o.headers, list(filter(_is_number, found))) for o, found in read if operators]
        for headers, results in derived_fields(frame, numbers, operators):
            column = Column(index, headers, operands={row: cells for row, _, cells in results})
            entries = [Entry(row, cells[0], x, Quantity(x)) for row, x, cells in results]
            if entries:
                self._add_column(column, entries, reader)
        self.tables.append(Table(frame, line, range(line + 1, len(self.columns))))

    def _add_column(self, column: Column, entries: list[Entry], reader: Reader) -> None:
        column.cells = range(len(self.entries), len(self.entries) + len(entries))
        column.time = next(filter(None, (time_in(h, reader) for h in column.headers[::-1])), None)
        self.columns.append(column)
        self.entries += entries

    def _index_values(self) -> None:
        self.texts: dict[str, list[int]] = defaultdict(list)
        self.times: dict[int, dict[Time, list[int]]] = defaultdict(lambda: defaultdict(list))
        terms: dict[tuple[Unit | None, float, bool, bool], int] = {}
        numeric: list[int] = []
        numbers: list[float] = []
        answers = []
        for line, column in enumerate(self.columns):
            printed = self.tables[column.table].frame.printed
            for cell in column.cells:
                value = self.entries[cell].value
                if isinstance(value, Quantity):
                    key = value.unit, value.scale, printed, column.declared
                    own = terms.setdefault(key, len(terms))
                    low = value.value
                    high = low if value.high is None else value.high * value.scale
                    numeric.append(cell)
                    numbers += low, high, value.step * value.scale, own
                elif isinstance(value, Time):
                    self.times[line][value].append(cell)
                elif isinstance(value, bool):
                    answers.append((cell, 1 if value else -1))
                else:
                    self.texts[value].append(cell)
        found = np.full((len(self.entries), 4), (np.nan, np.nan, 1, 0))
        found[numeric] = np.reshape(numbers, (-1, 4))
        self.number, self.high, self.step = found.T[:3]
        self.terms = [Terms(*own) for own in terms] or [Terms(None, 1, False)]
        self.terms_of = found[:, 3].astype(int)
        self.answer = np.zeros(len(self.entries), int)  # 1 for yes, -1 for no
        self.answer[[cell for cell, _ in answers]] = [answer for _, answer in answers]

    def is_table(self, table: int) -> bool:
        """Whether it has rows to choose between, as the record has not."""
        return len(self.tables[table].rows) > 1

    def clock(self, table: int) -> int | None:
        """The table's column that tells best when each row is."""
        dated = [column for column in self.tables[table].columns if column in self.times]
        return max(dated, key=lambda column: len(self.times[column]), default=None)

    def naming(self, table: int) -> list[int]:
        """The columns that a reader would know a row by: its section, then its name or its time."""
        if table not in self._naming:
            own = [c for c in self.tables[table].columns if self.columns[c].beside is None]
            own = [c for c in own if self.columns[c].cells]
            sections = [c for c in own if self.columns[c].section]
            rest = [c for c in own if c not in sections]
            if self.tables[table].frame.printed:
                names = rest[:1]
            else:
                names = self._best_name(rest) if self.is_table(table) else []
            self._naming[table] = sections + names
        return self._naming[table]

    def _best_name(self, columns: list[int]) -> list[int]:
        """The first column of words, or one of times that tells more rows apart. Codes lose."""
        first = {c: self.entries[self.columns[c].cells.start].value for c in columns}
        distinct = {
            c: len({self.entries[at].value for at in self.columns[c].cells})
            for c in columns
            if isinstance(first[c], str | Time)
        }
        half = max(distinct.values(), default=0) / 2
        legible = [c for c in distinct if distinct[c] > half and not _is_opaque(first[c])]
        among = legible or list(distinct)
        timed = [c for c in among if c in self.times]
        return sorted(among[:1] + timed, key=lambda column: -distinct[column])[:1]

    @cached_property
    def order(self) -> np.ndarray:
        """[line]: its place among its table's rows or columns, in time where they have times."""
        order = np.zeros(self.lines, int)
        for index, table in enumerate(self.tables):
            keys = np.zeros(len(table.rows))
            if (clock := self.clock(index)) is not None:
                for time, cells in self.times[clock].items():
                    keys[self.row[cells] - table.rows.start] = instant(time)
            order[table.rows] = keys.argsort(kind="stable").argsort()
            times = (self.columns[column].time for column in table.columns)
            keys = np.array([instant(time) if time else 0 for time in times])
            order[table.columns] = keys.argsort(kind="stable").argsort()
        return order


def instant(time: Time) -> float:
    """A number that rises with the time's start. Weekdays and hours alone go round, and give 0."""
    if time.year is None and time.month is None:
        return 0
    days = ((time.year or 0) * 13 + (time.month or 0)) * 32 + (time.day or 0)
    return days + ((time.hour or 0) * 60 + (time.minute or 0)) / 1440


@lru_cache(1 << 14)
def _values_in(text: str, reader: Reader) -> list[Found]:
    return reader.find(text)


@lru_cache(1 << 14)
def time_in(header: str, reader: Reader) -> Time | None:
    """The time that a header is, or names among its words."""
    found = (f.value for text in (dated(header), header) for f in _values_in(text, reader))
    return next(filter(None, map(as_time, (reader.cell(header), *found))), None)


def _is_opaque(value: Value) -> bool:
    return type(value) is str and _OPAQUE.search(value) is not None


def _is_address(value: Value) -> bool:
    return type(value) is str and _ADDRESS.match(value) is not None


def _is_number(entry: Entry) -> bool:
    return isinstance(entry.value, Quantity)


@lru_cache(1 << 10)
def _words_beside(before: str, after: str) -> str:
    return " ".join(m[0] for m in (_LAST_WORDS.search(before), _NEXT_WORDS.match(after)) if m)


def _with_ends(values: list[Found]) -> list[tuple[tuple[int, int], Found]]:
    """Each value after its place, and so each end of a range."""
    return [
        ((place, part), one)
        for place, whole in enumerate(values)
        for part, one in enumerate((whole, *(whole.ends if type(whole.value) is Quantity else ())))
    ]


def _pieces(
    entries: list[Entry], record: bool, reader: Reader
) -> Iterator[tuple[str, list[Entry]]]:
    """The values inside string cells, as further columns, with the words usually beside them."""
    columns: dict[object, list[Entry]] = defaultdict(list)
    besides: dict[object, list[str]] = defaultdict(list)
    for index, entry in enumerate(entries):
        ranged = type(entry.value) is Quantity and entry.value.high is not None
        if isinstance(text := entry.raw if ranged else entry.value, str) and _DIGIT.search(text):
            within = _values_in(text, reader)[: None if record else _PIECES_IN_A_COLUMN]
            for place, found in _with_ends(within)[ranged:]:
                key = (index, place) if record else place
                value = found.value
                if isinstance(value, Quantity) and value.relation not in ("between", "exact"):
                    value = replace(value, relation="exact")
                time = as_time(value)
                around = (
                    text[max(found.start - 40, 0) : found.start],
                    text[found.end : found.end + 80],
                )
                for own in (value, time) if time and time is not value else (value,):
                    columns[key, type(own)].append(Entry(entry.row, entry.pointer, entry.raw, own))
                    besides[key, type(own)].append(_words_beside(*around))
    for column, pieces in columns.items():
        [(beside, count)] = Counter(besides[column]).most_common(1)
        yield beside.strip() if 2 * count > len(pieces) else "", pieces
