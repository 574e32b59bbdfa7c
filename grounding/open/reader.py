"""Reads documents with the open model."""

import json
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import torch
from safetensors import safe_open
from torch import Tensor, nn

from grounding.corpus.document import Document
from grounding.corpus.pointers import keys_of
from grounding.memory import bulk
from grounding.models.devices import choose_device
from grounding.open import deberta
from grounding.open.context import Context
from grounding.open.deberta import ROLES
from grounding.open.entailment import Case, Entailment
from grounding.open.evidence import Inquiry
from grounding.open.features import Features
from grounding.open.neighbours import with_neighbours
from grounding.open.network import Network
from grounding.open.outcome import Weighed, readings
from grounding.open.passage import Passage, Source
from grounding.open.pretrained import ENGLISH, MULTILINGUAL
from grounding.open.rates import never_wrong
from grounding.open.text import Analyser, Text
from grounding.open.translation import Translated
from grounding.open.vectors import WordVectors
from grounding.open.verdict import Judge
from grounding.plugins import Spec, instantiate
from grounding.readings import Reading
from grounding.tags import Operator
from grounding.values.locales import language_of

WEIGHTS = Path(__file__).with_name("weights.safetensors")
ADAPTER = "context."
"""How the names of the context's weights begin."""


class OpenReader:
    """Reads texts against any data, by what its headers mean. Threads may share it.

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
        weights: Path = WEIGHTS,
    ) -> None:
        self.language, self.device, self.encoder = language, choose_device(str(device)), encoder
        self.operators = [
            op if isinstance(op, Operator) else instantiate(op, Operator) for op in operators
        ]
        self.english = language_of(language) == "en"
        vectors = WordVectors(
            str(encoder or (ENGLISH if self.english else MULTILINGUAL)), self.device
        )
        self._model = deberta.load(encoder) if self.english else None
        meanings = vectors if vectors.name == ENGLISH else Translated.load(vectors)
        self.analyser = Analyser(language, meanings, self._model)
        with safe_open(weights, "pt") as file:
            notes = {name: json.loads(own) for name, own in file.metadata().items()}
            tensors = {name: file.get_tensor(name).float() for name in file.keys()}  # noqa: SIM118
        self.features, self.opposites = notes["features"], notes["opposites"]
        sizes = {name: len(own) for name, own in self.features.items()}
        names = sorted(name for name in tensors if name.startswith(ADAPTER))
        adapter = {name.removeprefix(ADAPTER): tensors.pop(name) for name in names}
        context = Context(self._model, adapter, self.device) if self._model else None
        # A tuned run holds the network, which is of no use with other features or another adapter.
        shapes = sorted((name, own.shape) for name, own in tensors.items())
        self.design = zlib.crc32(repr((shapes, self.features, adapter[ROLES].tolist())).encode())
        with torch.random.fork_rng(devices=[]):  # the caller's random numbers stay as they were
            self.network = Network(sizes, context)
            self.judge = Judge(sizes)
        self._modules = nn.ModuleDict({"network": self.network, "judge": self.judge})
        self._modules.load_state_dict(tensors)
        self._modules.to(self.device).eval()

    def state_dict(self) -> dict[str, Tensor]:
        """The weights of the network and of its verdict."""
        return self._modules.state_dict()

    def load_state_dict(self, weights: dict[str, Tensor]) -> None:
        """Take the weights of a run that was tuned from the shipped ones."""
        self._modules.load_state_dict(weights)

    @cached_property
    def _entailment(self) -> Entailment:
        assert self._model
        return Entailment(self._model, self.device)

    def entail(self, cases: Sequence[Case]) -> np.ndarray:
        """The entailment model is made ready when a text first has words for it."""
        return self._entailment(cases)

    def passages(
        self, documents: Iterable[Document]
    ) -> Iterator[tuple[Document, Iterator[Passage]]]:
        """Each document's passages. Texts in a row about the same data share its index."""
        known, source = None, None
        for document in documents:
            with bulk():
                if (key := (repr(document.data), document.glossary)) != known or source is None:
                    known = key
                    source = Source(document.data, self.analyser, self.operators, document.glossary)
            yield (
                document,
                source.passages(Text(document, self.analyser)) if document.tokens else iter(()),
            )

    def weigh(self, passage: Passage) -> Iterator[Weighed]:
        """The verdict on each claim of a passage."""
        inquiry = Inquiry(self.network, Features(passage), self.entail if self.english else None)
        named = with_neighbours(inquiry.found, passage) if inquiry.found else {}
        for kind, own in inquiry.found.items():
            posterior = self.judge(kind, own, named[kind])
            if not self.english:  # there, names and times in words raise too many false alarms
                spelt = ("".join(passage.text.tokens[at] for at in c.tokens) for c in own.claims)
                worded = [not any(map(str.isdigit, words)) for words in spelt]
                posterior[worded] = never_wrong(posterior[worded])
            facts = own.agreeing, own.differing, own.singled
            for parts in zip(own.claims, posterior, *facts, strict=True):
                yield Weighed(inquiry, *parts)

    def read(
        self,
        documents: Iterable[Document],
        flagging: float | None = None,
        only: Callable[[Document], Collection[str]] | None = None,
    ) -> Iterator[tuple[Document, list[Reading]]]:
        """Each document's readings; with `only`, those that rest on the cells that it points to.

        A claim is read as an error from the probability `flagging`, and never if that is None.
        """
        for document, passages in self.passages(documents):
            with bulk():
                weighed = [one for passage in passages for one in self.weigh(passage)]
                found = list(readings(weighed, document.data, self.opposites, flagging))
            if only is not None:
                wanted = {tuple(keys_of(pointer)) for pointer in only(document)}
                found = [r for r in found if r.fact and _within(r.fact.cells, wanted)]
            yield document, found


def _within(pointers: Iterable[str], wanted: Collection[tuple]) -> bool:
    paths = (tuple(keys_of(pointer)) for pointer in pointers)
    return any(path[:depth] in wanted for path in paths for depth in range(len(path) + 1))
