"""From raw text and plain tables to a `Document`."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from grounding.corpus import limits
from grounding.corpus.data import encodable, has_surrogate
from grounding.corpus.document import Document
from grounding.corpus.sentences import sentence_starts
from grounding.corpus.tables import with_data
from grounding.errors import GroundingError
from grounding.values import blank_markup, find_codes, reader
from grounding.values.markup import split_markup

# What spaCy leaves attached to a number, in one language or another: 3-of-4, 12-point, 45%, 1990.
_CUT = re.compile(r"(?<=\d)[-–—/%]|(?<=[^\W_])[-–—](?=\d)|(?<=\d)\.$|[()\[\]]")
# A unit glued to its number: 12kWh, 27ºC, 5км. The endings of 3rd, 1er and 1990s are none.
_GLUED_UNIT = re.compile(
    r"[-−+$€£¥]?\d(?:[\d.,]*\d)?(?!(?:st|nd|rd|th|s|e|er|ème|º|ª)\.?$)([^\W\d_]+)\.?", re.I
)
_PLAIN_FIGURE = re.compile(r"\d+(?:[-.,]\d+)?")
_ORDINAL = re.compile(r"\d\d?\.")
_UNIT_AND_STOP = re.compile(r"[a-zA-Zм]\.")  # spaCy takes the end of "974 m." for an initial
_SHORT_WORD = re.compile(r"[^\W\d_]{1,4}")
_PARAGRAPH = re.compile(r"\n[^\S\n]*\n")
# spaCy's affix rules take quadratic time on a long run without spaces.
_LONG_RUN = re.compile(r"(?<![!-~])[!-~]{200,}|[^\w\s]{200,}")
# spaCy cuts Chinese into characters, digits and Latin letters too.
_KEPT_WHOLE = {"zh": re.compile(r"(?:(?<![!-~年月])[-−])?[0-9]+(?:[.,][0-9]+)*|[A-Za-z]+")}


def make_document(
    id: str,
    text: str | Sequence[str],
    tables: Any,
    language: str = "en",
    starts: Sequence[int] | None = None,
) -> Document:
    """A document from raw text, or from tokens and, if they are known, their sentence `starts`.

    `tables` maps names to tables: lists of dicts, single dicts (one row) or frames.
    A table given on its own is called `record`. Any other nested data or grid is kept in `data`.
    """
    id = encodable(id) if isinstance(id, str) else id
    if isinstance(text, str):
        text = encodable(text)
        tokens, offsets, found = split_text(text, language)
        return with_data(Document(id, tokens, found, {}, text, offsets, language=language), tables)
    if not isinstance(text, list | tuple) or not set(map(type, text)) <= {str}:
        raise GroundingError("a text must be a string, and tokens a list of strings")
    limits.at_most(len(text), limits.TOKENS, "tokens", "split the text into several documents")
    text = list(map(encodable, text)) if has_surrogate(text) else text
    found = sentence_starts(text) if starts is None else _checked_starts(starts, len(text))
    return with_data(Document(id, text, found, {}, language=language), tables)


def plain_text(document: Document) -> str:
    """The text in which values are found: without its markup, or its tokens with spaces between."""
    if document.text is None or document.offsets is None:
        return " ".join(document.tokens)
    return blank_markup(document.text)


def split_text(text: str, language: str) -> tuple[list[str], list[tuple[int, int]], list[int]]:
    """The tokens, their characters in `text`, and the first token of each sentence.

    Markup gives no tokens. A heading, a list item and a table's row each end a sentence.
    """
    cure = "split the text into several documents"
    limits.at_most(len(text), limits.TEXT_CHARACTERS, "characters", cure)
    text, breaks = split_markup(text)
    offsets: list[tuple[int, int]] = []
    ordinal_dots, paragraphs = set(), set()
    for first, word, whole in _words(text, language):
        if whole:
            offsets.append((first, first + len(word)))
        elif word.isspace():
            if _PARAGRAPH.search(word):
                paragraphs.add(len(offsets))
        elif (
            _UNIT_AND_STOP.fullmatch(word)
            and text[max(0, first - 2) : first].strip()[-1:].isdigit()
        ):
            offsets += [(first, first + 1), (first + 1, first + 2)]
        elif word.isalpha() or not any(map(str.isdigit, word)):
            offsets.append((first, first + len(word)))
        else:
            cuts = {0, len(word), *(at for cut in _CUT.finditer(word) for at in cut.span())}
            if not _PLAIN_FIGURE.fullmatch(word):
                cuts.update(_figure_bounds(word, language))
            if glued := _GLUED_UNIT.fullmatch(word):
                cuts.update(glued.span(1))
            elif word.endswith("º."):
                cuts.add(len(word) - 1)
            offsets += [(first + a, first + b) for a, b in pairwise(sorted(cuts))]
            if _ORDINAL.fullmatch(word):  # kept whole only in languages that write "am 3. Mai"
                ordinal_dots.add(len(offsets) - 1)
    limits.at_most(len(offsets), limits.TOKENS, "tokens", cure)
    tokens = [text[first:last] for first, last in offsets]
    starts = sentence_starts(tokens, ordinal_dots | _abbreviation_dots(tokens))
    paragraphs.update(bisect_left(offsets, (place, 0)) for place in breaks)
    return tokens, offsets, sorted({*starts, *(paragraphs - {len(offsets)})})


@lru_cache(1 << 14)
def _figure_bounds(word: str, language: str) -> list[int]:
    """Where the figures in a token such as `Price:$1,250` or `1280x800` start and end."""
    found = (part for whole in reader(language).find(word) for part in whole.ends or (whole,))
    return [at for part in found for at in part.core]


def _abbreviation_dots(tokens: Sequence[str]) -> set[int]:
    """Stops between a short word and a small letter, in a text with capitals: `5 tys. osób`."""
    if not tokens or tokens[0].islower():
        return set()
    dots = (at for at in range(1, len(tokens) - 1) if tokens[at] == ".")
    return {at for at in dots if _SHORT_WORD.fullmatch(tokens[at - 1]) and tokens[at + 1].islower()}


def _checked_starts(starts: Any, length: int) -> list[int]:
    whole = isinstance(starts, list | tuple) and all(type(start) is int for start in starts)
    if not whole or any(a >= b for a, b in pairwise([-1, *starts, max(length, 1)])):
        raise GroundingError(f"sentence_starts must be rising token positions below {length}")
    return sorted({0, *starts}) if length else []


def _words(text: str, locale: str) -> Iterator[tuple[int, str, bool]]:
    """spaCy's tokens, white space included: the first character, and whether it is a code."""
    language = re.split("[-_]", locale)[0]
    tokenize, done = _tokenizer(language), 0
    codes = [(*span, True) for span in find_codes(text, locale)]
    runs = [(*run.span(), False) for run in _KEPT_WHOLE.get(language, _LONG_RUN).finditer(text)]
    for first, last, code in sorted([*codes, *runs], key=lambda run: (run[0], -run[1], not run[2])):
        if last > done:
            yield from _tokens(tokenize, text, done, first)
            yield max(first, done), text[max(first, done) : last], code
            done = last
    yield from _tokens(tokenize, text, done, len(text))


def _tokens(
    tokenize: Callable[[str], Any], text: str, start: int, end: int
) -> Iterator[tuple[int, str, bool]]:
    return ((start + token.idx, token.text, False) for token in tokenize(text[start:end]))


@cache
def _tokenizer(language: str) -> Callable[[str], Any]:
    unknown = GroundingError(
        f"no language {language!r}; use a code such as en or de, or xx for any"
    )
    if not re.fullmatch("[a-z]{2,3}", language):
        raise unknown
    import spacy

    try:
        return spacy.blank(language).tokenizer
    except ImportError as error:
        if "[E048]" in str(error):
            raise unknown from error
        raise GroundingError(f"spaCy cannot tokenize language {language!r}: {error}") from error
