"""The open model's accuracy, with 90% bootstrap intervals over documents.

    python experiments/open_model/accuracy.py DATA [PART ...]

The parts are everyday, pitfalls, reports, summaries, statistics, finance, inns and statements; by
default all.
`dev` scores the development parts of statistics and statements in place of their test parts.
`tuned` also trains on each corpus of reports' own texts.
"""

import re
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
from corpora import learns_from

from grounding import Grounder, read_corpus
from grounding.metrics.labels import read_lines
from grounding.metrics.mistakes import score_flags

REPORTS = ("football", "phones", "forecasts", "series")
PLANTED = ("everyday", "pitfalls", "statistics", "finance")
OTHERS = ("reports", "summaries", "inns", "statements")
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


def on(span: dict, output: dict, verdict: str) -> bool:
    return touches(span["char_start"], span["char_end"], output[verdict])


def mends(error: dict, text: str, output: dict) -> bool:
    true = (text[: error["char_start"]] + error["right"] + text[error["char_end"] :]).lower()
    return any(
        (text[: flag["char_start"]] + flag["replacement"] + text[flag["char_end"] :]).lower()
        == true
        for flag in output["errors"]
        if flag["replacement"] is not None
    )


def planted(name: str, pairs: list[tuple[dict, dict]]) -> None:
    true = [(label, out) for label, out in pairs if not label["errors"]]
    false = [(label["errors"][0], label, out) for label, out in pairs if label["errors"]]
    report(f"{name}, caught", [(on(error, out, "errors"), 1) for error, _, out in false])
    report(f"{name}, false alarms", [(bool(out["errors"]), 1) for _, out in true])
    if name != "everyday":
        return
    report(f"{name}, flags in a true text", [(len(out["errors"]), 1) for _, out in true])
    for kind in sorted({label["kind"] for _, label, _ in false}):
        own = [(on(e, out, "errors"), 1) for e, label, out in false if label["kind"] == kind]
        report(f"{name}, caught, {kind}", own)

    def passes(span: dict, out: dict) -> bool:
        return on(span, out, "supported") and not on(span, out, "errors")

    claims = [[passes(claim, out) for claim in label["claims"]] for label, out in true]
    report(f"{name}, confirmed", [(sum(own), len(own)) for own in claims])
    report(f"{name}, let through", [(passes(error, out), 1) for error, _, out in false])
    mended = [(mends(e, label["text"], out), 1) for e, label, out in false if on(e, out, "errors")]
    report(f"{name}, mended", mended)


def reports(folder: Path, model: Grounder, name: str) -> None:
    started = time.process_time()
    pairs = paired(model.check, folder / "corpus.jsonl.gz", folder / "labels.jsonl.gz")
    name += f", {1000 * (time.process_time() - started) / len(pairs):.0f} ms a text"
    report(f"{name}, sentence MCC", [sentence_counts(*pair) for pair in pairs], correlation)


def summaries(folder: Path, model: Grounder) -> None:
    outputs, counts = model.check(read_corpus(folder, split="test")), []
    for label, out in zip(read_lines(folder / "labels.jsonl"), outputs, strict=True):
        flags, marked = len(out["errors"]), len(label["errors"])
        counts.append((flags * score_flags([label], [out])["all"]["p"], flags, marked))
    report("summaries, precision", counts)
    report("summaries, recall", counts, lambda n: n[0] / n[2])


def main(data: Path, parts: list[str]) -> None:
    model, split = Grounder("open", device="cpu"), "dev" if "dev" in parts else "test"
    wanted = set(parts) - {"dev", "tuned"} or {*PLANTED, *OTHERS}
    for name in filter(wanted.__contains__, PLANTED):
        folder = data / name / (split if name == "statistics" else "")
        pairs = paired(model.check, folder / "planted.jsonl.gz", folder / "planted_labels.jsonl.gz")
        planted(name, [own for own in pairs if name != "finance" or not learns_from(own[0]["id"])])
    for name in REPORTS if "reports" in wanted else ():
        folder = data / "reports" / name
        reports(folder, model, name)
        if "tuned" in parts:
            tuned = Grounder("open", device="cpu").fit(read_corpus(folder / "corpus.jsonl.gz"))
            reports(folder, tuned, f"{name}, tuned")
    if "summaries" in wanted:
        summaries(data / "accuracy", model)
    if "statistics" in wanted:
        folder = data / "statistics" / split
        pairs = paired(model.align, folder / "corpus.jsonl.gz", folder / "labels.jsonl.gz")
        for kind in ("all", "lookup", "derived"):
            counts = [cell_counts(*own) for own in pairs if kind in ("all", own[0]["kind"])]
            report(f"statistics, {kind} F1", counts)
    if "inns" in wanted:
        cases = data / "inns/cases.jsonl", data / "inns/cases_labels.jsonl"
        planted("inns", paired(model.check, *cases))
    if "statements" in wanted:
        folder = data / "statements" / split
        pairs = paired(model.check, folder / "corpus.jsonl.gz", folder / "labels.jsonl.gz")
        right = [(bool(out["errors"]) != label["true"], 1) for label, out in pairs]
        report("statements, accuracy", right)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
