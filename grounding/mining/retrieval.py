"""A sparse index of documents, which keeps pairing linear in the size of the collection."""

from collections.abc import Iterable, Iterator, Sequence

import torch
from torch import Tensor

from grounding import ragged
from grounding.mining.strengths import Incidence
from grounding.mining.tokens import integers

_QUERY_POSTINGS = 2_000  # a query reads its rarest terms, up to about this many documents
_QUERIES = 500  # at a time
_RUNNER_UP = 0.25  # of the best document's score, below which others are not proposed


class Index:
    """Which documents hold which of the terms that will be `asked` for."""

    def __init__(self, documents: Iterable[Iterable[str]], asked: Iterable[str]) -> None:
        self.terms = {term: number for number, term in enumerate(dict.fromkeys(asked))}
        own = [
            integers(map(self.terms.__getitem__, self.terms.keys() & terms)) for terms in documents
        ]
        self.size = len(own)
        document = torch.repeat_interleave(integers(map(len, own)))
        self._keys = (torch.cat(own) * self.size + document).sort().values
        self._bounds = ragged.bounds(self._keys // self.size, len(self.terms))

    def look_up(self, groups: Sequence[Iterable[str]]) -> tuple[Tensor, Tensor]:
        """(group, term) for each distinct term of each group."""
        own = [[self.terms[term] for term in dict.fromkeys(g)] for g in groups]
        owner = torch.repeat_interleave(integers(map(len, own)))
        return owner, integers(term for terms in own for term in terms)

    def frequency(self, term: Tensor) -> Tensor:
        """How many documents hold each term."""
        return self._bounds[term + 1] - self._bounds[term]

    def holds(self, document: Tensor, term: Tensor) -> Tensor:
        """Whether each document holds the term beside it."""
        return ragged.find(self._keys, term * self.size + document) >= 0

    def search(self, queries: Sequence[Iterable[str]], most: int) -> Iterator[Tensor]:
        """[2, n] (query, document) pairs: the `most` documents that share the rarest terms."""
        for first in range(0, len(queries), _QUERIES):
            query, term = self._rarest(*self.look_up(queries[first : first + _QUERIES]))
            start = self._bounds[term]
            owner, at = ragged.expand(
                start, start + self.frequency(term).clamp(max=_QUERY_POSTINGS)
            )
            pairs = Incidence.of(query[owner], self._keys[at] % self.size)
            rarity = (1 + self.size / self.frequency(term)).log()
            score = ragged.total(rarity[owner], pairs.entry, len(pairs.major))
            order = ragged.order_by(pairs.major, -score)
            rank = ragged.ordinal(pairs.major)[0]
            top = score[order[torch.arange(len(order)) - rank]]
            kept = order[(rank < most) & (score[order] >= _RUNNER_UP * top)]
            yield torch.stack([pairs.major[kept] + first, pairs.minor[kept]])

    def _rarest(self, query: Tensor, term: Tensor) -> tuple[Tensor, Tensor]:
        term = term[ragged.order_by(query, self.frequency(term))]
        before = self.frequency(term).cumsum(0) - self.frequency(term)
        kept = before - before[torch.searchsorted(query, query)] < _QUERY_POSTINGS
        return query[kept], term[kept]
