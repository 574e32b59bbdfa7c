"""Marking flags in the HTML report, passing the review on, and scoring with it."""

import json

import pytest
from pages import attributes, faulty, in_sight, texts

from grounding.metrics.labels import read_lines
from grounding.metrics.mistakes import score_flags

PAIRS = [faulty("a"), faulty("b"), faulty("c", 1)]


def statuses(page):
    return attributes(page, ".finding.flag", "data-status")


def notes(page):
    return [note.input_value() for note in page.locator(".finding input").all()]


def exported(page, path):
    with page.expect_download() as download:
        page.click("#export-review")
    download.value.save_as(path)
    return path


def open_review(page, path):
    page.set_input_files("#review-file", path)
    return page.inner_text(f"#notice:has-text('{path.name}')")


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


def test_keys_mark_the_flag_that_the_reader_is_looking_at(report):
    page = report(PAIRS)
    page.keyboard.type("n\nw")
    page.hover(".cell:text-is('Ben More') >> nth=0")
    assert texts(page, ".cell.lit") == ["974", "1174", "874"]
    page.hover("mark:has-text('847') >> nth=1")
    page.keyboard.type("rr")
    assert statuses(page) == ["wrong", "", "right", "right", ""]


def test_marks_outlive_a_reload_and_a_new_report_but_not_a_new_text(report):
    page = report(PAIRS)
    for button in "right] >> nth=0", "wrong] >> nth=1", "right] >> nth=4", "right] >> nth=4":
        page.click(f".finding [value={button}")
    page.fill(".finding input >> nth=2", "ask")
    page.reload()
    assert (statuses(page), notes(page)[2]) == (["right", "wrong", "", "", ""], "ask")
    page.click("#next-flag")
    assert page.input_value(".finding.lit input") == "ask"
    assert statuses(report([faulty("a", 1)])) == ["right"]
    document, verdict = faulty("a", 1)
    object.__setattr__(document, "text", document.text.replace("Goat", "Boat"))
    assert statuses(report([(document, verdict)])) == [""]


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
    assert "Read 2 marks" in message and "1 replaced yours" in message and "2 matched no" in message
    assert (statuses(page), notes(page)[1]) == (["right", "", ""], "own / unsure\u2028é")
    page.click("#notice button:text-is('Undo')")
    assert (statuses(page), notes(page)[1]) == (["wrong", "", ""], "own")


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


def test_a_later_run_is_scored_only_where_the_review_speaks():
    def at(*starts):
        return [{"start": start, "end": start + 1, "type": "number"} for start in starts]

    review = {"id": "a", "errors": at(0, 2), "false_alarms": at(4, 6), "undecided": at(8)}
    scores = score_flags([review], [{"id": "a", "errors": at(0, 4, 8, 10)}])
    assert scores["all"] == {"p": 0.5, "r": 0.5, "f1": 0.5}
    assert scores["review"] == {"marked": 2, "unmarked": 2}
