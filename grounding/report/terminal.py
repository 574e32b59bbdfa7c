"""Alignments, verdicts and learnt phrases in the terminal. Labels carry what colour does."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from rich.console import Console
from rich.text import Text

from grounding.corpus.document import Document
from grounding.corpus.schema import Schema
from grounding.report.findings import (
    Finding,
    Results,
    RowNames,
    findings,
    remark,
    split_tag,
)

if TYPE_CHECKING:
    from grounding.models.base import Phrase

_COLOURS = ("cyan", "green", "magenta", "blue", "yellow")
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_EXAMPLE_SENTENCES, _EXAMPLE_TOKENS = 6, 60
_TAGS_SHOWN, _PHRASES_SHOWN = 20, 5


class _Mark(NamedTuple):
    start: int
    end: int
    label: str
    style: str
    reason: str = ""


def printable(text: str) -> str:
    """The text without the codes that a terminal would obey."""
    return _CONTROL.sub(" ", text)


def show(results: Results, schema: Schema | None = None) -> None:
    """Print each document with its spans, or its flagged sentences, their reasons and its score."""
    console = _console()
    for document, result in results:
        lines = [Text(printable(document.id), "bold")]
        if "spans" in result:
            marks = _span_marks(document, result["spans"], schema)
            lines += [line for line, _ in _sentences(document, marks)]
        else:
            marks = [_flag_mark(found) for found in findings(result)]
            lines += [line for line, marked in _sentences(document, marks) if marked]
            notes = filter(None, [_score(result), remark(result)])
            lines.append(Text(printable("; ".join(notes)), "dim"))
        console.print(Text("\n  ").join(lines))


def _score(verdict: Finding) -> str:
    if verdict["score"] is None:
        return "no claims"
    claims = sum(len(verdict[name]) for name in ("supported", "errors", "unsupported"))
    return f"score {verdict['score']:.2f}: {len(verdict['supported'])} of {claims} supported"


def show_examples(results: Results, schema: Schema | None, corpus: str) -> None:
    """Print a few aligned sentences, from different documents and places in them."""
    console = _console()
    console.print(f"\nAligned sentences from {printable(corpus)}", style="bold")
    for turn, (document, alignment) in enumerate(islice(results, _EXAMPLE_SENTENCES)):
        marks = _span_marks(document, alignment["spans"], schema)
        lines = [line for line, marked in _sentences(document, marks, _EXAMPLE_TOKENS) if marked]
        if lines:
            console.print(Text("  ") + lines[turn % len(lines)])


def show_phrases(lexicon: Sequence["Phrase"]) -> None:
    """Print the first phrases of the tags whose phrases are used most."""
    by_tag: dict[str, list[Phrase]] = defaultdict(list)
    for phrase in lexicon:
        if len(by_tag[phrase.tag]) < _PHRASES_SHOWN:
            by_tag[phrase.tag].append(phrase)
    busiest = sorted(by_tag, key=lambda tag: -sum(p.count for p in by_tag[tag]))[:_TAGS_SHOWN]
    console = _console()
    console.print("\nLearnt phrases (lexicon.json in the run has them all)", style="bold")
    if not by_tag:
        console.print("  none: words are learnt from many texts that use them alike")
    for tag in filter(busiest.__contains__, by_tag):
        name = Text(printable(f"  {tag:{max(map(len, busiest))}}  "), _colour(tag))
        console.print(
            Text.assemble(name, printable(", ".join(dict.fromkeys(p.phrase for p in by_tag[tag]))))
        )


def _console() -> Console:
    return Console(markup=False, emoji=False, highlight=False, soft_wrap=True)


def _colour(tag: str) -> str:
    return _COLOURS[zlib.crc32(tag.encode(errors="replace")) % len(_COLOURS)]


def _span_marks(document: Document, spans: Sequence[Finding], schema: Schema | None) -> list[_Mark]:
    """Each span under its column; a row is named where the text turns to it without a name."""
    marks, names = [], RowNames(document, schema)
    current: dict[str, str] = {}
    for span in spans:
        table, column = split_tag(span["tag"], document)
        turns = span["kind"] != "string" and current.get(table) != span["row"]
        name = names.of(span) if turns else ""
        current[table] = span["row"]
        label = f"{column} of {name}" if name else column
        marks.append(_Mark(span["start"], span["end"], label, _colour(span["tag"])))
    return marks


def _flag_mark(flag: Finding) -> _Mark:
    if flag["type"] == "unsupported":
        return _Mark(flag["start"], flag["end"], "unsupported", "yellow")
    words = " → ".join(filter(None, [flag["text"], flag["replacement"]]))
    return _Mark(flag["start"], flag["end"], "ERROR", "bold red", f"{words}: {flag['reason']}")


def _sentences(
    document: Document, marks: Sequence[_Mark], longest: int | None = None
) -> Iterator[tuple[Text, bool]]:
    """Each sentence with its labels and the reasons below it, and whether it has any mark."""
    styles = {at: mark.style for mark in marks for at in range(mark.start, mark.end)}
    ending = defaultdict(list)
    for mark in marks:
        ending[mark.end - 1].append(mark)
    for start, end in document.sentences:
        line, tokens, reasons = Text(), range(start, end)[:longest], []
        for at in tokens:
            touches = document.offsets and document.offsets[at - 1][1] == document.offsets[at][0]
            line.append("" if at == start or touches else " ")
            line.append(printable(document.tokens[at]), styles.get(at))
            for mark in ending.get(at, ()):
                line.append(printable(f"[{mark.label}]"), "dim")
                reasons.append(mark.reason)
        line.append(" ..." if len(tokens) < end - start else "")
        for reason in filter(None, reasons):
            line.append("\n    " + " ".join(printable(reason).split()), "red")
        yield line, any(at in styles for at in tokens)
