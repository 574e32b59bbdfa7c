"""The HTML report's documents, as a reader meets them in a browser."""

import pandas as pd
import pytest
from pages import (
    HEIGHTS,
    HILLS,
    aligned,
    attributes,
    checked,
    document,
    faulty,
    flag,
    hills,
    in_sight,
    mixed,
    proof,
    span,
    texts,
)

from grounding import GroundingError, make_document
from grounding.corpus.pointers import step
from grounding.report.html import write_html


def test_a_span_lights_its_cell_and_the_reverse(report):
    page = report([hills()])
    page.hover("mark:text-is('974')")
    assert texts(page, ".cell.lit") == ["974"]
    [readout] = texts(page, ".readout")
    assert readout == "“974” · hill.height is 974 · probability 0.70"
    page.hover(".cell:text-is('Ben More')")
    assert texts(page, "mark.lit") == texts(page, ".cell.lit") == ["Ben More"]
    page.hover(".cell:text-is('874')")
    assert texts(page, "mark.lit") == ["highest"]
    page.hover("h1")
    assert texts(page, ".lit") == []


def test_a_flag_gives_its_reason_and_lights_all_its_cells(report):
    page = report([faulty()])
    assert texts(page, ".reason") == ["Goat Fell's height is 874.", "Ben More is higher."]
    assert attributes(page, "mark.error", "data-correction") == ["874", None]
    page.hover(".reason >> nth=1")
    assert texts(page, "mark.lit") == ["highest"]
    assert (texts(page, ".cell.lit"), texts(page, ".key")) == (["974", "1174", "874"], ["874"])
    assert texts(page, ".finding.lit small") == ["rank(height) · 3 cells · probability 0.50"]
    page.hover("mark.unsupported")
    assert texts(page, ".lit") == ["3"]


def test_a_flag_shows_its_replacement_and_no_raw_value_and_it_is_not_copied(report):
    text = "Sales were $13.7bn and costs $9bn ."
    flags = flag("$13.7bn", ["/sales"], 4033, replacement="$4.0bn"), flag("$9bn", ["/costs"], 70)
    page = report([checked(document(text, {"sales": 4033, "costs": 70}), *flags)])
    assert attributes(page, "mark", "data-correction") == ["$4.0bn", None]
    assert texts(page, "ins") == ["$4.0bn"]
    page.click(".text", click_count=3, position={"x": 25, "y": 25})
    assert page.evaluate("getSelection().toString()").strip() == text


def test_a_supported_claim_is_quiet_until_it_is_chosen(report):
    page = report([mixed()])
    assert texts(page, "mark.supported") == ["Goat Fell", "3022"]
    assert texts(page, ".claim b") == ["847"] and page.locator("[data-label]").count() == 0
    page.click("mark:text-is('3022')")
    assert texts(page, ".cell.lit") == ["974", "1174", "874"]
    assert texts(page, ".chosen .why > *") == [
        "Supported: the data gives 3022.",
        "sum(hill.height) · 3 cells · probability 0.70",
    ]
    for _ in "unsupported", "error", "supported":
        page.keyboard.press("Shift+Tab")
    assert (texts(page, ".claim b"), texts(page, ".cell.lit")) == (
        ["Goat Fell", "847"],
        ["Goat Fell"],
    )


def test_claims_within_one_token_are_marked_apart(report):
    text = document("🏔 It was 1-1 .")
    _, verdict = checked(text, flag("1-1", [], 2), supported=[proof("1-1", [], 1, "home")])
    verdict["supported"][0] |= {"char_end": 10, "text": "1"}
    verdict["errors"][0] |= {"char_start": 11, "text": "1"}
    page = report([(text, verdict)])
    page.keyboard.type("nr")
    page.reload()
    assert texts(page, "mark") == ["1", "1"]
    assert attributes(page, "mark", "data-status") == ["", "right"]


@pytest.mark.parametrize("rows", [20, 60])
def test_pointing_brings_a_cell_from_below_the_window_and_leaves_the_page_still(report, rows):
    data = {"t": [{"name": f"hill {n}", "n": n} for n in range(rows)]}
    flags = [flag(word, [f"/t/{rows - 1}/n"], rows - 1) for word in "abcde"]
    page = report([checked(document("a b c d e", data), *flags), faulty()])
    assert not in_sight(page, "td.error >> nth=0")
    card = page.locator("article >> nth=0").bounding_box()
    page.hover("mark >> nth=0")
    assert in_sight(page, "td.error >> nth=0")
    assert page.locator("article >> nth=0").bounding_box() == card


def test_the_keyboard_crosses_between_marks_and_cells_and_pages(report):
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
    kinds = ["number", "string", "category", "word"]
    spans = [span(kind, HEIGHTS[:1], 1, kind=kind) for kind in kinds]
    page = report([aligned(document(" ".join(kinds)), *spans), mixed()])
    look = """nodes => nodes.map(node => getComputedStyle(node))
        .map(style => [style.borderTopStyle, style.borderBottomStyle, style.outlineStyle]
            .concat(style.borderBottomWidth).join())"""
    before = page.locator("mark").evaluate_all(look)
    assert len(set(before)) == 7
    page.hover("mark >> nth=0")
    assert page.locator("mark").evaluate_all(look)[0] not in before


@pytest.mark.parametrize(
    "markup", ["</script><img/src=x/onerror=console.log(1)><!--<script>", "\"'&amp;{{7*7}}%?#+"]
)
def test_markup_stays_text(report, markup):
    data = {markup: [{markup: markup}, {markup: [markup, 1]}], "one": {markup: markup}}
    cells = [f"{step(markup)}/0{step(markup)}"]
    fields = dict.fromkeys(["tag", "row", "query"], markup) | {"replacement": markup * 2}
    error = flag(markup, cells, markup * 2, type="name", **fields)
    pair = checked(document(f"{markup}\u2028", data, markup), error)
    page = report([(pair[0], pair[1] | {"note": markup})], markup)
    for selector in "title", "h1", "h2 a", ".warning", "mark", "dt", "dd", "#by-tag span":
        assert texts(page, selector) == [markup]
    assert texts(page, "tbody .cell") == [markup, f"{markup}; 1"]
    assert texts(page, "ins") == [markup * 2]
    page.fill("#search", markup)
    page.fill("textarea", markup)
    page.reload()
    assert texts(page, ".text .hit") == [markup] and texts(page, "#notice") == [""]
    page.click("#views [value=list]")
    assert page.input_value("textarea") == markup and page.locator("img").count() == 0


def test_raw_text_keeps_its_spacing_past_emoji_and_overlaps(report):
    text = "🏔🏔  It's 974 m.\n\nHigh!"
    page = report([aligned(document(text), span("974 m.", [], 974), span("m.", ["/gone"], None))])
    assert (texts(page, ".text"), texts(page, "mark")[0]) == ([text], "974 m.")
    page.hover("mark >> nth=0")
    assert texts(page, ".lit") == ["974 m."]


def test_empty_and_odd_input(report):
    frame = pd.DataFrame({"n": [1.5, None], "big": [2**63 + 1, 0], "s": [pd.NA, "None"]})
    odd = make_document("\ud800", ["\udc00"], {"none": [], "bare": [{}], "t": frame})
    page = report([aligned(make_document("", [], None)), aligned(odd)])
    assert texts(page, "td.cell") == ["1.5", str(2**63 + 1), "", "", "0", "None"]
    page.keyboard.type("jjnprwc")
    page = report([])
    page.keyboard.type("jknprwc")
    assert texts(page, "#summary") == ["0 documents · 0 spans"]


def test_a_long_table_is_drawn_where_it_matters(report):
    rows = [{"name": f"hill {n}", "height": n} for n in range(10_000)]
    page = report(
        [aligned(document("9876", {"hill": rows}), span("9876", ["/hill/9876/height"], 1))]
    )
    drawn = page.locator("tbody th").count()
    assert drawn < 100
    page.hover("mark")
    assert texts(page, ".cell.lit") == ["9876"] and in_sight(page, ".cell.lit")
    page.click(".gap button >> nth=-1")
    assert texts(page, "tbody th")[drawn:] == [f"hill {n}" for n in range(9878, 10_000)]


def test_a_flag_on_thousands_of_cells_lights_them_as_they_are_drawn(report):
    data = {"n": [{"n": n} for n in range(3000)], "in": [{"of": [[n]] * 4} for n in range(3000)]}
    column = [f"/n/{n}/n" for n in range(3000)]
    scattered = [f"/in/{n}/of/0/0" for n in range(3000)]
    page = report([checked(document("a b", data), flag("a", column, 0), flag("b", scattered, 0))])
    page.click("mark >> nth=0")
    before = page.locator(".cell.lit").count()
    page.click(".more.lit")
    assert page.locator(".cell.lit").count() == before + 200
    page.keyboard.press("n")
    assert texts(page, ".cell.lit") == [str(n) for n in range(500)]
    assert "3,000 cells" in page.inner_text(".readout")


@pytest.mark.parametrize(
    ("data", "pointer"),
    [
        ([[str(row * 2000 + n) for n in range(2000)] for row in range(5)], "/4/1876"),
        ([{"of": [{"n": 5 * item + n} for n in range(5)]} for item in range(2000)], "/1975/of/1/n"),
        ({f"key {n}": n for n in range(10_000)}, "/key 9876"),
    ],
    ids=["wide", "nested", "record"],
)
def test_large_data_of_any_shape_is_drawn_in_part(report, data, pointer):
    page = report([aligned(document("9876", data), span("9876", [pointer], 9876))])
    page.click("mark")
    assert texts(page, ".cell.lit") == ["9876"] and in_sight(page, ".cell.lit")
    assert page.locator(".cell").count() < 1500


def test_a_cell_comes_into_the_part_of_its_table_that_the_window_shows(report):
    rows = [{"n": n} for n in range(40)]
    page = report([hills(), aligned(document("18", {"t": rows}), span("18", ["/t/18/n"], 18))])
    page.hover("mark:text-is('18')")
    assert in_sight(page, ".cell.lit")


def test_a_closed_branch_opens_for_its_cell(report):
    page = report([hills()])
    page.click(".data summary")
    page.hover("mark:text-is('974')")
    assert in_sight(page, ".cell.lit")


def test_a_grid_s_merged_headers_span_their_columns(report):
    grid = [["", "Sales", "", "Costs", "Costs"], ["", *["2019", "2018"] * 2], ["North", *"1234"]]
    page = report([aligned(document("2", {"data": grid}), span("2", ["/data/2/2"], 2))])
    assert attributes(page, "thead tr:first-child th", "colspan") == [None, "2", "2"]
    page.hover("mark")
    assert texts(page, ".guide") == ["Sales", "2018", "North"]


def test_a_series_is_a_chart_with_the_claimed_points(report):
    rows = [{"year": 1900 + n, "flat": 1, "level": 100 - abs(n - 75)} for n in range(101)]
    cells = [f"/rows/{row}/level" for row in (75, *range(50, 101))]
    page = report([checked(document("peak 90", {"rows": rows}), flag("90", cells, 100))])
    assert texts(page, ".chart span") == ["100", "25", "1900", "level", "2000"]
    assert attributes(page, ".point", "style") == ["left: 75%; top: 0%;"]
    page.hover("mark")
    assert page.locator(".cell.lit").count() == 51 and in_sight(page, ".key")
    band, plot = (page.locator(part).bounding_box() for part in (".band", ".plot"))
    assert band["width"] / plot["width"] == pytest.approx(0.5, abs=0.02)


def test_on_a_phone_a_tap_shows_the_cell_and_the_end_has_a_next_button(report, phone):
    rows = [{f"c{column}": 100 * row + column for column in range(20)} for row in range(30)]
    text = "Some words . " * 60 + "It is 2818 . " + "More words . " * 60
    wrong = flag("2818", ["/t/28/c17"], 2817)
    pairs = [checked(document(text, {"t": rows}, f"d{n}"), wrong) for n in range(21)]
    page = report(pairs, on=phone)
    page.tap("mark >> nth=1")
    assert all(in_sight(page, lit) for lit in ("mark.lit", ".cell.lit", ".lit [value=right]"))
    assert page.evaluate("document.documentElement.scrollWidth") == 380
    page.tap("footer button:has-text('Next')")
    assert texts(page, "h2 a") == ["d20"] and in_sight(page, "h2 a")
    assert not page.is_visible("footer kbd >> nth=0")


def test_every_span_of_a_trained_model_finds_its_cell(report, grounder, league_valid):
    pairs = list(grounder.align_stream(league_valid.corpus.documents[:2]))
    page = report(pairs, schema=grounder.schema)
    lit = page.locator("mark").evaluate_all(
        """marks => marks.map(mark => {
            mark.focus();
            return document.querySelector(".cell.key").textContent;
        })"""
    )
    spans = [span for _, alignment in pairs for span in alignment["spans"]]
    plain = [(s["value"], cell) for s, cell in zip(spans, lit, strict=True) if "query" not in s]
    assert len(plain) > 40
    assert [str("" if value is None else value) for value, _ in plain] == [c for _, c in plain]
    row = next(span["row"] for span in spans if span["tag"] == "player.PLAYER_NAME")
    name, points = (pairs[0][0].tables["player"][int(row)][c] for c in ("PLAYER_NAME", "PTS"))
    assert name in texts(page, "tbody th")
    page.click("#views [value=list]")
    assert {f"player.PLAYER_NAME is {name}", f"player.PTS of {name} is {points}"} <= set(
        texts(page, ".reason")
    )


def test_a_trained_model_s_error_lights_the_expected_value(report, grounder, league_valid):
    game = league_valid.corpus.documents[0]
    player = game.tables["player"][0]
    text = f"{player['PLAYER_NAME']} scored {player['PTS'] + 7} points ."
    page = report(grounder.check_stream([make_document("wrong", text.split(), game.tables)]))
    page.hover("mark.error")
    assert texts(page, "ins") == texts(page, ".cell.lit") == [str(player["PTS"])]
    assert player["PLAYER_NAME"] in texts(page, ".reason")[0]


def test_data_that_documents_share_is_stored_once(tmp_path):
    pairs = [aligned(document("a", {"own": n, "hill": HILLS}, str(n))) for n in range(3)]
    write_html(tmp_path / "report.html", pairs)
    assert (tmp_path / "report.html").read_text("utf-8").count("Goat Fell") == 1


def test_a_wrong_pair_is_refused_and_the_old_file_kept(tmp_path):
    (path := tmp_path / "report.html").write_text("old")
    with pytest.raises(GroundingError, match="'a' is paired with the result for 'b'"):
        write_html(path, [hills(), (hills("a")[0], hills("b")[1])])
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
