"""Marking flags in the HTML report, passing the review on, and scoring with it."""

import json

import pytest
from pages import (
    attributes,
    checked,
    downloaded_csv,
    faulty,
    flag,
    in_sight,
    mixed,
    proof,
    texts,
)

from grounding.metrics.labels import read_lines
from grounding.metrics.mistakes import score_flags
from grounding.report.html import write_html

PAIRS = [faulty("a"), faulty("b"), faulty("c", 1)]


def statuses(page):
    return attributes(page, ".finding.flag", "data-status")


def marked(page):
    """The claims that have a status, each with it."""
    nodes = "mark:not([data-status=''])"
    return list(zip(texts(page, nodes), attributes(page, nodes, "data-status"), strict=True))


def notes(page):
    return [note.input_value() for note in page.locator("textarea").all()]


def exported(page, path):
    with page.expect_download() as download:
        page.click("#export-review")
    download.value.save_as(path)
    return path


def open_review(page, path):
    page.set_input_files("#review-file", path)
    return page.inner_text(f"#notice:has-text('{path.name}')")


def review_file(path, id, **lists):
    empty = {"errors": [], "false_alarms": [], "undecided": []}
    path.write_text(json.dumps({"id": id} | empty | lists))
    return path


def test_a_review_by_key_crosses_pages_and_says_when_it_is_done(report):
    page = report([faulty(f"d{n}", 1) for n in range(21)])
    page.keyboard.type("n" + "rw" * 10)
    assert texts(page, "h2 a") == ["d20"] and in_sight(page, ".finding.lit .reason")
    page.keyboard.type("pu")
    assert texts(page, "#progress span") == ["19 of 21 reviewed: 10 right, 9 wrong"]
    page.keyboard.type("cwrong row\nwr")
    assert texts(page, "#progress span") == ["21 of 21 reviewed: 11 right, 10 wrong"]
    assert "Every flag is reviewed" in page.inner_text("#notice")
    page.select_option("#status", "noted")
    assert (texts(page, "h2 a"), notes(page)) == (["d19"], ["wrong row"])


def test_keys_act_on_the_chosen_flag_wherever_the_pointer_is(report):
    page = report(PAIRS)
    page.keyboard.type("w")
    assert "Nothing is chosen" in page.inner_text("#notice") and not any(statuses(page))
    page.keyboard.type("n")
    page.click(".finding [value=right] >> nth=0")
    page.keyboard.type("n")
    page.hover(".reason >> nth=0")
    assert (texts(page, "mark.lit"), texts(page, "mark.chosen")) == (["847"], ["highest"])
    page.keyboard.type("w")
    assert statuses(page) == ["right", "wrong", "", "", ""]


def test_a_click_on_a_cell_or_on_nothing_leaves_the_flag_chosen(report):
    page = report(PAIRS)
    page.click("mark:has-text('847') >> nth=1")
    page.click(".cell.key")
    page.keyboard.type("cwrong row\n")
    page.click("#summary")
    page.keyboard.type("w")
    assert (statuses(page), notes(page)[2]) == (["", "", "wrong", "", ""], "wrong row")
    page.keyboard.type("jr")  # the flag that was chosen is in another document
    assert statuses(page) == ["", "", "wrong", "", ""]


def test_missed_errors_are_marked_passed_on_and_give_recall(report, tmp_path):
    page = report([pair := mixed()])
    page.keyboard.type("ner")
    page.click("mark:text-is('3022')")
    page.keyboard.type("w")
    assert "press e" in page.inner_text("#notice")
    page.keyboard.type("e")
    page.click("mark:text-is('3')")
    page.click(".chosen [value=missed]")
    page.click("mark:text-is('Goat Fell')")
    page.keyboard.type("eu")
    expected = [("847", "right"), ("3", "missed"), ("3022", "missed")]
    assert marked(page) == expected
    assert texts(page, "#progress span") == ["1 of 1 reviewed: 1 right, 0 wrong · 2 missed"]
    rows = [(row["type"], row["review"], row["score"]) for row in downloaded_csv(page)]
    assert rows == [
        ("number", "right", "0.5"),
        ("unsupported", "missed", "0.5"),
        ("supported", "", "0.5"),
        ("supported", "missed", "0.5"),
    ]
    path = exported(page, tmp_path / "mine.jsonl")
    scores = score_flags(read_lines(path), [pair[1]])
    assert scores["all"] == scores["number"] == {"p": 1, "r": 1 / 3, "f1": 0.5}

    page.evaluate("localStorage.clear()")
    page = report([pair])
    open_review(page, path)
    assert marked(page) == expected and texts(page, ".claim b") == ["847", "3", "3022"]
    page.select_option("#status", "missed")
    page.keyboard.type("nn")
    assert texts(page, "mark.chosen") == ["3022"]
    better = checked(pair[0], flag("3022 in all", [], 3), supported=[proof("847", [], 847, "a")])
    assert marked(report([better])) == [("847", "missed"), ("3022 in all", "right")]


def test_reviews_with_token_positions_alone_are_read_from_files_and_storage(report, tmp_path):
    def at(start, end, text):
        return {"start": start, "end": end, "text": text, "type": "number", "reason": "Why."}

    # The last two are of a text that has been edited since.
    wrong = [at(1, 2, "Fell"), at(6, 7, "13"), at(12, 13, "302")]
    path = review_file(tmp_path / "old.jsonl", "mixed", errors=[at(3, 5, "847 metres"), *wrong])
    page = report([mixed()])
    assert "2 matched no claim" in open_review(page, path)
    assert marked(page) == [("Goat Fell", "missed"), ("847", "right")]
    page.evaluate(
        """localStorage.clear();
        localStorage[`grounding ${entries[0].digest} 3 4 874`] = '{"status":"wrong","note":""}'"""
    )
    page.reload()
    assert marked(page) == [("847", "wrong")]
    page.keyboard.type("nu")
    page.reload()
    assert marked(page) == []


@pytest.mark.parametrize("view", ["documents", "list"])
def test_review_filters_and_the_csv_follow_marks_and_imports(report, tmp_path, view):
    page = report(PAIRS)
    page.click(f"#views [value={view}]")
    page.select_option("#status", "open")
    page.keyboard.type("nrw")
    assert texts(page, "mark") == ["847", "highest", "847"]
    page.click(".chosen [value=right]")  # it stays for a note, and is not counted
    page.keyboard.type("csure")
    assert "2 errors (3 hidden)" in page.inner_text("#summary") and notes(page) == ["sure", "", ""]
    assert [(row["id"], row["text"]) for row in downloaded_csv(page)] == [
        ("b", "highest"),
        ("c", "847"),
    ]
    open_review(page, review_file(tmp_path / "c.jsonl", "c", errors=PAIRS[2][1]["errors"]))
    page.click("#next-flag")
    assert texts(page, "mark") == texts(page, "mark.chosen") == ["highest"]


def test_next_flag_steps_through_those_marked_wrong(report):
    page = report(PAIRS)
    page.keyboard.type("nwrrww")
    page.select_option("#status", "wrong")
    visited = []
    for _ in range(4):
        page.click("#next-flag")
        visited += texts(page, "article:has(.chosen) h2 a")
    assert visited == ["a", "c", "b", "a"]  # the surest first


def test_a_note_is_shown_whole_and_search_finds_it(report):
    page = report(PAIRS)
    note = "The owner may have meant the évening opening. " * 4
    page.fill("textarea >> nth=3", note)
    fits = "note => note.scrollHeight <= note.clientHeight && note.scrollWidth <= note.clientWidth"
    page.fill("#search", "evening")
    assert texts(page, "h2 a") == ["b"] and page.locator("textarea >> nth=1").evaluate(fits)
    page.click("#views [value=list]")
    assert (notes(page), texts(page, ".hit")) == ([note], ["évening"] * 4)
    assert page.locator("textarea").evaluate(fits)


def test_marks_outlive_a_reload_and_a_new_report_but_not_a_new_text(report):
    page = report(PAIRS)
    for button in "right] >> nth=0", "wrong] >> nth=1", "right] >> nth=4", "right] >> nth=4":
        page.click(f".finding [value={button}")
    page.fill("textarea >> nth=2", "ask")
    page.reload()
    assert (statuses(page), notes(page)[2]) == (["right", "wrong", "", "", ""], "ask")
    page.click("#next-flag")
    assert page.input_value(".finding.chosen textarea") == "ask"
    assert statuses(report([faulty("a", 1)])) == ["right"]
    edited, verdict = faulty("a", 1)
    object.__setattr__(edited, "text", edited.text.replace("Goat", "Boat"))
    assert statuses(report([(edited, verdict)])) == [""]


def test_a_colleague_opens_the_review_and_it_scores_the_marked_flags(report, tmp_path):
    page = report(PAIRS)
    page.keyboard.type("nrwrcunsure\u2028é\n")
    path = exported(page, tmp_path / "mine.jsonl")
    scores = score_flags(read_lines(path), [verdict for _, verdict in PAIRS])
    assert (scores["all"]["p"], scores["number"]["p"], scores["word"]["p"]) == (2 / 3, 1, 0)
    assert scores["review"] == {"marked": 3, "unmarked": 2}

    page.evaluate("localStorage.clear()")
    page = report(PAIRS[1:])
    page.keyboard.type("nwcown\n")
    message = open_review(page, path)
    assert "Read 2 marks" in message and "1 in conflict" in message and "2 matched no" in message
    assert (statuses(page), notes(page)[1]) == (["wrong", "", ""], "own / unsure\u2028é")
    page.click("#notice button:text-is('Take all theirs')")
    assert statuses(page) == ["right", "", ""]
    page.click("#notice button:text-is('Undo')")
    assert (statuses(page), notes(page)[1]) == (["wrong", "", ""], "own")


def test_conflicts_are_shown_and_kept_until_each_is_settled(report, tmp_path):
    page = report(PAIRS)
    page.keyboard.type("nwwr")
    path = review_file(tmp_path / "ann.jsonl", "a", errors=PAIRS[0][1]["errors"])
    assert "2 in conflict" in open_review(page, path)
    page.click("#notice button:text-is('Show the conflicts')")
    page.reload()
    assert texts(page, ".conflict span") == ["You say wrong flag; ann.jsonl says right flag."] * 2
    page.click("button:text-is('Take theirs') >> nth=0")
    page.click("button:text-is('Keep mine')")
    page.select_option("#status", "")
    assert statuses(page) == ["right", "wrong", "right", "", ""]
    assert texts(page, ".conflict span") == []


def test_undoing_an_import_spares_marks_made_since(report, tmp_path):
    page = report(PAIRS)
    open_review(page, review_file(tmp_path / "ann.jsonl", "a", errors=PAIRS[0][1]["errors"]))
    page.click(".finding [value=wrong] >> nth=0")
    page.click("#notice button:text-is('Undo')")
    assert statuses(page) == ["wrong", "", "", "", ""]


@pytest.mark.parametrize("content", ["", "id,text", json.dumps(PAIRS[0][1])])
def test_another_file_is_not_taken_for_a_review(report, tmp_path, content):
    (path := tmp_path / "other.jsonl").write_text(content)
    page = report(PAIRS)
    assert "is not a review" in open_review(page, path) and not any(statuses(page))


def test_a_browser_that_keeps_nothing_says_so(report):
    page = report(PAIRS)
    page.evaluate("Storage.prototype.setItem = () => { throw new Error() }; 0")
    page.keyboard.type("nr")
    assert statuses(page)[0] == "right" and "Export the review" in page.inner_text("#notice")


def test_firefox_keeps_marks_over_a_reload(firefox, tmp_path):
    write_html(path := tmp_path / "report.html", [mixed()])
    firefox.send("Navigate", url=path.as_uri())
    firefox.type("ncsure\ue006w")  # WebDriver's code for Return
    firefox.click("mark.unsupported")
    firefox.type("e")
    firefox.send("Refresh")
    script = """return Array.from(document.querySelectorAll(".finding"),
        (row) => [row.dataset.status, row.querySelector("textarea").value])"""
    assert firefox.send("ExecuteScript", script=script) == [["wrong", "sure"], ["missed", ""]]


def test_a_later_run_is_scored_only_where_the_review_speaks():
    def at(*starts):
        return [{"start": start, "end": start + 1, "type": "number"} for start in starts]

    review = {"id": "a", "errors": at(0, 2), "false_alarms": at(4, 6), "undecided": at(8)}
    scores = score_flags([review], [{"id": "a", "errors": at(0, 4, 8, 10)}])
    assert scores["all"] == {"p": 0.5, "r": 0.5, "f1": 0.5}
    assert scores["review"] == {"marked": 2, "unmarked": 2}
