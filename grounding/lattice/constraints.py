"""Linear constraints on span features (Qin et al., section 4.5)."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from torch import Tensor

from grounding.errors import GroundingError
from grounding.lattice.chain import NULL


@dataclass(frozen=True)
class Inequality:
    """Equation 2: in each sentence, the expected sum of `features` over spans is at most `limit`.

    Only spans with one of `tags` have a feature, so an inequality costs what it touches.
    """

    tags: Sequence[int]
    features: Tensor  # broadcasts to [width, token, len(tags)]
    limit: Tensor  # [sentence]


@dataclass(frozen=True)
class Sentences:
    """What a model tells its constraints about a batch."""

    tags: tuple[str, ...]  # their names; the first is NULL
    words: Tensor  # [width, token]: the words in each span, where a name or a number has several
    lengths: Tensor  # [sentence], in words


class Constraint(ABC):
    """A rule for every sentence. Built as `Constraint(**options)` from a `_target_`."""

    @abstractmethod
    def inequalities(self, sentences: Sentences) -> list[Inequality]:
        """The rule for one batch, as the same number of inequalities for any batch."""


class NullRatio(Constraint):
    """Equations 3 and 4: at least `ratio` of a sentence's words are expected to be NULL."""

    def __init__(self, ratio: float = 0.5) -> None:
        if not (isinstance(ratio, int | float) and 0 <= ratio <= 1):
            raise GroundingError(f"the NULL ratio is {ratio!r}; give a share from 0 to 1")
        self.ratio = ratio

    def inequalities(self, sentences: Sentences) -> list[Inequality]:
        return [Inequality([NULL], -sentences.words[..., None], -self.ratio * sentences.lengths)]
