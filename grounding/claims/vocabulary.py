"""The words that a run keeps, and the check that a text is in the run's language."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import chain, islice

import simplemma

from grounding.corpus.document import Document
from grounding.corpus.language import Language, function_words
from grounding.errors import GroundingError
from grounding.values import locale_of

_RECURRING = 5
_SAMPLE = 2_000  # tokens from which a language is judged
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


def foreign_words(documents: Sequence[Document], fewest: int = 3) -> list[str]:
    """Some of the texts' words that are not English, if most are not."""
    words = [token for token in _sample(documents) if token.isalpha() and not token[0].isupper()]
    foreign = [word for word in words if not simplemma.is_known(word, "en")]
    return foreign if len(foreign) >= max(fewest, len(words) / 2) else []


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
    foreign = foreign_words(documents, fewest=1)
    figure = next(filter(_FOREIGN_FIGURE.fullmatch, tokens), None) if foreign else None
    unknown = known is not None and 4 * sum(word in known for word in foreign) < len(foreign)
    if not (figure or unknown):
        return
    # Names in lower case are no English words either, but only a language has function words.
    words = {token.lower() for token in tokens}
    shared = {code: words & own for code, own in _function_words().items()}
    code = max(shared, key=lambda code: len(shared[code]))
    if code == "en":
        return
    looks = f"{subject} {locale_of(code).english_name}"
    if figure:
        raise GroundingError(
            f"{looks}, and English would misread {figure}.\n"
            f"Give the language, as in data.language={code}, in training too"
        )
    if len(shared[code]) >= fewest:
        raise GroundingError(
            f"the run was trained on English, and {looks}.\n"
            f"Such texts need a run of their own, trained with data.language={code}"
        )


@cache
def _function_words() -> dict[str, set[str]]:
    return {code: function_words(code) for code in ("en", *_LANGUAGES)}
