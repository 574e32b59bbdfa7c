"""The network that says, from context alone, which tag and row a span should state."""

from dataclasses import dataclass

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from grounding import ragged
from grounding.emissions.stated import StatedValues
from grounding.encoded import Inventory
from grounding.models.contextual import context
from grounding.models.contextual.batches import NEIGHBOURS, Batch
from grounding.models.contextual.context import ANCHORS, RARE, ROLES, SLOTS, WINDOW, Contexts

_SYMBOL, _CUE = 32, 32  # widths of the embeddings
_LOGIT_RANGE = 15.0
_MOST_PEERS = 15


@dataclass(frozen=True)
class Belief:
    """What the context expects of each claim, and what remains once the claim is read."""

    tag: Tensor  # [claim, column]: the prior; NULL is last
    row: Tensor  # [claim, choice]: P(the row | its table), in the row's first choice
    chance: Tensor  # P(the span | it states no cell)
    likelihood: Tensor
    meant: Tensor  # [option]: the prior of its cell
    posterior: Tensor  # [option]


class RowAttention(nn.Module):
    """Scores the rows that nearby names offer."""

    def __init__(self, symbols: int, tables: int, width: int) -> None:
        super().__init__()
        self.cues = nn.Parameter(0.1 * torch.randn(context.CUES, _CUE))
        self.beside = nn.Parameter(0.1 * torch.randn(2 * symbols, _CUE))
        self.query = nn.Linear(width, _CUE)
        self.roles = nn.Linear(_CUE, ROLES)
        self.anyone = nn.Linear(width, tables)
        # Training starts from a preference for the last name, and for its own row.
        nearness = torch.cat([-torch.arange(context.BEFORE), -1 - torch.arange(context.AFTER)])
        self.nearness = nn.Parameter(1 + nearness[:, None] * 0.7 - torch.arange(ROLES) * 0.5)

    def forward(self, contexts: Contexts, hidden: Tensor) -> Tensor:
        """[claim, choice]: the logits of the slots, and of any row at all of each table."""
        cues = contexts.cues.flatten(0, 1).long()
        present = hidden.new_zeros(len(cues), context.CUES).scatter_(1, cues, 1.0)
        side = torch.arange(0, len(self.beside), len(self.beside) // 2, device=hidden.device)
        beside = self.beside.index_select(0, (contexts.beside + side).flatten()).view(-1, 2, _CUE)
        anchors = torch.add(*beside.unbind(1)).addmm_(present, self.cues).view(-1, ANCHORS, _CUE)
        logits = self.roles((anchors + self.query(hidden)[:, None]).relu_()) + self.nearness
        return torch.cat([logits.flatten(1), self.anyone(hidden)], 1)


class ContextNetwork(nn.Module):
    """P(claim | context, tables), summed over the cells that it may state and NULL.

    It reads each claim twice. The second reading also sees what the first made of the
    neighbouring claims, which tell whose figures these are and whether the tables hold them.
    """

    def __init__(self, inventory: Inventory, width: int, miswritten: float, dropout: float) -> None:
        super().__init__()
        tags, symbols = len(inventory.tags), context.count_symbols(inventory)
        self.miswritten, self.dropout = miswritten, dropout
        self.jitter = 0.0  # the share of contexts that training shifts by a word
        self.symbols = nn.Parameter(0.3 * torch.randn(symbols, _SYMBOL))
        self.bag = nn.Parameter(0.1 * torch.randn(symbols, _SYMBOL))
        self.places = nn.Parameter(0.1 * torch.randn(context.PLACES, _SYMBOL))
        self.read = nn.Linear((2 * WINDOW + 2) * _SYMBOL, width)
        self.tag = nn.Linear(width, tags + 1)
        self.rows = RowAttention(symbols, len(inventory.tables), width)
        self.stated = StatedValues(tags, len(inventory.words), width)
        self.neighbours = nn.Linear(2 * (tags + 1) + 4, width)
        self.second_tag = nn.Linear(width, tags + 1)
        self.second_row = nn.Linear(width, len(NEIGHBOURS))
        for layer in (self.tag, self.second_tag, self.second_row):
            nn.init.zeros_(layer.weight)
            nn.init.zeros_(layer.bias)

    def forward(
        self, batch: Batch, noise: torch.Generator | None = None, twice: bool = True
    ) -> list[Belief]:
        """The first reading, and the second. With `noise`, some words and units are dropped."""
        surface, options = batch.surface, batch.options
        hidden = self._hidden(batch, noise)
        tag, row = _of_tags(self.tag, hidden, batch.tags), self.rows(batch.contexts, hidden)
        off_table = self.stated.given_null(hidden, surface.form.clamp(min=0))
        chance = torch.where(surface.form >= 0, off_table, surface.chance)
        written = self.stated.given_cell(options.tag, options.way) * options.weight
        first = self._weigh(batch, tag, row, written, chance)
        if not twice:
            return [first]

        with torch.no_grad():
            nearby, support = _neighbours(batch, first)
        nearest, counted = self.neighbours.weight.split([2 * self.tag.out_features, 4], 1)
        nearest = nearest.unflatten(1, (2, -1)).index_select(2, batch.tags).flatten(1)
        informed = F.linear(nearby, torch.cat([nearest, counted], 1), self.neighbours.bias)
        informed = (hidden + informed).relu_()
        tag = tag + _of_tags(self.second_tag, informed, batch.tags)
        row = row + (support * self.second_row(informed)[:, :, None]).sum(1)
        return [first, self._weigh(batch, tag, row, written, chance)]

    def _hidden(self, batch: Batch, noise: torch.Generator | None) -> Tensor:
        contexts, passages = batch.contexts, batch.passages
        window, symbols = contexts.window, self.bag.index_select(0, passages.symbols)
        bag = ragged.total(symbols, passages.owner, passages.sentences)
        bag = bag.index_select(0, passages.of_span) - self.bag.index_select(0, contexts.own)
        if noise and self.jitter:
            window = _shifted(window, self.jitter, noise)
        if noise:
            window = window.masked_fill(uniform(window, noise) < self.dropout / 2, RARE)
        around = self.symbols.index_select(0, window.flatten()).view(-1, 2 * WINDOW * _SYMBOL)
        place = self.places.index_select(0, contexts.place.flatten()).view(-1, 3, _SYMBOL)
        hidden = self.read(torch.cat([around, bag * passages.weight, place.sum(1)], 1)).relu_()
        if noise:
            hidden = hidden * ((uniform(hidden, noise) >= self.dropout) / (1 - self.dropout))
        return hidden

    def _weigh(
        self, batch: Batch, tag: Tensor, row: Tensor, written: Tensor, chance: Tensor
    ) -> Belief:
        choices, claim = batch.rows, batch.options.claim
        prior = tag.masked_fill(batch.barred, -torch.inf).softmax(1)
        # A softmax within each table.
        row = row.clamp(-_LOGIT_RANGE, _LOGIT_RANGE).exp() * choices.offered
        nothing = torch.zeros_like(row)
        row = row / nothing.scatter_add(1, choices.table, row).gather(1, choices.table)
        row = nothing.scatter_add(1, choices.first, row)
        meant = _at(prior, batch.cell) * (_at(row, choices.of_option) * choices.share).sum(1)
        joint = (1 - self.miswritten) * meant * written
        unexplained = (self.miswritten + (1 - self.miswritten) * prior[:, -1]) * chance
        likelihood = unexplained.index_add(0, claim, joint)
        posterior = joint.detach() / likelihood.detach()[claim]
        return Belief(prior, row, chance, likelihood, meant, posterior)


def _neighbours(batch: Batch, belief: Belief) -> tuple[Tensor, Tensor]:
    """What the other numbers of its sentence turned out to be, for each claim.

    Returns their tags and how many were grounded, and [claim, neighbour, choice] support for rows.
    """
    (claims, width), choices = belief.tag.shape, belief.row.shape[1]
    tags = ragged.total(belief.posterior, batch.cell, (claims + 1) * width).view(-1, width)
    grounded = tags[:-1].sum(1)
    tags[:-1, -1] = 1 - grounded
    in_slot = belief.posterior * batch.rows.share[:, 0]
    slots = ragged.total(in_slot, batch.rows.of_option[:, 0], (claims + 1) * choices)
    sure, slot = slots.view(-1, choices)[:, :SLOTS].max(1)
    offered = F.pad(batch.contexts.row, (0, choices - SLOTS, 0, 1), value=-1)
    row = offered.gather(1, slot[:, None])[batch.neighbours]
    support = (offered[:-1, None] == row) * sure[batch.neighbours, None]

    sentence = batch.passages.of_span
    own = torch.stack([grounded, tags[:-1, -1]], 1) * batch.surface.counts[:, None]
    others = (ragged.total(own, sentence, batch.passages.sentences)[sentence] - own).clamp(min=0)
    summary = [others.clamp(max=_MOST_PEERS).log1p(), others / (others.sum(1, keepdim=True) + 0.5)]
    return torch.cat([tags[batch.neighbours[:, 1:3]].flatten(1), *summary], 1), support


def _shifted(window: Tensor, share: float, noise: torch.Generator) -> Tensor:
    """Moves a share of the windows' sides a place in or out, as a word more or less would."""
    draw = uniform(window[:, :2], noise)[:, :, None]
    shift = (draw < share / 2).long() - (draw > 1 - share / 2).long()
    sides = F.pad(window.unflatten(1, (2, WINDOW)), (1, 1), value=RARE)
    return sides.gather(2, torch.arange(1, WINDOW + 1, device=window.device) + shift).flatten(1)


def _of_tags(layer: nn.Linear, hidden: Tensor, tags: Tensor) -> Tensor:
    """The layer's outputs for these tags alone."""
    return F.linear(hidden, layer.weight.index_select(0, tags), layer.bias.index_select(0, tags))


def _at(matrix: Tensor, flat: Tensor) -> Tensor:
    """The entries at flat places, with a gradient that is summed in a fixed order on a CPU."""
    return matrix.flatten().index_select(0, flat.flatten()).view_as(flat)


def uniform(like: Tensor, noise: torch.Generator) -> Tensor:
    """A draw from 0 to 1 for each entry."""
    return torch.rand(like.shape, generator=noise, device=like.device)
