"""Other words for a category."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from itertools import pairwise
from statistics import fmean

from grounding.claims.glossary.entries import Paraphrase, stated_cells
from grounding.claims.glossary.pairs import Found, free_words, significant_pairs
from grounding.claims.mentions import STOP, MentionFinder
from grounding.tags import TagSet

_ATTRIBUTABLE = 0.8  # of a word's uses with a value: the share that would not be there without it
_USED = 0.04  # of the texts that leave a value unstated: the share that have its paraphrase
_SCATTERED = 1.4  # separate places in a text, on average, where a value's paraphrases stand
_SOURCES = 8  # tried for each word
_NEGATES = 2  # the most tokens from a negation to its word


def paraphrases(found: Found, finder: MentionFinder, tagset: TagSet) -> dict[str, list[Paraphrase]]:
    """The values that each word stands for."""
    learnt = _phrase_like(_paraphrases(found, tagset), found, finder)
    for word, entry in _negated(found, finder):
        if entry[:2] not in [other[:2] for other in learnt.setdefault(word, [])]:
            learnt[word].append(entry)
    return learnt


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
        words.append([passage.forms[at].lemma for at in free_words(passage, whole)])
        cells = [cell for cell in passage.cells if eligible[cell[1]]]
        unstated = [(cell[1], str(cell[0])) for cell in cells if cell[1:] not in stated]
        sources.append(unstated + [(tag,) for _, tag, _, _ in cells])
        for item in (*words[-1], *sources[-1]):
            cases[item].add(case)
    rivals = defaultdict(list)
    for pair in sorted(significant_pairs(words, sources), key=lambda pair: -pair.g_squared):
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


def _negated(found: Found, finder: MentionFinder) -> Iterator[tuple[str, Paraphrase]]:
    """Words that state a yes-or-no column, bare for yes and after some function word for no.

    A column that is always filled shows its words in no other way.
    """
    if not any(finder.silent):
        return
    phrases, sources = [], []
    with_yes: Counter[tuple[int, str]] = Counter()
    for passage, mentions in found:
        forms, free = passage.forms, free_words(passage, mentions)
        content = [at for at in free if not forms[at].traits & STOP]
        near = [(before, at) for at in content for before in range(max(at - _NEGATES, 0), at)]
        phrases.append(
            [f"{forms[a].lemma} {forms[b].lemma}" for a, b in near if forms[a].traits & STOP]
        )
        cells = [(tag, value) for value, tag, _, _ in passage.cells if finder.silent[tag]]
        sources.append([(tag,) for tag, value in cells if value == "no"])
        with_yes.update(
            {(tag, forms[at].lemma) for tag, value in cells if value == "yes" for at in content}
        )
    for pair in significant_pairs(phrases, sources):
        (tag,), (negation, _, word) = pair.source, pair.word.partition(" ")
        weight = pair.both / pair.with_word
        if weight >= _ATTRIBUTABLE + 0.1 and with_yes[tag, word] >= max(3, pair.both / 4):
            yield negation, Paraphrase(tag, "no", weight, pair.both - 1, False)
            for value in ("yes", "no"):
                yield word, Paraphrase(tag, value, weight, pair.both, False)
