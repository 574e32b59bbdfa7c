"""Trains a network: by a claim's query where that is known, and else by its likelihood."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from grounding.encoded import Tensors
from grounding.open.claims import Kind
from grounding.open.inputs import Inputs, batch
from grounding.open.network import NEVER, ONE_OPERAND, Belief, Network, by_size
from grounding.queries.relations import Outcome, Pair

MISWRITTEN = 0.03
"""The share of claims that a training text is expected to get wrong."""

_BATCH = 100  # claims
_EMPHASIS = {Kind.RELATION: 2}  # such claims are few, and the hardest to place
_ADAPTING = 0.33  # the share of the rate at which the context learns
_BLUR = 0.25  # of a figure's size, in natural logarithms


class Known(IntEnum):
    """What is known of a claim."""

    NOTHING = 0  # it teaches nothing
    LIKELY = auto()  # it is probably true, of a fact that is not given
    TRUE = auto()
    FALSE = auto()
    UNRELATED = auto()  # to any fact that is listed


@dataclass(frozen=True)
class Targets(Tensors):
    """What a passage should teach."""

    tag: Tensor  # [token]: its place in `TAGS`, from 1; 0 if that is not known
    known: Tensor  # [claim]
    weight: Tensor
    single: Tensor  # [claim, operand]: a bit for each of the operand's facts that is meant
    pairs: Tensor  # [claim, pair, 3]: two operands, and their `Pair` from 1
    holds: Tensor  # [claim, outcome, 2]: whether a relation's words hold of it, and a weight

    @classmethod
    def unlabelled(cls, inputs: Inputs, weight: Tensor | None = None) -> "Targets":
        """For a text that is only known to be mostly true."""
        claims, operands = inputs.claims.fit.shape
        return cls(
            tag=torch.zeros(len(inputs.words.real), dtype=torch.long),
            known=(inputs.claims.kind <= Kind.NAME) * int(Known.LIKELY),
            weight=torch.ones(claims) if weight is None else weight,
            single=torch.zeros(claims, operands, dtype=torch.uint8),
            pairs=torch.zeros(claims, 0, 3, dtype=torch.long),
            holds=torch.zeros(claims, len(Outcome) + 1, 2),
        )


@dataclass(frozen=True)
class Example(Tensors):
    """A passage to learn from."""

    inputs: Inputs
    targets: Targets


def batches(examples: Sequence[Example], shuffle: torch.Generator) -> list[list[Example]]:
    """Examples in batches that need little padding, in a random order."""
    jitter = torch.rand(len(examples), 2, generator=shuffle).tolist()

    def size(at: int) -> tuple[float, ...]:
        claims, operands = examples[at].inputs.claims.fit.shape
        return round(3 * math.log2(claims) + jitter[at][0]), math.log2(operands) + jitter[at][1] / 2

    groups: list[list[Example]] = [[]]
    for at in sorted(range(len(examples)), key=size):
        if len(groups[-1]) * (len(examples[at].targets.known) + 2) >= _BATCH:
            groups.append([])
        groups[-1].append(examples[at])
    return [groups[at] for at in torch.randperm(len(groups), generator=shuffle).tolist()]


def meant(kind: Kind, belief: Belief, targets: Targets) -> Tensor:
    """[n, fact]: the facts that a claim's query gives."""
    at = belief.batch, belief.claim
    bits = 1 << torch.arange(ONE_OPERAND.get(kind, 1), device=belief.logit.device)
    single = (targets.single[at][..., None] & bits > 0).flatten(1)
    if kind not in ONE_OPERAND:
        return single
    a, b, op = targets.pairs[at][..., None].unbind(2)
    ops = torch.arange(1, 1 + (len(Pair) if kind == Kind.FIGURE else 1), device=op.device)
    parts = (op == ops, belief.sides[:, :1] == a, belief.sides[:, 1:] == b)
    paired = torch.einsum("npo,npi,npj->noij", *(part.float() for part in parts))
    return torch.cat([single, paired.flatten(1) > 0], 1)


def log_likelihood(network: Network, example: Example) -> dict[str, Tensor]:
    """Of a batch's tags, and of each kind of its claims."""
    inputs, targets = example.inputs, example.targets
    read = network.read(inputs.words, inputs.pieces)
    tagged = F.cross_entropy(
        read.tags.flatten(0, 1), targets.tag.flatten() - 1, ignore_index=-1, reduction="sum"
    )
    wanted = torch.zeros(*targets.known.shape, 2, targets.single.shape[2], device=tagged.device)
    given = (targets.pairs[..., 2:] > 0).expand(-1, -1, -1, 2).mT.float()
    wanted.scatter_reduce_(3, targets.pairs[..., :2].mT, given, "amax")
    compared = (inputs.claims.kind == Kind.RELATION)[..., None, None]
    wanted = torch.maximum(wanted, wanted.flip(2) * compared)
    found = {"tags": -tagged / 2}
    for kind, belief in network(read, inputs, wanted)[1].items():
        own = _of_claims(kind, belief, example, network.training)
        found[kind.name.lower()] = (
            own * targets.weight[belief.batch, belief.claim]
        ).sum() * _EMPHASIS.get(kind, 1)
    return found


def _of_claims(kind: Kind, belief: Belief, example: Example, blurred: bool) -> Tensor:
    claims, targets, at = example.inputs.claims, example.targets, (belief.batch, belief.claim)
    known, chance, prior = targets.known[at], claims.chance[at], belief.logit.log_softmax(1)
    null, related = F.logsigmoid(belief.null), F.logsigmoid(-belief.null)
    wanted, priors = meant(kind, belief, targets) & (belief.logit > NEVER / 2), [(1.0, prior)]
    agreeing = (prior.exp() * belief.agreement).sum(1)
    likely = (
        related.exp() * ((1 - MISWRITTEN) * agreeing + MISWRITTEN * chance) + null.exp() * chance
    )
    agreement: Tensor | float = 0
    if kind == Kind.FIGURE:
        size = claims.interval[at].mean(1).abs()
        sized = by_size(belief, size * (torch.randn_like(size) * _BLUR * blurred).exp())
        priors = [(0.5, prior), (0.5, sized)]
        agreement = (belief.agreement + 1e-4).log() * (known == Known.TRUE)[:, None]
    given = related + sum(
        weight * (own + agreement).masked_fill(~wanted, NEVER).logsumexp(1)
        for weight, own in priors
    )
    if kind == Kind.RELATION:
        given = (given + _by_truth(belief, targets, wanted, prior) + related) / 2
        holds, weight = targets.holds[at].unbind(2)
        missed = F.binary_cross_entropy_with_logits(belief.holds, holds, weight, reduction="none")
        given = given - 0.7 * missed.sum(1)
    found = given * wanted.any(1) + null * (known == Known.UNRELATED)
    return found + (likely + 1e-12).log() * (known == Known.LIKELY)


def _by_truth(belief: Belief, targets: Targets, wanted: Tensor, prior: Tensor) -> Tensor:
    """A comparison may be read either way round, if its words are then as true or as false.

    So `better` can mean more of one thing, and less of another.
    """
    either = wanted | meant(
        Kind.RELATION, belief, replace(targets, pairs=targets.pairs[..., [1, 0, 2]])
    )
    false = (targets.known[belief.batch, belief.claim] == Known.FALSE)[:, None]
    truth = F.logsigmoid(torch.where(false, -1, 1) * belief.holds.gather(1, belief.value))
    return (prior + truth).masked_fill(~either, NEVER).logsumexp(1)


def epochs(
    network: Network,
    data: Sequence[Sequence[Example]],
    rate: float,
    decay: float,
    seed: int,
    adapter: Sequence[Tensor] = (),
) -> Iterator[dict[str, float]]:
    """Train on each epoch's examples, and give its log-likelihoods. `adapter` is the context's."""
    device, shuffle = next(network.parameters()).device, torch.Generator().manual_seed(seed)
    trained = [own for own in network.parameters() if own.requires_grad]
    matrices, others = (
        [own for own in trained if (min(own.shape) > 8 and own.dim() == 2) == is_matrix]
        for is_matrix in (True, False)
    )
    adapting = {"params": adapter, "share": _ADAPTING, "weight_decay": decay / _ADAPTING}
    groups: list[dict[str, Any]] = [{"params": others}, adapting]
    optimizers = [
        torch.optim.Muon(matrices, rate, decay, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(groups, rate, (0.9, 0.98), weight_decay=0, fused=True),
    ]
    for epoch, examples in enumerate(data):
        network.train()
        totals: dict[str, float] = {}
        steps = batches(examples, shuffle)
        for step, group in enumerate(steps):
            done = (epoch + (step + 0.5) / len(steps)) / len(data)
            found = log_likelihood(network, batch(group).to(device))
            (-torch.stack(list(found.values())).sum() / _BATCH).backward()
            torch.nn.utils.clip_grad_norm_([*trained, *adapter], 1.0)
            for optimizer in optimizers:
                for own in optimizer.param_groups:
                    own["lr"] = rate * own.get("share", 1) * min(done / 0.03, 1, (1 - done) / 0.7)
                optimizer.step()
                optimizer.zero_grad()
            totals |= {name: totals.get(name, 0) + own.item() for name, own in found.items()}
        network.eval()
        yield totals
