"""How far each word keeps to the tables, judged by the company that it keeps in the corpus."""

from dataclasses import dataclass

import torch
from torch import Tensor

from grounding import ragged
from grounding.corpus.encoded import Trait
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


@dataclass(frozen=True)
class Standing:
    """Verdicts by word, and three by token."""

    function: list[bool]  # it is one of the commonest function words
    pure: list[bool]  # its sentences are informative more often than others
    recurs: list[bool]  # in many texts, and of many subjects: `rookie` keeps to a few
    opens: list[bool]  # it often begins a sentence, where others such as `also` link to the last
    continues: list[bool]  # it is apt to go on about the last sentence's subject
    trails: list[bool]  # it mostly comes soon after a stated number, as a unit does
    after_number: list[bool]  # [token]: it does so here
    is_name: list[bool]  # [token]: a capital within a sentence
    in_open_place: list[bool]  # [token]: one of ever new words, like `actor` in `a German actor`

    @classmethod
    def of(cls, aligned: Aligned) -> "Standing":
        """The standing of every word of a corpus."""
        tokens, size, token = aligned.corpus.tokens, len(aligned.words), aligned.free_words
        uses = (tokens.sentence[token] * size + tokens.word[token]).unique()
        sentence, word = uses // size, uses % size
        good, total = aligned.informative[sentence], int(aligned.informative.sum())
        count = word[good].bincount(minlength=size)
        purity = count / word.bincount(minlength=size).clamp(min=1)
        usual = total / len(aligned.informative)
        stop = torch.zeros(size, dtype=torch.bool)
        stop[tokens.word[token]] = tokens.has(Trait.STOP)[token]
        texts = len(aligned.world.documents)
        recurs = count >= min(max(texts / 25, _RECURRING[0]), _RECURRING[1], texts / 5)
        content = token[~tokens.has(Trait.STOP)[token]]
        capital = tokens.has(Trait.CAPITAL).index_fill(
            0, aligned.corpus.sentence_bounds[:-1], False
        )
        after = torch.where(aligned.informative[tokens.sentence], _after_number(aligned), 0.5)
        first = tokens.word[aligned.corpus.sentence_bounds[:-1][aligned.informative]]
        goes_on = ((aligned.subject == aligned.subject.roll(1)) & (aligned.subject >= 0)).float()
        verdicts = (
            stop & (count >= _COMMON * total) & (purity >= _HALF_PURE * usual),
            purity >= min(_PURE * usual, _PURE_AT_MOST),
            recurs & ~_personal(aligned, sentence[good], word[good]),
            first.bincount(minlength=size) >= _OPENING * total,
            ragged.total(
                goes_on[sentence[good]] - _CONTINUING * goes_on[aligned.informative].mean(),
                word[good],
                size,
            )
            > 0,
            ragged.total(after[token] - 0.5, tokens.word[token], size) > 0,
            after > 0,
            capital & (capital[content].float().mean() < _NOUNS_IN_CAPITALS),
            _in_open_place(aligned, content, count >= min(texts / 40, _RECURRING[1])),
        )
        return cls(*(verdict.tolist() for verdict in verdicts))


def _after_number(aligned: Aligned) -> Tensor:
    """[token]: 1 if a stated number of its sentence ends just before it, else 0."""
    token, ends = (
        torch.arange(len(aligned.free)),
        aligned.spans.end[aligned.spans.kind == Kind.NUMBER],
    )
    last = ragged.pick(ends, torch.searchsorted(ends, token, right=True) - 1)
    begins = aligned.corpus.sentence_bounds[aligned.corpus.tokens.sentence]
    return ((token - last < _UNIT_REACH) & (last > begins)).float()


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
        name = [ids.setdefault(aligned.world.cell(tag, row), len(ids)) for row in rows.tolist()]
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
