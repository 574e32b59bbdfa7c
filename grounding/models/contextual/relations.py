"""Whether the names and figures of a sentence are those of the same rows."""

from dataclasses import dataclass, replace

import torch
from torch import Tensor

from grounding import ragged
from grounding.encoded import Tensors
from grounding.models.contextual.context import Reader
from grounding.models.contextual.evidence import Evidence
from grounding.models.contextual.phrase_claims import PhraseClaims
from grounding.models.contextual.reading import Readings

_APART = 12  # the most symbols between the two
_PLACED = 0.9  # P(a figure is of the row that the nearest value picks out)
_WITNESSES = 3  # columns whose figures must all fit another row before the name is blamed


@dataclass(frozen=True)
class NamePairs(Tensors):
    """Neighbouring names of one sentence, of which one could be, or refer to, the other's row."""

    start: Tensor  # of the name whose row is referred to, or else of the second
    end: Tensor
    related: Tensor
    instead: Tensor  # the row that this name would have to be for the opposite to hold, or -1


def name_pairs(reader: Reader, symbols: int) -> tuple[NamePairs, Tensor, Tensor]:
    """The pairs, and their (feature, pair) bags: the words between, and one on either side."""
    start, end, row = reader.anchors
    rows, sentence = reader.corpus.rows, reader.corpus.tokens.sentence[start]
    left, right = reader.position[end[:-1] - 1], reader.position[start[1:]]
    table, link = rows.table[row], rows.link[row]
    target = ragged.pick(rows.table, link)
    forward, backward = target[:-1] == table[1:], target[1:] == table[:-1]
    paired = (table[:-1] == table[1:]) & (reader.other[row[1:]] >= 0)
    first = (
        (forward | backward | paired) & (sentence[:-1] == sentence[1:]) & (right - left <= _APART)
    ).nonzero()[:, 0]
    name = torch.where(backward[first], first, first + 1)
    partner = 2 * first + 1 - name
    wanted = torch.where(paired[first], row[partner], link[partner])
    related = row[name] == wanted
    pairs = NamePairs(
        start[name], end[name], related, torch.where(related, reader.other[row[name]], wanted)
    )

    pair, between = ragged.expand(left[first] + 1, right[first])
    outer = torch.stack([reader.beside[first, 0], reader.beside[first + 1, 1]], 1)
    edges = torch.cat(
        [outer + outer.new_tensor([symbols, 2 * symbols]), torch.full_like(outer, 3 * symbols)], 1
    )
    pair = torch.cat(
        [pair, torch.arange(len(first), device=pair.device).repeat_interleave(edges.shape[1])]
    )
    kind = (forward.long() + 2 * backward)[first]
    feature = torch.cat([reader.symbols[between], edges.flatten()])
    return pairs, feature * 4 + kind[pair], pair


def relation_claims(
    evidence: Evidence, readings: Readings, pairs: NamePairs, related: Tensor
) -> PhraseClaims:
    """What the words between two names claim, given P(their rows go together): `A beat A`."""
    claim = torch.searchsorted(evidence.claims.start, pairs.end) - 1
    holds, meant = (related >= 0.5) == pairs.related, (2 * related - 1).abs()
    claims = _of_rows(pairs.start, pairs.end, readings.tag[claim], pairs.instead, holds, meant)
    return claims.take((pairs.instead >= 0) & readings.name[claim])


def misnamed(evidence: Evidence, readings: Readings) -> tuple[PhraseClaims, Tensor]:
    """Names whose figures all belong to one other row, and the claims that this excuses."""
    corpus, claims, tags = evidence.reader.corpus, evidence.claims, evidence.tags
    rows = max(len(corpus.rows.table), 1)
    place = evidence.contexts.sentence * rows
    meant = evidence.surface.counts & (readings.on_table >= 0.5) & (readings.expected_row >= 0)
    number = meant.nonzero()[:, 0]
    subjects, group, size = (place + readings.expected_row)[number].unique(
        return_inverse=True, return_counts=True
    )
    errors = ragged.total((~readings.agrees[number]).long(), group, len(subjects))
    columns = (group * len(tags.slot) + readings.expected_tag[number]).unique() // len(tags.slot)
    witnesses = columns.bincount(minlength=len(subjects))
    doubtful = ((witnesses >= _WITNESSES) & (2 * errors >= size))[group]
    number, group = number[doubtful], group[doubtful]

    at, other = evidence.reader.peers(readings.expected_row[number])
    said = corpus.numbers.value[claims.number[number[at]]]
    fits = corpus.rows.values[other, tags.slot[readings.expected_tag[number[at]]]] == said
    pairs, votes = (group[at] * rows + other)[fits].unique(return_counts=True)
    pairs = pairs[votes == size[pairs // rows]]
    owner = torch.full_like(subjects, -1).scatter_reduce(0, pairs // rows, pairs % rows, "amax")

    subject = ragged.find(subjects, place + readings.row).masked_fill(~readings.name, -1)
    name = (ragged.pick(owner, subject) >= 0).nonzero()[:, 0]
    excused = torch.zeros_like(readings.name)
    excused[number] = torch.isin(group, subject[name])
    coincidence = ragged.total(readings.chance[number].log(), group, len(subjects)).exp()
    cell = readings.tag[name], owner[subject[name]]
    meant = 1 - coincidence[subject[name]]
    holds = torch.zeros_like(name, dtype=torch.bool)
    blamed = _of_rows(claims.start[name], claims.end[name], *cell, holds, meant)
    # The first figures are the evidence.
    group, order = group.sort(stable=True)
    first = torch.searchsorted(group, subject[name])[:, None]
    witness = number[order][first + torch.arange(_WITNESSES, device=first.device)]
    cells = torch.cat([blamed.tags, readings.expected_tag[witness]], 1)
    return replace(blamed, tags=cells), excused


def misplaced(evidence: Evidence, readings: Readings, clause: Tensor) -> PhraseClaims:
    """In a table without names, a figure claims to be of the row that the nearest value picks out.

    `22 on Friday` is not of a row whose day is Sunday, if another row has a Friday and a figure.
    """
    corpus, claims, tags = evidence.reader.corpus, evidence.claims, evidence.tags
    found, values = corpus.candidates, corpus.rows.values
    figure = evidence.surface.counts & (readings.grounded >= 0.5)
    figure &= ~(tags.named_rows | tags.derived)[readings.tag]
    figure = figure.nonzero()[:, 0]
    start = corpus.mentions.start[found.mention]
    own, at = ragged.members(corpus.tokens.sentence[start], evidence.contexts.sentence[figure])
    tag, stated = readings.tag[figure[own]], readings.row[figure[own]]
    telling = (tags.table[found.tag[at]] == tags.table[tag]) & (found.weight[at] == 1)
    telling &= ~values[found.row[at], tags.slot[tag]].isnan()
    telling &= (found.row[at] == stated) | ~values[stated, tags.slot[found.tag[at]]].isnan()
    own, at, same = own[telling], at[telling], (found.row[at] == stated)[telling]
    _, pair, rows = (own * len(corpus.mentions.start) + found.mention[at]).unique(
        return_inverse=True, return_counts=True
    )
    # The value is one in the clause, its own row's if there is one, or else the last before it.
    here = claims.start[figure[own]]
    gap, apart = start[at] - here, clause[start[at]] != clause[here]
    cost = torch.where(apart, len(clause) - gap, gap.abs() * ~same).double()
    usable = ((rows[pair] == 1) & ~(apart & (gap > 0))).nonzero()[:, 0]
    pick = ragged.best(-cost[usable], own[usable], len(figure))
    pick = usable[pick[pick >= 0]]
    figure, row = figure[own[pick]], found.row[at[pick]]
    tag, meant = readings.tag[figure], torch.full_like(readings.grounded[figure], _PLACED)
    holds = values[row, tags.slot[tag]] == values[readings.row[figure], tags.slot[tag]]
    placed = _of_rows(claims.start[figure], claims.end[figure], tag, row, holds, meant)
    several = evidence.reader.sizes[corpus.rows.document[row], tags.table[tag]] > 1
    return replace(placed, figure=~placed.figure).take(several)


def _of_rows(
    start: Tensor, end: Tensor, tag: Tensor, row: Tensor, holds: Tensor, meant: Tensor
) -> PhraseClaims:
    chance, figure = torch.full_like(meant, 0.5), torch.zeros_like(holds)
    return PhraseClaims(start, end, tag, row, tag[:, None], holds, meant, chance, figure)
