"""Data of any shape becomes tables whose cells keep their pointers."""

from hypothesis import given
from hypothesis import strategies as st

from grounding.corpus.pointers import resolve
from grounding.corpus.shapes import find_frames
from grounding.queries.factbase import FactBase
from grounding.values import reader

ENGLISH = reader("en")


def columns(data):
    """The last frame's cells by headers, each as {row: cell}."""
    fields = find_frames(data, ENGLISH)[-1].fields.values()
    placed = ((own.headers, zip(own.rows, own.cells, strict=True)) for own in fields)
    return {headers: {r: cell for r, cell in own if cell != ""} for headers, own in placed}


def test_nested_keys_are_headers_and_arrays_of_objects_are_rows():
    data = {"log": [{"who": {"name": "Ada"}, "tags": [{"kind": "a"}]}, {"who": {"name": "Bo"}}]}
    assert columns(data) == {("who", "name"): {0: "Ada", 1: "Bo"}, ("tags", "kind"): {0: "a"}}


def test_a_list_of_names_and_values_is_a_record():
    specs = [{"name": "Weight", "value": "3 kg"}, {"name": "Colour", "value": "red"}]
    data = [{"group": "Body", "specs": specs}, {"group": "Power", "specs": specs[:1]}]
    assert columns(data) == {
        ("Body", "Weight"): {0: "3 kg"},
        ("Body", "Colour"): {0: "red"},
        ("Power", "Weight"): {0: "3 kg"},
    }


def test_names_with_plain_numbers_are_a_table():
    data = [{"name": "North", "value": 3}, {"name": "South", "value": 5}]
    assert columns(data) == {("name",): {0: "North", 1: "South"}, ("value",): {0: 3, 1: 5}}


def test_parallel_arrays_are_columns():
    data = {"hourly": {"time": ["10:00", "11:00"], "load": [3, 4]}}
    assert columns(data) == {("time",): {0: "10:00", 1: "11:00"}, ("load",): {0: 3, 1: 4}}


def test_objects_with_the_keys_of_a_table_join_it():
    data = {"sides": {"a": {"name": "Ash"}, "b": {"name": "Elm"}}, "votes": {"a": 3, "b": 1}}
    assert columns(data)["votes",] == {0: 3, 1: 1}
    assert columns(data)["name",] == {0: "Ash", 1: "Elm"}


def test_nested_rows_keep_the_name_of_their_parent():
    staff = [{"name": "Ada", "age": 30}, {"name": "Bo", "age": 41}]
    data = {"shops": [{"town": "Leeds", "staff": staff}, {"town": "York", "staff": staff[:1]}]}
    assert columns(data)["shops", "town"] == {0: "Leeds", 1: "Leeds", 2: "York"}


def test_triples_are_rows_by_subject():
    triples = [["Ada", "birthPlace", "London"], ["London", "population", 9], ["Ada", "age", 36]]
    written = [" | ".join(map(str, triple)) for triple in triples]
    keyed = [dict(zip(("subject", "predicate", "object"), t, strict=True)) for t in triples]
    for data in (triples, written, keyed):
        found = columns(data)
        assert found[()] == {0: "Ada", 1: "London"}
        assert found["birthPlace",] == {0: "London"}
        assert list(found["population",]) == [1]


GRID = [
    ["Sales by region, in thousands of dollars", "", "", "", ""],
    ["", "", "", "", ""],
    ["Region", "2019", "", "2018", ""],
    ["", "Retail", "Trade", "Retail", "Trade"],
    ["Europe", "", "", "", ""],
    ["France", "110", "20", "130", "40"],
    ["Spain", "150", "60", "170", "80"],
    ["Italy", "40", "30", "20", "10"],
    ["Total", "300", "110", "320", "130"],
]


def test_a_grid_has_titles_stacked_headers_and_sections():
    found = columns(GRID)
    assert found["2018", "Trade"] == {0: "40", 1: "80", 2: "10", 3: "130"}
    assert found[()][1] == "Europe"


def test_a_titles_row_may_end_with_the_title():
    assert columns([GRID[0][:1], *GRID[2:]]) == columns(GRID)


def test_merged_cells_read_the_same_blank_or_filled():
    filled = [[GRID[0][0]] * 5, GRID[1], ["Region", "2019", "2019", "2018", "2018"]]
    filled += [["Region", *GRID[3][1:]], ["Europe"] * 5, *GRID[5:]]
    assert columns(filled) == columns(GRID)


def test_a_blank_before_a_rows_name_is_merged_with_the_cell_above():
    grid = [["Shop", "Item", "Sold"], ["Leeds", "pens", 3], ["", "inks", 4], ["", "", 7]]
    assert columns(grid)["Shop",] == {0: "Leeds", 1: "Leeds"}


def test_a_title_gives_the_scale():
    facts = FactBase(GRID, ENGLISH)
    [cells] = [column.cells for column in facts.columns if column.headers == ("2019", "Retail")]
    assert facts.number[cells].tolist() == [110_000, 150_000, 40_000, 300_000]


def test_two_tables_of_one_sheet_are_apart():
    grid = [["Shop", "Sold"], ["Leeds", 3], ["York", 4], ["", ""], ["Item", "Price"], ["pen", 2]]
    assert len(find_frames(grid, ENGLISH)) == 2
    assert columns(grid) == {("Item",): {0: "pen"}, ("Price",): {0: 2}}


KEYS = st.sampled_from(
    ["name", "value", "unit", "a/b", "2019", "2020", "x", "columns", "rows", "index"]
)
CELLS = (
    st.none() | st.booleans() | st.integers(0, 3000) | st.sampled_from(["", "a", "3 kg", "2019"])
)
DATA = st.recursive(CELLS, lambda own: st.lists(own, max_size=4) | st.dictionaries(KEYS, own))


@given(DATA)
def test_every_cell_of_any_data_lies_where_its_pointer_says(data):
    for frame in find_frames(data, ENGLISH):
        for own in frame.fields.values():
            for row, pointer, cell in zip(own.rows, own.pointers, own.cells, strict=True):
                assert row < frame.rows
                assert resolve(data, pointer) == cell or own.section
    FactBase(data, ENGLISH)
