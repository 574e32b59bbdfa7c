"""Which words a negation reaches. The lists are facts of each language."""

from collections.abc import Iterator, Sequence
from itertools import compress, count

import torch
from torch import Tensor

from grounding.corpus.negation import is_negation
from grounding.encoded import Tokens, Trait

# These only say that a thing is there, so to deny them is to deny it: `a piano is not provided`.
_PRESENCE = {
    "de": "vorhanden verfügbar",
    "en": "available provided provide offered offer offers included include includes present "
    "exist feature boast use used find found access allowed permitted",
    "es": "disponible hay tiene",
    "fr": "disponible",
    "it": "disponibile",
    "nl": "aanwezig beschikbaar",
    "pt": "disponível",
}
# These deny what follows, and nothing of the subject: `the lid has no camera`.
_OF_NOUNS = (
    "no non without neither nor lack lacks lacked lacking kein keine keinen keinem keiner keines "
    "ohne geen zonder sans aucun aucune sin senza sem bez без"
)
_OR = frozenset(["or", "nor", "oder", "noch", "ni", "ou", "o", "né", "nem", "ani", "или", "ни"])
# After these, `and` goes on denying: `it lacks a pool and a sauna`.
_LACKING = frozenset(["lacks", "lacked", "lacking", "without"])
_WITHIN = frozenset(["-", "with", "any"])  # function words that do not end what is denied
# As plain integers, since arithmetic on flags is slow.
_BREAK = int(Trait.BREAK)
_CAPITAL = int(Trait.CAPITAL)
_DENIED = int(Trait.DENIED)
_GLUE = int(Trait.GLUE)
_NEGATED = int(Trait.NEGATED)
_NEGATION = int(Trait.NEGATION)
_PUNCTUATION = int(Trait.PUNCTUATION)
_STOP = int(Trait.STOP)
_REACH = 6  # tokens after a negation


def negation_scopes(strings: Sequence[str], tokens: Tokens, language: str) -> Tensor:
    """[token]: the bits `NEGATION`, `NEGATED` and `DENIED` of `Trait`."""
    presence = frozenset(_PRESENCE.get(language, "").split())
    cues = {string for string in set(strings) if is_negation(string, language)}
    wanted = cues | {"t", "free"}
    marked = list(compress(count(), map(wanted.__contains__, strings)))
    places = [
        at
        for at in marked
        if strings[at] in cues or (strings[at] == "t" and strings[at - 1].endswith(("'", "’", "n")))
    ]
    sentence = tokens.sentence[places]
    edges = (torch.searchsorted(tokens.sentence, sentence, right=r).tolist() for r in (False, True))
    bits = torch.zeros_like(tokens.traits).numpy()
    for at, first, last in zip(places, *edges, strict=True):
        first, last = max(first, at - 2 * _REACH), min(last, at + 3 * _REACH)
        words = [string.lower() for string in strings[first:last]]
        cue = strings[at] if strings[at] in cues else "n't"
        if is_negation(cue, language, *words[at - first + 1 : at - first + 2]):
            traits = tokens.traits[first:last].tolist()
            for place, bit in _scope(at - first, words, traits, presence):
                bits[first + place] |= bit
    for at in (at for at in marked if strings[at] == "free" and at > 1):
        bits[at - 2] |= (Trait.NEGATED | Trait.DENIED) * (strings[at - 1] == "-")  # `pet-free`
    return torch.from_numpy(bits)


def _scope(
    at: int, words: list[str], traits: list[int], presence: frozenset[str]
) -> Iterator[tuple[int, int]]:
    """The places that the negation at `at` reaches, with their bits."""
    content = [
        not own & (_STOP | _PUNCTUATION) and word not in presence
        for word, own in zip(words, traits, strict=True)
    ]
    yield at, _NEGATION
    if words[at : at + 2] == ["non", "-"]:  # a prefix reaches its own word alone
        yield from ((place, _NEGATED | _DENIED) for place in range(at + 2, len(words))[:1])
        return
    start, has_object, in_object = at, False, True
    for place in range(at + 1, len(words)):
        rest = words[place:], traits[place:]
        lacked = words[at] in _LACKING and words[place] in (",", "and") and _lists_things(*rest)
        if lacked or words[place] in _OR or (words[place] == "," and _goes_on(*rest)):
            start, in_object = place, True  # `no piano, sauna or pool`
        elif traits[place] & _BREAK or place - start > _REACH:
            break
        else:
            yield place, _NEGATED | _DENIED * (in_object and content[place])
            has_object |= content[place]
            joins = content[place] or traits[place] & _GLUE or words[place] in _WITHIN
            in_object &= bool(joins) or not has_object  # not `sauna` in `no fee for the sauna`
    if has_object and words[at] in _OF_NOUNS.split():
        return
    in_subject = False
    for place in range(at - 1, -1, -1):  # `Dogs are not`, `Dogs and cats are not`, `Dogs: no`
        if traits[place] & _BREAK:
            opens = sum(not own & _GLUE for own in traits[:place]) == 1 and place <= 2
            if not (opens and words[place] != "," if in_subject else words[place] == ":"):
                break
        elif content[place] or words[place] in presence:
            in_subject |= content[place]
            yield place, _NEGATED | _DENIED * (content[place] and not has_object)
        elif in_subject and words[place] not in ("-", "a", "an", "the"):
            break


def _goes_on(words: list[str], traits: list[int]) -> bool:
    """Whether a comma is one of a list that ends with `or`."""
    breaks = (w for w, own in zip(words, traits, strict=True) if own & _BREAK and w != ",")
    return not traits[1 % len(traits)] & _STOP and next(breaks, "") in _OR


def _lists_things(words: list[str], traits: list[int]) -> bool:
    """Whether a thing follows a comma or an `and` of a list, and no clause such as `sleeps two`."""
    first = 1 + (words[1:2] == ["and"])
    breaks = [at for at in range(first, len(words)) if traits[at] & _BREAK or words[at] == "and"]
    end = min(breaks, default=len(words))
    if "and" not in words[:first] and not (
        words[end : end + 1] in ([","], ["and"]) and _lists_things(words[end:], traits[end:])
    ):
        return False
    first += words[first : first + 1] in (["a"], ["an"])
    verb = end - first > 1 and words[first].endswith(("s", "ed", "ing"))
    verb = verb and not traits[first] & _CAPITAL
    return end > first and not verb and not any(own & _STOP for own in traits[first:end])
