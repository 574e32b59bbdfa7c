"""The HTML report, as a reader meets it in a browser."""

import pandas as pd
import pytest

from grounding import Document, GroundingError, make_document
from grounding.corpus.schema import Column, Schema, Table
from grounding.report.html import write_html

HILLS = [
    {"_id": "a", "name": "Ben Lomond", "height": 974, "county": "Stirling"},
    {"_id": "b", "name": "Ben More", "height": 1174, "county": "Stirling"},
    {"_id": "c", "name": "Goat Fell", "height": 874, "county": None},
]


def span(document, at, tag, row, value, kind="number", probability=0.9, width=1):
    found = {"tag": tag, "row": row, "value": value, "kind": kind, "probability": probability}
    return document.locate(at, at + width) | found


def aligned(document, *spans):
    spans = [span(document, *arguments) for arguments in spans]
    return document, {"id": document.id, "tokens": document.tokens, "spans": spans}


def hills(id="hills"):
    text = "Ben More , the highest , has 1174 metres against 974"
    return aligned(
        make_document(id, text.split(), {"hill": HILLS}),
        (0, "hill.name", "b", "Ben More", "string", 1.0, 2),
        (4, "hill.height.rank", "b", 1, "word", 0.6),
        (7, "hill.height", "b", 1174),
        (10, "hill.height", "a", 974, "number", 0.7),
    )


def verdict(id="checked", errors=True):
    text = "Goat Fell has 847 metres and 3 paths"
    document = make_document(id, text.split(), {"hill": HILLS})
    flag = {"type": "number", "tag": "hill.height", "row": "c", "expected": 874, "probability": 0.8}
    return document, {
        "id": id,
        "errors": [document.locate(3, 4) | flag] if errors else [],
        "unsupported": [document.locate(6, 7)],
    }


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def in_sight(page, selector):
    """Whether the element is in the window, with nothing over it."""
    return page.locator(selector).evaluate(
        """node => {
            const { x, y, width, height } = node.getBoundingClientRect();
            return document.elementFromPoint(x + width / 2, y + height / 2) === node;
        }"""
    )


def test_a_span_lights_its_cell_and_the_reverse(report):
    page = report([hills()])
    page.hover("mark:text-is('974')")
    assert texts(page, ".cell.lit") == ["974"]
    assert texts(page, ".readout") == ["“974” → hill.height of row a is 974 · probability 0.70"]
    page.hover(".cell:text-is('Ben More')")
    assert texts(page, "mark.lit") == texts(page, ".cell.lit") == ["Ben More"]
    page.hover("h1")
    assert texts(page, ".lit") == []


def test_an_operator_lights_its_column_and_the_reverse(report):
    page = report([hills()])
    page.hover("mark:text-is('highest')")
    assert texts(page, ".cell.lit") == ["1174"]
    assert texts(page, ".cell.peer") == ["974", "1174", "874"]
    page.hover(".cell:text-is('874')")
    assert (texts(page, "mark.lit"), texts(page, "mark.peer")) == ([], ["highest"])


def test_a_subtotal_lights_the_cells_that_it_adds_up(report):
    rows = [{"a": 1, "b": 2, "c": 4, "all": 7}, {"a": 10, "b": 20, "c": 40, "all": 70}]
    columns = (*(Column(name, "number", adds_to="all") for name in "abc"), Column("all", "number"))
    result = aligned(make_document("sums", ["sixty"], {"t": rows}), (0, "t.b.onward", "1", 60))
    page = report([result], schema=Schema((Table("t", columns, 2),)))
    page.hover("mark:text-is('sixty')")
    assert (texts(page, ".cell.lit"), texts(page, ".cell.peer")) == (["20"], ["20", "40"])


def test_dots_in_names_are_not_taken_for_operators(report):
    tables = {"a": [{"b": 1, "b.delta": 2}], "a.b": [{"c.d": 3}]}
    document = make_document("dots", ["two", "three"], tables)
    page = report([aligned(document, (0, "a.b.delta", "0", 2), (1, "a.b.c.d", "0", 3))])
    for word, cell in ("two", "2"), ("three", "3"):
        page.hover(f"mark:text-is('{word}')")
        assert (texts(page, ".cell.lit"), texts(page, ".peer")) == ([cell], [])


def test_errors_show_the_expected_value_and_unsupported_claims_stand_apart(report):
    page = report([verdict("clean", errors=False), verdict()])
    assert texts(page, "#summary") == ["2 documents · 1 error · 2 unsupported claims"]
    assert (texts(page, "mark.error del"), texts(page, "mark.error ins")) == (["847"], ["874"])
    page.hover("mark.error")
    assert texts(page, ".cell.lit") == ["874"]
    page.hover("mark.unsupported >> nth=0")
    assert texts(page, ".lit") == ["3"]
    page.select_option("#order", "most")
    assert texts(page, "h2 a") == ["checked", "clean"]
    page.uncheck("#kinds input[value=unsupported]")
    page.select_option("#order", "unmarked")
    assert texts(page, "h2 a") == ["clean"]


def test_filters_hide_marks_but_no_words(report):
    other = aligned(make_document("other", ["Stirling"], {"hill": HILLS}))
    page = report([hills(), other])
    whole = texts(page, ".text")
    page.fill("#probability", "0.7")
    assert texts(page, "mark") == ["Ben More", "1174", "974"]
    assert texts(page, ".text") == whole
    page.select_option("#tag", "hill.height")
    assert (texts(page, "mark"), texts(page, ".cell.marked")) == (["1174", "974"], ["974", "1174"])
    assert texts(page, "#summary") == ["1 of 2 documents · 2 spans"]
    page.select_option("#tag", "")
    page.fill("#search", "STIRL")
    page.press("#search", "Enter")
    assert texts(page, "h2 a") == ["other"]


def test_the_keyboard_is_enough(report):
    page = report([hills(f"d{n}") for n in range(21)])
    for key in "j", "Tab", "Tab", "Tab":
        page.keyboard.press(key)
    assert texts(page, "mark:focus") == texts(page, ".cell.lit") == ["1174"]
    page.keyboard.press("Enter")
    assert (texts(page, ".cell:focus"), texts(page, "mark.lit")) == (["1174"], ["highest", "1174"])
    page.keyboard.press("Enter")
    assert texts(page, "mark:focus") == ["1174"]
    page.keyboard.type("j" * 20)
    assert texts(page, "h2 a") == texts(page, ":focus") == ["d20"]
    page.keyboard.press("k")
    assert texts(page, ":focus") == ["d19"] and in_sight(page, ":focus")
    page.keyboard.type("/jk")
    assert page.input_value("#search") == "jk"


def test_kinds_and_lights_differ_in_more_than_colour(report):
    document = make_document("kinds", list("abcd"), {"hill": HILLS})
    kinds = enumerate(["number", "string", "category", "word"])
    page = report([aligned(document, *((n, "hill.name", "a", 1, k) for n, k in kinds)), verdict()])
    look = """nodes => nodes.map(node => getComputedStyle(node))
        .map(style => [style.borderTopStyle, style.borderBottomStyle, style.outlineStyle].join())"""
    before = page.locator("mark").evaluate_all(look)
    assert len(set(before)) == 6
    page.hover("mark >> nth=0")
    assert page.locator("mark").evaluate_all(look)[0] not in before


@pytest.mark.parametrize(
    "markup",
    ["</script><img src=x onerror=console.log(1)>", "<!--<script>", "\"'&amp;{{ 7*7 }}\u2028%"],
)
def test_markup_stays_text(report, markup):
    rows = [{"_id": markup, markup: markup}, {markup: [markup, 1]}]
    document = make_document(markup, [markup] * 3, {markup: rows, "one": {markup: markup}})
    flag = {"tag": f"{markup}.{markup}", "row": markup, "expected": markup, "probability": 1}
    checked = {"id": markup, "errors": [document.locate(0, 1) | flag], "unsupported": []}
    pairs = [
        aligned(document, (1, flag["tag"], markup, markup)),
        (document, checked | {"note": markup}),
    ]
    page = report(pairs, markup)
    assert texts(page, "title") == texts(page, "h1") == texts(page, "ins") == [markup]
    assert texts(page, "h2 a") == texts(page, "dt") == texts(page, "dd") == [markup] * 2
    assert texts(page, ".text")[0] == " ".join([markup] * 3)
    assert texts(page, "td.cell")[:2] == [markup, f"{markup}; 1"]
    page.hover("mark >> nth=0")
    assert texts(page, ".cell.lit") == [markup]
    assert page.locator("img").count() == 0


def test_raw_text_keeps_its_spacing_past_emoji_and_overlaps(report):
    text = "🏔🏔  It's 974 m.\n\nHigh!"
    offsets = [(0, 2), (4, 8), (9, 12), (13, 14), (14, 15), (17, 22)]
    document = Document("raw", [text[a:b] for a, b in offsets], [0], {"hill": HILLS}, text, offsets)
    wide, inner = (2, "hill.height", "a", 974, "number", 1, 2), (3, "hill.gone", "z", None)
    page = report([aligned(document, wide, inner)])
    assert (texts(page, ".text"), texts(page, "mark")[0]) == ([text], "974 m")


def test_empty_and_odd_input(report):
    frame = pd.DataFrame({"n": [1.5, None], "big": [2**63 + 1, 0], "s": [pd.NA, "None"]})
    page = report(
        [
            aligned(make_document("", [], None)),
            aligned(make_document("\ud800", ["\udc00"], {"none": [], "bare": [{}], "t": frame})),
        ]
    )
    assert texts(page, "td.cell") == ["1.5", str(2**63 + 1), "", "", "0", "None"]
    assert texts(report([]), "#summary") == ["0 documents · 0 spans"]


def test_700_documents_are_drawn_a_page_at_a_time(report, tmp_path):
    page = report(hills(f"d {n}") for n in range(700))
    assert texts(page, "#summary") == ["700 documents · 2,800 spans"]
    assert (tmp_path / "report.html").read_text("utf-8").count("Goat Fell") == 1
    page.click("#next")
    assert texts(page, "h2 a") == [f"d {n}" for n in range(20, 40)]
    page.goto(f"{page.url}#d%20699")
    page.wait_for_selector("a:text-is('d 699'):focus")
    assert page.input_value("#page") == "35"


def test_a_long_table_is_drawn_where_it_matters(report):
    rows = [{"name": f"hill {n}", "height": n} for n in range(10_000)]
    document = make_document("long", ["9876"], {"hill": rows})
    page = report([aligned(document, (0, "hill.height", "9876", 9876))])
    drawn = page.locator("tbody th").count()
    assert drawn < 100
    page.hover("mark")
    assert texts(page, ".cell.lit") == ["9876"] and in_sight(page, ".cell.lit")
    page.click(".gap button >> nth=-1")
    assert texts(page, "tbody th")[drawn:] == [str(n) for n in range(9877, 10_000)]


def test_a_cell_comes_into_the_part_of_its_table_that_the_window_shows(report):
    document = make_document("cut off", ["18"], {"hill": [{"n": n} for n in range(60)]})
    page = report([hills(), hills(), aligned(document, (0, "hill.n", "18", 18))])
    page.hover("mark:text-is('18')")
    assert in_sight(page, ".cell.lit")


def test_every_span_of_a_trained_model_finds_its_cell(report, grounder, league_valid):
    pairs = list(grounder.align_stream(league_valid.corpus.documents[:2]))
    page = report(pairs, schema=grounder.schema)
    lit = page.locator("mark").evaluate_all(
        """marks => marks.map(mark => {
            mark.focus();
            return document.querySelector(".cell.lit").textContent;
        })"""
    )
    spans = [span for _, alignment in pairs for span in alignment["spans"]]
    plain = [(s, cell) for s, cell in zip(spans, lit, strict=True) if s["tag"].count(".") == 1]
    assert len(plain) > 40
    assert [str("" if s["value"] is None else s["value"]) for s, _ in plain] == [
        c for _, c in plain
    ]
    assert pairs[0][0].tables["player"][0]["PLAYER_NAME"] in texts(page, "tbody th")


def test_a_trained_model_s_error_lights_the_expected_value(report, grounder, league_valid):
    game = league_valid.corpus.documents[0]
    player = game.tables["player"][0]
    text = f"{player['PLAYER_NAME']} scored {player['PTS'] + 7} points ."
    pairs = grounder.check_stream([make_document("wrong", text.split(), game.tables)])
    page = report(pairs, schema=grounder.schema)
    page.hover("mark.error")
    assert texts(page, "ins") == texts(page, ".cell.lit") == [str(player["PTS"])]
    assert f"player.PTS of {player['PLAYER_NAME']}" in texts(page, ".readout")[0]


def test_a_wrong_pair_is_refused_and_the_old_file_kept(tmp_path):
    (path := tmp_path / "report.html").write_text("old")
    with pytest.raises(GroundingError, match="'a' is paired with the result for 'b'"):
        write_html(path, [hills(), (hills("a")[0], hills("b")[1])])
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
