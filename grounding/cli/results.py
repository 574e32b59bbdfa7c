"""The work of `align` and `check`, whose results go to a file, by its suffix, or the terminal."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from omegaconf import DictConfig

from grounding.cli.console import counted, say, tracked
from grounding.cli.inputs import (
    data_name,
    load_grounder,
    open_grounder,
    output_path,
    plain,
    stream_corpus,
)
from grounding.corpus.document import Document
from grounding.corpus.limits import listing
from grounding.corpus.schema import Schema
from grounding.errors import GroundingError
from grounding.report.tabular import write_csv, write_jsonl
from grounding.report.terminal import show

Results = Iterable[tuple[Document, Any]]

SUFFIXES = (".jsonl", ".csv", ".html")
FAILED = 3
"""The exit status for `fail_on_errors` and `min_score`. A mistake in the command gives 1."""


def align(config: DictConfig) -> int:
    """Run the align command."""
    out = output_path(config, SUFFIXES)
    grounder, tally = (load_grounder if config.run else open_grounder)(config), _Tally()
    results = grounder.align_stream(
        stream_corpus(config, grounder), config.threshold, glossary=plain(config.glossary)
    )
    _deliver(tally.of(results), out, grounder.schema, f"Alignments: {data_name(config)}")
    found = f"{tally.counted('spans', 'span')} in {tally.counted('documents', 'document')}"
    say(f"Aligned {found} on {grounder.device}" + (f"; wrote {out}" if out else ""))
    return 0


def check(config: DictConfig) -> int:
    """Run the check command, and return its exit status."""
    out, least = output_path(config, SUFFIXES), config.min_score
    if least is not None and (type(least) not in (int, float) or not 0 <= least <= 1):
        raise GroundingError(f"min_score={least} is no score; give a number from 0 to 1")
    grounder, tally = (load_grounder if config.run else open_grounder)(config), _Tally(least)
    if config.fail_on_errors and not grounder.finds_errors:
        raise GroundingError(
            "this run's model cannot tell errors, so fail_on_errors would pass any text; "
            "use a run of the contextual model (train with no +exp), or no run"
        )
    documents = stream_corpus(config, grounder)
    results = grounder.check_stream(documents, config.threshold, glossary=plain(config.glossary))
    _deliver(tally.of(results), out, grounder.schema, f"Checks: {data_name(config)}")
    scored = tally.counts["scored"]
    say(
        f"Checked {tally.counted('documents', 'document')} on {grounder.device}: "
        f"{tally.counted('errors', 'error')}, {tally.counted('unsupported', 'unsupported claim')}, "
        f"{tally.counts['supported']:,} supported"
        + (f"; mean score {tally.total / scored:.2f}" if scored else "")
        + (f"; wrote {out}" if out else "")
    )
    if tally.low:
        texts = counted(len(tally.low), "text")
        say(f"{texts} did not reach min_score={least}: {listing(tally.low)}")
    if tally.low or config.fail_on_errors and tally.counts["errors"]:
        return FAILED
    if config.fail_on_errors:
        tally.require_checked()
    return 0


class _Tally:
    """Counts documents and findings as they pass, and notes what could not be compared."""

    def __init__(self, min_score: float | None = None) -> None:
        self.min_score, self.counts, self.total = min_score, Counter[str](), 0.0
        self.bare: list[str] = []
        self.low: list[str] = []
        self.noted: dict[str, list[str]] = defaultdict(list)  # ids by their note
        self.unchecked: dict[str, None] = {}

    def counted(self, key: str, thing: str) -> str:
        return counted(self.counts[key], thing)

    def of(self, results: Results) -> Iterator[tuple[Document, Any]]:
        for document, result in results:
            self._add(document, result)
            yield document, result
        if not self.counts["documents"]:
            raise GroundingError("the data holds no documents; check data.path")
        if self.bare:
            texts = counted(len(self.bare), "text")
            say(f"warning: no table to compare with in {texts}: {listing(self.bare)}")

    def _add(self, document: Document, result: Any) -> None:
        score, lists = result.get("score"), ("spans", "errors", "unsupported", "supported")
        self.counts.update({key: len(result.get(key, ())) for key in lists}, documents=1)
        self.counts["scored"] += score is not None
        self.total += score or 0
        if self.min_score is not None and (score is None or score < self.min_score):
            self.low.append(document.id)
        if "note" in result:
            self.noted[result["note"]].append(document.id)
        self.unchecked |= dict.fromkeys(result.get("unchecked", ()))
        if not any(document.tables.values()) and not document.outside:
            self.bare.append(document.id)

    def require_checked(self) -> None:
        """Refuse to call texts right that were not compared with data."""
        if self.unchecked:
            raise GroundingError(
                f"{listing(self.unchecked)} went unchecked, so the texts cannot be called right;\n"
                "give encoder=FOLDER, train on these columns, or mark them `ignore` in data.schema"
            )
        if len(self.bare) == self.counts["documents"]:
            raise GroundingError("no text has data to be checked against; check data.path")
        for note, ids in self.noted.items():
            raise GroundingError(
                f"{counted(len(ids), 'text')} could not be checked: {listing(ids)} ({note});\n"
                "give each a text and its data, or leave it out"
            )
        if not self.counts["supported"]:
            raise GroundingError(
                "the data neither supports nor contradicts any claim, so nothing was checked;\n"
                "see that the texts are about this data, or give glossary=FILE.yaml"
            )


def _deliver(results: Results, out: Path | None, schema: Schema, title: str) -> None:
    """Write alignments or verdicts as they come."""
    if out is None:
        show(results, schema)
        return
    results = tracked(results, "done")
    if out.suffix.lower() == ".html":
        from grounding.report.html import write_html

        write_html(out, results, title, schema)
    else:
        write = write_csv if out.suffix.lower() == ".csv" else write_jsonl
        write(out, (result for _, result in results))
