"""Whether training saw the words around a claim with the column that it is held against."""

import torch
from torch import Tensor, nn

from grounding import ragged
from grounding.encoded import UNKNOWN, Numeral
from grounding.models.contextual.evidence import Evidence
from grounding.models.contextual.reading import Readings
from grounding.models.contextual.wording import Wording


class Cues(nn.Module):
    """The words that kept company with each column more than once. Untrained, any known word does.

    Among other words the network's belief means little: `300 guests` is no count of bedrooms.
    """

    keys: Tensor  # rising

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("keys", torch.zeros(0, dtype=torch.long))

    def learn(self, evidence: Evidence, readings: Readings, wording: Wording) -> None:
        """Count the words around the grounded claims."""
        claim = (readings.grounded >= 0.5).nonzero()[:, 0]
        _, token, keys, _ = _company(evidence, wording, claim, readings.tag)
        keys, counts = keys[wording.corpus.tokens.word[token] != UNKNOWN].unique(return_counts=True)
        self.keys = keys[counts > 1]

    def lacking(
        self, evidence: Evidence, readings: Readings, wording: Wording, claim: Tensor
    ) -> Tensor:
        """Whether no word ties each of these claims to the cell that it differs from.

        Content words decide where there are any, and for a number that counts something, those
        after it.
        """
        owner, token, keys, in_clause = _company(evidence, wording, claim, readings.instead_tag)
        known = wording.corpus.tokens.word[token] != UNKNOWN
        cue = ragged.find(self.keys, keys) >= 0 if len(self.keys) else known
        numbers, claims = wording.corpus.numbers, evidence.claims.take(claim[owner])
        number, gap = claims.number >= 0, token - claims.end
        # A hedge or a unit is part of its number, and need not be known.
        end = ragged.pick(numbers.whole_end, claims.number)
        own = (token >= ragged.pick(numbers.whole_start, claims.number)) & (token < end)
        content = in_clause & (cue | ~own)
        alien = in_clause & own & ~cue & (gap >= 0) & ~_comparable(evidence, readings, claim)[owner]
        # An `a` is a figure only right before its unit.
        article = ragged.pick(numbers.numeral, claims.number) == Numeral.ARTICLE
        counted = article | (content & number & (token == end))
        after = torch.where(article, gap == 0, gap >= 0)
        seen = torch.stack([cue, content, content & cue, counted, content & cue & after, alien], 1)
        cue, worded, named, counts, unit, alien = ragged.total(seen.long(), owner, len(claim)).T > 0
        lacking = ~cue | (worded & ~named) | (counts & ~unit) | alien
        # Anyone may be named in passing. It takes a figure to tie a name to some row.
        sentence, tags = evidence.contexts.sentence, evidence.tags
        figured = sentence[evidence.surface.counts & (readings.on_table >= 0.5)]
        naming = (tags.names_row & tags.named_rows)[readings.instead_tag[claim]]
        return lacking | (naming & ~torch.isin(sentence[claim], figured))


def _company(
    evidence: Evidence, wording: Wording, claim: Tensor, tag: Tensor
) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """The content words of each claim's clause, the last one before it, and the tokens it touches.

    Returns (place in `claim`, token, the key of its word with the column, whether of the first).
    """
    claims, tokens, column = (
        evidence.claims.take(claim),
        wording.corpus.tokens,
        evidence.tags.column,
    )
    content = wording.content.nonzero()[:, 0]
    owner, at = ragged.members(wording.clause[content], wording.clause[claims.start])
    last = ragged.pick(content, torch.searchsorted(content, claims.start) - 1)
    near = torch.stack([last, claims.start - 1, claims.end], 1)
    extra = ragged.pick(tokens.sentence, near) == tokens.sentence[claims.start, None]
    extra &= ~ragged.pick(wording.content, near, True) | (
        ragged.pick(wording.clause, near) != wording.clause[claims.start, None]
    )
    owner = torch.cat([owner, extra.nonzero()[:, 0]])
    token = torch.cat([content[at], near[extra]])
    apart = ((token < claims.start[owner]) | (token >= claims.end[owner])).nonzero()[:, 0]
    owner, token = owner[apart], token[apart]
    keys = tokens.word[token] * len(column) + column[tag[claim[owner]]]
    return owner, token, keys, apart < len(at)


def _comparable(evidence: Evidence, readings: Readings, claim: Tensor) -> Tensor:
    """Whether each number's unit converts to that of its cell, or is all that differs from it."""
    corpus, number = evidence.reader.corpus, evidence.claims.number[claim]
    own, line = ragged.members(corpus.conversions.said, ragged.pick(corpus.numbers.said, number))
    cell = readings.instead_row[claim[own]], evidence.tags.slot[readings.instead_tag[claim[own]]]
    fits = corpus.conversions.fits[line, corpus.rows.terms[cell].long()]
    converts = ragged.total(fits.long(), own, len(claim)) > 0
    return (number >= 0) & (converts | (readings.distance[claim] == 0))
