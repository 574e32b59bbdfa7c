"""Where `align` and `check` send their results: a file, by its suffix, or the terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from grounding.cli.console import console, counted, say
from grounding.corpus.document import Document
from grounding.corpus.limits import listing
from grounding.corpus.schema import Schema
from grounding.errors import GroundingError
from grounding.report.tabular import write_csv, write_jsonl
from grounding.report.terminal import show

SUFFIXES = (".jsonl", ".csv", ".html")


def tallied(
    results: Iterable[tuple[Document, Any]], tally: Counter[str]
) -> Iterator[tuple[Document, Any]]:
    """Pass results on, counting documents and findings, and name the texts without a table."""
    bare = []
    for document, result in results:
        tally["documents"] += 1
        tally.update({key: len(result.get(key, ())) for key in ("spans", "errors", "unsupported")})
        if not any(document.tables.values()):
            bare.append(document.id)
        yield document, result
    if not tally["documents"]:
        raise GroundingError("the data holds no documents; check data.path")
    if bare:
        say(f"warning: no table to compare with in {counted(len(bare), 'text')}: {listing(bare)}")


def deliver(
    results: Iterable[tuple[Document, Any]], out: Path | None, schema: Schema, title: str
) -> None:
    """Write alignments or verdicts as they come."""
    if out is None:
        show(results, schema)
        return
    columns = SpinnerColumn(), TextColumn("{task.completed:,} documents"), TimeElapsedColumn()
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        results = bar.track(results)
        if out.suffix.lower() == ".html":
            from grounding.report.html import write_html

            write_html(out, results, title, schema)
        else:
            write = write_csv if out.suffix.lower() == ".csv" else write_jsonl
            write(out, (result for _, result in results))
