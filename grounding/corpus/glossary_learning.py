"""Learns a glossary from which words occur with which cell values."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

import torch

from grounding.association import SIGNIFICANT, cooccurrences, g_squared
from grounding.corpus.glossary import Glossary, Known, Paraphrase, stated_cells
from grounding.corpus.mentions import CAPITAL, STOP, Mention, MentionFinder, Passage
from grounding.tags import TagSet

_MOST_CHANCE = 0.15  # or a column of one value could never beat chance
_NICKNAME_PRECISION = 0.6
_ATTRIBUTABLE = 0.8  # of a word's uses with a value: the share that would not be there without it
_USED = 0.04  # of the texts that leave a value unstated: the share that have its paraphrase
_SCATTERED = 1.4  # separate places in a text, on average, where a value's paraphrases stand
_PRONOUN = 0.8  # some pronouns refer to something else, or to nothing
_SOURCES = 8  # tried for each word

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
    learnt = _phrase_like(_paraphrases(found, tagset), found, finder) | _pronouns(
        found, finder, tagset
    )
    plain = Glossary(known)
    named = [(passage, plain.complete(passage, mentions)) for passage, mentions in found]
    own_names = {piece for pieces in known for piece in pieces.split()}
    learnt |= {word: [entry] for word, entry in _nicknames(named, finder) if word not in own_names}
    for word, (
        entry,
        *_,
    ) in learnt.items():  # a paraphrase of a value not in the tables is news too
        if (
            entry.value
            and not finder.silent[entry.tag]
            and word.isalpha()
            and word not in finder.language.stop_words
        ):
            known.setdefault(
                " ".join(finder.language.pieces(word)),
                Known(entry.tag, _MOST_CHANCE / 3, entry.nickname),
            )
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
    """Words that turn up when a cell's own words do not: `expensive` for a high price.

    A source is a value that a text leaves unstated, `(tag, value)`, or a filled column, `(tag,)`.
    """
    tables = tagset.schema.tables
    eligible = [not tables[tag.table].named_rows and tag.kind != "number" for tag in tagset.tags]
    words, sources = [], []
    cases: dict[Hashable, set[int]] = defaultdict(set)
    for case, (passage, mentions) in enumerate(found):
        stated = stated_cells(mentions)
        whole = [mention for mention in mentions if stated_cells([mention])]
        words.append([passage.forms[at].lemma for at in _free(passage, whole)])
        cells = [cell for cell in passage.cells if eligible[cell[1]]]
        unstated = [(cell[1], str(cell[0])) for cell in cells if cell[1:] not in stated]
        sources.append(unstated + [(tag,) for _, tag, _, _ in cells])
        for item in (*words[-1], *sources[-1]):
            cases[item].add(case)
    rivals = defaultdict(list)
    for pair in sorted(_pairs(words, sources), key=lambda pair: -pair.g_squared):
        rivals[pair.word].append(pair.source)
    everything = set(range(len(words)))
    learnt = {
        word: _meanings(cases[word], own, cases, everything, tagset) for word, own in rivals.items()
    }
    return {word: entries for word, entries in learnt.items() if entries}


def _meanings(
    uses: set[int],
    sources: list[tuple],
    cases: dict[Hashable, set[int]],
    everything: set[int],
    tagset: TagSet,
) -> list[Paraphrase]:
    """What one word paraphrases, given the sources that it goes with, strongest first.

    Values go together in a corpus, so each source is judged where no stronger one was present.
    A word must be far commoner there than in the other texts that fill the column, or it merely
    names the column. To name a yes-or-no column, though, is to state it.
    """
    entries: list[Paraphrase] = []
    unexplained = everything
    for tag, *value in sources[:_SOURCES]:
        yes_no = tagset.columns[tag].yes_no
        present = cases[tag, *value] & unexplained
        others = (cases[(tag,)] if value else everything) & unexplained - present
        both, elsewhere = len(present & uses), len(others & uses)
        if both < 3:
            continue
        weight = 1 - (elsewhere + 0.5) / (len(others) + 1) / (both / len(present))
        if yes_no and not value and any(entry.tag == tag for entry in entries):
            continue
        if (
            weight >= _ATTRIBUTABLE
            and (value or yes_no)
            and both >= _USED * len(present) / (1 + 4 * yes_no)
        ):
            entries += [Paraphrase(tag, own, weight, both, False) for own in value or ("yes", "no")]
        if value and not yes_no or weight >= _ATTRIBUTABLE and yes_no:
            unexplained = unexplained - present
    return entries


def _phrase_like(
    learnt: dict[str, list[Paraphrase]], found: Found, finder: MentionFinder
) -> dict[str, list[Paraphrase]]:
    """Drop a value's own words, and all words of a value that a whole sentence spells out."""
    places: dict[tuple[int, str | None], list[int]] = defaultdict(list)
    for passage, mentions in found:
        stated = stated_cells(mentions)
        held = {(cell[1], str(cell[0])) for cell in passage.cells if cell[1:] not in stated}
        spots = defaultdict(list)
        for at, form in enumerate(passage.forms):
            for entry in learnt.get(form.lemma, ()):
                if entry[:2] in held:
                    spots[entry.tag, entry.value].append(at)
        for cell, own in spots.items():
            places[cell].append(1 + sum(b - a > 1 for a, b in pairwise(own)))

    def fits(word: str, entry: Paraphrase) -> bool:
        if finder.silent[entry.tag]:
            return True
        own = finder.language.form(word).key in finder.spell(entry.value).runs
        return not own and fmean(places[entry[:2]]) < _SCATTERED + str(entry.value).count(" ")

    kept = {
        word: [entry for entry in entries if fits(word, entry)] for word, entries in learnt.items()
    }
    return {word: entries for word, entries in kept.items() if entries}


def _pronouns(found: Found, finder: MentionFinder, tagset: TagSet) -> dict[str, list[Paraphrase]]:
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
        word: [Paraphrase(tag, None, _PRONOUN, len(following), True)]
        for word, following in after_pronoun.items()
        if len(following) >= max(3, _USED * len(found))
        and fmean(lemma in after_name for lemma in following) >= 0.5
    }


def _nicknames(found: Found, finder: MentionFinder) -> Iterator[tuple[str, Paraphrase]]:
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
        close = [pair for pair in close if word[:-1] in pair.source[1].lower()] or close
        pair = max(close, key=lambda pair: (fit(word, pair.source[0]), pair.g_squared))
        # Rows that always come together cannot be told apart.
        if sum(rival.source[0] == pair.source[0] for rival in close) > 1:
            continue
        tag, value = pair.source
        if fit(word, tag) > 0.5:
            yield word, Paraphrase(tag, value, 1.0, pair.both, True)
