"""Claims laid out for the network, so that a pass over them needs no index work and no wait."""

from dataclasses import dataclass, replace

import torch
import torch.nn.functional as F
from torch import Tensor

from grounding import ragged
from grounding.models.contextual.context import SLOTS, Contexts, Passages
from grounding.models.contextual.evidence import Evidence, Options, Surface

NEIGHBOURS = (-2, -1, 1, 2)


@dataclass(frozen=True)
class RowChoices:
    """A claim's choices of row: its anchors' slots, then any row at all of each table."""

    table: Tensor  # [claim, choice]
    offered: Tensor  # [claim, choice]
    first: Tensor  # [claim, choice]: the first choice that offers the same row
    of_option: Tensor  # [option, 2]: its row's slot and its table's choice, flat
    share: Tensor  # [option, 2]: how much of each is the option's


@dataclass(frozen=True)
class Batch:
    """The claims of whole sentences. Its columns are the tags that their documents fill."""

    claim: Tensor  # in the `Evidence`
    contexts: Contexts
    passages: Passages
    surface: Surface
    options: Options
    tags: Tensor  # [column]: NULL is last
    barred: Tensor  # [claim, column]: the tag could not say the claim
    cell: Tensor  # [option]: its place in [claim, column], flat
    rows: RowChoices
    neighbours: Tensor  # [claim, neighbour]: the numbers nearby; one past the last claim for none

    @classmethod
    def of(cls, evidence: Evidence, claim: Tensor, practice: bool = False) -> "Batch":
        """These claims. For `practice`, some names do not give away the column that knows them."""
        owner, option = ragged.members(evidence.options.claim, claim)
        options = replace(evidence.options.take(option), claim=owner)
        contexts, surface = evidence.contexts.take(claim), evidence.surface.take(claim)
        document = evidence.reader.corpus.tokens.document[evidence.claims.start[claim]]
        known = surface.known.masked_fill((claim % 2 == 0) & practice, -1)
        tags, allowed = _allowed(evidence, document, surface, known, options.tag)
        cell = options.claim * len(tags) + torch.searchsorted(tags, options.tag)
        passages = evidence.reader.passages(contexts.sentence)
        return cls(
            claim,
            contexts,
            passages,
            surface,
            options,
            tags,
            (~allowed).flatten().index_fill(0, cell, False).view_as(allowed),
            cell,
            _row_choices(evidence, document, contexts.row, surface.first_slot, options),
            _neighbours(contexts.sentence, surface.counts),
        )


def _allowed(
    evidence: Evidence, document: Tensor, surface: Surface, known: Tensor, matched: Tensor
) -> tuple[Tensor, Tensor]:
    """The batch's columns, and [claim, column]: whether each is filled and of the claim's kind."""
    table = evidence.tags
    documents, own = document.unique_consecutive(return_inverse=True)
    filled = evidence.first_row[documents] >= 0
    tags = filled.any(0).index_fill(0, matched, True).nonzero()[:, 0]
    numeric = table.numeric[tags]
    textual = torch.where(
        known[:, None] >= 0, known[:, None] == tags, ~numeric & ~table.redundant[tags]
    )
    time = surface.time[:, None]
    textual = torch.where(time > 0, (time & table.time[tags]) > 0, textual)
    allowed = torch.where(surface.form[:, None] >= 0, numeric, textual) & filled[:, tags][own]
    return F.pad(tags, (0, 1), value=len(table.slot)), F.pad(allowed, (0, 1), value=True)


def _row_choices(
    evidence: Evidence, document: Tensor, row: Tensor, first_slot: Tensor, options: Options
) -> RowChoices:
    reader = evidence.reader
    tables = reader.sizes.shape[1]
    anyone = torch.arange(tables, device=row.device).expand(len(row), -1)
    table = evidence.tags.table[options.tag]
    places = torch.stack([options.slot.clamp(max=SLOTS - 1), SLOTS + table], 1)
    rows = reader.sizes[document[options.claim], table]
    return RowChoices(
        torch.cat([ragged.pick(reader.corpus.rows.table, row, 0), anyone], 1),
        F.pad(row >= 0, (0, tables), value=True),
        torch.cat([first_slot, SLOTS + anyone], 1),
        places + options.claim[:, None] * (SLOTS + tables),
        torch.stack([options.slot < SLOTS, options.copies / rows], 1),
    )


def _neighbours(sentence: Tensor, counts: Tensor) -> Tensor:
    peers = counts.nonzero()[:, 0]
    before = counts.cumsum(0) - counts.long()
    steps = torch.tensor(NEIGHBOURS, device=counts.device)
    at = before[:, None] + steps - ((steps > 0) & ~counts[:, None]).long()
    neighbour = ragged.pick(peers, at.masked_fill((at < 0) | (at >= len(peers)), -1))
    return neighbour.masked_fill(ragged.pick(sentence, neighbour) != sentence[:, None], len(counts))
