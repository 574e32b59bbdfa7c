"""The executor against plain Python."""

from statistics import fmean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grounding.claims.axes import Selection, axes
from grounding.queries.factbase import FactBase
from grounding.scenes import OF_MEASURE, Op
from grounding.values import reader

ROWS = st.lists(st.tuples(st.none() | st.integers(-50, 50), st.booleans()), min_size=2, max_size=20)


@given(ROWS, st.randoms(use_true_random=False))
def test_measures_follow_time_whatever_the_order_of_the_rows(rows, rng):
    data = [{"day": f"2024-05-{day + 1:02}", "x": x, "y": 1} for day, (x, _) in enumerate(rows)]
    rng.shuffle(data)
    facts = FactBase(data, reader("en"))
    axis, chosen = next(axes(facts)), np.flatnonzero([keep for _, keep in rows])
    xs = [x for x, keep in rows if keep and x is not None]
    if len(xs) < 2:
        return
    across = [facts.columns[line].headers for line in axis.across].index(("x",))
    found = dict(zip(OF_MEASURE, Selection(axis, (), chosen).measure()[0][across], strict=True))
    expected = {Op.LEAST: min(xs), Op.GREATEST: max(xs), Op.MEAN: fmean(xs), Op.SUM: sum(xs)}
    expected |= {Op.FIRST: xs[0], Op.LAST: xs[-1], Op.CHANGE: xs[-1] - xs[0]}
    assert {op: found[op] for op in expected} == pytest.approx(expected)


def test_a_column_of_mixed_units_is_summed_in_one():
    facts = FactBase([{"leg": "1 km"}, {"leg": "500 m"}], reader("en"))
    assert next(axes(facts)).numbers[:, 0].tolist() == pytest.approx([1, 0.5])


def test_a_grid_with_times_for_headers_is_read_across_too():
    grid = [["Item", "2021", "2019", "2020"], ["pens", 3, 1, 2], ["inks", 6, 4, 5]]
    _, across = axes(FactBase(grid, reader("en")))
    assert across.numbers[:, 0].tolist() == [1, 2, 3]
