"""The baseline of Liang et al. (2009): a chain of records, a chain of fields in each, and words."""

from dataclasses import replace
from typing import Any

import torch
from torch import Tensor

from grounding.emissions.base import dirichlet, positive
from grounding.emissions.batch import Cells
from grounding.emissions.multinomial import Multinomial
from grounding.emissions.noisy_number import NoisyNumber
from grounding.emissions.null import Null
from grounding.emissions.string_match import StringMatch
from grounding.encoded import Inventory
from grounding.lattice import Chain
from grounding.models.generative.batches import States, alike, filled_cells
from grounding.models.generative.model import Generative
from grounding.models.generative.reading import Reading

_SMOOTHING = 1.0
_LEVELS = ("records", "fields", "segments")


class Liang(Generative):
    """A record is a candidate row, and a state is one field of one record.

    The record types are the null record's and then the tables. The fields are the tags, and then
    each type's null field, which is the only field of the null record.
    """

    operators = ()
    default_families = {
        "untagged": Null,
        "numbers": NoisyNumber,
        "strings": StringMatch,
        "categories": Multinomial,
    }

    records: Tensor  # [previous type or start, type or end]
    fields: Tensor  # [previous field or a type's start, field or stop]
    segments: Tensor  # [field, 2]: P(one more word) and P(the segment ends)
    allowed: Tensor  # like `fields`: those within one type

    def __init__(
        self,
        inventory: Inventory,
        max_records: int = 8,
        null_ratio: float | None = None,
        **options: Any,
    ) -> None:
        super().__init__(inventory, 1, null_ratio=null_ratio, **options)
        self.max_records = positive("max_records", max_records, int)
        types = torch.arange(len(inventory.tables) + 1)
        field_type = torch.cat([types.new_tensor([tag.table + 1 for tag in inventory.tags]), types])
        leaving = torch.cat([field_type, types])[:, None]
        may_stop = torch.arange(len(leaving))[:, None] < len(field_type)
        self.register_buffer("allowed", torch.cat([leaving == field_type, may_stop], 1), False)
        shapes = ((len(types) + 1,) * 2, self.allowed.shape, (len(field_type), 2))
        for name, shape in zip(_LEVELS, shapes, strict=True):
            self.register_buffer(name, torch.zeros(shape))
        self.update_transitions(self.new_transition_counts())

    def group(self, reading: Reading, sentences: Tensor) -> list[tuple[States, Tensor]]:
        """Sentences share a chain when they have the same number of records of each type."""
        counts = reading.row_counts(len(self.inventory.tables))[sentences]
        return [
            (States(tuple(tag for _, _, tag in self._layout(records)), tuple(records)), members)
            for records, members in alike(counts.clamp(max=self.max_records), sentences)
        ]

    def _layout(self, records: list[int] | tuple[int, ...]) -> list[tuple[int, int, int]]:
        """Each state's type, its record within that type, and its tag or -1."""
        layout = [(0, 0, -1)]
        for table, count in enumerate(records):
            tags = [-1, *(i for i, tag in enumerate(self.inventory.tags) if tag.table == table)]
            layout += [(table + 1, record, tag) for record in range(count) for tag in tags]
        return layout

    def cells(self, reading: Reading, sentences: Tensor, states: States) -> Cells:
        cells, rows = filled_cells(reading, self.inventory, sentences)
        _, record, tag = sentences.new_tensor(self._layout(states.records)).T
        state = sentences.new_zeros(self.max_records, len(self.inventory.tags))
        tagged = (tag >= 0).nonzero()[:, 0]
        state[record[tagged], tag[tagged]] = tagged
        kept = rows.before < self.max_records
        cells = cells.take(kept)
        own = state[rows.before[kept], cells.tag]
        return replace(cells, share=torch.ones_like(cells.share), state=own)

    def chain(self, states: States) -> Chain:
        return self._chain(states, self.records, self.fields, self.segments)

    def _chain(self, states: States, records: Tensor, fields: Tensor, segments: Tensor) -> Chain:
        """The three levels, flattened. A word goes on a segment, or opens a field or a record."""
        kind, record, tag = torch.tensor(self._layout(states.records), device=records.device).T
        field = torch.where(tag >= 0, tag, len(self.inventory.tags) + kind)
        going_on, ending = segments[field].T
        peers = records.new_tensor([1, *states.records])[kind]
        opening, stopping = fields[len(segments) + kind, field] / peers, fields[field, -1]

        same_record = (kind[:, None] == kind) & (record[:, None] == record)
        new_field = same_record * fields[field[:, None], field]
        new_record = stopping[:, None] * records[kind[:, None], kind] * opening
        transitions = going_on.diag() + ending[:, None] * (new_field + new_record)
        start, end = records[-1, kind] * opening, ending * stopping * records[kind, -1]
        return Chain(start.log(), transitions.log(), end.log(), "with")

    def new_transition_counts(self) -> Tensor:
        size = sum(self.get_buffer(name).numel() for name in _LEVELS)
        return self.records.new_zeros(size, dtype=torch.float64)

    @torch.inference_mode(False)
    @torch.enable_grad()
    def count_transitions(self, states: States, counts: Chain) -> Tensor:
        """A parameter's expected count is p x d(expected log probability) / dp."""
        levels = [self.get_buffer(name).detach().clone().requires_grad_() for name in _LEVELS]
        scores = self._chain(states, *levels).parts()
        slopes = torch.autograd.grad(scores, levels, [part.clone() for part in counts.parts()])
        return torch.cat([(p.detach() * d).view(-1) for p, d in zip(levels, slopes, strict=True)])

    def update_transitions(self, statistics: Tensor) -> None:
        levels = [self.get_buffer(name) for name in _LEVELS]
        parts = statistics.split([level.numel() for level in levels])
        for level, counts in zip(levels, parts, strict=True):
            counts = counts.view_as(level) + _SMOOTHING
            counts = counts * self.allowed if level is self.fields else counts
            level.copy_(counts / counts.sum(1, keepdim=True))

    def log_prior(self) -> Tensor:
        free = (self.records.view(-1), self.fields[self.allowed], self.segments.view(-1))
        return dirichlet(torch.cat(free), _SMOOTHING)

    def transition_matrix(self) -> tuple[list[str], Tensor]:
        return ["NULL", *self.inventory.tables, "start / end"], self.records
