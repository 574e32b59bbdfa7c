"""Turns written reports, true or with false words put in, into the network's examples."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from describing import Describer
from supervision import PLACES, Meant, Supervisor, is_condition, is_number, is_state
from variants import falsified, recast, thinned
from written import Claim as Mark
from written import Report

from grounding import make_document
from grounding.encoded import Trait
from grounding.open.claims import NAMING, TAGS, Claim, Kind, overlap
from grounding.open.features import Features
from grounding.open.passage import Passage, Source
from grounding.open.text import Analyser, Text
from grounding.open.training import Example, Known, Targets
from grounding.queries.relations import Outcome
from grounding.values import Quantity

QUESTIONS = [
    {Outcome.LESS, Outcome.EQUAL, Outcome.GREATER},
    {Outcome.LOWEST, Outcome.MIDDLE, Outcome.SECOND, Outcome.HIGHEST},
    {Outcome.NONE, Outcome.ONE, Outcome.SOME, Outcome.MOST, Outcome.ALL},
]
OPPOSITES = {
    Outcome.LESS: Outcome.GREATER,
    Outcome.LOWEST: Outcome.HIGHEST,
    Outcome.NONE: Outcome.ALL,
}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}
GUESSED = 0.4  # the weight of taking false words for the opposite of the true ones


def passages(
    text: str, source: Source, analyser: Analyser, language: str = "en"
) -> Iterator[Passage]:
    return source.passages(Text(make_document("", text, None, language), analyser))


def unlabelled(passage: Passage) -> Example | None:
    """A passage of real prose."""
    claims = [claim for claim in passage.claims if claim.kind <= Kind.NAME]
    if not claims:
        return None
    inputs = Features(passage).inputs(claims)
    return Example(inputs, Targets.unlabelled(inputs))


class Labeller:
    """One passage of a written report. `listed` counts the marks whose facts are candidates."""

    def __init__(self, passage: Passage, listed: Counter) -> None:
        self.passage, self.text, self.listed = passage, passage.text, listed
        self.features = Features(passage)
        self.supervisor = Supervisor(self.features)
        self.tags = np.ones(len(passage.shown), int)
        self.tags[[token not in passage.own for token in passage.place]] = 0
        self.found: dict[Claim, tuple[Known, Meant]] = {
            claim: (Known.LIKELY if claim.kind <= Kind.NAME else Known.UNRELATED, Meant())
            for claim in passage.claims
        }
        for claim in self.found:
            if claim.kind == Kind.STATE and claim.mention:  # a denied name is about its cell
                self.found[claim] = Known.NOTHING, Meant()

    def add(self, mark: Mark, false: bool) -> None:
        tokens = self.text.span(mark.start, mark.end)
        if not tokens or tokens[0] not in self.passage.own or not self.passage.has(tokens):
            return
        spelt = [claim for claim in self.passage.claims if overlap(claim.tokens, tokens)]
        if mark.result is None:
            self.tags[self.passage.at(tokens)] *= bool(spelt)
            for claim in spelt:
                self.found[claim] = (
                    Known.UNRELATED if claim.kind != Kind.NAME else Known.NOTHING,
                    Meant(),
                )
            return
        claims = self._claims(mark, tokens, spelt)
        for claim in spelt:  # a part of false words may be true, and teaches nothing
            if claim not in claims and (false or claim.kind == Kind.STATE):
                self.found[claim] = Known.NOTHING, Meant()
        values = [one.value for one in self.text.analyser.values.find(mark.words)]
        said = next((value for value in values if isinstance(value, Quantity)), None)
        meants = [self.supervisor.meant(mark, claim.kind, said) for claim in claims]
        for claim, meant in zip(claims, meants, strict=True):
            known = Known.FALSE if false else Known.TRUE
            missed = (
                Known.UNRELATED
                if len(claims) == 1 and claim.kind in (Kind.FIGURE, Kind.RELATION)
                else Known.NOTHING
            )
            self.found[claim] = known if meant else missed, meant
            if claim.kind in TAGS and (claim not in spelt or claim.mention):
                self.tags[self.passage.at(claim.tokens)] = 1 + TAGS.index(claim.kind)
        figure = not is_condition(mark.result) and any(c.kind == Kind.FIGURE for c in claims)
        self.listed[
            "figure" if figure else claims[0].kind.name.lower() if claims else "unread",
            any(meants),
            mark.query,
            mark.words,
        ] += 1

    def _claims(self, mark: Mark, tokens: range, spelt: list[Claim]) -> list[Claim]:
        """The claims that a mark is read as."""
        result = mark.result
        named = [claim for claim in spelt if claim.kind in NAMING]
        figures = [claim for claim in spelt if claim.kind == Kind.FIGURE]
        covered = {at for claim in named for at in claim.tokens}
        content = [at for at in tokens if any(word.content for word in self.text.words[at])]
        names = named and 2 * len(covered.intersection(content)) >= len(content)
        if is_state(result):
            valued = figures or any(claim.kind == Kind.TIME for claim in named)
            negated = (self.text.traits[tokens] & Trait.NEGATION).any()
            if valued and not is_condition(result) and any(map(str.isdigit, str(result.value))):
                strangers = [claim for claim in spelt if claim.kind == Kind.STATE]
                return strangers or [*figures, *(c for c in named if c.kind == Kind.TIME)]
            if names and not negated and not isinstance(result.value, bool | None):
                return named
            return [
                next((c for c in spelt if c.kind == Kind.STATE and not c.mention), None)
                or Claim(Kind.STATE, tokens)
            ]
        if not is_condition(result):
            if figures or named and is_number(result.value):
                return figures or named
            if result.cells and not any(map(str.isdigit, mark.words)):  # 1 for yes, a code
                return [Claim(Kind.RELATION if result.value == 0 else Kind.STATE, tokens)]
            self.tags[self.passage.at(tokens)] = 0
            return []
        proper = any(self.text.has(Trait.CAPITAL)[at] and not self.text.opens[at] for at in tokens)
        if result.op in (*PLACES, "eq") and (names or proper or self._names_holder(result, tokens)):
            # The words of the extreme are somewhere in the sentence, unmarked.
            self.tags[
                (self.text.sentence[self.passage.shown] == self.text.sentence[tokens[0]])
                & (self.tags == 1)
            ] = 0
            return named
        return [Claim(Kind.RELATION, tokens)]

    def _names_holder(self, result, tokens: range) -> bool:
        own, matching = self.features.operands, self.features.matching
        rows = own.row[self.supervisor.operands_of(result.args[0])]
        labels = matching.of_line.numpy()[rows].flatten()
        alike = matching.label_tensors().by_label[
            2, labels[labels > 0] - 1, self.passage.at(tokens)
        ]
        return bool(alike.numel()) and float(alike.max()) > 0.3

    def example(self) -> Example | None:
        found = {claim: own for claim, own in self.found.items() if own[0] != Known.NOTHING}
        if not found:
            return None
        inputs = self.features.inputs(list(found))
        targets = Targets.unlabelled(inputs)
        pairs = torch.zeros(
            len(found), max(len(meant.pairs) for _, meant in found.values()), 3
        ).long()
        for at, (known, meant) in enumerate(found.values()):
            for operand, place in meant.single:
                targets.single[at, operand] |= 1 << place
            for place, (a, b, op) in enumerate(meant.pairs):
                pairs[at, place] = torch.tensor([a, b, op + 1])
            if meant and meant.holds:
                _set_holds(targets.holds[at], meant.holds, known == Known.FALSE)
        known = torch.tensor([known for known, _ in found.values()])
        return Example(
            inputs, replace(targets, tag=torch.from_numpy(self.tags), known=known, pairs=pairs)
        )


def _set_holds(holds: torch.Tensor, true: set[Outcome], false: bool) -> None:
    question = next(own for own in QUESTIONS if true <= own)
    for outcome in question:
        if not false:
            holds[outcome] = torch.tensor([outcome in true, 1 if outcome in true else 0.6])
        elif outcome in true:
            holds[outcome] = torch.tensor([0, 1 / len(true)])
        elif OPPOSITES.get(outcome) in true:
            holds[outcome] = torch.tensor([1, GUESSED])


def labelled(
    report: Report, false: Sequence[bool], source: Source, analyser: Analyser, listed: Counter
) -> Iterator[Example]:
    for passage in passages(report.text, source, analyser):
        labeller = Labeller(passage, listed)
        for mark, wrong in zip(report.claims, false, strict=True):
            labeller.add(mark, wrong)
        if example := labeller.example():
            yield example


def versions(report: Report, analyser: Analyser, rng: random.Random) -> list[list[Example]]:
    """The report as it is; with some false words; and with others, and less data."""
    source, found = Source(report.data, analyser), []
    report = recast(report, rng)[0] if rng.random() < 0.7 else report
    marks = [mark for mark in report.claims if mark.false]
    worded = [not any(map(str.isdigit, mark.words)) for mark in marks]
    draws = [rng.random() for _ in marks]
    for turn in range(3):
        if turn == 2:
            report = thinned(report, rng)
            source, marks = Source(report.data, analyser), [m for m in report.claims if m.false]
        chosen = [
            mark
            for mark, draw, words in zip(marks, draws, worded, strict=True)
            if turn and (draw + turn / 2) % 1 < (0.5 if words else 0.25)
        ]
        found.append(list(labelled(*falsified(report, chosen), source, analyser, Counter())))
    return found


def simulated(data: Any, analyser: Analyser, rng: random.Random) -> list[list[Example]]:
    """Three simulated reports on some data, with a few false words; none if it has no table."""
    source = Source(data, analyser)
    describer = Describer(data, source, rng)
    written = filter(None, (describer.report(rng.randint(1, 5)) for _ in range(3)))
    found = [partly_false(report, source, analyser, rng) for report in written]
    return found if len(found) == 3 else []


def partly_false(
    report: Report, source: Source, analyser: Analyser, rng: random.Random
) -> list[Example]:
    """The report, with false words for a quarter of the claims that have them."""
    chosen = [mark for mark in report.claims if mark.false and rng.random() < 0.25]
    return list(labelled(*falsified(report, chosen), source, analyser, Counter()))
