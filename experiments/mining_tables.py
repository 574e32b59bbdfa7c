"""Tables 1 and 2 of Belz and Kow (2011) on a labelled corpus, with the default method beside.

usage: python experiments/mining_tables.py DATA LABELS.jsonl [--run RUN] [--split valid]

As in the paper, thresholds are chosen on a development set and then applied to a test set. Here
these are the odd and the even lines of the labels. Table 2 needs labelled cells.
"""

import argparse
from collections.abc import Sequence

from grounding import Grounder, read_corpus
from grounding.corpus.document import Corpus
from grounding.metrics.labels import read_lines
from grounding.metrics.selection import Reference, SelectionScore
from grounding.mining import mine
from grounding.mining.miner import tune
from grounding.mining.selection import Scores, SelectionRules
from grounding.mining.settings import Settings
from grounding.mining.sweep import Development

SENTENCE_RULES = {
    "first": "first sentence only",
    "all": "all sentences",
    "mean": "greater than the mean",
    "threshold": "thresholded",
}
CELL_RULES = {"all": "all data tokens", "individual": "individual", "pairwise": "pairwise"}


def row(*cells: str) -> None:
    """Print a row of a Markdown table."""
    print(f"| {' | '.join(cells)} |")


def header(title: str, *cells: str) -> None:
    """Begin a table."""
    print(f"\n{title}\n")
    row(*cells)
    row(*["---"] * len(cells))


def figures(score: SelectionScore) -> str:
    """Precision, recall and F1."""
    return f"{score.precision:.3f} / {score.recall:.3f} / {score.f1:.3f}"


def sentence_table(paper: Sequence[Development], default: Sequence[Development]) -> float:
    """Print table 1, and return the best threshold on the development set."""
    header("Sentence selection: P / R / F1", "method", "development", "test", "both")
    best = tune(paper[0], Settings("belz_kow", cells="all"))[0].threshold
    for rule, name in SENTENCE_RULES.items():
        label = f"{name}, t = {best:g}" if rule == "threshold" else name
        row(label, *(figures(part.score(SelectionRules(rule, best))) for part in paper))
    row("default", *(figures(part.score(Settings().rules())) for part in default))
    return best


def cell_table(
    paper: dict[str, Sequence[Development]], default: Sequence[Development], threshold: float
) -> None:
    """Print table 2."""
    header("Data selection: Dice, development / test", "method", *SENTENCE_RULES.values())
    for cells, name in CELL_RULES.items():
        found = []
        for sentences in SENTENCE_RULES:
            rules, trials = tune(paper[cells][0], Settings("belz_kow", sentences, cells, threshold))
            dice = " / ".join(f"{part.score(rules).dice:.3f}" for part in paper[cells][:2])
            found.append(f"{dice} (t = {rules.data_threshold:g})" if trials else dice)
        row(name, *found)
    dice = ", ".join(f"{part.score(Settings().rules()).dice:.3f}" for part in default)
    print(f"\nDice of the default on development, test and both: {dice}")


def report(corpus: Corpus, labels: Sequence[dict], grounder: Grounder | None) -> None:
    """Print the tables."""
    references = list(map(Reference.read, labels))

    def parts(scores: Scores) -> list[Development]:
        halves = references[::2], references[1::2], references
        return [Development(scores, corpus.documents, half) for half in halves]

    default = parts(mine(corpus, grounder).scores)
    paper = {
        cells: parts(mine(corpus, method="belz_kow", cells=cells, data_threshold=0).scores)
        for cells in CELL_RULES
    }
    threshold = sentence_table(paper["pairwise"], default)
    if any(reference.cells for reference in references):
        cell_table(paper, default, threshold)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("labels")
    parser.add_argument("--run", help="a trained run; by default one is trained on the data")
    parser.add_argument("--split", default="valid")
    options = parser.parse_args()
    corpus = read_corpus(options.data, split=options.split)
    report(corpus, read_lines(options.labels), Grounder.load(options.run) if options.run else None)


if __name__ == "__main__":
    main()
