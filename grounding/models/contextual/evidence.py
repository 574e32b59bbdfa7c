"""Claims with their contexts and matching cells, in the form that the network scores."""

from dataclasses import dataclass, replace

import torch
import torch.nn.functional as F
from torch import Tensor

from grounding import ragged
from grounding.emissions.stated import StatedValues
from grounding.encoded import Encoded, Inventory, Numeral, Tensors, Trait
from grounding.models.contextual.claims import CellIndex, Claims, Matches, TagTable, find_claims
from grounding.models.contextual.context import SLOTS, Contexts, Reader

_MATCHES_AT_ONCE = 400_000
_NEW_NAME = 1e-3  # the chance of any one name that training never saw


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
    """What each claim says."""

    form: Tensor  # a number's class, or -1 for a mention
    counts: Tensor  # whether it is a number beyond doubt, as `a` and `second` are not
    chance: Tensor  # of a mention, when it states no cell
    known: Tensor  # the tag that held a mention's value in training, or -1
    proper: Tensor  # it has a capital, and not just for opening its sentence
    time: Tensor  # as in `Mentions`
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
        reader, cells = Reader(corpus, inventory, tags), CellIndex(corpus, tags)
        claims = _with_strangers(find_claims(corpus), corpus, stated.ordinary)
        # About one cell in twenty equals a small number.
        rows = reader.sizes.sum(1)
        held = F.pad(torch.stack([rows, rows * cells.filled]), (0, 1), value=1)
        most_rows, most_cells = held.amax(1).tolist()
        size = 1 + _MATCHES_AT_ONCE // (1 + max(most_rows, most_cells) // 20)
        contexts, surfaces, options = [], [], []
        for first in range(0, max(len(claims.start), 1), size):
            part = claims.take(slice(first, first + size))
            last = torch.where((part.number < 0) & (part.mention < 0), part.end - 1, part.start)
            contexts.append(reader.contexts(part.start, last))
            matches = cells.match(part)
            first_slot, slot = _slots(contexts[-1].row, matches, most_rows)
            found = _options(matches, slot)
            surfaces.append(_surface(part, first_slot, corpus, stated))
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


def _with_strangers(claims: Claims, corpus: Encoded, ordinary: Tensor) -> Claims:
    """Adds the names that neither the tables nor training hold. They are no number or mention."""
    tokens = corpus.tokens
    opens = tokens.sentence != tokens.sentence.roll(1)
    opens[:1] = True
    usual = ordinary[tokens.word]
    # Any word is capitalised at the start of a sentence.
    name = tokens.has(Trait.NAME) & ~tokens.has(Trait.STOP) & ~(opens & usual)
    name[ragged.expand(claims.start, claims.end)[1]] = False
    goes_on = name & name.roll(1) & ~opens
    start, last = ((name & ~edge).nonzero()[:, 0] for edge in (goes_on, goes_on.roll(-1)))
    run, token = ragged.expand(start, last + 1)
    new = ragged.total((~usual & ~opens)[token].long(), run, len(start)) > 0
    blank = {part: torch.full_like(start, -1) for part in claims.parts()}
    strangers = Claims(**blank | {"start": start, "end": last + 1}).take(new)
    claims = Claims.cat([claims, strangers])
    return claims.take(claims.start.argsort(stable=True))


def _slots(offered: Tensor, matches: Matches, rows: int) -> tuple[Tensor, Tensor]:
    """The first slot that offers the same row as each [claim, slot], and as each match, or SLOTS.

    A document's rows lie together, and are at most `rows`, so their remainders tell them apart.
    """
    place = (offered % rows).masked_fill(offered < 0, rows).long()
    slots = torch.arange(SLOTS, dtype=torch.uint8, device=offered.device).expand_as(place)
    first = slots.new_full((len(offered), rows + 1), SLOTS).scatter_reduce_(1, place, slots, "amin")
    wanted = matches.claim * (rows + 1) + matches.row % rows
    return first.gather(1, place), first.flatten().index_select(0, wanted).long()


def _options(matches: Matches, slot: Tensor) -> Options:
    rest = (slot == SLOTS).nonzero()[:, 0]
    begins = rest == rest[:1]
    for field in (matches.claim, matches.tag, matches.way, (matches.weight * 1e6).long()):
        own = field.index_select(0, rest)
        begins[1:] |= own[1:] != own[:-1]
    copies = (slot < SLOTS).long().index_put_((rest[begins],), begins.cumsum(0).bincount()[1:])
    return Options(**matches.parts(), slot=slot, copies=copies.float()).take(copies > 0)


def _surface(claims: Claims, first_slot: Tensor, corpus: Encoded, stated: StatedValues) -> Surface:
    is_number = claims.number >= 0
    form = torch.full_like(claims.number, -1)
    form[is_number] = stated.form(corpus.numbers.take(claims.number[is_number]))
    known = ragged.pick(corpus.mentions.known, claims.mention)
    proper = claims.start != corpus.sentence_bounds[corpus.tokens.sentence[claims.start]]
    proper |= (claims.mention < 0) | ragged.pick(stated.proper, known, False)
    return Surface(
        form,
        ragged.pick(corpus.numbers.numeral <= Numeral.WORD, claims.number, False),
        ragged.pick(corpus.mentions.chance, claims.mention, _NEW_NAME),
        known,
        corpus.tokens.has(Trait.CAPITAL)[claims.start] & proper,
        ragged.pick(corpus.mentions.time, claims.mention, 0),
        first_slot,
    )
