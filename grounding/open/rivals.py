"""Which operands have a claim's name or time, and which have another in its place."""

from functools import cached_property

import numpy as np

from grounding.open.claims import Claim
from grounding.open.matching import Matching
from grounding.queries.lines import DERIVED, Role, Shape
from grounding.values import Time

_NAME = 50  # the most characters of one
_GRAINS = {"month": 1, "day": 2, "weekday": 2, "hour": 3}


class Rivals:
    """Knows the labels that lead to each of a passage's operands."""

    def __init__(self, matching: Matching) -> None:
        self.matching, self.passage, self.facts = matching, matching.passage, matching.passage.facts
        self.operands, listed = self.passage.candidates.operands, self.passage.candidates.lines
        filled = np.array([len(line.members) > 0 for line in listed])
        naming = filled & [line.shape not in (Shape.RUN, Shape.TOP, *DERIVED) for line in listed]
        both = filled & [line.shape == Shape.BOTH for line in listed]
        sides = matching.of_line.numpy() * naming[:, None], matching.others.numpy() * both[:, None]
        self._naming = np.pad(np.concatenate(sides, 1), ((0, 0), (0, 1)))
        self._compared: dict[Claim, tuple[np.ndarray, np.ndarray, np.ndarray]] = {}

    def by_label(self, claim: Claim) -> np.ndarray:
        """[label, from 1]: 1 if it is the claim's name or time, and -1 if it is a rival."""
        matching = self.matching
        if claim.mention:
            named = matching.mentioned(claim.mention) > 0
            found = np.where(named, 1, -1 * matching.kin(named))
        else:
            found = matching.timed(claim.time)
            periods = np.flatnonzero(matching.role == Role.PERIOD)
            # What is so of 2024 as a whole shows nothing of May 2024.
            grains = np.array([_grain(matching.labels[at].time) for at in periods])
            found[periods[grains < _grain(claim.time)]] = 0
        return np.concatenate([[0], found * (matching.role != Role.QUOTED)])

    def deciding(self, claim: Claim) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """[operand]: 1 if it has the name or time and -1 if it has another; that label; and the
        same signs for each label.
        """
        if claim not in self._compared:
            self._compared[claim] = self._deciding(claim)
        return self._compared[claim]

    @cached_property
    def _forms(self) -> np.ndarray:
        """[label, from 1]."""
        return np.array([0, *(_form(label.text) for label in self.matching.labels)])

    def _deciding(self, claim: Claim) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        own, by_label, itself = self.operands, self.by_label(claim), self.matching.of_operand
        strength = np.array([0, 2, 1])[by_label]  # a label that agrees prevails over a rival
        best = np.take_along_axis(self._naming, strength[self._naming].argmax(1)[:, None], 1)
        sides = np.append(best, 0)[np.stack([own.holder, own.row, own.column])]
        label = np.take_along_axis(sides, strength[sides].argmax(0)[None], 0)[0]
        # A like string of another column differs, unless the name only says which row it is in.
        other, said = (itself > 0) & np.isnan(own.value) & (by_label[label] == 0), claim.mention
        whole = said and said.share == 1 and not self.passage.source.index.is_header(said)
        other &= self._forms[itself] == (_form(said.texts[0]) if said and whole else -1)
        other &= (self.facts.answer[own.cell] == 0) & (by_label[itself] == 0)
        label = np.where((by_label[itself] != 0) | other, itself, label)
        return np.where(other, -1, by_label[label]), label, by_label


def _form(text: str) -> int:
    """Strings that could take each other's place are alike in capitals, digits and extent."""
    several = "," in text or len(text) > _NAME
    return text[:1].isupper() + 2 * any(map(str.isdigit, text)) + 4 * several


def _grain(time: Time | None) -> int:
    """How fine a time is, from 0 for a year."""
    return max((_GRAINS.get(part, 0) for part in time.parts), default=0) if time else 0
