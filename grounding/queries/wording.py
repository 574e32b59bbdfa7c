"""An operand in words that a reader can verify."""

from grounding.corpus.shapes.cells import as_time
from grounding.queries import naming
from grounding.queries.candidates import Op
from grounding.queries.lines import DERIVED, Label, Line, Role, Shape
from grounding.queries.tracing import Term, Tracer, column_of
from grounding.values import WEEKDAYS, Time
from grounding.values.headers import spaced
from grounding.values.locales import locale_of

_FUNCTIONS = {
    Op.SUM: "total of",
    Op.MEAN: "mean of",
    Op.MEDIAN: "median of",
    Op.MIN: "lowest value of",
    Op.MAX: "highest value of",
    Op.CHANGE: "change in",
    Op.COUNT: "number of entries in",
    Op.DISTINCT: "number of different values of",
}
_OF_TIMES = {Op.MIN: "earliest", Op.MAX: "latest", Op.CHANGE: "number of days spanned by"}
_OPERATORS = {Shape.DIFFERENCE: "minus", Shape.RATIO: "divided by", Shape.PRODUCT: "times"}
_SIGNS = {">": "above", ">=": "at least", "<": "below", "<=": "at most", "==": "equal to"}
_NAMED = 3  # the most members of a selection that are each named


class Wording:
    """Speaks of the candidates of one passage."""

    def __init__(self, tracer: Tracer) -> None:
        self.tracer, self.facts, self.lines = tracer, tracer.facts, tracer.lines

    def name(self, term: Term) -> str:
        """`price for Moss Barn`, `the total of cost where team is Data`."""
        if term.counts:
            return f"the number of {self.things(term.row)}{self._scope(term.row)}"
        first, subject = term.column.members[0], self._measure(term.column)
        if term.op <= Op.BLANK:
            row = self.row(term.row.members[0], first)
            if row and term.column.shape == Shape.COLUMN:
                return naming.measure_for(self.facts, first, row)
            return subject + (f" for {row}" if row else "")
        functions = _FUNCTIONS | (_OF_TIMES if self.lines.dates[first] else {})
        function = (_FUNCTIONS if term.column.shape in DERIVED else functions)[term.op]
        if term.across and term.row.shape == Shape.WHOLE and term.op != Op.SUM:
            subject = f"the totals of {subject}"
        elif term.op == Op.SUM and "total" in subject.lower():
            function = "sum of"
        return f"the {function} {subject}{self._scope(term.row)}"

    def things(self, line: Line) -> str:
        """What a selection's members are called."""
        axis = self.tracer.axis(line)
        return naming.rows_name(self.facts, axis.index) if axis.down else "columns"

    def line(self, line: int) -> str:
        """A row's name or a column's. A column with no header goes by its table's key."""
        facts = self.facts
        if line >= len(facts.columns):
            return self.row(line)
        if any(key.strip() for key in facts.columns[line].headers if key != "data"):
            return naming.column_name(facts, line)
        keys = [key for key in facts.tables[facts.columns[line].table].frame.path if key != "data"]
        return spaced("".join(keys[-1:])) or "the value"

    def row(self, line: int, besides: int = -1) -> str:
        """A row's name; with its time, if other rows have that name too."""
        facts, cells = self.facts, self.lines.cells_of(line).tolist()
        name = naming.row_name(facts, line, besides)
        if len(facts.texts.get(name, ())) > 1:
            for cell in cells:
                value, column = facts.entries[cell].value, facts.column[cell]
                if column != besides and as_time(value) and facts.columns[column].beside is None:
                    return f"{name} ({naming.shown(facts, cell)})"
        return name

    def _measure(self, line: Line) -> str:
        """What a column, a derived one or a selection of them holds."""
        if line.shape in DERIVED:
            return f" {_OPERATORS[line.shape]} ".join(map(self.line, line.members))
        if line.test:
            return f"the columns{self._scope(line)}"
        return naming.listed([self.line(at) for at in line.members], "and")

    def _scope(self, line: Line) -> str:
        """` for Tuesday`, ` where cost is above 100`."""
        if test := line.test:
            bound = f"{naming.rounded(test.number):,}"
            bound = self.line(test.other) if test.other >= 0 else bound
            bound = naming.shown(self.facts, test.cell) if test.cell >= 0 else bound
            return f" where {self.line(test.line) or 'the value'} is {_SIGNS[test.sign]} {bound}"
        if line.shape == Shape.WHOLE:
            return ""
        if line.shape in (Shape.GROUP, Shape.BOTH, Shape.BUT):
            parts = [self._condition(line, own) for own in (*line.labels, *line.others)]
            if all(parts):
                return f" {'except ' * (line.shape == Shape.BUT)}where {' and '.join(parts)}"
        few = len(line.members) <= _NAMED
        names = list(map(self.line, line.members if few else line.members[[0, -1]]))
        if not any(names):
            return " that meet both conditions" if not names else ""
        if few:
            return f" for {naming.listed(names, 'and')}"
        if line.shape == Shape.RUN:
            return f" from {names[0]} to {names[1]}"
        return f" for {names[0]}, {names[1]} and {len(line.members) - 2:,} more"

    def _condition(self, line: Line, label: Label) -> str:
        """`team is Data`, or nothing where no column gives the label."""
        axis, column = self.tracer.axis(line), column_of(label)
        if not axis.down:
            return f"the header has {label.text}" if label.text else ""
        if column is None:
            return ""
        if label.time and (when := period(label.time)):
            within = label.time.day is None and label.time.weekday is None
            return f"{self.line(column)} is {'in ' * within}{when}"
        group = next((own for own in axis.groups if own.labels[0] == label), line)
        cells = self.tracer.crossing(group.members, [column]).tolist()
        if not cells or label.role == Role.QUOTED and line.shape == Shape.BUT:
            return ""
        held = [naming.shown(self.facts, cell) for cell in cells[:: 1 + len(cells) // 100]]
        return f"{self.line(column)} is {naming.listed(held, 'or')}"


def period(time: Time) -> str:
    """`Tuesday 2025-03-04`, `March 2025`, `2019 to 2021`."""
    if time.year and time.month and time.day:
        date = str(time.date)
    else:
        month = time.month and locale_of("en").months["format"]["wide"][time.month]
        date = " ".join(str(part) for part in (time.day, month, time.year) if part)
    weekday = WEEKDAYS[time.weekday] if time.weekday is not None else ""
    clock = f"{time.hour:02}:{time.minute or 0:02}" if time.hour is not None else ""
    own = " ".join(filter(None, (weekday, date, clock)))
    return own if not time.until or period(time.until) == own else f"{own} to {period(time.until)}"
