"""The words that describe a document's lines, and how much of each stands around a claim."""

import re
from collections import Counter, defaultdict
from enum import IntEnum
from itertools import pairwise

import numpy as np

from grounding.claims.cues import CUES, Cue
from grounding.claims.passage import Analyser, Passage, Word
from grounding.encoding.spellings import resembles
from grounding.queries.factbase import FactBase

_MOST_NAMES = 400  # distinct names of a table's rows; beyond that, rows are found by mentions alone
_LONGEST = 24  # words of a label
_ROW_SLOTS = 8
_FUNCTION_WORD = 0.15  # the weight of one in a label
_ABBREVIATED = 0.8
_SHORTENED = 0.6  # the likeness of a word to a header made of some of its letters
_UNRELATED = 0.25  # the cosine of two words that have nothing in common
RELATED = 0.45
"""The cosine from which two words that look alike are forms of one."""

WINDOWS = 14
SENTENCE, BESIDE = 0, slice(3, 6)
ALIKE_AFTER = WINDOWS + 11  # in meaning, up to the next figure or clause
ALIKE_NEAR = [WINDOWS + SENTENCE, WINDOWS + 9]  # in meaning, in the sentence and the one before
FEATURES = 4 * WINDOWS + 6 + 13


class Role(IntEnum):
    """Where a label stands."""

    HEADER, UPPER_HEADER, TABLE, TITLE, BESIDE, STUB, SECTION, FIELD = range(8)


class Labels:
    """Headers, keys and the names of rows. Rivals are those of one role and level in a table."""

    def __init__(self, facts: FactBase, analyser: Analyser) -> None:
        self._ids: dict[tuple[tuple, tuple[Word, ...]], int] = {}
        self._slots: dict[int, list[int]] = defaultdict(list)
        for index in range(len(facts.tables)):
            self._of_columns(facts, index, analyser)
            if facts.is_table(index):
                self._of_rows(facts, index, analyser)
        width = max(map(len, self._slots.values()), default=1)
        self.of_line = np.zeros((facts.lines, width), np.int64)
        for line, own in self._slots.items():
            self.of_line[line, : len(own)] = own
        self.phrases = [words for _, words in self._ids]
        self.pairs = {
            (first.stem, second.stem)
            for (role, *_), words in self._ids
            for first, second in pairwise(words)
            if role not in (Role.FIELD, Role.BESIDE)
        }
        self._weigh([rivals for rivals, _ in self._ids])
        headers = {word for (role, *_), words in self._ids if role == Role.HEADER for word in words}
        self._shortened = {
            at: re.compile(".*?".join(word.lower))
            for at, word in enumerate(self.words)
            if word in headers and _is_shortened(word)
        }
        self.vectors = analyser.meanings(self.words)

    def _add(self, line: int, rivals: tuple, words: tuple[Word, ...]) -> None:
        if words:
            label = self._ids.setdefault((rivals, words[:_LONGEST]), len(self._ids)) + 1
            if label not in self._slots[line]:
                self._slots[line].append(label)

    def _of_columns(self, facts: FactBase, index: int, analyser: Analyser) -> None:
        table = facts.tables[index]
        firsts = {c: facts.number[facts.columns[c].cells[:1]] for c in table.columns}
        counted = [c for c, first in firsts.items() if (first > -np.inf).any()]
        for line in (table.line, *table.columns):
            column = facts.columns[line]
            phrases = [words for h in column.headers[::-1] if (words := analyser.phrase(h, True))]
            for level, words in enumerate(phrases):
                self._add(line, (Role.UPPER_HEADER if level else Role.HEADER, index, level), words)
            self._add(line, (Role.BESIDE, index), analyser.phrase(column.beside or ""))
            self._add(line, (Role.TABLE,), analyser.phrase(" ".join(table.frame.path[-1:]), True))
            if len(counted) == 1 and line in counted:  # its title says what its one figure is
                self._add(line, (Role.TITLE,), analyser.phrase(" ".join(table.frame.titles)))

    def _of_rows(self, facts: FactBase, index: int, analyser: Analyser) -> None:
        table, budget = facts.tables[index], _MOST_NAMES
        own = [line for line in table.columns if facts.columns[line].beside is None]
        stub = next((line for line in own if not facts.columns[line].section), None)
        for line in own:
            column = facts.columns[line]
            printed_stub = line == stub and table.frame.printed
            names = [
                (table.rows.start + entry.row, str(entry.raw))
                for entry in facts.entries[column.cells.start : column.cells.stop]
                if isinstance(entry.value, str) or column.section or printed_stub
            ]
            if (distinct := len({name for _, name in names})) <= budget:
                budget -= distinct
                role = Role.SECTION if column.section else Role.STUB if line == stub else Role.FIELD
                for row, name in names:
                    if len(self._slots[row]) < _ROW_SLOTS:
                        self._add(row, (role, index, line), analyser.phrase(name))

    def _weigh(self, rivals: list[tuple]) -> None:
        """Give each word of a label a weight, which is less if its rivals have the word too."""
        groups = {key: at for at, key in enumerate(dict.fromkeys(rivals))}
        self._group = np.array([groups[key] for key in rivals], int)
        distinct = [{word.stem: word for word in words} for words in self.phrases]
        shared = Counter(
            (key, stem) for key, own in zip(rivals, distinct, strict=True) for stem in own
        )
        ids: dict[Word, int] = {}
        entries = [
            (
                ids.setdefault(word, len(ids)),
                (word.content or _FUNCTION_WORD) / shared[key, stem] ** 0.5,
            )
            for key, own in zip(rivals, distinct, strict=True)
            for stem, word in own.items()
        ]
        self.words = list(ids)
        self._entry = np.array([word for word, _ in entries], int)
        self._weight = np.array([weight for _, weight in entries], np.float32)
        self._first = np.cumsum([0, *map(len, distinct)])[:-1].astype(int)
        self._total = self._summed(self._weight)
        sizes = np.bincount(self._group)
        self._static = np.array(
            [
                [
                    *(key[0] == role for role in Role),
                    np.log1p(total) / 2,
                    np.log(sizes[group]) / 3,
                    any(CUES.get(word.lower) in (Cue.SUM, Cue.ALL) for word in words[:2]),
                    any(word.lower[0].isdigit() for word in words),
                    any(CUES.get(word.lower) in _CHANGES for word in words),
                ]
                for key, words, total, group in zip(
                    rivals, self.phrases, self._total, self._group, strict=True
                )
            ],
            np.float32,
        ).reshape(len(rivals), 13)

    def _summed(self, by_entry: np.ndarray) -> np.ndarray:
        return np.add.reduceat(by_entry, self._first, -1) if len(self._first) else by_entry

    def best(self, by_word: np.ndarray) -> np.ndarray:
        """[..., label + 1]: the highest of each label's words, after a 0 for no label."""
        own = (
            np.maximum.reduceat(by_word[..., self._entry], self._first, -1)
            if self.phrases
            else by_word
        )
        return np.concatenate([np.zeros((*own.shape[:-1], 1), own.dtype), own], -1)

    def words_of(self, label: int) -> np.ndarray:
        """The content words of a label, which is counted from 1."""
        own = (
            np.split(self._entry, self._first[label - 1 : label + 1])[1]
            if label
            else self._entry[:0]
        )
        return own[[self.words[word].content for word in own]]

    def likeness(self, passage: Passage) -> np.ndarray:
        """[2, text's word, label's word]: whether they are one word, and how alike they mean."""
        by_stem, by_onset = defaultdict(list), defaultdict(list)
        for at, word in enumerate(self.words):
            by_stem[word.stem].append(at)
            if word.content and word.stem.isalpha():
                by_onset[word.stem[:3]].append(at)
        cosines = passage.vectors @ self.vectors.T
        same = np.zeros((len(passage.words), len(self.words)), np.float32)
        for at, word in enumerate(passage.words):
            for other in by_onset.get(word.stem[:3], ()) if word.content else ():
                stem = self.words[other].stem
                if cosines[at, other] >= RELATED and (
                    word.stem.startswith(stem) or resembles(word.stem, stem)
                ):
                    same[at, other] = _ABBREVIATED
            if word.stem in by_stem:
                same[at, by_stem[word.stem]] = 1
        alike = (cosines - _UNRELATED) / (1 - _UNRELATED)
        alike = np.maximum(alike, same).clip(max=1)
        for other, pattern in self._shortened.items():
            longer = [
                at
                for at, word in enumerate(passage.words)
                if word.content and pattern.match(word.lower)
            ]
            alike[longer, other] = np.maximum(alike[longer, other], _SHORTENED)
        # `men` is much like `females`, and tells against it only where there is `males` too.
        alike *= (alike / alike.max(1, keepdims=True, initial=1e-6)).clip(0) ** 2
        return np.stack([same, alike.clip(0)])

    def features(self, windows: np.ndarray, likeness: np.ndarray) -> np.ndarray:
        """[claim, label, feature], from [claim, window, word] weights and their `likeness`."""
        # A sum of fourth powers stands for a maximum, and is one matrix product.
        found = (windows[:, None] ** 2) ** 2 @ (likeness**2) ** 2
        found = np.minimum(np.sqrt(np.sqrt(found)), 1)  # [claim, 2, window, label's word]
        amount = self._summed(found[..., self._entry] * self._weight)
        share = (amount / self._total).reshape(len(windows), 2 * WINDOWS, -1).transpose(2, 0, 1)
        order = self._group.argsort(kind="stable")
        firsts = np.flatnonzero(np.diff(self._group[order], prepend=-1))
        rival = np.maximum.reduceat(share[order], firsts)[self._group] if len(order) else share
        amount = np.log1p(amount[:, :, :3].reshape(len(windows), 6, -1).transpose(2, 0, 1))
        static = np.broadcast_to(self._static[:, None], (*share.shape[:2], 13))
        return np.concatenate([share, share - rival, amount, static], 2).transpose(1, 0, 2)


def _is_shortened(word: Word) -> bool:
    """`REB`, `yds`: a few letters, in capitals or with no vowel after the first."""
    short = (
        word.content and word.lower.isalpha() and word.lower.isascii() and 3 <= len(word.lower) <= 4
    )
    return short and (word.acronym or set(word.lower[1:]).isdisjoint("aeiou"))


_CHANGES = (Cue.DIFFERENCE, Cue.RISE, Cue.FALL)


def windows(passage: Passage, words: range, hidden: np.ndarray, figures: np.ndarray) -> np.ndarray:
    """[claim, window, word]: how much each word counts in each window around a claim.

    `hidden` has each claim's [start, end) and its place; `figures` the places of all figures.
    """
    at = np.arange(words.start, words.stop)
    start, end, place = hidden.T[:, :, None]
    sentence = passage.sentence[place]
    own = (passage.sentence[at] == sentence) & ((at < start) | (at >= end))
    left, right = own & (at < end), own & (at >= start)
    away = np.where(at < start, start - at, at - end + 1).clip(1) - 1
    edges = np.concatenate([[-1], figures, [len(passage.words)]])
    last = edges[np.searchsorted(figures, place)]
    following = edges[np.searchsorted(figures, place, "right") + 1]
    opening = edges[np.searchsorted(figures, passage.bounds[sentence]) + 1]
    marks = np.cumsum(np.isin(passage.cue[at], (Cue.THAN, Cue.FROM)) & ~passage.in_value[at])
    # After `than` comes what the claim is measured against, unless the claim stands there itself.
    beyond = marks > marks[place - words.start]
    before = marks < marks[place - words.start]
    parts = [
        own,
        left,
        right,
        left & (at > last),
        right & (at < following),
        own & (away < 2),
        left * np.exp(-away / 8),
        right * np.exp(-away / 5),
        own & (passage.clause[at] == passage.clause[place]),
        passage.sentence[at] == sentence - 1,
        own & (at < opening),
        right & (at < following) & (passage.clause[at] == passage.clause[place]),
        own & beyond,
        own & ~beyond & ~before,
    ]
    return np.stack(parts, 1).astype(np.float32)
