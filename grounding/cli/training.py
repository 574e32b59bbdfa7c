"""The train command's work, from a corpus to a run folder and a first look at the result."""

import hashlib
import json
import re
from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace
from itertools import count
from pathlib import Path

from omegaconf import DictConfig

from grounding.cli.console import counted, say, working
from grounding.cli.distributed import joined
from grounding.cli.inputs import operator_specs, plain
from grounding.cli.sweep import in_sweep
from grounding.corpus.document import Corpus
from grounding.corpus.inference import describe_schema
from grounding.corpus.limits import listing
from grounding.corpus.readers import cache_folder
from grounding.encoding.vocabulary import foreign_words
from grounding.grounder import Grounder
from grounding.models.storage import RunFolder
from grounding.models.training import Metrics, Observer, Plan
from grounding.plugins import instantiate
from grounding.report.terminal import show_examples, show_phrases

_EXAMPLES = 8  # documents that are aligned for the closing view
_NEARLY_ALL = 0.98
_LISTED = 100  # texts that match nothing


class Progress(Observer):
    """Tells the user how training goes, and passes it on to the `loggers`."""

    def __init__(self, corpus: str, ranks: int, loggers: Sequence[Observer]) -> None:
        self.corpus, self.ranks, self.loggers, self.epochs = corpus, ranks, loggers, 0
        self._step = ExitStack()

    def preparing(self, documents: int) -> AbstractContextManager[object]:
        """Show the wait for the first epoch, which is long for a large corpus."""
        step = f"matching the words of {counted(documents, 'document')} with their cells"
        self._step.enter_context(working(lambda: step))
        return self._step

    def started(self, plan: Plan) -> None:
        self._step.close()
        self.epochs = plan.epochs
        size = f"{counted(plan.documents, 'document')}, {counted(plan.tokens, 'token')}"
        ranks = f", {self.ranks} ranks" if self.ranks > 1 else ""
        if plan.schema.tables:
            say("\nSchema (data.schema=FILE.yaml corrects it)", "bold")
            say(describe_schema(plan.schema))
        else:  # the open model tells of its epochs at the end
            self._step.enter_context(working(lambda: "tuning"))
        say(f"\nTraining on {self.corpus}: {size}; device {plan.device}{ranks}", "bold")
        for note in plan.notes:
            say(note)
        if plan.first_epoch:
            say(f"Resuming after epoch {plan.first_epoch}")
        for logger in self.loggers:
            logger.started(plan)

    def epoch(self, metrics: Metrics) -> None:
        self._step.close()
        count = f"{metrics['epoch']:>{len(str(self.epochs))}.0f}" + f"/{self.epochs}" * (
            self.epochs > 0
        )
        line = f"epoch {count}  objective {metrics['objective']:,.4f}"
        if "seconds" in metrics and "tokens" in metrics:
            speed = metrics["tokens"] / max(metrics["seconds"], 1e-9)
            line += f"  {metrics['seconds']:.2f} s  {speed:,.0f} tokens/s"
        say(line)
        for logger in self.loggers:
            logger.epoch(metrics)

    def stopped(self, reason: str) -> None:
        say(f"Training {reason}")
        for logger in self.loggers:
            logger.stopped(reason)


def train(config: DictConfig, corpus: Corpus) -> None:
    """Train as the config says. Only rank 0 prints, logs and writes."""
    settings = plain(config)
    out = Path(str(config.out)).expanduser() if config.out else _default_folder(settings, corpus)
    if in_sweep() and not config.overwrite and _finished(out) and _same_settings(out, settings):
        say(f"{out} is finished already")
        return
    operators = operator_specs(config)
    with joined(str(config.device), config.timeout) as (workers, device):
        if workers.rank == 0 and corpus.language == "en" and foreign_words(corpus.documents):
            say("warning: the texts are read as English; if they are not, give data.language=CODE")
        grounder = Grounder(settings["model"], operators=operators, seed=config.seed, device=device)
        loggers = []
        if settings.get("logger") and workers.rank == 0:
            loggers = [instantiate(settings["logger"], Observer, grounder, corpus, out, settings)]
        progress = Progress(corpus.name, workers.size, loggers)
        with progress.preparing(len(corpus)):
            grounder.fit(
                corpus,
                out=out,
                overwrite=config.overwrite,
                workers=workers,
                observer=progress,
                cache=cache_folder() / "encoded" if config.cache else None,
                config=settings,
            )
    if workers.rank == 0:
        _show_constraints(grounder.history[-1] if grounder.history else {})
        examples = corpus.documents[:: max(1, len(corpus) // _EXAMPLES)][:_EXAMPLES]
        examples = [replace(document, outside=()) for document in examples]  # named below
        show_examples(
            grounder.align_stream(examples, known_only=True), grounder.schema, corpus.name
        )
        if grounder.schema.tables:
            show_phrases(grounder.lexicon())
            _name_unlearnt(corpus)
        if unmatched := grounder.unmatched:
            say(
                f"warning: nothing matches the data in {counted(len(unmatched), 'text')}, which "
                f"may belong to other rows: {listing(unmatched, _LISTED)}"
            )
        say(f"\nSaved the run in {out}")


def _show_constraints(metrics: Metrics) -> None:
    """How far the papers' posterior regularization held in the last epoch."""
    if not any(name.startswith("dual_") for name in metrics):
        return
    line, met = f"NULL takes {metrics['null_share']:.1%} of the words", metrics.get("satisfied")
    say(line if met is None else f"{line}, and {met:.2%} of sentences meet the constraints")
    if met is not None and met < _NEARLY_ALL:
        say(
            "warning: the others cannot, or cost more than model.max_dual allows; raise that, "
            "or ask for less. A name or number that matches a cell is never NULL"
        )


def _name_unlearnt(corpus: Corpus) -> None:
    if outside := dict.fromkeys(pointer or "/" for d in corpus for pointer in d.outside):
        say(f"warning: no table holds {listing(outside)}; +exp=open learns from such data too")


def _finished(folder: Path) -> bool:
    return RunFolder(folder).finished


def _same_settings(folder: Path, settings: dict) -> bool:
    return _essential(RunFolder(folder).manifest().get("config", {})) == _essential(settings)


def _essential(settings: dict) -> str:
    """The settings that decide what is learnt. A training may resume with other ones changed."""
    incidental = ("out", "overwrite", "device", "logger", "cache", "timeout")
    return json.dumps({k: v for k, v in settings.items() if k not in incidental}, sort_keys=True)


def _default_folder(settings: dict, corpus: Corpus) -> Path:
    """A folder without a finished run. It follows from the settings, so a repeat can resume."""
    name = re.sub(r"\W+", "-", corpus.name.lower().removesuffix(" (train)"))[:40].strip("-")
    digest = hashlib.sha256(_essential(settings).encode()).hexdigest()[:6]
    folders = (Path("runs", f"{name}-{digest}{f'-{n}' * (n > 1)}") for n in count(1))
    return next(folder for folder in folders if not _finished(folder))
