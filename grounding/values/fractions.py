"""English fractions and multiples in words, which only their neighbours tell from other uses."""

import re

from grounding.values.phrases import any_of

_SIZES = {"third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7}
_SIZES |= {"eighth": 8, "ninth": 9, "tenth": 10, "twelfth": 12, "twentieth": 20, "hundredth": 100}
DENOMINATORS = {"half": 2, "halves": 2} | {
    word + plural: size for word, size in _SIZES.items() for plural in ("", "s")
}
_ADJECTIVES = {"double": 2, "triple": 3, "treble": 3, "quadruple": 4}
MULTIPLES: dict[str, float] = {"twice": 2, "thrice": 3, "halved": 0.5, "halving": 0.5, "once": 1}
MULTIPLES |= {
    word[:-1] + ending: size for word, size in _ADJECTIVES.items() for ending in ("e", "ed", "ing")
}

_WHOLE = r"(?:the|its|his|her|their|our|your|my|that|those|what|last|[\w ]{1,20}\w['’]s)\b"
_COMPARES = (
    rf"(?: +(?:of\b|as +\w+ +as\b|as +(?:much|many|long)\b|{_WHOLE}"
    r"|(?:more|less|fewer|higher|lower|above|below|off)\b|\w+er +than\b))"
)
_BEFORE_WHOLE = re.compile(_COMPARES).match
_BEFORE_PAUSE = re.compile(
    r" *(?:[,.;:)\n\t]|$)| +(?:to|in|on|at|from|over|since|while|and|but|for|with|a|an)\b"
).match
_BEFORE_VERB = re.compile(r" +(?:are|were|have|had|has|do|did|said|say|\w{2,}ed)\b").match
_AFTER_DEGREE = re.compile(
    r"\b(?:by|up|down|only|just|about|around|roughly|nearly|almost|than|over|under|least|is|was"
    r"|with|and|cut in) +(?:an? +)?\Z"
).search
_AFTER_CHANGE = re.compile(
    r"\b(?:by|up|down|only|about|roughly|nearly|almost|than) +(?:an? +)?\Z"
).search
_OPENS = re.compile(r"(?:^|[.,;:\n] *)(?:an? +)?\Z").search
_OF_A_PERIOD = re.compile(
    r"\b(?:first|second|1st|2nd|the|latter|last|each|other|top|bottom|opening|final|at|per|a"
    r"|that|this|either|one|front|back|\w+['’]s)[ -]+\Z"
).search
_NOT_NOW = re.compile(r" +(?:earlier|later|ago|before|after|past|time|in which)\b| ?-").match
_ONLY = re.compile(r"\b(?:only|just|than|least) +\Z").search
_EACH = re.compile(
    rf" +(?:an?|per|every) +{any_of(['hour', 'day', 'week', 'month', 'year'])}"
).match
_PRONOUN = re.compile(
    r"\b(?:the +(?:only +|other +|last +|next +|first +|same +|new +|old +|odd +|\w{3,}est +)?"
    r"|this +|each +|no +|which +)\Z"
).search
_CONTEXT = 24


def _lead(low: str, start: int) -> str:
    return low[max(0, start - _CONTEXT) : start]


def of_a_period(low: str, start: int) -> bool:
    """Whether the `half` here is that of a game or a year."""
    return _OF_A_PERIOD(_lead(low, start)) is not None


def is_share(low: str, start: int, end: int) -> bool:
    """Whether a lone `half`, or a `third` after its article, is a part of something.

    So it is in `down a third` and `half the price`, but not in `a third goal` or `the first half`.
    """
    lead, word = _lead(low, start), low[start:end]
    if _NOT_NOW(low, end) or word == "half" and of_a_period(low, start):
        return False
    if _BEFORE_WHOLE(low, end):
        return True
    if word in ("half", "quarter") and _OPENS(lead) and _BEFORE_VERB(low, end):
        return True
    follows = _BEFORE_PAUSE(low, end) or _BEFORE_VERB(low, end)
    return bool(follows and (_AFTER_DEGREE if word in ("half", "quarter") else _AFTER_CHANGE)(lead))


def is_multiple(low: str, start: int, end: int) -> bool:
    """So it is in `double the price` and `only once`, but not in `a double room` or `once more`."""
    lead, word = _lead(low, start), low[start:end]
    if word == "once":
        return bool(_ONLY(lead) and _BEFORE_PAUSE(low, end) or _EACH(low, end))
    if word not in _ADJECTIVES:
        return not low.startswith((" down", " up ", " as a"), end) or word == "twice"
    if lead.rstrip().endswith("-") or lead.endswith(" a "):
        return False
    return bool(_BEFORE_WHOLE(low, end) or _AFTER_CHANGE(lead) and _BEFORE_PAUSE(low, end))


def is_pronoun(low: str, start: int, end: int) -> bool:
    """Whether `one` counts nothing: `the only one`, `no one`."""
    return _PRONOUN(_lead(low, start)) is not None and not low.startswith(("-", " -"), end)
