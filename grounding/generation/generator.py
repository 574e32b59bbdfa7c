"""Inducing a run's templates, and generating with them."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from grounding.checking import THRESHOLD
from grounding.corpus.document import Document
from grounding.corpus.readers.sources import at, read_text
from grounding.encoded import Encoded
from grounding.encoding.encoder import Encoder
from grounding.errors import GroundingError
from grounding.generation.aligned import Aligned
from grounding.generation.delexicalization import Delexicalizer
from grounding.generation.facts import FactValues, SubjectFacts
from grounding.generation.induction import induce
from grounding.generation.library import Library
from grounding.generation.paper import PaperPlanner, induce_as_paper
from grounding.generation.planner import Planner
from grounding.generation.writer import Generated, Writer
from grounding.memory import bulk
from grounding.models.base import Model
from grounding.models.posterior import CONTRADICTS

_LOG = logging.getLogger(__name__)
_MOST_TOKENS = 500_000  # of a larger corpus, an even sample is enough
_BATCH = 1000  # documents that are planned together


@bulk()
def induce_templates(
    documents: Sequence[Document],
    corpus: Encoded,
    encoder: Encoder,
    model: Model,
    device: torch.device,
) -> str:
    """The text of a templates file, from the corpus that a model was trained on.

    The grounded method vouches for every word, which takes a model that finds errors. Any other
    gets the paper's method. Of the model, only its readings and its lexicon are used.
    """
    if (stride := 1 + len(corpus.tokens.word) // _MOST_TOKENS) > 1:
        documents = documents[::stride]
        corpus = encoder.encode(documents)
    with torch.no_grad():
        spans, false = model.decode(corpus.to(device)).to("cpu"), corpus.numbers.start[:0]
        if model.finds_errors:
            judged = model.judge(corpus.to(device)).to("cpu")
            false = judged.start[judged.posterior[:, CONTRADICTS] >= THRESHOLD]
    spans, facts = spans.take(spans.probability >= model.threshold), SubjectFacts(encoder.tagset)
    aligned = Aligned.of(documents, corpus, encoder.inventory, spans, false, facts)
    method = induce if model.finds_errors else induce_as_paper
    return method(aligned, Delexicalizer(aligned, encoder.language), model.lexicon()).to_yaml(facts)


class Generator:
    """Writes texts from the templates that a run `induced`, or from a `templates` file.

    `length` scales the grounded method's texts. `plan` holds the steps of the paper's method.
    """

    def __init__(
        self,
        encoder: Encoder,
        induced: str,
        templates: str | Path | None = None,
        length: float = 1.0,
        plan: Sequence[Any] | None = None,
    ) -> None:
        if not isinstance(length, int | float) or not length >= 0:
            raise GroundingError(f"length={length} must be 0 or more; 1 is a training text's")
        self.facts = SubjectFacts(encoder.tagset)
        library = self._own(templates, induced) if templates else self._of_run(induced)
        if not library.templates:
            _LOG.warning(
                "there are no templates: no sentence of the training texts kept to its tables in "
                "words that recur; train on more texts, or write some and give templates=FILE"
            )
        self._writer = Writer(library.templates, encoder.language.locale, library.number_words)
        self._plan: Callable[[FactValues], tuple[Tensor, Tensor]] = (
            PaperPlanner(library, self.facts, plan)
            if library.method == "paper"
            else partial(Planner(library, self.facts), length=length)
        )

    def _of_run(self, induced: str) -> Library:
        if not induced:
            raise GroundingError("the run has no templates.yaml; restore it or train again")
        return Library.from_yaml(induced, self.facts, "the run's templates.yaml")

    def _own(self, path: str | Path, induced: str) -> Library:
        """A user's file. What it leaves out is as the run has it, but any cell is worth saying."""
        with at(path):
            text = read_text(Path(path).expanduser())
        library = Library.from_yaml(text, self.facts, str(path))
        if library.method == "paper" or (library.salience and library.length) or not induced:
            return library
        run = self._of_run(induced)
        return replace(
            library,
            number_words=library.number_words or run.number_words,
            salience=library.salience or {t: replace(s, cells={}) for t, s in run.salience.items()},
            length=library.length or run.length,
        )

    def __call__(self, documents: Sequence[Document]) -> Iterator[Generated]:
        """A text for each document's tables."""
        for first in range(0, len(documents), _BATCH):
            with bulk():
                data = FactValues(self.facts, documents[first : first + _BATCH])
                texts = self._writer.write(data, *self._plan(data))
            yield from texts
