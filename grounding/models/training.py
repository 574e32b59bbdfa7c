"""The epoch loop that every model shares."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from grounding.errors import GroundingError
from grounding.models.base import Trainer

if TYPE_CHECKING:
    from grounding.corpus.schema import Schema

Metrics = dict[str, float]


@dataclass(frozen=True)
class Plan:
    """What a training is about to do."""

    schema: "Schema"
    device: str
    documents: int
    tokens: int
    epochs: int
    history: Sequence[Metrics]  # the epochs done already, when resuming
    notes: Sequence[str]

    @property
    def first_epoch(self) -> int:
        """How many epochs are done already."""
        return len(self.history)


class Observer:
    """Is told how training goes. Override what you need."""

    def started(self, plan: Plan) -> None:
        """The corpus is encoded and the first epoch is next."""

    def epoch(self, metrics: Metrics) -> None:
        """An epoch has ended and is saved. `metrics["epoch"]` counts from 1."""

    def stopped(self, reason: str) -> None:
        """Training has ended."""


@dataclass
class Monitor:
    """Keeps each epoch's figures, and says when and why to stop."""

    history: list[Metrics]
    tolerance: float = 1e-4

    def reason(self, trainer: Trainer) -> str | None:
        """Why training should end now, if it should."""
        done = len(self.history)
        if done >= trainer.epochs:
            return f"ran all {trainer.epochs} epochs"
        if done >= 2 and trainer.may_stop(done - 1):
            before, now = (metrics["objective"] for metrics in self.history[-2:])
            if abs(now - before) <= self.tolerance * abs(before):
                return f"converged after {done} epochs"
        return None


def train(trainer: Trainer, monitor: Monitor, after_epoch: Callable[[Metrics], None]) -> str:
    """Run the epochs that remain, and return why they ended."""
    while not (reason := monitor.reason(trainer)):
        epoch, began = len(monitor.history), time.perf_counter()
        figures = trainer.run_epoch(epoch)
        if not math.isfinite(figures["objective"]):
            raise GroundingError(
                f"the objective is {figures['objective']} in epoch {epoch + 1}; "
                "check the model's options and any family of your own"
            )
        monitor.history.append(
            {"epoch": epoch + 1, **figures, "seconds": time.perf_counter() - began}
        )
        after_epoch(monitor.history[-1])
    return reason
