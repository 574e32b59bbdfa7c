"""The word families of the contextual model, and how they learn from its grounded claims."""

from dataclasses import replace

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from grounding import ragged
from grounding.encoded import Inventory
from grounding.models.contextual.bags import BagClassifier
from grounding.models.contextual.context import DIGITS, NUMBER_WORD, PAD, WINDOW, count_symbols
from grounding.models.contextual.phrase_claims import (
    Judgements,
    PhraseClaims,
    by_clause,
    first_among,
    judge,
    left_open,
    presences,
)
from grounding.models.contextual.relations import name_pairs
from grounding.models.contextual.units import UnitWords
from grounding.models.contextual.wording import Wording
from grounding.phrases.duplicates import originals
from grounding.phrases.learning import PLAIN, Learner
from grounding.phrases.meanings import Lexicon

_MOST_USES, _MOST_JUDGED = 500_000, 40_000  # a larger corpus is sampled
_LITERAL = 0.93  # how often a denial, or a first rank among a category, is meant as it stands


class Words(nn.Module):
    """Unit words and the meanings of phrases, with classifiers that say when to trust them."""

    literal: Tensor

    def __init__(self, inventory: Inventory) -> None:
        super().__init__()
        self.inventory = inventory
        self.units, self.lexicon = UnitWords(len(inventory.tags)), Lexicon()
        self.topic = BagClassifier()  # a sentence's words -> its claims are grounded
        self.keeping = BagClassifier()  # the words around a phrase -> its claim holds
        self.belonging = BagClassifier()  # the words between two names -> their rows go together
        # [tag, plain or denied]: P(a mention of one of its values says that the cell has it, or
        # lacks it). A denial does not where a column lists what is absent. Plain mentions are the
        # network's to judge, but for the items of a list, which it cannot foresee.
        self.register_buffer("literal", torch.zeros(len(inventory.tags), 2))

    def learn(self, wording: Wording) -> None:
        """Fit every part."""
        reader, figures, made = wording.reader, wording.figures, wording.claims_made
        corpus, tags = wording.corpus, len(self.inventory.tags)
        self.topic.learn(
            reader.symbols, reader.sentence, wording.claims_meant / made.clamp(min=1), made > 0
        )
        pairs, feature, pair = name_pairs(reader, count_symbols(self.inventory))
        self.belonging.learn(feature, pair, pairs.related.float())

        original = originals(corpus)
        fresh = original[corpus.tokens.document] == corpus.tokens.document
        token = wording.token[fresh[wording.token]]
        sure = figures.tag.masked_fill((figures.probability < 0.5) | ~fresh[figures.start], tags)
        seen = wording.neighbours(token)
        seen = replace(seen, tag=ragged.pick(sure, seen.figure, 0))
        echoing = self.units.learn(seen, wording.content[token], sure, wording.places())

        uses = wording.uses()
        uses = uses.take(self.on_topic(wording)[uses.sentence] >= 0.5)
        number = (figures.row >= 0) & (figures.number >= 0)
        stated = (
            corpus.tokens.sentence[figures.start[number]] * tags
            + wording.tags.column[figures.tag[number]]
        )
        meanings = Learner(
            self.inventory,
            corpus,
            uses.sample(_MOST_USES),
            original,
            stated.unique(),
            set(echoing.tolist()),
        ).learn()
        self.lexicon.keep(meanings)
        self.units.forget(meanings.phrase[meanings.reliability >= PLAIN])

        found = self.judge(wording, _MOST_JUDGED)
        self.keeping.learn(*self._surroundings(wording, found), found.holds.float())
        said, denied = presences(wording)
        kind = 2 * said.tag + denied
        true = ragged.total(said.holds.float(), kind, 2 * tags)
        self.literal = ((true + _LITERAL) / (kind.bincount(minlength=2 * tags) + 1)).view(-1, 2)
        self.literal[:, 0] *= (
            corpus.candidates.tag[corpus.candidates.item > 0].bincount(minlength=tags) > 0
        )

    def topical(self, wording: Wording) -> Tensor:
        """P(each sentence is about its tables), by its words alone."""
        return self.topic(wording.reader.symbols, wording.reader.sentence, len(wording.claims_made))

    def on_topic(self, wording: Wording) -> Tensor:
        """P(each sentence is about its tables), by its words and by its own claims."""
        return (self.topical(wording) + wording.claims_meant) / (1 + wording.claims_made)

    def judge(self, wording: Wording, about: int | None = None) -> Judgements:
        """Every use of a phrase that has a meaning, or `about` so many."""
        meanings = self.lexicon.meanings
        uses = wording.uses(meanings.phrase)
        return judge(meanings, uses.sample(about) if about else uses, wording, self.inventory)

    def claims(self, wording: Wording) -> PhraseClaims:
        """Every use of a phrase that asserts something of a cell.

        Correct texts break a claim too (`one short of ...`, or a row taken wrongly), as often as
        training showed for the words around it.
        """
        found, meanings = self.judge(wording), self.lexicon.meanings
        own = meanings.take(found.meaning)
        among, first = first_among(found, meanings, wording)
        expected = self.keeping(*self._surroundings(wording, found), len(among))
        chance = torch.where(found.negated, 1 - own.chance, own.chance).clamp(1e-3, 1 - 1e-3)
        meant = ((expected.masked_fill(among, _LITERAL) - chance) / (1 - chance)).clamp(min=0)
        holds = torch.where(among, first, found.holds)
        tags = torch.where(
            holds[:, None] & ~found.negated[:, None] & ~among[:, None], found.met, own.tag
        )
        asserted = PhraseClaims(
            found.start, found.end, found.tag, found.row, tags, holds, meant, chance, found.figure
        )
        asserted = asserted.take(own.entailed & ~left_open(found, own, wording, self.inventory))
        said, denied = presences(wording)
        padded = F.pad(said.tags, (0, tags.shape[1] - 1), value=-1)
        said = replace(said, tags=padded, meant=self.literal[said.tag, denied.long()])
        claims = PhraseClaims.cat([by_clause(asserted, wording), said.take(said.meant >= 0.5)])
        return claims.take(claims.start.argsort(stable=True))

    def _surroundings(self, wording: Wording, found: Judgements) -> tuple[Tensor, Tensor]:
        """(feature, use) pairs: the meaning alone, and with each symbol near or far each side."""
        window = wording.reader.window(found.start)
        window = window.masked_fill(window == NUMBER_WORD, DIGITS)  # or a small number would show
        offset = torch.arange(2 * WINDOW, device=window.device)
        zone = torch.bucketize(
            offset, offset.new_tensor([WINDOW - 2, WINDOW, WINDOW + 2]), right=True
        )
        size = 4 * count_symbols(self.inventory)
        # The meaning alone is given three times, so that it is shrunk less than the words are.
        alone = torch.full_like(window[:, :3], size)
        use, at = (torch.cat([window, alone], 1) != PAD).nonzero().T
        feature = torch.cat([window * 4 + zone, alone], 1)[use, at]
        return found.meaning[use] * (size + 1) + feature, use
