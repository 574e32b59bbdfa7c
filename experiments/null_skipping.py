"""When skipping NULL helps the paper's model: on simulated readings, and on RotoWire.

python experiments/null_skipping.py [ROTOWIRE_DIR LABELS.jsonl]
"""

import argparse
import random
import tempfile
from itertools import pairwise, product
from pathlib import Path

from grounding import Document, Grounder, make_document, read_corpus
from grounding.alignment import Alignment
from grounding.cli.configs import root_config
from grounding.metrics.labels import read_lines
from grounding.metrics.words import Synonyms, score_alignments

MODES = ("skip", "with")
COLUMNS = ("heat", "wind", "rain", "depth")
LONGEST_GAP = 4  # words
WITHOUT_WORDS = {"families": {"words": None}}


def readings(size: int) -> list[Document]:
    """Texts that state four columns in order, with one word before each number.

    Values often coincide, and then only the order tells the columns apart.
    """
    rng = random.Random(0)
    rows = ({column: rng.randrange(11, 16) for column in COLUMNS} for _ in range(size))
    return [
        make_document(
            str(i), [word for value in row.values() for word in ("then", str(value))], [row]
        )
        for i, row in enumerate(rows)
    ]


def accuracy(documents: list[Document], **options: object) -> float:
    """The share of the numbers that get their column."""
    lines = Grounder("semi_hmm", **options).fit(documents).align(documents)
    spans = (span for line in lines for span in line["spans"] if span["kind"] == "number")
    right = sum(span["tag"] == f"record.{COLUMNS[span['start'] // 2]}" for span in spans)
    return right / (len(COLUMNS) * len(documents))


def simulated() -> None:
    documents = readings(400)
    print("| simulated, from a neutral start | numbers, skip | numbers, with |\n|---|--:|--:|")
    for name, options in {
        "only NULL emits words": WITHOUT_WORDS,
        "tags emit words too": {},
    }.items():
        options = {"initial_repeat": 0, "null_ratio": None, **options}
        figures = (f"{accuracy(documents, null_mode=mode, **options):.3f}" for mode in MODES)
        print(f"| {name} | {' | '.join(figures)} |", flush=True)


def rotowire(folder: Path, labels_file: Path) -> None:
    labels = read_lines(labels_file)
    labelled = {line["id"] for line in labels}
    train = read_corpus(folder)
    valid = [d for d in read_corpus(folder, split="valid") if d.id in labelled]
    synonyms = Synonyms(**root_config("evaluate")["synonyms"])
    settings = {
        "the defaults": {},
        "a neutral start": {"initial_repeat": 0},
        "a neutral start, and no words for numeric tags": {"initial_repeat": 0, **WITHOUT_WORDS},
    }
    print("\n| RotoWire | mode | F1 | numbers | gaps with no NULL |\n|---|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as cache:
        for (name, options), mode in product(settings.items(), MODES):
            model = Grounder("semi_hmm", null_mode=mode, **options)
            found = model.fit(train, cache=Path(cache)).align(valid)
            scores = score_alignments(labels, found, synonyms)
            numbers = scores["by_kind_paper"]["number"]["accuracy"]
            figures = (f"{x:.3f}" for x in (scores["tag_paper"]["f1"], numbers, bridged(found)))
            print(f"| {name} | {mode} | {' | '.join(figures)} |", flush=True)


def bridged(alignments: list[Alignment]) -> float:
    """Of the short gaps between two tagged numbers, the share in which every word is tagged."""
    gaps = []
    for spans in (line["spans"] for line in alignments):
        tagged = {at for span in spans for at in range(span["start"], span["end"])}
        numbers = pairwise(span for span in spans if span["kind"] == "number")
        gaps += [
            tagged.issuperset(gap)
            for left, right in numbers
            if 0 < len(gap := range(left["end"], right["start"])) <= LONGEST_GAP
        ]
    return sum(gaps) / len(gaps)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rotowire", type=Path, nargs="?", help="the folder of the splits")
    parser.add_argument("labels", type=Path, nargs="?", help="word labels for some of valid.json")
    arguments = parser.parse_args()
    if arguments.rotowire and not arguments.labels:
        parser.error("give the labels too")
    simulated()
    if arguments.rotowire:
        rotowire(arguments.rotowire, arguments.labels)


if __name__ == "__main__":
    main()
