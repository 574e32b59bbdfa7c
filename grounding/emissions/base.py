"""What every emission family of the generative models offers."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar

import torch
from torch import Tensor, nn

from grounding.emissions.batch import Batch, Links, Vocabulary
from grounding.encoded import Encoded, Inventory, Tag
from grounding.errors import GroundingError
from grounding.readings import Kind, Phrase


class Family(nn.Module, ABC):
    """P(span | cell) for some spans and cells. Built as `Family(inventory, **options)`.

    Only `start` and the M-step change it. With a closed form, it keeps what it learns in buffers,
    and `update` sets them from statistics: one tensor that adds up over batches and workers.
    Without statistics, its `nn.Parameter`s learn by gradient. Both are saved with the run.
    """

    kind: ClassVar[Kind] = Kind.WORD
    """How its spans relate to their cells."""

    gradient_steps: int = 50
    """How many steps of `optimizer` make one gradient M-step."""

    def __init__(self, inventory: Inventory) -> None:
        super().__init__()
        self.inventory = inventory

    def start(self, corpus: Encoded, vocabulary: Vocabulary) -> None:
        """Size and initialise what depends on the training corpus."""

    @abstractmethod
    def link(self, batch: Batch) -> Links:
        """The pairs that it can score. Training links once, so use nothing that `update` sets."""

    @abstractmethod
    def forward(self, features: Tensor) -> Tensor:
        """[link], float32: the probability of each link's span, given its cell."""

    def new_statistics(self) -> Tensor | None:
        """The statistics of no data, or None if it learns by gradient or not at all."""
        return None

    def accumulate(self, statistics: Tensor, features: Tensor, posterior: Tensor) -> None:
        """Add links to `statistics`, each weighted by its posterior probability."""

    def update(self, statistics: Tensor) -> None:
        """The M-step."""

    def optimizer(self, parameters: list[nn.Parameter]) -> torch.optim.Optimizer:
        """What one gradient M-step climbs with. It is given a closure, so L-BFGS will do."""
        return torch.optim.Adam(parameters, lr=0.01)

    def log_prior(self) -> Tensor | float:
        """What smoothing adds to the objective."""
        return 0.0

    def matches(self, links: Links) -> Tensor:
        """The spans that are a cell's very value, which NULL may then not take."""
        return links.span[:0]

    def kinds(self, features: Tensor) -> Tensor:
        """[link]: each link's `Kind`, for a family that has several."""
        return torch.full((len(features),), self.kind, device=features.device)

    def lexicon(self, vocabulary: Vocabulary) -> list[Phrase]:
        """What it has learnt about words."""
        return []

    def by_tag(self, name: str, fact: Callable[[Tag], Any], dtype: torch.dtype) -> None:
        """Keep a fact about every tag as the buffer `name`, which follows `.to()`."""
        values = torch.tensor([fact(tag) for tag in self.inventory.tags], dtype=dtype)
        self.register_buffer(name, values, persistent=False)


def positive(name: str, value: Any, kind: type = float) -> Any:
    """An option that must be a number above 0; with `kind=int`, a whole one."""
    fits = isinstance(value, int | kind) and not isinstance(value, bool)
    if not fits or not 0 < value < torch.inf:
        what = "a whole number" if kind is int else "a number"
        raise GroundingError(f"{name} is {value!r}; give {what} above 0")
    return value


def smoothed(counts: Tensor, smoothing: float, axis: int = -1) -> Tensor:
    """The multinomial that maximises the counts' likelihood plus `dirichlet`."""
    counts = counts + smoothing
    return (counts / counts.sum(axis, keepdim=True)).float()


def dirichlet(probabilities: Tensor, smoothing: float) -> Tensor:
    """The log prior that adding `smoothing` to each count stands for, up to a constant."""
    return smoothing * probabilities.log().sum(dtype=torch.float64)
