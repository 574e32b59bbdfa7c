"""The evidence on figures."""

import numpy as np

from grounding.open.claims import Kind
from grounding.open.evidence.base import Evidence, Weighing, log
from grounding.open.network import ONE_OPERAND, by_size
from grounding.queries.candidates import Op

_FAINT = 0.01  # the agreement under which a fact counts against a figure
_EMPTY = 0.1  # the probability from which an empty cell may be what a figure is about
_HELD = 0.001  # of a result's probability: a cell that has the same value may be that result
_TENFOLD = np.log(10)


def of_figures(some: Weighing) -> Evidence:
    """A figure is wrong if no likely fact gives it, and a slip from a likely one would."""
    belief, own, prior, at = some.belief, some.operands, some.prior, np.arange(len(some.claims))
    size = some.inputs.interval.mean(1).abs()
    sized, agreement, value = (
        by_size(belief, size).exp().numpy(),
        belief.agreement.numpy(),
        belief.value.numpy(),
    )
    values = slice(0, ONE_OPERAND[Kind.FIGURE] * len(own.op), ONE_OPERAND[Kind.FIGURE])
    blank = np.zeros(prior.shape[1], bool)
    blank[values] = own.op == Op.BLANK
    differs = (agreement < _FAINT) & ~blank
    gap = abs(np.log((value + 1e-9) / (size.numpy()[:, None] + 1e-9))).astype(np.float32)
    # A slip lands near the truth, or a power of ten away from it.
    slip = 0.75 * np.exp(-gap / 0.35) + 0.2 * np.exp(-gap / 1.5) + 1e-4
    shifted = abs(gap - _TENFOLD * (gap / _TENFOLD).round().clip(1, 3))
    slip += 0.05 * np.exp(-10 * shifted)
    agreeing, near = prior * agreement, prior * differs * slip
    best, nearest = agreeing.argmax(1), near.argmax(1)
    alike = differs & (abs(gap - gap[at, nearest, None].clip(max=99)) < 1e-6)
    facts = some.likeliest(agreeing), some.likeliest(near)
    first = np.array([[one.operands[0] if one else 0 for one in side] for side in facts])
    both = np.array([None not in pair for pair in zip(*facts, strict=True)])
    cells = (own.op == Op.CELL) & (own.cell >= 0)
    humble = (some.humble * agreement).sum(1)
    named = {
        "unsettled": (prior * blank).sum(1),
        "humble support": log(humble),
        "humble support over chance": log(humble / some.chance),
        "sized support": log((sized * agreement).sum(1)),
        "sized doubt": (sized * alike).sum(1),
        "same doubt": (prior * alike).sum(1),
        "log same doubt": log((prior * alike).sum(1)),
        "slips": log(near.sum(1)),
        "slips over support": log(near.sum(1) * some.chance) - log(agreeing.sum(1)),
        "best slip over support": log(near.max(1)) - log(agreeing.max(1)),
        "gap": log(gap[at, nearest].clip(max=20) + 1e-4),
        "a rounding away": gap[at, nearest] < 6 * some.chance,
        "the same digits": shifted[at, nearest] < 2 * some.chance,
        "within half": gap[at, nearest] < 0.7,
        "best agreement": log(agreement[at, best]),
        "some cell agrees": (agreement[:, values] * cells).max(1),
        "some aggregate agrees": (agreement[:, values] * ~cells).max(1),
        "same row": both & np.equal(*own.row[first]),
        "same column": both & np.equal(*own.column[first]),
        "small": size.numpy() < 13,
    }
    heard = some.heard.sum(2)  # a figure whose own cell is empty is not wrong by another
    empty = (heard * ((prior * blank)[:, values] >= _EMPTY)).max(1) > heard[at, first[1]]
    facts = facts[0], [None if lost else one for one, lost in zip(facts[1], empty, strict=True)]
    found = some.evidence(agreeing, prior * differs, facts, named)
    # A result that the data holds too, beside what it comes from, is shown by that cell.
    beside = (own.row == own.row[first[0], None]) | (own.column == own.column[first[0], None])
    computed = [
        bool(f and (f.operands[1:] or Op.SUM <= own.op[f.operands[0]] <= Op.MEAN)) for f in facts[0]
    ]
    held = np.zeros_like(agreeing)
    held[:, values] = agreeing[:, values] * (cells & beside & np.array(computed)[:, None])
    held *= held >= _HELD * agreeing.max(1, keepdims=True)
    shown = [cell or fact for cell, fact in zip(some.likeliest(held), facts[0], strict=True)]
    return found._replace(agreeing=shown)
