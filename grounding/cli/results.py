"""The work of `align` and `check`, whose results go to a file, by its suffix, or the terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from omegaconf import DictConfig

from grounding.cli.console import counted, say, tracked
from grounding.cli.inputs import data_name, load_grounder, open_grounder, output_path, stream_corpus
from grounding.corpus.document import Document
from grounding.corpus.limits import listing
from grounding.corpus.schema import Schema
from grounding.errors import GroundingError
from grounding.report.tabular import write_csv, write_jsonl
from grounding.report.terminal import show

Results = Iterable[tuple[Document, Any]]

SUFFIXES = (".jsonl", ".csv", ".html")
ERRORS_FOUND = 3
"""The exit status for `fail_on_errors`. A mistake in the command gives 1."""


def align(config: DictConfig) -> int:
    """Run the align command."""
    out = output_path(config, SUFFIXES)
    grounder, tally = (load_grounder if config.run else open_grounder)(config), _Tally()
    results = grounder.align_stream(stream_corpus(config, grounder), config.threshold)
    _deliver(tally.of(results), out, grounder.schema, f"Alignments: {data_name(config)}")
    found = f"{tally.counted('spans', 'span')} in {tally.counted('documents', 'document')}"
    say(f"Aligned {found} on {grounder.device}" + (f"; wrote {out}" if out else ""))
    return 0


def check(config: DictConfig) -> int:
    """Run the check command, and return its exit status."""
    out = output_path(config, SUFFIXES)
    grounder, tally = (load_grounder if config.run else open_grounder)(config), _Tally()
    if config.fail_on_errors and not grounder.finds_errors:
        raise GroundingError(
            "this run's model cannot tell errors, so fail_on_errors would pass any text; "
            "use a run of the contextual model (train with no +exp), or no run"
        )
    results = grounder.check_stream(stream_corpus(config, grounder), config.threshold)
    _deliver(tally.of(results), out, grounder.schema, f"Checks: {data_name(config)}")
    say(
        f"Checked {tally.counted('documents', 'document')} on {grounder.device}: "
        f"{tally.counted('errors', 'error')}, {tally.counted('unsupported', 'unsupported claim')}"
        + (f"; wrote {out}" if out else "")
    )
    if not config.fail_on_errors:
        return 0
    if tally.counts["errors"]:
        return ERRORS_FOUND
    if tally.unchecked:
        raise GroundingError(
            f"{listing(tally.unchecked)} went unchecked, so the texts cannot be called right;\n"
            "give encoder=FOLDER, train on these columns, or mark them `ignore` in data.schema"
        )
    if len(tally.bare) == tally.counts["documents"]:
        raise GroundingError("no text has data to be checked against; check data.path")
    return 0


class _Tally:
    """Counts documents and findings as they pass, and notes what could not be compared."""

    def __init__(self) -> None:
        self.counts = Counter[str]()
        self.bare: list[str] = []
        self.unchecked: dict[str, None] = {}

    def counted(self, key: str, thing: str) -> str:
        return counted(self.counts[key], thing)

    def of(self, results: Results) -> Iterator[tuple[Document, Any]]:
        for document, result in results:
            found = {key: len(result.get(key, ())) for key in ("spans", "errors", "unsupported")}
            self.counts.update(found, documents=1)
            self.unchecked |= dict.fromkeys(result.get("unchecked", ()))
            if not any(document.tables.values()) and not document.outside:
                self.bare.append(document.id)
            yield document, result
        if not self.counts["documents"]:
            raise GroundingError("the data holds no documents; check data.path")
        if self.bare:
            texts = counted(len(self.bare), "text")
            say(f"warning: no table to compare with in {texts}: {listing(self.bare)}")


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
