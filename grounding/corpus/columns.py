"""How the columns of new data meet those that a run knows."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from grounding.corpus.document import Document, Origin
from grounding.corpus.limits import listing
from grounding.corpus.pointers import keys_of, leaves, resolve, step
from grounding.corpus.schema import Schema
from grounding.corpus.tables import DEFAULT_TABLE


def name_key(name: str) -> str:
    """What `Weekly Price`, `weekly_price` and `weeklyPrice` have in common."""
    return re.sub(r"[\s_-]+", "", name).casefold()


class _Names:
    """Some known names, indexed once: a schema may have thousands."""

    def __init__(self, known: Collection[str]) -> None:
        self._known = known
        self._by_key: dict[str, list[str]] = defaultdict(list)
        for name in known:
            self._by_key[name_key(name)].append(name)

    def matched(self, found: Collection[str]) -> dict[str, str]:
        """The known name for each name that differs from just one, only in case or spacing."""
        keys = {name: name_key(name) for name in found if name not in self._known}
        uses, matches = Counter(keys.values()), {}
        for name, key in keys.items():
            free = [known for known in self._by_key.get(key, ()) if known not in found]
            if len(free) == uses[key] == 1:
                matches[name] = free[0]
        return matches


class Columns:
    """Gives documents the names that a schema has, and remembers what was absent or unknown."""

    def __init__(self, schema: Schema) -> None:
        self.known = {t.name: dict.fromkeys(c.name for c in t.columns) for t in schema.tables}
        self._tables = _Names(self.known)
        self._columns = {table: _Names(columns) for table, columns in self.known.items()}
        self.seen: dict[str, set[str]] = defaultdict(set)
        self.unknown: dict[str, None] = {}

    def adapt(self, document: Document) -> Document:
        """The document under the schema's names. Its pointers keep the user's."""
        tables = self._tables.matched(document.tables)
        if len(self.known) == 1 and self.known.keys().isdisjoint(document.tables):
            tables = tables or dict.fromkeys({DEFAULT_TABLE} & document.tables.keys(), *self.known)
        for table, rows in list(document.tables.items()):
            name, found = tables.get(table, table), set[str]().union(*rows)
            columns = self._columns[name].matched(found - {"_id"}) if name in self.known else {}
            self.seen[name] |= found.difference(columns).union(columns.values())
            if columns or name != table:
                document = _renamed(document, table, name, columns)
        return document

    def unknown_cells(self, document: Document) -> dict[str, dict[str, Any]]:
        """The filled cells that the schema has no column for, by column and then by pointer."""
        places = [(".".join(keys_of(p)) or "the whole grid", p) for p in document.outside]
        for table, rows in document.tables.items():
            known = self.known.get(table, {})
            if set[str]().union(*rows) - {"_id"} <= known.keys():
                continue
            places += [
                (f"{table}.{column}", document.pointer(table, position, column))
                for position, row in enumerate(rows)
                for column in row
                if column not in known and column != "_id"
            ]
        cells: dict[str, dict[str, Any]] = defaultdict(dict)
        for column, pointer in places:
            for place, value in leaves(resolve(document.data, pointer), pointer=pointer):
                if value != "":
                    cells[column][place] = value
        self.unknown |= dict.fromkeys(cells)
        return cells

    def absent(self) -> list[str]:
        """The known columns that no document had."""
        return [f"{t}.{c}" for t, own in self.known.items() for c in own if c not in self.seen[t]]

    def misfit(self, share: float) -> str | None:
        """Why the data is not the run's, if no more than that share of columns is in common."""
        known, seen = _tags(self.known.items()), _tags(self.seen.items())
        shared = len(set(known) & set(seen))
        if not seen or shared > share * min(len(known), len(seen)):
            return None
        return (
            f"the run does not fit the data: it knows {listing(known)}\n"
            f"but the data has {listing(sorted(seen))}; rename these, train on them, "
            "or align and check with no run"
        )


def _tags(tables: Iterable[tuple[str, Iterable[str]]]) -> list[str]:
    return [f"{table}.{name}" for table, columns in tables for name in columns if name != "_id"]


def _renamed(document: Document, table: str, name: str, columns: dict[str, str]) -> Document:
    rows = [{columns.get(c, c): cell for c, cell in row.items()} for row in document.tables[table]]
    origins = []
    for position in range(len(rows)):
        before, paths, after = document.origin(table, position)
        moved = {new: paths.get(old) or step(old) for old, new in columns.items()}
        origins.append(Origin(before, {**paths, **moved}, after))
    tables = {name if t == table else t: own for t, own in document.tables.items()} | {name: rows}
    return replace(document, tables=tables, origins={**document.origins, name: origins})
