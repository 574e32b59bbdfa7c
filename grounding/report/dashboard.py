"""Training as a Weights & Biases run. docs/reference/wandb.md lists what is logged."""

import atexit
import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from grounding.alignment import Alignment
from grounding.corpus.document import Corpus, Document
from grounding.errors import GroundingError, extra
from grounding.files import replacing
from grounding.metrics.labels import Line
from grounding.metrics.words import Synonyms, score_alignments
from grounding.models.base import Phrase
from grounding.models.training import Metrics, Observer, Plan
from grounding.report.html import write_html
from grounding.report.plots import curve_points, plot_run, write_plots

if TYPE_CHECKING:
    from grounding.grounder import Grounder

_MODES = ("online", "offline", "disabled")
_STAGING = "WANDB_DATA_DIR"
_SAMPLE = 1000  # documents in which tag usage is counted
_EXAMPLE_COLUMNS = ("text", "tag", "row", "value", "kind", "probability")


@dataclass(frozen=True)
class Labelled:
    """Documents to score the trained model on, with their word labels."""

    documents: Sequence[Document]
    labels: Sequence[Line]
    synonyms: Synonyms | None = None

    def __post_init__(self) -> None:
        """Refuse labels that do not fit now, and not after the training."""
        score_alignments(self.labels, ({"id": d.id, "spans": []} for d in self.documents))


class Dashboard(Observer):
    """Logs `grounder.fit(corpus, out=out, observer=...)`. In a job of ranks, give it to rank 0.

    `examples` training documents are shown aligned, and `artifact` uploads the run folder.
    Further `options`, such as `entity`, `name` and `group`, go to `wandb.init`.
    """

    def __init__(
        self,
        grounder: "Grounder",
        corpus: Corpus,
        out: str | Path,
        config: Mapping[str, Any] | None = None,
        *,
        project: str = "grounding",
        mode: str | None = None,
        labelled: Labelled | None = None,
        examples: int = 20,
        artifact: bool = True,
        **options: Any,
    ) -> None:
        if mode not in (None, *_MODES):
            raise GroundingError(f"wandb has no mode {mode!r}; choose from {', '.join(_MODES)}")
        if type(examples) is not int or examples < 0:
            raise GroundingError(f"examples must be a number of documents, not {examples!r}")
        self.wandb = _import_wandb()
        self.grounder, self.corpus, self.out = grounder, corpus, Path(out)
        self.config = dict(config or {"model": grounder.spec, "seed": grounder.seed})
        self.labelled, self.examples, self.artifact = labelled, examples, artifact
        self.options = {"project": project, "mode": mode, "name": self.out.name}
        self.options |= {key: value for key, value in options.items() if value is not None}
        self._id_file = self.out / "wandb" / "unfinished-id"

    def started(self, plan: Plan) -> None:
        resumes = self._id_file.exists() and (plan.history or not self.config.get("overwrite"))
        size = {"name": self.corpus.name, "documents": plan.documents, "tokens": plan.tokens}
        self.run = self._open(
            id=self._id_file.read_text("utf-8") if resumes else None,
            config=self.config | {"corpus": size, "device_used": plan.device},
        )
        atexit.register(self._abandon)
        with replacing(self._id_file) as scratch:
            scratch.write_text(self.run.id, "utf-8")
        # A kill loses what wandb had not sent, and offline a resumed run starts out empty.
        first_missing = self.run.step
        for metrics in plan.history:
            if metrics["epoch"] >= first_missing:
                self.epoch(metrics)

    def _open(self, **identity: Any) -> Any:
        self.out.mkdir(parents=True, exist_ok=True)
        usual = {"dir": self.out, "job_type": "train", "resume": "allow", "reinit": "create_new"}
        try:
            return self.wandb.init(**usual | identity | self.options)
        except (self.wandb.Error, TypeError, ValueError) as error:
            raise GroundingError(
                f"wandb cannot start: {' '.join(str(error).split())[:300]}\n"
                "check the logger's options; run `wandb login`, or set logger.mode=offline"
            ) from error

    def _abandon(self) -> None:
        """The process ends before the training has: wandb alone would call that a success."""
        self.run.finish(exit_code=1)

    def epoch(self, metrics: Metrics) -> None:
        points = {"epoch": metrics["epoch"], **curve_points(metrics)}
        self.run.log(points, step=int(metrics["epoch"]), commit=True)

    def stopped(self, reason: str) -> None:
        documents = self.corpus.documents
        spaced = documents[:: -(-len(documents) // _SAMPLE)]
        sample = list(self.grounder.align_stream(spaced, known_only=True))
        with TemporaryDirectory() as scratch, self._staging():
            self.run.log(
                self._tables([alignment for _, alignment in sample])
                | self._media(sample[: self.examples], Path(scratch))
                | self._scores()
            )
            if self.artifact:
                self._log_artifact()
        self.run.summary["stopped"] = reason
        self.run.finish()
        atexit.unregister(self._abandon)
        self._id_file.unlink()

    @contextmanager
    def _staging(self) -> Iterator[None]:
        """Offline, the files of artifacts and tables wait beside the log, and not under HOME.

        wandb takes that place from the environment alone.
        """
        usual = os.environ.get(_STAGING)
        if self.run.offline:
            os.environ[_STAGING] = str(Path(self.run.dir).parent)
        try:
            yield
        finally:
            os.environ.pop(_STAGING, None)
            if usual is not None:
                os.environ[_STAGING] = usual

    def _tables(self, alignments: Sequence[Alignment]) -> dict[str, Any]:
        uses = Counter(span["tag"] for alignment in alignments for span in alignment["spans"])
        usage = [[tag, count, count / uses.total()] for tag, count in uses.most_common()]
        # A column of a wandb table has one type, so values and categories go as text.
        phrases = [
            list((asdict(p) | {"categories": "; ".join(map(str, p.categories))}).values())
            for p in self.grounder.lexicon()
        ]
        tables = {
            "tag_usage": (["tag", "spans", "share"], usage),
            "phrases": ([field.name for field in fields(Phrase)], phrases),
        }
        if self.examples:
            spans = [
                [alignment["id"], *map({**s, "value": str(s["value"])}.get, _EXAMPLE_COLUMNS)]
                for alignment in alignments[: self.examples]
                for s in alignment["spans"]
            ]
            tables["examples"] = (["id", *_EXAMPLE_COLUMNS], spans)
        return {
            name: self.wandb.Table(columns=columns, data=rows[: self.wandb.Table.MAX_ROWS])
            for name, (columns, rows) in tables.items()
        }

    def _media(self, examples: list[tuple[Document, Alignment]], folder: Path) -> dict[str, Any]:
        trained = self.grounder.schema.tables  # the open model has nothing to plot
        plots = write_plots(folder, plot_run(self.grounder)) if trained else []
        media = {f"plots/{path.stem}": self.wandb.Image(str(path)) for path in plots}
        if examples:
            page = folder / "report.html"
            write_html(page, examples, f"Alignments: {self.corpus.name}", self.grounder.schema)
            media["report"] = self.wandb.Html(page.read_text("utf-8"), inject=False)
        return media

    def _scores(self) -> dict[str, float]:
        if self.labelled is None:
            return {}
        wanted = {str(label["id"]) for label in self.labelled.labels}
        documents = (d for d in self.labelled.documents if d.id in wanted)
        alignments = [line for _, line in self.grounder.align_stream(documents, known_only=True)]
        scores = score_alignments(self.labelled.labels, alignments, self.labelled.synonyms)
        return dict(_flat("scores", scores))

    def _log_artifact(self) -> None:
        """A fresh copy of the run, since the user may keep other files in its folder."""
        artifact = self.wandb.Artifact(f"run-{self.run.id}", type="model")
        with TemporaryDirectory() as scratch:
            self.grounder.save(scratch)
            artifact.add_dir(scratch)
            self.run.log_artifact(artifact)


def _flat(name: str, value: Any) -> Iterator[tuple[str, float]]:
    if isinstance(value, Mapping):
        for key, inner in value.items():
            yield from _flat(f"{name}/{key}", inner)
    else:
        yield name, value


def _import_wandb() -> Any:
    # wandb would report on itself to its makers, even from an offline run.
    os.environ.setdefault("WANDB_ERROR_REPORTING", "false")
    with extra("wandb", "logging to wandb"):
        import wandb
    return wandb
