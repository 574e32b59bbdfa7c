"""Tables 2 to 5 and figure 5 of Qin et al. (2018), with the contextual model as an added row.

usage: python experiments/paper_tables.py ROTOWIRE_DIR LABELS.jsonl [--out FOLDER]

Each model is trained into FOLDER by the train command. Runs that are there already are reused.
"""

import argparse
import contextlib
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from grounding import Document, Grounder, make_document, read_corpus, train
from grounding.cli.configs import root_config
from grounding.metrics.labels import Scores, read_lines
from grounding.metrics.texts import bleu, extract, score_records
from grounding.metrics.words import Synonyms, score_alignments
from grounding.report.plots import plot_phrases, write_plots

NAMES = {
    "liang09": "Liang09",
    "liang09_pr": "Liang09+PR",
    "semi_hmm": "Semi-HMMs",
    "semi_hmm_pr": "Semi-HMMs+PR",
    "hmm_pr": "HMM+PR",
    "no_transition": "No transition",
    "no_skip": "No skip",
    "contextual": "Contextual",
}
TYPES = {
    "number": "numerics-to-numerics",
    "word": "numerics-to-string",
    "string": "string-to-string",
    "category": "category-to-string",
}
FIGURE_TAG = "team.PTS.delta"
BARE_PLAN = [
    {"table": "team", "states": ["team.PTS", "other team.PTS"]},
    {"table": "team", "sentences": 3, "omits": ["team.PTS", "other team.PTS"]},
    {"table": "player", "sentences": 10, "by": "player.PTS"},
]


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print a Markdown table."""
    print(f"\n{title}\n")
    for cells in (header, ["---", *["--:"] * (len(header) - 1)], *rows):
        print(f"| {' | '.join(cells)} |", flush=True)


class Study:
    """The corpus, its labels and the trained models."""

    def __init__(self, data: Path, labels: Path, out: Path) -> None:
        self.data, self.out, self.labels = data, out, read_lines(labels)
        wanted = {label["id"] for label in self.labels}
        self.labelled = [d for d in read_corpus(data, split="valid") if d.id in wanted]
        self.model, self.scores = cache(self._model), cache(self._scores)

    def _model(self, exp: str) -> Grounder:
        run = self.out / exp
        words = [f"+exp={exp}", "data=rotowire", f"data.path={self.data}", f"out={run}"]
        if not (run / "run.json").exists():
            with contextlib.redirect_stdout(sys.stderr):
                if status := train.main(words):
                    raise SystemExit(status)
        return Grounder.load(run)

    def _scores(self, exp: str) -> Scores:
        synonyms = Synonyms(**root_config("evaluate")["synonyms"])
        return score_alignments(self.labels, self.model(exp).align(self.labelled), synonyms)

    def tags(self, title: str, experiments: Sequence[str]) -> None:
        """Word-level scores on the sentences that the paper keeps."""
        rows = (
            [NAMES[exp], *(f"{x:.3f}" for x in self.scores(exp)["tag_paper"].values())]
            for exp in experiments
        )
        table(title, ["model", "precision", "recall", "F1"], rows)

    def types(self, title: str, experiments: Sequence[str]) -> None:
        """Accuracy by type of correspondence."""
        kinds = [self.scores(exp)["by_kind_paper"] for exp in experiments]
        rows = (
            [name, f"{kinds[0][kind]['proportion']:.3f}"]
            + [f"{own[kind]['accuracy']:.3f}" for own in kinds]
            for kind, name in TYPES.items()
            if kind in kinds[0]
        )
        table(title, ["type", "proportion", *(NAMES[exp] for exp in experiments)], rows)

    def generation(self, title: str, experiments: Sequence[str]) -> None:
        """RG, CS, CO and BLEU on the test split, with the contextual model as the extractor."""
        games, extractor = read_corpus(self.data, split="test").documents, self.model("contextual")
        wanted = extract(extractor, games)

        def written(exp: str, plan: list) -> list[Document]:
            texts = self.model(exp).generate(games, plan=plan)
            return [
                make_document(game.id, text["text"].split(), game.tables)
                for game, text in zip(games, texts, strict=True)
            ]

        def row(name: str, texts: Sequence[Document]) -> list[str]:
            scores = score_records(extract(extractor, texts), wanted)
            rg, cs = scores["rg"], scores["cs"]
            figures = 100 * rg["p"], rg["count"], 100 * cs["p"], 100 * cs["r"], 100 * scores["co"]
            return [name, *(f"{x:.2f}" for x in (*figures, bleu(texts, games)))]

        plan = root_config("generate")["plan"]
        rows = [row(NAMES[exp], written(exp, plan)) for exp in experiments]
        rows.append(row("Semi-HMMs+PR, bare plan", written("semi_hmm_pr", BARE_PLAN)))
        header = ["model", "RG P%", "RG #", "CS P%", "CS R%", "CO", "BLEU"]
        table(title, header, [*rows, row("Gold-standard", games)])

    def phrases(self, title: str, experiments: Sequence[str]) -> None:
        """The phrases of the difference in points."""
        figures = {
            f"figure5-{exp}": plot_phrases(self.model(exp).lexicon(), FIGURE_TAG)
            for exp in experiments
        }
        print(f"\n{title}\n", *write_plots(self.out, figures), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rotowire", type=Path, help="the folder of the three splits")
    parser.add_argument("labels", type=Path, help="word labels for some of valid.json")
    parser.add_argument("--out", type=Path, default=Path("runs/paper"), help="for runs and plots")
    arguments = parser.parse_args()
    study = Study(arguments.rotowire, arguments.labels, arguments.out)
    study.tags("Table 2", ["liang09", "liang09_pr", "semi_hmm", "semi_hmm_pr", "contextual"])
    study.types("Table 3", ["semi_hmm_pr", "contextual"])
    study.generation("Table 4", ["liang09_pr", "semi_hmm_pr", "contextual"])
    study.tags("Table 5", ["semi_hmm_pr", "hmm_pr", "no_transition", "no_skip", "contextual"])
    study.phrases("Figure 5", ["semi_hmm_pr", "contextual"])


if __name__ == "__main__":
    main()
