"""Fills the slots of chosen templates, and notes the cell behind each value."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache
from itertools import pairwise
from typing import Any, NotRequired, TypedDict

from babel.dates import format_date
from babel.numbers import format_decimal
from torch import Tensor

from grounding.decoding import plain_value
from grounding.generation.facts import FactValues, SubjectFact
from grounding.generation.template import Agreement, Part, Slot, Template
from grounding.values import locale_of, reader

_AROUND = 24  # characters before a number in which its currency may stand
_ARTICLE = re.compile(r"(?<!\S)([Aa])n? $")
_VOWEL_SOUND = re.compile(r"(?i)(?!one\b|eu|uni|us[eu]|u\W)[aeiou]|8|1[18](?:,?\d{3})*(?!\d)|hour")


class Filled(TypedDict):
    """A value in a generated text, and its cell."""

    char_start: int
    char_end: int
    text: str
    tag: str
    row: str
    value: Any


class Generated(TypedDict):
    """One document's text. `templates` counts from 1 in the file, a sentence each."""

    id: str
    text: str
    spans: list[Filled]
    templates: list[int]
    note: NotRequired[str]


def write_date(day: Any, style: str, language: str) -> str:
    """A date in one of `template.DATE_STYLES`."""
    return format_date(day, style, locale_of(language))


@lru_cache(1 << 12)
def _is_scaled(after: str, language: str) -> bool:
    """Whether these words change the number before them, as `k` and ` million` do."""
    found = reader(language).find("2" + after[:_AROUND])
    return bool(found) and getattr(found[0].value, "scale", 1) != 1


class Writer:
    """Writes the sentences of one language."""

    def __init__(
        self, templates: Sequence[Template], language: str, number_words: Mapping[int, str]
    ) -> None:
        self.templates, self.language, self.number_words = templates, language, number_words
        self._scaled = {
            slot.fact
            for template in templates
            for slot, after in pairwise(template.parts)
            if isinstance(slot, Slot) and isinstance(after, str) and _is_scaled(after, language)
        }
        self._number = lru_cache(1 << 14)(self._write_number)

    def write(self, data: FactValues, subjects: Tensor, templates: Tensor) -> list[Generated]:
        """Every document's text, from sentences that are given in order as (row, template)."""
        results = [Generated(id=d.id, text="", spans=[], templates=[]) for d in data.documents]
        owners, offered = data.rows.document[subjects], data.offered[subjects]
        columns = owners, templates, data.values(subjects), offered
        for owner, number, values, rows in zip(*(c.tolist() for c in columns), strict=True):
            results[owner]["templates"].append(number + 1)
            self._add(results[owner], self.templates[number], data, values, rows)
        for result, document in zip(results, data.documents, strict=True):
            if not result["text"]:
                has_table = any(document.tables.values())
                result["note"] = "no template fits its tables" if has_table else "it has no table"
        return results

    def _add(
        self,
        result: Generated,
        template: Template,
        data: FactValues,
        values: list[float],
        rows: list[list[int]],
    ) -> None:
        text = result["text"] + " " if result["text"] else ""
        opening, count, said = len(text), None, ""
        parts = list(template.parts)
        for at, part in enumerate(parts):
            if isinstance(part, str):
                text += self._possessive(said, part) if said and "'" in part[:2] else part
                continue
            if isinstance(part, Agreement):
                text += part.one if count == 1 else part.many
                continue
            fact = data.facts.all[part.fact]
            row = rows[fact.other][fact.tag.table]
            if fact.tag.kind == "number":
                value: Any = values[part.fact]
                count = abs(value) if fact.kind == "delta" else value
                said = part.wording or self._number(count, part.style)
                is_cell = not (fact.tag.operator or part.wording or part.style == "percent")
                if is_cell and (part.fact in self._scaled or not data.is_count(fact.tag, row)):
                    text, said = self._in_own_terms(data, fact, row, parts, at, text, said)
            else:
                value, said = self._write_text(data, fact, row, part)
            if len(text) == opening and not fact.tag.names_row:
                said = said[:1].upper() + said[1:]
            if text.endswith(("a ", "an ", "A ", "An ")) and not part.wording:
                text = self._with_article(text, said)
            result["spans"].append(
                {
                    "char_start": len(text),
                    "char_end": len(text) + len(said),
                    "text": said,
                    "tag": fact.tag.name,
                    "row": data.row_id(fact.tag.table, row),
                    "value": plain_value(value) if value is not None else None,
                }
            )
            text += said
        result["text"] = text

    def _in_own_terms(
        self,
        data: FactValues,
        fact: SubjectFact,
        row: int,
        parts: list[Part],
        at: int,
        text: str,
        said: str,
    ) -> tuple[str, str]:
        """The text so far and the number, with the cell's own unit, currency, scale and precision.

        What the template has in their place is taken out of the text and of the next of `parts`.
        """
        following = parts[at + 1] if at + 1 < len(parts) else ""
        after = following if isinstance(following, str) else ""
        grouped = isinstance(slot := parts[at], Slot) and slot.style == "grouped"
        found = data.written(fact.tag, row, text[-_AROUND:], after, grouped)
        if found is None:
            return text, said
        if after:
            parts[at + 1] = found[2]
        return text[:-_AROUND] + found[0], found[1]

    def _write_number(self, value: float, style: str) -> str:
        if style == "words" and value in self.number_words:
            return self.number_words[int(value)]
        shown = round(100 * value, 9) if style == "percent" else value
        return format_decimal(
            shown + 0.0,  # not -0
            locale=locale_of(self.language),
            decimal_quantization=False,
            group_separator=style == "grouped",
        )

    def _write_text(
        self, data: FactValues, fact: SubjectFact, row: int, slot: Slot
    ) -> tuple[Any, str]:
        cell = data.cell(fact.tag, row)
        value = cell[slot.item] if cell else None
        if slot.wording:
            return value, slot.wording
        if isinstance(value, date):
            return value, write_date(value, slot.style or "long", self.language)
        return value, " ".join(str(value).split())

    def _with_article(self, text: str, word: str) -> str:
        """The text, with the English article at its end as the next word needs it."""
        found = self.language.startswith("en") and _ARTICLE.search(text, max(len(text) - 3, 0))
        if not found:
            return text
        return text[: found.end(1)] + ("n " if _VOWEL_SOUND.match(word) else " ")

    def _possessive(self, name: str, words: str) -> str:
        """`Hawks'` becomes `Heat's`."""
        bare = self.language.startswith("en") and not name.endswith("s")
        return re.sub(r"^( ?')(?= (?!s ))", r"\1s", words) if bare else words
