"""What the trained network makes of each claim of a corpus."""

from dataclasses import dataclass

import torch
from torch import Tensor

from grounding import ragged
from grounding.emissions.stated import Way
from grounding.encoded import Tensors
from grounding.models.contextual.context import ROLES, SAME_SENTENCE, SLOTS
from grounding.models.contextual.evidence import Evidence
from grounding.models.contextual.network import Belief, ContextNetwork

_CLAIMS_AT_ONCE = 4096
_USUAL_WAY = 0.02  # a column that texts round or unsign less often than this is given exactly
_SURE_NAME = 0.33  # a third of a name, rightly spelt


@dataclass(frozen=True)
class Readings(Tensors):
    """For each claim: the cell that it most likely states, and the one that its context expects."""

    tag: Tensor  # -1 where no cell agrees with it
    row: Tensor
    probability: Tensor
    name: Tensor  # it names a row, which it does even in a sentence about something else
    grounded: Tensor  # P(it states a cell)
    miswritten: Tensor  # P(it is meant to state a cell, and is wrong)
    chance: Tensor  # P(the span | it states no cell)
    agreeing: Tensor  # the prior that it is meant to state a cell that it agrees with
    on_table: Tensor  # the prior that it is meant to state a cell
    expected_tag: Tensor  # -1 where no tag could say it
    expected_row: Tensor  # -1 where nothing tells which row is meant
    agrees: Tensor  # with the expected cell


def read_claims(network: ContextNetwork, evidence: Evidence, second: bool = True) -> Readings:
    """Read all claims, some sentences at a time.

    What the first reading expects does not depend on whether any claim is true.
    """
    readings = _sure_names(evidence)
    doubtful = (~readings.name).nonzero()[:, 0]
    sentence = evidence.contexts.sentence[doubtful]
    cuts = torch.searchsorted(sentence, sentence[_CLAIMS_AT_ONCE::_CLAIMS_AT_ONCE].contiguous())
    for claims in doubtful.tensor_split(cuts.cpu()):
        for name, read in _read(network, evidence.take(claims), second).parts().items():
            getattr(readings, name)[claims] = read
    return readings


def _sure_names(evidence: Evidence) -> Readings:
    """The readings of the names that fit one cell alone, which need no network."""
    options, claims = evidence.options, len(evidence.claims.start)
    alone = options.claim.bincount(minlength=claims)[options.claim] == 1
    sure = options.take(
        alone
        & (options.copies == 1)
        & (options.way == Way.TEXT)
        & (options.weight >= _SURE_NAME)
        & evidence.tags.names_row[options.tag]
    )
    tag, row = (
        torch.full_like(evidence.claims.start, -1).index_put((sure.claim,), part)
        for part in (sure.tag, sure.row)
    )
    name = tag >= 0
    probability, grounded, agreeing, on_table = name.float().repeat(4, 1)
    nothing, chance = torch.zeros_like(grounded), evidence.surface.chance.clone()
    return Readings(
        tag,
        row,
        probability,
        name,
        grounded,
        nothing,
        chance,
        agreeing,
        on_table,
        tag.clone(),
        row.clone(),
        name.clone(),
    )


def _read(network: ContextNetwork, evidence: Evidence, second: bool) -> Readings:
    belief, miswritten = network(evidence, twice=second)[-1], network.miswritten
    options, tags, claims = evidence.options, evidence.tags, len(belief.tag)
    winner, probability = _best_cell(evidence, belief)
    tag, weight = ragged.pick(options.tag, winner), ragged.pick(options.weight, winner, 0)
    grounded = ragged.total(belief.posterior, options.claim, claims).clamp(max=1)
    name = ragged.pick(tags.names_row, tag, False) & (weight >= _SURE_NAME)
    name &= (evidence.claims.mention >= 0) & (grounded > 0)
    probability = torch.where(name, probability / grounded, probability).clamp(max=1)
    probability *= torch.where(ragged.pick(options.way, winner) == Way.PARAPHRASE, weight, 1)

    on_table = 1 - belief.tag[:, -1]
    wrong = miswritten * on_table * belief.chance / belief.likelihood
    expected_tag, expected_row = _expected_cell(evidence, belief)
    same_row = (
        (options.row == expected_row[options.claim])
        | ~tags.named_rows[options.tag]
        | tags.derived[options.tag]
    )
    usual = network.stated.given_cell(options.tag, options.way) >= _USUAL_WAY
    agreeing = same_row & usual & (options.tag == expected_tag[options.claim])
    agrees = ragged.total(agreeing.long(), options.claim, claims) > 0
    row = ragged.pick(options.row, winner)
    return Readings(
        tag,
        row,
        probability,
        name,
        grounded,
        wrong,
        belief.chance,
        grounded * belief.likelihood / (1 - miswritten),
        on_table,
        expected_tag,
        expected_row,
        agrees,
    )


def _best_cell(evidence: Evidence, belief: Belief) -> tuple[Tensor, Tensor]:
    """The option with each claim's best tag and that tag's best row, and how likely it is right."""
    options, tags = evidence.options, evidence.tags
    claims, width = belief.tag.shape
    cell = options.claim * width + options.tag
    single = belief.posterior / options.copies
    by_tag = ragged.total(belief.posterior, cell, claims * width)[cell]
    winner = ragged.best(by_tag.double() + 1e-3 * single, options.claim, claims)
    rival = winner[options.claim]

    # Several rows can be right at once: rows without names, the two sides of a difference, and
    # rows that one sentence names together, as in `A and B had 12 each`.
    anchor = (options.slot // ROLES).clamp(max=SLOTS // ROLES - 1)
    named_here = (evidence.contexts.cues[options.claim, anchor, 1] == SAME_SENTENCE) & (
        options.slot < SLOTS
    )
    together = (
        named_here & named_here[rival] & (options.slot % ROLES == 0) & tags.numeric[options.tag]
    )
    alike = ~tags.named_rows[options.tag] | tags.derived[options.tag] | together
    credit = torch.where(alike, belief.posterior, single * (options.row == options.row[rival]))
    return winner, ragged.total(credit * (options.tag == options.tag[rival]), options.claim, claims)


def _expected_cell(evidence: Evidence, belief: Belief) -> tuple[Tensor, Tensor]:
    """The tag and the row that each claim's context points to."""
    corpus, tags, offered = evidence.reader.corpus, evidence.tags, evidence.contexts.row
    prior, tag = belief.tag[:, :-1].max(1)
    fits = ragged.pick(corpus.rows.table, offered) == tags.table[tag, None]
    share, slot = (belief.slot * fits).max(1)
    row = offered.gather(1, slot[:, None])[:, 0].long().masked_fill(share == 0, -1)
    document = corpus.tokens.document[evidence.claims.start]
    sole = evidence.reader.sizes[document, tags.table[tag]] == 1
    blank = corpus.rows.cell(row, tags.slot[tag]).isnan()
    row = torch.where(
        blank & (sole | ~tags.named_rows[tag]), evidence.first_row[document, tag], row
    )
    return tag.masked_fill(prior == 0, -1), row.masked_fill(prior == 0, -1)
