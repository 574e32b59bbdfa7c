"""The network, whole: tokens, the pointer, and a head for each kind of claim."""

from collections.abc import Mapping
from dataclasses import replace

import torch
from torch import Tensor, nn

from grounding.open.claims import Kind
from grounding.open.context import Context
from grounding.open.inputs import Inputs, Pieces, Words
from grounding.open.network.belief import Belief, Chosen
from grounding.open.network.figures import Figures
from grounding.open.network.layers import MEANING
from grounding.open.network.pointer import Pointed, Pointer, Read
from grounding.open.network.tokens import TextEncoder
from grounding.open.network.words import Cells, Relations

_UNREAD = 0.1  # the share of passages that have no context in training, as in other languages


class Network(nn.Module):
    """`sizes` has the number of features of each thing. The `context` is no part of its weights."""

    def __init__(
        self, sizes: Mapping[str, int], context: Context | None, dropout: float = 0.2
    ) -> None:
        super().__init__()
        self.context = context
        self.text, self.pointer = TextEncoder(sizes["word"], dropout), Pointer(sizes, dropout)
        self.figures, self.relations, self.cells = Figures(sizes), Relations(sizes), Cells()

    def read(self, words: Words, pieces: Pieces) -> Read:
        """A batch's tokens and labels."""
        if self.training:
            kept = torch.rand(len(pieces.role), 1, device=pieces.role.device) > _UNREAD
            pieces = replace(pieces, role=pieces.role * kept)
        if self.context:
            tokens, labels = self.context(pieces)
        else:
            tokens = torch.zeros_like(words.vector)
            labels = tokens.new_zeros(*pieces.label.shape[:2], MEANING)
        x, tags = self.text(words, tokens)
        return Read(x, tags, tokens, labels)

    def forward(
        self, read: Read, inputs: Inputs, wanted: Tensor | float = 0
    ) -> tuple[Pointed, dict[Kind, Belief]]:
        """A belief for each kind of claim. In training, the `wanted` operands are paired too."""
        pointed = self.pointer(read, inputs)
        ranked = pointed.scores.detach()[..., 1:].permute(0, 2, 3, 1) + 1e3 * wanted
        heads = {Kind.FIGURE: self.figures, Kind.RELATION: self.relations}
        return pointed, {
            kind: heads.get(kind, self.cells)(Chosen(inputs, pointed, chosen, ranked))
            for kind in Kind
            if (chosen := (inputs.claims.kind == kind) & inputs.claims.real).any()
        }
