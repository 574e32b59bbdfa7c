"""The words that deny. The lists are facts of each language."""

from functools import cache

from grounding.values.locales import language_of

_NEGATIONS = {
    "cs": "ne není nejsou nemá bez nikdy žádný žádná žádné ani",
    "de": "nicht kein keine keinen keinem keiner keines ohne nie niemals weder verboten",
    "en": "no not non never none neither nor without cannot isnt arent doesnt dont wont cant "
    "lack lacks lacked lacking ban bans banned forbid forbids forbidden prohibit prohibits "
    "prohibited disallowed unavailable unwelcome unfriendly unsuitable absent",
    "es": "no sin nunca ni ningún ninguna ninguno tampoco prohibido prohibidos prohibidas",
    "fr": "pas non sans jamais ni aucun aucune interdit interdits interdite interdites",
    "it": "non senza mai né nessun nessuna nessuno vietato vietati vietate",
    "nl": "niet geen zonder nooit noch verboden",
    "pl": "nie bez nigdy ani brak żaden żadna żadne",
    "pt": "não sem nunca nem nenhum nenhuma proibido proibidos proibidas",
    "ru": "не нет без никогда ни",
}
# After one of these a negation denies nothing that follows: `not only`, `no fewer than`.
_IDLE = {
    "de": "nur weit mehr weniger",
    "en": "only just far more less fewer later earlier doubt wonder surprisingly",
    "es": "solo sólo lejos más menos",
    "fr": "seulement loin plus moins",
    "it": "solo lontano più meno",
    "nl": "alleen ver meer minder",
    "pt": "só apenas longe mais menos",
}


def is_negation(word: str, language: str, following: str = "") -> bool:
    """Whether the word denies something. Given the `following` word, `not only` denies nothing."""
    negations, idle = _lists(language)
    word = word.lower()
    return (word in negations or word.endswith(("n't", "n’t"))) and following.lower() not in idle


@cache
def _lists(language: str) -> list[frozenset[str]]:
    code = language_of(language)
    return [frozenset(words.get(code, "").split()) for words in (_NEGATIONS, _IDLE)]
