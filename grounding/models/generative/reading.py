"""A corpus as Qin et al. read it: sentences of units, each with its candidate rows."""

from dataclasses import dataclass

import torch
from torch import Tensor

from grounding import ragged
from grounding.encoded import Encoded, Inventory, Match, Numeral, Tensors, Trait

LONGEST = 200
"""A sentence of more units is read as several, so that no one text can stall a batch."""

_FEWEST_WORDS = 5
_MOST_NAMED = 2


@dataclass(frozen=True)
class Units(Tensors):
    """The lattice's tokens: a mention or a number is one unit, and so is any other word."""

    start: Tensor
    end: Tensor
    sentence: Tensor
    number: Tensor  # or -1
    mention: Tensor  # or -1
    wordy: Tensor  # bool: neither a name nor a number, so it may be a phrase
    joins: Tensor  # bool: it may be part of a longer phrase


@dataclass(frozen=True)
class CandidateRows(Tensors):
    """The rows that a sentence may be about, by sentence, then table, then order of naming."""

    sentence: Tensor
    row: Tensor
    table: Tensor
    named: Tensor  # bool: by the sentence; a table without names offers all its rows
    before: Tensor  # the sentence's earlier candidates in this table
    peers: Tensor  # all its candidates in this table, this one included


@dataclass(frozen=True)
class Reading:
    """The sentences of one corpus."""

    corpus: Encoded
    units: Units
    bounds: Tensor  # [sentence + 1], in units
    words: Tensor  # [sentence]
    rows: CandidateRows

    @classmethod
    def of(cls, corpus: Encoded, inventory: Inventory) -> "Reading":
        """Find the units, and the rows that they name."""
        units = _units(corpus, inventory)
        bounds = ragged.bounds(units.sentence, len(units.sentence.unique_consecutive()))
        words = ragged.total(units.end - units.start, units.sentence, len(bounds) - 1)
        document = corpus.tokens.document[units.start[bounds[:-1]]]
        return cls(
            corpus, units, bounds, words, _candidate_rows(corpus, inventory, units, document)
        )

    def row_counts(self, tables: int) -> Tensor:
        """[sentence, table]: the number of candidate rows."""
        counts = self.words.new_zeros(len(self.words), tables)
        return counts.index_put_((self.rows.sentence, self.rows.table), self.rows.peers)

    def for_training(self) -> tuple[Tensor, list[str]]:
        """The sentences that pass the paper's filters (section 6.1), and a note on the rest.

        A filter that would leave nothing does not suit the corpus, and is not applied.
        """
        named = self.rows.take(self.rows.named)
        most = torch.zeros_like(self.words).scatter_reduce(0, named.sentence, named.peers, "amax")
        filters = {
            f"have under {_FEWEST_WORDS} words": self.words < _FEWEST_WORDS,
            "name no row": most == 0,
            f"name over {_MOST_NAMED} rows of a table": most > _MOST_NAMED,
        }
        kept, reasons = torch.ones_like(most, dtype=torch.bool), []
        for reason, fails in filters.items():
            if 0 < (count := int((kept & fails).sum())) < int(kept.sum()):
                kept &= ~fails
                reasons.append(f"{count:,} {reason}")
        note = f"training skips {int((~kept).sum()):,} of {len(kept):,} sentences: "
        return kept.nonzero()[:, 0], [note + ", ".join(reasons)] if reasons else []


def _units(corpus: Encoded, inventory: Inventory) -> Units:
    tokens, numbers, mentions = corpus.tokens, corpus.numbers, corpus.mentions
    literal = corpus.candidates.take(corpus.candidates.match != Match.LEARNT)
    mention_at = _covering(literal.mention.unique(), mentions.start, mentions.end, len(tokens.word))

    # A number within a longer mention, as in `5 out of 5`, is part of that mention.
    first, last = mention_at[numbers.start], mention_at[numbers.end - 1]
    whole = (ragged.pick(mentions.start, first) == numbers.start) & (
        ragged.pick(mentions.end, first) == numbers.end
    )
    free = (numbers.numeral != Numeral.ARTICLE) & (whole | ((first < 0) & (last < 0)))
    number_at = _covering(free.nonzero()[:, 0], numbers.start, numbers.end, len(tokens.word))

    token = torch.arange(len(tokens.word), device=corpus.device)
    inside = torch.where(
        number_at >= 0,
        ragged.pick(numbers.start, number_at) < token,
        ragged.pick(mentions.start, mention_at, len(token)) < token,
    )
    start = (~inside).nonzero()[:, 0]
    end = torch.cat([start, start.new_full((1,), len(token))])[1:]
    number, mention = number_at[start], mention_at[start]

    is_category = [tag.kind == "category" for tag in inventory.tags]
    of_category = tokens.word.new_tensor(is_category)[literal.tag]
    category = ragged.total(of_category, literal.mention, len(mentions.start)) > 0
    wordy = ragged.pick(category, mention, False) | ((number < 0) & (mention < 0))
    plain = tokens.has(Trait.ALPHABETIC) & ~tokens.has(Trait.GLUE)
    sentence = (ragged.ordinal(tokens.sentence[start])[0] % LONGEST == 0).cumsum(0) - 1
    return Units(
        start, end, sentence, number, mention, wordy, wordy & plain[start] & (end - start == 1)
    )


def _covering(chosen: Tensor, start: Tensor, end: Tensor, tokens: int) -> Tensor:
    """[token]: which of the `chosen` runs covers it, or -1."""
    which, token = ragged.expand(start[chosen], end[chosen])
    return chosen.new_full((tokens,), -1).index_copy_(0, token, chosen[which])


def _candidate_rows(
    corpus: Encoded, inventory: Inventory, units: Units, document: Tensor
) -> CandidateRows:
    rows = corpus.rows
    has_names = rows.table.new_tensor(inventory.named_rows).bool()[rows.table]
    row = ragged.pick(corpus.mentions.row, units.mention)
    naming = ragged.pick(has_names, row, False)
    sentence, row = units.sentence[naming], row[naming]
    distinct, pair = (sentence * len(rows.table) + row).unique(return_inverse=True)
    first = ragged.best(torch.zeros_like(pair), pair, len(distinct)).sort().values

    nameless = (~has_names).nonzero()[:, 0]
    offered_to, offered = ragged.members(rows.document[nameless], document)
    sentence = torch.cat([sentence[first], offered_to])
    row = torch.cat([row[first], nameless[offered]])
    group, order = (sentence * len(inventory.tables) + rows.table[row]).sort(stable=True)
    sentence, row, (before, after) = sentence[order], row[order], ragged.ordinal(group)
    return CandidateRows(sentence, row, rows.table[row], has_names[row], before, before + 1 + after)
