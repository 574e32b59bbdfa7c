"""Blanks out the values of aligned sentences, and learns how the corpus writes its numbers."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import NamedTuple

import torch

from grounding import ragged
from grounding.corpus.language import Language
from grounding.encoded import Numeral, Trait
from grounding.generation.aligned import Aligned
from grounding.generation.conditions import FactCondition
from grounding.generation.facts import SubjectFact
from grounding.generation.template import DATE_STYLES, Agreement, Part, Slot, joined
from grounding.generation.writer import write_date
from grounding.models.base import Kind

_AROUND_DIGITS = re.compile(r"([^\d\-−+.]*).*\d(\D*)", re.DOTALL)
_THOUSANDS = re.compile(r"\d\D\d{3}\b")
_SMALL = 9  # writers who spell numbers out do so up to here, at least
_COUNTED_WORDS = 2  # after a number, so many words may agree with it


class Marked(NamedTuple):
    """A span, with what delexicalising asks of it."""

    start: int
    end: int
    fact: int
    kind: int
    said: float  # NaN unless it is a number
    numeral: int
    sentence: int


@dataclass
class Pattern:
    """One sentence with slots. It is `faithful` if filling them gives back what it said."""

    sentence: int
    document: int
    table: int  # its subject's
    opens: bool  # it is the first of its text
    values: Sequence[float]  # the facts of its subject
    parts: list[Part] = field(default_factory=list)
    when: set[FactCondition] = field(default_factory=set)
    slots: dict[int, Slot] = field(default_factory=dict)  # by first token
    columns: set[int] = field(default_factory=set)  # those that it states, on either side
    symbols: list[int] = field(default_factory=list)  # word ids, and -1 - fact for a slot
    faithful: bool = True


class Delexicalizer:
    """Turns the sentences of an aligned corpus into patterns."""

    def __init__(self, aligned: Aligned, language: Language) -> None:
        self.aligned, self.language = aligned, language
        corpus, spans = aligned.corpus, aligned.spans
        self.tokens = [token for document in aligned.data.documents for token in document.tokens]
        self.word, self._span_at = corpus.tokens.word.tolist(), aligned.span_at.tolist()
        self.bounds = corpus.sentence_bounds.tolist()
        self._offsets, self._column = corpus.document_bounds.tolist(), aligned.facts.column.tolist()
        self._pieces = cache(language.pieces)
        plain = Trait.STOP | Trait.ALPHABETIC
        countable = aligned.free & ((corpus.tokens.traits & plain) == Trait.ALPHABETIC)
        countable[corpus.sentence_bounds[:-1]] = False
        self._countable = [*countable.tolist(), False]
        number = torch.full_like(corpus.tokens.word, -1)
        number[corpus.numbers.start] = torch.arange(len(corpus.numbers.start))
        number = number[spans.start].masked_fill(spans.kind != Kind.NUMBER, -1)
        said = ragged.pick(corpus.numbers.value, number, torch.nan)
        numeral = ragged.pick(corpus.numbers.numeral, number)
        columns = spans.start, spans.end, aligned.fact, spans.kind, said, numeral, aligned.sentence
        self.spans = list(map(Marked, *(column.tolist() for column in columns)))
        numbers = [s for s in self.spans if s.numeral not in (-1, Numeral.ORDINAL)]
        self._forms = self._learn_forms(numbers)
        self._grouping = Counter[int]()  # by fact: votes for `1,250` over `1250`
        for span in (span for span in numbers if abs(span.said) >= 1000):
            written = " ".join(self.tokens[span.start : span.end])
            self._grouping[span.fact] += 1 if _THOUSANDS.search(written) else -1
        self._spelt_before, self.number_words = self._learn_spelling(numbers)

    def _counted(self, span: Marked) -> Iterator[int]:
        """The tokens after a number that may agree with it."""
        for at in range(span.end, span.end + _COUNTED_WORDS):
            if not self._countable[at]:
                return
            yield at

    def _learn_forms(self, numbers: list[Marked]) -> dict[tuple[int, bool], str]:
        """The usual form of each word after 1, and after other numbers."""
        uses = Counter(
            (self.word[at], span.said == 1, self.tokens[at])
            for span in numbers
            for at in self._counted(span)
        )
        return {(word, one): form for (word, one, form), _ in reversed(uses.most_common())}

    def _context(self, span: Marked) -> tuple[int, bool]:
        after = self.word[span.end] if span.end < len(self.word) else -1
        return after, self.tokens[span.start - 1] == "-"

    def _learn_spelling(
        self, numbers: list[Marked]
    ) -> tuple[set[tuple[int, bool]], dict[int, str]]:
        """The contexts in which small numbers are spelt out, and the words for those that are."""
        votes: dict[tuple[int, bool], int] = defaultdict(int)
        for span in numbers:
            if span.said <= _SMALL:
                votes[self._context(span)] += -1 if span.numeral == Numeral.DIGITS else 1
        contexts = {context for context, vote in votes.items() if vote > 0}
        uses = Counter(
            (span.said, self.tokens[span.start].lower() * (span.numeral == Numeral.WORD))
            for span in numbers
            if span.numeral != Numeral.ARTICLE and self._context(span) in contexts
        )
        usual = {
            value: word
            for (value, word), _ in reversed(uses.most_common())
            if self.language.numbers.cardinal(word) == value or (not word and value > _SMALL)
        }
        return contexts, {int(value): word for value, word in sorted(usual.items()) if word}

    def span_at(self, token: int) -> Marked | None:
        """The span that holds a token."""
        return self.spans[self._span_at[token]] if self._span_at[token] >= 0 else None

    def lemmas(self, span: Marked) -> str:
        """A span's words, as a lexicon spells them."""
        return " ".join(map(self.aligned.words.__getitem__, self.word[span.start : span.end]))

    def patterns(self, sentences: torch.Tensor, plain: bool = False) -> Iterator[Pattern]:
        """A pattern of each of these sentences, which must have subjects.

        A `plain` one is the paper's: a category keeps its words, and no word agrees with a number.
        """
        aligned = self.aligned
        offered = aligned.data.offered[aligned.subject[sentences]]
        opens = ragged.ordinal(aligned.document)[0] == 0
        about, values = (aligned.document, aligned.table, opens), aligned.values.numpy()
        columns = offered, sentences, *(part[sentences] for part in about)
        for rows, at, document, table, first in zip(*(c.tolist() for c in columns), strict=True):
            yield self._pattern(Pattern(at, document, table, first, values[at].data), rows, plain)

    def _text(self, document: int, start: int, end: int) -> str:
        first = self._offsets[document]
        place = self.aligned.data.documents[document].locate(start - first, end - first)
        return " ".join(place["text"].split())

    def _pattern(self, pattern: Pattern, rows: list[list[int]], plain: bool) -> Pattern:
        document = pattern.document
        first, last = self.bounds[pattern.sentence : pattern.sentence + 2]
        offsets, offset = self.aligned.data.documents[document].offsets, self._offsets[document]
        at, counted = first, dict[int, Marked]()
        while at < last:
            if at > first and (
                not offsets or offsets[at - offset - 1][1] < offsets[at - offset][0]
            ):
                pattern.parts.append(" ")
            span = self.span_at(at)
            if span is None or span.kind >= (Kind.CATEGORY if plain else Kind.WORD):
                token = (
                    self._agreeing(pattern, at, counted[at]) if at in counted else self.tokens[at]
                )
                counted = counted if isinstance(token, str) else {}
                pattern.parts.append(token)
                pattern.symbols.append(self.word[at])
                at += 1
                continue
            text, fact = self._text(document, at, span.end), self.aligned.facts.all[span.fact]
            if span.kind == Kind.NUMBER:
                self._add_number(pattern, span, text, fact, plain)
                if not plain and not pattern.slots[at].wording:
                    counted = dict.fromkeys(self._counted(span), span)
            else:
                self._add_text(pattern, span, text, fact, rows[fact.other][fact.tag.table])
            pattern.symbols.append(-1 - span.fact)
            pattern.columns.add(self._column[span.fact])
            at = span.end
        pattern.parts = list(joined(pattern.parts))
        return pattern

    def _agreeing(self, pattern: Pattern, at: int, number: Marked) -> Part:
        """The word after a number in both forms. If one is unknown, the number must stay put."""
        token, word = self.tokens[at], self.word[at]
        lemma, is_one = self.aligned.words[word], number.said == 1
        if not is_one and token.lower() == lemma:
            return token
        one = token if is_one else lemma if token == lemma + "s" else self._forms.get((word, True))
        many = self._forms.get((word, False)) if is_one else token
        if one is None or many is None:
            sign = math.copysign(1, pattern.values[number.fact])  # a difference is said without it
            pattern.when.add(FactCondition(number.fact, "=" if is_one else "!=", sign))
            return token
        return token if one.lower() == many.lower() else Agreement(one, many)

    def _add_number(
        self, pattern: Pattern, span: Marked, text: str, fact: SubjectFact, plain: bool
    ) -> None:
        value = pattern.values[span.fact]
        size = abs(value) if fact.kind == "delta" else value
        around = _AROUND_DIGITS.fullmatch(text) if span.numeral == Numeral.DIGITS else None
        before, after = around.groups() if around else ("", "")
        style = "words" if self._context(span) in self._spelt_before and not after else ""
        if span.numeral == Numeral.ARTICLE:
            style = "words"
        elif self._grouping[span.fact] > 0:
            style = "grouped"
        elif size != span.said and abs(100 * size - span.said) < 1e-6:
            style, size = "percent", span.said
        slot = Slot(span.fact, style)
        cardinal = self.language.numbers.cardinal(text.lower())
        is_cardinal = span.numeral == Numeral.ARTICLE or cardinal is not None
        if not (around or is_cardinal or plain):  # `third`, `pair`
            slot = Slot(span.fact, wording=text)
            pattern.when.add(FactCondition(span.fact, "=", value))
        pattern.faithful &= size == span.said and not any(map(str.isalpha, after[1:]))
        pattern.slots[span.start] = slot
        pattern.parts += [before, slot, after]

    def _add_text(
        self, pattern: Pattern, span: Marked, text: str, fact: SubjectFact, row: int
    ) -> None:
        cell = () if fact.tag.operator else self.aligned.data.cell(fact.tag, row)
        said, pieces = self._pieces(text), self._pieces
        styles = [
            style
            for value in cell
            for style in (DATE_STYLES if isinstance(value, date) else [""])
            if said
            == pieces(write_date(value, style, self.language.locale) if style else str(value))
        ]
        in_pair = fact.tag.names_row and self.aligned.facts.tables[fact.tag.table].max_rows == 2
        earlier = sum(slot.fact == span.fact for slot in pattern.slots.values())
        slot = Slot(span.fact, styles[0] if styles else "", earlier if len(cell) > 1 else 0)
        if not styles and fact.kind == "category":
            slot = Slot(span.fact, wording=text)
            code = pattern.values[span.fact]
            # A part of a value may have lost its qualifier: `cloudy` for `partly cloudy`.
            is_part = any(set(said) < set(pieces(str(value))) for value in cell)
            pattern.faithful &= len(cell) <= 1 and code >= 0 and not is_part
            pattern.when |= {FactCondition(span.fact, "=", code)} if code >= 0 else set()
        elif not styles:  # a surname will do for a name; an inflected or a misspelt one will not
            whole = {piece for value in cell for piece in pieces(str(value))}
            pattern.faithful &= fact.tag.names_row and whole.issuperset(said)
        pattern.faithful &= bool(slot.wording) or len(cell) > 1 or not earlier or in_pair
        pattern.slots[span.start] = slot
        pattern.parts.append(slot)
