"""What the trained network makes of each claim of a corpus."""

from dataclasses import dataclass

import torch
from torch import Tensor

from grounding import ragged
from grounding.corpus.encoded import Tensors
from grounding.models.contextual.context import ROLES, SAME_SENTENCE
from grounding.models.contextual.evidence import Evidence
from grounding.models.contextual.network import Belief, ContextNetwork

_CLAIMS_AT_ONCE = 4096


@dataclass(frozen=True)
class Readings(Tensors):
    """For each claim: the cell that it most likely states, and the one that its context expects."""

    tag: Tensor  # -1 where no cell agrees with it
    row: Tensor
    probability: Tensor
    grounded: Tensor  # P(it states some cell)
    expected_tag: Tensor  # -1 where no tag could say it
    expected_row: Tensor  # -1 where no anchor offers one and the table has several
    on_table: Tensor  # the prior that it is meant to state a cell
    chance: Tensor  # P(the span | it states no cell)
    miswritten: Tensor  # P(it is meant to state a cell, and is wrong)


def read_claims(network: ContextNetwork, evidence: Evidence) -> Readings:
    """Read all claims, some sentences at a time."""
    sentence = evidence.contexts.sentence
    sentences = sentence.unique_consecutive()
    cuts = torch.searchsorted(sentences, sentence[_CLAIMS_AT_ONCE::_CLAIMS_AT_ONCE].contiguous())
    parts = map(evidence.of_sentences, sentences.tensor_split(cuts.cpu()))
    return Readings.cat([_read(part, network(part)[1], network.miswritten) for part in parts])


def _read(evidence: Evidence, belief: Belief, miswritten: float) -> Readings:
    options, tags, contexts = evidence.options, evidence.tags, evidence.contexts
    claims, width = belief.tag.shape
    by_tag = ragged.total(belief.posterior, options.claim * width + options.tag, claims * width)
    single = belief.posterior / options.copies
    # The best tag, then its best row.
    winner = ragged.best(
        by_tag[options.claim * width + options.tag] + 1e-3 * single, options.claim, claims
    )
    tag, row = ragged.pick(options.tag, winner), ragged.pick(options.row, winner)

    # Several rows can be right at once: rows without names, the two sides of a difference, and
    # rows that one sentence names together, as in `A and B had 12 each`.
    near = (contexts.cues[:, :, 1] == SAME_SENTENCE).repeat_interleave(ROLES, 1)
    near[:, 1::ROLES] = near[:, 2::ROLES] = False
    together = torch.nn.functional.pad(near, (0, 1))[options.claim, options.slot]
    together &= ragged.pick(together, winner, False)[options.claim] & tags.numeric[options.tag]
    alike = ~tags.named_rows[options.tag] | tags.derived[options.tag] | together
    credit = torch.where(alike, belief.posterior, single * (options.row == row[options.claim]))
    probability = ragged.total(credit * (options.tag == tag[options.claim]), options.claim, claims)

    prior, expected_tag = belief.tag[:, :-1].max(1)
    expected_tag = expected_tag.masked_fill(prior == 0, -1)
    table = ragged.pick(tags.table, expected_tag, 0)
    fits = ragged.pick(evidence.reader.corpus.rows.table, contexts.row) == table[:, None]
    share, slot = (belief.slot * fits).max(1)
    expected_row = contexts.row.gather(1, slot[:, None])[:, 0].long().masked_fill(share == 0, -1)
    return Readings(
        tag,
        row,
        probability.clamp(max=1),
        ragged.total(belief.posterior, options.claim, claims).clamp(max=1),
        expected_tag,
        expected_row,
        1 - belief.tag[:, -1],
        belief.chance,
        miswritten * (1 - belief.tag[:, -1]) * belief.chance / belief.likelihood,
    )
