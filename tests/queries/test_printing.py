"""What is printed for some cells gives those cells."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grounding.corpus.pointers import leaves
from grounding.queries.execution import execute
from grounding.queries.printing import path, paths

KEY = st.sampled_from(["a", "b", "d", "each", "sum", "from", "0", "a b", "µg", '"/~', "", "True"])
CELL = st.integers(0, 2) | st.sampled_from(["x", "y'\"\n", None])
TREE = st.recursive(
    CELL, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEY, inner, max_size=4)
)
ROWS = st.lists(st.fixed_dictionaries({"a": CELL, "from": st.lists(CELL)}, optional={"b": TREE}))
GRID = st.lists(st.lists(CELL, min_size=3, max_size=3))


@settings(max_examples=200)
@given(st.dictionaries(KEY, TREE | ROWS | GRID, max_size=2) | ROWS | GRID, st.data())
def test_printed_queries_give_their_cells(data, draw):
    cells = [pointer for pointer, _ in leaves(data)]
    if not cells:
        return
    some = st.lists(st.sampled_from(cells), min_size=1, max_size=6)
    last = draw.draw(st.sampled_from(cells)).rpartition("/")[2]
    column = [pointer for pointer in cells if pointer.endswith("/" + last)]
    for chosen in cells, column, column[1:], column[::-1], column[::2], draw.draw(some):
        assert execute(paths(chosen, data), data).cells == chosen
    assert all(execute(path(cell, data), data).cells == [cell] for cell in cells)


DATA = {
    "rows": [
        {"team": "Data", "site": "N", "cost": 1},
        {"team": "Web", "site": "N", "cost": 2},
        {"team": "Data", "site": "S", "cost": 3},
        {"team": "Ops", "site": "S", "cost": 4},
    ],
    "days": {"mon": {"steps": 1, "wet": True}, "tue": {"steps": 2, "wet": False}},
    "row": {"q1": 1, "q2": 2, "q3": 3},
    "grid": [["team", "n"], ["x", 1], ["y", 2], ["x", 3]],
    "a key": 1,
    "tool": json.dumps({"n": [1, 2]}),
}


@pytest.mark.parametrize(
    "query",
    [
        *("rows[2].cost", "grid[3, 1]", 'd["a key"]', "tool.n[1]", "rows.cost", "rows[1:3].cost"),
        *("grid[1:4, 1]", "rows[[0, 2]].cost", "days.each.steps", 'row[["q1", "q2"]]'),
        *("row.each", "tool.n[:]", "[rows.cost, row.q1]", "[row.q1, days.mon.steps]"),
    ],
)
def test_the_plainest_query_is_printed(query):
    assert paths(execute(query, DATA).cells, DATA) == query


def test_long_columns_stay_short():
    rows = [{"n": at, "gap": at % 7 or None} for at in range(20_000)]
    data = {"rows": rows, "by": {f"k{at}": at for at in range(20_000)}}
    for query in (
        "rows.n",
        "rows[5:19000].n",
        "rows[19999::-1].n",
        "by[5:19000]",
        "rows.gap[rows.gap != None]",
    ):
        assert paths(execute(query, data).cells, data) == query
