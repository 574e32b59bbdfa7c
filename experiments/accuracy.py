"""The accuracy figures of docs/contextual.md and docs/checking.md.

    python experiments/accuracy.py DATA [seeds] [renamed] [curve] [corpora]

DATA holds the folders rotowire, accuracy, restaurants and weather. With no part named, all run.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

from omegaconf import OmegaConf

from grounding import Document, Grounder, read_corpus
from grounding.alignment import Alignment
from grounding.corpus.tables import with_data
from grounding.metrics.labels import read_lines
from grounding.metrics.mistakes import score_flags
from grounding.metrics.words import Synonyms, score_alignments

SYNONYMS = Synonyms(**OmegaConf.load(Path(__file__).parents[1] / "conf/evaluate.yaml").synonyms)
SEEDS = (0, 1, 2)


class Study:
    """RotoWire's training games, and the summaries that have labels."""

    def __init__(self, data: Path) -> None:
        self.data = data
        self.labels = list(read_lines(data / "rotowire/valid_labels.jsonl"))
        self.train = read_corpus(data / "rotowire").documents
        valid = {d.id: d for d in read_corpus(data / "rotowire", split="valid")}
        self.valid = [valid[label["id"]] for label in self.labels]

    def report(self, title: str, alignments: Sequence[Alignment]) -> None:
        """Print one line of scores."""
        scores = score_alignments(self.labels, alignments, SYNONYMS)
        figures = {name: scores[name]["f1"] for name in ("tag", "cell", "numbers")}
        figures |= {f"{kind} recall": own["accuracy"] for kind, own in scores["by_kind"].items()}
        figures["calibration error"] = self.calibration_error(alignments)
        print(title, *(f"{name} {value:.3f}" for name, value in figures.items()), sep=" | ")

    def calibration_error(self, alignments: Sequence[Alignment]) -> float:
        """Over tagged words in ten bins of probability, where right means tag and row."""
        gap = words = 0.0
        for tenth in range(10):
            binned = [
                {
                    **line,
                    "spans": [
                        s for s in line["spans"] if min(int(10 * s["probability"]), 9) == tenth
                    ],
                }
                for line in alignments
            ]
            said = [
                s["probability"]
                for line in binned
                for s in line["spans"]
                for _ in range(s["start"], s["end"])
            ]
            right = score_alignments(self.labels, binned, SYNONYMS)["cell"]["p"] * len(said)
            gap, words = gap + abs(right - sum(said)), words + len(said)
        return gap / words

    def seeds(self) -> None:
        """Alignment and checking with three seeds, and the threshold's effect with the first."""
        generated = read_corpus(self.data / "accuracy", split="test")
        errors = list(read_lines(self.data / "accuracy/labels.jsonl"))
        for seed in SEEDS:
            grounder = Grounder(seed=seed).fit(self.train)
            self.report(f"seed {seed}", grounder.align(self.valid))
            print("  check", score_flags(errors, grounder.check(generated)))
            print("  correct numbers flagged", *self.false_alarms(grounder))
            for threshold in (0.1, 0.45, 0.7, 0.9, 0.99) if seed == 0 else ():
                aligned = grounder.align(self.valid, threshold=threshold)
                print(
                    "  threshold",
                    threshold,
                    score_alignments(self.labels, aligned, SYNONYMS)["cell"],
                )

    def false_alarms(self, grounder: Grounder) -> tuple[int, str, int]:
        """How many of the numbers labelled correct are flagged."""
        flagged = [
            any(flag["start"] <= word["at"] < flag["end"] for flag in verdict["errors"])
            for label, verdict in zip(self.labels, grounder.check(self.valid), strict=True)
            for word in label["words"]
            if word["kind"] == "num"
        ]
        return sum(flagged), "of", len(flagged)

    def renamed(self) -> None:
        """With meaningless names for tables and columns, and the columns in reverse order."""
        names = sorted(
            {n for table, rows in self.train[0].tables.items() for n in (table, *rows[0])}
        )
        code = {name: name if name == "_id" else f"x{index}" for index, name in enumerate(names)}
        meaning = {new: old for old, new in code.items()}

        def disguise(document: Document) -> Document:
            tables = {
                code[table]: [{code[key]: row[key] for key in reversed(list(row))} for row in rows]
                for table, rows in document.tables.items()
            }
            return with_data(document, tables)

        aligned = Grounder().fit(map(disguise, self.train)).align(map(disguise, self.valid))
        for span in (span for line in aligned for span in line["spans"]):
            span["tag"] = ".".join(meaning.get(part, part) for part in span["tag"].split("."))
        self.report("renamed", aligned)

    def curve(self) -> None:
        """By the number of training games."""
        for games in (25, 50, 100, 200, 500):
            self.report(f"{games} games", Grounder().fit(self.train[:games]).align(self.valid))

    def corpora(self) -> None:
        """Other domains, with the same settings."""
        for name in ("restaurants", "weather"):
            corpus = read_corpus(self.data / name / "corpus.jsonl")
            labels = read_lines(self.data / name / "labels.jsonl")
            print(name, score_alignments(labels, Grounder().fit(corpus).align(corpus))["tag"])


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    study = Study(Path(sys.argv[1]))
    for part in sys.argv[2:] or ("seeds", "renamed", "curve", "corpora"):
        getattr(study, part)()
