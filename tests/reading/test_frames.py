"""The index, durations and nanoseconds of frames, and of the files that they are saved in."""

import subprocess
import sys
from datetime import timedelta

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import grounding
from grounding import Document, GroundingError, read_corpus
from grounding.corpus import limits
from grounding.corpus.readers import read_data, read_records
from grounding.corpus.tables import with_data


def data_of(value):
    return with_data(Document("d", [], [], {}), value).data


def saved_stream(frame, path):
    table = pa.Table.from_pandas(frame)
    with pa.ipc.new_stream(path, table.schema) as writer:
        writer.write_table(table, max_chunksize=1)
    return path


FORMS = {
    "pandas": lambda frame, folder: frame,
    "table": lambda frame, folder: pa.Table.from_pandas(frame),
    "batch": lambda frame, folder: pa.RecordBatch.from_pandas(frame),
    "reader": lambda frame, folder: pa.Table.from_pandas(frame).to_reader(1),
    "parquet": lambda frame, folder: frame.to_parquet(path := folder / "a.parquet") or path,
    "feather": lambda frame, folder: frame.to_feather(path := folder / "a.feather") or path,
    "stream": lambda frame, folder: saved_stream(frame, folder / "a.arrow"),
}
INDEXES = [
    (pd.Index(["N", "S"], name="region"), {"region": ["N", "S"]}),
    (pd.Index(["N", "S"]), {"index": ["N", "S"]}),
    (pd.RangeIndex(3, 7, 2, name="week"), {"week": [3, 5]}),
    (pd.RangeIndex(2019, 2021), {"index": [2019, 2020]}),
    (pd.to_datetime(["2024-03-01", "2024-03-02"]), {"index": ["2024-03-01", "2024-03-02"]}),
    (pd.MultiIndex.from_arrays([["N", "S"], [1, 2]]), {"level_0": ["N", "S"], "level_1": [1, 2]}),
    (pd.Index([8, 9], name="sales"), {"sales 2": [8, 9]}),
    (pd.Index([5, 7], name="sales"), {}),
    (pd.Index([12, 4]), {}),
    (pd.RangeIndex(2), {}),
]


@pytest.mark.parametrize("form", FORMS)
def test_an_index_is_a_column_unless_it_numbers_the_rows(form, tmp_path):
    for index, columns in INDEXES:
        frame = pd.DataFrame({"sales": [5, 7]}, index=index)
        rows = pd.DataFrame(columns | {"sales": [5, 7]}).to_dict("records")
        assert read_records(FORMS[form](frame, tmp_path)) == rows
        source = FORMS[form](frame, tmp_path)
        assert (read_data if hasattr(source, "suffix") else data_of)(source) == rows


def test_a_series_keeps_labels_that_repeat():
    assert data_of(pd.Series([5, 7], ["N", "S"])) == {"N": 5, "S": 7}
    assert data_of(pd.Series([5, 7], ["N", "N"], name="sales")) == [
        {"index": "N", "sales": 5},
        {"index": "N", "sales": 7},
    ]
    assert data_of(pl.Series([5, 7])) == [5, 7]


LENGTHS = {"90 min": 5400, "120 min": 7200, "3 days": 259_200, "-45 s": -45, "1500 ms": 1.5}
DURATIONS = [timedelta(seconds=seconds) for seconds in LENGTHS.values()]


@pytest.mark.parametrize("form", FORMS)
def test_durations_in_frames(form, tmp_path):
    frame = pd.DataFrame({"took": pd.to_timedelta([*DURATIONS, None]).as_unit("ns")})
    assert [row["took"] for row in read_records(FORMS[form](frame, tmp_path))] == [*LENGTHS, None]


def test_durations_of_other_types():
    array = np.array(DURATIONS, "timedelta64[ns]")
    for durations in (DURATIONS, array, list(array), pl.Series(DURATIONS)):
        assert data_of(durations) == list(LENGTHS)


def test_a_duration_is_checked_in_any_unit():
    data = [
        {"film": "Heat", "length": timedelta(minutes=90)},
        {"film": "Up", "length": DURATIONS[1]},
    ]
    right, wrong = (grounding.check(f"Heat has a length of {n} hours.", data) for n in (1.5, 3.5))
    assert not right["errors"] and not right["unsupported"]
    assert [error["cells"] for error in wrong["errors"]] == [["/0/length"]]


def test_nanoseconds_need_no_pandas(tmp_path):
    moment = pa.array([1_700_000_000_123_456_789], pa.timestamp("ns"))
    columns = {"at": moment, "log": pa.ListArray.from_arrays([0, 1], moment)}
    columns["lag"] = pa.StructArray.from_arrays([pa.array([2001], pa.duration("ns"))], ["mean"])
    pl.from_arrow(pa.table(columns)).write_parquet(tmp_path / "a.parquet")
    program = """if True:
        import sys
        class Absent:
            def find_spec(self, name, *_):
                if name == "pandas":
                    raise ModuleNotFoundError(name)
        sys.meta_path.insert(0, Absent())
        from grounding.corpus.readers import read_data
        print(ascii(read_data(sys.argv[1])))"""
    printed = subprocess.check_output([sys.executable, "-c", program, tmp_path / "a.parquet"])
    at = "2023-11-14T22:13:20.123456"
    assert printed.decode().strip() == ascii([{"at": at, "log": [at], "lag": {"mean": "2 µs"}}])
    assert data_of([pd.Timestamp(1_700_000_000_123_456_789)]) == [at]


def test_too_many_rows_are_refused_unread(tmp_path):
    pl.DataFrame({"n": np.zeros(limits.ROWS + 1)}).write_parquet(tmp_path / "a.parquet")
    with pytest.raises(GroundingError, match="a.parquet: 1,000,001 rows pass the limit"):
        read_data(tmp_path / "a.parquet")


def test_without_pyarrow_the_extra_is_named(tmp_path, monkeypatch):
    (tmp_path / "a.parquet").write_bytes(b"PAR1")
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(GroundingError, match=r'a.parquet: .* pip install ".\[parquet\]"'):
        read_corpus(tmp_path / "a.parquet")
