"""P(fact | context) for each claim, over the operands and their pairs, and how the claim agrees.

A claim's own value, name or direction never chooses its fact. So a fact that the context is sure
of, and that the claim does not bear out, is an error.

Axes: b batch, t token, c claim, h head, l label, s line, o operand; n is a claim of any passage.
"""

from grounding.open.network.belief import NEVER, ONE_OPERAND, Belief
from grounding.open.network.figures import SCALES, by_size
from grounding.open.network.pointer import Pointed
from grounding.open.network.whole import Network

__all__ = ["NEVER", "ONE_OPERAND", "SCALES", "Belief", "Network", "Pointed", "by_size"]
