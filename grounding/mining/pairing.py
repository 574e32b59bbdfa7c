"""Step 1: pair records with the documents that are about them, one to one.

An index proposes a few documents for each record. Each gets log odds against "this record has no
document", from the name and from the other cells (as in Fellegi and Sunter's record linkage).
Pairs are taken best first, and a pair's score is its probability against the alternatives.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain, pairwise
from typing import Any, Literal

import torch

from grounding import ragged
from grounding.corpus.document import Corpus, Document
from grounding.corpus.inference import infer_schema
from grounding.corpus.language import Language
from grounding.corpus.readers import read_corpus, read_texts
from grounding.corpus.tables import with_data
from grounding.errors import GroundingError
from grounding.mining.names import ASIDE, Opening, Words, spellings
from grounding.mining.records import Record, SoughtValues, describe, name_column, word_terms
from grounding.mining.retrieval import Index

GOOD, UNSURE = 0.9, 0.2
"""The least score of each verdict."""

_CANDIDATES = 12  # documents that are compared with each record
_EVEN_ODDS, _NAME_SLOPE = 0.85, 25.0  # a name this alike says nothing; log odds for a unit more
_NO_NAME = 0.6  # below this, names are simply different
_IN_BODY = 0.76  # the likeness that a name has anywhere in the text
_CLEAR_NAME = 0.97
_FACT_SCALE = 2.5  # cells are not independent, so evidence above this has diminishing returns
_GRAM, _ROUNDS = 4, 3

Verdict = Literal["good", "unsure", "none"]


@dataclass(frozen=True)
class Pair:
    """A record, and its document unless the verdict is `none`. Both are given by id."""

    record: str
    name: str
    document: str | None
    score: float
    verdict: Verdict


@dataclass(frozen=True)
class Pairing:
    """A pair for each record, in order, and the column by which they were made."""

    pairs: list[Pair]
    name: str
    records: Corpus
    documents: Sequence[Document]
    places: list[int | None]  # of each record's document

    def corpus(self, unsure: bool = False) -> Corpus:
        """Every document, with its record's tables if the pair is good (or `unsure`)."""
        documents = [with_data(document, {}) for document in self.documents]
        for pair, record, at in zip(self.pairs, self.records, self.places, strict=True):
            if at is not None and (unsure or pair.verdict == "good"):
                documents[at] = documents[at].with_data_of(record)
        return replace(self.records, documents=documents)


def pair(records: Any, documents: Any, *, name: str | None = None, language: str = "en") -> Pairing:
    """Pair records with documents by the column `name`, or by the one that texts begin with.

    `records` is a `Corpus`, which brings its language, or a file, a frame or a list of dicts.
    `documents` is a list of `Document`s, a folder of text files, or any source with a text.
    """
    if not isinstance(records, Corpus):
        records = read_corpus(records, language=language, with_text=False)
    if not (isinstance(documents, Sequence) and all(isinstance(d, Document) for d in documents)):
        documents = read_texts(documents, language=records.language)
    if not len(records) or not documents:
        raise GroundingError(f"there are no {'documents' if len(records) else 'records'} to pair")
    return _pair(records, documents, name, Language.load(records.language))


def _pair(
    records: Corpus, documents: Sequence[Document], name: str | None, language: Language
) -> Pairing:
    openings = [(Opening.of_title(d, language), Opening.of_text(d, language)) for d in documents]
    name = name_column(records.documents, list(chain(*openings)), language, name)
    schema = infer_schema(records.documents, records.language, records.schema)
    described = describe(records.documents, schema, name, language)
    odds = _log_odds(described, documents, openings, language)
    pairs, places = [], []
    for record, own, (at, score) in zip(records, described, _assign(odds), strict=True):
        verdict: Verdict = "good" if score >= GOOD else "unsure" if score >= UNSURE else "none"
        place = None if verdict == "none" else at
        document = None if place is None else documents[place].id
        pairs.append(Pair(record.id, "; ".join(own.names), document, round(score, 3), verdict))
        places.append(place)
    return Pairing(pairs, name, records, documents, places)


def _name_terms(words: Words) -> Iterator[str]:
    """Terms that survive another spelling, and pairs of words for names made of common ones."""
    letters = "".join(words)
    yield from (f"#{letters[at : at + _GRAM]}" for at in range(max(1, len(letters) - _GRAM + 1)))
    yield from (f"#{first} {second}" for first, second in pairwise(words))
    yield from (f"#{word} " for word in words)


def _document_terms(
    documents: Sequence[Document], openings: list[tuple[Opening, Opening]], language: Language
) -> Iterator[Iterator[str]]:
    terms_of = cache(partial(word_terms, language=language))
    for document, (title, text) in zip(documents, openings, strict=True):
        words = {*ASIDE.findall(document.id), *document.tokens}
        yield chain(_name_terms(title.words), _name_terms(text.words), *map(terms_of, words))


def _log_odds(
    records: list[Record],
    documents: Sequence[Document],
    openings: list[tuple[Opening, Opening]],
    language: Language,
) -> list[dict[int, float]]:
    """For each record, the log odds of its candidate documents."""
    names = [spellings(record.names, language) for record in records]
    queries = [
        [*chain(*map(_name_terms, own), *(terms for _, terms in record.name_facts + record.facts))]
        for record, own in zip(records, names, strict=True)
    ]
    index = Index(_document_terms(documents, openings, language), chain.from_iterable(queries))
    record, document = torch.cat(list(index.search(queries, _CANDIDATES)), dim=1)
    candidates = list(zip(record.tolist(), document.tolist(), strict=True))
    likeness = torch.tensor(
        [
            max((o.bears(n) for o in openings[d] for n in names[r]), default=0.0)
            for r, d in candidates
        ]
    )
    in_body = SoughtValues.compare([own.name_facts for own in records], index, record, document)
    floor = torch.full_like(likeness, _NO_NAME)
    floor[in_body.candidate[in_body.found]] = _IN_BODY
    by_name = _NAME_SLOPE * (likeness.maximum(floor) - _EVEN_ODDS)
    facts = SoughtValues.compare([own.facts for own in records], index, record, document)
    trusted = likeness >= _CLEAR_NAME
    for _ in range(_ROUNDS):  # namesakes spoil the first estimate of what documents repeat
        by_facts = _FACT_SCALE * (facts.log_ratio(trusted) / _FACT_SCALE).asinh()
        total = by_name + by_facts
        trusted = torch.zeros_like(trusted)
        best = ragged.best(total, record, len(records))
        trusted[best[ragged.pick(total, best) > 0]] = True
    odds: list[dict[int, float]] = [{} for _ in records]
    for (r, d), value in zip(candidates, total.tolist(), strict=True):
        odds[r][d] = value
    return odds


def _assign(odds: list[dict[int, float]]) -> Iterator[tuple[int | None, float]]:
    """Each record's document, taken best first, and the probability that the pair is right."""
    ranked = sorted((-value, r, d) for r, own in enumerate(odds) for d, value in own.items())
    document_of: dict[int, int] = {}
    record_of: dict[int, int] = {}
    suitors = defaultdict(list)
    for _, r, d in ranked:
        suitors[d].append(r)
        if r not in document_of and d not in record_of:
            document_of[r], record_of[d] = d, r

    def weight(r: int, d: int) -> float:
        return math.exp(odds[r].get(d, -math.inf))

    def held(r: int) -> float:
        """What a record gives up. It can always have no document, whose weight is 1."""
        return max(1.0, weight(r, document_of.get(r, -1)))

    for r in range(len(odds)):
        if (own := document_of.get(r)) is None:
            yield None, 0.0
            continue
        # The alternatives: no pair; another document, whose record gets ours or none; a rival.
        rest = 1.0
        for d in odds[r].keys() - {own}:
            rival = record_of.get(d)
            swap = 1.0 if rival is None else (1 + weight(rival, own)) / held(rival)
            rest += weight(r, d) * swap
        for rival in suitors[own]:
            if rival != r:
                rest += weight(rival, own) / held(rival)
        yield own, weight(r, own) / (weight(r, own) + rest)
