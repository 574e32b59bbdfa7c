"""Whether words agree with a cell: `stays shut` with `open_sundays: false`.

A pretrained entailment model, DeBERTa (He et al. 2021), reads the cell and the words in their
clause. A low-rank adapter (Hu et al. 2022), which ships with the package, fits it to that task.
"""

import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from rapidfuzz import fuzz
from safetensors.torch import load_file
from torch import Tensor

from grounding.errors import GroundingError
from grounding.open import pretrained

ADAPTER = Path(__file__).with_suffix(".safetensors")
AGREES, CONTRADICTS, UNRELATED = range(3)
EMBEDDINGS = "deberta.embeddings.word_embeddings.weight"
ROLES = "deberta.embeddings.token_type_embeddings.weight"
MATRICES = ("dense.weight", "proj.weight")  # how the names of the adapted ones end

_ORDER = [1, 0, 2]  # the pretrained model's classes are contradiction, entailment and neutral
_KEY, _VALUES, _BEFORE, _CLAIM, _AFTER = 12, 56, 14, 20, 8  # the most tokens of each
_REACH = 120  # over their sum with the marks; up to 128, each distance has its own vector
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


class Entailment:
    """Judges cases. Nothing changes once it is loaded, so threads may share it.

    `folder` may hold the pretrained model, in a subfolder of its name. The forward pass is written
    out here, as importing transformers outlasts most checks.
    """

    def __init__(self, device: torch.device, folder: str | None = None) -> None:
        # On the host the file is mapped, so only the embeddings of the words seen are ever read.
        self.model = pretrained.load(pretrained.INFERENCE, torch.device("cpu"), folder)
        if "deberta.encoder.rel_embeddings.weight" not in self.model.weights:
            raise GroundingError(f"the model in {folder} is not {pretrained.INFERENCE}; replace it")
        self.device = device
        self.opening, self.mark, self.closing = self.model.tokenize("*", 3, special=True)
        self.layers = [
            f"deberta.encoder.layer.{depth}"
            for depth in range(self.model.config["num_hidden_layers"])
        ]
        # oneDNN multiplies up to twice as fast as torch's default does on some processors.
        self.packed = device.type == "cpu" and torch.backends.mkldnn.is_available()
        self.weights = {name: self._placed(name, own) for name, own in self.adapted()}
        self.distances = [self.project_distances(layer) for layer in self.layers]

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

    def adapted(self) -> Iterator[tuple[str, Tensor]]:
        """The weights but for the embeddings, with the adapter's changes added."""
        adapter = {name: own.float() for name, own in load_file(ADAPTER).items()}
        yield ROLES, adapter[ROLES]
        for name, own in self.model.weights.items():
            if f"{name}.up" in adapter:
                yield name, torch.addmm(own, adapter[f"{name}.up"], adapter[f"{name}.down"])
            elif name != EMBEDDINGS:
                yield name, own + adapter.get(name, 0)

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
        """[case, 3]. The cases lie end to end, and are padded only while they attend."""
        lengths = torch.tensor([len(case.ids) for case in cases])
        real = torch.arange(int(lengths.max())) < lengths[:, None]  # [case, place]
        slots = real.flatten().cumsum(0).view_as(real) - 1  # each place's token
        places = real.flatten().nonzero()[:, 0]  # each token's place
        ids = torch.tensor([token for case in cases for token in case.ids])
        roles = torch.tensor([at in case.claim for case in cases for at in range(len(case.ids))])
        x = self.model.weights[EMBEDDINGS][ids]
        x, real, slots, places, roles = (a.to(self.device) for a in (x, real, slots, places, roles))
        x = self.normed("deberta.embeddings", x + self.weights[ROLES][roles.long()])
        for layer, distances in zip(self.layers, self.distances, strict=True):
            query, key, value = (
                self._heads(
                    F.embedding(slots, self.dense(f"{layer}.attention.self.{part}_proj", x))
                )
                for part in ("query", "key", "value")
            )
            seen = (
                _attend(query, key, value, real, *distances).transpose(1, 2).reshape(-1, len(x.T))
            )
            if layer == self.layers[-1]:  # only each case's first token is read from here on
                x, places = x[slots[:, 0]], places[slots[:, 0]]
            x = x + self.dense(f"{layer}.attention.output.dense", seen.index_select(0, places))
            x = self.normed(f"{layer}.attention.output", x)
            inner = F.gelu(self.dense(f"{layer}.intermediate.dense", x))
            x = self.normed(f"{layer}.output", x + self.dense(f"{layer}.output.dense", inner))
        return self.dense("classifier", F.gelu(self.dense("pooler.dense", x)))[:, _ORDER]

    def project_distances(self, layer: str) -> tuple[Tensor, Tensor]:
        """[head, distance, width] queries and keys of the distances from -_REACH to _REACH."""
        vectors = self.weights["deberta.encoder.rel_embeddings.weight"]
        zero = len(vectors) // 2
        vectors = self.normed("deberta.encoder", vectors[zero - _REACH : zero + _REACH + 1])
        query, key = (
            self._heads(self.dense(f"{layer}.attention.self.{part}_proj", vectors))
            for part in ("query", "key")
        )
        return query, key

    def dense(self, name: str, x: Tensor) -> Tensor:
        weight, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        if not weight.is_mkldnn:
            return F.linear(x, weight, bias)
        rounded = F.pad(x, (0, 0, 0, -len(x) % 8))  # oneDNN keeps a kernel for every shape it meets
        return F.linear(rounded.to_mkldnn(), weight, bias).to_dense()[: len(x)]

    def normed(self, name: str, x: Tensor) -> Tensor:
        scale, shift = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return F.layer_norm(x, scale.shape, scale, shift, self.model.config["layer_norm_eps"])

    def _placed(self, name: str, weight: Tensor) -> Tensor:
        return (
            weight.to_mkldnn()
            if self.packed and name.endswith(MATRICES)
            else weight.to(self.device)
        )

    def _heads(self, x: Tensor) -> Tensor:
        return x.unflatten(-1, (self.model.config["num_attention_heads"], -1)).transpose(-2, -3)


def _attend(
    query: Tensor, key: Tensor, value: Tensor, real: Tensor, far_query: Tensor, far_key: Tensor
) -> Tensor:
    """[case, head, place, width]: tokens attend by content, and each side to their distance."""
    size = real.shape[1]
    near = slice(_REACH - size + 1, _REACH + size)
    place = torch.arange(size, device=real.device)
    apart = (place[:, None] - place + size - 1).expand(*query.shape[:2], -1, -1)
    scores = query @ key.mT
    scores = scores + torch.einsum("chpw,hdw->chpd", query, far_key[:, near]).gather(3, apart)
    scores = scores + torch.einsum("chpw,hdw->chdp", key, far_query[:, near]).gather(2, apart)
    scores = scores.masked_fill(~real[:, None, None], -math.inf) / math.sqrt(3 * query.shape[3])
    return scores.softmax(3) @ value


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
