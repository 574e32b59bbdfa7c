"""Which lines of a grid are its header."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from grounding.corpus.shapes.frame import Path
from grounding.corpus.shapes.keys import VALUE_KEYS
from grounding.corpus.shapes.lines import (
    DEEPEST_HEADER,
    SAMPLE,
    Kind,
    Line,
    figure_columns,
    read_lines,
)
from grounding.values import Reader

_NEXT = 3  # lines, beyond which another table may have begun


def notes_above(lines: list[Line]) -> list[Line]:
    """The lines above a header that are a label and its values: `Budget | 480,000`."""
    figures, top = figure_columns(lines), lines[: DEEPEST_HEADER + 1]
    for at, header in enumerate(top[: len(lines) - 2]):
        worded = sum(header.kind(column) in (Kind.TEXT, Kind.TIME) for column in figures)
        below = lines[at + 1]
        spans = worded > 1 and below.heads(figures) and figures <= {*header.filled, *below.filled}
        if header.spanning or not header.heads(figures) or worded < len(figures) and not spans:
            continue
        above = [line for line in top[:at] if not line.spanning]
        stub = min(header.filled[0], below.filled[0]) if spans else header.filled[0]
        labelled = all(line.filled == [*range(stub, stub + len(line.filled))] for line in above)
        sparse = all(len(line.filled) < len(header.filled) for line in above)
        figured = all(Kind.FIGURE in map(line.kind, line.filled) for line in above)
        if above and labelled and all(line.text(stub) != header.text(stub) for line in above):
            has_words = Kind.TEXT in map(header.kind, figures)
            return above if (sparse or figured and len(figures) > 1) and has_words else []
    return []


def has_header(grid: Sequence[Sequence[Any]], reader: Reader) -> bool:
    """Whether the grid's first row has words above figures, as no row of data would."""
    lines = read_lines(grid[: SAMPLE + 1], reader)
    return any(lines[0].kind(at) == Kind.TEXT for at in figure_columns(lines))


def is_first_row(line: Line, below: list[Line], figures: set[int], stub: int) -> bool:
    """Whether a first row is like those below it, so that the grid has no header."""
    below = [one for one in below if not one.spanning]
    if not line.text(stub) or line.has_address:
        return bool(line.text(stub))
    kinds = {at: {one.kind(at) for one in below} - {Kind.BLANK} for at in line.filled}
    worded = [at for at in line.filled if line.kind(at) == Kind.TEXT]
    if any(at in figures or kinds[at] and Kind.TEXT not in kinds[at] for at in worded):
        return len(line.filled) == 2 and _holds_properties(line, below)
    if len(worded) == len(line.filled):  # a header's words do not recur below it
        recurs = any(line.text(at) == one.text(at) for one in below for at in worded)
        pairs = len(worded) == 2 and _holds_properties(line, below)
        whole = len(set(map(line.text, worded))) == len(line.cells)  # no cell of it is merged
        return pairs or recurs and whole and not any(line.cells == one.cells for one in below)
    others = [at for at in line.filled if at != stub and at not in worded]
    if others[1:] and all(line.is_band(at) and at in figures for at in others):
        return any(one.is_band(at) for one in below for at in others)
    numbers = [line.number(at) for at in others]
    if len(numbers) > 2 and None not in numbers:  # a scale, such as 10, 20, 30
        steps = {b - a for a, b in pairwise(filter(None, numbers))}
        if (
            len(steps) == 1
            and steps.pop() > 0
            and not all(_is_near(line, below, at) for at in others)
        ):
            return False
    times = [at for at in others if line.kind(at) == Kind.TIME and at in figures]
    if any(line.kind(at) == Kind.FIGURE for at in others) or not times:
        return len(times) < 2 or all(_is_near(line, below, at) for at in times)
    return len(times) == 1 and _is_near(line, below, times[0])


def _is_near(line: Line, below: list[Line], at: int) -> bool:
    """Whether the line's number is of the size of those below it."""
    own, others = line.number(at), [n for one in below if (n := one.number(at)) is not None]
    return own is not None and bool(others) and min(others) / 2 <= own <= 2 * max(others)


def _holds_properties(line: Line, below: list[Line]) -> bool:
    """Whether two columns are names and values of several kinds, from the first row on."""
    last = line.filled[-1]
    kinds = [one.kind(last) for one in below]
    mixed = 1 < kinds.count(Kind.TEXT) < len(kinds) - kinds.count(Kind.BLANK)
    return mixed and line.text(last).lower() not in VALUE_KEYS


def continues(
    header: list[Line], line: Line, below: list[Line], figures: set[int], stub: int
) -> bool:
    """Whether the line is the header's next level."""
    if len(header) == DEEPEST_HEADER or line.spanning:
        return False
    filled = figures.intersection(line.filled)
    if filled and line.text(stub) and all(_is_near(line, below, at) for at in filled):
        return False  # amounts that only look like years
    under_stub = line.text(stub) in ("", header[-1].text(stub))
    last = header[-1]
    merged = any(last.text(at) in ("", last.text(at - 1)) for at in line.filled if at > stub)
    opened = merged or not last.text(stub)
    return (under_stub and merged) or ((under_stub or opened) and line.heads(figures))


def stacked(header: list[Line], width: int, stub: int) -> list[Path]:
    """Each column's headers. A blank takes its left neighbour's, within the span above them."""
    paths: list[list[str]] = [[] for _ in range(width)]
    spans = {stub, stub + 1}  # the columns where a span begins
    for line in header:
        text = ""
        for at in range(width):
            if line.text(at) != text and (line.text(at) or at in spans):
                text = line.text(at)
                spans.add(at)
            if text and text not in paths[at]:
                paths[at].append(text)
    return list(map(tuple, paths))


def standing_out(line: Line, below: list[Line]) -> int:
    """How many of the line's words stand over columns that hold figures or times, and no words."""
    below = [one for one in below if not one.spanning][:_NEXT]
    kinds = ({one.kind(at) for one in below} for at in line.filled if line.kind(at) == Kind.TEXT)
    return sum(Kind.TEXT not in own and bool(own - {Kind.BLANK}) for own in kinds)
