"""What a family of a generative model sees of a batch of sentences, and what it returns."""

from dataclasses import dataclass

import torch
from torch import Tensor

from grounding import ragged
from grounding.encoded import Encoded, Tensors


@dataclass(frozen=True)
class Vocabulary:
    """The phrases that training kept."""

    phrases: tuple[str, ...]
    frequency: Tensor  # [phrase]: how often the training sentences hold each


@dataclass(frozen=True)
class Stretches(Tensors):
    """Every span that a batch allows. A name or a number is one unit, and -1 means none."""

    at: Tensor  # its place in the lattice's [width, token], flattened
    sentence: Tensor  # within the batch
    start: Tensor  # in the corpus's tokens
    end: Tensor
    word: Tensor  # the last word of a single unit; -1 for a span of several units
    phrase: Tensor  # in the `Vocabulary`; a name or a number is no phrase
    number: Tensor  # in the corpus's numbers
    mention: Tensor  # in the corpus's mentions


@dataclass(frozen=True)
class Cells(Tensors):
    """The filled cells of each sentence's candidate rows, in order of sentence.

    NULL is a cell too, whose tag and row are -1.
    """

    sentence: Tensor
    tag: Tensor  # in the inventory
    row: Tensor
    value: Tensor  # float64, as in `Rows.values`
    share: Tensor  # float32: its weight when a tag's emission is averaged over rows
    state: Tensor  # the lattice's tag that emits from it


@dataclass(frozen=True)
class Links(Tensors):
    """Pairs of a span and a cell that may emit it."""

    span: Tensor
    cell: Tensor
    share: Tensor  # the cell's, or the sum over the equal cells that it stands for
    features: Tensor  # [link, ...]: all that the family needs to score the pair


@dataclass(frozen=True)
class Batch:
    """Some sentences' spans and cells, with the corpus that they point into."""

    corpus: Encoded
    sentences: int
    spans: Stretches
    cells: Cells

    def pairs(self, spans: Tensor, cells: Tensor) -> tuple[Tensor, Tensor]:
        """Each span of the mask `spans` with each cell of the mask `cells` in its sentence."""
        span, cell = spans.nonzero()[:, 0], cells.nonzero()[:, 0]
        bounds = ragged.bounds(self.cells.sentence[cell], self.sentences).int()
        sentence = self.spans.sentence[span]
        # `ragged.expand` in int32: a batch has some twenty links a token, so this is a hot spot.
        first, size = bounds[sentence], bounds.diff()[sentence]
        which = torch.repeat_interleave(size)
        member = (first + size - size.cumsum(0, dtype=torch.int32)).index_select(0, which)
        member += torch.arange(len(which), dtype=torch.int32, device=which.device)
        return span.int().index_select(0, which), cell.int().index_select(0, member)

    def links(self, span: Tensor, cell: Tensor, features: Tensor) -> Links:
        """Links with their cells' own shares."""
        return Links(span, cell, self.cells.share.index_select(0, cell), features)

    def cells_of(self, tags: Tensor) -> Tensor:
        """The mask of the cells whose tag is in the mask `tags`."""
        return ragged.pick(tags, self.cells.tag, False)

    def difference(self, span: Tensor, cell: Tensor, steps: Tensor) -> Tensor:
        """Numbers less cells, in whole units of the coarser precision. `steps` is by tag."""
        numbers, number = self.corpus.numbers, self.spans.number[span]
        unit = torch.maximum(numbers.step[number], steps[self.cells.tag[cell]])
        return ((numbers.value[number] - self.cells.value[cell]) / unit).round()
