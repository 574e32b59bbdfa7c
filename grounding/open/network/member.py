"""One network: tokens, the pointer, and a head for each kind of claim."""

from collections.abc import Mapping

from torch import Tensor, nn

from grounding.open.claims import Kind
from grounding.open.inputs import Inputs
from grounding.open.network.belief import Belief, Chosen
from grounding.open.network.figures import Figures
from grounding.open.network.pointer import Pointed, Pointer
from grounding.open.network.tokens import TextEncoder
from grounding.open.network.words import Cells, Relations


def ranking(pointed: Pointed) -> Tensor:
    """[b, c, side, o]: the order in which operands are tried on each side of a pair."""
    return pointed.scores.detach()[..., 1:].permute(0, 2, 3, 1)


class Network(nn.Module):
    """`sizes` has the number of features of each thing."""

    def __init__(self, sizes: Mapping[str, int], dropout: float = 0.25) -> None:
        super().__init__()
        self.text, self.pointer = TextEncoder(sizes["word"], dropout), Pointer(sizes, dropout)
        self.figures, self.relations, self.cells = Figures(sizes), Relations(), Cells()

    def forward(self, x: Tensor, inputs: Inputs, wanted: Tensor) -> dict[Kind, Belief]:
        """For training, given the vectors from `text`: the `wanted` operands are paired too."""
        pointed = self.pointer(x, inputs)
        return self.weigh(inputs, pointed, ranking(pointed) + 1e3 * wanted)

    def weigh(self, inputs: Inputs, pointed: Pointed, ranked: Tensor) -> dict[Kind, Belief]:
        """A belief for each kind of claim that a batch has."""
        heads = {Kind.FIGURE: self.figures, Kind.RELATION: self.relations}
        return {
            kind: heads.get(kind, self.cells)(Chosen(inputs, pointed, chosen, ranked))
            for kind in Kind
            if (chosen := (inputs.claims.kind == kind) & inputs.claims.real).any()
        }
