"""Whether words agree with a cell: `stays shut` with `open_sundays: false`.

A pretrained entailment model reads the cell and the words in their clause. An adapter, which ships
with the package, fits it to that task.
"""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from rapidfuzz import fuzz
from safetensors.torch import load_file
from torch import Tensor

from grounding.open.deberta import Deberta
from grounding.open.pretrained import Pretrained

ADAPTER = Path(__file__).with_suffix(".safetensors")
AGREES, CONTRADICTS, UNRELATED = range(3)

_ORDER = [1, 0, 2]  # the pretrained model's classes are contradiction, entailment and neutral
_KEY, _VALUES, _BEFORE, _CLAIM, _AFTER = 12, 56, 14, 20, 8  # the most tokens of each
_LETTERS = 200  # of values, in one premise
_PIECE = re.compile(r"\S.{0,98}(?!\S)|\S{1,99}")  # a long value is read in pieces
_AT_ONCE = 8  # cases


class Case(NamedTuple):
    """The claim `sentence[start:end]`, which one of the `values` under `key` should bear out."""

    key: str
    values: tuple[str | bool | None, ...]
    sentence: str
    start: int
    end: int


class Tokens(NamedTuple):
    """A case as the network reads it."""

    ids: list[int]
    claim: range  # of those
    read: float  # the share of the values for which there was room


class Entailment(Deberta):
    """Judges cases, with the shipped adapter unless it is given another."""

    def __init__(
        self, model: Pretrained, device: torch.device, adapter: Mapping[str, Tensor] | None = None
    ) -> None:
        super().__init__(model, load_file(ADAPTER) if adapter is None else adapter, device)
        self.opening, self.mark, self.closing = model.tokenize("*", 3, special=True)

    def __call__(self, cases: Sequence[Case]) -> np.ndarray:
        """[case, 3] log-probabilities that the words agree, contradict, and are unrelated."""
        tokens = [self.tokenize(case) for case in cases]
        order = sorted(range(len(cases)), key=lambda at: len(tokens[at].ids))
        chances = np.empty((len(cases), 3))
        with torch.no_grad():
            for first in range(0, len(order), _AT_ONCE):
                some = order[first : first + _AT_ONCE]
                chances[some] = self.logits([tokens[at] for at in some]).softmax(1).cpu().numpy()
        # A value that was left out might have borne the words out.
        unshown = chances[:, CONTRADICTS] * [1 - own.read for own in tokens]
        chances[:, CONTRADICTS] -= unshown
        chances[:, UNRELATED] += unshown
        return np.log(chances).astype(np.float32)

    def tokenize(self, case: Case) -> Tokens:
        """`key: value, value` and then the claim, between stars, with the words about it."""
        key, values, sentence, start, end = case
        claim = sentence[start:end]
        listed, read = _premise(values, claim)

        def ids(text: str, most: int = _LETTERS) -> list[int]:
            return self.model.tokenize(re.sub(r"[\s*_`#|]+", " ", text[:_LETTERS]), most)

        premise = ids(f"{_plain(key).lower()}:", _KEY) + ids(listed, _VALUES)
        before = ids(sentence[:start][-_LETTERS // 2 :])[-_BEFORE:]
        head = [self.opening, *premise, self.closing, *before]
        marked = [self.mark, *ids(claim, _CLAIM), self.mark]
        tail = [*ids(sentence[end:], _AFTER), self.closing]
        read *= _VALUES / max(len(ids(listed)), _VALUES)
        return Tokens(head + marked + tail, range(len(head), len(head) + len(marked)), read)

    def logits(self, cases: Sequence[Tokens]) -> Tensor:
        """[case, 3]."""
        lengths = torch.tensor([len(case.ids) for case in cases])
        ids = torch.tensor([token for case in cases for token in case.ids])
        roles = torch.tensor([at in case.claim for case in cases for at in range(len(case.ids))])
        x = self.encode(ids, roles, lengths, heads=True)
        return self.dense("classifier", F.gelu(self.dense("pooler.dense", x)))[:, _ORDER]


def _premise(values: Sequence[str | bool | None], claim: str) -> tuple[str, float]:
    """The values as a list, and the share of them in it: of too many, those most like the claim."""
    words = list(dict.fromkeys(map(_worded, values))) or [_worded(None)]
    if len(listed := ", ".join(words)) <= _LETTERS:
        return listed, 1.0
    pieces = [piece for word in words for piece in _PIECE.findall(word)]
    pieces.sort(key=lambda piece: -fuzz.partial_ratio(claim.lower(), piece.lower()))
    return ", ".join(pieces)[:_LETTERS], _LETTERS / len(listed)


def _worded(value: str | bool | None) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return _plain(value or "") or "none"


def _plain(text: str) -> str:
    """`NOT_FOUND` and `notFound` as prose has them. Short capitals may be a code, and stay."""
    text = re.sub(r"\b[A-Z_]{4,}\b|^(?:NO|YES)$", lambda found: found[0].lower(), text)
    return " ".join(re.sub(r"_|(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text).split())
