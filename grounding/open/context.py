"""Reads a passage together with its data's headers, so that each knows of the other.

A figure's digits are hidden, and no amount of the data is shown.
"""

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from grounding.open.deberta import Deberta
from grounding.open.inputs import Pieces
from grounding.open.matching import Matching
from grounding.queries.lines import Role

_OPENING, _CLOSING = 1, 2  # the tokenizer's marks
_HIDDEN = {"digits": "20", "word": "two", "ordinal": "second"}  # stand for any figure of a form
_BETWEEN, _BLOCK = ",", "|"  # what parts labels, and what parts blocks
_LABELS, _LABEL = 64, 5  # the most pieces of all labels, and of one
_HEADERS = (Role.TABLE, Role.UPPER_HEADER, Role.HEADER, Role.BESIDE)


def pieces(matching: Matching) -> Pieces:
    """The labels that there is room for, and then the text. Both are empty outside English."""
    passage, text = matching.passage, matching.passage.text
    ids, cut = [_OPENING], text.analyser.pieces
    labels = np.zeros((len(matching.labels), 2), np.int32)
    tokens = np.zeros(len(passage.shown), np.int32)
    if cut is None:
        return Pieces(*map(torch.from_numpy, (tokens[:0], tokens[:0], tokens, labels)))
    spans = {}
    for words, own in sorted(_shown(matching)):
        spans[words] = len(ids), len(ids) + len(own)
        ids += [*own, *cut(_BETWEEN)]
    for at, label in enumerate(matching.labels):
        labels[at] = spans.get(label.text.lower(), 0)
    ids.append(_CLOSING)
    first, spellings = len(ids), [text.tokens[token] for token in passage.place]
    for figure in passage.figures:
        blanks = [""] * (len(figure.tokens) - 1)
        spellings[passage.at(figure.tokens)] = [_HIDDEN[figure.said.form], *blanks]
    breaks = np.diff(text.block[passage.shown], prepend=text.block[passage.shown[0]]) != 0
    for at, spelling in enumerate(spellings):
        ids += cut(_BLOCK) if breaks[at] else ()
        tokens[at] = len(ids) if (own := cut(spelling)) else len(ids) - 1
        ids += own
    roles = np.array([1] * first + [2] * (len(ids) - first), np.int32)
    return Pieces(*map(torch.from_numpy, (np.array(ids, np.int32), roles, tokens, labels)))


def _shown(matching: Matching) -> list[tuple[str, list[int]]]:
    """Headers before cells, and what the text has before the rest."""
    cut, wanted = matching.passage.text.analyser.pieces, dict[str, float]()
    assert cut
    for label, heard in zip(matching.labels, matching.heard().tolist(), strict=True):
        if label.role in (*_HEADERS, Role.CELL) and any(map(str.isalnum, label.text)):
            words = label.text.lower()
            wanted[words] = max(wanted.get(words, 0), round(heard, 2) + (label.role in _HEADERS))
    found, room = [], _LABELS
    for words in sorted(wanted, key=lambda words: (-wanted[words], words)):
        own = [piece for word in words.split()[:_LABEL] for piece in cut(word)][:_LABEL]
        if (room := room - len(own) - 1) < 0:
            break
        found.append((words, own))
    return found


class Context(Deberta):
    """The lower half of the entailment model, with an adapter of its own."""

    depth, reach = 6, 48

    def __call__(self, pieces: Pieces) -> tuple[Tensor, Tensor]:
        """[b, t, width] and [b, l, width]; zeros for what was not read."""
        real = (pieces.role > 0).cpu()
        x = torch.zeros(*real.shape, self.model.config["hidden_size"], device=self.device)
        if real.any():
            lengths, ids, roles = real.sum(1), pieces.id.cpu()[real], pieces.role.cpu()[real] - 1
            x[real.to(self.device)] = self.encode(ids, roles, lengths[lengths > 0]).float()
        place = torch.arange(x.shape[1], device=self.device)
        inside = (place >= pieces.label[..., :1]) & (place < pieces.label[..., 1:])
        tokens = x.gather(1, pieces.token[..., None].expand(-1, -1, x.shape[2]))
        return tokens, F.normalize(inside.float(), 1, 2) @ x
