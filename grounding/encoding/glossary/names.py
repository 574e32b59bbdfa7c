"""Other words for a name: nicknames and pronouns."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from itertools import pairwise
from statistics import fmean

from grounding.encoding.glossary.entries import Alias
from grounding.encoding.glossary.pairs import Found, free_words, significant_pairs
from grounding.encoding.mentions import CAPITAL, STOP, MentionFinder
from grounding.tags import TagSet

_NICKNAME_PRECISION = 0.6
_PRONOUN = 0.8  # some pronouns refer to something else, or to nothing
_USED = 0.04  # of the texts: the share that must have a pronoun


def nicknames(found: Found, finder: MentionFinder) -> Iterator[tuple[str, Alias]]:
    """Names that occur with one value and stand where that column's values stand."""
    words, sources = [], []
    around_word: dict[str, Counter[tuple[int, Hashable]]] = defaultdict(Counter)
    around_tag: dict[int, Counter[tuple[int, Hashable]]] = defaultdict(Counter)
    anywhere: Counter[Hashable] = Counter()
    lower_case: Counter[str] = Counter()
    for passage, mentions in found:
        symbols: list[Hashable] = [*(form.lemma for form in passage.forms), ""]
        tags = [{c.tag for c in m.candidates if not finder.redundant[c.tag]} for m in mentions]
        for mention, own in zip(mentions, tags, strict=True):
            symbols[mention.start : mention.end] = [min(own, default=-1)] * (
                mention.end - mention.start
            )
        anywhere.update(symbols)
        for mention, own in zip(mentions, tags, strict=True):
            for tag in own:
                around_tag[tag].update([(0, symbols[mention.start - 1]), (1, symbols[mention.end])])
        names = []
        for at in free_words(passage, mentions):
            form = passage.forms[at]
            if form.traits & (CAPITAL | STOP) == CAPITAL:
                names.append(form.lemma)
                around_word[form.lemma].update([(0, symbols[at - 1]), (1, symbols[at + 1])])
            else:
                lower_case[form.lemma] += 1
        words.append(names)
        cells = passage.cells
        sources.append(
            [(t, str(v)) for v, t, _, _ in cells if t in around_tag and not finder.redundant[t]]
        )

    size = anywhere.total()
    uses = {tag: around.total() / 2 for tag, around in around_tag.items()}

    def fit(word: str, tag: int) -> float:
        """The mean log ratio of the word's neighbours, beside the column's values and anywhere."""
        total = 0.0
        for (side, symbol), count in around_word[word].items():
            ratio = around_tag[tag][side, symbol] / uses[tag] / (anywhere[symbol] / size)
            total += count * math.log(0.05 + 0.95 * ratio)
        return total / around_word[word].total()

    rivals = defaultdict(list)
    for pair in significant_pairs(words, sources):
        proper = lower_case[pair.word] < around_word[pair.word].total() / 2
        if proper and pair.both >= _NICKNAME_PRECISION * pair.with_word:
            rivals[pair.word].append(pair)
    for word, pairs in rivals.items():
        strongest = max(pair.g_squared for pair in pairs)
        close = [pair for pair in pairs if pair.g_squared >= 0.7 * strongest]
        close = [pair for pair in close if word[:-1] in pair.source[1].lower()] or close
        pair = max(close, key=lambda pair: (fit(word, pair.source[0]), pair.g_squared))
        # Rows that always come together cannot be told apart.
        if sum(rival.source[0] == pair.source[0] for rival in close) > 1:
            continue
        tag, value = pair.source
        if fit(word, tag) > 0.5:
            yield word, Alias(tag, value, 1.0, pair.both)


def pronouns(found: Found, finder: MentionFinder, tagset: TagSet) -> dict[str, Alias]:
    """Where texts are about one named row, a pronoun followed as its name is stands for it."""
    tables = [table for table in tagset.schema.tables if any(c.names_row for c in table.columns)]
    if len(tables) != 1 or tables[0].max_rows != 1:
        return {}
    tag = next(i for i, tag in enumerate(tagset.tags) if tag.names_row and not tag.redundant)
    after_name: set[str] = set()
    after_pronoun = defaultdict(list)
    for passage, mentions in found:
        lemmas = [*(form.lemma for form in passage.forms), ""]
        after_name |= {lemmas[m.end] for m in mentions if any(c.tag == tag for c in m.candidates)}
        for word, following in pairwise(lemmas):
            if word in finder.language.pronouns:
                after_pronoun[word].append(following)
    return {
        word: Alias(tag, None, _PRONOUN, len(following))
        for word, following in after_pronoun.items()
        if len(following) >= max(3, _USED * len(found))
        and fmean(lemma in after_name for lemma in following) >= 0.5
    }
