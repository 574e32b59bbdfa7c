"""What words mean, by a small frozen pretrained encoder."""

import json
import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from safetensors import SafetensorError
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor

from grounding import ragged
from grounding.errors import GroundingError

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

_REVISIONS = {
    ENGLISH: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    MULTILINGUAL: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}
_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_PIECES = 12  # of a word
_KEPT = 100_000  # words
_AT_ONCE = 64
log = logging.getLogger(__name__)


class WordVectors:
    """Encodes each word on its own, and once: headers and the words about them recur.

    `name` is a BERT sentence encoder on the model hub, or its folder. Only weights are read from
    it. The forward pass is written out here, as importing transformers outlasts most checks.
    """

    def __init__(self, name: str, device: torch.device) -> None:
        config, tokenizer, weights = _fetch(name)
        try:
            self.config = json.loads(config.read_bytes())
            self.weights = {key: own.to(device) for key, own in load_file(weights).items()}
        except (OSError, ValueError, SafetensorError) as error:
            raise GroundingError(f"cannot read the encoder {name}: {error}") from error
        if "encoder.layer.0.attention.self.query.weight" not in self.weights or (
            self.config.get("model_type") != "bert"
        ):
            raise GroundingError(f"the encoder {name} is not a BERT model; give one like {ENGLISH}")
        self.tokenizer = Tokenizer.from_file(str(tokenizer))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(_PIECES)
        self.device, self.known = device, dict[str, np.ndarray]()

    def __call__(self, words: Sequence[str]) -> np.ndarray:
        """[word, width] unit vectors."""
        if len(self.known) > _KEPT:
            self.known.clear()
        new = list(dict.fromkeys(word for word in words if word not in self.known))
        for first in range(0, len(new), _AT_ONCE):
            some = new[first : first + _AT_ONCE]
            sums = self.encode([self.tokenizer.encode(word).ids for word in some])
            self.known.update(zip(some, F.normalize(sums).cpu().numpy(), strict=True))
        vectors = np.array([self.known[word] for word in words], np.float32)
        return vectors.reshape(len(words), self.config["hidden_size"])

    @torch.no_grad()
    def encode(self, texts: Sequence[Sequence[int]]) -> Tensor:
        """[text, width]: BERT's last layer, summed over the tokens of each.

        The texts lie end to end, each attending to itself, so that no padding is computed.
        """
        tokens = [(at, *token) for at, ids in enumerate(texts) for token in enumerate(ids)]
        owner, position, ids = torch.tensor(tokens, device=self.device).T
        together = owner[:, None] == owner
        weights, heads = self.weights, self.config["num_attention_heads"]

        def dense(name: str, x: Tensor) -> Tensor:
            return F.linear(x, weights[f"{name}.weight"], weights[f"{name}.bias"])

        def normed(name: str, x: Tensor) -> Tensor:
            scale, shift = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]
            return F.layer_norm(x, scale.shape, scale, shift, self.config["layer_norm_eps"])

        x = weights["embeddings.word_embeddings.weight"][ids]
        x = x + weights["embeddings.position_embeddings.weight"][position]
        x = normed("embeddings", x + weights["embeddings.token_type_embeddings.weight"][0])
        for depth in range(self.config["num_hidden_layers"]):
            layer = f"encoder.layer.{depth}"
            query, key, value = (
                dense(f"{layer}.attention.self.{part}", x)
                .view(1, len(x), heads, -1)
                .transpose(1, 2)
                for part in ("query", "key", "value")
            )
            seen = F.scaled_dot_product_attention(query, key, value, together)
            seen = seen[0].transpose(0, 1).flatten(1)
            x = x + dense(f"{layer}.attention.output.dense", seen)
            x = normed(f"{layer}.attention.output", x)
            inner = F.gelu(dense(f"{layer}.intermediate.dense", x))
            x = normed(f"{layer}.output", x + dense(f"{layer}.output.dense", inner))
        return ragged.total(x, owner, len(texts))


def _fetch(name: str) -> list[Path]:
    """The encoder's files: in its folder, in the hub's cache, or downloaded into that."""
    if (folder := Path(name).expanduser()).is_dir():
        if absent := [file for file in _FILES if not (folder / file).is_file()]:
            raise GroundingError(f"the encoder's folder {folder} lacks {', '.join(absent)}")
        return [folder / file for file in _FILES]
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    revision = _REVISIONS.get(name)
    try:
        cached = [try_to_load_from_cache(name, file, revision=revision) for file in _FILES]
        if all(isinstance(file, str) for file in cached):
            return [Path(str(file)) for file in cached]
        log.warning("fetching the encoder %s from huggingface.co, once; no data is sent", name)
        return [Path(hf_hub_download(name, file, revision=revision)) for file in _FILES]
    except (OSError, ValueError) as error:
        raise GroundingError(
            f"cannot fetch the encoder {name}; copy its {', '.join(_FILES)} from huggingface.co "
            "into a folder, and give encoder=FOLDER"
        ) from error
