"""What the trained network makes of each claim of a corpus."""

from dataclasses import dataclass

import torch
from torch import Tensor

from grounding import ragged
from grounding.emissions.stated import StatedValues, Way
from grounding.encoded import Tensors
from grounding.models.contextual.batches import Batch
from grounding.models.contextual.claims import TagTable
from grounding.models.contextual.context import ROLES, SAME_SENTENCE, SLOTS
from grounding.models.contextual.evidence import Evidence
from grounding.models.contextual.network import Belief, ContextNetwork

_SCORES_AT_ONCE = 1 << 19  # claims times tags: fewer claims at once have fewer tags between them
_RIVALS = 6  # tags that `check` holds a claim against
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
    agreeing: Tensor  # P(the span, and it is meant to state a cell that it agrees with)
    on_table: Tensor  # the prior that it is meant to state a cell
    expected_tag: Tensor  # -1 where no tag could say it
    expected_row: Tensor  # -1 where nothing tells which row is meant
    agrees: Tensor  # with the expected cell
    borne_out: Tensor  # the prior that it is meant to state a cell that it agrees with
    differing: Tensor  # the prior that it is meant to state a cell that it differs from
    instead_tag: Tensor  # the likeliest such cell
    instead_row: Tensor  # -1 where there is none
    distance: Tensor  # from a number to that cell, as the logarithm of their ratio


@torch.no_grad()
def read_claims(network: ContextNetwork, evidence: Evidence, second: bool = True) -> Readings:
    """Read all claims, some sentences at a time.

    What the first reading expects does not depend on whether any claim is true.
    """
    readings = _sure_names(evidence)
    doubtful = (~readings.name).nonzero()[:, 0]
    sentence = evidence.contexts.sentence[doubtful]
    size = min(max(_SCORES_AT_ONCE // len(evidence.tags.slot), 256), 4096)
    cuts = torch.searchsorted(sentence, sentence[size::size].contiguous())
    for claims in doubtful.tensor_split(cuts.cpu()):
        for name, read in (
            _read(network, evidence, Batch.of(evidence, claims), second).parts().items()
        ):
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
        on_table.clone(),
        nothing.clone(),
        tag.clone(),
        torch.full_like(row, -1),
        nothing.clone(),
    )


def _read(network: ContextNetwork, evidence: Evidence, batch: Batch, second: bool) -> Readings:
    belief, miswritten = network(batch, twice=second)[-1], network.miswritten
    options, tags, claims = batch.options, evidence.tags, len(belief.tag)
    winner, probability = _best_cell(tags, batch, belief)
    tag, weight = ragged.pick(options.tag, winner), ragged.pick(options.weight, winner, 0)
    grounded = ragged.total(belief.posterior, options.claim, claims).clamp(max=1)
    name = ragged.pick(tags.names_row, tag, False) & (weight >= _SURE_NAME)
    name &= (batch.surface.form < 0) & (grounded > 0)
    probability = torch.where(name, probability / grounded, probability).clamp(max=1)
    probability *= torch.where(ragged.pick(options.way, winner) == Way.PARAPHRASE, weight, 1)

    on_table = 1 - belief.tag[:, -1]
    wrong = miswritten * on_table * belief.chance / belief.likelihood
    expected_tag, expected_row, agrees, *instead = _expected(
        evidence, batch, belief, network.stated, 1 if second else _RIVALS
    )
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
        *instead,
    )


def _best_cell(tags: TagTable, batch: Batch, belief: Belief) -> tuple[Tensor, Tensor]:
    """The option with each claim's best tag and that tag's best row, and how likely it is right."""
    options, cell, (claims, width) = batch.options, batch.cell, belief.tag.shape
    single = belief.posterior / options.copies
    by_tag = ragged.total(belief.posterior, cell, claims * width)[cell]
    winner = ragged.best(by_tag.double() + 1e-3 * single, options.claim, claims)
    rival = winner[options.claim]

    # Several rows can be right at once: rows without names, the two sides of a difference, and
    # rows that one sentence names together, as in `A and B had 12 each`.
    anchor = (options.slot // ROLES).clamp(max=SLOTS // ROLES - 1)
    named_here = (batch.contexts.cues[options.claim, anchor, 1] == SAME_SENTENCE) & (
        options.slot < SLOTS
    )
    together = (
        named_here & named_here[rival] & (options.slot % ROLES == 0) & tags.numeric[options.tag]
    )
    alike = ~tags.named_rows[options.tag] | tags.derived[options.tag] | together
    credit = torch.where(alike, belief.posterior, single * (options.row == options.row[rival]))
    return winner, ragged.total(credit * (options.tag == options.tag[rival]), options.claim, claims)


def _expected(
    evidence: Evidence, batch: Batch, belief: Belief, stated: StatedValues, rivals: int
) -> tuple[Tensor, ...]:
    """The fields of `Readings` from `expected_tag` on: the cells that the context points to."""
    corpus, tags, options = evidence.reader.corpus, evidence.tags, batch.options
    prior = belief.tag.masked_fill(batch.tags == len(tags.slot), 0)
    prior, column = prior.topk(min(rivals, len(batch.tags)))
    tag = batch.tags[column].clamp(max=len(tags.slot) - 1)
    row = _likeliest_rows(evidence, batch, belief, tag).masked_fill(prior == 0, -1)
    value = corpus.rows.cell(row, tags.slot[tag])
    tag_held, row_held, unsure = (
        part.index_select(0, options.claim)
        for part in (tag, row, (batch.contexts.row[:, None] != row[:, :, None]).all(2))
    )

    # A dropped sign or an ordinal agrees only where the column is often written so.
    plain = (options.way != Way.UNSIGNED) & (options.way != Way.ORDINAL)
    plain |= stated.is_usual(options.tag, options.way)
    of_tag = (options.tag[:, None] == tag_held) & plain[:, None]
    # A difference is the same from either side, and rows that nothing points to are alike.
    alike = tags.derived[options.tag] | ((options.slot == SLOTS) & ~tags.named_rows[options.tag])
    of_row = (options.row[:, None] == row_held) | tags.derived[options.tag, None]
    of_row |= alike[:, None] & unsure
    agrees = ragged.total((of_tag & of_row).long(), options.claim, len(tag)) > 0
    agreeing = ragged.total(of_tag * belief.meant[:, None], options.claim, len(tag))
    # An empty cell contradicts nothing, though a category that training never saw does.
    filled = ~value.isnan() | (tags.category[tag] & (row >= 0))
    claims = evidence.claims.take(batch.claim)
    filled &= stated.proper[tag] | ((claims.number >= 0) | (claims.mention >= 0))[:, None]
    # Where rows have names, one that no name offers is no cell to hold a claim against.
    table = tags.table[tag]
    document = corpus.tokens.document[claims.start, None]
    named = tags.named_rows[tag] & (evidence.reader.sizes[document, table] > 1)
    offered = 1 - named * belief.row.gather(1, SLOTS + table)
    differing = (prior * offered - agreeing).clamp(min=0) * (filled & ~agrees)

    said = ragged.pick(corpus.numbers.value, claims.number, torch.nan)
    distance = (said.abs().log1p()[:, None] - value.abs().log1p()).abs().nan_to_num().float()
    best = (differing / (1 + distance**2)).argmax(1, keepdim=True)
    instead = (
        part.gather(1, best)[:, 0] for part in (tag, row.masked_fill(differing == 0, -1), distance)
    )
    borne_out = ragged.total(belief.meant * plain, options.claim, len(tag))
    expected_tag = tag[:, 0].masked_fill(prior[:, 0] == 0, -1)
    return expected_tag, row[:, 0], agrees[:, 0], borne_out, differing.sum(1), *instead


def _likeliest_rows(evidence: Evidence, batch: Batch, belief: Belief, tag: Tensor) -> Tensor:
    """For [claim, any] tags, the row that the context points to, or -1."""
    corpus, tags, table = evidence.reader.corpus, evidence.tags, evidence.tags.table[tag]
    shares = belief.row[:, None, :SLOTS] * (batch.rows.table[:, None, :SLOTS] == table[:, :, None])
    share, slot = shares.max(2)
    row = batch.contexts.row.gather(1, slot).long().masked_fill(share == 0, -1)
    document = corpus.tokens.document[evidence.claims.start[batch.claim], None]
    nameless = (evidence.reader.sizes[document, table] == 1) | ~tags.named_rows[tag]
    blank = corpus.rows.cell(row, tags.slot[tag]).isnan()
    return torch.where(blank & nameless, evidence.first_row[document, tag], row)
