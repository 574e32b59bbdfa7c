"""Reads documents with the open model."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from importlib.resources import files

import torch
from safetensors.torch import load
from torch import Tensor

from grounding.claims import conditions, features, labels, profile
from grounding.claims.passage import Analyser, Passage
from grounding.claims.scene import Setting, Stage
from grounding.corpus.document import Document
from grounding.corpus.pointers import keys_of
from grounding.errors import GroundingError
from grounding.memory import bulk
from grounding.models.devices import choose_device
from grounding.models.open import OpenNetwork, Sizes, judge, verdict
from grounding.open.explanation import Picked
from grounding.open.outcome import Outcome, readings
from grounding.open.pretrained import ENGLISH, MULTILINGUAL
from grounding.open.vectors import WordVectors
from grounding.plugins import Spec, instantiate
from grounding.readings import Reading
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
        """Learn from a user's own texts, if that helps on others of them. Gives each epoch."""
        from grounding.open.training import tune

        scenes = [[stage.scene for stage in self.stages(document)] for document in documents]
        if not any(scenes):
            raise GroundingError("no text makes a claim to learn from; check the text column")
        return tune(self.network, scenes, seed, sum(len(d.tokens) for d in documents))

    def stages(self, document: Document) -> Iterator[Stage]:
        """A document's claims with their candidate facts, some sentences at a time."""
        key = repr(
            (document.data, document.glossary)
        )  # several texts about one table often come together
        if self._last is None or self._last[0] != key:
            self._last = (
                key,
                Setting(document.data, self.analyser, self.operators, document.glossary),
            )
        return self._last[1].stages(self.passage(document))

    def passage(self, document: Document) -> Passage:
        """A document's words."""
        return Passage(document, self.analyser)

    def read(
        self,
        documents: Iterable[Document],
        checking: bool = True,
        only: Callable[[Document], Collection[str]] | None = None,
    ) -> Iterator[tuple[Document, list[Reading]]]:
        """Each document's readings; with `only`, those that rest on the cells that it points to.

        Unless it is `checking`, a text is taken to be as careful as those of training.
        """
        for document in documents:
            with bulk():
                outcomes = [self.weigh(stage, checking) for stage in self.stages(document)]
                found = readings(outcomes, checking, explained=True)
            if only is not None:
                wanted = {tuple(keys_of(pointer)) for pointer in only(document)}
                found = [r for r in found if r.fact and _within(r.fact.cells, wanted)]
            yield document, found

    @torch.no_grad()
    def weigh(self, stage: Stage, calibrated: bool = True) -> Outcome:
        """The verdict on each claim, with the likeliest facts for it and against it."""
        scene = Scene.batch([stage.scene]).to(self.device)
        belief = self.network(scene)
        judged = judge(scene, belief)
        posterior = verdict(self.network, judged) if calibrated else judged.joint.softmax(2)

        def picked(operands: list[list[int]], op: int, fact: int, mass: float) -> Picked | None:
            if not mass:
                return None
            if op not in OF_PAIR:
                return Picked(Op(op), fact, mass)
            first, second = divmod(fact, len(operands[1]))
            return Picked(Op(op), operands[0][first], mass, operands[1][second])

        agreeing, differing = (
            list(map(picked, *(part[0].tolist() for part in (belief.operands, *choice[:3]))))
            for choice in (judged.agreeing, judged.differing)
        )
        return Outcome(stage, posterior[0].cpu().numpy(), agreeing, differing)


def _within(pointers: Iterable[str], wanted: Collection[tuple]) -> bool:
    paths = (tuple(keys_of(pointer)) for pointer in pointers)
    return any(path[:depth] in wanted for path in paths for depth in range(len(path) + 1))
