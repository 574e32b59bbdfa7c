"""A glossary, and the mentions that it adds to the literal ones."""

import math
import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import compress, count
from operator import attrgetter
from typing import NamedTuple

from grounding.encoded import Match
from grounding.encoding.mentions import CAPITAL, Candidate, Mention, Passage

_KEY, _LEMMA = attrgetter("key"), attrgetter("lemma")


class Known(NamedTuple):
    """A value that texts were seen to state."""

    tag: int
    chance: float
    capital: bool


class Alias(NamedTuple):
    """A nickname or a pronoun: a word that stands for a name."""

    tag: int
    value: str | None  # None for a pronoun, which stands for any value
    weight: float
    uses: float  # training documents with both
    before: str = ""  # the lemmas of the name's other words, set off by spaces
    after: str = ""

    def span(self, passage: Passage, at: int) -> tuple[int, int]:
        """The start and end of the name whose word is token `at`, as far as the text has it."""
        before, after, forms = self.before.split(), self.after.split(), passage.forms
        start, end = at - len(before), at + 1 + len(after)
        return (
            start if list(map(_LEMMA, forms[start:at])) == before else at,
            end if list(map(_LEMMA, forms[at + 1 : end])) == after else at + 1,
        )


@dataclass(frozen=True)
class Glossary:
    """Known values by their pieces, set off by spaces; aliases by lemma; and `shape`s."""

    known: dict[str, Known] = field(default_factory=dict)
    aliases: dict[str, Alias] = field(default_factory=dict)
    shapes: dict[str, Known] = field(default_factory=dict)

    @classmethod
    def from_dict(cls, data: dict) -> "Glossary":
        """The inverse of `dataclasses.asdict`, through JSON."""
        data = _without_paraphrases(data) if "paraphrases" in data else data
        return cls(
            {key: Known(*entry) for key, entry in data["known"].items()},
            {word: Alias(*entry) for word, entry in data["aliases"].items()},
            {key: Known(*entry) for key, entry in data["shapes"].items()},
        )

    @cached_property
    def by_key(self) -> dict[str, Known]:
        """Known values by the key that a mention has."""
        return {
            pieces.replace(" ", ""): known for pieces, known in (self.known | self.shapes).items()
        }

    @cached_property
    def _beginnings(self) -> frozenset[str]:
        split = [pieces.split() for pieces in self.known | self.shapes]
        return frozenset("".join(p[:n]) for p in split for n in range(1, len(p) + 1))

    def complete(self, passage: Passage, mentions: list[Mention]) -> list[Mention]:
        """Add aliases, then known values that the passage's tables do not hold."""
        owner = {at: mention for mention in mentions for at in range(mention.start, mention.end)}
        places = list(_places(map(_LEMMA, passage.forms), self.aliases)) if self.aliases else []
        self._add_aliases(passage, owner, places)
        self._add_strangers(passage, owner, list(map(_KEY, passage.forms)))
        if self.shapes:
            self._add_strangers(passage, owner, list(map(shape, passage.document.tokens)))
        self._widen(passage, owner, places)
        return [owner[at] for at in sorted(owner) if owner[at].start == at]

    def _add_aliases(self, passage: Passage, owner: dict[int, Mention], places: list[int]) -> None:
        for at in places:
            alias = self.aliases[passage.forms[at].lemma]
            mention = owner.get(at) or Mention(at, at + 1, passage.forms[at].key)
            literal = {candidate[:3] for candidate in mention.candidates}
            found = [
                Candidate(tag, row, item, Match.LEARNT, 0, alias.weight)
                for value, tag, row, item in passage.cells
                if tag == alias.tag
                and alias.value in (None, value)
                and (tag, row, item) not in literal
            ]
            if found and mention.end - mention.start == 1:
                owner[at] = mention
                mention.candidates += found

    def _widen(self, passage: Passage, owner: dict[int, Mention], places: list[int]) -> None:
        """Give each nickname the rest of its name, where those words state nothing else."""
        for at in places:
            alias, mention = self.aliases[passage.forms[at].lemma], owner.get(at)
            if mention and (alias.before or alias.after):
                start, end = alias.span(passage, at)
                parts = [owner[token] for token in range(start, end) if token in owner]
                cells = {candidate[:3] for candidate in mention.candidates}
                if all(
                    start <= part.start
                    and part.end <= end
                    and cells.issuperset(candidate[:3] for candidate in part.candidates)
                    for part in parts
                ):
                    mention.start, mention.end = start, end
                    owner |= dict.fromkeys(range(start, end), mention)

    def _add_strangers(self, passage: Passage, owner: dict[int, Mention], keys: list[str]) -> None:
        forms, beginnings, free = passage.forms, self._beginnings, 0
        for start in _places(keys, beginnings):
            if start < free or (
                start in owner and owner[start].end > start + 1 and stated_cells([owner[start]])
            ):
                continue
            if start in owner and forms[start].lemma in self.aliases:
                continue
            key, at, longest = "", start, None
            while at >= 0 and (key := key + keys[at]) in beginnings:
                if key in self.by_key and (
                    forms[start].traits & CAPITAL or not self.by_key[key].capital
                ):
                    longest = Mention(start, at + 1, key)
                at = passage.next_word(at + 1)
            if longest and all(
                _yields(owner[at], longest) for at in range(start, longest.end) if at in owner
            ):
                owner |= dict.fromkeys(range(start, longest.end), longest)
                free = longest.end
                longest.candidates = self._abbreviated(passage, longest)

    def _abbreviated(self, passage: Passage, name: Mention) -> list[Candidate]:
        """The cells that hold just the initials of a known name, in that name's column."""
        words = passage.document.tokens[name.start : name.end]
        initials, tag = "".join(word[0] for word in words), self.by_key[name.key].tag
        cells = passage.cells if len(words) > 1 and initials.isupper() else ()
        return [
            Candidate(*cell[1:], Match.NEAR, 0, 0.5)
            for cell in cells
            if cell[:2] == (initials, tag)
        ]


def _places(words: Iterable[str], wanted: Container[str]) -> Iterator[int]:
    return compress(count(), map(wanted.__contains__, words))


def _without_paraphrases(data: dict) -> dict:
    """Format 1 kept paraphrases here: beside the aliases, and among the known values at a chance
    of one in twenty. They have gone to the model's lexicon.
    """
    words = data["paraphrases"]
    aliases = {word: entries[0][:4] for word, entries in words.items() if entries[0][4]}
    known = {
        key: entry
        for key, entry in data["known"].items()
        if key in aliases or key not in words or not math.isclose(entry[1], 0.05)
    }
    return data | {"known": known, "aliases": aliases}


@lru_cache(1 << 16)
def shape(token: str) -> str:
    """A token with its digits made alike: `#9` for `3` and `13th`, `#9999` for a year."""
    masked = re.sub(r"\d", "9", re.sub(r"(?<=\d)(st|nd|rd|th)$", "", token.lower()))
    return "#" + re.sub(r"(?<!9)99(?!9)", "9", masked)


def stated_cells(mentions: list[Mention]) -> set[tuple[int, ...]]:
    """(tag, row, item) of the cells whose whole value the text gives, if perhaps inflected."""
    return {
        c[:3]
        for mention in mentions
        for c in mention.candidates
        if c.match == Match.WHOLE or (c.match == Match.NEAR and c.weight > 0.4)
    }


def _yields(mention: Mention, stranger: Mention) -> bool:
    """Whether a match is better read as a known value that is not in the tables."""
    if mention.start < stranger.start or mention.end > stranger.end:
        return False
    if mention.end - mention.start == stranger.end - stranger.start:
        return all(c.match == Match.NEAR for c in mention.candidates)
    return any(c.match != Match.WHOLE for c in mention.candidates) and all(
        c.match != Match.LEARNT for c in mention.candidates
    )
