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

# `(a|b)` is a choice. `[NAME]` is filled in; a figure's mark is in `Describer.sentence`.
SENTENCES = {
    "cell": "[At] (the |)[measure] (was|is|stood at|came to|reached) [cell]|(The |)[measure] [at] (was|is) [cell]|[Row] (had|has|recorded|shows) [cell] [measure]|[Row] (had|has) a [measure] of [cell]",
    "top": "(The|Its) [highest] [measure][in] (was|is) [top]|[Measure][in] [peaked] at [top]|[Measure][in] (reached|hit|saw) a [peak] of [top]",
    "top at": "(The|Its) [highest] [measure][in] (was|is) [top](,|) [at holder]|[Measure][in] [peaked] at [top] [at holder]|[Measure][in] (reached|hit|saw) a [peak] of [top] [at holder]|[Measure][in] [peaked] [at holder], at [top]",
    "holder": "[Holder] (had|has|recorded) the [highest] [measure][in](|, at [top]|, with [top])|[Measure][in] (was|is) [highest] [at holder]|[Measure][in] [peaked] [at holder]",
    "extreme": "[Own] (had|has|recorded) the [superlative] [measure][in](|, at [top])|[Measure][in] (was|is) [superlative] [at own]",
    "range": "[Measure][in] (ranged|ranges|varied|went) from [min] to [max]|[Measure][in] (varied|fluctuated|ranged|stayed) between [min] and [max]|[Measure][in] had a (high|maximum) of [max] and a (low|minimum) of [min]",
    "sum": "(The total|Total|Combined|Overall) [measure][in] (was|is|came to) [sum]|[Measure][in] (totalled|added up to|sums to) [sum]|There (were|are) [sum] [measure][in] (in total|in all|altogether)",
    "mean": "The (average|mean) [measure][in] (was|is) [mean]|[Measure][in] (averaged|averages|hovered around) [mean]|On average, [measure][in] (was|is) [mean]",
    "median": "The median [measure][in] (was|is) [median]|[Measure][in] had a median of [median]",
    "count": "There (are|were) [count] [things][in](| in total)|The (data|table|list|result) (has|shows|lists|contains) [count] [things][in]|[count] [things] (are listed|were found|were returned)[in]",
    "above": "[above] [things][in] (had|have) [measure] (above|over|of more than) [bound]|[Measure][in] (was|is) (above|over) [bound] [above] times",
    "compare": "[Row] (had|has) (a |)[higher] [measure] than [other]|[Measure] (was|is) [higher] [at] than [at other]|[Measure] [at] (was|is) [gap] [higher] than [at other]",
    "change": "[Measure] [rose] from [before] [at other] to [cell] [at]|[Measure] [rose] (by |)[growth] (from|between) [other] (to|and) [row]|[At] [measure] [rose] to [cell](|, from [before] [at other])|There was a [rise] in [measure] from [other] to [row]",
    "trend": "[Measure] [trend] (over the period|overall|over time)|(Overall, t|T)here (is|was) a [trend noun] in [measure]|[Measure] (started|began) at [first] and (ended|finished) at [last]|The (data|series|record) (runs|covers the time) from [start] to [end]",
    "again": "[Row] (is listed|comes next|stands out). (It|They) (had|has|recorded) [cell] [measure]|[Row] (is listed|comes next|stands out). (Its|Their) [measure] (was|is) [cell]|\n\n## [Row]\n\n[Measure] (was|is) [cell]",
    "every": "[Every] [things][in] (had|have) [measure] (above|over) [bound]",
    "portion": "[Portion] [things] (are|were|have|had|) [label]",
    "both": "[Grew] [things] (grew|rose|increased|went up|improved)(| from [earlier] to [measure])",
    "share": "[Row] (made up|accounts for|had) [share] of (the total |all |)[measure]",
    "rank": "[Row] (ranks|came|is) [rank] (in|by|for) [measure]|[Row] (had|has) the [rank] (highest|largest) [measure]",
    "period": "[Period], [row] (was|came to|stood at|had) [amount]|[Row] (was|came to|totalled|recorded) [amount] [period]",
    "titled": "[Period], [row] (had|recorded|reported) [subject] of [amount]|[Subject] [at] (was|were|came to) [amount] [period]",
}
TOPS = {
    "highest": [
        ("highest", "lowest"),
        ("largest", "smallest"),
        ("greatest", "least"),
        ("maximum", "minimum"),
    ],
    "peaked": [
        ("peaked", "bottomed out"),
        ("topped out", "dipped lowest"),
        ("was highest", "was lowest"),
    ],
    "peak": [("peak", "low"), ("high", "low"), ("maximum", "minimum"), ("peak", "trough")],
    "higher": [
        ("higher", "lower"),
        ("more", "less"),
        ("greater", "smaller"),
        ("larger", "smaller"),
    ],
    "rose": [
        ("rose", "fell"),
        ("increased", "decreased"),
        ("grew", "declined"),
        ("climbed", "dropped"),
        ("went up", "went down"),
    ],
    "rise": [("rise", "fall"), ("increase", "decrease"), ("jump", "drop"), ("gain", "decline")],
}
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
MONTHS = (
    "January February March April May June July August September October November December".split()
)
_CHOICE = re.compile(r"\(([^()]*)\)")
_SUBJECT = re.compile(r"[a-z]+(?: [a-z]+){0,3}?(?= by | in | for |[,(:]| \(|$)")
_TOP_CHOICE = re.compile(r"\|(?![^()]*\))")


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
        kinds = [*SENTENCES, "top at", "range", "portion", "both"]
        kinds += ["period", "titled"] * 8 * any(self.facts.columns[c].time for c in self.columns)
        written = (self.sentence(self.rng.choice(kinds)) for _ in range(3 * sentences))
        text = " ".join([own for own in written if own][:sentences])
        return parsed("simulated", self.data, text) if text else None

    def sentence(self, kind: str) -> str | None:
        rng, pattern = self.rng, chosen(SENTENCES[kind], self.rng)
        if kind in ("change", "trend") and not self.lines.dates[self.names[0]]:
            return None
        try:
            slots = dict(self._slots(grouped="[in]" in pattern and rng.random() < 0.45))
            text = re.sub(r"\[([\w ]+)\]", lambda slot: _filled(slots, slot[1]), pattern)
        except (
            KeyError,
            GroundingError,
            ZeroDivisionError,
            TypeError,
        ):  # the table has no such fact
            return None
        return f"{text[0].upper()}{text[1:]}."

    def _slots(self, grouped: bool) -> Iterator[tuple[str, Any]]:
        facts, rng, column = self.facts, self.rng, self.rng.choice(self.columns)
        groups = [
            g
            for g in self.down.groups
            if 2 < len(g.members) < len(self.down.members) and g.labels[0].role != Role.ANSWER
        ]
        group = rng.choice(groups) if grouped and groups else None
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
        for slot, at in ("row", later), ("other", earlier), ("own", end):
            lead, name = self._row(cells[at])
            yield from ((slot, name), ("at" if slot == "row" else f"at {slot}", f"{lead} {name}"))
        if unique:
            lead, name = self._row(cells[end])
            holder = mark(name, extreme, self._row(cells[stranger])[1] if stranger != end else None)
            yield from (("holder", holder), ("at holder", f"{lead} {holder}"))
            true, false = rng.choice(TOPS["highest"])[:: -1 if low else 1]
            yield "superlative", mark(true, extreme, false)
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
            yield "earlier", naming.column_name(facts, column - 1).lower()
        labels = [own.labels[0].text for own in self.down.groups for _ in own.members]
        if (label := rng.choice(labels or [""])) in facts.texts and label.isalpha():
            own = facts.columns[facts.column[facts.texts[label][0]]]
            yield "portion", partial(self._quantifier, of(own.cells), f'== "{label}"')
            yield "label", label.lower()

    def _quantifier(self, cells: str, test: str) -> str:
        count, rng = f"count({cells} {test})", self.rng
        held, of = (execute(own, self.data).value for own in (count, f"count({cells})"))
        every, no = rng.choice(("All", "All the", f"All {of}")), rng.choice(("No", "None of the"))
        if held == of:
            return mark(every, f"all({cells} {test})", no)
        if held <= 1:
            return mark("Only one of the" if held else no, f"{count} == {held}", every)
        if 2 * held <= of:
            raise KeyError(test)
        return mark("Most", f"{count} > {of / 2}", rng.choice((every, every, no)))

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
        if set(words) & set("{}@~[]"):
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
        return f"on {WEEKDAYS[time.weekday] if week and self.rng.random() < 0.5 else self.rng.choice(days)}{clock}"

    def _figure(self, slot: str, query: str) -> str:
        value = execute(query, self.data).value
        if isinstance(value, str):
            return mark(value, query, None)
        if slot == "rank":
            return mark(dict(enumerate(ORDINALS, 1))[value], query, None)
        if slot in ("growth", "share"):
            return mark(f"{abs(100 * value):.{self.rng.choice((0, 1))}f}%", query, None)
        places = 0 if value % 1 == 0 else self.rng.choice((1, 2)) + 2 * (abs(value) < 0.1)
        return mark(f"{value:,.{places}f}", query, None)


def chosen(patterns: str, rng: random.Random) -> str:
    """One of the patterns, with each of its choices made."""
    pattern = rng.choice(_TOP_CHOICE.split(patterns))
    return _CHOICE.sub(lambda choice: rng.choice(choice[1].split("|")), pattern)


def _filled(slots: dict[str, Any], name: str) -> str:
    words = slots[name.lower()]
    return words() if callable(words) else words


def mark(words: str, query: str, false: str | None) -> str:
    return f"{{{words} @ {query}{f' ~ {false}' if false and false != words else ''}}}"
