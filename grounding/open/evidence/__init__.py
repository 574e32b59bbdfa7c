"""Sums up the facts for and against each claim of a passage. Every feature has a name."""

from collections.abc import Iterator

import torch

from grounding.encoded import Trait
from grounding.open.claims import Claim, Kind, answered_claims, overlap, tagged_claims
from grounding.open.evidence.base import PLACES, Evidence, Named, Picked, Weighing
from grounding.open.evidence.figures import of_figures
from grounding.open.evidence.names import of_names
from grounding.open.evidence.relations import of_relations
from grounding.open.evidence.states import Entail, of_states
from grounding.open.features import Features
from grounding.open.inputs import batch
from grounding.open.network import Network

__all__ = ["PLACES", "Entail", "Evidence", "Inquiry", "Named", "Picked"]


class Inquiry:
    """Runs the network on a passage, and has the evidence `found` for each kind of claim.

    With no `entail`, as in a language that it does not know, only values and names are judged.
    """

    @torch.inference_mode()
    def __init__(self, network: Network, features: Features, entail: Entail | None) -> None:
        self.features, self.passage, self.operands = features, features.passage, features.operands
        device = next(network.parameters()).device
        read = network.read(batch([features.words]).to(device), batch([features.pieces]).to(device))
        self.tags = read.tags[0].softmax(1).cpu().numpy()
        claims = [*self.passage.claims, *(self._worded() if entail else ())]
        self.found: dict[Kind, Evidence] = {}
        if not claims:
            return
        inputs = features.inputs(claims)
        pointed, beliefs = network(read, batch([inputs]).to(device))
        for kind, belief in beliefs.items():
            own = Weighing(features, claims, inputs.claims, self.tags, pointed, belief)
            weigh = {Kind.FIGURE: of_figures, Kind.RELATION: of_relations}.get(kind, of_names)
            self.found[kind] = of_states(own, entail) if kind == Kind.STATE else weigh(own)

    def _worded(self) -> Iterator[Claim]:
        """The claims that the network picks out, and the yes-or-no columns that are named."""
        passage, text = self.passage, self.passage.text
        tags = self.tags[passage.at(passage.own)]
        tagged = list(tagged_claims(tags, passage.own.start, text.sentence[passage.own]))
        # The `more than` of `more than 20` is judged with its figure.
        spelt = text.in_value.copy()
        for mention in passage.mentions:  # and the `Low` of `Low Tide` compares nothing
            if mention.share == 1 and len(mention.tokens) > 1:
                spelt[mention.tokens] |= text.has(Trait.CAPITAL)[mention.tokens].all()
        yield from (claim for claim in tagged if not spelt[claim.tokens].all())
        states = [claim.tokens for claim in (*passage.claims, *tagged) if claim.kind == Kind.STATE]
        mentions = [one for one in passage.mentions if one.tokens.start in passage.own]
        for claim in answered_claims(mentions, passage.source.index):
            if not any(overlap(claim.tokens, tokens) for tokens in states):
                yield claim
