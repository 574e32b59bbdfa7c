"""Learns a glossary from which words occur with which cell values."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import torch

from grounding.association import SIGNIFICANT, cooccurrences, g_squared
from grounding.corpus.glossary import Glossary, Known, Paraphrase, stated_cells
from grounding.corpus.mentions import CAPITAL, STOP, Mention, MentionFinder, Passage
from grounding.tags import TagSet

_MOST_CHANCE = 0.15  # or a column of one value could never beat chance
_NICKNAME_PRECISION = 0.6
_ATTRIBUTABLE = 0.8

Found = Sequence[tuple[Passage, list[Mention]]]


@dataclass(frozen=True, slots=True)
class _Pair:
    """Documents that have a word, a source (a value or a column), and both."""

    word: str
    source: tuple
    both: float
    with_word: float
    with_source: float
    g_squared: float


def learn_glossary(
    found: Found, finder: MentionFinder, tagset: TagSet, paraphrases: bool
) -> Glossary:
    """Learn from passages and their literal mentions."""
    known = _known_values(found, finder)
    if not paraphrases:
        return Glossary(known)
    learnt = _paraphrases(found, tagset)
    plain = Glossary(known)
    named = [(passage, plain.complete(passage, mentions)) for passage, mentions in found]
    for word, entry in _nicknames(named, finder):
        learnt[word] = [entry]
    return Glossary(known, dict(sorted(learnt.items())))


def _known_values(found: Found, finder: MentionFinder) -> dict[str, Known]:
    counts: Counter[tuple[str, int]] = Counter()
    for passage, mentions in found:
        stated = stated_cells(mentions)
        counts.update(
            (value, tag)
            for value, tag, row, item in passage.cells
            if (tag, row, item) in stated and isinstance(value, str) and not finder.redundant[tag]
        )
    totals: Counter[int] = Counter()
    for (_, tag), count in counts.items():
        totals[tag] += count
    known: dict[str, Known] = {}
    for (value, tag), count in counts.most_common():
        pieces = finder.language.pieces(value)
        if any(piece[0] != "<" and piece not in finder.language.stop_words for piece in pieces):
            entry = Known(tag, min(count / totals[tag], _MOST_CHANCE), value[0].isupper())
            known.setdefault(" ".join(pieces[:8]), entry)
    return known


def _pairs(words: Sequence[Iterable[str]], sources: Sequence[Iterable[tuple]]) -> list[_Pair]:
    """The significant positive associations between each document's words and sources."""

    def number(cases: Sequence[Iterable[Hashable]]) -> tuple[torch.Tensor, list]:
        ids: dict[Hashable, int] = {}
        pairs = [
            (case, ids.setdefault(item, len(ids)))
            for case, items in enumerate(cases)
            for item in dict.fromkeys(items)
        ]
        return torch.tensor(pairs, dtype=torch.long).reshape(-1, 2).T, list(ids)

    (left, word_of), (right, source_of) = number(words), number(sources)
    word, source, both = cooccurrences(left, right)
    word, source, both = word[both >= 3], source[both >= 3], both[both >= 3]
    with_word, with_source = left[1].bincount()[word], right[1].bincount()[source]
    strength = g_squared(both, with_word, with_source, len(words))
    columns = (word, source, both, with_word, with_source, strength)
    kept = zip(*(column[strength >= SIGNIFICANT].tolist() for column in columns), strict=True)
    return [_Pair(word_of[w], source_of[s], *counts) for w, s, *counts in kept]


def _free(passage: Passage, mentions: list[Mention]) -> list[int]:
    """The words that no mention covers."""
    taken = {at for mention in mentions for at in range(mention.start, mention.end)}
    return [at for at, form in enumerate(passage.forms) if form.key and at not in taken]


def _paraphrases(found: Found, tagset: TagSet) -> dict[str, list[Paraphrase]]:
    """Words that turn up when a category's own words do not: `expensive` for a high price.

    A word must be far commoner in those documents than in the others that fill the column,
    or it merely names the column. To name a yes-or-no column, though, is to state it.
    """
    tables = tagset.schema.tables
    eligible = [not tables[tag.table].named_rows and tag.kind != "number" for tag in tagset.tags]
    words, sources = [], []
    for passage, mentions in found:
        stated = stated_cells(mentions)
        whole = [mention for mention in mentions if stated_cells([mention])]
        words.append([passage.forms[at].lemma for at in _free(passage, whole)])
        cells = [cell for cell in passage.cells if eligible[cell[1]]]
        unstated = [(cell[1], str(cell[0])) for cell in cells if cell[1:] not in stated]
        sources.append(unstated + [(tag,) for _, tag, _, _ in cells])
    filling = defaultdict(list)
    for case, held in enumerate(sources):
        for tag in {source[0] for source in held}:
            filling[tag].append(case)

    learnt: dict[str, list[tuple[float, Paraphrase]]] = defaultdict(list)
    for tag, cases in sorted(filling.items()):
        own = [[s for s in sources[case] if s[0] == tag and len(s) == 2] for case in cases]
        for pair in _pairs([words[case] for case in cases], own) if any(own) else ():
            if (weight := _attributable(pair, len(cases))) >= _ATTRIBUTABLE:
                learnt[pair.word].append(
                    (pair.g_squared, Paraphrase(tag, pair.source[1], weight, pair.both, False))
                )
    yes_no = [[s for s in held if len(s) == 1 and tagset.columns[s[0]].yes_no] for held in sources]
    for pair in _pairs(words, yes_no):
        if (weight := _attributable(pair, len(words))) >= _ATTRIBUTABLE:
            taken = {entry[:2] for _, entry in learnt[pair.word]}
            for value in ("yes", "no"):
                if (pair.source[0], value) not in taken:
                    entry = Paraphrase(pair.source[0], value, weight, pair.both, False)
                    learnt[pair.word].append((pair.g_squared, entry))
    # Values go together in a corpus, so a word's weak associations echo its strong ones.
    return {
        word: [entry for strength, entry in entries if strength >= 0.2 * max(entries)[0]]
        for word, entries in learnt.items()
    }


def _attributable(pair: _Pair, size: int) -> float:
    """The share of the word's uses with the source that would not be there without it."""
    elsewhere = (pair.with_word - pair.both + 0.5) / (size - pair.with_source + 1)
    return 1 - elsewhere / (pair.both / pair.with_source)


def _nicknames(found: Found, finder: MentionFinder) -> Iterator[tuple[str, Paraphrase]]:
    """Names that occur with one value and stand where that column's values stand."""
    words, sources = [], []
    around_word: dict[str, Counter[tuple[int, Hashable]]] = defaultdict(Counter)
    around_tag: dict[int, Counter[tuple[int, Hashable]]] = defaultdict(Counter)
    anywhere: Counter[Hashable] = Counter()
    lower_case: Counter[str] = Counter()
    for passage, mentions in found:
        symbols: list[Hashable] = [form.lemma for form in passage.forms] + [""]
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
        for at in _free(passage, mentions):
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
    for pair in _pairs(words, sources):
        proper = lower_case[pair.word] < around_word[pair.word].total() / 2
        if proper and pair.both >= _NICKNAME_PRECISION * pair.with_word:
            rivals[pair.word].append(pair)
    for word, pairs in rivals.items():
        strongest = max(pair.g_squared for pair in pairs)
        close = [pair for pair in pairs if pair.g_squared >= 0.7 * strongest]
        pair = max(close, key=lambda pair: (fit(word, pair.source[0]), pair.g_squared))
        tag, value = pair.source
        if fit(word, tag) > 0.5:
            yield word, Paraphrase(tag, value, 1.0, pair.both, True)
