"""A chain of tags that emit spans: what the semi-HMM and the Liang baseline have in common."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, cast

import torch
from torch import Tensor, nn

from grounding import ragged
from grounding.emissions.base import Family, positive
from grounding.emissions.batch import Batch, Cells, Links
from grounding.encoded import Encoded, Inventory
from grounding.errors import GroundingError
from grounding.lattice import (
    Chain,
    Constraint,
    Inequality,
    NullRatio,
    Packing,
    Sentences,
    Solver,
    penalize,
    regularize,
    viterbi,
)
from grounding.models.base import Model, Phrase, Spans, Trainer
from grounding.models.devices import seeded
from grounding.models.generative.batches import (
    MEGABYTES,
    States,
    cut,
    stretches,
    with_nulls,
    wording,
)
from grounding.models.generative.em import ExpectationMaximization
from grounding.models.generative.linked import Emitted, Linked, Placed
from grounding.models.generative.phrases import Phrases
from grounding.models.generative.reading import Reading
from grounding.models.workers import Workers
from grounding.plugins import Spec, instantiate

MAX_SPAN = 16
_MAX_DUAL = 10.0  # so high that a sentence misses a constraint only if it has no way to meet it
_FIRST_MAX_DUAL = 3.5  # the default of the runs that did not save theirs


class Generative(Model):
    """Emission families and a chain, trained by EM. A subclass says what its states are.

    docs/reference/semi-hmm.md explains the options.
    """

    default_families: ClassVar[Mapping[str, type[Family]]]
    """By name. The first is `untagged`, which emits NULL words."""

    max_dual: Tensor
    null_dual: Tensor  # what each NULL word gains, in logs, so that the corpus meets its ratio

    def __init__(
        self,
        inventory: Inventory,
        max_span: int,
        /,
        null_ratio: float | None = 0.5,
        epochs: int = 10,
        warmup: int = 5,
        min_count: int = 10,
        tolerance: float = 0.25,
        max_dual: float | None = None,
        batch_megabytes: float | None = None,
        constraints: Sequence[Spec] = (),
        families: Mapping[str, Spec | None] | None = None,
        null_scope: str = "sentence",
        **unknown: Any,
    ) -> None:
        super().__init__(inventory)
        if unknown:
            raise GroundingError(
                f"{type(self).__name__} has no option {', '.join(unknown)}; "
                "see docs/reference/semi-hmm.md"
            )
        if positive("max_span", max_span, int) > MAX_SPAN:
            raise GroundingError(f"max_span is {max_span}; the limit is {MAX_SPAN}")
        self.phrases = Phrases(max_span, positive("min_count", min_count, int))
        self.epochs = positive("epochs", epochs, int)
        self.warmup = positive("warmup", warmup, int)
        bound = _MAX_DUAL if max_dual is None else positive("max_dual", max_dual)
        self.solver = Solver(positive("tolerance", tolerance), bound)
        self.register_buffer("max_dual", torch.tensor(bound, dtype=torch.float64))
        self._unsaved_max_dual = max_dual or _FIRST_MAX_DUAL
        self.megabytes = batch_megabytes and positive("batch_megabytes", batch_megabytes)
        if not isinstance(constraints, list | tuple) or not _all_specs(constraints):
            raise GroundingError("constraints is a list of {_target_: CLASS, OPTION: VALUE, ...}")
        if null_scope not in ("sentence", "corpus"):
            raise GroundingError(f"null_scope is {null_scope!r}; choose sentence or corpus")
        ratios = [] if null_ratio is None else [NullRatio(null_ratio)]
        pooled = null_scope == "corpus"
        self.corpus_ratio = null_ratio if pooled else None
        self.register_buffer("null_dual", torch.zeros_like(self.max_dual), persistent=pooled)
        self.constraints: list[Constraint] = [] if pooled else [*ratios]
        self.constraints += [instantiate(spec, Constraint) for spec in constraints]
        self.emissions = nn.ModuleDict(self._build_families(families or {}))

    def _build_families(self, changes: Mapping[str, Spec | None]) -> dict[str, Family]:
        if not isinstance(changes, Mapping) or not _all_specs(filter(None, changes.values())):
            raise GroundingError("families maps names to {_target_: CLASS, OPTION: VALUE, ...}")
        specs = {
            name: {"_target_": f"{family.__module__}.{family.__name__}"}
            for name, family in self.default_families.items()
        }
        for name, spec in changes.items():
            if name not in specs and "_target_" not in (spec or {}):
                known = ", ".join(self.default_families)
                raise GroundingError(f"families.{name} needs a _target_, as it is none of {known}")
            if "." in name or hasattr(nn.ModuleDict(), name):
                raise GroundingError(f"torch keeps the name {name!r} for itself; rename the family")
            if spec is None:
                del specs[name]
            else:
                specs[name] = {**specs.get(name, {}), **spec}
        if "untagged" not in specs:
            raise GroundingError("families.untagged is what emits NULL words; it cannot be removed")
        return {name: instantiate(spec, Family, self.inventory) for name, spec in specs.items()}

    def restore(self, weights: dict[str, Tensor]) -> None:
        """A run aligns under the bound that it was trained with, whatever the default is now."""
        super().restore({"max_dual": self.max_dual.new_tensor(self._unsaved_max_dual), **weights})
        self.solver = replace(self.solver, max_dual=float(self.max_dual))

    @property
    def families(self) -> list[Family]:
        """The emission families."""
        return cast(list[Family], list(self.emissions.values()))

    @abstractmethod
    def group(self, reading: Reading, sentences: Tensor) -> list[tuple[States, Tensor]]:
        """The sentences, split into those that have the same states."""

    @abstractmethod
    def cells(self, reading: Reading, sentences: Tensor, states: States) -> Cells:
        """The cells that the states emit from, NULL aside."""

    @abstractmethod
    def chain(self, states: States) -> Chain:
        """The log probabilities of the transitions."""

    @abstractmethod
    def new_transition_counts(self) -> Tensor:
        """The chain's statistics of no data."""

    @abstractmethod
    def count_transitions(self, states: States, counts: Chain) -> Tensor:
        """A batch's expected transitions, as such statistics."""

    def start_transitions(self, statistics: Tensor) -> None:
        """Leave the uniform chain, given the last epoch of the warm-up."""
        self.update_transitions(statistics)

    @abstractmethod
    def update_transitions(self, statistics: Tensor) -> None:
        """The M-step of the chain."""

    @abstractmethod
    def log_prior(self) -> Tensor:
        """What smoothing the chain adds to the objective."""

    def trainer(self, corpus: Encoded, workers: Workers, seed: int) -> Trainer:
        """EM starts from uniform parameters, so the seed matters only to a family of one's own."""
        reading = Reading.of(corpus, self.inventory)
        sentences, notes = reading.for_training()
        with seeded(seed):  # every worker must draw the same parameters
            self.start(reading, sentences)
        return ExpectationMaximization(self, reading, sentences, workers, tuple(notes))

    def start(self, reading: Reading, sentences: Tensor) -> None:
        """Learn the phrases of the training sentences, and size the families to them."""
        self.phrases.learn(reading, sentences)
        vocabulary = self.phrases.vocabulary(self.inventory.words)
        for family in self.families:
            family.start(reading.corpus, vocabulary)
            family.to(sentences.device)  # torch makes new layers on the CPU

    def link(
        self, reading: Reading, sentences: Tensor
    ) -> Iterator[tuple[Linked, Batch, list[Links]]]:
        """Cut the sentences into batches, and let each family link their spans and cells."""
        phrases = self.phrases.find(reading)
        megabytes = self.megabytes or MEGABYTES[sentences.device.type]
        for states, members in self.group(reading, sentences):
            for chosen in cut(reading, members, len(phrases) * len(states.tags), megabytes):
                packing = Packing.of(reading.bounds.diff()[chosen])
                spans, words = stretches(reading, phrases, chosen, packing)
                cells = with_nulls(self.cells(reading, chosen, states), states, len(chosen))
                batch = Batch(reading.corpus, len(chosen), spans, cells)
                links = self._links(batch)
                place, state = (spans.at * len(states.tags)).int(), cells.state.int()
                placed = [
                    Placed(
                        place.index_select(0, own.span) + state.index_select(0, own.cell),
                        own.share,
                        own.features,
                    )
                    for own in links
                ]
                view = self.constraint_view(reading, chosen, packing, words)
                inequalities = self.inequalities(states, view)
                yield Linked(chosen, states, packing, words, inequalities, placed), batch, links

    def _links(self, batch: Batch) -> list[Links]:
        """Each family's links. NULL takes a name or a number only where no cell matches it."""
        links = [family.link(batch) for family in self.families]
        matched = torch.zeros_like(batch.spans.at, dtype=torch.bool)
        for family, own in zip(self.families, links, strict=True):
            matched[family.matches(own)] = True
        untagged, *others = links
        return [untagged.take(~matched[untagged.span]), *others]

    def constraint_view(
        self, reading: Reading, sentences: Tensor, packing: Packing, words: Tensor
    ) -> Sentences:
        """A batch as constraints see it: by tag, whatever the states are."""
        tags = ("NULL", *(tag.name for tag in self.inventory.tags))
        lengths = reading.words[sentences]
        text, first = wording(reading, sentences, packing)
        return Sentences(tags, words, lengths, self.inventory.words, text, first, packing.sentence)

    def inequalities(self, states: States, view: Sentences) -> list[Inequality]:
        """The constraints on one batch, with each tag's feature given to all its states."""
        found = []
        for constraint in self.constraints:
            for inequality in constraint.inequalities(view):
                tags = list(inequality.tags)
                own = [state for state, tag in enumerate(states.tags) if tag + 1 in tags]
                features = inequality.features
                if features.dim() and features.shape[-1] > 1:
                    features = features[..., [tags.index(states.tags[s] + 1) for s in own]]
                found.append(replace(inequality, tags=own, features=features))
        return found

    def scores(self, linked: Linked, emitted: Emitted) -> Tensor:
        """The lattice's log scores. The corpus's dual is fixed, so a text aligns alike alone."""
        scores = emitted.scores()
        if self.corpus_ratio is not None:
            gain = linked.words[0] * self.null_dual
            for state in linked.states.nulls:
                scores[0, :, state] += gain
        return scores

    def decode(self, corpus: Encoded) -> Spans:
        """The best path under the regularized posterior, for every sentence."""
        reading = Reading.of(corpus, self.inventory)
        sentences = torch.arange(len(reading.words), device=corpus.device)
        none = sentences[:0]
        found = [Spans(none, none, none, none, none, none.float())]
        found += [self._decode(*parts) for parts in self.link(reading, sentences)]
        spans = Spans.cat(found)
        return spans.take(spans.start.argsort())

    @torch.inference_mode()
    def _decode(self, linked: Linked, batch: Batch, links: list[Links]) -> Spans:
        emitted, chain = linked.emit(self.families), self.chain(linked.states)
        scores = self.scores(linked, emitted)
        packing, inequalities = linked.packing, linked.inequalities
        q = regularize(scores, packing, chain, inequalities, solver=self.solver, count=False)
        path = viterbi(penalize(scores, packing, inequalities, q.duals), packing, chain)
        on_path = torch.zeros_like(scores, dtype=torch.bool)
        on_path[path.width, path.token, path.tag] = True

        # Of the links that make up a chosen span, the likeliest gives its row.
        options, places = [], []
        for family, own, placed, part in zip(
            self.families, links, linked.families, emitted.links, strict=True
        ):
            used = on_path.view(-1).index_select(0, placed.at).nonzero()[:, 0]
            span, cell, at = own.span[used], own.cell[used], placed.at[used]
            share = part[used] / emitted.spans.view(-1)[at]
            places.append(at)
            options.append(
                Spans(
                    batch.spans.start[span],
                    batch.spans.end[span],
                    batch.cells.tag[cell],
                    batch.cells.row[cell],
                    family.kinds(own.features[used]),
                    (q.posterior.spans.view(-1)[at] * share).clamp(max=1),
                )
            )
        spans, (distinct, place) = Spans.cat(options), torch.cat(places).unique(return_inverse=True)
        spans = spans.take(ragged.best(spans.probability, place, len(distinct)))
        return spans.take(spans.tag >= 0)

    def lexicon(self) -> list[Phrase]:
        vocabulary = self.phrases.vocabulary(self.inventory.words)
        return [phrase for family in self.families for phrase in family.lexicon(vocabulary)]


def _all_specs(options: Iterable[Any]) -> bool:
    return all(isinstance(option, Mapping) for option in options)
