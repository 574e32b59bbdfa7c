"""A document keeps its input, and every cell of its tables points into it."""

import gzip
import json
from dataclasses import make_dataclass
from datetime import date, datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from grounding import Document, GroundingError, read_corpus
from grounding.corpus import limits
from grounding.corpus.chunks import chunks
from grounding.corpus.pointers import resolve
from grounding.corpus.tables import with_data, without_values

BARE = Document("d", [], [], {})
MATCH = {
    "a/b": {"c~d": 1, "e": [2, 3]},
    "x.y": 4,
    "events": [{"at": {"min": 5}, "by": [{"name": "Ann"}]}, None, {"by": [{"name": "Bo"}]}],
    "grid": [["", "2019"], ["Sales", "2,431"]],
}


def assert_points_home(document, source):
    cells = [
        (document.pointer(table, position, column), cell)
        for table, rows in document.tables.items()
        for position, row in enumerate(rows)
        for column, cell in row.items()
    ]
    assert cells
    assert [(pointer, resolve(source, pointer)) for pointer, _ in cells] == cells


@pytest.mark.parametrize(
    "fields",
    [
        MATCH,
        {"tables": 12, "rooms": 4},
        {"tables": {"t/1": [{"a": 1}, {"a": {"b": 2}}, {"a.b": 3}], "one": {"c": 4}}},
        {"tables": {"a": 1, "b": "x"}},
        {"tables": [{"a": 1}, {"a": 2}], "title": "Hills"},
    ],
)
def test_pointers_lead_into_the_line(tmp_path, fields):
    line = {"id": "d", "text": "Five.", **fields}
    path = tmp_path / "corpus.jsonl.gz"
    path.write_bytes(gzip.compress(json.dumps(line).encode()))
    [document] = read_corpus(path)
    assert document.data == fields
    assert_points_home(document, line)


def test_arrays_of_objects_become_tables_and_grids_stay_in_the_data():
    [document] = read_corpus([{"text": "Five.", **MATCH}])
    assert document.tables == {
        "record": [{"a/b.c~d": 1, "a/b.e": [2, 3], "x.y": 4}],
        "events": [{"at.min": 5}, {}],
        "events_by": [{"name": "Ann"}, {"name": "Bo"}],
    }
    assert document.pointer("record", 0, "a/b.c~d") == "/a~1b/c~0d"
    assert document.pointer("events_by", 1, "name") == "/events/2/by/0/name"
    assert document.outside == ("/grid",)


def test_the_league_points_into_its_tables():
    document = read_corpus(split="valid").documents[0]
    assert_points_home(document, document.data)


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pl.LazyFrame, pa.table])
def test_frames_become_plain_values(frame):
    columns = {"n": [1.5, float("nan")], "day": [datetime(2024, 1, 31), None]}
    document = with_data(BARE, frame(columns))
    assert document.data == [{"n": 1.5, "day": "2024-01-31"}, {"n": None, "day": None}]
    assert_points_home(document, document.data)


def test_other_types_become_plain_values():
    row = {
        1: np.float32(0.1),
        "d": date(2024, 1, 2),
        "p": Decimal("2.5"),
        "t": (np.int64(1), pd.NA),
    }
    row |= {"s": np.str_("x"), "w": np.datetime64("2024-01-02T10:00", "ns"), "b": np.True_}
    assert json.loads(json.dumps(with_data(BARE, row).data)) == {
        "1": 0.1,
        "d": "2024-01-02",
        "p": 2.5,
        "t": [1, None],
        "s": "x",
        "w": "2024-01-02T10:00:00",
        "b": True,
    }


def test_a_dropped_column_leaves_the_data_too():
    document = with_data(BARE, MATCH)
    rest = without_values(document, [document.pointer("events_by", 0, "name"), "/a~1b/e"])
    assert "Ann" not in json.dumps([rest.data, rest.tables])
    assert rest.data["a/b"] == {"c~d": 1}
    assert_points_home(rest, rest.data)
    assert "Ann" in json.dumps(MATCH)


def test_data_past_a_limit_is_refused(monkeypatch):
    endless = {}
    endless["again"] = endless
    with pytest.raises(GroundingError, match="levels of nesting pass the limit of 64"):
        with_data(BARE, endless)
    monkeypatch.setattr(limits, "CELLS", 100)
    with pytest.raises(GroundingError, match="values pass the limit of 100"):
        with_data(BARE, [list(range(60))] * 2)


def test_row_labels_and_a_programs_own_objects_are_data():
    frame = pd.DataFrame({"rooms": [4]}, index=["Elm"])
    inn = make_dataclass("Inn", ["index", "rooms"])("Elm", 4)
    assert with_data(BARE, frame).data == [{"index": "Elm", "rooms": 4}]
    assert with_data(BARE, iter([inn])).data == [{"index": "Elm", "rooms": 4}]


def test_a_run_of_many_columns_encodes_few_rows_at_once():
    documents = read_corpus([{"text": "One.", "a": 1}] * 2000).documents
    assert list(map(len, chunks(documents, width=50))) == [2000]
    assert list(map(len, chunks(documents, width=10_000))) == [800, 800, 400]
