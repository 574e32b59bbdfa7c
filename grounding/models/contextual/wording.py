"""The words that state no value, seen beside the numbers and names that have been grounded."""

import torch
from torch import Tensor

from grounding import ragged
from grounding.corpus.encoded import Numeral, Trait
from grounding.emissions.judgements import PAIR, Uses
from grounding.emissions.units import REACH, Neighbours
from grounding.models.contextual.evidence import Evidence
from grounding.models.contextual.reading import Readings

_IDIOM = 0.2  # a spelt number that its context all but fixes is a word: `three - point`


class Wording:
    """A corpus's free words, each with its nearest numbers and the rows in focus."""

    def __init__(self, evidence: Evidence, readings: Readings) -> None:
        self.reader = evidence.reader
        self.corpus = corpus = evidence.reader.corpus
        self.tags, claims, tokens = evidence.tags, evidence.claims, corpus.tokens
        numeral = ragged.pick(corpus.numbers.numeral, claims.number)
        meant = readings.grounded + readings.miswritten
        idiom = (numeral == Numeral.WORD) & (readings.chance >= _IDIOM)
        is_number = (claims.number >= 0) & (
            (readings.grounded >= 0.5) | (evidence.surface.counts & ~idiom)
        )
        is_number |= (numeral == Numeral.ARTICLE) & (meant >= 0.5)
        right = readings.grounded >= readings.miswritten
        tag = torch.where(right, readings.tag, readings.expected_tag)
        row = torch.where(right, readings.row, readings.expected_row)
        row = row.masked_fill(meant < 0.5, -1)
        tag = tag.masked_fill(row < 0, len(self.tags.table))
        self.numbers, self.number_tag, self.number_row = (
            claims.take(is_number),
            tag[is_number],
            row[is_number],
        )
        self.number_probability = (torch.where(right, readings.probability, readings.miswritten))[
            is_number
        ]

        taken = claims.take(
            is_number
            | (
                (claims.mention >= 0)
                & ((readings.grounded >= 0.5) | tokens.has(Trait.CAPITAL)[claims.start])
            )
        )
        self.free = ~tokens.has(Trait.PUNCTUATION | Trait.BREAK)
        self.free[ragged.expand(taken.start, taken.end)[1]] = False
        opens = torch.zeros_like(self.free)
        opens[corpus.sentence_bounds[:-1]] = True
        self.clause = (opens | tokens.has(Trait.BREAK)).cumsum(0)
        self.content = self.free & ~tokens.has(Trait.STOP) & (tokens.word != 0)
        self.content &= ~tokens.has(Trait.NAME) | opens
        self.token = self.free.nonzero()[:, 0]

        # Focus falls on a row where it is named, or else where its numbers are given: `He had 12`.
        named = (
            (claims.mention >= 0)
            & (readings.grounded >= 0.5)
            & ~ragged.pick(self.tags.category, readings.tag, True)
        )
        place = tokens.sentence[claims.start] * len(corpus.rows.table) + row
        unnamed = ~torch.isin(place, place[named])
        events = (named | (is_number & unnamed)) & (row >= 0)
        self._event_start, self._event_row = claims.start[events], row[events]
        self._tables = evidence.reader.sizes.shape[1]
        self._sole_rows = _sole_rows(evidence)
        self.number_place = self._places()
        evident = evidence.surface.counts & ~idiom | (
            (claims.mention >= 0)
            & ~named
            & ragged.pick(self.tags.category, readings.expected_tag, False)
        )
        sentence, sentences = (
            tokens.sentence[claims.start][evident],
            len(corpus.sentence_bounds) - 1,
        )
        self.claims_made = sentence.bincount(minlength=sentences).float()
        self.claims_meant = ragged.total(meant[evident], sentence, sentences)

    def _places(self) -> Tensor:
        """For each number, its table and the tag before its run (`7 of 11` is one run)."""
        numbers, tokens, width = self.numbers, self.corpus.tokens, len(self.tags.table) + 1
        sentence, passed = tokens.sentence[numbers.start], self.content.cumsum(0)
        joined = (self.clause[numbers.start] == self.clause[numbers.start.roll(1)]) & (
            numbers.start - numbers.end.roll(1) <= 3
        )
        joined &= passed[numbers.start] == passed[numbers.start.roll(1)]
        joined[:1] = False
        previous = (~joined).nonzero()[:, 0][(~joined).cumsum(0) - 1] - 1
        before = torch.where(
            ragged.pick(sentence, previous) == sentence, self.number_tag[previous], width
        )
        return before * self._tables + ragged.pick(self.corpus.rows.table, self.number_row, 0)

    def neighbours(self) -> tuple[Neighbours, Tensor]:
        """Each free word's numbers, and their [word, side] indices."""
        token, numbers = self.token, self.numbers
        right = torch.searchsorted(numbers.start, token)
        number = torch.stack([right - 1, right.masked_fill(right == len(numbers.start), -1)], 1)
        distance = torch.stack(
            [
                token + 1 - ragged.pick(numbers.end, number[:, 0]),
                ragged.pick(numbers.start, number[:, 1]) - token,
            ],
            1,
        )
        near = (ragged.pick(self.clause[numbers.start], number) == self.clause[token, None]) & (
            distance <= REACH
        )
        tag, place = (
            ragged.pick(self.number_tag, number, 0),
            ragged.pick(self.number_place, number, 0),
        )
        return Neighbours(self.corpus.tokens.word[token], distance * near, tag, place), number

    def focus(self, token: Tensor, sentences_back: int = 2) -> Tensor:
        """[token, view, table]: the row last in focus, and the row named right after the word."""
        tokens, rows = self.corpus.tokens, self.corpus.rows
        sentence, document = tokens.sentence[token], tokens.document[token]
        link = rows.link[self._event_row]
        views = []
        for table in range(self._tables):
            row = torch.where(
                rows.table[self._event_row] == table,
                self._event_row,
                link.masked_fill(ragged.pick(rows.table, link) != table, -1),
            )
            start, row = self._event_start[row >= 0], row[row >= 0]
            after = torch.searchsorted(start, token)
            before, after = after - 1, after.masked_fill(after == len(start), -1)
            before = before.masked_fill(ragged.pick(tokens.document[start], before) != document, -1)
            back = sentence - ragged.pick(tokens.sentence[start], before)
            back = back.masked_fill(before < 0, sentences_back + 1)
            ahead = ragged.pick(tokens.sentence[start], after) == sentence
            last = torch.where(
                back == 0,
                before,
                torch.where(ahead, after, before.masked_fill(back > sentences_back, -1)),
            )
            title = ahead & (ragged.pick(start, after) - token <= 2)
            found = ragged.pick(row, torch.stack([last, torch.where(title, after, last)], 1))
            sole = self._sole_rows[document, table, None]
            views.append(torch.where(sole >= 0, sole, found))
        return torch.stack(views, 2)

    def last_table(self, token: Tensor) -> Tensor:
        """The table of the row that came into focus last before each token."""
        last = torch.searchsorted(self._event_start, token) - 1
        same = (
            ragged.pick(self.corpus.tokens.document[self._event_start], last)
            == self.corpus.tokens.document[token]
        )
        return ragged.pick(self.corpus.rows.table[self._event_row], last.masked_fill(~same, -1))

    def beside_off_table(self, start: Tensor, end: Tensor) -> Tensor:
        """Whether a number that the tables do not hold stands right by each span, in its clause."""
        off = self.numbers.start[self.number_row < 0]
        span, at = ragged.expand(
            torch.searchsorted(off, start - 3), torch.searchsorted(off, end + 1)
        )
        return (
            ragged.total(
                (self.clause[off[at]] == self.clause[start[span]]).long(), span, len(start)
            )
            > 0
        )

    def uses(self, only: Tensor | None = None) -> Uses:
        """Every content word, and every two in a row or joined by a hyphen; or `only` these keys."""
        tokens = self.corpus.tokens
        first = self.content.nonzero()[:, 0]
        a, b = first[:-1], first[1:]
        joined = (b == a + 1) | ((b == a + 2) & tokens.has(Trait.PUNCTUATION)[a + 1])
        joined &= self.clause[a] == self.clause[b]
        a, b = a[joined], b[joined]
        phrase = torch.cat([tokens.word[first], tokens.word[a] * PAIR + tokens.word[b]])
        start, end = torch.cat([first, a]), torch.cat([first, b]) + 1
        if only is not None:
            wanted = ragged.find(only, phrase) >= 0
            phrase, start, end = phrase[wanted], start[wanted], end[wanted]
        return Uses(
            phrase, start, end, tokens.sentence[start], self.focus(start, 0 if only is None else 2)
        )


def _sole_rows(evidence: Evidence) -> Tensor:
    """[document, table]: the table's row where it has just one, else -1."""
    sizes = evidence.reader.sizes
    return torch.where(sizes == 1, sizes.flatten().cumsum(0).view_as(sizes) - 1, -1)
