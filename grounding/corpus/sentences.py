"""Where sentences start in a list of tokens."""

import re
from collections.abc import Collection, Sequence

_STOPS = frozenset([".", "!", "?", "。", "！", "？", "؟", "।", "۔", "።", "!!", "!!!", "?!", "!?"])
_CLOSERS = frozenset([")", "]", "''", "”", "’", "」", "』", "）"])
_INITIALS = re.compile(r"(?:[^\W\d_]\.)+[^\W\d_]")
_TITLES = frozenset(["Mr", "Mrs", "Ms", "Dr", "Prof", "St", "Mt", "vs"])
_BEFORE_NUMBER = frozenset(
    ["No", "Nr", "Jan", "Feb", "Mar", "Apr", "Aug", "Sept", "Oct", "Nov", "Dec"]
)


def sentence_starts(tokens: Sequence[str], not_stops: Collection[int] = ()) -> list[int]:
    """The first token of each sentence. The full stops at `not_stops` end none."""
    starts = [0] if tokens else []
    for stop in [at for at, token in enumerate(tokens) if token in _STOPS]:
        if (
            not starts[-1] <= stop < len(tokens) - 1
            or stop in not_stops
            or _abbreviates(tokens, stop)
        ):
            continue
        start = stop + 1
        while start < len(tokens) and _closes(tokens, starts[-1], start):
            start += 1
        if start < len(tokens):
            starts.append(start)
    return starts


def _closes(tokens: Sequence[str], first: int, at: int) -> bool:
    """Whether the token after a stop still belongs to the sentence that starts at `first`."""
    if tokens[at] == '"':
        return tokens[first:at].count('"') % 2 == 1
    return tokens[at] in _STOPS or tokens[at] in _CLOSERS


def _abbreviates(tokens: Sequence[str], stop: int) -> bool:
    """Whether the stop was cut from `D.J.`, `Mr.` or `No. 8`."""
    if stop == 0 or tokens[stop] != ".":
        return False
    before = tokens[stop - 1]
    if before in _BEFORE_NUMBER:
        return tokens[stop + 1][:1].isdigit()
    return before in _TITLES or _INITIALS.fullmatch(before) is not None
