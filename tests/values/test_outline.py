"""The blocks of a text, and what governs each."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grounding.corpus.layout import outline
from grounding.corpus.negation import is_negation

MARKDOWN = """# Year
## Sales
By region:

- North 1
  - Leeds
• South

Done.
## Costs
**Fixed**
| item | 2024 |
|---|--:|
| rent | 12 |
|| 3 |
"""
HTML = """<h1>Year</h1><h2>Sales</h2><p>By region:</p>
<ul><li>North 1<ul><li>Leeds</li></ul></li>

<li class="last">South</li></ul><p>Done.</p><h2>Costs</h2>**Fixed**
<table><tr><th>item</th><th>2024</th></tr><tr><td>rent</td><td>12</td></tr>
<tr><td></td><td>3</td></tr></table>"""


@pytest.mark.parametrize("text", [MARKDOWN, MARKDOWN.replace("\n", "\r\n"), HTML])
def test_each_block_knows_its_parent_and_place(text):
    blocks = outline(text)
    words = [text[block.start : block.end] for block in blocks]
    assert [
        (own, b.kind, [*words, None][b.parent]) for own, b in zip(words, blocks, strict=True)
    ] == [
        ("Year", "heading", None),
        ("Sales", "heading", "Year"),
        ("By region:", "paragraph", "Sales"),
        ("North 1", "item", "By region:"),
        ("Leeds", "item", "North 1"),
        ("South", "item", "By region:"),
        ("Done.", "paragraph", "Sales"),
        ("Costs", "heading", "Year"),
        ("**Fixed**", "paragraph", "Costs"),
        *((cell, "cell", "**Fixed**") for cell in ("item", "2024", "rent", "12", "3")),
    ]
    assert [block[4:] for block in blocks[-6:]] == [
        (-1, -1, -1),
        *((0, row, column) for row, column in [(0, 0), (0, 1), (1, 0), (1, 1), (2, 1)]),
    ]


def test_a_plain_text_is_its_paragraphs():
    assert [block[:3] for block in outline(" One\nline. \n\nTwo.\n")] == [
        (1, 10, "paragraph"),
        (13, 17, "paragraph"),
    ]


PIECES = [
    "w",
    "w w",
    " ",
    "  ",
    "\t",
    "\n",
    "\n\n",
    "\r\n",
    "- ",
    "1. ",
    "# ",
    "> ",
    "|",
    "|-|",
    ":",
]


@given(
    st.lists(st.sampled_from([*PIECES, "<li>", "<td>", "<table>", "===", "\n```\n"])).map("".join)
)
def test_blocks_are_in_order_and_hold_every_word(text):
    blocks, done = outline(text), 0
    for at, block in enumerate(blocks):
        assert done <= block.start < block.end and block.parent < at
        done = block.end
    assert sum(text.count("w", *block[:2]) for block in blocks) == text.count("w")


def test_a_negation_is_known_by_its_word_and_the_next():
    assert is_negation("Not", "en-GB") and is_negation("isn’t", "en") and is_negation("kein", "de")
    assert not is_negation("not", "en", "only") and not is_negation("kein", "en")
