"""Other words for a name: nicknames and pronouns."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from itertools import chain, pairwise
from statistics import fmean

from grounding.encoding.glossary.entries import Alias, stated_cells
from grounding.encoding.glossary.pairs import Association, Found, free_words, significant_pairs
from grounding.encoding.glossary.places import Place, capitalised, other_words
from grounding.encoding.mentions import MentionFinder
from grounding.tags import TagSet

_NICKNAME_PRECISION = 0.6
_TRANSLATES = 0.3  # of a value's texts: the share with its name, where none has its own words
_PRONOUN = 0.8  # some pronouns refer to something else, or to nothing
_USED = 0.04  # of the texts: the share that must have a pronoun


def nicknames(found: Found, finder: MentionFinder, tagset: TagSet) -> Iterator[tuple[str, Alias]]:
    """Names that occur with one value and stand where that column's values stand.

    Each is known by a capitalised word, and holds the words that always come with that one.
    """
    words, cells = [], []
    of_word: dict[str, list[Place]] = defaultdict(list)
    of_tag: dict[int, list[Place]] = defaultdict(list)
    anywhere: Counter[Hashable] = Counter()
    lower_case: Counter[str] = Counter()
    stated: dict[int, set[tuple[int, str]]] = {}  # by passage: the values in their own words
    for passage, mentions in found:
        symbols: list[Hashable] = [*(form.lemma for form in passage.forms), ""]
        for mention in mentions:
            start, end = mention.start, mention.end
            tags = {c.tag for c in mention.candidates if not finder.redundant[c.tag]}
            symbols[start:end] = [min(tags, default=-1)] * (end - start)
            for tag in tags:
                of_tag[tag].append(Place(passage, symbols, start, end))
        anywhere.update(symbols)
        names = []
        for at in free_words(passage, mentions):
            form = passage.forms[at]
            if capitalised(passage, at):
                names.append(form.lemma)
                of_word[form.lemma].append(Place(passage, symbols, at, at + 1))
            else:
                lower_case[form.lemma] += 1
        words.append(names)
        said = stated_cells(mentions)
        stated[id(passage)] = {(c[1], str(c[0])) for c in passage.cells if c[1:] in said}
        cells.append([(t, str(v)) for v, t, _, _ in passage.cells if not finder.redundant[t]])

    # Texts in another language may never give a column's names in the table's own words.
    tables = tagset.schema.tables
    translated = {at for at, tag in enumerate(tagset.tags) if not tables[tag.table].named_rows}
    translated -= of_tag.keys()
    sources = [
        [
            (tag, value)
            for tag, value in own
            if tag in of_tag or tag in translated and value[:1].isupper()
        ]
        for own in cells
    ]
    rivals = defaultdict(list)
    for pair in significant_pairs(words, sources):
        proper = lower_case[pair.word] < len(of_word[pair.word]) / 2
        if proper and pair.both >= _NICKNAME_PRECISION * pair.with_word:
            rivals[pair.word].append(pair)
    closest = {word: _closest(pairs, translated) for word, pairs in rivals.items()}
    around = {tag: _neighbours(places) for tag, places in of_tag.items()}
    size = anywhere.total()

    def whole(word: str, alias: Alias) -> Alias:
        names = (
            of_word[other]
            for other, pairs in closest.items()
            if any(p.source[0] == alias.tag and p.source[1] != alias.value for p in pairs)
        )
        others = [*of_tag.get(alias.tag, ()), *chain.from_iterable(names)]
        before, after = other_words(of_word[word], others)
        return alias._replace(before=before, after=after)

    def fit(word: str, alias: Alias) -> float:
        """The mean log ratio of the name's neighbours, beside the column's values and anywhere."""
        places, total = of_word[word], 0.0
        # A long name beside the value's own words is more often another's, such as its owner's.
        if fmean(alias[:2] in stated[id(place.passage)] for place in places) < 0.5:
            span = whole(word, alias).span
            places = [Place(p.passage, p.symbols, *span(p.passage, p.start)) for p in places]
        for (side, symbol), count in _neighbours(places).items():
            ratio = around[alias.tag][side, symbol] / len(of_tag[alias.tag])
            total += count * math.log(0.05 + 0.95 * ratio / (anywhere[symbol] / size))
        return total / (2 * len(places))

    for word, pairs in closest.items():
        aliases = [Alias(pair.source[0], pair.source[1], 1.0, pair.both) for pair in pairs]
        if (alias := aliases[0]).tag in translated:
            sure = len(pairs) == 1 and pairs[0].both >= _TRANSLATES * pairs[0].with_source
        else:
            alias = max(aliases, key=lambda alias: fit(word, alias))
            # Rows that always come together cannot be told apart.
            sure = sum(rival.tag == alias.tag for rival in aliases) == 1 and fit(word, alias) > 0.5
        if sure:
            yield word, whole(word, alias)


def _closest(pairs: list[Association], translated: set[int]) -> list[Association]:
    """A word's likeliest sources. A column that texts state comes first."""
    strongest = max(pair.g_squared for pair in pairs)
    close = [pair for pair in pairs if pair.g_squared >= 0.7 * strongest]
    close = [pair for pair in close if pair.source[0] not in translated] or close
    close.sort(key=lambda pair: -pair.g_squared)
    return [pair for pair in close if pair.word[:-1] in pair.source[1].lower()] or close


def _neighbours(places: list[Place]) -> Counter[tuple[int, Hashable]]:
    """How often each symbol stands right before the places (0) and right after them (1)."""
    pairs = (((0, p.symbols[p.start - 1]), (1, p.symbols[p.end])) for p in places)
    return Counter(chain.from_iterable(pairs))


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
