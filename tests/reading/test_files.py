"""Files in the forms that programs save them in, and one text about a whole file."""

import bz2
import gzip
import json
import re
from zipfile import ZipFile

import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from grounding import GroundingError, check, read_corpus
from grounding.corpus import limits
from grounding.corpus.readers import read_data, read_records

RECORDS = [
    {"name": "Peña", "height": 0.1, "text": "Peña is 0.1 km high."},
    {"name": "Moss", "height": 2.5, "text": "Moss is 2.5 km high."},
]
FRAME = pd.DataFrame(RECORDS)
SHORT = FRAME.astype({"height": "float32"})


def dump(value, **options):
    return lambda path: path.write_text(json.dumps(value, **options))


SAVERS = {
    "columns.json": FRAME.to_json,
    "indented.json": lambda path: FRAME.to_json(path, indent=2),
    "index.json": lambda path: FRAME.to_json(path, orient="index"),
    "split.json": lambda path: FRAME.to_json(path, orient="split"),
    "table.json": lambda path: FRAME.to_json(path, orient="table", index=False),
    "numbered.json": lambda path: FRAME.to_json(path, orient="table"),
    "records.json.gz": lambda path: FRAME.to_json(path, orient="records"),
    "lines.json": lambda path: FRAME.to_json(path, orient="records", lines=True),
    "lines.jsonl.xz": lambda path: FRAME.to_json(path, orient="records", lines=True),
    "wrapped.json": dump({"count": 2, "links": [{"next": None}], "results": RECORDS}, indent=1),
    "wrapped.jsonl": dump({"response": {"hills": RECORDS}}),
    "jq.json": lambda path: path.write_text("".join(json.dumps(r, indent=1) for r in RECORDS)),
    "a.csv.gz": lambda path: FRAME.to_csv(path, index=False),
    "a.TSV.bz2": lambda path: path.write_bytes(bz2.compress(FRAME.to_csv(sep="\t").encode())),
    "a.parquet": SHORT.set_axis([7, 3]).to_parquet,
    "a.feather": FRAME.to_feather,
}


def content(corpus):
    return [(d.text, {c: str(cell) for c, cell in d.data.items()}) for d in corpus]


@pytest.mark.parametrize("name", SAVERS)
def test_files_as_programs_save_them(name, tmp_path):
    SAVERS[name](tmp_path / name)
    assert content(read_corpus(tmp_path / name)) == content(read_corpus(RECORDS))


@pytest.mark.parametrize("frame", [SHORT, pl.from_pandas(SHORT), pa.Table.from_pandas(SHORT)])
def test_any_frame_is_a_corpus(frame):
    assert content(read_corpus(frame)) == content(read_corpus(RECORDS))


def test_one_line_with_rows_of_its_own_is_one_document(tmp_path):
    dump({"text": "Two.", "results": RECORDS})(tmp_path / "a.json")
    [document] = read_corpus(tmp_path / "a.json")
    assert document.text == "Two." and len(document.tables["results"]) == 2


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl.gz", gzip.compress(b'{"tokens": []}\n' * 99)[:-20], "cannot be unpacked"),
        ("a.csv.gz", b"a,text", "cannot be unpacked"),
        ("a.parquet", b"PAR1", "not a readable file"),
        ("a.json", b'{\n"results": [\n{"text": }]}', "broken JSON at line 3"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damaged_files_are_named(name, content, message, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(GroundingError, match=f"{name}: {message}"):
        read_corpus(tmp_path / name)


@pytest.mark.parametrize("name", ["a.csv", "a.json"])
def test_an_empty_file_is_no_data(name, tmp_path):
    (tmp_path / name).touch()
    with pytest.raises(GroundingError, match=f"{name} is empty"):
        check("It costs 5.", tmp_path / name)


@pytest.mark.parametrize(
    ("name", "saved", "options"),
    [
        ("Peña", "cp1252", {}),
        ("Søren", "cp1252", {}),
        ("Toruń", "cp1250", {"language": "pl"}),
        ("Müller", "cp850", {"encoding": "cp850"}),
        ("Peña", "utf-8-sig", {"encoding": "UTF8"}),
    ],
)
def test_one_accent_in_a_long_file(name, saved, options, tmp_path):
    rows = [f"Ana Lopez;Madrid;{n}" for n in range(200)]
    rows.insert(30, f"{name};Madrid;3")
    (tmp_path / "a.csv").write_bytes("\r\n".join(["name;town;n", *rows]).encode(saved))
    assert read_records(tmp_path / "a.csv", **options)[30]["name"] == name


@pytest.mark.parametrize(
    ("cell", "saved", "language"),
    [
        ("18°C", "cp1252", "en"),
        ("5µg", "cp1252", "en"),
        ("5 µg/m³", "cp1252", "de"),
        ("Москва и область", "cp1251", "ru"),
        ("東京都の気温", "cp932", "ja"),
        ("東京都の気温", "cp932", "xx"),
    ],
)
def test_the_language_chooses_the_code_page(cell, saved, language, tmp_path):
    (tmp_path / "a.csv").write_bytes(("dose\n" + f"{cell}\n" * 50).encode(saved))
    assert read_data(tmp_path / "a.csv", language=language)[1:] == [[cell]] * 50


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("title", ['"Population estimates" 1 2', '"Towns" and "cities" (000s)'])
def test_a_title_may_begin_with_a_quotation(title, separator, tmp_path):
    lines = [title, "town|people", '"Ayr, North"|5', '"Wick"|7']
    (tmp_path / "a.csv").write_text("\n".join(lines).replace("|", separator))
    body = [["Ayr, North", "5"], ["Wick", "7"]]
    assert read_data(tmp_path / "a.csv") == [[title, None], ["town", "people"], *body]
    assert [list(row.values()) for row in read_records(tmp_path / "a.csv")] == body


@pytest.mark.parametrize("read", [read_data, read_records])
@pytest.mark.parametrize(
    ("line", "limit"), [("1,2\n", "ROWS"), ("\n", "ROWS"), ("1,", "SEPARATORS")]
)
def test_a_small_packed_file_that_is_too_large(read, line, limit, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, limit, 1000)
    broken_end = '"'  # which would be reported, were the file read that far
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(f"a,b\n{line * 2000}{broken_end}".encode()))
    with pytest.raises(GroundingError, match="a.csv.gz: .* pass the limit of 1,000;"):
        read(tmp_path / "a.csv.gz", separator=",")


@pytest.mark.parametrize("encoding", ["klingon", "zip"])
def test_an_unknown_encoding_is_refused(encoding, tmp_path):
    (tmp_path / "a.csv").write_text("a\n1")
    with pytest.raises(GroundingError, match=f"no data.encoding={encoding}"):
        read_records(tmp_path / "a.csv", encoding=encoding)


def workbook(path, rows, merged=(), **formats):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    for cell, style in formats.items():
        book.active[cell].number_format = style
    book.save(path)
    return path


@pytest.mark.parametrize(
    ("number", "style", "language", "cell"),
    [
        (1830.5, '"£"#,##0.00', "en", "£1,830.50"),
        (-830, '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"_);_(@_)', "en", "-$830"),
        (1830.5, "#,##0.00\\ [$€-407];[Red]-#,##0.00", "de", "1.830,50 €"),
        (1.234, '0.0" km"', "de", "1,234 km"),
        (2.4, '£0.0"m"', "en", "£2.4m"),
        (2_400_000, '£0.0,,"m"', "en", "£2400000"),
        (24, '0" rooms"', "en", 24),
        (1e6, "0.00E+00", "en", 1e6),
        (24, "[$-409]General", "en", 24),
        (1.5 / 24, "[h]:mm", "en", "90 min"),
        (26 / 24, "[h]:mm:ss", "en", "1560 min"),
        (95 / 86_400, "mm:ss", "en", "95 s"),
        (1.5 / 24, "h:mm", "en", "01:30:00"),
    ],
)
def test_a_number_format_gives_its_currency_or_unit(tmp_path, number, style, language, cell):
    path = workbook(tmp_path / "a.xlsx", [["price"], [number]], A2=style)
    assert read_records(path, language=language) == [{"price": cell}]
    assert read_data(path, language=language)["Sheet"][1] == [cell]


STACKED = [
    ["Cottages"],
    [],
    ["village", "price", None, "text"],
    [None, "low", "high"],
    ["Coldby", 1, 0.5, "One._x000D_\nTwo."],
    [None, 3, 4, "Three."],
]
MERGED = ["A1:D1", "A3:A4", "B3:C3", "D3:D4", "A5:A6"]


def test_merged_cells_hold_in_every_row(tmp_path):
    path = workbook(tmp_path / "a.xlsx", STACKED, MERGED, C5="0%", B5="0_%")
    assert read_records(path) == [
        {"village": "Coldby", "price low": 1, "price high": 50, "text": "One.\nTwo."},
        {"village": "Coldby", "price low": 3, "price high": 4, "text": "Three."},
    ]
    assert read_data(path) == {
        "Sheet": [
            ["Cottages"] * 4,
            [None] * 4,
            ["village", "price", "price", "text"],
            ["village", "low", "high", "text"],
            ["Coldby", 1, "50%", "One.\nTwo."],
            ["Coldby", 3, 4, "Three."],
        ]
    }


def test_hidden_rows_and_columns_are_left_out(tmp_path, caplog):
    rows = [
        ["name", "salary", "bonus", "age"],
        ["Ann", 81, 9, 34],
        ["Bo", 7, 8, 9],
        ["Cy", 1, 2, 51],
    ]
    book = openpyxl.load_workbook(workbook(path := tmp_path / "a.xlsx", rows))
    book.active.column_dimensions.group("B", "C", hidden=True)
    book.active.row_dimensions[3].hidden = True
    book.save(path)
    assert read_records(path) == [{"name": "Ann", "age": 34}, {"name": "Cy", "age": 51}]
    assert "not read: column B, column C, row 3" in caplog.text
    [error] = check("Cy has an age of 56.", path)["errors"]
    assert error["cells"] == ["/Sheet/3/3"]
    assert [cell for row in read_data(path)["Sheet"] for cell in row if cell] == [
        *("name", "age", "Ann", 34, "Cy", 51)
    ]


@pytest.mark.parametrize(("saved", "cell"), [(None, None), ("0", None), ("14", 14)])
def test_a_formula_needs_its_result(saved, cell, tmp_path):
    path = workbook(tmp_path / "raw.xlsx", [["day", "week"], [2, "=A2*7"]])
    with ZipFile(path) as raw, ZipFile(tmp_path / "a.xlsx", "w") as edited:
        for name in raw.namelist():
            result = f"</f><v>{saved or ''}</v>".encode()
            edited.writestr(name, re.sub(rb"</f><v ?(/>|></v>)", result, raw.read(name)))
    if cell:
        assert read_records(tmp_path / "a.xlsx") == [{"day": 2, "week": cell}]
    else:
        with pytest.raises(GroundingError, match="B2 of sheet 'Sheet' have no saved result"):
            read_records(tmp_path / "a.xlsx")


SHEET = "Sales\n\nregion,2019\nNorth,5\nSouth,7\n"
GRID = [["Sales", None], [None, None], ["region", "2019"], ["North", "5"], ["South", "7"]]
API = {"id": 3, "text": "kept", "results": [{"n": 5}, {"n": 7}]}


@pytest.mark.parametrize(
    ("data", "name", "text", "options", "whole"),
    [
        ("a.csv", "r.md", "# Sales\nThey rose.\n", {}, True),
        ("a.csv", "r.md", "One.\nTwo.\nThree.", {}, True),
        ("a.csv", "r.txt", "Sales rose.", {}, True),
        ("a.csv", "r.txt", "Sales rose.\n\nMuch.", {}, True),
        ("a.csv", "r.txt", "North sold 5.\nSouth sold 7.\n", {}, False),
        ("a.csv", "r.md", "North sold 5.\nSouth sold 7.\n", {}, False),
        ("a.csv", "r.txt", "North sold 5.\nSouth sold 7.\n", {"whole": True}, True),
        ("a.json", "r.txt", "Sales rose.\nMuch.", {}, True),
    ],
)
def test_a_text_is_about_the_whole_file_or_a_line_each(data, name, text, options, whole, tmp_path):
    (tmp_path / "a.csv").write_text(SHEET)
    dump(API, indent=1)(tmp_path / "a.json")
    (tmp_path / name).write_text(text)
    corpus = read_corpus(tmp_path / data, texts=tmp_path / name, **options)
    if whole:
        assert [(d.id, d.text, d.data) for d in corpus] == [
            ("r", text, GRID if data == "a.csv" else API)
        ]
    else:
        assert [d.text for d in corpus] == text.splitlines()


def test_a_line_too_many_is_not_taken_for_one_text(tmp_path):
    (tmp_path / "a.csv").write_text(SHEET)
    (tmp_path / "r.txt").write_text("One.\nTwo.\nThree.\n")
    with pytest.raises(GroundingError, match="3 lines for 2 documents.*\n.*data.whole=true"):
        read_corpus(tmp_path / "a.csv", texts=tmp_path / "r.txt")


SHOPS = "shop,sales\nNorth,4\nSouth,7\n"


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "form",
    [
        "```csv\n{}```\n",
        "```\n{}```",
        "\n~~~~ csv\n{}~~~~\n\n",
        "```csv\n{}",
        "{}```\n",
        "Sure, here it is:\n\n```csv\n{}```\n\nAsk, if you need more, any time.\n",
    ],
)
def test_a_code_fence_around_csv_is_no_row(form, end, separator, tmp_path):
    path = tmp_path / "a.csv"
    path.write_text(form.format(SHOPS.replace(",", separator)), newline=end)
    assert read_records(path) == [{"shop": "North", "sales": "4"}, {"shop": "South", "sales": "7"}]


def test_a_fenced_file_keeps_its_line_numbers_and_names_what_is_not_read(tmp_path, caplog):
    path = tmp_path / "a.csv"
    path.write_text(f"```csv\n{SHOPS}```\nThat is all.\n")
    assert read_data(path) == [[None, None], ["shop", "sales"], ["North", "4"], ["South", "7"]]
    assert "from line 6" in caplog.text
    assert [e["cells"] for e in check("South had sales of 9.", path)["errors"]] == [["/3/1"]]


@pytest.mark.parametrize("form", ["{}", "```csv\n{}```\n"])
def test_a_code_fence_inside_a_cell_stays(form, tmp_path):
    text = "Run it:\n```sh\nmake\n```\nDone."
    (tmp_path / "a.csv").write_text(form.format(f'size,text\n5" pipe,"{text}"\n2,Fine.\n'))
    assert [d.text for d in read_corpus(tmp_path / "a.csv")] == [text, "Fine."]
