"""Inducing a run's templates, and generating with them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from grounding.corpus.document import Document
from grounding.corpus.encoded import Encoded
from grounding.corpus.encoder import Encoder
from grounding.corpus.readers.sources import at, read_text
from grounding.errors import GroundingError
from grounding.generation.aligned import Aligned
from grounding.generation.drafts import Drafter
from grounding.generation.facts import Facts, World
from grounding.generation.induction import induce
from grounding.generation.library import Library
from grounding.generation.paper import PaperPlanner, induce_as_paper
from grounding.generation.planner import Planner
from grounding.generation.writer import Generated, Writer
from grounding.models.base import Model
from grounding.models.contextual import Contextual

FILES = {"grounded": "templates.yaml", "paper": "paper_templates.yaml"}
"""Each method's file in a run folder."""

_MOST_TOKENS = 500_000  # of a larger corpus, an even sample is enough
_BATCH = 1000  # documents that are planned together


def induce_templates(
    documents: Sequence[Document],
    corpus: Encoded,
    encoder: Encoder,
    model: Model,
    device: torch.device,
) -> dict[str, str]:
    """The text of each method's file, by name, from the corpus that a model was trained on."""
    if (stride := 1 + len(corpus.tokens.word) // _MOST_TOKENS) > 1:
        documents = documents[::stride]
        corpus = encoder.encode(documents)
    with torch.no_grad():
        spans = model.decode(corpus.to(device)).to("cpu")
    spans, facts = spans.take(spans.probability >= model.threshold), Facts(encoder.tagset)
    aligned = Aligned.of(documents, corpus, encoder.inventory, spans, facts)
    evidence = aligned, Drafter(aligned, encoder.language), model.lexicon()
    libraries = {"grounded": induce(*evidence)}
    if not isinstance(model, Contextual):  # its words have no densities to be triggers by
        libraries["paper"] = induce_as_paper(*evidence)
    return {FILES[method]: library.to_yaml(facts) for method, library in libraries.items()}


class Generator:
    """Writes texts by one `method`, from a run's `files` or from a `templates` file of one's own.

    `length` scales the default method's texts. `plan` holds the steps of the paper's.
    """

    def __init__(
        self,
        encoder: Encoder,
        files: Mapping[str, str],
        method: str = "grounded",
        templates: str | Path | None = None,
        length: float = 1.0,
        plan: Sequence[Any] | None = None,
    ) -> None:
        if method not in FILES:
            raise GroundingError(f"there is no method {method!r}; choose from {', '.join(FILES)}")
        if not isinstance(length, int | float) or not length >= 0:
            raise GroundingError(f"length={length} must be 0 or more; 1 is a training text's")
        self.facts = Facts(encoder.tagset)
        self.library = self._library(files, method, templates)
        self._writer = Writer(
            self.library.templates, encoder.language.code, self.library.number_words
        )
        self._plan: Callable[[World], tuple[Tensor, Tensor]]
        if method == "grounded":
            self._plan = partial(Planner(self.library, self.facts), length=length)
        elif isinstance(plan, Sequence) and plan:
            self._plan = PaperPlanner(self.library, self.facts, plan)
        else:
            raise GroundingError("the paper's method needs a plan; conf/generate.yaml has one")

    def _library(self, files: Mapping[str, str], method: str, own: str | Path | None) -> Library:
        def of_run() -> Library:
            if FILES[method] not in files:
                cure = "train with +exp=semi_hmm_pr" if method == "paper" else "train it again"
                raise GroundingError(f"the run has no {FILES[method]}; {cure}")
            return Library.from_yaml(files[FILES[method]], self.facts, f"the run's {FILES[method]}")

        if own is None:
            return of_run()
        with at(own):
            text = read_text(Path(own).expanduser())
        library = Library.from_yaml(text, self.facts, str(own))
        if method == "grounded" and not library.salience:  # templates alone: keep the run's plan
            words = {"number_words": library.number_words} if library.number_words else {}
            return replace(of_run(), templates=library.templates, **words)  # type: ignore[arg-type]
        return library

    def __call__(self, documents: Sequence[Document]) -> Iterator[Generated]:
        """A text for each document's tables."""
        for first in range(0, len(documents), _BATCH):
            world = World(self.facts, documents[first : first + _BATCH])
            yield from self._writer.write(world, *self._plan(world))
