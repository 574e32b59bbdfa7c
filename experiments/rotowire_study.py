"""RotoWire, its labels and the runs trained on it, for the scripts behind docs/papers.md."""

import argparse
import contextlib
import json
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from pathlib import Path

from hydra import compose, initialize_config_dir
from omegaconf import OmegaConf

from grounding import Grounder, read_corpus, train
from grounding.alignment import Alignment
from grounding.cli.configs import CONF, root_config
from grounding.corpus.document import Corpus
from grounding.corpus.readers import cache_folder
from grounding.corpus.readers.rotowire import fetch_rotowire
from grounding.errors import GroundingError
from grounding.files import replacing
from grounding.metrics.labels import Scores, read_lines
from grounding.metrics.words import Synonyms, score_alignments
from grounding.models.storage import RunFolder

LABELS = Path(__file__).parents[1] / "data/rotowire/valid_labels.jsonl"
GAMES = 1009  # of 3,398: those behind the manual's figures


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print a Markdown table."""
    rows = list(rows)  # training, which they may wait for, prints too
    print(f"\n{title}\n")
    for cells in (header, ["---", *["--:"] * (len(header) - 1)], *rows):
        print(f"| {' | '.join(cells)} |", flush=True)


class Study:
    """A model is named by its `+exp` and any further options of the train command."""

    def __init__(self, data: Path, labels: Path, out: Path, games: int) -> None:
        self.data, self.out, self.games, self.labels = data, out, games, read_lines(labels)
        self.valid: Corpus = read_corpus(data, split="valid")
        wanted = {label["id"] for label in self.labels}
        self.labelled = [document for document in self.valid if document.id in wanted]
        self.model, self.aligned = cache(self._model), cache(self._aligned)

    @cached_property
    def _training_file(self) -> Path:
        games = json.loads((self.data / "train.json").read_bytes())
        if len(games) <= self.games:
            return self.data / "train.json"
        with replacing(file := self.out / f"first-{self.games}" / "train.json") as scratch:
            scratch.write_text(json.dumps(games[: self.games]))
        return file

    def _model(self, exp: str, *options: str) -> Grounder:
        """The run in `out`, which is trained anew unless it has these very settings."""
        run = RunFolder(self.out / ",".join([exp, *(o.rpartition(".")[2] for o in options)]))
        words = [f"+exp={exp}", *options, "data=rotowire", f"data.path='{self._training_file}'"]
        with initialize_config_dir(str(CONF), version_base=None):
            wanted = OmegaConf.to_container(compose("train", words))
        saved = run.manifest()["config"] if run.finished else {}
        if any(saved.get(key) != wanted[key] for key in ("model", "data")):
            with contextlib.redirect_stdout(sys.stderr):
                if status := train.main([*words, f"out='{run.path}'", "overwrite=true"]):
                    raise SystemExit(status)
        return Grounder.load(run.path)

    def _aligned(self, *model: str) -> list[Alignment]:
        return self.model(*model).align(self.labelled)

    def scores(self, *model: str) -> Scores:
        """Word-level scores on the labelled summaries."""
        synonyms = Synonyms(**root_config("evaluate")["synonyms"])
        return score_alignments(self.labels, self.aligned(*model), synonyms)


def run_script(description: str, report: Callable[[Study], None]) -> None:
    """Read the command line, and report on the study that it describes."""
    parser = argparse.ArgumentParser(description=description)
    add = parser.add_argument
    add("rotowire", type=Path, nargs="?", help="the folder of its splits; by default, a download")
    add("labels", type=Path, nargs="?", default=LABELS, help="word labels for some of valid.json")
    add("--out", type=Path, default=Path("runs/tables"), help="for runs and plots")
    add("--games", type=int, default=GAMES, help="how many to train on; the paper has 3398")
    given = parser.parse_args()
    if given.games < 1:
        parser.error("--games must be 1 or more")
    try:
        data = given.rotowire or fetch_rotowire(cache_folder())
        report(Study(data, given.labels, given.out, given.games))
    except GroundingError as error:
        raise SystemExit(str(error).replace("data.path=DIR", "DIR as the first argument")) from None
