"""The network that says, from context alone, which tag and row a span should state."""

from dataclasses import dataclass

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from grounding import ragged
from grounding.emissions.stated import StatedValues
from grounding.encoded import Inventory
from grounding.models.contextual import context
from grounding.models.contextual.context import (
    ANCHORS,
    RARE,
    ROLES,
    SLOTS,
    WINDOW,
    Contexts,
    Reader,
)
from grounding.models.contextual.evidence import Evidence

_SYMBOL, _CUE = 32, 32  # widths of the embeddings
_NEIGHBOURS = (-2, -1, 1, 2)
_LOGIT_RANGE = 15.0
_FULL_BAG = 7  # a sentence of more than its square of symbols weighs no more than one of that many
_MOST_PEERS = 15


@dataclass(frozen=True)
class Belief:
    """What the context expects of each claim, and what remains once the claim is read."""

    tag: Tensor  # [claim, tag + 1]: the prior; NULL is last
    slot: Tensor  # [claim, slot]: P(the slot's row | its table), in the row's first slot
    anyone: Tensor  # [claim, table]: P(a row | its table) for a row that no anchor offers
    chance: Tensor  # P(the span | it states no cell)
    likelihood: Tensor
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

    def forward(self, contexts: Contexts, hidden: Tensor) -> tuple[Tensor, Tensor]:
        """Logits of the slots, [span, slot], and of any row at all, [span, table]."""
        cues = contexts.cues.flatten(0, 1).long()
        present = hidden.new_zeros(len(cues), context.CUES).scatter_(1, cues, 1.0)
        side = torch.tensor([0, len(self.beside) // 2], device=hidden.device)
        beside = self.beside.index_select(0, (contexts.beside + side).flatten()).view(-1, 2, _CUE)
        anchors = (present @ self.cues + beside[:, 0] + beside[:, 1]).view(-1, ANCHORS, _CUE)
        logits = self.roles((anchors + self.query(hidden)[:, None]).relu()) + self.nearness
        return logits.flatten(1), self.anyone(hidden)


class ContextNetwork(nn.Module):
    """P(claim | context, tables), summed over the cells that it may state and NULL.

    It reads each claim twice. The second reading also sees what the first made of the
    neighbouring claims, which tell whose figures these are and whether the tables hold them.
    """

    def __init__(self, inventory: Inventory, width: int, miswritten: float, dropout: float) -> None:
        super().__init__()
        tags, symbols = len(inventory.tags), context.count_symbols(inventory)
        self.miswritten, self.dropout = miswritten, dropout
        self.symbols = nn.Parameter(0.3 * torch.randn(symbols, _SYMBOL))
        self.bag = nn.Parameter(0.1 * torch.randn(symbols, _SYMBOL))
        self.places = nn.Parameter(0.1 * torch.randn(context.PLACES, _SYMBOL))
        self.read = nn.Linear((2 * WINDOW + 2) * _SYMBOL, width)
        self.tag = nn.Linear(width, tags + 1)
        self.rows = RowAttention(symbols, len(inventory.tables), width)
        self.stated = StatedValues(tags, width)
        self.neighbours = nn.Linear(2 * (tags + 1) + 4, width)
        self.second_tag = nn.Linear(width, tags + 1)
        self.second_row = nn.Linear(width, len(_NEIGHBOURS))
        for layer in (self.tag, self.second_tag, self.second_row):
            nn.init.zeros_(layer.weight)
            nn.init.zeros_(layer.bias)

    def hidden(
        self, reader: Reader, contexts: Contexts, noise: torch.Generator | None = None
    ) -> Tensor:
        """A vector for each context. With `noise`, some words and units are dropped."""
        window = contexts.window
        sentences, owner = contexts.sentence.unique_consecutive(return_inverse=True)
        symbols, sizes = reader.bags(sentences)
        bag = ragged.total(
            self.bag.index_select(0, symbols), torch.repeat_interleave(sizes), len(sizes)
        )
        bag = (bag.index_select(0, owner) - self.bag.index_select(0, contexts.own)) / torch.maximum(
            sizes.sqrt(), sizes / _FULL_BAG
        )[owner, None]
        if noise:
            window = window.masked_fill(_uniform(window, noise) < self.dropout / 2, RARE)
        around = self.symbols.index_select(0, window.flatten()).view(
            len(window), 2 * WINDOW * _SYMBOL
        )
        place = (
            self.places.index_select(0, contexts.place.flatten())
            .view(len(window), 3, _SYMBOL)
            .sum(1)
        )
        hidden = self.read(torch.cat([around, bag, place], 1)).relu()
        return (
            hidden * (_uniform(hidden, noise) >= self.dropout) / (1 - self.dropout)
            if noise
            else hidden
        )

    def forward(
        self, evidence: Evidence, noise: torch.Generator | None = None, twice: bool = True
    ) -> list[Belief]:
        """The first reading, and the second."""
        contexts, surface = evidence.contexts, evidence.surface
        hidden = self.hidden(evidence.reader, contexts, noise)
        tag, (slot, anyone) = self.tag(hidden), self.rows(contexts, hidden)
        off_table = self.stated.given_null(hidden, surface.form.clamp(min=0))
        chance = torch.where(surface.form >= 0, off_table, surface.chance)
        first = self._weigh(evidence, tag, slot, anyone, chance)

        if not twice:
            return [first]
        with torch.no_grad():
            gossip, support = _neighbours(evidence, first)
        informed = (hidden + self.neighbours(gossip)).relu()
        slot = slot + (support * self.second_row(informed)[:, :, None]).sum(1)
        return [first, self._weigh(evidence, tag + self.second_tag(informed), slot, anyone, chance)]

    def _weigh(
        self, evidence: Evidence, tag: Tensor, slot: Tensor, anyone: Tensor, chance: Tensor
    ) -> Belief:
        options, surface = evidence.options, evidence.surface
        prior = tag.masked_fill(~F.pad(surface.allowed, (0, 1), value=True), -torch.inf).softmax(1)
        slot, anyone = row_prior(
            evidence.reader, evidence.contexts, surface.first_slot, slot, anyone
        )
        row = _at(F.pad(slot, (0, 1)), options.claim, options.slot)
        row = row + _at(anyone, options.claim, evidence.tags.table[options.tag]) * options.copies
        written = (
            self.stated.given_cell(options.tag, options.way)
            * options.weight
            * (1 - self.miswritten)
        )
        joint = _at(prior, options.claim, options.tag) * row * written
        unexplained = (prior[:, -1] + self.miswritten * (1 - prior[:, -1])) * chance
        likelihood = unexplained.index_add(0, options.claim, joint)
        posterior = joint.detach() / likelihood.detach()[options.claim]
        return Belief(prior, slot, anyone, chance, likelihood, posterior)


def row_prior(
    reader: Reader, contexts: Contexts, first_slot: Tensor, slot: Tensor, anyone: Tensor
) -> tuple[Tensor, Tensor]:
    """Turn row logits into `Belief.slot` and `Belief.anyone`: a softmax within each table."""
    corpus = reader.corpus
    table = ragged.pick(corpus.rows.table, contexts.row, 0)
    slot = slot.clamp(-_LOGIT_RANGE, _LOGIT_RANGE).exp() * (contexts.row >= 0)
    anyone = anyone.clamp(-_LOGIT_RANGE, _LOGIT_RANGE).exp()
    total = anyone.scatter_add(1, table, slot)
    slot = torch.zeros_like(slot).scatter_add(1, first_slot.long(), slot / total.gather(1, table))
    rows = reader.sizes[corpus.tokens.document[corpus.sentence_bounds[contexts.sentence]]]
    return slot, anyone / total / rows.clamp(min=1)


def _neighbours(evidence: Evidence, belief: Belief) -> tuple[Tensor, Tensor]:
    """What the other numbers of its sentence turned out to be, for each claim.

    Returns their tags and how many were grounded, and [claim, neighbour, slot] support for rows.
    """
    options, contexts = evidence.options, evidence.contexts
    claims, width = belief.tag.shape
    tags = ragged.total(belief.posterior, options.claim * width + options.tag, claims * width).view(
        claims, width
    )
    grounded = tags.sum(1)
    tags[:, -1] = 1 - grounded
    slots = ragged.total(
        belief.posterior, options.claim * (SLOTS + 1) + options.slot, claims * (SLOTS + 1)
    )
    sure, slot = slots.view(claims, SLOTS + 1)[:, :SLOTS].max(1)
    row = contexts.row.gather(1, slot[:, None])[:, 0]

    counts = evidence.surface.counts
    peers = counts.nonzero()[:, 0]
    before = counts.cumsum(0) - counts.long()
    steps = torch.tensor(_NEIGHBOURS, device=row.device)
    at = before[:, None] + steps - ((steps > 0) & ~counts[:, None]).long()
    neighbour = ragged.pick(peers, at.masked_fill((at < 0) | (at >= len(peers)), -1))
    neighbour = neighbour.masked_fill(
        ragged.pick(contexts.sentence, neighbour) != contexts.sentence[:, None], -1
    )
    support = (contexts.row[:, None] == ragged.pick(row, neighbour)[:, :, None]) * ragged.pick(
        sure, neighbour, 0
    )[:, :, None]

    sentences, owner = contexts.sentence.unique_consecutive(return_inverse=True)
    own = torch.stack([grounded, 1 - grounded], 1) * counts[:, None]
    others = (ragged.total(own, owner, len(sentences))[owner] - own).clamp(min=0)
    summary = [others.clamp(max=_MOST_PEERS).log1p(), others / (others.sum(1, keepdim=True) + 0.5)]
    return torch.cat([ragged.pick(tags, neighbour[:, 1:3], 0).flatten(1), *summary], 1), support


def _at(matrix: Tensor, row: Tensor, column: Tensor) -> Tensor:
    """`matrix[row, column]`, with a gradient that is summed in a fixed order on a CPU."""
    return matrix.flatten().index_select(0, row * matrix.shape[1] + column)


def _uniform(like: Tensor, noise: torch.Generator) -> Tensor:
    return torch.rand(like.shape, generator=noise, device=like.device)
