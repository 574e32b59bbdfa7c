"""From raw text and plain tables to a `Document`."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

from grounding.corpus import limits
from grounding.corpus.document import Document, Row, Tables
from grounding.corpus.sentences import sentence_starts
from grounding.errors import GroundingError

DEFAULT_TABLE = "record"

# What spaCy leaves attached to a number, in one language or another: 3-of-4, 12-point, 45%, 1990.
_CUT = re.compile(r"(?<=\d)[-–—/%]|(?<=[^\W_])[-–—](?=\d)|(?<=\d)\.$|[()\[\]]")
# A unit glued to its number: 12kWh, 27ºC, 5км. The endings of 3rd, 1er and 1990s are none.
_GLUED_UNIT = re.compile(
    r"[-−+$€£¥]?\d(?:[\d.,]*\d)?(?!(?:st|nd|rd|th|s|e|er|ème|º|ª)\.?$)([^\W\d_]+)\.?", re.I
)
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

    `tables` maps names to tables: lists of dicts, single dicts (one row) or pandas frames.
    A table given on its own is called `record`.
    """
    tables = as_tables(tables)
    if isinstance(text, str):
        offsets, found = split_text(text, language)
        tokens = [text[first:last] for first, last in offsets]
        return Document(id, tokens, found, tables, text, offsets)
    if not isinstance(text, list | tuple) or not set(map(type, text)) <= {str}:
        raise GroundingError("a text must be a string, and tokens a list of strings")
    limits.at_most(len(text), limits.TOKENS, "tokens", "split the text into several documents")
    found = sentence_starts(text) if starts is None else _checked_starts(starts, len(text))
    return Document(id, text, found, tables)


def split_text(text: str, language: str) -> tuple[list[tuple[int, int]], list[int]]:
    """Each token's characters in `text`, and the first token of each sentence."""
    cure = "split the text into several documents"
    limits.at_most(len(text), limits.TEXT_CHARACTERS, "characters", cure)
    offsets: list[tuple[int, int]] = []
    ordinal_dots, paragraphs = set(), set()
    for first, word in _words(text, language):
        if word.isspace():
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
    return offsets, sorted({*starts, *(paragraphs - {len(offsets)})})


def _abbreviation_dots(tokens: Sequence[str]) -> set[int]:
    """Stops between a short word and a small letter, in a text with capitals: `5 tys. osób`."""
    if not tokens or tokens[0].islower():
        return set()
    dots = (at for at in range(1, len(tokens) - 1) if tokens[at] == ".")
    return {at for at in dots if _SHORT_WORD.fullmatch(tokens[at - 1]) and tokens[at + 1].islower()}


def as_tables(tables: Any) -> Tables:
    """Tables by name, each a list of rows."""
    if tables is None:
        return {}
    if not isinstance(tables, Mapping) or _is_row(tables):
        tables = {DEFAULT_TABLE: tables}
    for name, table in tables.items():
        if not _is_table(table):
            raise GroundingError(f"table {name!r} must be a list of rows such as {{column: cell}}")
    return {str(name): _with_distinct_ids(name, as_rows(table)) for name, table in tables.items()}


def _with_distinct_ids(name: str, rows: list[Row]) -> list[Row]:
    ids = [str(at if row.get("_id") is None else row["_id"]) for at, row in enumerate(rows)]
    if len(set(ids)) < len(ids):
        [(repeated, _)] = Counter(ids).most_common(1)
        raise GroundingError(f"rows of {name!r} share the _id {repeated!r}; give each its own")
    return rows


def as_rows(table: Any) -> list[Row]:
    """The rows of a list of dicts, a single dict or a pandas frame, with strings for columns."""
    if not _is_table(table):
        raise GroundingError("a table must be a list of rows such as {column: cell}, or a frame")
    if _is_series(table):
        table = table.to_dict()
    elif hasattr(table, "columns"):
        if not table.columns.is_unique:
            raise GroundingError("two columns of the frame have one name; rename one")
        named_index = any(name is not None and name not in table for name in table.index.names)
        table = (table.reset_index() if named_index else table).to_dict("records")
    rows = [table] if isinstance(table, Mapping) else table or []
    limits.at_most(len(rows), limits.ROWS, "rows in a table", "split it over several documents")
    return [_flat(row) for row in rows]


def _is_row(fields: Mapping[str, Any]) -> bool:
    """Whether a dict holds cells, and no tables. None and [] could be either."""
    filled = [v for v in fields.values() if v is not None and not (isinstance(v, list) and not v)]
    return bool(filled) and not any(map(_is_table, filled))


def _is_table(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return all(isinstance(row, Mapping) for row in value)
    from_pandas = hasattr(value, "columns") or _is_series(value)
    return value is None or isinstance(value, Mapping) or from_pandas


def _is_series(value: Any) -> bool:
    """Whether it is one row of a pandas frame."""
    return hasattr(value, "to_dict") and getattr(value, "ndim", 0) == 1


def _flat(row: Row) -> Row:
    """The row with a column `a.b` for each nested `{"a": {"b": ...}}`."""
    if set(map(type, row)) <= {str} and {dict, list}.isdisjoint(map(type, row.values())):
        return row
    flat: dict[str, Any] = {}
    for column, cell in row.items():
        if isinstance(cell, dict):
            flat |= {f"{column}.{inner}": value for inner, value in _flat(cell).items()}
        elif isinstance(cell, list) and dict in map(type, cell):
            raise GroundingError(f'{column!r} holds rows, not a cell; put it under "tables"')
        else:
            flat[str(column)] = cell
    return flat


def _checked_starts(starts: Any, length: int) -> list[int]:
    whole = isinstance(starts, list | tuple) and all(type(start) is int for start in starts)
    if not whole or any(a >= b for a, b in pairwise([-1, *starts, max(length, 1)])):
        raise GroundingError(f"sentence_starts must be rising token positions below {length}")
    return sorted({0, *starts}) if length else []


def _words(text: str, language: str) -> Iterator[tuple[int, str]]:
    """spaCy's tokens with their first characters, white space included."""
    language = re.split("[-_]", language)[0]
    tokenize, done = _tokenizer(language), 0
    runs = [run.span() for run in _KEPT_WHOLE.get(language, _LONG_RUN).finditer(text)]
    for first, last in [*runs, (len(text), None)]:
        yield from ((done + token.idx, token.text) for token in tokenize(text[done:first]))
        if last is not None:
            yield first, text[first:last]
            done = last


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
