"""Sentences cut into batches, and their spans and cells."""

from dataclasses import dataclass

import torch
from torch import Tensor

from grounding import ragged
from grounding.emissions.batch import Cells, Stretches
from grounding.encoded import Inventory
from grounding.lattice import NULL, Packing
from grounding.models.generative.reading import CandidateRows, Reading

MEGABYTES = {"cpu": 96, "cuda": 8192}
"""A batch's default working memory. A CPU is fastest near its cache's size."""

_MOST_MEGABYTES = 32_768  # keeps the places of a batch's scores within int32
_BYTES_PER_SCORE = 32  # the emissions, their logs, the lattice's weights and paths, and copies
_BYTES_PER_LINK = 32


@dataclass(frozen=True)
class States:
    """What the lattice's tags stand for, in some sentences. State 0 is NULL."""

    tags: tuple[int, ...]  # by state: a tag of the inventory, or -1 for NULL
    records: tuple[int, ...] = ()  # by table: the rows that have states of their own

    @property
    def nulls(self) -> list[int]:
        """The states that emit NULL words."""
        return [state for state, tag in enumerate(self.tags) if tag < 0]


def alike(keys: Tensor, sentences: Tensor) -> list[tuple[list[int], Tensor]]:
    """Each distinct row of `keys`, which is [sentence, ...], with the sentences that have it."""
    group = torch.zeros_like(sentences)
    for column in keys.T:  # much faster than `unique(dim=0)`
        group = (column * len(sentences) + group).unique(return_inverse=True)[1]
    order, sizes = group.argsort(stable=True), group.bincount().tolist()
    parts = order.split(sizes) if sizes else ()
    return [(keys[part[0]].tolist(), sentences[part]) for part in parts]


def cut(reading: Reading, sentences: Tensor, scores: int, megabytes: float) -> list[Tensor]:
    """Batches of like length that fit the budget, given the scores that a unit takes."""
    lengths, order = reading.bounds.diff()[sentences].sort(descending=True, stable=True)
    sentences = sentences[order]
    rows = ragged.bounds(reading.rows.sentence, len(reading.words)).diff()[sentences]
    links = rows * reading.corpus.rows.values.shape[1]
    cost = lengths * (scores * _BYTES_PER_SCORE + links * _BYTES_PER_LINK)
    total = int(cost.sum())
    batches = -(-total // max(1, int(min(megabytes, _MOST_MEGABYTES) * 2**20)))
    batch = ((cost.cumsum(0) - cost).double() * batches / max(total, 1)).long()
    sizes = batch.unique_consecutive(return_counts=True)[1].tolist()
    return list(sentences.split(sizes)) if sizes else []


def stretches(
    reading: Reading, phrases: Tensor, sentences: Tensor, packing: Packing
) -> tuple[Stretches, Tensor]:
    """The single units and known phrases of a batch, and [width, token] their numbers of words."""
    units = reading.units
    first = _units(reading, sentences, packing)
    phrase = phrases[:, first]
    allowed = phrase >= 0
    allowed[0] = True
    width, token = allowed.nonzero(as_tuple=True)
    unit, several = first[token], width > 0
    start, end = units.start[unit], units.end[unit + width]
    singles = (reading.corpus.tokens.word[end - 1], units.number[unit], units.mention[unit])
    word, number, mention = (values.masked_fill(several, -1) for values in singles)
    words = torch.zeros_like(phrase, dtype=torch.float32)
    words[width, token] = (end - start).float()
    at, sentence = width * len(first) + token, packing.sentence[token]
    return Stretches(at, sentence, start, end, word, phrase[width, token], number, mention), words


def wording(reading: Reading, sentences: Tensor, packing: Packing) -> tuple[Tensor, Tensor]:
    """A batch's words end to end, and [token] where each unit begins among them."""
    start, lengths = reading.units.start[reading.bounds[sentences]], reading.words[sentences]
    shift = (lengths.cumsum(0) - lengths - start)[packing.sentence]
    text = reading.corpus.tokens.word[ragged.expand(start, start + lengths)[1]]
    return text, reading.units.start[_units(reading, sentences, packing)] + shift


def _units(reading: Reading, sentences: Tensor, packing: Packing) -> Tensor:
    """[token]: its place among the reading's units."""
    return reading.bounds[sentences][packing.sentence] + packing.step


def filled_cells(
    reading: Reading, inventory: Inventory, sentences: Tensor
) -> tuple[Cells, CandidateRows]:
    """The cells of the sentences' candidate rows, and beside each its row.

    A cell's share averages its tag's emission over the rows. Its state is left to the model.
    """
    corpus, extras = reading.corpus, reading.corpus.extras
    table, slot = sentences.new_tensor([[tag.table, tag.slot] for tag in inventory.tags]).T
    sentence, candidate = ragged.members(reading.rows.sentence, sentences)
    owner, tag = ragged.members(table.contiguous(), reading.rows.table[candidate])
    row = reading.rows.row[candidate][owner]
    value = corpus.rows.values[row, slot[tag]]

    keys, order = (extras.row * len(table) + extras.tag).sort(stable=True)
    listing, item = ragged.members(keys, row * len(table) + tag)
    owner, tag = torch.cat([owner, owner[listing]]), torch.cat([tag, tag[listing]])
    value = torch.cat([value, extras.value[order[item]]])

    filled = value.isfinite()
    owner, tag, value = owner[filled], tag[filled], value[filled]
    rows = reading.rows.take(candidate[owner])
    return Cells(
        sentence[owner], tag, rows.row, value, 1 / rows.peers.float(), torch.full_like(tag, NULL)
    ), rows


def with_nulls(cells: Cells, states: States, sentences: int) -> Cells:
    """The cells in order of sentence, with a NULL cell for each sentence and each NULL state."""
    state = cells.tag.new_tensor(states.nulls)
    sentence = torch.arange(sentences, device=state.device).repeat_interleave(len(state))
    none = torch.full_like(sentence, -1)
    nulls = Cells(sentence, none, none, none * 0.0, -none.float(), state.repeat(sentences))
    cells = Cells.cat([nulls, cells])
    return cells.take(cells.sentence.argsort(stable=True))
