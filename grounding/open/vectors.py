"""What words mean, by a small frozen pretrained encoder."""

import os
import threading
import zlib
from collections.abc import Sequence
from itertools import groupby

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from grounding.errors import GroundingError
from grounding.open.pretrained import (
    ENGLISH,
    MULTILINGUAL,
    ROWS,
    Pretrained,
    linear,
    load,
    packed,
    precision,
)

# The shipped network was trained on the first one's vectors; the second serves other languages.
_FINGERPRINTS = {ENGLISH: 0xCAD29FE1, MULTILINGUAL: 0xC664705E}
_SHAPE = ("hidden_size", "num_hidden_layers", "num_attention_heads", "layer_norm_eps")
_PIECES = 12  # of a word
_KEPT = 100_000  # words
_AT_ONCE = 128


class WordVectors:
    """Encodes each word on its own, and once: headers and the words about them recur.

    `name` is `ENGLISH`, `MULTILINGUAL` or a folder with one of them. Threads may share it. The
    forward pass is written out here, as importing transformers outlasts most checks.
    """

    def __init__(self, name: str, device: torch.device) -> None:
        exists = name in _FINGERPRINTS or os.path.isdir(os.path.expanduser(name))
        if not exists or _fingerprint(model := load(name, device)) not in _FINGERPRINTS.values():
            raise GroundingError(
                f"the encoder {name} is not one that the open model can read with\n"
                f"give {ENGLISH} or {MULTILINGUAL}, or a folder with the files of one"
            )
        self.model, self.device = model, device
        self.name = next(
            own for own, known in _FINGERPRINTS.items() if known == _fingerprint(model)
        )
        self._dense = {
            key: packed(own.to(precision(device)))
            for key, own in model.weights.items()
            if key.startswith("encoder") and "LayerNorm" not in key
        }
        self._known: dict[str, np.ndarray] = {}
        self._lock = threading.Lock()

    def __call__(self, words: Sequence[str]) -> np.ndarray:
        """[word, width] unit vectors."""
        with self._lock:
            if len(self._known) > _KEPT:
                self._known.clear()
            self._learn([word for word in dict.fromkeys(words) if word not in self._known])
            vectors = np.array([self._known[word] for word in words], np.float32)
        return vectors.reshape(len(words), self.model.config["hidden_size"])

    def _learn(self, words: Sequence[str]) -> None:
        pieces = {word: tuple(self.model.tokenize(word, _PIECES, special=True)) for word in words}
        texts = sorted(dict.fromkeys(pieces.values()), key=len)  # `Rain` and `rain` may be one
        vectors: dict[tuple[int, ...], np.ndarray] = {}
        for first in range(0, len(texts), _AT_ONCE):
            some = texts[first : first + _AT_ONCE]
            vectors.update(zip(some, F.normalize(self.encode(some)).cpu().numpy(), strict=True))
        self._known.update((word, vectors[ids]) for word, ids in pieces.items())

    @torch.no_grad()
    def encode(self, texts: Sequence[Sequence[int]]) -> Tensor:
        """[text, width]: BERT's last layer, summed over the tokens of each.

        The texts lie end to end, and neighbours of one length attend as a batch, so that no mask
        is computed. One filler at the end brings the tokens to a multiple of `ROWS`.
        """
        texts = [*texts, [0] * (ROWS - sum(map(len, texts)) % ROWS)]
        tokens = [token for ids in texts for token in enumerate(ids)]
        position, ids = torch.tensor(tokens, device=self.device).T
        runs = [(len(list(alike)), length) for length, alike in groupby(map(len, texts))]
        config, weights = self.model.config, self.model.weights

        def batches(x: Tensor) -> list[Tensor]:
            """Each [text, token, ...]."""
            parts = x.split([count * length for count, length in runs])
            return [part.unflatten(0, run) for part, run in zip(parts, runs, strict=True)]

        def dense(name: str, x: Tensor) -> Tensor:
            return linear(x, self._dense[f"{name}.weight"], self._dense[f"{name}.bias"]).float()

        def normed(name: str, x: Tensor) -> Tensor:
            scale, shift = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]
            return F.layer_norm(x, scale.shape, scale, shift, config["layer_norm_eps"])

        def attended(name: str, x: Tensor) -> Tensor:
            heads = (config["num_attention_heads"], -1)
            parts = (dense(f"{name}.{part}", x) for part in ("query", "key", "value"))
            seen = (
                F.scaled_dot_product_attention(*(part.transpose(1, 2) for part in batch))
                for batch in zip(*(batches(x.unflatten(1, heads)) for x in parts), strict=True)
            )
            return torch.cat([batch.transpose(1, 2).reshape(-1, x.shape[1]) for batch in seen])

        x = weights["embeddings.word_embeddings.weight"][ids]
        x = x + weights["embeddings.position_embeddings.weight"][position]
        x = normed("embeddings", x + weights["embeddings.token_type_embeddings.weight"][0])
        for depth in range(config["num_hidden_layers"]):
            layer = f"encoder.layer.{depth}"
            seen = attended(f"{layer}.attention.self", x)
            x = x + dense(f"{layer}.attention.output.dense", seen)
            x = normed(f"{layer}.attention.output", x)
            inner = F.gelu(dense(f"{layer}.intermediate.dense", x))
            x = normed(f"{layer}.output", x + dense(f"{layer}.output.dense", inner))
        return torch.cat([batch.sum(1) for batch in batches(x)])[:-1]


def _fingerprint(model: Pretrained) -> int:
    """A checksum of the shape, the tokenizer's reading of a sample, and a few small weights."""
    facts = [model.config.get(key) for key in _SHAPE], model.tokenize("Rainfall, 12.5 mm", _PIECES)
    scales = [own for key, own in sorted(model.weights.items()) if key.endswith("Norm.weight")]
    return zlib.crc32(repr((facts, [own[:8].tolist() for own in scales])).encode())
