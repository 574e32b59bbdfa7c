"""To and from torch-struct's `SemiMarkovCRF` potentials. Both directions are differentiable.

Those are `edges[sentence, token, span length, state, previous state]`. Length 0 is unused, the
first span's previous state is summed over, and nothing scores the end.
"""

import math

import torch
from torch import Tensor
from torch.nn.functional import pad

from grounding.errors import GroundingError
from grounding.lattice.chain import NULL, Chain
from grounding.lattice.packing import Packing
from grounding.lattice.weights import checked_packing

FORBIDDEN = -1e9  # torch-struct's own stand-in for -inf
_MASKED = -1e4  # the mildest stand-in in common use


def to_torch_struct(
    scores: Tensor, lengths: Tensor | Packing, chain: Chain | None = None
) -> Tensor:
    """The same distribution as edges. Give torch-struct no lengths: it gets ragged batches wrong.

    Past its end, a sentence stays in its last state at no cost. State k is tag k, or k + 1 if NULL
    is `without`. With `skip`, state tags - 1 + k is a NULL whose latest other tag is k.
    """
    chain = chain or Chain.free(scores)
    packing = checked_packing(scores, lengths, chain)
    widths, _, tags = scores.shape
    emitted = latest = torch.arange(chain.null == "without", tags, device=scores.device)
    if chain.null == "skip":
        emitted, latest = pad(emitted, (0, tags - 1), value=NULL), torch.cat([latest, latest[1:]])
    state = torch.arange(len(emitted), device=scores.device)
    moves = chain.transitions[latest, emitted[:, None]]  # [state, previous]
    if chain.null == "skip":
        moves = moves.where((emitted != NULL)[:, None] | (latest[:, None] == latest), -math.inf)
    opening = chain.start[emitted, None].where(
        (emitted == latest)[:, None] & (state == 0), -math.inf
    )

    spans = (scores if packing is lengths else scores[:, packing.source]).transpose(0, 1)
    width = torch.arange(widths, device=scores.device)[:, None]
    left = (packing.lengths[packing.sentence] - packing.step - 1)[:, None, None] - width
    spans = spans[..., emitted] + chain.end[latest].where(left == 0, 0)
    spans = spans.where((left >= 0) & ((emitted != NULL) | (width == 0)), -math.inf)
    own = spans[..., None] + opening.where(packing.step[:, None, None, None] == 0, moves)

    shape = len(packing.lengths), max(len(packing.sizes), 1), widths + 1, len(state), len(state)
    edges = own.new_full(shape, FORBIDDEN)
    edges[:, 1:, 1].diagonal(0, -2, -1).zero_()
    edges[:, 0, 1, 0, 0] = 0
    edges[packing.sentence, packing.step, 1:] = own.clamp(min=FORBIDDEN)
    return edges


def from_torch_struct(edges: Tensor, lengths: Tensor | None = None) -> tuple[Tensor, Tensor, Chain]:
    """Scores, lengths and a chain in which state k is tag k + 1. `lengths` are tokens + 1.

    Each edge must be a span's score plus a transition that is the same everywhere. One of -1e4 or
    less is forbidden.
    """
    if edges.dim() != 5 or edges.shape[2] < 2 or edges.shape[3] != edges.shape[4]:
        raise GroundingError(
            f"edges are {tuple(edges.shape)}, not [sentence, token, widths + 1, state, state]"
        )
    sentences, longest, slots = edges.shape[:3]
    given = [longest + 1] * sentences if lengths is None else lengths
    tokens = torch.as_tensor(given, dtype=torch.int64, device=edges.device) - 1
    if tokens.shape != (sentences,) or ((tokens < 0) | (tokens > longest)).any():
        raise GroundingError(f"lengths must be each sentence's tokens + 1, up to {longest + 1}")
    step = torch.arange(longest, device=edges.device)
    sentence, step = (step < tokens[:, None]).nonzero(as_tuple=True)
    own = edges[sentence, step, 1:]  # [token, width, state, previous]
    fits = step[:, None] + torch.arange(slots - 1, device=edges.device) < tokens[sentence, None]
    own = own.masked_fill((own <= _MASKED) | ~fits[..., None, None], -math.inf)

    first, scores = step == 0, own.new_empty(own.shape[:3])
    dead = own[first].isneginf().all(-1)  # whose logsumexp would pass back NaN
    scores[first] = own[first].masked_fill(dead[..., None], 0).logsumexp(-1).where(~dead, -math.inf)
    later = own[~first]
    spans, moves = _factor(later.flatten(0, 1))
    scores[~first] = spans.view(later.shape[:3])
    none = edges.new_zeros(len(moves) + 1)
    chain = Chain(none, pad(moves.T, (1, 0, 1, 0)), none.clone(), "without")
    return pad(scores.transpose(0, 1), (1, 0), value=-math.inf), tokens, chain


def _factor(edges: Tensor) -> tuple[Tensor, Tensor]:
    """`[span, state, previous]` as `[span, state]` plus `[state, previous]`."""
    if not len(edges):
        return edges[..., 0], edges.new_zeros(edges.shape[1:])
    state = torch.arange(edges.shape[1], device=edges.device)
    moves = edges[edges.amax(2).argmax(0), state]  # each state's best span shows its transitions
    usual = moves.argmax(1)
    spans, level = edges[:, state, usual], moves[state, usual, None]
    moves = (moves - level).where(level.isfinite(), 0)

    rounding = 16 * torch.finfo(edges.dtype).eps * edges.detach().nan_to_num(neginf=0).abs().max()
    if not torch.allclose(spans[..., None] + moves, edges, rtol=0, atol=1e-5 + float(rounding)):
        raise GroundingError(
            "the edges' transitions differ from span to span, and a Chain has one matrix for all; "
            "each edge must be a span's score plus transitions[previous, state]"
        )
    return spans, moves
