"""The Markov chain over tags."""

from dataclasses import dataclass
from typing import Literal, get_args

from torch import Tensor

from grounding.errors import GroundingError

NULL = 0
"""The tag of words that express nothing."""

NullMode = Literal["without", "with", "skip"]


@dataclass(frozen=True)
class Chain:
    """Log scores of a sentence's first tag, of each pair of tags and of its last tag.

    `null` says what NULL is. `without`: no word takes it. `with`: a tag like any other.
    `skip`: transitions look past it (Qin et al., section 4.4), so `previous` and the last tag are
    the latest tag other than NULL, and are NULL only while the sentence has had no other.

    Expected counts come back in the same record.
    """

    start: Tensor  # [tag]
    transitions: Tensor  # [previous, tag]
    end: Tensor  # [tag]
    null: NullMode = "with"

    def __post_init__(self) -> None:
        if self.null not in get_args(NullMode):
            raise GroundingError(f"null is {self.null!r}; choose without, with or skip")
        shapes = [tuple(part.shape) for part in self.parts()]
        tags = self.start.numel()
        if shapes != [(tags,), (tags, tags), (tags,)]:
            raise GroundingError(f"a chain is [tag], [tag, tag] and [tag], not {shapes}")
        if tags < 1 + (self.null == "without"):
            raise GroundingError(f"a chain of {tags} tags has none to emit; tag 0 is NULL")

    @classmethod
    def free(cls, scores: Tensor, null: NullMode = "with") -> "Chain":
        """The chain that adds nothing to `scores`, so that spans are independent."""
        tags = scores.shape[-1]
        return cls(
            scores.new_zeros(tags), scores.new_zeros(tags, tags), scores.new_zeros(tags), null
        )

    def parts(self) -> tuple[Tensor, Tensor, Tensor]:
        """Start, transitions and end."""
        return self.start, self.transitions, self.end
