"""What the open model is told of claims and selections. No claim's value is in it."""

from collections.abc import Sequence

import numpy as np

from grounding.claims import labels
from grounding.claims.axes import Selection
from grounding.claims.conditions import Condition
from grounding.claims.cues import Cue
from grounding.claims.passage import Passage
from grounding.claims.proposals import Claim, Kind
from grounding.encoded import Trait
from grounding.queries.factbase import FactBase
from grounding.values import Quantity, Time
from grounding.values.units import dimension

_RELATIONS = ("about", "over", "at_least", "under", "at_most", "between")
_CUE_WINDOWS = 5

CUES = _CUE_WINDOWS * len(Cue)
CLAIM = len(Kind) + len(_RELATIONS) + 20 + 2 * labels.WINDOWS + 12
SELECTION = 4


def of_selections(selections: Sequence[Selection], conditions: Sequence[Condition]) -> np.ndarray:
    """[selection, feature]."""
    rows = []
    for selection in selections:
        families = {conditions[at].family for at in selection.conditions}
        union = len(families) < len(selection.conditions)
        rows.append([not families, len(families), union, len(selection.chosen) == 1])
    return np.array(rows, np.float32).reshape(-1, SELECTION)


def of_claims(
    passage: Passage,
    claims: Sequence[Claim],
    words: range,
    windows: np.ndarray,
    label: np.ndarray,
    likeness: np.ndarray,
    facts: FactBase,
) -> tuple[np.ndarray, np.ndarray]:
    """[claim, feature]: its form, with how well the data explains its context; and its cues."""
    at = np.arange(words.start, words.stop)
    start, end = np.array([(claim.start, claim.end) for claim in claims]).T[:, :, None]
    away = np.where(at < start, start - at - 1, at - end).clip(0)
    sentence, left, right, back, on = windows[:, :5].transpose(1, 0, 2)
    near = [
        left * np.exp(-away / 1.5),
        right * np.exp(-away / 1.5),
        back * np.exp(-away / 8),
        on * np.exp(-away / 6),
        sentence,
    ]
    cue = passage.cue[at, None] == np.arange(len(Cue))
    cues = np.minimum(np.stack(near, 1) @ cue.astype(np.float32), 1).reshape(len(claims), -1)

    # Words near the claim that the data knows nothing of may say that it is about something else.
    plain = passage.content[at] & (passage.cue[at] < 0) & ~passage.in_value[at]
    strange = plain * (1 - likeness[1].max(1, initial=0))
    spread = np.stack([*near, windows[:, 8]], 1)
    unexplained = [np.minimum(spread @ strange, 6) / 2, (spread @ strange) / (spread @ plain + 0.5)]
    covered = label[:, :, : 2 * labels.WINDOWS].max(1, initial=0)
    forms = np.array(
        [_form(passage, claims, index, facts) for index in range(len(claims))], np.float32
    )
    return np.concatenate([forms, covered, *unexplained], 1), cues


def _form(passage: Passage, claims: Sequence[Claim], index: int, facts: FactBase) -> list[float]:
    claim = claims[index]
    said = claim.value if isinstance(claim.value, Quantity) else Quantity(0)
    time = claim.value if isinstance(claim.value, Time) else Time()
    before, after = (_linked(passage, claims, index, step) for step in (-1, 1))
    cue = passage.cue[claim.start] if claim.kind == Kind.SIGN else -1
    written = [said.form == "word", said.form == "ordinal", said.step < 1, said.unit == "%"]
    written += [dimension(said.unit) == "money", said.unit is not None, said.scale != 1]
    name = bool(passage.traits[claim.start] & Trait.NAME)
    daily = time.day is not None or time.weekday is not None
    return [
        *(claim.kind == kind for kind in Kind),
        *(said.relation == relation for relation in _RELATIONS),
        *written,
        *(claim.negated, claim.share, claim.likeness, name),
        *(claim.period is not None, time.hour is not None, daily, before, after),
        *(cue in (Cue.RISE, Cue.FALL), cue in (Cue.BEATS, Cue.LOSES, Cue.EQUAL)),
        any(table.frame.printed for table in facts.tables),
        any(facts.is_table(table) for table in set(facts.table[claim.cells].tolist())),
    ]


def _linked(passage: Passage, claims: Sequence[Claim], index: int, step: int) -> float:
    """Whether `to` or a dash joins a figure to the next on one side: 1 if the second is larger."""
    own = claims[index]
    others = claims[index + 1 : index + 4] if step > 0 else claims[max(index - 3, 0) : index][::-1]
    other = next((claim for claim in others if claim.kind == Kind.QUANTITY), None)
    if other is None or own.kind != Kind.QUANTITY:
        return 0
    first, second = (own, other)[::step]
    between = slice(first.end, second.core[0])
    dashed = [word.lower for word in passage.words[between]] in (["-"], ["–"])
    if not (dashed or Cue.TO in passage.cue[between]) or between.stop - between.start > 10:
        return 0
    assert isinstance(first.value, Quantity) and isinstance(second.value, Quantity)
    return 1 if second.value.value >= first.value.value else -1
