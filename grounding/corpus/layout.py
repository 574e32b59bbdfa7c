"""The blocks of a text in Markdown or HTML, and which of them governs which."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from grounding.values.markup import ATTRIBUTES

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

Kind = Literal["paragraph", "heading", "item", "cell"]

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_LISTS, _CELLS = ("ul", "ol", "dl"), ("td", "th")
_OTHERS = "p div li dt dd table tr thead tbody tfoot caption blockquote section article pre hr"
_TAG = re.compile(
    rf"<(/?)({'|'.join([*_HEADINGS, *_LISTS, *_CELLS, *_OTHERS.split()])}){ATTRIBUTES}", re.I
)
_HAS_STRUCTURE = re.compile(r"(?:^|\r)[ \t]*(?:[-+*_=#>•◦▪‣`~]|\d+[.)]\s)|[|<]", re.M)
_PARAGRAPH = re.compile(r"\S(?:.*\S)?(?:[^\S\n]*\n[^\S\n]*\S(?:.*\S)?)*")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|\Z)")
_BULLET = re.compile(r"^([ \t]*)[•◦▪‣](?=[ \t])", re.M)
_CELL = re.compile(r"(?:\\.|[^|\r\n])*")
_INTRODUCES = re.compile(
    r"[:：](?:[*_]|</\w+>)*\Z|^[ \t]*(?:(\*\*|__)(?:(?!\1).)+\1|<(b|strong)>[^<]+</\2>)\Z", re.M
)


class Block(NamedTuple):
    """A run of text, less the marks that make it a heading, an item or a cell."""

    start: int
    end: int
    kind: Kind
    parent: int = -1  # the block that governs it: an outer item, an introduction or a heading
    table: int = -1
    row: int = -1  # 0 is the header row
    column: int = -1


def outline(text: str) -> list[Block]:
    """The blocks that hold any text, in order and apart."""
    if not _HAS_STRUCTURE.search(text):
        return [Block(*match.span(), "paragraph") for match in _PARAGRAPH.finditer(text)]
    builder = _Builder(text)
    for tag, opens, start, end in _markdown(text):
        if tag:
            builder.tag(tag, opens)
            continue
        for match in _TAG.finditer(text, start, end):
            builder.words(start, match.start())
            builder.tag(match[2].lower(), not match[1])
            start = match.end()
        builder.words(start, end)
    return builder.blocks


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # An indented line and a link's definition are read as the text that they may well be.
    unwanted = ["inline", "text_join", "code", "reference", "html_block"]
    return MarkdownIt("js-default").disable(unwanted)


def _markdown(text: str) -> Iterator[tuple[str, bool, int, int]]:
    """Each tag that opens or closes, and with no tag, the characters between them."""
    text = _BULLET.sub(r"\1-", text).replace("\0", " ")
    lines = [line.start() for line in _LINE.finditer(text)] + [len(text)]
    in_table = False
    for token in _parser().parse(text):
        first, last = token.map or (0, 0)
        if token.nesting and token.tag not in _CELLS:
            yield token.tag, token.nesting > 0, 0, 0
            in_table = token.nesting > 0 if token.tag == "table" else in_table
        if token.type == "tr_open":
            yield from _cells(text, lines[first], lines[first + 1])
        elif (content := token.content.strip()) and not in_table:
            # The parser gives lines only, so the content's first and last are found in theirs.
            first += token.type == "fence"
            own = content.split("\n")
            start = text.rfind(own[0].strip(), lines[first], lines[first + 1])
            end = text.rfind(own[-1].strip(), lines[first], lines[last]) + len(own[-1].strip())
            yield "", False, max(start, lines[first]), end


def _cells(text: str, start: int, end: int) -> Iterator[tuple[str, bool, int, int]]:
    at = end - len(text[start:end].lstrip(" \t>").removeprefix("|"))
    while at < end and (cell := _CELL.match(text, at, end)):
        yield from (("td", True, 0, 0), ("", False, *cell.span()), ("td", False, 0, 0))
        at = cell.end() + 1


class _Builder:
    """Follows the tags of a text, and makes a block of each run of words between them."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.blocks: list[Block] = []
        self._headings: list[tuple[int, int]] = []  # level and block
        self._lists: list[list[int]] = []  # what governs each, and its current item or -1
        self._level, self._in_cell = 0, False
        self._table = self._row = self._column = self._above_table = -1

    def tag(self, name: str, opens: bool) -> None:
        if name in _HEADINGS:
            self._level = int(name[1]) * opens
        elif name in _LISTS:
            self._lists = [*self._lists, [self._introducer(), -1]] if opens else self._lists[:-1]
        elif name in ("li", "dt") and opens and self._lists:
            self._lists[-1][1] = -1
        elif name == "table" and opens:
            self._table, self._row, self._above_table = self._table + 1, -1, self._introducer()
        elif name == "tr" and opens:
            self._row, self._column = self._row + 1, -1
        if name in (*_CELLS, "tr", "table"):
            self._in_cell = opens and name in _CELLS and self._table >= 0
            self._column += self._in_cell

    def words(self, start: int, end: int) -> None:
        run = self._text[start:end]
        if not run.strip():
            return
        span = end - len(run.lstrip()), start + len(run.rstrip())
        if self._in_cell:
            place = self._table, max(self._row, 0), self._column
            block = Block(*span, "cell", self._above_table, *place)
        elif self._level:
            self._headings = [own for own in self._headings if own[0] < self._level]
            block = Block(*span, "heading", self._heading())
            self._headings.append((self._level, len(self.blocks)))
        elif self._lists and self._lists[-1][1] < 0:
            block = Block(*span, "item", self._lists[-1][0])
            self._lists[-1][1] = len(self.blocks)
        else:
            block = Block(*span, "paragraph", self._governor())
        self.blocks.append(block)

    def _heading(self) -> int:
        return self._headings[-1][1] if self._headings else -1

    def _governor(self) -> int:
        if not self._lists:
            return self._heading()
        above, item = self._lists[-1]
        return above if item < 0 else item

    def _introducer(self) -> int:
        """What governs a list or a table that starts here."""
        last = self.blocks[-1] if self.blocks else None
        if last and last.kind == "paragraph" and not self._lists:
            line = self._text[last.start : last.end].rpartition("\n")[2]
            if _INTRODUCES.search(line):
                return len(self.blocks) - 1
        return self._governor()
