"""Steps 2 to 5 in one call."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from grounding.corpus.document import Corpus, Document
from grounding.corpus.inference import infer_schema
from grounding.errors import GroundingError
from grounding.metrics.labels import Line, read_lines
from grounding.metrics.selection import Reference
from grounding.mining import belz_kow, combined
from grounding.mining.results import Mining
from grounding.mining.selection import SelectionRules
from grounding.mining.settings import Settings
from grounding.mining.sweep import Development, Trial, locate
from grounding.mining.tokens import CorpusText, Data
from grounding.plugins import instantiate

_DEFAULT_MODEL = {"_target_": "grounding.Grounder"}  # named, as a run names its model

Labels = str | Path | Iterable[Line]


def mine(
    corpus: Corpus | Iterable[Document],
    grounder: combined.Aligning | None = None,
    *,
    labels: Labels | None = None,
    **options: Any,
) -> Mining:
    """Select the sentences that state data, their cells, and parallel fragments.

    `options` are those of `Settings`. The default method trains on the corpus unless it is given
    a trained `grounder`. `labels`, a JSONL file or its lines, choose the thresholds not given.
    """
    settings = Settings(**options)
    corpus = corpus if isinstance(corpus, Corpus) else Corpus(list(corpus))
    documents = corpus.documents
    if not documents:
        raise GroundingError(f"{corpus.name} holds no documents; check data.path")
    references = None if labels is None else read_references(labels, documents)
    text = CorpusText.of(documents)
    if settings.needs_aligner:
        grounder = grounder or instantiate(_DEFAULT_MODEL, object).fit(trainable(corpus))
        schema, scores = grounder.schema, combined.score(text, documents, grounder)
    else:
        schema = infer_schema(documents, corpus.language, corpus.schema)
        data = Data.of(documents, schema, corpus.language)
        if not data.fields:
            raise GroundingError(
                f"{corpus.name} has no filled cell to mine; give each text a table, "
                "or records and documents to pair"
            )
        floor = 0.0 if references else settings.rules().data_threshold
        scores = belz_kow.score(text, data, settings.cells, floor)
    if references is None:
        rules = settings.rules()
        return Mining(corpus, schema, scores, rules.apply(scores), rules, [], None)
    development = Development(scores, documents, references)
    rules, trials = tune(development, settings)
    selection, score = rules.apply(scores), development.score(rules)
    return Mining(corpus, schema, scores, selection, rules, trials, score)


def trainable(corpus: Corpus) -> Corpus:
    """The documents that have a table. The others would teach that no word states anything."""
    return replace(corpus, documents=[d for d in corpus if any(d.tables.values())] or list(corpus))


def read_references(labels: Labels, documents: Sequence[Document]) -> list[Reference]:
    """The labels, which must be those of these documents."""
    lines = read_lines(labels) if isinstance(labels, str | Path) else labels
    references = list(map(Reference.read, lines))
    locate(references, documents)
    return references


def tune(development: Development, settings: Settings) -> tuple[SelectionRules, list[Trial]]:
    """The best rules on the labels, and all that were tried. A threshold that is given stays."""
    trials: list[Trial] = []
    open_to_choice = settings.threshold is None and settings.sentences == "threshold"
    if open_to_choice and (trials := development.sweep_sentences(settings.rules())):
        settings = replace(settings, threshold=max(trials, key=lambda t: t.score.f1).value)
    open_to_choice = settings.data_threshold is None and settings.cells != "all"
    if open_to_choice and (tried := development.sweep_cells(settings.rules())):
        best = max(tried, key=lambda trial: trial.score.dice or 0)
        settings, trials = replace(settings, data_threshold=best.value), trials + tried
    return settings.rules(), trials
