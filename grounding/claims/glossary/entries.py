"""A glossary, and the mentions that it adds to the literal ones."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from grounding.claims.mentions import CAPITAL, STOP, Candidate, Mention, Passage
from grounding.encoded import Match

_PHRASE = 4  # tokens from the main word of a paraphrase to its other words


class Known(NamedTuple):
    """A value that texts were seen to state."""

    tag: int
    chance: float
    capital: bool


class Paraphrase(NamedTuple):
    """A word that stands for a cell's value."""

    tag: int
    value: str | None  # None for a pronoun, which stands for any value
    weight: float
    uses: float  # training documents with both
    nickname: bool  # used beside the value's own words; a paraphrase is used instead of them


@dataclass(frozen=True)
class Glossary:
    """Known values by their pieces, set off by spaces; paraphrases by lemma; and `shape`s."""

    known: dict[str, Known] = field(default_factory=dict)
    paraphrases: dict[str, list[Paraphrase]] = field(default_factory=dict)
    shapes: dict[str, Known] = field(default_factory=dict)

    @classmethod
    def from_dict(cls, data: dict) -> "Glossary":
        """The inverse of `dataclasses.asdict`, through JSON."""
        return cls(
            {key: Known(*entry) for key, entry in data["known"].items()},
            {word: [Paraphrase(*p) for p in found] for word, found in data["paraphrases"].items()},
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
        """Add paraphrases, then known values that the passage's tables do not hold."""
        owner = {at: mention for mention in mentions for at in range(mention.start, mention.end)}
        if self.paraphrases:
            self._add_paraphrases(passage, mentions, owner)
        self._add_strangers(passage, owner, [form.key for form in passage.forms])
        if self.shapes:
            self._add_strangers(passage, owner, list(map(shape, passage.document.tokens)))
        return [owner[at] for at in sorted(owner) if owner[at].start == at]

    def _add_paraphrases(
        self, passage: Passage, mentions: list[Mention], owner: dict[int, Mention]
    ) -> None:
        last: Mention | None = None
        for at, found in self._paraphrased(passage, mentions).items():
            if at in owner:
                literal = {c[:3] for c in owner[at].candidates}
                if owner[at].end - owner[at].start == 1:
                    owner[at].candidates += [c for c in found if c[:3] not in literal]
                continue
            cells = {c[:3] for c in found}
            shared = [c for c in last.candidates if c[:3] in cells] if last else []
            if last and shared and _one_phrase(passage, last.end, at, owner):
                owner |= dict.fromkeys(range(last.end, at + 1), last)
                last.end, last.candidates = at + 1, shared
            else:
                last = owner[at] = Mention(at, at + 1, passage.forms[at].key, found)

    def _paraphrased(self, passage: Passage, mentions: list[Mention]) -> dict[int, list[Candidate]]:
        """The cells that each word paraphrases, in order of word."""
        places = [at for at, form in enumerate(passage.forms) if form.lemma in self.paraphrases]
        if not places:
            return {}
        holders: dict[tuple[int, str | None], list[tuple[int, int, int]]] = defaultdict(list)
        for value, tag, row, item in passage.cells:
            holders[tag, str(value)].append((tag, row, item))
            holders[tag, None].append((tag, row, item))
        stated = stated_cells(mentions)
        uses = [
            (at, cell, entry)
            for at in places
            for entry in self.paraphrases[passage.forms[at].lemma]
            for cell in holders.get((entry.tag, entry.value), ())
            if entry.nickname or cell not in stated
        ]
        # A text states a value once, around its commonest paraphrase. Other words that go with
        # the value elaborate on it.
        heads = {
            cell: passage.forms[at].lemma
            for at, cell, entry in sorted(uses, key=lambda use: use[2].uses)
            if not passage.forms[at].traits & STOP
        }
        spots = defaultdict(list)
        for at, cell, _ in uses:
            if passage.forms[at].lemma == heads.get(cell):
                spots[cell].append(at)
        found: dict[int, list[Candidate]] = defaultdict(list)
        for at, cell, entry in uses:
            if entry.nickname or any(abs(at - spot) <= _PHRASE for spot in spots[cell]):
                found[at].append(Candidate(*cell, Match.LEARNT, 0, entry.weight))
        return found

    def _add_strangers(self, passage: Passage, owner: dict[int, Mention], keys: list[str]) -> None:
        forms, beginnings, free = passage.forms, self._beginnings, 0
        for start in [at for at, key in enumerate(keys) if key in beginnings]:
            if start < free or (
                start in owner and owner[start].end > start + 1 and stated_cells([owner[start]])
            ):
                continue
            if (
                start in owner and forms[start].lemma in self.paraphrases
            ):  # `highly` is still `high`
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


def _one_phrase(passage: Passage, end: int, at: int, owner: dict[int, Mention]) -> bool:
    """Whether only a hyphen, or nothing, lies between two words."""
    gap = passage.document.tokens[end:at]
    return at not in passage.starts and (not gap or (list(gap) == ["-"] and end not in owner))


def _yields(mention: Mention, stranger: Mention) -> bool:
    """Whether a match is better read as a known value that is not in the tables."""
    if mention.start < stranger.start or mention.end > stranger.end:
        return False
    if mention.end - mention.start == stranger.end - stranger.start:
        return all(c.match == Match.NEAR for c in mention.candidates)
    return any(c.match != Match.WHOLE for c in mention.candidates) and all(
        c.match != Match.LEARNT for c in mention.candidates
    )
