"""Reads documents with the open model."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
import torch
from safetensors.torch import load
from torch import Tensor

from grounding.claims import conditions, features, labels, profile
from grounding.claims.passage import Analyser, Passage
from grounding.claims.proposals import Claim, Kind
from grounding.claims.scene import Setting, Stage
from grounding.corpus.document import Document
from grounding.corpus.pointers import keys_of
from grounding.encoded import Trait
from grounding.errors import GroundingError
from grounding.memory import bulk
from grounding.models.devices import choose_device
from grounding.models.open import OpenNetwork, Sizes, judge, verdict
from grounding.open.explanation import Picked, explain
from grounding.open.vectors import ENGLISH, MULTILINGUAL, WordVectors
from grounding.plugins import Spec, instantiate
from grounding.readings import ClaimKind, Reading
from grounding.scenes import OF_PAIR, Op, Scene
from grounding.tags import Operator
from grounding.values.locales import language_of

SIZES = Sizes(
    features.CLAIM,
    features.CUES,
    labels.FEATURES,
    conditions.FEATURES,
    profile.COLUMN,
    profile.CELL,
    features.SELECTION,
)
WEIGHTS = files("grounding.open") / "weights.safetensors"


class Outcome(NamedTuple):
    """What the network makes of a stage's claims."""

    posterior: np.ndarray  # [claim, 3]
    agreeing: list[Picked | None]
    differing: list[Picked | None]


class OpenReader:
    """Reads texts against data that no training saw, by what its headers mean.

    `encoder` is a name on the model hub or a folder. Each of the `operators` adds its results to
    the facts that a claim may mean.
    """

    threshold = 0.3
    """The probability from which a span is aligned, unless the user gives another."""

    def __init__(
        self,
        language: str = "en",
        device: str = "auto",
        encoder: str | None = None,
        operators: Sequence[Operator | Spec] = (),
        weights: bool = True,
    ) -> None:
        self.language, self.device = language, choose_device(str(device))
        self.operators = [
            op if isinstance(op, Operator) else instantiate(op, Operator) for op in operators
        ]
        default = ENGLISH if language_of(language) == "en" else MULTILINGUAL
        self.analyser = Analyser(language, WordVectors(str(encoder or default), self.device))
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(0)
            self.network = OpenNetwork(SIZES).to(self.device).eval()
        self._last: tuple[str, Setting] | None = None
        if weights:
            self.load_state_dict(load(WEIGHTS.read_bytes()))

    def state_dict(self) -> dict[str, Tensor]:
        """The network's own weights."""
        return self.network.state_dict()

    def load_state_dict(self, weights: dict[str, Tensor]) -> None:
        """Take the weights of a run that was tuned from the shipped ones."""
        self.network.load_state_dict(weights)

    def tune(self, documents: Sequence[Document], seed: int = 0) -> list[dict[str, float]]:
        """Learn from a user's own texts, as far as that helps on others of them. Gives each epoch."""
        from grounding.open.training import tune

        scenes = [[stage.scene for stage in self.stages(document)] for document in documents]
        if not any(scenes):
            raise GroundingError("no text makes a claim to learn from; check the text column")
        return tune(self.network, scenes, seed, sum(len(d.tokens) for d in documents))

    def stages(self, document: Document) -> Iterator[Stage]:
        """A document's claims with their candidate facts, some sentences at a time."""
        key = repr(document.data)  # several texts about one table often come together
        if self._last is None or self._last[0] != key:
            self._last = key, Setting(document.data, self.analyser, self.operators)
        return self._last[1].stages(self.passage(document))

    def passage(self, document: Document) -> Passage:
        """A document's words."""
        return Passage(document, self.analyser)

    def read(
        self,
        documents: Iterable[Document],
        only: Callable[[Document], Collection[str]] | None = None,
    ) -> Iterator[tuple[Document, list[Reading]]]:
        """Each document's readings; with `only`, those that rest on the cells that it points to."""
        for document in documents:
            with bulk():
                readings = [
                    r
                    for stage in self.stages(document)
                    for r in _readings(stage, self.weigh(stage))
                ]
            if only is not None:
                wanted = {tuple(keys_of(pointer)) for pointer in only(document)}
                readings = [r for r in readings if r.fact and _within(r.fact.cells, wanted)]
            yield document, readings

    @torch.no_grad()
    def weigh(self, stage: Stage) -> Outcome:
        """The verdict on each claim, with the likeliest facts for it and against it."""
        scene = Scene.batch([stage.scene]).to(self.device)
        belief = self.network(scene)
        judged = judge(scene, belief)
        posterior = verdict(self.network, judged)[0].cpu().numpy()
        operands = belief.operands[0].tolist()

        def picked(claim: int, op: int, fact: int, mass: float, _: Any) -> Picked | None:
            if op in OF_PAIR:
                first, second = operands[claim]
                return (
                    Picked(Op(op), first[fact // len(second)], mass, second[fact % len(second)])
                    if mass
                    else None
                )
            return Picked(Op(op), fact, mass) if mass else None

        agreeing, differing = (
            list(map(picked, range(len(operands)), *(part[0].tolist() for part in choice)))
            for choice in (judged.agreeing, judged.differing)
        )
        return Outcome(posterior, agreeing, differing)


def _readings(stage: Stage, outcome: Outcome) -> Iterator[Reading]:
    for at, claim in enumerate(stage.claims):
        agrees, contradicts, unrelated = outcome.posterior[at].tolist()
        agreeing, differing = outcome.agreeing[at], outcome.differing[at]
        if agreeing is None:
            agrees, unrelated = 0, unrelated + agrees
        elif claim.kind == Kind.TIME or (claim.kind == Kind.TEXT and claim.share == 1):
            # It names what the data holds, whatever the sentence goes on to say of that.
            agrees, unrelated = agrees + unrelated, 0
        if differing is None:
            contradicts, unrelated = 0, unrelated + contradicts
        picked = differing if contradicts > agrees else agreeing
        if agrees < 0.5 and contradicts < _FAINT and stage.names_a_line(at):
            continue
        span = claim.core if claim.kind == Kind.QUANTITY else (claim.start, claim.end)
        fact = (
            explain(stage, at, picked, picked is differing)
            if picked and max(agrees, contradicts) >= _FAINT
            else None
        )
        yield Reading(
            *stage.passage.tokens(*span),
            _kind(stage.passage, claim),
            fact,
            agrees,
            contradicts,
            unrelated,
        )


_FAINT = 0.05  # under this, no fact is worked out for a claim


def _kind(passage: Passage, claim: Claim) -> ClaimKind:
    if claim.kind == Kind.QUANTITY:
        return "number"
    if claim.kind in (Kind.SIGN, Kind.ONLY):
        return "word"
    named = (
        claim.kind == Kind.TEXT
        and not claim.negated
        and passage.traits[claim.start] & Trait.CAPITAL
    )
    return "string" if named or claim.kind in (Kind.TIME, Kind.STRANGER) else "category"


def _within(pointers: Iterable[str], wanted: Collection[tuple]) -> bool:
    paths = (tuple(keys_of(pointer)) for pointer in pointers)
    return any(path[:depth] in wanted for path in paths for depth in range(len(path) + 1))
