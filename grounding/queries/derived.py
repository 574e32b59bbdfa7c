"""Runs operators on a table that has no schema, so that their results join the search."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import torch

from grounding.corpus.schema import Column, Table
from grounding.corpus.shapes import Frame
from grounding.corpus.shapes.frame import Path
from grounding.tags.operators import Operator

if TYPE_CHECKING:
    from grounding.queries.factbase import Entry

_MOST_CELLS = 1000  # listed for one result


def derived_fields(
    frame: Frame, fields: Sequence[tuple[Path, Sequence["Entry"]]], operators: Sequence[Operator]
) -> Iterator[tuple[Path, list[tuple[int, float, list[str]]]]]:
    """For each numeric column and operator: its headers, and (row, result, cells) for each row."""
    fields = [(headers, entries) for headers, entries in fields if entries]
    if not operators or not fields:
        return
    columns = [Column(".".join(headers), "number", delta=frame.rows == 2) for headers, _ in fields]
    table = Table(".".join(frame.path), tuple(columns), frame.rows)
    values = torch.full((frame.rows, len(fields)), torch.nan, dtype=torch.float64)
    for slot, (_, entries) in enumerate(fields):
        numbers = [getattr(entry.value, "value") for entry in entries]  # noqa: B009
        values[[entry.row for entry in entries], slot] = values.new_tensor(numbers)
    together = torch.zeros(frame.rows, dtype=torch.long)
    for operator in operators:
        slots = [at for at, column in enumerate(columns) if operator.applies(table, column)]
        if not slots:
            continue
        results = operator(values[:, slots], together, together)
        for slot, own in zip(slots, results.T.tolist(), strict=True):
            headers, entries = fields[slot]
            pointers = {entry.row: entry.pointer for entry in entries}
            found = []
            for row, pointer in pointers.items():
                if own[row] == own[row]:
                    peers = operator.peers(range(frame.rows), range(frame.rows))[:_MOST_CELLS]
                    others = [pointers[peer] for peer in peers if peer != row and peer in pointers]
                    found.append((row, own[row], [pointer, *others]))
            yield (*headers, operator.name), found
