"""Expectation-maximization with posterior regularization."""

import math
import re
from typing import TYPE_CHECKING

import torch
from torch import Tensor

from grounding.emissions.learning import Lesson, lesson_of
from grounding.lattice import NullRatio, Packing, Regularized, regularize
from grounding.lattice.duals import Point, Solver, minimize
from grounding.models.base import Trainer
from grounding.models.generative.linked import Emitted, Linked
from grounding.models.generative.reading import Reading
from grounding.models.workers import Workers

if TYPE_CHECKING:
    from grounding.models.generative.model import Generative

_FIGURES = ("objective", "null_words", "violation", "infeasible", "unconverged", "satisfied")
_SHARE_TOLERANCE = 5e-4  # of the corpus's NULL share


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
        self.model, self.workers = model.eval(), workers  # dropout would blur what EM maximises
        own = sentences[workers.rank :: workers.size]
        self.batches = [linked for linked, _, _ in model.link(reading, own)]
        self.epochs, self.notes = model.epochs, notes
        self.sentences, self.tokens = len(sentences), int(reading.words[sentences].sum())
        self.names = _dual_names(model, reading)
        shape = len(reading.words), len(self.names)
        self.duals = reading.words.new_zeros(shape, dtype=torch.float64)
        # Uniform transitions starve NULL, by about the number of tags.
        first = min(math.log(len(model.inventory.tags) + 1), model.solver.max_dual)
        if model.constraints and isinstance(model.constraints[0], NullRatio):
            self.duals[:, 0] = first
        if model.corpus_ratio is not None:
            model.null_dual.fill_(first)

    @torch.no_grad()
    def run_epoch(self, epoch: int) -> dict[str, float]:
        model = self.model
        if epoch == 0:
            self._meet_corpus_ratio()
        lessons = [lesson_of(family) for family in model.families]
        transitions = model.new_transition_counts()
        figures = self.duals.new_zeros(len(_FIGURES) + len(self.names))
        learning = epoch + 1 >= model.warmup
        for batch in self.batches:
            figures += self._expect(batch, lessons, transitions if learning else None)
        self.workers.add_up([figures, transitions])
        figures[0] += model.log_prior() + sum(family.log_prior() for family in model.families)
        metrics = self._metrics(figures.tolist())

        for lesson in filter(None, lessons):
            lesson.learn(self.workers.add_up)
        if epoch + 1 == model.warmup:
            model.start_transitions(transitions)
        elif learning:
            model.update_transitions(transitions)
        self._meet_corpus_ratio()
        return metrics

    def _project(self, batch: Linked, count: bool) -> tuple[Emitted, Regularized]:
        """A batch's emissions and its regularized posterior, whose duals are kept."""
        model = self.model
        emitted = batch.emit(model.families)
        q = regularize(
            model.scores(batch, emitted),
            batch.packing,
            model.chain(batch.states),
            batch.inequalities,
            self.duals[batch.sentences],
            model.solver,
            count,
        )
        self.duals[batch.sentences] = q.duals
        return emitted, q

    @torch.inference_mode()
    def _expect(
        self, batch: Linked, lessons: list[Lesson | None], transitions: Tensor | None
    ) -> Tensor:
        """The E-step of one batch. Returns its sums of `_FIGURES` and of the duals."""
        emitted, q = self._project(batch, transitions is not None)
        if transitions is not None:
            transitions += self.model.count_transitions(batch.states, q.posterior.counts)
        null_words = batch.null_share(q.posterior.spans) * batch.words[0]
        ratio = emitted.per_probability(q.posterior.spans)
        for lesson, placed, part in zip(lessons, batch.families, emitted.links, strict=True):
            if lesson:
                lesson.add(placed.features, ratio.index_select(0, placed.at).mul_(part))

        satisfied = (q.excess <= self.model.solver.tolerance).all(1)
        missed = q.excess.clamp(min=0), q.infeasible, ~q.converged
        return torch.cat([_sums(q.objective, null_words, *missed, satisfied), q.duals.sum(0)])

    def _meet_corpus_ratio(self) -> None:
        """Solve the corpus's one dual under the present parameters, which are saved with it."""
        model, ratio = self.model, self.model.corpus_ratio
        if ratio is None:
            return

        def evaluate(dual: Tensor) -> tuple[Point, Tensor]:
            model.null_dual.copy_(dual[0, 0])
            sums = self.duals.new_zeros(3)
            for batch in self.batches:
                q, words = self._project(batch, count=False)[1], batch.words[0]
                null = batch.null_share(q.posterior.spans)
                sums += _sums(q.objective, null * words, null * (1 - null) * words**2)
            self.workers.add_up([sums])
            log_z, share, variance = sums.view(3, 1, 1) / self.tokens
            return Point(dual, (log_z - dual * ratio)[0], ratio - share), variance

        solver = Solver(_SHARE_TOLERANCE, model.solver.max_dual)
        model.null_dual.copy_(minimize(evaluate, model.null_dual.clone().view(1, 1), solver)[0, 0])

    def _metrics(self, figures: list[float]) -> dict[str, float]:
        objective, null_words, violation, infeasible, unconverged, satisfied, *duals = figures
        metrics = {
            "objective": objective / self.tokens,
            "tokens": self.tokens,
            "null_share": null_words / self.tokens,
        }
        if self.model.corpus_ratio is not None:
            metrics["dual_corpus"] = float(self.model.null_dual)
            metrics["objective"] -= metrics["dual_corpus"] * self.model.corpus_ratio
        if self.names:
            metrics |= {
                "satisfied": satisfied / self.sentences,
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


def _sums(*figures: Tensor) -> Tensor:
    return torch.stack([figure.sum(dtype=torch.float64) for figure in figures])


def _dual_names(model: "Generative", reading: Reading) -> list[str]:
    """A metric's name for each inequality, such as `dual_null_ratio`."""
    none = reading.words[:0]
    words = none.float().expand(model.phrases.max_span, 0)
    view = model.constraint_view(reading, none, Packing.of(none), words)
    names: list[str] = []
    for constraint in model.constraints:
        name = "dual" + re.sub("(?=[A-Z])", "_", type(constraint).__name__).lower()
        for _ in constraint.inequalities(view):
            names.append(f"{name}_{len(names)}" if name in names else name)
    return names
