"""How columns relate to rows, to each other and to the texts: names, references and groups."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice
from statistics import fmean

from grounding.corpus.document import Document
from grounding.corpus.kinds import MOST_CATEGORIES
from grounding.corpus.schema import Column, Table
from grounding.corpus.values import cell_items, item_text

SAMPLE_DOCUMENTS = 300
SAMPLE_ROWS = 4_000  # unless that leaves fewer than a tenth of those documents
SAMPLE_CHARACTERS = 20_000  # of each text
FIRST_LOOK = 16
NEARLY_ALL = 0.9
MOST = 0.8
QUOTED_SHARE = 0.3  # of texts that spell a value of the column, for a column of names

_GAP_IN_UNSPACED_SCRIPT = re.compile(r"(?<=[\u3040-\u9fff]) (?=[\u3040-\u9fff])")


def _mean(numbers: Iterable[float]) -> float:
    return fmean(list(numbers) or [0])


def _mostly(facts: Iterator[bool], share: float) -> bool:
    """Whether that share is true. Most pairs of columns are told apart by their first rows."""
    first = list(islice(facts, FIRST_LOOK))
    return any(first) and _mean(chain(first, facts)) >= share


@dataclass(frozen=True)
class Sample:
    """Evenly spaced documents, which are enough to tell what a column is for."""

    documents: Sequence[Document]
    texts: Sequence[str]

    @classmethod
    def of(cls, documents: Sequence[Document]) -> "Sample":
        """Sample a corpus."""
        rows = sum(len(rows) for document in documents for rows in document.tables.values())
        step = len(documents) / SAMPLE_DOCUMENTS
        chosen = documents[:: max(1, int(step), min(int(10 * step), rows // SAMPLE_ROWS))]
        texts = (" ".join(document.tokens)[:SAMPLE_CHARACTERS] for document in chosen)
        return cls(chosen, [_GAP_IN_UNSPACED_SCRIPT.sub("", f" {t} ".casefold()) for t in texts])

    @cached_property
    def holders(self) -> dict[tuple[str, str], list[int]]:
        """By table and column: the documents that have it. Of many columns, each has few."""
        holders = defaultdict(list)
        for at, document in enumerate(self.documents):
            for table, rows in document.tables.items():
                for column in set().union(*rows):
                    holders[table, column].append(at)
        return holders

    def blanks(self, table: str) -> list[list[str]]:
        """Each document's cells, for a column that none has."""
        return [[""] * len(document.tables.get(table, ())) for document in self.documents]


@dataclass(frozen=True)
class Profile:
    """One column of words, as the sample shows it."""

    table: str
    column: Column
    sample: Sample
    blanks: Sequence[list[str]] = field(compare=False)  # see `Sample.blanks`

    @cached_property
    def cells(self) -> list[list[str]]:
        """Each document's cells as text, with "" for a missing one."""
        name, found = self.column.name, list(self.blanks)
        for at in self.sample.holders[self.table, name]:
            rows = self.sample.documents[at].tables[self.table]
            found[at] = [" ".join(map(item_text, cell_items(row.get(name)))) for row in rows]
        return found

    @cached_property
    def flat(self) -> list[str]:
        """All cells, in the order of the rows."""
        return list(chain.from_iterable(self.cells))

    @cached_property
    def distinct(self) -> set[str]:
        """The values that occur."""
        return set(self.flat) - {""}

    @cached_property
    def filled(self) -> float:
        """The share of rows with a value."""
        return 1 - self.flat.count("") / len(self.flat) if self.flat else 0

    @cached_property
    def length(self) -> float:
        """The words in a value, on average."""
        return _mean(len(cell.split()) for cell in self.flat if cell)

    @cached_property
    def uniqueness(self) -> float:
        """Distinct values a row, in documents with several rows."""
        return _mean(len(set(cells) - {""}) / len(cells) for cells in self.cells if len(cells) > 1)

    @cached_property
    def places(self) -> list[float]:
        """How far into each text the column is first spelt, from 0 to 1; 1 if it never is."""
        return [
            min(_place(cell, text) for cell in set(cells))
            for cells, text in zip(self.cells, self.sample.texts, strict=True)
            if any(cells) and text.strip()
        ]

    @property
    def quoted(self) -> bool:
        """Whether texts spell these values. Without any text, they may."""
        return not self.places or _mean(place < 1 for place in self.places) >= QUOTED_SHARE

    @property
    def capitalised(self) -> bool:
        """Whether the values are written as names. Scripts without capitals pass."""
        return _mean(not value[0].islower() for value in self.distinct) >= MOST

    @property
    def proper_names(self) -> bool:
        """Whether values such as "Burger King" make this a column of names, however few."""
        long = (" " in v and v[0].isupper() and v.split()[-1][0].isupper() for v in self.distinct)
        return _mean(long) >= 0.5 and self.quoted

    def within(self, other: "Profile") -> bool:
        """Whether each value is some of the words of the other's, as a surname of a name."""
        pairs = ((a, b) for a, b in zip(self.flat, other.flat, strict=True) if a and b)
        inside = (f" {a} " in f" {b.replace(',', '')} " for a, b in pairs)
        return self.length < other.length and _mostly(inside, NEARLY_ALL)

    def among(self, other: "Profile") -> bool:
        """Whether the values recur in the other column, in the same document."""
        pairs = zip(self.cells, map(set, other.cells), strict=True)
        return _mostly((cell in known for cells, known in pairs for cell in cells if cell), MOST)


def _place(value: str, text: str) -> float:
    """Where `text` first has the value's longest word, allowing for another ending."""
    word = max(value.casefold().replace("-", " ").split(), key=len, default="")
    if not word:
        return 1
    whole = len(word) < 4 and word.isascii()
    found = text.find(f" {word} " if whole else word[: max(4, len(word) - 2)])
    return found / len(text) if found >= 0 else 1


def assign_roles(tables: Sequence[Table], sample: Sample) -> list[Table]:
    """Fill in `names_row`, `part_of`, `refers_to`, `groups`, `delta` and `blank_is_value`."""
    blanks = {table.name: sample.blanks(table.name) for table in tables}
    profiles = {
        table.name: [
            Profile(table.name, column, sample, blanks[table.name])
            for column in table.columns
            if column.kind in ("string", "category") and not column.yes_no
        ]
        for table in tables
    }
    names = {table.name: _naming(profiles[table.name], table, sample) for table in tables}
    return [_with_roles(table, profiles[table.name], names, sample) for table in tables]


def _sizes(table: Table, sample: Sample) -> list[int]:
    return [len(rows) for d in sample.documents if (rows := d.tables.get(table.name))]


def _naming(profiles: list[Profile], table: Table, sample: Sample) -> list[Profile]:
    """The columns by which a text says which row it means."""
    filled = [p for p in profiles if p.filled >= NEARLY_ALL and not p.column.separator]
    if _mean(size > 1 for size in _sizes(table, sample)) > 1 - NEARLY_ALL:
        unique = [p for p in filled if p.uniqueness >= MOST and p.quoted]
        names = [p for p in unique if p.capitalised] or _subject(unique)
    else:
        open_ended = (p for p in filled if p.column.kind == "string" or p.proper_names)
        names = _subject([p for p in open_ended if p.quoted and not _few_words(p)])
    return [p for p in profiles if any(p is name or p.within(name) for name in names)]


def _few_words(profile: Profile) -> bool:
    """A category in all but the number of its uses: a weekday in a corpus of ten texts."""
    few = len(profile.distinct) <= min(MOST_CATEGORIES, MOST * len(profile.flat))
    return few and all(" " not in value for value in profile.distinct)


def _subject(profiles: list[Profile]) -> list[Profile]:
    """Of the columns with many values, the one that texts come to first."""
    wholes = [p for p in profiles if not any(p.within(other) for other in profiles)]
    most = max((len(p.distinct) for p in wholes), default=0)
    varied = [p for p in wholes if len(p.distinct) >= most / 2]
    return sorted(varied, key=lambda p: _mean(p.places))[:1]


def _with_roles(
    table: Table, profiles: list[Profile], names: dict[str, list[Profile]], sample: Sample
) -> Table:
    own = names[table.name]
    others = [name for key, found in names.items() if key != table.name for name in found]
    sizes = _sizes(table, sample)
    paired = _mean(size == 2 for size in sizes) >= NEARLY_ALL
    many = _mean(size > 2 for size in sizes) >= 0.5
    columns = {c.name: replace(c, delta=paired and c.kind == "number") for c in table.columns}
    for profile in profiles:
        columns[profile.column.name] = _role(profile, own, others, many)
    if many:
        for name in _grouping(profiles, columns)[:1]:
            columns[name] = replace(columns[name], groups=True)
    return replace(table, columns=tuple(columns.values()))


def _role(profile: Profile, own: list[Profile], others: list[Profile], many: bool) -> Column:
    column = profile.column
    names_row = any(profile is name for name in own)
    # Two columns that list the same names are equals: neither points to the other.
    targets = (o for o in others if profile.among(o) and not (names_row and o.among(profile)))
    if target := next(targets, None):
        refers_to = f"{target.table}.{target.column.name}"
        only_name = names_row and len(own) == 1
        return replace(column, kind="string", refers_to=refers_to, names_row=only_name)
    if names_row:
        whole = next((name.column.name for name in own if profile.within(name)), None)
        return replace(column, kind="string", names_row=True, part_of=whole)
    if column.kind == "string" or profile.proper_names:
        return replace(column, kind="string")
    return replace(column, blank_is_value=many and _blanks_beside_values(profile))


def _blanks_beside_values(profile: Profile) -> bool:
    """Whether most documents fill the cell in some rows and leave it empty in others."""
    name = profile.column.name
    mixed = (
        any(cells) and any(name in row and not c for row, c in zip(rows, cells, strict=True))
        for document, cells in zip(profile.sample.documents, profile.cells, strict=True)
        if (rows := document.tables.get(profile.table))
    )
    return _mean(mixed) >= MOST


def _grouping(profiles: list[Profile], columns: dict[str, Column]) -> list[str]:
    """The string columns that cut a document's rows into a few groups, references first."""
    names = [
        p.column.name
        for p in profiles
        if columns[p.column.name].kind == "string"
        and p.filled >= NEARLY_ALL
        and p.uniqueness <= 0.5
        and _mean(len(set(cells)) > 1 for cells in p.cells if cells) >= MOST
    ]
    return sorted(names, key=lambda name: columns[name].refers_to is None)
