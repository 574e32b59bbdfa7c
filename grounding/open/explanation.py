"""Puts the fact behind a claim into a `Fact`: its cells, value, query and reason."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from grounding.open.claims import Claim, Kind
from grounding.open.evidence import Picked
from grounding.open.features import Features
from grounding.open.replacements import Mender
from grounding.queries import naming
from grounding.queries.candidates import Op, Peers
from grounding.queries.lines import DERIVED, Label, Line, Role, Shape
from grounding.queries.proving import Answer, Prover
from grounding.queries.relations import Outcome, Pair, Relation, of_pair
from grounding.queries.tracing import Term, Tracer, column_of
from grounding.queries.wording import Wording, period
from grounding.readings import Fact
from grounding.values import WEEKDAYS, Time, restate
from grounding.values.spelling import ordinal_ending

_PAIRS = {
    Pair.DIFFERENCE: ("{} - {}", "the difference between {} and {}"),
    Pair.RATIO: ("{} / {}", "{} divided by {}"),
    Pair.GROWTH: ("growth({}, {})", "the change from {1} to {0}"),
    Pair.PLUS: ("{} + {}", "{} plus {}"),
    Pair.TIMES: ("{} * {}", "{} times {}"),
    Pair.SHARE: ("{0} / ({0} + {1})", "the share of {0} in its sum with {1}"),
}
_COMPARED = {
    Outcome.LESS: ("<", "below", "before"),
    Outcome.EQUAL: ("==", "equal to", "at the same time as"),
    Outcome.GREATER: (">", "above", "after"),
}
_ATTRIBUTIVE = re.compile(r"\d-[^\W\d]")  # `38-minute`


class Proof(NamedTuple):
    """A fact's parts, as they are worked out. The first of the `cells` decides it."""

    cells: list[int]
    answer: Answer
    reason: str
    replacement: str | None = None


class Explainer:
    """`opposites` has the words that reverse a comparison, a direction or an extreme."""

    def __init__(self, features: Features, data: Any, opposites: Mapping[str, str]) -> None:
        self.features, self.facts, self.operands = features, features.facts, features.operands
        self.tracer, self.text = Tracer(features.candidates), features.passage.text
        self.wording, self.prover = Wording(self.tracer), Prover(self.tracer, data)
        self.mender = Mender(features.passage, opposites)

    def __call__(self, claim: Claim, picked: Picked, against: bool) -> tuple[Fact, str | None]:
        """The fact, and if it is `against` the claim, a replacement."""
        kinds = {Kind.FIGURE: self._figure, Kind.STATE: self._state, Kind.RELATION: self._relation}
        proof, facts = kinds.get(claim.kind, self._name)(claim, picked, against), self.facts
        if proof.cells:
            column, row = facts.column[proof.cells[0]], facts.row[proof.cells[0]]
            pointers = self.tracer.pointers(proof.cells)
        else:
            term = self.tracer.term(picked.operands[0])
            column, row = term.column.members[0], self.tracer.axis(term.row).table.rows.start
            row = term.row.members[0] if term.op == Op.BLANK else row
            pointers = [pointer for *at, pointer in facts.blanks if at == [column, row]]
        reason = f"{proof.reason[0].upper()}{proof.reason[1:].removesuffix('.')}."
        names = naming.tag_name(facts, column), naming.row_name(facts, row) or "0"
        fact = Fact(*names, proof.answer.value, tuple(pointers), reason, proof.answer.query or "")
        return fact, self.mender.fitting(claim, proof.replacement) if against else None

    def _cells(self, operand: int, whole: bool) -> list[int]:
        """An extreme's own cell comes first, and unless the `whole` is wanted, alone."""
        holder = self.tracer.holder(operand)
        first = self.tracer.cells(holder) if holder else []
        return first + (self.tracer.cells(self.tracer.term(operand)) if whole or not first else [])

    def _subject(self, operand: int) -> str:
        return self.wording.name(self.tracer.term(operand))

    def _shown(self, operand: int) -> str:
        term = self.tracer.holder(operand) or self.tracer.term(operand)
        if term.cell >= 0:
            raw = self.facts.entries[term.cell].raw
            large = type(raw) is int and self.features.amount[operand] and abs(raw) > 9999
            return f"{raw:,}" if large else naming.shown(self.facts, term.cell)
        if term.op == Op.BLANK:
            return "empty"
        timed = self.tracer.lines.dates[term.column.members[0]] and term.column.shape in DERIVED
        value = naming.rounded(self.operands.value[operand], 4)
        return f"{value:,}" + (f" day{'s' * (value != 1)}" if timed else "")

    def _with_value(self, operand: int) -> str:
        return f"{self._subject(operand)} ({self._shown(operand)})"

    def _statement(self, operand: int, value: str = "") -> str:
        """`the highest value of visitors is 468 (Saturday)`."""
        holder = self.operands.holder[operand]
        name = holder >= 0 and self.wording.line(self.features.candidates.lines[holder].members[0])
        return _stated(self._subject(operand), value or self._shown(operand), name or "")

    def _figure(self, claim: Claim, picked: Picked, against: bool) -> Proof:
        first, size, said = picked.operands[0], picked.value, claim.said
        if len(picked.operands) == 2:
            return self._pair(claim, picked, against)
        if picked.op:
            among = Peers.ROWS if self.operands.above[first, Peers.ROWS] >= 0 else Peers.COLUMNS
            proof = self._rank(first, among, picked.op == 2, against)
            return proof._replace(replacement=self.mender.figure(claim, size) if against else None)
        comparer, cells = self.features.comparer, self._cells(first, against)
        factor, offset = comparer.route(said)[comparer.terms_of[first]]
        if not against or np.isnan(factor) or not cells:
            return Proof(cells, self.prover.operand(first), self._statement(first))
        share = said.unit == "%" and comparer.terms[comparer.terms_of[first]].unit is None
        if (share or comparer.may_be_cents(said)[first]) and said.value:
            scaled = abs(self.operands.value[first]) * (100 if share else 0.01)
            size = scaled if 0.5 < scaled / abs(said.value) < 2 else size
        # A fall or a debit is written with no sign, unless the sign is all that is wrong.
        signed = said.value < 0 or offset or said.bounds[0] <= size <= said.bounds[1]
        size *= -1 if signed and self.operands.value[first] < offset else 1
        reason = self._statement(first, self._in_own_units(claim, size))
        return Proof(cells, self.prover.operand(first), reason, self.mender.figure(claim, size))

    def _pair(self, claim: Claim, picked: Picked, against: bool) -> Proof:
        operands, (pattern, words) = picked.operands, _PAIRS[Pair(picked.op)]
        numbers = [self.operands.value[at] for at in operands]
        if self.features.amount[operands[0]]:
            numbers = [self.prover.amount(at) for at in operands]
        else:
            pattern, words = "days({}, {})", "the time between {} and {}"
        with np.errstate(all="ignore"):
            value = naming.rounded(of_pair(*np.array(numbers, float))[picked.op], 12)
        answer = self.prover.of(
            [pattern], [[self.tracer.term(at)] for at in operands], value, False
        )
        cells = [cell for at in operands for cell in self._cells(at, against)]
        subject, size = words.format(*map(self._with_value, operands)), picked.value
        if not against:
            return Proof(cells, answer, f"{subject} is {naming.rounded(value or 0, 4):,}")
        size *= -1 if claim.said.value < 0 else 1
        reason = f"{subject} is {self._in_own_units(claim, size)}"
        return Proof(cells, answer, reason, self.mender.figure(claim, size))

    def _in_own_units(self, claim: Claim, size: float) -> str:
        """A value with the figure's unit, scale and precision, but without its hedge."""
        assert claim.stated
        found, said = claim.stated.found, replace(claim.said, relation="exact", side=0)
        words = " ".join(self.text.plain[slice(*(found.unhedged or found[:2]))].split())
        if said.form == "digits" and not _ATTRIBUTIVE.search(words):
            return restate(words, said, size, self.text.analyser.language.locale)
        unit = "" if not said.unit else said.unit if said.unit == "%" else f" {said.unit}"
        return f"{naming.rounded(size, 3):,}{unit}"

    def _rank(self, operand: int, among: Peers, upwards: bool, whole: bool) -> Proof:
        own, term = self.operands, self.tracer.term(operand)
        place = int((own.below if upwards else own.above)[operand, among]) + 1
        peers, pattern = self.tracer.peers(term, among), f"rank{'_up' * upwards}({{}}, {{}})"
        cells = self._cells(operand, False)
        cells += [cell for peer in peers * whole for cell in self.tracer.cells(peer)]
        nth = f"{place}{ordinal_ending(place, 'en')} " * (place > 1)
        ends = ("highest", "lowest") if self.features.amount[operand] else ("latest", "earliest")
        scope = {Peers.KIN: " in its group", Peers.COLUMNS: " across the columns"}.get(among, "")
        reason = f"{self._with_value(operand)} is the {nth}{ends[upwards]}{scope}"
        return Proof(cells, self.prover.of([pattern], [[term], peers], place, True), reason)

    def _relation(self, claim: Claim, picked: Picked, against: bool) -> Proof:
        first, outcome = picked.operands[0], Outcome(int(picked.value))
        terms, own = list(map(self.tracer.term, picked.operands)), self.prover.operand(first)
        cells = [cell for at in picked.operands for cell in self._cells(at, True)]
        if picked.op in (Relation.COMPARISON, Relation.SIGN):
            (sign, *words), others = _COMPARED[outcome], picked.operands[1:]
            other = self._with_value(others[0]) if others else "zero"
            verb = words[not self.features.amount[first]]
            reason = f"{self._with_value(first)} is {verb} {other}"
            patterns = [f"{{}} {sign} {'{}' if others else 0}"]
            patterns += [f"{{}} - {{}} {sign} 0"] * len(others)  # `£5` is not the text `£5.00`
            query = self.prover.of(patterns, [[term] for term in terms], True, True).query
        elif picked.op == Relation.PORTION:
            reason = f"{self._statement(first)} of {terms[0].row.among:,}"
            query = own.query and f"{own.query} == {own.value}"
        else:
            cells, rank, reason, _ = self._rank(
                first, Peers(picked.op), outcome == Outcome.LOWEST, True
            )
            query = rank.query and f"{rank.query} == {rank.value}"
        replacement = self.mender.relation(claim, outcome) if against else None
        return Proof(cells, Answer(query, own.value), reason, replacement)

    def _name(self, claim: Claim, picked: Picked, against: bool) -> Proof:
        """The cell or the header that has the name, with the operand that points to it."""
        (operand,), facts = picked.operands, self.facts
        label = self.features.matching.labels[int(picked.value) - 1]
        cell, reason, time = self._labelled(operand, label), self._singled_out(operand), label.time
        if cell is None:  # a query cannot give a header, so it gives what stands under it
            cells, name = self._cells(operand, against), label.text or period(time or Time())
            answer = Answer(None, name) if against else self.prover.operand(operand)
        else:
            cells, answer = [cell, *self._cells(operand, True) * against], self.prover.cell(cell)
            if (shown := naming.shown(facts, cell)) not in reason:
                reason += f", and {self.wording.line(facts.column[cell])} there is {shown}"
            time = held if isinstance(held := facts.entries[cell].value, Time) else time
        if not against:
            return Proof(cells, answer, reason)
        if claim.kind != Kind.TIME:
            return Proof(cells, answer, reason, self.mender.name(claim, label.text))
        if time and time.weekday is not None and claim.time.parts == ("weekday",):
            answer = answer._replace(value=WEEKDAYS[time.weekday])
        return Proof(cells, answer, reason, self.mender.time(claim, time) if time else None)

    def _singled_out(self, operand: int) -> str:
        """Its statement. A cell that is the highest or the lowest of several is said to be."""
        term, own = self.tracer.term(operand), self.operands
        above, below = own.above[operand, Peers.ROWS], own.below[operand, Peers.ROWS]
        if term.op != Op.CELL or above and below or above + below < 2:
            return self._statement(operand)
        whole = Line(Shape.WHOLE, self.tracer.axis(term.row).members)
        subject = self.wording.name(Term(Op.MIN if above else Op.MAX, whole, term.column))
        return _stated(subject, self._shown(operand), self.wording.row(term.row.members[0]))

    def _labelled(self, operand: int, label: Label) -> int | None:
        """The cell that gives an operand a label."""
        term, lines = self.tracer.holder(operand) or self.tracer.term(operand), self.tracer.lines
        if term.cell >= 0 and lines.label(term.cell) == label:
            return term.cell
        if label.role < Role.NAME or (column := column_of(label)) is None:
            return None
        cells = self.tracer.crossing(term.row.members[:1], [column]).tolist()
        return next((cell for cell in cells if lines.label(cell) == label), next(iter(cells), None))

    def _state(self, claim: Claim, picked: Picked, against: bool) -> Proof:
        facts, terms = self.facts, map(self.tracer.term, picked.operands)
        if not (cells := [term.cell for term in terms if term.cell >= 0]):
            return Proof([], Answer(None, None), self._statement(picked.operands[0]))
        column, rows = facts.column[cells[0]], dict.fromkeys(facts.row[cells].tolist())
        scope = naming.listed([self.wording.row(row, column) for row in rows], "and")
        subject = naming.measure_for(facts, column, scope) if scope else self.wording.line(column)
        values = {facts.entries[cell].value for cell in cells}
        replacement = self.mender.state(claim, *values) if against and len(values) == 1 else None
        reason = f"{subject} {naming.holds(facts, cells)}"
        if len(rows) == 1 < len(values):
            items = [naming.shown(facts, cell) for cell in cells]
            reason = f"the list of {subject} has {naming.listed(items, 'and')}"
        return Proof(cells, self.prover.cell(cells[0]), reason, replacement)


def _stated(subject: str, value: str, holder: str) -> str:
    return f"{subject} is {value}" + (f" ({holder})" if holder not in ("", value) else "")
