"""How far each word keeps to the tables, judged by the company that it keeps in the corpus."""

import torch
from torch import Tensor

from grounding import ragged
from grounding.encoded import Trait
from grounding.generation.aligned import Aligned
from grounding.models.base import Kind

_PURE, _PURE_AT_MOST, _HALF_PURE = 1.1, 0.7, 0.5  # of the share of informative sentences
_RECURRING = 20, 40  # uses that show a word's habits: more in a large corpus, fewer in a tiny one
_COMMON, _OPENING = 1 / 30, 1 / 100  # of the informative sentences
_CONTINUING = 1.5  # times the share of sentences that keep the last one's subject
_UNIT_REACH = 5  # tokens from a number to its unit
_NOUNS_IN_CAPITALS = 0.3  # of content words, in languages such as German
_OPEN = 0.13  # the share of rare words in a place that holds what the tables lack
_SAME_NAME = 4.0  # times chance: a word that goes with certain names describes their bearers


class WordUsage:
    """Verdicts on each word, and on each token, as lists."""

    def __init__(self, aligned: Aligned) -> None:
        tokens, size, token = aligned.corpus.tokens, len(aligned.words), aligned.free_words
        informative, starts = aligned.informative, aligned.corpus.sentence_bounds[:-1]
        uses = (tokens.sentence[token] * size + tokens.word[token]).unique()
        good = uses[informative[uses // size]]
        sentence, word = good // size, good % size
        count, total = word.bincount(minlength=size), int(informative.sum())
        texts, content = len(aligned.data.documents), token[~tokens.has(Trait.STOP)[token]]

        # Pure: its sentences keep to the tables more often than others do.
        purity = count / (uses % size).bincount(minlength=size).clamp(min=1)
        usual = total / len(informative)
        self.pure = (purity >= min(_PURE * usual, _PURE_AT_MOST)).tolist()
        stop = torch.zeros(size, dtype=torch.bool)
        stop[tokens.word[token]] = tokens.has(Trait.STOP)[token]
        common = (count >= _COMMON * total) & (purity >= _HALF_PURE * usual)
        self.stop, self.function = stop.tolist(), (stop & common).tolist()

        # It recurs in many texts, and of many subjects: `rookie` keeps to a few.
        needed = min(max(texts / 25, _RECURRING[0]), _RECURRING[1], texts / 5)
        self.recurs = ((count >= needed) & ~_personal(aligned, sentence, word)).tolist()

        # It often begins a sentence; it is apt to go on about the last sentence's subject.
        first = tokens.word[starts[informative]].bincount(minlength=size)
        self.opens = (first >= _OPENING * total).tolist()
        kept = ((aligned.subject == aligned.subject.roll(1)) & (aligned.subject >= 0)).float()
        excess = kept[sentence] - _CONTINUING * kept[informative].mean()
        self.continues = (ragged.total(excess, word, size) > 0).tolist()

        # A word trails, as a unit does, if most of its tokens come soon after a number.
        after = _after_number(aligned)
        votes = (after.float() - 0.5) * informative[tokens.sentence]
        self.trails = (ragged.total(votes[token], tokens.word[token], size) > 0).tolist()
        self.after_number = after.tolist()

        # Tokens that are values which the tables lack: a name, or `actor` in `a German actor`.
        capital = tokens.has(Trait.CAPITAL).index_fill(0, starts, False)
        self.is_name = (capital & (capital[content].float().mean() < _NOUNS_IN_CAPITALS)).tolist()
        known = count >= min(texts / 40, _RECURRING[1])
        self.in_open_place = _in_open_place(aligned, content, known).tolist()


def _after_number(aligned: Aligned) -> Tensor:
    """[token]: whether a stated number of its sentence ends just before it."""
    token = torch.arange(len(aligned.free))
    ends = aligned.spans.end[aligned.spans.kind == Kind.NUMBER]
    last = ragged.pick(ends, torch.searchsorted(ends, token, right=True) - 1)
    begins = aligned.corpus.sentence_bounds[aligned.corpus.tokens.sentence]
    return (token - last < _UNIT_REACH) & (last > begins)


def _in_open_place(aligned: Aligned, content: Tensor, recurs: Tensor) -> Tensor:
    """A place is what follows a word or a fact. A word is lost in it if rare ones outnumber it."""
    tokens, size = aligned.corpus.tokens, len(aligned.words)
    symbol = torch.where(
        aligned.free, tokens.word, size + 1 + ragged.pick(aligned.fact, aligned.span_at)
    )
    place, places = symbol.roll(1), size + 1 + len(aligned.facts)
    counted = aligned.informative[tokens.sentence] & (aligned.free | (symbol != place))
    content = content[counted[content]]
    before, word = place[content], tokens.word[content]
    rare = before[~recurs[word]].bincount(minlength=places)
    is_open = rare > _OPEN * place[counted].bincount(minlength=places)
    _, pair, uses = (before * size + word).unique(return_inverse=True, return_counts=True)
    lost = content[is_open[before] & (uses[pair] < rare[before])]
    return torch.zeros_like(aligned.free).index_fill(0, lost, True)


def _personal(aligned: Aligned, sentence: Tensor, word: Tensor) -> Tensor:
    """By word, from its uses: whether it keeps to the subjects of a few names."""
    size = len(aligned.words)
    personal = torch.zeros(size, dtype=torch.bool)
    names = {t.table: t for t in aligned.facts.tagset.tags if t.names_row and not t.redundant}
    for table, tag in names.items():
        own = aligned.table[sentence] == table
        if not own.any():
            continue
        rows, at = aligned.subject[sentence[own]].unique(return_inverse=True)
        ids: dict[tuple, int] = {}
        name = [ids.setdefault(aligned.data.cell(tag, row), len(ids)) for row in rows.tolist()]
        votes = (word[own] * len(rows) + at).unique()  # one a row, however many sentences it has
        said, bearer = votes // len(rows), torch.tensor(name)[votes % len(rows)]
        same, pairs = _collisions(said, bearer, size)
        chance = torch.div(*_collisions(said * 0, bearer, 1)).nan_to_num(1)
        personal |= same > _SAME_NAME * chance * pairs + 3
    return personal


def _collisions(group: Tensor, value: Tensor, groups: int) -> tuple[Tensor, Tensor]:
    """For each group, the pairs of its items that have the same value, and all its pairs."""
    size = int(value.max()) + 1
    keys, counts = (group * size + value).unique(return_counts=True)
    items = group.bincount(minlength=groups)
    return ragged.total(counts * (counts - 1) / 2, keys // size, groups), items * (items - 1) / 2
