"""What a span is predicted from: the words around it, and the rows named near it."""

from dataclasses import dataclass
from itertools import accumulate

import torch
from torch import Tensor

from grounding import ragged
from grounding.encoded import Encoded, Inventory, Numbers, Numeral, Tensors, Trait
from grounding.models.contextual.claims import TagTable

WINDOW = 7
"""Symbols seen on each side. A name or a number of several words is one symbol."""

BEFORE, AFTER = 6, 3
ANCHORS = BEFORE + AFTER
"""An anchor is a place where the text names a row. So many are seen from a span."""

ROLES = 3
"""An anchor offers its row, the row that this refers to, and the other row of a pair."""

SLOTS = ANCHORS * ROLES

_WORDS = 2000  # the commonest lemmas have a symbol of their own
PAD, RARE, RARE_NAME, DIGITS, NUMBER_WORD, STRANGER, _FIRST_TAG = range(7)

_FULL_BAG = 7  # a sentence of more than its square of symbols weighs no more than one of that many
_DISTANCES = (1, 2, 3, 4, 6, 9, 13, 20, 32)
_COUNT = 5  # counts are cut off here
# Sizes of an anchor's features: slot, sentences away, symbols away, names before and after it in
# its sentence, and its table.
_CUE_SIZES = (ANCHORS, _COUNT, len(_DISTANCES) + 1, _COUNT, _COUNT, 8)
CUES = sum(_CUE_SIZES)
PLACES = 3 * _COUNT
SAME_SENTENCE = _CUE_SIZES[0]  # the second cue of an anchor in the sentence itself


def count_symbols(inventory: Inventory) -> int:
    """The size of the context vocabulary."""
    return _FIRST_TAG + len(inventory.tags) + min(len(inventory.words), _WORDS)


@dataclass(frozen=True)
class Contexts(Tensors):
    """The surroundings of some spans. A span's own words are hidden from it."""

    sentence: Tensor
    own: Tensor  # its symbol, to take out of the sentence's bag
    window: Tensor  # [span, 2 * WINDOW] symbols
    place: Tensor  # [span, 3]: the sentences before it, and the numbers on either side of it
    cues: Tensor  # [span, anchor, cue]
    beside: Tensor  # [span, anchor, 2]: the symbols before and after the anchor
    row: Tensor  # [span, slot]: the row offered, or -1


@dataclass(frozen=True)
class Passages:
    """The sentences of some spans, as bags of symbols."""

    symbols: Tensor
    owner: Tensor  # [symbol]: its sentence among these
    sentences: int
    of_span: Tensor
    weight: Tensor  # [span, 1]: of each symbol of its sentence


class Reader:
    """A corpus with its names and numbers masked, which gives the context of any span."""

    def __init__(self, corpus: Encoded, inventory: Inventory, tags: TagTable) -> None:
        self.corpus = corpus
        symbol, begins = _mask(corpus, inventory, tags)
        self.position = begins.cumsum(0) - 1  # of each token, among the symbols
        self.symbols, self.sentence = symbol[begins], corpus.tokens.sentence[begins]
        self.bounds = ragged.bounds(self.sentence, len(corpus.sentence_bounds) - 1)
        self._numbers_before = torch.cat(
            [
                symbol.new_zeros(1),
                ((self.symbols == DIGITS) | (self.symbols == NUMBER_WORD)).cumsum(0),
            ]
        )
        self._sentences_before, _ = ragged.ordinal(
            corpus.tokens.document[corpus.sentence_bounds[:-1]]
        )

        rows, tables = corpus.rows, len(inventory.tables)
        self._block = block = rows.document * tables + rows.table
        before, after = ragged.ordinal(block)
        self.sizes = block.bincount(minlength=(len(corpus.document_bounds) - 1) * tables).view(
            -1, tables
        )
        self.other = torch.where(
            before + after == 1, torch.arange(len(block), device=block.device) + after - before, -1
        )

        self.anchors = start, end, row = _anchors(corpus, tags, before + after > 0)
        self._first, self._last = self.position[start], self.position[end - 1]
        self._anchor_sentence = corpus.tokens.sentence[start]
        self._anchor_document = corpus.tokens.document[start]
        link = rows.link[row]
        self._offers = torch.stack([row, link, self.other[torch.where(link >= 0, link, row)]], 1)
        self._anchor_cues = _peers(self._anchor_sentence, rows.table[row], tables)
        ends = torch.stack([self._first - 1, self._last + 1], 1)
        self.beside = self._symbols_at(ends, self._anchor_sentence)

    def _symbols_at(self, position: Tensor, sentence: Tensor) -> Tensor:
        inside = (position >= self.bounds[sentence, None]) & (
            position < self.bounds[sentence + 1, None]
        )
        return self.symbols[position * inside].masked_fill(~inside, PAD)

    def peers(self, row: Tensor) -> tuple[Tensor, Tensor]:
        """Every row of each given row's own table, as (place in `row`, row)."""
        return ragged.members(self._block, self._block[row])

    def passages(self, sentence: Tensor) -> Passages:
        """The sentences of some spans, given each span's. Those of one sentence lie together."""
        sentences, of_span = sentence.unique_consecutive(return_inverse=True)
        first, last = self.bounds[sentences], self.bounds[sentences + 1]
        owner, position = ragged.expand(first, last)
        size = (last - first)[of_span, None]
        weight = 1 / torch.maximum(size.sqrt(), size / _FULL_BAG)
        return Passages(self.symbols[position], owner, len(sentences), of_span, weight)

    def window(self, token: Tensor, last: Tensor | None = None) -> Tensor:
        """[token, 2 * WINDOW]: the symbols before it, and after it or `last`, in the sentence."""
        side = torch.arange(1, WINDOW + 1, device=token.device)
        left, right = self.position[token, None], self.position[token if last is None else last]
        around = torch.cat([left - side.flip(0), right[:, None] + side], 1)
        return self._symbols_at(around, self.corpus.tokens.sentence[token])

    def contexts(self, start: Tensor, last: Tensor) -> Contexts:
        """The surroundings of the spans from token `start` to token `last`."""
        device, tokens = start.device, self.corpus.tokens
        here, sentence = self.position[start], tokens.sentence[start]
        window = self.window(start, last)

        past = (
            torch.searchsorted(self._last, here)[:, None] - 1 - torch.arange(BEFORE, device=device)
        )
        ahead = torch.searchsorted(self._first, here, right=True)[:, None] + torch.arange(
            AFTER, device=device
        )
        anchor = torch.cat([past, ahead], 1)
        anchor = anchor.masked_fill((anchor < 0) | (anchor >= len(self._first)), -1)
        anchor = anchor.masked_fill(
            ragged.pick(self._anchor_document, anchor) != tokens.document[start, None], -1
        )
        # Later sentences play no part, so a text reads the same whether or not it goes on.
        anchor = anchor.masked_fill(
            ragged.pick(self._anchor_sentence, anchor) > sentence[:, None], -1
        )
        first, last = ragged.pick(self._first, anchor), ragged.pick(self._last, anchor)
        away = (ragged.pick(self._anchor_sentence, anchor) - sentence[:, None]).abs()
        distance = torch.maximum(here[:, None] - last, first - here[:, None])
        relative = [
            torch.arange(ANCHORS, device=device).expand_as(anchor),
            away.clamp(max=_COUNT - 1),
            torch.bucketize(distance, torch.tensor(_DISTANCES, device=device)),
        ]
        cues = torch.cat([torch.stack(relative, 2), ragged.pick(self._anchor_cues, anchor, 0)], 2)
        cues += torch.tensor([0, *accumulate(_CUE_SIZES[:-1])], device=device)

        # Counting the numbers since the last name is what resolves `respectively`.
        since = torch.maximum(last[:, 0], self.bounds[sentence])
        until = torch.where(
            anchor[:, BEFORE] >= 0,
            first[:, BEFORE],
            self.bounds[sentence + 1],
        )
        counted = self._numbers_before
        counts = [self._sentences_before[sentence]]
        counts += [counted[here] - counted[since], counted[until] - counted[here + 1]]
        place = torch.stack(counts, 1).clamp(0, _COUNT - 1) + _COUNT * torch.arange(
            3, device=device
        )
        row = ragged.pick(self._offers, anchor).flatten(1)
        beside = ragged.pick(self.beside, anchor, PAD)
        return Contexts(
            sentence,
            self.symbols[here],
            window.int(),
            place.int(),
            cues.to(torch.uint8),
            beside.int(),
            row.int(),
        )


def closes_range(numbers: Numbers) -> Tensor:
    """Which numbers are the upper end of a range that the one before opens."""
    same = (numbers.low == numbers.low.roll(1)) & (numbers.high == numbers.high.roll(1))
    joined = numbers.whole_start == numbers.whole_end.roll(1) + 1
    return numbers.wide & same & joined


def _mask(corpus: Encoded, inventory: Inventory, tags: TagTable) -> tuple[Tensor, Tensor]:
    """Each token's symbol, and whether it is the first token of that symbol."""
    tokens, numbers, mentions, candidates = (
        corpus.tokens,
        corpus.numbers,
        corpus.mentions,
        corpus.candidates,
    )
    rare = (tokens.word == 0) | (tokens.word >= _WORDS)
    symbol = torch.where(
        rare,
        torch.where(tokens.has(Trait.CAPITAL), RARE_NAME, RARE),
        tokens.word + _FIRST_TAG + len(inventory.tags),
    )
    begins = torch.ones_like(rare)

    numbers = numbers.take(numbers.numeral <= Numeral.WORD)  # `a` and `third` stay words as well
    symbol[numbers.start] = torch.where(numbers.numeral == Numeral.DIGITS, DIGITS, NUMBER_WORD)
    begins[ragged.expand(numbers.start + 1, numbers.end)[1]] = False

    # A hedge is skipped, so that `under $5` stands where training saw `$5`.
    wide = numbers.take(numbers.wide)
    hedge = ragged.expand(wide.whole_start, wide.start)[1]
    follows = (hedge > 0) & (tokens.sentence[hedge] == tokens.sentence[hedge - 1])
    begins[hedge[tokens.has(Trait.ALPHABETIC)[hedge] & follows]] = False

    # The two ends of a range are one symbol.
    second = closes_range(wide)
    begins[ragged.expand(wide.end.roll(1)[second], wide.end[second])[1]] = False

    preference = candidates.weight - 2 * tags.redundant[candidates.tag]
    tag = ragged.pick(
        candidates.tag, ragged.best(preference, candidates.mention, len(mentions.start))
    )
    # A name from outside the tables marks a sentence as about something else. A wrong category
    # is masked like a right one.
    outsider = (tag < 0) & ragged.pick(tags.named_rows, mentions.known, True)
    tag = torch.where(tag < 0, mentions.known, tag)
    symbol[mentions.start] = torch.where(outsider, STRANGER, _FIRST_TAG + tag)
    begins[mentions.start] = True
    begins[ragged.expand(mentions.start + 1, mentions.end)[1]] = False
    return symbol, begins


def _anchors(corpus: Encoded, tags: TagTable, has_peers: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """(start, end, row) of each naming of a row. Without names, a unique value serves."""
    mentions, candidates = corpus.mentions, corpus.candidates
    alone = candidates.mention.bincount(minlength=len(mentions.row))[candidates.mention] == 1
    unique = candidates.take(alone & ~tags.named_rows[candidates.tag])
    row = mentions.row.index_put((unique.mention,), unique.row)
    keep = ragged.pick(has_peers, row, False)
    start, end, row = mentions.start[keep], mentions.end[keep], row[keep]
    sentence = corpus.tokens.sentence[start]
    continues = (start == end.roll(1)) & (row == row.roll(1)) & (sentence == sentence.roll(1))
    return start[~continues], end[~continues.roll(-1)], row[~continues]


def _peers(sentence: Tensor, table: Tensor, tables: int) -> Tensor:
    """[anchor, 3]: its table's anchors before and after each in its sentence, and that table."""
    key, order = (sentence * tables + table).sort(stable=True)
    counts = torch.stack(ragged.ordinal(key), 1).clamp(max=_COUNT - 1)
    return torch.cat([counts[order.argsort()], table[:, None] % _CUE_SIZES[-1]], 1)
