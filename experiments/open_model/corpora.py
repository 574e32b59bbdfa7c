"""What the shipped weights learn from, and the part of each that is held out to calibrate them."""

import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from written import Report

from grounding.metrics.labels import read_lines

PROSE = ("statistics/dev", "finance", "statements/train")


class Prose(NamedTuple):
    """A published text, which is taken to be true of its table."""

    source: str
    text: str
    data: Any
    held_out: bool


def is_held_out(name: str) -> bool:
    return zlib.crc32(name.encode()) % 5 == 0


def report_is_held_out(report: Report) -> bool:
    """Reports on one set of data, whose ids share what precedes `--`, stay together."""
    return is_held_out(report.id.partition("--")[0])


def learns_from(passage: str) -> bool:
    """Whether a finance passage, by its id, is used at all. The other half measures the weights."""
    return int(passage[0], 16) % 2 == 0


def prose(folder: Path) -> Iterator[Prose]:
    for source in PROSE:
        for line in read_lines(folder / source / "corpus.jsonl.gz"):
            if source != "finance" or learns_from(line["id"]):
                data = {key: own for key, own in line.items() if key not in ("id", "text")}
                yield Prose(source, line["text"], data, is_held_out(repr(line["data"])))
