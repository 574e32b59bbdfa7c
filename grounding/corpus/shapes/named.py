"""Finds all that a name stands for in data. In doubt it finds too much, as `ignore` must."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from grounding.corpus.columns import name_key
from grounding.corpus.pointers import keys_of, opened, step
from grounding.corpus.shapes.frame import Field, Frame
from grounding.corpus.shapes.grid import grid_parts, is_grid
from grounding.corpus.shapes.heads import standing_out
from grounding.corpus.shapes.jsonstat import cube_frame
from grounding.corpus.shapes.keys import VALUE_KEYS
from grounding.corpus.shapes.lines import SAMPLE, Kind, Line, read_lines
from grounding.corpus.shapes.tree import find_frames
from grounding.values import Reader, Time

_REMARK = re.compile(r"(?:\([^()]*\)|\[[^\[\]]*\]|[*†:])+$")  # a header's unit, or a footnote mark
_LONGEST = 300  # characters of a name
_LONGEST_LABEL = 5  # words
_MANY_ROWS = 8  # so many of one kind are more often records than fields


@lru_cache(1 << 14)
def _key(text: str) -> str:
    return name_key(text)


def is_called(text: Any, name: str) -> bool:
    """Whether a key or header is the name, or a part of it: `pay`, `Pay (£)` or `pay.gross`."""
    if type(text) is not str or len(text) > _LONGEST:
        return False
    own, key = _key(text), _key(name)
    return f"{own}.".startswith(f"{key}.") or _REMARK.sub("", own) == key


def places_named(data: Any, name: str, reader: Reader) -> Iterator[str]:
    """The pointers of the values under a key, a header or a row's label. `/a/b` is one place."""
    search = _Search(name, reader)
    yield from search.walk(data, "", ())
    for frame in find_frames(data, reader) if search.mentioned else ():
        yield from _in_frame(frame, name)


class _Search:
    def __init__(self, name: str, reader: Reader) -> None:
        self.name, self.reader = name, reader
        self.depth = name.count(".") + 1  # keys that the name may span
        self.mentioned = False  # by a value, which may thus be a header or a label

    def walk(self, node: Any, pointer: str, path: tuple[str, ...]) -> Iterator[str]:
        """Finds keys, and the cells of grids."""
        if pointer and pointer == self.name:
            yield pointer
        elif type(node := opened(node)) is dict:
            if cube_frame(node, (), ""):
                yield from self._dimensions(node["dimension"], f"{pointer}/dimension")
                node = {k: v for k, v in node.items() if k not in ("dimension", "id", "role")}
            for key, child in node.items():
                if _ends_with((*path[-self.depth :], key), self.name):
                    yield pointer + step(key)
                else:
                    yield from self.walk(child, pointer + step(key), (*path, key))
        elif type(node) is list:
            if is_grid(node):
                cells = _in_grid(read_lines(node, self.reader), self.name)
                yield from (f"{pointer}/{row}/{column}" for row, column in cells)
            for at, item in enumerate(node):
                yield from self.walk(item, f"{pointer}/{at}", path)
        else:
            self.mentioned = self.mentioned or is_called(node, self.name.rpartition(".")[2])
            self.mentioned = self.mentioned or is_called(node, self.name)

    def _dimensions(self, described: dict[str, Any], pointer: str) -> Iterator[str]:
        """A cube's dimension goes whole. The keys of its categories stay, as they place values."""
        self.mentioned = True
        for key, own in described.items():
            label = own.get("label") if type(own) is dict else None
            if type(own) is dict and (is_called(key, self.name) or is_called(label, self.name)):
                yield pointer + step(key)


def _ends_with(path: Sequence[str], name: str) -> bool:
    """Whether the last keys are the name, which may have dots between them."""
    starts = range(len(path)) if "." in name else [-1]
    return any(is_called(".".join(path[start:]), name) for start in starts)


def _heads(own: Field, name: str) -> bool:
    ends = range(1, len(own.headers) + 1)
    return any(_ends_with(own.headers[:end], name) for end in ends) or any(
        is_called(alias, name) for alias in own.aliases
    )


def _in_frame(frame: Frame, name: str) -> Iterator[str]:
    """The columns under that header. If there is none, the rows that have it as their label."""
    fields = [own for own in frame.fields.values() if not own.borrowed]
    if headed := [own for own in fields if _heads(own, name)]:
        yield from (pointer for own in headed for pointer in own.pointers)
        return
    # In a list of whole records, `"channel": "email"` is a cell like any other.
    valued = any(own.aliases or VALUE_KEYS.intersection(own.headers[-1:]) for own in fields)
    plain = [own for own in fields if not own.section]
    labels = [own for own in fields if own.section or valued or len(plain) <= 2]
    labels += [own for own in plain[:1] if own.pointers and keys_of(own.pointers[0])[-1].isdigit()]
    rows = {
        row
        for own in labels
        for row, pointer, cell in zip(own.rows, own.pointers, own.cells, strict=True)
        if is_called(cell, name) or own.aliases and is_called(keys_of(pointer)[-1], name)
    }
    for own in plain if rows and frame.rows > 1 else ():
        if not any(is_called(cell, name) for cell in own.cells) and (not valued or _varies(own)):
            yield from (p for row, p in zip(own.rows, own.pointers, strict=True) if row in rows)


def _varies(own: Field) -> bool:
    """Whether each row has a cell of its own, and not one of a cube's categories."""
    return not own.pointers or "/category/" not in own.pointers[0]


def _in_grid(lines: list[Line], name: str) -> Iterator[tuple[int, int]]:
    """The columns below the name in any line that may be a header, and the rest of other lines."""
    hits = [[at for at in line.filled if is_called(line.cells[at], name)] for line in lines]
    if not any(hits):
        return
    anew = {part[0] for before, part in pairwise(grid_parts(lines)) if _is_other(part, before)}
    columns: set[int] = set()
    settled = False  # the name is surely a header here, so a cell that says it is no label
    for at, (line, own) in enumerate(zip(lines, hits, strict=True)):
        above, below = lines[max(at - 1, 0) : at], lines[at + 1 : at + SAMPLE]
        if line in anew:
            columns, settled = set(), False
        if own and line.spanning:  # over some columns, or else a title over them all
            inner = any(one.filled[0] < own[0] for one in below)
            columns.update(_spanned(line, own, below) if inner else ())
        elif own:
            header = _may_head(line, above, below)
            label = not header or not settled and _may_label(line, own[0], above, below)
            columns.update(_spanned(line, own, below) if header else ())
            if label and not (settled and own[0] > line.filled[0]):
                yield from ((line.index, n) for n in range(own[0], len(line.cells)))
            settled = settled or not label
        yield from ((line.index, n) for n in columns if n < len(line.cells))


def _is_other(part: list[Line], before: list[Line]) -> bool:
    """Whether the lines are surely another table, and not more rows after a gap."""
    lines = [line for line in part[:SAMPLE] if not line.spanning]
    apart = part[0].spanning or part[-1].filled[-1] > max(one.filled[-1] for one in before)
    return any(
        standing_out(line, lines[at + 1 :]) > (not apart) for at, line in enumerate(lines[:2])
    )


def _spanned(line: Line, hits: list[int], below: list[Line]) -> Iterator[int]:
    """The columns of some header cells, with those that are merged into them."""
    width = max(len(one.cells) for one in (line, *below))
    for at in hits:
        yield from range(at, next((n for n in line.filled if n > at), width))


def _is_first(line: Line, above: list[Line]) -> bool:
    return not above or above[0].spanning or above[0].index < line.index - 1


def _may_head(line: Line, above: list[Line], below: list[Line]) -> bool:
    """Whether the line may be a header, though it stand under others or amid a table."""
    if (
        not below
        or line.has_address
        or len(line.filled) == 2
        and line.kind(line.filled[1]) == Kind.FIGURE
    ):
        return False
    if standing_out(line, below):
        return True
    if Kind.FIGURE in map(line.kind, line.filled):
        return _is_first(line, above) and len(line.filled) > 3
    return True


def _may_label(line: Line, at: int, above: list[Line], below: list[Line]) -> bool:
    """Whether the name may be that of a pair, of a triple, or of a row of several records."""
    if all(one.kind(at) == Kind.FIGURE for one in below[:2]) and standing_out(line, below):
        return False  # labels are words
    if not _is_first(line, above) and Kind.FIGURE in map(above[0].kind, above[0].filled[at + 1 :]):
        return True
    amid = not _is_first(line, above) and not standing_out(line, below)
    if at == line.filled[0] and (len(line.filled) == 2 or amid):
        return True
    alike = (one.text(0) == line.text(0) or one.text(at) == line.text(at) for one in below)
    if len(line.filled) == 3 and at == line.filled[1] and (amid or any(alike)):
        return True
    return _holds_records(line, at, above, below)


def _holds_records(line: Line, at: int, above: list[Line], below: list[Line]) -> bool:
    """Whether each column after the name may be one record, with a row for each of its fields."""
    rest = [n for n in line.filled if n > at]
    below = [one for one in below if not one.spanning]
    others = below if _is_first(line, above) else above + below
    rest = [n for n in rest if any(one.text(n) != line.text(n) for one in below)] or rest  # units
    kinds = [{one.kind(n) for n in rest} - {Kind.BLANK} for one in others]
    fields = all(one.kind(at) == Kind.TEXT for one in others) and all(len(k) < 2 for k in kinds[1:])
    after_values = not _is_first(line, above) and Kind.TEXT not in kinds[0]
    unlike = len(set().union(*kinds[len(others) - len(below) :])) > 1
    unsure = len(below) == 1 and not standing_out(line, below)
    sideways = fields and (unlike or after_values or unsure or not _is_upright(line, at, below))
    return sideways or Kind.FIGURE in map(line.kind, rest)


def _is_upright(line: Line, at: int, below: list[Line]) -> bool:
    """Whether anything shows that the words after the name are headers, and not its values."""
    rest, under = [n for n in line.filled if n > at], [one.text(at) for one in below]
    if not rest or at not in line.filled[:2] or any(one.has_address for one in below):
        return True
    if len(set(under)) < len(under) or any(len(text.split()) > _LONGEST_LABEL for text in under):
        return True
    if 2 * sum(_is_measure(line, n) for n in rest) >= len(rest):
        return True
    rows = [[one.number(n) for n in rest] for one in below]
    sizes = np.log1p(np.abs(np.array([row for row in rows if None not in row], float)))
    if len(sizes) < 3 or len(rest) < 2:
        return len(below) >= _MANY_ROWS
    # The figures of one field are of one size, whichever way it runs.
    down, across = sizes.std(0).mean(), sizes.std(1).mean()
    return bool(3 * down < across or len(below) >= _MANY_ROWS and down < 2 * across)


def _is_measure(line: Line, at: int) -> bool:
    """Whether a cell names a unit, a month, a quarter or a year."""
    value = line.reader.cell(line.cells[at])
    if line.kind(at) == Kind.TIME:
        return not (isinstance(value, Time) and value.date)
    return line.reader.header(line.text(at)) != (None, 1)
