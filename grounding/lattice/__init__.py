"""Semi-Markov inference over log scores: sums, paths, gradients, posterior regularization.

The package's axis legend:

    sentence     one sequence of a batch
    token        one position; the sentences lie end to end, with no padding
    width        index w is the span that starts at a token and covers w + 1 tokens
    tag          a span's label; in a lattice, tag 0 is NULL, which covers single tokens
    previous     the tag that a transition leaves
    constraint   one linear constraint of posterior regularization
    row          a row of a table
    slot         a tag's place among the values of its table's rows
    phrase       a word, or a run of words, of a model's vocabulary
"""

from grounding.lattice.autograd import entropy, log_partition, marginals
from grounding.lattice.chain import NULL, Chain, NullMode
from grounding.lattice.constraints import Constraint, Inequality, NullRatio, Sentences
from grounding.lattice.duals import Solver
from grounding.lattice.inference import Posterior, forward_backward
from grounding.lattice.packing import Packing
from grounding.lattice.padded import from_torch_struct, to_torch_struct
from grounding.lattice.paths import Paths, path_score, sample, viterbi
from grounding.lattice.regularization import Regularized, penalize, regularize

__all__ = [
    "NULL",
    "Chain",
    "Constraint",
    "Inequality",
    "NullMode",
    "NullRatio",
    "Packing",
    "Paths",
    "Posterior",
    "Regularized",
    "Sentences",
    "Solver",
    "entropy",
    "forward_backward",
    "from_torch_struct",
    "log_partition",
    "marginals",
    "path_score",
    "penalize",
    "regularize",
    "sample",
    "to_torch_struct",
    "viterbi",
]
