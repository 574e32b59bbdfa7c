"""Puts a few sentences' claims beside the facts that they may mean, as the open model's tensors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np
import torch

from grounding.claims import conditions as scopes
from grounding.claims import features, labels
from grounding.claims.agreement import READINGS, Figure, chance, sign_intervals
from grounding.claims.conditions import Condition, Source
from grounding.claims.cues import Cue
from grounding.claims.passage import Analyser, Passage
from grounding.claims.proposals import Claim, Kind, Proposer
from grounding.encoded import Trait
from grounding.scenes import OF_MEASURE, OF_PAIR, OF_SELECTION, Op, Scene
from grounding.tags import Operator
from grounding.tags.factbase import FactBase, Terms
from grounding.tags.queries import Selection, axes
from grounding.values import Quantity, Time

_CLAIMS, _PAIRS = 24, 1_000_000  # in one scene: claims, and claims times cells
_IN_HEADER = 0.2  # the chance of a figure that a header has too
_COINCIDENCE = 0.5  # of a text's chance to be some cell's: words about other things are seldom any
_MEASURES = 4000  # the search's budget for one selection

_OF_ROWS = (Op.CELL, Op.LEAST, Op.GREATEST, Op.ANY, Op.ALL, Op.EARLIEST, Op.LATEST)
_OPS = {
    Kind.QUANTITY: set(Op) - set(_OF_ROWS[3:]),
    Kind.TIME: _OF_ROWS,
    Kind.TEXT: _OF_ROWS,
    Kind.STRANGER: (Op.CELL,),
    Kind.ANSWER: (Op.CELL,),
    Kind.SIGN: (Op.CHANGE, Op.DIFFERENCE),
    Kind.ONLY: (Op.COUNT,),
}
_COUNTED = [Terms(None, 1, False)]


class Setting:
    """One document's data, prepared for any number of claims."""

    def __init__(self, data: Any, analyser: Analyser, operators: Sequence[Operator] = ()) -> None:
        self.analyser, self.facts = analyser, FactBase(data, analyser.values, operators)
        self.labels = labels.Labels(self.facts, analyser)
        self.propose = Proposer(self.facts, self.labels, analyser)
        self.axes = list(axes(self.facts))
        self.profile = features.Profile(self.facts, self.labels, analyser)

    def stages(self, passage: Passage) -> Iterator["Stage"]:
        """The passage's claims, some sentences at a time."""
        likeness = self.labels.likeness(passage)
        claims = self.propose(passage, likeness)
        named = list(scopes.named_conditions(self.facts, passage, claims))
        most = max(1, min(_CLAIMS, _PAIRS // max(len(self.facts.entries), 1)))
        some: list[Claim] = []
        for _, own in groupby(claims, lambda claim: passage.sentence[claim.start]):
            sentence = list(own)
            if some and len(some) + len(sentence) > most:
                yield Stage(self, passage, some, named, likeness)
                some = []
            some += sentence
            while len(some) > 2 * _CLAIMS:  # a sentence that is a long list
                yield Stage(self, passage, some[:_CLAIMS], named, likeness)
                del some[:_CLAIMS]
        if some:
            yield Stage(self, passage, some, named, likeness)


@dataclass
class _Said:
    """What a claim says, in the forms in which facts are compared with it."""

    allowed: np.ndarray  # [cell]
    cells: np.ndarray  # [cell]: agreement
    chance: float
    figure: Figure | None = None
    lines: np.ndarray | None = None  # those that hold a name or a time


class Stage:
    """Some claims and their candidate facts. `scene` has them as tensors."""

    def __init__(
        self, setting: Setting, passage: Passage, claims: list[Claim], named: list[Condition], likeness: np.ndarray
    ) -> None:
        self.setting, self.passage, self.claims = setting, passage, claims
        self.facts = facts = setting.facts
        self.sentence = passage.sentence[[claim.start for claim in claims]]
        first, last = claims[0].start - _CONTEXT, claims[-1].end + _CONTEXT
        words = range(
            max(passage.bounds[max(self.sentence[0] - 1, 0)], first), min(passage.bounds[self.sentence[-1] + 1], last)
        )
        figures = np.array([c.core[0] for c in claims if c.kind == Kind.QUANTITY], int)
        hidden = np.array([(*c.core, min(c.core[0], c.end - 1)) for c in claims])
        windows = labels.windows(passage, words, hidden, figures)
        likeness = likeness[:, words.start : words.stop]
        label = setting.labels.features(windows, likeness)
        self.said = [self._said(claim) for claim in claims]

        earliest = max(passage.bounds[max(self.sentence[0] - scopes.REACH, 0)], first)
        self.conditions = [c for c in named if earliest <= c.start < words.stop]
        beside = np.pad(label[:, :, [labels.BACK, labels.ON, labels.ADJACENT]].mean(2), ((0, 0), (1, 0)))
        for claim, said, own in zip(claims, self.said, beside, strict=True):
            if claim.kind == Kind.QUANTITY:
                header = own[setting.labels.of_line[: len(facts.columns), 0]]
                self.conditions += scopes.figure_conditions(facts, claim, said.cells > 0.05 + 0.1 * _is_exact(claim), header)
        self.conditions.sort(key=lambda condition: condition.start)
        condition, self.visible = scopes.features(facts, passage, claims, self.conditions, figures)
        self.selections = list(self._selections())

        cells = np.stack([said.cells for said in self.said])
        others = (self.sentence[:, None] == self.sentence) & ~np.eye(len(claims), dtype=bool)
        self.scene = Scene(
            claim=_half(features.of_claims(passage, claims, words, windows, label, likeness, facts)),
            chance=torch.tensor([float(said.chance) for said in self.said]),
            ops=torch.tensor([[op in self._ops(claim) for op in Op] for claim in claims]),
            label=_half(label),
            condition=_half(condition),
            visible=torch.from_numpy(self.visible),
            column=_half(setting.profile.of_columns(claims)),
            line_conditions=torch.from_numpy(np.array([c.lines for c in self.conditions], bool).reshape(-1, facts.lines)),
            cell_taken=torch.from_numpy(others.astype(np.float32) @ (cells > 0.15).astype(np.float32) > 0),
            cell_allowed=torch.from_numpy(np.stack([said.allowed for said in self.said])),
            cell_agreement=_half(np.stack([cells, np.stack(list(map(self._ranks, claims)))], 2)),
            pair_intervals=torch.from_numpy(np.stack(list(map(self._pair_intervals, claims, self.said)))).float(),
            **setting.profile.tensors,
            **self._queries(),
        )

    def names_a_line(self, at: int) -> bool:
        """Whether the claim is some words of a header or a cell, which say what is meant."""
        claim = self.claims[at]
        if claim.kind == Kind.QUANTITY:
            return self.passage.words[claim.core[0]].stem in self.setting.profile.header_stems
        lines = self.said[at].lines
        return claim.kind == Kind.TEXT or (lines is not None and bool(lines.any()))

    def _ops(self, claim: Claim) -> set[Op]:
        ops, value = set(_OPS[claim.kind]), claim.value
        if claim.kind == Kind.QUANTITY and isinstance(value, Quantity):
            if value.form == "ordinal":
                return {Op.CELL, Op.RANK}
            if value.unit or value.step < 1 or value.number < 0:
                ops -= {Op.COUNT, Op.RANK}
            if value.unit != "%":
                ops -= {Op.GROWTH}
        return {Op.CELL, Op.ANY} & ops if claim.negated else ops

    def _said(self, claim: Claim) -> _Said:
        facts, profile, value = self.facts, self.setting.profile, claim.value
        numeric = ~np.isnan(facts.number)
        agreement = np.full(len(numeric), -1.0)
        if isinstance(value, Quantity):
            cues = self.passage.cue[self.passage.sentence == self.passage.sentence[claim.start]]
            figure = Figure(value, facts.terms, bool(np.isin(cues, (Cue.FALL, Cue.LESS, Cue.LOSES)).any()))
            # A cell given in thousands is rounded, and a text may know better.
            slack = facts.step / 2 * profile.scaled * (facts.step > value.step * value.scale)
            agreement = figure.agreement(facts.number, facts.terms_of, slack)
            if (ranges := np.flatnonzero(facts.high > facts.number)).size:
                agreement[ranges] = np.maximum(agreement[ranges], figure.agreement(facts.high[ranges], facts.terms_of[ranges]))
            digits = self.passage.words[claim.core[0]].stem in profile.header_stems
            return _Said(numeric, agreement, chance(value) + _IN_HEADER * digits, figure)
        if claim.kind == Kind.SIGN:
            return _Said(numeric, agreement, 0.5)
        if claim.kind == Kind.ANSWER:
            allowed = np.isin(np.arange(len(numeric)), claim.cells)
            return _Said(allowed, np.where(facts.answer == value, 1.0, -1.0), 0.5)
        if isinstance(value, Time):
            columns, cells = scopes.time_matches(facts, value)
            lines = scopes.lines_of(facts, claim, value)
        else:
            cells, lines = claim.cells, scopes.lines_of(facts, claim)
            columns = profile.rival_columns(cells, bool(self.passage.has(Trait.CAPITAL)[claim.start]) and not claim.negated)
        allowed, holds = np.isin(facts.column, columns), np.zeros(len(numeric), bool)
        holds[cells] = True
        if claim.negated:  # a list lacks a thing only if none of its entries is that thing
            holds = ~np.isin(facts.row * facts.lines + facts.column, (facts.row * facts.lines + facts.column)[holds])
        share = (holds[allowed].sum() + 1) / (allowed.sum() + 2)
        return _Said(allowed, np.where(holds, 1.0, -1.0), _COINCIDENCE * share, lines=lines)

    def _ranks(self, claim: Claim) -> np.ndarray:
        rank = self.setting.profile.rank
        stated = claim.value.number if isinstance(claim.value, Quantity) else np.nan
        return np.where(rank == stated, 1.0, -1.0)

    def _pair_intervals(self, claim: Claim, said: _Said) -> np.ndarray:
        if said.figure:
            return said.figure.of_pairs(self.facts.terms)
        if isinstance(claim.value, int) and claim.kind == Kind.SIGN:
            return sign_intervals(claim.value)
        return np.zeros((len(OF_PAIR), READINGS, 3))

    def _selections(self) -> Iterator[Selection]:
        """Each sentence's selections: by its own conditions, and the last of each family before."""
        places = self.passage.sentence[[condition.start for condition in self.conditions]]
        seen = set()
        for sentence in np.unique(self.sentence):
            earlier, own = {}, []
            for at, condition in enumerate(self.conditions):
                if places[at] == sentence and (condition.source <= Source.TEXT or condition.fit > 0.3):
                    own.append(at)
                elif sentence - scopes.REACH <= places[at] < sentence and condition.source == Source.TIME:
                    earlier[condition.family] = at
            for index, axis in enumerate(self.setting.axes):
                for selection in scopes.selections(axis, self.conditions, [*earlier.values(), *own]):
                    if (index, selection.conditions) not in seen:
                        seen.add((index, selection.conditions))
                        yield selection

    def _queries(self) -> dict[str, torch.Tensor]:
        """The selections and measures, executed and compared with each claim."""
        facts, selections = self.facts, self.selections
        uses = np.zeros((len(selections), len(self.conditions)), bool)
        results, holders, parts, terms = [np.zeros((0, len(OF_MEASURE)))], [np.zeros((0, len(OF_MEASURE)), int)], [np.zeros((0, 2), int)], [np.zeros(0, int)]
        for index, selection in enumerate(selections):
            uses[index, list(selection.conditions)] = True
            if len(selection.chosen) > 1:
                found, members = selection.measure()
                kept = np.flatnonzero(~np.isnan(found[:, 0]))[:_MEASURES]
                results.append(found[kept])
                holders.append(selection.axis.members[members[kept]])
                parts.append(np.stack([selection.axis.across[kept], np.full(len(kept), index)], 1))
                terms.append(selection.axis.terms[kept])
        self.results, self.holders, self.measures = map(np.concatenate, (results, holders, parts))
        unit = np.concatenate(terms)
        allowed = (~self.visible).astype(np.float32) @ uses.T.astype(np.float32) == 0
        of_selections = np.full((len(self.claims), len(selections), len(OF_SELECTION)), -1.0, np.float32)
        of_measures = np.full((len(self.claims), len(self.results), len(OF_MEASURE)), -1.0, np.float32)
        sizes = np.array([len(selection.chosen) for selection in selections], float)
        for at, (claim, said) in enumerate(zip(self.claims, self.said, strict=True)):
            if said.lines is not None:
                self._compare_rows(claim, said, allowed[at], of_selections[at], of_measures[at])
            elif claim.kind == Kind.SIGN:
                change = self.results[:, Op.CHANGE - OF_MEASURE.start]
                of_measures[at, :, Op.CHANGE - OF_MEASURE.start] = np.where(np.sign(change) == claim.value, 1, -1)
            elif said.figure:
                counted = Figure(said.figure.said, _COUNTED, False)
                of_selections[at, :, 0] = counted.agreement(sizes, np.zeros(len(sizes), int))
                own = np.flatnonzero(allowed[at][self.measures[:, 1]])
                of_measures[at, own] = _measured(said.figure, self.results[own], unit[own])
        return {
            "selection": _half(features.of_selections(selections, self.conditions)),
            "selection_line": torch.tensor([facts.tables[s.axis.table].line for s in selections], dtype=torch.long),
            "selection_conditions": torch.from_numpy(uses),
            "selection_allowed": torch.from_numpy(allowed),
            "selection_agreement": _half(of_selections),
            "measure_parts": torch.from_numpy(self.measures),
            "measure_allowed": torch.from_numpy(allowed[:, self.measures[:, 1]]),
            "measure_agreement": _half(of_measures),
        }

    def _compare_rows(
        self, claim: Claim, said: _Said, allowed: np.ndarray, of_selections: np.ndarray, of_measures: np.ndarray
    ) -> None:
        """A name or a time against selections: some row has it, or the first, or an extreme one."""
        assert said.lines is not None
        tables = set(self.facts.table[said.allowed].tolist())
        for index in np.flatnonzero(allowed):
            selection = self.selections[index]
            axis = selection.axis
            across_columns = axis.members[0] < len(self.facts.columns)
            allowed[index] = claim.kind == Kind.TIME if across_columns else axis.table in tables
            has = said.lines[axis.members[selection.chosen]]
            if allowed[index] and has.any():
                some = max(has.mean(), 0.25) * (-1 if claim.negated else 1)
                of_selections[index, 1:] = some, *np.where([has.all(), has[0], has[-1]], 1, -1)
                for measure in np.flatnonzero(self.measures[:, 1] == index):
                    numbers = axis.numbers[selection.chosen[has], np.searchsorted(axis.across, self.measures[measure, 0])]
                    least, greatest = self.results[measure, :2]
                    gaps = np.fmin.reduce(numbers) - least, greatest - np.fmax.reduce(numbers)
                    of_measures[measure, :2] = [1 if gap == 0 else -np.fmin(gap / (greatest - least + 1e-9), 1) for gap in gaps]
            elif claim.negated:
                of_selections[index, Op.ANY - OF_SELECTION.start] = 1


_CONTEXT = 200  # words on either side of a scene's claims, in a text with no full stops


def _is_exact(claim: Claim) -> bool:
    return isinstance(claim.value, Quantity) and claim.value.relation in ("exact", "about")


def _measured(figure: Figure, results: np.ndarray, terms: np.ndarray) -> np.ndarray:
    """[measure, op]: agreement. A range needs both its ends, and a change is given by its size."""
    change, both = Op.CHANGE - OF_MEASURE.start, Op.RANGE - OF_MEASURE.start
    results = results.copy()
    results[:, change] = np.abs(results[:, change])
    found = figure.agreement(results, terms[:, None])
    ends = found[:, :2]
    found[:, both] = np.where(ends.min(1) > 0, ends.max(1), ends.min(1))
    return found


def _half(array: np.ndarray) -> torch.Tensor:
    return torch.from_numpy(np.ascontiguousarray(array, np.float32)).half()
