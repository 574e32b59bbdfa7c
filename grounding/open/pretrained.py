"""Pretrained models: their files, tokenizers and weights. None of their code is run."""

import json
import logging
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
import torch.nn.functional as F
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.backends.cpu import get_cpu_capability

from grounding.errors import GroundingError

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
INFERENCE = "cross-encoder/nli-deberta-v3-xsmall"
ROWS = 8  # tokens come in multiples of this, as oneDNN keeps a kernel for every shape it meets

_REVISIONS = {
    ENGLISH: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    MULTILINGUAL: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    INFERENCE: "a150876415327c80daeff35ca6f68f5ed8cf5c24",
}
_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_USUAL_ROWS = 128
_ONEDNN = torch.backends.mkldnn.is_available() and get_cpu_capability() == "AVX512"
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Pretrained:
    """A model's files, read. Threads may share it."""

    config: dict[str, Any]
    weights: dict[str, Tensor]
    tokenizer: Any

    def tokenize(self, text: str, most: int, special: bool = False) -> list[int]:
        """The ids of the first `most` tokens; with `special`, two of them are the end marks."""
        text = text.encode(errors="replace").decode()  # the tokenizer refuses a lone surrogate
        ids = self.tokenizer.encode(text, add_special_tokens=special).ids
        return ids[:-1][: most - 1] + ids[-1:] if special else ids[:most]


def load(name: str, device: torch.device, within: str | None = None) -> Pretrained:
    """The model in the folder `name`, or the one so named on the model hub.

    `within` is the user's `encoder`. A subfolder of it with the model's own name, such as
    `nli-deberta-v3-xsmall`, is read in place of the hub.
    """
    places = [name, *([f"{within}/{Path(name).name}"] if within else [])]
    found = next(filter(os.path.isdir, map(os.path.expanduser, places)), None)
    folder = Path(found) if found else _fetch(name)
    if absent := [file for file in _FILES if not (folder / file).is_file()]:
        raise GroundingError(f"the model's folder {folder} lacks {', '.join(absent)}")
    readers: list[Callable[[str], Any]] = [_config, _tokenizer, load_file]
    parts: list[Any] = []
    for file, read in zip(_FILES, readers, strict=True):
        try:
            parts.append(read(str(folder / file)))
        except MemoryError:
            raise
        except Exception as error:  # tokenizers raises nothing narrower
            raise GroundingError(
                f"cannot read {folder / file}: {error}\ndelete it, and fetch or copy it again"
            ) from error
    config, tokenizer, weights = parts
    return Pretrained(config, {key: own.to(device) for key, own in weights.items()}, tokenizer)


def precision(device: torch.device) -> torch.dtype:
    """The type to multiply in: bfloat16 is twice as fast where a processor has it."""
    has = torch.cpu.get_capabilities().get
    native = device.type == "cpu" and (has("avx512_bf16") or has("amx_bf16"))
    return torch.bfloat16 if native else torch.float32


def packed(weight: Tensor) -> Tensor:
    """A matrix for `linear`, laid out once as oneDNN would otherwise do for every product.

    With AVX-512, oneDNN can be twice as fast as torch's default, which forgoes it on AMD.
    """
    if _ONEDNN and weight.device.type == "cpu" and weight.dim() == 2:
        return torch.ops.mkldnn._reorder_linear_weight(weight, _USUAL_ROWS)
    return weight


def linear(x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    """A linear layer, in its weight's type. A `packed` one passes no gradient."""
    if weight.is_mkldnn:  # these are the two operators that torch.compile uses for frozen weights
        return torch.ops.mkldnn._linear_pointwise(x.to(weight.dtype), weight, bias, "none", [], "")
    return F.linear(x.to(weight.dtype), weight, bias)


def _config(file: str) -> dict[str, Any]:
    return dict(json.loads(Path(file).read_bytes()))


def _tokenizer(file: str) -> Any:
    """One that neither pads nor cuts, whatever its file says."""
    tokenizer: Any = Tokenizer.from_file(file)
    if hasattr(tokenizer, "compile"):  # since tokenizers 1.0
        tokenizer.padding = tokenizer.truncation = None
        return tokenizer.compile()
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def _fetch(name: str) -> Path:
    """The model's folder in the hub's cache, downloaded if need be."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    revision = _REVISIONS[name]
    files = [try_to_load_from_cache(name, file, revision=revision) for file in _FILES]
    if not all(isinstance(file, str) for file in files):
        log.warning("fetching the model %s from huggingface.co, once; no data is sent", name)
        try:
            files = [hf_hub_download(name, file, revision=revision) for file in _FILES]
        except Exception as error:  # which kinds depends on the hub's HTTP library, which changes
            place = f"FOLDER/{Path(name).name}" if name == INFERENCE else "FOLDER"
            raise GroundingError(
                f"cannot fetch the model {name} ({type(error).__name__}); try again, or copy its "
                f"{', '.join(_FILES)} from huggingface.co into {place}, and give encoder=FOLDER"
            ) from error
    return Path(str(files[0])).parent
