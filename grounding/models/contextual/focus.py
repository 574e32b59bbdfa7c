"""Which row a text is speaking of at each word."""

import torch
from torch import Tensor

from grounding import ragged
from grounding.models.contextual.context import Reader

_TITLE_REACH = 2  # tokens from a title to the name that it goes with
_NEAREST_FIRST = (-1, 0, -2, 1, -3, 2, -4, 3, 4, 5)


class Focus:
    """The places, in order, where a row comes into focus."""

    def __init__(self, reader: Reader, start: Tensor, row: Tensor) -> None:
        self.reader, self.start, self.row = reader, start, row
        self.tokens, self.rows = reader.corpus.tokens, reader.corpus.rows

    def views(self, token: Tensor, sentences_back: int = 2) -> Tensor:
        """[token, view, table] rows: the last in focus, the one named next, and the subject."""
        sizes = self.reader.sizes
        sole = torch.where(sizes == 1, sizes.flatten().cumsum(0).view_as(sizes) - 1, -1)
        sole = sole[self.tokens.document[token], None]
        by_table = [self._views(token, table, sentences_back) for table in range(sizes.shape[1])]
        return torch.where(sole >= 0, sole, torch.stack(by_table, 2))

    def _views(self, token: Tensor, table: int, sentences_back: int) -> Tensor:
        row = torch.where(self.rows.table[self.row] == table, self.row, self.rows.link[self.row])
        there = ragged.pick(self.rows.table, row) == table
        start, row = self.start[there], row[there]
        own, sentence = self.tokens.sentence[token], self.tokens.sentence[start]
        after = torch.searchsorted(start, token)
        before = self._in_document(start, after - 1, token)
        after = self._in_document(start, after, token)
        passed = ragged.pick(sentence, before) == own
        ahead = ragged.pick(sentence, after) == own
        earlier = before.masked_fill(own - ragged.pick(sentence, before) > sentences_back, -1)
        last = torch.where(ahead & ~passed, after, earlier)
        title = torch.where(
            ahead & (ragged.pick(start, after) - token <= _TITLE_REACH), after, last
        )
        subject = torch.where(passed, torch.searchsorted(sentence, own), last)
        return ragged.pick(row, torch.stack([last, title, subject], 1))

    def near(self, token: Tensor) -> Tensor:
        """[token, row]: rows in focus near each token, nearest first, then those they offer."""
        place = torch.searchsorted(self.start, token)[:, None] + token.new_tensor(_NEAREST_FIRST)
        row = ragged.pick(self.row, self._in_document(self.start, place, token[:, None]))
        row = torch.cat([row, ragged.pick(self.rows.link, row)], 1)
        return torch.cat([row, ragged.pick(self.reader.other, row)], 1)

    def last_table(self, token: Tensor) -> Tensor:
        """The table of the row that came into focus last before each token, or -1."""
        last = self._in_document(self.start, torch.searchsorted(self.start, token) - 1, token)
        return ragged.pick(self.rows.table[self.row], last)

    def _in_document(self, start: Tensor, place: Tensor, token: Tensor) -> Tensor:
        """Indices into `start`, with -1 for those outside the token's document."""
        place = place.masked_fill((place < 0) | (place >= len(start)), -1)
        document = self.tokens.document
        return place.masked_fill(ragged.pick(document[start], place) != document[token], -1)
