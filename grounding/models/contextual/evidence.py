"""Claims with their contexts and matching cells, in the form that the network scores."""

from dataclasses import dataclass, replace

import torch
from torch import Tensor

from grounding import ragged
from grounding.emissions.stated import StatedValues
from grounding.encoded import Encoded, Inventory, Numeral, Tensors
from grounding.models.contextual.claims import CellIndex, Claims, Matches, TagTable, find_claims
from grounding.models.contextual.context import SLOTS, Contexts, Reader

_MATCHES_AT_ONCE = 400_000


@dataclass(frozen=True)
class Options(Tensors):
    """Matches as the network weighs them. Rows that no anchor offers are alike, and merged."""

    claim: Tensor
    tag: Tensor
    row: Tensor
    way: Tensor
    weight: Tensor
    slot: Tensor  # the first slot that offers the row, or SLOTS
    copies: Tensor  # rows merged into this one


@dataclass(frozen=True)
class Surface(Tensors):
    """What each claim says, and which tags could say it."""

    form: Tensor  # a number's class, or -1 for a mention
    counts: Tensor  # whether it is a number beyond doubt, as `a` and `second` are not
    chance: Tensor  # of a mention, when it states no cell
    allowed: Tensor  # [claim, tag]
    first_slot: Tensor  # [claim, slot]: the first slot that offers the same row


@dataclass(frozen=True)
class Evidence:
    """The claims of whole sentences."""

    reader: Reader
    tags: TagTable
    first_row: Tensor  # as in `CellIndex`
    claims: Claims
    contexts: Contexts
    surface: Surface
    options: Options

    @classmethod
    def gather(cls, corpus: Encoded, inventory: Inventory, stated: StatedValues) -> "Evidence":
        """All the claims of a corpus."""
        tags = TagTable.of(inventory, corpus.device)
        reader, cells, claims = (
            Reader(corpus, inventory, tags),
            CellIndex(corpus, tags),
            find_claims(corpus),
        )
        # About one cell in twenty equals a small number.
        per_claim = (
            30 + int(reader.sizes.sum(1).max()) * corpus.rows.values.shape[1] // 20
            if len(claims.start)
            else 1
        )
        size = max(_MATCHES_AT_ONCE // per_claim, 16)
        contexts, surfaces, options = [], [], []
        for first in range(0, max(len(claims.start), 1), size):
            part = claims.take(slice(first, first + size))
            contexts.append(reader.contexts(part.start))
            found = _options(cells.match(part), contexts[-1].row)
            surfaces.append(_surface(part, contexts[-1], found, cells, stated))
            options.append(replace(found, claim=found.claim + first))
        return cls(
            reader,
            tags,
            cells.first_row,
            claims,
            Contexts.cat(contexts),
            Surface.cat(surfaces),
            Options.cat(options),
        )

    def of_sentences(self, sentences: Tensor) -> "Evidence":
        """The claims of these sentences, numbered anew."""
        return self.take(ragged.members(self.contexts.sentence, sentences)[1])

    def take(self, claim: Tensor) -> "Evidence":
        """These claims, numbered anew."""
        owner, option = ragged.members(self.options.claim, claim)
        options = replace(self.options.take(option), claim=owner)
        parts = self.claims.take(claim), self.contexts.take(claim), self.surface.take(claim)
        return Evidence(self.reader, self.tags, self.first_row, *parts, options)


def first_slots(row: Tensor) -> Tensor:
    """For [span, slot] rows, the first slot of each span that offers the same row."""
    ordered, order = row.sort(dim=1, stable=True)
    run = torch.searchsorted(ordered, row)
    return order.gather(1, run).to(torch.uint8)


def _options(matches: Matches, offered: Tensor) -> Options:
    # Matches far outnumber the (claim, row) pairs that anchors offer, so look them up by key.
    rows = int(max(offered.max(), matches.row.max())) + 2 if len(matches.row) else 1
    ordered, order = offered.sort(dim=1, stable=True)
    keys = (torch.arange(len(offered), device=offered.device)[:, None] * rows + ordered).flatten()
    wanted = matches.claim * rows + matches.row
    at = torch.searchsorted(keys, wanted).clamp(max=max(len(keys) - 1, 0))
    slot = order.flatten()[at].masked_fill(keys[at] != wanted, SLOTS)

    rest = (slot == SLOTS).nonzero()[:, 0]
    fields = torch.stack([matches.claim, matches.tag, matches.way, (matches.weight * 1e6).long()])[
        :, rest
    ]
    begins = (fields != fields.roll(1, 1)).any(0)
    begins[:1] = True
    copies = torch.ones_like(slot)
    copies[rest] = 0
    copies[rest[begins]] = (begins.cumsum(0) - 1).bincount()
    return Options(**matches.parts(), slot=slot, copies=copies.float()).take(copies.nonzero()[:, 0])


def _surface(
    claims: Claims, contexts: Contexts, options: Options, cells: CellIndex, stated: StatedValues
) -> Surface:
    corpus, tags = cells.corpus, cells.tags
    is_number = claims.number >= 0
    form = torch.full_like(claims.number, -1)
    form[is_number] = stated.form(corpus.numbers.take(claims.number[is_number]))
    known = ragged.pick(corpus.mentions.known, claims.mention)
    fitting = torch.where(
        is_number[:, None],
        tags.numeric,
        known[:, None] == torch.arange(len(tags.slot), device=known.device),
    )
    allowed = fitting & (cells.first_row[corpus.tokens.document[claims.start]] >= 0)
    allowed[options.claim, options.tag] = True
    chance = ragged.pick(corpus.mentions.chance, claims.mention, 0)
    counts = ragged.pick(corpus.numbers.numeral <= Numeral.WORD, claims.number, False)
    return Surface(form, counts, chance, allowed, first_slots(contexts.row))
