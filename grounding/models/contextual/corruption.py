"""Makes true claims false by changing the cells that they state, so that errors come labelled."""

from dataclasses import replace

import torch
from torch import Tensor

from grounding import ragged
from grounding.encoded import Encoded
from grounding.models.contextual.evidence import Evidence
from grounding.models.contextual.network import uniform
from grounding.models.contextual.phrase_claims import PhraseClaims
from grounding.models.contextual.reading import Readings

_TOKENS, _CELLS = 80_000, 2_000_000


def first_documents(corpus: Encoded) -> Encoded:
    """As many documents as the calibration needs."""
    first_row = ragged.bounds(corpus.rows.document, len(corpus.document_bounds) - 1)
    fits = (corpus.document_bounds < _TOKENS) & (first_row * corpus.rows.values.shape[1] < _CELLS)
    documents = int(fits[:-1].sum())
    end = corpus.document_bounds[documents]
    mentions, rows = corpus.mentions.start < end, corpus.rows.document < documents
    return replace(
        corpus,
        document_bounds=corpus.document_bounds[: documents + 1],
        sentence_bounds=corpus.sentence_bounds[corpus.sentence_bounds <= end],
        tokens=corpus.tokens.take(slice(int(end))),
        numbers=corpus.numbers.take(corpus.numbers.start < end),
        mentions=corpus.mentions.take(mentions),
        candidates=corpus.candidates.take(mentions[corpus.candidates.mention]),
        rows=corpus.rows.take(rows),
        extras=corpus.extras.take(rows[corpus.extras.row]),
    )


def corrupt(
    evidence: Evidence, readings: Readings, rate: Tensor, noise: torch.Generator
) -> tuple[Encoded, Tensor]:
    """The corpus with true claims made false, at a `rate` by token, and where false claims start.

    A name or a category becomes one that the tables lack.
    """
    corpus, claims = evidence.reader.corpus, evidence.claims
    true, draw = readings.grounded >= 0.5, uniform(claims.start, noise)
    # The wrong name of a row takes its figures with it, so it is drawn as two errors are.
    twice = readings.name & evidence.tags.named_rows[readings.tag]
    chosen = true & (draw < rate[claims.start] ** (1 + twice))
    number = (true & (claims.number >= 0)).nonzero()[:, 0]
    values, changed = _other_figures(evidence, readings.take(number), chosen[number], noise)
    lost = torch.zeros_like(corpus.mentions.start, dtype=torch.bool)
    lost[claims.mention[chosen & (claims.mention >= 0)]] = True

    # Training texts have errors of their own, which are labelled as often as they are likely.
    false = chosen | (~true & (draw < readings.miswritten))
    false[number] = changed
    starts = torch.zeros_like(corpus.tokens.word, dtype=torch.bool)
    starts[claims.start[false]] = True
    return replace(
        corpus,
        mentions=replace(corpus.mentions, row=corpus.mentions.row.masked_fill(lost, -1)),
        candidates=corpus.candidates.take(~lost[corpus.candidates.mention]),
        rows=replace(corpus.rows, values=values),
    ), starts


def _other_figures(
    evidence: Evidence, readings: Readings, chosen: Tensor, noise: torch.Generator
) -> tuple[Tensor, Tensor]:
    """New `Rows.values`, and which of these numbers they no longer bear out.

    A chosen number's cell changes places with the one most easily taken for it, or with that of
    another row; or it moves by up to a third, or tenfold.
    """
    rows, tags = evidence.reader.corpus.rows, evidence.tags
    row, slot, step = readings.row, tags.slot[readings.tag], tags.step[readings.tag]
    way, off = (4 * uniform(row, noise)).long(), 2 * uniform(row, noise) - 1
    _, block, size = (rows.document * len(tags.table) + rows.table).unique_consecutive(
        return_inverse=True, return_counts=True
    )
    peer = (size.cumsum(0) - size)[block[row]] + (off.abs() * size[block[row]]).long() % size[
        block[row]
    ]
    rival = (way == 0) & (readings.instead_row >= 0)
    other_row = torch.where(rival, readings.instead_row, torch.where(way == 1, peer, row))
    other_slot = torch.where(rival, tags.slot[readings.instead_tag], slot)

    own, other = rows.values[row, slot], rows.values[other_row, other_slot]
    steps = (off.abs() * own.abs() / step / 3).ceil().clamp(min=1)
    moved = torch.where(way == 2, (own + step) * 10 ** off.sign(), own + off.sign() * steps * step)
    swaps = chosen & (other != own) & ~other.isnan()
    cell = row * rows.values.shape[1] + slot
    places = torch.cat([cell[chosen], (other_row * rows.values.shape[1] + other_slot)[swaps]])
    new = torch.cat([torch.where(swaps, other, moved)[chosen], own[swaps]])
    values = rows.values.flatten().scatter_reduce(0, places, new, "amax", include_self=False)
    return values.view_as(rows.values), values[cell] != own


def falsify(
    claims: PhraseClaims, rate: Tensor, miswritten: float, noise: torch.Generator
) -> tuple[PhraseClaims, Tensor]:
    """The claims with some that held made false, at a `rate` by token, and which are errors."""
    meant, draw = claims.meant, uniform(claims.start, noise)
    flipped = claims.holds & (
        draw < rate[claims.start] * meant / (meant + (1 - meant) * claims.chance)
    )
    erring = miswritten * meant / (1 - claims.chance)
    own = ~claims.holds & (draw < erring / (erring + 1 - meant))
    return replace(claims, holds=claims.holds & ~flipped), flipped | own
