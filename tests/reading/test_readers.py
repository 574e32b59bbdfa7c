import csv
import io
import json
from datetime import date

import openpyxl
import pandas as pd
import pytest

from grounding import GroundingError, read_corpus
from grounding.corpus import limits
from grounding.corpus.inference import infer_schema
from grounding.corpus.readers import read_records, read_texts, stream_documents
from grounding.corpus.values import cell_reader

HEADER = ["name", "height", "text"]
ROWS = [
    ["Beinn Dòrain", 1076.5, 'Beinn Dòrain, the "small stream", is 1,076.5 m; it’s steep.'],
    ["Ben Lomond", 974, "Ben Lomond rises to 974 metres.\nIt is busy."],
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def content(corpus):
    """The texts, and the cells as training reads them."""
    [table] = infer_schema(corpus.documents).tables
    return [
        (d.text, {c.name: cell_reader(c)(d.tables[table.name][0][c.name]) for c in table.columns})
        for d in corpus
    ]


EXPECTED = [(text, {"name": (name,), "height": (height,)}) for name, height, text in ROWS]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def save_workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


CLEAN = as_csv([HEADER, *ROWS])
EUROPEAN = [[name, str(height).replace(".", ","), text] for name, height, text in ROWS]
FILES = {
    "clean.csv": CLEAN.encode(),
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "windows.CSV": CLEAN.encode("cp1252"),
    "unicode.txt": as_csv([HEADER, *ROWS], delimiter="\t").encode("utf-16"),
    "tabs.tsv": as_csv([HEADER, *ROWS], delimiter="\t").encode(),
    "semicolons.csv": as_csv([HEADER, *EUROPEAN], delimiter=";").encode(),
    "sep.csv": ("sep=|\n" + as_csv([HEADER, *ROWS], delimiter="|")).encode(),
    "title.csv": as_csv([["Hills"], [], HEADER, ROWS[0], ["", "", ""], HEADER, ROWS[1]]).encode(),
    "spaced.csv": as_csv([[" name", "height ", "Text", ""], *ROWS]).encode(),
    "pandas.csv": pd.DataFrame(RECORDS).to_csv().encode(),
    "flat.jsonl": "\r\n\r\n".join(map(json.dumps, RECORDS)).encode("utf-16"),
    "list.json": json.dumps(RECORDS, indent=2).encode("utf-8-sig"),
}


@pytest.mark.parametrize("name", FILES)
def test_files_as_people_save_them(name, tmp_path):
    (tmp_path / name).write_bytes(FILES[name])
    assert content(read_corpus(tmp_path / name, text="text")) == EXPECTED


def test_frames_lists_and_workbooks(tmp_path):
    save_workbook(tmp_path / "a.xlsx", notes=[["Read me"]], hills=[["Hills"], [], HEADER, *ROWS])
    for source in (RECORDS, pd.DataFrame(RECORDS), tmp_path / "a.xlsx"):
        assert content(read_corpus(source, text="text")) == EXPECTED
    with pytest.raises(GroundingError, match="no sheet 'x'; it has Sheet, notes, hills"):
        read_corpus(tmp_path / "a.xlsx", sheet="x")


def test_a_workbook_is_read_as_it_shows(tmp_path):
    path = tmp_path / "a.xlsx"
    book = save_workbook(path, s=[["share", "code", "day"], [0.455, 7, date(2024, 2, 1)]])
    book["s"]["A2"].number_format, book["s"]["B2"].number_format = "0.0%", "000"
    book.save(path)
    assert read_records(path) == [{"share": 45.5, "code": "007", "day": "2024-02-01"}]


def test_tsv_with_bare_quotes(tmp_path):
    (tmp_path / "a.tsv").write_text('n\ttext\n1\t"Go," he said\n')
    assert read_records(tmp_path / "a.tsv") == [{"n": "1", "text": '"Go," he said'}]


def test_jsonl_keeps_tokens_ids_and_starts(tmp_path):
    tables = {"t": [{"_id": 7, "a": 1}, {"a": [2, 3]}]}
    lines = [
        {"id": 5, "tokens": ["a b", ".", "c"], "sentence_starts": [0, 1], "tables": tables},
        {"text": "", "tables": {"t": []}},
        {"text": "No table."},
    ]
    (tmp_path / "a.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    given, empty, bare = read_corpus(tmp_path / "a.jsonl")
    assert (given.id, given.tokens, given.sentence_starts) == ("5", ["a b", ".", "c"], [0, 1])
    assert [given.row_id("t", position) for position in (0, 1)] == ["7", "1"]
    assert (empty.id, empty.sentences, bare.tables) == ("1", [], {})


def test_a_stream_reads_no_further_than_asked(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"tokens": ["a"]}\nbroken\n')
    stream = stream_documents(tmp_path / "a.jsonl")
    assert next(stream).tokens == ["a"]
    with pytest.raises(GroundingError, match="line 2"):
        next(stream)


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.jsonl", b'{"tokens": []}\n{"text": ', "line 2: broken JSON"),
        ("a.jsonl", b'{"tokens": []}\n7', "line 2: expected one object"),
        ("a.jsonl", b'{"body": "x"}', "line 1: no column 'text'.*one of body"),
        ("a.jsonl", b'{"tokens": "a b"}', "list of strings"),
        ("a.jsonl", b'{"tokens": ["a", 1]}', "list of strings"),
        ("a.jsonl", b'{"tokens": ["a"], "sentence_starts": [0, 4]}', "sentence_starts"),
        ("a.jsonl", b'{"tokens": [], "tables": {"t": [{"_id": 1}, {}]}}', "share the _id '1'"),
        ("a.jsonl", b'{"text": "caf\xe9"}', "save it as UTF-8"),
        ("a.jsonl", b'{"a":' * 10_000, "nested too deeply"),
        ("a.csv", b"", "no rows"),
        ("a.csv", b"a,b\n1,2", "no column 'text'; set data.text to one of a, b"),
        ("a.csv", b"a,a,text\n1,2,x", "2 columns are called 'a'"),
        ("a.csv", b"a,text\n1,x\n2,y, z\n", "line 3: 3 cells under a header of 2"),
        ("a.csv", b'a,text\n1,"x\n2,y\n', "line 2 is broken"),
        ("a.xlsx", b"a,text", "not a readable workbook"),
        ("a.xls", b"", "save it as .xlsx"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_mistakes_name_the_file_and_the_place(name, data, message, tmp_path):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(GroundingError, match=f"{name}.*{message}"):
        read_corpus(tmp_path / name)


def test_a_file_past_the_limit_is_not_read(tmp_path):
    with (tmp_path / "a.csv").open("wb") as file:
        file.truncate(limits.WHOLE_FILE_BYTES + 1)
    with pytest.raises(GroundingError, match="pass the limit"):
        read_corpus(tmp_path / "a.csv")


def test_lines_take_the_place_of_texts(tmp_path):
    lines = tmp_path / "out.txt"
    lines.write_bytes("One\u2028more.\r\n\r\n".encode())
    corpus = read_corpus([{"n": 1}, {"n": 2}], texts=lines)
    assert [d.text for d in corpus] == ["One\u2028more.", ""]
    assert corpus.documents[1].tables == {"record": [{"n": 2}]}
    with pytest.raises(GroundingError, match="2 lines for 3 documents"):
        read_corpus([{"n": 1}] * 3, texts=lines)
    lines.write_text("a\nb\nc")
    with pytest.raises(GroundingError, match="3 lines for 2 documents"):
        read_corpus([{"n": 1}] * 2, texts=lines)


def test_records_with_a_folder_of_texts(tmp_path, caplog):
    for name in ("ben_lomond.txt", "stray.txt", ".hidden.txt"):
        (tmp_path / name).write_text(f"In {name}")
    rows = [
        {"n": 1, "hill": "Ben Lomond"},
        {"n": 2, "hill": "Ben Lomond"},
        {"n": 3, "hill": "Goat Fell"},
    ]
    paired, stray = read_corpus(rows, texts=tmp_path)
    assert (paired.id, paired.text) == ("ben_lomond", "In ben_lomond.txt")
    assert (paired.tables, stray.tables) == ({"record": rows[:2]}, {"record": []})
    assert "Goat Fell" in caplog.text and "stray.txt" in caplog.text
    assert [(d.id, d.tables) for d in read_texts(tmp_path)] == [("ben_lomond", {}), ("stray", {})]
    with pytest.raises(GroundingError, match="no cell of n names a file"):
        read_corpus(rows, texts=tmp_path, id="n")
