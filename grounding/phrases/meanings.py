"""What phrases claim of the cells of a row, and whether each use of one is true."""

from dataclasses import dataclass, fields

import torch
from torch import Tensor, nn

from grounding.encoded import Rows, Tensors

PAIR = 1 << 31
"""The key of a phrase is its word's id, or `first * PAIR + second`."""

ORDINAL = PAIR - 1
"""As a phrase's first word it stands for any ordinal, as in `second on the list`."""


@dataclass(frozen=True)
class Uses(Tensors):
    """Uses of phrases of one or two words, with the rows that they may speak of."""

    phrase: Tensor
    start: Tensor
    end: Tensor
    sentence: Tensor
    row: Tensor  # [use, view, table]; a view is a way to tell whom a word is about
    said: Tensor  # an ordinal, whose distance from the cell is tested in place of the cell; or 0
    negated: Tensor  # `Trait.NEGATED`, which turns a yes into a no
    denied: Tensor  # `Trait.DENIED`, which turns any other claim into its opposite

    def sample(self, most: int) -> "Uses":
        """The uses in every so many sentences, to leave about `most` or fewer."""
        return self.take(self.sentence % (1 + len(self.phrase) // most) == 0)


@dataclass(frozen=True)
class Meanings(Tensors):
    """Phrases, in order, with their claims. A phrase may have one for each of several columns.

    A claim is made of conditions `low <= value <= high`, where a category's value is its index.
    It holds if all that are `required` do, and one of the others. A share of a phrase's uses, its
    `reliability`, make the claim, and the rest are true of it only by chance.
    """

    phrase: Tensor
    view: Tensor
    tag: Tensor  # [meaning, condition], padded with -1; the first is the claim's main tag
    low: Tensor  # [meaning, condition]
    high: Tensor  # [meaning, condition]
    required: Tensor  # [meaning, condition]
    entailed: Tensor  # the phrase is false without it, and does not merely lean that way
    reliability: Tensor
    chance: Tensor  # how often the claim holds around any word
    count: Tensor
    mean: Tensor  # of the main tag's values where it held
    deviation: Tensor

    @classmethod
    def of(cls, records: list[dict], device: torch.device | None = None) -> "Meanings":
        """From a dict of fields for each meaning, with a list for each field of its conditions."""
        records = sorted(records, key=lambda record: record["phrase"])
        width = max((len(record["tag"]) for record in records), default=1)
        types = dict.fromkeys(("phrase", "view", "tag"), torch.long)
        types |= dict.fromkeys(("required", "entailed"), torch.bool)
        types |= dict.fromkeys(("low", "high"), torch.float64)
        padding = {"tag": -1, "low": 0, "high": 0, "required": False}
        parts = {}
        for name in (field.name for field in fields(cls)):
            values, shape = [record[name] for record in records], [len(records)]
            if name in padding:
                values = [[*own, *[padding[name]] * (width - len(own))] for own in values]
                shape.append(width)
            dtype = types.get(name, torch.float32)
            parts[name] = torch.tensor(values, dtype=dtype, device=device).view(shape)
        return cls(**parts)

    def records(self) -> list[dict]:
        """The inverse of `of`, with the padding."""
        columns = {name: part.tolist() for name, part in self.parts().items()}
        return [dict(zip(columns, own, strict=True)) for own in zip(*columns.values(), strict=True)]

    def values(self, row: Tensor, rows: Rows, slot: Tensor) -> Tensor:
        """[meaning, condition]: the cells of the row beside each. `slot` is by tag."""
        row = row[:, None].expand_as(self.tag).masked_fill(self.tag < 0, -1)
        return rows.cell(row, slot[self.tag])

    def judge(self, values: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """For those values: whether each claim holds, the tag that decides, and the conditions
        that bear it out.
        """
        meets = (values >= self.low) & (values <= self.high)
        met, unmet = meets & ~self.required, ~meets & self.required & ~values.isnan()
        deciding = (2 * unmet.byte() + met).argmax(1, keepdim=True)
        return met.any(1) & ~unmet.any(1), self.tag.gather(1, deciding)[:, 0], meets


class Lexicon(nn.Module):
    """Keeps `Meanings` among a model's weights."""

    def __init__(self) -> None:
        super().__init__()
        self.keep(
            Meanings(**{name: own.flatten() for name, own in Meanings.of([]).parts().items()})
        )

    @property
    def meanings(self) -> Meanings:
        """All that were learnt."""
        own = Meanings(**dict(self.named_buffers()))
        return own if len(own.phrase) else Meanings.of([], own.phrase.device)

    def keep(self, meanings: Meanings) -> None:
        """Take these in place of the last."""
        for name, tensor in meanings.parts().items():
            self.register_buffer(name, tensor)
