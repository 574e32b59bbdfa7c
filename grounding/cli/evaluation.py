"""The evaluate command's work: finding out what is to be scored, and scoring it."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from omegaconf import DictConfig, OmegaConf

from grounding.cli.console import counted, say, tracked
from grounding.cli.inputs import load_grounder, open_grounder, plain, stream_corpus
from grounding.corpus.document import Document
from grounding.corpus.limits import listing
from grounding.corpus.readers.evidence import column_names, split_off
from grounding.corpus.text import make_document
from grounding.errors import GroundingError
from grounding.metrics.labels import Line, Scores, paired, read_lines, well_formed
from grounding.metrics.mistakes import score_flags
from grounding.metrics.selection import score_selection
from grounding.metrics.verdicts import score_verdicts
from grounding.metrics.words import Synonyms, labels_of, score_alignments
from grounding.report.findings import shown

if TYPE_CHECKING:
    from grounding.grounder import Grounder


def evaluate(config: DictConfig) -> Scores:
    """The scores of whatever the config names."""
    output, labels = _file(config, "output"), _file(config, "labels")
    if config.by and labels:
        raise GroundingError("by= compares generators by their scores; leave out labels=")
    if output is None and not labels and config.data.path and (config.by or not config.data.texts):
        return _score_checks(config)
    if config.by and not config.data.path:
        raise GroundingError("by= names a column of the texts' file; give it as data.path=FILE")
    if output is None:
        texts_alone = config.data.texts and not labels
        return _score_texts(config, None) if texts_alone else _score_run(config, labels)
    if output.suffix.lower() != ".jsonl" and not config.by:
        return _score_texts(_with(config, data={"texts": str(output)}), None)
    lines = read_lines(output)
    if not lines:
        raise GroundingError(f"{output} is empty; give the file that a command wrote")
    if "errors" in lines[0] and not labels:
        return _score_checked(config, lines)
    if config.by:
        raise GroundingError(f"by= needs the output of check, which {output} is not")
    if "text" in lines[0] and "tokens" not in lines[0]:
        return _score_texts(config, lines)
    if "spans" not in lines[0] and "errors" not in lines[0] and "sentences" not in lines[0]:
        raise GroundingError(f"{output} is not an output of align, check, mine or generate")
    return _score_lines(config, _labels(_with_split(config, "valid"), labels), lines, lines[0])


def _file(config: DictConfig, key: str) -> Path | None:
    path = Path(str(config[key])).expanduser() if config[key] else None
    if path and not os.path.isfile(path):
        raise GroundingError(f"{key}={path} is not a file; check the path")
    return path


def _with(config: DictConfig, **changes: Any) -> Any:
    return OmegaConf.merge(config, changes)


def _with_split(config: DictConfig, usual: str) -> DictConfig:
    return _with(config, split=config.split or usual)


def _labels(config: DictConfig, path: Path | None) -> list[Line]:
    """The labels in the file. The simulated league brings its own."""
    if path:
        return read_lines(path)
    if config.data.path or config.data.format not in (None, "league"):
        raise GroundingError("give labels=FILE.jsonl, or output=FILE.txt to score generated texts")
    from grounding.corpus.league import simulate_league

    say("No labels given: scoring against the truth of the simulated league")
    return list(map(labels_of, simulate_league(str(config.split)).truth))


def _score_lines(
    config: DictConfig, labels: list[Line], lines: Iterable[Line], fields: Iterable[str]
) -> Scores:
    if "spans" in fields:
        return score_alignments(labels, lines, Synonyms(**plain(config.synonyms) or {}))
    if "errors" in fields:
        return score_flags(labels, lines)
    return asdict(score_selection(labels, lines))


def _score_checks(config: DictConfig) -> Scores:
    """Check the texts, and sum up their verdicts."""
    grounder, generators = (load_grounder if config.run else open_grounder)(config), list[str]()
    documents = _by_generator(config, grounder, generators)
    results = tracked(grounder.check_stream(documents, glossary=plain(config.glossary)), "done")
    scores = score_verdicts((line for _, line in results), generators if config.by else None)
    if not scores["texts"]:
        raise GroundingError("the data holds no documents; check data.path")
    return scores


def _score_checked(config: DictConfig, lines: list[Line]) -> Scores:
    """Sum up what check wrote."""
    if "supported" not in lines[0]:
        raise GroundingError(f"{config.output} has no scores; check again, or give labels=FILE")
    if not config.by:
        return score_verdicts(lines)
    generators: list[str] = []
    ids = [document.id for document in _by_generator(config, None, generators)]
    if ids != [str(line.get("id")) for line in lines]:
        raise GroundingError(f"{config.output} is not the output of check on {config.data.path}")
    return score_verdicts(lines, generators)


def _by_generator(
    config: DictConfig, grounder: "Grounder | None", generators: list[str]
) -> Iterator[Document]:
    """The documents less the column `by`, whose values go to `generators` as they pass."""
    config, columns = _with_split(config, "test"), plain(config.data.columns)
    if config.by and columns:
        config = _with(config, data={"columns": [*column_names(columns), config.by]})
    for document in stream_corpus(config, grounder):
        if config.by:
            name, document = split_off(document, config.by)
            generators.append(shown(name))
        yield document


def _score_run(config: DictConfig, path: Path | None) -> Scores:
    """Align or check the labelled documents, as their labels ask."""
    if not config.run and not (path and config.data.path):
        raise GroundingError(
            "nothing to score; give output=FILE, or labels=FILE with a run or data"
        )
    labels = _labels(_with_split(config, "valid"), path)
    checks = any("errors" in label for label in labels)
    if not checks and not any("words" in label for label in labels):
        raise GroundingError(f"{path} marks no words or errors; give output=FILE, as mine wrote it")
    grounder = (load_grounder if config.run else open_grounder)(config)
    wanted = {str(label["id"]) for label in labels}
    documents = stream_corpus(_with_split(config, "test" if checks else "valid"), grounder)
    stream = grounder.check_stream if checks else grounder.align_stream
    results = list(
        stream((d for d in documents if d.id in wanted), glossary=plain(config.glossary))
    )
    lines, fields = [line for _, line in results], ["errors" if checks else "spans"]
    return _score_lines(config, labels, lines, fields) | _seen(grounder, (d for d, _ in results))


def _seen(grounder: "Grounder", documents: Iterable[Document]) -> Scores:
    """The documents whose tables the run was trained on, if there are any."""
    answers = [
        (d.id, grounder.was_trained_on(d)) for d in documents if any(d.tables.values()) or d.outside
    ]
    if grounder.history and any(answer is None for _, answer in answers):
        say("This run has no record of its training tables, so they may be among these")
    if not (seen := [id for id, answer in answers if answer]):
        return {}
    say(
        f"warning: the tables of {len(seen):,} of {counted(len(answers), 'document')} were in "
        f"training, which flatters the scores: {listing(seen)}"
    )
    return {"seen_in_training": seen}


def _score_texts(config: DictConfig, lines: list[Line] | None) -> Scores:
    """Score `data.texts`, or the lines that generate wrote, against the corpus's own texts."""
    from grounding.metrics.texts import score_texts

    config = _with(_with_split(config, "test"), data={"whole": False})
    grounder = load_grounder(config) if config.run else None
    references = list(tracked(stream_corpus(_with(config, data={"texts": None}), grounder), "read"))
    if lines is None:
        texts = list(tracked(stream_corpus(config, grounder), "read"))
    else:
        language = config.data.language or (grounder.language if grounder else "en")
        written = [line for _, line in paired([{"id": d.id} for d in references], lines)]
        texts = [_rewritten(*pair, language) for pair in zip(references, written, strict=True)]
    if grounder is None:
        say("RG, CS and CO need an extractor: give run=FOLDER, a run of the contextual model")
        return score_texts(texts, references, None)
    return score_texts(texts, references, grounder) | _seen(grounder, references)


def _rewritten(reference: Document, line: Line, language: str) -> Document:
    """The reference's tables with the line's text, tokenized as the reference is."""
    with well_formed(line):
        text = line["text"].split() if reference.text is None else line["text"]
    return make_document(reference.id, text, None, language).with_data_of(reference)
