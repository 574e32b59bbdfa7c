"""`logger=wandb`: the dashboard, with its labels and their documents named by paths."""

from pathlib import Path
from typing import Any

from omegaconf import OmegaConf

from grounding.cli.configs import root_config
from grounding.cli.inputs import load_corpus
from grounding.corpus.document import Corpus
from grounding.grounder import Grounder
from grounding.metrics.labels import read_lines
from grounding.metrics.words import Synonyms
from grounding.report.dashboard import Dashboard, Labelled


class WandbLogger(Dashboard):
    """The `labels` belong to the documents in the file `data`, or else to the data's `split`."""

    def __init__(
        self,
        grounder: Grounder,
        corpus: Corpus,
        out: Path,
        config: dict[str, Any],
        *,
        labels: str | None = None,
        data: str | None = None,
        split: str = "valid",
        **options: Any,
    ) -> None:
        if labels:
            lines = read_lines(Path(str(labels)).expanduser())
            source = {"path": str(data), "format": None, "texts": None} if data else {}
            held_out = load_corpus(
                OmegaConf.create({"data": config["data"] | source, "split": split})
            )
            synonyms = Synonyms(**root_config("evaluate")["synonyms"])
            options["labelled"] = Labelled(held_out.documents, lines, synonyms)
        super().__init__(grounder, corpus, out, config, **options)
