"""Turns documents into tensors, by a vocabulary and a schema learnt once."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import accumulate, chain, pairwise
from typing import Any

import numpy as np
import torch
from torch import Tensor

from grounding import ragged
from grounding.claims.glossary import Glossary, learn_glossary
from grounding.claims.mentions import MentionFinder, Passage
from grounding.claims.negation import negation_scopes
from grounding.corpus.document import Corpus, Document
from grounding.corpus.language import Form, Language
from grounding.corpus.schema import Schema
from grounding.encoded import (
    UNKNOWN,
    Candidates,
    Encoded,
    Inventory,
    Mentions,
    Numbers,
    Numeral,
    Rows,
    Tokens,
    Trait,
)
from grounding.memory import bulk
from grounding.plugins import Spec, instantiate
from grounding.tags import Operator, TagSet
from grounding.tags.tagset import TextCell, find_categories

_GLOSSARY_TOKENS = 1_000_000  # an even sample of this size is enough to learn a glossary
_RARE_CHANCE = 1e-3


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
            schema, [instantiate(op, Operator) for op in operators], categories, language.code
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
        counts: Counter[str] = Counter()
        for token, count in Counter(chain.from_iterable(d.tokens for d in documents)).items():
            counts[language.form(token).lemma] += count
        words = ["<unknown word>", *(word for word, _ in counts.most_common())]
        encoder = cls(
            schema,
            operators,
            find_categories(schema, documents, language.code),
            language,
            words,
            Glossary(),
            paraphrases,
        )
        sample = documents[:: 1 + counts.total() // _GLOSSARY_TOKENS]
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
            "language": self.language.code,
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
            [
                (
                    self.word_ids.get(f.lemma, UNKNOWN),
                    f.traits,
                    f.number.numeral if f.number else -1,
                )
                for f in forms
            ],
            3,
        ).long()[:, form]
        sentence = torch.repeat_interleave(sentence_bounds.diff())
        tokens = Tokens(word, traits, sentence, torch.repeat_interleave(document_bounds.diff()))
        tokens.traits.bitwise_or_(negation_scopes(strings, tokens, self.language.code))
        numbers = self._numbers(strings, tokens, numeral, sentence_bounds[1:][sentence], cells.rows)
        analysed = np.fromiter(forms, object)[form.numpy()].tolist()
        by_document = (analysed[first:last] for first, last in pairwise(offsets))
        mentions, candidates = self._mentions(
            map(_passage, documents, by_document, cells.texts), offsets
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
        )

    def _numbers(
        self, strings: list[str], tokens: Tokens, numeral: Tensor, limit: Tensor, rows: Rows
    ) -> Numbers:
        plain = Trait.STOP | Trait.ALPHABETIC | Trait.CAPITAL
        noun = ((tokens.traits & plain) == Trait.ALPHABETIC) & (numeral < 0)
        counts_one = noun.roll(-1) & (torch.arange(len(limit)) + 1 < limit)
        starts = ((numeral >= 0) & ((numeral != Numeral.ARTICLE) | counts_one)).nonzero()[:, 0]
        slots = [tag.slot for tag in self.tagset.tags if tag.kind == "number" and not tag.operator]
        found, end = [], 0
        for start, last in zip(starts.tolist(), limit[starts].tolist(), strict=True):
            if start >= end and (first := self.language.form(strings[start]).number):
                number, end = self.language.numbers.extend(first, strings, start, last)
                if number.scale > 1:
                    own = rows.values[
                        ragged.members(rows.document, tokens.document[start, None])[1]
                    ]
                    number = number.in_units_of(own[:, slots].flatten().tolist())
                found.append((start, end) + number[:4])
        start_, end_, value, step, kind, percent = _columns(found, 6)
        return Numbers(start_.long(), end_.long(), value, step, kind.long(), percent.bool())

    def _mentions(
        self, passages: Iterable[Passage], offsets: list[int]
    ) -> tuple[Mentions, Candidates]:
        known_values = self.glossary.by_key
        spans: list[tuple] = []
        cells: list[tuple] = []
        for passage, offset in zip(passages, offsets, strict=False):
            mentions = self.glossary.complete(passage, self.finder.find(passage))
            self.finder.name_rows(mentions)
            for mention in mentions:
                cells += [(len(spans), *candidate) for candidate in mention.candidates]
                known = known_values.get(mention.key, (-1, _RARE_CHANCE))
                spans.append(
                    (offset + mention.start, offset + mention.end, mention.row, *known[:2])
                )
        span, cell = _columns(spans, 5), _columns(cells, 7)
        return (
            Mentions(*span[:4].long(), chance=span[4].float()),  # type: ignore[misc]
            Candidates(*cell[:6].long(), weight=cell[6].float()),  # type: ignore[misc]
        )


def _passage(document: Document, forms: list[Form], cells: list[TextCell]) -> Passage:
    return Passage(document, forms, cells, frozenset(document.sentence_starts))


def _columns(records: Sequence[tuple], width: int) -> Tensor:
    """Records of numbers as float64 [field, record]."""
    flat = np.fromiter(chain.from_iterable(records), np.float64, len(records) * width)
    return torch.from_numpy(flat.reshape(-1, width).T.copy())
