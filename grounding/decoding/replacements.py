"""The words that would mend a claim which a trained model flags."""

from collections.abc import Iterator
from dataclasses import replace
from math import log
from typing import cast

from grounding.corpus.document import Document
from grounding.corpus.values import Terms
from grounding.readings import Fact, Reading
from grounding.tags.columns import title_terms
from grounding.tags.tagset import TagSet
from grounding.values import Found, Quantity, Time, reader, restate, restate_time
from grounding.values.agreement import Said, routes
from grounding.values.spelling import cased
from grounding.values.units import conversion

_AROUND = 4  # tokens on either side that may give a figure its hedge, currency or unit


def mended(reading: Reading, document: Document, tagset: TagSet, tag: int, row: int) -> Reading:
    """The reading with its replacement, if the cell in that `row` of its table gives just one."""
    values, column = tagset.cell(document, tag, row), tagset.columns[tag]
    if reading.kind == "word" or column.yes_no or len(values) != 1:
        return reading
    claim = _Claim(document, reading, tagset.language)
    if column.kind == "number":
        terms = Terms.of(column)
        if not tagset.tags[tag].operator:
            terms = tagset.read(document, tag, row).terms or terms
        terms = terms.under(*title_terms(document, tagset.language))
        return _with_figure(reading, claim, terms, tagset.tags[tag].operator == "delta")
    if column.kind in ("date", "time"):
        [held] = tagset.read(document, tag, row).times
        return reading._replace(replacement=claim.with_time(held) if held else None)
    [cell] = tagset.written(document, tag, row)
    if reading.kind == "category" and not cell.isupper():
        cell = cased(cell, claim.words)
    return reading._replace(replacement=cell)


def _with_figure(reading: Reading, claim: "_Claim", terms: Terms, unsigned: bool) -> Reading:
    fact, found = cast(Fact, reading.fact), next(claim.figures(), None)
    if found is None or not isinstance(fact.value, int | float):
        return reading
    said = cast(Quantity, found.value)
    held = abs(fact.value) if unsigned and said.number >= 0 else fact.value
    # A percentage may be a share of 1, and a table's scale may be unknown or left to the reader.
    unscaled = terms.scale is None or terms.scale > said.scale == 1
    scales = [terms.scale or said.scale, *[1] * unscaled]
    options = [
        (held * scale - route.offset * (not unsigned)) / route.factor
        for route in routes(Said.of(said), terms.unit)
        for scale in scales
    ]
    if not options:  # another currency, or another kind of unit
        return reading
    value = min(options, key=lambda x: abs(log((abs(x) + 1e-9) / (abs(said.value) + 1e-9))))
    new = restate(claim.text[found.start : found.end], said, value, claim.language)
    if conversion(said.unit, terms.unit) != (1, 0):
        words = claim.text[slice(*(found.unhedged or found[:2]))]
        exact = restate(words, replace(said, relation="exact", side=0), value, claim.language)
        fact = fact._replace(reason=f"{fact.reason.removesuffix('.')}, which is {exact}.")
    return reading._replace(fact=fact, replacement=claim.within(found, new))


class _Claim:
    """The flagged words, at `first:last` of the `text` around them."""

    def __init__(self, document: Document, reading: Reading, language: str) -> None:
        start, end = (
            max(reading.start - _AROUND, 0),
            min(reading.end + _AROUND, len(document.tokens)),
        )
        self.text, self.language = document.locate(start, end)["text"], language
        self.words = document.locate(reading.start, reading.end)["text"]
        self.last = len(document.locate(start, reading.end)["text"])
        self.first = self.last - len(self.words)

    def _values(self) -> Iterator[Found]:
        """The values that the words give among their neighbours, and then on their own."""
        find = reader(self.language).find
        for whole in (*find(self.text), *find(" " * self.first + self.words)):
            for found in (whole, *whole.ends):
                if self.first <= found.core[0] and found.core[1] <= self.last:
                    yield found

    def figures(self) -> Iterator[Found]:
        """Those that are amounts."""
        return (found for found in self._values() if isinstance(found.value, Quantity))

    def with_time(self, held: Time) -> str | None:
        """The words, stating this time."""
        for found in self._values():
            said = found.value if isinstance(found.value, Time) else found.value.time
            words = self.text[found.start : found.end]
            if said and (new := restate_time(words, said, held, self.language)):
                return self.within(found, new)
        return None

    def within(self, found: Found, new: str) -> str | None:
        """The flagged words once `found` reads `new`. None if words outside them would change."""
        text = self.text[: found.start] + new + self.text[found.end :]
        before, after = self.text[: self.first], self.text[self.last :]
        if not (text.startswith(before) and text[len(before) :].endswith(after)):
            return None
        return text[len(before) : len(text) - len(after)]
