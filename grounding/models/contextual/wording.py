"""The words that state no value, seen beside the numbers and names that have been grounded."""

from dataclasses import dataclass

import torch
import torch.nn.functional as F
from torch import Tensor

from grounding import ragged
from grounding.encoded import UNKNOWN, Numeral, Tensors, Trait
from grounding.models.contextual.evidence import Evidence
from grounding.models.contextual.focus import Focus
from grounding.models.contextual.reading import Readings
from grounding.models.contextual.units import REACH, Neighbours
from grounding.phrases.meanings import ORDINAL, PAIR, Uses

_IDIOM = 0.2  # a spelt number that its context all but fixes is a word: `three - point`
_RUN = 3  # the most tokens between two numbers of one run: `7 - of - 11`
_COUNTED = 2  # the most tokens between an ordinal and what it counts: `third of the runners`


@dataclass(frozen=True)
class StatedFigures(Tensors):
    """The claims that words can go with: numbers, and the values of rows that need no naming."""

    start: Tensor
    end: Tensor
    number: Tensor  # its index among the corpus's numbers, or -1
    tag: Tensor  # one past the last tag where it means no cell
    row: Tensor  # -1 where it means no cell
    probability: Tensor


class Wording:
    """A corpus's free words, each with its nearest figures and the rows in focus."""

    def __init__(self, evidence: Evidence, readings: Readings) -> None:
        self.reader, self.tags, self.corpus = evidence.reader, evidence.tags, evidence.reader.corpus
        claims, tokens, tags = evidence.claims, self.corpus.tokens, evidence.tags
        # The unit of a miswritten number still names the cell that was meant.
        right = readings.name | (readings.grounded >= readings.miswritten)
        meant = torch.where(readings.name, 1, readings.grounded + readings.miswritten)
        row = torch.where(right, readings.row, readings.expected_row).masked_fill(meant < 0.5, -1)
        tag = torch.where(right, readings.tag, readings.expected_tag).masked_fill(
            row < 0, len(tags.table)
        )

        numeral = ragged.pick(self.corpus.numbers.numeral, claims.number)
        idiom = (numeral == Numeral.WORD) & (readings.chance >= _IDIOM) & (readings.grounded < 0.5)
        self.evident_numbers = evidence.surface.counts & ~idiom
        is_number = self.evident_numbers | ((claims.number >= 0) & (row >= 0) & ~idiom)
        mention = (claims.mention >= 0) & (row >= 0) & right
        is_figure = is_number | (mention & self._wants_a_label()[tag])
        probability = torch.where(right, readings.probability, readings.miswritten)
        self.figures = StatedFigures(
            claims.start, claims.end, claims.number, tag, row, probability
        ).take(is_figure)

        taken = claims.take(
            is_number | mention | ((claims.mention >= 0) & tokens.has(Trait.CAPITAL)[claims.start])
        )
        self.free = ~tokens.has(Trait.PUNCTUATION | Trait.BREAK)
        self.free[ragged.expand(taken.start, taken.end)[1]] = False
        opens = torch.zeros_like(self.free)
        opens[self.corpus.sentence_bounds[:-1]] = True
        self.clause = (opens | tokens.has(Trait.BREAK)).cumsum(0)
        self.content = self.free & ~tokens.has(Trait.STOP) & (opens | ~tokens.has(Trait.NAME))
        self.token = self.free.nonzero()[:, 0]

        # Focus falls on a row where it is named, or else where its numbers are given: `He had 12`.
        sentence = evidence.contexts.sentence
        named = mention & ~ragged.pick(tags.category, readings.tag, True)
        place = sentence * len(self.corpus.rows.table) + row
        shifts = named | (is_number & (row >= 0) & ~torch.isin(place, place[named]))
        self.focus = Focus(self.reader, claims.start[shifts], row[shifts])

        valued = claims.mention >= 0
        self.mentions = claims.take(valued), readings.tag[valued], readings.row[valued]

        category = (claims.mention >= 0) & ragged.pick(tags.category, readings.expected_tag, False)
        telling, sentences = self.evident_numbers | category, len(self.corpus.sentence_bounds) - 1
        self.claims_made = sentence[telling].bincount(minlength=sentences).float()
        self.claims_meant = ragged.total(meant[telling], sentence[telling], sentences)

    def _wants_a_label(self) -> Tensor:
        """By tag: whether a text needs words to say which column it gives, as in `rated high`."""
        tags = self.tags
        among_others = tags.table.bincount()[tags.table] > 1
        return F.pad(among_others & ~tags.named_rows & ~tags.names_row, (0, 1))

    def places(self) -> Tensor:
        """A class for each figure: its table, and the tag that came before its run."""
        figures, start = self.figures, self.figures.start
        sentence, passed = self.corpus.tokens.sentence[start], self.content.cumsum(0)[start]
        joined = (self.clause[start] == self.clause[start].roll(1)) & (passed == passed.roll(1))
        joined &= start - figures.end.roll(1) <= _RUN
        joined[:1] = False
        previous = (~joined).nonzero()[:, 0][(~joined).cumsum(0) - 1] - 1
        before = figures.tag[previous].masked_fill(
            ragged.pick(sentence, previous) != sentence, len(self.tags.table) + 1
        )
        return before * self.reader.sizes.shape[1] + ragged.pick(
            self.corpus.rows.table, figures.row, 0
        )

    def neighbours(self, token: Tensor) -> Neighbours:
        """The figures on either side of these words."""
        figures = self.figures
        right = torch.searchsorted(figures.start, token)
        figure = torch.stack([right - 1, right.masked_fill(right == len(figures.start), -1)], 1)
        left_gap = token + 1 - ragged.pick(figures.end, figure[:, 0])
        distance = torch.stack([left_gap, ragged.pick(figures.start, figure[:, 1]) - token], 1)
        near = ragged.pick(self.clause[figures.start], figure) == self.clause[token, None]
        near &= (distance > 0) & (distance <= REACH)
        tag = ragged.pick(figures.tag, figure, 0)
        return Neighbours(self.corpus.tokens.word[token], distance * near, tag, figure)

    def negation(self, token: Tensor) -> Tensor:
        """The negation that only function words part from each token, or else the token itself."""
        before = (self.content | self.corpus.tokens.has(Trait.NEGATION) | ~self.free).nonzero()[
            :, 0
        ]
        at = ragged.pick(before, torch.searchsorted(before, token) - 1)
        negates = self.corpus.tokens.has(Trait.NEGATION)[at] & (
            self.clause[at] == self.clause[token]
        )
        return torch.where(negates & (at >= 0), at, token)

    def uses(self, only: Tensor | None = None) -> Uses:
        """Every content word, every two in a row or joined by a hyphen, and every ordinal that
        states no cell with the word that it counts; or `only` these keys.

        For learning, a row counts as in focus only within its own sentence.
        """
        tokens = self.corpus.tokens
        known = (tokens.word != UNKNOWN) & ~tokens.has(Trait.NEGATION)
        word = (self.content & known).nonzero()[:, 0]
        a, b = word[:-1], word[1:]
        joined = (b == a + 1) | ((b == a + 2) & tokens.has(Trait.HYPHEN)[a + 1])
        joined &= self.clause[a] == self.clause[b]
        a, b = a[joined], b[joined]
        numbers = self.corpus.numbers
        numbers = numbers.take((numbers.numeral == Numeral.ORDINAL) & self.free[numbers.start])
        counted = ragged.pick(word, torch.searchsorted(word, numbers.end))
        near = (counted >= 0) & (counted - numbers.end <= _COUNTED)
        near &= self.clause[counted] == self.clause[numbers.start]
        numbers, counted = numbers.take(near), counted[near]
        pairs = tokens.word[a] * PAIR + tokens.word[b], ORDINAL * PAIR + tokens.word[counted]
        parts = (
            torch.cat([tokens.word[word], *pairs]),
            torch.cat([word, a, numbers.start]),
            torch.cat([word + 1, b + 1, numbers.end]),
            torch.cat([numbers.value.new_zeros(len(word) + len(a)), numbers.value]),
        )
        wanted = slice(None) if only is None else ragged.find(only, parts[0]) >= 0
        phrase, start, end, said = (part[wanted] for part in parts)
        row, first = self.focus.views(start, 0 if only is None else 2), tokens.take(start)
        negated, denied = first.has(Trait.NEGATED), first.has(Trait.DENIED)
        return Uses(phrase, start, end, first.sentence, row, said, negated, denied)
