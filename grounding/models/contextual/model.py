"""The contextual model."""

import torch

from grounding import ragged
from grounding.corpus.encoded import Encoded, Inventory
from grounding.models.base import Kind, Model, Phrase, Spans, Trainer
from grounding.models.contextual.evidence import Evidence
from grounding.models.contextual.network import ContextNetwork
from grounding.models.contextual.reading import read_claims
from grounding.models.contextual.trainer import ContextualTrainer
from grounding.models.workers import Workers


class Contextual(Model):
    learns_paraphrases = True
    operators = ("grounding.tags.Delta", "grounding.tags.Rank")
    threshold = 0.5

    def __init__(
        self,
        inventory: Inventory,
        epochs: int = 8,
        width: int = 128,
        learning_rate: float = 0.01,
        dropout: float = 0.15,
        miswritten: float = 0.03,
    ) -> None:
        super().__init__(inventory)
        self.epochs, self.learning_rate = epochs, learning_rate
        self.network = ContextNetwork(inventory, width, miswritten, dropout)

    def trainer(self, corpus: Encoded, workers: Workers, seed: int) -> Trainer:
        return ContextualTrainer(self, corpus, workers, seed)

    def learn_words(self, evidence: Evidence) -> None:
        pass

    def decode(self, corpus: Encoded) -> Spans:
        evidence = Evidence.gather(corpus, self.inventory, self.network.stated)
        r, c = read_claims(self.network, evidence), evidence.claims
        kind = torch.where(
            c.number >= 0,
            Kind.NUMBER,
            torch.where(
                ragged.pick(evidence.tags.category, r.tag, False), Kind.CATEGORY, Kind.STRING
            ),
        )
        return Spans(c.start, c.end, r.tag, r.row, kind, r.probability).take(r.tag >= 0)

    def lexicon(self) -> list[Phrase]:
        return []
