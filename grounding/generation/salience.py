"""Which rows and cells writers mention, and in what order: linear models that people can read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from grounding.generation.aligned import Aligned
from grounding.generation.conditions import FactCondition, Tests
from grounding.generation.facts import SubjectFacts
from grounding.models.base import Kind

Term = int | FactCondition
"""A fact's number, which counts as 0 when it is missing, or whether a condition holds."""

_NEWTON_STEPS = 8
_RIDGE = 2.0
_SLIGHT = 0.004  # a term that moves the result less than this, typically, is left out
_MOST_ROWS = 10_000
_MOST_CATEGORIES = 8


@dataclass(frozen=True)
class Linear:
    """A constant plus weighted terms."""

    constant: float
    weights: Mapping[Term, float]


@dataclass(frozen=True)
class Salience:
    """How the texts treat one table."""

    mention: Linear  # the log odds that a row is the subject of a sentence
    order: Linear  # where it first is, from 0 to 1
    cells: Mapping[int, Linear]  # by fact: the log odds that it is stated, if its row is mentioned


class Linears:
    """Several linear models, to be applied to many subjects."""

    def __init__(self, models: Sequence[Linear]) -> None:
        self.terms = _Terms(list({term: 0 for model in models for term in model.weights}))
        weights = [[m.constant, *(m.weights.get(t, 0) for t in self.terms.all)] for m in models]
        self.weights = torch.tensor(weights, dtype=torch.float64).view(-1, len(self.terms.all) + 1)

    def __call__(self, values: Tensor) -> Tensor:
        """[subject, model] from [subject, fact]."""
        return (self.terms(values) @ self.weights[:, 1:].T + self.weights[:, 0]).round(decimals=6)


class _Terms:
    def __init__(self, terms: Sequence[Term]) -> None:
        self.numbers = [term for term in terms if isinstance(term, int)]
        conditions = [term for term in terms if isinstance(term, FactCondition)]
        self.all: list[Term] = [*self.numbers, *conditions]
        self.tests = Tests(conditions)

    def __call__(self, values: Tensor) -> Tensor:
        return torch.cat([values[:, self.numbers].nan_to_num(), self.tests(values)], 1)


def learn_salience(
    aligned: Aligned, table: int, outcome: Sequence[int], columns: set[int]
) -> Salience:
    """Fit one table's models, and those of these `columns`. `outcome` holds the differences that
    decide who won.
    """
    data, facts, spans = aligned.data, aligned.facts, aligned.spans
    states = (spans.kind != Kind.WORD) & aligned.informative[aligned.sentence]
    spans, fact = spans.take(states), aligned.fact[states]
    tells = ~torch.tensor([f.tag.names_row for f in facts.all])[fact] & (fact >= 0)
    bounds, document = aligned.corpus.document_bounds, aligned.corpus.tokens.document[spans.start]
    place = (spans.start - bounds[document]) / bounds.diff()[document]
    first = torch.full((len(data.rows.table),), torch.inf)
    first.scatter_reduce_(0, spans.row[tells], place[tells], "amin")
    stated = torch.zeros(len(first), int(facts.slot.max()) + 1, dtype=torch.bool)
    stated[spans.row[tells], facts.slot[fact[tells]]] = True

    rows = (data.rows.table == table).nonzero()[:_MOST_ROWS, 0]
    values, mentioned = data.values(rows), first[rows].isfinite()
    terms = _row_terms(facts, table, outcome) if facts.tables[table].max_rows > 1 else []
    mention = _fit(terms, values, mentioned, logistic=True)
    rows, values = rows[mentioned], values[mentioned]
    sayable, cells = data.items(rows) > 0, {}
    for number, own in enumerate(facts.all):
        is_said = facts.derived(own, "") in columns
        if is_said and own.tag.table == table and not own.other and own.kind != "position":
            said = stated[rows, own.tag.slot]
            if said.any():
                kept = sayable[:, number] | said
                size: list[Term] = [number, FactCondition(number, "=", 0)] * (own.kind == "number")
                cells[number] = _fit(size, values[kept], said[kept], logistic=True)
    return Salience(mention, _fit(terms, values, first[rows], logistic=False), cells)


def _row_terms(facts: SubjectFacts, table: int, outcome: Sequence[int]) -> list[Term]:
    terms: list[Term] = [FactCondition(fact, ">", 0) for fact in outcome]
    for number, fact in enumerate(facts.all):
        if fact.tag.table != table or fact.other:
            continue
        if fact.kind == "position" or (fact.kind == "number" and facts.tables[table].max_rows > 2):
            terms.append(number)
        elif fact.tag.operator == "rank":
            terms.append(FactCondition(number, "=", 1))
        elif fact.kind == "category":
            codes = range(min(len(fact.tag.categories), _MOST_CATEGORIES))
            terms += [FactCondition(number, "=", code) for code in codes]
    return terms


def _fit(terms: Sequence[Term], values: Tensor, target: Tensor, logistic: bool) -> Linear:
    """Ridge regression on standardised terms, by Newton's method.

    The order gets a heavy ridge: it is noisy, and columns that rise together would cancel out.
    """
    if not len(values):
        return Linear(0.0, {})
    compiled = _Terms(terms)
    raw = compiled(values)
    mean = raw.mean(0)
    scale = (raw - mean).square().mean(0).sqrt().clamp(min=1e-9)
    design = torch.cat([raw.new_ones(len(raw), 1), (raw - mean) / scale], 1)
    ridge = torch.full_like(design[0], _RIDGE if logistic else _RIDGE + len(design) / 3)
    ridge[0] = 0.05  # keeps the constant finite where the target never varies
    weights = torch.zeros_like(ridge)
    for _ in range(_NEWTON_STEPS if logistic else 1):
        guess = (design @ weights).sigmoid() if logistic else design @ weights
        slope = guess * (1 - guess) if logistic else torch.ones_like(guess)
        curvature = design.T @ (design * slope[:, None]) + ridge.diag()
        weights += torch.linalg.solve(
            curvature, design.T @ (target.double() - guess) - ridge * weights
        )
    kept = weights[1:] * (weights[1:].abs() >= _SLIGHT * (25 if logistic else 1)) / scale
    found = {t: float(f"{w:.3g}") for t, w in zip(compiled.all, kept.tolist(), strict=True) if w}
    return Linear(round(float(weights[0] - kept @ mean), 3), found)
