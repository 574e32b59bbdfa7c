"""Uses of phrases that claim something of a cell, each judged on its row."""

from dataclasses import dataclass, replace

import torch
from torch import Tensor

from grounding import ragged
from grounding.encoded import Inventory, Tensors, Trait
from grounding.models.contextual.wording import Wording
from grounding.phrases.learning import is_paraphrased, is_yes_no, stated_cells
from grounding.phrases.meanings import Meanings, Uses


@dataclass(frozen=True)
class PhraseClaims(Tensors):
    """What phrases assert, in order of start. Negation has been applied."""

    start: Tensor
    end: Tensor
    tag: Tensor  # with `row`, the cell that bears the claim out or contradicts it
    row: Tensor
    tags: Tensor  # [use, any]: all the tags of that row that it rests on, padded with -1
    holds: Tensor
    meant: Tensor  # P(the use makes its claim), before the cell is seen
    chance: Tensor  # P(the claim is true of the cell by chance)
    figure: Tensor  # the span is an ordinal


@dataclass(frozen=True)
class Judgements(Tensors):
    """Uses of phrases, in order, each in the sense that fits its row best."""

    start: Tensor
    end: Tensor
    sentence: Tensor
    meaning: Tensor
    row: Tensor
    tag: Tensor
    met: Tensor  # [use, condition]: the tags whose cells meet a condition, or -1
    negated: Tensor
    holds: Tensor
    figure: Tensor
    paraphrase: Tensor


def judge(meanings: Meanings, uses: Uses, wording: Wording, inventory: Inventory) -> Judgements:
    """Judge the uses that have a meaning and a filled cell. A word gives way to its phrase."""
    use, meaning = ragged.members(meanings.phrase, uses.phrase)
    uses, own, tags = uses.take(use), meanings.take(meaning), wording.tags
    main = own.tag[:, 0]
    row = uses.row[torch.arange(len(use), device=use.device), own.view, tags.table[main]]
    kinds = [(is_yes_no(tag), is_paraphrased(tag, inventory)) for tag in inventory.tags]
    yes_no, paraphrase = torch.tensor(kinds, device=use.device).view(-1, 2)[main].T
    values, said = own.values(row, wording.corpus.rows, tags.slot), uses.said[:, None]
    values = torch.where(said > 0, (values - said).abs(), values)
    extras, width = wording.corpus.extras, len(inventory.tags)
    cells, order = (extras.row * width + extras.tag).sort(stable=True)
    at, item = ragged.members(cells, (row[:, None] * width + own.tag).flatten())
    later = extras.value[order[item]]  # any item of a list may meet a condition
    fits = (later >= own.low.flatten()[at]) & (later <= own.high.flatten()[at])
    fits &= own.tag.flatten()[at] >= 0
    values.view(-1)[at[fits]] = later[fits]
    true, tag, meets = own.judge(values)
    negated = torch.where(yes_no, uses.negated, uses.denied)
    met, holds = own.tag.masked_fill(~meets, -1), true != negated
    found = Judgements(
        uses.start,
        uses.end,
        uses.sentence,
        meaning,
        row,
        tag,
        met,
        negated,
        holds,
        uses.said > 0,
        paraphrase,
    )
    # A text gives a value once, so what seems to paraphrase a stated one is about something else.
    stated = stated_cells(wording.corpus, width)
    repeats = paraphrase & (ragged.find(stated, row * width + main) >= 0)
    fit = (1 + own.reliability + holds) * (~values[:, 0].isnan() & ~repeats)
    best = ragged.best(fit, use, len(use) and int(use[-1]) + 1)
    found = found.take(best[ragged.pick(fit, best, 0) > 0])
    long = (found.end - found.start > 1) | found.figure
    inside = torch.isin(found.start, torch.cat([found.start[long], found.end[long] - 1]))
    found = found.take(long | ~inside)
    return found.take(found.start.argsort(stable=True))


def first_among(found: Judgements, meanings: Meanings, wording: Wording) -> tuple[Tensor, Tensor]:
    """Which uses claim a first rank among the category named next, as `led the reserves` does,
    and whether no row of that category and group ranks higher.
    """
    tags, rows = wording.tags, wording.corpus.rows
    category = (tags.category[found.tag] & found.holds & ~found.negated).nonzero()[:, 0]
    scope = ragged.pick(category, torch.searchsorted(found.start[category], found.end))
    among = ~tags.stated[found.tag] & ~found.figure & (scope >= 0)
    among &= (found.start[scope] - found.end <= 2) & (found.row[scope] == found.row)
    use = among.nonzero()[:, 0]
    at, peer = wording.reader.peers(found.row[use])
    use, own = use[at], found.row[use[at]]
    within = meanings.take(found.meaning[scope[use]])
    rival = within.judge(within.values(peer, rows, tags.slot))[0]
    rival &= rows.link[peer] == rows.link[own]
    slot = tags.slot[found.tag[use]]
    beaten = rival & (rows.values[peer, slot] < rows.values[own, slot])
    return among, (ragged.total(beaten.long(), use, len(among)) == 0) != found.negated


def left_open(found: Judgements, own: Meanings, wording: Wording, inventory: Inventory) -> Tensor:
    """The uses that tell filled values apart where the cell is empty, which contradicts none."""
    sizes = [len(tag.categories) * (None in tag.categories) for tag in inventory.tags]
    blank = found.tag.new_tensor(sizes)[found.tag] - 1  # the empty cell is the last category
    value = wording.corpus.rows.cell(found.row, wording.tags.slot[found.tag])
    return (value == blank) & (blank >= 0) & ~found.holds & ((own.tag >= 0).sum(1) < blank)


def presences(wording: Wording) -> tuple[PhraseClaims, Tensor]:
    """The mentions of values, as claims that a cell has the value; and which of them deny that, as
    `there is no piano` does. How surely they are meant is left at one half.
    """
    (claims, read, row), corpus, tags = wording.mentions, wording.corpus, wording.tags
    tag = torch.where(read >= 0, read, corpus.mentions.known[claims.mention])
    at = ((tag >= 0) & ~(tags.named_rows | tags.names_row)[tag]).nonzero()[:, 0]
    claims, matched, tag = claims.take(at), read[at] >= 0, tag[at]
    in_focus = wording.focus.views(claims.start)[:, 0].gather(1, tags.table[tag, None])[:, 0]
    row, half = torch.where(matched, row[at], in_focus), torch.full(at.shape, 0.5, device=at.device)
    denied = corpus.tokens.has(Trait.DENIED)[claims.start]
    cell = claims.start, claims.end, tag, row, tag[:, None]
    found = PhraseClaims(*cell, matched != denied, half, half, torch.zeros_like(matched))
    filled = (row >= 0) & (~corpus.rows.cell(row, tags.slot[tag]).isnan() | tags.category[tag])
    return found.take(filled), denied[filled]


def by_clause(claims: PhraseClaims, wording: Wording) -> PhraseClaims:
    """One claim for the words of a clause that speak of one cell. It holds if any of them does."""
    keys = torch.stack([wording.clause[claims.start], claims.row, claims.tag, claims.figure])
    keys, group = keys.unique(dim=1, return_inverse=True)
    best = claims.take(ragged.best(claims.meant + 2 * claims.holds, group, keys.shape[1]))
    start = best.start.scatter_reduce(0, group, claims.start, "amin")
    end = best.end.scatter_reduce(0, group, claims.end, "amax")
    # The words between them are the claim's too, unless they state a value.
    stating = torch.cat([wording.figures.start, wording.focus.start]).sort(stable=True).values
    whole = torch.searchsorted(stating, end) == torch.searchsorted(stating, start)
    return replace(best, start=start.where(whole, best.start), end=end.where(whole, best.end))
