"""Judgements: phrases that claim something of a cell, such as `tall` or `narrowly beat`."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from grounding import ragged
from grounding.emissions.rules import Rules, Uses
from grounding.encoded import Rows, Tag, Tensors


@dataclass(frozen=True)
class Verdicts(Tensors):
    """Uses of phrases that have a rule, each judged on its row."""

    start: Tensor
    end: Tensor
    sentence: Tensor
    rule: Tensor
    row: Tensor
    tag: Tensor  # the tag that bears the claim out, or the one that contradicts it
    holds: Tensor
    met: Tensor  # [use, tag]: the alternatives that meet the condition


class Judgements(nn.Module):
    """Holds a threshold or a category for each phrase that claims one.

    A share of a phrase's uses make the claim, and the rest are true of it only by chance.
    """

    def __init__(self, tags: tuple[Tag, ...]) -> None:
        super().__init__()
        self.tags = tags
        types = dict.fromkeys(("phrase", "tag", "view"), torch.long)
        types |= dict.fromkeys(("outside", "sharp", "either", "also"), torch.bool)
        for name in Rules.__dataclass_fields__:
            shape = (0, len(tags)) if name in ("either", "also") else (0,)
            self.register_buffer(name, torch.zeros(shape, dtype=types.get(name, torch.float64)))

    @property
    def rules(self) -> Rules:
        """The learnt rules, in order of phrase."""
        return Rules(**dict(self.named_buffers()))

    def adopt(self, rules: list[Rules]) -> None:
        """Take these rules, which are in order of phrase."""
        for name, tensor in Rules.cat(rules).parts().items() if rules else ():
            setattr(self, name, tensor.to(getattr(self, name).dtype))

    def forward(self, uses: Uses, rows: Rows) -> Verdicts:
        """Judge the uses that have a rule and a filled cell."""
        rule = ragged.find(self.rules.phrase, uses.phrase)
        uses, rule = uses.take(rule >= 0), rule[rule >= 0]
        rules = self.rules.take(rule)
        table, slot = rule.new_tensor([(tag.table, tag.slot) for tag in self.tags]).T
        row = uses.row[torch.arange(len(rule), device=rule.device), rules.view, table[rules.tag]]
        values = (
            rows.values[row.clamp(min=0)][:, slot]
            if len(rows.values)
            else rows.values.new_zeros(len(row), len(slot))
        )
        meets = rules.hold(values.T).T
        met, unmet = meets & rules.either, ~meets & rules.also & ~values.isnan()
        holds, own = met.any(1) & ~unmet.any(1), rules.tag[:, None]
        tag = torch.where(met.any(1) & ~met.gather(1, own)[:, 0], met.byte().argmax(1), rules.tag)
        tag = torch.where(unmet.any(1), unmet.byte().argmax(1), tag)
        filled = (row >= 0) & ~values.gather(1, own)[:, 0].isnan()
        return Verdicts(uses.start, uses.end, uses.sentence, rule, row, tag, holds, met).take(
            filled
        )
