"""Learns a glossary from passages and their literal mentions."""

from collections import Counter

from grounding.encoded import Match
from grounding.encoding.glossary.entries import Glossary, Known, shape, stated_cells
from grounding.encoding.glossary.names import nicknames, pronouns
from grounding.encoding.glossary.pairs import Found
from grounding.encoding.mentions import MentionFinder
from grounding.tags import TagSet

_MOST_CHANCE = 0.15  # or a column of one value could never beat chance
_SHAPE_CHANCE = 0.01
_SHARED = 2  # texts that must state a string before it is kept: one alone may be personal
_CODE = 6  # digits from which a string is known by its shape, as a phone number is


def learn_glossary(
    found: Found, finder: MentionFinder, tagset: TagSet, other_words: bool
) -> Glossary:
    """The known values and, with `other_words`, their shapes, nicknames and pronouns."""
    known = _known_values(found, finder)
    if not other_words:
        return Glossary(known)
    plain = Glossary(known)
    named = [(passage, plain.complete(passage, mentions)) for passage, mentions in found]
    own_names = {piece for pieces in known for piece in pieces.split()}
    aliases = {
        word: alias for word, alias in nicknames(named, finder, tagset) if word not in own_names
    }
    # A nickname of a value that the tables lack is as telling as that value.
    for word in filter(str.isalpha, aliases):
        key = " ".join(finder.language.pieces(word))
        known.setdefault(key, Known(aliases[word].tag, _MOST_CHANCE / 3, True))
    aliases |= pronouns(found, finder, tagset)
    return Glossary(known, dict(sorted(aliases.items())), _shapes(found))


def _known_values(found: Found, finder: MentionFinder) -> dict[str, Known]:
    counts: Counter[tuple[str, int]] = Counter()
    for passage, mentions in found:
        stated = stated_cells(mentions)
        own = (
            (value, tag)
            for value, tag, row, item in passage.cells
            if (tag, row, item) in stated and isinstance(value, str) and not finder.redundant[tag]
        )
        counts.update(list(dict.fromkeys(own)))
    totals: Counter[int] = Counter()
    for (_, tag), count in counts.items():
        totals[tag] += count
    known: dict[str, Known] = {}
    for (value, tag), count in counts.most_common():
        pieces = finder.language.pieces(value)
        telling = any(p[0] != "<" and p not in finder.language.stop_words for p in pieces)
        if telling and (count >= _SHARED or not finder.names[tag]):
            entry = Known(tag, min(count / totals[tag], _MOST_CHANCE), value[0].isupper())
            known.setdefault(" ".join(pieces[:8]), entry)
    return known


def _shapes(found: Found) -> dict[str, Known]:
    """How texts write long codes, so that a wrong one is still recognised."""
    counts: Counter[tuple[str, int]] = Counter()
    for passage, mentions in found:
        own = {}
        for mention in mentions:
            for tag in (c.tag for c in mention.candidates if c.match == Match.WHOLE):
                places = range(mention.start, mention.end)
                words = [passage.document.tokens[at] for at in places if passage.forms[at].key]
                if sum(map(str.isdigit, "".join(words))) >= _CODE:
                    own[" ".join(map(shape, words)), tag] = 1
        counts.update(own)
    shared = (key for key, count in reversed(counts.most_common()) if count >= _SHARED)
    return {words: Known(tag, _SHAPE_CHANCE, False) for words, tag in shared}
