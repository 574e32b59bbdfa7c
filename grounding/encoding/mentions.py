"""Finds the runs of words in a document that resemble its string and category cells."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import compress, count, pairwise, repeat
from typing import NamedTuple

from grounding.corpus.document import Document
from grounding.corpus.language import ONSET, Form, Language
from grounding.encoded import Match, Trait
from grounding.encoding.spellings import Spelling, resembles, spell
from grounding.tags.cells import TextCell
from grounding.tags.tagset import TagSet

CAPITAL, STOP, ALPHABETIC = int(Trait.CAPITAL), int(Trait.STOP), int(Trait.ALPHABETIC)
_WHOLE, _PART, _NEAR = Match.WHOLE, Match.PART, Match.NEAR  # an enum is slow to look up
_JOINERS = frozenset(["-", "–", ".", "'", "’", '"', "``", "''", "&", "/", "£", "$", "€"])
_new = tuple.__new__  # makes a named tuple in half the time
_AMBIGUOUS = 50  # a part that this many values share says nothing


class Candidate(NamedTuple):
    """The fields of `encoded.Candidates`, less the mention."""

    tag: int
    row: int
    item: int
    match: int
    shared: int
    weight: float


@dataclass(slots=True)
class Mention:
    """A run of tokens, counted within its document."""

    start: int
    end: int
    key: str
    candidates: list[Candidate] = field(default_factory=list)
    row: int = -1
    time: tuple[int, float, int] | None = None  # its `known`, `chance` and `time` in `Mentions`


@dataclass(frozen=True, slots=True)
class Passage:
    """A document with its analysed tokens and its text cells."""

    document: Document
    forms: Sequence[Form]
    cells: Sequence[TextCell]
    starts: frozenset[int]  # of sentences

    def next_word(self, at: int) -> int:
        """The first word from `at` on, across a little punctuation within the sentence, or -1."""
        for index in (at, at + 1, at + 2):
            if index in self.starts or index >= len(self.forms):
                break
            if self.forms[index].key:
                return index
        return -1


Holders = list[tuple[Spelling, list[TextCell]]]


class MentionFinder:
    """Matches whole values, parts of them, and misspelt or inflected forms, longest first."""

    def __init__(self, language: Language, tagset: TagSet) -> None:
        self.language = language
        self.spell = lru_cache(1 << 15)(partial(spell, language=language))
        tables = tagset.schema.tables
        self.among_rows = [
            tables[tag.table].named_rows and tag.kind == "string" for tag in tagset.tags
        ]
        self.redundant = [tag.redundant for tag in tagset.tags]
        self.names_row = [tag.names_row for tag in tagset.tags]
        self.names = [column.kind == "string" for column in tagset.columns]
        self.silent = [column.yes_no for column in tagset.columns]  # a bare "no" states no cell

    def find(self, passage: Passage) -> list[Mention]:
        """The passage's mentions, in order."""
        by_value: dict[str, list[TextCell]] = defaultdict(list)
        for cell in passage.cells:
            if not self.silent[cell[1]]:
                by_value[cell[0]].append(cell)
        index: dict[str, Holders] = defaultdict(list)
        near: dict[str, list[str]] = defaultdict(list)
        for value, cells in by_value.items():
            spelling, _ = holder = self.spell(value), cells
            for key in spelling.runs:
                index[key].append(holder)
            for word in spelling.words:
                near[word[:ONSET]].append(word)
        forms = passage.forms
        cased = any(form.traits & CAPITAL for form in forms)
        mentions: list[Mention] = []
        free = 0
        starters = {
            form
            for form in set(forms)
            if form.key in index
            or form.base in index
            or (form.onset in near and any(map(resembles, repeat(form.key), near[form.onset])))
        }
        for start in compress(count(), map(starters.__contains__, forms)):
            if start >= free:
                for end, key, exact in reversed(self._runs(passage, start, index, near)):
                    if found := self._candidates(
                        passage, start, end, key, exact, index[key], cased
                    ):
                        mentions.append(Mention(start, end, key, found))
                        free = end
                        break
        return self._settle(passage, mentions)

    def _runs(
        self, passage: Passage, at: int, index: dict[str, Holders], near: dict[str, list[str]]
    ) -> list[tuple[int, str, bool]]:
        """(end, key, exact) for each run from token `at` that some value holds."""
        runs: list[tuple[int, str, bool]] = []
        key, exact = "", True
        while at >= 0:
            form = passage.forms[at]
            if key + form.key in index:
                key += form.key
            elif len(form.base) > ONSET and key + form.base in index:
                key, exact = key + form.base, False
            else:
                for word in near.get(form.onset, ()):
                    if key + word in index and resembles(form.key, word):
                        key, exact = key + word, False
                        break
                else:
                    break
            runs.append((at + 1, key, exact))
            at = passage.next_word(at + 1)
        return runs

    def _candidates(
        self,
        passage: Passage,
        start: int,
        end: int,
        key: str,
        exact: bool,
        holders: Holders,
        cased: bool,
    ) -> list[Candidate]:
        forms, tokens = passage.forms, passage.document.tokens
        inner = range(start + 1, end - 1)
        crossed = inner and [
            tokens[i] for i in inner if not forms[i].key and tokens[i] not in _JOINERS
        ]
        lower = cased and tokens[start].islower() and not tokens[start][0].isdigit()
        found = []
        for spelling, cells in holders:
            run = spelling.runs[key]
            if not run.telling or crossed and any(mark not in spelling.marks for mark in crossed):
                continue
            if run.share < 1 and (len(holders) > _AMBIGUOUS or _loose_end(forms[end - 1])):
                continue
            match = _NEAR if not exact else _WHOLE if run.share == 1 else _PART
            miscased = lower and spelling.capital and (run.words == 1 or run.share < 1)
            weight = run.share * (1 if exact else 0.5) * (0.9 if miscased else 1)
            for _, tag, row, item in cells:
                if not (miscased and self.among_rows[tag]):  # `green` is not the row named Green
                    found.append(_new(Candidate, (tag, row, item, match, run.words, weight)))
        return found

    def _settle(self, passage: Passage, mentions: list[Mention]) -> list[Mention]:
        """Drop the loose matches that the rest of the document tells against."""
        strongest: dict[tuple[int, ...], float] = defaultdict(float)
        covered: set[int] = set()
        for mention in mentions:
            covered.update(range(mention.start, mention.end))
            for candidate in mention.candidates:
                if candidate.weight > strongest[cell := candidate[:3]]:
                    strongest[cell] = candidate.weight
        for mention in mentions:
            first = mention.candidates[0]
            if len(mention.candidates) == 1 and first.weight == 1 and not self.redundant[first.tag]:
                continue
            if any(c.weight == 1 and not self.redundant[c.tag] for c in mention.candidates):
                mention.candidates = [c for c in mention.candidates if c.weight == 1]
                continue
            stranger = mention.end - mention.start == 1 and _in_other_name(
                passage, mention, covered
            )
            # A text gives a name once in full, and then by surname or in another case.
            proper = not stranger and passage.forms[mention.start].traits & CAPITAL
            mention.candidates = [
                c
                for c in mention.candidates
                if (
                    not stranger
                    if self.among_rows[c.tag]
                    else (proper and self.names[c.tag]) or c.weight >= min(strongest[c[:3]], 0.9)
                )
            ]
        return [mention for mention in mentions if mention.candidates]

    def name_rows(self, passage: Passage, mentions: list[Mention]) -> None:
        """Give each name its row.

        A shared one goes with the name that it touches, or else to the row last named in full.
        """
        for first, second in pairwise(mentions):
            if first.end == second.start:
                self._follow(passage, first, second)
                self._follow(passage, second, first)
        options = [
            [*{c.row: None for c in mention.candidates if self.names_row[c.tag]}]
            for mention in mentions
        ]
        named = {rows[0]: -at for at, rows in reversed(list(enumerate(options))) if len(rows) == 1}
        for at, (mention, rows) in enumerate(zip(mentions, options, strict=True)):
            if len(rows) > 1:
                rows.sort(key=lambda row: -named.get(row, -len(mentions)))
            if rows:
                mention.row = rows[0]
                named[mention.row] = at

    def _follow(self, passage: Passage, mention: Mention, beside: Mention) -> None:
        """Keep a name to the one row named beside it, if that row holds it or its initials."""
        rows = {c.row for c in beside.candidates if self.names_row[c.tag]}
        others = [c for c in mention.candidates if self.names_row[c.tag] and c.row not in rows]
        if len(rows) != 1 or not others:
            return
        kept = [c for c in mention.candidates if c not in others]
        if not any(c.row in rows for c in kept) and mention.end - mention.start > 1:
            words = passage.document.tokens[mention.start : mention.end]
            cell = "".join(word[0] for word in words), others[0].tag, *rows
            kept += [Candidate(*c[1:], Match.NEAR, 0, 0.5) for c in passage.cells if c[:3] == cell]
        if any(c.row in rows for c in kept):
            mention.candidates = kept


def _loose_end(form: Form) -> bool:
    return bool(form.traits & STOP) and not form.traits & CAPITAL


def _in_other_name(passage: Passage, mention: Mention, covered: set[int]) -> bool:
    """Whether one word stands in a longer name that is not the cell's: `Ben` in `Ben Nevis`."""
    return any(
        0 <= at < len(passage.forms)
        and at not in covered
        and at not in passage.starts
        and passage.forms[at].traits & (CAPITAL | STOP | ALPHABETIC) == CAPITAL | ALPHABETIC
        and not passage.document.tokens[at].isupper()
        for at in (mention.start - 1, mention.end)
    )
