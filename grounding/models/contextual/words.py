"""The word families of the contextual model, and how they learn from its grounded claims."""

from dataclasses import replace
from functools import partial

import torch
from torch import Tensor, nn

from grounding import ragged
from grounding.emissions.judgements import Judgements, Verdicts
from grounding.emissions.modifiers import Modifiers
from grounding.emissions.places import Places
from grounding.emissions.rules import PAIR, PLAIN, Doubt, RuleFinder
from grounding.encoded import Inventory
from grounding.models.contextual.bags import BagClassifier
from grounding.models.contextual.context import DIGITS, NUMBER_WORD, PAD, WINDOW, count_symbols
from grounding.models.contextual.phrase_claims import PhraseClaims
from grounding.models.contextual.relations import name_pairs
from grounding.models.contextual.units import UnitWords
from grounding.models.contextual.wording import Wording

_MOST_USES, _MOST_VERDICTS = 500_000, 40_000  # a larger corpus is sampled
_LEANS_ON_NUMBERS = 0.45  # a word so often tied to a number says nothing of a cell by itself


class Words(nn.Module):
    """Units, modifiers, judgements and places, with classifiers that say when to trust them."""

    def __init__(self, inventory: Inventory) -> None:
        super().__init__()
        self.inventory = inventory
        self.units = UnitWords(inventory.columns)
        self.modifiers = Modifiers()
        self.judgements = Judgements(inventory.tags)
        self.places = Places(inventory.tags)
        self.topic = BagClassifier()  # a sentence's words -> its claims are grounded
        self.keeping = BagClassifier()  # the words around a judgement -> its rule holds
        self.belonging = BagClassifier()  # the words between two names -> their rows go together

    def learn(self, wording: Wording) -> None:
        """Fit every part."""
        reader, figures, made = wording.reader, wording.figures, wording.claims_made
        self.topic.learn(
            reader.symbols, reader.sentence, wording.claims_meant / made.clamp(min=1), made > 0
        )
        pairs, feature, pair = name_pairs(reader, count_symbols(self.inventory))
        self.belonging.learn(feature, pair, pairs.related.float())
        # A copy of a document is no further witness to what a word means.
        fresh = ~wording.corpus.repeated()
        token = wording.token[fresh[wording.token]]
        sure = figures.tag.masked_fill(
            (figures.probability < 0.5) | ~fresh[figures.start], len(self.inventory.tags)
        )
        places = (wording.places() + 1) * fresh[figures.start]
        seen = wording.neighbours(token)
        seen = replace(seen, tag=ragged.pick(sure, seen.figure, 0))
        tied = self.units.learn(seen, wording.content[token], sure, places)
        numbers = (figures.row >= 0) & (figures.number >= 0) & fresh[figures.start]
        value = wording.corpus.numbers.value[figures.number[numbers]]
        self.modifiers.learn(wording.word_before_numbers()[numbers], figures.tag[numbers], value)

        ordinals = wording.ordinals()
        self.places.learn(ordinals.take(fresh[ordinals.start]), wording.corpus.rows)

        uses = wording.uses()
        uses = uses.take((self.on_topic(wording)[uses.sentence] >= 0.5) & fresh[uses.start])
        uses = uses.sample(_MOST_USES)
        # Other words for the categories of a row that needs no naming are in the glossary.
        eligible = [
            index
            for index, tag in enumerate(self.inventory.tags)
            if (tag.kind == "number" and not tag.subtotal)
            or (tag.kind == "category" and self.inventory.named_rows[tag.table])
        ]
        finder = RuleFinder(self.inventory.tags, uses, wording.corpus.rows)
        self.judgements.adopt(
            finder.find(eligible, _stems(self.inventory.words), partial(self._doubts, tied))
        )
        rules = self.judgements.rules
        self.units.forget(rules.phrase[rules.reliability >= PLAIN])  # it kept company with numbers
        verdicts = self.judge(wording, _MOST_VERDICTS)

        self.keeping.learn(*self._surroundings(wording, verdicts), verdicts.holds.float())

    def _doubts(self, tied: Tensor, phrase: int, tag: int) -> Doubt:
        """A word that mostly goes with a number may only echo what the number says."""
        words = [word for word in divmod(phrase, PAIR) if word]
        entry = ragged.find(self.units.words, self.units.words.new_tensor(words))
        uses = ragged.pick(self.units.uses, entry, 0)
        named = uses.sum(1) / ragged.pick(self.units.frequency, entry, 1)
        if (torch.maximum(tied[words], 2 * named) < _LEANS_ON_NUMBERS).any():
            return Doubt.NONE
        own_unit = (uses[:, tag] > 0.5 * uses.sum(1)).all() and not self.inventory.tags[
            tag
        ].operator
        return Doubt.TOTAL if own_unit else Doubt.STRONG

    def topical(self, wording: Wording) -> Tensor:
        """P(each sentence is about its tables), by its words alone."""
        return self.topic(wording.reader.symbols, wording.reader.sentence, len(wording.claims_made))

    def on_topic(self, wording: Wording) -> Tensor:
        """P(each sentence is about its tables), by its words and by its own claims."""
        return (self.topical(wording) + wording.claims_meant) / (1 + wording.claims_made)

    def judge(self, wording: Wording, about: int | None = None) -> Verdicts:
        """Every phrase with a rule, or `about` so many, judged. A word gives way to its phrase."""
        uses = wording.uses(self.judgements.rules.phrase)
        verdicts = self.judgements(uses.sample(about) if about else uses, wording.corpus.rows)
        long = verdicts.end - verdicts.start > 1
        inside = torch.isin(
            verdicts.start, torch.cat([verdicts.start[long], verdicts.end[long] - 1])
        )
        return verdicts.take(long | ~inside)

    def claims(self, wording: Wording) -> PhraseClaims:
        """Every use of a phrase that asserts something of a cell."""
        found = self.judge(wording)
        rules = self.judgements.rules.take(found.rule)
        base = rules.base.float().clamp(0.01, 0.99)
        meant = ((self.expects_to_hold(wording, found) - base) / (1 - base)).clamp(min=0)
        cell = found.start, found.end, found.tag, found.row, found.tag[:, None]
        judged = PhraseClaims(*cell, found.holds, meant, base, found.holds & False)
        wrong, tag, row, meant = self.places(wording.ordinals(), wording.corpus.rows)
        cell = wrong.start, wrong.end, tag, row, tag[:, None]
        ranks = PhraseClaims(*cell, tag < 0, meant, torch.full_like(meant, 0.1), tag >= 0)
        claims = PhraseClaims.cat([judged.take(rules.sharp), ranks])
        return claims.take(claims.start.argsort(stable=True))

    def expects_to_hold(self, wording: Wording, verdicts: Verdicts) -> Tensor:
        """P(each use meets its rule in a correct text), by the words around it."""
        return self.keeping(*self._surroundings(wording, verdicts), len(verdicts.rule))

    def _surroundings(self, wording: Wording, verdicts: Verdicts) -> tuple[Tensor, Tensor]:
        """(feature, use) pairs: the rule with each symbol near or far on each side, and alone."""
        window = wording.reader.window(verdicts.start)
        window = window.masked_fill(window == NUMBER_WORD, DIGITS)  # or a small number would show
        offset = torch.arange(2 * WINDOW, device=window.device)
        zone = torch.bucketize(
            offset, offset.new_tensor([WINDOW - 2, WINDOW, WINDOW + 2]), right=True
        )
        size = 4 * count_symbols(self.inventory)
        # The rule alone is given three times, so that it is shrunk less than the words are.
        alone = torch.full_like(window[:, :3], size)
        use, at = (torch.cat([window, alone], 1) != PAD).nonzero().T
        feature = torch.cat([window * 4 + zone, alone], 1)[use, at]
        return verdicts.rule[use] * (size + 1) + feature, use


def _stems(words: tuple[str, ...]) -> dict[int, int]:
    """The words that are another word with a short ending, each with that other word."""
    ids = {word: index for index, word in enumerate(words)}
    return {
        index: ids[word[:-cut]]
        for index, word in enumerate(words)
        for cut in (3, 2, 1)
        if len(word) - cut >= 4 and word[:-cut] in ids
    }
