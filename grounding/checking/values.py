"""Numbers, names and categories that differ from the cell that their context points to."""

import torch
from torch import Tensor

from grounding import ragged
from grounding.checking.findings import Fault, Findings
from grounding.encoded import Trait
from grounding.models.contextual.context import count_symbols
from grounding.models.contextual.evidence import Evidence
from grounding.models.contextual.reading import Readings
from grounding.models.contextual.relations import name_pairs
from grounding.models.contextual.wording import Wording
from grounding.models.contextual.words import Words

_COPIED = 0.4  # the least chance of a given wrong number
_DISTRUST = 8
_STRANGE_UNIT = 0.8
_USES = 3  # with a column, for a word to be half known as its unit
_FAR = 20  # a number so many times a cell is about something else
_WITNESSES = 3  # columns whose numbers must all fit another row before the name is blamed


def weigh_claims(evidence: Evidence, readings: Readings, rate: Tensor) -> tuple[Tensor, Tensor]:
    """P(wrong) and P(not about the tables) of each claim, given each document's error `rate`."""
    rate = rate[evidence.reader.corpus.tokens.document[evidence.claims.start]]
    # A wrong number is often another cell's, so agreeing with an unlikely cell excuses little.
    chance = torch.where(
        evidence.claims.number >= 0, readings.chance.clamp(min=_COPIED), readings.chance
    )
    wrong = rate * (readings.on_table - readings.agreeing).clamp(min=0) * chance
    right = (1 - rate) * readings.agreeing
    # A text full of errors is also unlike those of training, so its context is trusted less to
    # show that a number lies outside the tables.
    distrust = torch.where(evidence.claims.number >= 0, (1 - rate) ** _DISTRUST, 1)
    neither = (1 - readings.on_table) * chance * distrust
    far = _out_of_scale(evidence, readings)
    wrong, neither = wrong * ~far, neither + wrong * far
    total = wrong + right + neither
    return wrong / total, neither / total


def unfamiliar(words: Words, wording: Wording, evidence: Evidence, readings: Readings) -> Tensor:
    """P(each mismatch is only the model meeting what training did not show it)."""
    claims, tokens, tags = evidence.claims, wording.corpus.tokens, evidence.tags
    # Training saw only the outside names that other tables held, so it expects too few of them.
    stranger = (
        (claims.mention >= 0)
        & (readings.tag < 0)
        & ragged.pick(tags.named_rows, readings.expected_tag, False)
    )
    off_topic = 1 - words.topical(wording)[evidence.contexts.sentence]
    # `300 guests`: a number that counts something which is no unit of the column expected.
    after = claims.end.clamp(max=max(len(tokens.word) - 1, 0))
    counted = (
        (claims.number >= 0)
        & wording.content[after]
        & (wording.clause[after] == wording.clause[claims.start])
    )
    uses = ragged.pick(
        words.units.uses[:, :-1], ragged.find(words.units.words, tokens.word[after]), 0
    )
    own = (uses * (tags.column == ragged.pick(tags.column, readings.expected_tag)[:, None])).sum(1)
    known = own / (own + _USES) if len(words.units.words) else 1
    return torch.where(stranger, off_topic, _STRANGE_UNIT * counted * (1 - known))


def _out_of_scale(evidence: Evidence, readings: Readings) -> Tensor:
    corpus, row = evidence.reader.corpus, readings.expected_row
    cell = corpus.rows.cell(row, evidence.tags.slot[readings.expected_tag]).masked_fill(row < 0, 0)
    said = ragged.pick(corpus.numbers.value, evidence.claims.number, 0)
    return said.abs() > _FAR * cell.abs().clamp(min=10)


def wrong_values(evidence: Evidence, readings: Readings, wrong: Tensor) -> Findings:
    """A finding for each claim that disagrees with the cell expected."""
    claims, tokens = evidence.claims, evidence.reader.corpus.tokens
    capital = tokens.has(Trait.CAPITAL)[claims.start] | ragged.pick(
        evidence.tags.names_row, readings.expected_tag, False
    )
    figure = (claims.number >= 0) | ~tokens.has(Trait.ALPHABETIC | Trait.CAPITAL)[claims.start]
    fault = torch.where(figure, Fault.NUMBER, torch.where(capital, Fault.NAME, Fault.WORD))
    suspect = (readings.expected_row >= 0) & ~readings.agrees
    suspect &= (readings.tag < 0) | (claims.number >= 0)
    suspect &= ~_outranked(evidence, readings)
    blamed, excused = _wrong_rows(evidence, readings, wrong * suspect)
    findings = Findings(
        claims.start, claims.end, readings.expected_tag, readings.expected_row, fault, wrong
    )
    return Findings.cat([findings.take(suspect & ~excused), blamed])


def _outranked(evidence: Evidence, readings: Readings) -> Tensor:
    """A number inside a mention is one claim with it. Marks whichever does not speak for both."""
    claims = evidence.claims
    mention, number = ((part >= 0).nonzero()[:, 0] for part in (claims.mention, claims.number))
    around = ragged.pick(
        mention, torch.searchsorted(claims.start[mention], claims.start[number], right=True) - 1
    )
    inside = claims.start[number] < ragged.pick(claims.end, around)
    number, around = number[inside], around[inside]
    grounded = readings.grounded >= 0.5
    spoken_for = grounded[around] | (~grounded[number] & (readings.on_table[around] >= 0.5))
    outranked = torch.zeros_like(grounded)
    outranked[torch.where(spoken_for, number, around)] = True
    return outranked


def wrong_relations(words: Words, evidence: Evidence, readings: Readings, rate: Tensor) -> Findings:
    """Names that do not go with their neighbour: `A beat A`, or another's member."""
    reader, claims = evidence.reader, evidence.claims
    pairs, feature, pair = name_pairs(reader, count_symbols(words.inventory))
    related = words.belonging(feature, pair, len(pairs.start))
    as_written = torch.where(pairs.related, related, 1 - related)
    error = (1 - as_written) * rate[reader.corpus.tokens.document[pairs.start]] / 2
    claim = torch.searchsorted(claims.start, pairs.end) - 1
    fault = torch.full_like(claim, Fault.NAME)
    findings = Findings(
        pairs.start,
        pairs.end,
        readings.tag[claim],
        pairs.instead,
        fault,
        error / (error + as_written),
    )
    return findings.take((pairs.instead >= 0) & readings.name[claim])


def _wrong_rows(evidence: Evidence, readings: Readings, wrong: Tensor) -> tuple[Findings, Tensor]:
    """Names whose numbers all belong to one other row, and the claims that this excuses."""
    corpus, claims, tags = evidence.reader.corpus, evidence.claims, evidence.tags
    rows = corpus.rows
    place = evidence.contexts.sentence * len(rows.table)
    number = (
        evidence.surface.counts & (readings.on_table >= 0.5) & (readings.expected_row >= 0)
    ).nonzero()[:, 0]
    subjects, group, size = (place + readings.expected_row)[number].unique(
        return_inverse=True, return_counts=True
    )
    errors = ragged.total(wrong[number], group, len(subjects))
    columns = (group * len(tags.slot) + readings.expected_tag[number]).unique() // len(tags.slot)
    witnesses = columns.bincount(minlength=len(subjects))
    doubtful = ((witnesses >= _WITNESSES) & (errors >= 0.5 * size))[group]
    number, group = number[doubtful], group[doubtful]

    at, other = evidence.reader.peers(readings.expected_row[number])
    said = corpus.numbers.value[claims.number[number[at]]]
    fits = rows.values[other, tags.slot[readings.expected_tag[number[at]]]] == said
    pairs, votes = (group[at] * len(rows.table) + other)[fits].unique(return_counts=True)
    pairs = pairs[votes == size[pairs // max(len(rows.table), 1)]]
    owner = torch.full_like(subjects, -1).index_put(
        (pairs // max(len(rows.table), 1),), pairs % max(len(rows.table), 1)
    )

    subject = ragged.find(subjects, place + readings.row).masked_fill(~readings.name, -1)
    name = (ragged.pick(owner, subject) >= 0).nonzero()[:, 0]
    excused = torch.zeros_like(readings.name)
    excused[number] = torch.isin(group, subject[name])
    probability = (errors / size)[subject[name]].sqrt()
    fault = torch.full_like(name, Fault.NAME)
    return Findings(
        claims.start[name],
        claims.end[name],
        readings.tag[name],
        owner[subject[name]],
        fault,
        probability,
    ), excused
