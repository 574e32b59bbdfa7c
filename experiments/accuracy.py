"""The accuracy figures of docs/accuracy.md, for the contextual model.

    python experiments/accuracy.py DATA [seeds] [renamed] [curve] [corpora] [inns]

DATA holds the folders rotowire, accuracy, restaurants, weather and inns. With no part named, all
run.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from statistics import fmean

from omegaconf import OmegaConf

from grounding import Document, Grounder, read_corpus
from grounding.alignment import Alignment
from grounding.corpus.tables import with_data
from grounding.metrics.labels import Scores, read_lines
from grounding.metrics.mistakes import score_flags
from grounding.metrics.words import Synonyms, score_alignments

SYNONYMS = Synonyms(**OmegaConf.load(Path(__file__).parents[1] / "conf/evaluate.yaml").synonyms)
SEEDS = (0, 1, 2)


Change = Callable[[str, str], str]


def transposed(figure: str, _: str) -> str:
    """The last two digits change places."""
    return str(int(figure[:-2] + figure[-2:][::-1]))


def borrowed(_: str, elsewhere: str) -> str:
    """The figure comes from the same column in another text."""
    return elsewhere


class Study:
    """RotoWire's training games, and the summaries that have labels."""

    def __init__(self, data: Path) -> None:
        self.data = data
        self.labels = list(read_lines(data / "rotowire/valid_labels.jsonl"))
        self.train = read_corpus(data / "rotowire").documents
        valid = {d.id: d for d in read_corpus(data / "rotowire", split="valid")}
        self.valid = [valid.pop(label["id"]) for label in self.labels]
        self.unlabelled = list(valid.values())[:200]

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
        for seed in SEEDS:
            grounder = Grounder(seed=seed).fit(self.train)
            self.report(f"seed {seed}", grounder.align(self.valid))
            print("  check", self.flag_scores(grounder))
            for change in (transposed, borrowed):
                print(
                    "  calibration error,",
                    change.__name__,
                    self.check_calibration(grounder, change),
                )
            print("  correct numbers flagged", *self.false_alarms(grounder))
            for threshold in (0.1, 0.45, 0.7, 0.9, 0.99) if seed == 0 else ():
                aligned = grounder.align(self.valid, threshold=threshold)
                print(
                    "  threshold",
                    threshold,
                    score_alignments(self.labels, aligned, SYNONYMS)["cell"],
                )

    def flag_scores(self, grounder: Grounder) -> Scores:
        """The flags on the shared task's machine-written summaries."""
        verdicts = grounder.check(read_corpus(self.data / "accuracy", split="test"))
        return score_flags(read_lines(self.data / "accuracy/labels.jsonl"), verdicts)

    def check_calibration(self, grounder: Grounder, change: Change) -> dict[str, float]:
        """In ten bins, after `change` has rewritten some true figures in a way that training does
        not: over all those figures, and over those that are given 0.1 or more.
        """
        draw, alignments = random.Random(0), grounder.align(self.unlabelled, threshold=0.5)
        figures = [
            [s for s in line["spans"] if s["kind"] == "number" and s["text"].isdigit()]
            for line in alignments
        ]
        pool = defaultdict(list)
        for span in chain.from_iterable(figures):
            pool[span["tag"]].append(span["text"])
        changed = []
        for document, spans in zip(self.unlabelled, figures, strict=True):
            tokens, rate = list(document.tokens), draw.uniform(0, 0.3)
            for span in spans:
                if draw.random() < rate:
                    tokens[span["start"]] = change(span["text"], draw.choice(pool[span["tag"]]))
            changed.append(replace(document, tokens=tokens))
        bins = defaultdict(list)
        verdicts = grounder.check(changed, threshold=0)
        for document, spans, verdict in zip(changed, figures, verdicts, strict=True):
            said = {
                e["start"]: e["probability"] for e in verdict["errors"] if e["type"] == "number"
            }
            for span in spans:
                probability = said.get(span["start"], 0)
                wrong = document.tokens[span["start"]] != span["text"]
                bins[min(int(10 * probability), 9)].append(probability - wrong)
        views = {"all": list(bins.values()), "from 0.1": [bins[at] for at in bins if at]}
        return {
            name: round(sum(abs(sum(gaps)) for gaps in own) / sum(map(len, own)), 3)
            for name, own in views.items()
        }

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
            print(name, domain_scores(self.data / name))

    def inns(self) -> None:
        """Simulated texts, each once with a cell that makes it true and once false."""
        for seed in SEEDS:
            print("inns, seed", seed, planted_scores(self.data / "inns", seed))


def domain_scores(folder: Path) -> dict[str, float]:
    """`tag` scores on the corpus that was trained on."""
    corpus, labels = read_corpus(folder / "corpus.jsonl"), read_lines(folder / "labels.jsonl")
    return score_alignments(labels, Grounder().fit(corpus).align(corpus))["tag"]


def planted_scores(folder: Path, seed: int = 0) -> dict[str, float]:
    """The shares of false cases whose error is flagged, and of true cases with any flag."""
    grounder = Grounder(seed=seed).fit(read_corpus(folder / "corpus.jsonl"))
    verdicts = grounder.check(read_corpus(folder / "cases.jsonl"))
    caught, alarms = [], []
    for label, verdict in zip(read_lines(folder / "cases_labels.jsonl"), verdicts, strict=True):
        flags = verdict["errors"]
        caught += [
            any(f["char_start"] < e["char_end"] and e["char_start"] < f["char_end"] for f in flags)
            for e in label["errors"]
        ]
        alarms += [] if label["errors"] else [bool(flags)]
    return {"caught": fmean(caught), "false_alarms": fmean(alarms)}


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    study = Study(Path(sys.argv[1]))
    for part in sys.argv[2:] or ("seeds", "renamed", "curve", "corpora", "inns"):
        getattr(study, part)()
