"""Stated values: how likely a number or a name is, given a cell and given none."""

from enum import IntEnum

import torch
from torch import Tensor, nn

from grounding import ragged
from grounding.encoded import UNKNOWN, Encoded, Numbers, Numeral, Trait

_FORMS = 128  # the commonest numbers are predicted one by one; the rest share a class
_FEWEST = 3  # uses that make a number or a word usual
_UNSEEN = 20
_BY_CONTEXT = 0.5
_USUAL_WAY = 0.02  # the share of its uses from which a column is often written in some way


class Way(IntEnum):
    """How a text states a cell."""

    EXACT = 0
    ROUNDED = 1
    SCALED = 2  # a share as a percentage
    ORDINAL = 3
    UNSIGNED = 4  # `fell 12%` for -12
    TEXT = 5
    PARAPHRASE = 6


class StatedValues(nn.Module):
    """P(span | cell) by the way in which the two agree, and P(number | NULL, context)."""

    forms: Tensor
    marginal: Tensor
    rare_forms: Tensor
    proper: Tensor  # [tag]: texts mostly capitalise its values
    ordinary: Tensor  # [word]: texts mostly use it otherwise than in a cell's name

    def __init__(self, tags: int, words: int, width: int) -> None:
        super().__init__()
        self.ways = nn.Parameter(torch.tensor([0.0] + [-2.5] * (Way.TEXT - 1)).repeat(tags, 1))
        self.off_table = nn.Linear(width, _FORMS + 1)
        nn.init.zeros_(self.off_table.weight)
        nn.init.zeros_(self.off_table.bias)
        self.register_buffer("forms", torch.full((_FORMS + 1,), torch.inf, dtype=torch.float64))
        self.register_buffer("marginal", torch.ones(_FORMS + 1))
        self.register_buffer("rare_forms", torch.ones(()))
        self.register_buffer("proper", torch.zeros(tags, dtype=torch.bool))
        self.register_buffer("ordinary", torch.ones(words, dtype=torch.bool))

    def count(self, corpus: Encoded) -> None:
        """Choose the numbers that are predicted one by one, and what makes a name."""
        numbers, mentions, word = corpus.numbers, corpus.mentions, corpus.tokens.word
        vote, inside = torch.ones_like(word), ragged.expand(mentions.start, mentions.end)[1]
        vote[inside] = 1 - 2 * corpus.tokens.has(Trait.NAME)[inside]
        self.ordinary.copy_(ragged.total(vote, word, len(self.ordinary)) >= _FEWEST)
        self.ordinary[UNKNOWN] = False
        named = corpus.tokens.has(Trait.NAME)[mentions.start[corpus.candidates.mention]]
        self.proper.copy_(ragged.total(2 * named - 1, corpus.candidates.tag, len(self.proper)) > 0)
        keys, counts = _key(numbers).unique(return_counts=True)
        common = counts.argsort(descending=True, stable=True)[:_FORMS]
        common = common[counts[common] >= _FEWEST].sort().values
        self.forms[: len(common)] = keys[common]
        self.rare_forms.fill_(len(keys) - len(common) + _UNSEEN)
        seen = self.form(numbers).bincount(minlength=_FORMS + 1) + 1e-3
        seen[-1] += _UNSEEN
        self.marginal.copy_(seen / seen.sum())

    def form(self, numbers: Numbers) -> Tensor:
        """Each number's class."""
        key = _key(numbers)
        at = torch.searchsorted(self.forms, key)
        return at.masked_fill(self.forms[at] != key, _FORMS)

    def given_cell(self, tag: Tensor, way: Tensor) -> Tensor:
        """P(the span | it states this cell), for cells that agree with it."""
        table = nn.functional.pad(self.ways.softmax(1), (0, 2), value=1.0)
        return table.flatten().index_select(0, tag * len(Way) + way)

    def is_usual(self, tag: Tensor, way: Tensor) -> Tensor:
        """Whether texts often state the tag in this way.

        A short training leaves some share with the ways that it never saw, which does not count.
        """
        return self.given_cell(tag, way) - self.ways.softmax(1).amin(1)[tag] >= _USUAL_WAY

    def given_null(self, context: Tensor, form: Tensor) -> Tensor:
        """P(the number | it states no cell, its context)."""
        logits = self.off_table(context) + self.marginal.log()
        predicted = logits.softmax(1).gather(1, form[:, None])[:, 0]
        # Some stays with the marginal, so that memorising a small corpus cannot beat a cell.
        return torch.lerp(self.marginal[form], predicted, _BY_CONTEXT) / torch.where(
            form == _FORMS, self.rare_forms, 1
        )


def _key(numbers: Numbers) -> Tensor:
    """Tells `one` from `first` and `a`, though not from `1`."""
    return numbers.value * 4 + (numbers.numeral - Numeral.WORD).clamp(min=0)
