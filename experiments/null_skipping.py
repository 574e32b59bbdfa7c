"""When skipping NULL helps the paper's model: on simulated readings, and on RotoWire."""

import random
from itertools import pairwise

from rotowire_study import Study, run_script, table

from grounding import Document, Grounder, make_document
from grounding.alignment import Alignment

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


def on_rotowire(study: Study) -> None:
    def row(name: str, *options: str) -> list[str]:
        models = [(exp, *options) for exp in ("semi_hmm_pr", "no_skip")]
        numbers = (study.scores(*own)["by_kind_paper"]["number"]["accuracy"] for own in models)
        gaps = (bridged(study.aligned(*own)) for own in models)
        return [name, *(" / ".join(f"{x:.3f}" for x in pair) for pair in (numbers, gaps))]

    plain = "model.initial_repeat=0", "+model.families.words=null"
    rows = row("the defaults"), row("a neutral start, and no words for numeric tags", *plain)
    header = ["with skipping / without", "accuracy on numbers", "short gaps with no NULL"]
    table("Skipping NULL", header, rows)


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


def report(study: Study) -> None:
    simulated()
    on_rotowire(study)


if __name__ == "__main__":
    run_script(__doc__, report)
