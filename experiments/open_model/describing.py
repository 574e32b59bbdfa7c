"""Simulated reports: plain sentences about any table, each with its query, in written's format.

They teach what the written reports have few examples of, such as medians and large tables. They
take their every noun from the table, and so belong to no domain.
"""

import random
import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from phrasing import CARDINALS, MONTHS, ORDINALS, SENTENCES, TOPS, UNITS, chosen, mark
from written import Report, parsed

from grounding.errors import GroundingError
from grounding.open.passage import Source
from grounding.queries import naming
from grounding.queries.aggregation import comparable
from grounding.queries.execution import execute
from grounding.queries.lines import Line, Role
from grounding.queries.printing import path, paths
from grounding.queries.wording import period
from grounding.values import WEEKDAYS, Time

_MARKS = set('{}@~[]"')
_SUBJECT = re.compile(r"[a-z]+(?: [a-z]+){0,3}?(?= by | in | for |[,(:]| \(|$)")


class Describer:
    """Writes about one table, if the data has one with named rows and a column of amounts."""

    def __init__(self, data: Any, source: Source, rng: random.Random) -> None:
        self.data, self.facts, self.lines, self.rng = data, source.facts, source.lines, rng
        tables = [at for at in range(len(self.facts.tables)) if len(self.facts.tables[at].rows) > 2]
        self.table = max(tables, key=lambda at: len(self.facts.tables[at].rows), default=0)
        self.down, across = source.data.axis(self.table, True), source.data.axis(self.table, False)
        whole = [c for c in across.members.tolist() if self.facts.columns[c].beside is None]
        self.columns = [c for c in whole if len(self.facts.columns[c].cells) > 2] if tables else []
        named = [self.facts.clock(self.table), *self.facts.naming(self.table)[::-1]]
        self.names = [
            column for column in named if column is not None and self._tells_apart(column)
        ][:1]

    def _tells_apart(self, column: int) -> bool:
        own = self.facts.columns[column]
        values = {self.facts.entries[cell].value for cell in own.cells}
        return len(values) > 0.8 * len(self.down.members) and not own.identifies

    def report(self, sentences: int) -> Report | None:
        if not self.columns or not self.names:
            return None
        kinds = [*SENTENCES, "range", "portion", "crossed", "crossed", *["both"] * 4]
        kinds += ["season", "seasons", "among", "trend", "span"] * 2
        kinds += ["period", "titled"] * 8 * any(self.facts.columns[c].time for c in self.columns)
        written = (self.sentence(self.rng.choice(kinds)) for _ in range(3 * sentences))
        text = " ".join([own for own in written if own][:sentences])
        return parsed("simulated", self.data, text) if text else None

    def sentence(self, kind: str) -> str | None:
        pattern = chosen(SENTENCES[kind], self.rng)
        if kind in ("change", "trend") and not self.lines.dates[self.names[0]]:
            return None
        try:
            slots = dict(self._slots(pattern))
            text = re.sub(r"\[([\w ]+)\]", lambda slot: _filled(slots, slot[1]), pattern)
        except (
            KeyError,
            GroundingError,
            ZeroDivisionError,
            TypeError,
        ):  # the table has no such fact
            return None
        text = re.sub(" +", " ", text).rstrip()
        return re.sub(r"^\{?\w", lambda first: first[0].upper(), text) + "."

    def _slots(self, pattern: str) -> Iterator[tuple[str, Any]]:
        facts, rng, column = self.facts, self.rng, self.rng.choice(self.columns)
        groups = [
            g
            for g in self.down.groups
            if 2 < len(g.members) < len(self.down.members) and g.labels[0].role != Role.ANSWER
        ]
        group = rng.choice(groups) if "[in]" in pattern and groups and rng.random() < 0.45 else None
        cells = self.down.cells([column])[
            (group.members if group else self.down.members) - self.down.span.start, 0
        ]
        cells = cells[cells >= 0]
        if len(cells) < 3:
            raise KeyError(column)
        numbers, every = (
            facts.number[cells],
            paths([facts.entries[c].pointer for c in cells], self.data),
        )
        label = group.labels[0] if group else None
        yield (
            "in",
            ""
            if not label
            else f" {self._when(label.time)}"
            if label.time
            else f" for {label.text}",
        )
        yield "measure", naming.column_name(facts, column).replace("(", "").replace(")", "").lower()
        yield "things", rng.choice([naming.rows_name(facts, self.table), "entries", "records"])
        low = rng.random() < 0.4
        earlier, later = sorted(rng.sample(range(len(cells)), 2))
        end, stranger = (numbers.argmin() if low else numbers.argmax()), rng.randrange(len(cells))
        one, other, own, first, last = (
            path(facts.entries[cells[at]].pointer, self.data) for at in (later, earlier, end, 0, -1)
        )
        extreme, unique = (
            f"{'lowest' if low else 'highest'}({own}, {every})",
            (numbers == numbers[end]).sum() == 1,
        )
        ends = ("least", numbers.argmin()), ("most", numbers.argmax())
        for slot, at in ("row", later), ("other", earlier), ("own", end), *ends:
            lead, name = self._row(cells[at])
            yield from ((slot, name), ("at" if slot == "row" else f"at {slot}", f"{lead} {name}"))
        if unique:
            lead, name = self._row(cells[end])
            holder = mark(name, extreme, self._row(cells[stranger])[1] if stranger != end else None)
            yield from (("holder", holder), ("at holder", f"{lead} {holder}"))
            for slot, pair in ("superlative", "highest"), ("topped", "peaked"), ("summit", "peak"):
                true, false = rng.choice(TOPS[pair])[:: -1 if low else 1]
                yield slot, mark(true, extreme, false)
        for slot in ("highest", "peaked", "peak"):
            yield slot, rng.choice(TOPS[slot])[low]
        for slot, a, b, pair in (
            *((slot, later, earlier, slot) for slot in ("higher", "rose", "rise")),
            ("trend", -1, 0, "rose"),
            ("trend noun", -1, 0, "rise"),
        ):
            if numbers[a] != numbers[b]:
                true, false = rng.choice(TOPS[pair])[:: 1 if numbers[a] > numbers[b] else -1]
                sides = (one, other) if a == later else (last, first)
                yield (
                    slot,
                    mark(true, f" {'>' if numbers[a] > numbers[b] else '<'} ".join(sides), false),
                )
        bound = (
            float(f"{np.median(numbers):.2g}")
            / self.lines.terms[self.lines.terms_of[cells[0]]].scale
        )
        yield "bound", mark(f"{bound:,g}", "ref", None)
        yield from self._quantifiers(column, cells, group, bound)
        queries = {
            name: f"{name}({every})" for name in ("min", "max", "sum", "mean", "median", "count")
        }
        queries |= {
            "cell": one,
            "before": other,
            "own cell": own,
            "first": first,
            "last": last,
            "top": queries["min" if low else "max"],
        }
        queries |= {"gap": f"abs({one} - {other})", "above": f"count({every} > {bound})"}
        queries |= {
            "growth": f"growth({one}, {other})",
            "share": f"{one} / sum({every})",
            "rank": f"rank({one}, {every})",
        }
        yield from (
            (slot, lambda slot=slot, query=query: self._figure(slot, query))
            for slot, query in queries.items()
        )
        yield from self._wide(cells[later], one)
        yield from self._second(cells[later])
        yield from self._crossed() if "[crossed]" in pattern else self._among(cells[later])
        yield "span", self._span
        yield from self._seasons(column, cells[end], extreme if unique else None)
        for slot, at in ("start", 0), ("end", -1):
            named = self._name_cell(cells[at])
            yield (
                slot,
                mark(
                    self._row(cells[at])[1],
                    path(facts.entries[named].pointer, self.data),
                    self._row(cells[len(cells) // 2])[1],
                ),
            )

    def _second(self, cell: int) -> Iterator[tuple[str, Any]]:
        """Another amount of a cell's row."""
        facts = self.facts
        row = self.lines.cells_of(facts.row[cell]).tolist()
        if others := [own for own in row if own != cell and facts.column[own] in self.columns]:
            other = self.rng.choice(others)
            query = path(facts.entries[other].pointer, self.data)
            yield "second", naming.column_name(facts, facts.column[other]).lower()
            yield "second cell", partial(self._figure, "cell", query)

    def _crossed(self) -> Iterator[tuple[str, Any]]:
        """How many rows have two labels at once."""
        facts, row = self.facts, self.rng.choice(self.down.members)
        labels = [g.labels[0] for g in self.down.groups if row in g.members and g.members[1:].size]
        labels = [own for own in labels if own.text in facts.texts and not _MARKS & set(own.text)]
        if len(labels) < 2:
            return
        two = self.rng.sample(labels, 2)
        columns = [facts.columns[own.family].cells for own in two]
        if two[0].family != two[1].family and len(columns[0]) == len(columns[1]):
            every = (paths([facts.entries[c].pointer for c in own], self.data) for own in columns)
            tests = (f'({cells} == "{own.text}")' for cells, own in zip(every, two, strict=True))
            yield from (("whose", two[0].text), ("which", two[1].text.lower()))
            yield "crossed", partial(self._figure, "crossed", f"count({' & '.join(tests)})")

    def _span(self) -> str:
        """How long the rows go on, in a unit that has several of them."""
        if (clock := self.facts.clock(self.table)) is None:
            raise KeyError(self.table)
        cells = self.facts.columns[clock].cells
        every = paths([self.facts.entries[cell].pointer for cell in cells], self.data)
        query = f"days(max({every}), min({every}))"
        days = execute(query, self.data).value
        sizes = {unit: round(days / size) for unit, size in UNITS.items()}
        if not (units := [unit for unit, size in sizes.items() if 1 < size <= len(cells) / 2]):
            raise KeyError(clock)
        size = sizes[unit := self.rng.choice(units)]
        return mark(f"{self.rng.choice((size, CARDINALS.get(size, size)))} {unit}", query, None)

    def _among(self, cell: int) -> Iterator[tuple[str, Any]]:
        """A label of a cell's row; and those that the rows of one of its groups have."""
        facts, rng, row = self.facts, self.rng, self.facts.row[cell]
        groups = [g for g in self.down.groups if not _MARKS & set(g.labels[0].text)]
        worded = [g for g in groups if g.labels[0].text in facts.texts]
        if not (own := [g for g in worded if row in g.members and g.family != self.names[0]]):
            return
        family = rng.choice(own).family
        kin = [g for g in worded if g.family == family]

        def labels(rows: np.ndarray) -> list[str]:
            absent = [g.labels[0].text for g in kin if not np.isin(g.members, rows).any()]
            cells = self.lines.cells_at(rows, np.array([family])).tolist()
            entries = {facts.entries[cell].value: facts.entries[cell] for cell in cells}.values()
            return [
                mark(one.value, path(one.pointer, self.data), rng.choice(absent or [None]))
                for one in rng.sample(list(entries), len(entries))
                if isinstance(one.value, str) and not _MARKS & set(one.value)
            ]

        yield from zip(["its label"], labels(np.array([row])), strict=False)
        others = [g for g in groups if row in g.members and g.family != family]
        others = [g for g in others if 1 < len(g.members) < len(self.down.members)]
        if others := [g for g in others if g.labels[0].role != Role.ANSWER]:
            group = rng.choice(others)
            label = group.labels[0]
            words = self._when(label.time) if label.time else f"for {label.text}"
            yield from (("for whose", words), ("whose", words.split(" ", 1)[1]))
            yield from zip(["present", "also present"], labels(group.members), strict=False)

    def _seasons(self, column: int, end: int, extreme: str | None) -> Iterator[tuple[str, Any]]:
        """The period that holds a column's extreme, and how two periods compare."""
        facts, rng = self.facts, self.rng
        periods = [g for g in self.down.groups if g.labels[0].role == Role.PERIOD]
        if not (own := [g for g in periods if facts.row[end] in g.members and g.members[1:].size]):
            return
        held = rng.choice(own)
        if len(kin := [g for g in periods if g.family == held.family]) < 2:
            return
        lead, name = self._when(held.labels[0].time).split(" ", 1)
        if extreme:
            other = self._when(rng.choice(kin).labels[0].time).split(" ", 1)[1]
            yield "in season", f"{lead} {mark(name, extreme, other)}"
            yield "in own season", f"{lead} {name}"
        two = sorted(rng.sample(kin, 2), key=lambda group: facts.order[group.members[0]])
        sides = [self.lines.cells_at(g.members, np.array([column])).tolist() for g in two]
        before, after = (facts.number[cells].mean() if cells else np.nan for cells in sides)
        if abs(after - before) > 0.05 * abs(before):
            for slot, group in zip(("one season", "next season"), two, strict=True):
                yield slot, self._when(group.labels[0].time).split(" ", 1)[1]
            pointers = ([facts.entries[cell].pointer for cell in cells] for cells in sides[::-1])
            means = (f"mean({paths(own, self.data)})" for own in pointers)
            query = (" > " if after > before else " < ").join(means)
            for slot, pair in ("moved", "rose"), ("move", "rise"):
                true, false = rng.choice(TOPS[pair])[:: 1 if after > before else -1]
                yield slot, mark(true, query, false)

    def _wide(self, cell: int, query: str) -> Iterator[tuple[str, Any]]:
        """Where columns are periods, the rows or the title say what is measured, and its scale."""
        facts, terms = self.facts, self.lines.terms[self.lines.terms_of[cell]]
        if time := facts.columns[facts.column[cell]].time:
            yield "period", self._when(time)
        for title in facts.tables[self.table].frame.titles[:1]:
            if subject := _SUBJECT.match(title.lower()):
                yield "subject", subject[0]
        whole = mark(f"{'$' * (terms.unit == '$')}{facts.number[cell]:,.0f}", query, None)
        yield "amount", whole if terms.scale > 1 else partial(self._figure, "cell", query)

    def _quantifiers(
        self, column: int, cells: np.ndarray, group: Line | None, bound: float
    ) -> Iterator[tuple[str, Any]]:
        """Of how many rows something holds: a bound, a label, a rise from the column before."""
        facts, rng = self.facts, self.rng

        def of(members: Sequence[int]) -> str:
            return paths([facts.entries[cell].pointer for cell in members], self.data)

        yield "every", partial(self._quantifier, of(cells), f"> {bound}")
        before = facts.columns[column - 1]
        paired = not group and column - 1 in self.columns and len(before.cells) == len(cells)
        if paired and comparable(facts.number[before.cells], facts.number[cells]):
            yield "grew", partial(self._quantifier, of(cells), f"> {of(before.cells)}")
            yield "shrank", partial(self._quantifier, of(cells), f"< {of(before.cells)}")
            yield "earlier", naming.column_name(facts, column - 1).lower()
        labels = [own.labels[0].text for own in self.down.groups for _ in own.members]
        if (label := rng.choice(labels or [""])) in facts.texts and label.isalpha():
            own = facts.columns[facts.column[facts.texts[label][0]]]
            yield "portion", partial(self._quantifier, of(own.cells), f'== "{label}"')
            yield "label", label.lower()

    def _quantifier(self, cells: str, test: str) -> str:
        count, rng = f"count({cells} {test})", self.rng
        held, of = (execute(own, self.data).value for own in (count, f"count({cells})"))
        size = CARDINALS.get(of, of)
        every, no = rng.choice(("all", "all the", f"all {size}")), rng.choice(("no", "none of the"))
        if held == of:
            return mark(every, f"all({cells} {test})", no)
        if held <= 1:
            return mark("only one of the" if held else no, f"{count} == {held}", every)
        if 2 * held <= of:
            raise KeyError(test)
        return mark("most", f"{count} > {of / 2}", rng.choice((every, every, no)))

    def _name_cell(self, cell: int) -> int:
        own = [
            c
            for c in self.lines.cells_of(self.facts.row[cell]).tolist()
            if self.facts.column[c] == self.names[0]
        ]
        if not own:
            raise KeyError(cell)
        return own[0]

    def _row(self, cell: int) -> tuple[str, str]:
        """The preposition for a cell's row, and its name."""
        entry = self.facts.entries[self._name_cell(cell)]
        words = self._when(entry.value) if isinstance(entry.value, Time) else f"for {entry.raw}"
        if _MARKS & set(words):
            raise KeyError(cell)
        return tuple(words.split(" ", 1))

    def _when(self, time: Time) -> str:
        clock = f" at {time.hour:02}:{time.minute or 0:02}" if time.hour is not None else ""
        if time.until or not (time.month or time.year):
            return f"{'at' if clock else 'in'} {period(time)}"
        month, year = (
            MONTHS[time.month - 1] if time.month else "",
            f" {time.year}" if time.year else "",
        )
        if not time.day:
            return f"in {(month + year).strip()}"
        week = len(self.down.members) < 40 and clock and time.weekday is not None
        days = [
            f"{time.day} {month}{year}",
            f"{month} {time.day}",
            f"{month} {time.day},{year}".rstrip(","),
        ]
        day = WEEKDAYS[time.weekday] if week and self.rng.random() < 0.5 else self.rng.choice(days)
        return f"on {day}{clock}"

    def _figure(self, slot: str, query: str) -> str:
        value = execute(query, self.data).value
        if isinstance(value, str):
            return mark(value, query, None)
        if slot == "rank":
            return mark(dict(enumerate(ORDINALS, 1))[value], query, None)
        if slot in ("crossed", "count", "above") and 0 < value < 11:
            return mark(CARDINALS[value], query, None)
        if slot in ("growth", "share"):
            return mark(f"{abs(100 * value):.{self.rng.choice((0, 1))}f}%", query, None)
        places = 0 if value % 1 == 0 else self.rng.choice((1, 2)) + 2 * (abs(value) < 0.1)
        return mark(f"{value:,.{places}f}", query, None)


def _filled(slots: dict[str, Any], name: str) -> str:
    words = slots[name.lower()]
    return words() if callable(words) else words
