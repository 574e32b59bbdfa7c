"""The open model's accuracy, with 90% bootstrap intervals over documents.

    python experiments/open_model/accuracy.py DATA [dev] [tuned]

`dev` scores the development parts in place of the test parts. `tuned` first trains on ten, and
then on all, of each corpus of reports' own texts.
"""

import re
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
from build import learns_from

from grounding import Grounder, read_corpus
from grounding.metrics.labels import read_lines

REPORTS = ("football", "phones", "forecasts", "series")
_SENTENCE = re.compile(r"\S.*?(?:(?<!\s[A-Z])[.!?](?=\s)|$)", re.S)


def touches(start: int, end: int, spans: Iterable[dict]) -> bool:
    return any(span["char_start"] < end and start < span["char_end"] for span in spans)


def sentence_counts(label: dict, output: dict) -> np.ndarray:
    """[flagged, marked] sentences of one text, against each of its readers in turn."""
    counts = np.zeros((2, 2))
    for sentence in _SENTENCE.finditer(label["text"]):
        for marked in label["readers"]:
            cell = touches(*sentence.span(), output["errors"]), touches(*sentence.span(), marked)
            counts[int(cell[0]), int(cell[1])] += 1 / len(label["readers"])
    return counts


def correlation(counts: np.ndarray) -> float:
    return np.linalg.det(counts) / max(np.sqrt(counts.sum(0).prod() * counts.sum(1).prod()), 1e-9)


def cell_counts(label: dict, output: dict) -> np.ndarray:
    """Twice the cells found, and all that were said or wanted."""
    said = {cell for span in output["spans"] if span["kind"] == "number" for cell in span["cells"]}
    said, wanted = said & set(label["scored"]), set(label["cells"])
    return np.array([2 * len(said & wanted), len(said) + len(wanted)])


def report(name: str, counts: list, figure: Callable = lambda n: n[0] / n[1]) -> None:
    found, rng = np.array(counts, float), np.random.default_rng(0)
    again = [figure(rng.choice(found, len(found)).sum(0)) for _ in range(1000)]
    low, high = np.quantile(again, [0.05, 0.95])
    print(
        f"{name}: {figure(found.sum(0)):.3f} ({low:.2f} to {high:.2f}), n={len(found)}", flush=True
    )


def paired(run: Callable, corpus: Path, labels: Path) -> list[tuple[dict, dict]]:
    outputs = {line["id"]: line for line in run(read_corpus(corpus))}
    return [(label, outputs[label["id"]]) for label in read_lines(labels)]


def planted(name: str, pairs: list[tuple[dict, dict]]) -> None:
    caught = [
        (all(touches(e["char_start"], e["char_end"], out["errors"]) for e in label["errors"]), 1)
        for label, out in pairs
        if label["errors"]
    ]
    report(f"{name}, caught", caught)
    report(
        f"{name}, false alarms",
        [(bool(out["errors"]), 1) for label, out in pairs if not label["errors"]],
    )


def reports(folder: Path, model: Grounder, name: str) -> None:
    started = time.process_time()
    pairs = paired(model.check, folder / "corpus.jsonl.gz", folder / "labels.jsonl.gz")
    name += f", {1000 * (time.process_time() - started) / len(pairs):.0f} ms a text"
    report(f"{name}, sentence MCC", [sentence_counts(*pair) for pair in pairs], correlation)


def main(data: Path, parts: list[str]) -> None:
    model, part = Grounder("open", device="cpu"), "dev" if "dev" in parts else "test"
    for name in REPORTS:
        folder = data / "reports" / name
        reports(folder, model, name)
        documents = read_corpus(folder / "corpus.jsonl.gz").documents
        for own in (documents[::20], documents) if "tuned" in parts else ():
            reports(folder, Grounder("open", device="cpu").fit(own), f"{name}, tuned on {len(own)}")
    folder = data / "statistics" / part
    pairs = paired(model.align, folder / "corpus.jsonl.gz", folder / "labels.jsonl.gz")
    for kind in ("all", "lookup", "derived"):
        report(
            f"statistics, {kind} F1",
            [cell_counts(*p) for p in pairs if kind in ("all", p[0]["kind"])],
        )
    planted(
        "statistics",
        paired(model.check, folder / "planted.jsonl.gz", folder / "planted_labels.jsonl.gz"),
    )
    folder = data / "finance"
    pairs = paired(model.check, folder / "planted.jsonl.gz", folder / "planted_labels.jsonl.gz")
    planted("finance", [pair for pair in pairs if not learns_from(pair[0]["id"])])
    planted(
        "inns", paired(model.check, data / "inns/cases.jsonl", data / "inns/cases_labels.jsonl")
    )
    folder = data / "statements" / part
    pairs = paired(model.check, folder / "corpus.jsonl.gz", folder / "labels.jsonl.gz")
    report(
        "statements, accuracy", [(bool(out["errors"]) != label["true"], 1) for label, out in pairs]
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
