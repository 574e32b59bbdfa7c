"""Expectation-maximization with posterior regularization."""

import re
from typing import TYPE_CHECKING

import torch
from torch import Tensor

from grounding.lattice import NullRatio, regularize
from grounding.models.base import Trainer
from grounding.models.generative.linked import Linked
from grounding.models.generative.reading import Reading
from grounding.models.workers import Workers

if TYPE_CHECKING:
    from grounding.models.generative.model import Generative

_FIGURES = ("objective", "null_words", "violation", "infeasible", "unconverged")


class ExpectationMaximization(Trainer):
    """The first `warmup` epochs leave the transitions uniform (Qin et al., section 6.1)."""

    def __init__(
        self,
        model: "Generative",
        reading: Reading,
        sentences: Tensor,
        workers: Workers,
        notes: tuple[str, ...] = (),
    ) -> None:
        self.model, self.workers = model, workers
        own = sentences[workers.rank :: workers.size]
        self.batches = [linked for linked, _, _ in model.link(reading, own)]
        self.epochs, self.notes = model.epochs, notes
        self.sentences, self.tokens = len(sentences), int(reading.words[sentences].sum())
        self.names = _dual_names(model, reading)
        shape = len(reading.words), len(self.names)
        self.duals = reading.words.new_zeros(shape, dtype=torch.float64)
        if model.constraints and isinstance(model.constraints[0], NullRatio):
            self.duals[:, 0] = model.solver.max_dual  # uniform transitions starve NULL

    @torch.no_grad()
    def run_epoch(self, epoch: int) -> dict[str, float]:
        model = self.model
        statistics = [family.new_statistics() for family in model.families]
        transitions = model.new_transition_counts()
        figures = self.duals.new_zeros(len(_FIGURES) + len(self.names))
        learning = epoch + 1 >= model.warmup
        for batch in self.batches:
            figures += self._expect(batch, statistics, transitions if learning else None)
        self.workers.add_up([figures, transitions, *(s for s in statistics if s is not None)])

        figures[0] += model.log_prior() + sum(family.log_prior() for family in model.families)
        for family, own in zip(model.families, statistics, strict=True):
            if own is not None:
                family.update(own)
        if epoch + 1 == model.warmup:
            model.start_transitions(transitions)
        elif learning:
            model.update_transitions(transitions)
        return self._metrics(figures.tolist())

    @torch.inference_mode()
    def _expect(
        self, batch: Linked, statistics: list[Tensor | None], transitions: Tensor | None
    ) -> Tensor:
        """The E-step of one batch. Returns its sums of `_FIGURES` and of the duals."""
        model, families = self.model, self.model.families
        emitted = batch.emit(families)
        q = regularize(
            emitted.scores(),
            batch.packing,
            model.chain(batch.states),
            batch.inequalities,
            self.duals[batch.sentences],
            model.solver,
            count=transitions is not None,
        )
        self.duals[batch.sentences] = q.duals
        if transitions is not None:
            transitions += model.count_transitions(batch.states, q.posterior.counts)
        nulls = [state for state, tag in enumerate(batch.states.tags) if tag < 0]
        null_words = sum(q.posterior.spans[0, :, state] for state in nulls) * batch.words[0]
        ratio = emitted.per_probability(q.posterior.spans)
        for family, own, placed, part in zip(
            families, statistics, batch.families, emitted.links, strict=True
        ):
            if own is not None:
                family.accumulate(own, placed.features, ratio.index_select(0, placed.at).mul_(part))

        sums = (q.objective, null_words, q.excess.clamp(min=0), q.infeasible, ~q.converged)
        return torch.cat([torch.stack([x.sum(dtype=torch.float64) for x in sums]), q.duals.sum(0)])

    def _metrics(self, figures: list[float]) -> dict[str, float]:
        objective, null_words, violation, infeasible, unconverged, *duals = figures
        metrics = {
            "objective": objective / self.tokens,
            "tokens": self.tokens,
            "null_share": null_words / self.tokens,
        }
        if self.names:
            metrics |= {
                "violation": violation / self.sentences,
                "infeasible": round(infeasible),
                "unconverged": round(unconverged),
            }
        return metrics | {n: d / self.sentences for n, d in zip(self.names, duals, strict=True)}

    def may_stop(self, epoch: int) -> bool:
        return epoch > self.model.warmup

    def state(self) -> dict[str, Tensor]:
        duals = torch.zeros_like(self.duals)
        for batch in self.batches:
            duals[batch.sentences] = self.duals[batch.sentences]
        self.workers.add_up([duals])
        return {"duals": duals}

    def restore(self, state: dict[str, Tensor]) -> None:
        self.duals = state["duals"].to(self.duals)


def _dual_names(model: "Generative", reading: Reading) -> list[str]:
    """A metric's name for each inequality, such as `dual_null_ratio`."""
    none = reading.words[:0]
    view = model.constraint_view(none.float().expand(model.phrases.max_span, 0), none)
    names: list[str] = []
    for constraint in model.constraints:
        name = "dual" + re.sub("(?=[A-Z])", "_", type(constraint).__name__).lower()
        for _ in constraint.inequalities(view):
            names.append(f"{name}_{len(names)}" if name in names else name)
    return names
