"""Facts of a language: lemmas, function words, and the form in which words are compared."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

import simplemma
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from grounding.corpus.numerals import NumberReader, Written, locale_of
from grounding.encoded import Numeral, Trait
from grounding.errors import GroundingError

_GLUE = {"en": {"a", "an", "the", "be", "and", "to"}}
_MORE_STOP_WORDS = {"en": ["respectively"]}
_PRONOUNS = {"en": frozenset(["he", "she", "it", "they"])}
_BREAKS = {*",;:()[]—，、；（）", "--"}
_CONJUNCTIONS = {
    "cs": "a ale nebo",
    "de": "und aber oder während",
    "en": "and but or while whereas though although",
    "es": "y pero o mientras",
    "fr": "et mais ou tandis",
    "it": "e ma o mentre",
    "nl": "en maar of terwijl",
    "pl": "i a ale lub oraz",
    "pt": "e mas ou enquanto",
    "ru": "и а но или",
}
# Scripts without spaces are compared a character at a time, whatever the tokenizer did.
_PIECE = re.compile(
    r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]|\d+|[^\W\d_\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]+"
)  # noqa: E501
_POSSESSIVE = re.compile(r"(?<=\w\w)['’]s\b")
_STROKED = str.maketrans("łøđıħ", "lodih")
_CACHED = 1 << 18
ONSET = 2


@dataclass(frozen=True, slots=True)
class Form:
    """All that is known of one spelling of a token."""

    lemma: str
    key: str  # its pieces, joined: empty for punctuation
    base: str  # the key of a content word's lemma, where that differs; else empty
    onset: str  # how a content word begins, which a near word must share; else empty
    traits: int

    number: Written | None


def _stop_words(code: str) -> list[str]:
    """spaCy's function words. A run keeps them, so that aligning tokens needs no spaCy."""
    from spacy.util import get_lang_class

    try:
        return sorted([*get_lang_class(code).Defaults.stop_words, *_MORE_STOP_WORDS.get(code, ())])
    except ImportError as error:
        raise GroundingError(
            f"spaCy has no language {code!r}; give a code such as en, de or xx"
        ) from error


class Language:
    """Analyses tokens and cell values, each distinct one once."""

    def __init__(self, code: str, stop_words: Collection[str]) -> None:
        self.code, self.stop_words = code, frozenset(stop_words)
        self._breaks = _BREAKS | set(_CONJUNCTIONS.get(code, "").split())
        self.numbers, self.pronouns = NumberReader(code), _PRONOUNS.get(code, frozenset())
        self.form = lru_cache(_CACHED)(self._form)
        self.lemma("load")  # the dictionary is read now, and not by the first text

    @classmethod
    def load(cls, code: str) -> "Language":
        """The language of a code such as `de` or `pt-BR`."""
        code = re.split("[-_]", code)[0].lower()
        return cls(code, _stop_words(code))

    def _form(self, token: str) -> Form:
        lower = token.lower()
        lemma = self.lemma(lower)
        number = self.numbers.read(lower)
        key = "".join(self.pieces(token))
        if number and number.numeral == Numeral.ORDINAL and lower[0].isdigit():
            key = f"<{number.value:.0f}>"
        traits = (
            Trait.STOP
            * (
                (lower in self.stop_words or lemma in self.stop_words)
                and not (number and number.numeral != Numeral.ARTICLE)
            )
            | Trait.PUNCTUATION * (not key)
            | Trait.ALPHABETIC * token.isalpha()
            | Trait.CAPITAL * token[:1].isupper()
            | Trait.GLUE * (lemma in _GLUE.get(self.code, ()))
            | Trait.NAME
            * (token[:1].isupper() and not token.isupper() and self.code not in ("de", "lb"))
            | Trait.HYPHEN * (token == "-")
            | Trait.BREAK * (lower in self._breaks)
        )
        content = traits & (Trait.ALPHABETIC | Trait.STOP) == Trait.ALPHABETIC
        base = "".join(self.pieces(lemma)) if content and lemma != lower else ""
        return Form(lemma, key, base, key[:ONSET] if content else "", int(traits), number)

    def lemma(self, lower: str) -> str:
        """The dictionary form of a lower-case word, or the word itself."""
        if self.code not in SUPPORTED_LANGUAGES or not lower.isalpha():
            return lower
        return simplemma.lemmatize(lower, self.code).lower()

    def pieces(self, text: str) -> list[str]:
        """Words without case or accents, and numbers as `<5>` however they are written."""
        found = []
        for piece in _PIECE.findall(_unaccented(_POSSESSIVE.sub("", text).casefold())):
            if piece.isdecimal():
                found.append(f"<{piece.lstrip('0')}>")
            elif (value := self.numbers.cardinal(piece)) is not None:
                found.append(f"<{value or ''}>")
            else:
                found.append(piece)
        return found

    def spellings(self, value: str | date) -> list[str]:
        """The ways to write a value: one for a string, several for a date."""
        if isinstance(value, str):
            return [value]
        from babel.dates import format_date

        patterns = ["full", "long", "medium", "short", "d MMMM y", "d MMM y", "MMMM d y"]
        patterns += ["d 'of' MMMM y"] * (self.code == "en")
        written = (format_date(value, pattern, locale_of(self.code)) for pattern in patterns)
        return list(dict.fromkeys([*written, value.isoformat()]))


def _unaccented(text: str) -> str:
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text.translate(_STROKED))
    return "".join(letter for letter in letters if not unicodedata.category(letter).startswith("M"))
