"""DeBERTa (He et al. 2021) with a low-rank adapter (Hu et al. 2022).

The forward pass is written out here, as importing transformers outlasts most checks.
"""

import math
from collections.abc import Iterator, Mapping

import torch
import torch.nn.functional as F
from torch import Tensor

from grounding.errors import GroundingError
from grounding.open import pretrained
from grounding.open.pretrained import ROWS

EMBEDDINGS = "deberta.embeddings.word_embeddings.weight"
ROLES = "deberta.embeddings.token_type_embeddings.weight"
ADAPTED = ("dense", "proj")  # how the names of the layers with low-rank changes end

_DISTANCES = "deberta.encoder.rel_embeddings.weight"
_LAYER = "deberta.encoder.layer."


def load(folder: str | None = None) -> pretrained.Pretrained:
    """The pretrained model, which `folder` may hold in a subfolder of its name."""
    # On the host the file is mapped, so only the embeddings of the words seen are ever read.
    model = pretrained.load(pretrained.INFERENCE, torch.device("cpu"), folder)
    if _DISTANCES not in model.weights:
        raise GroundingError(f"the model in {folder} is not {pretrained.INFERENCE}; replace it")
    return model


class Deberta:
    """Its first `depth` layers. Nothing changes once it is loaded, so threads may share it.

    Tokens that are further apart than `reach`, which is at most 128, count as that far apart.
    """

    depth, reach = 12, 120
    packed = staticmethod(pretrained.packed)

    def __init__(
        self, model: pretrained.Pretrained, adapter: Mapping[str, Tensor], device: torch.device
    ) -> None:
        self.model, self.device = model, device
        self.layers = [f"{_LAYER}{depth}" for depth in range(self.depth)]
        self.dtype = self.precision()
        self.weights = {name: self._placed(name, own) for name, own in self.adapted(adapter)}
        self.distances = [self.project_distances(layer) for layer in self.layers]

    def precision(self) -> torch.dtype:
        """The type of its matrices."""
        return pretrained.precision(self.device)

    def adapted(self, adapter: Mapping[str, Tensor]) -> Iterator[tuple[str, Tensor]]:
        """The weights but for the embeddings, with the adapter's changes added."""
        adapter = {name: own.float() for name, own in adapter.items()}
        yield ROLES, adapter[ROLES]
        for name, own in self.model.weights.items():
            if f"{name}.up" in adapter:
                yield name, torch.addmm(own, adapter[f"{name}.up"], adapter[f"{name}.down"])
            elif self.uses(name):
                yield name, own + adapter.get(name, 0)

    def uses(self, name: str) -> bool:
        """Whether a pretrained weight is one that it multiplies by."""
        if name.startswith(_LAYER):
            return int(name.split(".")[3]) < self.depth
        return name != EMBEDDINGS

    def encode(self, ids: Tensor, roles: Tensor, lengths: Tensor, heads: bool = False) -> Tensor:
        """[token, width], for texts that lie end to end; with `heads`, of each one's first token.

        The arguments are on the host. Texts are padded only while they attend.
        """
        real = (
            torch.arange(math.ceil(lengths.max() / ROWS) * ROWS) < lengths[:, None]
        )  # [text, place]
        slots = real.flatten().cumsum(0).view_as(real) - 1  # each place's token
        places = real.flatten().nonzero()[:, 0]  # each token's place
        far = min(real.shape[1] - 1, self.reach)
        near, count = slice(self.reach - far, self.reach + far + 1), len(ids)
        ids, roles, places = (F.pad(own, (0, -count % ROWS)) for own in (ids, roles, places))
        padding = torch.zeros(real.shape, dtype=self.dtype).masked_fill_(~real, -math.inf)[:, None]
        parts = self.model.weights[EMBEDDINGS][ids], padding, slots, places, roles.long()
        x, padding, slots, places, roles = (own.to(self.device) for own in parts)
        x = self.normed("deberta.embeddings", x + self.weights[ROLES][roles])
        for layer, (far_query, far_key) in zip(self.layers, self.distances, strict=True):
            query, key, value = (
                self._heads(self.dense(f"{layer}.attention.self.{part}_proj", x), slots)
                for part in ("query", "key", "value")
            )
            scores = _scores(query, key, far_query[:, near], far_key[:, near]).add_(padding)
            seen = (scores.softmax(3) @ value).permute(1, 2, 0, 3).flatten(2).flatten(0, 1)
            if heads and layer == self.layers[-1]:
                x, places, count = x[slots[:, 0]], places[slots[:, 0]], len(slots)
            x = x + self.dense(f"{layer}.attention.output.dense", seen.index_select(0, places))
            x = self.normed(f"{layer}.attention.output", x)
            inner = F.gelu(self.dense(f"{layer}.intermediate.dense", x))
            x = self.normed(f"{layer}.output", x + self.dense(f"{layer}.output.dense", inner))
        return x[:count]

    def project_distances(self, layer: str) -> tuple[Tensor, Tensor]:
        """[head, distance, width]: queries from -reach to reach, and keys the other way."""
        vectors = self.weights[_DISTANCES]
        zero = len(vectors) // 2
        vectors = self.normed("deberta.encoder", vectors[zero - self.reach : zero + self.reach + 1])
        query, key = (
            self._heads(self.dense(f"{layer}.attention.self.{part}_proj", vectors))
            for part in ("query", "key")
        )
        return query, key.flip(1)

    def dense(self, name: str, x: Tensor) -> Tensor:
        """A linear layer."""
        return pretrained.linear(x, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])

    def normed(self, name: str, x: Tensor) -> Tensor:
        """A layer norm."""
        scale, shift = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        epsilon = self.model.config["layer_norm_eps"]
        return F.layer_norm(x.to(self.dtype), scale.shape, scale, shift, epsilon)

    def _placed(self, name: str, weight: Tensor) -> Tensor:
        if name.rpartition(".")[0].endswith(ADAPTED):
            return self.packed(weight.to(self.device, self.dtype))
        return weight.to(self.device, torch.float32)

    def _heads(self, x: Tensor, slots: Tensor | None = None) -> Tensor:
        """[head, token, width]; with `slots`, [head, text, place, width]."""
        x = x.unflatten(1, (self.model.config["num_attention_heads"], -1)).transpose(0, 1)
        if slots is None:
            return x.contiguous()
        return x.index_select(1, slots.flatten()).unflatten(1, slots.shape)


def _scores(query: Tensor, key: Tensor, far_query: Tensor, far_key: Tensor) -> Tensor:
    """[head, text, place, other place]: tokens attend by content, and by their distance."""
    asked, offered = (
        _by_place((own.flatten(1, 2) @ far.mT).unflatten(1, own.shape[1:3]))
        for own, far in ((query, far_key), (key, far_query))
    )
    scores = (query @ key.mT).add_(asked).add_(offered.mT.contiguous())
    return scores.mul_((3 * key.shape[3]) ** -0.5)


def _by_place(x: Tensor) -> Tensor:
    """From [head, text, place, distance ahead] to [head, text, place, other place].

    Rows that are read one short each begin one further on, which is quicker than to gather.
    """
    last = x.shape[2] - 1
    if beyond := last - x.shape[3] // 2:
        before, after = (own.expand(-1, -1, -1, beyond) for own in (x[..., :1], x[..., -1:]))
        x = torch.cat([before, x, after], 3)
    return x.flatten(2)[..., last:-1].unflatten(2, (-1, 2 * last))[..., : last + 1]
