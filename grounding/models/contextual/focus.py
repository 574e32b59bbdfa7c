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
        self.tokens, self.rows = tokens, rows = reader.corpus.tokens, reader.corpus.rows
        sizes = reader.sizes
        self._sole = torch.where(sizes == 1, sizes.flatten().cumsum(0).view_as(sizes) - 1, -1)

        # A row brings the one that it refers to into focus too. The tables' lists lie end to end.
        tables = torch.arange(sizes.shape[1], device=row.device)
        offered = torch.where(rows.table[row] == tables[:, None], row, rows.link[row])
        table, at = (ragged.pick(rows.table, offered) == tables[:, None]).nonzero().T
        self._shift, token = tables * len(tokens.word), start[at]
        places = torch.stack([token, tokens.sentence[token], tokens.document[token]])
        self._token, self._sentence, self._document = places + self._shift[table]
        self._row = offered[table, at]

    def views(self, token: Tensor, sentences_back: int = 2) -> Tensor:
        """[token, view, table] rows: the last in focus, the one named next, and the subject."""
        document = self.tokens.document[token]
        here = token[:, None] + self._shift
        own = self.tokens.sentence[token, None] + self._shift
        after = torch.searchsorted(self._token, here)
        back = own - ragged.pick(self._sentence, after - 1)
        passed, ahead = back == 0, ragged.pick(self._sentence, after) == own
        gone = ragged.pick(self._document, after - 1) != document[:, None] + self._shift
        earlier = (after - 1).masked_fill(gone | (back > sentences_back), -1)
        last = torch.where(ahead & ~passed, after, earlier)
        titled = ahead & (ragged.pick(self._token, after) - here <= _TITLE_REACH)
        subject = torch.where(passed, torch.searchsorted(self._sentence, own), last)
        row = ragged.pick(self._row, torch.stack([last, after.where(titled, last), subject], 1))
        sole = self._sole[document, None]
        return torch.where(sole >= 0, sole, row)

    def near(self, token: Tensor) -> Tensor:
        """[token, row]: rows in focus near each token, nearest first, then those they offer."""
        place = torch.searchsorted(self.start, token)[:, None] + token.new_tensor(_NEAREST_FIRST)
        row = ragged.pick(self.row, self._in_document(place, token[:, None]))
        row = torch.cat([row, ragged.pick(self.rows.link, row)], 1)
        return torch.cat([row, ragged.pick(self.reader.other, row)], 1)

    def last_table(self, token: Tensor) -> Tensor:
        """The table of the row that came into focus last before each token, or -1."""
        last = self._in_document(torch.searchsorted(self.start, token) - 1, token)
        return ragged.pick(self.rows.table[self.row], last)

    def _in_document(self, place: Tensor, token: Tensor) -> Tensor:
        """Indices into `start`, with -1 for those outside the token's document."""
        place = place.masked_fill((place < 0) | (place >= len(self.start)), -1)
        document = ragged.pick(self.tokens.document[self.start], place)
        return place.masked_fill(document != self.tokens.document[token], -1)
