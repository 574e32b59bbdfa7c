"""Gives a row that refers to another by its id the name of that row."""

from collections import defaultdict
from collections.abc import Sequence

from grounding.corpus.shapes.frame import KEY, Field, Frame
from grounding.corpus.shapes.keys import identifies, words
from grounding.values import Reader

_FOUND = 0.5  # of a column's distinct ids; a page of results may lack the rest


def link(frames: Sequence[Frame], reader: Reader) -> None:
    """Add a column for each foreign key: `owner.name` beside `owner_id`."""
    holders: dict[str, list[int]] = defaultdict(list)  # of each id
    targets: list[tuple[Frame, Field, Field, dict[str, int]]] = []
    for frame in frames:
        for key, own in frame.fields.items():
            if frame.rows > 1 and (key == KEY or identifies(own.headers) and not own.borrowed):
                rows = dict(zip(map(str, own.cells), own.rows, strict=True))
                if len(rows) == len(own.cells) and (names := frame.names(reader)) not in (
                    None,
                    own,
                ):
                    assert names is not None
                    for cell in rows:
                        holders[cell].append(len(targets))
                    targets.append((frame, own, names, rows))
    for frame in frames if targets else ():
        for own in list(frame.fields.values()):
            if own.borrowed or own.section or not own.headers:
                continue
            for cell in own.cells[:3]:
                fit = (targets[at] for at in holders.get(str(cell), ()))
                if target := next((t for t in fit if _refers(frame, own, *t[:2], t[3])), None):
                    _borrow(frame, own, *target[2:])
                    break


def _stem(own: Field) -> tuple[str, ...]:
    """`owner`, for `owner_id`, `ownerIds` or `owner.id`."""
    named = [word for header in own.headers[-2:] for word in words(header)]
    return tuple(named[:-1] if named[-1:] in (["id"], ["ids"], ["uuid"], ["code"]) else named)


def _refers(frame: Frame, own: Field, other: Frame, ids: Field, rows: dict[str, int]) -> bool:
    """Whether the column's cells are those ids. Numbers may be so by chance: the names must fit."""
    if own is ids or not (stem := _stem(own)):
        return False
    table = "".join(words("".join(other.path[-1:]))[-1:])
    called = table.startswith(stem[-1][: max(3, len(stem[-1]) - 1)])
    if _stem(ids) and not table.startswith(_stem(ids)[-1][:3]) and _stem(ids) != stem:
        return False  # those ids refer to a third table
    if not called and frame.path[-1:] and frame.path[-1].lower().startswith(stem[-1][:-1] or "/"):
        return False  # the row's own id
    cells = {str(cell) for cell in own.cells if cell is not None}
    numbered = any(cell.isdigit() for cell in cells)
    keyed = len(stem) < sum(len(words(header)) for header in own.headers[-2:])
    named = called or _stem(ids) == stem or frame is other and stem == ("parent",)
    if numbered and not (named and (keyed or stem[-1] != table)):
        return False
    return len(cells & rows.keys()) > _FOUND * len(cells)


def _borrow(frame: Frame, own: Field, names: Field, rows: dict[str, int]) -> None:
    places = {row: at for at, row in enumerate(names.rows)}
    headers = (" ".join(_stem(own)), *names.headers[-1:])
    if headers in frame.fields:
        return
    column = frame.column(headers, ("referred", own.headers), borrowed=True)
    for row, cell in zip(own.rows, own.cells, strict=True):
        if (at := places.get(rows.get(str(cell), -1))) is not None:
            column.add(row, names.pointers[at], names.cells[at])
