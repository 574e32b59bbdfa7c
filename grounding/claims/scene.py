"""Puts a few sentences' claims beside the facts that they may mean, as the open model's tensors."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import numpy as np
import torch
from torch import Tensor

from grounding.claims import conditions, features, labels
from grounding.claims.axes import Selection, axes
from grounding.claims.comparison import compare, pair_intervals, possible_ops
from grounding.claims.conditions import REACH, Condition, Source
from grounding.claims.passage import Analyser, Passage
from grounding.claims.profile import Profile
from grounding.claims.proposals import Claim, Kind, Proposer
from grounding.claims.search import Queries
from grounding.corpus.glossary import NO_GLOSSARY, Glossary
from grounding.queries.factbase import FactBase
from grounding.scenes import Op, Scene
from grounding.tags import Operator
from grounding.values import Quantity

_CLAIMS, _PAIRS = 24, 1_000_000  # in one scene: claims, and claims times cells
_CONTEXT = 200  # words on either side of a scene's claims, in a text with no full stops
_NAMED = 0.3  # the share of a header that must stand by a figure for it to select rows
_PLAINLY = 0.15  # the agreement above which a cell is plainly the one stated


class Setting:
    """One document's data, prepared for any number of claims."""

    def __init__(
        self,
        data: Any,
        analyser: Analyser,
        operators: Sequence[Operator] = (),
        glossary: Glossary = NO_GLOSSARY,
    ) -> None:
        self.facts = FactBase(data, analyser.values, operators, glossary)
        self.labels = labels.Labels(self.facts, analyser)
        self.propose = Proposer(self.facts, self.labels, analyser)
        self.axes = list(axes(self.facts))
        self.profile = Profile(self.facts, self.labels, analyser)

    def stages(self, passage: Passage) -> Iterator["Stage"]:
        """The passage's claims, some sentences at a time."""
        if not self.facts.entries:
            return
        likeness = self.labels.likeness(passage)
        claims = self.propose(passage, likeness)
        named = list(conditions.named_conditions(self.facts, passage, claims))
        most = min(_CLAIMS, _PAIRS // max(len(self.facts.entries), 1))
        some: list[Claim] = []
        for _, own in groupby(claims, lambda claim: passage.sentence[claim.start]):
            sentence = list(own)
            if some and len(some) + len(sentence) > most:
                yield Stage(self, passage, some, named, likeness)
                some = []
            some += sentence
            while len(some) > 2 * _CLAIMS:  # a sentence that is a long list
                yield Stage(self, passage, some[:_CLAIMS], named, likeness)
                some = some[_CLAIMS:]
        if some:
            yield Stage(self, passage, some, named, likeness)


class Stage:
    """Some claims and their candidate facts. `scene` has them as tensors."""

    def __init__(
        self,
        setting: Setting,
        passage: Passage,
        claims: list[Claim],
        named: list[Condition],
        likeness: np.ndarray,
    ) -> None:
        self.setting, self.passage, self.claims, self.facts = (
            setting,
            passage,
            claims,
            setting.facts,
        )
        self.sentence = passage.sentence[[claim.start for claim in claims]]
        words, earliest = self._words(1), self._words(REACH).start
        figures = np.array([claim.core[0] for claim in claims if claim.kind == Kind.QUANTITY], int)
        hidden = np.array([(*claim.core, min(claim.core[0], claim.end - 1)) for claim in claims])
        windows, likeness = (
            labels.windows(passage, words, hidden, figures),
            likeness[:, words.start : words.stop],
        )
        label = setting.labels.features(windows, likeness)
        near, after = label[:, :, labels.ALIKE_NEAR].max(2), label[:, :, labels.ALIKE_AFTER]
        self._spoken = np.pad(np.stack([near, after]), ((0, 0), (0, 0), (1, 0)))
        self._known, self._first = likeness[1].max(1, initial=0), words.start
        headers = np.pad(label[:, :, : labels.WINDOWS], ((0, 0), (1, 0), (0, 0)))
        headers = headers[:, setting.labels.of_line[: len(self.facts.columns), 0]]
        # An identifier is meant only where the sentence calls it one.
        amounts = ((headers[..., labels.SENTENCE] == 1) | ~setting.profile.identifiers)[
            :, self.facts.column
        ]
        amounts &= ~np.isnan(self.facts.number)
        self.said = [
            compare(c, passage, setting.profile, own)
            for c, own in zip(claims, amounts, strict=True)
        ]

        self.conditions = [one for one in named if earliest <= one.start < words.stop]
        self.conditions += self._figure_conditions(headers[..., labels.BESIDE].mean(2))
        self.conditions.sort(key=lambda condition: condition.start)
        condition, self.visible = conditions.features(
            self.facts, passage, claims, self.conditions, figures
        )
        self.selections = list(self._selections())
        self.queries = Queries(self.facts, self.selections)

        forms, cues = features.of_claims(
            passage, claims, words, windows, label, likeness, self.facts
        )
        picked = np.array([one.lines for one in self.conditions], bool)
        self.scene = Scene(
            claim=_half(forms),
            cues=_half(cues),
            chance=torch.tensor([float(said.chance) for said in self.said]),
            ops=torch.tensor(
                [[op in own for op in Op] for c in claims for own in [possible_ops(c, passage)]]
            ),
            label=_half(label),
            condition=_half(condition),
            visible=torch.from_numpy(self.visible),
            column=_half(
                setting.profile.of_columns([getattr(c.value, "unit", None) for c in claims])
            ),
            line_conditions=torch.from_numpy(
                picked.reshape(len(self.conditions), self.facts.lines)
            ),
            pair_intervals=torch.from_numpy(
                np.stack(list(map(pair_intervals, claims, self.said)))
            ).float(),
            **setting.profile.tensors,
            **self._cells(),
            **self._queries(),
        )

    def names_a_line(self, at: int) -> bool:
        """Whether the claim is some words of a header or a cell, which say what is meant."""
        claim, lines = self.claims[at], self.said[at].lines
        if claim.kind == Kind.QUANTITY:
            return self.passage.words[claim.core[0]].stem in self.setting.profile.header_stems
        return claim.kind == Kind.TEXT or (lines is not None and bool(lines.any()))

    def spoken(self, at: int, line: int, after: bool = False) -> float:
        """How much of a line's best label stands near the claim, or right `after` it."""
        return float(self._spoken[int(after), at, self.setting.labels.of_line[line]].max())

    def known(self, word: int) -> float:
        """How like some label's word one of the claims' sentences' words is."""
        return float(self._known[min(word - self._first, len(self._known) - 1)])

    def _words(self, back: int) -> range:
        """The words of the claims' sentences, and of so many before them."""
        bounds = self.passage.bounds
        first = max(bounds[max(self.sentence[0] - back, 0)], self.claims[0].start - _CONTEXT)
        return range(first, min(bounds[self.sentence[-1] + 1], self.claims[-1].end + _CONTEXT))

    def _figure_conditions(self, headers: np.ndarray) -> Iterator[Condition]:
        for claim, said, named in zip(self.claims, self.said, headers, strict=True):
            if claim.kind == Kind.QUANTITY and isinstance(claim.value, Quantity):
                exact = claim.value.relation in ("exact", "about")
                bound = "" if exact else self.passage.written(claim.start, claim.end)
                agreeing = said.cells > _PLAINLY * exact
                yield from conditions.figure_conditions(self.facts, claim, agreeing, named, bound)

    def _selections(self) -> Iterator[Selection]:
        """Each sentence's selections: by its own conditions, and by the last time before it."""
        places, seen = self.passage.sentence[[one.start for one in self.conditions]], set()
        for sentence in np.unique(self.sentence):
            earlier, own = [], []
            for at, one in enumerate(self.conditions):
                if places[at] == sentence and (one.source <= Source.TEXT or one.fit > _NAMED):
                    own.append(at)
                elif sentence - REACH <= places[at] < sentence and conditions.DAYS in one.family:
                    earlier = [at]
            for index, axis in enumerate(self.setting.axes):
                for selection in conditions.selections(axis, self.conditions, earlier + own):
                    if (index, selection.conditions) not in seen:
                        seen.add((index, selection.conditions))
                        yield selection

    def _cells(self) -> dict[str, Tensor]:
        cells = np.stack([said.cells for said in self.said])
        stated = np.array(
            [c.value.number if isinstance(c.value, Quantity) else np.nan for c in self.claims]
        )
        ranks = np.where(self.setting.profile.rank == stated[:, None], 1, -1)
        others = (self.sentence[:, None] == self.sentence) & ~np.eye(len(cells), dtype=bool)
        return {
            "cell_taken": torch.from_numpy(_any_shared(others, (cells > _PLAINLY).T)),
            "cell_allowed": torch.from_numpy(np.stack([said.allowed for said in self.said])),
            "cell_agreement": _half(np.stack([cells, ranks], 2)),
        }

    def _queries(self) -> dict[str, Tensor]:
        uses = np.zeros((len(self.selections), len(self.conditions)), bool)
        for index, selection in enumerate(self.selections):
            uses[index, list(selection.conditions)] = True
        allowed = ~_any_shared(~self.visible, uses)
        figures = np.array([said.figure is not None for said in self.said])
        compared = list(map(self.queries.compare, self.claims, self.said, allowed))
        many = np.array([len(one.axis.members) > 2 for one in self.selections], bool)  # to count
        tables = [self.facts.tables[selection.axis.table].line for selection in self.selections]
        return {
            "selection": _half(features.of_selections(self.selections, self.conditions)),
            "selection_line": torch.tensor(tables, dtype=torch.long),
            "selection_conditions": torch.from_numpy(uses),
            "selection_allowed": torch.from_numpy(allowed & (many | ~figures[:, None])),
            "selection_agreement": _half(np.stack([own for own, _ in compared])),
            "measure_parts": torch.from_numpy(self.queries.measures),
            "measure_allowed": torch.from_numpy(allowed[:, self.queries.measures[:, 1]]),
            "measure_agreement": _half(np.stack([own for _, own in compared])),
        }


def _any_shared(some: np.ndarray, others: np.ndarray) -> np.ndarray:
    """[one, other]: whether two rows of masks have a place in common."""
    return some.astype(np.float32) @ others.T.astype(np.float32) > 0


def _half(array: np.ndarray) -> Tensor:
    return torch.from_numpy(np.ascontiguousarray(array, np.float32)).half()
