"""Draws docs/report.png: the HTML report of two simulated games, one aligned and one checked.

Needs playwright, and chromium on PATH:  python experiments/report_picture.py
"""

import shutil
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from grounding import Document, Grounder, make_document, read_corpus
from grounding.corpus.dates import WEEKDAYS
from grounding.report.html import write_html

PICTURE = Path(__file__).parents[1] / "docs" / "report.png"
WINDOW = {"width": 1400, "height": 595}


def opening(game: Document, id: str, sentences: int) -> Document:
    """The first sentences of a game's summary."""
    return make_document(id, game.tokens[: game.sentence_starts[sentences]], game.tables)


def miswritten(game: Document) -> Document:
    """The summary with the loser's score and the day wrong, beside the tables of those two."""
    score = min(team["PTS"] for team in game.tables["team"])
    day = game.tables["game"][0]["DAY"]
    wrong = {str(score): str(score + 10), day: WEEKDAYS[WEEKDAYS.index(day) - 1]}
    tokens = [wrong.get(token, token) for token in game.tokens]
    return replace(game, tokens=tokens, tables={t: game.tables[t] for t in ("team", "game")})


def main() -> None:
    """Train, write the report, point at a word, and take the picture."""
    grounder = Grounder(device="cpu").fit(read_corpus())
    games = read_corpus(split="valid").documents
    pairs = [
        *grounder.align_stream([opening(games[0], "Aligned, with no labels", 6)]),
        *grounder.check_stream([opening(miswritten(games[1]), "Checked: two planted errors", 2)]),
    ]
    with TemporaryDirectory() as folder, sync_playwright() as driver:
        report = Path(folder, "report.html")
        write_html(report, pairs, "Simulated league", grounder.schema)
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport=WINDOW, device_scale_factor=1.25)
        page.goto(report.as_uri())
        for label in "PLAYER_NAME", "PTS.delta":  # the first scrolls the players into view
            page.locator(f"mark[data-label='{label}']").first.focus()
        page.screenshot(path=PICTURE, full_page=True)
    print(f"Wrote {PICTURE}")


if __name__ == "__main__":
    main()
