"""The claims of a text: its figures, times and names, and the words that the network picks out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto

import numpy as np

from grounding.encoded import Trait
from grounding.open.mentions import Index, Mention
from grounding.open.text import Stated, Text
from grounding.queries.factbase import as_time
from grounding.values import Quantity, Time
from grounding.values.headers import spaced

_TAGGED = 0.15  # the probability from which a token may be part of a claim in words
_LONGEST = 8  # tokens of such a claim


class Kind(IntEnum):
    """What a claim asserts."""

    FIGURE = 0
    TIME = auto()
    NAME = auto()  # a cell or a header, in its own words
    STATE = auto()  # a cell, in other words: a paraphrase, a yes or no, a name that the data lacks
    RELATION = auto()  # a comparison, a direction, an extreme or a quantifier


NAMING = (Kind.NAME, Kind.TIME)
"""The kinds that may say which row or column is meant."""

TAGS = (None, Kind.STATE, Kind.RELATION)
"""What the network may take a token for."""


@dataclass(frozen=True, eq=False)
class Claim:
    """Some tokens that the data may bear out or contradict."""

    kind: Kind
    tokens: range
    stated: Stated | None = None
    mention: Mention | None = None
    code: bool = False  # it is compared exactly

    @property
    def said(self) -> Quantity:
        """A figure's value."""
        assert self.stated and isinstance(self.stated.found.value, Quantity)
        return self.stated.found.value

    @property
    def time(self) -> Time:
        """A time's value."""
        assert self.stated and (time := as_time(self.stated.found.value))
        return time


def overlap(one: range, other: range) -> bool:
    """Whether two runs of tokens share any."""
    return one.start < other.stop and other.start < one.stop


def spelt_claims(text: Text, mentions: Sequence[Mention], index: Index) -> list[Claim]:
    """The claims that show in the spelling: values, names that the data has, and other names."""
    quoted, known = np.zeros((2, len(text.tokens)), bool)
    for mention in mentions:
        known[mention.tokens] = mention.share == 1
        quoted[mention.tokens] = mention.share == 1 and not text.in_value[mention.tokens].all()
    claims = [
        Claim(kind, stated.tokens, stated)
        for stated in text.stated
        if not quoted[stated.tokens].all()  # the `1000` of a name is no figure
        for kind in _kinds(stated, index)
    ]
    around = {token: mention for mention in mentions for token in mention.tokens}
    strangers = [
        Claim(Kind.STATE, own, code=True)
        for own in text.codes
        if not (known[own].all() or _holds(around.get(own[0]), text.written(own)))
    ]
    strangers += _strangers(text, mentions, index, known)
    taken = np.zeros(len(text.tokens), bool)
    for claim in strangers:
        if not taken[claim.tokens].any():
            claims.append(claim)
            taken[claim.tokens] = True
    denied = text.has(Trait.DENIED)
    for mention in mentions:
        if not taken[mention.tokens].any() and _is_claim(text, mention, index):
            kind = Kind.STATE if denied[mention.tokens].any() else Kind.NAME
            claims.append(Claim(kind, mention.tokens, mention=mention))
    return sorted(claims, key=lambda claim: claim.tokens.start)


def _holds(mention: Mention | None, code: str) -> bool:
    """Whether a string has the whole of a code, as `1.2, A2DX` has `A2DX`."""
    whole = re.compile(rf"(?<!\w)(?<!\w[.-]){re.escape(code)}(?![.-]?\w)", re.IGNORECASE)
    return bool(mention and any(map(whole.search, mention.texts)))


def _kinds(stated: Stated, index: Index) -> Iterator[Kind]:
    """Four digits may be a year and a figure both, unless the data has that year or none."""
    value = stated.found.value
    time = as_time(value)
    if isinstance(value, Quantity) and not (time and time.year in index.years):
        yield Kind.FIGURE
    if time and (index.years or isinstance(value, Time)):
        yield Kind.TIME


def _is_claim(text: Text, mention: Mention, index: Index) -> bool:
    """A header's words say what is meant, and claim something only if they are a proper name."""
    first = mention.tokens[0]
    capital = bool(text.traits[first] & Trait.CAPITAL)
    if not any(own in index.facts.texts for own in mention.texts):
        return capital and mention.share == 1 and not text.opens[first]
    return capital or mention.share >= 0.3 or len(mention.tokens) > 1


def _strangers(
    text: Text, mentions: Sequence[Mention], index: Index, known: np.ndarray
) -> Iterator[Claim]:
    """Runs of capitalised words of which some word is nowhere in the data."""
    capital = text.has(Trait.CAPITAL) & ~text.in_value & ~known
    capital &= ~text.has(Trait.STOP) & np.array([bool(words) for words in text.words], bool)
    initials = {stem for own in mentions for t in own.texts for stem in index.stems[t][:1]}
    joined = capital[1:] & capital[:-1] & (np.diff(text.sentence) == 0)
    starts, ends = (np.flatnonzero(capital & ~np.pad(joined, side)) for side in ((1, 0), (0, 1)))
    for start, end in zip(starts.tolist(), (ends + 1).tolist(), strict=True):
        unknown = [
            at
            for at in range(start, end)
            if any(word.stem not in index.places for word in text.words[at])
            and not (end - at > 1 and text.words[at][0].stem[0] in initials)  # `Nia` for `N.`
        ]
        beside = known[max(start - 1, 0)] or known[min(end, len(known) - 1)]  # a title, a surname
        proper = any(not text.opens[at] for at in unknown) or unknown and end - start > 1
        if proper and not beside and text.analyser.language.code != "de":
            yield Claim(Kind.STATE, range(start, end))


def answered_claims(mentions: Sequence[Mention], index: Index) -> Iterator[Claim]:
    """To name a yes-or-no column is to answer it."""
    facts = index.facts
    for mention in filter(index.is_header, mentions):
        columns = (
            facts.columns[line] for text in mention.texts for line in index.headers.get(text, ())
        )
        if any(
            spaced(own.headers[-1]) in mention.texts and facts.answer[own.cells[:1]].any()
            for own in columns
        ):
            yield Claim(Kind.STATE, mention.tokens)


def tagged_claims(tags: np.ndarray, first: int, sentence: np.ndarray) -> Iterator[Claim]:
    """The runs of tokens that the network takes for claims, by [token, tag] from `first` on."""
    for tag, kind in enumerate(TAGS):
        start = 0
        while kind is not None and start < len(tags):
            end = start
            while (
                end < len(tags) and tags[end, tag] >= _TAGGED and sentence[end] == sentence[start]
            ):
                end += 1
            if end > start:  # its fringes are left out where its core is much surer
                own = tags[start:end, tag]
                kept = np.flatnonzero(own >= own.max() / 2)[:_LONGEST] + start + first
                yield Claim(kind, range(kept[0], kept[-1] + 1))
            start = max(end, start + 1)
