"""The contextual model: a network for numbers and names, and word families on top of it."""

import torch
from torch import Tensor

from grounding import ragged
from grounding.emissions.base import positive
from grounding.encoded import Encoded, Inventory
from grounding.errors import GroundingError
from grounding.lattice import viterbi
from grounding.models.base import Expected, Judged, Kind, Model, Phrase, Spans, Trainer
from grounding.models.contextual.corruption import first_documents
from grounding.models.contextual.evidence import Evidence
from grounding.models.contextual.lexicon import phrases
from grounding.models.contextual.network import ContextNetwork
from grounding.models.contextual.reading import Readings, read_claims
from grounding.models.contextual.trainer import ContextualTrainer
from grounding.models.contextual.verifier import Verifier
from grounding.models.contextual.word_spans import word_spans
from grounding.models.contextual.wording import Wording
from grounding.models.contextual.words import Words
from grounding.models.workers import Workers


class Contextual(Model):
    """Predicts each number and name from its masked context, through the cell that it states.

    A tag earns only by matching more often than chance, so none gains by soaking up words.
    `miswritten` is the share of stated cells that a text is expected to get wrong.
    """

    learns_paraphrases = finds_errors = True
    operators = tuple(f"grounding.tags.{name}" for name in ("Delta", "Rank", "SoFar", "Onward"))
    threshold = 0.45

    def __init__(
        self,
        inventory: Inventory,
        epochs: int = 14,
        width: int = 128,
        learning_rate: float = 0.01,
        dropout: float = 0.25,
        miswritten: float = 0.03,
    ) -> None:
        super().__init__(inventory)
        for name, share in (
            ("learning_rate", learning_rate),
            ("miswritten", miswritten),
            ("dropout", dropout or 0.5),
        ):
            if positive(f"model.{name}", share) >= 1:
                raise GroundingError(f"model.{name} is {share}; give a number under 1")
        positive("model.epochs", epochs, int)
        positive("model.width", width, int)
        self.epochs, self.learning_rate = epochs, learning_rate
        self.network = ContextNetwork(inventory, width, miswritten, dropout)
        self.words = Words(inventory)
        self.verifier = Verifier()

    def trainer(self, corpus: Encoded, workers: Workers, seed: int) -> Trainer:
        return ContextualTrainer(self, corpus, workers, seed)

    @torch.no_grad()
    def finish(self, evidence: Evidence, seed: int) -> None:
        """Fit the word families to what the network has grounded, then calibrate the verdict."""
        readings = read_claims(self.network, evidence)
        wording = Wording(evidence, readings)
        self.words.learn(wording)
        self.verifier.cues.learn(evidence, readings, wording)
        self.verifier.calibrate(self.network, self.words, first_documents(wording.corpus), seed)

    def read(self, corpus: Encoded, second: bool = True) -> tuple[Evidence, Readings]:
        """A corpus's numbers and names, and what the network makes of each."""
        evidence = Evidence.gather(corpus, self.inventory, self.network.stated)
        return evidence, read_claims(self.network, evidence, second)

    def decode(self, corpus: Encoded) -> Spans:
        evidence, readings = self.read(corpus)
        claims, category = evidence.claims, ragged.pick(evidence.tags.category, readings.tag, False)
        kind = torch.where(
            claims.number >= 0, Kind.NUMBER, torch.where(category, Kind.CATEGORY, Kind.STRING)
        )
        stated = Spans(
            claims.start, claims.end, readings.tag, readings.row, kind, readings.probability
        )
        words = word_spans(self.words, Wording(evidence, readings))
        spans = _apart(Spans.cat([stated.take(readings.tag >= 0), words]))
        return spans.take(~evidence.tags.subtotal[spans.tag])  # it is no one cell

    @torch.no_grad()
    def judge(self, corpus: Encoded) -> Judged:
        return self.verifier(self.network, self.words, corpus)

    def expect(self, corpus: Encoded) -> Expected:
        evidence, readings = self.read(corpus, second=False)
        claims, cell = evidence.claims, (readings.expected_tag, readings.expected_row)
        said = ragged.pick(corpus.numbers.value, claims.number)
        meant = (claims.number >= 0) & (readings.on_table >= 0.5) & (readings.expected_row >= 0)
        return Expected(claims.start, claims.end, *cell, said, readings.agrees).take(meant)

    def restore(self, weights: dict[str, Tensor]) -> None:
        # Format 1 lacks these. As built, they take no new name for a claim and correct nothing.
        if "network.stated.ordinary" not in weights:
            new = ("network.stated.ordinary", "network.stated.proper", "verifier.")
            weights = weights | {k: v for k, v in self.state_dict().items() if k.startswith(new)}
        super().restore(weights)

    def lexicon(self) -> list[Phrase]:
        # A phrase that several families know keeps its fullest entry, which comes last.
        return list({(entry.tag, entry.phrase): entry for entry in phrases(self.words)}.values())


def _apart(spans: Spans) -> Spans:
    """The spans, in order, that do not overlap and hold the most right words in expectation."""
    spans = spans.take(spans.start.argsort(stable=True))
    if not len(spans.start):
        return spans
    reach = spans.end.cummax(0).values
    opens = torch.cat([reach.new_ones(1, dtype=torch.bool), spans.start[1:] >= reach[:-1]])
    contested = (~(opens & opens.roll(-1))).nonzero()[:, 0]
    if not len(contested):
        return spans
    # Each knot of overlapping spans is one short sentence for the lattice.
    rivals, knot = spans.take(contested), opens[contested].cumsum(0) - 1
    first = rivals.start[opens[contested]]
    lengths = reach[contested][opens.roll(-1)[contested]] - first
    token, width = (
        rivals.start - (first - (lengths.cumsum(0) - lengths))[knot],
        rivals.end - rivals.start,
    )
    size = int(lengths.sum())
    place = (width - 1) * size + token
    gain = width * (rivals.probability + (rivals.probability >= Contextual.threshold)) + 1e-6
    winner = ragged.best(gain, place, int(width.max()) * size).view(-1, size)
    scores = gain.new_full((*winner.shape, 2), -torch.inf)
    scores[0, :, 0], scores[..., 1] = 0, ragged.pick(gain, winner, -torch.inf)
    path = viterbi(scores, lengths)
    keep = opens & opens.roll(-1)
    keep[contested[winner[path.width, path.token]]] = True
    return spans.take(keep)
