"""Finding things in the HTML report: filters, search, the list, the address, and paper."""

import re

from pages import (
    aligned,
    checked,
    document,
    downloaded_csv,
    faulty,
    flag,
    hills,
    in_sight,
    mixed,
    proof,
    texts,
)


def many(count=60):
    """Every other document has a second, doubtful error."""
    return [faulty(f"d {n}", 1 + n % 2) for n in range(count)]


def top_of(page, id):
    return page.locator(f"article:has(a:text-is('{id}'))").bounding_box()["y"]


def test_the_worst_come_first_and_the_summary_filters(report):
    page = report([faulty("clean", 0), faulty("one", 1), faulty("two", 2)])
    assert texts(page, "h2 a") == ["two", "one", "clean"]
    assert texts(page, "#by-type button") == ["number2", "word1"]
    assert texts(page, "#by-tag button") == ["hill.height2", "hill.height.rank1"]
    assert texts(page, "#by-phrase button") == ["8472", "highest1"]
    for facet in "type", "tag", "phrase":
        page.click(f"#by-{facet} button >> nth=1")
        assert (texts(page, "h2 a"), texts(page, "mark")) == (["two"], ["highest"])
        page.click("#chosen button")
    page.select_option("#order", "given")
    assert texts(page, "h2 a") == ["clean", "one", "two"]


def test_each_text_has_its_score_and_the_mean_is_of_those_that_pass(report):
    true = checked(document("It is 974", id="true"), supported=[proof("974", [], 974, "a")])
    page = report([true, mixed(), faulty(), checked(document("No comment", id="silent"))])
    assert texts(page, "h2 .score") == ["score 0.00", "score 0.50", "score 1.00"]
    assert texts(page, "#mean > *") == ["Mean score 0.50", "1 text with no claim and no score"]
    page.select_option("#order", "score")
    assert texts(page, "h2 a") == ["silent", "faulty", "mixed", "true"]
    page.select_option("#having", "marks")
    assert texts(page, "#mean > *") == ["Mean score 0.25"]


def test_the_summary_and_the_slider_are_about_errors_and_a_count_has_no_column(report):
    names = [f"/hill/{row}/name" for row in range(3)]
    count = flag("Four", names, 3, tag="hill.name", row="Ben Lomond", query="count(hill)")
    page = report([mixed(), checked(document("Four hills"), count)])
    assert texts(page, "#by-tag button") == ["hill.height1", "count of hill1"]
    page.fill("#probability", "0.9")
    assert texts(page, "mark") == ["Goat Fell", "3", "3022"]
    page.fill("#probability", "0")
    page.click("#by-type button")
    assert texts(page, "mark") == ["847", "Four"]
    page.click("#by-tag button >> nth=1")
    page.hover("mark")
    assert page.inner_text(".readout").startswith("“Four” · count of hill · count(hill)")


def test_what_a_filter_hides_is_counted_as_hidden(report):
    page = report([faulty("clean", 0), faulty()])
    whole = texts(page, ".text")
    assert texts(page, "#summary") == ["2 documents · 2 errors · 2 unsupported claims"]
    page.uncheck("#kinds input[value=unsupported]")
    page.fill("#probability", "0.8")
    expected = "2 documents · 1 error (1 hidden) · 2 unsupported claims hidden"
    assert (texts(page, "#summary"), texts(page, "mark")) == ([expected], ["847"])
    assert texts(page, ".text") == whole
    page.select_option("#having", "none")
    assert texts(page, "h2 a") == ["clean"]


def test_search_finds_words_apart_and_marks_them(report):
    written = {
        "both": "LeBron James fed Kyrie Irving for a double - double",
        "one": "Irving had a double–double (and Otávio a double)",
        "neither": "A double , then a double",
    }
    page = report([aligned(document(text, id=id)) for id, text in written.items()])
    for query, ids, hits in [
        ("irving  LeBron", ["both"], ["LeBron", "Irving"]),
        ("double-double", ["both", "one"], ["double - double", "double–double"]),
        ('"kyrie irving"', ["both"], ["Kyrie Irving"]),
        ("(and otavio", ["one"], ["(and", "Otávio"]),
        ("NEITH", ["neither"], ["neith"]),
        ("[.*", [], []),
    ]:
        page.fill("#search", query)
        assert (texts(page, "h2 a"), texts(page, ".hit")) == (ids, hits)


def test_the_list_shows_marks_in_context_and_leads_to_their_documents(report):
    page = report(many(3))
    page.click("#views [value=list]")
    assert texts(page, ".list mark") == ["847", "highest", "847", "847", "3", "3", "3"]
    assert texts(page, ".context")[1] == "It is the highest ."
    page.click(".list a >> nth=1")
    assert texts(page, "mark:focus") == ["highest"] and in_sight(page, ".key")
    page.go_back()
    assert page.locator(".list .finding").count() == 7
    page.fill("#search", "highest")
    assert texts(page, ".list mark") == texts(page, ".hit") == ["highest"]


def test_the_csv_has_what_passes_the_filters_as_text(report):
    page = report([faulty("=id"), faulty("other", 1)])
    page.click("#by-type button[value=word]")
    page.click(".finding [value=wrong]")
    page.fill("textarea", '@me, "é"')
    [row] = downloaded_csv(page)
    assert (row["id"], row["text"], row["context"]) == ("'=id", "highest", "It is the highest .")
    assert (row["reason"], row["review"]) == ("Ben More is higher.", "wrong")
    assert row["note"] == '\'@me, "é"'


def test_reload_and_back_keep_the_filters_and_the_place(report):
    page = report(many())
    page.type("#search", "goat")
    page.uncheck("#kinds input[value=unsupported]")
    page.click("#next")
    page.locator("a:text-is('d 10')").scroll_into_view_if_needed()
    top = top_of(page, "d 10")
    page.wait_for_url(lambda url: "#d%2041?" not in url)

    def is_as_left():
        unticked = not page.is_checked("#kinds input[value=unsupported]")
        same = page.input_value("#search") == "goat" and abs(top_of(page, "d 10") - top) < 2
        return unticked and same

    page.reload()
    assert is_as_left()
    page.select_option("#having", "none")
    page.go_back()
    assert is_as_left() and page.input_value("#having") == "all"
    for _ in "page", "kind", "search":
        page.go_back()
    assert page.input_value("#search") == "" and page.input_value("#page") == "1"


def test_the_slider_keeps_the_document_in_view(report):
    page = report(many())
    page.select_option("#having", "marks")
    page.uncheck("#kinds input[value=unsupported]")
    page.goto(page.url.partition("#")[0] + "#d%2045")
    page.wait_for_selector("a:text-is('d 45'):focus")
    top = top_of(page, "d 45")
    for least in "0.6", "0.9", "0":
        page.fill("#probability", least)
        assert in_sight(page, "a:text-is('d 45')")
    assert abs(top_of(page, "d 45") - top) < 2


def test_a_link_shows_its_document_under_any_filter_or_says_that_there_is_none(report):
    page = report(many())
    address = page.url
    page.click("#by-type button[value=word]")
    page.goto(f"{address}#d%2042")
    page.wait_for_selector("a:text-is('d 42'):focus")
    assert in_sight(page, ":focus") and "does not pass the filters" in texts(page, "#notice")[0]
    assert texts(page, "#summary")[0].startswith("30 of 60 documents")
    page.goto(f"{address}#d99%")
    page.wait_for_selector("#notice:has-text('no document “d99%”')")


def print_preview(page):
    page.emulate_media(media="print")
    try:
        page.wait_for_selector("#paper article")
        return page.inner_text("body"), page.evaluate(
            """Math.max(...Array.from(document.querySelectorAll("#paper .cell"),
                (cell) => cell.getBoundingClientRect().right))"""
        )
    finally:
        page.emulate_media(media="null")


def test_paper_has_every_document_or_says_which(report):
    sheets = []
    for count in 20, 60:
        page = report([hills(f"d{n}") for n in range(count)])
        sheets.append(len(re.findall(rb"/Type /Page\b", page.pdf())))
    assert sheets[1] > 2 * sheets[0]
    assert len(re.findall(r"^d\d+", print_preview(page)[0], re.MULTILINE)) == 60
    page = report([aligned(document("a", {}, f"d{n}")) for n in range(230)])
    assert "1–200 of 230 documents. For others, turn to page 11" in print_preview(page)[0]


def test_paper_has_every_column(report):
    rows = [{"name": f"row {n}"} | {f"C{c}": 1000 + c for c in range(60)} for n in "ab"]
    page = report([checked(document("a", {"t": rows}))])
    text, right = print_preview(page)
    assert {f"C{column}" for column in range(60)} <= set(text.split())
    assert right < 700  # the width of A4, less its margins
