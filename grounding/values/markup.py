"""Markdown, HTML and citation marks, blanked so that every other character keeps its place."""

import html
import re

from grounding.values.phrases import GLUE
from grounding.values.units import RAISED

_BLOCKS = (
    "p|div|br|li|ul|ol|tr|table|thead|tbody|h[1-6]|hr|blockquote|section|article|pre|dt|dd|caption"
)
_INLINE = (
    "a|b|i|u|s|em|strong|span|sub|sup|code|small|big|mark|font|img|abbr|cite|time|data|del|ins|q|dl"
    "|html|head|body|title|meta|link|main|header|footer|nav|figure|figcaption|tfoot|col|colgroup"
    "|center|label|details|summary|button|nobr|wbr|kbd|samp|var|tt|strike|dfn|aside|address|form"
)
# Only real attributes, so that no figure hides in `<a mere 45 rooms>`.
ATTRIBUTES = (
    r"""(?:\s+[a-zA-Z_:@][\w:.-]*+(?:\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s<>]+?))?){0,40}\s*/?>"""
)
_CITED = r"\^?\d{1,3}(?: ?[-–,] ?\d{1,3}){0,20}"
_WHOLE_LINE = (
    r"(?:```|~~~)[^\n]*"  # a fence
    r"|(?:[-*_=][ \t]*+){3,}+$"  # a rule
    r"|\|?(?:[ \t]*+:?-++:?[ \t]*+\|)++[ \t:-]*+$"  # under a table's header
    r"|\[[^\]\n]{1,80}\]:[ \t]\S+$"  # a link's target
)
_LINE_START = (
    r">[ \t]?|#{1,6}[ \t]+|[-*+•◦▪‣][ \t]+(?:\[[ x]\][ \t])?"
    r"|[*_]{0,2}(?:\d{1,2}(?:\.\d{1,2}){0,3}[.)]|\(\d{1,2}\))[*_]{0,2}[ \t]+"
    r"|(?<=#[ \t])\d{1,2}(?:\.\d{1,2}){1,3}[ \t]+(?=[A-Z])"  # a heading's number
)
_HTML = (
    r"<!--[^<>]{0,5000}-->|<!(?i:doctype)[^<>]{0,200}>"
    r"|<(?P<code>script|style)\b[^<>]{0,200}>[^<]*</(?P=code)>"
    rf"|<sup>\[?{_CITED}\]?</sup>|</?(?i:{_INLINE}){ATTRIBUTES}"
    rf"|</[a-zA-Z][\w:-]{{0,40}}>|<[a-zA-Z][\w:-]{{0,40}}(?=\s+[\w:-]{{1,40}}=){ATTRIBUTES}"
)
_CITATION = (
    rf"(?P<cited>\[{_CITED}\])(?!\()|【[^】\n]{{1,40}}】|\[\^\w{{1,20}}\]:?|\[citation needed\]"
    rf"|\[(?i:(?:sources?|refs?|doc(?:ument)?|cite|citation|note)\.?:? ?{_CITED})\](?!\()"
    rf"|\[{_CITED}, pp?\. ?{_CITED}\]|\^\d{{1,3}}\^|\([^()\d]{{1,40}} et al\.,? \d{{4}}[a-z]?\)"
    r"|:contentReference\[\w{1,20}:\d{1,3}\]\{index=\d{1,3}\}"
    r"|(?<=[a-z]{3}|[a-z]{2}[.,])[¹²³⁴-⁹⁰]+"
)
_EXPONENT = (
    r"<sup>[-−]\d\d?</sup>|(?<=(?<![\d.,])10)<sup>\d\d?</sup>"
    r"|(?:(?<=(?<![^\W\d])[ms])|(?<=(?<![^\W\d])(?:[kcmµd]m|ft|mi|yd|in)))<sup>[23]</sup>"
)
_LINK = (
    r"!?\[(?=[^\[\]\n]{0,300}\]\()"
    r"|\]\([^()\s]{0,2000}(?:\([^()\s]{0,200}\))?(?: \"[^\"\n]{0,200}\")?\)"
)
_EMPHASIS = (
    r"\\(?=[!-/:-@\[-`{-~])|`+|~~|\*{2,3}|(?<![\w*])\*(?=[^\s*])|(?<=[^\s*])\*(?![\w*])"
    r"|(?<!\w)_{1,3}(?=[^\s_])|(?<=[^\s_])_{1,3}(?!\w)"
)
# Markdown parsers give no positions within a line, and every offset must stay the user's.
_MARKUP = re.compile(
    rf"(?P<line>^[ \t]{{0,40}}(?:{_WHOLE_LINE}|(?:{_LINE_START}){{1,6}}))"
    r"|(?=[<&|*_`~^(:\\\[\]!【¹²³⁰-⁹])(?:"
    rf"(?P<block></?(?i:{_BLOCKS}){ATTRIBUTES})|(?P<cell>\||</?(?i:t[dh]){ATTRIBUTES})"
    r"|(?P<entity>&(?:[a-zA-Z]{2,8}\d{0,2}|#\d{1,6}|#x[\da-fA-F]{1,5});)"
    rf"|(?P<raised>{_EXPONENT})|(?P<lowered>(?<=[^\W\d])<sub>\d{{1,2}}</sub>)"
    rf"|{_HTML}|{_CITATION}|{_LINK}|{_EMPHASIS})",
    re.M,
)
_MAY_HAVE_MARKUP = re.compile(
    r"[\n<&|*_`~^\\\[【¹²³⁴-⁹]| et al\.|^\s*(?:[-+•◦▪‣#>(]|\d[\d.]*[.)]\s)"
)
_SCRIPTS = {"raised": RAISED, "lowered": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")}
_SIGNED = re.compile(r"(?<![\w)%])[-−–+](?:[*_`]|</?\w{1,6}>)*\Z")
_FIGURE_AHEAD = re.compile(r"(?:[*_`]|</?\w{1,6}>)*[$£€¥]?\.?\d")
_AWAITS_FIGURE = re.compile(
    r"(?:[$£€¥=]|(?<!ources)(?<!ource)(?<!ences)(?<!ence):|\b(?:is|are|was|were|be|has|have|had|about"
    r"|around|only|just|nearly|over|under|than|totals?|costs?))[ *]*\Z"
)
_HAS_FIGURE = re.compile(r"\d[^.;\n\[]*\Z|[.,;!?\]\"”)] ?\Z|\b(?:see|in|to|by|cf\.) \Z", re.I)
_MOST_SOURCES = 20  # a higher number cites a source only where it stands as citations do
_ITEM_NUMBER = re.compile(r"[ \t]*(\d+)\.[ \t]+")


def blank_markup(text: str) -> str:
    """The text at the same length, with white space in place of its markup.

    A table's cells are set off by tabs, and HTML's blocks by line breaks, so that no value runs
    from one into the next. An entity such as `&euro;` leaves its character in its last place.
    """
    return split_markup(text)[0]


def split_markup(text: str) -> tuple[str, list[int]]:
    """`blank_markup(text)`, and the places where a heading, a list item or a row starts or ends."""
    if not _MAY_HAVE_MARKUP.search(text):
        return text, []
    breaks: list[int] = []
    line_end = -1

    def blank(match: re.Match[str]) -> str:
        nonlocal line_end
        kind, size = match.lastgroup, len(match[0])
        if kind == "entity":
            character = html.unescape(match[0])
            if len(character) > 1:
                return match[0]
            return character.rjust(size, character if character.isspace() else " ")
        if kind in ("raised", "lowered"):
            digits = match[0][len("<sup>") : -len("</sup>")]
            return (" " * len("<sup>") + digits.translate(_SCRIPTS[kind])).ljust(size)
        if kind == "cited" and _is_figure(text, match):
            return f" {match[0][1:-1]} "
        if kind is None and _after_sign(text, match):
            return GLUE * size
        if kind == "line" and _continues_sentence(text, match):
            return match[0]
        if kind == "block":
            breaks.append(match.start())
        elif (kind == "line" or match[0] == "|") and match.start() > line_end:
            line_start = text.rfind("\n", 0, match.start()) + 1
            line_end = found if (found := text.find("\n", match.start())) >= 0 else len(text)
            wraps = kind == "line" and text[line_end + 1 : line_end + 80].lstrip(" ")[:1].islower()
            breaks.extend([line_start] if wraps else [line_start, line_end])
        return {"block": "\n", "cell": "\t"}.get(kind or "", " ").ljust(size)

    return _MARKUP.sub(blank, text), breaks


def _after_sign(text: str, match: re.Match[str]) -> bool:
    """Whether the markup stands between a sign and its figure: `-**5**`."""
    return bool(
        _FIGURE_AHEAD.match(text, match.start())
        and _SIGNED.search(text, max(0, match.start() - 20), match.start())
    )


def _is_figure(text: str, match: re.Match[str]) -> bool:
    """Whether the number in brackets is said, as in `has [45] rooms`, and cites nothing."""
    before = text[max(0, match.start() - 40) : match.start()]
    if "^" in match[0]:
        return False
    if _AWAITS_FIGURE.search(before) or text.startswith("%", match.end()):
        return True
    number = match[0][1:-1]
    high = number.isdigit() and int(number) > _MOST_SOURCES
    return high and before[-1:] in ("", " ", "\n") and not _HAS_FIGURE.search(before)


def _continues_sentence(text: str, match: re.Match[str]) -> bool:
    """Whether a line starts with a sentence's last number or a day (`3. Mai`), and no list item."""
    item = _ITEM_NUMBER.fullmatch(match[0])
    if item is None or item[1] == "1":
        return False
    # As in CommonMark, only a list that starts at 1 can interrupt a paragraph.
    earlier = text[max(0, match.start() - 5000) : match.start()]
    listed = re.search(r"(?m)^[ \t#*]*\d{1,2}\.[ \t*]", earlier) is not None
    following = re.compile(rf"\n[ \t]*{int(item[1]) + 1}\.[ \t]").search(
        text, match.end(), match.end() + 5000
    )
    return not (
        listed or following or earlier.rstrip(" \t\r\n").endswith(":") or earlier.endswith("\n\n")
    )
