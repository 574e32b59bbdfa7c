"""Small results for the report's tests, and ways to look at a page."""

import csv
import re

from grounding import Document

HILLS = [
    {"height": 974, "name": "Ben Lomond", "county": "Stirling"},
    {"height": 1174, "name": "Ben More", "county": "Stirling"},
    {"height": 874, "name": "Goat Fell", "county": None},
]
HEIGHTS = [f"/hill/{row}/height" for row in range(3)]


def document(text, data=None, id="d"):
    offsets = [match.span() for match in re.finditer(r"\S+", text)]
    tokens = [text[first:last] for first, last in offsets]
    starts = [at for at in range(len(tokens)) if at == 0 or tokens[at - 1] == "."]
    data = {"hill": HILLS} if data is None else data
    return Document(id, tokens, starts, {}, text, offsets, data=data)


def place(document, words):
    tokens, words = document.tokens, words.split()
    start = next(at for at in range(len(tokens)) if tokens[at : at + len(words)] == words)
    return document.locate(start, start + len(words))


def span(words, cells, value, **fields):
    usual = {"tag": "hill.height", "row": "", "kind": "number", "probability": 0.9}
    return words, usual | {"cells": cells, "value": value} | fields


def flag(words, cells, expected, **fields):
    usual = {"tag": "hill.height", "row": "", "type": "number", "probability": 0.8}
    usual |= {"reason": f"It is {expected}.", "replacement": None}
    return words, usual | {"cells": cells, "expected": expected} | fields


def proof(words, cells, value, query, **fields):
    usual = {"tag": "hill.height", "row": "", "type": "number", "probability": 0.7}
    return words, usual | {"cells": cells, "value": value, "query": query} | fields


def aligned(document, *spans):
    spans = [place(document, words) | fields for words, fields in spans]
    return document, {"id": document.id, "tokens": document.tokens, "spans": spans}


def checked(document, *flags, unsupported=(), supported=()):
    claims = len(flags) + len(unsupported) + len(supported)
    return document, {
        "id": document.id,
        "score": len(supported) / claims if claims else None,
        "errors": [place(document, words) | fields for words, fields in flags],
        "unsupported": [place(document, words) | {"type": "number"} for words in unsupported],
        "supported": [place(document, words) | fields for words, fields in supported],
    }


def hills(id="hills"):
    ranked = [HEIGHTS[1], HEIGHTS[0], HEIGHTS[2]]
    return aligned(
        document("Ben More , the highest , has 1174 metres against 974", id=id),
        span("Ben More", ["/hill/1/name"], "Ben More", tag="hill.name", kind="string"),
        span("highest", ranked, 1, tag="hill.height.rank", kind="word", probability=0.6),
        span("1174", [HEIGHTS[1]], 1174),
        span("974", [HEIGHTS[0]], 974, probability=0.7),
    )


def faulty(id="faulty", errors=2):
    """A text with an unsupported claim, and up to two errors."""
    flags = [
        flag("847", [HEIGHTS[2]], 874, reason="Goat Fell's height is 874.", replacement="874"),
        flag(
            "highest",
            HEIGHTS[::-1],
            3,
            type="word",
            tag="hill.height.rank",
            probability=0.5,
            reason="Ben More is higher.",
            query="rank(height)",
        ),
    ]
    text = "Goat Fell has 847 metres and 3 paths . It is the highest ."
    return checked(document(text, id=id), *flags[:errors], unsupported=["3"])


def mixed(id="mixed"):
    """A text with two supported claims, an error and an unsupported claim."""
    return checked(
        document("Goat Fell has 847 metres and 3 paths . The hills have 3022 in all .", id=id),
        flag("847", [HEIGHTS[2]], 874, replacement="874"),
        unsupported=["3"],
        supported=[
            proof("Goat Fell", ["/hill/2/name"], "Goat Fell", "hill[2].name", type="name"),
            proof("3022", HEIGHTS, 3022, "sum(hill.height)"),
        ],
    )


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def attributes(page, selector, name):
    return page.locator(selector).evaluate_all(
        "(nodes, name) => nodes.map(node => node.getAttribute(name))", name
    )


def downloaded_csv(page):
    with page.expect_download() as download:
        page.click("#export-csv")
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def in_sight(page, selector):
    """Whether the element is in the window, with nothing over it."""
    return page.locator(selector).evaluate(
        """node => {
            const { x, y, width, height } = node.getClientRects()[0];
            return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }"""
    )
