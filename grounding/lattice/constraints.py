"""Linear constraints on span features (Qin et al., section 4.5)."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from grounding.errors import GroundingError
from grounding.lattice.chain import NULL

_NONE = torch.zeros(0, dtype=torch.int64)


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
    """What a model tells its constraints about a batch. A `NullRatio` needs the first three."""

    tags: tuple[str, ...]  # their names; the first is NULL
    words: Tensor  # [width, token]: the words in each span, where a name or a number has several
    lengths: Tensor  # [sentence], in words
    vocabulary: tuple[str, ...] = ()  # lemmas in lower case; the first stands for any rare word
    text: Tensor = _NONE  # [word]: the sentences' words end to end, as places in `vocabulary`
    first: Tensor = _NONE  # [token]: where its words begin in `text`
    sentence: Tensor = _NONE  # [token]: tokens are in the order of the scores, not of the text

    def count(self, lemmas: Collection[str]) -> Tensor:
        """[width, token]: how many of each span's words are among `lemmas`."""
        wanted = {lemmas} if isinstance(lemmas, str) else set(lemmas)
        among = self.words.new_tensor([word in wanted for word in self.vocabulary]).long()
        before = torch.cat([among.new_zeros(1), among[self.text].cumsum(0)])
        return (before[self.first + self.words.long()] - before[self.first]).to(self.words.dtype)

    def texts(self) -> list[list[str]]:
        """Each sentence's lemmas."""
        words = (self.vocabulary[word] for word in self.text.tolist())
        return [[next(words) for _ in range(length)] for length in self.lengths.tolist()]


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
