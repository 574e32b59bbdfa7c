"""The evidence on words that state a cell, but are not its own."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from rapidfuzz import fuzz

from grounding.encoded import Trait
from grounding.open.claims import Claim, overlap
from grounding.open.entailment import AGREES, CONTRADICTS, UNRELATED, Case
from grounding.open.evidence.base import Evidence, Facts, Picked, Weighing, log
from grounding.open.text import Text
from grounding.queries import naming

Entail = Callable[[Sequence[Case]], np.ndarray]

_WORTH_READING = 0.15  # the chance that words mean a cell, from which the two are read together
_ALSO_MEANT = 0.1  # of the likeliest cell's probability: another of its column may be meant too
_LIKE_A_CODE = 0.5  # the likeness of spelling from which a cell is a code of the same kind


def of_states(some: Weighing, entail: Entail | None) -> Evidence:
    """The words are read against the cells of their two likeliest columns."""
    claims, facts, named = some.claims, some.passage.facts, some.tagged()
    named["spelt"] = np.array([claim in some.passage.claims for claim in claims])
    groups = [_likeliest_cells(some, prior) for prior in some.prior]
    mass = np.array(
        [[prior[own].sum() for own in two] for prior, two in zip(some.prior, groups, strict=True)]
    )
    headed = np.array(list(map(partial(_names, some), claims, groups)))
    claimed = (1 - some.null) * np.maximum(named["tagged"], named["spelt"] | (headed > 0))
    free = np.array([claim.code for claim in claims])[:, None]  # codes need no entailment
    worth = (free | (mass * claimed[:, None] >= _WORTH_READING)) & (mass > mass[:, :1] / 4)
    cases = {
        (at, side): _case(some, claims[at], groups[at][side]) for at, side in np.argwhere(worth)
    }
    verdicts, alike = np.tile(np.eye(3)[UNRELATED], (*mass.shape, 1)), np.zeros(mass.shape)
    for key, case in cases.items():
        words, held = case.sentence[case.start : case.end], [str(own) for own in case.values]
        alike[key] = max(fuzz.ratio(words, own, processor=str.casefold) for own in held) / 100
        if claims[key[0]].code and alike[key] >= _LIKE_A_CODE:
            verdicts[key] = np.eye(3)[CONTRADICTS]  # one that the data has is a name
    if entail and (read := [key for key in cases if not claims[key[0]].code]):
        verdicts[tuple(zip(*read, strict=True))] = np.exp(entail([cases[key] for key in read]))
    agreeing, differing, first = (
        mass * verdicts[..., AGREES],
        mass * verdicts[..., CONTRADICTS],
        verdicts[:, 0],
    )

    def likeliest(shares: np.ndarray) -> Facts:
        pairs = zip(groups, shares, strict=True)
        return [
            Picked(tuple(two[own.argmax()].tolist())) if own.any() else None for two, own in pairs
        ]

    answer = np.array([facts.answer[some.operands.cell[two[0][:1]]].sum() for two in groups])
    traits = some.passage.text.traits
    denied = [(traits[claim.tokens] & (Trait.DENIED | Trait.NEGATION)).any() for claim in claims]
    spelt = np.array(list(map(partial(_spelt, some), claims, groups)))
    named |= {
        "unsettled": (1 - agreeing.sum(1) - differing.sum(1)).clip(0),
        "first mass": mass[:, 0],
        "first agrees": log(first[:, AGREES]),
        "first contradicts": log(first[:, CONTRADICTS]),
        "first does not contradict": log(1 - first[:, CONTRADICTS].clip(max=1)),
        "first unrelated": log(first[:, UNRELATED]),
        "second agrees": verdicts[:, 1, AGREES],
        "spelt alike": alike[:, 0],
        "an answer": answer != 0,
        "answered alike": answer * np.where(denied, -1, 1),
        "denied": np.array(denied),
        "names its column": headed,
        "spells its cell": spelt[:, 0],
        "denies its cell or column": np.array(denied) * np.maximum(spelt[:, 0] > 0, headed),
        "its cell is spelt beside": spelt[:, 1],
        "values": np.log1p([len(two[0]) for two in groups]),
    }
    return some.evidence(agreeing, differing, (likeliest(agreeing), likeliest(differing)), named)


def _names(some: Weighing, claim: Claim, groups: list[np.ndarray]) -> int:
    """1 if the words have the header of their likeliest column, and -1 if only another's."""
    passage, index = some.passage, some.passage.source.index
    said = [one for one in passage.mentions if overlap(one.tokens, claim.tokens)]
    columns = [line for one in filter(index.is_header, said) for line in index.lines(one)]
    meant = [passage.candidates.lines[at].members[0] for at in some.operands.column[groups[0][:1]]]
    return 0 if not columns else 1 if np.isin(meant, columns).any() else -1


def _spelt(some: Weighing, claim: Claim, groups: list[np.ndarray]) -> list[bool]:
    """Whether the words quote their likeliest cell, and whether others of their clause do."""
    passage, clause = some.passage, some.passage.text.clause
    cells = some.operands.cell[groups[0][:1]]
    held = {passage.facts.entries[cell].value for cell in cells[cells >= 0]}
    quoting = [
        overlap(one.tokens, claim.tokens)
        for one in passage.mentions
        if clause[one.tokens[0]] == clause[claim.tokens[-1]] and not held.isdisjoint(one.shares)
    ]
    return [True in quoting, False in quoting]


def _likeliest_cells(some: Weighing, prior: np.ndarray) -> list[np.ndarray]:
    """For each of the two likeliest columns, the operands meant: a list, or several rows."""
    own, found = some.operands, []
    for column in (-np.bincount(own.column, prior, 2)).argsort(kind="stable")[:2]:
        mass = prior * (own.column == column)
        rows = own.row[mass >= _ALSO_MEANT * mass.max()]
        chosen = np.flatnonzero((mass > 0) & np.isin(own.row, rows))
        found.append(chosen[(-mass[chosen]).argsort(kind="stable")])
    return found


def _case(some: Weighing, claim: Claim, operands: np.ndarray) -> Case:
    text, facts, lines = some.passage.text, some.passage.facts, some.passage.candidates.lines
    row, line = (
        lines[side[operands[0]]].members[0] for side in (some.operands.row, some.operands.column)
    )
    column, values = facts.columns[line], list[str | bool | None]()
    flags = np.isin(facts.number[column.cells.start : column.cells.stop], (0, 1)).all()
    for cell in some.operands.cell[operands].tolist():
        value = facts.entries[cell].value if cell >= 0 else None
        if not isinstance(value, str | bool | None):
            value = bool(facts.number[cell]) if flags else naming.shown(facts, cell)
        values.append(value)
    frame = facts.tables[column.table].frame
    key = " ".join((*frame.path, *column.headers)[-2:]).removeprefix("data ")
    if frame.printed and len(values) == 1:  # a sheet may have its properties down the side
        key = f"{naming.row_name(facts, row, line)} {key}"
    first, last = text.characters(text.sentence_of(claim.tokens[0]))
    start, end = text.characters(claim.tokens)
    before, words = text.plain[first:start], text.plain[start:end]
    if denial := _denial(text, claim.tokens[0]):  # it is read as `no sauna`, whatever lies between
        before = text.plain[first : text.starts[denial.start]]
        words = f"{text.written(denial)} {words}"
    sentence = before + words + text.plain[end:last]
    return Case(key, tuple(dict.fromkeys(values)), sentence, len(before), len(before + words))


def _denial(text: Text, token: int) -> range | None:
    """The words that deny a token from before it: `not have` in `not have a pool or a sauna`."""
    opening = text.sentence_of(token).start
    traits = text.traits[opening : token + 1]
    negations = np.flatnonzero(traits[:-1] & Trait.NEGATION)
    if not len(negations) or not traits[-1] & Trait.DENIED:
        return None
    start = opening + int(negations[-1])
    return range(start, start + int(np.flatnonzero(traits[negations[-1] :] & Trait.DENIED)[0]))
