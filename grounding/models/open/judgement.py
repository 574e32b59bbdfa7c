"""Sums up the evidence for and against each claim, for the one posterior."""

from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from grounding.models.open.network import MISWRITTEN, Belief, OpenNetwork
from grounding.models.posterior import AGREES, CONTRADICTS, UNRELATED, joint
from grounding.scenes import FAMILIES, Op, Scene

_POINTING = [0, 8, 14, 22]  # the features that say how much of a label its sentence and clause have


class Choice(NamedTuple):
    """For each claim, one fact."""

    op: Tensor
    fact: Tensor
    mass: Tensor  # P(op, fact | context), times the agreement if it agrees
    agreement: Tensor


class Judgement(NamedTuple):
    """All that the verdict on each claim is made from, and the facts to show for it."""

    joint: Tensor
    evidence: Tensor
    agreeing: Choice
    differing: Choice


def judge(scene: Scene, belief: Belief) -> Judgement:
    """What the context expected of each claim, beside what the claim says."""
    families = [
        (own.prior[..., None] * belief.op[:, :, None, ops.start : ops.stop], own.agreement)
        for own, ops in zip(belief.families, FAMILIES, strict=True)
    ]
    agreeing, _ = _choose([(mass * own.relu(), own) for mass, own in families])
    differing, doubt = _choose([(mass * (own <= 0), own) for mass, own in families])
    null = belief.op[..., -1]
    support = (1 - null - doubt).clamp(min=0)
    ratio = agreeing.mass / differing.mass.clamp(min=1e-9)
    gap = (-differing.agreement).clamp(min=1e-3)
    logs = [agreeing.mass, differing.mass, support, ratio, scene.chance, gap, 1 - gap, null]
    evidence = [
        scene.claim.float(),
        belief.op,
        torch.stack(logs, 2).clamp(1e-6, 1e3).log() / 5,
        torch.stack([doubt, support, differing.mass, agreeing.agreement], 2),
        belief.op.gather(2, agreeing.op[..., None]),
        torch.stack([agreeing.op == differing.op, agreeing.op == Op.CELL], 2),
        *_two_cells(scene, belief),
    ]
    scores = joint(belief.agreeing.sum(2), doubt * scene.chance, null * scene.chance, MISWRITTEN)
    return Judgement(scores, torch.cat(evidence, 2), agreeing, differing)


def verdict(network: OpenNetwork, judged: Judgement) -> Tensor:
    """[batch, claim, 3]. Corruptions show only which claims are false; the joint does the rest."""
    wrong = network.calibration(judged.joint, judged.evidence)[..., CONTRADICTS].exp()
    agrees, unrelated = judged.joint[..., [AGREES, UNRELATED]].softmax(2).unbind(2)
    return torch.stack([agrees * (1 - wrong), wrong, unrelated * (1 - wrong)], 2)


def _choose(families: list[tuple[Tensor, Tensor]]) -> tuple[Choice, Tensor]:
    """From masses and agreements: the best fact of the op with the most mass, and all the mass."""
    by_op = torch.cat([mass.sum(2) for mass, _ in families], 2)
    op, best = by_op.argmax(2, keepdim=True), []
    for mass, agreement in families:
        top, fact = mass.max(2)
        best.append((fact, top, agreement.gather(2, fact[:, :, None])[:, :, 0]))
    parts = (torch.cat(part, 2).gather(2, op)[..., 0] for part in zip(*best, strict=True))
    return Choice(op[..., 0], *parts), by_op.sum(2)


def _two_cells(scene: Scene, belief: Belief) -> list[Tensor]:
    """How surely the words point to the cell expected, and to the likeliest that agrees."""
    cells = belief.families[0]
    fits = cells.agreement[..., 0] > 0
    found = fits.any(2, keepdim=True)
    (sure, expected), stated = cells.prior.max(2), (cells.prior * fits).argmax(2)
    batch = torch.arange(len(fits), device=fits.device)[:, None]
    claim = torch.arange(fits.shape[1], device=fits.device)[:, None, None]
    pointing = F.pad(scene.label[..., _POINTING].float(), (0, 0, 1, 0))

    def pointed(lines: Tensor) -> Tensor:
        labels = pointing[batch[..., None, None], claim, scene.line_labels[batch[..., None], lines]]
        return torch.cat([belief.lines.gather(2, lines) / 6, labels.amax(3).flatten(2)], 2)

    first, second = scene.cell_lines[batch, expected], scene.cell_lines[batch, stated]
    taken = scene.cell_taken.gather(2, stated[..., None])
    labels = (scene.line_labels[batch[..., None], lines] for lines in (first, second))
    unlike = torch.ne(*labels).sum((2, 3))[..., None]
    apart = (first - second).abs().sum(2, keepdim=True)
    near = [first == second, taken, found, apart == 1, apart.log1p() / 2, unlike == 1, unlike / 3]
    between = torch.cat([pointed(first) - pointed(second), *near], 2)
    return [sure[..., None], pointed(first), between * found]
