"""Facts of a language: lemmas, function words, and the form in which words are compared."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

import simplemma
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from grounding.encoded import Numeral, Trait
from grounding.errors import GroundingError
from grounding.values import Quantity, Reader, find_codes, reader
from grounding.values.locales import language_of, words_of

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
_MOST_CODES = 64
ONSET = 2
NUMERALS = {"digits": Numeral.DIGITS, "word": Numeral.WORD, "ordinal": Numeral.ORDINAL}


@dataclass(frozen=True, slots=True, eq=False)  # by identity, which is quick to hash
class Form:
    """All that is known of one spelling of a token."""

    lemma: str
    key: str  # its pieces, joined: empty for punctuation
    base: str  # the key of a content word's lemma, where that differs; else empty
    onset: str  # how a content word begins, which a near word must share; else empty
    traits: int
    number: Quantity | None  # what it is on its own
    numeral: int  # a `Numeral`, or -1


def function_words(code: str) -> set[str]:
    """spaCy's function words. A run keeps them, so that aligning tokens needs no spaCy."""
    from spacy.util import get_lang_class

    try:
        return {*get_lang_class(code).Defaults.stop_words, *_MORE_STOP_WORDS.get(code, ())}
    except ImportError as error:
        raise GroundingError(
            f"spaCy has no language {code!r}; give a code such as en, de or xx"
        ) from error


class Language:
    """Analyses tokens and cell values, each distinct one once."""

    def __init__(self, locale: str, stop_words: Collection[str]) -> None:
        code = language_of(locale)
        self.locale, self.code, self.stop_words = locale, code, frozenset(stop_words)
        self._breaks = _BREAKS | set(_CONJUNCTIONS.get(code, "").split())
        self.values, self.pronouns = reader(locale), _PRONOUNS.get(code, frozenset())
        self.numbers, words = self.values.finder.figures, words_of(locale)
        self._articles = frozenset(words["articles"])
        self.before_times = frozenset(phrase.split()[-1] for phrase in words["at"])
        self.form = lru_cache(_CACHED)(self._form)
        self.lemma("load")  # the dictionary is read now, and not by the first text

    @classmethod
    def load(cls, locale: str) -> "Language":
        """The language of a locale such as `de` or `pt-BR`."""
        return cls(locale, function_words(language_of(locale)))

    def reader_for(self, locale: str | None) -> Reader:
        """The reader of a text's own locale, if that is a region of this language."""
        if locale is None or not language_of(locale) == self.code != locale.lower():
            return self.values
        return reader(locale)

    def _form(self, token: str) -> Form:
        lower = token.lower()
        lemma = self.lemma(lower)
        number = None if lower in self._articles else self._number(lower)
        numeral = NUMERALS[number.form] if number else -1
        key = "".join(self.pieces(token))
        if number and numeral == Numeral.ORDINAL and lower[0].isdigit():
            key = f"<{number.value:.0f}>"
        traits = (
            Trait.STOP * ((lower in self.stop_words or lemma in self.stop_words) and number is None)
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
        numeral = Numeral.ARTICLE if lower in self._articles else numeral
        return Form(lemma, key, base, key[:ONSET] if content else "", int(traits), number, numeral)

    def _number(self, lower: str) -> Quantity | None:
        if lower.isalpha():
            word = self.numbers.word(lower)
            return word and Quantity(word[0], form=word[1])
        value = self.values.cell(lower)
        return value if isinstance(value, Quantity) else None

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

    def joints(self, text: str) -> set[int]:
        """The `pieces` that go on a code, which cannot be cut before them."""
        codes = [] if text.isalpha() else find_codes(text, self.locale)
        spans = [[len(self.pieces(text[:at])) for at in span] for span in codes[:_MOST_CODES]]
        return {at for first, last in spans for at in range(first + 1, last)}


def _unaccented(text: str) -> str:
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text.translate(_STROKED))
    return "".join(letter for letter in letters if not unicodedata.category(letter).startswith("M"))
