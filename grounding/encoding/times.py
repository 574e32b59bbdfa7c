"""Dates and times in a text, as mentions of the cells that they agree with."""

from collections.abc import Sequence
from functools import lru_cache
from math import prod

from grounding.encoded import Match, TimePart
from grounding.encoding.mentions import Candidate, Mention
from grounding.tags.cells import TimeCell
from grounding.values import Time

# How often two unrelated times of one corpus share a part.
_CHANCES = {
    "year": 0.1,
    "month": 1 / 12,
    "day": 1 / 30,
    "weekday": 1 / 7,
    "hour": 0.1,
    "minute": 0.5,
}
_LEAST_CHANCE, _MOST_CHANCE = 1e-3, 0.15
PART_WEIGHT = 0.5


def time_mention(tokens: range, said: Time, cells: Sequence[TimeCell]) -> Mention | None:
    """The mention that a time makes. None if no cell has any of its parts."""
    verdicts = [(cell, meets) for cell in cells if (meets := _meets(said, cell[0])) is not None]
    if not verdicts:
        return None
    candidates = []
    for (held, tag, row, item), meets in verdicts:
        whole = said.until is None and {*held.parts} - {"weekday"} <= {*said.parts}
        match, weight = (Match.WHOLE, 1.0) if whole else (Match.PART, PART_WEIGHT)
        candidates += [Candidate(tag, row, item, match, len(tokens), weight)] * meets
    parts = [part for part in said.parts if part != "weekday" or said.day is None]
    chance = _MOST_CHANCE if said.until else prod(_CHANCES[part] for part in parts)
    chance = min(max(chance, _LEAST_CHANCE), _MOST_CHANCE)
    return Mention(
        tokens.start,
        tokens.stop,
        "",
        candidates,
        time=(verdicts[0][0][1], chance, time_parts(said)),
    )


def time_parts(time: Time) -> int:
    """Its `TimePart` bits."""
    dated = {*time.parts} - {"hour", "minute"}
    return TimePart.DATE * bool(dated) | TimePart.CLOCK * (time.hour is not None)


_meets = lru_cache(1 << 14)(Time.meets)


def with_times(mentions: list[Mention], times: list[Mention]) -> list[Mention]:
    """Both, in order and apart. A name that holds a time's words, such as `May Street`, stays."""
    owner = {at: mention for mention in mentions for at in range(mention.start, mention.end)}
    for time in times:
        rivals = list(
            {id(m): m for at in range(time.start, time.end) if (m := owner.get(at))}.values()
        )
        literal = [m for m in rivals if any(c.match == Match.WHOLE for c in m.candidates)]
        if any(m.start < time.start or m.end > time.end for m in literal):
            continue
        if literal and (literal[0].start, literal[0].end) == (time.start, time.end):
            literal[0].candidates += time.candidates
            continue
        for rival in rivals:
            for at in range(rival.start, rival.end):
                del owner[at]
        owner |= dict.fromkeys(range(time.start, time.end), time)
    return [owner[at] for at in sorted(owner) if owner[at].start == at]
