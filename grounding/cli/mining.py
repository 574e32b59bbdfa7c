"""The mine command's work: reading and pairing, training if need be, and the files it writes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from omegaconf import DictConfig, OmegaConf

from grounding.cli.console import counted, say
from grounding.cli.inputs import corpus_of, load_corpus, load_grounder, stream_corpus
from grounding.cli.training import Progress
from grounding.corpus.document import Corpus
from grounding.corpus.limits import listing
from grounding.corpus.readers import read_texts
from grounding.errors import GroundingError
from grounding.grounder import Grounder
from grounding.metrics.labels import read_lines
from grounding.mining import Mining, Pairing, mine, pair
from grounding.mining.miner import read_references, trainable
from grounding.mining.results import Mined
from grounding.mining.settings import Settings
from grounding.report.tabular import write_jsonl
from grounding.report.terminal import printable


def mine_to(outputs: Mapping[str, Path], config: DictConfig) -> None:
    """Mine as the config says. `outputs` has the files to write, by option."""
    options = {option: config[option] for option in Settings.__annotations__}
    needs_aligner = Settings(**options).needs_aligner
    labels = read_lines(Path(str(config.labels)).expanduser()) if config.labels else None
    if config.run and not needs_aligner:
        say(f"run has no effect here: method={config.method} uses no model")
    grounder = load_grounder(config) if config.run and needs_aligner else None
    corpus = (
        _paired(config, grounder, outputs) if config.documents else load_corpus(config, grounder)
    )
    if labels is not None:
        read_references(labels, corpus.documents)  # before a training, not after it
    if needs_aligner and grounder is None:
        say("No run was given, so a model is trained on this data and not kept")
        grounder = Grounder(seed=config.seed, device=str(config.device))
        progress = Progress(corpus.name, 1, [])
        with progress.preparing(len(corpus)):
            grounder.fit(trainable(corpus), observer=progress)
    mining, tally = mine(corpus, grounder, labels=labels, **options), Counter[str]()
    if "out" in outputs:
        write_jsonl(outputs["out"], _tallied(mining, tally))
    else:
        _show(_tallied(mining, tally), quiet="fragments" in outputs)
    for option, lines in _further_files(mining).items():
        if option in outputs:
            write_jsonl(outputs[option], lines)
    _report(mining, tally, outputs)


def _paired(config: DictConfig, grounder: Grounder | None, outputs: Mapping[str, Path]) -> Corpus:
    """The documents with their records' tables. `data.text` is the documents' column."""
    language = config.data.language or (grounder.language if grounder else "en")
    textless: Any = OmegaConf.merge(config, {"data": {"text": None}})
    rows = list(stream_corpus(textless, grounder, with_text=False))
    records = corpus_of(rows, config, grounder)
    say(f"Reading {config.documents}")
    title, name = (None if config[key] is None else str(config[key]) for key in ("title", "name"))
    try:
        source, column = str(config.documents), config.data.text
        documents = read_texts(source, language=language, text=column, id=title)
    except GroundingError as error:  # the reader knows this option by its other name
        raise GroundingError(str(error).replace("set data.id to", "set title to")) from error
    pairing = pair(records, documents, name=name)
    _report_pairs(pairing)
    if "pairs" in outputs:
        write_jsonl(outputs["pairs"], map(asdict, pairing.pairs))
    corpus = pairing.corpus(config.unsure)
    if not any(document.tables for document in corpus):
        raise GroundingError(
            f"no record has a good pair in {config.documents} by the column {pairing.name!r};\n"
            "set name=COLUMN, or look at pairs=FILE.jsonl and accept some with unsure=true"
        )
    return corpus


def _report_pairs(pairing: Pairing) -> None:
    verdicts = Counter(pair.verdict for pair in pairing.pairs)
    say(
        f"Paired {counted(len(pairing.pairs), 'record')} with "
        f"{counted(len(pairing.documents), 'document')} by the column {pairing.name!r}: "
        f"{verdicts['good']:,} good, {verdicts['unsure']:,} unsure, {verdicts['none']:,} none"
    )
    for verdict in ("unsure", "none"):
        if verdicts[verdict]:
            say(f"  {verdict}: {listing(p.name for p in pairing.pairs if p.verdict == verdict)}")


def _further_files(mining: Mining) -> dict[str, Iterable[dict[str, Any]]]:
    """The lines of each optional file. None is computed until it is written."""
    return {
        "fragments": mining.fragments(),
        "associations": mining.associations(),
        "sweep": ({trial.option: trial.value, **asdict(trial.score)} for trial in mining.trials),
    }


def _tallied(mining: Mining, tally: Counter[str]) -> Iterator[Mined]:
    for mined in mining:
        tally["sentences"] += len(mined["sentences"])
        tally["selected"] += sum(sentence["selected"] for sentence in mined["sentences"])
        tally["fragments"] += len(mined["fragments"])
        yield mined


def _show(results: Iterable[Mined], quiet: bool) -> None:
    for mined in results:
        if mined["fragments"] and not quiet:
            print(printable(mined["id"]))
            for fragment in mined["fragments"]:
                cells = listing(f"{cell['tag']}[{cell['row']}]" for cell in fragment["cells"])
                print(printable(f"  {' '.join(fragment['text'].split())}\n      {cells}"))


def _report(mining: Mining, tally: Counter[str], outputs: Mapping[str, Path]) -> None:
    if score := mining.score:
        swept = dict.fromkeys(trial.option for trial in mining.trials)
        chosen = " ".join(f"{option}={getattr(mining.rules, option):g}" for option in swept)
        sentences = f"sentence P {score.precision:.3f}, R {score.recall:.3f}, F1 {score.f1:.3f}"
        figures = [sentences] if score.f1 or score.dice is None else []
        figures += [] if score.dice is None else [f"Dice {score.dice:.3f}"]
        say(
            f"On {counted(score.documents, 'labelled document')}"
            + (f", which chose {chosen}" if chosen else "")
            + f": {'; '.join(figures)}"
        )
    say(
        f"Selected {tally['selected']:,} of {counted(tally['sentences'], 'sentence')} "
        f"and {counted(tally['fragments'], 'fragment')} in {counted(len(mining), 'document')}"
        + (f"; wrote {', '.join(map(str, outputs.values()))}" if outputs else "")
    )
    if tally["sentences"] and not tally["selected"]:
        highest = float(mining.selection.score.max())
        say(f"The highest score was {highest:.3g}; lower threshold, or mine more documents")
