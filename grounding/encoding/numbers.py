"""The quantities of texts as tensors, and the conversions that take them to the cells' terms."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from grounding.corpus.language import NUMERALS
from grounding.corpus.values import Terms
from grounding.encoded import Conversions, Numbers, Numeral, Rows
from grounding.values import Quantity
from grounding.values.agreement import FINER, Route, Said, cell_reach, routes

_NEAR = 2  # the factor within which a converted number is taken to be about a cell

Stated = tuple[Quantity, Quantity | None]
"""A quantity, and the range of which it is an end."""


class Line(NamedTuple):
    """The fields of `Conversions`, less `fits`."""

    said: int
    factor: float
    offset: float
    reach: float
    finer: float
    share: bool
    rounds: bool


def encode_numbers(
    spans: np.ndarray,
    stated: Sequence[Stated],
    which: np.ndarray,
    articles: np.ndarray,
    document: np.ndarray,
    rows: Rows,
    terms: Sequence[Terms],
) -> tuple[Numbers, Conversions]:
    """The numbers `stated[which]` at tokens `spans`: [start, end, whole start, whole end]."""
    said: dict[Said, int] = {}
    table = np.array([_fields(*entry, said) for entry in stated]).reshape(-1, 8)
    amount, step, low, high, numeral, percent, wide, unit = table[which].T.copy()
    numeral[articles] = Numeral.ARTICLE
    lines = _lines(said, terms)
    value, step = _in_cell_terms(amount, step, unit, document[spans[0]], rows, lines, len(terms))
    start, end, whole_start, whole_end = torch.from_numpy(spans)
    numbers = Numbers(
        start=start,
        end=end,
        value=torch.from_numpy(value),
        step=torch.from_numpy(step),
        numeral=torch.from_numpy(numeral).long(),
        percent=torch.from_numpy(percent).bool(),
        amount=torch.from_numpy(amount),
        low=torch.from_numpy(low),
        high=torch.from_numpy(high),
        wide=torch.from_numpy(wide).bool(),
        said=torch.from_numpy(unit).long(),
        whole_start=whole_start,
        whole_end=whole_end,
    )
    return numbers, _conversions(lines, len(terms))


def _fields(quantity: Quantity, span: Quantity | None, said: dict[Said, int]) -> tuple:
    interval = (span or quantity).interval(quantity.unit)
    assert interval is not None
    return (
        quantity.value,
        quantity.step * quantity.scale,
        *interval,
        NUMERALS[quantity.form],
        quantity.unit == "%",
        (span or quantity).relation != "exact",
        said.setdefault(Said.of(quantity), len(said)),
    )


def _lines(said: dict[Said, int], terms: Sequence[Terms]) -> dict[Line, list[int]]:
    """Each way to take a number to cells, with the terms of the cells that it serves."""
    lines = defaultdict(list)
    for key, index in said.items():
        for held, (unit, scale, step) in enumerate(terms):
            reach = float(cell_reach(key, unit, step * (scale or 1))) / (scale or 1)
            # The model learns for each column whether texts quote a scaled cell as it stands,
            # and whether a column of percentages holds shares.
            divisors = [scale or 1, key.scale if scale is None else 1 if key.scale == 1 else scale]
            own = routes(key, unit) + (Route(0.01, share=True),) * (key.unit == unit == "%")
            for factor, offset, share in own:
                rounds = not share and (key.scale != 1 or (factor, offset) != (1, 0) or step > 1)
                for divisor in [1] if share else dict.fromkeys(divisors):
                    line = factor / divisor, offset / divisor, reach, FINER * (not share)
                    lines[Line(index, *line, share, rounds)].append(held)
    return lines


def _conversions(lines: dict[Line, list[int]], terms: int) -> Conversions:
    fits = np.zeros((len(lines), terms), bool)
    for at, held in enumerate(lines.values()):
        fits[at, held] = True
    fields = torch.tensor(list(lines), dtype=torch.float64).reshape(-1, len(Line._fields))
    said, factor, offset, reach, finer, share, rounds = fields.T.contiguous()
    return Conversions(
        said.long(),
        factor,
        offset,
        reach,
        finer,
        share.bool(),
        rounds.bool(),
        torch.from_numpy(fits),
    )


def _in_cell_terms(
    amount: np.ndarray,
    step: np.ndarray,
    said: np.ndarray,
    document: np.ndarray,
    rows: Rows,
    lines: dict[Line, list[int]],
    terms: int,
) -> tuple[np.ndarray, np.ndarray]:
    """0.9 for `900 m`, if it comes nearest to a cell in kilometres; and the step to match."""
    by_said: dict[int, list[Line]] = defaultdict(list)
    for line in lines:
        by_said[line.said] += [line] * (not line.share)
    converted = [at for at, own in by_said.items() if any(line[1:3] != (1, 0) for line in own)]
    value, step = amount.copy(), step.copy()
    fits = {
        line: np.isin(np.arange(terms), lines[line]) for at in converted for line in by_said[at]
    }
    values, held, owner = rows.values.numpy(), rows.terms.numpy(), rows.document.numpy()
    for at in np.flatnonzero(np.isin(said, converted)).tolist():
        own = slice(*owner.searchsorted([document[at], document[at] + 1]))
        filled = (held[own] > 0) & (np.abs(values[own]) > 0)
        cells, cell_terms = values[own][filled], held[own][filled]
        least, factor = np.log(_NEAR), 1.0
        for line in by_said[int(said[at])]:
            number = amount[at] * line.factor + line.offset
            ratios = number / cells[fits[line][cell_terms]]
            if (gap := np.abs(np.log(ratios[ratios > 0])).min(initial=np.inf)) <= least:
                least, value[at], factor = gap, float(f"{number:.12g}"), line.factor
        step[at] *= factor
    return value, step
