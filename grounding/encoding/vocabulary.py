"""The words that a run keeps, and the check that a text is in the run's language."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice

import simplemma

from grounding.corpus.document import Document
from grounding.corpus.language import Language, function_words
from grounding.errors import GroundingError
from grounding.values import locale_of

_RECURRING = 5
_SAMPLE = 2_000  # tokens from which a language is judged
_SHORT = 20  # words, names aside
_LANGUAGES = ("de", "fr", "es", "it", "nl", "pt", "pl", "cs", "sv", "da", "fi", "tr", "ru", "uk")
_ONLY_ENGLISH = frozenset(["the", "and", "with"])  # a text with one of these needs no closer look
_FEWEST_ALONE = 3  # among many texts, one will have `de la` in a name
_FOREIGN_FIGURE = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?|\d+,\d\d?")


def learn_words(documents: Sequence[Document], language: Language) -> list[str]:
    """The unknown word, and then the lemmas that several texts use, commonest first.

    A word of one text teaches a model nothing, and may be an address or a phone number.
    """
    texts = {hash(tuple(document.tokens)): document.tokens for document in documents}
    counts = Counter(chain.from_iterable(document.tokens for document in documents))
    lemma = {token: language.form(token).lemma for token in counts}
    users = Counter(chain.from_iterable(set(map(lemma.get, tokens)) for tokens in texts.values()))
    uses: Counter[str] = Counter()
    for token, count in counts.items():
        uses[lemma[token]] += count
    # In a long text, plain words that recur are worth learning even so.
    shared = (w for w, n in uses.most_common() if users[w] > 1 or w.isalpha() and n >= _RECURRING)
    return ["<unknown word>", *shared]


def foreign_words(documents: Sequence[Document]) -> list[str]:
    """Some of the texts' words that are not English, if most are not."""
    words = _common_words(_sample(documents))
    foreign = [word for word in words if not simplemma.is_known(word, "en")]
    return foreign if len(foreign) >= max(_FEWEST_ALONE, len(words) / 2) else []


def _common_words(tokens: Iterable[str]) -> list[str]:
    return [token for token in tokens if token.isalpha() and not token[0].isupper()]


def _sample(documents: Sequence[Document]) -> Iterator[str]:
    return islice(chain.from_iterable(document.tokens for document in documents), _SAMPLE)


def check_english(documents: Sequence[Document], known: Collection[str] | None = None) -> None:
    """Refuse any text of another language where reading it as English would give wrong results.

    That is where its figures follow other rules, or a run's `known` words are not its own.
    """
    check_mostly_english(documents, known)
    for document in documents if len(documents) > 1 else ():
        if _ONLY_ENGLISH.isdisjoint(document.tokens):
            _refuse_foreign([document], known, f"the text {document.id!r} looks", _FEWEST_ALONE)


def check_mostly_english(
    documents: Sequence[Document], known: Collection[str] | None = None
) -> None:
    """The same for the texts as a whole: a stray text does no harm in training."""
    _refuse_foreign(documents, known, "the texts are not English but look", fewest=2)


def _refuse_foreign(
    documents: Sequence[Document], known: Collection[str] | None, subject: str, fewest: int
) -> None:
    """With no figure at stake, it takes the `fewest` function words of one language to tell."""
    tokens = list(_sample(documents))
    words = _common_words(tokens)
    foreign = [word for word in words if not simplemma.is_known(word, "en")]
    figure = next(filter(_FOREIGN_FIGURE.fullmatch, tokens), None) if foreign else None
    unknown = known is not None and 4 * sum(word in known for word in foreign) < len(foreign)
    mostly = 2 * len(foreign) >= len(words)
    # English has `nur`, `par` and `jour`, so a short text is also tried in the other dictionary.
    short = len(words) <= _SHORT and _ONLY_ENGLISH.isdisjoint(words)
    short = short and 2 * sum(word in (known or ()) for word in words) < len(words)
    if not ((figure or unknown) and (mostly or short)):
        return
    # Names in lower case are no English words either, but only a language has function words.
    lower = {token.lower() for token in tokens}
    shared = {code: len(lower & own) for code, own in _function_words().items()}
    code = max(shared, key=shared.__getitem__)
    if code == "en":
        return
    told = mostly and (figure or shared[code] >= fewest)
    cased = any(token[0].isupper() for token in tokens)  # so that no name is among the words
    nearly = short and cased and shared[code] >= max(fewest - 1, 2 * shared["en"])
    if not (told or nearly and all(simplemma.is_known(word, code) for word in words)):
        return
    looks = f"{subject} {locale_of(code).english_name}"
    if figure:
        raise GroundingError(
            f"{looks}, and English would misread {figure}.\n"
            f"Give the language, as in data.language={code}, in training too"
        )
    raise GroundingError(
        f"the run was trained on English, and {looks}.\n"
        f"Such texts need a run of their own, trained with data.language={code}"
    )


@cache
def _function_words() -> dict[str, set[str]]:
    return {code: function_words(code) for code in ("en", *_LANGUAGES)}
