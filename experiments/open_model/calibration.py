"""Fits the verdict to the evidence on texts that the network has not seen, true and made false."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import torch
from corruption import edits
from variants import cluttered, falsified, flipped, outdone, recast, stray, thinned
from written import Report

from examples import passages
from grounding.open.claims import Kind, overlap
from grounding.open.evidence import Entail, Inquiry
from grounding.open.features import Features
from grounding.open.neighbours import with_neighbours
from grounding.open.network import Network
from grounding.open.passage import Source
from grounding.open.text import Analyser
from grounding.open.verdict import (
    AGREES,
    CALIBRATED_RATE,
    CONTRADICTS,
    UNRELATED,
    Calibration,
)

NOISE = 0.12  # on the evidence, in training
WEIGHTS = {
    "thinned": 0.5,
    "cluttered": 0.5,
    "statistics/dev": 2,
    "finance": 2,
}  # of sources; the others have 1
# How prone to error each kind of claim is taken to be: writers copy names, and work out relations.
PRONE = {Kind.FIGURE: 1.1, Kind.TIME: 0.7, Kind.NAME: 0.45, Kind.STATE: 1.3, Kind.RELATION: 1.7}
REVERSIBLE = ("gt", "lt", "ge", "le", "highest", "lowest", "rising", "falling")


class Truth(IntEnum):
    """What is known of some words."""

    TRUE, FALSE, UNRELATED, NOT_FALSE = range(4)


class Seen(NamedTuple):
    """The evidence on one claim."""

    kind: Kind
    joint: np.ndarray
    features: dict[str, float]
    truth: Truth
    characters: tuple[int, int]
    sentence: int
    facts: tuple[bool, bool]  # whether one agrees, and whether one differs


class Trial(NamedTuple):
    """One text, as the network weighed it."""

    source: str
    text: str
    claims: list[Seen]
    errors: list[tuple[int, int]]


class Examiner:
    """Runs a network on texts whose truth is known."""

    def __init__(
        self, network: Network, analyser: Analyser, entail: Entail, opposites: Mapping[str, str]
    ) -> None:
        self.network, self.analyser, self.opposites, self.rng = (
            network,
            analyser,
            opposites,
            random.Random(0),
        )
        self._entail, self._entailed = entail, {}

    def entail(self, cases: Sequence) -> np.ndarray:
        if new := [case for case in dict.fromkeys(cases) if case not in self._entailed]:
            self._entailed.update(zip(new, self._entail(new), strict=True))
        return np.stack([self._entailed[case] for case in cases])

    def trial(
        self, name: str, text: str, source: Source, known: Sequence[tuple[int, int, Truth]]
    ) -> tuple[Trial, list]:
        """The trial, and the edits that could make its claims false."""
        seen, possible = [], []
        for passage in passages(text, source, self.analyser):
            inquiry, words = Inquiry(self.network, Features(passage), self.entail), passage.text
            if not inquiry.found:
                continue
            possible += [
                (words.sentence[words.span(*edit[:2])[0]], edit)
                for edit in edits(inquiry, self.opposites, self.rng)
            ]
            for kind, named in with_neighbours(inquiry.found, passage).items():
                own = inquiry.found[kind]
                for at, claim in enumerate(own.claims):
                    span = words.characters(claim.tokens)
                    truths = [
                        truth for *place, truth in known if overlap(range(*place), range(*span))
                    ]
                    truth = (
                        Truth.FALSE
                        if Truth.FALSE in truths
                        else next(iter(truths), Truth.NOT_FALSE)
                    )
                    facts = own.agreeing[at] is not None, own.differing[at] is not None
                    features = {feature: float(values[at]) for feature, values in named.items()}
                    seen.append(
                        Seen(
                            kind,
                            own.joint[at],
                            features,
                            truth,
                            span,
                            words.sentence[claim.tokens[0]],
                            facts,
                        )
                    )
        return Trial(
            name, text, seen, [own[:2] for own in known if own[2] == Truth.FALSE]
        ), possible

    def corrupted(self, name: str, text: str, source: Source, possible: list) -> Iterator[Trial]:
        """A copy with at most one false claim a sentence."""
        chosen = dict(self.rng.sample(possible, len(possible)))
        edited, done, known = "", 0, []
        for start, end, words in sorted(chosen.values()):
            edited += text[done:start]
            known.append((len(edited), len(edited + words), Truth.FALSE))
            edited, done = edited + words, end
        if known:
            yield self.trial(f"{name}, corrupted", edited + text[done:], source, known)[0]

    def of_report(self, report: Report, other: Report) -> Iterator[Trial]:
        """The report; with less data, or some of the `other`; and with false words."""
        source = Source(report.data, self.analyser)
        trial, possible = self.trial("written", report.text, source, _truths(report, ()))
        yield trial
        figures = {
            seen.characters
            for seen in trial.claims
            if seen.kind == Kind.FIGURE and seen.truth == Truth.TRUE
        }
        names = {  # another label in a label's place may well be true too
            seen.characters
            for seen in trial.claims
            if seen.kind == Kind.TIME or seen.kind == Kind.NAME and seen.features["capital"]
        }
        spans = figures | {span for span in sorted(names) if self.rng.random() < 0.4}
        slips = [
            own
            for own in possible
            if any(overlap(range(*own[1][:2]), range(*span)) for span in spans)
        ]
        yield from self.corrupted("written", report.text, source, slips)
        if self.rng.random() < 0.3:
            yield self.of_marked("thinned", thinned(report, self.rng), ())
        elif self.rng.random() < 0.7:
            yield self.of_marked("cluttered", cluttered(report, other, self.rng), ())
        yield from self._flipped(report)
        yield from self.outdone(report)
        yield from self.recast(report)
        if words := stray(other, self.rng):
            yield self.trial("stray", words, source, [])[0]
        sentence = {
            mark: next((s.sentence for s in trial.claims if s.characters[1] > mark.start), -1)
            for mark in report.claims
            if mark.false
        }
        left = self.rng.sample(list(sentence), len(sentence))
        for _ in range(2):
            if chosen := list({sentence[mark]: mark for mark in left}.values()):
                edited, false = falsified(report, chosen)
                yield self.trial("written, false", edited.text, source, _truths(edited, false))[0]
                left = [mark for mark in left if mark not in chosen]

    def of_simulated(self, report: Report) -> Iterator[Trial]:
        """The report as it is, and with one claim false."""
        source, marks = Source(report.data, self.analyser), [m for m in report.claims if m.false]
        for count in range(1 + bool(marks)):
            edited, false = falsified(report, self.rng.sample(marks, count))
            yield self.trial("simulated", edited.text, source, _truths(edited, false))[0]
        yield from self._flipped(report)

    def _flipped(self, report: Report) -> Iterator[Trial]:
        edited, false = flipped(report, self.rng)
        if false:
            yield self.of_marked("flipped", edited, false)

    def outdone(self, report: Report) -> Iterator[Trial]:
        """Of these, only the false claim is kept, as the changed cell may falsify others too."""
        for edited, false in islice(outdone(report, self.rng), 1):
            trial = self.of_marked("outdone", edited, false)
            yield trial._replace(claims=[s for s in trial.claims if s.truth == Truth.FALSE])

    def recast(self, report: Report) -> Iterator[Trial]:
        edited, marks = recast(report, self.rng)
        for mark in marks[:2]:
            yield self.of_marked("recast", *falsified(edited, [mark]))

    def of_marked(self, name: str, report: Report, false: Sequence[bool]) -> Trial:
        source = Source(report.data, self.analyser)
        return self.trial(name, report.text, source, _truths(report, false))[0]

    def of_prose(self, name: str, text: str, data: Any, copies: int = 1) -> Iterator[Trial]:
        source = Source(data, self.analyser)
        trial, possible = self.trial(name, text, source, [])
        yield trial
        for _ in range(copies):
            yield from self.corrupted(name, text, source, possible)


def _truths(report: Report, false: Sequence[bool]) -> list[tuple[int, int, Truth]]:
    return [
        (
            mark.start,
            mark.end,
            Truth.FALSE if false and false[at] else Truth.TRUE if mark.result else Truth.UNRELATED,
        )
        for at, mark in enumerate(report.claims)
    ]


def opposites(reports: Iterable[Report]) -> dict[str, str]:
    """For words that can be reversed, the true words that they most often stood for."""
    counts: dict[str, Counter] = defaultdict(Counter)
    level = set()  # words for no difference, which have no opposite
    for report in reports:
        names = set(re.findall("[a-z]+", repr(report.data).lower()))
        for mark in (mark for mark in report.claims if mark.false and mark.result):
            true, false = _differing(mark.words.split(), mark.false.split())
            if mark.result.op == "eq":
                level.add(true)
            worded = all(re.fullmatch("[a-z-]+( [a-z]+)?", own) for own in (true, false))
            named = all(names & set(own.split()) for own in (true, false))
            answer = isinstance(mark.result.value, bool) and mark.result.op is None
            if (mark.result.op in REVERSIBLE or answer) and worded and not named:
                counts[false][true] += 1
                counts[true][false] += 0.5
    best = {
        words: max(own.items(), key=lambda other: (other[1], counts[other[0]].total()))
        for words, own in sorted(counts.items())
    }
    return {
        words: other
        for words, (other, count) in best.items()
        if count > 1.5 or not level & {words, other}
    }


def _differing(one: list[str], other: list[str]) -> tuple[str, str]:
    """Two phrases without the words that they start and end with alike."""
    for end, rest in (0, slice(1, None)), (-1, slice(-1)):
        while one[1:] and other[1:] and one[end] == other[end]:
            one, other = one[rest], other[rest]
    return " ".join(one), " ".join(other)


def _weight(trial: Trial, seen: Seen) -> float:
    """A copy's true claims were seen in its original, and a corruption is less real than a slip."""
    source, corrupted, _ = trial.source.partition(", corrupted")
    repeated = trial.errors and seen.truth != Truth.FALSE
    return WEIGHTS.get(source, 1) * (0.7 if corrupted else 1) * (0.3 if repeated else 1)


def fit(kind: Kind, trials: Sequence[Trial], steps: int = 2000, decay: float = 0.7) -> Calibration:
    """The calibration of one kind of claim."""
    claims = [
        (seen, _weight(trial, seen))
        for trial in trials
        for seen in trial.claims
        if seen.kind == kind and (seen.truth != Truth.FALSE or seen.facts[1])
    ]
    joint = torch.tensor(np.stack([seen.joint for seen, _ in claims]), dtype=torch.float)
    features = torch.tensor([list(seen.features.values()) for seen, _ in claims])
    truth = torch.tensor(
        [
            seen.truth if seen.truth != Truth.TRUE or seen.facts[0] else Truth.UNRELATED
            for seen, _ in claims
        ]
    )
    weight, false = torch.tensor([weight for _, weight in claims]), truth == Truth.FALSE
    rate = CALIBRATED_RATE * PRONE[kind]
    weight *= torch.where(false, rate / weight[false].sum(), (1 - rate) / weight[~false].sum())
    allowed = torch.zeros(len(Truth), 3, dtype=torch.bool)
    allowed[Truth.TRUE, AGREES] = allowed[Truth.FALSE, CONTRADICTS] = allowed[
        Truth.UNRELATED, UNRELATED
    ] = True
    allowed[Truth.NOT_FALSE, [AGREES, UNRELATED]] = True
    calibration = Calibration(features.shape[1])
    optimizer = torch.optim.AdamW(calibration.parameters(), 6e-3, weight_decay=decay)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, 6e-3, total_steps=steps, pct_start=0.1
    )
    drawn = weight * torch.where(false, 5, 1)  # false claims are few, so are seen more often
    for _ in range(steps):
        rows = torch.multinomial(drawn, 512, replacement=True)
        posterior = calibration(
            joint[rows], features[rows] + NOISE * torch.randn_like(features[rows])
        )
        own = posterior.masked_fill(~allowed[truth[rows], None], -1e4).logsumexp(2).mean(1)
        optimizer.zero_grad()
        (-own * (weight / drawn)[rows]).mean().backward()
        optimizer.step()
        schedule.step()
    return calibration
