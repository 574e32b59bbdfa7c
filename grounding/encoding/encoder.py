"""Turns documents into tensors, by a vocabulary and a schema learnt once."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import accumulate, chain, pairwise
from typing import Any

import numpy as np
import torch
from torch import Tensor

from grounding.corpus.document import Corpus, Document
from grounding.corpus.language import Form, Language
from grounding.corpus.schema import Schema
from grounding.encoded import (
    UNKNOWN,
    Candidates,
    Encoded,
    Inventory,
    Mentions,
    Tokens,
)
from grounding.encoding.glossary import Glossary, learn_glossary
from grounding.encoding.mentions import Mention, MentionFinder, Passage
from grounding.encoding.negation import negation_scopes
from grounding.encoding.times import with_times
from grounding.encoding.values import TextValues
from grounding.encoding.vocabulary import check_mostly_english, learn_words
from grounding.memory import bulk
from grounding.plugins import Spec, instantiate
from grounding.tags import Operator, TagSet
from grounding.tags.cells import TextCell
from grounding.tags.tagset import find_categories

_GLOSSARY_TOKENS = 1_000_000  # an even sample of this size is enough to learn a glossary
_UNKNOWN_VALUE = (-1, 1e-3)  # the tag and the chance of a value that training never saw


class Encoder:
    """The text analysis and the tags of one run."""

    def __init__(
        self,
        schema: Schema,
        operators: Sequence[Spec],
        categories: dict[str, list[str | None]],
        language: Language,
        words: Sequence[str],
        glossary: Glossary,
        paraphrases: bool,
    ) -> None:
        # A model that takes paraphrases also takes parts of names, and so needs no copies of them.
        self.paraphrases = paraphrases
        self.schema, self.operators, self.language, self.glossary = (
            schema,
            operators,
            language,
            glossary,
        )
        self.tagset = TagSet(
            schema, [instantiate(op, Operator) for op in operators], categories, language.locale
        )
        self.finder = MentionFinder(language, self.tagset)
        self.word_ids = {word: index for index, word in enumerate(words)}
        self.inventory = Inventory(
            tuple(words),
            tuple(table.name for table in schema.tables),
            tuple(table.named_rows for table in schema.tables),
            tuple(self.tagset.tags),
        )

    @classmethod
    @bulk()
    def fit(
        cls, corpus: Corpus, schema: Schema, operators: Sequence[Spec], paraphrases: bool
    ) -> "Encoder":
        """Learn the vocabulary, the categories and the glossary. Words are commonest first."""
        documents = corpus.documents
        language = Language.load(corpus.language)
        if language.code == "en":
            check_mostly_english(documents)
        words = learn_words(documents, language)
        encoder = cls(
            schema,
            operators,
            find_categories(schema, documents, language.locale),
            language,
            words,
            Glossary(),
            paraphrases,
        )
        sample = documents[:: 1 + sum(len(d.tokens) for d in documents) // _GLOSSARY_TOKENS]
        forms = (list(map(language.form, document.tokens)) for document in sample)
        passages = map(
            _passage, sample, forms, encoder.tagset.execute(sample, not paraphrases).texts
        )
        found = [(passage, encoder.finder.find(passage)) for passage in passages]
        encoder.glossary = learn_glossary(found, encoder.finder, encoder.tagset, paraphrases)
        return encoder

    def to_dict(self) -> dict[str, Any]:
        """All but the schema, as JSON can hold it."""
        return {
            "language": self.language.locale,
            "operators": [dict(operator) for operator in self.operators],
            "categories": self.tagset.categories,
            "stop_words": sorted(self.language.stop_words),
            "words": self.inventory.words,
            "glossary": asdict(self.glossary),
            "paraphrases": self.paraphrases,
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any], schema: Schema) -> "Encoder":
        """The inverse of `to_dict`."""
        language = Language(data["language"], data["stop_words"])
        glossary = Glossary.from_dict(data["glossary"])
        return cls(
            schema,
            data["operators"],
            data["categories"],
            language,
            data["words"],
            glossary,
            data["paraphrases"],
        )

    @bulk()
    def encode(self, documents: Sequence[Document]) -> Encoded:
        """The documents as tensors, on the CPU."""
        if self.language.code == "en":
            check_mostly_english(documents, self.word_ids)
        cells = self.tagset.execute(documents, copies=not self.paraphrases)
        offsets = list(accumulate((len(document.tokens) for document in documents), initial=0))
        starts = [
            offset + s
            for d, offset in zip(documents, offsets, strict=False)
            for s in d.sentence_starts
        ]
        document_bounds, sentence_bounds = (
            torch.tensor(offsets),
            torch.tensor([*starts, offsets[-1]]),
        )
        strings = list(chain.from_iterable(document.tokens for document in documents))
        distinct = {token: index for index, token in enumerate(dict.fromkeys(strings))}
        forms = [self.language.form(token) for token in distinct]
        form = torch.from_numpy(np.fromiter(map(distinct.__getitem__, strings), np.int64))
        word, traits, numeral = _columns(
            [(self.word_ids.get(f.lemma, UNKNOWN), f.traits, f.numeral) for f in forms],
            3,
        ).long()[:, form]
        sentence = torch.repeat_interleave(sentence_bounds.diff())
        tokens = Tokens(word, traits, sentence, torch.repeat_interleave(document_bounds.diff()))
        tokens.traits.bitwise_or_(negation_scopes(strings, tokens, self.language.code))
        values = TextValues(documents, self.language, cells)
        numbers, conversions = values.numbers(tokens, numeral.numpy())
        analysed = np.fromiter(forms, object)[form.numpy()].tolist()
        by_document = (analysed[first:last] for first, last in pairwise(offsets))
        mentions, candidates = self._mentions(
            map(_passage, documents, by_document, cells.texts), values.times, offsets
        )
        return Encoded(
            document_bounds,
            sentence_bounds,
            tokens,
            numbers,
            mentions,
            candidates,
            cells.rows,
            cells.extras,
            conversions,
        )

    def _mentions(
        self, passages: Iterable[Passage], times: list[list[Mention]], offsets: list[int]
    ) -> tuple[Mentions, Candidates]:
        known_values = self.glossary.by_key
        spans: list[tuple] = []
        cells: list[tuple] = []
        for passage, own_times, offset in zip(passages, times, offsets, strict=False):
            mentions = self.glossary.complete(passage, self.finder.find(passage))
            mentions = with_times(mentions, own_times) if own_times else mentions
            self.finder.name_rows(passage, mentions)
            for mention in mentions:
                cells += [(len(spans), *candidate) for candidate in mention.candidates]
                known = mention.time or (*known_values.get(mention.key, _UNKNOWN_VALUE)[:2], 0)
                spans.append((offset + mention.start, offset + mention.end, mention.row, *known))
        span, cell = _columns(spans, 6), _columns(cells, 7)
        return (
            Mentions(*span[:4].long(), chance=span[4].float(), time=span[5].long()),  # type: ignore[misc]
            Candidates(*cell[:6].long(), weight=cell[6].float()),  # type: ignore[misc]
        )


def _passage(document: Document, forms: list[Form], cells: list[TextCell]) -> Passage:
    return Passage(document, forms, cells, frozenset(document.sentence_starts))


def _columns(records: Sequence[tuple], width: int) -> Tensor:
    """Records of numbers as float64 [field, record]."""
    flat = np.fromiter(chain.from_iterable(records), np.float64, len(records) * width)
    return torch.from_numpy(flat.reshape(-1, width).T.copy())
