"""The semi-hidden Markov model of Qin et al. (2018), sections 3 and 4."""

import math
from collections import defaultdict
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor

from grounding.emissions.base import dirichlet, positive, smoothed
from grounding.emissions.batch import Cells
from grounding.emissions.multinomial import Multinomial
from grounding.emissions.null import Null
from grounding.emissions.numeric_word import NumericWord
from grounding.emissions.soft_indicator import SoftIndicator
from grounding.emissions.string_match import StringMatch
from grounding.encoded import Inventory
from grounding.errors import GroundingError
from grounding.lattice import Chain, NullMode
from grounding.models.generative.batches import States, alike, filled_cells
from grounding.models.generative.model import Generative
from grounding.models.generative.reading import Reading

_SMOOTHING = 0.1
_WARM_SHARE = 0.7  # of the epochs: categories need long to find their words, and then lose them
_WORTH_A_BATCH = 5000  # units: fewer gain less from their own states than a batch costs


class SemiHMM(Generative):
    """P(spans, tags) = the product of P(tag | previous tag) x P(span | tag, tables)."""

    default_families = {
        "untagged": Null,
        "numbers": SoftIndicator,
        "strings": StringMatch,
        "categories": Multinomial,
        "words": NumericWord,
    }

    transitions: Tensor  # [previous, tag], with a last row and column for the sentence's ends

    def __init__(
        self,
        inventory: Inventory,
        max_span: int = 2,
        null_mode: NullMode = "skip",
        transitions: bool = True,
        initial_repeat: float = 0.1,
        epochs: int = 10,
        warmup: int | None = None,
        **options: Any,
    ) -> None:
        if warmup is None:
            warmup = math.ceil(_WARM_SHARE * positive("epochs", epochs, int))
        super().__init__(inventory, max_span, epochs=epochs, warmup=warmup, **options)
        if null_mode not in ("skip", "with"):
            raise GroundingError(
                f"null_mode is {null_mode!r}; choose skip or with, since rare words need NULL"
            )
        if not (isinstance(initial_repeat, int | float) and 0 <= initial_repeat < 1):
            raise GroundingError(f"initial_repeat is {initial_repeat!r}; give a share below 1")
        self.initial_repeat = initial_repeat
        self.null_mode, self.learns_transitions = null_mode, transitions
        size = len(inventory.tags) + 2
        self.register_buffer("transitions", smoothed(torch.zeros(size, size), 1))

    def group(self, reading: Reading, sentences: Tensor) -> list[tuple[States, Tensor]]:
        """A tag without a candidate row emits nothing, so a CPU saves time by leaving it out."""
        tags, lengths = self.inventory.tags, reading.bounds.diff()
        rows = reading.row_counts(len(self.inventory.tables))[sentences].clamp(max=2)
        offered: dict[tuple[int, ...], list[Tensor]] = defaultdict(list)
        for counts, members in alike(rows, sentences):
            live = (
                i for i, tag in enumerate(tags) if counts[tag.table] > (tag.operator == "delta")
            )
            offered[-1, *live].append(members)

        groups, rest, needed = [], [], {-1}
        for own, parts in offered.items():
            members = torch.cat(parts)
            if members.device.type == "cpu" and lengths[members].sum() >= _WORTH_A_BATCH:
                groups.append((States(own), members))
            else:
                rest.append(members)
                needed.update(own)
        return groups + ([(States(tuple(sorted(needed))), torch.cat(rest))] if rest else [])

    def cells(self, reading: Reading, sentences: Tensor, states: States) -> Cells:
        """A delta needs both rows named, and is the first named less the second."""
        cells, rows = filled_cells(reading, self.inventory, sentences)
        is_delta = cells.tag.new_tensor([tag.operator == "delta" for tag in self.inventory.tags])
        delta = is_delta.bool()[cells.tag] & rows.named
        state = torch.searchsorted(cells.tag.new_tensor(states.tags), cells.tag)
        cells = replace(cells, share=cells.share.masked_fill(delta, 1), state=state)
        return cells.take(~delta | ((rows.before == 0) & (rows.peers == 2)))

    def chain(self, states: States) -> Chain:
        scores = self.transitions[self._entries(states)].log()
        return Chain(scores[-1, :-1], scores[:-1, :-1], scores[:-1, -1], self.null_mode)

    def _entries(self, states: States) -> tuple[Tensor, Tensor]:
        """Where `transitions` holds those between the states and the sentence's ends."""
        tags = [*states.tags, len(self.inventory.tags)]
        index = torch.tensor(tags, device=self.transitions.device) + 1
        return index[:, None], index

    def new_transition_counts(self) -> Tensor:
        return torch.zeros_like(self.transitions, dtype=torch.float64)

    def count_transitions(self, states: States, counts: Chain) -> Tensor:
        total, entries = self.new_transition_counts(), self._entries(states)
        own = total[entries]
        own[-1, :-1], own[:-1, :-1], own[:-1, -1] = counts.parts()
        return total.index_put_(entries, own)

    def start_transitions(self, statistics: Tensor) -> None:
        """A numeric tag starts out a little likelier to follow itself.

        The warm-up cannot tell which number a unit belongs to, and from a neutral start EM gives
        `points` the tag of the number that comes next. A strong start gives `on Tuesday` the tag
        of the score before it, and a category that repeats itself collects any words.
        """
        if self.learns_transitions:
            self.update_transitions(statistics)
            tags = self.transitions[1:-1]
            numeric = tags.new_tensor([tag.kind == "number" for tag in self.inventory.tags])
            repeat = self.initial_repeat * numeric
            tags.mul_(1 - repeat[:, None]).diagonal(1).add_(repeat)

    def update_transitions(self, statistics: Tensor) -> None:
        if self.learns_transitions:
            self.transitions = smoothed(statistics, _SMOOTHING)

    def log_prior(self) -> Tensor:
        return dirichlet(self.transitions, _SMOOTHING)

    def transition_matrix(self) -> tuple[list[str], Tensor]:
        names = ["NULL", *(tag.name for tag in self.inventory.tags), "start / end"]
        return names, self.transitions
